/* The first use of a vendor's sparse kernel multiplies a matrix of small integers, whose product is exact. */

#ifndef CLMI_SPARSE_PRODUCTS_SELF_CHECK_H
#define CLMI_SPARSE_PRODUCTS_SELF_CHECK_H

#include "../../core/core.h"
#include "problem.h"

/* The scatter kernel gets the matrix as COO, and the others as one share of CSR. */
static int clmi_check_sparse_kernel(clm_handle h, const clmi_kernel *kernel, int takes_shares) {
    enum { ROW_PTR = 0, ROW_IDX = 3, COL_IDX = 7, STARTS = 11, X = 4, Y = 7, NUMBERS = 9 };
    static const float indices[] = {0, 1, 4, /**/ 0, 1, 1, 1, /**/ 2, 0, 1, 1, /**/ 0, 0, 2, 4};
    static const float real[] = {1, 2, 3, 4, /**/ 1, 2, 4, /**/ 1, 0}, real_result[] = {5, 16};
    static const float paired[] = {1, 5, 2, 1, 3, 2, 4, 3, /**/ 1, 0, 2, 0, 4, 0, /**/ 1, 0, 0, 1},
                       paired_result[] = {5, 20, 16, 12};
    const clm_type type = kernel->recipe.type;
    const clmi_vector index = clmi_upload_sample(h, CLM_INT32, CLMI_COUNT(indices), indices);
    const clmi_vector values = clmi_upload_sample(h, type, NUMBERS, clmi_is_complex(type) ? paired : real);
    const clmi_vector y = clmi_vector_from(values, Y), starts = clmi_vector_from(index, STARTS);
    clmi_sparse_arrays a = clmi_sparse_shape(type, 2, 3, 4, 0);
    a.values = values;
    a.row_data = clmi_vector_from(index, takes_shares ? ROW_PTR : ROW_IDX);
    a.col_idx = clmi_vector_from(index, COL_IDX);
    const clmi_sparse_product product =
        clmi_vector_product(CLM_NO_TRANS, clmi_scalar_d(1), clmi_vector_from(values, X), clmi_scalar_d(1), y);
    const clmi_arg shares[] = {clmi_arg_int(1), clmi_arg_int(6), CLMI_ARRAY_ARGS(starts),
                               CLMI_ARRAY_ARGS(clmi_no_vector), clmi_arg_int(0)};
    const clmi_arg one_coo_round[] = {clmi_arg_int(0), clmi_arg_int(1)};
    clmi_launch_sparse(h, kernel, 1, &a, &product, takes_shares ? shares : one_coo_round,
                       takes_shares ? CLMI_COUNT(shares) : CLMI_COUNT(one_coo_round));
    return clmi_equals_sample(h, type, 2, y, clmi_is_complex(type) ? paired_result : real_result);
}

CLMI_SHARED int clmi_check_share_kernel(clm_handle h, const clmi_kernel *kernel, const void *problem) {
    (void)problem;
    return clmi_check_sparse_kernel(h, kernel, 1);
}

CLMI_SHARED int clmi_check_scatter_kernel(clm_handle h, const clmi_kernel *kernel, const void *problem) {
    (void)problem;
    return clmi_check_sparse_kernel(h, kernel, 0);
}

#endif
