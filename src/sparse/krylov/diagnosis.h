/* Why conjugate gradients make no progress. Nothing here runs while they do, so a matrix that is only nearly
   symmetric, or singular with b in its range, is still solved. All of it blocks, and overwrites q. */

#ifndef CLMI_SPARSE_KRYLOV_DIAGNOSIS_H
#define CLMI_SPARSE_KRYLOV_DIAGNOSIS_H

#include "../../blas/vector/vector.h"
#include "../../core/core.h"
#include "../products/products.h"
#include "solver.h"

/* Without the memory for a transposed copy, the solver goes on unchecked. */
CLMI_SHARED void clmi_cg_check_symmetry(clm_handle h, clmi_cg *cg) {
    if (h->status || cg->has_checked_symmetry || cg->a->desc.nnz == 0)
        return;
    cg->has_checked_symmetry = 1;
    const int had_transpose = cg->a->transposed.order != NULL;
    const clmi_kernel *kernel = clmi_cg_kernel(h, "cg_weigh_rows", cg->type);
    if (!had_transpose)
        clmi_build_transpose(h, cg->a);
    for (int compares = 0; compares < 2 && !h->status; compares++) {
        const clmi_arg args[] = {clmi_arg_int(compares), clmi_arg_buffer(cg->q.buffer),
                                 clmi_arg_buffer(cg->state)};
        clmi_launch_sparse(h, kernel, clmi_covering_groups(h, kernel, cg->n),
                           compares ? &cg->a->plain.csr : &cg->a->transposed.csr, NULL, args,
                           CLMI_COUNT(args));
    }
    clmi_read_bytes(h, cg->state, 0, sizeof cg->seen, &cg->seen);
    if (!had_transpose)
        clmi_release_form(&cg->a->transposed);
    const int row = cg->seen.first_unsymmetric;
    if (!h->status && row < INT32_MAX)
        snprintf(cg->diagnosis, sizeof cg->diagnosis,
                 "a is not %s: row %d differs from its column. If only one triangle is stored, add the other",
                 clmi_is_complex(cg->type) ? "Hermitian (conjugate symmetric)" : "symmetric",
                 row + cg->a->desc.index_base);
    clmi_forgive(h);
}

/* With a symmetric matrix each residual is orthogonal to the last. With another they come to be parallel, and
   then stay. Just after a step, alpha p^H q is the product of the two. */
static int clmi_cg_repeats_residual(clm_handle h, const clmi_cg *cg) {
    const clmi_reduction dot = {"dot_product", cg->type, cg->type, cg->type, 1, 0, clmi_is_complex(cg->type)};
    const double product =
        clmi_cg_real(cg, &cg->seen, CLMI_CG_ALPHA) * clmi_cg_reduce(h, cg, &dot, cg->p, cg->q);
    const double squared_cosine = product / clmi_cg_real(cg, &cg->seen, CLMI_CG_RHO) *
                                  (product / clmi_cg_real(cg, &cg->seen, CLMI_CG_OLD_RHO));
    return squared_cosine > 0.8;
}

/* If b is outside the range, x grows along the null space, until the rounding errors of A x alone part the
   true residual from the solver's own by more than it started with. */
static int clmi_cg_has_lost_residual(clm_handle h, const clmi_cg *cg) {
    clmi_copy(h, cg->type, cg->n, cg->b, cg->q);
    clmi_cg_multiply(h, cg, -1, cg->x, 1, cg->q);
    clmi_axpby(h, cg->type, cg->n, clmi_scalar_d(-cg->scale), cg->r, clmi_scalar_d(1), cg->q);
    return clmi_cg_norm(h, cg, cg->q) > clmi_larger(cg->b_norm, cg->scale);
}

/* After a breakdown, or when the residual has stopped falling. It may find nothing: a plateau is no fault. */
CLMI_SHARED void clmi_cg_diagnose(clm_handle h, clmi_cg *cg) {
    const int is_suspect = cg->seen.outcome == CLMI_CG_BROKE_DOWN || clmi_cg_repeats_residual(h, cg);
    const int is_lost = clmi_cg_has_lost_residual(h, cg);
    if (is_suspect || is_lost)
        clmi_cg_check_symmetry(h, cg);
    if (is_lost && !cg->diagnosis[0])
        snprintf(cg->diagnosis, sizeof cg->diagnosis, "%s",
                 "x grows without bound, so a is singular in this precision, and b is not in its range");
}

#endif
