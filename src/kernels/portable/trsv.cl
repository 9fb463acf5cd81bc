// Solves a triangular system for one vector with one work-group, for any storage. Unknowns are numbered in
// the order that they are found, so every system is lower triangular here, with `reach` diagonals under the
// main one. BLOCK unknowns at a time are found in local memory, and then taken out of the rows that they
// reach.

#include "../columns.cl"

typedef struct {
    columns a;
    bool is_transposed, is_backward, conjugates;
} triangle;

INLINE scalar entry_at(triangle t, long row, long col) {
    const long i = t.is_backward ? t.a.rows - 1 - row : row, j = t.is_backward ? t.a.rows - 1 - col : col;
    return conjugate_if(t.conjugates, t.is_transposed ? column(t.a, i)[j] : column(t.a, j)[i]);
}

// The host reverses x for a backward solve.
KERNEL void trsv(COLUMNS(a), int is_transposed, int is_backward, int conjugates, int is_unit, long reach,
                 VECTOR(x)) {
    local scalar block[BLOCK][BLOCK + 1], rest[BLOCK], found[BLOCK];
    const triangle t = {COLUMNS_OF(a), is_transposed != 0, is_backward != 0, conjugates != 0};
    const int item = get_local_id(0), block_reach = min(reach, (long)BLOCK);
    for (long start = 0; start < a_rows; start += BLOCK) {
        const int size = min(a_rows - start, (long)BLOCK);
        for (int k = item; k < BLOCK * BLOCK; k += GROUP) {
            const int row = is_transposed ? k / BLOCK : k % BLOCK,
                      col = is_transposed ? k % BLOCK : k / BLOCK;
            if (row < size && row - col >= is_unit && row - col <= block_reach)
                block[col][row] = entry_at(t, start + row, start + col);
        }
        for (int row = item; row < size; row += GROUP)
            rest[row] = VECTOR_AT(x, start + row);
        barrier(CLK_LOCAL_MEM_FENCE);

        for (int col = 0; col < size; col++) {
            if (item < BLOCK) {
                const scalar unknown = is_unit ? rest[col] : divide(rest[col], block[col][col]);
                if (item == 0)
                    found[col] = unknown;
                for (int row = col + 1 + item; row < min(size, col + 1 + block_reach); row += GROUP)
                    rest[row] = multiply_add(block[col][row], -unknown, rest[row]);
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }

        for (int row = item; row < size; row += GROUP)
            VECTOR_AT(x, start + row) = found[row];
        for (long row = start + BLOCK + item; row < min(a_rows, start + BLOCK + reach); row += GROUP) {
            scalar sum = VECTOR_AT(x, row);
            if (row - start <= reach) {
                UNROLL_ON_GPU
                for (int col = 0; col < BLOCK; col++)
                    sum = multiply_add(entry_at(t, row, start + col), -found[col], sum);
            } else {
                for (int col = row - start - reach; col < BLOCK; col++)
                    sum = multiply_add(entry_at(t, row, start + col), -found[col], sum);
            }
            VECTOR_AT(x, row) = sum;
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
