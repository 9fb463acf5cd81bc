/* dot, asum, nrm2 and iamax, and the helper that reads their results. */

typedef struct clmi_reduction {
    const char *entry;
    clm_type input_type, type, result_type; /* `type` is that of the arithmetic */
    int has_y;
    int needs_positive_increment; /* else the reference treats x as empty */
    int option;                   /* see the kernel */
} clmi_reduction;

enum { CLMI_SUMMARY_LONGS = 4, CLMI_MOST_SUMMARIES = 8192 };

static clm_status clmi_reduce(clm_handle h, const clmi_reduction *reduction, clm_int n, clmi_vector x,
                              clmi_vector y, double bias, CLMI_ARRAY_PARAMETERS(result)) {
    const clm_type type = reduction->type;
    const int is_wide = clmi_has_wide_packs(h), batch = is_wide ? 1 : 4;
    clmi_recipe recipe = clmi_pack_recipe(h, &clmi_blas_vector_reduce_cl, reduction->entry, type, 256);
    recipe.local_bytes_per_item = CLMI_SUMMARY_LONGS * (int)sizeof(cl_long);
    clmi_define(&recipe, "BATCH", batch);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return h->status;
    /* A group takes enough to be worth a second launch, and all groups fit on the device at once. */
    const clm_int sweep = (clm_int)kernel->group * batch * clmi_pack_length(h, type);
    const clm_int most_groups = clmi_min(4 * (clm_int)h->device.compute_units, CLMI_MOST_SUMMARIES);
    const clm_int span =
        clmi_round_up(clmi_max(clmi_ceil_div(n, most_groups), sweep * (is_wide ? 2048 : 2)), sweep);
    const clm_int groups = clmi_max(1, clmi_ceil_div(n, span));
    const clmi_vector scratch =
        groups > 1 ? clmi_scratch_take(h, CLM_INT64, groups * CLMI_SUMMARY_LONGS) : clmi_no_vector;
    clmi_arg args[] = {clmi_arg_long(n),
                       clmi_arg_long(span),
                       CLMI_VECTOR_ARGS(x),
                       CLMI_VECTOR_ARGS(y),
                       clmi_arg_int(reduction->option),
                       clmi_arg_scalar(clmi_real_type(type), clmi_scalar_d(bias)),
                       CLMI_BUFFER_ARGS(result),
                       clmi_arg_buffer(scratch.buffer),
                       clmi_arg_long(scratch.offset),
                       clmi_arg_int(0)};
    clmi_launch(h, kernel, groups, args, CLMI_COUNT(args));
    args[CLMI_COUNT(args) - 1] = clmi_arg_int((int)groups);
    return groups > 1 ? clmi_launch(h, kernel, 1, args, CLMI_COUNT(args)) : h->status;
}

CLMI_SHARED clm_status clmi_reduce_entry(clm_handle h, const char *routine, const clmi_reduction *reduction,
                                         clm_int n, double bias, CLMI_VECTOR_PARAMETERS(x),
                                         CLMI_VECTOR_PARAMETERS(y), CLMI_ARRAY_PARAMETERS(result)) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    if (n < 0 || (reduction->needs_positive_increment && incx <= 0))
        n = 0;
    const clm_type type = reduction->input_type;
    const clmi_vector x_view = clmi_check_vector(h, "x", CLMI_READ, type, n, CLMI_PASS_VECTOR(x));
    const clmi_vector y_view =
        clmi_check_vector(h, "y", reduction->has_y ? CLMI_READ : CLMI_UNUSED, type, n, CLMI_PASS_VECTOR(y));
    clmi_check_array(h, "result", CLMI_WRITE, reduction->result_type, 1, CLMI_PASS_ARRAY(result));
    if (type != reduction->type && !h->device.info.has_double)
        clmi_fail(h, CLM_ERROR_UNSUPPORTED,
                  "%s has no double precision, in which this sum is kept: use clm_sdot", h->device.info.name);
    return clmi_reduce(h, reduction, n, x_view, y_view, bias, CLMI_PASS_ARRAY(result));
}

