// One task of a triangular solve A X = B that runs as one launch. It follows a layer of gemm's.
//
//         A            X        A work-group owns a tile of TILE_M unknowns of TILE_N right sides. It takes
//     .                1        the earlier tiles (1) out of it with gemm's main loop, as their owners
//     . .              1        announce them, and then substitutes in registers. Four neighbouring
//     1 1 *            *        work-items share a right side, and hold every fourth row of it.
//     . . . .          .
//
// A round finds the four unknowns in their first slots. Registers cannot be indexed, so the slots then shift
// down. Four rounds make a phase, and each phase has code of its own, for four slots fewer than the last.

#include "../matvec/divisor.cl"
#include "../../core/lanes/waiting.cl"

#define SLOTS (TILE_M / 4)
#define PHASES (TILE_M / 16)
#define SIDES_HELD (4 * TILE_N / GROUP)
#define REST_PITCH (TILE_N + 8)
#define REST_SIZE (TILE_M * REST_PITCH)

// Counters are a cache line apart.
#define COUNTER(w, index) ((w).signals + CLMI_OWN_SIGNALS + 32 * (index))

typedef scalar held_side[SLOTS];

typedef struct {
    scalar staging[STAGES * STAGE_SIZE > REST_SIZE ? STAGES *STAGE_SIZE : REST_SIZE];
    scalar triangle[128 * PHASES * (PHASES + 1)];
    divisor divisors[TILE_M];
    waiting_memory waiting;
} solve_memory;

typedef struct {
    global const element *a;
    global element *b;
    long lda, ldb;
    int order;
    bool is_backward;
    int first, size; // of the tile's unknowns
    int sides;       // fewer than TILE_N at the edge; `b` begins at the first
    scalar alpha;
    bool is_diagonal;
} task;

INLINE global const element *a_at(const task *t, long row, long col) {
    return t->a + (A_ALONG_K ? row * t->lda + col : row + col * t->lda);
}

INLINE global element *b_at(const task *t, long row, long side) {
    return t->b + (B_ALONG_K ? side * t->ldb + row : side + row * t->ldb);
}

// Between a row of the tile and its turn in the substitution, either way. Padding comes last.
INLINE int turn_of(const task *t, int row) {
    return t->is_backward && row < t->size ? t->size - 1 - row : row;
}

// The diagonal block of A is kept by columns, each from its round on and as long as its phase needs. A
// work-item's slots come in chunks, between those of the other three.
INLINE local scalar *triangle_at(local solve_memory *m, uint phase, uint col_in_phase, uint slot,
                                 uint share) {
    const uint start = 64 * phase * (SLOTS + 2 - 2 * phase) + col_in_phase * 4 * (SLOTS - 4 * phase);
    return m->triangle + start + (slot / CHUNK * 4 + share) * CHUNK + slot % CHUNK;
}

INLINE local scalar *entry_at(local solve_memory *m, uint row, uint col) {
    return triangle_at(m, col / 16, col % 16, row / 4 - col / 4, row % 4);
}

// Of a diagonal tile of Cholesky, only a triangle is read.
INLINE void subtract_given(scalar sums[SUM_COLS][SUM_ROWS], const task *t) {
    FOR_EACH_SUM(i, j, 1) {
        const int col = min(sum_col(j), t->sides - 1),
                  row = min(sum_row(i), t->is_diagonal ? col : t->size - 1);
        sums[j][i] -= scaled(t->alpha, *b_at(t, t->first + row, col));
    }
}

// Finds A X - alpha B for the first `count` blocks of unknowns. Both counters tell how many are ready. Blocks
// come in batches, which shrink towards the end so that little is left to do after the last wait. They do not
// depend on timing, so neither do the bits. B comes just before that wait: any sooner, and it would swamp
// small products.
INLINE void sum_earlier(waiter w, scalar sums[SUM_COLS][SUM_ROWS], const task *t, int count,
                        global const uint *a_ready, global const uint *b_ready, local solve_memory *m) {
    const int blocks = (t->order + TILE_M - 1) / TILE_M;
    clear_sums(sums);
    NO_UNROLL
    for (int done = 0, batch; done < max(count, 1); done += batch) {
        batch = clamp((count - done) / 4, 1, 16);
        if (done + 1 >= count)
            subtract_given(sums, t);
        if (count == 0)
            break;
        const int first = (t->is_backward ? blocks - done - batch : done) * TILE_M;
        tile product;
        product.rows = t->size, product.cols = t->sides;
        product.depth = min(batch * TILE_M, t->order - first);
        product.a = a_at(t, t->first, first), product.lda = t->lda;
        product.b = b_at(t, first, 0), product.ldb = t->ldb;
        await(w, a_ready, b_ready, done + batch);
        multiply_tile(sums, &product, m->staging, WIDE_OPERANDS);
    }
}

