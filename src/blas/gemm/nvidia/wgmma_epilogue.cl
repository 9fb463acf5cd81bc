// Stores wgmma's sums, in runs of 32 rows. Where there is much to do for each, a short loop serves them all:
// unrolled, it would spill, and be fetched more slowly than it runs.

#include "narrow.cl"
#include "wgmma_block.cl"
#include "../epilogue.cl"

#define RUNS_OF_ROWS (TILE_M / 32)

// A warp's 16 columns of a run, on their way from the registers to C. The padding spreads them over the
// banks.
typedef struct __attribute__((aligned(16))) {
    float columns[16][IS_COMPLEX ? 1 : 40];
} tray;

// Lane l has the bias of row l in each run, or else those of its two columns.
typedef struct {
    float of[RUNS_OF_ROWS];
} biases;

// A kernel calls this before it waits for its last products, which hides the time of the loads.
INLINE biases fetch_biases(const tile *t) {
    biases b = {{0}};
#if defined(IS_FUSED) && !IS_COMPLEX
    if (t->end.way)
        EACH (i, RUNS_OF_ROWS)
            b.of[i] = bias_at(t->end, t->end.way == CLMI_BIAS_BY_ROWS
                                          ? min(32 * i + (int)((uint)get_local_id(0) % 32), t->rows - 1)
                                          : min(sum_col(i % 2), t->cols - 1));
#endif
    return b;
}

#if IS_COMPLEX
#define store_wide_sums(sums, t, alpha, beta, b, own) store_sums(sums, t, alpha, beta)
#else
// Gives alpha times the run's sums, with their bias. Registers cannot be indexed, so each run has a branch,
// which the volatile instruction keeps from becoming a choice among all the sums.
INLINE void take_run(float run[SUM_COLS][8], scalar sums[SUM_COLS][SUM_ROWS], int first_row, const tile *t,
                     scalar alpha, biases *b) {
    EACH (r, RUNS_OF_ROWS)
        if (r == 0 || 32 * r == first_row) {
            EACH (e, 16)
                asm volatile("mul.f32 %0, %1, %2;"
                             : "=f"(run[e / 8][e % 8])
                             : "f"(alpha), "f"(sums[e / 8][8 * r + e % 8]));
        }
#ifdef IS_FUSED
    if (t->end.way == CLMI_BIAS_BY_COLS)
        EACH (e, 16)
            run[e / 8][e % 8] += b->of[e / 8];
    if (t->end.way != CLMI_BIAS_BY_ROWS)
        return;
    EACH (i, 8) {
        float bias;
        asm volatile("shfl.sync.idx.b32 %0, %1, %2, 31, -1;" : "=f"(bias) : "f"(b->of[0]), "r"(sum_row(i)));
        run[0][i] += bias, run[1][i] += bias;
    }
    EACH (r, RUNS_OF_ROWS - 1)
        b->of[r] = b->of[r + 1];
#endif
}

#if OUTPUT_IS_16_BIT
typedef uint pair;

INLINE float2 widened(pair packed) {
    return TYPE == TYPE_HALF ? vload_half2(0, (const half *)&packed)
                             : as_float2((uint2)(packed << 16, packed & 0xffff0000));
}

// Of two lanes `distance` apart, the lower ends with both firsts and the upper with both seconds.
INLINE void exchange(pair *first, pair *second, int distance) {
    const bool is_upper = get_local_id(0) & distance;
    pair received;
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;"
                 : "=r"(received)
                 : "r"(is_upper ? *first : *second), "r"(distance));
    *first = is_upper ? received : *first;
    *second = is_upper ? *second : received;
}

// Four lanes trade their pairs, so that each stores 16 adjacent bytes.
INLINE void store_run(float run[SUM_COLS][8], int first_row, const tile *t) {
    const int own_row = (uint)get_local_id(0) % 4 * 8;
    EACH (j, SUM_COLS) {
        pair pairs[4];
        EACH (e, 4)
            pairs[e] = narrowed(run[j][2 * e], run[j][2 * e + 1]);
        exchange(&pairs[0], &pairs[1], 1);
        exchange(&pairs[2], &pairs[3], 1);
        exchange(&pairs[0], &pairs[2], 2);
        exchange(&pairs[1], &pairs[3], 2);
        if (first_row < (sum_col(j) < t->cols ? t->rows - own_row : 0))
            ((global uint4 *)(t->c + sum_col(j) * t->ldc + own_row))[first_row / 8] =
                (uint4)(pairs[0], pairs[1], pairs[2], pairs[3]);
    }
}
#else
typedef float2 pair;
#define widened(packed) (packed)

