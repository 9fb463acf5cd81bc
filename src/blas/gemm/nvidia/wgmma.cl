// gemm in half, bfloat16 and TF32 on compute capability 9.0. One group stays on each multiprocessor and takes
// tile after tile of 256 x 128 or 128 x 128, so the next tile's slices arrive while this one is stored.
//
//   warp 8, the producer  --copies-->  ring of STAGES slices  --wgmma-->  warps 0-3: columns 0-63
//          waits at `empty`                         wait at `full`        warps 4-7: columns 64-127
//
// A slice is 128 bytes deep. TF32 operands must lie along k: the instruction transposes only 16-bit ones.
// The copy engine pads edges with zeros. Each group writes its own two tensor maps, which saves a launch.

#include "wgmma_block.cl"
#include "wgmma_epilogue.cl"

#define CONSUMERS 256
#define A_SLICE_BYTES (TILE_M * TILE_K * ELEMENT_BYTES)
#define STAGE_BYTES ((TILE_M + TILE_N) * TILE_K * ELEMENT_BYTES)

typedef struct {
    uint slices, full_gates, empty_gates; // addresses in local memory
    uint stage, parity;
} ring;

INLINE void advance(ring *r) {
    r->parity ^= r->stage == STAGES - 1;
    r->stage = r->stage == STAGES - 1 ? 0 : r->stage + 1;
}

// A step of 0 shares one matrix among the batch.
INLINE void draft_operand_map(side which, uint draft, global const element *first, long outer, long k,
                              long ld, long step, uint batch_count) {
    draft_map(draft, first, is_along_k(which) ? k : outer, is_along_k(which) ? outer : k,
              step ? batch_count : 1, ld, step ? step : ld, is_along_k(which) ? outer_size(which) : TILE_K);
}

INLINE void copy_slice(side which, uint target, global const uchar *map, int outer, int depth, int matrix,
                       uint gate) {
    if (is_along_k(which))
        copy_box(target, map, depth, outer, matrix, gate);
    else
        for (int box = 0; box < outer_size(which) / BOX_LENGTH; box++)
            copy_box(target + box * BOX_BYTES, map, outer + box * BOX_LENGTH, depth, matrix, gate);
}

INLINE void produce_tile(ring *r, const tile *t, global const uchar *maps, int a_matrix, int b_matrix) {
    for (int depth = t->first_k, end = depth + t->depth; depth < end; depth += TILE_K, advance(r)) {
        const uint slice = r->slices + r->stage * STAGE_BYTES, full = r->full_gates + 8 * r->stage;
        wait_at(r->empty_gates + 8 * r->stage, r->parity ^ 1);
        arrive_expecting(full, STAGE_BYTES);
        copy_slice(OPERAND_A, slice, maps, t->row, depth, a_matrix, full);
        copy_slice(OPERAND_B, slice + A_SLICE_BYTES, maps + MAP_BYTES, t->col, depth, b_matrix, full);
    }
}

// A stage is handed back only once the next has been started, so the tensor cores never run dry.
INLINE void consume_tile(ring *r, scalar sums[SUM_COLS][SUM_ROWS], int depth, uint warpgroup) {
    const bool is_leader = get_local_id(0) % 128 == 0;
    uint previous = 0;
    int done = 0;
    NO_UNROLL
    do {
        const uint slice = r->slices + r->stage * STAGE_BYTES;
        wait_at(r->full_gates + 8 * r->stage, r->parity);
        start_slice(sums, slice, slice + A_SLICE_BYTES + warpgroup * BOX_BYTES, done > 0);
        finish_previous_slice();
        arrive_if(is_leader && done > 0, r->empty_gates + 8 * previous);
        previous = r->stage;
        advance(r);
    } while ((done += TILE_K) < depth);
    finish_all_slices(sums);
    arrive_if(is_leader, r->empty_gates + 8 * previous);
}

// The compiler keeps wgmma asynchronous only under branches that it knows a whole warp to take.
INLINE uint uniform_warpgroup(void) {
    uint warpgroup;
    asm volatile("shfl.sync.idx.b32 %0, %1, 0, 31, -1;" : "=r"(warpgroup) : "r"((uint)get_local_id(0) / 128));
    return warpgroup;
}

KERNEL void gemm_wgmma(GEMM_PARAMETERS, uint tile_count, global uchar *maps, long maps_offset) {
    local uchar slices[STAGES * STAGE_BYTES + BOX_GROUP_BYTES] __attribute__((aligned(128)));
    local ulong drafts[2 * MAP_BYTES / 8] __attribute__((aligned(128)));
    local ulong gates[2 * STAGES];
    const problem p = unpack_problem(packed, a, b, c);
    const uint item = get_local_id(0), warpgroup = uniform_warpgroup();
    // The swizzle is a function of the address, so slices begin where its pattern does.
    ring r = {(shared_address(slices) + BOX_GROUP_BYTES - 1) & -BOX_GROUP_BYTES, shared_address(gates),
              shared_address(gates + STAGES), 0, 0};
    if (item < 2 * MAP_BYTES / 8)
        drafts[item] = 0;
    if (item < STAGES) {
        create_gate(r.full_gates + 8 * item, 1);
        create_gate(r.empty_gates + 8 * item, CONSUMERS / 128);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == CONSUMERS) {
        draft_operand_map(OPERAND_A, shared_address(drafts), p.a, p.m, p.k, p.lda, p.a_step, p.batch_count);
        draft_operand_map(OPERAND_B, shared_address(drafts) + MAP_BYTES, p.b, p.n, p.k, p.ldb, p.b_step,
                          p.batch_count);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (warpgroup == CONSUMERS / 128) {
        maps += maps_offset + get_group_id(0) * 2 * MAP_BYTES;
        publish_map(maps, shared_address(drafts));
        publish_map(maps + MAP_BYTES, shared_address(drafts) + MAP_BYTES);
        if (item == CONSUMERS)
            for (uint index = get_group_id(0); index < tile_count; index += get_num_groups(0)) {
                const tile t = locate_tile(&p, index);
                produce_tile(&r, &t, maps, p.a_step ? t.batch : 0, p.b_step ? t.batch : 0);
            }
        return;
    }
    scalar sums[SUM_COLS][SUM_ROWS];
    for (uint index = get_group_id(0); index < tile_count; index += get_num_groups(0)) {
        const tile t = locate_tile(&p, index);
        clear_sums(sums);
        consume_tile(&r, sums, t.depth, warpgroup);
        store_wide_sums(sums, &t, alpha, beta);
    }
}
