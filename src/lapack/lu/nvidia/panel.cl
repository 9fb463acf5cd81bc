// Factors a tall panel that is spread over the registers of many work-groups, so that a column costs one
// exchange of letters and no trip to the matrix.
//
//      warp  0 1 2 3 0 1 2 3      A group owns 32 ROWS rows. Its warps take the columns in turn, COLS each,
//      so
//    lane 0  a b c d a b c d      that a search stays within one warp. For each column every group posts a
//    bid, lane 1  a b c d a b c d      which is its largest element, and the rest of that row. Then it reads
//    all the lane 0  a b c d a b c d      bids, and the winner's row.
//
// Rows do not move: each only knows the place where it now belongs, and the host exchanges them afterwards.
// Elements are stored as soon as they are final, so what their registers then hold does not matter.

#include "../strip_parts.cl"
#include "../../../core/program/nvidia/meeting.cl"
#include "candidates.cl"

#define WARPS (GROUP / 32)
#define WIDTH (WARPS * COLS)
#define HEIGHT (32 * ROWS)
#define NO_PLACE 0xffffffu
#define BIDS_PER_LANE (MOST_GROUPS / 32)
#define LETTERS_PER_LANE ((WIDTH + 31) / 32)

// Columns take the two sets of boxes in turn. No group can be two columns ahead, since it needs every bid.
typedef struct {
    ulong bids[2][MOST_GROUPS][2];
    letter rows[MOST_GROUPS][2][WIDTH];
} post_office;

// Registers cannot be indexed, so the columns shift down whenever each warp has finished one.
typedef struct {
    scalar at[COLS][ROWS];
    int places[ROWS]; // -1 past the panel's end
    int first_col;    // the one in at[0]
} held_part;

// A row that is offered has the pivot's reciprocal in place of the pivot.
typedef struct {
    scalar offered[2 * WIDTH], fetched[2 * WIDTH], multipliers[ROWS][32];
    int offered_place, pivot_place;
    candidate warp_bests[WARPS];
    verdict verdict;
    uint stamps[8];
} panel_memory;

INLINE int lane(void) {
    return (uint)get_local_id(0) % 32;
}

INLINE candidate candidate_of(ulong size, uint place) {
    const candidate c = {size >> 32, (uint)size, place};
    return c;
}

INLINE candidate better_of(candidate a, candidate b) {
    const ulong a_size = stamped(a.low, a.high), b_size = stamped(b.low, b.high);
    const bool is_a = (a_size > b_size) | ((a_size == b_size) & (a.place < b.place));
    const candidate better = {is_a ? a.high : b.high, is_a ? a.low : b.low, is_a ? a.place : b.place};
    return better;
}

// pivot_boost, from the pivot's magnitude.
INLINE real boost_of(candidate pivot) {
    return pivot.high < (IS_DOUBLE ? 1u << 20 : 1u << 23) ? (real)0x1p60f : 1;
}

// Both ways of working use these two, whose roundings leave the compiler no choice.
INLINE scalar multiplier_of(scalar x, real boost, scalar reciprocal) {
    return IS_COMPLEX ? multiply_add(x * boost, reciprocal, ZERO) : x * boost * reciprocal;
}

INLINE scalar eliminated(scalar x, scalar multiplier, scalar above) {
    return multiply_add(-multiplier, above, x);
}

// Goes over the slots that hold columns, four at a time: asking about each would make every load wait for a
// branch.
#define FOR_LIVE_SLOTS(slot)                                                                                 \
    UNROLL                                                                                                   \
    for (int some = 0; some < COLS; some += 4)                                                               \
        if (some == 0 || held->first_col + some * WARPS < width)                                             \
            UNROLL                                                                                           \
    for (int slot = some; slot < some + 4; slot++)

INLINE void eliminate(held_part *held, int width, const scalar multipliers[ROWS],
                      local const scalar *pivot_row) {
    FOR_LIVE_SLOTS(slot) {
        const scalar above = pivot_row[held->first_col + slot * WARPS];
        UNROLL
        for (int i = 0; i < ROWS; i++)
            held->at[slot][i] = eliminated(held->at[slot][i], multipliers[i], above);
    }
}

// A bid's stamp has the place above the column's number.
INLINE candidate make_bid(const scalar *column, const held_part *held, int step, global post_office *office) {
    candidate best[2 * ROWS - 1];
    UNROLL
    for (int i = 0; i < ROWS; i++) {
        const bool is_live = held->places[i] >= step;
        best[i] = candidate_of(is_live ? magnitude_bits(column[i]) : 0, is_live ? held->places[i] : NO_PLACE);
    }
    UNROLL
    for (int i = 0; i < ROWS - 1; i++)
        best[ROWS + i] = better_of(best[2 * i], best[2 * i + 1]);
    const candidate bid = best_in_warp(best[2 * ROWS - 2]);
    const uint stamp = bid.place << 8 | (step + 1);
    if (lane() == 0)
        store_two_words(office->bids[step % 2][get_group_id(0)], stamped(bid.high, stamp),
                        stamped(bid.low, stamp));
    return bid;
}

