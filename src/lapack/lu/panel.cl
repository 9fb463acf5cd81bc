// Factors a tall panel that is spread over the registers of many work-groups, so that a column costs one
// exchange of letters and no trip to the matrix.
//
//  subgroup  0 1 2 3 0 1 2 3      A group owns LANES ROWS rows. Its holders take the columns in turn,
//    lane 0  a b c d a b c d      COLS each. A further one, the bidder, is handed each column one step early.
//    lane 1  a b c d a b c d      It finishes that column itself and bids at once, so the bid travels while
//    lane 0  a b c d a b c d      the holders bring the other columns up to date.
//
// Rows do not move: each only knows the place where it now belongs, and the host exchanges them afterwards.
// Elements are stored as soon as they are final, so what their registers then hold does not matter.

#include "bids.cl"

typedef struct {
    scalar offered[2 * WIDTH], fetched[2 * WIDTH + LANES], next_column[HEIGHT], multipliers[HEIGHT];
    int offered_row;
    candidate winner;
    tournament bests;
    waiting_memory waiting;
} panel_memory;

// All that compute use these two, whose roundings leave the compiler no choice.
INLINE scalar multiplier_of(scalar x, real boost, scalar reciprocal) {
    return rounded_product(x * boost, reciprocal);
}

INLINE scalar eliminated(scalar x, scalar multiplier, scalar above) {
    return multiply_add(-multiplier, above, x);
}

// Registers cannot be indexed, so the columns shift down whenever each holder has handed one over.
typedef struct {
    scalar at[COLS][ROWS];
    int first_col; // the one in at[0]
} held_part;

// Goes over the slots that hold columns, four at a time: asking about each would make every load wait for a
// branch.
#define FOR_LIVE_SLOTS(slot)                                                                                 \
    UNROLL                                                                                                   \
    for (int some = 0; some < COLS; some += 4)                                                               \
        if (some == 0 || held->first_col + some * HOLDERS < width)                                           \
            UNROLL                                                                                           \
    for (int slot = some; slot < some + 4; slot++)

INLINE void hand_over(held_part *held, int col, local panel_memory *m) {
    if ((uint)col % HOLDERS == 0) {
        EACH (k, (COLS - 1) * ROWS)
            held->at[k / ROWS][k % ROWS] = held->at[k / ROWS + 1][k % ROWS];
        held->first_col += HOLDERS;
    }
    EACH (i, ROWS)
        if (held->first_col == col)
            m->next_column[LANES * i + own_lane()] = held->at[0][i];
}

// Returns the row in the group. Only the columns after `step` are offered.
INLINE int offer_row(const held_part *held, int step, int width, global post_office *office,
                     local panel_memory *m) {
    const int row = m->offered_row, col = held->first_col + own_lane() * HOLDERS;
    EACH (i, ROWS)
        if (LANES * i + own_lane() == row)
            FOR_LIVE_SLOTS(slot) {
                if (slot > 0 || held->first_col > step)
                    m->offered[held->first_col + slot * HOLDERS] = held->at[slot][i];
            }
    lanes_barrier();
    if (col > step && col < width)
        post(&office->rows[get_group_id(0)][step % 2][col], m->offered[col], step + 1);
    return row;
}

INLINE void eliminate(held_part *held, int width, local const panel_memory *m) {
    scalar multipliers[ROWS];
    EACH (i, ROWS)
        multipliers[i] = m->multipliers[LANES * i + own_lane()];
    FOR_LIVE_SLOTS(slot) {
        const scalar above = m->fetched[held->first_col + slot * HOLDERS];
        EACH (i, ROWS)
            held->at[slot][i] = eliminated(held->at[slot][i], multipliers[i], above);
    }
}

// What the bidder keeps beside its column, which is in the first slot.
typedef struct {
    int places[ROWS], row;
    scalar pivot;
    real boost;
} bidder;

INLINE void make_bid(bidder *b, const scalar *column, int step, global post_office *office,
                     local panel_memory *m) {
    candidate all[2 * ROWS];
    EACH (i, ROWS)
        all[i] = b->places[i] >= step ? candidate_of(magnitude_bits(column[i]),
                                                     b->places[i] << PLACE_SHIFT | (LANES * i + own_lane()))
                                      : candidate_of(0, (uint)NO_PLACE << PLACE_SHIFT);
    const candidate bid = best_of_lanes(all, ROWS);
    b->row = m->offered_row = BELOW_PLACE(bid);
    if (own_lane() == 0)
        post_bid(bid, step, office);
    b->boost = boost_of(bid);
    b->pivot = column[0];
    UNROLL
    for (int i = 1; i < ROWS; i++)
        b->pivot = b->row / LANES == i ? column[i] : b->pivot;
}

