/* trtri, potri and getri. */

#ifndef CLMI_LAPACK_INVERSE_GETRI_H
#define CLMI_LAPACK_INVERSE_GETRI_H

#include "../../blas/level3/level3.h"
#include "../../blas/matrix/matrix.h"
#include "../../core/core.h"
#include "blocks.h"

enum { CLMI_SMALL_INVERSE = 32 };

/* Inverts a single triangle, or if is_factor the matrix of which it is Cholesky's factor. */
CLMI_SHARED void clmi_trtri(clm_handle h, clmi_triangle t, int is_factor, clmi_vector info) {
    const clmi_pivots none = {{NULL, 0, 1}, 0};
    const clmi_triangle l = clmi_as_lower(t);
    const clmi_inversion job = clmi_begin_inversion(h, &l, none, info);
    clmi_invert_lower(h, &job, &l);
    if (is_factor)
        clmi_square_lower(h, &job, &l);
}

/* Returns whether the matrices are small enough. */
static int clmi_invert_small(clm_handle h, clm_int n, const clmi_batch *a, clmi_pivots pivots,
                             clmi_vector infos) {
    const int order = h->device.is_cpu || n > 16 ? CLMI_SMALL_INVERSE
                      : n > 8                    ? 16
                                                 : 8,
              matrices = CLMI_SMALL_INVERSE / order;
    if (n > order ||
        (clm_int)CLMI_SMALL_INVERSE * (order + 5) * clmi_size_of(a->type) > h->device.local_bytes)
        return 0;
    clmi_recipe recipe = clmi_recipe_for(&clmi_lapack_inverse_small_cl, "invert_small", a->type,
                                         clmi_cooperative_group(h, CLMI_SMALL_INVERSE));
    clmi_define(&recipe, "ORDER", order);
    clmi_define(&recipe, "MATRICES", matrices);
    const clmi_arg args[] = {clmi_arg_int((int)n),       clmi_arg_long(a->count),
                             CLMI_BATCH_ARGS(*a),        CLMI_ARRAY_ARGS(pivots.first),
                             clmi_arg_long(pivots.step), CLMI_ARRAY_ARGS(infos)};
    clmi_launch(h, clmi_get_kernel(h, &recipe), clmi_ceil_div(a->count, matrices), args, CLMI_COUNT(args));
    return 1;
}

CLMI_SHARED void clmi_getri(clm_handle h, clm_int n, clmi_batch a, clmi_pivots pivots, clmi_vector infos) {
    const clm_int mark = clmi_scratch_mark(h);
    if (clmi_invert_small(h, n, &a, pivots, infos))
        return;
    while (a.count > 0 && !h->status) {
        clmi_triangle u = clmi_as_lower(clmi_triangle_of(a, n, CLM_UPPER, CLM_NON_UNIT));
        const clmi_inversion job = clmi_begin_inversion(h, &u, pivots, infos);
        const clm_int count = u.a.count = job.block.count;
        const clmi_batch some = clmi_some_of(a, 0, count);
        clmi_invert_lower(h, &job, &u);
        clmi_divide_by_lower(h, &job, &some);
        clmi_scratch_rewind(h, mark);
        a = clmi_some_of(a, count, a.count - count);
        pivots.first.offset += count * pivots.step;
        infos.offset += count;
    }
}

#endif
