// y += alpha A x for COO, or alpha A^T x for CSR. A work-group of one owns `rounds` times PER_ITEM
// consecutive entries, and adds each run of equal targets at once.

#include "../atomics.cl"

KERNEL void sparse_scatter(PACKED_PRODUCT, int is_csr, int rounds) {
    UNPACK_PRODUCT;
    const int first = get_group_id(0) * rounds * PER_ITEM, end = first + min(rounds * PER_ITEM, nnz - first);
    int csr_row = is_csr ? row_of_entry(ROW_POINTER, base, first, -1, rows) : 0, pending = -1;
    scalar sum = ZERO;
    for (int entry = first; entry < end; entry++) {
        while (is_csr && csr_row < rows && ROW_START(csr_row + 1) <= entry)
            csr_row++;
        const uint row = is_csr ? csr_row : COO_ROW(entry), col = COLUMN(entry);
        if (row >= rows || col >= cols)
            continue;
        const int target = is_csr ? col : row;
        if (target != pending && pending >= 0) {
            add_atomically(&MATRIX_AT(y, pending, 0), scaled(alpha, sum));
            sum = ZERO;
        }
        pending = target;
        sum = multiply_add(VALUE(entry), MATRIX_AT(x, is_csr ? row : col, 0), sum);
    }
    if (pending >= 0)
        add_atomically(&MATRIX_AT(y, pending, 0), scaled(alpha, sum));
}
