/* Most matrix routines work on batches, of which one matrix is the smallest. */

#ifndef CLMI_CORE_BASE_BATCHES_H
#define CLMI_CORE_BASE_BATCHES_H

#include "base.h"
#include "views.h"

/* `count` matrices of one type and shape, `step` elements apart. */
typedef struct clmi_batch {
    clm_type type;
    clmi_matrix first;
    clm_int step, count;
} clmi_batch;

CLMI_INLINE clmi_batch clmi_batch_of(clm_type type, clmi_matrix first, clm_int step, clm_int count) {
    const clmi_batch batch = {type, first, count > 1 ? step : 0, count};
    return batch;
}

CLMI_INLINE clmi_batch clmi_single(clm_type type, clmi_matrix matrix) {
    return clmi_batch_of(type, matrix, 0, 1);
}

CLMI_INLINE clmi_batch clmi_blocks(clmi_batch batch, clm_int row, clm_int col) {
    batch.first = clmi_block(batch.first, row, col);
    return batch;
}

/* `count` matrices of the batch, from number `first` on. */
CLMI_INLINE clmi_batch clmi_some_of(clmi_batch batch, clm_int first, clm_int count) {
    batch.first.offset += first * batch.step;
    batch.count = count;
    return batch;
}

CLMI_INLINE clmi_batch clmi_apply_to_all(clm_transpose trans, clmi_batch batch) {
    batch.first = clmi_apply(trans, batch.first);
    return batch;
}

CLMI_INLINE clmi_part clmi_part_of(clm_uplo uplo) {
    return uplo == CLM_LOWER ? CLMI_LOWER_PART : uplo == CLM_UPPER ? CLMI_UPPER_PART : CLMI_WHOLE;
}

/* Where a recursion cuts a size greater than `leaf`: near the middle, after whole leaves. */
CLMI_INLINE clm_int clmi_split_point(clm_int size, clm_int leaf) {
    return clmi_round_up(size / 2, leaf);
}

#endif
