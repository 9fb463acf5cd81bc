// Solves L X = alpha B by substitution, for a lower triangle of order at most TILE. The host turns an upper
// triangle into a lower one with negative strides.
//
// A work-group holds L and COLS columns of B in local memory, and goes down them STEP rows at a time: one
// work-item for each column solves those rows, and then all take them out of the rows below. A group with
// fewer work-items than columns gives each SPAN neighbouring ones, which a CPU makes into vectors.

#include "../batch.cl"

#define STEP (TILE < 8 ? TILE : 8)
#define ITEMS_ACROSS (GROUP < COLS ? GROUP : COLS)
#define ITEMS_DOWN (GROUP / ITEMS_ACROSS)
#define SPAN (COLS / ITEMS_ACROSS)

typedef scalar triangle_column[TILE + 1];
typedef scalar solution_row[COLS + 1];

INLINE void subtract_multiple(scalar *sums, scalar factor, local const scalar *solved) {
    UNROLL
    for (int j = 0; j < SPAN; j++)
        sums[j] = multiply_add(-factor, solved[j], sums[j]);
}

// Takes the `count` solved rows from `first` on out of `row`, and then divides it by its diagonal element if
// asked.
INLINE void eliminate(local const triangle_column *l, local solution_row *x, int row, int col, int first,
                      int count, bool divides) {
    scalar sums[SPAN];
    UNROLL
    for (int j = 0; j < SPAN; j++)
        sums[j] = x[row][col + j];
    for (int k = 0; k < count; k++)
        subtract_multiple(sums, l[first + k][row], &x[first + k][col]);
    if (divides) {
        const scalar diagonal = l[row][row];
        UNROLL
        for (int j = 0; j < SPAN; j++)
            sums[j] = divide(sums[j], diagonal);
    }
    UNROLL
    for (int j = 0; j < SPAN; j++)
        x[row][col + j] = sums[j];
}

KERNEL void trsm(int order, long n, scalar alpha, BATCH(a), int conjugate_a, int is_unit, BATCH(b)) {
    local triangle_column l[TILE];
    local solution_row x[TILE];
    const uint groups = ceil_div(n, COLS), matrix = (uint)get_group_id(0) / groups;
    const long first_col = (long)((uint)get_group_id(0) % groups) * COLS;
    const int cols = min(n - first_col, (long)COLS);
    const bool a_by_columns = is_stored_by_columns(a_row_stride, a_col_stride);
    const bool b_by_columns = is_stored_by_columns(b_row_stride, b_col_stride);
    SELECT_MATRIX(a, matrix);
    SELECT_MATRIX(b, matrix);
    b_offset += first_col * b_col_stride;

    FOR_SHARE_OF(index, TILE * TILE) {
        const int i = a_by_columns ? index % TILE : index / TILE,
                  j = a_by_columns ? index / TILE : index % TILE;
        if (i < order && j + is_unit <= i)
            l[j][i] = conjugate_if(conjugate_a, MATRIX_AT(a, i, j));
    }
    FOR_SHARE_OF(index, TILE * COLS) {
        const int i = b_by_columns ? index % TILE : index / COLS,
                  j = b_by_columns ? index / TILE : index % COLS;
        x[i][j] = i < order && j < cols ? scaled(alpha, MATRIX_AT(b, i, j)) : ONE;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const int col = get_local_id(0) % ITEMS_ACROSS * SPAN, line = get_local_id(0) / ITEMS_ACROSS;
    for (int first = 0; first < order; first += STEP) {
#if !ON_CPU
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
