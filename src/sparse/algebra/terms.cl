// What the kernels of C = A B share. A term is the product of an entry of A with one of B. Terms are numbered
// in the order of A's entries, and `before` has the number of each entry's first. So a row's work-items can
// share its terms evenly, however unlike the rows of B are.

#include "../products/products.cl"
#include "enums.h"

// The host's clmi_multiplication. SPARSE_ARRAYS is A.
#define FACTORS                                                                                              \
    SPARSE_ARRAYS, int b_cols, int b_base, global const element *b_values, long b_values_offset,             \
        global const int *b_starts, long b_starts_offset, global const int *b_columns,                       \
        long b_columns_offset, global const long *before, long before_offset, global int *lists,             \
        long lists_offset, global int *c_starts, global int *c_columns, global element *c_values
#define PASS_OPERANDS                                                                                        \
    rows, cols, nnz, base, values, values_offset, row_data, row_data_offset, col_idx, col_idx_offset,        \
        b_cols, b_base, b_values, b_values_offset, b_starts, b_starts_offset, b_columns, b_columns_offset,   \
        before, before_offset, lists, lists_offset

#define TALLY ((global clmi_tally *)(lists + lists_offset))
#define LISTED(i) lists[lists_offset + (long)(sizeof(clmi_tally) / sizeof(int)) + (i)]
#define A_START(row) (ROW_POINTER[row] - base)
#define B_START(row) (b_starts[b_starts_offset + (row)] - b_base)
#define B_COLUMN(entry) (b_columns[b_columns_offset + (entry)] - b_base)
#define B_VALUE(entry) b_values[b_values_offset + (entry)]
#define BEFORE(entry) before[before_offset + (entry)]

// How many entries further on the term lies, of at most `most`. It is seldom far, so the steps first grow and
// then shrink.
INLINE int entries_to_term(global const long *before, long term, uint most) {
    uint step = 1, left = most;
    for (; step <= left && before[step] <= term; step *= 2)
        before += step, left -= step;
    while (step /= 2) {
        const uint further = min(step, left), moved = before[further] <= term ? further : 0;
        before += moved, left -= moved;
    }
    return most - left;
}

#define RUN 4

// A work-item's way through the terms of a row, of which its team has yet to take those from `term` to
// `last`. It takes a run at a time, so that it waits for their loads together. A short run repeats its last
// term.
typedef struct walk {
    long term, last;
    int entry, end; // of A
    int count, a_entries[RUN], b_entries[RUN];
} walk;

#define WALK(row)                                                                                            \
    { BEFORE(A_START(row)), BEFORE(A_START((row) + 1)), A_START(row), A_START((row) + 1) }

// Says whether the work-item, one of 2^bits, has got any terms.
#define TAKE_RUN(w, lane, bits)                                                                              \
    take_run(&w, lane, bits, before + before_offset, col_idx + col_idx_offset, base,                         \
             b_starts + b_starts_offset, b_base)

INLINE bool take_run(walk *w, int lane, int bits, global const long *before, global const int *a_columns,
                     int base, global const int *b_starts, int b_base) {
    const int all = min(w->last - w->term, (long)RUN << bits), run = (all + (1 << bits) - 1) >> bits;
    const long first = w->term + lane * run;
    w->term += all;
    w->count = min(all - lane * run, run);
    if (w->count <= 0)
        return false;
    // The terms that the entry has left.
    int left = 1;
    EACH (i, RUN) {
        const bool moves = i < w->count && --left == 0;
        if (i > 0 && moves)
            left = before[++w->entry + 1] - (first + i);
        // Within a run, only an empty row of B calls for a search.
        if (left == 0) {
            w->entry += entries_to_term(before + w->entry, first + i, w->end - 1 - w->entry);
            left = before[w->entry + 1] - (first + i);
        }
        w->a_entries[i] = w->entry;
        w->b_entries[i] = -left - b_base;
    }
    EACH (i, RUN)
        w->b_entries[i] += b_starts[a_columns[w->a_entries[i]] - base + 1];
    return true;
}

INLINE int lowest_bit(uint word) {
    return popcount(~word & (word - 1));
}

#define GROUP_BITS (31 - clz((int)GROUP))

// The 2^bits work-items that share a row. The last teams of a bin may have the row -1.
typedef struct team {
    int bits, row;
} team;

// A group's teams are all of one bin, and the bins with the most work start first.
INLINE team find_team(global const int *lists, long lists_offset) {
    global const int *counts = lists + lists_offset;
    int group = get_group_id(0), first = counts[CLMI_GIANT_BIN] + counts[CLMI_LONG_BIN], bits = GROUP_BITS;
    for (; bits > 0; bits--) {
        const int groups = (((long)counts[bits] << bits) + GROUP - 1) / GROUP;
        if (group < groups)
            break;
        group -= groups;
        first += counts[bits];
    }
    const long index = ((long)group * GROUP + (long)get_local_id(0)) >> bits;
    const team found = {bits, index < counts[bits] ? LISTED(first + index) : -1};
    return found;
}
