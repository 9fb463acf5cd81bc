// The Cholesky factor of a diagonal block of order at most TILE, in local memory. One work-group owns a
// matrix, with its work-items laid over it ITEMS_DOWN to a column.
//
// The columns are left unscaled until the end, as in L D L^H. So no one writes what another reads, a step
// needs only one barrier, and no step waits for a square root.

#include "../pivot_scaling.cl"

#define ITEMS_DOWN (GROUP < TILE ? GROUP : TILE)
#define ITEMS_ACROSS (GROUP / ITEMS_DOWN)
#define AT_ONCE 4

typedef scalar block_column[TILE + 1];

// Takes column `step` out of the work-item's share of one row. Several loads precede their stores, to
// overlap.
INLINE void update_row(local block_column *block, int step, int row, scalar multiplier) {
    for (int first = step + 1 + get_local_id(0) / ITEMS_DOWN; first <= row; first += AT_ONCE * ITEMS_ACROSS) {
        scalar sums[AT_ONCE];
        UNROLL
        for (int i = 0, col = first; i < AT_ONCE; i++, col += ITEMS_ACROSS)
            if (col <= row)
                sums[i] = multiply_add(-multiplier, conjugate(block[step][col]), block[col][row]);
        UNROLL
        for (int i = 0, col = first; i < AT_ONCE; i++, col += ITEMS_ACROSS)
            if (col <= row)
                block[col][row] = sums[i];
    }
}

// `top` is the block's place in the whole matrix. After a block that failed, this does nothing.
KERNEL void potrf(int order, int top, BATCH(a), global int *infos, long infos_offset) {
    local block_column block[TILE];
    local real roots[TILE];
    global int *info = infos + infos_offset + get_group_id(0);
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
        const real diagonal = real_part(block[step][step]), boost = pivot_boost(from_real(diagonal));
        if (factored == step && diagonal > 0 && !has_failed) {
            const real reciprocal = 1 / (diagonal * boost);
            for (int row = step + 1 + get_local_id(0) % ITEMS_DOWN; row < order; row += ITEMS_DOWN)
                update_row(block, step, row, block[step][row] * boost * reciprocal);
            factored++;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (int col = get_local_id(0); col < factored; col += GROUP)
        roots[col] = sqrt(real_part(block[col][col]));
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_SHARE_OF(index, TILE * TILE) {
        const int row = by_columns ? index % TILE : index / TILE,
                  col = by_columns ? index / TILE : index % TILE;
        if (col < factored && col <= row && row < order)
            MATRIX_AT(a, row, col) = row == col ? from_real(roots[col]) : block[col][row] / roots[col];
    }
    if (get_local_id(0) == 0 && !has_failed)
        *info = factored == order ? 0 : top + factored + 1;
}
