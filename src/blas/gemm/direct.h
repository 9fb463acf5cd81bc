/* The gemm that needs nothing of the device: one work-item for each element of C. */

#ifndef CLMI_BLAS_GEMM_DIRECT_H
#define CLMI_BLAS_GEMM_DIRECT_H

#include "../../core/core.h"
#include "problem.h"

/* Whether a tile would be mostly padding. */
static int clmi_is_tiny(clm_handle h, const clmi_gemm *gemm) {
    (void)h;
    return gemm->m * gemm->n <= (clmi_size_of(gemm->type) <= 4 ? 144 : 36) && gemm->k <= 32;
}

/* A lone tiny product costs only its launch on any kernel, so it can stay with a faster family, whose other
   kernels are likely to be built already. */
CLMI_SHARED int clmi_is_tiny_batch(clm_handle h, const clmi_gemm *gemm) {
    return gemm->batch_count > 1 && clmi_is_tiny(h, gemm);
}

/* Always settles the call. */
static int clmi_gemm_direct(clm_handle h, const clmi_gemm *gemm) {
    const clmi_recipe recipe = clmi_gemm_recipe(&clmi_blas_gemm_direct_cl, "gemm_direct", gemm, 64);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    const clmi_arg args[] = {CLMI_STRIDED_GEMM_ARGS(gemm)};
    if (kernel)
        clmi_launch(h, kernel, clmi_ceil_div(gemm->m * gemm->n * gemm->batch_count, kernel->group), args,
                    CLMI_COUNT(args));
    return 1;
}

#endif
