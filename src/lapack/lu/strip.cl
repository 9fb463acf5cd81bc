// Factors a strip of any height where it lies, in global memory. One work-group owns a matrix. Its work-items
// share out the rows to search and to update, and the columns to exchange and to solve.

#include "strip_parts.cl"

// The first row from `col` down with the largest element of that column. NaN never wins, unless all are NaN.
INLINE int find_pivot(MATRIX(a), int rows, int col, local real *sizes, local int *holders) {
    const int item = get_local_id(0);
    real largest = -1;
    int holder = col;
    for (long row = col + item; row < rows; row += GROUP) {
        const real size = abs1(MATRIX_AT(a, row, col));
        if (size > largest) {
            largest = size;
            holder = row;
        }
    }
    sizes[item] = largest;
    holders[item] = holder;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (int reach = GROUP / 2; reach > 0; reach /= 2) {
        const int other = item + reach;
        if (item < reach &&
            (sizes[other] > sizes[item] || (sizes[other] == sizes[item] && holders[other] < holders[item]))) {
            sizes[item] = sizes[other];
            holders[item] = holders[other];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return holders[0];
}

// Makes column `col` into multipliers, and takes the pivot's row out of the strip's later columns.
INLINE void eliminate_below(MATRIX(a), int rows, int width, int col) {
    const scalar pivot = MATRIX_AT(a, col, col), reciprocal = pivot_reciprocal(pivot);
    const real boost = pivot_boost(pivot);
    const long first_row = col + 1 + get_local_id(0);
    for (long row = first_row; row < rows; row += GROUP)
        MATRIX_AT(a, row, col) = rounded_product(MATRIX_AT(a, row, col) * boost, reciprocal);
    for (int later = col + 1; later < width; later++) {
        const scalar above = MATRIX_AT(a, col, later);
        for (long row = first_row; row < rows; row += GROUP)
            MATRIX_AT(a, row, later) -= rounded_product(MATRIX_AT(a, row, col), above);
    }
}

KERNEL void lu_strip(STRIP_PARAMETERS) {
    local real sizes[GROUP];
    local int holders[GROUP];
    const long matrix = get_group_id(0);
    const int item = get_local_id(0);
    int first_zero = 0;
    SELECT_MATRIX(a, matrix);

    for (int step = 0; step < width; step++) {
        const int pivot_row = find_pivot(a, a_offset, a_row_stride, a_col_stride, rows, step, sizes, holders);
        for (int col = item - left; col < width + right; col += GROUP) {
            const scalar displaced = MATRIX_AT(a, step, col);
            MATRIX_AT(a, step, col) = MATRIX_AT(a, pivot_row, col);
            MATRIX_AT(a, pivot_row, col) = displaced;
        }
        if (item == 0)
            pivots[pivots_offset + matrix * pivots_step + top + step] = top + pivot_row + 1;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (!first_zero && is_zero(MATRIX_AT(a, step, step)))
            first_zero = step + 1;
        eliminate_below(a, a_offset, a_row_stride, a_col_stride, rows, width, step);
        barrier(CLK_GLOBAL_MEM_FENCE);
    }

    for (int col = width + item; col < width + right; col += GROUP)
        for (int row = 1; row < width; row++) {
            scalar sum = MATRIX_AT(a, row, col);
            for (int k = 0; k < row; k++)
                sum -= rounded_product(MATRIX_AT(a, row, k), MATRIX_AT(a, k, col));
            MATRIX_AT(a, row, col) = sum;
        }
    if (item == 0)
        report_zero_pivot(infos + infos_offset + matrix, top, first_zero);
}
