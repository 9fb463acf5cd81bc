/* The CPU family's trmm and trsm: the cores share out the columns of B. A triangle too large for their caches
   is halved, with a gemm between the halves. */

#ifndef CLMI_BLAS_LEVEL3_CPU_TRIANGULAR_H
#define CLMI_BLAS_LEVEL3_CPU_TRIANGULAR_H

#include "../../../core/core.h"
#include "../../gemm/gemm.h"
#include "../triangle.h"

enum { CLMI_SMALL_LEAF = 128, CLMI_LARGE_LEAF = 512 };

typedef struct clmi_packed_triangle {
    const clmi_kernel *kernel;
    clmi_triangle_use use;
    clmi_packing packing;
    clm_int n, leaf, shares;
} clmi_packed_triangle;

/* Scalars that hold a packed triangle of that order and one sliver of B. */
CLMI_SHARED clm_int clmi_triangle_room(const clmi_packing *p, clm_type type, clm_int order) {
    const clm_int padded = clmi_round_up(order, p->micro_cols);
    return clmi_round_up(padded * (padded + p->micro_cols) / 2 + order * p->micro_rows,
                         CLMI_SCRATCH_ALIGNMENT / clmi_size_of(type));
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

CLMI_SHARED int clmi_triangle_packed(clm_handle h, clmi_triangle_use use, clmi_triangle triangle, clm_int n,
                                     clmi_scalar alpha, clmi_batch b) {
    const clm_int room = clmi_scratch_room(h) / clmi_size_of(b.type);
    clmi_packed_triangle job;
    clmi_packing *p = &job.packing;
    job.use = use;
    job.n = n;
    /* Every worker packs the whole of a leaf, where gemm would share that out. Only many columns repay it. */
    job.leaf = clmi_min(clmi_max(n * b.count / h->device.compute_units, CLMI_SMALL_LEAF), CLMI_LARGE_LEAF);
    do {
        const clm_int order = clmi_min(triangle.order, job.leaf);
        *p = clmi_packing_for(h, b.type, (double)(order * (order / 2 + 16)) * (double)n * (double)b.count);
        p->scratch_per_worker = clmi_triangle_room(p, b.type, order);
        job.shares = clmi_min(clmi_ceil_div(p->workers, b.count), clmi_ceil_div(n, p->micro_rows / p->vectors));
        p->workers = clmi_min(p->workers, job.shares * b.count);
    } while (p->workers * p->scratch_per_worker > room && job.leaf > 64 && (job.leaf /= 2));
    p->workers = clmi_min(p->workers, room / p->scratch_per_worker);
    clmi_recipe recipe = clmi_recipe_for(&clmi_blas_level3_cpu_triangular_cl, "triangular_packed", b.type, 1);
    clmi_define(&recipe, "OUTPUT_TYPE", b.type);
    clmi_define(&recipe, "SOLVES", use == CLMI_SOLVE);
    job.kernel = clmi_packed_kernel(h, &recipe, p);
    if (job.kernel)
        clmi_triangle_by_halves(h, &job, triangle, alpha, b);
    return job.kernel || h->status;
}

#endif
