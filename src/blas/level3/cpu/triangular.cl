// trmm and trsm for CPUs, in work-groups of one. The columns of each B are cut into `shares`. A worker packs
// the triangle into scratch memory of its own, after room for one sliver of B, so workers never meet.

#include "../../../core/program/batch.cl"
#include "slivers.cl"

KERNEL void triangular_packed(int order, long n, long batch_count, int shares, scalar alpha, BATCH(a),
                              int conjugate_a, int is_lower, int is_unit, BATCH(b), global scalar *scratch,
                              long scratch_offset, long scratch_per_worker) {
    global scalar *x = scratch + scratch_offset + get_group_id(0) * scratch_per_worker;
    const long corner = is_lower ? 0 : order - 1, direction = is_lower ? 1 : -1, vectors = ceil_div(n, SPAN);
    for (long job = get_group_id(0); job < batch_count * shares; job += get_num_groups(0)) {
        const long matrix = job / shares, share = job % shares;
        const long first = vectors * share / shares * SPAN,
                   end = min(vectors * (share + 1) / shares * SPAN, n);
        const source stored = {&MATRIX_AT(a, corner, corner) + matrix * a_step, direction * a_row_stride,
                               direction * a_col_stride, conjugate_a};
        const triangle t = {stored, x + order * MICRO_ROWS, order, is_unit, !is_lower};
        const sides columns = {&MATRIX_AT(b, 0, first) + matrix * b_step, b_row_stride, b_col_stride};
        if (has_wide_sliver(end - first))
            pack_triangle(t);
        apply_triangle(t, alpha, columns, end - first, (global lanes *)x);
    }
}
