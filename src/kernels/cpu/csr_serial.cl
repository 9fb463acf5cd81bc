// A CSR product for CPUs. A work-group of one walks a share (see csr_shares.cl) from end to end. Shares fit
// a core's cache, so that further columns of X do not fetch the matrix from memory again.

#include "../csr_shares.cl"

INLINE scalar add_term(scalar sum, scalar value, uint col, uint cols, global const element *x, long stride) {
    return __builtin_expect(col < cols, 1) ? multiply_add(value, x[col * stride], sum) : sum;
}

KERNEL void csr_serial(PRODUCT, SHARES, int has_long_rows) {
    const int share = get_group_id(0), first_row = FIRST_ROW(share);
    const int end_row = FIRST_ROW(share + 1), end_entry = FIRST_ENTRY(share + 1);
    for (int column = 0; column < width; column++) {
        global const element *source = &MATRIX_AT(x, 0, column);
        long entry = max(FIRST_ENTRY(share), ROW_START(first_row));
        for (long row = first_row; row <= end_row; row++) {
            const long end = row < end_row ? min(ROW_START(row + 1), end_entry) : end_entry;
            // Two sums halve the chain of dependent additions.
            scalar even = ZERO, odd = ZERO;
            NO_UNROLL
            for (; entry + 1 < end; entry += 2) {
                even = add_term(even, VALUE(entry), COLUMN(entry), cols, source, x_row_stride);
                odd = add_term(odd, VALUE(entry + 1), COLUMN(entry + 1), cols, source, x_row_stride);
            }
            if (entry < end) {
                even = add_term(even, VALUE(entry), COLUMN(entry), cols, source, x_row_stride);
                entry++;
            }
            if (row < end_row && (row > first_row || !carries))
                update(&MATRIX_AT(y, row, column), alpha, even + odd, beta);
            else if (row < end_row)
                CARRY_IN(share, column) = even + odd;
            else if (carries)
                CARRY_OUT(share, column) = even + odd;
        }
    }
}
