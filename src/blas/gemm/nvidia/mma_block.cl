// A warp's block of sums in double, complex double or TF32, STEP_K (4 or 8) deep at a time.
//
// Lane 4 g + q supplies depths q and q + 4, of rows g and g + 8 of A and of column g of B. A complex product
// is four real ones.

#include "mma_layout.cl"

#define DEPTHS (STEP_K / 4)
#define PARTS (IS_COMPLEX ? 2 : 1)

typedef struct {
    real a[MMAS_M][PARTS][2 * DEPTHS], b[MMAS_N][PARTS][DEPTHS];
} fragments;

// d += a b for one 16 x 8 product. d is in the order (g, 2 q), (g, 2 q + 1), (g + 8, 2 q), (g + 8, 2 q + 1).
INLINE void mma(real *d, const real *a, const real *b) {
#if !IS_DOUBLE
    asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
                 "{%0,%1,%2,%3};"
                 : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                 : "r"(as_uint(a[0])), "r"(as_uint(a[1])), "r"(as_uint(a[2])), "r"(as_uint(a[3])),
                   "r"(as_uint(b[0])), "r"(as_uint(b[1])));
#elif CAPABILITY < 90
    EACH (i, 2 * DEPTHS)
        asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
                     : "+d"(d[i % 2 * 2]), "+d"(d[i % 2 * 2 + 1])
                     : "d"(a[i]), "d"(b[i / 2]));
#else
    asm volatile(
        "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
        : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
        : "d"(a[0]), "d"(a[1]), "d"(b[0]));
#endif
}

// Left to themselves, the tensor cores would truncate a float.
INLINE real mma_input(real value) {
#if IS_DOUBLE
    return value;
#else
    uint rounded;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(rounded) : "f"(value));
    return as_float(rounded);
#endif
}

INLINE local const staged *first_of(side which, local const staged *stage) {
    return which == OPERAND_A ? stage + a_index(warp_row() + lane() / 4, lane() % 4)
                              : stage + A_STAGE_SIZE + b_index(warp_col() + lane() / 4, lane() % 4);
}

INLINE void load_fragments(fragments *f, local const staged *a, local const staged *b, int step) {
    EACH (i, MMAS_M * 2 * DEPTHS) {
        const int product = i / (2 * DEPTHS), e = i % (2 * DEPTHS);
        const scalar value =
            conjugate_if(CONJUGATE_A, a[a_index(16 * product + e % 2 * 8, step * STEP_K + e / 2 * 4)]);
        f->a[product][PARTS - 1][e] = imag_part(value);
        f->a[product][0][e] = mma_input(real_part(value));
    }
    EACH (j, MMAS_N * DEPTHS) {
        const int product = j / DEPTHS, e = j % DEPTHS;
        const scalar value = conjugate_if(CONJUGATE_B, b[b_index(8 * product, step * STEP_K + e * 4)]);
        f->b[product][PARTS - 1][e] = imag_part(value);
        f->b[product][0][e] = mma_input(real_part(value));
    }
}

// Adds the product of one part of A and one of B (0 is real, 1 imaginary) to the sums.
INLINE void multiply_parts(scalar sums[SUM_COLS][SUM_ROWS], const fragments *f, int a_part, int b_part) {
    EACH (product, MMAS_M * MMAS_N) {
        const int i = product / MMAS_N, j = i % 2 ? MMAS_N - 1 - product % MMAS_N : product % MMAS_N;
        real d[4], b[DEPTHS];
        EACH (e, DEPTHS)
            b[e] = a_part && b_part ? -f->b[j][b_part][e] : f->b[j][b_part][e];
        EACH (e, 4) {
            const scalar sum = sums[2 * j + e % 2][2 * i + e / 2];
            d[e] = a_part == b_part ? real_part(sum) : imag_part(sum);
        }
        mma(d, f->a[i][a_part], b);
        EACH (e, 4) {
            scalar *sum = &sums[2 * j + e % 2][2 * i + e / 2];
#if IS_COMPLEX
            *sum = a_part == b_part ? (scalar)(d[e], imag_part(*sum)) : (scalar)(real_part(*sum), d[e]);
#else
            *sum = d[e];
#endif
        }
    }
}

INLINE void multiply_fragments(scalar sums[SUM_COLS][SUM_ROWS], const fragments *f) {
    multiply_parts(sums, f, 0, 0);
#if IS_COMPLEX
    multiply_parts(sums, f, 0, 1);
    multiply_parts(sums, f, 1, 1);
    multiply_parts(sums, f, 1, 0);
#endif
}
