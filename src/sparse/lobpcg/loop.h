/* The host's side of the eigensolver: it judges the pairs, keeps the best, and says why it gave up. */

#ifndef CLMI_SPARSE_LOBPCG_LOOP_H
#define CLMI_SPARSE_LOBPCG_LOOP_H

#include <float.h>

#include "../../core/core.h"
#include "iteration.h"
#include "problem.h"

/* A residual within this many times the estimate of its rounding errors may fall no further. */
static const double clmi_roundings = 32;

/* What one look says of the wanted pairs. */
typedef struct clmi_standing {
    clm_lobpcg_result result;
    int leading;    /* of the converged pairs, those that no other comes before */
    int dominant;   /* of those, the ones to freeze */
    int unfinished; /* pairs that are neither converged nor down to rounding errors, and unsettled rivals */
    int has_rival;  /* that is unsettled */
    int is_converged;
    double worst; /* the largest residual of those that are not converged, in the units of the eigenvalues */
    double outwards; /* a sum of Ritz values, which grows as they improve */
    double rivals;   /* the same for the next value at each end */
    double blur;     /* the rounding errors of those sums */
} clmi_standing;

CLMI_INLINE double clmi_lobpcg_epsilon(const clmi_lobpcg *s) {
    return clmi_is_double(s->type) ? DBL_EPSILON : (double)FLT_EPSILON;
}

CLMI_INLINE const double *clmi_seen_row(const clmi_lobpcg *s, int row) {
    return s->seen + clmi_state_place(
                         s, row == CLMI_RESIDUAL_NORMS && !s->desc.shift_invert ? CLMI_DIRECTION_NORMS : row);
}

CLMI_INLINE double clmi_magnitude(double x) {
    return x < 0 ? -x : x;
}

/* Reads the state, and fails if it shows a breakdown. So the host never computes with a NaN. Blocks. */
static void clmi_look_at_pairs(clm_handle h, const clmi_lobpcg *s) {
    const int length = clmi_state_place(s, CLMI_STATE_ROWS), size = clmi_size_of(clmi_real_type(s->type));
    char *const raw = (char *)(s->seen + length);
    int is_finite = 1;
    clmi_read_bytes(h, s->state, 0, (clm_int)length * size, raw);
    for (int i = CLMI_BASIS_RANK; i < length && !h->status; i++) {
        float narrow = 0;
        memcpy(size == 4 ? (void *)&narrow : (void *)&s->seen[i], raw + (size_t)i * (size_t)size,
               (size_t)size);
        s->seen[i] = size == 4 ? (double)narrow : s->seen[i];
        is_finite &= clmi_is_finite(s->seen[i]);
    }
    if (!h->status && (!is_finite || s->seen[CLMI_B_IS_INDEFINITE] > 0))
        clmi_fail(h, CLM_ERROR_BREAKDOWN, "broke down after %lld iterations: %s", (long long)s->iterations,
                  s->seen[CLMI_B_IS_INDEFINITE] > 0 ? "b is not positive definite"
                                                    : "a matrix, the preconditioner, y or the guess gave a "
                                                      "number that is not finite, or one overflowed");
}

/* The next value at each end that counts must be known well enough not to overtake the wanted ones. That is
   in doubt for the largest magnitudes, and after a guess, which may hold the wrong eigenvectors. */
