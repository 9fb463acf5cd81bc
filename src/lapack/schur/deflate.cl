// Aggressive early deflation: Braman, Byers and Mathias, "The multishift QR algorithm, part II" (2002).
//
// The window ends where the active block does. Its Schur form turns the one element on its left into a whole
// column, the spike. An eigenvalue with a negligible share of the spike has converged. The others are moved
// up out of the way, and are the next sweep's shifts.

#include "enums.h"
#include "francis.cl"
#include "window.cl"

// Converged eigenvalues gather at the bottom, so the search ends after this many others in a row.
#define MOST_MISSES 4

// Returns how many leading rows stay active. The first `kept` are known to.
INLINE int deflate(similarity s, int kept, real spike, real floor) {
    int end = s.n;
    for (int misses = 0; kept < end && misses < MOST_MISSES;) {
        const int order = 1 + (end - 2 >= kept && starts_pair(s.t, s.n, end - 2)), first = end - order;
        const real size = extent(eigenvalue_at(s.t, s.n, first));
        const real share = spike * fmax(abs1(AT(s.z, 0, first)), abs1(AT(s.z, 0, end - 1)));
        if (share <= fmax(floor, EPSILON * (size == 0 ? spike : size))) {
            end = first;
            misses = 0;
        } else {
            kept = move_up(s, first, order, kept) + order;
            misses++;
        }
    }
    return end;
}

// Lists the eigenvalues of the first rows two by two, so that a pair stays together. Returns the number of
// twos.
OUTLINE int list_shifts(matrix t, int count, global real *shifts) {
    int pairs = 0, single = -1;
    for (int k = count - 1; k >= 0; k--) {
        const bool is_pair = starts_pair(t, count, k - 1);
        if (!is_pair && single < 0) {
            single = k;
            continue;
        }
        const point value = eigenvalue_at(t, is_pair ? count : 0, k);
        vstore4((real4)(value, is_pair ? (point)(value.x, -value.y) : point_of(AT(t, single, single))),
                pairs++, shifts);
        single = is_pair ? single : -1;
        k -= is_pair;
    }
    return pairs;
}

KERNEL void schur_deflate(WINDOW_PARAMETERS, int is_exceptional, int has_stalled, global int *state,
                          long state_offset) {
#if IN_LOCAL
    local element own[(2 * WINDOW + 1) * (WINDOW | 1)];
#else
    global element *own = &MATRIX_AT(u, 0, WINDOW);
#endif
    local int slot;
    if (COPIES_STRIPS)
        COPY_STRIPS();
    // The spike is T's column -1.
    const int ld = WINDOW | 1;
    const similarity s = {{own + ld, 1, ld}, {own + (WINDOW + 1) * ld, 1, ld}, order, order};
    const operand whole = OPERAND(h);
    const scalar spike = top > 0 ? AT(whole, top, top - 1) : ZERO;
    FOR_WINDOW (i, j, order, order) {
        AT(s.t, i, j) = AT(whole, top + i, top + j);
        AT(s.z, i, j) = from_real(i == j);
    }
    sync_group();
    const int kept = deflate(s, iterate(s, &slot), abs1(spike), floor_of(has_stalled));
    int pairs = is_leader() ? list_shifts(s.t, kept, shifts + shifts_offset) : 0;
    FOR_SHARE(i, 0, order) {
        AT(s.t, i, -1) = i < kept ? multiply(conjugate(AT(s.z, 0, i)), spike) : ZERO;
    }
    sync_group();
    reduce_to_hessenberg(s, -1, kept);
    FOR_WINDOW (i, j, order, order) {
        AT(whole, top + i, top + j) = AT(s.t, i, j);
        MATRIX_AT(u, i, j) = AT(s.z, i, j);
    }
    if (is_leader() && top > 0)
        AT(whole, top, top - 1) = AT(s.t, 0, -1);
    sync_group();
    int lo;
    FIND_ACTIVE_BLOCK(lo, whole, top + kept, floor_of(has_stalled), &slot);
    if (!is_leader())
        return;
    if (is_exceptional && kept == order)
        for (pairs = 0; 2 * pairs + 2 < order; pairs++)
            vstore4(exceptional_shifts(s.t, order - 1 - 2 * pairs), pairs, shifts + shifts_offset);
    state[state_offset + CLMI_ACTIVE_START] = lo;
    state[state_offset + CLMI_ACTIVE_END] = top + kept;
    state[state_offset + CLMI_SHIFT_PAIRS] = pairs;
}
