// gemm for a few tokens, which are B's columns: it reads each weight of A once, and uses it for TOKENS
// tokens.
//
// A group has some rows of A and one split of k. Its work-items form slots, which share out the rows, and
// layers, which share out k. Neighbours read neighbouring weights:
//
//   ALONG_K    a slot has HELD rows, and neighbours are its layers. The tokens lie along k too.
//   otherwise  a slot has HELD runs of rows, and neighbours are a layer's slots. It takes DEPTH of k at a
//   time.
//
// The layers' sums meet in local memory. On a CPU a group IS_LONE: one work-item, whose sums are vectors.

#include "../../core/program/quotient.cl"
#include "../matrix/runs.cl"
#include "elements.cl"

#define SLOT_ROWS (ALONG_K ? HELD : HELD * SPAN)

// The first cache is left to the tokens.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define PREFETCH_FAR(pointer) __builtin_prefetch((const void *)(size_t)(pointer), 0, 2)
#else
#define PREFETCH_FAR(pointer)
#endif

typedef union {
    run whole;
    real reals[WIDTH];
    scalar lanes[SPAN];
} parts;

typedef union {
    run runs[TOKENS][ALONG_K ? 1 : HELD];
    scalar of[TOKENS][SLOT_ROWS];
} sum_table;

// A work-item's share. Its rows and tokens beyond the last are repeats or zeros, and their sums are dropped.
typedef struct {
    global const uchar *a;
    global const element *b[TOKENS];
    long lda, b_stride;
    int rows, depth, layer, layers;
    bool conjugates;
} share;

INLINE run times_i(run x) {
    run turned;
    turned.even = -x.odd;
    turned.odd = x.even;
    return turned;
}

INLINE bool can_load_runs(global const void *first, long ld, int bytes) {
    return ON_CPU || (is_aligned(first, SPAN * bytes) && ld % SPAN == 0);
}

#if ALONG_K
// The units in one turn of the loop. A CPU takes a whole block where it can, and so decodes its scales once.
#define TURN (IS_LONE && IS_QUANTISED && TOKENS == 1 ? BLOCK_LENGTH / RUNS / WIDTH : 1)

#if IS_LONE
typedef run total;
#define add_products(sum, x, y) sum = x * y + sum

INLINE real folded(run x) {
    parts p = {x};
    p.whole.lo += p.whole.hi;
    real sum = 0;
    EACH (i, WIDTH / 2)
        sum += p.reals[i];
    return sum;
}
#else
typedef real total;
#define add_products(sum, x, y)                                                                              \
    EACH (e, WIDTH)                                                                                          \
    sum = ((parts){x}).reals[e] * ((parts){y}).reals[e] + sum
#define folded(x) x
#endif