static void clmi_judge_rivals(const clmi_lobpcg *s, clmi_standing *now) {
    const int inverts = s->desc.shift_invert, by_magnitude = s->desc.which == CLM_WHICH_LARGEST_MAGNITUDE,
              ends = by_magnitude || s->desc.which == CLM_WHICH_BOTH_ENDS ? 2 : 1;
    const double *const values = clmi_seen_row(s, inverts ? CLMI_RITZ_VALUES : CLMI_EIGENVALUES);
    const double *const lengths = clmi_seen_row(s, inverts ? CLMI_X_NORMS : CLMI_B_X_NORMS);
    const double root_of_epsilon = clmi_root(clmi_lobpcg_epsilon(s));
    for (int j = by_magnitude || s->k >= ends ? s->k : ends; j < s->k + ends && j < s->m; j++) {
        const double error = clmi_seen_row(s, CLMI_DIRECTION_NORMS)[j] / clmi_larger(lengths[j], DBL_MIN);
        const double gap = by_magnitude ? clmi_magnitude(values[s->k - 1]) - clmi_magnitude(values[j])
                                        : clmi_magnitude(values[j] - values[j - ends]);
        /* A rival that equals a wanted value has no gap. Below this error its own value stands still. */
        const double small = root_of_epsilon *
                             (by_magnitude ? clmi_magnitude(values[s->frozen]) : 2 * s->seen[CLMI_RITZ_SIZE]);
        now->rivals += clmi_seen_row(s, CLMI_OUTWARDS)[j];
        if (j >= s->seen[CLMI_BASIS_RANK] || error <= gap / 8 || error <= small)
            continue;
        now->worst = now->is_converged || !by_magnitude ? clmi_larger(now->worst, error) : now->worst;
        now->is_converged = 0;
        now->unfinished++;
        now->has_rival = 1;
    }
}

/* The distance from a value to the nearest in the block that is more than `least` away, or 0. */
static double clmi_gap_of_value(const clmi_lobpcg *s, int j, double least) {
    const double *const values = clmi_seen_row(s, CLMI_EIGENVALUES);
    double gap = 0;
    for (int i = 0; i < s->m && i < s->seen[CLMI_BASIS_RANK]; i++) {
        const double distance = clmi_magnitude(values[i] - values[j]);
        gap = distance > least && (gap <= 0 || distance < gap) ? distance : gap;
    }
    return gap;
}

/* The projected problem adds rounding errors of its own, in proportion to the size that this returns. But
   they excuse nothing where huge entries make them as large as the block's values, which reach `largest`, or
   as the part of A on which the vector lies. A value's error is at most its residual, and its square over the
   gap. */
static double clmi_projected_size(const clmi_lobpcg *s, int j, double length, double largest) {
    const double root_of_epsilon = clmi_root(clmi_lobpcg_epsilon(s)),
                 size = s->desc.shift_invert ? largest : s->seen[CLMI_RITZ_SIZE],
                 residual = clmi_seen_row(s, CLMI_RESIDUAL_NORMS)[j] / length,
                 own_size = clmi_seen_row(s, CLMI_BULK_NORMS)[j] / length,
                 allowed = root_of_epsilon * own_size, gap = clmi_gap_of_value(s, j, allowed),
                 most = clmi_larger(largest / root_of_epsilon, clmi_roundings * own_size);
    /* A vector on empty columns has the value zero. */
    if (own_size <= 0)
        return size;
    if (residual * (gap > residual ? residual / gap : 1) > allowed)
        return 0;
    return size < most ? size : most;
}

