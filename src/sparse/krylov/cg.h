/* Conjugate gradients. The device iterates; the host looks in now and then, and judges the true residual. */

#ifndef CLMI_SPARSE_KRYLOV_CG_H
#define CLMI_SPARSE_KRYLOV_CG_H

#include "../../blas/vector/vector.h"
#include "../../core/core.h"
#include "../products/products.h"
#include "api.h"
#include "diagnosis.h"
#include "solver.h"

CLMI_SHARED void clmi_cg_set_up(clm_handle h, clmi_cg *cg) {
    static const char *const entries[] = {"cg_curvature", "cg_residual", "cg_direction"};
    const clm_type real_type = clmi_real_type(cg->type);
    cg->step_count = cg->n <= clmi_sparse_sizes_of(h)->one_group_length ? 1 : 3;
    for (int i = 0; i < cg->step_count; i++)
        cg->steps[i] = clmi_cg_kernel(h, cg->step_count == 1 ? "cg_all_steps" : entries[i], cg->type);
    if (h->status)
        return;
    cg->groups = cg->step_count == 1 ? 1 : clmi_covering_groups(h, cg->steps[0], cg->n);
    cg->r = clmi_new_array(h, cg->type, cg->n, NULL);
    cg->p = clmi_new_array(h, cg->type, cg->n, NULL);
    cg->q = clmi_new_array(h, cg->type, cg->n, NULL);
    cg->parts = clmi_new_array(h, real_type, 3 * cg->groups, NULL).buffer;
    cg->norm = clmi_new_array(h, cg->type, 1, NULL).buffer;
    cg->seen.first_not_positive = cg->seen.first_not_negative = cg->seen.first_unsymmetric = INT32_MAX;
    cg->state = clmi_create_buffer(h, sizeof cg->seen, &cg->seen);
}

static void clmi_cg_invert_diagonal(clm_handle h, clmi_cg *cg) {
    const clmi_kernel *kernel = clmi_cg_kernel(h, "cg_invert_diagonal", cg->type);
    if (!kernel)
        return;
    cg->inverse = clmi_new_array(h, clmi_real_type(cg->type), cg->n, NULL).buffer;
    const clmi_arg args[] = {clmi_arg_buffer(cg->inverse), clmi_arg_buffer(cg->state)};
    clmi_launch_sparse(h, kernel, clmi_covering_groups(h, kernel, cg->n), &cg->a->plain.csr, NULL, args,
                       CLMI_COUNT(args));
    clmi_read_bytes(h, cg->state, 0, sizeof cg->seen, &cg->seen);
    const clm_int row = clmi_max(cg->seen.first_not_positive, cg->seen.first_not_negative);
    if (row < INT32_MAX)
        clmi_fail(h, CLM_ERROR_BREAKDOWN,
                  "a is not positive definite or negative definite: the diagonal of row %lld is missing, "
                  "zero, or of another sign than those before it",
                  (long long)row + cg->a->desc.index_base);
}

CLMI_SHARED void clmi_cg_take_steps(clm_handle h, const clmi_cg *cg, int is_first) {
    const clm_type real_type = clmi_real_type(cg->type);
    const clmi_arg args[] = {clmi_arg_int((int)cg->n),
                             clmi_arg_int(is_first),
                             clmi_arg_scalar(real_type, clmi_scalar_d(cg->scale)),
                             clmi_arg_scalar(real_type, clmi_scalar_d(cg->target)),
                             CLMI_VECTOR_ARGS(cg->x),
                             clmi_arg_buffer(cg->r.buffer),
                             clmi_arg_buffer(cg->p.buffer),
                             clmi_arg_buffer(cg->q.buffer),
                             clmi_arg_buffer(cg->inverse),
                             clmi_arg_buffer(cg->parts),
                             clmi_arg_buffer(cg->state)};
    for (int i = 0; i < cg->step_count; i++)
        clmi_launch_auxiliary(h, cg->steps[i], cg->groups, args, CLMI_COUNT(args));
}

