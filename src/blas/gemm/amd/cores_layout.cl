// Where AMD's 16 x 16 products keep their operands: MFMA with 64 lanes, and WMMA with 32. They are used
// transposed, so that neighbouring lanes hold neighbouring rows of C.

#include "../tile.cl"

#define IS_MFMA (ARCHITECTURE < 0x1000)
#define IS_RDNA3 (ARCHITECTURE >> 8 == 0x11)

#define MMA_M 16
#define MMA_N 16
#define STEP_K (IS_16_BIT ? 16 : 4)
#define ROWS_HELD 1
#define COLS_HELD (256 / LANES)

// RDNA3 wants each operand in both halves of the wave.
#define A_HELD (IS_RDNA3 ? 16 : 16 * STEP_K / LANES)
#define B_HELD A_HELD

INLINE int2 place_of(side which, int lane, int e) {
    return (int2)(lane % 16, IS_RDNA3 ? e : IS_DOUBLE ? lane / 16 : lane / 16 * 4 + e / 4 * 8 + e % 4);
}

INLINE int held_row(int lane, int i) {
    return lane % 16;
}

INLINE int held_col(int lane, int j) {
    return IS_RDNA3 || IS_DOUBLE ? lane / 16 + j * (LANES / 16) : lane / 16 * COLS_HELD + j;
}
