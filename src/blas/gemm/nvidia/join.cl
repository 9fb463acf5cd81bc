// Adds up the sums of a tile whose k is split among several work-groups, within their launch. It follows a
// block and the epilogue.
//
// Each warp leaves its sums in scratch memory and counts itself in. The last to arrive adds all of them in
// the order of k, so the bits repeat and nobody waits. Its count wraps to zero, ready for the next launch.

#include "parameters.cl"

// The sums are read back in runs of 32 registers, so that the loads in flight do not add to the kernel's
// needs. They move one by one: vectors would tie them to registers whose banks conflict in the main loop.
#define RUN_OF_SUMS (128 / (int)sizeof(scalar))

// Returns whether this warp now holds the whole sums. The tile has `warps` of them that hold sums.
INLINE bool join_sums(scalar sums[SUM_COLS][SUM_ROWS], const problem *p, uint index, uint warps,
                      global uint *counters, global uchar *space) {
    if (!(p->flags & CLMI_JOINS_SPLITS) || index < p->whole_tiles)
        return true;
    const uint item = get_local_id(0), lane = item % 32, split = (index - p->whole_tiles) / p->split_tiles;
    const uint place = (index - p->whole_tiles - split * p->split_tiles) * warps + item / 32;
    global scalar *partials = (global scalar *)space + (ulong)place * p->splits * SUM_COUNT * 32 + lane;
    EACH (i, SUM_COUNT)
        (partials + split * SUM_COUNT * 32)[32 * i] = SUM_AT(i);
    uint earlier = 0;
    asm volatile("{ .reg .pred p; setp.eq.u32 p, %3, 0; bar.warp.sync -1;"
                 " @p atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;"
                 " bar.warp.sync -1; shfl.sync.idx.b32 %0, %0, 0, 31, -1; }"
                 : "+r"(earlier)
                 : "l"(counters + CLMI_GUARD_WORDS + place), "r"(p->splits - 1), "r"(lane)
                 : "memory");
    if (earlier != p->splits - 1)
        return false;
    clear_sums(sums);
    UNROLL
    for (int first = 0; first < SUM_COUNT; first += RUN_OF_SUMS) {
        global const scalar *source = partials;
#pragma unroll(2 * SUM_COUNT <= RUN_OF_SUMS ? 2 : 1)
        for (uint s = 0; s < p->splits; s++, source += SUM_COUNT * 32) {
            UNROLL
            for (int i = first; i < first + RUN_OF_SUMS && i < SUM_COUNT; i++)
                SUM_AT(i) += source[32 * i];
        }
    }
    return true;
}
