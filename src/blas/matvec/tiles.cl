// Matrix times vector at the speed of memory, for any storage. Each entry of a tile (see stripes.cl) is read
// once, and adds to its row's sum, its column's sum, or for a symmetric matrix both. A tile writes its sums
// into a slot of scratch memory for matvec_finish, or straight into y where it is the only one to have any.
//
// A conjugated A is never formed: conj(A) x = conj(A conj(x)).

#include "stripes.cl"

#define SUMS_ROWS (FORM & CLMI_FORM_PLAIN)
#define SUMS_COLUMNS (FORM & CLMI_FORM_TRANSPOSED)
#define BANKS_ROWS (BANKS_SUMS && SUMS_ROWS)

// A GPU saves registers by adding up the lanes at once. A CPU puts that off until the end of the column.
#if WIDE_PACKS
typedef pack column_sum;
#define ADD_PRODUCTS(a, x, sum) pack_multiply_add(a, x, sum)
#define TOTAL(sum) sum_of_lanes(sum)
#else
typedef scalar column_sum;
#define ADD_PRODUCTS(a, x, sum) (sum + sum_of_lanes(pack_multiply_add(a, x, (pack)(-0.0f))))
#define TOTAL(sum) (sum)
#endif

typedef struct {
    global element *first;
    long stride;
    scalar alpha, beta;
    bool conjugates;
} output;

// The masks keep an infinite x away from the entries that do not exist. Beyond a rectangle's edges x is
// zero, or else the sums are not used.
INLINE void add_block(int kind, columns a, tile t, long i, long j, pack x_of_rows, const scalar *x_of_columns,
                      pack *row_sums, column_sum *column_sums) {
    pack entries[CHUNK];
    EACH (c, CHUNK)
        entries[c] = load_entries(kind, a, t, i, j + c * t.layers);
    // A CPU's own prefetcher loses track of short columns.
    if (WIDE_PACKS && t.height <= 32 * PACK) {
        EACH (c, CHUNK)
            PREFETCH(column(a, j + c + 2 * CHUNK) + i);
    }
    EACH (c, CHUNK) {
        const int2 lanes = kind == WHOLE_BLOCK ? (int2)(0, PACK) : lanes_of(kind, a, t, i, j + c * t.layers);
        const pack_mask exists = lane_mask(lanes.x, lanes.y);
        if (SUMS_ROWS)
            *row_sums = exists ? pack_scale_add(x_of_columns[c], entries[c], *row_sums) : *row_sums;
        if (SUMS_COLUMNS)
            column_sums[c] = ADD_PRODUCTS(entries[c], (exists ? x_of_rows : (pack)(0)), column_sums[c]);
    }
}

INLINE void write_column(columns a, tile t, output out, long j, scalar sum) {
    if (j >= t.end_col)
        return;
    const long first_row = rows_of(a, j).x;
    const long slot = t.stripe - (first_row ? first_row / t.height : 0);
    global element *target = out.first + (slot * slot_length(a.cols) + j) * out.stride;
    sum = scaled(out.alpha, conjugate_if(out.conjugates, sum));
    *target = is_zero(out.beta) ? sum : sum + scaled(out.beta, *target);
}

