// The vector work of conjugate gradients, which follows q = A p in each iteration.
//
//   curvature   p . q
//   residual    alpha = rho / (p . q);  r -= alpha q;  r . z and r . r, where z is r over |diagonal|
//   direction   beta = (r . z) / rho;   x += alpha p;  p = z + beta p
//
// Each group leaves its part of a sum in `parts`, and each group of the next step adds the parts up for
// itself. A short vector has one group, which takes all three steps in one launch. r and p are kept divided
// by `scale`, the first residual's norm, so that their squares neither overflow nor vanish.

#include "../products/products.cl"

#define RUNNING 0
#define REACHED_TARGET 1
#define BROKE_DOWN 2

// The host's clmi_cg_state. No step writes what other groups read in the same step.
typedef struct cg_state {
    int outcome, iterations;                    // written by `direction`
    int first_not_positive, first_not_negative; // by cg_invert_diagonal
    int first_unsymmetric, is_moving;           // by cg_weigh_rows; by `residual`
    real norm, curvature;                       // by `direction`; by `residual`
    real rho, alpha, old_rho;                   // by `direction`; by `residual`, twice
    real sign; // of the curvature, or 0 before the first step: by `direction`
} cg_state;

// `inverse` is NULL without Jacobi scaling. With is_first, the steps only set r and p going. Only kernels
// say restrict: Oclgrind cannot inline a function that does.
#define CG_PARAMETERS(alone)                                                                                 \
    int n, int is_first, real scale, real target, global element *alone x, long x_offset, long x_stride,     \
        global element *alone r, global element *alone p, global const element *alone q,                     \
        global const real *alone inverse, global real *parts, global cg_state *state
#define CG_ARGUMENTS n, is_first, scale, target, x, x_offset, x_stride, r, p, q, inverse, parts, state

enum { CURVATURE_PARTS, RHO_PARTS, SQUARE_PARTS };

INLINE real real_dot(scalar a, scalar b) {
    return real_part(a) * real_part(b) + imag_part(a) * imag_part(b);
}

INLINE void leave_part(local scalar *space, global real *parts, int kind, real own) {
    const real sum = real_part(group_sum(space, from_real(own)));
    if (get_local_id(0) == 0)
        parts[kind * get_num_groups(0) + get_group_id(0)] = sum;
}

INLINE real add_parts(local scalar *space, global const real *parts, int kind) {
    const int count = get_num_groups(0);
    if (count == 1)
        return parts[kind];
    real own = 0;
    for (int i = get_local_id(0); i < count; i += GROUP)
        own += parts[kind * count + i];
    return real_part(group_sum(space, from_real(own)));
}

INLINE void curvature_step(local scalar *space, CG_PARAMETERS()) {
    real own = 0;
    FOR_EACH (i, is_first ? 0 : n)
        own += real_dot(p[i], q[i]);
    leave_part(space, parts, CURVATURE_PARTS, own);
}

INLINE void residual_step(local scalar *space, CG_PARAMETERS()) {
    const real curvature = add_parts(space, parts, CURVATURE_PARTS), alpha = state->rho / one_if_zero(curvature);
    const bool is_running = state->outcome == RUNNING;
    const bool keeps_sign = curvature != 0 && curvature * state->sign >= 0;
    const bool is_moving = is_first || (is_running && keeps_sign && isfinite(curvature) && isfinite(alpha));
    real rho = 0, square = 0;
    FOR_EACH (i, is_moving ? n : 0) {
        const scalar residual = is_first ? r[i] / scale : r[i] - alpha * q[i];
        r[i] = residual;
        square += real_dot(residual, residual);
        rho += real_dot(residual, residual) * (inverse ? inverse[i] : 1);
    }
    leave_part(space, parts, RHO_PARTS, rho);
    leave_part(space, parts, SQUARE_PARTS, square);
    if (get_global_id(0) == 0) {
        state->is_moving = is_moving;
        state->alpha = alpha;
        state->old_rho = state->rho;
        if (is_running)
            state->curvature = curvature;
    }
}

