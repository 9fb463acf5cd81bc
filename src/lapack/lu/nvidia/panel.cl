// Factors a tall panel that is spread over the registers of many work-groups, so that a column costs one
// exchange of letters and no trip to the matrix.
//
//      warp  0 1 2 3 0 1 2 3      A group owns 32 ROWS rows. Its warps take the columns in turn, COLS each,
//      so
//    lane 0  a b c d a b c d      that a search stays within one warp. For each column every group posts a
//    bid, lane 1  a b c d a b c d      which is its largest element, and the rest of that row. Then it reads
//    all the lane 0  a b c d a b c d      bids, and the winner's row.
//
// Rows do not move until the end: each only knows the place where it now belongs. Registers cannot be
// indexed, so a warp rotates its columns whenever it has finished one.

#include "../strip_parts.cl"
#include "../../../core/program/nvidia/meeting.cl"
#include "candidates.cl"

#define WARPS (GROUP / 32)
#define WIDTH (WARPS * COLS)
#define HEIGHT (32 * ROWS)
#define NO_PLACE 0xffffffu

// Columns take the two sets of boxes in turn. No group can be two columns ahead, since it needs every bid.
typedef struct {
    ulong bids[2][MOST_GROUPS][2];
    letter rows[MOST_GROUPS][2][WIDTH];
} post_office;

typedef struct {
    scalar at[COLS][ROWS];
    int places[ROWS]; // -1 past the panel's end
    int next_col;     // the one in at[0]
} held_part;

typedef struct {
    scalar offered[WIDTH], fetched[WIDTH], multipliers[ROWS][32];
    int offered_place, pivot_place;
    candidate warp_bests[WARPS];
    verdict verdict;
} panel_memory;

INLINE int lane(void) {
    return (uint)get_local_id(0) % 32;
}

INLINE void consider(candidate *best, ulong size, uint place) {
    const ulong largest = stamped(best->low, best->high);
    if (size > largest || (size == largest && place < best->place)) {
        const candidate better = {size >> 32, (uint)size, place};
        *best = better;
    }
}

// Both ways of working use these two, whose roundings leave the compiler no choice.
INLINE scalar multiplier_of(scalar x, scalar pivot, scalar reciprocal) {
    return IS_COMPLEX ? multiply_add(x * pivot_boost(pivot), reciprocal, ZERO)
                      : x * pivot_boost(pivot) * reciprocal;
}

INLINE scalar eliminated(scalar x, scalar multiplier, scalar above) {
    return multiply_add(-multiplier, above, x);
}

// Takes the pivot row of the column before `step` out of the columns in slots `first` to `end` - 1.
INLINE void eliminate(held_part *held, int first, int end, int step, int width,
                      const scalar multipliers[ROWS], local const scalar *pivot_row) {
    UNROLL
    for (int slot = first; slot < end; slot++) {
        // Asking for each slot would make every load wait for a branch.
        if (slot % 4 == first % 4 && held->next_col + slot * WARPS >= width)
            break;
        const int col = held->next_col + slot * WARPS;
        const scalar above = pivot_row[min(col, WIDTH - 1)];
        UNROLL
        for (int i = 0; i < ROWS; i++)
            if (held->places[i] >= step && col < width)
                held->at[slot][i] = eliminated(held->at[slot][i], multipliers[i], above);
    }
}

// A bid's stamp has the place above the column's number.
INLINE int make_bid(const held_part *held, int step, global post_office *office) {
    candidate best = {0, 0, NO_PLACE};
    UNROLL
    for (int i = 0; i < ROWS; i++)
        if (held->places[i] >= step)
            consider(&best, magnitude_bits(held->at[0][i]), held->places[i]);
    best = best_in_warp(best);
    const uint stamp = best.place << 8 | (step + 1);
    if (lane() == 0 && get_num_groups(0) > 1)
        store_two_words(office->bids[step % 2][get_group_id(0)], stamped(best.high, stamp),
                        stamped(best.low, stamp));
    return best.place;
}

INLINE void offer_row(const held_part *held, int step, int width, global post_office *office,
                      local panel_memory *m) {
    const int place = m->offered_place, col = held->next_col + lane() * WARPS;
    UNROLL
    for (int i = 0; i < ROWS; i++)
        if (held->places[i] == place) {
            UNROLL
            for (int slot = 0; slot < COLS; slot++)
                if (held->next_col + slot * WARPS < width)
                    m->offered[held->next_col + slot * WARPS] = held->at[slot][i];
        }
    warp_barrier();
    if (col < width && get_num_groups(0) > 1)
        post(&office->rows[get_group_id(0)][step % 2][col], m->offered[col], step + 1);
}

