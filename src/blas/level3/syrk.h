/* syrk, herk, syr2k and her2k: one or two gemms on a triangle of C. */

#ifndef CLMI_BLAS_LEVEL3_SYRK_H
#define CLMI_BLAS_LEVEL3_SYRK_H

#include "../../core/core.h"
#include "../gemm/gemm.h"
#include "../matrix/matrix.h"

/* Seen as real numbers, the imaginary parts of the diagonal are one strided row. */
static void clmi_make_diagonal_real(clm_handle h, clm_int n, clmi_batch c) {
    const clmi_matrix parts = clmi_column_major(c.first.buffer, 2 * c.first.offset + 1,
                                                2 * (c.first.row_stride + c.first.col_stride));
    clmi_zero_matrix(h, 1, n, clmi_single(clmi_real_type(c.type), parts));
}

/* A and B are n x k, and `mirror` is CLM_TRANS or CLM_CONJ_TRANS. B is NULL for an update of rank k. */
CLMI_SHARED void clmi_rank_k_update(clm_handle h, clm_transpose mirror, clmi_part part, clm_int n, clm_int k,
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

#endif
