// Turns a run of row exchanges into moves that can all be made at once.
//
// Exchange k, for k < count, is of row k with row partners[k]. A row outside the run only ever receives what
// began inside it. So the whole effect is: each row of the run takes its origin's old contents, and gives its
// own to its destination if that is outside the run.

#include "../../core/program/batch.cl"

INLINE int after_exchange(int row, int k, int partner) {
    return row == k ? partner : row == partner ? k : row;
}

INLINE int destination_of(int row, local const int *partners, int count) {
    for (int k = 0; k < count; k++)
        row = after_exchange(row, k, partners[k]);
    return row;
}

INLINE int origin_of(int row, local const int *partners, int count) {
    for (int k = count - 1; k >= 0; k--)
        row = after_exchange(row, k, partners[k]);
    return row;
}
