// The innermost loop of the CPU gemm: VECTORS x 6 vector registers of sums, LANES reals each. That is 12 of
// 16 registers, or 24 of AVX-512's 32, and leaves room for a column of A and one element of B.
//
// Complex numbers use the same real loop. A's parts stay interleaved, and B's real and imaginary parts count
// as two columns, which are combined at the end as first + i second.

#include "../elements.cl"

#define PASTE_EXPANDED(a, b) a##b
#define PASTE(a, b) PASTE_EXPANDED(a, b)

#if IS_DOUBLE
typedef PASTE(double, LANES) lanes;
#else
typedef PASTE(float, LANES) lanes;
#endif
typedef lanes unaligned_lanes __attribute__((aligned(sizeof(real))));

#define PARTS (IS_COMPLEX ? 2 : 1)
#define REAL_COLS 6
#define SPAN (LANES / PARTS)
#define MICRO_ROWS (VECTORS * SPAN)
#define MICRO_COLS (REAL_COLS / PARTS)

// A loop is unrolled before its function is inlined, so its bound must be a constant even there.
#define FOR_EACH(i, count, most) _Pragma("unroll") for (int i = 0; i < most; i++) if (i < count)

// How far ahead the slivers are prefetched: enough to cover the second cache's latency.
#define STEPS_AHEAD 12

#if IS_COMPLEX
INLINE lanes times_i(lanes x) {
    lanes turned;
    turned.even = -x.odd;
    turned.odd = x.even;
    return turned;
}

INLINE lanes scaled_lanes(scalar factor, lanes x) {
    return factor.y == 0 ? factor.x * x : factor.x * x + factor.y * times_i(x);
}
#else
INLINE lanes scaled_lanes(scalar factor, lanes x) {
    return factor * x;
}
#endif

// sums = a b, for one packed sliver of each operand. Only the first `vectors`, a constant, are wanted.
INLINE void sum_products(lanes sums[REAL_COLS][VECTORS], global const lanes *a, global const real *b,
                         int depth, int vectors) {
    EACH (i, REAL_COLS * VECTORS)
        sums[i / VECTORS][i % VECTORS] = 0;
#pragma unroll 4
    for (int p = 0; p < depth; p++, a += VECTORS, b += REAL_COLS) {
        FOR_EACH (line, (vectors * sizeof(lanes) + 63) / 64, VECTORS)
            PREFETCH((global const char *)(a + STEPS_AHEAD * VECTORS) + 64 * line);
        PREFETCH(b + STEPS_AHEAD * REAL_COLS);
        EACH (j, REAL_COLS) {
            FOR_EACH (v, vectors, VECTORS)
                sums[j][v] = a[v] * b[j] + sums[j][v];
        }
    }
}

// Vector v of the product's column j.
INLINE lanes summed(lanes sums[REAL_COLS][VECTORS], int j, int v) {
#if IS_COMPLEX
    return sums[2 * j][v] + times_i(sums[2 * j + 1][v]);
#else
    return sums[j][v];
#endif
}

// c = alpha a b + beta c. The rows of a narrow one fit one vector.
INLINE void multiply_slivers(global const lanes *a, global const real *b, int depth, scalar alpha,
                             scalar beta, global real *c, long ldc, bool is_narrow) {
    lanes sums[REAL_COLS][VECTORS];
    EACH (j, MICRO_COLS) {
        UNROLL
        for (int byte = 0; byte < VECTORS * sizeof(lanes) + 63; byte += 64)
            PREFETCH((global const char *)(c + j * ldc * PARTS) +
                     min(byte, (int)(VECTORS * sizeof(lanes)) - 1));
    }
    if (is_narrow)
        sum_products(sums, a, b, depth, 1);
    else
        sum_products(sums, a, b, depth, VECTORS);
    EACH (i, MICRO_COLS * VECTORS) {
        const int j = i / VECTORS, v = i % VECTORS;
        global unaligned_lanes *target = (global unaligned_lanes *)(c + j * ldc * PARTS) + v;
        const lanes product = scaled_lanes(alpha, summed(sums, j, v));
        *target = is_zero(beta) ? product : product + scaled_lanes(beta, *target);
    }
}
