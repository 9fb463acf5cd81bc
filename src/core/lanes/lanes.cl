// Passing numbers between the lanes of a subgroup. The host puts its family's layer before this. Without one,
// each work-item is a subgroup of its own.

#include "../program/prelude.cl"

#ifndef LANES
#define LANES 1
#define word_from_lane(word, lane, run_length) (word)
#define lanes_barrier()
#endif

#ifndef ROLES_MAY_PART
#define ROLES_MAY_PART 0
#define join_roles() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

INLINE int own_lane(void) {
    return (uint)get_local_id(0) % LANES;
}

INLINE int own_subgroup(void) {
    return (uint)get_local_id(0) / LANES;
}

// `lane` counts, and wraps, within the caller's run of `run_length` lanes: a power of two.
INLINE scalar from_lane(scalar value, int lane, int run_length) {
    union {
        scalar whole;
        uint words[ELEMENT_BYTES / 4];
    } parts = {value};
    EACH (i, ELEMENT_BYTES / 4)
        parts.words[i] = word_from_lane(parts.words[i], lane, run_length);
    return parts.whole;
}
