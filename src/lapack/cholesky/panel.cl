// Factors up to WIDTH columns in one launch, in which no work-group waits for another.
//
//      L11      A work-item holds one row. The first WIDTH of every group hold the diagonal block, which each
//      L21      group factors for itself, and the others hold rows below it. Since all groups read that
//      block, L21      its factor goes to `diagonal`, which is elsewhere unless there is only one group.
//
// A round finishes four columns. Registers cannot be indexed, so the rest then shift down.

#include "square.cl"

KERNEL void potrf_panel(int rows, int width, int top, MATRIX(a), MATRIX(diagonal), global int *info,
                        long info_offset) {
    local scalar square[4][4], mirrored[2 * WIDTH][4] __attribute__((aligned(16)));
    const int item = get_local_id(0), group = get_group_id(0);
    const bool is_diagonal = item < WIDTH;
    const int row = is_diagonal ? item : width + group * WIDTH + item - WIDTH;
    const bool exists = row < (is_diagonal ? width : rows), stores = exists && (!is_diagonal || group == 0);
    global element *target = is_diagonal ? &MATRIX_AT(diagonal, row, 0) : &MATRIX_AT(a, row, 0);
    const long target_stride = is_diagonal ? diagonal_col_stride : a_col_stride;
    scalar held[WIDTH];
    int failed = 0;
    EACH (col, WIDTH)
        held[col] = exists && col <= min(row, width - 1) ? MATRIX_AT(a, row, col) : from_real(col == item);

    NO_UNROLL
    for (int first = 0; first < width; first += 4) {
        scalar columns[4][5];
        EACH (k, 4)
            if (item >= first && item < first + 4)
                square[item - first][k] = held[k];
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH (e, 4 * 5)
            columns[e % 4][e / 4] = e < 16 ? square[e / 4][e % 4] : held[e % 4];
        const int failed_here = factor_square(columns);
        failed = failed || !failed_here ? failed : first + failed_here;
        EACH (k, 4)
            mirrored[item][k] = is_diagonal ? conjugate(columns[k][4]) : ZERO;
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH (col, WIDTH - 4) {
            held[col] = held[col + 4];
            EACH (k, 4)
                held[col] = multiply_add(-columns[k][4], mirrored[first + 4 + col][k], held[col]);
        }
        real pivot = 0;
        EACH (k, 4) {
            if (stores && first + k < min(row, width))
                target[(first + k) * target_stride] = columns[k][4];
            pivot = row == first + k ? real_part(columns[k][k]) : pivot;
        }
        if (stores && is_diagonal && row >= first && row < first + 4)
            target[row * target_stride] = from_real(sqrt(pivot));
    }
    if (item == 0 && group == 0 && (top == 0 || info[info_offset] == 0))
        info[info_offset] = failed && failed <= width ? top + failed : 0;
}
