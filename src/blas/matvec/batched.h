/* gemv for a batch, whose vectors are matrices of one column. */

#ifndef CLMI_BLAS_MATVEC_BATCHED_H
#define CLMI_BLAS_MATVEC_BATCHED_H

#include "../../core/core.h"
#include "columns.h"
#include "problem.h"
#include "product.h"
#include "variants.h"

/* From this many elements on, a matrix is worth launches of its own. */
static const clm_int clmi_lone_matvec_elements[CLMI_STYLES] = {1 << 23, 1 << 16};

CLMI_INLINE clmi_vector clmi_column_of(clmi_batch x, clm_int index) {
    const clmi_vector column = {x.first.buffer, x.first.offset + index * x.step, x.first.row_stride};
    return column;
}

static void clmi_matvec_one_by_one(clm_handle h, clm_int m, clm_int n, clmi_scalar alpha, clmi_batch a,
                                   clmi_batch x, clmi_scalar beta, clmi_batch y) {
    const int by_rows = a.first.row_stride != 1 || a.first.col_stride < m;
    for (clm_int i = 0; i < y.count && !h->status; i++) {
        const clmi_matrix one = clmi_some_of(a, i, 1).first;
        const clmi_columns stored = by_rows ? clmi_full_columns(one.buffer, one.offset, one.row_stride, n, m)
                                            : clmi_full_columns(one.buffer, one.offset, one.col_stride, m, n);
        clmi_matvec p =
            clmi_matvec_of(y.type, alpha, stored, by_rows, clmi_column_of(x, i), beta, clmi_column_of(y, i));
        p.conjugate = one.conjugate;
        clmi_run_best_matvec(h, &p);
    }
}

/* A GPU shares a long sum as far as its loads stay coalesced, and further if it would be idle. */
static int clmi_matvec_layer_bits(clm_handle h, int group, int size, clm_int outputs, clm_int terms,
                                  int by_rows) {
    const clm_int enough_items = clmi_matvec_sizes_of(h)->items_per_unit * (clm_int)h->device.compute_units;
    const clm_int usual = clmi_style_of(h) == CLMI_LOOPS ? 1 : by_rows ? 2 * size : group / 32;
    int bits = 0;
    for (clm_int layers = 1; layers < group && (layers < usual || outputs * layers < enough_items);
         layers *= 2, bits++) {
        const int worth_halving = !by_rows ? 32 : size == 16 && layers < 4 ? 8 : 16;
        if (terms < worth_halving * layers)
            break;
    }
    return bits;
}

/* y = alpha A x + beta y, where each A is m x n. With n = 0, A and x are not read. */
CLMI_SHARED void clmi_matvec_batched(clm_handle h, clm_int m, clm_int n, clmi_scalar alpha, clmi_batch a,
                                     clmi_batch x, clmi_scalar beta, clmi_batch y) {
    if (m * n >= clmi_lone_matvec_elements[clmi_style_of(h)]) {
        clmi_matvec_one_by_one(h, m, n, alpha, a, x, beta, y);
        return;
    }
    clmi_recipe recipe = clmi_recipe_for(&clmi_blas_matvec_batched_cl, "matvec_batched", y.type, 128);
    recipe.local_bytes_per_item = 2 * clmi_size_of(y.type);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return;
    const int bits = clmi_matvec_layer_bits(h, kernel->group, clmi_size_of(y.type), m * y.count, n,
                                            a.first.row_stride > a.first.col_stride);
    const clmi_arg args[] = {clmi_arg_long(y.count),
                             clmi_arg_long(m),
                             clmi_arg_long(n),
                             clmi_arg_int(bits),
                             clmi_arg_scalar(y.type, alpha),
                             CLMI_BATCH_ARGS(a),
                             clmi_arg_int(a.first.conjugate),
                             CLMI_BATCH_ARGS(x),
                             clmi_arg_scalar(y.type, beta),
                             CLMI_BATCH_ARGS(y)};
    clmi_launch(h, kernel, clmi_ceil_div(m * y.count, kernel->group >> bits), args, CLMI_COUNT(args));
}

#endif
