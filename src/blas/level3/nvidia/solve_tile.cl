// One task of a triangular solve A X = B that runs as one launch. It follows a gemm block.
//
//         A            X        A work-group owns a tile of TILE_M unknowns of TILE_N right sides. It takes
//     \                1        the earlier tiles (1) out of it with gemm's main loop, as their owners
//     . \              1        announce them, and then substitutes in local memory, RUN unknowns at a time.
//     1 1 \            *        A work-item owns a right side. Those that share one all find the run's
//     . . . \          .        unknowns, and share out the later ones to update.

#include "../../gemm/nvidia/pipeline.cl"
#include "../../matvec/nvidia/divisor.cl"
#include "../../../core/program/nvidia/waiting.cl"

#define RUN 8
#define RUNS (TILE_M / RUN)
#define SHARERS (GROUP / TILE_N)
#define REST_SIZE (TILE_M * (TILE_N + 1))

// Counters are a cache line apart, and the first draws the tickets.
#define COUNTER(signals, index) ((signals) + 32 * ((index) + 1))

typedef scalar rest_row[TILE_N + 1];

// The diagonal block of A is kept as squares of RUN x RUN, without those above the diagonal.
typedef struct {
    scalar staging[STAGES * STAGE_SIZE > REST_SIZE ? STAGES *STAGE_SIZE : REST_SIZE];
    scalar squares[RUNS * (RUNS + 1) / 2][RUN][RUN];
    divisor divisors[TILE_M];
    uint drawn;
} solve_memory;

