// A whole panel of the reduction in one launch, whose work-groups wait for one another after each phase. A
// group that is left alone takes each worker's part in turn, which gives the same bits.

#include "../../../core/program/nvidia/meeting.cl"
#include "../phases.cl"

// The counter only grows: it has reached `count` when all the groups have been here as often as this one.
INLINE void wait_for_all(global uint *counter, uint count) {
    meet_group();
    if (get_local_id(0) == 0) {
        asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(counter) : "memory");
        while (load_acquire(counter) < count) {
        }
    }
    meet_group();
}

// `signals` has the count of arrivals, and then that of finished phases.
KERNEL void eigen_reduce(REDUCTION_PARAMETERS, int patience, global uint *signals, long signals_offset) {
    local reduction_memory m;
    local verdict shared;
    const verdict v = meet(signals + signals_offset, patience, &shared);
    const int first = v == WORK_ALONE ? 0 : get_group_id(0), end = v == WORK_ALONE ? workers : first + 1;
    NO_UNROLL
    for (int phase = first_phase; phase < end_phase && v != LEAVE; phase++) {
        NO_UNROLL
        for (int worker = first; worker < end; worker++)
            RUN_PHASE(0, phase, worker, &m);
        wait_for_all(signals + signals_offset + 1, v == WORK_ALONE ? 0 : (phase - first_phase + 1) * workers);
    }
}
