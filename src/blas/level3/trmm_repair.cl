// trmm multiplies by the diagonal blocks of a triangle as if they were full, padded with zeros. An infinity
// or a NaN in X then spreads to elements of B that do not depend on it. This looks through B = alpha
// blocks(A) X, and computes each NaN again from the triangle alone.
//
// A work-item owns one position in each of LINES neighbouring lines of B, which are its rows or its columns.

#include "../../core/program/batch.cl"

KERNEL void trmm_repair(long m, long n, int block, scalar alpha, MATRIX(blocks), int is_lower, MATRIX(x),
                        MATRIX(b)) {
    const bool by_columns = is_stored_by_columns(b_row_stride, b_col_stride);
    const long length = by_columns ? m : n, lines = by_columns ? n : m;
    const uint groups = ceil_div(length, GROUP);
    const long along = (long)((uint)get_group_id(0) % groups) * GROUP + get_local_id(0);
    const long first_line = (long)((uint)get_group_id(0) / groups) * LINES;
    if (along >= length)
        return;
    uint spoilt = 0;
    EACH (i, LINES) {
        const long line = min(first_line + i, lines - 1);
        spoilt |= (uint)isnan(abs1(MATRIX_AT(b, by_columns ? along : line, by_columns ? line : along))) << i;
    }
    for (long line = first_line; spoilt && line < lines; line++, spoilt >>= 1) {
        if (!(spoilt & 1))
            continue;
        const long row = by_columns ? along : line, col = by_columns ? line : along, top = row - row % block;
        const long end = is_lower ? row + 1 : min(top + block, m);
        scalar sum = ZERO;
        for (long k = is_lower ? top : row; k < end; k++)
            sum += scaled(MATRIX_AT(blocks, row - top, k), MATRIX_AT(x, k, col));
        MATRIX_AT(b, row, col) = scaled(alpha, sum);
    }
}
