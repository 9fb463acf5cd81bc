// Row interchanges by runs of up to RUN pivots. One kernel works out where the rows go. Then a work-group
// makes all the moves of a column at once, so that each cache line comes from memory once for the whole run,
// where short runs would fetch it for each.

#include "pivots.cl"

#define PER_ITEM (RUN / GROUP)

KERNEL void trace_rows(int rows, int top, int count, int in_reverse, PIVOTS, global int2 *traces,
                       long traces_offset) {
    local int partners[RUN];
    for (int k = get_local_id(0); k < count; k += GROUP)
        partners[k] = partner_of(k, VECTOR_AT(pivots, k), top, rows);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < count)
        traces[traces_offset + get_global_id(0)] = trace_row(get_global_id(0), partners, count, in_reverse);
}

// A is the run's first row, and its columns are contiguous.
KERNEL void move_rows(int count, MATRIX(a), global const int2 *traces, long traces_offset) {
    global element *column = &MATRIX_AT(a, 0, (long)get_group_id(0));
    scalar taken[PER_ITEM], given[PER_ITEM];
    int targets[PER_ITEM];
    UNROLL
    for (int i = 0, row = get_local_id(0); i < PER_ITEM; i++, row += GROUP) {
        const int2 trace = row < count ? traces[traces_offset + row] : (int2)(0);
        targets[i] = trace.y;
        taken[i] = row < count ? column[trace.x] : ZERO;
        given[i] = row < count ? column[row] : ZERO;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    UNROLL
    for (int i = 0, row = get_local_id(0); i < PER_ITEM; i++, row += GROUP) {
        if (row < count)
            column[row] = taken[i];
        if ((uint)targets[i] >= count)
            column[targets[i]] = given[i];
    }
}
