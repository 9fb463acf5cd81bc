/* symm and hemm: A is written out in full, as many columns at a time as scratch memory holds, for gemm. */

/* C = alpha A B + beta C, with A of order m. */
static void clmi_symm(clm_handle h, clmi_structure structure, clmi_part part, clm_int m, clm_int n,
                      clmi_scalar alpha, clmi_batch a, clmi_batch b, clmi_scalar beta, clmi_batch c) {
    const clm_int width = clmi_scratch_columns(h, c.type, m, m);
    clmi_matrix_copy copy = clmi_matrix_copy_of(m, width, a, clmi_scratch_batch(h, c.type, m, width, 1));
    copy.part = part;
    copy.structure = structure;
    for (; copy.first_col < m && !h->status; copy.first_col += width) {
        copy.n = clmi_min(width, m - copy.first_col);
        clmi_copy_matrices(h, copy);
        clmi_multiply(h, CLMI_WHOLE, m, n, copy.n, alpha, copy.target, clmi_blocks(b, copy.first_col, 0),
                      copy.first_col == 0 ? beta : clmi_scalar_d(1), c);
    }
}

/* `given` holds A, B and C. */
CLMI_SHARED clm_status clmi_symm_entry(clm_handle h, const char *routine, clm_type type,
                                       clmi_structure structure, clm_layout layout, clm_side side,
                                       clm_uplo uplo, clm_int m, clm_int n, clmi_scalar alpha,
                                       clmi_scalar beta, const clmi_matrix_argument *given) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    const clm_int order = side == CLM_LEFT ? m : n;
    clmi_check_layout(h, layout);
    clmi_check_side(h, side);
    clmi_check_uplo(h, uplo);
    clmi_check_size(h, "m", m);
    clmi_check_size(h, "n", n);
    clmi_check_ld(h, "lda", given[0].ld, layout, order, order);
    clmi_check_ld(h, "ldb", given[1].ld, layout, m, n);
    clmi_check_ld(h, "ldc", given[2].ld, layout, m, n);
    if (h->status || m == 0 || n == 0 || (clmi_is_zero(alpha) && clmi_is_one(beta)))
        return h->status;
    const clmi_access input_access = clmi_is_zero(alpha) ? CLMI_UNUSED : CLMI_READ;
    const clmi_batch a = clmi_check_single(h, "a", input_access, type, layout, order, order, &given[0]);
    const clmi_batch b = clmi_check_single(h, "b", input_access, type, layout, m, n, &given[1]);
    /* Later pieces add to the first, so they read C whatever beta is. */
    const int in_pieces = input_access && clmi_scratch_columns(h, type, order, order) < order;
    const clmi_batch c = clmi_check_single(h, "c", in_pieces ? CLMI_READ_WRITE : clmi_output_access(beta),
                                           type, layout, m, n, &given[2]);
    if (h->status)
        return h->status;
    const clmi_part part = clmi_part_of(uplo);
    if (clmi_is_zero(alpha))
        clmi_multiply(h, CLMI_WHOLE, m, n, 0, alpha, a, b, beta, c);
    else if (side == CLM_LEFT)
        clmi_symm(h, structure, part, m, n, alpha, a, b, beta, c);
    else
        clmi_symm(h, structure, clmi_transposed_part(part), n, m, alpha, clmi_apply_to_all(CLM_TRANS, a),
                  clmi_apply_to_all(CLM_TRANS, b), beta, clmi_apply_to_all(CLM_TRANS, c));
    return h->status;
}

#define CLMI_DEFINE_SYMM_AS(name, structure, p, T, type)                                                     \
    CLM_API clm_status clm_##p##name(clm_handle h, clm_layout layout, clm_side side, clm_uplo uplo,          \
                                     clm_int m, clm_int n, T alpha, CLMI_MATRIX_PARAMETERS(a),               \
                                     CLMI_MATRIX_PARAMETERS(b), T beta, CLMI_MATRIX_PARAMETERS(c)) {         \
        const clmi_matrix_argument given[] = {CLMI_GIVEN(a), CLMI_GIVEN(b), CLMI_GIVEN(c)};                  \
        return clmi_symm_entry(h, __func__, type, structure, layout, side, uplo, m, n,                       \
                               clmi_scalar_##p(alpha), clmi_scalar_##p(beta), given);                        \
    }
#define CLMI_DEFINE_SYMM(p, T, R, type) CLMI_DEFINE_SYMM_AS(symm, CLMI_SYMMETRIC, p, T, type)
#define CLMI_DEFINE_HEMM(p, T, R, type) CLMI_DEFINE_SYMM_AS(hemm, CLMI_HERMITIAN, p, T, type)
CLMI_FOR_EACH_TYPE(CLMI_DEFINE_SYMM)
CLMI_FOR_COMPLEX_TYPES(CLMI_DEFINE_HEMM)
