// A panel of Bunch and Kaufman's factorisation, as a series of phases. A worker is a work-group that owns a
// run of rows, and all workers must finish a phase before any begins the next.
//
// A is only read, and rows do not move: each knows the place where it now belongs. A phase forms one column
// of the Schur complement A - L W^T, as a trial, and each worker bids its largest element. The next phase
// reads the bids, and either eliminates or asks for a second trial.

#include "workspace.cl"

// (1 + sqrt(17)) / 8, for which two steps of order 1 allow the same growth as one of order 2.
#define ALPHA (((real)1 + sqrt((real)17)) / 8)

// The loads of L that a work-item keeps in flight.
#define AT_ONCE (ON_CPU ? 1 : ELEMENT_BYTES == 16 ? 8 : 16)

typedef struct {
    scalar w[CLMI_LDL_DEPTH];
    tournament bests;
} panel_memory;

// Its last row is exchanged with the one at the place `partner`. One that has failed eliminates nothing.
typedef struct {
    int order, partner, trials[2];
    bool has_failed;
    scalar diagonal;
    pair_block pair;
} pivot;

INLINE real size_of_bid(candidate bid) {
#if IS_DOUBLE
    return as_double(upsample(bid.high, bid.low));
#else
    return as_float(bid.high);
#endif
}

INLINE bool outweighs(scalar diagonal, real bound) {
    return abs1(diagonal) >= bound && !is_zero(diagonal);
}

// Bunch and Kaufman's rule. The order is 0 if it needs another trial first.
INLINE pivot choose_pivot(PANEL_PARAMETERS, progress s, int phase, candidate best) {
    const int newest = (phase + 2) % 3, oldest = s.stage == HAS_TWO_TRIALS ? (phase + 1) % 3 : newest;
    pivot p = {0, s.k, {oldest, newest}, false, ONE, {ONE, ONE, ZERO, ZERO, ONE}};
    if (s.stage == HAS_NO_TRIAL || s.stage == IS_OVER)
        return p;
    const scalar first = WORK(TRIALS, s.rows[0], oldest), beside = WORK(TRIALS, s.rows[1], oldest),
                 second = WORK(TRIALS, s.rows[1], newest);
    const real largest = size_of_bid(best);
    p.has_failed = isnan(largest) || isnan(abs1(second));
    if (s.stage == HAS_ONE_TRIAL) {
        p.has_failed |= largest == 0 && is_zero(first);
        p.order = p.has_failed || outweighs(first, ALPHA * largest);
        p.diagonal = p.has_failed || !p.order ? ONE : first;
        return p;
    }
    const real in_column = size_of_bid(s.largest), in_row = fmax(largest, in_column);
    p.order = 1;
    if (!p.has_failed &&
        outweighs(first, ALPHA * in_column * lone_quotient(in_column, one_if_zero(in_row)))) {
        p.diagonal = first;
        return p;
    }
    p.partner = turned(s.largest.place, n, is_upper);
    if (p.has_failed || outweighs(second, ALPHA * in_row)) {
        p.trials[0] = newest;
        p.diagonal = p.has_failed ? ONE : second;
        return p;
    }
    // A row of L is one of W times D^-1, so this is the transpose of D.
    p.order = 2;
    p.pair = pair_block_of(first, beside + from_real(is_zero(beside)),
                           conjugate_if(is_hermitian, beside) + from_real(is_zero(beside)), second);
    return p;
}

INLINE int place_after(pivot p, int k, int place) {
    return p.order ? after_exchange(place, k + p.order - 1, p.partner) : place;
}

INLINE progress advance(PANEL_PARAMETERS, progress s, int phase, candidate best, pivot p) {
    progress next = s;
    next.k += p.order;
    next.largest = best;
    next.stage = next.k >= limit ? IS_OVER : p.order || phase == 0 ? HAS_ONE_TRIAL : HAS_TWO_TRIALS;
    if (next.stage == HAS_TWO_TRIALS)
        next.rows[1] = ROWS_AT(phase)[turned(best.place, n, is_upper)];
    else if (next.stage == HAS_ONE_TRIAL && phase > 0)
        next.rows[0] = next.rows[1] = ROWS_AT(phase)[place_after(p, s.k, next.k)];
    return next;
}

