// gemm in half, bfloat16 and TF32 on compute capability 9.0. One group stays on each multiprocessor and takes
// tile after tile, so the next tile's slices arrive while this one is stored.
//
//   the last warp, the producer  --copies-->  ring of STAGES slices  --wgmma-->  warps 0-3: columns 0-63
//                                                                                warps 4-7: columns 64-127
//
// A slice is 128 bytes deep. TF32 operands must lie along k: the instruction transposes only 16-bit ones.
// The copy engine pads edges with zeros. Each group writes its own tensor maps, which saves a launch.

#include "bulk_copy.cl"
#include "wgmma_block.cl"
#include "wgmma_epilogue.cl"
#include "join.cl"
#ifndef KNOB_WORD
#define KNOB_WORD 0
#endif

// A box of 64 lines, and eight lines of it, in bytes.
#define BOX_BYTES 8192
#define BOX_GROUP_BYTES 1024

#define A_SLICE_BYTES (A_ALONG_K ? TILE_M * 128 : (TILE_M + 63) / 64 * BOX_BYTES)
#define STAGE_BYTES (A_SLICE_BYTES + TILE_N * 128)

// The copy engine is slow to pad a box with lines of zeros, so the last tile of an operand along k gets a
// thinner box. What is left in the rest of its stage reaches only sums that are dropped.
enum { MAP_OF_A, MAP_OF_B, MAP_OF_EDGE, MAP_OF_C = 4 };

INLINE bool has_edge_map(side which, const problem *p) {
    const uint outer = which == OPERAND_A ? p->m : p->n;
    return is_along_k(which) && outer > outer_size(which) && outer % outer_size(which) != 0;
}

INLINE bool has_map_of_c(const problem *p) {
    return OUTPUT_IS_16_BIT && is_aligned(p->c, 16) && (p->ldc | p->c_step) % 8 == 0;
}

// Each of the first warps makes one map. A step of 0 shares one matrix among the batch.
INLINE void make_map(uint number, const problem *p, local uint *draft, global uchar *map) {
    const bool is_c = number == MAP_OF_C, is_a = number % 2 == MAP_OF_A;
    const side which = is_a ? OPERAND_A : OPERAND_B;
    if (is_c ? !has_map_of_c(p) : number >= MAP_OF_EDGE && !has_edge_map(which, p))
        return;
    const uint outer = is_a ? p->m : p->n, size = outer_size(which), last = p->batch_count - 1;
    const long ld = is_c   ? p->ldc
                    : is_a ? p->lda
                           : p->ldb,
               step = is_c   ? p->c_step
                      : is_a ? p->a_step
                             : p->b_step;
    const bool along_k = !is_c && is_along_k(which);
    draft[get_local_id(0) % 32] = get_local_id(0) % 32 == 2 && !is_c ? KNOB_WORD : 0;
    asm volatile("bar.warp.sync -1;" ::: "memory");
    if (get_local_id(0) % 32 == 0) {
        draft_map(shared_address(draft),
                  is_c   ? (global const element *)p->c
                  : is_a ? p->a
                         : p->b,
                  along_k ? p->k : outer,
                  is_c      ? p->n
                  : along_k ? outer
                            : p->k,
                  step ? (is_c ? steps_to(p->fused, CLMI_OF_C, last) : steps_to(p->fused, which, last)) + 1
                       : 1,
                  ld, step ? step : ld,
                  is_c                   ? 16
                  : !along_k             ? TILE_K
                  : number < MAP_OF_EDGE ? min(size, outer)
                                         : outer % size);
        if (is_c)
            halve_boxes(shared_address(draft));
    }
    asm volatile("bar.warp.sync -1;" ::: "memory");
    publish_map(map, shared_address(draft));
}

// The lines of 128 bytes that a slice of the tile has.
INLINE int slice_lines(side which, const tile *t) {
    const uint outer = which == OPERAND_A ? t->rows : t->cols;
    return is_along_k(which) ? outer : (outer + BOX_LENGTH - 1) / BOX_LENGTH * TILE_K;
}

INLINE void copy_slice(side which, uint target, global const uchar *map, int outer, int depth, int lines,
                       int matrix, uint gate) {
    if (is_along_k(which))
        copy_box(target, map, depth, outer, matrix, gate);
    else
        EACH (box, (outer_size(which) + BOX_LENGTH - 1) / BOX_LENGTH)
            if (box * TILE_K < lines)
                copy_box(target + box * BOX_BYTES, map, outer + box * BOX_LENGTH, depth, matrix, gate);
}