// Returns the winning place, above the number of its group.
INLINE uint read_bids(int step, global const post_office *office) {
    ulong bids[MOST_GROUPS / 32][2];
    const uint groups = get_num_groups(0);
    for (bool has_all = false; !has_all;) {
        has_all = true;
        UNROLL
        for (int k = 0; k < MOST_GROUPS / 32; k++)
            if (32 * k < groups)
                load_two_words(office->bids[step % 2][min(32u * k + lane(), groups - 1)], bids[k]);
        UNROLL
        for (int k = 0; k < MOST_GROUPS / 32; k++)
            has_all &= 32 * k >= groups ||
                       ((uchar)(bids[k][0] >> 32) == step + 1 && (uchar)(bids[k][1] >> 32) == step + 1);
    }
    candidate best = {0, 0, UINT_MAX};
    UNROLL
    for (int k = 0; k < MOST_GROUPS / 32; k++)
        if (32 * k < groups)
            consider(&best, bids[k][0] << 32 | (uint)bids[k][1],
                     (uint)(bids[k][0] >> 40) << 8 | min(32u * k + lane(), groups - 1));
    return best_in_warp(best).place;
}

INLINE void fetch_row(global const letter *row, int step, int width, local scalar *fetched) {
    letter found[(WIDTH + 31) / 32];
    for (bool has_all = false; !has_all;) {
        has_all = true;
        UNROLL
        for (int k = 0; k < (WIDTH + 31) / 32; k++)
            found[k] = look_into(row + clamp(32 * k + lane(), step, width - 1));
        UNROLL
        for (int k = 0; k < (WIDTH + 31) / 32; k++)
            has_all &= has_stamp(found[k], step + 1);
    }
    UNROLL
    for (int k = 0; k < (WIDTH + 31) / 32; k++)
        if (32 * k + lane() < WIDTH)
            fetched[32 * k + lane()] = open_letter(found[k]);
    warp_barrier();
}

// For the warp that owns the column.
INLINE void settle_column(held_part *held, int step, int width, global const post_office *office,
                          local const scalar *pivot_row, local panel_memory *m) {
    int place = m->offered_place;
    if (get_num_groups(0) > 1) {
        const uint winner = read_bids(step, office);
        fetch_row(office->rows[winner % 256][step % 2], step, width, m->fetched);
        place = winner / 256;
    }
    const scalar pivot = pivot_row[step], reciprocal = pivot_reciprocal(pivot);
    UNROLL
    for (int i = 0; i < ROWS; i++) {
        const scalar multiplier = multiplier_of(held->at[0][i], pivot, reciprocal);
        m->multipliers[i][lane()] = multiplier;
        held->at[0][i] = held->places[i] >= step && held->places[i] != place ? multiplier : held->at[0][i];
    }
    if (lane() == 0)
        m->pivot_place = place;
}

INLINE void rotate_columns(held_part *held) {
    UNROLL
    for (int i = 0; i < ROWS; i++) {
        const scalar finished = held->at[0][i];
        UNROLL
        for (int slot = 0; slot < COLS; slot++)
            held->at[slot][i] = slot + 1 < COLS ? held->at[slot + 1][i] : finished;
    }
    held->next_col += WARPS;
}

// Returns the first column, from 1, whose pivot is zero, or 0. The bid for a column goes out as soon as that
// column is up to date, and travels while the others catch up.
INLINE int factor_together(held_part *held, int width, int top, global int *pivots,
                           global post_office *office, local panel_memory *m) {
    local const scalar *pivot_row = get_num_groups(0) > 1 ? m->fetched : m->offered;
    int first_zero = 0;
    NO_UNROLL
    for (int step = 0; step < width; step++) {
        if (held->next_col == step - 1)
            rotate_columns(held);
        const bool owns_column = held->next_col == step;
        scalar multipliers[ROWS];
        UNROLL
        for (int i = 0; i < ROWS; i++)
            multipliers[i] = m->multipliers[i][lane()];
        if (step > 0)
            eliminate(held, 0, 1, step, width, multipliers, pivot_row);
        if (owns_column)
            m->offered_place = make_bid(held, step, office);
        if (step > 0)
            eliminate(held, 1, COLS, step, width, multipliers, pivot_row);
        barrier(CLK_LOCAL_MEM_FENCE);
        offer_row(held, step, width, office, m);
        if (owns_column)
            settle_column(held, step, width, office, pivot_row, m);
        barrier(CLK_LOCAL_MEM_FENCE);
        const int place = m->pivot_place;
        UNROLL
        for (int i = 0; i < ROWS; i++)
            held->places[i] = held->places[i] == place  ? step
                              : held->places[i] == step ? place
                                                        : held->places[i];
        first_zero = !first_zero && is_zero(pivot_row[step]) ? step + 1 : first_zero;
        if (get_global_id(0) == 0)
            pivots[step] = top + place + 1;
    }
    return first_zero;
}

