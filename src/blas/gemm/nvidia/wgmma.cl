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

// A box of 64 lines, and eight lines of it, in bytes.
#define BOX_BYTES 8192
#define BOX_GROUP_BYTES 1024

#define A_SLICE_BYTES (A_ALONG_K ? TILE_M * 128 : (TILE_M + 63) / 64 * BOX_BYTES)
#define STAGE_BYTES (A_SLICE_BYTES + TILE_N * 128)

// The copy engine is slow to pad a box with whole lines of zeros, so an operand along k has a second map,
// with a thinner box for its last tile. What the stage has beyond the edge reaches only sums that are
// dropped.
enum { MAP_OF_A, MAP_OF_B, MAP_OF_EDGE };

INLINE bool has_edge_map(side which, const problem *p) {
    const uint outer = which == OPERAND_A ? p->m : p->n;
    return is_along_k(which) && outer > outer_size(which) && outer % outer_size(which) != 0;
}

// Each of the first warps makes one map. A step of 0 shares one matrix among the batch.
INLINE void make_map(side which, bool is_of_edge, const problem *p, local uint *draft, global uchar *map) {
    const bool is_a = which == OPERAND_A;
    const uint outer = is_a ? p->m : p->n, size = outer_size(which);
    const long ld = is_a ? p->lda : p->ldb, step = is_a ? p->a_step : p->b_step;
    if (is_of_edge && !has_edge_map(which, p))
        return;
    draft[get_local_id(0) % 32] = 0;
    asm volatile("bar.warp.sync -1;" ::: "memory");
    if (get_local_id(0) % 32 == 0)
        draft_map(shared_address(draft), is_a ? p->a : p->b, is_along_k(which) ? p->k : outer,
                  is_along_k(which) ? outer : p->k,
                  step ? steps_to(p->fused, which, p->batch_count - 1) + 1 : 1, ld, step ? step : ld,
                  !is_along_k(which) ? TILE_K
                  : is_of_edge       ? outer % size
                                     : min(size, outer));
    asm volatile("bar.warp.sync -1;" ::: "memory");
    publish_map(map, shared_address(draft));
}

// The lines of 128 bytes that a slice of the tile has.
INLINE int slice_lines(side which, const tile *t) {
    const uint outer = which == OPERAND_A ? t->rows : t->cols;
    return is_along_k(which) ? outer : (outer + BOX_LENGTH - 1) / BOX_LENGTH * TILE_K;
}

INLINE void copy_slice(side which, uint target, const problem *p, const tile *t, global const uchar *maps,
                       int depth, int matrix, uint gate) {
    const bool is_a = which == OPERAND_A;
    const int outer = is_a ? t->row : t->col;
    const bool takes_edge = has_edge_map(which, p) && (is_a ? t->rows : t->cols) < outer_size(which);
    global const uchar *map = maps + (!is_a + takes_edge * MAP_OF_EDGE) * CLMI_MAP_BYTES;
    if (is_along_k(which))
        copy_box(target, map, depth, outer, matrix, gate);
    else
        EACH (box, (outer_size(which) + BOX_LENGTH - 1) / BOX_LENGTH)
            if (box * TILE_K < slice_lines(which, t))
                copy_box(target + box * BOX_BYTES, map, outer + box * BOX_LENGTH, depth, matrix, gate);
}

INLINE void produce_tile(ring *r, const problem *p, const tile *t, global const uchar *maps) {
    const int lines = slice_lines(OPERAND_A, t) + slice_lines(OPERAND_B, t);
    const int a_matrix = p->a_step ? steps_to(p->fused, CLMI_OF_A, t->batch) : 0,
              b_matrix = p->b_step ? steps_to(p->fused, CLMI_OF_B, t->batch) : 0;
    NO_UNROLL
    for (int depth = t->first_k, end = depth + t->depth; depth < end; depth += TILE_K, advance(r)) {
        const uint slice = r->slices + r->stage * STAGE_BYTES, full = claim_stage(r, 128 * lines);
        copy_slice(OPERAND_A, slice, p, t, maps, depth, a_matrix, full);
        copy_slice(OPERAND_B, slice + A_SLICE_BYTES, p, t, maps, depth, b_matrix, full);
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

KERNEL void gemm_wgmma(GEMM_PARAMETERS, ENGINE_PARAMETERS FUSION_PARAMETERS) {
    local uchar slices[STAGES * STAGE_BYTES + BOX_GROUP_BYTES] __attribute__((aligned(128)));
    local uint drafts[CLMI_TENSOR_MAPS][CLMI_MAP_BYTES / 4] __attribute__((aligned(128)));
    local tray trays[CONSUMERS / 32];
    local ulong gates[2 * STAGES];
    const problem p = PROBLEM;
    const uint item = get_local_id(0), warpgroup = uniform(item / 128);
    global uchar *maps = space + space_offset + get_group_id(0) * CLMI_TENSOR_MAPS * CLMI_MAP_BYTES;
    // The swizzle is a function of the address, so slices begin where its pattern does.
    ring r = open_ring((shared_address(slices) + BOX_GROUP_BYTES - 1) & -BOX_GROUP_BYTES, gates,
                       item - CONSUMERS, CONSUMERS / 128);
    if (item < 32 * CLMI_TENSOR_MAPS)
        make_map(item / 32 % 2 ? OPERAND_B : OPERAND_A, item / 32 >= MAP_OF_EDGE, &p, drafts[item / 32],
                 maps + item / 32 * CLMI_MAP_BYTES);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    if (warpgroup == CONSUMERS / 128) {
        if (item == CONSUMERS) {
            EACH (map, CLMI_TENSOR_MAPS)
                if (map < MAP_OF_EDGE || has_edge_map(map % 2 ? OPERAND_B : OPERAND_A, &p))
                    acquire_map(maps + map * CLMI_MAP_BYTES);
            FOR_OWN_TILES (index, &p) {
                const tile t = locate_tile(&p, index);
                produce_tile(&r, &p, &t, maps);
            }
        }
        return;
    }
    scalar sums[SUM_COLS][SUM_ROWS];
    FOR_OWN_TILES (index, &p) {
        const tile t = locate_tile(&p, index);
        clear_sums(sums);
        const biases b = consume_tile(&r, sums, &t, warpgroup);
        if (holds_columns(&t) &&
            join_sums(sums, &p, index, CONSUMERS / 32, counters,
                      space + space_offset + get_num_groups(0) * CLMI_TENSOR_MAPS * CLMI_MAP_BYTES))
            store_wide_sums(sums, &t, alpha, beta, b, trays + item / 32);
    }
}
