/* A gemm with random operands and its reference result. */

#ifndef GEMM_CASE_H
#define GEMM_CASE_H

#include "operand.h"

typedef struct gemm_case {
    clm_type type, output_type;
    clm_layout layout;
    clm_transpose trans_a, trans_b;
    clm_int m, n, k, batch_count;
    wide alpha, beta;
    int uplo;                  /* 0, or the only triangle of C that is updated */
    long double input_epsilon; /* if the kernel may round A and B */

    /* Set by gemm_prepare. The matrices of a batch share one operand, with NaN between them. */
    operand a, b, c;
    clm_int stride_a, stride_b, stride_c;
} gemm_case;

/* One product with random layout, transposes and factors. */
gemm_case gemm_random(clm_type type, clm_int m, clm_int n, clm_int k);

/* Begins a test case, and uploads the operands. What must not be read is NaN. */
void gemm_prepare(clm_handle h, gemm_case *g, const char *label);

/* Calls the public function that suits the case. */
clm_status gemm_call(clm_handle h, const gemm_case *g);

/* Verifies all three operands and frees them. */
void gemm_finish(gemm_case *g);

#endif
