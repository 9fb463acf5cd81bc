// A CSR product whose time follows rows + nnz. A work-group owns one share (see csr_shares.cl).
//
//   slots    | products of the share's entries ...........| bounds of its rows ..|
//   blocks   | sums of PER_ITEM products  |
//   bundles  | sums of PER_ITEM blocks |
//
// All work-items fill the slots with coalesced loads, PER_ITEM in flight each. Then one work-item sums each
// row, taking whole blocks and bundles where they lie inside it, so no row costs more than a few dozen
// reads. PER_ITEM is odd, which keeps the block sums free of bank conflicts.

#include "csr_shares.cl"

#define SLOTS (GROUP * PER_ITEM)
#define BUNDLES (GROUP / PER_ITEM)

typedef union slot {
    scalar sum;
    int bound;
} slot;

INLINE scalar sum_of(local const slot *level, int begin, int end) {
    scalar sum = ZERO;
    NO_UNROLL
    for (int i = begin; i < end; i += 4) {
        EACH (j, 4)
            sum += i + j < end ? level[i + j].sum : ZERO;
    }
    return sum;
}

INLINE void sum_runs(local const slot *level, int count, local slot *sums) {
    const int item = get_local_id(0);
    if (item < count / PER_ITEM) {
        scalar sum = ZERO;
        EACH (i, PER_ITEM)
            sum += level[item * PER_ITEM + i].sum;
        sums[item].sum = sum;
    }
}

// The blocks follow the slots, and the bundles follow the blocks.
INLINE scalar sum_of_row(local const slot *level, int begin, int end, bool has_blocks) {
    scalar sum = ZERO;
    for (int size = SLOTS; has_blocks && size >= GROUP && end - begin >= 2 * PER_ITEM; size /= PER_ITEM) {
        const int first_whole = (uint)(begin + PER_ITEM - 1) / PER_ITEM, end_whole = (uint)end / PER_ITEM;
        sum += sum_of(level, begin, first_whole * PER_ITEM) + sum_of(level, end_whole * PER_ITEM, end);
        level += size;
        begin = first_whole;
        end = end_whole;
    }
    return sum + sum_of(level, begin, end);
}

KERNEL void csr_balanced(PACKED_PRODUCT, SHARES, int has_long_rows) {
    UNPACK_PRODUCT;
    local slot slots[SLOTS + GROUP + BUNDLES];
    const int item = get_local_id(0), share = get_group_id(0);
    const int first_row = FIRST_ROW(share), first_entry = FIRST_ENTRY(share);
    const int row_count = clamp(FIRST_ROW(share + 1) - first_row, 0, SLOTS - 1);
    const int entries = clamp(FIRST_ENTRY(share + 1) - first_entry, 0, SLOTS - 1 - row_count);
    global const element *own_values = values + values_offset + first_entry + item;
    global const int *own_columns = col_idx + col_idx_offset + first_entry + item;
    global const int *own_bounds = ROW_POINTER + first_row + item - entries;

    int index[PER_ITEM];
    scalar value[PER_ITEM];
    EACH (i, PER_ITEM) {
        const int k = item + i * GROUP;
        index[i] =
            stream_index((k < entries ? own_columns : own_bounds) + i * GROUP, k <= entries + row_count);
        value[i] = conjugate_if(conjugated, stream_value(own_values + i * GROUP, k < entries));
    }

    for (int column = 0; column < (SEVERAL_COLUMNS ? width : 1); column++) {
        scalar factor[PER_ITEM];
        EACH (i, PER_ITEM) {
            const uint col = (uint)index[i] - base;
            factor[i] = item + i * GROUP < entries && col < cols ? MATRIX_AT(x, col, column) : STRAY_TERM;
        }
        EACH (i, PER_ITEM) {
            const int k = item + i * GROUP, lowest = first_entry + base;
            if (k < entries)
                slots[k].sum = multiply(value[i], factor[i]);
            else
                slots[k].bound = clamp(index[i], lowest, lowest + entries) - lowest;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (has_long_rows)
            sum_runs(slots, entries, slots + SLOTS);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (has_long_rows)
            sum_runs(slots + SLOTS, entries / PER_ITEM, slots + SLOTS + GROUP);
        barrier(CLK_LOCAL_MEM_FENCE);

        for (int row = item; row <= row_count; row += GROUP) {
            const int end = row < row_count ? slots[entries + row + 1].bound : entries;
            const scalar sum = sum_of_row(slots, slots[entries + row].bound, end, has_long_rows);
            if (row < row_count && (row > 0 || !carries))
                update(&MATRIX_AT(y, first_row + row, column), alpha, sum, beta);
            else if (row < row_count)
                CARRY_IN(share, column) = sum;
            else if (carries)
                CARRY_OUT(share, column) = sum;
        }
        if (SEVERAL_COLUMNS)
            barrier(CLK_LOCAL_MEM_FENCE);
    }
}
