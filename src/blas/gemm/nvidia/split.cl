// gemm in float and complex float on the tensor cores of compute capability 9.0, as three products of halves:
// low x high, high x low and high x high. It is built as wgmma.cl is, but reads packets (see packets.cl).
//
// Tensor cores truncate as they add. So each slice starts from zero, takes its small terms first, and is then
// scaled and added to ordinary sums. The two warpgroups take turns, so that one adds while the other
// multiplies.

#include "wgmma_block.cl"
#include "wgmma_epilogue.cl"
#include "join.cl"
#include "packets.cl"

typedef struct {
    packet a, b;
} stage;

INLINE void copy_packet(uint target, global const packet *source, uint gate) {
    asm volatile(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::"r"(
            target),
        "l"(source), "r"((uint)sizeof(packet)), "r"(gate)
        : "memory");
}

// The steps count packets.
INLINE void produce_tile(ring *r, const problem *p, const tile *t) {
    const long slices = (p->k + TILE_K - 1) / TILE_K, first = t->first_k / TILE_K;
    global const packet *a = (global const packet *)p->a + t->batch * p->a_step + t->row / TILE_M * slices +
                             first,
                        *b = (global const packet *)p->b + t->batch * p->b_step + t->col / TILE_N * slices +
                             first;
    for (int done = 0; done < t->depth; done += TILE_K, advance(r)) {
        const uint target = r->slices + r->stage * sizeof(stage), full = claim_stage(r, sizeof(stage));
        copy_packet(target, a++, full);
        copy_packet(target + sizeof(packet), b++, full);
    }
}

INLINE void await_turn(uint warpgroup) {
    asm volatile("bar.sync %0, 256;" ::"r"(1 + warpgroup) : "memory");
}

INLINE void pass_turn(uint warpgroup) {
    asm volatile("bar.arrive %0, 256;" ::"r"(2 - warpgroup) : "memory");
}

#define PIECE_BYTES (16 * CLMI_PACKET_LINES)
#define LOW_OFFSET (CLMI_SPLIT_DEPTH / 8 * PIECE_BYTES)

INLINE void start_halves(float products[SUM_COLS][REAL_ROWS / 4], uint a, uint b, bool adds) {
    EACH (step, CLMI_SPLIT_DEPTH / 16)
        start_product(products, describe(a + 2 * step * PIECE_BYTES, PIECE_BYTES, 128),
                      describe(b + 2 * step * PIECE_BYTES, PIECE_BYTES, 128), adds || step > 0);
}

INLINE void add_products(scalar sums[SUM_COLS][SUM_ROWS], float products[SUM_COLS][REAL_ROWS / 4],
                         local const stage *slice) {
    const float col_scales[SUM_COLS] = {slice->b.scales[sum_col(0)], slice->b.scales[sum_col(1)]};
    EACH (i, REAL_ROWS / 8) {
        const float2 row_scales = ((local const float2 *)slice->a.scales)[4 * i + (uint)get_local_id(0) % 4];
        EACH (j, SUM_COLS) {
            const float2 pair = (float2)(products[j][2 * i], products[j][2 * i + 1]) * col_scales[j];
#if IS_COMPLEX
            sums[j][i] = fma(pair, row_scales, sums[j][i]);
#else
            sums[j][2 * i] = fma(pair.x, row_scales.x, sums[j][2 * i]);
            sums[j][2 * i + 1] = fma(pair.y, row_scales.y, sums[j][2 * i + 1]);
#endif
        }
    }
}

INLINE void consume_tile(ring *r, local const stage *stages, scalar sums[SUM_COLS][SUM_ROWS], int depth,
                         uint warpgroup) {
    float products[SUM_COLS][REAL_ROWS / 4] = {{0}};
    NO_UNROLL
    for (int done = 0; done < depth; done += TILE_K, advance(r)) {
        const uint a = r->slices + r->stage * sizeof(stage), b = a + sizeof(packet) + warpgroup * 64 * 16;
        wait_at(full_gate(r, r->stage), r->parity);
        await_turn(warpgroup);
        open_products(products);
        start_halves(products, a + LOW_OFFSET, b, false);
        start_halves(products, a, b + LOW_OFFSET, true);
        start_halves(products, a, b, true);
        close_products();
        pass_turn(warpgroup);
        finish_all_products(products);
        add_products(sums, products, stages + r->stage);
        // Each warp reads its scales for itself, so each hands the stage back.
        asm volatile("bar.warp.sync -1;" ::: "memory");
        arrive_if(get_local_id(0) % 32 == 0, empty_gate(r, r->stage));
    }
}

KERNEL void gemm_split(GEMM_PARAMETERS, ENGINE_PARAMETERS FUSION_PARAMETERS) {
    local stage stages[STAGES] __attribute__((aligned(128)));
    local tray trays[CONSUMERS / 32];
    local ulong gates[2 * STAGES];
    const problem p = PROBLEM;
    const uint item = get_local_id(0), warpgroup = uniform(item / 128);
    if (!may_split(counters))
        return;
    ring r = open_ring(shared_address(stages), gates, item, CONSUMERS / 32);
    barrier(CLK_LOCAL_MEM_FENCE);

    if (warpgroup == CONSUMERS / 128) {
        if (item == CONSUMERS)
            FOR_OWN_TILES (index, &p) {
                const tile t = locate_tile(&p, index);
                if (!is_outside(&t))
                    produce_tile(&r, &p, &t);
            }
        return;
    }
    scalar sums[SUM_COLS][SUM_ROWS];
    if (warpgroup == 1)
        pass_turn(warpgroup);
    FOR_OWN_TILES (index, &p) {
        const tile t = locate_tile(&p, index);
        if (is_outside(&t))
            continue;
        clear_sums(sums);
        consume_tile(&r, stages, sums, t.depth, warpgroup);
        if (holds_columns(&t) && join_sums(sums, &p, index, CONSUMERS / 32, counters, space + space_offset))
            store_wide_sums(sums, &t, alpha, beta, fetch_biases(&t), trays + item / 32);
    }
    if (warpgroup == 0)
        await_turn(warpgroup);
}