// Learns the winner, gives the holders its row and the multipliers, and finishes the next column.
INLINE void settle_bids(waiter w, bidder *b, scalar *column, int step, int width, global post_office *office,
                        local panel_memory *m) {
    if (own_lane() == b->row % LANES) {
        m->offered[step] = b->pivot;
        post(&office->rows[get_group_id(0)][step % 2][step], pivot_reciprocal(b->pivot * b->boost), step + 1);
    }
    scalar next[ROWS];
    EACH (i, ROWS)
        next[i] = m->next_column[LANES * i + own_lane()];
    const candidate winner = m->winner = read_bids(w, step, office);
    // After a wait that ran out, the winner is rubbish.
    const uint group =
        WAIT_LIMIT ? min(BELOW_PLACE(winner), (uint)get_num_groups(0) - 1) : BELOW_PLACE(winner);
    fetch_row(w, office->rows[group][step % 2], step, width, m->fetched);
    const scalar reciprocal = m->fetched[step], above = m->fetched[step + 1];
    const int place = winner.place >> PLACE_SHIFT;
    EACH (i, ROWS) {
        const scalar multiplier = m->multipliers[LANES * i + own_lane()] =
            multiplier_of(column[i], boost_of(winner), reciprocal);
        column[i] = eliminated(next[i], multiplier, above);
        b->places[i] = b->places[i] == place ? step : b->places[i] == step ? place : b->places[i];
    }
}

// Where a wait can run out, each group keeps its rows as they were, after the post office.
INLINE global scalar *original_at(waiter w, int row, int col) {
    global post_office *office = (global post_office *)(w.signals + CLMI_OWN_SIGNALS);
    return (global scalar *)office->rows[get_num_groups(0)] + col * get_num_groups(0) * HEIGHT + row;
}

// A is the group's first row, of which `rows` exist. Returns the first column, from 1, whose pivot is zero,
// or 0. Each holding work-item also stores the multipliers of one row, until that is a pivot's, and one
// column of the pivots' rows.
INLINE int factor_together(waiter w, bool is_bidder, MATRIX(a), int rows, int width, int top,
                           global int *pivots, local panel_memory *m) {
    global post_office *office = (global post_office *)(w.signals + CLMI_OWN_SIGNALS);
    const int item = get_local_id(0), first_row = get_group_id(0) * HEIGHT;
    global element *own_row = &MATRIX_AT(a, item, 0), *own_col = &MATRIX_AT(a, 0, item);
    bool is_live = item < min(rows, HEIGHT);
    int first_zero = 0, row = 0;
    held_part held;
    bidder b;
    held.first_col = own_subgroup();
    EACH (k, COLS * ROWS)
        held.at[k / ROWS][k % ROWS] =
            MATRIX_AT(a, min(k % ROWS * LANES + own_lane(), rows - 1),
                      is_bidder ? 0 : min(held.first_col + k / ROWS * HOLDERS, width - 1));
    EACH (k, COLS * ROWS)
        if (WAIT_LIMIT && !is_bidder)
            *original_at(w, first_row + k % ROWS * LANES + own_lane(), held.first_col + k / ROWS * HOLDERS) =
                held.at[k / ROWS][k % ROWS];
    EACH (i, ROWS)
        b.places[i] = LANES * i + own_lane() < rows ? first_row + LANES * i + own_lane() : -1;
    // A step whose wait ran out stores rubbish, which is replaced. With a `break` there, Volta spills
    // everything.
    NO_UNROLL
    for (int step = 0; step < width && !has_given_up(w); step++) {
        if (is_bidder)
            make_bid(&b, held.at[0], step, office, m);
        else
            hand_over(&held, step + 1, m);
        join_roles();
        if (is_bidder)
            settle_bids(w, &b, held.at[0], step, width, office, m);
        else
            row = offer_row(&held, step, width, office, m);
        join_roles();
        if (is_bidder)
            continue;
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
        barrier(CLK_GLOBAL_MEM_FENCE);
        best = best_in_group(best, m->bests);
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

// A is the panel's top left element, and `top` its row and column in the matrix.
KERNEL void lu_panel(int rows, int width, int top, int patience, MATRIX(a), global int *pivots,
                     long pivots_offset, global int *info, long info_offset, global uint *signals,
                     long signals_offset) {
    local panel_memory m;
    const waiter w = begin_waiting(signals + signals_offset, &m.waiting);
    const int first_row = get_group_id(0) * HEIGHT;
    pivots += pivots_offset + top;
    const bool has_met = meet(w, patience);
    const bool is_bidder = own_subgroup() == HOLDERS;
    const long own_offset = a_offset + first_row * a_row_stride;
    // A loop for each role is 4% quicker than one for both.
    if (has_met && ROLES_MAY_PART && is_bidder) {
        factor_together(w, true, a, own_offset, a_row_stride, a_col_stride, rows - first_row, width, top,
                        pivots, &m);
    } else if (has_met) {
        const int first_zero = factor_together(w, is_bidder && !ROLES_MAY_PART, a, own_offset, a_row_stride,
                                               a_col_stride, rows - first_row, width, top, pivots, &m);
        if (get_global_id(0) == 0 && !has_given_up(w))
            report_zero_pivot(info + info_offset, top, first_zero);
    }
    if (!leave_meeting(w, has_met, 0))
        return;
    for (int i = get_local_id(0); WAIT_LIMIT && has_met && i < rows * width; i += GROUP)
        MATRIX_AT(a, i % rows, i / rows) = *original_at(w, i % rows, i / rows);
    barrier(CLK_GLOBAL_MEM_FENCE);
    factor_alone(a, a_offset, a_row_stride, a_col_stride, rows, width, top, pivots, info + info_offset, &m);
}