// A complex token counts as two real ones, which give the parts of the sum.
INLINE void add_up(sum_table *sums, const share *s, long ldb) {
    global const uchar *lines[HELD];
    total totals[TOKENS][HELD][1 + IS_COMPLEX] = {{{0}}};
    const bool is_regular = IS_QUANTISED || (can_load_runs(s->a, s->lda, BLOCK_BYTES) &&
                                             can_load_runs(s->b[0], ldb, ELEMENT_BYTES));
    const uint units = is_regular ? s->depth / (RUNS * SPAN) : 0;
    EACH (r, HELD)
        lines[r] = weights_at(s->a, min(r, s->rows - 1) * s->lda);
#pragma unroll(TOKENS > 1 || IS_LONE ? 1 : 2)
    for (uint first = s->layer; first < units; first += s->layers * TURN)
        EACH (u, TURN) {
            const uint unit = TURN > 1 ? u : first, passed = TURN > 1 ? first * RUNS * SPAN : 0;
            run w[HELD][RUNS];
            EACH (r, HELD) {
                global const uchar *line = weights_at(lines[r], passed);
                if (u % 2 == 0)
                    PREFETCH_FAR(weights_at(line, HELD * s->lda + start_of_run(unit, 0)) +
                                 u * BLOCK_BYTES / TURN);
                load_unit(w[r], line, unit);
            }
            EACH (i, RUNS * TOKENS) {
                const int t = i / RUNS;
                run x = load_run(TYPE, s->b[t] + passed + start_of_run(unit, i % RUNS));
                if (IS_COMPLEX && !s->conjugates)
                    x.odd = -x.odd;
                EACH (j, HELD * (1 + IS_COMPLEX)) {
                    const run factor = j < HELD ? x : times_i(x);
                    add_products(totals[t][j % HELD][j / HELD], w[j % HELD][i % RUNS], factor);
                }
            }
        }
    EACH (i, TOKENS * HELD) {
        const total *own = totals[i / HELD][i % HELD];
#if IS_COMPLEX
        sums->of[i / HELD][i % HELD] = (scalar)(folded(own[0]), folded(own[1]));
#else
        sums->of[i / HELD][i % HELD] = folded(own[0]);
#endif
    }
#pragma unroll(TOKENS > 1 || ON_CPU ? 1 : 4)
    for (int p = units * SPAN + s->layer; !IS_QUANTISED && p < s->depth; p += s->layers)
        EACH (i, TOKENS * HELD)
            sums->of[i / HELD][i % HELD] +=
                multiply(load_one(WEIGHT_TYPE, weights_at(lines[i % HELD], p)),
                         conjugate_if(s->conjugates, load_one(TYPE, s->b[i / HELD] + p)));
}
#else
INLINE void add_up(sum_table *sums, const share *s, long ldb) {
    const int runs = HELD > 1 ? (s->rows + SPAN - 1) / SPAN : 1;
    const bool is_regular = can_load_runs(s->a, s->lda, BLOCK_BYTES);
    for (int r = 0; r < runs; r++)
        EACH (t, TOKENS)
            sums->runs[t][r] = 0;
    for (int first = s->layer; first < s->depth; first += DEPTH * s->layers) {
        scalar x[DEPTH][TOKENS];
        EACH (i, DEPTH * TOKENS) {
            const int p = first + i / TOKENS * s->layers;
            x[i / TOKENS][i % TOKENS] =
                p < s->depth ? conjugate_if(s->conjugates, load_one(TYPE, s->b[i % TOKENS] + p * s->b_stride))
                             : ZERO;
        }
        for (int r = 0; r < runs; r++) {
            global const uchar *from = weights_at(s->a, first * s->lda + r * SPAN);
            parts w[DEPTH];
            if (is_regular && (r + 1) * SPAN <= s->rows && first + (DEPTH - 1) * s->layers < s->depth)
                EACH (d, DEPTH) {
                    PREFETCH(weights_at(from, (d + DEPTH) * s->lda));
                    w[d].whole = load_run(WEIGHT_TYPE, weights_at(from, d * s->layers * s->lda));
                }
            else
                EACH (d, DEPTH) {
                    const int wanted = first + d * s->layers < s->depth ? s->rows - r * SPAN : 0;
                    parts gathered = {(run)(0)};
#pragma unroll(IS_LONE ? 1 : SPAN)
                    for (int e = 0; e < SPAN; e++)
                        if (e < wanted)
                            gathered.lanes[e] =
                                load_one(WEIGHT_TYPE, weights_at(from, d * s->layers * s->lda + e));
                    w[d] = gathered;
                }
            EACH (t, TOKENS) {
                run sum = sums->runs[t][r];
                EACH (d, DEPTH) {
                    sum = w[d].whole * real_part(x[d][t]) + sum;
                    if (IS_COMPLEX)
                        sum = times_i(w[d].whole) * imag_part(x[d][t]) + sum;
                }
                sums->runs[t][r] = sum;
            }
        }
    }
}
#endif