INLINE void offer_row(const held_part *held, int step, int width, global post_office *office,
                      local panel_memory *m) {
    const int place = m->offered_place, col = held->first_col + lane() * WARPS;
    UNROLL
    for (int i = 0; i < ROWS; i++)
        if (held->places[i] == place)
            FOR_LIVE_SLOTS(slot) {
                m->offered[held->first_col + slot * WARPS] = held->at[slot][i];
            }
    warp_barrier();
    if (col >= step && col < width) {
        scalar value = m->offered[col];
        if (col == step)
            value = pivot_reciprocal(value);
        post(&office->rows[get_group_id(0)][step % 2][col], value, step + 1);
    }
}

// The winner's place comes above the number of its group.
INLINE candidate read_bids(int step, global const post_office *office) {
    ulong bids[BIDS_PER_LANE][2];
    uint groups[BIDS_PER_LANE];
    UNROLL
    for (int k = 0; k < BIDS_PER_LANE; k++)
        groups[k] = min(32u * k + lane(), (uint)get_num_groups(0) - 1);
    for (uint differences = 1; differences % 256 != 0;) {
        differences = 0;
        UNROLL
        for (int k = 0; k < BIDS_PER_LANE; k++)
            load_two_words(office->bids[step % 2][groups[k]], bids[k]);
        UNROLL
        for (int k = 0; k < BIDS_PER_LANE; k++)
            differences |= ((uint)(bids[k][0] >> 32) ^ (step + 1)) | ((uint)(bids[k][1] >> 32) ^ (step + 1));
    }
    candidate best;
    UNROLL
    for (int k = 0; k < BIDS_PER_LANE; k++) {
        const candidate bid = {(uint)bids[k][0], IS_DOUBLE ? (uint)bids[k][1] : 0,
                               (uint)(bids[k][0] >> 40) << 8 | groups[k]};
        best = k == 0 ? bid : better_of(best, bid);
    }
    return best_in_warp(best);
}

INLINE void fetch_row(global const letter *row, int step, int width, local scalar *fetched) {
    letter found[LETTERS_PER_LANE];
    for (bool has_all = false; !has_all;) {
        has_all = true;
        UNROLL
        for (int k = 0; k < LETTERS_PER_LANE; k++)
            found[k] = look_into(row + clamp(32 * k + lane(), step, width - 1));
        UNROLL
        for (int k = 0; k < LETTERS_PER_LANE; k++)
            has_all &= has_stamp(found[k], step + 1);
    }
    UNROLL
    for (int k = 0; k < LETTERS_PER_LANE; k++)
        fetched[32 * k + lane()] = open_letter(found[k]);
    warp_barrier();
}

#define OWNER_STAMP(i)                                                                                       \
    if (step == 40)                                                                                          \
    STAMP(m, i)

// For the warp that owns the column. Returns whether the pivot is zero.
INLINE bool settle_column(held_part *held, int step, int width, global const post_office *office,
                          local panel_memory *m) {
    const candidate winner = read_bids(step, office);
    OWNER_STAMP(5);
    fetch_row(office->rows[winner.place % 256][step % 2], step, width, m->fetched);
    OWNER_STAMP(6);
    UNROLL
    for (int i = 0; i < ROWS; i++)
        m->multipliers[i][lane()] = multiplier_of(held->at[0][i], boost_of(winner), m->fetched[step]);
    m->pivot_place = winner.place / 256;
    return (winner.high | winner.low) == 0;
}

// Stores the multipliers of column `step`, and the pivot's row if this group holds it.
INLINE void store_final(MATRIX(a), const held_part *held, int step, int width, const scalar multipliers[ROWS],
                        local const panel_memory *m) {
    const int col = held->first_col + lane() * WARPS;
    int origin = -1;
    UNROLL
    for (int i = 0; i < ROWS; i++) {
        origin = held->places[i] == step ? 32 * i + lane() : origin;
        if (held->first_col == step && held->places[i] > step)
            MATRIX_AT(a, 32 * i + lane(), step) = multipliers[i];
    }
    origin = (int)warp_max(origin + 1) - 1;
    if (origin >= 0 && col >= step && col < width)
        MATRIX_AT(a, origin, col) = m->offered[col];
}

INLINE void shift_columns(held_part *held) {
    UNROLL
    for (int slot = 0; slot + 1 < COLS; slot++) {
        UNROLL
        for (int i = 0; i < ROWS; i++)
            held->at[slot][i] = held->at[slot + 1][i];
    }
    held->first_col += WARPS;
}

