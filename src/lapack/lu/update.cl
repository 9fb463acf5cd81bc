// Takes a factored strip out of the columns to its right. This is a gemm, but so shallow and small that only
// its latency counts: a work-item owns COLS elements of one row, and nothing is staged.

#include "../common/common.cl"

// A is the strip's top left element, and `rows` includes its top `width`.
KERNEL void lu_update(int rows, int width, int right, BATCH(a)) {
    const uint groups_down = ceil_div(rows - width, GROUP), groups_across = ceil_div(right, COLS);
    const uint group = get_group_id(0), stack = group / groups_down;
    const long row = width + (long)(group % groups_down) * GROUP + get_local_id(0);
    const int first_col = width + stack % groups_across * COLS, last_col = width + right - 1;
    if (row >= rows)
        return;
    SELECT_MATRIX(a, stack / groups_across);
    scalar sums[COLS];
    EACH (j, COLS)
        sums[j] = MATRIX_AT(a, row, min(first_col + j, last_col));
    _Pragma("unroll 4") for (int k = 0; k < width; k++) {
        const scalar multiplier = MATRIX_AT(a, row, k);
        EACH (j, COLS)
            sums[j] -= rounded_product(multiplier, MATRIX_AT(a, k, min(first_col + j, last_col)));
    }
    EACH (j, COLS)
        if (first_col + j <= last_col)
            MATRIX_AT(a, row, first_col + j) = sums[j];
}
