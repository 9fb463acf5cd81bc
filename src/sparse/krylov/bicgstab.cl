// Van der Vorst's BiCGSTAB. u is the shadow residual. With a preconditioner, y is M^-1 p and z is M^-1 r.
//
//   after v = A y   PIVOT       u . v
//                   HALF_STEP   alpha = rho / (u . v);  r -= alpha v
//   after q = A z   WEIGH       q . r and q . q
//                   UPDATE      omega is their quotient;  x += alpha y + omega z;  r -= omega q;  u . r
//                   DIRECTION   beta = (u . r) / rho alpha / omega;  p = r + beta (p - omega v)

#include "steps.cl"

enum { PIVOT = 2, HALF_STEP = 4, WEIGH = 8, UPDATE = 16, DIRECTION = 32 };

typedef struct bicgstab_state {
    progress now;
    scalar rho, alpha, omega;
} bicgstab_state;

INLINE void bicgstab_step(int step, bicgstab_state *s, pair sums, tally *own, OPERANDS()) {
    if (step == PIVOT) {
        FOR_EACH (i, n)
            count(own, i, inner(u[i], v[i] * shrink), ZERO);
    } else if (step == HALF_STEP) {
        s->alpha = quotient(s->rho, sums.lo);
        if (!is_finite(sums.lo))
            s->now.outcome = NOT_FINITE;
        else if (is_zero(s->alpha) || !is_finite(s->alpha))
            s->now.outcome = ORTHOGONAL;
        FOR_EACH (i, s->now.outcome == RUNNING ? n : 0) {
            const scalar residual = r[i] - multiply(s->alpha, v[i] * shrink);
            if (inverse)
                z[i] = multiply(inverse[i], residual);
            r[i] = residual;
        }
    } else if (step == WEIGH) {
        FOR_EACH (i, n)
            count(own, i, inner(q[i] * shrink, r[i]), square(q[i] * shrink));
    } else if (step == UPDATE && index == 0) {
        FOR_EACH (i, n) {
            u[i] = r[i];
            count(own, i, square(r[i]), square(r[i]));
        }
    } else if (step == UPDATE) {
        s->omega = quotient(sums.lo, sums.hi);
        if (!is_finite(sums.hi) || !is_finite(s->omega))
            s->now.outcome = NOT_FINITE;
        FOR_EACH (i, s->now.outcome == RUNNING ? n : 0) {
            const scalar old = r[i], residual = old - multiply(s->omega, q[i] * shrink);
            count(own, i, inner(u[i], residual), square(residual));
            r[i] = residual;
            ADVANCE(i, multiply(s->alpha, z ? y[i] : p[i]) + multiply(s->omega, z ? z[i] : old));
        }
    } else {
        const scalar beta =
            index > 0 ? multiply(quotient(sums.lo, s->rho), quotient(s->alpha, s->omega)) : ONE;
        s->rho = sums.lo;
        judge(&s->now, index, sqrt(real_part(sums.hi)), target);
        if (s->now.outcome == RUNNING && s->now.norm * EPSILON > 1)
            s->now.outcome = DIVERGED;
        else if (s->now.outcome == RUNNING && (is_zero(beta) || !is_finite(beta)))
            s->now.outcome = ORTHOGONAL;
        FOR_EACH (i, s->now.outcome == RUNNING ? n : 0) {
            const scalar direction =
                index > 0 ? r[i] + multiply(beta, p[i] - multiply(s->omega, v[i] * shrink)) : r[i];
            if (inverse)
                y[i] = multiply(inverse[i], direction);
            p[i] = direction;
        }
    }
}

KERNEL METHOD(bicgstab, 0)
