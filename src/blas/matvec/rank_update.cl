// A += alpha x y^T, and with RANK 2 also conj(alpha) y x^T, for any storage. The factors that go with the
// rows or with the columns may be conjugated. tiles.cl says who owns which entries.

#include "stripes.cl"

// A Hermitian matrix's diagonal lies only in ragged blocks.
INLINE void update_block(int kind, columns a, tile t, long i, long j, bool is_hermitian, const pack *of_rows,
                         const scalar *of_columns) {
    pack entries[CHUNK];
    EACH (c, CHUNK)
        entries[c] = load_entries(kind, a, t, i, j + c * t.layers);
    EACH (c, CHUNK) {
        const long col = j + c * t.layers;
        pack sum = entries[c];
        EACH (k, RANK)
            sum = pack_scale_add(of_columns[c * RANK + k], of_rows[k], sum);
        if (IS_COMPLEX && kind == RAGGED_BLOCK && is_hermitian) {
            const pack_mask diagonal = lane_mask(lanes_above(t, i, col), lanes_above(t, i, col + 1));
            sum = (diagonal & -(real_numbers() & 1)) ? (pack)(0) : sum;
        }
        const int2 lanes = lanes_of(kind, a, t, i, col);
        if (kind == WHOLE_BLOCK && !SPREAD && lanes.y)
            store_whole(column(a, col) + i, sum);
        else
            store_lanes(column(a, col) + i, 1 << t.spread_bits, lanes.x, lanes.y, sum);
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
        of_rows[r][0] = load_for_rows(a, t, row_of_pack(t, r), conjugates_rows, x, x_offset, x_stride);
        if (RANK == 2)
            of_rows[r][RANK - 1] =
                load_for_rows(a, t, row_of_pack(t, r), conjugates_rows, y, y_offset, y_stride);
    }
    for (long j = t.first_col + t.layer; j < t.end_col; j += CHUNK * t.layers) {
        scalar of_columns[CHUNK * RANK];
        EACH (c, CHUNK) {
            const long col = j + c * t.layers;
            of_columns[c * RANK] =
                scaled(alpha, load_for_column(t, col, conjugates_columns, y, y_offset, y_stride));
            if (RANK == 2)
                of_columns[c * RANK + 1] = scaled(
                    conjugate(alpha), load_for_column(t, col, conjugates_columns, x, x_offset, x_stride));
        }
        FOR_EACH_PACK(r) {
            const long i = row_of_pack(t, r);
            // Each kind is a constant in its call, and so has code of its own.
            const int kind = kind_of_block(a, t, i, j, is_hermitian);
            if (kind == WHOLE_BLOCK)
                update_block(WHOLE_BLOCK, a, t, i, j, is_hermitian, of_rows[r], of_columns);
            else if (kind == RAGGED_BLOCK)
                update_block(RAGGED_BLOCK, a, t, i, j, is_hermitian, of_rows[r], of_columns);
        }
    }
}
