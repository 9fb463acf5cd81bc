// Turns validated CSR into slices (see slices.cl). survey_slices measures them, the host decides and
// allocates, lay_out_slices writes the slots and pieces, and fill_slices moves the entries.

#include "slices.cl"

typedef struct walk {
    int slot_count;
    uint widest_offset;
} walk;

#define FINISHED INT_MAX

// Deals the lanes' entries into slots, and writes those unless `slots` is NULL. A slot takes the next entry
// of every lane, or else just those on the lowest diagonal. It gives up after more than `most` slots.
INLINE walk deal(global const int *bounds, global const int *columns, int base, uint lanes, bool by_diagonals,
                 int most, global slot *slots) {
    int next[CLMI_SLICE_ROWS], end[CLMI_SLICE_ROWS];
    EACH (lane, CLMI_SLICE_ROWS) {
        next[lane] = has_lane(lanes, lane) ? bounds[lane] - base : 0;
        end[lane] = has_lane(lanes, lane) ? bounds[lane + 1] - base : 0;
    }
    walk result = {0, 0};
    for (; result.slot_count <= most; result.slot_count++) {
        int diagonal[CLMI_SLICE_ROWS];
        slot dealt = {0, FINISHED};
        EACH (lane, CLMI_SLICE_ROWS) {
            const int column = columns[max(min(next[lane], end[lane] - 1), 0)];
            diagonal[lane] = next[lane] < end[lane] ? column - base - lane : FINISHED;
            dealt.origin = min(dealt.origin, diagonal[lane]);
        }
        if (dealt.origin == FINISHED)
            break;
        EACH (lane, CLMI_SLICE_ROWS) {
            const bool joins = by_diagonals ? diagonal[lane] == dealt.origin : diagonal[lane] != FINISHED;
            dealt.lanes |= (uint)joins << lane;
            next[lane] += joins;
            result.widest_offset = max(result.widest_offset, joins ? (uint)diagonal[lane] - dealt.origin : 0);
        }
        if (slots)
            slots[result.slot_count] = dealt;
    }
    return result;
}

INLINE int pieces_of(int length) {
    return (length - 1) / CLMI_PIECE_LENGTH + 1;
}

#define FOR_OWN_SLICES(first_row)                                                                            \
    for (long first_row = get_global_id(0) * CLMI_SLICE_ROWS; first_row < rows;                              \
         first_row += get_global_size(0) * CLMI_SLICE_ROWS)

// The order of the slices' slots is arbitrary, and changes no sum.
KERNEL void survey_slices(SPARSE_ARRAYS, SLICES, int longest_allowed, global clmi_slice_survey *sums) {
    FOR_OWN_SLICES (first_row) {
        global const int *bounds = ROW_POINTER + first_row;
        slice own = {bounds[0] - base, 0, 0, 0};
        int longest = 0;
        for (int lane = 0; lane < min(rows - first_row, (long)CLMI_SLICE_ROWS); lane++) {
            const int length = bounds[lane + 1] - bounds[lane];
            if (length <= longest_allowed) {
                own.lanes |= 1u << lane;
                longest = max(longest, length);
            } else {
                atomic_inc(&sums->strays);
                atomic_add(&sums->stray_entries, length);
                atomic_add(&sums->pieces, pieces_of(length));
            }
        }
        // Saving the offsets is worth half as many slots again.
        const int most = longest + longest / 2 + 2;
        walk found = {most + 1, 0};
        for (int attempt = 0; found.slot_count > most; attempt++)
            found = deal(bounds, col_idx + col_idx_offset, base, own.lanes, attempt == 0, most, 0);
        const uint halves = (found.widest_offset > 0) + (found.widest_offset > USHRT_MAX);
        own.slot_count_and_halves = found.slot_count << 2 | halves;
        own.first_slot = atomic_add(&sums->slots, found.slot_count);
        if (halves > 0)
            atomic_add(&sums->slots_with_halves[halves - 1], found.slot_count);
        slices[first_row / CLMI_SLICE_ROWS] = own;
    }
}

KERNEL void lay_out_slices(SPARSE_ARRAYS, SLICES, int longest_allowed, global clmi_slice_survey *sums) {
    UNPACK_SLICES;
    FOR_OWN_SLICES (first_row) {
        global const int *bounds = ROW_POINTER + first_row;
        const slice own = slices[first_row / CLMI_SLICE_ROWS];
        deal(bounds, col_idx + col_idx_offset, base, own.lanes, HALVES(own) == 0, SLOT_COUNT(own) - 1,
             slots + own.first_slot);
        for (int lane = 0; lane < min(rows - first_row, (long)CLMI_SLICE_ROWS); lane++) {
            const int count = has_lane(own.lanes, lane) ? 0 : pieces_of(bounds[lane + 1] - bounds[lane]);
            const uint first = count ? atomic_add(&sums->placed_pieces, count) : 0;
            for (int i = 0; i < count; i++) {
                const piece next = {first_row + lane, bounds[lane] - base + i * CLMI_PIECE_LENGTH};
                pieces[first + i] = next;
            }
        }
    }
}

// A work-item takes a row.
KERNEL void fill_slices(SPARSE_ARRAYS, SLICES, int with_offsets) {
    UNPACK_SLICES;
    const long row = get_global_id(0);
    if (row >= rows)
        return;
    const slice own = slices[row / CLMI_SLICE_ROWS];
    const int lane = row % CLMI_SLICE_ROWS, halves = with_offsets ? HALVES(own) : 0;
    int source = ROW_START(row), slot_start = own.first_entry;
    for (int k = 0; k < SLOT_COUNT(own); k++) {
        const slot current = slots[own.first_slot + k];
        const int place = slot_start + lanes_before(current.lanes, lane);
        slot_start += popcount(current.lanes);
        if (!has_lane(current.lanes, lane))
            continue;
        const uint offset = halves > 0 ? COLUMN(source) - lane - current.origin : 0;
        sliced_values[place] = values[values_offset + source++];
        if (halves > 0)
            low_halves[place] = offset;
        if (halves > 1)
            high_halves[place] = offset >> 16;
    }
}