INLINE void store_run(float run[SUM_COLS][8], int first_row, const tile *t) {
    EACH (e, 8) {
        const int j = e / 4, i = e % 4 * 2;
        if (sum_col(j) < t->cols && first_row + sum_row(i) < t->rows)
            *(global pair *)(sum_target(t, i, j) + first_row) = (float2)(run[j][i], run[j][i + 1]);
    }
}
#endif

// For any edge, triangle or alignment. Through the tray, a warp writes 32 adjacent rows at once.
INLINE void store_run_guarded(float run[SUM_COLS][8], int first_row, const tile *t, scalar beta,
                              local tray *own) {
    const int lane = (uint)get_local_id(0) % 32, first_col = (uint)get_local_id(0) / 32 * 16;
    asm volatile("bar.warp.sync -1;" ::: "memory");
    EACH (e, 8)
        *(local float2 *)&own->columns[lane / 4 + e / 4 * 8][sum_row(e % 4 * 2)] =
            (float2)(run[e / 4][e % 4 * 2], run[e / 4][e % 4 * 2 + 1]);
    asm volatile("bar.warp.sync -1;" ::: "memory");
    // The lane's row is wanted in the warp's columns from `begin` to `end`.
    const int row = first_row + lane, crossing = row - t->diagonal - first_col, cols = t->cols - first_col;
    const int begin = t->part == CLMI_UPPER_PART ? crossing : 0;
    const int end = row >= t->rows ? 0 : t->part == CLMI_LOWER_PART ? min(cols, crossing + 1) : cols;
    global output *target = t->c + row + first_col * t->ldc;
    NO_UNROLL
    for (int first = 0; first < 16; first += 8, target += 8 * t->ldc) {
        float old[8] = {0};
        if (!is_zero(beta))
            EACH (e, 8)
                old[e] = load_output(first + e >= begin && first + e < end ? target + e * t->ldc : t->c);
        EACH (e, 8) {
            const float value = own->columns[first + e][lane] + beta * old[e];
            if (first + e >= begin && first + e < end)
                store_output(target + e * t->ldc, activated(t->end, value));
        }
    }
}

INLINE void store_wide_sums(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, scalar alpha, scalar beta,
                            biases b, local tray *own) {
    // Guards on the loads of C as well would cost more registers than there are.
    const bool has_plain_edges =
        is_zero(beta) && t->part == CLMI_WHOLE && t->rows % (OUTPUT_IS_16_BIT ? 8 : 2) == 0;
    const bool is_plain = (is_whole(t) || has_plain_edges) && has_aligned_columns(t);
    if (is_plain && !is_zero(beta)) {
        FOR_EACH_SUM(i, j, 2) {
            const float2 old = widened(*(global const pair *)sum_target(t, i, j));
            sums[j][i] = alpha * sums[j][i] + beta * old.x;
            sums[j][i + 1] = alpha * sums[j][i + 1] + beta * old.y;
        }
        alpha = 1;
    }
    float run[SUM_COLS][8];
    if (!is_plain) {
        NO_UNROLL
        for (int first_row = 0; first_row < t->rows; first_row += 32) {
            take_run(run, sums, first_row, t, alpha, &b);
            store_run_guarded(run, first_row, t, beta, own);
        }
        return;
    }
#ifdef IS_FUSED
    NO_UNROLL
#else
    UNROLL
#endif
    for (int first_row = 0; first_row < TILE_M; first_row += 32) {
        take_run(run, sums, first_row, t, alpha, &b);
        if (activates(t->end))
            EACH (e, 16)
                run[e / 8][e % 8] = activated(t->end, run[e / 8][e % 8]);
        store_run(run, first_row, t);
    }
}
#endif
