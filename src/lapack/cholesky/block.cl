// The Cholesky factor of a diagonal block of order at most TILE. One work-group owns a matrix. Its work-items
// form a grid that repeats over the block, and keep their elements in registers. Once a column is final, its
// owners put it in local memory, and all take it out of the later columns.
//
// The columns are left unscaled until the end, as in L D L^H. So a step needs one barrier, and no square
// root. Only a small matrix takes the root first and divides by it, as the reference does.

#include "../common/common.cl"

#define ITEMS_DOWN (GROUP < TILE / 4 ? GROUP : TILE / 4)
#define ITEMS_ACROSS (GROUP / ITEMS_DOWN)
#define ROWS_HELD (TILE / ITEMS_DOWN)
#define COLS_HELD (TILE / ITEMS_ACROSS)
#define ROW_OF(i) ((int)get_local_id(0) % ITEMS_DOWN + (i)*ITEMS_DOWN)
#define COL_OF(j) ((int)get_local_id(0) / ITEMS_DOWN % ITEMS_ACROSS + (j)*ITEMS_ACROSS)

// Goes over the held columns, of which only first .. end - 1 matter. Registers need a loop of constant
// length, but a work-item that holds every column keeps them in memory, and passes over the others.
#define FOR_HELD_COLUMNS(j, first, end)                                                                      \
    for (int j = ITEMS_ACROSS == 1 ? (first) : 0; j < (ITEMS_ACROSS == 1 ? (end) : COLS_HELD); j++)

typedef scalar held_column[ROWS_HELD];
typedef scalar finished_column[TILE + 1];

INLINE void publish_column(const held_column *held, int col, local finished_column *finished) {
    FOR_HELD_COLUMNS(j, col, col + 1) {
        if (COL_OF(j) == col) {
            // Left as a loop, this copy crashes PoCL 3's compiler.
            EACH (i, ROWS_HELD)
                finished[col][ROW_OF(i)] = held[j][i];
        }
    }
}

// Elements above the diagonal, or past the order, are updated too: that is quicker than asking, and none is
// used. Only the finished columns would grow without bound, on which a CPU could trap.
INLINE scalar mirrored_entry(local const scalar *column, int j, int step) {
    return ON_CPU && COL_OF(j) <= step ? ZERO : conjugate(column[COL_OF(j)]);
}

INLINE void eliminate(held_column *held, int order, int step, local const scalar *column, real diagonal) {
    const real boost = pivot_boost(from_real(diagonal)), reciprocal = 1 / (diagonal * boost);
    scalar multipliers[ROWS_HELD];
    for (int i = 0; i < ROWS_HELD; i++)
        multipliers[i] = column[ROW_OF(i)] * boost * reciprocal;
    FOR_HELD_COLUMNS(j, step + 1, order) {
        const scalar mirrored = -mirrored_entry(column, j, step);
        for (int i = 0; i < ROWS_HELD; i++)
            held[j][i] = multiply_add(multipliers[i], mirrored, held[j][i]);
    }
}

#define SMALL_ROWS_HELD (ROWS_HELD * ITEMS_DOWN <= SMALL_ORDER ? ROWS_HELD : SMALL_ORDER / ITEMS_DOWN)

INLINE void eliminate_small(held_column *held, int order, int step, local const scalar *column,
                            real diagonal) {
    const real root = sqrt(fabs(diagonal));
    scalar multipliers[SMALL_ROWS_HELD];
    for (int i = 0; i < SMALL_ROWS_HELD; i++)
        multipliers[i] = divide_by_real(column[ROW_OF(i)], root);
    FOR_HELD_COLUMNS(j, step + 1, order) {
        if (j * ITEMS_ACROSS < SMALL_ORDER) {
            const scalar mirrored = divide_by_real(mirrored_entry(column, j, step), root);
            for (int i = 0; i < SMALL_ROWS_HELD; i++)
                held[j][i] -= rounded_product(multipliers[i], mirrored);
        }
    }
}

// `top` is the block's place in the whole matrix. The host solves with a block even if it failed. On a
// CPU, which could trap on that, the columns that were not factored get an infinite diagonal, and give zeros.
KERNEL void potrf(int order, int top, BATCH(a), global int *infos, long infos_offset) {
    local finished_column finished[TILE];

    held_column held[COLS_HELD];
    global int *info = infos + infos_offset + get_group_id(0);
    const bool has_failed = top > 0 && *info != 0, is_small = top == 0 && order <= SMALL_ORDER;
    SELECT_MATRIX(a, get_group_id(0));
    FOR_HELD_COLUMNS(j, 0, order) {
        for (int i = 0; i < ROWS_HELD; i++)
            held[j][i] =
                COL_OF(j) <= ROW_OF(i) && ROW_OF(i) < order ? MATRIX_AT(a, ROW_OF(i), COL_OF(j)) : ZERO;
    }

    int factored = 0;
    for (int step = 0; step < order; step++) {
        publish_column(held, step, finished);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const real diagonal = real_part(finished[step][step]);
        factored += factored == step && diagonal > 0 && !has_failed;
        if (is_small)
            eliminate_small(held, order, step, finished[step], factored > step ? diagonal : INFINITY);
        else
            eliminate(held, order, step, finished[step], factored > step ? diagonal : INFINITY);
    }

    for (int col = COL_OF(0); col < factored; col += ITEMS_ACROSS) {
        const real root = sqrt(real_part(finished[col][col]));
        for (int row = col + ROW_OF(0); row < order; row += ITEMS_DOWN)
            MATRIX_AT(a, row, col) = row == col ? from_real(root) : divide_by_real(finished[col][row], root);
    }
    for (int col = factored + get_local_id(0); ON_CPU && col < order; col += GROUP)
        MATRIX_AT(a, col, col) = from_real(INFINITY);
    if (get_local_id(0) == 0 && !has_failed)
        *info = factored == order ? 0 : top + factored + 1;
}