/* Iterates from the residual in r, whose norm is given, until the device's own estimate says to stop. */
static void clmi_cg_iterate(clm_handle h, clmi_cg *cg, double norm) {
    enum { FIRST_REVIEW = 16 };
    /* An estimate that has fallen by more than the precision no longer follows the true residual. */
    const double epsilon = clmi_is_double(cg->type) ? 1e-16 : 6e-8;
    const double target = cg->desc.tolerance * (cg->b_norm / norm) * (clmi_cg_has_begun(cg) ? 0.5 : 1);
    cg->scale = norm;
    /* A target of nearly 1 could be met without a step. */
    cg->target = target < epsilon ? epsilon : target > 0.9 ? 0.9 : target;
    clmi_cg_take_steps(h, cg, 1);
    /* Progress is reviewed after 16, 32, 64 ... steps, so the outcome does not depend on the interval. */
    const clm_int start = cg->seen.iterations, interval = cg->desc.check_interval;
    const clm_int most = cg->desc.max_iterations - start;
    double least_reviewed = 1;
    for (clm_int steps = 0, review = FIRST_REVIEW;
         steps < most && !h->status && !cg->is_stopped && !cg->diagnosis[0];) {
        const clm_int end = clmi_min(steps + clmi_min(interval - steps % interval, most - steps), review);
        for (; steps < end; steps++) {
            clmi_cg_multiply(h, cg, 1, cg->p, 0, cg->q);
            clmi_cg_take_steps(h, cg, 0);
        }
        clmi_read_bytes(h, cg->state, 0, sizeof cg->seen, &cg->seen);
        const double estimate = clmi_cg_real(cg, &cg->seen, CLMI_CG_NORM);
        const int is_running = cg->seen.outcome == CLMI_CG_RUNNING;
        if (cg->desc.progress && !h->status && (steps % interval == 0 || steps == most || !is_running))
            cg->is_stopped =
                cg->desc.progress(cg->desc.user, cg->seen.iterations, estimate * (norm / cg->b_norm));
        const int has_stalled =
            is_running && steps == review && review > FIRST_REVIEW && estimate > 0.5 * least_reviewed;
        if (has_stalled || cg->seen.outcome == CLMI_CG_BROKE_DOWN)
            clmi_cg_diagnose(h, cg);
        if (!is_running)
            break;
        if (steps == review) {
            least_reviewed = estimate < least_reviewed ? estimate : least_reviewed;
            review *= 2;
        }
    }
}

/* Fails the call if there is a reason not to go on from a residual that is still too large. */
static void clmi_cg_judge(clm_handle h, clmi_cg *cg, double residual, double earlier_residual) {
    const double curvature = clmi_cg_real(cg, &cg->seen, CLMI_CG_CURVATURE),
                 sign = clmi_cg_real(cg, &cg->seen, CLMI_CG_SIGN);
    const int has_broken_down = cg->seen.outcome == CLMI_CG_BROKE_DOWN;
    const int is_indefinite = has_broken_down && (curvature == 0 || curvature * sign < 0);
    const char *reason = NULL;
    if (cg->diagnosis[0] || has_broken_down || !clmi_is_finite(residual))
        clmi_fail(h, CLM_ERROR_BREAKDOWN, "broke down after %d iterations: %s", cg->seen.iterations,
                  cg->diagnosis[0] ? cg->diagnosis
                  : is_indefinite  ? "p^H A p vanished or changed sign, so a is not positive definite or "
                                     "negative definite, but singular or indefinite"
                                   : "a or x holds a number that is not finite, or one overflowed");
    else if (cg->is_stopped)
        reason = "the progress callback asked to stop";
    else if (cg->seen.iterations >= cg->desc.max_iterations)
        reason = "that is max_iterations";
    else if (clmi_cg_has_begun(cg) && residual > 0.95 * earlier_residual)
        reason = "rounding errors keep it from falling further in this precision";
    if (!reason)
        return;
    if (cg->seen.iterations >= cg->desc.max_iterations && cg->seen.iterations > cg->n)
        clmi_cg_check_symmetry(h, cg);
    clmi_fail(h, CLM_ERROR_NOT_CONVERGED,
              "the relative residual is %.3g, above the tolerance of %.3g, after %d iterations: %s%s%s",
              residual, cg->desc.tolerance, cg->seen.iterations, reason, cg->diagnosis[0] ? ", and " : "",
              cg->diagnosis);
}

/* The estimate drifts from the true residual, so the iteration restarts from that until it is small too. */
CLMI_SHARED void clmi_cg_solve(clm_handle h, clmi_cg *cg, clm_cg_result *result) {
    const clmi_scalar zero = clmi_scalar_d(0);
    cg->b_norm = clmi_cg_norm(h, cg, cg->b);
    if (!clmi_is_finite(cg->b_norm))
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "b",
                    "b holds a number that is not finite, or its norm overflows");
    if (cg->desc.jacobi)
        clmi_cg_invert_diagonal(h, cg);
    if (!cg->desc.use_guess || cg->b_norm == 0)
        clmi_axpby(h, cg->type, cg->n, zero, clmi_no_vector, zero, cg->x);
    if (cg->b_norm == 0 && !h->status && !clmi_cl(h, clFinish(h->queue), "clFinish"))
        result->residual = 0;
    while (!h->status && cg->b_norm > 0) {
        const int x_is_zero = !cg->desc.use_guess && !clmi_cg_has_begun(cg);
        clmi_copy(h, cg->type, cg->n, cg->b, cg->r);
        if (!x_is_zero)
            clmi_cg_multiply(h, cg, -1, cg->x, 1, cg->r);
        const double norm = x_is_zero ? cg->b_norm : clmi_cg_norm(h, cg, cg->r), earlier = result->residual;
        if (h->status)
            return;
        result->iterations = cg->seen.iterations;
        result->residual = norm / cg->b_norm;
        if (result->residual <= cg->desc.tolerance)
            return;
        clmi_cg_judge(h, cg, result->residual, earlier);
        if (!h->status)
            clmi_cg_iterate(h, cg, norm);
    }
}

#endif
