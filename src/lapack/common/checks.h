/* The checks that LAPACK's routines share. Each routine takes a batch, and its plain form a batch of one. */

#ifndef CLMI_LAPACK_COMMON_CHECKS_H
#define CLMI_LAPACK_COMMON_CHECKS_H

#include "../../blas/matrix/matrix.h"
#include "../../core/core.h"

/* Of the text in IF_BATCHED(...), the batched form of a definition keeps all and the plain form nothing. */
#define CLMI_KEEP(...) __VA_ARGS__
#define CLMI_DROP(...)
#define CLMI_DEFINE_BOTH_FORMS(DEFINE, name, batched_name, type)                                             \
    DEFINE(name, type, CLMI_DROP) DEFINE(batched_name, type, CLMI_KEEP)

/* The parameters of a matrix and of an array, and their clmi_matrix_argument. */
#define CLMI_STRIDED_PARAMETERS(a, IF_BATCHED) CLMI_MATRIX_PARAMETERS(a) IF_BATCHED(, clm_int stride_##a)
#define CLMI_STRIDED(a, IF_BATCHED)                                                                          \
    { a, a##_offset, ld##a, IF_BATCHED(stride_##a +) 0 }
#define CLMI_LIST_PARAMETERS(x, IF_BATCHED) CLMI_ARRAY_PARAMETERS(x) IF_BATCHED(, clm_int stride_##x)
#define CLMI_LIST(x, IF_BATCHED)                                                                             \
    { x, x##_offset, 0, IF_BATCHED(stride_##x +) 0 }
#define CLMI_BATCH_COUNT(IF_BATCHED) (IF_BATCHED(batch_count *) 1)

/* The buffer of `count` matrices. Those that are written must not overlap. */
CLMI_SHARED clmi_batch clmi_check_matrices(clm_handle h, const char *name, clmi_access access, clm_type type,
                                           clm_layout layout, clm_int rows, clm_int cols,
                                           const clmi_matrix_argument *given, clm_int count) {
    const clmi_matrix first = clmi_check_single(h, name, access, type, layout, rows, cols, given).first;
    const int by_columns = first.row_stride == 1;
    clmi_check_batch(h, name, type, first, rows, cols, given->stride, count);
    if (first.buffer && (access & CLMI_WRITE))
        clmi_check_outputs_apart(h, name, by_columns ? rows : cols, by_columns ? cols : rows,
                                 by_columns ? first.col_stride : first.row_stride, given->stride, count);
    return clmi_batch_of(type, first, first.buffer ? given->stride : 0, count);
}

/* The same for `count` arrays, such as pivots, each of which is seen as one column. */
CLMI_SHARED clmi_batch clmi_check_lists(clm_handle h, const char *name, clmi_access access, clm_type type,
                                        clm_int length, const clmi_matrix_argument *given, clm_int count) {
    const clmi_matrix_argument column = {given->buffer, given->offset, length, given->stride};
    clmi_check_array(h, name, access, type, length, given->buffer, given->offset);
    return clmi_check_matrices(h, name, access, type, CLM_COL_MAJOR, length, 1, &column, count);
}

CLMI_SHARED clmi_vector clmi_check_infos(clm_handle h, CLMI_ARRAY_PARAMETERS(info), clm_int count) {
    const clmi_vector infos = {info, (clm_int)info_offset, 1};
    clmi_check_array(h, "info", CLMI_READ_WRITE, CLM_INT32, count, CLMI_PASS_ARRAY(info));
    return infos;
}

/* The sizes of A X = B, for an A of order n. `ipiv` is NULL for a routine that has no pivots. */
CLMI_SHARED void clmi_check_system(clm_handle h, clm_layout layout, clm_int n, clm_int nrhs,
                                   const clmi_matrix_argument *a, const clmi_matrix_argument *ipiv,
                                   const clmi_matrix_argument *b, clm_int count) {
    clmi_check_size(h, "n", n);
    clmi_check_size(h, "nrhs", nrhs);
    clmi_check_ld(h, "lda", a->ld, layout, n, n);
    clmi_check_size(h, "stride_a", a->stride);
    if (ipiv)
        clmi_check_size(h, "stride_ipiv", ipiv->stride);
    clmi_check_ld(h, "ldb", b->ld, layout, n, nrhs);
    clmi_check_size(h, "stride_b", b->stride);
    clmi_check_size(h, "batch_count", count);
    clmi_check_row_number(h, "n", n);
}

#endif
