// Factors the first `cols` columns of a lower triangle in one launch, with a task for each tile. Tickets go
// down each column of tiles in turn, and each row of tiles has a counter of those that are finished.
//
// A tile below the diagonal solves X L^H = B, which is conj(L) X^T = B^T: its rows are the right sides.

#include "../../blas/level3/solve_tile.cl"
#include "square.cl"

// Returns the first column, from 1, whose pivot is not positive, or 0.
INLINE int factor_round(scalar (*own)[SIDES_HELD], real *own_pivot, int first,
                        local const scalar (*columns)[4]) {
    scalar held[4][4 + SIDES_HELD];
    EACH (e, 4 * (4 + SIDES_HELD))
        held[e % 4][e / 4] = columns[e < 16 ? first + e / 4 : own_side(e / 4 - 4)][e % 4];
    const int failed = factor_square(held);
    EACH (k, 4) {
        *own_pivot = k == 0 || own_share() == k ? real_part(held[k][k]) : *own_pivot;
        EACH (side, SIDES_HELD)
            own[k][side] = held[k][4 + side];
    }
    return failed ? first + failed : 0;
}

// Rows are the right sides here, and columns the unknowns. The roots on the diagonal are left until the end.
INLINE int factor_tile(held_side *held, const task *t, local solve_memory *m) {
    local scalar(*columns)[4] = (local scalar(*)[4])m->staging;
    local real *pivots = (local real *)(columns + TILE_M);
    global element *target = b_at(t, t->first + own_share(), own_side(0));
    int failed = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_ROUND(phase, round) {
        const int first = 16 * phase + 4 * round, col = first + own_share();
        scalar own[4][SIDES_HELD];
        real pivot;
        EACH (side, SIDES_HELD)
            columns[own_side(side)][own_share()] = held[side][0];
        barrier(CLK_LOCAL_MEM_FENCE);
        const int failed_here = factor_round(own, &pivot, first, columns);
        failed = failed ? failed : failed_here;
        pivots[col] = pivot;
        EACH (side, SIDES_HELD) {
            const int row = own_side(side), share = own_share();
            const scalar value = share < 2    ? (share == 0 ? own[0][side] : own[1][side])
                                 : share == 2 ? own[2][side]
                                              : own[3][side];
            if (row > col)
                *triangle_at(m, phase, col % 16, row / 4 - first / 4, row % 4) = conjugate(value);
            if (row > col && row < t->sides)
                target[side * (GROUP / 4) * (B_ALONG_K ? t->ldb : 1)] = value;
        }
        target += 4 * (B_ALONG_K ? 1 : t->ldb);
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH (k, 4)
            take_out(held, own[k], phase, round, k, m);
    }
    const int item = get_local_id(0);
    if (item < t->size)
        *b_at(t, t->first + item, item) = from_real(sqrt(pivots[item]));
    return failed <= t->size ? failed : 0;
}

// `cols` is whole tiles, unless it is `rows`. `top` is the place of the columns in the whole matrix.
KERNEL void potrf_tiles(int rows, int cols, int top, global element *a, long a_offset, long lda,
                        global int *info, long info_offset, global uint *signals, long signals_offset) {
    local solve_memory m __attribute__((aligned(128)));
    const waiter w = begin_waiting(signals + signals_offset, &m.waiting);
    const int strips = (rows + TILE_N - 1) / TILE_N;
    FOR_OWN_TASKS (ticket, w) {
        int strip = ticket, turn = 0;
        while (strip >= strips)
            strip -= strips - ++turn;
        task t = {.a = a + a_offset,
                  .b = a + a_offset,
                  .lda = lda,
                  .ldb = lda,
                  .order = cols,
                  .is_backward = false,
                  .first = turn * TILE_M,
                  .size = min(TILE_M, cols - turn * TILE_M),
                  .sides = min(TILE_N, rows - strip * TILE_N),
                  .alpha = ONE,
                  .is_diagonal = strip == turn};
        t.b = b_at(&t, 0, strip * TILE_N);

        scalar sums[SUM_COLS][SUM_ROWS];
        sum_earlier(w, sums, &t, turn, COUNTER(w, turn), COUNTER(w, strip), &m);
        if (has_given_up(w))
            continue;
        held_side held[SIDES_HELD];
        hold_rest(held, sums, &t, &m);
        if (t.is_diagonal) {
            const bool is_sound = (top == 0 && turn == 0) || info[info_offset] == 0;
            const int failed = factor_tile(held, &t, &m);
            if (get_local_id(0) == 0 && is_sound)
                info[info_offset] = failed ? top + t.first + failed : 0;
        } else {
            await(w, COUNTER(w, turn), COUNTER(w, turn), turn + 1);
            if (has_given_up(w))
                continue;
            load_diagonal_block(&t, false, &m);
            barrier(CLK_LOCAL_MEM_FENCE);
            substitute(held, &t, &m);
        }
        announce(COUNTER(w, strip), turn + 1);
    }
}
