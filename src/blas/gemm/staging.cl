// The main loop that any GPU can run. It follows a block, which does the arithmetic on slices of A and B that
// are TILE_K deep.
//
//   global memory --fetch--> registers --stash--> local memory (two stages) --> fragments --> sums
//
// The next slice is fetched while this one is multiplied, so there is one barrier for each slice.

#include "epilogue.cl"

#define STAGE_SIZE (A_STAGE_SIZE + B_STAGE_SIZE)
#define STEPS (TILE_K / STEP_K)

// A piece is 16 bytes of a stage. Matrix cores take 16-bit elements as they are, and multiply-adds as floats.
#if STAGES_16_BITS
typedef ushort8 piece;
#define PIECE 8
#define pack_piece(values) vload8(0, values)
#define load_staged(source) *(source)
#else
typedef chunk piece;
#define PIECE CHUNK
#define pack_piece pack_chunk
#define load_staged load_element
#endif
#define PIECES_PER_ITEM(outer) (((outer)*TILE_K / PIECE + GROUP - 1) / GROUP)

// A slice is a set of lines, each adjacent in memory. A work-item has the same piece of several lines.
INLINE int pieces_per_line(side which) {
    return (is_along_k(which) ? TILE_K : outer_size(which)) / PIECE;
}

INLINE int piece_start(side which) {
    return (uint)get_local_id(0) % pieces_per_line(which) * PIECE;
}

INLINE int piece_line(side which, int i) {
    return (uint)get_local_id(0) / pieces_per_line(which) + i * (GROUP / pieces_per_line(which));
}

// A small slice has fewer pieces than the group has work-items.
INLINE bool has_piece(side which) {
    return outer_size(which) * TILE_K / PIECE >= GROUP ||
           get_local_id(0) < outer_size(which) * TILE_K / PIECE;
}

INLINE global const element *piece_source(side which, int i, global const element *first, long ld) {
    return first + i * (GROUP / pieces_per_line(which)) * ld;
}

// What lies beyond `outer` or `depth` counts as zero.
INLINE piece fetch_guarded(side which, int i, global const element *first, long ld, int outer, int depth) {
    const int lines = is_along_k(which) ? outer : depth, length = is_along_k(which) ? depth : outer;
    const int available = piece_line(which, i) < lines ? length - piece_start(which) : 0;
    staged values[PIECE];
    EACH (e, PIECE)
        values[e] = e < available ? load_staged(piece_source(which, i, first, ld) + e) : (staged)(0);
    return pack_piece(values);
}

INLINE void stash(side which, int i, local staged *slice, piece packed) {
    const int pitch = which == OPERAND_A ? A_PITCH : B_PITCH;
    if (!has_piece(which))
        return;
#if !STAGES_16_BITS
    if (is_along_k(which) != (which == OPERAND_A ? A_STAGED_ALONG_K : B_STAGED_ALONG_K)) {
        scalar values[PIECE];
        unpack_chunk(values, packed);
        EACH (e, PIECE)
            slice[(piece_start(which) + e) * pitch + piece_line(which, i)] = values[e];
        return;
    }
#endif
    *(local piece *)(slice + piece_line(which, i) * pitch + piece_start(which)) = packed;
}

typedef struct {
    global const element *a, *b; // this work-item's first pieces of the next slice
    long depth_left;
    bool is_regular; // no edge and no misalignment
    piece a_pieces[PIECES_PER_ITEM(TILE_M)], b_pieces[PIECES_PER_ITEM(TILE_N)];
} fetcher;

