/* Inverses in place. A block of columns is worked out in scratch memory, from what the earlier blocks have
   left, and is stored unless the matrix is singular. So a singular matrix stays as it was. */

#ifndef CLMI_LAPACK_INVERSE_BLOCKS_H
#define CLMI_LAPACK_INVERSE_BLOCKS_H

#include "../../blas/gemm/gemm.h"
#include "../../blas/level3/level3.h"
#include "../../blas/matrix/matrix.h"
#include "../../core/core.h"
#include "../common/common.h"

/* More blocks would skip more of a triangle's zeros, but make narrower solves, which only a large batch
   makes up for. */
enum { CLMI_INVERSE_BLOCKS = 4, CLMI_INVERSE_UNIT = 128 };

typedef struct clmi_inversion {
    clm_int n, width;
    clmi_batch block;
    clmi_vector infos, is_regular;
    clmi_pivots pivots; /* they name no row in a singular matrix */
} clmi_inversion;

/* Sets the infos, and takes scratch memory for as many of the matrices as fit: block.count of them. */
CLMI_SHARED clmi_inversion clmi_begin_inversion(clm_handle h, const clmi_triangle *t, clmi_pivots pivots,
                                                clmi_vector infos) {
    const clm_type type = t->a.type;
    const clm_int n = t->order,
                  unit = t->a.count >= CLMI_MANY_MATRICES ? CLMI_INVERSE_UNIT / 4 : CLMI_INVERSE_UNIT,
                  wanted = clmi_round_up(clmi_ceil_div(n, CLMI_INVERSE_BLOCKS), unit),
                  width = clmi_scratch_columns(h, type, n, clmi_min(n, wanted)),
                  count = clmi_scratch_columns(h, type, clmi_scratch_ld(n) * (width + 2), t->a.count);
    clmi_inversion job;
    job.n = n;
    job.width = width;
    job.block = clmi_scratch_batch(h, type, n, width, count);
    job.infos = infos;
    job.is_regular = clmi_scratch_take(h, CLM_INT32, count + (pivots.first.buffer ? count * n : 0));
    job.pivots.first = clmi_vector_from(job.is_regular, count);
    job.pivots.step = n;
    const clmi_batch some = clmi_some_of(t->a, 0, count);
    const clmi_recipe recipe = clmi_recipe_for(&clmi_lapack_inverse_vet_cl, "vet_matrices", CLM_FLOAT,
                                               clmi_cooperative_group(h, 128));
    const clmi_arg args[] = {clmi_arg_int((int)n), CLMI_ARRAY_ARGS(infos), CLMI_ARRAY_ARGS(pivots.first),
                             clmi_arg_long(pivots.step), CLMI_ARRAY_ARGS(job.is_regular)};
    clmi_find_zero_pivots(h, t->is_unit ? 0 : n, &some, infos);
    clmi_launch_auxiliary(h, clmi_get_kernel(h, &recipe), count, args, CLMI_COUNT(args));
    return job;
}

/* Stores that part of the block, but for its first `skipped` rows. */
static void clmi_store_block(clm_handle h, const clmi_inversion *job, clmi_part part, clm_int rows,
                             clm_int cols, int skipped, const clmi_batch *target) {
    clmi_matrix_copy copy = clmi_matrix_copy_of(rows - skipped, cols, clmi_blocks(job->block, skipped, 0),
                                                clmi_blocks(*target, skipped, 0));
    copy.part = part;
    copy.only_if = job->is_regular;
    clmi_copy_matrices(h, copy);
}

/* Fills the block with some columns of a triangle, zeros included. */
static void clmi_fetch_block(clm_handle h, const clmi_inversion *job, clmi_part part, clm_int rows,
                             clm_int first_col, clm_int cols, const clmi_batch *source) {
    clmi_matrix_copy copy = clmi_matrix_copy_of(rows, cols, *source, job->block);
    copy.part = part;
    copy.structure = CLMI_TRIANGULAR;
    copy.first_col = first_col;
    clmi_copy_matrices(h, copy);
}

