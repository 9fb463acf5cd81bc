// Row interchanges. A work-group owns COLS columns and takes the pivots GROUP at a time, one row of the run
// for each work-item: exchanges made one after another would each wait for memory.

#include "pivots.cl"

// Exchanges row first + k with the one-based row pivots[k * pivots_stride], for k < count. Passes over the
// `gap` columns from gap_start on, which `cols` does not count.
KERNEL void laswp(int rows, long cols, long gap_start, long gap, BATCH(a), int first, int count,
                  int in_reverse, global const int *pivots, long pivots_offset, long pivots_stride,
                  long pivots_step) {
    local int partners[GROUP];
    const uint groups = ceil_div(cols, COLS), matrix = (uint)get_group_id(0) / groups;
    const long first_col = (long)((uint)get_group_id(0) % groups) * COLS;
    const int item = get_local_id(0), runs = ceil_div(count, GROUP);
    SELECT_MATRIX(a, matrix);
    pivots_offset += matrix * pivots_step;
    long starts[COLS];
    UNROLL
    for (int j = 0; j < COLS; j++)
        starts[j] = a_offset + (first_col + j + (first_col + j < gap_start ? 0 : gap)) * a_col_stride;

    for (int run = 0; run < runs; run++) {
        const int done = (in_reverse ? runs - 1 - run : run) * GROUP, length = min(count - done, GROUP);
        const long top = first + done;
        const int pivot = item < length ? VECTOR_AT(pivots, done + item) : 0;
        partners[item] = pivot >= 1 && pivot <= rows ? pivot - 1 - top : item;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

        const int origin = origin_of(item, partners, length),
                  destination = destination_of(item, partners, length);
        const int from = in_reverse ? destination : origin, to = in_reverse ? origin : destination;
        const bool takes = item < length && from != item, gives = item < length && (to < 0 || to >= length);
        scalar taken[COLS], given[COLS];
        UNROLL
        for (int j = 0; j < COLS; j++)
            if (takes && first_col + j < cols) {
                taken[j] = a[starts[j] + (top + from) * a_row_stride];
                given[j] = a[starts[j] + (top + item) * a_row_stride];
            }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        UNROLL
        for (int j = 0; j < COLS; j++)
            if (takes && first_col + j < cols) {
                a[starts[j] + (top + item) * a_row_stride] = taken[j];
                if (gives)
                    a[starts[j] + (top + to) * a_row_stride] = given[j];
            }
    }
}
