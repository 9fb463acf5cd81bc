// gemm with one work-item for each element of C, and no local memory. It serves the smallest problems,
// k = 0, and devices on which no tile fits.

#include "../gemm_common.cl"

KERNEL void gemm_direct(long m, long n, long k, long batch_count, scalar alpha, MATRIX(a), long a_step,
                        MATRIX(b), long b_step, scalar beta, global output *c, long c_offset, long ldc,
                        long c_step, int conjugate_a, int conjugate_b, int part) {
    const long index = get_global_id(0), line = index / m, batch = line / n;
    const long row = index - line * m, col = line - batch * n;
    if (batch >= batch_count || !in_part(part, row, col))
        return;
    a_offset += batch * a_step;
    b_offset += batch * b_step;
    scalar sum = ZERO;
    for (long p = 0; p < k; p++)
        sum = multiply_add(conjugate_if(conjugate_a, load_element(&MATRIX_AT(a, row, p))),
                           conjugate_if(conjugate_b, load_element(&MATRIX_AT(b, p, col))), sum);
    update_output(c + c_offset + batch * c_step + row + col * ldc, alpha, sum, beta);
}
