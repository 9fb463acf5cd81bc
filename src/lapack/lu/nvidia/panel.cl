// Factors a tall panel that is spread over the registers of many work-groups, so that a column costs one
// exchange of letters and no trip to the matrix.
//
//      warp  0 1 2 3 0 1 2 3      A group owns 32 ROWS rows. Its holding warps take the columns in turn, COLS
//    lane 0  a b c d a b c d      each. A further warp, the bidder, is handed each column one step early. It
//    lane 1  a b c d a b c d      finishes that column itself and bids at once, so the bid travels while the
//    lane 0  a b c d a b c d      holders bring the other columns up to date.
//
// Rows do not move: each only knows the place where it now belongs, and the host exchanges them afterwards.
// Elements are stored as soon as they are final, so what their registers then hold does not matter.

#include "bids.cl"

typedef struct {
    scalar offered[2 * WIDTH], fetched[2 * WIDTH], next_column[HEIGHT], multipliers[HEIGHT];
    int offered_row;
    candidate winner, warp_bests[WARPS + 1];
    verdict verdict;
} panel_memory;

// The bidder and the holders reach it from different code, which OpenCL's own barrier does not allow.
INLINE void join_group(void) {
    asm volatile("barrier.sync 1;" ::: "memory");
}

// All that compute use these two, whose roundings leave the compiler no choice.
INLINE scalar multiplier_of(scalar x, real boost, scalar reciprocal) {
    return rounded_product(x * boost, reciprocal);
}

INLINE scalar eliminated(scalar x, scalar multiplier, scalar above) {
    return multiply_add(-multiplier, above, x);
}

// A is the group's first row, of which `rows` exist.
INLINE void bid_for_columns(MATRIX(a), int rows, int width, global post_office *office,
                            local panel_memory *m) {
    scalar column[ROWS];
    int places[ROWS];
    UNROLL
    for (int i = 0; i < ROWS; i++) {
        places[i] = 32 * i + lane() < rows ? get_group_id(0) * HEIGHT + 32 * i + lane() : -1;
        column[i] = MATRIX_AT(a, min(32 * i + lane(), rows - 1), 0);
    }
    NO_UNROLL
    for (int step = 0; step < width; step++) {
        candidate all[2 * ROWS];
        UNROLL
        for (int i = 0; i < ROWS; i++)
            all[i] = places[i] >= step ? candidate_of(magnitude_bits(column[i]),
                                                      places[i] << PLACE_SHIFT | (32 * i + lane()))
                                       : candidate_of(0, (uint)NO_PLACE << PLACE_SHIFT);
        const candidate bid = best_of_warp(all, ROWS);
        const int row = m->offered_row = BELOW_PLACE(bid);
        if (lane() == 0)
            post_bid(bid, step, office);
        scalar pivot = column[0];
        UNROLL
        for (int i = 1; i < ROWS; i++)
            pivot = row / 32 == i ? column[i] : pivot;
        join_group();

        if (lane() == row % 32) {
            m->offered[step] = pivot;
            post(&office->rows[get_group_id(0)][step % 2][step], pivot_reciprocal(pivot * boost_of(bid)),
                 step + 1);
        }
        scalar next[ROWS];
        UNROLL
        for (int i = 0; i < ROWS; i++)
            next[i] = m->next_column[32 * i + lane()];
        const candidate winner = m->winner = read_bids(step, office);
        fetch_row(office->rows[BELOW_PLACE(winner)][step % 2], step, width, m->fetched);
        const scalar reciprocal = m->fetched[step], above = m->fetched[step + 1];
        const int place = winner.place >> PLACE_SHIFT;
        UNROLL
        for (int i = 0; i < ROWS; i++) {
            const scalar multiplier = m->multipliers[32 * i + lane()] =
                multiplier_of(column[i], boost_of(winner), reciprocal);
            column[i] = eliminated(next[i], multiplier, above);
            places[i] = places[i] == place ? step : places[i] == step ? place : places[i];
        }
        join_group();
    }
}

// Registers cannot be indexed, so the columns shift down whenever each warp has handed one over.
typedef struct {
    scalar at[COLS][ROWS];
    int first_col; // the one in at[0]
} held_part;

// Goes over the slots that hold columns, four at a time: asking about each would make every load wait for a
// branch.
#define FOR_LIVE_SLOTS(slot)                                                                                 \
    UNROLL                                                                                                   \
    for (int some = 0; some < COLS; some += 4)                                                               \
        if (some == 0 || held->first_col + some * WARPS < width)                                             \
            UNROLL                                                                                           \
    for (int slot = some; slot < some + 4; slot++)

INLINE void hand_over(held_part *held, int col, local panel_memory *m) {
    if ((uint)col % WARPS == 0) {
        UNROLL
        for (int k = 0; k < (COLS - 1) * ROWS; k++)
            held->at[k / ROWS][k % ROWS] = held->at[k / ROWS + 1][k % ROWS];
        held->first_col += WARPS;
    }
    UNROLL
    for (int i = 0; i < ROWS; i++)
        if (held->first_col == col)
            m->next_column[32 * i + lane()] = held->at[0][i];
}

