// Runs one phase of the reduction, or several if each matrix has only one worker.

#include "phases.cl"

KERNEL void eigen_reduce(REDUCTION_PARAMETERS) {
    local reduction_memory m;
    const long matrix = get_group_id(0) / workers;
    for (int phase = first_phase; phase < end_phase; phase++) {
        RUN_PHASE(matrix, phase, get_group_id(0) % workers, &m);
        meet_group();
    }
}
