// Passing a scalar between the lanes of a warp.

#include "../prelude.cl"

// `lane` counts, and wraps, within the caller's run of `run_length` lanes: a power of two.
INLINE scalar from_lane(scalar value, int lane, int run_length) {
    union {
        scalar whole;
        uint words[ELEMENT_BYTES / 4];
    } parts = {value};
    UNROLL
    for (int i = 0; i < ELEMENT_BYTES / 4; i++)
        asm volatile("shfl.sync.idx.b32 %0, %0, %1, %2, -1;"
                     : "+r"(parts.words[i])
                     : "r"(lane), "r"((32 - run_length) << 8 | 31));
    return parts.whole;
}