typedef struct {
    global const element *a;
    global element *b;
    long lda, ldb;
    int order;
    bool is_backward;
    int first, size; // of the tile's unknowns
    int sides;       // fewer than TILE_N at the edge; `b` begins at the first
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

INLINE local scalar *run_of_row(local solve_memory *m, int row, int run) {
    return m->squares[row / RUN * (row / RUN + 1) / 2 + run][row % RUN];
}

// The sums hold what is left of B, negated. Of a diagonal tile of Cholesky, only a triangle is read.
INLINE void start_sums(scalar sums[SUM_COLS][SUM_ROWS], const task *t, scalar alpha, bool is_diagonal) {
    FOR_EACH_SUM(i, j, 1) {
        const int col = min(sum_col(j), t->sides - 1), row = min(sum_row(i), is_diagonal ? col : t->size - 1);
        sums[j][i] = -scaled(alpha, *b_at(t, t->first + row, col));
    }
}

// Takes the first `count` blocks of unknowns out of the sums. Both counters tell how many are ready. Blocks
// come in batches, which shrink towards the end so that little is left to do after the last wait. They do not
// depend on timing, so neither do the bits.
INLINE void subtract_earlier(scalar sums[SUM_COLS][SUM_ROWS], const task *t, int count,
                             global const uint *a_ready, global const uint *b_ready, local solve_memory *m) {
    const int blocks = (t->order + TILE_M - 1) / TILE_M;
    NO_UNROLL
    for (int done = 0, batch; done < count; done += batch) {
        batch = clamp((count - done) / 4, 1, 16);
        const int first = (t->is_backward ? blocks - done - batch : done) * TILE_M;
        tile product;
        product.rows = t->size, product.cols = t->sides;
        product.depth = min(batch * TILE_M, t->order - first);
        product.a = a_at(t, t->first, first), product.lda = t->lda;
        product.b = b_at(t, first, 0), product.ldb = t->ldb;
        await(a_ready, b_ready, done + batch);
        multiply_tile(sums, &product, m->staging);
    }
}

// All loads come before the first store, so that they wait for memory together.
INLINE void load_diagonal_block(const task *t, bool is_unit, local solve_memory *m) {
    const int item = get_local_id(0), own = t->first + turn_of(t, min(item, t->size - 1));
    const scalar diagonal = is_unit ? ONE : conjugate_if(CONJUGATE_A, *a_at(t, own, own));
    scalar entries[TILE_M * TILE_M / GROUP];
    UNROLL
    for (int pass = 0; pass < 2; pass++) {
        UNROLL
        for (int k = 0; k < TILE_M * TILE_M / GROUP; k++) {
            const int along = item % TILE_M, across = item / TILE_M + k * (GROUP / TILE_M);
            const int row = A_ALONG_K ? across : along, col = A_ALONG_K ? along : across;
            const int last = t->first + t->size - 1;
            if (pass == 0)
                entries[k] = col >= row || row >= t->size ? ZERO
                             : t->is_backward             ? *a_at(t, last - row, last - col)
                                                          : *a_at(t, t->first + row, t->first + col);
            else if (col < row)
                run_of_row(m, row, col / RUN)[col % RUN] = conjugate_if(CONJUGATE_A, entries[k]);
        }
    }
    if (item < TILE_M)
        m->divisors[item] = divisor_of(diagonal);
}

INLINE local rest_row *rest_of(local solve_memory *m) {
    return (local rest_row *)m->staging;
}

INLINE void move_sums_to_rest(scalar sums[SUM_COLS][SUM_ROWS], const task *t, local solve_memory *m) {
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_SUM(i, j, 1) {
        rest_of(m)[turn_of(t, sum_row(i))][sum_col(j)] = -sums[j][i];
    }
}

INLINE int own_side(void) {
    return (uint)get_local_id(0) % TILE_N;
}

INLINE int own_share(void) {
    return (uint)get_local_id(0) / TILE_N;
}

INLINE void update_later_runs(const scalar found[RUN], int run, int runs, local solve_memory *m) {
    NO_UNROLL
    for (int later = run + 1; later < runs; later++) {
        local const scalar *entries = run_of_row(m, later * RUN + own_share(), run);
        local rest_row *rest = rest_of(m) + later * RUN + own_share();
        scalar left[RUN / SHARERS];
        UNROLL
        for (int i = 0; i < RUN / SHARERS; i++) {
            left[i] = rest[i * SHARERS][own_side()];
            UNROLL
            for (int k = 0; k < RUN; k += CHUNK) {
                scalar some[CHUNK];
                unpack_chunk(some, *(local const chunk *)(entries + i * SHARERS * RUN + k));
                UNROLL
                for (int e = 0; e < CHUNK; e++)
                    left[i] = multiply_add(-some[e], found[k + e], left[i]);
            }
        }
        UNROLL
        for (int i = 0; i < RUN / SHARERS; i++)
            rest[i * SHARERS][own_side()] = left[i];
    }
}

// Each run is stored as it is found, so that little is left to wait for when the tile is announced.
INLINE void substitute(const task *t, local solve_memory *m) {
    const int runs = (t->size + RUN - 1) / RUN;
    const long step = (B_ALONG_K ? 1 : t->ldb) * (t->is_backward ? -1 : 1);
    global element *target = b_at(t, t->first + turn_of(t, 0), own_side());
    NO_UNROLL
    for (int run = 0; run < runs; run++) {
        scalar rest[RUN], found[RUN];
        barrier(CLK_LOCAL_MEM_FENCE);
        local const scalar *square = run_of_row(m, run * RUN, run);
        UNROLL
        for (int i = 0; i < RUN; i++) {
            rest[i] = rest_of(m)[run * RUN + i][own_side()];
            UNROLL
            for (int k = 0; k < i; k++)
                rest[i] = multiply_add(-square[i * RUN + k], found[k], rest[i]);
            found[i] = quick_quotient(rest[i], m->divisors[run * RUN + i]);
        }
        UNROLL
        for (int i = 0; i < RUN; i++) {
            const scalar unknown = mended_quotient(rest[i], m->divisors[run * RUN + i]);
            if (own_share() == i % SHARERS && own_side() < t->sides && run * RUN + i < t->size)
                target[(run * RUN + i) * step] = unknown;
        }
        update_later_runs(found, run, runs, m);
    }
}
