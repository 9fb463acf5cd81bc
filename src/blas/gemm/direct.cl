// gemm without local memory. It serves tiny matrices and batches of them, k = 0, and devices on which no tile
// fits. A work-item has one element of C, or in a wider C a few of one row, which share their loads of A.

#include "../../core/program/quotient.cl"
#include "elements.cl"

// Columns beyond the last repeat it.
#define MULTIPLY(COLS)                                                                                       \
    _Pragma("unroll 4") for (long p = 0; p < k; p++, from_a += a_col_stride, from_b += b_row_stride) {       \
        const scalar x = conjugate_if(conjugate_a, load_element(from_a));                                    \
        UNROLL                                                                                               \
        for (int j = 0; j < (COLS); j++) {                                                                   \
            const scalar y = load_element(from_b + min(j, cols - 1) * b_col_stride);                         \
            sums[j] = multiply_add(x, conjugate_if(conjugate_b, y), sums[j]);                                \
        }                                                                                                    \
    }

KERNEL void gemm_direct(STRIDED_PARAMETERS FUSION_PARAMETERS) {
    const int width = n > CLMI_DIRECT_COLS ? CLMI_DIRECT_COLS : 1;
    const long strips = width > 1 ? (n - 1) / CLMI_DIRECT_COLS + 1 : n;
    const long index = get_global_id(0), line = quotient(index, m), batch = quotient(line, strips);
    const long row = index - line * m, col = (line - batch * strips) * width;
    const int cols = min(n - col, (long)width);
    if (batch >= batch_count)
        return;
    global const element *from_a = &MATRIX_AT(a, row, 0) + steps_to(FUSION, CLMI_OF_A, batch) * a_step;
    global const element *from_b = &MATRIX_AT(b, 0, col) + steps_to(FUSION, CLMI_OF_B, batch) * b_step;
    scalar sums[CLMI_DIRECT_COLS] = {ZERO, ZERO, ZERO, ZERO};
    if (width == 1) {
        MULTIPLY(1)
    } else {
        MULTIPLY(CLMI_DIRECT_COLS)
    }
    c += c_offset + steps_to(FUSION, CLMI_OF_C, batch) * c_step + row + col * ldc;
    EACH (j, CLMI_DIRECT_COLS)
        if (j < cols && in_part(part, row, col + j))
            update_output(c + j * ldc, alpha, sums[j], beta, ending_at(FUSION, batch, row, col + j));
}
