// The main loop of the NVIDIA gemm kernels. It follows a block, which does the arithmetic.
//
// Slices of A and B, TILE_K deep, stream into a ring of STAGES stages in local memory. While one slice is
// multiplied the next STAGES - 1 are in flight, and each step's fragments are loaded during the step before.
//
// Edges cost the loop nothing. A slice that k cuts short is taken first, before the loop, and padded with
// zeros. Copies beyond m or n are skipped: what they leave in local memory reaches only sums that are
// dropped. `wide` is a constant, with a bit for each operand that allows copies of 16 bytes.

#include "async_copy.cl"
#include "../epilogue.cl"

#define STAGE_SIZE (A_STAGE_SIZE + B_STAGE_SIZE)
#define BOTH_WIDE (1 << OPERAND_A | 1 << OPERAND_B)
#define STEPS (TILE_K / STEP_K)

// Tensor cores leave issue slots free, so there the copies are spread over the first steps. Between
// multiply-adds, each separate run of copies would cost three idle instructions.
#define COPY_STEPS (STEP_K == 1 ? 1 : STEPS / 2)

// Two stages of two steps would give a copy only one step to arrive, so it starts as soon as its stage is
// free.
#define COPIES_EARLY (STAGES == 2 && STEPS == 2)

INLINE int staged_index(side which, int outer, int depth) {
    const int pitch = which == OPERAND_A ? A_PITCH : B_PITCH, start = which == OPERAND_A ? 0 : A_STAGE_SIZE;
    const bool along_k = which == OPERAND_A ? A_STAGED_ALONG_K : B_STAGED_ALONG_K;
    return start + (along_k ? outer * pitch + depth : depth * pitch + outer);
}

// A slice is a set of lines, each adjacent in global memory.
INLINE int line_length(side which) {
    return is_along_k(which) ? TILE_K : outer_size(which);
}

INLINE int line_count(side which) {
    return is_along_k(which) ? outer_size(which) : TILE_K;
}

INLINE bool is_transposed_by_copy(side which) {
    return is_along_k(which) != (which == OPERAND_A ? A_STAGED_ALONG_K : B_STAGED_ALONG_K);
}

INLINE int copy_width(side which, int wide) {
    const bool is_wide = wide >> which & 1 && !is_transposed_by_copy(which);
    return is_wide ? 16 / ELEMENT_BYTES : 1;
}

// Enough for a cache line. A transposing copy takes 16: a two-way bank conflict costs it less than touching
// more lines does. A work-item's further copies on the same line need no address arithmetic.
INLINE int items_per_line(side which, int wide) {
    const int least = is_transposed_by_copy(which) ? 16 : 128 / ELEMENT_BYTES / copy_width(which, wide);
    const int spread = GROUP / line_count(which), wanted = spread > least ? spread : least;
    const int most = line_length(which) / copy_width(which, wide);
    return wanted < most ? wanted : most;
}

INLINE int copies_per_line(side which, int wide) {
    return line_length(which) / copy_width(which, wide) / items_per_line(which, wide);
}

INLINE int lines_per_pass(side which, int wide) {
    return GROUP / items_per_line(which, wide);
}

INLINE int copy_count(side which, int wide) {
    return (line_count(which) + lines_per_pass(which, wide) - 1) / lines_per_pass(which, wide) *
           copies_per_line(which, wide);
}

// One work-item's part in copying an operand. All is relative to its first copy.
typedef struct {
    global const element *source;
    long ld;
    uint target;
    int outer_left;
} stream;

INLINE stream open_stream(side which, int wide, global const element *source, long ld, int outer,
                          local staged *stages) {
    const uint item = get_local_id(0);
    const int line = item / items_per_line(which, wide),
              start = item % items_per_line(which, wide) * copy_width(which, wide);
    const int first_outer = is_along_k(which) ? line : start, first_depth = is_along_k(which) ? start : line;
    stream s;
    s.source = source + line * ld + start;
    s.ld = ld;
    s.target = shared_address(stages + staged_index(which, first_outer, first_depth));
    s.outer_left = line < line_count(which) ? outer - first_outer : 0;
    return s;
}

// Hidden from the optimiser, which would otherwise form a separate address for each copy on the line.
INLINE global const element *line_source(const stream *s, int line) {
    global const element *source = s->source + line * s->ld;
    asm("" : "+l"(source));
    return source;
}

// The most copies of single 16-bit elements that a work-item makes for one operand's slice.
#define MOST_HELD (IS_16_BIT ? (TILE_M > TILE_N ? TILE_M : TILE_N) * TILE_K / GROUP : 1)

