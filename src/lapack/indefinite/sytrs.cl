// LAPACK stores L as a product of exchanges and eliminations in turn. These kernels make a block of its
// columns into a plain triangle, which trsm and gemm can use, and divide by D.

#include "blocks.cl"

// `lists` has two of n: the pivots as laswp takes them, and whether each column begins a 2 x 2 block. A block
// of L has the columns from `top` to `end`.
#define SOLVE_PARAMETERS                                                                                     \
    int n, int top, int end, long nrhs, int is_upper, int is_hermitian, MATRIX(a), MATRIX(b),                \
        global const int *pivots, long pivots_offset, global int *lists, long lists_offset

#define PIVOT(k) pivots[pivots_offset + turned(k, n, is_upper)]
#define EXCHANGE(k) lists[lists_offset + turned(k, n, is_upper)]
#define PARTNER(k) turned(EXCHANGE(k) - 1, n, is_upper)
#define BEGINS_PAIR(k) lists[lists_offset + n + (k)]

// One group fills the lists. A pivot that sytrf could not have made exchanges nothing.
KERNEL void sytrs_read_pivots(SOLVE_PARAMETERS) {
    local int negatives[GROUP];
    const int item = get_local_id(0), share = ceil_div(n, GROUP), own = item * share,
              own_end = min(own + share, n);
    int count = 0;
    for (int k = own; k < own_end; k++)
        count += PIVOT(k) < 0;
    negatives[item] = count;
    barrier(CLK_LOCAL_MEM_FENCE);
    count = 0;
    for (int other = 0; other < item; other++)
        count += negatives[other];
    for (int k = own; k < own_end; k++) {
        const int pivot = PIVOT(k);
        const bool begins_pair = pivot < 0 && count % 2 == 0 && k + 1 < n && PIVOT(k + 1) < 0;
        const uint row = (pivot < 0 ? 0u - (uint)pivot : (uint)pivot) - 1;
        const bool exchanges = !begins_pair && row < (uint)n && turned(row, n, is_upper) > k;
        count += pivot < 0;
        BEGINS_PAIR(k) = begins_pair;
        EXCHANGE(k) = (exchanges ? (int)row : turned(k, n, is_upper)) + 1;
    }
}

// B gets the block, with all its exchanges made in every column. A work-item follows one row back through
// them, and copies a run of columns on its way.
KERNEL void sytrs_copy_block(SOLVE_PARAMETERS) {
    const uint groups_down = ceil_div(n - top, GROUP);
    const int i = top + (uint)get_group_id(0) % groups_down * GROUP + (uint)get_local_id(0);
    const int left = top + (uint)get_group_id(0) / groups_down * CLMI_LDL_RUN,
              right = min(left + CLMI_LDL_RUN, end);
    if (i >= n)
        return;
    int row = i;
    for (int k = end - 1; k >= right; k--)
        row = after_exchange(row, k, PARTNER(k));
    for (int k = right - 1; k >= left; k--) {
        // The first column of a pair is stored with the second one's exchange made, and has an element of D.
        const bool begins_pair = BEGINS_PAIR(k);
        const int from = begins_pair ? after_exchange(row, k + 1, PARTNER(k + 1)) : row;
        MATRIX_AT(b, i, k - top) = i > k && from > k + begins_pair ? MATRIX_AT(a, from, k) : ZERO;
        row = after_exchange(row, k, PARTNER(k));
    }
}

// B = D^-1 B, with a work-item for each element.
KERNEL void sytrs_divide(SOLVE_PARAMETERS) {
    const long index = get_global_id(0);
    const bool by_columns = is_stored_by_columns(b_row_stride, b_col_stride);
    const long k = by_columns ? index % n : index / nrhs, col = by_columns ? index / n : index % nrhs;
    if (index >= n * nrhs || (k > 0 && BEGINS_PAIR(k - 1)))
        return;
    const int last = k + BEGINS_PAIR(k);
    const scalar first = MATRIX_AT(a, k, k), below = MATRIX_AT(a, last, k), second = MATRIX_AT(a, last, last);
    const scalar diagonal = is_hermitian ? from_real(real_part(first)) : first;
    scalar x[2] = {MATRIX_AT(b, k, col), MATRIX_AT(b, last, col)};
    if (last == k) {
        MATRIX_AT(b, k, col) = PIVOT(k) < 0 && PIVOT(k) >= -n ? from_real(NAN) : over(x[0], diagonal);
        return;
    }
    solve_pair(pair_block_of(diagonal, conjugate_if(is_hermitian, below), below,
                             is_hermitian ? from_real(real_part(second)) : second),
               x);
    MATRIX_AT(b, k, col) = x[0];
    MATRIX_AT(b, last, col) = x[1];
}
