// A CSR product for rows of similar length. It needs no analysis and no scratch memory.
//
// 2^lane_bits neighbouring work-items own one element of Y, and take the row's entries in turn. Elements go
// by rows, so with one lane and several columns, neighbours read neighbouring elements of a row-major X.

#include "products.cl"

#define IN_FLIGHT 4

KERNEL void csr_rows(PRODUCT, int lane_bits) {
    local scalar sums[GROUP];
    const int item = get_local_id(0), lanes = 1 << lane_bits, lane = item & (lanes - 1);
    const long place = get_global_id(0) >> lane_bits, row = width == 1 ? place : place / width;
    const int column = place - row * width;
    const uint begin = row < rows ? ROW_START(row) : 0, end = row < rows ? ROW_START(row + 1) : 0;

    scalar sum = ZERO, total = ZERO;
    NO_UNROLL
    for (uint first = begin + lane; first < end; first += IN_FLIGHT * lanes) {
        uint col[IN_FLIGHT];
        scalar value[IN_FLIGHT];
        UNROLL
        for (int i = 0; i < IN_FLIGHT; i++) {
            const uint entry = first + i * lanes;
            col[i] = entry < end ? COLUMN(entry) : cols;
            value[i] = entry < end ? VALUE(entry) : ZERO;
        }
        UNROLL
        for (int i = 0; i < IN_FLIGHT; i++)
            sum = multiply_add(value[i], col[i] < cols ? MATRIX_AT(x, col[i], column) : ZERO, sum);
        bank(&total, &sum);
    }
    sum = balance(total, sum);
    sums[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane == 0 && row < rows) {
        for (int i = 1; i < lanes; i++)
            sum += sums[item + i];
        update(&MATRIX_AT(y, row, column), alpha, sum, beta);
    }
}
