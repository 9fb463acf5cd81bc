// Householder's reduction of a Hermitian matrix to a tridiagonal one, or of a square one to a bidiagonal one.
// The second has two sides, A and its adjoint, which take the steps in turn. Each side is stored so:
//
//      M M M M M x x P P P t      M   the matrix, which keeps each reflector in the column that it cleared
//      M M M M M x x P P P t      x   the column that an even or an odd step clears, from below its head
//      M M M M M x x P P P t      P   WIDTH columns. With the other side's Q, the true matrix is M - P Q^H
//      0 0 0 0 0 0 0 0 0 0 0      t   the reflectors' tau
//
// A Hermitian matrix has no second M. The host subtracts P Q^H after each panel. At least 16 zeros end each
// column, and x is zero above its head, so the loops need no masks.
//
// A step has two phases, each of which needs all of the one before. The first multiplies x by every column.
// It needs no reflector, since that is only x scaled. The second extends P and Q, and finds the next x.

#include "../../core/program/packs.cl"
#include "../qr/reflector.cl"
#include "parts.cl"

#define TEAMS (GROUP < 8 ? GROUP : 8)
#define TEAM_SIZE (GROUP / TEAMS)
#define DEPTH 8 // loads that a work-item has in flight

// `bands` has the diagonal of the tridiagonal matrix, and in a second column the entries beside it.
#define REDUCTION_PARAMETERS                                                                                 \
    int n, int two_sided, int first_phase, int end_phase, int workers, int skips_matrix, BATCH(work),        \
        BATCH(bands)

typedef struct {
    int n, step, two_sided, col, head, used;
    long ld;
    global element *own, *other, *dots, *x;
    global real *diagonal, *beside;
} reduction;

typedef struct {
    real4 sums[GROUP];
    pack columns[GROUP], products[GROUP];
} reduction_memory;

// Step -1 reflects nothing, and only finds the first x. The products of x follow the sides, and after them
// comes the head of each x.
INLINE reduction reduction_at(int step, int n, int two_sided, global element *work, long ld,
                              global real *diagonal, long band_length) {
    const long side_length = (two_sided * n + WIDTH + 3) * ld;
    const int side = two_sided & step;
    reduction r;
    r.n = n;
    r.step = step;
    r.two_sided = two_sided;
    r.col = step >> two_sided;
    r.head = r.col + (two_sided ? side : 1);
    r.used = step < 0 ? 0 : (2 - two_sided) * step % WIDTH;
    r.ld = ld;
    r.own = work + side * side_length;
    r.other = work + (1 - side) * side_length;
    r.dots = work + side_length + (n + WIDTH + 3) * ld;
    r.x = r.own + (n + (step & 1)) * ld;
    r.diagonal = diagonal;
    r.beside = diagonal + band_length;
    return r;
}

#define HEAD_OF_X(step) r->dots[r->n + WIDTH + 2 + ((step)&1)]
#define P_AT(side, i, k) r->side[(r->n + 2 + (k)) * r->ld + (i)]
#define DOT_OF_P(k) r->dots[r->n + 2 + (k)]

INLINE pack pack_at(global const element *address) {
    return WIDE_PACKS ? load_whole(address) : *(global const pack *)address;
}

// Odd steps go upwards, and so begin with what the cache still holds.
INLINE scalar dot_with_x(const reduction *r, int col, int lane, int lanes) {
    const int top = r->head & -16, run = DEPTH * lanes * PACK, runs = (r->n - top + run - 1) / run;
    global const element *column = r->own + col * r->ld;
    pack sum = 0;
    NO_UNROLL
    for (int turn = 0; turn < runs; turn++) {
        const int first = top + (GROUP > 1 && r->step & 1 ? runs - 1 - turn : turn) * run + lane * PACK;
        pack a[DEPTH], x[DEPTH];
        EACH (k, DEPTH) {
            const int i = min(first + k * lanes * PACK, (int)r->ld - PACK);
            a[k] = pack_at(column + i);
            x[k] = pack_at(r->x + i);
        }
        EACH (k, DEPTH)
            sum = pack_multiply_add(pack_conjugate_if(true, a[k]), x[k], sum);
    }
    return sum_of_lanes(sum);
}

