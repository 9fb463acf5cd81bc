// A work-item's block of sums, updated by plain multiply-adds from tiles in local memory.
//
// Every 32 work-items form a "warp" of 8 x 4 (4 x 8 in a thin tile), and WARPS_M x WARPS_N warps cover the
// tile. A work-item's rows come in chunks of 16 bytes that interleave with its neighbours', and so do its
// columns, so that a warp reads local memory without bank conflicts. Both operands are staged with the outer
// direction adjacent.
//
// Every block offers the same things: the layout of a stage; SUM_ROWS x SUM_COLS sums and their places in the
// tile; first_of, a work-item's first element in a stage; load_fragments from there; and multiply_fragments.

#include "tile.cl"

#define LANES_M (TILE_M / WARPS_M >= 8 * CHUNK ? 8 : 4)
#define LANES_N (32 / LANES_M)
#define SUM_ROWS (TILE_M / WARPS_M / LANES_M)
#define SUM_COLS (TILE_N / WARPS_N / LANES_N)
#define SUMS_ARE_CHUNKS 1
#define STEP_K 1

typedef scalar staged;

// The padding spreads a transposing store over the banks.
#define A_STAGED_ALONG_K 0
#define B_STAGED_ALONG_K 0
#define A_PITCH (TILE_M + (A_ALONG_K ? CHUNK : 0))
#define B_PITCH (TILE_N + (B_ALONG_K ? CHUNK : 0))
#define A_STAGE_SIZE (TILE_K * A_PITCH)
#define B_STAGE_SIZE (TILE_K * B_PITCH)

// Lanes 2 i and 2 i + 1 share the first of these, and lanes i and i + 2 the second. NVIDIA serves such pairs
// in one access.
INLINE int place_among(int lanes) {
    const uint item = get_local_id(0);
    return lanes == 8 ? item / 2 % 8 : item % 2 + item / 16 % 2 * 2;
}

INLINE int sum_row(uint i) {
    const int warp = (uint)get_local_id(0) / 32 % WARPS_M;
    return warp * (TILE_M / WARPS_M) + (place_among(LANES_M) + i / CHUNK * LANES_M) * CHUNK + i % CHUNK;
}

INLINE int sum_col(uint j) {
    const int warp = (uint)get_local_id(0) / 32 / WARPS_M;
    return warp * (TILE_N / WARPS_N) + (place_among(LANES_N) + j / CHUNK * LANES_N) * CHUNK + j % CHUNK;
}

typedef struct {
    scalar a[SUM_ROWS], b[SUM_COLS];
} fragments;

INLINE local const staged *first_of(side which, local const staged *stage) {
    return which == OPERAND_A ? stage + sum_row(0) : stage + A_STAGE_SIZE + sum_col(0);
}

INLINE void load_fragments(fragments *f, local const staged *a, local const staged *b, int step) {
    TILE_UNROLL
    for (int i = 0; i < SUM_ROWS; i += CHUNK)
        unpack_chunk(f->a + i, *(local const chunk *)(a + (step * A_PITCH + i * LANES_M)));
    TILE_UNROLL
    for (int j = 0; j < SUM_COLS; j += CHUNK)
        unpack_chunk(f->b + j, *(local const chunk *)(b + (step * B_PITCH + j * LANES_N)));
}

// One operand is held while the other is swept back and forth, so that each multiply-add shares a register
// with the one before. Which is held was measured: it decides how often NVIDIA's register banks conflict.
#define HOLDS_A IS_COMPLEX
#define HELD (HOLDS_A ? SUM_ROWS : SUM_COLS)
#define SWEPT (HOLDS_A ? SUM_COLS : SUM_ROWS)

INLINE void multiply_fragments(scalar sums[SUM_COLS][SUM_ROWS], const fragments *f) {
    TILE_UNROLL
    for (int held = 0; held < HELD; held++) {
        TILE_UNROLL
        for (int turn = 0; turn < SWEPT; turn++) {
            const int swept = held % 2 ? SWEPT - 1 - turn : turn;
            const int i = HOLDS_A ? held : swept, j = HOLDS_A ? swept : held;
            sums[j][i] = multiply_add(conjugate_if(CONJUGATE_A, f->a[i]), conjugate_if(CONJUGATE_B, f->b[j]),
                                      sums[j][i]);
        }
    }
}
