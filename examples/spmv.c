/* Multiplies a Matrix Market file's matrix by a known vector on the device, and prints sums of the result. */

#include "sparse_problem.h"

int main(int argc, char **argv) {
    const problem p = open_problem(argc, argv);
    double *y = download(&p, p.y, p.rows);
    long double sums[2] = {0, 0}, norm = 0;
    for (clm_int i = 0; i < p.rows * p.parts; i++) {
        sums[i % p.parts] += y[i];
        norm = hypotl(norm, y[i]);
    }
    printf("rows=%lld cols=%lld nnz=%lld sum_re=%.17g sum_im=%.17g norm2=%.17g\n", (long long)p.rows,
           (long long)p.cols, (long long)p.nnz, (double)sums[0], (double)sums[1], (double)norm);
    free(y);
    close_problem(&p);
    return 0;
}