INLINE void produce_tile(ring *r, const problem *p, const tile *t, global const uchar *maps) {
    const int a_lines = slice_lines(OPERAND_A, t), b_lines = slice_lines(OPERAND_B, t);
    const int a_map = MAP_OF_A + (A_ALONG_K && t->row > 0 && a_lines < TILE_M ? MAP_OF_EDGE : 0),
              b_map = MAP_OF_B + (B_ALONG_K && t->col > 0 && b_lines < TILE_N ? MAP_OF_EDGE : 0);
    const int a_matrix = p->a_step ? steps_to(p->fused, CLMI_OF_A, t->batch) : 0,
              b_matrix = p->b_step ? steps_to(p->fused, CLMI_OF_B, t->batch) : 0;
    NO_UNROLL
    for (int depth = t->first_k, end = depth + t->depth; depth < end; depth += TILE_K, advance(r)) {
        const uint slice = r->slices + r->stage * STAGE_BYTES,
                   full = claim_stage(r, 128 * (a_lines + b_lines));
        copy_slice(OPERAND_A, slice, maps + a_map * CLMI_MAP_BYTES, t->row, depth, a_lines, a_matrix, full);
        copy_slice(OPERAND_B, slice + A_SLICE_BYTES, maps + b_map * CLMI_MAP_BYTES, t->col, depth, b_lines,
                   b_matrix, full);
    }
}

INLINE ulong describe_step(side which, uint slice, int step) {
    const uint address = slice + step * 32 * (is_along_k(which) ? 1 : BOX_LENGTH);
    return describe(address, is_along_k(which) ? 16 : BOX_BYTES, BOX_GROUP_BYTES) | SWIZZLED;
}

// A stage is handed back only once the next has been started, so the tensor cores never run dry.
INLINE biases consume_tile(ring *r, scalar sums[SUM_COLS][SUM_ROWS], const tile *t, uint warpgroup) {
    const int depth = t->depth;
    const bool is_leader = get_local_id(0) % 128 == 0;
    uint previous = 0;
    int done = 0;
    NO_UNROLL
    do {
        const uint a = r->slices + r->stage * STAGE_BYTES, b = a + A_SLICE_BYTES + warpgroup * BOX_BYTES;
        wait_at(full_gate(r, r->stage), r->parity);
        open_products(sums);
        EACH (step, 4)
            start_product(sums, describe_step(OPERAND_A, a, step), describe_step(OPERAND_B, b, step),
                          done > 0 || step > 0);
        close_products();
        finish_previous_products();
        arrive_if(is_leader && done > 0, empty_gate(r, previous));
        previous = r->stage;
        advance(r);
    } while ((done += TILE_K) < depth);
    const biases b = fetch_biases(t);
    finish_all_products(sums);
    arrive_if(is_leader, empty_gate(r, previous));
    return b;
}

// Each warp comes here once. The producer first works out where its tile is, while the maps are being made.
INLINE void await_maps(void) {
    asm volatile("barrier.sync 0;" ::: "memory");
}

KERNEL void gemm_wgmma(GEMM_PARAMETERS, ENGINE_PARAMETERS FUSION_PARAMETERS) {
    local uchar memory[STAGES * STAGE_BYTES + CONSUMERS / 32 * TRAY_BYTES + BOX_GROUP_BYTES]
        __attribute__((aligned(128)));
    local ulong gates[2 * STAGES];
    const problem p = PROBLEM;
    const uint item = get_local_id(0), warp = uniform(item / 32);
    global uchar *maps = space + space_offset + get_group_id(0) * CLMI_TENSOR_MAPS * CLMI_MAP_BYTES;
    // The swizzle is a function of the address, so slices begin where its pattern does.
    local uchar *slices = memory + (-shared_address(memory) & BOX_GROUP_BYTES - 1),
                *trays = slices + STAGES * STAGE_BYTES;
    if (warp < CLMI_TENSOR_MAPS)
        make_map(warp, &p, (local uint *)(trays + warp * CLMI_MAP_BYTES), maps + warp * CLMI_MAP_BYTES);
    ring r = open_ring(shared_address(slices), gates, item - CONSUMERS, CONSUMERS / 128);

    if (warp == CONSUMERS / 32) {
        FOR_OWN_TILES (index, &p) {
            const tile t = locate_tile(&p, index);
            if (index == get_group_id(0)) {
                await_maps();
                if (item != CONSUMERS)
                    return;
                EACH (map, MAP_OF_C)
                    if (map < MAP_OF_EDGE || has_edge_map(map % 2 ? OPERAND_B : OPERAND_A, &p))
                        acquire_map(maps + map * CLMI_MAP_BYTES);
            }
            produce_tile(&r, &p, &t, maps);
        }
        return;
    }
    global const uchar *map_of_c = has_map_of_c(&p) ? maps + MAP_OF_C * CLMI_MAP_BYTES : 0;
    await_maps();
    if (map_of_c && item % 32 == 0)
        acquire_map(map_of_c);
    scalar sums[SUM_COLS][SUM_ROWS];
    FOR_OWN_TILES (index, &p) {
        const tile t = locate_tile(&p, index);
        clear_sums(sums);
        const biases b = consume_tile(&r, sums, &t, warp / 4);
        if (holds_columns(&t) &&
            join_sums(sums, &p, index, CONSUMERS / 32, counters,
                      space + space_offset + get_num_groups(0) * CLMI_TENSOR_MAPS * CLMI_MAP_BYTES))
            store_wide_sums(sums, &t, alpha, beta, b, (local float *)(trays + warp * TRAY_BYTES), map_of_c);
    }
    AWAIT_BOXES_READ(0);
}