// Adds up each column of the sweep from `start` on over its lanes, in two steps of about CHUNK terms.
INLINE void write_columns(columns a, tile t, output out, long start, const column_sum *sums, int lane_bits,
                          local scalar *by_item, local scalar *by_part) {
    const int item = get_local_id(0), count = CHUNK * t.layers;
    const int part_bits = GROUP == 1 ? 0 : max(lane_bits - (31 - (int)clz(CHUNK)), 0), parts = 1 << part_bits;
    EACH (c, CHUNK)
        by_item[c * GROUP + item] = TOTAL(sums[c]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = item; k < count * parts; k += GROUP) {
        scalar sum = ZERO;
        for (int lane = k & (parts - 1); lane < t.lanes; lane += parts)
            sum += by_item[(k >> part_bits) * t.lanes + lane];
        if (parts == 1)
            write_column(a, t, out, start + k, sum);
        else
            by_part[k] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (parts > 1 && item < count) {
        scalar sum = ZERO;
        for (int part = 0; part < parts; part++)
            sum += by_part[item * parts + part];
        write_column(a, t, out, start + item, sum);
    }
}

// Leaves the sums of all layers with the first.
INLINE void join_layers(tile t, pack *sums, local pack *shared) {
    const int item = get_local_id(0);
    for (int distance = GROUP / 2; distance >= t.lanes; distance /= 2) {
        EACH (r, ROW_PACKS)
            if (item >= distance && item < 2 * distance)
                shared[r * GROUP + item] = sums[r];
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH (r, ROW_PACKS)
            if (item < distance)
                sums[r] += shared[r * GROUP + item + distance];
    }
}

INLINE void write_rows(columns a, tile t, output out, long i, pack sums) {
    global element *target = out.first + (t.slab * slot_length(a.rows) + i) * out.stride;
    const int count = lanes_above(t, i, a.rows);
    const long stride = out.stride * (1 << t.spread_bits);
    sums = pack_scaled(out.alpha, pack_conjugate_if(out.conjugates, sums));
    if (!is_zero(out.beta))
        sums += pack_scaled(out.beta, load_lanes(target, stride, 0, count));
    store_lanes(target, stride, 0, count, sums);
}

KERNEL void matvec_tiles(COLUMNS(a), TILING, int conjugates, VECTOR(x), scalar alpha, scalar beta, VECTOR(y),
                         long column_slots_offset) {
    local scalar by_item[SUMS_COLUMNS ? CHUNK * GROUP : 1], by_part[SUMS_COLUMNS ? GROUP : 1];
    local pack by_layer[SUMS_ROWS && GROUP > 1 ? ROW_PACKS * GROUP : 1];
    const columns a = COLUMNS_OF(a);
    const tile t = tile_of(a, lane_bits, packs, stripes, slab_width);
    const output for_rows = {y + y_offset, y_stride, alpha, beta, conjugates != 0};
    const output for_columns = {y + y_offset + column_slots_offset, y_stride, alpha, beta,
                                (conjugates != 0) != (FORM == CLMI_FORM_SYMMETRIC)};
    // An empty tile goes through the motions: PoCL 3.1 miscompiles these barriers after an early return.
    if (t.first_col >= t.end_col)
        packs = 0;

    pack x_of_rows[ROW_PACKS], row_sums[ROW_PACKS], row_totals[ROW_PACKS];
    UNROLL_ON_GPU
    for (int r = 0; r < (WIDE_PACKS ? packs : ROW_PACKS); r++) {
        row_sums[r] = x_of_rows[r] = 0;
        if (BANKS_ROWS)
            row_totals[r] = 0;
        if (SUMS_COLUMNS && r < packs)
            x_of_rows[r] =
                load_for_rows(a, t, row_of_pack(t, r), for_columns.conjugates, x, x_offset, x_stride);
    }
    for (long start = t.first_col, terms = CHUNK; start < t.end_col;
         start += CHUNK * t.layers, terms += CHUNK) {
        const long j = start + t.layer;
        scalar x_of_columns[CHUNK];
        column_sum column_sums[CHUNK];
        EACH (c, CHUNK) {
            column_sums[c] = 0;
            x_of_columns[c] =
                SUMS_ROWS ? load_for_column(t, j + c * t.layers, for_rows.conjugates, x, x_offset, x_stride)
                          : ZERO;
        }
        FOR_EACH_PACK(r) {
            const long i = row_of_pack(t, r);
            // Each kind is a constant in its call, and so has code of its own.
            const int kind = kind_of_block(a, t, i, j, 0);
            if (kind == WHOLE_BLOCK)
                add_block(WHOLE_BLOCK, a, t, i, j, x_of_rows[r], x_of_columns, &row_sums[r], column_sums);
            else if (kind == RAGGED_BLOCK)
                add_block(RAGGED_BLOCK, a, t, i, j, x_of_rows[r], x_of_columns, &row_sums[r], column_sums);
        }
        if (BANKS_ROWS && terms % RUN_LENGTH == 0)
            FOR_EACH_PACK(r) {
                BANK_PACK(row_totals[r], row_sums[r]);
            }
        if (SUMS_COLUMNS)
            write_columns(a, t, for_columns, start, column_sums, lane_bits, by_item, by_part);
    }
    if (BANKS_ROWS)
        FOR_EACH_PACK(r) {
            row_sums[r] += row_totals[r];
        }
    if (SUMS_ROWS && GROUP > 1)
        join_layers(t, row_sums, by_layer);
    FOR_EACH_PACK(r) {
        if (SUMS_ROWS && t.layer == 0)
            write_rows(a, t, for_rows, row_of_pack(t, r), row_sums[r]);
    }
}
