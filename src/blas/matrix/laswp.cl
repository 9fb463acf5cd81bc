// Row interchanges. A work-group owns `share` columns and takes the pivots GROUP at a time, one row of the
// run for each work-item: exchanges made one after another would each wait for memory. It works out where the
// rows go once for all its columns, and moves them in COLS columns at a time.

#include "pivots.cl"

#define PAST_GAP(col) ((col) < gap_start ? (col) : (col) + gap)

// Exchanges row first + k with the one-based row pivots[k * pivots_stride], for k < count. Passes over the
// `gap` columns from gap_start on, which `cols` does not count.
KERNEL void laswp(int rows, long cols, int share, long gap_start, long gap, BATCH(a), int first, int count,
                  int in_reverse, PIVOTS, long pivots_step) {
    local int partners[GROUP];
    const uint groups = ceil_div(cols, share), matrix = (uint)get_group_id(0) / groups;
    const long first_col = (long)((uint)get_group_id(0) % groups) * share,
               end_col = min(first_col + share, cols);
    const int item = get_local_id(0), runs = ceil_div(count, GROUP);
    SELECT_MATRIX(a, matrix);
    pivots_offset += matrix * pivots_step;

    for (int run = 0; run < runs; run++) {
        const int done = (in_reverse ? runs - 1 - run : run) * GROUP, length = min(count - done, GROUP);
        const long top = first + done;
        const int pivot = item < length ? VECTOR_AT(pivots, done + item) : 0;
        partners[item] = partner_of(item, pivot, top, rows);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

        const int2 trace = trace_row(item, partners, length, in_reverse);
        const int from = trace.x, to = trace.y;
        const bool takes = item < length && from != item, gives = item < length && (to < 0 || to >= length);
        for (long col = first_col; col < end_col; col += COLS) {
            scalar taken[COLS], given[COLS];
            EACH (j, COLS)
                if (takes && col + j < end_col) {
                    taken[j] = MATRIX_AT(a, top + from, PAST_GAP(col + j));
                    given[j] = MATRIX_AT(a, top + item, PAST_GAP(col + j));
                }
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            EACH (j, COLS)
                if (takes && col + j < end_col) {
                    MATRIX_AT(a, top + item, PAST_GAP(col + j)) = taken[j];
                    if (gives)
                        MATRIX_AT(a, top + to, PAST_GAP(col + j)) = given[j];
                }
        }
    }
}
