// gemm for any GPU: a work-group computes one tile of C from slices of A and B that are TILE_K deep.
//
//   global memory --fetch--> registers --stash--> local memory (two stages) --> fragments --> sums
//
// The next slice is fetched while this one is multiplied, so there is one barrier for each slice.

#include "fma_block.cl"
#include "epilogue.cl"

#define STAGE_SIZE (A_STAGE_SIZE + B_STAGE_SIZE)
#define CHUNKS_PER_ITEM(outer) (((outer)*TILE_K / CHUNK + GROUP - 1) / GROUP)

// A slice is a set of lines, each adjacent in memory. A work-item has the same chunk of several lines.
INLINE int chunks_per_line(side which) {
    return (is_along_k(which) ? TILE_K : outer_size(which)) / CHUNK;
}

INLINE int chunk_start(side which) {
    return (uint)get_local_id(0) % chunks_per_line(which) * CHUNK;
}

INLINE int chunk_line(side which, int i) {
    return (uint)get_local_id(0) / chunks_per_line(which) + i * (GROUP / chunks_per_line(which));
}

// A small slice has fewer chunks than the group has work-items.
INLINE bool has_chunk(side which) {
    return outer_size(which) * TILE_K / CHUNK >= GROUP ||
           get_local_id(0) < outer_size(which) * TILE_K / CHUNK;
}

INLINE global const element *chunk_source(side which, int i, global const element *first, long ld) {
    return first + i * (GROUP / chunks_per_line(which)) * ld;
}

// What lies beyond `outer` or `depth` counts as zero.
INLINE chunk fetch_guarded(side which, int i, global const element *first, long ld, int outer, int depth) {
    const int lines = is_along_k(which) ? outer : depth, length = is_along_k(which) ? depth : outer;
    const int available = chunk_line(which, i) < lines ? length - chunk_start(which) : 0;
    scalar values[CHUNK];
    UNROLL
    for (int e = 0; e < CHUNK; e++)
        values[e] = e < available ? load_element(chunk_source(which, i, first, ld) + e) : ZERO;
    return pack_chunk(values);
}

INLINE void stash(side which, int i, local staged *slice, chunk packed) {
    const int pitch = which == OPERAND_A ? A_PITCH : B_PITCH;
    if (!has_chunk(which))
        return;
    if (is_along_k(which)) {
        scalar values[CHUNK];
        unpack_chunk(values, packed);
        UNROLL
        for (int e = 0; e < CHUNK; e++)
            slice[(chunk_start(which) + e) * pitch + chunk_line(which, i)] = values[e];
    } else {
        *(local chunk *)(slice + chunk_line(which, i) * pitch + chunk_start(which)) = packed;
    }
}

typedef struct {
    global const element *a, *b; // this work-item's first chunks of the next slice
    long depth_left;
    bool is_regular; // no edge and no misalignment
    chunk a_chunks[CHUNKS_PER_ITEM(TILE_M)], b_chunks[CHUNKS_PER_ITEM(TILE_N)];
} fetcher;

INLINE void fetch_slice(fetcher *f, const tile *t) {
    if (f->is_regular && f->depth_left >= TILE_K) {
        TILE_UNROLL
        for (int i = 0; i < CHUNKS_PER_ITEM(TILE_M); i++)
            if (has_chunk(OPERAND_A))
                f->a_chunks[i] = *(global const chunk *)chunk_source(OPERAND_A, i, f->a, t->lda);
        TILE_UNROLL
        for (int i = 0; i < CHUNKS_PER_ITEM(TILE_N); i++)
            if (has_chunk(OPERAND_B))
                f->b_chunks[i] = *(global const chunk *)chunk_source(OPERAND_B, i, f->b, t->ldb);
    } else {
        const int depth = min(f->depth_left, (long)TILE_K);
        TILE_UNROLL
        for (int i = 0; i < CHUNKS_PER_ITEM(TILE_M); i++)
            f->a_chunks[i] = fetch_guarded(OPERAND_A, i, f->a, t->lda, t->rows, depth);
        TILE_UNROLL
        for (int i = 0; i < CHUNKS_PER_ITEM(TILE_N); i++)
            f->b_chunks[i] = fetch_guarded(OPERAND_B, i, f->b, t->ldb, t->cols, depth);
    }
    f->a += TILE_K * (A_ALONG_K ? 1 : t->lda);
    f->b += TILE_K * (B_ALONG_K ? 1 : t->ldb);
    f->depth_left -= TILE_K;
}

INLINE void stash_slice(const fetcher *f, local staged *stage) {
    TILE_UNROLL
    for (int i = 0; i < CHUNKS_PER_ITEM(TILE_M); i++)
        stash(OPERAND_A, i, stage, f->a_chunks[i]);
    TILE_UNROLL
    for (int i = 0; i < CHUNKS_PER_ITEM(TILE_N); i++)
        stash(OPERAND_B, i, stage + A_STAGE_SIZE, f->b_chunks[i]);
}

KERNEL void gemm_tiled(GEMM_PARAMETERS) {
    local chunk memory[2 * STAGE_SIZE / CHUNK];
    local staged *const stages = (local staged *)memory;
    const problem p = unpack_problem(packed, a, b, c);
    const tile t = locate_tile(&p, get_group_id(0));
    fetcher f;
    f.a = t.a + chunk_start(OPERAND_A) + chunk_line(OPERAND_A, 0) * t.lda;
    f.b = t.b + chunk_start(OPERAND_B) + chunk_line(OPERAND_B, 0) * t.ldb;
    f.depth_left = is_outside(&t) ? 0 : t.depth;
    f.is_regular = !IS_16_BIT && t.rows == TILE_M && t.cols == TILE_N && is_aligned(t.a, 16) &&
                   is_aligned(t.b, 16) && (t.lda | t.ldb) % CHUNK == 0;
    scalar sums[SUM_COLS][SUM_ROWS];
    fragments even, odd;
    local const staged *from_a = first_of(OPERAND_A, stages), *from_b = first_of(OPERAND_B, stages);
    int stage = 0;
    clear_sums(sums);

    fetch_slice(&f, &t);
    stash_slice(&f, stages);
    barrier(CLK_LOCAL_MEM_FENCE);
    load_fragments(&even, from_a, from_b, 0);
    while (f.depth_left > -TILE_K) {
        fetch_slice(&f, &t);
        TILE_UNROLL
        for (int step = 0; step < TILE_K - 2; step += 2) {
            load_fragments(&odd, from_a, from_b, step + 1);
            multiply_fragments(sums, &even);
            load_fragments(&even, from_a, from_b, step + 2);
            multiply_fragments(sums, &odd);
        }
        load_fragments(&odd, from_a, from_b, TILE_K - 1);
        multiply_fragments(sums, &even);
        const int jump = STAGE_SIZE - 2 * stage;
        stage += jump, from_a += jump, from_b += jump;
        stash_slice(&f, stages + stage);
        barrier(CLK_LOCAL_MEM_FENCE);
        load_fragments(&even, from_a, from_b, 0);
        multiply_fragments(sums, &odd);
    }
    store_sums(sums, &t, alpha, beta);
}
