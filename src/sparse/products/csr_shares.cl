// Divides a CSR product into equal shares, whatever the lengths of the rows.
//
// Write the matrix as one path: a row's entries, then its end, then the next row. Share s is steps
// s * stride to (s + 1) * stride of that path, and sums the rows that end in it. Its first row may have begun
// earlier and its last may go on, so it leaves those two sums as carries, for a later launch to put together.
// Where all rows are short, each share begins with a whole row instead, and there are no carries.

#include "products.cl"

// `starts` has the first row and the first entry of each share, and of the end. `carries` may be NULL.
#define SHARES                                                                                               \
    int share_count, int stride, global int *starts, long starts_offset, global element *carries,            \
        long carries_offset

#define FIRST_ROW(share) starts[starts_offset + 2 * (long)(share)]
#define FIRST_ENTRY(share) starts[starts_offset + 2 * (long)(share) + 1]
#define CARRY_IN(share, column) carries[carries_offset + 2L * (column)*share_count + (share)]
#define CARRY_OUT(share, column) CARRY_IN((long)(share) + share_count, column)
