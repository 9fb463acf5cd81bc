// Small matrices, one for each team of DOWN x ACROSS work-items. The team's grid repeats over the matrix, and
// each member holds its ROWS x COLS elements in registers. A step's column and row pass through the team's
// board in local memory. Where there is one number for each row, as in a solve, the members own rows in turn.
//
// DOWN and ACROSS are powers of two that divide ORDER, and ACROSS is at most DOWN.

#include "../sizes.cl"
#include "homes.cl"

#define ACROSS (TEAM / DOWN)
#define ROWS (ORDER / DOWN)
#define COLS (ORDER / ACROSS)
#define OWNED ((ORDER + TEAM - 1) / TEAM)

#define MEMBER ((int)((uint)get_local_id(0) % TEAM))
#define PLACE_ACROSS ((int)((uint)get_local_id(0) % TEAM / DOWN))
#define ROW_OF(i) ((int)((uint)get_local_id(0) % DOWN) + (i)*DOWN)
#define COL_OF(j) (PLACE_ACROSS + (j)*ACROSS)
#define OWNED_ROW(i) (MEMBER + (i)*TEAM)

// Registers need unrolled loops. TAKE_STEPS runs a statement for each column k, which is its holders'
// held_col. It spells the 16 possible ones out, since compilers refuse to unroll so much. A CPU has too few
// registers to gain from either, and its compiler would take minutes.
#if ON_CPU
#define FOR(i, end)                                                                                          \
    NO_UNROLL                                                                                                \
    for (int i = 0; i < (end); i++)
#define TAKE_STEPS(step)                                                                                     \
    NO_UNROLL                                                                                                \
    for (int k = 0, held_col = 0; k < n; k++, held_col = k / ACROSS)                                         \
    step
#else
#define FOR(i, end)                                                                                          \
    UNROLL                                                                                                   \
    for (int i = 0; i < (end); i++)
#define STEPS_OF(j, step)                                                                                    \
    if ((j) < COLS) {                                                                                        \
        const int held_col = (j);                                                                            \
        NO_UNROLL                                                                                            \
        for (int k = (j)*ACROSS; k < ((j) + 1) * ACROSS && k < n; k++)                                       \
            step;                                                                                            \
    }
#define STEPS_OF_4(j, step)                                                                                  \
    STEPS_OF(j, step) STEPS_OF(j + 1, step) STEPS_OF(j + 2, step) STEPS_OF(j + 3, step)
#define TAKE_STEPS(step) STEPS_OF_4(0, step) STEPS_OF_4(4, step) STEPS_OF_4(8, step) STEPS_OF_4(12, step)
#endif

// The size is an odd multiple of 16 bytes, so that the teams' wide reads go to different banks. In `row`,
// each member's columns lie side by side.
typedef struct __attribute__((aligned(16))) {
    scalar column[ORDER], row[ORDER];
    int partners[ORDER], origins[ORDER], bids[2][2], first_zero, padding[7];
} board;

// Element (ROW_OF(i), COL_OF(j)) is held[j][i].
typedef scalar held_column[ROWS];

