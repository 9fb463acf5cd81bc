// Solves L X = alpha B by substitution, for a lower triangle of order at most TILE. The host turns an upper
// triangle into a lower one with negative strides.
//
// A work-group holds L and COLS columns of B in local memory, and goes down them STEP rows at a time: one
// work-item for each column solves those rows, and then all take them out of the rows below. A group with
// fewer work-items than columns gives each SPAN neighbouring ones, which a CPU makes into vectors.

#include "../../core/program/batch.cl"

#define STEP (TILE < 8 ? TILE : 8)
#define ITEMS_ACROSS (GROUP < COLS ? GROUP : COLS)
#define ITEMS_DOWN (GROUP / ITEMS_ACROSS)
#define SPAN (COLS / ITEMS_ACROSS)
#define LINES_AT_ONCE ((GROUP + TILE - 1) / TILE)
#define LOADS_AT_ONCE (GROUP == 1 ? 1 : 16)

typedef scalar triangle_column[TILE + 1];
typedef scalar solution_row[COLS + 1];

INLINE void subtract_multiple(scalar *sums, scalar factor, local const scalar *solved) {
    EACH (j, SPAN)
        sums[j] = multiply_add(-factor, solved[j], sums[j]);
}

// Takes the `count` solved rows from `first` on out of `row`, and then divides it by its diagonal element if
// asked.
INLINE void eliminate(local const triangle_column *l, local solution_row *x, int row, int col, int first,
                      int count, bool divides) {
    scalar sums[SPAN];
    EACH (j, SPAN)
        sums[j] = x[row][col + j];
    for (int k = 0; k < count; k++)
        subtract_multiple(sums, l[first + k][row], &x[first + k][col]);
    if (divides) {
        const scalar diagonal = l[row][row];
        EACH (j, SPAN)
            sums[j] = divide(sums[j], diagonal);
    }
    EACH (j, SPAN)
        x[row][col + j] = sums[j];
}

// A work-item starts LOADS_AT_ONCE loads before it stores the first, so that it waits for memory once. What
// is not stored is never used, but as a one it is harmless to divide by.
INLINE void load_triangle(local triangle_column *l, MATRIX(a), int order, bool conjugates, int is_unit) {
    const bool by_columns = is_stored_by_columns(a_row_stride, a_col_stride);
    const long along_stride = by_columns ? a_row_stride : a_col_stride,
               across_stride = by_columns ? a_col_stride : a_row_stride;
    for (int along = get_local_id(0) % TILE; along < order; along += GROUP)
        for (int first = (uint)get_local_id(0) / TILE; first < order;
             first += LOADS_AT_ONCE * LINES_AT_ONCE) {
            global const element *line = a + a_offset + along * along_stride;
            scalar values[LOADS_AT_ONCE];
            UNROLL
            for (int k = 0, across = first; k < LOADS_AT_ONCE; k++, across += LINES_AT_ONCE) {
                const bool is_stored =
                    across < order && (by_columns ? along - across : across - along) >= is_unit;
                values[k] = is_stored ? line[across * across_stride] : ONE;
            }
            UNROLL
            for (int k = 0, across = first; k < LOADS_AT_ONCE; k++, across += LINES_AT_ONCE)
                if (across < TILE)
                    l[by_columns ? across : along][by_columns ? along : across] =
                        conjugate_if(conjugates, values[k]);
        }
}

KERNEL void trsm(int order, long n, scalar alpha, BATCH(a), int conjugate_a, int is_unit, BATCH(b)) {
    local triangle_column l[TILE];
    local solution_row x[TILE];
    const uint groups = ceil_div(n, COLS), matrix = (uint)get_group_id(0) / groups;
    const long first_col = (long)((uint)get_group_id(0) % groups) * COLS;
    const int cols = min(n - first_col, (long)COLS);

    const bool b_by_columns = is_stored_by_columns(b_row_stride, b_col_stride);
    SELECT_MATRIX(a, matrix);
    SELECT_MATRIX(b, matrix);
    b_offset += first_col * b_col_stride;

    load_triangle(l, a, a_offset, a_row_stride, a_col_stride, order, conjugate_a, is_unit);
    FOR_SHARE_OF(index, TILE * COLS) {
        const int i = b_by_columns ? index % TILE : index / COLS,
                  j = b_by_columns ? index / TILE : index % COLS;
        x[i][j] = scaled(alpha, MATRIX_AT(b, min(i, order - 1), min(j, cols - 1)));
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    const int col = get_local_id(0) % ITEMS_ACROSS * SPAN, line = (uint)get_local_id(0) / ITEMS_ACROSS;
    for (int first = 0; first < order; first += STEP) {
// Only where that keeps the code small.
#if SPAN == 1
        UNROLL
#endif
        for (int k = 0; k < STEP; k++)
            if (line == 0 && first + k < order)
                eliminate(l, x, first + k, col, first, k, !is_unit);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int row = first + STEP + line; row < order; row += ITEMS_DOWN)
            eliminate(l, x, row, col, first, STEP, false);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    FOR_SHARE_OF(index, TILE * COLS) {
        const int i = b_by_columns ? index % TILE : index / COLS,
                  j = b_by_columns ? index / TILE : index % COLS;
        if (i < order && j < cols)
            MATRIX_AT(b, i, j) = x[i][j];
    }
}
