/* The packed kernel adds panel after panel into C, which loses digits over a long k. So a long sum of floats
   is taken by halves, whose error grows only with the logarithm of k. */

#ifndef CLMI_BLAS_GEMM_CPU_PAIRWISE_H
#define CLMI_BLAS_GEMM_CPU_PAIRWISE_H

#include "../../../core/core.h"
#include "../partials.h"
#include "../problem.h"
#include "packed.h"

enum { CLMI_LONGEST_FLOAT_SUM = 128 * CLMI_PANEL_DEPTH };

/* Returns whether the call is settled. Without scratch memory for the halves, the sum is taken whole. */
CLMI_SHARED int clmi_gemm_pairwise(clm_handle h, const clmi_gemm *gemm) {
    const clm_int room =
        clmi_min(clmi_scratch_room(h) / 2, INT_MAX) / clmi_size_of(clmi_scalar_type(gemm->type));
    if (clmi_is_double(gemm->type) || gemm->k <= CLMI_LONGEST_FLOAT_SUM ||
        2 * clmi_partials_ld(gemm) * gemm->n * gemm->batch_count > room)
        return clmi_gemm_packed(h, gemm);
    const clmi_kernel *reduce = clmi_partials_kernel(h, gemm);
    const clm_int mark = clmi_scratch_mark(h);
    const clmi_gemm pass = clmi_take_partials(h, gemm, 2);
    clmi_gemm first = pass;
    first.k = clmi_split_point(gemm->k, CLMI_PANEL_DEPTH);
    first.c_step *= 2;
    clmi_gemm second = first;
    second.k = gemm->k - first.k;
    second.a = clmi_block(gemm->a, 0, first.k);
    second.b = clmi_block(gemm->b, first.k, 0);
    second.c.offset += pass.c_step;
    const int is_settled = h->status || (clmi_gemm_pairwise(h, &first) && clmi_gemm_pairwise(h, &second));
    if (is_settled && reduce)
        clmi_add_partials(h, reduce, gemm, &pass, 2);
    clmi_scratch_rewind(h, mark);
    return is_settled;
}

#endif