INLINE void meet(void) {
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void meet_at_home(void) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

INLINE void take_from_home(held_column *held, home a, int n) {
    FOR(j, COLS) FOR(i, ROWS) {
        const bool exists = ROW_OF(i) < n && COL_OF(j) < n && (!BY_CHOLESKY || ROW_OF(i) >= COL_OF(j));
        const scalar value = STAGED || exists ? AT(a, ROW_OF(i), COL_OF(j)) : ZERO;
        held[j][i] = value;
    }
}

// Without tiles, results go home through a slab of local memory, since scattered stores are several times
// slower. It has ACROSS whole columns, or DOWN whole rows.
#define SLAB_SIZE ((ORDER + 1) * (DOWN + 1))
#define IN_SLAB(rows, i, j) slab[(i) + (j) * ((rows) + 1)]

INLINE void empty_slab(home a, int n, int top, int left, int rows, int cols, local const element *slab) {
    const bool by_columns = a.down <= a.across;
    NO_UNROLL
    for (uint index = MEMBER; index < rows * cols; index += TEAM) {
        const int i = by_columns ? index % rows : index / cols, j = by_columns ? index / rows : index % cols;
        if (top + i < n && left + j < n && (!BY_CHOLESKY || top + i >= left + j))
            AT(a, top + i, left + j) = IN_SLAB(rows, i, j);
    }
}

// The holders of column k publish it, and bid twice for the pivot. A bid has the leading bits of a size, and
// below them a place, counted from either end. So the two highest name the first and the last of the rows
// that may be the largest. These are nearly always the same row, and otherwise everyone searches between
// them.
INLINE int find_pivot(const scalar *entries, const int *places, bool is_holder, int n, int k,
                      local board *shared) {
    if (is_holder) {
        int2 highest = -1;
        FOR(i, ROWS) {
            const real size = abs1(entries[i]);
            const int bid = (HIGH_WORD(size) & ~127) | places[i];
            shared->column[places[i]] = entries[i];
            highest = (uint)(places[i] - k) < (uint)(n - k) && size >= 0
                          ? max(highest, (int2)(bid ^ 127, bid))
                          : highest;
        }
        atomic_max(&shared->bids[k % 2][0], highest.x);
        atomic_max(&shared->bids[k % 2][1], highest.y);
    }
    meet();
    if (MEMBER == 0)
        shared->bids[1 - k % 2][0] = shared->bids[1 - k % 2][1] = -1;
    const int first = ~shared->bids[k % 2][0] & 127, last = shared->bids[k % 2][1] & 127;
    candidate best = {-1, max(first, k)};
    if (first != last)
        NO_UNROLL
    for (int row = best.row; row <= last && row < n; row++)
        best = better_of(best, abs1(shared->column[row]), row);
    return best.row;
}

// Rows stay with their holders, who only note the places to which the exchanges have taken them.
INLINE void step_of_lu(held_column *held, int *places, int n, int k, int held_col, local board *shared,
                       int *info) {
    const int partner = find_pivot(held[held_col], places, COL_OF(held_col) == k, n, k, shared);
    const scalar pivot = shared->column[partner], reciprocal = pivot_reciprocal(pivot);
    const real boost = pivot_boost(pivot);
    scalar multipliers[ROWS];
    *info = *info == 0 && is_zero(pivot) ? k + 1 : *info;
    if (MEMBER == 0)
        shared->partners[k] = partner;
    FOR(i, ROWS) {
        const scalar entry = ACROSS == 1 ? held[held_col][i] : shared->column[places[i]];
        places[i] = after_exchange(places[i], k, partner);
        multipliers[i] = rounded_product((ON_CPU && places[i] <= k ? ZERO : entry) * boost, reciprocal);
        if (places[i] == k)
            FOR(j, COLS) if (j >= held_col) shared->row[PLACE_ACROSS * COLS + j] = held[j][i];
    }
    meet();
    scalar above[COLS];
    FOR(j, COLS) if (j >= held_col) above[j] = shared->row[PLACE_ACROSS * COLS + j];
    FOR(i, ROWS) if (places[i] > k) {
        FOR(j, COLS) if (j > held_col || (j == held_col && COL_OF(j) > k)) {
            held[j][i] = eliminated(held[j][i], multipliers[i], above[j]);
        }
        if (COL_OF(held_col) == k)
            held[held_col][i] = multipliers[i];
    }
}

// This returns the info, as do factor_by_cholesky and invert.
INLINE int factor_by_lu(home a, int n, local board *shared, local element *slab) {
    held_column held[COLS];
    int places[ROWS], info = 0;
    take_from_home(held, a, n);
    FOR(i, ROWS) places[i] = ROW_OF(i);
    TAKE_STEPS(step_of_lu(held, places, n, k, held_col, shared, &info));
    meet_at_home();
    FOR(j, COLS) {
        if (STAGED) {
            FOR(i, ROWS) AT(a, places[i], COL_OF(j)) = held[j][i];
        } else {
            FOR(i, ROWS) IN_SLAB(ORDER, places[i], PLACE_ACROSS) = held[j][i];
            meet();
            empty_slab(a, n, 0, j * ACROSS, ORDER, ACROSS, slab);
            meet();
        }
    }
    return info;
}

// The owners of the rows finish the column, and take it home. Rows that are finished get zeros from then on.
INLINE void step_of_cholesky(held_column *held, home a, int n, int k, int held_col, local board *shared,
                             local element *slab, int *info) {
    local scalar *finished = shared->row;
    const int held_row = held_col * ACROSS / DOWN;
    if (COL_OF(held_col) == k)
        FOR(i, ROWS) if (i >= held_row) shared->column[ROW_OF(i)] = held[held_col][i];
    meet();
    const real root = cholesky_root(real_part(shared->column[k]), k, info);
    FOR(i, OWNED) if (OWNED_ROW(i) < ORDER && i >= held_col * ACROSS / TEAM) {
        const int row = OWNED_ROW(i);
        // Dividing a zero takes a GPU the long way, so the other rows divide a one.
        const scalar entry = over_real(row > k && row < n ? shared->column[row] : (scalar)(1), root);
        finished[row] = row > k && row < n ? entry : ZERO;
        const scalar result = row == k ? from_real(*info ? 1 : root) : entry;
        if (STAGED && row >= k && row < n)
            AT(a, row, k) = result;
        if (!STAGED)
            IN_SLAB(ORDER, row, k % ACROSS) = result;
    }
    meet();
    if (!STAGED && (k % ACROSS == ACROSS - 1 || k == n - 1))
        empty_slab(a, n, 0, held_col * ACROSS, ORDER, ACROSS, slab);
    FOR(j, COLS) if (j >= held_col + (ACROSS == 1)) {
        const scalar mirrored = conjugate(finished[COL_OF(j)]);
        FOR(i, ROWS) if (i >= j * ACROSS / DOWN) {
            held[j][i] = eliminated(held[j][i], finished[ROW_OF(i)], mirrored);
        }
    }
}

INLINE int factor_by_cholesky(home a, int n, local board *shared, local element *slab) {
    held_column held[COLS];
    int info = 0;
    take_from_home(held, a, n);
    meet_at_home();
    TAKE_STEPS(step_of_cholesky(held, a, n, k, held_col, shared, slab, &info));
    return info;
}

// Gauss and Jordan's sweep, which finds in the factors what it would compute below and right of each pivot.
// After step k, the leading block of order k + 1 holds its own inverse. The later pivots are held inverted.
INLINE void step_of_inverse(held_column *held, int k, int held_col, local board *shared) {
    const int held_row = held_col * ACROSS / DOWN;
    meet();
    if (COL_OF(held_col) == k)
        FOR(i, ROWS) {
            shared->column[ROW_OF(i)] = held[held_col][i];
            held[held_col][i] = from_real(ROW_OF(i) == k);
        }
    if (ROW_OF(held_row) == k)
        FOR(j, COLS) {
            shared->row[PLACE_ACROSS * COLS + j] = held[j][held_row];
            held[j][held_row] = ZERO;
        }
    meet();
    const scalar reciprocal = shared->column[k];
    FOR(i, ROWS) {
        const bool is_below = i > held_row || (i == held_row && ROW_OF(i) > k);
        const scalar entry = i == held_row && ROW_OF(i) == k ? -ONE : shared->column[ROW_OF(i)];
        const scalar multiplier = -multiply(entry, is_below ? ONE : reciprocal);
        FOR(j, COLS) if (!is_below || j < held_col || (j == held_col && COL_OF(j) <= k)) {
            held[j][i] = multiply_add(multiplier, shared->row[PLACE_ACROSS * COLS + j], held[j][i]);
        }
    }
}

INLINE int invert(home a, int n, local board *shared, local element *slab) {
    held_column held[COLS];
    FOR(i, OWNED) if (OWNED_ROW(i) < n) {
        const scalar pivot = AT(a, OWNED_ROW(i), OWNED_ROW(i));
        shared->column[OWNED_ROW(i)] = inverse_of_pivot(pivot);
        if (is_zero(pivot))
            atomic_min(&shared->first_zero, OWNED_ROW(i));
    }
    take_from_home(held, a, n);
    meet_at_home();
    const int info = shared->first_zero < n ? shared->first_zero + 1 : 0;
    FOR(j, COLS) FOR(i, ROWS) {
        if (i == j * ACROSS / DOWN && ROW_OF(i) == COL_OF(j) && ROW_OF(i) < n)
            held[j][i] = shared->column[ROW_OF(i)];
        held[j][i] = ON_CPU && info ? ZERO : held[j][i];
    }
    TAKE_STEPS(step_of_inverse(held, k, held_col, shared));
    int cols[COLS];
    FOR(j, COLS) cols[j] = shared->origins[min(COL_OF(j), n - 1)];
    FOR(i, ROWS) {
        FOR(j, COLS) if (COL_OF(j) < n && info == 0) {
            if (STAGED)
                AT(a, ROW_OF(i), cols[j]) = held[j][i];
            else
                IN_SLAB(DOWN, ROW_OF(0), cols[j]) = held[j][i];
        }
        if (!STAGED) {
            meet();
            empty_slab(a, info ? 0 : n, i * DOWN, 0, DOWN, ORDER, slab);
            meet();
        }
    }
    return info;
}

// Notes for each row of the factors which row of A it was.
INLINE void trace_origins(int n, local board *shared) {
    int origins[OWNED];
    FOR(i, OWNED) origins[i] = OWNED_ROW(i);
    for (int k = n - 1; k >= 0; k--)
        FOR(i, OWNED) origins[i] = after_exchange(origins[i], k, shared->partners[k]);
    FOR(i, OWNED) if (OWNED_ROW(i) < n) shared->origins[OWNED_ROW(i)] = origins[i];
}

// The entries of this many steps are loaded together.
#define AHEAD (ON_CPU ? 1 : STAGED ? 2 : 8)

// Solves with the lower triangle, or backwards with the upper one. A complex quotient is too slow to take in
// each step, so it is a product with a reciprocal. A failed system has zeros for x, and divides them by one.
INLINE void substitute(home a, int n, bool is_backwards, bool is_unit, bool has_failed, scalar x[OWNED],
                       local scalar *known) {
    const bool is_mirrored = BY_CHOLESKY && is_backwards;
    scalar divisors[OWNED];
    real boosts[OWNED];
    FOR(i, OWNED) {
        const int row = min(OWNED_ROW(i), n - 1);
        const scalar diagonal = is_unit || has_failed ? ONE : AT(a, row, row);
        boosts[i] = pivot_boost(diagonal);
        divisors[i] = IS_COMPLEX && !is_unit ? divide(ONE, diagonal * boosts[i]) : diagonal;
    }
    NO_UNROLL
    for (int done = 0; done < n; done += AHEAD) {
        scalar entries[AHEAD][OWNED];
        FOR(step, AHEAD) FOR(i, OWNED) {
            const int k = clamp(is_backwards ? n - 1 - done - step : done + step, 0, n - 1);
            const int row = is_backwards ? min(OWNED_ROW(i), k) : clamp(OWNED_ROW(i), k, n - 1);
            entries[step][i] = is_mirrored ? conjugate(AT(a, k, row)) : AT(a, row, k);
        }
        FOR(step, AHEAD) {
            const int k = is_backwards ? n - 1 - done - step : done + step;
            FOR(i, OWNED) if (OWNED_ROW(i) == k && k < n) {
                if (!is_unit)
                    x[i] = IS_COMPLEX ? multiply(x[i] * boosts[i], divisors[i])
                                      : over_real(x[i], real_part(divisors[i]));
                known[k] = x[i];
            }
            meet();
            FOR(i, OWNED) if (is_backwards ? OWNED_ROW(i) < k : OWNED_ROW(i) > k && OWNED_ROW(i) < n) {
                x[i] = multiply_add(-entries[step][i], known[k], x[i]);
            }
        }
    }
}

INLINE void solve(home a, int n, global element *b, int b_down, bool is_transposed, bool is_conjugated,
                  bool is_wanted, bool has_stray_pivot, local board *shared) {
    scalar x[OWNED];
    FOR(i, OWNED) {
        const int row = min(OWNED_ROW(i), n - 1);
        const int origin = BY_CHOLESKY || is_transposed ? row : shared->origins[row];
        x[i] = is_wanted && OWNED_ROW(i) < n ? conjugate_if(is_conjugated, b[origin * b_down]) : ZERO;
    }
    meet_at_home();
    substitute(a, n, false, !BY_CHOLESKY && !is_transposed, !is_wanted, x, shared->column);
    substitute(a, n, true, is_transposed, !is_wanted, x, shared->row);
    FOR(i, OWNED) if (is_wanted && OWNED_ROW(i) < n) {
        const int row = is_transposed ? shared->origins[OWNED_ROW(i)] : OWNED_ROW(i);
        b[row * b_down] = has_stray_pivot ? (scalar)(NAN) : conjugate_if(is_conjugated, x[i]);
    }
}

// A team beyond the batch's end works on the identity in its tile. Without tiles, a group has one team.
KERNEL void small_teams(SMALL_PARAMETERS(int, pivots)) {
    local element tiles[STAGED ? MATRICES * TILE_STEP : FACTORS || INVERTS ? SLAB_SIZE : 1];
    local board boards[MATRICES];
    const matrices all = GROUPS_MATRICES(a), all_sides = GROUPS_MATRICES(b);
    const int slot = (uint)get_local_id(0) / TEAM;
    const long matrix = (long)get_group_id(0) * MATRICES + slot;
    const bool exists = slot < all.count;
    const home own = home_of(all, tiles, slot);
    local board *shared = boards + slot;
    pivots += pivots_offset + matrix * pivots_step;
    if (STAGED)
        fill_tiles(all, n, n, tiles);
    bool has_stray_pivot = false;
    FOR(i, OWNED) if (!FACTORS && !BY_CHOLESKY && OWNED_ROW(i) < n) {
        const int pivot = exists ? pivots[OWNED_ROW(i)] : 0;
        shared->partners[OWNED_ROW(i)] = partner_of(OWNED_ROW(i), pivot, 0, n);
        has_stray_pivot |= !names_a_row(pivot, n);
    }
    if (MEMBER == 0) {
        shared->first_zero = n;
        shared->bids[0][0] = shared->bids[0][1] = -1;
    }
    meet_at_home();

    int info = !FACTORS && !INVERTS && infos && exists ? infos[infos_offset + matrix] : 0;
    if (FACTORS)
        info = BY_CHOLESKY ? factor_by_cholesky(own, n, shared, tiles) : factor_by_lu(own, n, shared, tiles);
    if (!BY_CHOLESKY && (SOLVES || INVERTS))
        trace_origins(n, shared);
    if (INVERTS)
        info = invert(own, n, shared, tiles);
    meet_at_home();
    if (INVERTS) {
        NO_UNROLL
        for (int row = MEMBER; has_stray_pivot && exists && row < n; row += TEAM)
            if (!names_a_row(pivots[row], n))
                spoil_row(own, n, row);
        meet_at_home();
    }

    if (STAGED && (FACTORS || INVERTS))
        empty_tiles(all, n, n, tiles);
    FOR(i, OWNED) if (FACTORS && !BY_CHOLESKY && exists && OWNED_ROW(i) < n) {
        pivots[OWNED_ROW(i)] = shared->partners[OWNED_ROW(i)] + 1;
    }
    if ((FACTORS || INVERTS) && exists && MEMBER == 0)
        infos[infos_offset + matrix] = info;
    NO_UNROLL
    for (int col = 0; SOLVES && col < nrhs; col++)
        solve(own, n, all_sides.first + slot * all_sides.step + col * all_sides.across, all_sides.down,
              TASK == CLMI_SOLVES && is_transposed, is_conjugated, exists && info == 0, has_stray_pivot,
              shared);
}
