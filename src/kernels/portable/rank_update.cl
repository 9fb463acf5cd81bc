// A += alpha x y^T, and with RANK 2 also conj(alpha) y x^T, for any storage. The factors that go with the
// rows or with the columns may be conjugated. tiles.cl says who owns which entries.

#include "../tiles.cl"

// A Hermitian matrix's diagonal lies only in blocks that are not whole.
INLINE void update_block(columns a, tile t, long i, long j, bool is_whole, bool is_hermitian,
                         const pack *of_rows, const scalar *of_columns) {
    pack entries[CHUNK];
    UNROLL
    for (int c = 0; c < CHUNK; c++)
        entries[c] = load_entries(a, t, i, j + c * t.layers, is_whole);
    UNROLL
    for (int c = 0; c < CHUNK; c++) {
        const long col = j + c * t.layers;
        pack sum = entries[c];
        UNROLL
        for (int k = 0; k < RANK; k++)
            sum = pack_scale_add(of_columns[c * RANK + k], of_rows[k], sum);
        if (is_whole) {
            store_whole(column(a, col) + i, sum);
            continue;
        }
        const int2 lanes = lanes_of(a, t, i, col);
        if (IS_COMPLEX && is_hermitian && col >= i)
            sum = real_numbers() == (mask_lane)(2 * lane_bound(col - i) + 1) ? (pack)(0) : sum;
        store_lanes(column(a, col) + i, 1, lanes.x, lanes.y, sum);
    }
}

KERNEL void rank_update(COLUMNS(a), TILING, scalar alpha, VECTOR(x), VECTOR(y), int conjugates_rows,
                        int conjugates_columns, int is_hermitian) {
    const columns a = COLUMNS_OF(a);
    const tile t = tile_of(a, lane_bits, packs, stripes, slab_width);
    if (t.first_col >= t.end_col)
        return;
    pack of_rows[ROW_PACKS][RANK];
    FOR_EACH_PACK(r) {
        of_rows[r][0] = load_for_rows(a, row_of_pack(t, r), conjugates_rows, x, x_offset, x_stride);
        if (RANK == 2)
            of_rows[r][RANK - 1] =
                load_for_rows(a, row_of_pack(t, r), conjugates_rows, y, y_offset, y_stride);
    }
    for (long j = t.first_col + t.layer; j < t.end_col; j += CHUNK * t.layers) {
        scalar of_columns[CHUNK * RANK];
        UNROLL
        for (int c = 0; c < CHUNK; c++) {
            const long col = j + c * t.layers;
            of_columns[c * RANK] =
                scaled(alpha, load_for_column(t, col, conjugates_columns, y, y_offset, y_stride));
            if (RANK == 2)
                of_columns[c * RANK + 1] = scaled(
                    conjugate(alpha), load_for_column(t, col, conjugates_columns, x, x_offset, x_stride));
        }
        FOR_EACH_PACK(r) {
            const long i = row_of_pack(t, r);
            if (block_is_whole(a, t, i, j, is_hermitian))
                update_block(a, t, i, j, true, is_hermitian, of_rows[r], of_columns);
            else if (block_exists(a, t, i, j))
                update_block(a, t, i, j, false, is_hermitian, of_rows[r], of_columns);
        }
    }
}