// No asynchronous copy moves 2 bytes, so those go through `held`: a first pass loads, and a second stores.
INLINE void copy_pieces(side which, int wide, const stream *s, int share, int shares, bool has_slice,
                        int pass, ushort held[MOST_HELD]) {
    const int bytes = copy_width(which, wide) * ELEMENT_BYTES;
    UNROLL
    for (int piece = 0; piece < copy_count(which, wide); piece++) {
        const int line = piece / copies_per_line(which, wide) * lines_per_pass(which, wide);
        const int start =
            piece % copies_per_line(which, wide) * items_per_line(which, wide) * copy_width(which, wide);
        const int outer = is_along_k(which) ? line : start, depth = is_along_k(which) ? start : line;
        const uint target =
            s->target + (staged_index(which, outer, depth) - staged_index(which, 0, 0)) * ELEMENT_BYTES;
        const bool exists = outer < (has_slice ? s->outer_left : 0);
        if (piece * shares / copy_count(which, wide) != share)
            continue;
        if (pass == 0 && bytes > 2)
            copy_async_if(exists, target, line_source(s, line) + start, bytes);
        else if (pass == 0)
            held[piece] = load_short_if(exists, line_source(s, line) + start);
        else if (bytes == 2)
            store_short_if(exists, target, held[piece]);
    }
}

// Issues share number `share` of `shares` of the next slice's copies. The last share closes the slice.
INLINE void copy_share(int wide, stream *a, stream *b, int share, int shares, bool has_slice) {
    ushort a_held[MOST_HELD], b_held[MOST_HELD];
    EACH (pass, 1 + IS_16_BIT) {
        copy_pieces(OPERAND_A, wide, a, share, shares, has_slice, pass, a_held);
        copy_pieces(OPERAND_B, wide, b, share, shares, has_slice, pass, b_held);
    }
    if (share == shares - 1) {
        a->source += TILE_K * (A_ALONG_K ? 1 : a->ld);
        b->source += TILE_K * (B_ALONG_K ? 1 : b->ld);
        commit_copies();
    }
}

INLINE void copy_short_slice(side which, global const element *source, long ld, int outer_end,
                             long first_depth, int depth_end, local staged *stage) {
    source += first_depth * (is_along_k(which) ? 1 : ld);
#pragma unroll(IS_16_BIT ? 8 : 2)
    for (uint i = get_local_id(0); i < outer_size(which) * TILE_K; i += GROUP) {
        const int line = i / line_length(which), start = i % line_length(which);
        const int outer = is_along_k(which) ? line : start, depth = is_along_k(which) ? start : line;
        const bool is_inside = outer < outer_end && depth < depth_end;
        local staged *target = stage + staged_index(which, outer, depth);
        if (IS_16_BIT)
            *target = load_short_if(is_inside, source + line * ld + start);
        else if (!is_inside)
            *target = (staged)0;
        else
            copy_async_if(true, shared_address(target), source + line * ld + start, ELEMENT_BYTES);
    }
}

INLINE void move_targets(stream *a, stream *b, int elements) {
    a->target += elements * ELEMENT_BYTES;
    b->target += elements * ELEMENT_BYTES;
}

INLINE void multiply_tile(scalar sums[SUM_COLS][SUM_ROWS], const tile *t, local staged *stages, int wide) {
    stream a = open_stream(OPERAND_A, wide, t->a, t->lda, t->rows, stages),
           b = open_stream(OPERAND_B, wide, t->b, t->ldb, t->cols, stages);
    const int short_depth = t->depth & (TILE_K - 1);
    int slices_left = (t->depth + TILE_K - 1) / TILE_K;
    if (short_depth) {
        copy_short_slice(OPERAND_A, t->a, t->lda, t->rows, t->depth - short_depth, short_depth, stages);
        copy_short_slice(OPERAND_B, t->b, t->ldb, t->cols, t->depth - short_depth, short_depth, stages);
        commit_copies();
        move_targets(&a, &b, STAGE_SIZE);
    }
    NO_UNROLL
    for (int slice = short_depth != 0; slice < STAGES - 1; slice++) {
        copy_share(wide, &a, &b, 0, 1, slice < slices_left);
        move_targets(&a, &b, STAGE_SIZE);
    }
    WAIT_FOR_COPIES(STAGES - 2);
    barrier(CLK_LOCAL_MEM_FENCE);

    // The pointers themselves go round the ring, so that every access is a register plus a constant.
    local const staged *from_a = first_of(OPERAND_A, stages), *from_b = first_of(OPERAND_B, stages);
    fragments f[2];
    int stage = 0;
    load_fragments(&f[0], from_a, from_b, 0);
    if (COPIES_EARLY)
        copy_share(wide, &a, &b, 0, 1, slices_left >= STAGES);
    NO_UNROLL
    do {
        EACH (step, STEPS) {
            if (step == STEPS - 1) {
                WAIT_FOR_COPIES(STAGES - 2);
                barrier(CLK_LOCAL_MEM_FENCE);
                const int jump = stage == STAGES - 1 ? (1 - STAGES) * STAGE_SIZE : STAGE_SIZE;
                move_targets(&a, &b, stage == 0 ? (1 - STAGES) * STAGE_SIZE : STAGE_SIZE);
                from_a += jump, from_b += jump;
                stage = stage == STAGES - 1 ? 0 : stage + 1;
            }
            load_fragments(&f[(step + 1) % 2], from_a, from_b, (step + 1) % STEPS);
            if (COPIES_EARLY && step == STEPS - 1)
                copy_share(wide, &a, &b, 0, 1, slices_left > STAGES);
            else if (!COPIES_EARLY && step < COPY_STEPS)
                copy_share(wide, &a, &b, step, COPY_STEPS, slices_left >= STAGES);
            multiply_fragments(sums, &f[step % 2]);
        }
    } while (--slices_left > 0);
}
