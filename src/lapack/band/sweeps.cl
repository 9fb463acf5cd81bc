// gtsv as in LAPACK, with a work-item for each system. The rows pass through local memory CHUNK at a time, so
// that global memory is accessed along its lines whichever way the systems lie.
//
// U is never stored. On the way down, a work-item only notes the row that it carries into each chunk. On the
// way up it eliminates the chunk again from that note, and substitutes. So the matrix is left as it was, and
// B is written only once the matrix is known to be regular.

#include "systems.cl"

typedef scalar chunk[CHUNK + 1];

// What is left of a row that has not yet been a pivot's.
typedef struct {
    scalar diagonal, above, side;
} carried;

// A work-item moves CHUNK elements of the group's chunks. They are those of its own system, unless a system's
// elements are neighbours in memory. Then they lie in one row, in every SPREAD-th system.
#define SPREAD ((GROUP + CHUNK - 1) / CHUNK)

typedef struct {
    bool is_along;
    int row, lane, row_step, lane_step;
} walk;

INLINE walk walk_of(long row_stride, long col_stride) {
    const uint item = get_local_id(0);
    const bool is_along = GROUP >= CHUNK && (row_stride < col_stride || col_stride == 0);
    const walk w = {is_along, is_along ? item % CHUNK : 0, is_along ? item / CHUNK : item, !is_along,
                    is_along ? SPREAD : 0};
    return w;
}

// Rows outside 0 .. length - 1 are zeros.
INLINE void fetch(scalar values[CHUNK], long first, long length, int lanes, MATRIX(a)) {
    const walk w = walk_of(a_row_stride, a_col_stride);
    const int low = first < 0, high = min(length - first, (long)CHUNK);
    const int begin = w.is_along ? 0 : low,
              end = w.is_along ? (w.row >= low && w.row < high ? (lanes - w.lane + SPREAD - 1) / SPREAD : 0)
                    : w.lane < lanes ? high
                                     : 0;
    const long step = w.row_step * a_row_stride + w.lane_step * a_col_stride;
    global const element *from = &MATRIX_AT(a, first + w.row, w.lane);
    UNROLL
    for (int turn = 0; turn < CHUNK; turn++, from += step)
        values[turn] = (turn > 0 || begin == 0) && turn < end ? *from : ZERO;
}

INLINE void deposit(local chunk *tile, scalar values[CHUNK], long row_stride, long col_stride) {
    const walk w = walk_of(row_stride, col_stride);
    if (w.is_along) {
        EACH (turn, CHUNK)
            tile[w.lane + turn * SPREAD][w.row] = values[turn];
    } else {
        EACH (turn, CHUNK)
            tile[w.lane][turn] = values[turn];
    }
}

// The place after a chunk says whether its system has been solved.
INLINE void store(local chunk *tile, long first, long length, MATRIX(b)) {
    walk w = walk_of(b_row_stride, b_col_stride);
    const int rows = min(length - first, (long)CHUNK);
    const long step = w.row_step * b_row_stride + w.lane_step * b_col_stride;
    global element *to = &MATRIX_AT(b, first + w.row, w.lane);
    NO_UNROLL
    for (int turn = 0; turn < CHUNK; turn++, to += step, w.row += w.row_step, w.lane += w.lane_step)
        if (w.row < rows && real_part(tile[w.lane][CHUNK]) != 0)
            *to = tile[w.lane][w.row];
}

// Of the carried row and the next one, the one with the larger first element goes into U. It takes the next
// row's place in the chunks, and what remains of the other is carried on.
INLINE carried eliminate(carried c, local scalar *below, local scalar *diagonal, local scalar *above,
                         local scalar *side) {
    const scalar old[] = {c.diagonal, c.above, ZERO, c.side}, next[] = {*below, *diagonal, *above, *side};
    const bool exchanges = is_larger(next[0], old[0]);
#define WINNER(i) (exchanges ? next[i] : old[i])
#define LOSER(i) (exchanges ? old[i] : next[i])
    const scalar factor = over_pivot(LOSER(0), WINNER(0));
    const carried rest = {LOSER(1) - rounded_product(factor, WINNER(1)),
                          exchanges ? -multiply(factor, next[2]) : next[2],
                          multiply_add(-factor, WINNER(3), LOSER(3))};
    *below = WINNER(0);
    *diagonal = WINNER(1);
    *above = WINNER(2);
    *side = WINNER(3);
    return rest;
}