// With splits, C is a batch of partial sums. A conjugated A is never formed: conj(A) B = conj(A conj(B)).
KERNEL void gemm_thin(STRIDED_PARAMETERS, long c_row_stride, int layer_bits, int group_rows, int splits,
                      int split_depth FUSION_PARAMETERS) {
    const uint item = get_local_id(0), layers = IS_LONE ? 1 : 1 << layer_bits, slots = GROUP / layers;
    const uint blocks = (n + TOKENS - 1) / TOKENS, groups_down = quotient(m + group_rows - 1, group_rows);
    const uint number = (uint)get_group_id(0) / blocks, matrix = number / groups_down,
               batch = matrix / splits;
    const long col = ((uint)get_group_id(0) - number * blocks) * TOKENS,
               row = (long)(number - matrix * groups_down) * group_rows,
               first_k = (long)(matrix - batch * splits) * split_depth;
    const int rows = min(m - row, (long)group_rows), cols = min(n - col, (long)TOKENS);
    const int slot_row = (ALONG_K ? item / layers : item % slots) * SLOT_ROWS;
    share s;
    s.a = weights_at(a, a_offset + steps_to(FUSION, CLMI_OF_A, batch) * a_step +
                            (row + slot_row) * a_row_stride + first_k * a_col_stride);
    EACH (t, TOKENS)
        s.b[t] = &MATRIX_AT(b, first_k, col + min(t, cols - 1)) + steps_to(FUSION, CLMI_OF_B, batch) * b_step;
    s.lda = ALONG_K ? a_row_stride : a_col_stride, s.b_stride = b_row_stride;
    s.rows = rows - slot_row, s.depth = s.rows > 0 ? min(k - first_k, (long)split_depth) : 0;
    s.layer = ALONG_K ? item % layers : item / slots, s.layers = layers;
    s.conjugates = conjugate_a != conjugate_b;
    sum_table sums;
    add_up(&sums, &s, n > 1 ? b_col_stride : 0);
#if !IS_LONE
    // Each line is turned by its number, which spreads a column over the banks.
    local scalar shared[TOKENS * SLOT_ROWS][GROUP];
    EACH (i, TOKENS * SLOT_ROWS)
        shared[i][(item + i) % GROUP] = sums.of[i / SLOT_ROWS][i % SLOT_ROWS];
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    for (int t = item / group_rows; t < cols; t += max(GROUP / group_rows, 1))
        for (int i = item % group_rows; i < rows; i += GROUP) {
#if IS_LONE
            scalar sum = sums.of[t][i];
#else
            const uint line = t * SLOT_ROWS + i % SLOT_ROWS, slot = i / SLOT_ROWS;
            scalar sum = ZERO;
            for (uint layer = 0; layer < layers; layer++)
                sum +=
                    shared[line][(line + (ALONG_K ? slot * layers + layer : layer * slots + slot)) % GROUP];
#endif
            const long place = c_offset + (row + i) * c_row_stride + (col + t) * ldc;
            sum = conjugate_if(conjugate_a, sum);
            if (splits > 1)
                ((global scalar *)c)[place + matrix * c_step] = sum;
            else
                update_output(c + place + steps_to(FUSION, CLMI_OF_C, batch) * c_step, alpha, sum, beta,
                              ending_at(FUSION, batch, row + i, col + t));
        }
}

// Copies B's tokens to C, where they lie along k. A group has a piece of one.
KERNEL void gather_tokens(STRIDED_PARAMETERS FUSION_PARAMETERS) {
    const uint pieces = (k + CLMI_THIN_GRAIN - 1) / CLMI_THIN_GRAIN, line = (uint)get_group_id(0) / pieces,
               batch = line / (uint)n;
    const long first = (get_group_id(0) - line * pieces) * CLMI_THIN_GRAIN;
    b_offset += steps_to(FUSION, CLMI_OF_B, batch) * b_step;
    for (long p = first + get_local_id(0); p < min(first + CLMI_THIN_GRAIN, k); p += GROUP) {
        global const element *source = &MATRIX_AT(b, p, line - batch * n);
        ((global element *)c)[c_offset + line * ldc + p] = *source;
    }
}
