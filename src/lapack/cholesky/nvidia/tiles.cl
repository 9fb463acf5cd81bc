// Factors the first `cols` columns of a lower triangle in one launch, with a task for each tile. Tickets go
// down each column of tiles in turn, and each row of tiles has a counter of those that are finished.
//
// A tile below the diagonal solves X L^H = B, which is conj(L) X^T = B^T: its rows are the right sides.

#include "../../../blas/level3/nvidia/solve_tile.cl"

// The float instruction is a little off, and always the same way.
INLINE real reciprocal_root(real x) {
    const real estimate = rsqrt(x),
               mended = fma(fma(-x * estimate, estimate, (real)1), estimate / 2, estimate);
    return IS_DOUBLE || isnan(mended) ? estimate : mended;
}

// Every work-item factors the run's diagonal square for itself, which is quicker than a barrier for each
// column, and its own row with it. Returns the first column, from 1, whose pivot is not positive, or 0.
INLINE int factor_run(scalar own[RUN], int first, local const rest_row *rest) {
    scalar square[RUN][RUN];
    real root = 0;
    int failed = 0;
    UNROLL
    for (int k = 0; k < RUN; k++) {
        own[k] = rest[first + k][own_side()];
        UNROLL
        for (int i = k; i < RUN; i++)
            square[i][k] = rest[first + k][first + i];
    }
    UNROLL
    for (int k = 0; k < RUN; k++) {
        const real pivot = real_part(square[k][k]), scale = reciprocal_root(pivot);
        failed = !failed && !(pivot > 0) ? first + k + 1 : failed;
        own[k] *= scale;
        UNROLL
        for (int i = k + 1; i < RUN; i++)
            square[i][k] *= scale;
        UNROLL
        for (int j = k + 1; j < RUN; j++) {
            own[j] = multiply_add(own[k], -conjugate(square[j][k]), own[j]);
            UNROLL
            for (int i = j; i < RUN; i++)
                square[i][j] = multiply_add(square[i][k], -conjugate(square[j][k]), square[i][j]);
        }
        root = own_side() == first + k ? pivot : root;
    }
    root = sqrt(root);
    UNROLL
    for (int k = 0; k < RUN; k++)
        own[k] = own_side() == first + k ? from_real(root) : own[k];
    return failed;
}

INLINE int factor_tile(const task *t, local solve_memory *m) {
    const int runs = (t->size + RUN - 1) / RUN, row = own_side();
    int failed = 0;
    NO_UNROLL
    for (int run = 0; run < runs; run++) {
        scalar own[RUN];
        barrier(CLK_LOCAL_MEM_FENCE);
        const int failed_here = factor_run(own, run * RUN, rest_of(m));
        failed = failed ? failed : failed_here;
        UNROLL
        for (int k = 0; k < RUN; k++)
            if (own_share() == k % SHARERS && row >= run * RUN + k) {
                run_of_row(m, row, run)[k] = conjugate(own[k]);
                if (row < t->sides)
                    *b_at(t, t->first + run * RUN + k, row) = own[k];
            }
        barrier(CLK_LOCAL_MEM_FENCE);
        update_later_runs(own, run, runs, m);
    }
    return failed <= t->size ? failed : 0;
}

// `cols` is whole tiles, unless it is `rows`. `top` is the place of the columns in the whole matrix.
KERNEL void potrf_tiles(int rows, int cols, int top, global element *a, long a_offset, long lda,
                        global int *info, long info_offset, global uint *signals, long signals_offset) {
    local solve_memory m __attribute__((aligned(128)));
    signals += signals_offset;
    const int strips = (rows + TILE_N - 1) / TILE_N;
    int strip = draw_ticket(signals, &m.drawn), turn = 0;
    while (strip >= strips)
        strip -= strips - ++turn;
    task t = {a + a_offset,
              a + a_offset,
              lda,
              lda,
              cols,
              false,
              turn * TILE_M,
              min(TILE_M, cols - turn * TILE_M),
              min(TILE_N, rows - strip * TILE_N)};
    t.b = b_at(&t, 0, strip * TILE_N);

    scalar sums[SUM_COLS][SUM_ROWS];
    start_sums(sums, &t, ONE, strip == turn);
    subtract_earlier(sums, &t, turn, COUNTER(signals, turn), COUNTER(signals, strip), &m);
    move_sums_to_rest(sums, &t, &m);
    if (strip == turn) {
        const bool is_sound = (top == 0 && turn == 0) || info[info_offset] == 0;
        const int failed = factor_tile(&t, &m);
        if (get_local_id(0) == 0 && is_sound)
            info[info_offset] = failed ? top + t.first + failed : 0;
    } else {
        await(COUNTER(signals, turn), COUNTER(signals, turn), turn + 1);
        load_diagonal_block(&t, false, &m);
        substitute(&t, &m);
    }
    announce(COUNTER(signals, strip), turn + 1);
}
