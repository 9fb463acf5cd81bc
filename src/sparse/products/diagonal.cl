// The diagonal of a CSR matrix, whose duplicates add up.

#include "products.cl"

#define SPARSE_ARGUMENTS                                                                                     \
    rows, cols, nnz, base, values, values_offset, row_data, row_data_offset, col_idx, col_idx_offset

INLINE scalar diagonal_of(SPARSE_ARRAYS, long row) {
    scalar sum = ZERO;
    for (int entry = ROW_START(row), end = ROW_START(row + 1); entry < end; entry++)
        if (COLUMN(entry) == row)
            sum += values[values_offset + entry];
    return sum;
}

KERNEL void sparse_diagonal(SPARSE_ARRAYS, VECTOR(d)) {
    FOR_EACH (row, min(rows, cols))
        VECTOR_AT(d, row) = diagonal_of(SPARSE_ARGUMENTS, row);
}
