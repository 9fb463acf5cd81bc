// A wave's block of sums on matrix cores. It follows two files of a vendor's. The layout says what one
// instruction takes:
//
//   LANES, MMA_M, MMA_N, STEP_K    the work-items of a wave, and the size of their product
//   A_HELD, B_HELD                 the elements of each operand that a lane supplies
//   ROWS_HELD x COLS_HELD          the sums that it keeps
//   place_of, held_row, held_col   where those lie; each is a term for the lane plus one for the element
//
// The other has the instruction, as the function mma. A wave's part of the tile is a grid of such products.

#define WAVES_N (GROUP / LANES / WARPS_M)
#define MMAS_M (TILE_M / WARPS_M / MMA_M)
#define MMAS_N (TILE_N / WAVES_N / MMA_N)
#define SUM_ROWS (MMAS_M * ROWS_HELD)
#define SUM_COLS (MMAS_N * COLS_HELD)
#define SUMS_ARE_CHUNKS 0
#define STAGES_16_BITS IS_16_BIT

typedef element staged;

// Slices are staged the way they lie in global memory, with 16 bytes after each line.
#define A_STAGED_ALONG_K A_ALONG_K
#define B_STAGED_ALONG_K B_ALONG_K
#define A_PITCH ((A_ALONG_K ? TILE_K : TILE_M) + 16 / ELEMENT_BYTES)
#define B_PITCH ((B_ALONG_K ? TILE_K : TILE_N) + 16 / ELEMENT_BYTES)
#define A_STAGE_SIZE (A_PITCH * (A_ALONG_K ? TILE_M : TILE_K))
#define B_STAGE_SIZE (B_PITCH * (B_ALONG_K ? TILE_N : TILE_K))

INLINE int lane(void) {
    return (uint)get_local_id(0) % LANES;
}

INLINE int wave_outer(side which) {
    const uint wave = (uint)get_local_id(0) / LANES;
    return which == OPERAND_A ? wave % WARPS_M * (TILE_M / WARPS_M) : wave / WARPS_M * (TILE_N / WAVES_N);
}

INLINE int sum_row(uint i) {
    return wave_outer(OPERAND_A) + held_row(lane(), 0) + i / ROWS_HELD * MMA_M + held_row(0, i % ROWS_HELD);
}

INLINE int sum_col(uint j) {
    return wave_outer(OPERAND_B) + held_col(lane(), 0) + j / COLS_HELD * MMA_N + held_col(0, j % COLS_HELD);
}

INLINE int staged_index(side which, int2 place) {
    const int pitch = which == OPERAND_A ? A_PITCH : B_PITCH;
    return is_along_k(which) ? place.x * pitch + place.y : place.y * pitch + place.x;
}

INLINE local const staged *first_of(side which, local const staged *stage) {
    return stage + (which == OPERAND_A ? 0 : A_STAGE_SIZE) +
           staged_index(which, (int2)(wave_outer(which), 0) + place_of(which, lane(), 0));
}

typedef struct {
    word a[MMAS_M][A_HELD / PER_WORD], b[MMAS_N][B_HELD / PER_WORD];
} fragments;

INLINE void load_words(side which, word *words, int held, local const staged *first) {
    TILE_UNROLL
    for (int e = 0; e < held; e += PER_WORD) {
        local const staged *low = first + staged_index(which, place_of(which, 0, e)),
                           *high = first + staged_index(which, place_of(which, 0, e + 1));
#if IS_16_BIT
        const bool are_adjacent = is_along_k(which) && high == low + 1;
        words[e / 2] = are_adjacent ? *(local const word *)low : upsample(*high, *low);
#else
        words[e] = *low;
#endif
    }
}

INLINE void load_fragments(fragments *f, local const staged *a, local const staged *b, int step) {
    TILE_UNROLL
    for (int i = 0; i < MMAS_M; i++)
        load_words(OPERAND_A, f->a[i], A_HELD, a + staged_index(OPERAND_A, (int2)(i * MMA_M, step * STEP_K)));
    TILE_UNROLL
    for (int j = 0; j < MMAS_N; j++)
        load_words(OPERAND_B, f->b[j], B_HELD, b + staged_index(OPERAND_B, (int2)(j * MMA_N, step * STEP_K)));
}

#define HELD_SUM(e) sums[j * COLS_HELD + (e) / ROWS_HELD][i * ROWS_HELD + (e) % ROWS_HELD]

INLINE void multiply_fragments(scalar sums[SUM_COLS][SUM_ROWS], const fragments *f) {
    TILE_UNROLL
    for (int product = 0; product < MMAS_M * MMAS_N; product++) {
        const int i = product % MMAS_M, j = product / MMAS_M;
        real d[ROWS_HELD * COLS_HELD];
        EACH (e, ROWS_HELD * COLS_HELD)
            d[e] = HELD_SUM(e);
        mma(d, f->a[i], f->b[j]);
        EACH (e, ROWS_HELD * COLS_HELD)
            HELD_SUM(e) = d[e];
    }
}
