// Where DPAS keeps its operands, in a subgroup of 8 or 16 lanes. It is used transposed, so a lane has one row
// of A and of C.

#include "../tile.cl"

#define MMA_M LANES
#define MMA_N 8
#define STEP_K 16
#define ROWS_HELD 1
#define COLS_HELD 8
#define A_HELD 16
#define B_HELD (128 / LANES)

INLINE int2 place_of(side which, int lane, int e) {
    return which == OPERAND_A ? (int2)(lane, e)
           : LANES == 8       ? (int2)(e / 2, 2 * lane + e % 2)
                              : (int2)(e, lane);
}

INLINE int held_row(int lane, int i) {
    return lane;
}

INLINE int held_col(int lane, int j) {
    return j;
}
