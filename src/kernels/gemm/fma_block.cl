// A work-item's block of sums, updated by plain multiply-adds from tiles in local memory.
//
// Every 32 work-items form a "warp" of 8 x 4, and WARPS_M x WARPS_N warps cover the tile. A work-item's rows
// come in chunks of 16 bytes that interleave with its neighbours', and so do its columns, so that a warp
// reads local memory without bank conflicts. Both tiles are stored with the outer direction adjacent.
//
// Like the tensor-core blocks, it offers: the layout of the tiles, SUM_ROWS and SUM_COLS with their
// places in the tile, load_fragments and multiply_fragments.

#include "tile.cl"

#define SUM_ROWS (TILE_M / WARPS_M / 8)
#define SUM_COLS (TILE_N / WARPS_N / 4)
#define SUMS_ARE_CHUNKS 1

typedef scalar staged;

// The padding spreads a transposing store over the banks.
#define A_STAGED_ALONG_K 0
#define B_STAGED_ALONG_K 0
#define A_PITCH (TILE_M + (A_ALONG_K ? CHUNK : 0))
#define B_PITCH (TILE_N + (B_ALONG_K ? CHUNK : 0))
#define A_STAGE_SIZE (TILE_K * A_PITCH)
#define B_STAGE_SIZE (TILE_K * B_PITCH)

// Lanes 2i and 2i + 1 share rows, and lanes i and i + 2 columns. NVIDIA serves such pairs in one access.
INLINE int sum_row(int i) {
    const uint item = get_local_id(0);
    return item / 32 % WARPS_M * (TILE_M / WARPS_M) + item / 2 % 8 * CHUNK + i / CHUNK * 8 * CHUNK +
           i % CHUNK;
}

INLINE int sum_col(int j) {
    const uint item = get_local_id(0);
    return item / 32 / WARPS_M * (TILE_N / WARPS_N) + (item % 2 + item / 16 % 2 * 2) * CHUNK +
           j / CHUNK * 4 * CHUNK + j % CHUNK;
}

typedef struct {
    scalar a[SUM_ROWS], b[SUM_COLS];
} fragments;

INLINE void load_fragments(fragments *f, local const staged *stage, int step) {
    local const staged *a = stage + step * A_PITCH + sum_row(0),
                       *b = stage + A_STAGE_SIZE + step * B_PITCH + sum_col(0);
    TILE_UNROLL
    for (int i = 0; i < SUM_ROWS; i += CHUNK)
        unpack_chunk(f->a + i, *(local const chunk *)(a + i * 8));
    TILE_UNROLL
    for (int j = 0; j < SUM_COLS; j += CHUNK)
        unpack_chunk(f->b + j, *(local const chunk *)(b + j * 4));
}

// Going back and forth, each multiply-add shares an operand with the one before, and saves a register read.
INLINE void multiply_fragments(scalar sums[SUM_COLS][SUM_ROWS], const fragments *f) {
#if ORDER == 0
    TILE_UNROLL
    for (int j = 0; j < SUM_COLS; j++) {
        TILE_UNROLL
        for (int turn = 0; turn < SUM_ROWS; turn++) {
            const int i = j % 2 ? SUM_ROWS - 1 - turn : turn;
            sums[j][i] = multiply_add(conjugate_if(CONJUGATE_A, f->a[i]), conjugate_if(CONJUGATE_B, f->b[j]),
                                      sums[j][i]);
        }
    }
#else
    TILE_UNROLL
    for (int i = 0; i < SUM_ROWS; i++) {
        TILE_UNROLL
        for (int turn = 0; turn < SUM_COLS; turn++) {
            const int j = i % 2 ? SUM_COLS - 1 - turn : turn;
            sums[j][i] = multiply_add(conjugate_if(CONJUGATE_A, f->a[i]), conjugate_if(CONJUGATE_B, f->b[j]),
                                      sums[j][i]);
        }
    }
#endif
}
