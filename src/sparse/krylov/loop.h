/* The loop of all methods. The device iterates in runs, and stops by its own estimate. That drifts from the
   true residual, so the host judges the true one after each run, and may start another from it. */

#ifndef CLMI_SPARSE_KRYLOV_LOOP_H
#define CLMI_SPARSE_KRYLOV_LOOP_H

#include <float.h>

#include "../../core/core.h"
#include "diagnosis.h"
#include "methods.h"
#include "solver.h"

/* Norms of b - A x, and of what is tested in its place. */
typedef struct clmi_residual {
    double norm, tested_norm;
} clmi_residual;

CLMI_INLINE double clmi_solver_epsilon(const clmi_krylov *s) {
    return clmi_is_double(s->type) ? 1e-16 : 6e-8;
}

/* Leaves in r the residual that the method works on. Blocks. */
static clmi_residual clmi_measure_residual(clm_handle h, clmi_krylov *s, int x_is_zero) {
    const clmi_vector *const r = &s->vectors[CLMI_R], *const q = &s->vectors[CLMI_Q];
    if (x_is_zero)
        clmi_add_vector(h, s, 1, &s->b, 0, r);
    else
        clmi_true_residual(h, s, r);
    const double norm = clmi_measure_vector(h, s, s->desc.rows, r, NULL);
    clmi_residual residual = {norm, norm};
    if (s->desc.test_preconditioned && clmi_is_finite(norm) && norm > 0) {
        clmi_precondition(h, s, CLM_NO_TRANS, r, q);
        residual.tested_norm = clmi_measure_vector(h, s, s->desc.rows, q, NULL);
        if (residual.tested_norm == 0)
            clmi_fail(h, CLM_ERROR_BREAKDOWN, "the preconditioner turns the residual into zero");
    }
    if (s->is_left)
        clmi_swap_vectors(s, CLMI_R, CLMI_Q);
    return residual;
}

/* Scales r, and at first measures what the operator does to it, unless a preconditioner makes that about 1.
   CG never squares a product. For LSMR it returns |A^H r| / (|A| |r|), as far as |A| is known. Blocks. */
static double clmi_begin_run(clm_handle h, clmi_krylov *s, clmi_residual residual) {
    const int is_lsmr = s->desc.method == CLM_METHOD_LSMR;
    const int watches_z = s->desc.test_preconditioned && !s->is_left;
    const double size = clmi_seen(s, CLMI_OPERATOR_SIZE);
    s->scale = watches_z ? clmi_root(residual.norm) * clmi_root(residual.tested_norm) : residual.tested_norm;
    s->unit = watches_z ? s->scale / residual.tested_norm : 0;
    s->index = 0;
    clmi_take_steps(h, s, CLMI_NORMALISE);
    const int is_plain = !s->desc.precond && !s->desc.precondition && s->desc.method != CLM_METHOD_CG;
    double gain = 0;
    if (is_lsmr || (is_plain && s->shrink == 0)) {
        const clmi_vector *const product = &s->vectors[is_lsmr ? CLMI_U : CLMI_Q];
        clmi_apply_operator(h, s, is_lsmr ? CLM_CONJ_TRANS : CLM_NO_TRANS, &s->vectors[CLMI_R], product);
        gain = clmi_measure_vector(h, s, s->desc.cols, product, NULL);
    }
    if (s->shrink == 0) {
        /* It is a power of two, which changes no digit. */
        s->shrink = 1;
        for (int i = 0; i < (clmi_is_double(s->type) ? 125 : 15) && clmi_is_finite(gain) && gain > 0; i++)
            s->shrink *= gain * s->shrink > 256 ? 1. / 256 : gain * s->shrink < 1. / 256 ? 256 : 1;
    }
    gain *= s->shrink;
    return !is_lsmr || !clmi_is_finite(gain) ? DBL_MAX : gain == 0 ? 0 : size > 0 ? gain / size : DBL_MAX;
}

