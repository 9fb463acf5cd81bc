// Small matrices, one for each work-item. Up to CLMI_EXACT_ORDER, n is ORDER and every loop is unrolled, so
// that the matrix lives in registers. Beyond that, which is for CPUs, the loops are plain ones.

#include "homes.cl"

#define LIST_STEP (ORDER | 1)

#if IS_EXACT
#define FOR(i, from, end)                                                                                    \
    UNROLL                                                                                                   \
    for (int i = 0; i < ORDER; i++)                                                                          \
        if (i >= (from) && i < (end))
#else
#define FOR(i, from, end) for (int i = (from); i < (end); i++)
#endif
#define FOR_ELEMENTS(i, j) FOR(j, 0, n) FOR(i, BY_CHOLESKY ? j : 0, n)

// Element (i, j) of a matrix m is m[j][i].
typedef scalar column[ORDER];

// Registers cannot be indexed, so a GPU offers the exchange to every later row.
INLINE void exchange_rows(column *m, int n, int k, int partner) {
    FOR(j, 0, n) {
        const scalar displaced = m[j][k];
        if (ON_CPU) {
            m[j][k] = m[j][partner];
            m[j][partner] = displaced;
        } else {
            FOR(i, k + 1, n) {
                const scalar chosen = m[j][k], other = m[j][i];
                m[j][k] = i == partner ? other : chosen;
                m[j][i] = i == partner ? displaced : other;
            }
        }
    }
}

// This and the next two return the info.
INLINE int factor_by_lu(column *m, int n, AT_HOME int *pivots) {
    int info = 0;
    FOR(k, 0, n) {
        candidate best = {-1, k};
        FOR(i, k, n) best = better_of(best, abs1(m[k][i]), i);
        pivots[k] = best.row + 1;
        exchange_rows(m, n, k, best.row);
        const scalar pivot = m[k][k], reciprocal = pivot_reciprocal(pivot);
        const real boost = pivot_boost(pivot);
        info = info == 0 && is_zero(pivot) ? k + 1 : info;
        FOR(i, k + 1, n) m[k][i] = rounded_product(m[k][i] * boost, reciprocal);
        FOR(j, k + 1, n) FOR(i, k + 1, n) m[j][i] = eliminated(m[j][i], m[k][i], m[j][k]);
    }
    return info;
}

INLINE int factor_by_cholesky(column *m, int n) {
    int info = 0;
    FOR(k, 0, n) {
        const real root = cholesky_root(real_part(m[k][k]), k, &info);
        m[k][k] = info ? m[k][k] : from_real(root);
        FOR(i, k + 1, n) m[k][i] = over_real(m[k][i], root);
        FOR(j, k + 1, n) FOR(i, j, n) m[j][i] = eliminated(m[j][i], m[k][i], conjugate(m[k][j]));
    }
    return info;
}

// As LAPACK does it: U is inverted, X L = U^-1 is solved, and the columns of X are exchanged.
INLINE int invert(column *m, int n, home a, AT_HOME const int *pivots) {
    int info = 0;
    FOR(k, 0, n) info = info == 0 && is_zero(m[k][k]) ? k + 1 : info;
    if (info)
        return info;
    FOR(k, 0, n) {
        const scalar reciprocal = m[k][k] = inverse_of_pivot(m[k][k]);
        FOR(i, 0, k) m[k][i] = -multiply(m[k][i], reciprocal);
        FOR(j, k + 1, n) {
            FOR(i, 0, k) m[j][i] = multiply_add(m[k][i], m[j][k], m[j][i]);
            m[j][k] = multiply(reciprocal, m[j][k]);
        }
    }
    FOR(step, 0, n) {
        const int k = n - 1 - step;
        column x;
        FOR(i, 0, n) x[i] = i <= k ? m[k][i] : ZERO;
        FOR(j, k + 1, n) FOR(i, 0, n) x[i] = multiply_add(-m[j][i], m[k][j], x[i]);
        FOR(i, 0, n) m[k][i] = x[i];
    }
    FOR(j, 0, n) {
        int place = j;
        FOR(step, 0, n) {
            const int k = n - 1 - step;
            place = after_exchange(place, k, partner_of(k, pivots[k], 0, n));
        }
        FOR(i, 0, n) AT(a, i, place) = m[j][i];
    }
    return 0;
}

INLINE void exchange_sides(home b, int n, AT_HOME const int *pivots, bool in_reverse) {
    FOR(step, 0, n) {
        const int k = in_reverse ? n - 1 - step : step, partner = partner_of(k, pivots[k], 0, n);
        const scalar displaced = FACTORS || names_a_row(pivots[k], n) ? AT(b, k, 0) : (scalar)(NAN);
        AT(b, k, 0) = AT(b, partner, 0);
        AT(b, partner, 0) = displaced;
    }
}

INLINE scalar over_diagonal(scalar x, scalar diagonal) {
    return BY_CHOLESKY || !IS_COMPLEX ? over_real(x, real_part(diagonal)) : divide(x, diagonal);
}