// All loads come before the first store, so that they wait for memory together.
INLINE void load_diagonal_block(const task *t, bool is_unit, local solve_memory *m) {
    const uint item = get_local_id(0);
    const int corner = t->first + turn_of(t, 0), direction = t->is_backward ? -1 : 1;
    const long line_step = direction * t->lda;
    global const element *origin = a_at(t, corner, corner);
    const scalar diagonal = is_unit ? ONE : origin[min((int)item, t->size - 1) * (line_step + direction)];
    origin += (int)(item % TILE_M) * direction + item / TILE_M * line_step;
    scalar entries[TILE_M * TILE_M / GROUP];
    EACH (pass, 2) {
        EACH (k, TILE_M * TILE_M / GROUP) {
            const uint along = item % TILE_M,
                       across = item / TILE_M % (GROUP / TILE_M) + k * (GROUP / TILE_M);
            const uint row = A_ALONG_K ? across : along, col = A_ALONG_K ? along : across;
            if (pass == 0)
                entries[k] = col < row && row < t->size ? origin[k * (GROUP / TILE_M) * line_step] : ZERO;
            else if (col < row)
                *entry_at(m, row, col) = conjugate_if(CONJUGATE_A, entries[k]);
        }
    }
    if (item < TILE_M)
        m->divisors[item] = divisor_of(conjugate_if(CONJUGATE_A && !is_unit, diagonal));
}

INLINE int own_side(int index) {
    return (uint)get_local_id(0) / 4 + index * (GROUP / 4);
}

INLINE int own_share(void) {
    return (uint)get_local_id(0) % 4;
}

// Passes what is left of B through local memory, from gemm's layout to that of the substitution.
INLINE void hold_rest(held_side *held, scalar sums[SUM_COLS][SUM_ROWS], const task *t,
                      local solve_memory *m) {
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_SUM(i, j, 1) {
        m->staging[turn_of(t, sum_row(i)) * REST_PITCH + sum_col(j)] = -sums[j][i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH (k, SIDES_HELD * SLOTS)
        held[k / SLOTS][k % SLOTS] =
            m->staging[(k % SLOTS * 4 + own_share()) * REST_PITCH + own_side(k / SLOTS)];
}

// Takes an unknown of each right side out of the slots. After a round's last, it shifts them too.
INLINE void take_out(held_side *held, const scalar *unknowns, int phase, int round, int k,
                     local solve_memory *m) {
    UNROLL
    for (int first = 0; first < SLOTS - 4 * phase; first += CHUNK) {
        scalar entries[CHUNK];
        unpack_chunk(entries, *(local const chunk *)triangle_at(m, phase, 4 * round + k, first, own_share()));
        EACH (e, CHUNK * SIDES_HELD) {
            const int slot = first + e / SIDES_HELD, side = e % SIDES_HELD;
            if (slot >= k / 3)
                held[side][slot - k / 3] =
                    multiply_add(-entries[e / SIDES_HELD], unknowns[side], held[side][slot]);
        }
    }
}

#define FOR_EACH_ROUND(phase, round)                                                                         \
    UNROLL                                                                                                   \
    for (int phase = 0; phase < PHASES; phase++)                                                             \
        NO_UNROLL                                                                                            \
    for (int round = 0; round < 4; round++)

// Each round is stored as it is found, so that little is left to wait for when the tile is announced.
INLINE void substitute(held_side *held, const task *t, local solve_memory *m) {
    const long step = (B_ALONG_K ? 1 : t->ldb) * (t->is_backward ? -1 : 1);
    global element *target = b_at(t, t->first + turn_of(t, 0), own_side(0)) + own_share() * step;
    FOR_EACH_ROUND(phase, round) {
        const int row = 16 * phase + 4 * round + own_share();
        const divisor own = m->divisors[row];
        scalar dividends[SIDES_HELD];
        EACH (k, 4) {
            scalar unknowns[SIDES_HELD];
            EACH (side, SIDES_HELD) {
                dividends[side] = k == 0 || own_share() == k ? held[side][0] : dividends[side];
                unknowns[side] = from_lane(quick_quotient(held[side][0], own), k, 4);
            }
            take_out(held, unknowns, phase, round, k, m);
        }
        EACH (side, SIDES_HELD) {
            const scalar unknown = mended_quotient(dividends[side], own);
            if (row < t->size && own_side(side) < t->sides)
                target[side * (GROUP / 4) * (B_ALONG_K ? t->ldb : 1)] = unknown;
        }
        target += 4 * step;
    }
}