/* Fills the block with the first columns of the identity. */
static void clmi_start_block(clm_handle h, const clmi_inversion *job, clm_int rows, clm_int cols) {
    const clmi_scalar one = clmi_scalar_d(1);
    clmi_batch diagonals = clmi_single(job->block.type, job->block.first);
    clmi_matrix_copy in_place = clmi_matrix_copy_of(rows, cols, job->block, job->block);
    clmi_zero_matrix(h, rows, job->width * job->block.count, diagonals);
    diagonals.first.row_stride = diagonals.first.col_stride + 1;
    diagonals.first.col_stride = job->block.step;
    clmi_set_matrix(h, CLMI_WHOLE, cols, job->block.count, one, one, diagonals);
    in_place.only_if = job->infos;
    clmi_blank_failed_systems(h, in_place);
}

/* An upper triangle is the transpose of a lower one, and so is its inverse. */
CLMI_INLINE clmi_triangle clmi_as_lower(clmi_triangle t) {
    return clmi_apply_to_triangle(t.is_lower ? CLM_NO_TRANS : CLM_TRANS, t);
}

CLMI_SHARED void clmi_invert_lower(clm_handle h, const clmi_inversion *job, const clmi_triangle *l) {
    for (clm_int first = 0; first < job->n && !h->status; first += job->width) {
        const clmi_triangle rest = clmi_diagonal_block(*l, first, job->n - first);
        const clm_int cols = clmi_min(job->width, rest.order);
        clmi_start_block(h, job, rest.order, cols);
        clmi_trsm(h, rest, cols, clmi_scalar_d(1), job->block);
        clmi_store_block(h, job, CLMI_LOWER_PART, rest.order, cols, l->is_unit, &rest.a);
    }
}

/* Replaces a single L by the lower triangle of L^H L. */
CLMI_SHARED void clmi_square_lower(clm_handle h, const clmi_inversion *job, const clmi_triangle *l) {
    const clm_int mark = clmi_scratch_mark(h);
    for (clm_int first = 0; first < job->n && !h->status; first += job->width) {
        const clmi_triangle rest = clmi_diagonal_block(*l, first, job->n - first);
        const clm_int cols = clmi_min(job->width, rest.order);
        clmi_fetch_block(h, job, CLMI_LOWER_PART, rest.order, 0, cols, &rest.a);
        clmi_trmm(h, clmi_apply_to_triangle(CLM_CONJ_TRANS, rest), cols, clmi_scalar_d(1), job->block);
        clmi_scratch_rewind(h, mark);
        if (clmi_is_complex(l->a.type))
            clmi_make_diagonal_real(h, cols, job->block);
        clmi_store_block(h, job, CLMI_LOWER_PART, rest.order, cols, 0, &rest.a);
    }
}

/* A holds L and the inverse of U. This solves X P L = U^-1. */
CLMI_SHARED void clmi_divide_by_lower(clm_handle h, const clmi_inversion *job, const clmi_batch *a) {
    const clm_int n = job->n;
    for (clm_int first = clmi_round_up(n, job->width) - job->width; first >= 0 && !h->status;
         first -= job->width) {
        const clm_int cols = clmi_min(job->width, n - first), next = first + cols;
        const clmi_batch target = clmi_blocks(*a, 0, first);
        const clmi_triangle l = clmi_triangle_of(clmi_blocks(*a, first, first), cols, CLM_LOWER, CLM_UNIT);
        clmi_fetch_block(h, job, CLMI_UPPER_PART, n, first, cols, a);
        clmi_multiply(h, CLMI_WHOLE, n, cols, n - next, clmi_scalar_d(-1), clmi_blocks(*a, 0, next),
                      clmi_blocks(*a, next, first), clmi_scalar_d(1), job->block);
        clmi_trsm(h, clmi_apply_to_triangle(CLM_TRANS, l), n, clmi_scalar_d(1),
                  clmi_apply_to_all(CLM_TRANS, job->block));
        clmi_store_block(h, job, CLMI_WHOLE, n, cols, 0, &target);
    }
    clmi_interchange swaps = clmi_exchanges_of(job->pivots, 0, n, n, n, clmi_apply_to_all(CLM_TRANS, *a));
    swaps.in_reverse = 1;
    clmi_interchange_rows(h, &swaps);
}

#endif
