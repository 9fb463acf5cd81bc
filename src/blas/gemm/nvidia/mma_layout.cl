// Where mma.sync keeps its sums. A warp's part of the tile is a grid of 16 x 8 products, and in each of them
// lane 4 g + q holds rows g and g + 8 of columns 2 q and 2 q + 1.
//
// Tiles are staged the way they lie in global memory, so that every copy can be 16 bytes wide.

#include "../tile.cl"

#define MMAS_M (TILE_M / WARPS_M / 16)
#define MMAS_N (TILE_N / WARPS_N / 8)
#define SUM_ROWS (2 * MMAS_M)
#define SUM_COLS (2 * MMAS_N)
#define SUMS_ARE_CHUNKS 0

typedef element staged;

// The padding puts the lines that one instruction reads into different banks.
#define PAD_ALONG_K (IS_16_BIT ? 8 : 4)
#define PAD_ALONG_OUTER (IS_16_BIT ? 8 : 32 / ELEMENT_BYTES)
#define A_STAGED_ALONG_K A_ALONG_K
#define B_STAGED_ALONG_K B_ALONG_K
#define A_PITCH (A_ALONG_K ? TILE_K + PAD_ALONG_K : TILE_M + PAD_ALONG_OUTER)
#define B_PITCH (B_ALONG_K ? TILE_K + PAD_ALONG_K : TILE_N + PAD_ALONG_OUTER)
#define A_STAGE_SIZE (A_PITCH * (A_ALONG_K ? TILE_M : TILE_K))
#define B_STAGE_SIZE (B_PITCH * (B_ALONG_K ? TILE_N : TILE_K))

INLINE int a_index(int row, int depth) {
    return A_ALONG_K ? row * A_PITCH + depth : depth * A_PITCH + row;
}

INLINE int b_index(int col, int depth) {
    return B_ALONG_K ? col * B_PITCH + depth : depth * B_PITCH + col;
}

INLINE int lane(void) {
    return (uint)get_local_id(0) % 32;
}

INLINE int warp_row(void) {
    return (uint)get_local_id(0) / 32 % WARPS_M * (TILE_M / WARPS_M);
}

INLINE int warp_col(void) {
    return (uint)get_local_id(0) / 32 / WARPS_M * (TILE_N / WARPS_N);
}

INLINE int sum_row(uint i) {
    return warp_row() + lane() / 4 + 8 * i;
}

INLINE int sum_col(uint j) {
    return warp_col() + lane() % 4 * 2 + j / 2 * 8 + j % 2;
}