// The bid for a column goes out as soon as that column is up to date, and travels while the others catch up.
INLINE void factor_together(MATRIX(a), held_part *held, int width, int top, global int *pivots,
                            global int *info, global post_office *office, local panel_memory *m) {
    if (held->first_col == 0)
        m->offered_place = make_bid(held->at[0], held, 0, office).place;
    NO_UNROLL
    for (int step = 0; step < width; step++) {
        OWNER_STAMP(2);
        barrier(CLK_LOCAL_MEM_FENCE);
        OWNER_STAMP(3);
        offer_row(held, step, width, office, m);
        OWNER_STAMP(4);
        const bool is_zero_pivot = held->first_col == step && settle_column(held, step, width, office, m);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        OWNER_STAMP(7);
        if (step == 39)
            STAMP(m, 0);
        const int place = m->pivot_place;
        scalar multipliers[ROWS];
        UNROLL
        for (int i = 0; i < ROWS; i++) {
            multipliers[i] = m->multipliers[i][lane()];
            held->places[i] = held->places[i] == place  ? step
                              : held->places[i] == step ? place
                                                        : held->places[i];
        }
        // The next column is in the first warp's second slot if every warp has now finished one.
        if (held->first_col + (step % WARPS == WARPS - 1) * WARPS == step + 1) {
            scalar next[ROWS];
            UNROLL
            for (int i = 0; i < ROWS; i++)
                next[i] = eliminated(step % WARPS == WARPS - 1 ? held->at[1][i] : held->at[0][i],
                                     multipliers[i], m->fetched[step + 1]);
            m->offered_place = make_bid(next, held, step + 1, office).place;
        }
        if (step == 39)
            STAMP(m, 1);
        eliminate(held, width, multipliers, m->fetched);
        store_final(a, a_offset, a_row_stride, a_col_stride, held, step, width, multipliers, m);
        if (held->first_col == step && lane() == 0 && get_group_id(0) == 0) {
            pivots[step] = top + place + 1;
            if (is_zero_pivot || step == 0)
                report_zero_pivot(info, top + step, is_zero_pivot);
        }
        if (step % WARPS == WARPS - 1)
            shift_columns(held);
    }
}

// Returns what the first then holds.
INLINE scalar exchange(global element *first, global element *second) {
    const scalar value = *second;
    *second = *first;
    return *first = value;
}

// The same arithmetic on the matrix where it lies, by one group. It moves rows, and at the end moves them
// back.
INLINE void factor_alone(MATRIX(a), int rows, int width, int top, global int *pivots, global int *info,
                         local panel_memory *m) {
    const int item = get_local_id(0);
    int first_zero = 0;
    for (int step = 0; step < width; step++) {
        candidate best = {0, 0, NO_PLACE};
        NO_UNROLL
        for (int row = step + item; row < rows; row += GROUP)
            best = better_of(best, candidate_of(magnitude_bits(MATRIX_AT(a, row, step)), row));
        m->warp_bests[item / 32] = best_in_warp(best);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const int place = best_in_warp(m->warp_bests[item % WARPS]).place;
        if (item < width)
            m->fetched[item] = exchange(&MATRIX_AT(a, step, item), &MATRIX_AT(a, place, item));
        if (item == 0)
            pivots[step] = top + place + 1;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const scalar pivot = m->fetched[step], reciprocal = pivot_reciprocal(pivot);
        first_zero = !first_zero && is_zero(pivot) ? step + 1 : first_zero;
        NO_UNROLL
        for (int row = step + 1 + item; row < rows; row += GROUP) {
            const scalar multiplier = MATRIX_AT(a, row, step) =
                multiplier_of(MATRIX_AT(a, row, step), pivot_boost(pivot), reciprocal);
            NO_UNROLL
            for (int col = step + 1; col < width; col++)
                MATRIX_AT(a, row, col) = eliminated(MATRIX_AT(a, row, col), multiplier, m->fetched[col]);
        }
    }
    if (item == 0)
        report_zero_pivot(info, top, first_zero);
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (int step = width - 1; step >= 0 && item < width; step--)
        exchange(&MATRIX_AT(a, step, item), &MATRIX_AT(a, pivots[step] - top - 1, item));
}

// A is the panel's top left element, and `top` its row and column in the matrix. The count of arrivals comes
// before the post office.
KERNEL void lu_panel(int rows, int width, int top, int patience, MATRIX(a), global int *pivots,
                     long pivots_offset, global int *info, long info_offset, global uint *signals,
                     long signals_offset) {
    local panel_memory m;
    const int first_row = get_group_id(0) * HEIGHT;
    pivots += pivots_offset + top;
    held_part held;
    held.first_col = get_local_id(0) / 32;
    UNROLL
    for (int i = 0; i < ROWS; i++) {
        const int row = first_row + 32 * i + lane();
        held.places[i] = row < rows ? row : -1;
        UNROLL
        for (int slot = 0; slot < COLS; slot++)
            held.at[slot][i] =
                MATRIX_AT(a, min(row, rows - 1), min(held.first_col + slot * WARPS, width - 1));
    }
    const verdict v = meet(signals + signals_offset, patience, &m.verdict);
    if (v == WORK_ALONE)
        factor_alone(a, a_offset, a_row_stride, a_col_stride, rows, width, top, pivots, info + info_offset,
                     &m);
    if (v == ALL_ARE_HERE)
        factor_together(a, a_offset + first_row * a_row_stride, a_row_stride, a_col_stride, &held, width, top,
                        pivots, info + info_offset, (global post_office *)(signals + signals_offset + 32),
                        &m);
    REPORT(&m, top == 128 && get_group_id(0) == 1, "panel");
}
