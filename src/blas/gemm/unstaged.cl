// gemm without local memory, for GPUs whose caches serve as well as that does. A work-item has the sums of
// fma_block.cl, and fetches its own rows of A and columns of B, CHUNK deep at a time.

#include "fma_block.cl"
#include "epilogue.cl"

#define HELD_OF(which) (which == OPERAND_A ? SUM_ROWS : SUM_COLS)
#define OUTER_OF(which, i) (which == OPERAND_A ? sum_row(i) : sum_col(i))
#define FRAGMENT_OF(which, f) (which == OPERAND_A ? (f).a : (f).b)

// The source need not be aligned.
INLINE chunk load_chunk(global const element *source) {
#if TYPE == TYPE_HALF
    return vload_half4(0, (global const half *)source);
#elif TYPE == TYPE_BFLOAT16
    return as_float4(convert_uint4(vload4(0, source)) << 16);
#elif IS_DOUBLE
    return vload2(0, (global const real *)source);
#else
    return vload4(0, (global const real *)source);
#endif
}

// `source` is the work-item's first element. A chunk has several depths of one row, or several rows of one
// depth.
INLINE void fetch_chunks(side which, fragments f[CHUNK], global const element *source, long ld) {
    TILE_UNROLL
    for (int i = 0; i < HELD_OF(which); i++) {
        const int depth = is_along_k(which) ? 0 : i % CHUNK;
        const int outer = OUTER_OF(which, i - depth) - OUTER_OF(which, 0);
        scalar values[CHUNK];
        unpack_chunk(values, load_chunk(source + (is_along_k(which) ? outer * ld : depth * ld + outer)));
        EACH (e, CHUNK)
            FRAGMENT_OF(which, f[is_along_k(which) ? e : depth])
        [is_along_k(which) ? i : i - depth + e] = values[e];
    }
}

// A row beyond the edge repeats the last one, and reaches only sums that are dropped.
INLINE void fetch_one_depth(side which, fragments *f, global const element *source, long ld, int outer_end,
                            long depth) {
    TILE_UNROLL
    for (int i = 0; i < HELD_OF(which); i++) {
        const int outer = min(OUTER_OF(which, i), outer_end - 1);
        FRAGMENT_OF(which, *f)
        [i] = load_element(source + (is_along_k(which) ? outer * ld + depth : depth * ld + outer));
    }
}

KERNEL void gemm_unstaged(GEMM_PARAMETERS FUSION_PARAMETERS) {
    const problem p = PROBLEM;
    const tile t = locate_tile(&p, get_group_id(0));
    if (is_outside(&t))
        return;
    const int steps = t.rows == TILE_M && t.cols == TILE_N ? min(t.depth / CHUNK, (long)INT_MAX) : 0;
    global const element *from_a = t.a + sum_row(0) * (A_ALONG_K ? t.lda : 1),
                         *from_b = t.b + sum_col(0) * (B_ALONG_K ? t.ldb : 1);
    scalar sums[SUM_COLS][SUM_ROWS];
    fragments f[CHUNK];
    clear_sums(sums);
    NO_UNROLL
    for (int step = 0; step < steps; step++) {
        fetch_chunks(OPERAND_A, f, from_a, t.lda);
        fetch_chunks(OPERAND_B, f, from_b, t.ldb);
        EACH (e, CHUNK)
            multiply_fragments(sums, &f[e]);
        from_a += CHUNK * (A_ALONG_K ? 1 : t.lda);
        from_b += CHUNK * (B_ALONG_K ? 1 : t.ldb);
    }
    NO_UNROLL
    for (long depth = (long)steps * CHUNK; depth < t.depth; depth++) {
        fetch_one_depth(OPERAND_A, f, t.a, t.lda, t.rows, depth);
        fetch_one_depth(OPERAND_B, f, t.b, t.ldb, t.cols, depth);
        multiply_fragments(sums, f);
    }
    store_sums(sums, &t, alpha, beta);
}
