// Finding the largest element of a column within a warp.

#include "../../../core/program/nvidia/warp.cl"

// Magnitudes are compared by their bits, which puts NaN above all.
typedef struct {
    uint high, low, place;
} candidate;

INLINE uint warp_max(uint value) {
    asm volatile("redux.sync.max.u32 %0, %0, -1;" : "+r"(value));
    return value;
}

INLINE void warp_barrier(void) {
    asm volatile("bar.warp.sync -1;" ::: "memory");
}

// The largest, and of equals the first.
INLINE candidate best_in_warp(candidate own) {
    candidate best;
    best.high = warp_max(own.high);
    best.low = IS_DOUBLE ? warp_max(own.high == best.high ? own.low : 0) : 0;
    best.place = ~warp_max(own.high == best.high && own.low == best.low ? ~own.place : 0);
    return best;
}

INLINE ulong magnitude_bits(scalar x) {
#if IS_DOUBLE
    return as_ulong(abs1(x));
#else
    return (ulong)as_uint(abs1(x)) << 32;
#endif
}
