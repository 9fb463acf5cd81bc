/* Decides how a solver applies its preconditioner, and gives it its kernel and its memory. */

#ifndef CLMI_SPARSE_KRYLOV_SET_UP_H
#define CLMI_SPARSE_KRYLOV_SET_UP_H

#include "../../core/core.h"
#include "../precond/precond.h"
#include "../products/products.h"
#include "methods.h"
#include "solver.h"

/* Returns the bits of the vectors that this takes. */
static int clmi_place_preconditioner(clm_handle h, clmi_krylov *s) {
    const clm_solver_desc *desc = &s->desc;
    const struct clm_precond_s *m = desc->precond;
    const int is_cg = desc->method == CLM_METHOD_CG;
    if (!m && !desc->precondition)
        return 0;
    s->is_left = desc->test_preconditioned && !s->method->is_hermitian;
    if (s->is_left)
        return CLMI_BIT(BETWEEN);
    s->is_apart = !m || !clmi_is_diagonal(m) || desc->method == CLM_METHOD_LSMR;
    if (!m || s->is_apart)
        return s->method->preconditioned_vectors;
    s->inverse = m->inverse.buffer;
    const clm_int row = clmi_max(m->faults.first_not_positive, m->faults.first_not_negative);
    if (is_cg && row < INT32_MAX && desc->rows > 0)
        clmi_fail(h, CLM_ERROR_BREAKDOWN,
                  "a is not positive definite or negative definite: the diagonal of row %lld is missing, "
                  "zero, or of another sign than those before it",
                  (long long)row + m->of.index_base);
    return is_cg ? 0 : s->method->preconditioned_vectors;
}

CLMI_SHARED void clmi_set_up_solver(clm_handle h, clmi_krylov *s) {
    const clm_solver_desc *desc = &s->desc;
    const int is_gmres = desc->method == CLM_METHOD_GMRES;
    const int wanted = CLMI_BIT(R) | CLMI_BIT(Q) | s->method->vectors | clmi_place_preconditioner(h, s) |
                       (!s->a && s->x.stride != 1 ? CLMI_BIT(GATHERED) : 0);
    const clm_int longest = clmi_max(desc->rows, desc->cols);
    s->kernel = clmi_solver_kernel(h, s->method->source, s->method->entry, s->type);
    if (!s->kernel)
        return;
    /* GMRES's steps are far apart, so one group would save it no launch. */
    const int is_short = !is_gmres && longest <= clmi_sparse_sizes_of(h)->one_group_length;
    s->groups = is_short ? 1 : (int)clmi_covering_groups(h, s->kernel, longest);
    s->slices = (int)clmi_min(s->groups, 2 * (clm_int)h->device.compute_units);
    for (int i = 0; i < CLMI_VECTORS; i++) {
        const clm_int length = is_gmres && i == CLMI_U   ? clmi_gmres_room(s)
                               : is_gmres && i == CLMI_V ? (desc->restart + 1) * clmi_basis_stride(s)
                               : i <= CLMI_Q             ? desc->rows
                                                         : desc->cols;
        if (wanted >> i & 1)
            s->vectors[i] = clmi_new_array(h, s->type, length, NULL);
    }
    s->parts = clmi_new_array(h, s->type, 4 * (clm_int)s->groups, NULL).buffer;
    s->reduced = clmi_new_array(h, s->type, 1, NULL).buffer;
    s->seen.first_unsymmetric = INT32_MAX;
    s->state = clmi_create_buffer(h, sizeof s->seen, &s->seen);
}

CLMI_SHARED void clmi_release_solver(const clmi_krylov *s) {
    for (int i = 0; i < CLMI_VECTORS; i++)
        clmi_release_buffer(s->vectors[i].buffer);
    clmi_release_buffer(s->parts);
    clmi_release_buffer(s->reduced);
    clmi_release_buffer(s->state);
}

#endif
