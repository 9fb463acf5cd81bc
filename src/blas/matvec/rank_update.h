/* Updates of rank one and two on any storage: ger, syr, spr, syr2, spr2 and their complex forms. */

typedef enum clmi_outer { CLMI_X_YT, CLMI_X_YH, CLMI_X_XH, CLMI_X_YH_AND_Y_XH } clmi_outer;

/* A row-major matrix is updated as its transpose, in which x and y change places. */
static clm_status clmi_rank_update(clm_handle h, clm_type type, clmi_outer outer, int by_rows,
                                   clmi_scalar alpha, clmi_vector x, clmi_vector y, const clmi_columns *a) {
    static const clmi_stripe_shape gpu_shape = {256, 1, 4, 128, 1 << 16, 4};
    const clmi_stripe_shape *shape = clmi_has_wide_packs(h) ? &clmi_cpu_stripe_shape : &gpu_shape;
    clmi_recipe recipe = clmi_stripe_recipe(h, &clmi_blas_matvec_rank_update_cl, "rank_update", type, a, shape);
    clmi_define(&recipe, "RANK", outer == CLMI_X_YH_AND_Y_XH ? 2 : 1);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return h->status;
    const clmi_stripe_plan t = clmi_plan_stripes(h, type, a, shape, kernel->group);
    const clmi_vector for_rows = by_rows ? y : x, for_columns = by_rows ? x : y;
    const clmi_arg args[] = {CLMI_COLUMNS_ARGS(a),
                             CLMI_TILING_ARGS(t),
                             clmi_arg_scalar(type, alpha),
                             CLMI_VECTOR_ARGS(for_rows),
                             CLMI_VECTOR_ARGS(for_columns),
                             clmi_arg_int(outer != CLMI_X_YT && by_rows),
                             clmi_arg_int(outer != CLMI_X_YT && !by_rows),
                             clmi_arg_int(outer >= CLMI_X_XH && clmi_is_complex(type))};
    return clmi_launch(h, kernel, t.stripes * t.slabs, args, CLMI_COUNT(args));
}

CLMI_SHARED clm_status clmi_rank_update_entry(clm_handle h, const char *routine, clm_type type,
                                              clmi_outer outer, const clmi_stored *a, clmi_scalar alpha,
                                              CLMI_VECTOR_PARAMETERS(x), CLMI_VECTOR_PARAMETERS(y)) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_layout(h, a->layout);
    clmi_check_uplo(h, a->uplo);
    clmi_check_stored_sizes(h, a);
    clmi_check_increment(h, "incx", incx);
    clmi_check_increment(h, "incy", incy);
    clmi_check_stored_ld(h, a);
    if (h->status || a->m == 0 || a->n == 0 || clmi_is_zero(alpha))
        return h->status;
    const clmi_vector x_view = clmi_check_vector(h, "x", CLMI_READ, type, a->m, CLMI_PASS_VECTOR(x));
    const clmi_vector y_view = clmi_check_vector(h, "y", CLMI_READ, type, a->n, CLMI_PASS_VECTOR(y));
    const clmi_columns a_view = clmi_check_stored(h, CLMI_READ_WRITE, type, a);
    return clmi_rank_update(h, type, outer, a->layout == CLM_ROW_MAJOR, alpha, x_view, y_view, &a_view);
}

/* `second` names the vector that goes with the columns. The variable arguments are the parameters after
 * `layout`. */
#define CLMI_DEFINE_UPDATE(name, p, type, outer, second, matrix, ...)                                        \
    CLM_API clm_status clm_##name(clm_handle h, clm_layout layout, __VA_ARGS__) {                            \
        const clmi_stored stored = matrix;                                                                   \
        return clmi_rank_update_entry(h, __func__, type, outer, &stored, clmi_scalar_##p(alpha),             \
                                      CLMI_PASS_VECTOR(x), CLMI_PASS_VECTOR(second));                        \
    }

#define CLMI_DEFINE_GER(name, p, T, type, outer)                                                             \
    CLMI_DEFINE_UPDATE(name, p, type, outer, y, CLMI_GENERAL(CLMI_FULL, 0, 0), clm_int m, clm_int n,         \
                       T alpha, CLMI_VECTOR_PARAMETERS(x), CLMI_VECTOR_PARAMETERS(y),                        \
                       CLMI_MATRIX_PARAMETERS(a))
CLMI_DEFINE_GER(sger, s, float, CLM_FLOAT, CLMI_X_YT)
CLMI_DEFINE_GER(dger, d, double, CLM_DOUBLE, CLMI_X_YT)
CLMI_DEFINE_GER(cgeru, c, clm_complex_float, CLM_COMPLEX_FLOAT, CLMI_X_YT)
CLMI_DEFINE_GER(cgerc, c, clm_complex_float, CLM_COMPLEX_FLOAT, CLMI_X_YH)
CLMI_DEFINE_GER(zgeru, z, clm_complex_double, CLM_COMPLEX_DOUBLE, CLMI_X_YT)
CLMI_DEFINE_GER(zgerc, z, clm_complex_double, CLM_COMPLEX_DOUBLE, CLMI_X_YH)

#define CLMI_DEFINE_SYMMETRIC_UPDATES(full, packed, p, T, R, type)                                           \
    CLMI_DEFINE_UPDATE(full, d, type, CLMI_X_XH, x, CLMI_TRIANGLE(CLMI_FULL, 0), clm_uplo uplo, clm_int n,   \
                       R alpha, CLMI_VECTOR_PARAMETERS(x), CLMI_MATRIX_PARAMETERS(a))                        \
    CLMI_DEFINE_UPDATE(packed, d, type, CLMI_X_XH, x, CLMI_PACKED_TRIANGLE, clm_uplo uplo, clm_int n,        \
                       R alpha, CLMI_VECTOR_PARAMETERS(x), CLMI_ARRAY_PARAMETERS(ap))                        \
    CLMI_DEFINE_UPDATE(full##2, p, type, CLMI_X_YH_AND_Y_XH, y, CLMI_TRIANGLE(CLMI_FULL, 0), clm_uplo uplo,  \
                       clm_int n, T alpha, CLMI_VECTOR_PARAMETERS(x), CLMI_VECTOR_PARAMETERS(y),             \
                       CLMI_MATRIX_PARAMETERS(a))                                                            \
    CLMI_DEFINE_UPDATE(packed##2, p, type, CLMI_X_YH_AND_Y_XH, y, CLMI_PACKED_TRIANGLE, clm_uplo uplo,       \
                       clm_int n, T alpha, CLMI_VECTOR_PARAMETERS(x), CLMI_VECTOR_PARAMETERS(y),             \
                       CLMI_ARRAY_PARAMETERS(ap))
CLMI_DEFINE_SYMMETRIC_UPDATES(ssyr, sspr, s, float, float, CLM_FLOAT)
CLMI_DEFINE_SYMMETRIC_UPDATES(dsyr, dspr, d, double, double, CLM_DOUBLE)
CLMI_DEFINE_SYMMETRIC_UPDATES(cher, chpr, c, clm_complex_float, float, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_SYMMETRIC_UPDATES(zher, zhpr, z, clm_complex_double, double, CLM_COMPLEX_DOUBLE)
