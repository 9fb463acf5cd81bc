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

#define TALLY ((global clmi_tally *)(lists + lists_offset))
#define LISTED(i) lists[lists_offset + (long)(sizeof(clmi_tally) / sizeof(int)) + (i)]
#define A_START(row) (ROW_POINTER[row] - base)
#define B_START(row) (b_starts[b_starts_offset + (row)] - b_base)
#define B_COLUMN(entry) (b_columns[b_columns_offset + (entry)] - b_base)
#define B_VALUE(entry) b_values[b_values_offset + (entry)]
#define BEFORE(entry) before[before_offset + (entry)]

// Moves `entry` on to the one of A that has the term, which is before `end`, and gives the term's entry of B.
#define LOCATE(term, entry, end)                                                                             \
    (entry = entry_of_term(before + before_offset, term, entry, (end)-1),                                    \
     B_START(COLUMN(entry)) + (int)((term)-BEFORE(entry)))

// The entry is seldom far from `low`, so the steps first grow and then shrink.
INLINE int entry_of_term(global const long *before, long term, int low, int high) {
    uint step = 1;
    for (; step <= high - low && before[low + step] <= term; step *= 2)
        low += step;
    while (step /= 2)
        low += step <= high - low && before[low + step] <= term ? step : 0;
    return low;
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
