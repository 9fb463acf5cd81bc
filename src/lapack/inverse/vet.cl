// Writes for each matrix whether its info is 0. With pivots, copies of them follow all those flags, and are
// zeros for a singular matrix.

#include "../../core/program/prelude.cl"

KERNEL void vet_matrices(int n, global const int *infos, long infos_offset, global const int *pivots,
                         long pivots_offset, long pivots_step, global int *out, long out_offset) {
    const long matrix = get_group_id(0);
    const bool is_regular = infos[infos_offset + matrix] == 0;
    if (get_local_id(0) == 0)
        out[out_offset + matrix] = is_regular;
    for (long i = get_local_id(0); pivots && i < n; i += GROUP)
        out[out_offset + get_num_groups(0) + matrix * n + i] =
            is_regular ? pivots[pivots_offset + matrix * pivots_step + i] : 0;
}
