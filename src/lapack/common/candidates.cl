// Finding the largest element of a column.

#include "../../core/lanes/lanes.cl"

// Magnitudes are compared by their bits, which puts NaN above all.
typedef struct {
    uint high, low, place;
} candidate;

INLINE ulong magnitude_bits(scalar x) {
    return (ulong)SIZE_BITS(abs1(x)) << (IS_DOUBLE ? 0 : 32);
}

INLINE candidate candidate_of(ulong size, uint place) {
    const candidate c = {size >> 32, (uint)size, place};
    return c;
}

// The larger, and of equals the first.
INLINE candidate better_of(candidate a, candidate b) {
    const ulong a_size = upsample(a.high, IS_DOUBLE ? a.low : 0u),
                b_size = upsample(b.high, IS_DOUBLE ? b.low : 0u);
    const bool is_a = (a_size > b_size) | ((a_size == b_size) & (a.place < b.place));
    const candidate better = {is_a ? a.high : b.high, is_a ? a.low : b.low, is_a ? a.place : b.place};
    return better;
}

// Where no instruction finds a maximum, the words travel side by side, so that their shuffles overlap.
INLINE candidate best_in_lanes(candidate own) {
#if !HAS_LANES_MAXIMUM
    UNROLL
    for (int distance = LANES / 2; distance > 0; distance /= 2) {
        const int lane = own_lane() ^ distance;
        const candidate other = {word_from_lane(own.high, lane, LANES),
                                 IS_DOUBLE ? word_from_lane(own.low, lane, LANES) : 0,
                                 word_from_lane(own.place, lane, LANES)};
        own = better_of(own, other);
    }
    return own;
#else
    candidate best;
    best.high = largest_in_lanes(own.high);
    best.low = IS_DOUBLE ? largest_in_lanes(own.high == best.high ? own.low : 0) : 0;
    best.place = ~largest_in_lanes(own.high == best.high && own.low == best.low ? ~own.place : 0);
    return best;
#endif
}

#define SUBGROUPS (GROUP / LANES)
#define RADIX 8

// Room for a candidate from each subgroup, and for the later levels of a tree.
typedef uint4 tournament[SUBGROUPS + SUBGROUPS / 4];

INLINE void enter(local uint4 *place, candidate c) {
    *place = (uint4)(c.high, c.low, c.place, 0);
}

// Of those of `count` entries that lie a multiple of `step` from the first.
INLINE candidate best_entry(local const uint4 *entries, int first, int step, int count) {
    candidate best = {0, 0, UINT_MAX};
    UNROLL
    for (int i = 0; i < count; i += step) {
        const uint4 stored = entries[count % step ? min(first + i, count - 1) : first + i];
        const candidate entry = {stored.x, IS_DOUBLE ? stored.y : 0, stored.z};
        best = i == 0 ? entry : better_of(best, entry);
    }
    return best;
}

// Every work-item gets the result. A barrier must come between two calls.
INLINE candidate best_in_group(candidate own, local uint4 *entries) {
    const candidate best = best_in_lanes(own);
    if (SUBGROUPS == 1)
        return best;
    if (own_lane() == 0)
        enter(entries + own_subgroup(), best);
    barrier(CLK_LOCAL_MEM_FENCE);
    int count = SUBGROUPS;
    EACH (level, 3)
        if (LANES == 1 && count > 2 * RADIX) {
            if (get_local_id(0) < count / RADIX)
                enter(entries + count + get_local_id(0),
                      best_entry(entries, get_local_id(0), count / RADIX, count));
            barrier(CLK_LOCAL_MEM_FENCE);
            entries += count;
            count /= RADIX;
        }
    return best_in_lanes(best_entry(entries, own_lane(), LANES, count));
}
