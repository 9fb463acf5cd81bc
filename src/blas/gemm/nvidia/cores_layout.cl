// Where the first tensor cores keep their operands. On 7.5 a warp multiplies 16 x 8 x 8. On 7.0 each quad of
// lanes, with the one 16 lanes on, multiplies 8 x 8 x 4, and here the four such pairs make a square.

#include "../tile.cl"

#define IS_VOLTA (ARCHITECTURE < 75)

#define MMA_M 16
#define MMA_N (IS_VOLTA ? 16 : 8)
#define STEP_K (IS_VOLTA ? 4 : 8)
#define ROWS_HELD 2
#define COLS_HELD (IS_VOLTA ? 4 : 2)
#define A_HELD 4
#define B_HELD (IS_VOLTA ? 4 : 2)

INLINE int2 place_of(side which, int lane, int e) {
    if (IS_VOLTA)
        return (int2)(lane % 4 + lane / 16 * 4 + (which == OPERAND_A ? lane / 4 : lane / 8) % 2 * 8, e);
    return (int2)(lane / 4 + e / 2 * 8, lane % 4 * 2 + e % 2);
}

INLINE int held_row(int lane, int i) {
    return IS_VOLTA ? lane % 2 + lane / 16 * 4 + lane / 4 % 2 * 8 + 2 * i : lane / 4 + 8 * i;
}

INLINE int held_col(int lane, int j) {
    return (IS_VOLTA ? lane & 10 : lane % 4 * 2) + j % 2 + j / 2 * 4;
}
