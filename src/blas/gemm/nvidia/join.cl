// Adds up the sums of a tile whose k is split among several work-groups, within their launch. It follows a
// block and the epilogue.
//
// Each warp leaves its sums in scratch memory and counts itself in. The last to arrive adds all of them in the
// order of k, so the bits repeat and nobody waits. Its count wraps to zero, ready for the next launch.

#include "parameters.cl"

#define SUM_CHUNKS (SUM_COUNT / CHUNK)

// Returns whether this warp now holds the whole sums. The tile has `warps` of them that hold sums.
INLINE bool join_sums(scalar sums[SUM_COLS][SUM_ROWS], const problem *p, uint index, uint warps,
                      global uint *counters, global uchar *space) {
    if (!(p->flags & JOINS_SPLITS) || index < p->whole_tiles)
        return true;
    const uint item = get_local_id(0), lane = item % 32, split = (index - p->whole_tiles) / p->split_tiles;
    const uint place = (index - p->whole_tiles - split * p->split_tiles) * warps + item / 32;
    global chunk *partials = (global chunk *)space + (ulong)place * p->splits * SUM_CHUNKS * 32 + lane;
    UNROLL
    for (int i = 0; i < SUM_CHUNKS; i++) {
        scalar values[CHUNK];
        UNROLL
        for (int e = 0; e < CHUNK; e++)
            values[e] = SUM_AT(i * CHUNK + e);
        partials[(split * SUM_CHUNKS + i) * 32] = pack_chunk(values);
    }
    uint earlier = 0;
    asm volatile("{ .reg .pred p; setp.eq.u32 p, %3, 0; bar.warp.sync -1;"
                 " @p atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;"
                 " bar.warp.sync -1; shfl.sync.idx.b32 %0, %0, 0, 31, -1; }"
                 : "+r"(earlier)
                 : "l"(counters + GUARD_WORDS + place), "r"(p->splits - 1), "r"(lane)
                 : "memory");
    if (earlier != p->splits - 1)
        return false;
    clear_sums(sums);
#pragma unroll(SUM_CHUNKS > 4 ? 1 : 4)
    for (uint s = 0; s < p->splits; s++) {
        UNROLL
        for (int i = 0; i < SUM_CHUNKS; i++) {
            scalar values[CHUNK];
            unpack_chunk(values, partials[(s * SUM_CHUNKS + i) * 32]);
            UNROLL
            for (int e = 0; e < CHUNK; e++)
                SUM_AT(i * CHUNK + e) += values[e];
        }
    }
    return true;
}
