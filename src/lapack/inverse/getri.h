/* trtri, potri and getri. */

#ifndef CLMI_LAPACK_INVERSE_GETRI_H
#define CLMI_LAPACK_INVERSE_GETRI_H

#include "../../blas/level3/level3.h"
#include "../../blas/matrix/matrix.h"
#include "../../core/core.h"
#include "../common/common.h"
#include "blocks.h"

/* Inverts a single triangle, or if is_factor the matrix of which it is Cholesky's factor. */
CLMI_SHARED void clmi_trtri(clm_handle h, clmi_triangle t, int is_factor, clmi_vector info) {
    const clmi_pivots none = {{NULL, 0, 1}, 0};
    const clmi_triangle l = clmi_as_lower(t);
    const clmi_inversion job = clmi_begin_inversion(h, &l, none, info);
    clmi_invert_lower(h, &job, &l);
    if (is_factor)
        clmi_square_lower(h, &job, &l);
}

CLMI_SHARED void clmi_getri(clm_handle h, clm_int n, clmi_batch a, clmi_pivots pivots, clmi_vector infos) {
    const clm_int mark = clmi_scratch_mark(h);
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
