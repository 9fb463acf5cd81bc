/* The routines that work element by element: swap, copy, scal, axpy, axpby, rot and rotm. */

/* With a stride of zero in an output, one work-item follows the reference's loop. */
CLMI_SHARED clm_status clmi_map(clm_handle h, const char *entry, clm_type type, clm_int n, int in_order,
                                const clmi_arg *args, int arg_count) {
    if (n <= 0)
        return h->status;
    const int packs_per_item = clmi_has_wide_packs(h) ? 1024 : 1;
    clmi_recipe recipe = clmi_pack_recipe(h, &clmi_blas_vector_map_cl, entry, type, in_order ? 1 : 128);
    clmi_define(&recipe, "PACKS_PER_ITEM", packs_per_item);
    clmi_define(&recipe, "IN_ORDER", in_order);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return h->status;
    const clm_int per_group = (clm_int)kernel->group * packs_per_item * clmi_pack_length(h, type);
    return clmi_launch(h, kernel, in_order ? 1 : clmi_ceil_div(n, per_group), args, arg_count);
}

CLMI_SHARED clm_status clmi_swap(clm_handle h, clm_type type, clm_int n, clmi_vector x, clmi_vector y) {
    const clmi_arg args[] = {clmi_arg_long(n), CLMI_VECTOR_ARGS(x), CLMI_VECTOR_ARGS(y)};
    return clmi_map(h, "swap", type, n, x.stride == 0 || y.stride == 0, args, CLMI_COUNT(args));
}

/* A factor that lives on the device. A part without a buffer is 1. */
typedef struct clmi_quotient {
    clm_type type;
    cl_mem numerator;
    size_t numerator_offset;
    cl_mem denominator;
    size_t denominator_offset;
} clmi_quotient;

static const clmi_quotient clmi_no_quotient = {CLM_FLOAT, NULL, 0, NULL, 0};

/* y = alpha x + beta y. The quotient multiplies alpha, or beta if x has no buffer. */
CLMI_SHARED clm_status clmi_combine(clm_handle h, clm_type type, clm_int n, clmi_scalar alpha, clmi_vector x,
                                    clmi_scalar beta, clmi_vector y, int reads_y,
                                    const clmi_quotient *quotient) {
    const clmi_arg args[] = {clmi_arg_long(n),
                             CLMI_VECTOR_ARGS(x),
                             CLMI_VECTOR_ARGS(y),
                             clmi_arg_int(x.buffer != NULL),
                             clmi_arg_int(reads_y),
                             clmi_arg_scalar(type, alpha),
                             clmi_arg_scalar(type, beta),
                             clmi_arg_buffer(quotient->numerator),
                             clmi_arg_long((clm_int)quotient->numerator_offset),
                             clmi_arg_buffer(quotient->denominator),
                             clmi_arg_long((clm_int)quotient->denominator_offset),
                             clmi_arg_int(quotient->type != type)};
    return clmi_map(h, "axpby", type, n, y.stride == 0, args, CLMI_COUNT(args));
}

/* A vector whose factor is zero is not read. */
CLMI_SHARED clm_status clmi_axpby(clm_handle h, clm_type type, clm_int n, clmi_scalar alpha, clmi_vector x,
                                  clmi_scalar beta, clmi_vector y) {
    if (clmi_is_zero(alpha) && clmi_is_one(beta))
        return h->status;
    return clmi_combine(h, type, n, alpha, clmi_is_zero(alpha) ? clmi_no_vector : x, beta, y,
                        !clmi_is_zero(beta), &clmi_no_quotient);
}

CLMI_SHARED clm_status clmi_copy(clm_handle h, clm_type type, clm_int n, clmi_vector x, clmi_vector y) {
    return clmi_axpby(h, type, n, clmi_scalar_d(1), x, clmi_scalar_d(0), y);
}

/* A scalar among the n elements being written would be read by some work-items before, and by others after.
 */
CLMI_SHARED void clmi_check_factor(clm_handle h, const char *name, clm_type factor_type, cl_mem buffer,
                                   size_t offset, clm_type type, clm_int n, clmi_vector output) {
    if (!buffer)
        return;
    clmi_check_array(h, name, CLMI_READ, factor_type, 1, buffer, offset);
    if (h->status || buffer != output.buffer)
        return;
    const clm_int distance = (clm_int)offset / (factor_type == type ? 1 : 2) - output.offset;
    const clm_int index = output.stride ? distance / output.stride : 0;
    if (index >= 0 && index < n && index * output.stride == distance)
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, name,
                    "%s is element %lld of the vector that is written: copy it elsewhere first", name,
                    (long long)index);
}

CLMI_SHARED void clmi_check_quotient(clm_handle h, const clmi_quotient *q, clm_type type, clm_int n,
                                     clmi_vector output) {
    clmi_check_factor(h, "numerator", q->type, q->numerator, q->numerator_offset, type, n, output);
    clmi_check_factor(h, "denominator", q->type, q->denominator, q->denominator_offset, type, n, output);
}

