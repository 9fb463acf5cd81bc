// The Cholesky factor of a diagonal block of order at most TILE, in local memory. One work-group owns a
// matrix, with its work-items laid over it ITEMS_DOWN to a column.
//
// A column is left unscaled while it is taken out of the later ones, and each work-item scales what it reads.
// So no one writes what another reads, and a step needs only one barrier.

#include "../batch.cl"

#define ITEMS_DOWN (GROUP < TILE ? GROUP : TILE)
#define ITEMS_ACROSS (GROUP / ITEMS_DOWN)

// `top` is the block's place in the whole matrix. After a block that failed, this does nothing.
KERNEL void potrf(int order, int top, BATCH(a), global int *infos, long infos_offset) {
    local scalar block[TILE][TILE + 1];
    global int *info = infos + infos_offset + get_group_id(0);
    const int down = get_local_id(0) % ITEMS_DOWN, across = get_local_id(0) / ITEMS_DOWN;
    const bool by_columns = is_stored_by_columns(a_row_stride, a_col_stride),
               has_failed = top > 0 && *info != 0;
    SELECT_MATRIX(a, get_group_id(0));
    FOR_SHARE_OF(index, TILE * TILE) {
        const int row = by_columns ? index % TILE : index / TILE,
                  col = by_columns ? index / TILE : index % TILE;
        if (col <= row && row < order)
            block[col][row] = MATRIX_AT(a, row, col);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    int factored = 0;
    for (int step = 0; step < order; step++) {
        const real diagonal = real_part(block[step][step]);
        if (factored == step && diagonal > 0 && !has_failed) {
            const real scale = 1 / sqrt(diagonal);
            for (int col = step + 1 + across; col < order; col += ITEMS_ACROSS) {
                const scalar mirrored = -conjugate(block[step][col]) * scale;
                for (int row = col + down; row < order; row += ITEMS_DOWN)
                    block[col][row] = multiply_add(block[step][row] * scale, mirrored, block[col][row]);
            }
            factored++;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (int col = across; col < factored; col += ITEMS_ACROSS) {
        const real root = sqrt(real_part(block[col][col])), scale = 1 / root;
        for (int row = col + down; row < order; row += ITEMS_DOWN)
            MATRIX_AT(a, row, col) = row == col ? from_real(root) : block[col][row] * scale;
    }
    if (get_local_id(0) == 0 && !has_failed)
        *info = factored == order ? 0 : top + factored + 1;
}
