// Solves a triangular system for one vector with one work-group, for any storage. Unknowns are numbered in
// the order that they are found, so every system is lower triangular here, with `reach` diagonals under the
// main one. BLOCK unknowns at a time are found in local memory, and then taken out of the rows that they
// reach. Within a block each work-item finds the same STEP unknowns, which is quicker than a barrier for
// each.

#include "triangle.cl"

// By columns. Entries that do not exist are zero, but must not meet an infinite unknown. On the diagonal they
// are one.
typedef scalar block_column[BLOCK + 1];

INLINE void load_block(triangle t, local block_column *block, long start, int size, int is_unit, int reach) {
    for (int k = get_local_id(0); k < BLOCK * BLOCK / STEP; k += GROUP) {
        const int row = k % BLOCK, first = k / BLOCK * STEP;
        cursor c = cursor_at(t, start + row, start + first);
        UNROLL
        for (int col = first; col < first + STEP; col++) {
            const bool exists = row < size && row - col >= is_unit && row - col <= reach;
            const scalar entry = take(t, &c, exists);
            block[col][row] = !exists && row == col ? ONE : entry;
        }
    }
}

// What is left of a row once the `count` unknowns from `first` on are taken out.
INLINE scalar rest_of_row(local block_column *block, local scalar *rest, int row, int first, int count,
                          const scalar unknowns[STEP], int reach) {
    scalar sum = rest[row];
    EACH (i, STEP)
        if (i < count)
            sum = multiply_add(block[first + i][row], row - first - i <= reach ? -unknowns[i] : ZERO, sum);
    return sum;
}

INLINE void find_unknowns(local block_column *block, local scalar *rest, local scalar *found, int first,
                          int is_unit, int reach) {
    const int item = get_local_id(0);
    scalar unknowns[STEP];
    EACH (i, STEP) {
        const scalar sum = rest_of_row(block, rest, first + i, first, i, unknowns, reach);
        unknowns[i] = is_unit ? sum : divide(sum, block[first + i][first + i]);
    }
    for (int row = first + STEP + item; row < BLOCK; row += GROUP)
        rest[row] = rest_of_row(block, rest, row, first, STEP, unknowns, reach);
    EACH (i, STEP)
        if (item == 0)
            found[first + i] = unknowns[i];
}

// The host reverses x for a backward solve.
KERNEL void trsv(COLUMNS(a), int is_transposed, int is_backward, int conjugates, int is_unit, long reach,
                 VECTOR(x)) {
    local block_column block[BLOCK];
    local scalar rest[BLOCK], found[BLOCK];
    const triangle t = {COLUMNS_OF(a), is_transposed != 0, is_backward != 0, conjugates != 0};
    const int item = get_local_id(0), block_reach = min(reach, (long)BLOCK);
    for (long start = 0; start < a_rows; start += BLOCK) {
        const int size = min(a_rows - start, (long)BLOCK);
        for (int row = item; row < BLOCK; row += GROUP)
            rest[row] = row < size ? VECTOR_AT(x, start + row) : ZERO;
        load_block(t, block, start, size, is_unit, block_reach);
        barrier(CLK_LOCAL_MEM_FENCE);

        for (int first = 0; first < size; first += STEP) {
            if (item < BLOCK)
                find_unknowns(block, rest, found, first, is_unit, block_reach);
            barrier(CLK_LOCAL_MEM_FENCE);
        }

        for (int row = item; row < size; row += GROUP)
            VECTOR_AT(x, start + row) = found[row];
        for (long row = start + BLOCK + item; row < min(a_rows, start + BLOCK + reach); row += GROUP) {
            const int first = max(row - start - reach, 0L);
            scalar sum = VECTOR_AT(x, row), entries[BLOCK];
            cursor c = cursor_at(t, row, start);
            EACH (col, BLOCK)
                entries[col] = take(t, &c, col >= first);
            EACH (col, BLOCK)
                sum = multiply_add(entries[col], col >= first ? -found[col] : ZERO, sum);
            VECTOR_AT(x, row) = sum;
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
