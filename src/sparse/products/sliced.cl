// The product of a matrix in slices (see slices.cl). A work-item sums a row, for BLOCK columns of X at a
// time. IS_DENSE says that the rows of X are adjacent. The first work-groups sum a piece of a stray row each.

#include "slices.cl"

#define IN_FLIGHT 4
#define PARTIAL(index, column) partials[partials_offset + (long)(column)*piece_count + (index)]

// Adds `count` slots, of which only `left` may exist, and returns the place after them. A lane without an
// entry reads a neighbour's, which keeps the loads free of branches, and multiplies zeros. A block's columns
// past the last one repeat it.
INLINE uint add_slots(PRODUCT, global const slot *slots, global const element *sliced_values,
                      global const ushort *low_halves, global const ushort *high_halves, uint start,
                      int count, int left, int halves, int lane, int column, scalar sums[BLOCK]) {
    bool has_entry[IN_FLIGHT];
    uint col[IN_FLIGHT];
    scalar value[IN_FLIGHT];
    EACH (i, count) {
        const slot current = slots[i];
        const uint lanes = i + 1 < count || i < left ? current.lanes : 0;
        const uint place = start + lanes_before(lanes, lane);
        start += popcount(lanes);
        has_entry[i] = has_lane(lanes, lane);
        value[i] = sliced_values[place];
        col[i] = (uint)current.origin + lane + (halves > 0 ? low_halves[place] : 0) +
                 (halves > 1 ? (uint)high_halves[place] << 16 : 0);
    }
    // This depends on every index, so the compiler cannot save registers by taking the slots one by one.
    uint any_column = cols - 1;
    EACH (i, count)
        any_column = min(any_column, col[i]);
    EACH (i, count) {
        EACH (j, BLOCK) {
            const long place = (has_entry[i] ? col[i] : any_column) * (IS_DENSE ? 1 : x_row_stride);
            const scalar factor =
                (x + x_offset + (BLOCK > 1 ? min(column + j, width - 1) * x_col_stride : 0))[place];
            sums[j] = multiply_add(has_entry[i] ? conjugate_if(conjugated, value[i]) : ZERO,
                                   has_entry[i] ? factor : ZERO, sums[j]);
        }
    }
    return start;
}

#define ADD_SLOTS(count, halves)                                                                             \
    add_slots(PASS_PRODUCT, slots + own.first_slot + (SLOT_COUNT(own) - left), sliced_values, low_halves,    \
              high_halves, start, count, left, halves, lane, column, sums)

// At most the last slot of a step is missing.
#define ADD_SLICE(halves)                                                                                    \
    do {                                                                                                     \
        NO_UNROLL                                                                                            \
        for (; left >= IN_FLIGHT - 1; left -= IN_FLIGHT)                                                     \
            start = ADD_SLOTS(IN_FLIGHT, halves);                                                            \
        if (left > 0)                                                                                        \
            ADD_SLOTS(IN_FLIGHT - 2, halves);                                                                \
    } while (0)

KERNEL void sliced(PACKED_PRODUCT, SLICES, global element *partials, long partials_offset) {
    UNPACK_PRODUCT;
    UNPACK_SLICES;
#if HAS_STRAYS
    local scalar space[GROUP];
    if (get_group_id(0) < piece_count) {
        const piece own = pieces[get_group_id(0)];
        const int end = ROW_START(own.row + 1), length = min(end - own.first_entry, CLMI_PIECE_LENGTH);
        for (int column = 0; column < width; column++) {
            scalar sum = ZERO;
#if !ON_CPU // Unrolling this loop crashes PoCL 7.1's compiler.
#pragma unroll 4
#endif
            for (int k = get_local_id(0); k < length; k += GROUP)
                sum = multiply_add(VALUE(own.first_entry + k),
                                   MATRIX_AT(x, COLUMN(own.first_entry + k), column), sum);
            sum = group_sum(space, sum);
            if (get_local_id(0) == 0 && end - ROW_START(own.row) <= CLMI_PIECE_LENGTH)
                update(&MATRIX_AT(y, own.row, column), alpha, sum, beta);
            else if (get_local_id(0) == 0)
                PARTIAL(get_group_id(0), column) = sum;
        }
        return;
    }
#endif
    const uint row = (uint)(get_group_id(0) - piece_count) * GROUP + (uint)get_local_id(0);
    if (row >= rows)
        return;
    const slice own = slices[row / CLMI_SLICE_ROWS];
    const int lane = row % CLMI_SLICE_ROWS;
    for (int column = 0; column < (BLOCK > 1 ? width : 1); column += BLOCK) {
        scalar sums[BLOCK] = {ZERO};
        uint start = own.first_entry;
        int left = SLOT_COUNT(own);
        // Tests for equality would become a switch on two bits, which Oclgrind runs wrongly.
        if (HALVES(own) & 2)
            ADD_SLICE(2);
        else if (HALVES(own) & 1)
            ADD_SLICE(1);
        else
            ADD_SLICE(0);
        EACH (j, BLOCK)
            if (has_lane(own.lanes, lane) && column + j < width)
                update(&MATRIX_AT(y, row, column + j), alpha, sums[j], beta);
    }
}

// The work-group of a long row's first piece adds up the sums of all its pieces.
KERNEL void add_pieces(PACKED_PRODUCT, SLICES, global element *partials, long partials_offset) {
    UNPACK_PRODUCT;
    UNPACK_SLICES;
    local scalar space[GROUP];
    const piece own = pieces[get_group_id(0)];
    const int begin = ROW_START(own.row),
              count = (ROW_START(own.row + 1) - begin - 1) / CLMI_PIECE_LENGTH + 1;
    for (int column = 0; column < width && own.first_entry == begin && count > 1; column++) {
        scalar sum = ZERO, total = ZERO;
        _Pragma("unroll 8") for (int i = get_local_id(0); i < count; i += GROUP) {
            sum += PARTIAL(get_group_id(0) + i, column);
            bank_floats(&total, &sum);
        }
        sum = group_sum(space, total + sum);
        if (get_local_id(0) == 0)
            update(&MATRIX_AT(y, own.row, column), alpha, sum, beta);
    }
}
