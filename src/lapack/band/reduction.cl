// gtsv for long systems: cyclic reduction with partial pivoting.
//
// Rows 2k and 2k + 1 form a link between the joints z(k) = (x[2k - 1], x[2k]) and z(k + 1):
//
//      z(k)  z(k+1) z(k+2)
//     [ A      B          ]        Eliminating the joint between two links, with pivots from all four
//     [        C      D   ]        rows, leaves one link between the outer joints.
//
// No other row has that joint's unknowns. So this is Gaussian elimination with partial pivoting, with the
// columns in another order, and no block along the diagonal needs to be regular.
//
// A work-item merges LINKS links into one of the next level. On the way back it merges them again, now
// knowing the outer joints, and substitutes. A link's two sides are replaced by the two unknowns that lie
// inside it: the second of its left joint, and the first of its right.

#include "systems.cl"

// A row has two coefficients for each of its joints, and its side. A stored level has an array for each of
// a link's numbers.
enum { LEFT = 0, RIGHT = 2, SIDE = 4, ROW = 5 };
#define STORED(level, links, k, row, i) level[((row)*ROW + (i)) * (links) + (k)]

// In a merge, the middle joint's coefficients come before those.
enum { MIDDLE = 2, WIDE_ROW = MIDDLE + ROW };

typedef struct {
    scalar rows[2][ROW];
} link;

typedef struct {
    scalar rows[2][WIDE_ROW];
} pivot_rows;

// Extends `left` over `right`.
INLINE pivot_rows merge(link *left, const link *right) {
    scalar w[4][WIDE_ROW];
    EACH (r, 2) {
        EACH (i, 2) {
            w[r][i] = left->rows[r][RIGHT + i];
            w[r][MIDDLE + LEFT + i] = left->rows[r][LEFT + i];
            w[r][MIDDLE + RIGHT + i] = w[2 + r][MIDDLE + LEFT + i] = ZERO;
            w[2 + r][i] = right->rows[r][LEFT + i];
            w[2 + r][MIDDLE + RIGHT + i] = right->rows[r][RIGHT + i];
        }
        w[r][MIDDLE + SIDE] = left->rows[r][SIDE];
        w[2 + r][MIDDLE + SIDE] = right->rows[r][SIDE];
    }
    EACH (j, 2) {
        UNROLL
        for (int r = j + 1; r < 4; r++) {
            const bool exchanges = is_larger(w[r][j], w[j][j]);
            UNROLL
            for (int i = j; i < WIDE_ROW; i++) {
                const scalar upper = w[j][i], lower = w[r][i];
                w[j][i] = exchanges ? lower : upper;
                w[r][i] = exchanges ? upper : lower;
            }
        }
        UNROLL
        for (int r = j + 1; r < 4; r++) {
            const scalar factor = over_pivot(w[r][j], w[j][j]);
            UNROLL
            for (int i = j + 1; i < WIDE_ROW; i++)
                w[r][i] = multiply_add(-factor, w[j][i], w[r][i]);
        }
    }
    pivot_rows pivots;
    EACH (i, 2 * WIDE_ROW)
        pivots.rows[i / WIDE_ROW][i % WIDE_ROW] = w[i / WIDE_ROW][i % WIDE_ROW];
    EACH (i, 2 * ROW)
        left->rows[i / ROW][i % ROW] = w[2 + i / ROW][MIDDLE + i % ROW];
    return pivots;
}

// The side of a pivot's row, less the terms of the outer joints.
INLINE scalar remainder_of(const pivot_rows *pivots, int r, scalar outer[4]) {
    scalar sum = pivots->rows[r][MIDDLE + SIDE];
    EACH (i, 4)
        sum = multiply_add(-pivots->rows[r][MIDDLE + i], outer[i], sum);
    return sum;
}

// The last link has only two unknowns, since x[-1] and x[n] do not exist. Returns whether it is regular.
INLINE bool solve_last(const link *l, global element *first, global element *second) {
    const bool exchanges = is_larger(l->rows[1][LEFT + 1], l->rows[0][LEFT + 1]);
#define UPPER(i) (exchanges ? l->rows[1][i] : l->rows[0][i])
#define LOWER(i) (exchanges ? l->rows[0][i] : l->rows[1][i])
    const scalar factor = over_pivot(LOWER(LEFT + 1), UPPER(LEFT + 1)),
                 pivot = LOWER(RIGHT) - rounded_product(factor, UPPER(RIGHT)),
                 x = over_pivot(multiply_add(-factor, UPPER(SIDE), LOWER(SIDE)), pivot);
    *first = over_pivot(multiply_add(-UPPER(RIGHT), x, UPPER(SIDE)), UPPER(LEFT + 1));
    *second = x;
    return !is_zero(UPPER(LEFT + 1)) && !is_zero(pivot);
}