KERNEL void gtsv_sweeps(SYSTEMS, global element *notes, long notes_offset) {
    local chunk tiles[4][GROUP];
    const int item = get_local_id(0);
    const long groups = ceil_div(lanes, GROUP), layer = quotient(get_group_id(0), groups),
               first_lane = (get_group_id(0) - layer * groups) * GROUP, chunks = ceil_div(n, CHUNK);
    const int own_lanes = min(lanes - first_lane, (long)GROUP);
    local scalar *u0 = tiles[0][item], *u1 = tiles[1][item], *u2 = tiles[2][item], *y = tiles[3][item];
    SELECT_LAYER(layer);
    dl_offset += first_lane * dl_col_stride;
    d_offset += first_lane * d_col_stride;
    du_offset += first_lane * du_col_stride;
    b_offset += first_lane * b_col_stride;
    notes += notes_offset + (layer * lanes + first_lane) * 3 * chunks + item;

    // The first row has an identity's row above it. The last chunk is visited once, for both ways.
    carried c = {ONE, ZERO, ZERO};
    scalar x1 = ZERO, x2 = ZERO;
    int info = 0;
    // A visit begins by asking for the next one's numbers, which then arrive while it computes.
    scalar values[4][CHUNK];
    carried noted = c;
    for (long visit = -1; visit < 2 * chunks - 1; visit++) {
        const long place = min(visit, 2 * chunks - 2 - visit), first = place * CHUNK;
        const int rows = item < own_lanes && visit >= 0 ? min(n - first, (long)CHUNK) : 0;
        const bool is_going_up = visit >= chunks - 1;
        const long next = is_going_up ? first - CHUNK : first + CHUNK;
        if (visit >= 0) {
            deposit(tiles[0], values[0], dl_row_stride, dl_col_stride);
            deposit(tiles[1], values[1], d_row_stride, d_col_stride);
            deposit(tiles[2], values[2], du_row_stride, du_col_stride);
            deposit(tiles[3], values[3], b_row_stride, b_col_stride);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (next >= 0) {
            fetch(values[0], next - 1, n - 1, own_lanes, dl, dl_offset, dl_row_stride, dl_col_stride);
            fetch(values[1], next, n, own_lanes, d, d_offset, d_row_stride, d_col_stride);
            fetch(values[2], next, n - 1, own_lanes, du, du_offset, du_row_stride, du_col_stride);
            fetch(values[3], next, b ? n : 0, own_lanes, b, b_offset, b_row_stride, b_col_stride);
        }
        if (visit >= chunks)
            c = noted;
        global element *note = notes + (place - is_going_up) * 3 * own_lanes;
        if (rows && !is_going_up) {
            note[0] = c.diagonal;
            note[own_lanes] = c.above;
            note[2 * own_lanes] = c.side;
        } else if (rows && next >= 0) {
            noted.diagonal = note[0];
            noted.above = note[own_lanes];
            noted.side = note[2 * own_lanes];
        }

        for (int i = 0; i < rows && !info; i++) {
            c = eliminate(c, u0 + i, u1 + i, u2 + i, y + i);
            info = is_zero(u0[i]) ? first + i : 0;
        }
        if (rows && !info && visit == chunks - 1) {
            info = is_zero(c.diagonal) ? n : 0;
            x1 = over_pivot(c.side, c.diagonal);
        }
        // Place i holds U's row for the unknown before it, and gets its own unknown.
        for (int i = is_going_up && !info ? rows - 1 : -1; i >= 0; i--) {
            const scalar x0 = divide(multiply_add(-u2[i], x2, multiply_add(-u1[i], x1, y[i])), u0[i]);
            y[i] = x1;
            x2 = x1;
            x1 = x0;
        }
        y[CHUNK] = from_real(rows && !info);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

        if (is_going_up && b)
            store(tiles[3], first, n, b, b_offset, b_row_stride, b_col_stride);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item < own_lanes && (lanes_are_sides ? first_lane + item : layer) == 0)
        infos[infos_offset + (lanes_are_sides ? layer : first_lane + item)] = info;
}