/* The basis has at least k columns. */
static clmi_standing clmi_judge_pairs(const clmi_lobpcg *s) {
    const double epsilon = clmi_lobpcg_epsilon(s), *const values = clmi_seen_row(s, CLMI_EIGENVALUES);
    const double *const inverses = clmi_seen_row(s, CLMI_RITZ_VALUES);
    double largest = 0;
    clmi_standing now;
    memset(&now, 0, sizeof now);
    for (int j = 0; j < s->m; j++) {
        /* Stiff unknowns can make a spare vector's quotient huge, but not its distance from the shift. */
        const double excess = s->desc.shift_invert && j >= s->k ? clmi_magnitude(values[j] * inverses[j]) : 1;
        largest = clmi_larger(largest, clmi_magnitude(values[j]) / clmi_larger(excess, 1));
    }
    for (int j = 0; j < s->k; j++) {
        const double norm = clmi_seen_row(s, CLMI_RESIDUAL_NORMS)[j],
                     length = clmi_larger(clmi_seen_row(s, CLMI_B_X_NORMS)[j], DBL_MIN),
                     whole = clmi_magnitude(values[j]) * length,
                     projected = clmi_projected_size(s, j, length, largest),
                     noise = epsilon * clmi_larger(clmi_seen_row(s, CLMI_NOISE_NORMS)[j], projected * length);
        const int is_met = norm <= s->desc.tolerance * whole || norm <= s->desc.absolute_tolerance;
        now.result.converged += is_met;
        now.result.residual_norm = clmi_larger(now.result.residual_norm, norm);
        now.result.residual =
            clmi_larger(now.result.residual, norm / clmi_larger(clmi_larger(norm, whole), DBL_MIN));
        /* A shift near an eigenvalue gives it a Ritz value whose rounding errors would drown the others. */
        now.dominant += now.dominant == j && s->desc.shift_invert &&
                        norm <= clmi_roundings * noise / (j < s->frozen ? 1 : 4) &&
                        clmi_magnitude(inverses[j]) / 4 > clmi_magnitude(inverses[s->k - 1]);
        now.leading += now.leading == j && (is_met || norm <= noise || now.dominant > j);
        /* An inverse adds the errors of its factors. */
        now.unfinished += !is_met && norm > clmi_roundings * noise * (s->desc.shift_invert ? 8 : 1);
        now.worst = is_met ? now.worst : clmi_larger(now.worst, norm / length);
        now.outwards += clmi_seen_row(s, CLMI_OUTWARDS)[j];
        if (s->desc.shift_invert && j >= s->frozen)
            now.blur += noise / length * inverses[j] * inverses[j];
    }
    now.blur += 2 * epsilon * s->seen[CLMI_RITZ_SIZE] * s->k;
    now.is_converged = now.result.converged == s->k;
    if (s->desc.which == CLM_WHICH_LARGEST_MAGNITUDE || s->desc.use_guess)
        clmi_judge_rivals(s, &now);
    return now;
}

static int clmi_has_all_pairs(clm_handle h, const clmi_lobpcg *s) {
    return !h->status && s->seen[CLMI_BASIS_RANK] >= s->k;
}

static void clmi_deliver_pairs(clm_handle h, const clmi_lobpcg *s) {
    clmi_forming f = clmi_forming_of(CLMI_AS_SORTED, s->k, &s->blocks[CLMI_BASIS], &s->x);
    f.values = s->w;
    clmi_form_columns(h, s, &f);
}

static void clmi_give_up_pairs(clm_handle h, const clmi_lobpcg *s, const clmi_standing *best,
                               const char *reason, int is_unsymmetric) {
    if (best->result.residual < 0)
        clmi_fail(
            h, CLM_ERROR_BREAKDOWN,
            "found fewer than k independent vectors: b or the preconditioner is singular in this precision");
    else
        clmi_fail(
            h, CLM_ERROR_NOT_CONVERGED,
            "%lld of %d pairs meet the tolerance after %lld iterations, and the largest relative residual is "
            "%.3g%s: %s%s",
            (long long)best->result.converged, s->k, (long long)s->iterations, best->result.residual,
            best->result.converged == s->k ? ", but another eigenvalue may lie further out" : "", reason,
            !is_unsymmetric || s->desc.shift_invert
                ? ""
                : ", and a is not symmetric or Hermitian. If only one triangle is stored, add the other");
}

/* The residuals of LOBPCG may rise for a long time while its values improve, so either counts as progress.
   Blocks. */
