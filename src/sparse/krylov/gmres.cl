// Restarted GMRES. v holds the basis, whose vectors are not normalised, and their norms are kept beside it.
// Iteration `index` begins with w = A M^-1 (the last vector) in the place of the next.
//
//   gmres_project   c = V^H w, and in the same pass the last column of G = V^H V
//   gmres_plan      ROTATE ends the iteration before.  WEIGH makes h = (2 I - G) c.  SOLVE ends the cycle.
//   SUBTRACT        w -= V h, and its norm
//
// That h is what two rounds of classical Gram-Schmidt would subtract, for two passes over V instead of four.

#include "steps.cl"

// How many work-items add up the parts for each basis vector.
#define LANES (GROUP < 8 ? GROUP : 8)

typedef struct gmres_state {
    progress now;
    scalar diagonal;    // of the newest column, after the earlier rotations
    real column_square; // of that column, so far
    real remainder;     // the last element of the rotated right-hand side
} gmres_state;

// The small arrays are in u, where each has `width` elements, or as many columns of them: the restart plus 1.
// LAST_ROW is that of the rotations' product. H's subdiagonal ends up holding the triangle's diagonal.
#define WEIGHTS(k) u[k]
#define NORMS(k) u[width + (k)]
#define PROJECTIONS(k) u[2 * width + (k)]
#define LAST_ROW(k) u[3 * width + (k)]
#define COSINES(k) u[4 * width + (k)]
#define SINES(k) u[5 * width + (k)]
#define RIGHT_SIDE(k) u[6 * width + (k)]
#define H(i, k) u[(7 + (long)(k)) * width + (i)]
#define G(i, k) H(i, width + (k))
#define PARTS(slice, k, which) u[(7 + 2 * width + 2 * (long)(slice)) * width + 2 * (k) + (which)]
#define BASIS(k) (v + (k) * ((n + 63L) / 64 * 64 + 32))

INLINE void gmres_step(int step, gmres_state *s, pair sums, tally *own, OPERANDS()) {
    global element *const w = BASIS(index);
    if (step == CLMI_GMRES_ADD) {
        FOR_EACH (i, s->now.iterations > 0 ? n : 0)
            ADVANCE(i, z ? z[i] : q[i]);
        return;
    }
    // Once the cycle has ended, zeros keep the products that still follow from growing.
    const bool is_running = s->now.outcome == CLMI_RUNNING;
    const int terms = step == CLMI_GMRES_COMBINE ? s->now.iterations : is_running ? index : 0;
    const scalar w_factor = step == CLMI_GMRES_SUBTRACT && is_running ? WEIGHTS(index) : ZERO;
    FOR_EACH (i, n) {
        scalar sum = step == CLMI_GMRES_FIRST_VECTOR             ? r[i]
                     : step == CLMI_GMRES_SUBTRACT && is_running ? real_part(w_factor) * w[i]
                                                                 : ZERO;
        _Pragma("unroll 8") for (int k = 0; k < terms; k++) sum = multiply_add(WEIGHTS(k), BASIS(k)[i], sum);
        if (inverse)
            z[i] = multiply(inverse[i], sum);
        (step == CLMI_GMRES_COMBINE ? q : w)[i] = sum;
        count(own, i, square(sum), ZERO);
    }
}

// The groups of one slice of the rows are neighbours, so that they find w in the cache.
KERNEL void gmres_project(int n, int index, int width, real shrink, global element *restrict u,
                          global const element *restrict v) {
    local pair space[GROUP];
    const int batches = (index + CLMI_GMRES_AT_ONCE - 1) / CLMI_GMRES_AT_ONCE,
              slices = get_num_groups(0) / batches;
    const int slice = get_group_id(0) / batches, first = get_group_id(0) % batches * CLMI_GMRES_AT_ONCE;
    const long length = ((n - 1) / slices / GROUP + 1L) * GROUP, end = min((slice + 1) * length, (long)n);
    tally own[CLMI_GMRES_AT_ONCE];
    EACH (k, CLMI_GMRES_AT_ONCE)
        own[k].total = own[k].sum = 0;
    _Pragma("unroll 2") for (long i = slice * length + get_local_id(0); i < end; i += GROUP) {
        const scalar w = BASIS(index)[i] * shrink, last = BASIS(index - 1)[i];
        EACH (k, CLMI_GMRES_AT_ONCE) {
            const scalar vector = BASIS(min(first + k, index - 1))[i];
            count(&own[k], i, inner(vector, w), inner(vector, last));
        }
    }
    EACH (k, CLMI_GMRES_AT_ONCE) {
        const pair sums = group_total(space, own[k].total + own[k].sum);
        if (get_local_id(0) == 0 && first + k < index) {
            PARTS(slice, first + k, 0) = sums.lo;
            PARTS(slice, first + k, 1) = sums.hi;
        }
    }
}

#define FOR_ITEMS(k, count) for (int k = get_local_id(0); k < (count); k += GROUP)

