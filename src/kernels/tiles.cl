// How the streaming level-2 kernels share out a matrix. A work-group owns a tile: a stripe of rows, and a
// slab of the columns that the stripe touches. Its work-items stand `lanes` deep down a column, in as many
// layers as that leaves, and sweep across the slab CHUNK columns each at a time.
//
//                 layer 0 1 0 1 0 1 0 1      (2 layers, CHUNK 4, one sweep)
//     pack 0  lane 0    a c a c a c a c
//             lane 1    b d b d b d b d      A work-item holds up to ROW_PACKS packs of rows: few on a GPU,
//     pack 1  lane 0    a c a c a c a c      where they are registers and the lanes make the access wide, and
//             lane 1    b d b d b d b d      many on a CPU, whose one lane needs long runs down each column.

#include "columns.cl"

#define TILING int lane_bits, int packs, long stripes, long slab_width

typedef struct {
    long stripe, slab, height;
    long first_col, end_col;
    long first_row; // of this work-item
    int lanes, layers, layer;
} tile;

INLINE tile tile_of(columns a, TILING) {
    tile t;
    t.lanes = GROUP == 1 ? 1 : 1 << lane_bits;
    t.layers = GROUP == 1 ? 1 : GROUP >> lane_bits;
    t.layer = GROUP == 1 ? 0 : get_local_id(0) >> lane_bits;
    t.slab = (uint)get_group_id(0) / (uint)stripes;
    t.stripe = get_group_id(0) - t.slab * stripes;
    t.height = t.lanes * packs * PACK;
    t.first_row = t.stripe * t.height + (get_local_id(0) & (t.lanes - 1)) * PACK;
    const long2 touched = columns_of(a, t.stripe * t.height, t.height);
    t.first_col = touched.x + t.slab * slab_width;
    t.end_col = min(touched.y, t.first_col + slab_width);
    return t;
}

// A GPU's loop has a constant bound, to be unrolled.
#define FOR_EACH_PACK(r)                                                                                     \
    UNROLL_ON_GPU                                                                                            \
    for (int r = 0; r < (WIDE_PACKS ? packs : ROW_PACKS); r++)                                               \
        if (r < packs)

INLINE long row_of_pack(tile t, int r) {
    return t.first_row + r * t.lanes * PACK;
}

// A block is the pack of rows from i on, in a work-item's CHUNK columns from j on.
INLINE long last_of_block(tile t, long j) {
    return j + (CHUNK - 1) * t.layers;
}

INLINE bool block_exists(columns a, tile t, long i, long j) {
    return i < a.rows && i + PACK - 1 - j >= a.top && i - last_of_block(t, j) <= a.bottom;
}

// Whether every entry exists, `margin` or more away from the band's edges, and each pack moves in one access.
INLINE bool block_is_whole(columns a, tile t, long i, long j, int margin) {
    const bool is_regular = WIDE_PACKS || PACK == 1 || (a.curve == 0 && (a.ld & (PACK - 1)) == 0);
    return is_regular && can_move_whole(a.base, 1) && last_of_block(t, j) < t.end_col && i + PACK <= a.rows &&
           i - last_of_block(t, j) >= a.top + margin && i + PACK - 1 - j <= a.bottom - margin;
}

// The lanes that exist in column j of the pack from row i on, as (first, end).
INLINE int2 lanes_of(columns a, tile t, long i, long j) {
    const long2 rows = rows_of(a, j);
    return (int2)(lane_bound(rows.x - i), j < t.end_col ? lane_bound(rows.y - i) : 0);
}

INLINE pack load_entries(columns a, tile t, long i, long j, bool is_whole) {
    const int2 lanes = lanes_of(a, t, i, j);
    return is_whole ? load_whole(column(a, j) + i) : load_lanes(column(a, j) + i, 1, lanes.x, lanes.y);
}

// The elements of a vector that go with a pack of rows, and with a column.
INLINE pack load_for_rows(columns a, long i, bool conjugates, VECTOR(x)) {
    return pack_conjugate_if(conjugates, load_lanes(&VECTOR_AT(x, i), x_stride, 0, lane_bound(a.rows - i)));
}

INLINE scalar load_for_column(tile t, long j, bool conjugates, VECTOR(x)) {
    return j < t.end_col ? conjugate_if(conjugates, VECTOR_AT(x, j)) : ZERO;
}