// Each factor is read once, and so from home. Intel's CPU compiler garbles an m that is kept across barriers.
INLINE void solve(home a, int n, home b, AT_HOME const int *pivots, bool is_transposed, bool is_conjugated) {
    column x;
    if (!BY_CHOLESKY && !is_transposed)
        exchange_sides(b, n, pivots, false);
    FOR(i, 0, n) x[i] = conjugate_if(is_conjugated, AT(b, i, 0));
    FOR(k, 0, n) {
        if (BY_CHOLESKY || is_transposed)
            x[k] = over_diagonal(x[k], AT(a, k, k));
        FOR(i, k + 1, n) x[i] = multiply_add(-AT(a, i, k), x[k], x[i]);
    }
    FOR(step, 0, n) {
        const int k = n - 1 - step;
        if (!is_transposed)
            x[k] = over_diagonal(x[k], AT(a, k, k));
        FOR(i, 0, k) x[i] = multiply_add(BY_CHOLESKY ? -conjugate(AT(a, k, i)) : -AT(a, i, k), x[k], x[i]);
    }
    FOR(i, 0, n) AT(b, i, 0) = conjugate_if(is_conjugated, x[i]);
    if (is_transposed)
        exchange_sides(b, n, pivots, true);
}

// Each matrix has a list of pivots, and one for a column of B. A work-item always moves the same places of
// them. Those beyond the batch's end are loaded from its first element.
#define FOR_LISTED(index) FOR_GROUPS_SHARE(index, MATRICES *ORDER)
#define IN_BATCH(index) ((int)(index) < all.count * ORDER)
#define LISTED(lists, index) lists[(index) / ORDER * LIST_STEP + (index) % ORDER]
#define STORED(first, step, down, index)                                                                     \
    (first)[IN_BATCH(index) ? (index) / ORDER * (uint)(step) + (index) % ORDER * (down) : 0]
#define STORED_SIDE(col, index)                                                                              \
    STORED(all_sides.first + (col)*all_sides.across, all_sides.step, all_sides.down, index)

INLINE home column_of(home b, int col) {
    b.first += col * b.across;
    return b;
}

// In a short loop with barriers, PoCL can let one work-item's constant condition decide for the whole group.
#if ON_CPU && STAGED
typedef volatile bool own_choice;
#else
typedef bool own_choice;
#endif

INLINE void wait_for_tiles(void) {
    if (STAGED)
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

KERNEL void small_alone(SMALL_PARAMETERS(int, pivots)) {
    local element tiles[STAGED ? MATRICES * TILE_STEP : 1],
        sides[STAGED && SOLVES ? MATRICES * LIST_STEP : 1];
    local int lists[STAGED && !BY_CHOLESKY ? MATRICES * LIST_STEP : 1];
    const matrices all = GROUPS_MATRICES(a), all_sides = GROUPS_MATRICES(b);
    const long first = (long)get_group_id(0) * MATRICES;
    const int item = get_local_id(0);
    const bool exists = item < all.count;
    const home own = home_of(all, tiles, item);
    n = IS_EXACT ? ORDER : n;
    pivots += pivots_offset + first * pivots_step;
#if STAGED
    local int *own_pivots = lists + item * LIST_STEP;
    home side = {sides + item * LIST_STEP, 1, 0};
    fill_tiles(all, n, n, tiles);
    IN_FLIGHT
    FOR_LISTED(index) {
        if (SOLVES)
            LISTED(sides, index) = STORED_SIDE(0, index);
        if (!FACTORS && !BY_CHOLESKY)
            LISTED(lists, index) = STORED(pivots, pivots_step, 1, index);
    }
#else
    global int *own_pivots = pivots + item * pivots_step;
    home side = home_of(all_sides, sides, item);
#endif
    wait_for_tiles();

    int info = !FACTORS && !INVERTS && infos && exists ? infos[infos_offset + first + item] : 0;
    if ((FACTORS || INVERTS) && exists) {
        column m[ORDER];
        FOR_ELEMENTS(i, j) m[j][i] = AT(own, i, j);
        if (INVERTS)
            info = invert(m, n, own, own_pivots);
        FOR(i, 0, n) if (INVERTS && !names_a_row(own_pivots[i], n)) spoil_row(own, n, i);
        if (FACTORS) {
            info = BY_CHOLESKY ? factor_by_cholesky(m, n) : factor_by_lu(m, n, own_pivots);
            FOR_ELEMENTS(i, j) AT(own, i, j) = m[j][i];
        }
        infos[infos_offset + first + item] = info;
    }
    const own_choice is_wanted = exists && info == 0;
    NO_UNROLL
    for (int col = 0; SOLVES && col < nrhs; col++) {
        NO_UNROLL
        FOR_LISTED(index) if (STAGED && col > 0) LISTED(sides, index) = STORED_SIDE(col, index);
        wait_for_tiles();
        if (is_wanted)
            solve(own, n, column_of(side, col), own_pivots, TASK == CLMI_SOLVES && is_transposed,
                  is_conjugated);
        wait_for_tiles();
        NO_UNROLL
        FOR_LISTED(index) if (STAGED && IN_BATCH(index)) STORED_SIDE(col, index) = LISTED(sides, index);
    }
    wait_for_tiles();
    if (STAGED && (FACTORS || INVERTS))
        empty_tiles(all, n, n, tiles);
    NO_UNROLL
    FOR_LISTED(index) if (STAGED && FACTORS && !BY_CHOLESKY && IN_BATCH(index)) {
        STORED(pivots, pivots_step, 1, index) = LISTED(lists, index);
    }
}