CLMI_SHARED clm_status clmi_swap_entry(clm_handle h, const char *routine, clm_type type, clm_int n,
                                       CLMI_VECTOR_PARAMETERS(x), CLMI_VECTOR_PARAMETERS(y)) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    const clmi_vector x_view = clmi_check_vector(h, "x", CLMI_READ_WRITE, type, n, CLMI_PASS_VECTOR(x));
    const clmi_vector y_view = clmi_check_vector(h, "y", CLMI_READ_WRITE, type, n, CLMI_PASS_VECTOR(y));
    return clmi_swap(h, type, n, x_view, y_view);
}

CLMI_SHARED clm_status clmi_axpby_entry(clm_handle h, const char *routine, clm_type type, clm_int n,
                                        clmi_scalar alpha, CLMI_VECTOR_PARAMETERS(x), clmi_scalar beta,
                                        CLMI_VECTOR_PARAMETERS(y), const clmi_quotient *quotient) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    if (n <= 0 || (clmi_is_zero(alpha) && clmi_is_one(beta)))
        return CLM_OK;
    const clmi_access x_access = clmi_is_zero(alpha) ? CLMI_UNUSED : CLMI_READ;
    const clmi_vector x_view = clmi_check_vector(h, "x", x_access, type, n, CLMI_PASS_VECTOR(x));
    const clmi_vector y_view =
        clmi_check_vector(h, "y", clmi_output_access(beta), type, n, CLMI_PASS_VECTOR(y));
    clmi_check_quotient(h, quotient, type, n, y_view);
    return clmi_combine(h, type, n, alpha, x_view, beta, y_view, !clmi_is_zero(beta), quotient);
}

/* As in the reference, a factor of zero still multiplies, so NaN stays. */
CLMI_SHARED clm_status clmi_scal_entry(clm_handle h, const char *routine, clm_type type, clm_int n,
                                       clmi_scalar alpha, CLMI_VECTOR_PARAMETERS(x),
                                       const clmi_quotient *quotient) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    if (n <= 0 || incx <= 0)
        return CLM_OK;
    const clmi_vector x_view = clmi_check_vector(h, "x", CLMI_READ_WRITE, type, n, CLMI_PASS_VECTOR(x));
    clmi_check_quotient(h, quotient, type, n, x_view);
    return clmi_combine(h, type, n, clmi_scalar_d(0), clmi_no_vector, alpha, x_view, 1, quotient);
}

/* The modified rotation takes `param` in place of c and s. */
CLMI_SHARED clm_status clmi_rot_entry(clm_handle h, const char *routine, clm_type type, clm_int n,
                                      CLMI_VECTOR_PARAMETERS(x), CLMI_VECTOR_PARAMETERS(y), double c,
                                      double s, int is_modified, CLMI_ARRAY_PARAMETERS(param)) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    const clmi_vector x_view = clmi_check_vector(h, "x", CLMI_READ_WRITE, type, n, CLMI_PASS_VECTOR(x));
    const clmi_vector y_view = clmi_check_vector(h, "y", CLMI_READ_WRITE, type, n, CLMI_PASS_VECTOR(y));
    if (is_modified && n > 0)
        clmi_check_array(h, "param", CLMI_READ, type, 5, CLMI_PASS_ARRAY(param));
    const clmi_arg args[] = {clmi_arg_long(n),
                             CLMI_VECTOR_ARGS(x_view),
                             CLMI_VECTOR_ARGS(y_view),
                             clmi_arg_scalar(clmi_real_type(type), clmi_scalar_d(c)),
                             clmi_arg_scalar(clmi_real_type(type), clmi_scalar_d(s)),
                             clmi_arg_buffer(param),
                             clmi_arg_long((clm_int)param_offset)};
    return clmi_map(h, "rot", type, n, x_view.stride == 0 || y_view.stride == 0, args, CLMI_COUNT(args));
}

#define CLMI_DEFINE_SCAL(name, p, T, factor_type, type)                                                      \
    CLM_API clm_status clm_##name(clm_handle h, clm_int n, T alpha, CLMI_VECTOR_PARAMETERS(x)) {             \
        return clmi_scal_entry(h, __func__, type, n, clmi_scalar_##p(alpha), CLMI_PASS_VECTOR(x),            \
                               &clmi_no_quotient);                                                           \
    }                                                                                                        \
    CLM_API clm_status clm_##name##_device(clm_handle h, clm_int n, T alpha,                                 \
                                           CLMI_ARRAY_PARAMETERS(numerator),                                 \
                                           CLMI_ARRAY_PARAMETERS(denominator), CLMI_VECTOR_PARAMETERS(x)) {  \
        const clmi_quotient quotient = {factor_type, CLMI_PASS_ARRAY(numerator),                             \
                                        CLMI_PASS_ARRAY(denominator)};                                       \
        return clmi_scal_entry(h, __func__, type, n, clmi_scalar_##p(alpha), CLMI_PASS_VECTOR(x),            \
                               &quotient);                                                                   \
    }