/* What the estimate must fall to, as a fraction of the run's first. */
static double clmi_run_target(const clmi_krylov *s, double tested_norm, double margin) {
    const double goal = clmi_larger(s->desc.tolerance * (s->tested_b_norm / tested_norm),
                                    s->desc.absolute_tolerance / tested_norm);
    /* An estimate that has fallen by more than the precision no longer follows the true residual. And a
       target of nearly 1 could be met without a step. */
    return goal * margin > 0.9 ? 0.9 : clmi_larger(goal * margin, clmi_solver_epsilon(s));
}

/* Iterates until the device's own estimate says to stop. Progress is reviewed after 16, 32, 64 ... steps, so
   that the outcome does not depend on the interval. Blocks. */
static void clmi_run_krylov(clm_handle h, clmi_krylov *s, clmi_residual first, clm_int done) {
    enum { FIRST_REVIEW = 16, SHORTEST_STALL = 256, LONGEST_PLATEAU = 8192 };
    const clm_solver_desc *desc = &s->desc;
    const int is_gmres = desc->method == CLM_METHOD_GMRES;
    const int may_stall = desc->method == CLM_METHOD_BICGSTAB || desc->method == CLM_METHOD_MINRES;
    const clm_int interval = desc->check_interval, left = desc->max_iterations - done,
                  most = is_gmres ? clmi_min(left, desc->restart) : left,
                  patience = clmi_max(SHORTEST_STALL, clmi_min(2 * desc->rows, LONGEST_PLATEAU));
    double least_reviewed = 1, least_before[2] = {2, 2};
    s->method->iterate(h, s);
    for (clm_int review = FIRST_REVIEW;
         s->index < most && !h->status && !s->is_stopped && !s->has_stalled && !s->diagnosis[0];) {
        const clm_int end =
            clmi_min(s->index + clmi_min(interval - s->index % interval, most - s->index), review);
        while (s->index < end && !h->status) {
            s->index++;
            s->method->iterate(h, s);
        }
        if (is_gmres)
            clmi_plan_gmres(h, s, 0);
        clmi_look_at_state(h, s);
        if (h->status)
            return;
        const double estimate = clmi_seen(s, CLMI_ESTIMATE), least = clmi_seen(s, CLMI_LEAST_ESTIMATE);
        const clmi_outcome outcome = clmi_seen_outcome(s);
        if (desc->progress && (end % interval == 0 || end == most || outcome != CLMI_RUNNING))
            s->is_stopped = desc->progress(desc->user, done + s->now.iterations,
                                           estimate * (first.tested_norm / s->tested_b_norm));
        const int is_slow = end == review && review > FIRST_REVIEW && estimate > 0.5 * least_reviewed;
        if (s->method->is_hermitian && (outcome == CLMI_RUNNING ? is_slow : outcome != CLMI_REACHED_TARGET))
            clmi_diagnose(h, s, first.norm, estimate / least_reviewed);
        if (outcome != CLMI_RUNNING)
            break;
        if (end == review) {
            s->has_stalled = may_stall && review >= patience && least > 0.999 * least_before[1];
            least_before[1] = least_before[0];
            least_before[0] = least;
            least_reviewed = estimate < least_reviewed ? estimate : least_reviewed;
            review *= 2;
        }
    }
    if (is_gmres)
        clmi_end_gmres_cycle(h, s);
}

/* Fails the call if there is a reason not to go on from a residual that is still too large. `ratio` is what
   the last run made of it, and 0 before the first. */
