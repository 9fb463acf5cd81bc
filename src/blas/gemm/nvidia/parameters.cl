// What NVIDIA's gemm kernels get beyond the portable one: the handle's counters, and scratch memory.

#include "../../../core/program/prelude.cl"

#define ENGINE_PARAMETERS global uint *counters, global uchar *space, long space_offset

// The counters begin with the guard of a split product, which splitting.cl explains.
enum { IS_OUT_OF_RANGE, LOSES_BITS, MOST_SMALL_IN_A, MOST_SMALL_IN_B, GUARD_WORDS };

// Reals along k that share a scale.
#define SPLIT_DEPTH 64

INLINE bool may_split(global const uint *guard) {
    const uint4 found = *(global const uint4 *)guard;
    return !found.x && (!found.y || found.z + found.w < SPLIT_DEPTH);
}