// The same arithmetic on the matrix where it lies, by one group.
INLINE int factor_alone(MATRIX(a), int rows, int width, int top, global int *pivots, local panel_memory *m) {
    const int item = get_local_id(0);
    int first_zero = 0;
    for (int step = 0; step < width; step++) {
        candidate best = {0, 0, NO_PLACE};
        NO_UNROLL
        for (int row = step + item; row < rows; row += GROUP)
            consider(&best, magnitude_bits(MATRIX_AT(a, row, step)), row);
        m->warp_bests[item / 32] = best_in_warp(best);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const int place = best_in_warp(m->warp_bests[item % WARPS]).place;
        if (item < width) {
            m->fetched[item] = MATRIX_AT(a, place, item);
            MATRIX_AT(a, place, item) = MATRIX_AT(a, step, item);
            MATRIX_AT(a, step, item) = m->fetched[item];
        }
        if (item == 0)
            pivots[step] = top + place + 1;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const scalar pivot = m->fetched[step], reciprocal = pivot_reciprocal(pivot);
        first_zero = !first_zero && is_zero(pivot) ? step + 1 : first_zero;
        NO_UNROLL
        for (int row = step + 1 + item; row < rows; row += GROUP) {
            const scalar multiplier = MATRIX_AT(a, row, step) =
                multiplier_of(MATRIX_AT(a, row, step), pivot, reciprocal);
            NO_UNROLL
            for (int col = step + 1; col < width; col++)
                MATRIX_AT(a, row, col) = eliminated(MATRIX_AT(a, row, col), multiplier, m->fetched[col]);
        }
    }
    return first_zero;
}

// A is the panel's top left element, and `top` its row and column in the matrix. The count of arrivals comes
// before the post office.
KERNEL void lu_panel(int rows, int width, int top, int patience, MATRIX(a), global int *pivots,
                     long pivots_offset, global int *info, long info_offset, global uint *signals,
                     long signals_offset) {
    local panel_memory m;
    pivots += pivots_offset + top;
    held_part held;
    held.next_col = get_local_id(0) / 32;
    UNROLL
    for (int i = 0; i < ROWS; i++) {
        const int row = get_group_id(0) * HEIGHT + 32 * i + lane();
        held.places[i] = row < rows ? row : -1;
        UNROLL
        for (int slot = 0; slot < COLS; slot++)
            held.at[slot][i] = MATRIX_AT(a, min(row, rows - 1), min(held.next_col + slot * WARPS, width - 1));
    }

    const verdict v =
        get_num_groups(0) > 1 ? meet(signals + signals_offset, patience, &m.verdict) : ALL_ARE_HERE;
    int first_zero = 0;
    if (v == WORK_ALONE)
        first_zero = factor_alone(a, a_offset, a_row_stride, a_col_stride, rows, width, top, pivots, &m);
    if (v == ALL_ARE_HERE) {
        first_zero = factor_together(&held, width, top, pivots,
                                     (global post_office *)(signals + signals_offset + 32), &m);
        UNROLL
        for (int slot = 0; slot < COLS; slot++) {
            const int col = (uint)(held.next_col + slot * WARPS) % WIDTH;
            UNROLL
            for (int i = 0; i < ROWS; i++)
                if (col < width && held.places[i] >= 0)
                    MATRIX_AT(a, held.places[i], col) = held.at[slot][i];
        }
    }
    if (get_local_id(0) == 0 && (v == WORK_ALONE || (v == ALL_ARE_HERE && get_group_id(0) == 0)))
        report_zero_pivot(info + info_offset, top, first_zero);
}