CLMI_SHARED void clmi_run_lobpcg(clm_handle h, clmi_lobpcg *s, clm_lobpcg_result *result) {
    enum { LEAST_PATIENCE = 30, LEAST_PATIENCE_WITH_ROUNDING = 4 };
    const clm_lobpcg_desc *desc = &s->desc;
    const char *reason = NULL;
    clm_int next_noise = 0, progressed_at = 0, restarted_at = 0;
    double largest_size = 0, largest_asymmetry = 0;
    clmi_standing best, mark;
    memset(&best, 0, sizeof best);
    best.result = *result;
    best.worst = DBL_MAX;
    best.unfinished = 1;
    best.outwards = -DBL_MAX;
    mark = best;
    clmi_start_lobpcg(h, s);
    for (int was_rounding = 0; !h->status && !reason;) {
        /* The estimate of the rounding errors changes slowly, but must be fresh when it ends a solve. */
        const int has_fresh_noise = was_rounding || s->iterations >= next_noise;
        if (has_fresh_noise) {
            clmi_measure_noise(h, s);
            next_noise = 2 * s->iterations + 4;
        }
        clmi_look_at_pairs(h, s);
        if (clmi_has_all_pairs(h, s)) {
            const clmi_standing now = clmi_judge_pairs(s);
            was_rounding = !now.unfinished && !now.is_converged;
            if (was_rounding && !has_fresh_noise)
                continue;
            if (now.is_converged || now.worst < best.worst || now.outwards > best.outwards + now.blur) {
                clmi_deliver_pairs(h, s);
                best = h->status ? best : now;
            }
            if (now.outwards > mark.outwards + now.blur ||
                (now.has_rival && now.rivals > mark.rivals + now.blur)) {
                mark = now;
                progressed_at = s->iterations;
            } else if (now.worst < 0.9 * mark.worst) {
                mark.worst = now.worst;
                progressed_at = s->iterations;
            }
            s->locked = (int)clmi_min(now.leading, s->m - 1);
            if (now.dominant != s->frozen) {
                /* The steps carry the old rounding errors, and the sums now have other terms. */
                s->frozen = now.dominant;
                s->p_count = 0;
                best.outwards = mark.outwards = -DBL_MAX;
                clmi_measure_pairs(h, s);
            }
            if (desc->progress && !h->status &&
                desc->progress(desc->user, s->iterations, clmi_seen_row(s, CLMI_EIGENVALUES),
                               clmi_seen_row(s, CLMI_RESIDUAL_NORMS)))
                reason = "the progress callback asked to stop";
        }
        if (h->status || best.is_converged)
            break;
        largest_size = clmi_larger(largest_size, s->seen[CLMI_RITZ_SIZE]);
        largest_asymmetry = clmi_larger(largest_asymmetry, s->seen[CLMI_RITZ_ASYMMETRY]);
        const clm_int idle = s->iterations - progressed_at;
        if (!best.unfinished && (idle >= clmi_max(LEAST_PATIENCE_WITH_ROUNDING, s->iterations / 8) ||
                                 s->iterations >= desc->max_iterations)) {
            best.is_converged = desc->tolerance >= clmi_roundings * clmi_lobpcg_epsilon(s);
            reason = "rounding errors keep it from falling further in this precision";
        } else if (!reason && s->iterations >= desc->max_iterations) {
            reason = "that is max_iterations";
        } else if (!reason && idle >= clmi_max(LEAST_PATIENCE, s->iterations / 2)) {
            reason = "it has stopped falling";
        }
        /* The steps can come to hold further vectors of a multiple eigenvalue, and their errors then mix
           into X. */
        if (clmi_min(idle, s->iterations - restarted_at) >= clmi_max(LEAST_PATIENCE / 4, s->iterations / 8)) {
            s->p_count = 0;
            restarted_at = s->iterations;
        }
        for (clm_int i = 0;
             i < desc->check_interval && s->iterations < desc->max_iterations && !reason && !h->status; i++) {
            s->iterations++;
            clmi_iterate_lobpcg(h, s);
        }
    }
    *result = best.result;
    result->iterations = s->iterations;
    result->converged = best.is_converged ? s->k : result->converged;
    /* Another queue may use the pairs as soon as this returns. */
    if (!h->status && !clmi_cl(h, clFinish(h->queue), "clFinish") && !best.is_converged)
        clmi_give_up_pairs(h, s, &best, reason,
                           largest_asymmetry > 8 * clmi_root(clmi_lobpcg_epsilon(s)) * largest_size);
}

#endif
