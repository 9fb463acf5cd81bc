// Lets all the groups of a launch wait for one another, once each knows that all have started. Other work
// may keep some from starting. Then the first to lose patience calls the meeting off and does the whole job,
// and the others leave. One word counts the arrivals, so all come to the same verdict.

#include "waiting.cl"

#define CALLED_OFF 0x80000000u

typedef enum { ALL_ARE_HERE, WORK_ALONE, LEAVE } verdict;

INLINE uint arrive(global uint *arrivals) {
    uint before;
    asm volatile("atom.acq_rel.gpu.global.add.u32 %0, [%1], 1;" : "=r"(before) : "l"(arrivals) : "memory");
    return before + 1;
}

// A look takes about half a microsecond, and `patience` counts them.
INLINE verdict meet(global uint *arrivals, int patience, local verdict *shared) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        uint seen = arrive(arrivals);
        bool has_called_off = false;
        for (; seen < get_num_groups(0) && !has_called_off; seen = load_acquire(arrivals))
            has_called_off = --patience < 0 && atomic_cmpxchg(arrivals, seen, seen | CALLED_OFF) == seen;
        *shared = has_called_off ? WORK_ALONE : seen & CALLED_OFF ? LEAVE : ALL_ARE_HERE;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return *shared;
}