INLINE void fetch_slice(fetcher *f, const tile *t) {
    if (f->is_regular && f->depth_left >= TILE_K) {
        TILE_UNROLL
        for (int i = 0; i < PIECES_PER_ITEM(TILE_M); i++)
            if (has_piece(OPERAND_A))
                f->a_pieces[i] = *(global const piece *)piece_source(OPERAND_A, i, f->a, t->lda);
        TILE_UNROLL
        for (int i = 0; i < PIECES_PER_ITEM(TILE_N); i++)
            if (has_piece(OPERAND_B))
                f->b_pieces[i] = *(global const piece *)piece_source(OPERAND_B, i, f->b, t->ldb);
    } else {
        const int depth = min(f->depth_left, (long)TILE_K);
        TILE_UNROLL
        for (int i = 0; i < PIECES_PER_ITEM(TILE_M); i++)
            f->a_pieces[i] = fetch_guarded(OPERAND_A, i, f->a, t->lda, t->rows, depth);
        TILE_UNROLL
        for (int i = 0; i < PIECES_PER_ITEM(TILE_N); i++)
            f->b_pieces[i] = fetch_guarded(OPERAND_B, i, f->b, t->ldb, t->cols, depth);
    }
    f->a += TILE_K * (A_ALONG_K ? 1 : t->lda);
    f->b += TILE_K * (B_ALONG_K ? 1 : t->ldb);
    f->depth_left -= TILE_K;
}

INLINE void stash_slice(const fetcher *f, local staged *stage) {
    TILE_UNROLL
    for (int i = 0; i < PIECES_PER_ITEM(TILE_M); i++)
        stash(OPERAND_A, i, stage, f->a_pieces[i]);
    TILE_UNROLL
    for (int i = 0; i < PIECES_PER_ITEM(TILE_N); i++)
        stash(OPERAND_B, i, stage + A_STAGE_SIZE, f->b_pieces[i]);
}

#define STAGE_MEMORY(name) local piece name[2 * STAGE_SIZE / PIECE]

// Adds the tile's product to the sums. `wide` is for another loop's sake, since this one looks at the
// addresses.
INLINE void multiply_tile(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, local staged *stages, int wide) {
    fetcher f;
    f.a = t->a + piece_start(OPERAND_A) + piece_line(OPERAND_A, 0) * t->lda;
    f.b = t->b + piece_start(OPERAND_B) + piece_line(OPERAND_B, 0) * t->ldb;
    f.depth_left = t->depth;
    f.is_regular = sizeof(staged) == ELEMENT_BYTES && t->rows == TILE_M && t->cols == TILE_N &&
                   is_aligned(t->a, 16) && is_aligned(t->b, 16) && (t->lda | t->ldb) % PIECE == 0;
    fragments even, odd;
    local const staged *from_a = first_of(OPERAND_A, stages), *from_b = first_of(OPERAND_B, stages);
    int stage = 0;

    fetch_slice(&f, t);
    stash_slice(&f, stages);
    barrier(CLK_LOCAL_MEM_FENCE);
#if STEP_K > 1
    // The fragments of matrix cores are too large to hold two sets.
    while (f.depth_left > -TILE_K) {
        fetch_slice(&f, t);
        TILE_UNROLL
        for (int step = 0; step < STEPS; step++) {
            load_fragments(&even, from_a + stage, from_b + stage, step);
            multiply_fragments(sums, &even);
        }
        stage = STAGE_SIZE - stage;
        stash_slice(&f, stages + stage);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#else
    load_fragments(&even, from_a, from_b, 0);
    while (f.depth_left > -TILE_K) {
        fetch_slice(&f, t);
        TILE_UNROLL
        for (int step = 0; step < STEPS - 2; step += 2) {
            load_fragments(&odd, from_a, from_b, step + 1);
            multiply_fragments(sums, &even);
            load_fragments(&even, from_a, from_b, step + 2);
            multiply_fragments(sums, &odd);
        }
        load_fragments(&odd, from_a, from_b, STEPS - 1);
        multiply_fragments(sums, &even);
        const int jump = STAGE_SIZE - 2 * stage;
        stage += jump, from_a += jump, from_b += jump;
        stash_slice(&f, stages + stage);
        barrier(CLK_LOCAL_MEM_FENCE);
        load_fragments(&even, from_a, from_b, 0);
        multiply_fragments(sums, &odd);
    }
#endif
}

INLINE void compute_tile(problem p, scalar alpha, scalar beta, local piece *memory) {
    tile t = locate_tile(&p, get_group_id(0));
    scalar sums[SUM_COLS][SUM_ROWS];
    t.depth = is_outside(&t) ? 0 : t.depth;
    clear_sums(sums);
    multiply_tile(sums, &t, (local staged *)memory, 0);
    store_sums(sums, &t, alpha, beta);
}
