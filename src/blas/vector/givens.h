/* rotg and rotmg, which make rotations from scalars in device memory. */

CLMI_SHARED clm_status clmi_launch_givens(clm_handle h, const char *entry, clm_type type,
                                          const clmi_arg *args, int arg_count) {
    const clmi_recipe recipe = clmi_recipe_for(&clmi_blas_vector_givens_cl, entry, type, 1);
    return clmi_launch(h, clmi_get_kernel(h, &recipe), 1, args, arg_count);
}

CLMI_SHARED clm_status clmi_rotg_entry(clm_handle h, const char *routine, clm_type type,
                                       CLMI_ARRAY_PARAMETERS(a), CLMI_ARRAY_PARAMETERS(b),
                                       CLMI_ARRAY_PARAMETERS(c), CLMI_ARRAY_PARAMETERS(s)) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_array(h, "a", CLMI_READ_WRITE, type, 1, CLMI_PASS_ARRAY(a));
    clmi_check_array(h, "b", clmi_is_complex(type) ? CLMI_READ : CLMI_READ_WRITE, type, 1,
                     CLMI_PASS_ARRAY(b));
    clmi_check_array(h, "c", CLMI_WRITE, clmi_real_type(type), 1, CLMI_PASS_ARRAY(c));
    clmi_check_array(h, "s", CLMI_WRITE, type, 1, CLMI_PASS_ARRAY(s));
    const clmi_arg args[] = {CLMI_BUFFER_ARGS(a), CLMI_BUFFER_ARGS(b), CLMI_BUFFER_ARGS(c),
                             CLMI_BUFFER_ARGS(s)};
    return clmi_launch_givens(h, "rotg", type, args, CLMI_COUNT(args));
}

CLMI_SHARED clm_status clmi_rotmg_entry(clm_handle h, const char *routine, clm_type type,
                                        CLMI_ARRAY_PARAMETERS(d1), CLMI_ARRAY_PARAMETERS(d2),
                                        CLMI_ARRAY_PARAMETERS(b1), double b2, CLMI_ARRAY_PARAMETERS(param)) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_array(h, "d1", CLMI_READ_WRITE, type, 1, CLMI_PASS_ARRAY(d1));
    clmi_check_array(h, "d2", CLMI_READ_WRITE, type, 1, CLMI_PASS_ARRAY(d2));
    clmi_check_array(h, "b1", CLMI_READ_WRITE, type, 1, CLMI_PASS_ARRAY(b1));
    clmi_check_array(h, "param", CLMI_WRITE, type, 5, CLMI_PASS_ARRAY(param));
    const clmi_arg args[] = {CLMI_BUFFER_ARGS(d1), CLMI_BUFFER_ARGS(d2), CLMI_BUFFER_ARGS(b1),
                             clmi_arg_scalar(type, clmi_scalar_d(b2)), CLMI_BUFFER_ARGS(param)};
    return clmi_launch_givens(h, "rotmg", type, args, CLMI_COUNT(args));
}

#define CLMI_DEFINE_ROTG(p, T, R, type)                                                                      \
    CLM_API clm_status clm_##p##rotg(clm_handle h, CLMI_ARRAY_PARAMETERS(a), CLMI_ARRAY_PARAMETERS(b),       \
                                     CLMI_ARRAY_PARAMETERS(c), CLMI_ARRAY_PARAMETERS(s)) {                   \
        return clmi_rotg_entry(h, __func__, type, CLMI_PASS_ARRAY(a), CLMI_PASS_ARRAY(b),                    \
                               CLMI_PASS_ARRAY(c), CLMI_PASS_ARRAY(s));                                      \
    }
CLMI_FOR_EACH_TYPE(CLMI_DEFINE_ROTG)

#define CLMI_DEFINE_ROTMG(p, T, R, type)                                                                     \
    CLM_API clm_status clm_##p##rotmg(clm_handle h, CLMI_ARRAY_PARAMETERS(d1), CLMI_ARRAY_PARAMETERS(d2),    \
                                      CLMI_ARRAY_PARAMETERS(b1), T b2, CLMI_ARRAY_PARAMETERS(param)) {       \
        return clmi_rotmg_entry(h, __func__, type, CLMI_PASS_ARRAY(d1), CLMI_PASS_ARRAY(d2),                 \
                                CLMI_PASS_ARRAY(b1), b2, CLMI_PASS_ARRAY(param));                            \
    }
CLMI_FOR_REAL_TYPES(CLMI_DEFINE_ROTMG)
