/* The CPU family's trmm and trsm: the cores share out the columns of B. A triangle too large for their caches
   is halved, with a gemm between the halves. */

#ifndef CLMI_BLAS_LEVEL3_CPU_TRIANGULAR_H
#define CLMI_BLAS_LEVEL3_CPU_TRIANGULAR_H

#include "../../../core/core.h"
#include "../../gemm/gemm.h"
#include "../triangle.h"

enum { CLMI_SMALL_LEAF = 128, CLMI_LARGE_LEAF = 512, CLMI_NARROW_LEAF = 8192 };

typedef struct clmi_packed_triangle {
    const clmi_kernel *kernel;
    clmi_triangle_use use;
    clmi_packing packing;
    clm_int n, leaf, shares;
} clmi_packed_triangle;

/* In scalars, and so that what follows it is aligned for vectors. */
CLMI_SHARED clm_int clmi_packed_triangle_size(const clmi_packing *p, clm_int order) {
    const clm_int padded = clmi_round_up(order, p->micro_cols);
    return clmi_round_up(padded * (padded + p->micro_cols) / 2, p->micro_rows);
}

static void clmi_triangle_leaf(clm_handle h, const clmi_packed_triangle *job, clmi_triangle triangle,
                               clmi_scalar alpha, clmi_batch b) {
    const clmi_packing *p = &job->packing;
    const clm_int mark = clmi_scratch_mark(h);
    const clmi_vector scratch = clmi_scratch_take(h, b.type, p->workers * p->scratch_per_worker);
    const clmi_arg args[] = {clmi_arg_int((int)triangle.order),
                             clmi_arg_long(job->n),
                             clmi_arg_long(b.count),
                             clmi_arg_int((int)job->shares),
                             clmi_arg_scalar(b.type, alpha),
                             CLMI_BATCH_ARGS(triangle.a),
                             clmi_arg_int(triangle.a.first.conjugate),
                             clmi_arg_int(triangle.is_lower),
                             clmi_arg_int(triangle.is_unit),
                             CLMI_BATCH_ARGS(b),
                             CLMI_ARRAY_ARGS(scratch),
                             clmi_arg_long(p->scratch_per_worker)};
    clmi_launch(h, job->kernel, p->workers, args, CLMI_COUNT(args));
    clmi_scratch_rewind(h, mark);
}

/* One half of the rows depends on the other. A solve takes it last, and a product first. */
static void clmi_triangle_by_halves(clm_handle h, const clmi_packed_triangle *job, clmi_triangle triangle,
                                    clmi_scalar alpha, clmi_batch b) {
    if (h->status || triangle.order <= job->leaf) {
        clmi_triangle_leaf(h, job, triangle, alpha, b);
        return;
    }
    const clm_int split = clmi_split_point(triangle.order, 32);
    const clm_int starts[] = {0, split}, rows[] = {split, triangle.order - split};
    const int solves = job->use == CLMI_SOLVE, late = triangle.is_lower, early = !late;
    const int first = solves ? early : late, last = !first;
    const clmi_scalar one = clmi_scalar_d(1);
    clmi_triangle_by_halves(h, job, clmi_diagonal_block(triangle, starts[first], rows[first]), alpha,
                            clmi_blocks(b, starts[first], 0));
    clmi_multiply(h, CLMI_WHOLE, rows[late], job->n, rows[early], solves ? clmi_scalar_d(-1) : alpha,
                  clmi_blocks(triangle.a, starts[late], starts[early]), clmi_blocks(b, starts[early], 0),
                  solves ? alpha : one, clmi_blocks(b, starts[late], 0));
    clmi_triangle_by_halves(h, job, clmi_diagonal_block(triangle, starts[last], rows[last]),
                            solves ? one : alpha, clmi_blocks(b, starts[last], 0));
}

/* No workers means that even a small leaf does not fit in scratch memory. */
static void clmi_plan_leaves(clm_handle h, clmi_packed_triangle *job, clm_int order, clmi_batch b) {
    const clm_int room = clmi_scratch_room(h) / clmi_size_of(b.type), units = h->device.compute_units;
    clmi_packing *p = &job->packing;
    *p = clmi_packing_for(h, b.type, 0);
    const clm_int span = p->micro_rows / p->vectors, vectors = clmi_ceil_div(job->n, span);
    const int is_narrow = vectors <= p->vectors / 2;
    /* Every worker packs the whole of a leaf, where gemm would share that out, so only many columns repay a
       large one. A few columns need no packing, but leave most cores idle. */
    job->leaf =
        clmi_max(is_narrow ? CLMI_NARROW_LEAF / units : clmi_min(job->n * b.count / units, CLMI_LARGE_LEAF),
                 CLMI_SMALL_LEAF);
    do {
        const clm_int rows = clmi_min(order, job->leaf);
        *p = clmi_packing_for(h, b.type,
                              0.5 * (double)(rows * (rows + 32) * span) * (double)vectors * (double)b.count);
        p->scratch_per_worker =
            is_narrow ? rows * span : rows * p->micro_rows + clmi_packed_triangle_size(p, rows);
        job->shares = clmi_min(clmi_ceil_div(p->workers, b.count), vectors);
        p->workers = clmi_min(p->workers, job->shares * b.count);
    } while (p->workers * p->scratch_per_worker > room && job->leaf >= CLMI_SMALL_LEAF && (job->leaf /= 2));
    p->workers = clmi_min(p->workers, room / p->scratch_per_worker);
}

CLMI_SHARED int clmi_triangle_packed(clm_handle h, clmi_triangle_use use, clmi_triangle triangle, clm_int n,
                                     clmi_scalar alpha, clmi_batch b) {
    /* trsv does better with a long column. */
    if (use == CLMI_SOLVE && n * b.count == 1 && triangle.order > CLMI_SMALL_LEAF)
        return 0;
    clmi_packed_triangle job;
    job.use = use;
    job.n = n;
    clmi_plan_leaves(h, &job, triangle.order, b);
    clmi_recipe recipe = clmi_recipe_for(&clmi_blas_level3_cpu_triangular_cl, "triangular_packed", b.type, 1);
    clmi_define(&recipe, "OUTPUT_TYPE", b.type);
    clmi_define(&recipe, "SOLVES", use == CLMI_SOLVE);
    job.kernel = clmi_packed_kernel(h, &recipe, &job.packing);
    if (job.kernel)
        clmi_triangle_by_halves(h, &job, triangle, alpha, b);
    return job.kernel || h->status;
}

#endif