INLINE void record(PANEL_PARAMETERS, int k, pivot p, int phase, progress next) {
    const int partner = turned(p.partner, n, is_upper) + 1;
    for (int j = 0; j < p.order; j++)
        pivots[pivots_offset + turned(k + j, n, is_upper)] = p.order == 1 ? partner : -partner;
    if (p.order && (k == 0 || (p.has_failed && info[info_offset] == 0)))
        info[info_offset] = p.has_failed ? turned(k, n, is_upper) + 1 : 0;
    BOARD->steps[(phase + 1) % 2] = next;
    if (p.order && next.stage == IS_OVER) {
        BOARD->first = next.first;
        BOARD->end = next.k;
    }
}

// Row i's part of the pivot's columns.
INLINE void eliminate(PANEL_PARAMETERS, progress s, pivot p, int i, int place) {
    const bool is_below = place >= s.k + p.order && !p.has_failed;
    const scalar found[2] = {WORK(TRIALS, i, p.trials[0]), WORK(TRIALS, i, p.trials[1])};
    const scalar w[2] = {is_below ? found[0] : ZERO, is_below ? found[1] : ZERO};
    scalar l[2] = {w[0], w[1]};
    if (p.order == 2)
        solve_pair(p.pair, l);
    else
        l[0] = over(l[0], p.diagonal);
    EACH (j, 2) {
        const int col = s.k - s.first + j;
        if (j < p.order) {
            WORK(L, i, col) = l[j];
            WORK(W, i, col) = conjugate_if(is_hermitian, w[j]);
            if (place >= s.k + j)
                WORK(FACTOR, place, col) = is_below ? l[j] : found[j];
        }
    }
}

// Each product is rounded, as the reference rounds it, so that a singular matrix shows its zero.
INLINE scalar complement(PANEL_PARAMETERS, int i, int col, int depth, local const scalar *w) {
    scalar sum = ELEMENT(i, col);
    for (int from = 0; from < depth; from += AT_ONCE) {
        scalar l[AT_ONCE];
        EACH (j, AT_ONCE)
            l[j] = WORK(L, i, min(from + j, depth - 1));
        EACH (j, AT_ONCE)
            sum -= rounded_product(from + j < depth ? l[j] : ZERO, w[from + j]);
    }
    return is_hermitian && i == col ? from_real(real_part(sum)) : sum;
}

// Returns whether the panel goes on. A barrier must follow.
INLINE bool run_phase(PANEL_PARAMETERS, int phase, int worker, local panel_memory *m) {
    const int item = get_local_id(0), first = phase == 0 && top > 0 ? BOARD->end : 0;
    const candidate none = {0, 0, UINT_MAX};
    progress s = {HAS_NO_TRIAL, first, first, {first, first}, none};
    if (phase > 0)
        s = BOARD->steps[phase % 2];
    candidate best = none;
    for (int other = item; other < workers && phase > 0; other += GROUP)
        best = better_of(best, BOARD->bids[phase % 2][other]);
    best = best_in_group(best, m->bests);
    const pivot p = choose_pivot(PANEL_ARGUMENTS, s, phase, best);
    const progress next = advance(PANEL_ARGUMENTS, s, phase, best, p);
    if (worker == 0 && item == 0)
        record(PANEL_ARGUMENTS, s.k, p, phase, next);

    // The next trial's row of W. Its owner is only now storing the end of it, so that comes from the trials.
    const int col = next.rows[1], stored = s.k - s.first, depth = stored + p.order;
    for (int j = item; j < CLMI_LDL_DEPTH && next.stage != IS_OVER; j += GROUP)
        m->w[j] = j < stored ? WORK(W, col, j)
                  : j < depth && !p.has_failed
                      ? conjugate_if(is_hermitian, WORK(TRIALS, col, j == stored ? p.trials[0] : p.trials[1]))
                      : ZERO;
    barrier(CLK_LOCAL_MEM_FENCE);

    const int share = ceil_div(n - top, workers * GROUP) * GROUP, own = top + worker * share;
    best = none;
    for (int i = own + item; i < min(own + share, n) && s.stage != IS_OVER; i += GROUP) {
        const int place = place_after(p, s.k, phase == 0 ? i : PLACES[i]);
        PLACES[i] = place;
        ROWS_AT(phase + 1)[place] = i;
        if (p.order)
            eliminate(PANEL_ARGUMENTS, s, p, i, place);
        if (next.stage == IS_OVER)
            continue;
        const scalar x = WORK(TRIALS, i, phase % 3) = complement(PANEL_ARGUMENTS, i, col, depth, m->w);
        if (place >= next.k && i != col)
            best = better_of(best, candidate_of(magnitude_bits(x), turned(place, n, is_upper)));
    }
    best = best_in_group(best, m->bests);
    if (item == 0)
        BOARD->bids[(phase + 1) % 2][worker] = best;
    return next.stage != IS_OVER;
}