CLMI_DEFINE_SCAL(csscal, s, float, CLM_FLOAT, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_SCAL(zdscal, d, double, CLM_DOUBLE, CLM_COMPLEX_DOUBLE)

#define CLMI_DEFINE_MAPS(p, T, R, type)                                                                      \
    CLM_API clm_status clm_##p##swap(clm_handle h, clm_int n, CLMI_VECTOR_PARAMETERS(x),                     \
                                     CLMI_VECTOR_PARAMETERS(y)) {                                            \
        return clmi_swap_entry(h, __func__, type, n, CLMI_PASS_VECTOR(x), CLMI_PASS_VECTOR(y));              \
    }                                                                                                        \
    CLM_API clm_status clm_##p##copy(clm_handle h, clm_int n, CLMI_VECTOR_PARAMETERS(x),                     \
                                     CLMI_VECTOR_PARAMETERS(y)) {                                            \
        return clmi_axpby_entry(h, __func__, type, n, clmi_scalar_d(1), CLMI_PASS_VECTOR(x),                 \
                                clmi_scalar_d(0), CLMI_PASS_VECTOR(y), &clmi_no_quotient);                   \
    }                                                                                                        \
    CLM_API clm_status clm_##p##axpy(clm_handle h, clm_int n, T alpha, CLMI_VECTOR_PARAMETERS(x),            \
                                     CLMI_VECTOR_PARAMETERS(y)) {                                            \
        return clmi_axpby_entry(h, __func__, type, n, clmi_scalar_##p(alpha), CLMI_PASS_VECTOR(x),           \
                                clmi_scalar_d(1), CLMI_PASS_VECTOR(y), &clmi_no_quotient);                   \
    }                                                                                                        \
    CLM_API clm_status clm_##p##axpby(clm_handle h, clm_int n, T alpha, CLMI_VECTOR_PARAMETERS(x), T beta,   \
                                      CLMI_VECTOR_PARAMETERS(y)) {                                           \
        return clmi_axpby_entry(h, __func__, type, n, clmi_scalar_##p(alpha), CLMI_PASS_VECTOR(x),           \
                                clmi_scalar_##p(beta), CLMI_PASS_VECTOR(y), &clmi_no_quotient);              \
    }                                                                                                        \
    CLM_API clm_status clm_##p##axpy_device(                                                                 \
        clm_handle h, clm_int n, T alpha, CLMI_ARRAY_PARAMETERS(numerator),                                  \
        CLMI_ARRAY_PARAMETERS(denominator), CLMI_VECTOR_PARAMETERS(x), CLMI_VECTOR_PARAMETERS(y)) {          \
        const clmi_quotient quotient = {type, CLMI_PASS_ARRAY(numerator), CLMI_PASS_ARRAY(denominator)};     \
        return clmi_axpby_entry(h, __func__, type, n, clmi_scalar_##p(alpha), CLMI_PASS_VECTOR(x),           \
                                clmi_scalar_d(1), CLMI_PASS_VECTOR(y), &quotient);                           \
    }                                                                                                        \
    CLMI_DEFINE_SCAL(p##scal, p, T, type, type)
CLMI_FOR_EACH_TYPE(CLMI_DEFINE_MAPS)

#define CLMI_DEFINE_ROT(name, R, type)                                                                       \
    CLM_API clm_status clm_##name(clm_handle h, clm_int n, CLMI_VECTOR_PARAMETERS(x),                        \
                                  CLMI_VECTOR_PARAMETERS(y), R c, R s) {                                     \
        return clmi_rot_entry(h, __func__, type, n, CLMI_PASS_VECTOR(x), CLMI_PASS_VECTOR(y), c, s, 0, NULL, \
                              0);                                                                            \
    }
CLMI_DEFINE_ROT(csrot, float, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_ROT(zdrot, double, CLM_COMPLEX_DOUBLE)

#define CLMI_DEFINE_REAL_ROTATIONS(p, T, R, type)                                                            \
    CLM_API clm_status clm_##p##rotm(clm_handle h, clm_int n, CLMI_VECTOR_PARAMETERS(x),                     \
                                     CLMI_VECTOR_PARAMETERS(y), CLMI_ARRAY_PARAMETERS(param)) {              \
        return clmi_rot_entry(h, __func__, type, n, CLMI_PASS_VECTOR(x), CLMI_PASS_VECTOR(y), 1, 0, 1,       \
                              CLMI_PASS_ARRAY(param));                                                       \
    }                                                                                                        \
    CLMI_DEFINE_ROT(p##rot, R, type)
CLMI_FOR_REAL_TYPES(CLMI_DEFINE_REAL_ROTATIONS)