// A worker's columns get as many lanes each as lets it take them all at once.
INLINE void multiply_columns(const reduction *r, int first, int worker, int workers,
                             local reduction_memory *m) {
    const int last = r->n + 2 + r->used, share = (last - first + workers - 1) / workers;
    const int begin = first + worker * share, end = min(begin + share, last), item = get_local_id(0);
    const int lanes = min(clamp(GROUP / share & -2, 4, 32), GROUP), teams = GROUP / lanes;
    const int team = item / lanes, lane = item % lanes;
    local scalar *sums = (local scalar *)m->sums;
    for (int col = begin; col < end; col += teams) {
        const bool is_busy = team < teams && col + team < end;
        scalar sum = is_busy ? dot_with_x(r, col + team, lane, lanes) : ZERO;
        sums[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (is_busy && lane == 0) {
            for (int k = 1; k < lanes; k++)
                sum += sums[item + k];
            r->dots[col + team] = sum;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// With y = tau A v, a Hermitian matrix loses v w^H + w v^H, where w = y + along v. The next column then
// loses y + back v.
typedef struct {
    reflector h;
    real along;
    scalar back;
} update;

// Every worker sums for itself what all need, which spares a third phase.
INLINE update update_of(const reduction *r, local reduction_memory *m) {
    const int head = r->head, sums_of = r->two_sided ? 0 : r->used, end = r->two_sided ? 0 : r->n;
    const scalar alpha = HEAD_OF_X(r->step);
    const real squares = real_part(r->dots[r->n + (r->step & 1)]);
    const bool is_first = get_local_id(0) == 0 && !r->two_sided;
    scalar product = is_first ? r->dots[head] : ZERO;
    real corner = is_first ? real_part(r->own[head * r->ld + head]) : 0, form = 0;
    pack forms = 0;
    FOR_SHARE(k, 0, sums_of) {
        const scalar q = P_AT(other, head, k);
        corner -= real_part(multiply(q, conjugate(P_AT(own, head, k))));
        product -= multiply(q, DOT_OF_P(k));
        form -= real_part(multiply(conjugate(DOT_OF_P(k ^ 1)), DOT_OF_P(k)));
    }
    for (int i = (head & -16) + get_local_id(0) * PACK; i < end; i += GROUP * PACK)
        forms += pack_at(r->x + i) * pack_at(r->dots + i);
    form += real_part(sum_of_lanes(forms)) + imag_part(sum_of_lanes(forms));
    update u;
    u.h = reflector_of(alpha, squares);
    product = multiply(u.h.scale, product);
    const real whole_form = corner + 2 * real_part(product) + square_of(u.h.scale) * form;
    const scalar y = conjugate(multiply(u.h.tau, from_real(corner) + product));
    const real4 sums = group_sum((real4)(real_part(y), imag_part(y), whole_form, 0), m->sums);
    u.along = -square_of(u.h.tau) * sums.z / 2;
#if IS_COMPLEX
    u.back = sums.xy + from_real(2 * u.along);
#else
    u.back = sums.x + 2 * u.along;
#endif
    return u;
}

// `entry` is of the next column as it was before this step, and `product` is of the true matrix and x.
INLINE void finish_row(const reduction *r, const update *u, int i, scalar x, scalar entry, scalar product) {
    const int next_head = r->col + 2 - r->two_sided;
    const bool is_live = i > r->col && i < r->n;
    const scalar v = i == r->head ? ONE : multiply(u->h.scale, x);
    const scalar y = is_live ? multiply(u->h.tau, multiply_add(u->h.scale, product, entry)) : ZERO;
    const scalar w = y + u->along * v, next = is_live ? entry - y - multiply(u->back, v) : ZERO;
    (r->two_sided ? r->other : r->own)[(r->n + (~r->step & 1)) * r->ld + i] = i > next_head ? next : ZERO;
    if (i == next_head)
        HEAD_OF_X(r->step + 1) = next;
    if (i == r->head)
        r->diagonal[r->step + 1] = r->two_sided ? 0 : real_part(next);
    if (r->step < 0)
        return;
    P_AT(own, i, r->used) = v;
    P_AT(other, i, r->used) = w;
    if (!r->two_sided) {
        P_AT(own, i, r->used + 1) = w;
        P_AT(other, i, r->used + 1) = v;
    }
    if (i > r->head)
        r->own[r->col * r->ld + i] = v;
    if (i == r->head) {
        r->beside[r->step] = u->h.beta;
        P_AT(own, r->col, WIDTH) = u->h.tau;
    }
}

// A work-item has a pack of rows, and its team a share of Q's columns.
INLINE void extend_panel(const reduction *r, int worker, int workers, local reduction_memory *m) {
    const int top = r->head & -16, item = get_local_id(0), team = item / TEAM_SIZE;
    const int share = (((int)r->ld - top) / PACK + workers - 1) / workers * PACK;
    const int begin = top + worker * share, end = min(begin + share, (int)r->ld);
    const update u = update_of(r, m);
    for (int first_row = begin; first_row < end; first_row += TEAM_SIZE * PACK) {
        const int row = first_row + item % TEAM_SIZE * PACK;
        const bool finishes = team == 0 && row < end;
        pack_lanes x, entries, products;
        x.whole = entries.whole = products.whole = 0;
        if (finishes) {
            x.whole = pack_at(r->x + row);
            entries.whole = pack_at((r->two_sided ? r->other : r->own) + r->head * r->ld + row);
            products.whole = pack_at(r->dots + row);
        }
        for (int first = team; first < r->used && row < end; first += DEPTH * TEAMS) {
            EACH (turn, DEPTH) {
                const int wanted = first + turn * TEAMS, k = min(wanted, r->used - 1);
                // Oclgrind loses the sign if an integer is chosen and then converted.
                const pack q = pack_at(&P_AT(other, row, k)) * (wanted == k ? (real)-1 : 0);
                entries.whole = pack_scale_add(conjugate(P_AT(own, r->head, k)), q, entries.whole);
                products.whole = pack_scale_add(DOT_OF_P(k), q, products.whole);
            }
        }
        m->columns[item] = entries.whole;
        m->products[item] = products.whole;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (finishes) {
            UNROLL
            for (int k = 1; k < TEAMS; k++) {
                entries.whole += m->columns[item + k * TEAM_SIZE];
                products.whole += m->products[item + k * TEAM_SIZE];
            }
            FOR_EACH_LANE (lane, 0, PACK)
                finish_row(r, &u, row + lane, x.lanes[lane], entries.lanes[lane], products.lanes[lane]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// With `skips_matrix`, the host has had M multiplied already.
#define RUN_PHASE(matrix, phase, worker, memory)                                                             \
    do {                                                                                                     \
        const reduction r = reduction_at(                                                                    \
            (phase) >> 1, n, two_sided, work + work_offset + (matrix)*work_step, work_col_stride,            \
            (global real *)bands + bands_offset + (matrix)*bands_step, bands_col_stride);                    \
        if ((phase)&1)                                                                                       \
            extend_panel(&r, worker, workers, memory);                                                       \
        else                                                                                                 \
            multiply_columns(&r, skips_matrix ? n : r.col + 1, worker, workers, memory);                     \
    } while (0)