INLINE void direction_step(local scalar *space, CG_PARAMETERS()) {
    const real rho = add_parts(space, parts, RHO_PARTS), norm = sqrt(add_parts(space, parts, SQUARE_PARTS));
    const real beta = rho / one_if_zero(state->old_rho), alpha = state->alpha;
    const bool is_moving = state->is_moving;
    FOR_EACH (i, is_moving ? n : 0) {
        const scalar z = r[i] * (inverse ? inverse[i] : 1), old = is_first ? ZERO : p[i];
        if (!is_first)
            VECTOR_AT(x, i) += scale * (alpha * old);
        p[i] = is_first ? z : z + beta * old;
    }
    if (get_global_id(0) == 0 && is_moving) {
        state->outcome = norm <= target ? REACHED_TARGET : RUNNING;
        state->iterations += !is_first;
        state->norm = norm;
        state->rho = rho;
        if (!is_first)
            state->sign = sign(state->curvature);
    } else if (get_global_id(0) == 0 && state->outcome == RUNNING) {
        state->outcome = BROKE_DOWN;
    }
}

KERNEL void cg_curvature(CG_PARAMETERS(restrict)) {
    local scalar space[GROUP];
    curvature_step(space, CG_ARGUMENTS);
}

KERNEL void cg_residual(CG_PARAMETERS(restrict)) {
    local scalar space[GROUP];
    residual_step(space, CG_ARGUMENTS);
}

KERNEL void cg_direction(CG_PARAMETERS(restrict)) {
    local scalar space[GROUP];
    direction_step(space, CG_ARGUMENTS);
}

KERNEL void cg_all_steps(CG_PARAMETERS(restrict)) {
    local scalar space[GROUP];
    curvature_step(space, CG_ARGUMENTS);
    barrier(CLK_GLOBAL_MEM_FENCE);
    residual_step(space, CG_ARGUMENTS);
    barrier(CLK_GLOBAL_MEM_FENCE);
    direction_step(space, CG_ARGUMENTS);
}

KERNEL void cg_invert_diagonal(SPARSE_ARRAYS, global real *inverse, global cg_state *state) {
    int first_not_positive = INT_MAX, first_not_negative = INT_MAX;
    FOR_EACH (row, rows) {
        real diagonal = 0;
        for (int entry = ROW_START(row), end = ROW_START(row + 1); entry < end; entry++)
            if (COLUMN(entry) == row)
                diagonal += real_part(values[values_offset + entry]);
        inverse[row] = 1 / one_if_zero(fabs(diagonal));
        if (!(diagonal > 0))
            first_not_positive = min(first_not_positive, (int)row);
        if (!(diagonal < 0))
            first_not_negative = min(first_not_negative, (int)row);
    }
    atomic_min(&state->first_not_positive, first_not_positive);
    atomic_min(&state->first_not_negative, first_not_negative);
}

// Sums each row with a scrambled weight from 1 to 2 for each column. Run on the transpose, it leaves the
// sums. Run on the matrix, it compares its own with them, row by row so that large entries elsewhere hide
// nothing.
KERNEL void cg_weigh_rows(SPARSE_ARRAYS, int compares, global element *sums, global cg_state *state) {
    const real tolerance = sizeof(real) == 4 ? 1e-4f : 1e-8f;
    int first_unsymmetric = INT_MAX;
    FOR_EACH (row, rows) {
        scalar sum = ZERO;
        real size = 0;
        for (int entry = ROW_START(row), end = ROW_START(row + 1); entry < end; entry++) {
            const uint mixed = (COLUMN(entry) + 1) * 0x9e3779b1u;
            const scalar term =
                values[values_offset + entry] * (1 + (real)((mixed ^ mixed >> 15) * mixed) * 0x1p-32f);
            sum += term;
            size += abs1(term);
        }
        if (!compares)
            sums[row] = conjugate(sum);
        else if (abs1(sum - sums[row]) > tolerance * size)
            first_unsymmetric = min(first_unsymmetric, (int)row);
    }
    atomic_min(&state->first_unsymmetric, first_unsymmetric);
}
