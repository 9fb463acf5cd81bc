// How the streaming level-2 kernels share out a matrix. A work-group owns a tile: a stripe of rows, and a
// slab of the columns that the stripe touches. Its work-items stand `lanes` deep down a column, in as many
// layers as that leaves, and sweep across the slab CHUNK columns each at a time.
//
//                 layer 0 1 0 1 0 1 0 1      (2 layers, CHUNK 4, one sweep)
//     pack 0  lane 0    a c a c a c a c
//             lane 1    b d b d b d b d      A work-item holds up to ROW_PACKS packs of rows: few on a GPU,
//     pack 1  lane 0    a c a c a c a c      where they are registers and the lanes make the access wide, and
//             lane 1    b d b d b d b d      many on a CPU, whose one lane needs long runs down each column.
//
// Where columns are not aligned for a GPU's packs, the host asks for SPREAD: the lanes then take neighbouring
// rows, and so a pack's rows lie `lanes` apart.

#include "columns.cl"

#define TILING int lane_bits, int packs, long stripes, long slab_width

typedef struct {
    long stripe, slab, height;
    long first_col, end_col;
    long first_row; // of this work-item
    int lanes, layers, layer;
    int spread_bits;
} tile;

INLINE tile tile_of(columns a, TILING) {
    tile t;
    t.lanes = GROUP == 1 ? 1 : 1 << lane_bits;
    t.layers = GROUP == 1 ? 1 : GROUP >> lane_bits;
    t.layer = GROUP == 1 ? 0 : get_local_id(0) >> lane_bits;
    t.slab = (uint)get_group_id(0) / (uint)stripes;
    t.stripe = get_group_id(0) - t.slab * stripes;
    t.height = t.lanes * packs * PACK;
    t.spread_bits = SPREAD ? lane_bits : 0;
    t.first_row = t.stripe * t.height + (get_local_id(0) & (t.lanes - 1)) * (SPREAD ? 1 : PACK);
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

INLINE long last_of_pack(tile t, long i) {
    return i + ((PACK - 1) << t.spread_bits);
}

// How many lanes of the pack from row i on lie above `row`.
INLINE int lanes_above(tile t, long i, long row) {
    return lane_bound((row - i + (1 << t.spread_bits) - 1) >> t.spread_bits);
}

// A block is the pack of rows from i on, in a work-item's CHUNK columns from j on. In a whole one every
// entry exists, `margin` or more inside the band's edges. Only the device knows if the buffer is aligned.
enum { WHOLE_BLOCK, RAGGED_BLOCK, EMPTY_BLOCK };

// A ragged block holds up its whole group. So in a RECTANGLE, where the test is cheap, a whole block may run
// past the edges and read zeros there. With conditions on more than four columns, their loads stop
// overlapping.
#define PADS_ROWS (RECTANGLE && SPREAD)
#define PADS_COLUMNS (RECTANGLE && CHUNK <= 4)

INLINE int kind_of_block(columns a, tile t, long i, long j, int margin) {
    const long last_row = last_of_pack(t, i), last_col = j + (CHUNK - 1) * t.layers;
    if ((SPREAD || can_move_whole(a.base, 1)) && (PADS_COLUMNS || last_col < t.end_col) &&
        (PADS_ROWS ? i : last_row) < a.rows &&
        (RECTANGLE || (i - last_col >= a.top + margin && last_row - j <= a.bottom - margin)))
        return WHOLE_BLOCK;
    return i < a.rows && last_row - j >= a.top && i - last_col <= a.bottom ? RAGGED_BLOCK : EMPTY_BLOCK;
}

// The lanes that exist in column j of the pack from row i on, as (first, end).
INLINE int2 lanes_of(int kind, columns a, tile t, long i, long j) {
    const long2 rows = rows_of(a, j);
    if (kind != RAGGED_BLOCK)
        return (int2)(0, PADS_COLUMNS && j >= t.end_col ? 0 : PADS_ROWS ? lanes_above(t, i, a.rows) : PACK);
    return (int2)(lanes_above(t, i, rows.x), j < t.end_col ? lanes_above(t, i, rows.y) : 0);
}

INLINE pack load_entries(int kind, columns a, tile t, long i, long j) {
    const int2 lanes = lanes_of(kind, a, t, i, j);
    if (SPREAD)
        return gather(column(a, j) + i, 1 << t.spread_bits, lanes.x, lanes.y);
    if (kind == WHOLE_BLOCK)
        return lanes.y ? load_whole(column(a, j) + i) : (pack)(0);
    return load_lanes(column(a, j) + i, 1, lanes.x, lanes.y);
}

// The elements of a vector that go with a pack of rows, and with a column.
INLINE pack load_for_rows(columns a, tile t, long i, bool conjugates, VECTOR(x)) {
    return pack_conjugate_if(conjugates, load_lanes(&VECTOR_AT(x, i), x_stride * (1 << t.spread_bits), 0,
                                                    lanes_above(t, i, a.rows)));
}

INLINE scalar load_for_column(tile t, long j, bool conjugates, VECTOR(x)) {
    return j < t.end_col ? conjugate_if(conjugates, VECTOR_AT(x, j)) : ZERO;
}
