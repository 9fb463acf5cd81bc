// trsm in one launch. Tickets go across the right sides, and then on to the next block of unknowns. Each
// strip of right sides has a counter of its finished tiles.

#include "solve_tile.cl"

KERNEL void trsm_tiles(int order, int sides, int is_backward, int is_unit, scalar alpha,
                       global const element *a, long a_offset, long lda, global element *b, long b_offset,
                       long ldb, global uint *signals, long signals_offset) {
    local solve_memory m __attribute__((aligned(128)));
    signals += signals_offset;
    const uint ticket = draw_ticket(signals, &m.drawn), strips = (sides + TILE_N - 1) / TILE_N;
    const int turn = ticket / strips, strip = ticket % strips, blocks = (order + TILE_M - 1) / TILE_M;
    const int first = (is_backward ? blocks - 1 - turn : turn) * TILE_M;
    task t = {a + a_offset,
              b + b_offset,
              lda,
              ldb,
              order,
              is_backward != 0,
              first,
              min(TILE_M, order - first),
              min(TILE_N, sides - strip * TILE_N),
              alpha,
              false};
    t.b = b_at(&t, 0, strip * TILE_N);

    scalar sums[SUM_COLS][SUM_ROWS];
    load_diagonal_block(&t, is_unit, &m);
    sum_earlier(sums, &t, turn, COUNTER(signals, strip), COUNTER(signals, strip), &m);
    held_side held[SIDES_HELD];
    hold_rest(held, sums, &t, &m);
    substitute(held, &t, &m);
    announce(COUNTER(signals, strip), turn + 1);
}