#if ON_CPU
#define EACH_LINK NO_UNROLL
#else
#define EACH_LINK UNROLL
#endif

// This level has `links` links. They are the matrix's own if level_offset is negative. Each system's levels
// lie `work_step` apart. The kernel is built once for each way.
KERNEL void gtsv_reduction(SYSTEMS, long layers, long links, global element *work, long work_step,
                           long level_offset, long next_offset) {
    const long merged = ceil_div(links, LINKS), system = quotient(get_global_id(0), merged),
               own = get_global_id(0) - system * merged, layer = quotient(system, lanes),
               lane = system - layer * lanes;
    if (layer >= layers)
        return;
    SELECT_LAYER(layer);
    global int *info = infos + infos_offset + (lanes_are_sides ? layer : lane);
    global element *level = work + system * work_step + max(level_offset, 0L),
                   *next = work + system * work_step + next_offset;
    const int count = min(links - own * LINKS, (long)LINKS);
    if (SUBSTITUTES && *info)
        return;

    link all[LINKS];
    EACH_LINK
    for (int k = 0; k < LINKS; k++) {
        const long place = own * LINKS + min(k, count - 1);
        EACH (r, 2)
            if (level_offset >= 0) {
                EACH (i, ROW)
                    all[k].rows[r][i] = STORED(level, links, place, r, i);
            } else {
                // An odd order is made even by a row of the identity.
                const long row = 2 * place + r;
                all[k].rows[r][r ? 0 : 3] = ZERO;
                all[k].rows[r][r] = row > 0 && row < n ? MATRIX_AT(dl, row - 1, lane) : ZERO;
                all[k].rows[r][r + 1] = row < n ? MATRIX_AT(d, row, lane) : ONE;
                all[k].rows[r][r + 2] = row < n - 1 ? MATRIX_AT(du, row, lane) : ZERO;
                all[k].rows[r][SIDE] = row < n && b ? MATRIX_AT(b, row, lane) : ZERO;
            }
    }
    pivot_rows pivots[LINKS];
    bool is_regular = true;
    EACH_LINK
    for (int k = 1; k < LINKS; k++)
        if (k < count) {
            pivots[k] = merge(&all[0], &all[k]);
            is_regular &= !is_zero(pivots[k].rows[0][0]) && !is_zero(pivots[k].rows[1][1]);
        }

#if SUBSTITUTES
    scalar outer[] = {own > 0 ? STORED(next, merged, own - 1, 1, SIDE) : ZERO,
                      STORED(next, merged, own, 0, SIDE), STORED(next, merged, own, 1, SIDE),
                      own + 1 < merged ? STORED(next, merged, own + 1, 0, SIDE) : ZERO};
    EACH_LINK
    for (int k = LINKS - 1; k >= 0; k--)
        if (k < count) {
            const long place = own * LINKS + k;
            scalar inside[] = {outer[LEFT + 1], outer[RIGHT]};
            if (k > 0) {
                const pivot_rows *p = &pivots[k];
                inside[0] = divide(remainder_of(p, 1, outer), p->rows[1][1]);
                outer[RIGHT] =
                    divide(multiply_add(-p->rows[0][1], inside[0], remainder_of(p, 0, outer)), p->rows[0][0]);
                outer[RIGHT + 1] = inside[0];
            }
            EACH (r, 2)
                if (level_offset >= 0)
                    STORED(level, links, place, r, SIDE) = inside[r];
                else if (2 * place + r < n)
                    MATRIX_AT(b, 2 * place + r, lane) = inside[r];
        }
#else
    if (merged == 1) {
        is_regular &= solve_last(&all[0], &STORED(next, 1, 0, 0, SIDE), &STORED(next, 1, 0, 1, SIDE));
    } else {
        EACH (i, 2 * ROW)
            STORED(next, merged, own, i / ROW, i % ROW) = all[0].rows[i / ROW][i % ROW];
    }
    if (!is_regular)
        atomic_max(info, (int)n);
#endif
}
