// Factors a strip of a few columns with one worker, a vector of rows at a time. The matrix is stored by
// columns, and has at least SPAN rows: the last vector of a column is moved up to end with it, and masked.

#include "../../../blas/level3/cpu/slivers.cl"

#define STRIP REAL_COLS

#if IS_DOUBLE
typedef long lane_integer;
typedef PASTE(long, LANES) lane_integers;
#else
typedef int lane_integer;
typedef PASTE(int, LANES) lane_integers;
#endif

typedef union {
    lanes whole;
    real each[LANES];
} split_reals;

typedef union {
    lane_integers whole;
    lane_integer each[LANES];
} split_integers;

typedef struct {
    global element *first;
    long ld;
    int rows;
    global int *pivots; // one-based
} matrix;

INLINE global unaligned_lanes *lanes_at(matrix a, int row, long col) {
    return (global unaligned_lanes *)(a.first + row + col * a.ld);
}

// The row of each lane, in the vector from `row` on. As a mask, it selects the negative ones.
INLINE lane_integers rows_from(int row) {
    split_integers rows;
    FOR_EACH (lane, LANES, LANES)
        rows.each[lane] = lane / PARTS;
    return rows.whole + (lane_integer)row;
}

// The first row from `col` down with the largest element of that column. NaN never wins, unless all are NaN.
INLINE int find_pivot(matrix a, int col) {
    lanes most = -1;
    lane_integers where = col;
    for (int i = col; i < a.rows; i += SPAN) {
        const int row = min(i, a.rows - SPAN);
        lanes sizes = fabs(*lanes_at(a, row, col));
#if IS_COMPLEX
        sizes.even = sizes.odd = sizes.even + sizes.odd;
#endif
        sizes = rows_from(row - i) ? (lanes)(-1) : sizes;
        where = sizes > most ? rows_from(row) : where;
        most = sizes > most ? sizes : most;
    }
    const split_reals largest = {most};
    const split_integers holders = {where};
    int best = 0;
    for (int lane = PARTS; lane < LANES; lane += PARTS)
        if (largest.each[lane] > largest.each[best] ||
            (largest.each[lane] == largest.each[best] && holders.each[lane] < holders.each[best]))
            best = lane;
    return holders.each[best];
}

// Makes column `col` into multipliers, and takes the pivot's row out of the `later` columns after it.
INLINE void eliminate_below(matrix a, int col, int later) {
    const scalar pivot = a.first[col + col * a.ld];
    scalar above[STRIP - 1];
    FOR_EACH (j, later, STRIP - 1)
        above[j] = -a.first[col + (col + 1 + j) * a.ld];
    for (int i = col + 1; i < a.rows; i += SPAN) {
        const int row = min(i, a.rows - SPAN);
        const lane_integers is_done = rows_from(row - i);
        const lanes own = *lanes_at(a, row, col),
                    multipliers = divided_lanes(is_done ? (lanes)(0) : own, pivot);
        *lanes_at(a, row, col) = is_done ? own : multipliers;
        FOR_EACH (j, later, STRIP - 1) {
            global unaligned_lanes *target = lanes_at(a, row, col + 1 + j);
            const lanes before = *target, after = add_multiple(above[j], multipliers, before);
            *target = is_done ? before : after;
        }
    }
}

// Applies the pivots from `top` up to `bottom` to the columns from `col` up to `end_col`.
INLINE void exchange_rows(matrix a, int top, int bottom, long col, long end_col) {
    for (; col < end_col; col++) {
        global element *column = a.first + col * a.ld;
        NO_UNROLL
        for (int row = top; row < bottom; row++) {
            const int other = a.pivots[row] - 1;
            const scalar displaced = column[row];
            PREFETCH(column + a.ld + other);
            column[row] = column[other];
            column[other] = displaced;
        }
    }
}

// Returns the first column with a zero pivot, counted from 1, or 0. A zero pivot has only zeros below it.
INLINE int factor_strip(matrix a, int top, int end) {
    int first_zero = 0;
    for (int col = top; col < end; col++) {
        a.pivots[col] = find_pivot(a, col) + 1;
        exchange_rows(a, col, col + 1, top, end);
        if (!is_zero(a.first[col + col * a.ld]))
            eliminate_below(a, col, end - col - 1);
        else if (!first_zero)
            first_zero = col - top + 1;
    }
    return first_zero;
}