static void clmi_judge_run(clm_handle h, clmi_krylov *s, const clm_solver_result *result, double ratio) {
    static const char *const causes[] = {
        NULL,
        NULL,
        "a or x holds a number that is not finite, or one overflowed",
        ("p^H A p vanished or changed sign, so a is not positive definite or negative definite, but singular "
         "or indefinite"),
        "the preconditioner is not definite, as CG and MINRES need it to be",
        "the residual diverged: try a stronger preconditioner, or GMRES",
        "the residual is orthogonal to its product with the matrix: try GMRES",
        "a or the preconditioner is singular in this precision, and b is not in its range"};
    clmi_outcome outcome = clmi_seen_outcome(s);
    if (s->seen.has_overflowed || !clmi_is_finite(result->residual) ||
        !clmi_is_finite(result->tested_residual))
        outcome = outcome < CLMI_NOT_FINITE ? CLMI_NOT_FINITE : outcome;
    const int has_gained = !(ratio > 0.9999);
    const int may_restart =
        outcome == CLMI_ORTHOGONAL ? s->now.iterations > 0 : outcome == CLMI_SINGULAR && has_gained;
    const char *reason = NULL;
    if (s->diagnosis[0] || (causes[outcome] && !may_restart))
        clmi_fail(h, CLM_ERROR_BREAKDOWN, "broke down after %lld iterations: %s",
                  (long long)result->iterations, s->diagnosis[0] ? s->diagnosis : causes[outcome]);
    else if (s->is_stopped)
        reason = "the progress callback asked to stop";
    else if (result->iterations >= s->desc.max_iterations)
        reason = "that is max_iterations";
    else if (ratio > 0.95 &&
             (outcome == CLMI_REACHED_TARGET || (!has_gained && clmi_seen(s, CLMI_ESTIMATE) < 0.9)))
        reason = s->has_stalled || outcome == CLMI_ORTHOGONAL
                     ? NULL
                     : "rounding errors keep it from falling further in this precision";
    if (!reason && (s->has_stalled || (outcome == CLMI_RUNNING && !has_gained)))
        reason = s->has_stalled
                     ? "it has stopped falling: try a stronger preconditioner, or another method"
                     : "a whole cycle gained nothing: raise restart, or try a stronger preconditioner";
    if (!reason)
        return;
    if (result->iterations >= s->desc.max_iterations && result->iterations > s->desc.rows)
        clmi_check_symmetry(h, s);
    clmi_fail(h, CLM_ERROR_NOT_CONVERGED,
              "the relative residual is %.3g, above the tolerance of %.3g, after %lld iterations: %s%s%s",
              result->tested_residual,
              clmi_larger(s->desc.tolerance, s->desc.absolute_tolerance / s->tested_b_norm),
              (long long)result->iterations, reason, s->diagnosis[0] ? ", and " : "", s->diagnosis);
}

/* Blocks. */
CLMI_SHARED void clmi_solve_krylov(clm_handle h, clmi_krylov *s, clm_solver_result *result) {
    const clm_solver_desc *desc = &s->desc;
    clmi_residual residual = clmi_measure_residual(h, s, 1);
    s->b_norm = residual.norm;
    s->tested_b_norm = residual.tested_norm;
    if (!clmi_is_finite(s->b_norm))
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "b",
                    "b holds a number that is not finite, or its norm overflows");
    if (!desc->use_guess || s->b_norm == 0)
        clmi_axpby(h, s->type, desc->cols, clmi_scalar_d(0), clmi_no_vector, clmi_scalar_d(0), s->x);
    if (s->b_norm == 0 && !h->status && !clmi_cl(h, clFinish(h->queue), "clFinish"))
        result->residual = result->tested_residual = result->residual_norm = 0;
    for (int is_first = 1; !h->status && s->b_norm > 0; is_first = 0) {
        const double earlier = result->tested_residual;
        const clm_int done = result->iterations + s->now.iterations;
        if (!is_first || desc->use_guess)
            residual = clmi_measure_residual(h, s, 0);
        if (h->status)
            return;
        result->iterations = done;
        result->residual_norm = residual.norm;
        result->residual = residual.norm / s->b_norm;
        result->tested_residual = residual.tested_norm / s->tested_b_norm;
        if (result->tested_residual <= desc->tolerance || residual.tested_norm <= desc->absolute_tolerance)
            break;
        const double normal =
            clmi_is_finite(result->tested_residual) ? clmi_begin_run(h, s, residual) : DBL_MAX;
        result->tested_residual = normal < result->tested_residual ? normal : result->tested_residual;
        if (h->status || result->tested_residual <= desc->tolerance)
            break;
        clmi_judge_run(h, s, result, is_first ? 0 : result->tested_residual / earlier);
        /* Where the estimate has proved too hopeful, it must go further. */
        const double margin = clmi_seen_outcome(s) == CLMI_REACHED_TARGET ? 0.5 : 1;
        s->target = clmi_run_target(s, residual.tested_norm, margin);
        s->normal_target = clmi_larger(desc->tolerance * margin, clmi_solver_epsilon(s));
        if (!h->status)
            clmi_run_krylov(h, s, residual, done);
    }
}

#endif