// Takes in the norm of the newest vector. Where that is only rounding errors, the cycle can go no further.
INLINE void gmres_rotate(gmres_state *s, int index, real norm, real target, int width, global element *u) {
    const int j = index - 1;
    const real length = sqrt(real_part(square(s->diagonal)) + norm * norm), sine = norm / one_if_zero(length);
    const real noise = 8 * EPSILON * sqrt(s->column_square + norm * norm);
    const scalar cosine = divide_by_real(s->diagonal, one_if_zero(length));
    if (index > 0 && (!isfinite(noise) || length <= noise)) {
        s->now.outcome = isfinite(noise) ? CLMI_SINGULAR : CLMI_NOT_FINITE;
        return;
    }
    FOR_ITEMS (k, index + 1)
        LAST_ROW(k) = index == 0 ? ONE : k == index ? cosine : -sine * LAST_ROW(k);
    if (get_local_id(0) == 0) {
        NORMS(index) = from_real(norm);
        if (index > 0) {
            H(index, j) = from_real(length);
            COSINES(j) = cosine;
            SINES(j) = from_real(sine);
            RIGHT_SIDE(j) = conjugate(cosine) * s->remainder;
        }
    }
    s->remainder = index > 0 ? -sine * s->remainder : norm;
    judge(&s->now, index, fabs(s->remainder), index > 0 && norm <= noise ? 1 : target);
}

// Makes column j of H from `columns` projections: j + 1, or none if the cycle has ended.
INLINE void gmres_weigh(local pair *space, gmres_state *s, int columns, int slices, real shrink, int width,
                        global element *u) {
    const int item = get_local_id(0), j = max(columns - 1, 0);
    const real last_norm = real_part(NORMS(j));
    for (int first = 0; first < columns; first += GROUP / LANES) {
        const int k = first + item / LANES;
        pair sums = 0;
        for (int slice = item % LANES; k < columns && slice < slices; slice += LANES)
            sums += (pair)(PARTS(slice, k, 0), PARTS(slice, k, 1));
        barrier(CLK_LOCAL_MEM_FENCE);
        space[item] = sums;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (k < columns && item % LANES == 0) {
            for (int lane = 1; lane < LANES; lane++)
                sums += space[item + lane];
            sums *= 1 / real_part(NORMS(k)) / last_norm;
            PROJECTIONS(k) = sums.lo;
            G(k, j) = k < j ? sums.hi : ZERO;
            G(j, k) = k < j ? conjugate(sums.hi) : ZERO;
        }
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    pair own = 0;
    FOR_ITEMS (k, columns) {
        scalar h = PROJECTIONS(k);
        _Pragma("unroll 8") for (int i = 0; i < columns; i++) h -= multiply(G(k, i), PROJECTIONS(i));
        own += (pair)(multiply(LAST_ROW(k), h), square(h));
        H(k, j) = h;
        WEIGHTS(k) = divide_by_real(-h, real_part(NORMS(k)));
        if (k == j)
            WEIGHTS(columns) = from_real(shrink / last_norm);
    }
    own = group_total(space, own);
    s->diagonal = columns > 0 ? own.lo : s->diagonal;
    s->column_square = columns > 0 ? real_part(own.hi) : s->column_square;
}

// Rotates each column of H into the triangle, and solves with that for the weights of the basis in x.
INLINE void gmres_solve(int columns, int width, global element *u) {
    FOR_ITEMS (k, columns) {
        scalar upper = H(0, k);
        for (int i = 0; i < k; i++) {
            const scalar lower = H(i + 1, k);
            H(i, k) = inner(COSINES(i), upper) + real_part(SINES(i)) * lower;
            upper = multiply(COSINES(i), lower) - real_part(SINES(i)) * upper;
        }
    }
    for (int k = columns - 1; k >= 0; k--) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        const scalar unknown = divide_by_real(RIGHT_SIDE(k), real_part(H(k + 1, k)));
        FOR_ITEMS (i, k)
            RIGHT_SIDE(i) -= multiply(H(i, k), unknown);
        if (get_local_id(0) == 0)
            WEIGHTS(k) = divide_by_real(unknown, real_part(NORMS(k)));
    }
}

// One group runs this, so it changes the state on the side where it is.
KERNEL void gmres_plan(int steps, int index, int width, real shrink, global element *u, int slices,
                       real target, global solver_state *shared, global const pair *parts, int groups,
                       int side) {
    local pair space[GROUP];
    global gmres_state *const state = (global gmres_state *)shared->sides[side];
    gmres_state s = *state;
    const real norm = sqrt(real_part(add_parts(space, parts + side * groups, groups).lo));
    if ((steps & CLMI_GMRES_ROTATE) && s.now.outcome == CLMI_RUNNING)
        gmres_rotate(&s, steps & CLMI_GMRES_WEIGH ? index - 1 : index, norm, target, width, u);
    barrier(CLK_GLOBAL_MEM_FENCE);
    gmres_weigh(space, &s, (steps & CLMI_GMRES_WEIGH) && s.now.outcome == CLMI_RUNNING ? index : 0, slices,
                shrink, width, u);
    gmres_solve(steps & CLMI_GMRES_SOLVE ? s.now.iterations : 0, width, u);
    if (get_local_id(0) == 0)
        *state = s;
}

KERNEL METHOD(gmres, CLMI_GMRES_SUBTRACT | CLMI_GMRES_COMBINE | CLMI_GMRES_ADD)
