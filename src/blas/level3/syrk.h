/* syrk, herk, syr2k and her2k: one or two gemms on a triangle of C. */

/* Seen as real numbers, the imaginary parts of the diagonal are one strided row. */
static void clmi_make_diagonal_real(clm_handle h, clm_int n, clmi_batch c) {
    const clmi_matrix parts = clmi_column_major(c.first.buffer, 2 * c.first.offset + 1,
                                                2 * (c.first.row_stride + c.first.col_stride));
    clmi_zero_matrix(h, 1, n, clmi_single(clmi_real_type(c.type), parts));
}

/* A and B are n x k, and `mirror` is CLM_TRANS or CLM_CONJ_TRANS. B is NULL for an update of rank k. */
static void clmi_rank_k_update(clm_handle h, clm_transpose mirror, clmi_part part, clm_int n, clm_int k,
                               clmi_scalar alpha, clmi_batch a, const clmi_batch *b, clmi_scalar beta,
                               clmi_batch c) {
    const int is_hermitian = mirror == CLM_CONJ_TRANS;
    /* What the diagonal's imaginary parts hold, even NaN, must not reach the real ones through beta. */
    if (is_hermitian && !clmi_is_zero(beta) && !clmi_is_one(beta))
        clmi_make_diagonal_real(h, n, c);
    clmi_multiply(h, part, n, n, k, alpha, a, clmi_apply_to_all(mirror, b ? *b : a), beta, c);
    if (is_hermitian)
        alpha.im = -alpha.im;
    if (b)
        clmi_multiply(h, part, n, n, k, alpha, *b, clmi_apply_to_all(mirror, a), clmi_scalar_d(1), c);

    if (is_hermitian)
        clmi_make_diagonal_real(h, n, c);
}

/* `given` holds C, A and, if there are two inputs, B. */
CLMI_SHARED clm_status clmi_syrk_entry(clm_handle h, const char *routine, clm_type type, clm_transpose mirror,
                                       int inputs, clm_layout layout, clm_uplo uplo, clm_transpose trans,
                                       clm_int n, clm_int k, clmi_scalar alpha, clmi_scalar beta,
                                       const clmi_matrix_argument *given) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    const clm_int rows = trans == CLM_NO_TRANS ? n : k, cols = trans == CLM_NO_TRANS ? k : n;
    clmi_check_layout(h, layout);
    clmi_check_uplo(h, uplo);
    if (clmi_is_complex(type) && trans != CLM_NO_TRANS)
        clmi_check_enum(h, "trans", trans, mirror, mirror,
                        mirror == CLM_TRANS ? "CLM_NO_TRANS or CLM_TRANS" : "CLM_NO_TRANS or CLM_CONJ_TRANS");
    clmi_check_transpose(h, "trans", trans);
    clmi_check_size(h, "n", n);
    clmi_check_size(h, "k", k);
    clmi_check_ld(h, "lda", given[1].ld, layout, rows, cols);
    clmi_check_ld(h, "ldb", given[inputs].ld, layout, rows, cols);
    clmi_check_ld(h, "ldc", given[0].ld, layout, n, n);
    const int has_product = k > 0 && !clmi_is_zero(alpha);
    if (h->status || n == 0 || (!has_product && clmi_is_one(beta)))
        return h->status;
    clmi_batch factors[2];
    for (int i = 0; i < inputs; i++)
        factors[i] = clmi_apply_to_all(trans, clmi_check_single(h, i ? "b" : "a",
                                                                has_product ? CLMI_READ : CLMI_UNUSED, type,
                                                                layout, rows, cols, &given[1 + i]));
    /* The second product adds to the first, so it reads C whatever beta is. */
    const clmi_access c_access = inputs == 2 && has_product ? CLMI_READ_WRITE : clmi_output_access(beta);
    const clmi_batch c = clmi_check_single(h, "c", c_access, type, layout, n, n, &given[0]);
    if (!h->status)
        clmi_rank_k_update(h, mirror, clmi_part_of(uplo), n, k, alpha, factors[0],
                           inputs == 2 ? &factors[1] : NULL, beta, c);
    return h->status;
}

/* S and s are the C type and the letter of the scalars that are real in the Hermitian forms. */
#define CLMI_DEFINE_RANK_UPDATES(rank_k, rank_2k, mirror, p, T, s, S, type)                                  \
    CLM_API clm_status clm_##p##rank_k(clm_handle h, clm_layout layout, clm_uplo uplo, clm_transpose trans,  \
                                       clm_int n, clm_int k, S alpha, CLMI_MATRIX_PARAMETERS(a), S beta,     \
                                       CLMI_MATRIX_PARAMETERS(c)) {                                          \
        const clmi_matrix_argument given[] = {CLMI_GIVEN(c), CLMI_GIVEN(a)};                                 \
        return clmi_syrk_entry(h, __func__, type, mirror, 1, layout, uplo, trans, n, k,                      \
                               clmi_scalar_##s(alpha), clmi_scalar_##s(beta), given);                        \
    }                                                                                                        \
    CLM_API clm_status clm_##p##rank_2k(clm_handle h, clm_layout layout, clm_uplo uplo, clm_transpose trans, \
                                        clm_int n, clm_int k, T alpha, CLMI_MATRIX_PARAMETERS(a),            \
                                        CLMI_MATRIX_PARAMETERS(b), S beta, CLMI_MATRIX_PARAMETERS(c)) {      \
        const clmi_matrix_argument given[] = {CLMI_GIVEN(c), CLMI_GIVEN(a), CLMI_GIVEN(b)};                  \
        return clmi_syrk_entry(h, __func__, type, mirror, 2, layout, uplo, trans, n, k,                      \
                               clmi_scalar_##p(alpha), clmi_scalar_##s(beta), given);                        \
    }
#define CLMI_DEFINE_SYRK(p, T, R, type) CLMI_DEFINE_RANK_UPDATES(syrk, syr2k, CLM_TRANS, p, T, p, T, type)
#define CLMI_DEFINE_HERK(p, T, R, type)                                                                      \
    CLMI_DEFINE_RANK_UPDATES(herk, her2k, CLM_CONJ_TRANS, p, T, d, R, type)
CLMI_FOR_EACH_TYPE(CLMI_DEFINE_SYRK)
CLMI_FOR_COMPLEX_TYPES(CLMI_DEFINE_HERK)