#define CLMI_DEFINE_DOT(name, entry, input_type, type, conjugates)                                           \
    CLM_API clm_status clm_##name(clm_handle h, clm_int n, CLMI_VECTOR_PARAMETERS(x),                        \
                                  CLMI_VECTOR_PARAMETERS(y), CLMI_ARRAY_PARAMETERS(result)) {                \
        static const clmi_reduction dot = {entry, input_type, type, type, 1, 0, conjugates};                 \
        return clmi_reduce_entry(h, __func__, &dot, n, 0, CLMI_PASS_VECTOR(x), CLMI_PASS_VECTOR(y),          \
                                 CLMI_PASS_ARRAY(result));                                                   \
    }
CLMI_DEFINE_DOT(sdot, "dot_product", CLM_FLOAT, CLM_FLOAT, 0)
CLMI_DEFINE_DOT(ddot, "dot_product", CLM_DOUBLE, CLM_DOUBLE, 0)
CLMI_DEFINE_DOT(cdotu, "dot_product", CLM_COMPLEX_FLOAT, CLM_COMPLEX_FLOAT, 0)
CLMI_DEFINE_DOT(cdotc, "dot_product", CLM_COMPLEX_FLOAT, CLM_COMPLEX_FLOAT, 1)
CLMI_DEFINE_DOT(zdotu, "dot_product", CLM_COMPLEX_DOUBLE, CLM_COMPLEX_DOUBLE, 0)
CLMI_DEFINE_DOT(zdotc, "dot_product", CLM_COMPLEX_DOUBLE, CLM_COMPLEX_DOUBLE, 1)
CLMI_DEFINE_DOT(dsdot, "dot_of_floats", CLM_FLOAT, CLM_DOUBLE, 0)

CLM_API clm_status clm_sdsdot(clm_handle h, clm_int n, float alpha, CLMI_VECTOR_PARAMETERS(x),
                              CLMI_VECTOR_PARAMETERS(y), CLMI_ARRAY_PARAMETERS(result)) {
    static const clmi_reduction dot = {"dot_of_floats", CLM_FLOAT, CLM_DOUBLE, CLM_FLOAT, 1, 0, 1};
    return clmi_reduce_entry(h, __func__, &dot, n, alpha, CLMI_PASS_VECTOR(x), CLMI_PASS_VECTOR(y),
                             CLMI_PASS_ARRAY(result));
}

#define CLMI_DEFINE_MEASURE(name, entry, type, result_type, needs_positive_increment)                        \
    CLM_API clm_status clm_##name(clm_handle h, clm_int n, CLMI_VECTOR_PARAMETERS(x),                        \
                                  CLMI_ARRAY_PARAMETERS(result)) {                                           \
        static const clmi_reduction measure = {entry, type, type, result_type, 0, needs_positive_increment,  \
                                               0};                                                           \
        return clmi_reduce_entry(h, __func__, &measure, n, 0, CLMI_PASS_VECTOR(x), NULL, 0, 1,               \
                                 CLMI_PASS_ARRAY(result));                                                   \
    }
#define CLMI_DEFINE_MEASURES(p, norm_prefix, type, real_type)                                                \
    CLMI_DEFINE_MEASURE(norm_prefix##nrm2, "nrm2", type, real_type, 0)                                       \
    CLMI_DEFINE_MEASURE(norm_prefix##asum, "asum", type, real_type, 1)                                       \
    CLMI_DEFINE_MEASURE(i##p##amax, "iamax", type, CLM_INT64, 1)
CLMI_DEFINE_MEASURES(s, s, CLM_FLOAT, CLM_FLOAT)
CLMI_DEFINE_MEASURES(d, d, CLM_DOUBLE, CLM_DOUBLE)
CLMI_DEFINE_MEASURES(c, sc, CLM_COMPLEX_FLOAT, CLM_FLOAT)
CLMI_DEFINE_MEASURES(z, dz, CLM_COMPLEX_DOUBLE, CLM_DOUBLE)

CLM_API clm_status clm_read_scalar(clm_handle h, clm_type type, cl_mem buffer, size_t offset, void *value) {
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_enum(h, "type", type, CLM_FLOAT, CLM_INT64, "a clm_type");
    if (h->status)
        return h->status;
    const size_t size = (size_t)clmi_size_of(type);
    clmi_check_span(h, "buffer", CLMI_UNUSED, type, buffer, offset, 1, "one element");
    clmi_check_pointer(h, "value", value);
    if (!clmi_before_command(h))
        return h->status;
    return clmi_after_command(
        h, clEnqueueReadBuffer(h->queue, buffer, CL_TRUE, offset * size, size, value, 0, NULL, NULL),
        "clEnqueueReadBuffer");
}
