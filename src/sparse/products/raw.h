/* csrmv and coomv: one product on the caller's arrays, with nothing kept. */

#ifndef CLMI_SPARSE_PRODUCTS_RAW_H
#define CLMI_SPARSE_PRODUCTS_RAW_H

#include "../../core/core.h"
#include "csr.h"
#include "problem.h"
#include "variants.h"

CLMI_SHARED void clmi_csrmv(clm_handle h, const clmi_sparse_arrays *a, const clmi_sparse_product *product) {
    clmi_csr_plan plan = clmi_plan_csr(h, a, a->nnz);
    if (clmi_starts_length(&plan) * (clm_int)sizeof(cl_int) > clmi_scratch_room(h)) {
        clmi_multiply_by_rows(h, a, product);
        return;
    }
    plan.starts = clmi_scratch_take(h, CLM_INT32, clmi_starts_length(&plan));
    clmi_find_shares(h, a, &plan);
    if (!h->status)
        clmi_multiply_csr(h, a, &plan, product);
}

/* The product of a COO matrix, or the transposed product of a CSR one. */
CLMI_SHARED void clmi_scatter(clm_handle h, const clmi_sparse_arrays *a, int is_csr,
                              const clmi_sparse_product *product) {
    const clmi_kernel *kernel = CLMI_CHOOSE_KERNEL(h, clmi_scatter_kernels, a->type, NULL);
    if (!kernel)
        return;
    const clm_int batches = clmi_ceil_div(a->nnz, (clm_int)kernel->group * kernel->recipe.work_per_item);
    const clm_int rounds = clmi_min(1 + batches / 32 / h->device.compute_units, 4);
    const clmi_arg args[] = {clmi_arg_int(is_csr), clmi_arg_int((int)rounds)};
    clmi_scale_output(h, a->type, is_csr ? a->cols : a->rows, product);
    clmi_launch_sparse(h, kernel, clmi_ceil_div(batches, rounds), a, product, args, CLMI_COUNT(args));
    clmi_finish_with(h, kernel);
}

#endif
