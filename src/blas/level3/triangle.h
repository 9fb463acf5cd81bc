/* What trmm and trsm share. Both work from the left: the other side is the same problem transposed. */

typedef struct clmi_triangle {
    clmi_batch a;
    clm_int order;
    int is_lower, is_unit;
} clmi_triangle;

CLMI_INLINE clmi_triangle clmi_triangle_of(clmi_batch a, clm_int order, clm_uplo uplo, clm_diag diag) {
    const clmi_triangle triangle = {a, order, uplo == CLM_LOWER, diag == CLM_UNIT};
    return triangle;
}

/* op(triangle) */
CLMI_SHARED clmi_triangle clmi_apply_to_triangle(clm_transpose trans, clmi_triangle triangle) {
    triangle.a = clmi_apply_to_all(trans, triangle.a);
    triangle.is_lower ^= trans != CLM_NO_TRANS;
    return triangle;
}

CLMI_INLINE clmi_triangle clmi_diagonal_block(clmi_triangle triangle, clm_int first, clm_int order) {
    triangle.a = clmi_blocks(triangle.a, first, first);
    triangle.order = order;
    return triangle;
}

/* Overwrites B, which has n columns and is not empty. alpha is not 0. */
typedef void (*clmi_triangular_routine)(clm_handle h, clmi_triangle triangle, clm_int n, clmi_scalar alpha,
                                        clmi_batch b);

/* `given` holds A and B. */
CLMI_SHARED clm_status clmi_triangular_entry(clm_handle h, const char *routine, clm_type type,
                                             clmi_triangular_routine run, clm_layout layout, clm_side side,
                                             clm_uplo uplo, clm_transpose trans, clm_diag diag, clm_int m,
                                             clm_int n, clmi_scalar alpha,
                                             const clmi_matrix_argument *given) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    const clm_int order = side == CLM_LEFT ? m : n;
    clmi_check_layout(h, layout);
    clmi_check_side(h, side);
    clmi_check_uplo(h, uplo);
    clmi_check_transpose(h, "trans", trans);
    clmi_check_diag(h, diag);
    clmi_check_size(h, "m", m);
    clmi_check_size(h, "n", n);
    clmi_check_ld(h, "lda", given[0].ld, layout, order, order);
    clmi_check_ld(h, "ldb", given[1].ld, layout, m, n);
    if (h->status || m == 0 || n == 0)
        return h->status;
    const clmi_batch a = clmi_check_single(h, "a", clmi_is_zero(alpha) ? CLMI_UNUSED : CLMI_READ, type,
                                           layout, order, order, &given[0]);
    const clmi_batch b = clmi_check_single(h, "b", clmi_output_access(alpha), type, layout, m, n, &given[1]);
    if (h->status)
        return h->status;
    const clmi_triangle triangle = clmi_apply_to_triangle(trans, clmi_triangle_of(a, order, uplo, diag));
    if (clmi_is_zero(alpha))
        clmi_finish_with(h, clmi_zero_matrix(h, m, n, b));
    else if (side == CLM_LEFT)
        run(h, triangle, n, alpha, b);
    else
        run(h, clmi_apply_to_triangle(CLM_TRANS, triangle), m, alpha, clmi_apply_to_all(CLM_TRANS, b));
    return h->status;
}

#define CLMI_DEFINE_TRIANGULAR(name, p, T, type)                                                             \
    CLM_API clm_status clm_##p##name(clm_handle h, clm_layout layout, clm_side side, clm_uplo uplo,          \
                                     clm_transpose trans, clm_diag diag, clm_int m, clm_int n, T alpha,      \
                                     CLMI_MATRIX_PARAMETERS(a), CLMI_MATRIX_PARAMETERS(b)) {                 \
        const clmi_matrix_argument given[] = {CLMI_GIVEN(a), CLMI_GIVEN(b)};                                 \
        return clmi_triangular_entry(h, __func__, type, clmi_##name, layout, side, uplo, trans, diag, m, n,  \
                                     clmi_scalar_##p(alpha), given);                                         \
    }