// Returns the row in the group. Only the columns after `step` are offered.
INLINE int offer_row(const held_part *held, int step, int width, global post_office *office,
                     local panel_memory *m) {
    const int row = m->offered_row, col = held->first_col + lane() * WARPS;
    UNROLL
    for (int i = 0; i < ROWS; i++)
        if (32 * i + lane() == row)
            FOR_LIVE_SLOTS(slot) {
                if (slot > 0 || held->first_col > step)
                    m->offered[held->first_col + slot * WARPS] = held->at[slot][i];
            }
    warp_barrier();
    if (col > step && col < width)
        post(&office->rows[get_group_id(0)][step % 2][col], m->offered[col], step + 1);
    return row;
}

INLINE void eliminate(held_part *held, int width, local const panel_memory *m) {
    scalar multipliers[ROWS];
    UNROLL
    for (int i = 0; i < ROWS; i++)
        multipliers[i] = m->multipliers[32 * i + lane()];
    FOR_LIVE_SLOTS(slot) {
        const scalar above = m->fetched[held->first_col + slot * WARPS];
        UNROLL
        for (int i = 0; i < ROWS; i++)
            held->at[slot][i] = eliminated(held->at[slot][i], multipliers[i], above);
    }
}

// Returns the first column, from 1, whose pivot is zero, or 0. Each work-item also stores the multipliers of
// one row, until that is a pivot's, and one column of the pivots' rows.
INLINE int hold_columns(MATRIX(a), int rows, int width, int top, global int *pivots,
                        global post_office *office, local panel_memory *m) {
    const int item = get_local_id(0);
    global element *own_row = &MATRIX_AT(a, item, 0), *own_col = &MATRIX_AT(a, 0, item);
    bool is_live = item < min(rows, HEIGHT);
    int first_zero = 0;
    held_part held;
    held.first_col = item / 32;
    UNROLL
    for (int k = 0; k < COLS * ROWS; k++)
        held.at[k / ROWS][k % ROWS] = MATRIX_AT(a, min(k % ROWS * 32 + lane(), rows - 1),
                                                min(held.first_col + k / ROWS * WARPS, width - 1));
    NO_UNROLL
    for (int step = 0; step < width; step++) {
        hand_over(&held, step + 1, m);
        join_group();
        const int row = offer_row(&held, step, width, office, m);
        join_group();
        const candidate winner = m->winner;
        const bool has_won = BELOW_PLACE(winner) == get_group_id(0);
        is_live &= !has_won || item != row;
        if (is_live)
            own_row[step * a_col_stride] = m->multipliers[item];
        if (has_won && item >= step && item < width)
            own_col[row * a_row_stride] = m->offered[item];
        if (has_won && item == 0)
            pivots[step] = top + (winner.place >> PLACE_SHIFT) + 1;
        first_zero = !first_zero && (winner.high | winner.low) == 0 ? step + 1 : first_zero;
        eliminate(&held, width, m);
    }
    return first_zero;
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
        best = best_in_warp(m->warp_bests[lane() % (WARPS + 1)]);
        const int place = best.place;
        if (item < width)
            m->fetched[item] = exchange(&MATRIX_AT(a, step, item), &MATRIX_AT(a, place, item));
        if (item == 0)
            pivots[step] = top + place + 1;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const scalar pivot = m->fetched[step], reciprocal = pivot_reciprocal(pivot * boost_of(best));
        first_zero = !first_zero && is_zero(pivot) ? step + 1 : first_zero;
        NO_UNROLL
        for (int row = step + 1 + item; row < rows; row += GROUP) {
            const scalar multiplier = MATRIX_AT(a, row, step) =
                multiplier_of(MATRIX_AT(a, row, step), boost_of(best), reciprocal);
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
    global post_office *office = (global post_office *)(signals + signals_offset + 32);
    const int first_row = get_group_id(0) * HEIGHT;
    const long own_offset = a_offset + first_row * a_row_stride;
    pivots += pivots_offset + top;
    const verdict v = meet(signals + signals_offset, patience, &m.verdict);
    if (v == WORK_ALONE) {
        factor_alone(a, a_offset, a_row_stride, a_col_stride, rows, width, top, pivots, info + info_offset,
                     &m);
    } else if (v == ALL_ARE_HERE && get_local_id(0) >= 32 * WARPS) {
        bid_for_columns(a, own_offset, a_row_stride, a_col_stride, rows - first_row, width, office, &m);
    } else if (v == ALL_ARE_HERE) {
        const int first_zero = hold_columns(a, own_offset, a_row_stride, a_col_stride, rows - first_row,
                                            width, top, pivots, office, &m);
        if (get_global_id(0) == 0)
            report_zero_pivot(info + info_offset, top, first_zero);
    }
}
