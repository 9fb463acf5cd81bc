// y += alpha A x for COO, or alpha A^T x for CSR. A work-group owns BATCH consecutive entries.
//
// Thousands of work-items retrying on one element of y would take quadratic time. So the group first chains
// its terms into lists by a hash of their target, and each list adds its runs of equal targets at once.

#include "../sparse_atomics.cl"

#define BATCH (GROUP * PER_ITEM)

KERNEL void sparse_scatter(PRODUCT, int is_csr) {
    local scalar terms[BATCH];
    local int targets[BATCH], next[BATCH], heads[BATCH];
    const int item = get_local_id(0), first = get_group_id(0) * BATCH, count = min(BATCH, nnz - first);
    for (int k = item; k < BATCH; k += GROUP)
        heads[k] = -1;
    barrier(CLK_LOCAL_MEM_FENCE);

    // Entries before the first row and after the last are given the rows -1 and `rows`.
    const int low = is_csr ? row_of_entry(ROW_POINTER, base, first, -1, rows) : 0;
    const int high = is_csr ? row_of_entry(ROW_POINTER, base, first + count - 1, -1, rows) : 0;
    for (int k = item; k < count; k += GROUP) {
        const uint row = is_csr ? row_of_entry(ROW_POINTER, base, first + k, low, high) : COO_ROW(first + k);
        const uint col = COLUMN(first + k), target = is_csr ? col : row;
        if (row < rows && col < cols) {
            terms[k] = multiply(VALUE(first + k), MATRIX_AT(x, is_csr ? row : col, 0));
            targets[k] = target;
            next[k] = atomic_xchg(&heads[(target + target / BATCH * 37) % BATCH], k);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int list = item; list < BATCH; list += GROUP)
        for (int k = heads[list]; k >= 0;) {
            const int target = targets[k];
            scalar sum = ZERO;
            for (; k >= 0 && targets[k] == target; k = next[k])
                sum += terms[k];
            add_atomically(&MATRIX_AT(y, target, 0), scaled(alpha, sum));
        }
}
