// A CSR product for rows of similar length. It needs no analysis and no scratch memory.
//
// 2^lane_bits neighbouring work-items own up to BLOCK elements in a row of Y, and take the row's entries in
// turn. Neighbours own neighbouring columns, so with one lane they read along a row of a row-major X.

#include "products.cl"

#define IN_FLIGHT 4

KERNEL void csr_rows(PACKED_PRODUCT, int lane_bits) {
    UNPACK_PRODUCT;
    local scalar parts[BLOCK > 1 ? 1 : GROUP];
    const int item = get_local_id(0), lanes = BLOCK > 1 ? 1 : 1 << lane_bits, lane = item & (lanes - 1);
    const int owners = (width + BLOCK - 1) / BLOCK;
    const long place = get_global_id(0) >> lane_bits, row = owners == 1 ? place : place / owners;
    const int column = place - row * owners;
    const uint begin = row < rows ? ROW_START(row) : 0, end = row < rows ? ROW_START(row + 1) : 0;

    scalar sums[BLOCK] = {ZERO}, totals[BLOCK] = {ZERO};
    NO_UNROLL
    for (uint first = begin + lane; first < end; first += IN_FLIGHT * lanes) {
        // Every load has a valid address, since a branch around each would keep them from overlapping.
        uint col[IN_FLIGHT];
        scalar value[IN_FLIGHT];
        EACH (i, IN_FLIGHT) {
            const uint entry = first + i * lanes;
            const uint listed = COLUMN(min(entry, end - 1));
            col[i] = entry < end ? listed : cols;
            const scalar stored = VALUE(min(entry, end - 1));
            value[i] = entry >= end ? ZERO : listed < cols ? stored : STRAY_TERM;
        }
        EACH (j, BLOCK) {
            EACH (i, IN_FLIGHT) {
                const scalar factor =
                    MATRIX_AT(x, col[i] < cols ? col[i] : 0, min(column + j * owners, width - 1));
                sums[j] = multiply_add(value[i], col[i] < cols ? factor : ZERO, sums[j]);
            }
            if (HAS_LONG_SUMS)
                bank_floats(&totals[j], &sums[j]);
        }
    }
    EACH (j, BLOCK)
        sums[j] = HAS_LONG_SUMS ? totals[j] + sums[j] : sums[j];
    if (BLOCK == 1) {
        parts[item] = sums[0];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 1; i < lanes && lane == 0; i++)
            sums[0] += parts[item + i];
    }
    EACH (j, BLOCK)
        if (lane == 0 && row < rows && column + j * owners < width)
            update(&MATRIX_AT(y, row, column + j * owners), alpha, sums[j], beta);
}
