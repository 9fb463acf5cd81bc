// Sets each matrix's info to the place of the first zero on its diagonal, or to 0.

#include "../../core/program/batch.cl"

KERNEL void find_zero_pivots(int n, BATCH(a), global int *infos, long infos_offset) {
    local int first;
    SELECT_MATRIX(a, get_group_id(0));
    if (get_local_id(0) == 0)
        first = n;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (long i = get_local_id(0); i < n; i += GROUP)
        if (is_zero(MATRIX_AT(a, i, i)))
            atomic_min(&first, (int)i);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        infos[infos_offset + get_group_id(0)] = first < n ? first + 1 : 0;
}
