// Applies the windows' transformations to H and Z in place, in one launch. The rows before the windows, the
// windows, the rows after them, and Z's rows are cut into blocks. A work-group has the tile that one block
// shares with one window. Between two windows, a tile gets both their transformations.

#include "window.cl"

#if !COPIES_STRIPS
#define LD (WINDOW | 1)
// A work-item has a few rows of as many columns, SPREAD apart.
#define HELD (IS_COMPLEX ? 2 : 3)
#define SPREAD ((WINDOW + HELD - 1) / HELD)

// X = X U, or U^H X. Nothing happens to an X without rows.
INLINE void transform_tile(operand x, int rows, int cols, operand u, bool is_left, matrix p, matrix q) {
    const int depth = !rows ? 0 : is_left ? rows : cols;
    FOR_WINDOW (i, j, rows, cols)
        AT(is_left ? q : p, i, j) = AT(x, i, j);
    FOR_WINDOW (i, j, depth, depth)
        *(is_left ? &AT(p, j, i) : &AT(q, i, j)) = conjugate_if(is_left, AT(u, i, j));
    sync_group();
    FOR_SHARE(task, 0, SPREAD * SPREAD) {
        const int row = (uint)task % SPREAD, col = (uint)task / SPREAD;
        scalar sums[HELD * HELD] = {0};
        for (int k = 0; k < depth; k++)
            EACH (e, HELD * HELD)
                sums[e] = multiply_add(AT(p, min(row + e % HELD * SPREAD, rows - 1), k),
                                       AT(q, k, min(col + e / HELD * SPREAD, cols - 1)), sums[e]);
        EACH (e, HELD * HELD)
            if (row + e % HELD * SPREAD < rows && col + e / HELD * SPREAD < cols)
                AT(x, row + e % HELD * SPREAD, col + e / HELD * SPREAD) = sums[e];
    }
    sync_group();
}

KERNEL void schur_update_strips(WINDOW_PARAMETERS) {
    local element own[2 * WINDOW * LD];
    const matrix p = {own, 1, LD}, q = {own + WINDOW * LD, 1, LD};
    const int end = top + order, windows = (end - origin - 1) / WINDOW + 1,
              number = (uint)get_group_id(0) % windows, start = WINDOW_START(number),
              size = WINDOW_START(number + 1) - start;
    // The block is numbered from the first window, and then from the first block of each later kind.
    const int block = (uint)get_group_id(0) / windows, before = block - windows,
              after = before - (top + WINDOW - 1) / WINDOW, in_z = after - (n - end + WINDOW - 1) / WINDOW;
    const bool is_after = after >= 0 && in_z < 0;
    const int first = in_z >= 0     ? in_z * WINDOW
                      : is_after    ? end + after * WINDOW
                      : before >= 0 ? before * WINDOW
                                    : WINDOW_START(block);
    const int length = before < 0 ? (block < number) * (WINDOW_START(block + 1) - first)
                                  : min((after < 0 ? top : n) - first, WINDOW);
    const operand x = {in_z >= 0  ? &MATRIX_AT(z, first, start)
                       : is_after ? &MATRIX_AT(h, start, first)
                                  : &MATRIX_AT(h, first, start),
                       1, in_z >= 0 ? z_col_stride : h_col_stride};
    NO_UNROLL
    for (int turn = 0; turn < (before < 0 ? 2 : 1); turn++) {
        const operand own_u = {&MATRIX_AT(u, 0, (turn ? block : number) * WINDOW), 1, u_col_stride};
        transform_tile(x, is_after ? size : length, is_after ? length : size, own_u, turn || is_after, p, q);
    }
}
#endif
