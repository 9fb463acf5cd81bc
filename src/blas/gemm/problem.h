/* A gemm as data: C = alpha A B + beta C, with A of m x k, B of k x n and C of m x n. */

#ifndef CLMI_BLAS_GEMM_PROBLEM_H
#define CLMI_BLAS_GEMM_PROBLEM_H

#include "../../core/core.h"

typedef struct clmi_gemm {
    clm_type type, output_type;
    clm_int m, n, k;
    clmi_scalar alpha, beta;
    clmi_matrix a, b, c; /* each has a stride of 1; only A and B may be conjugated */
    clmi_part part;      /* the rest of C is neither read nor written */
    clm_int batch_count, a_step, b_step, c_step;
    int allows_tf32;
    int is_padded[2]; /* B, and A, is an aligned copy whose lines may be read to their next 16 bytes */
    int is_guarded;   /* a split product has been enqueued, and this one runs only if that one declines */
} clmi_gemm;

/* One product that updates the whole of C. */
CLMI_SHARED clmi_gemm clmi_gemm_of(clm_type type, clm_int m, clm_int n, clm_int k, clmi_scalar alpha,
                                   clmi_matrix a, clmi_matrix b, clmi_scalar beta, clmi_matrix c) {
    const clmi_gemm gemm = {type, type, m, n, k, alpha, beta, a, b, c, CLMI_WHOLE, 1, 0, 0, 0, 0, {0, 0}, 0};
    return gemm;
}

/* The same work written as C^T = B^T A^T. */
static clmi_gemm clmi_gemm_transposed(const clmi_gemm *gemm) {
    clmi_gemm result = *gemm;
    result.m = gemm->n;
    result.n = gemm->m;
    result.a = clmi_transposed(gemm->b);
    result.b = clmi_transposed(gemm->a);
    result.c = clmi_transposed(gemm->c);
    result.a_step = gemm->b_step;
    result.b_step = gemm->a_step;
    result.part = clmi_transposed_part(gemm->part);
    return result;
}

static clmi_recipe clmi_gemm_recipe(const clmi_source *source, const char *entry, const clmi_gemm *gemm,
                                    int group) {
    clmi_recipe recipe = clmi_recipe_for(source, entry, gemm->type, group);
    clmi_define(&recipe, "OUTPUT_TYPE", gemm->output_type);
    return recipe;
}

/* The leading parameters of the kernels that take any strides. */
#define CLMI_STRIDED_GEMM_ARGS(g)                                                                            \
    clmi_arg_long((g)->m), clmi_arg_long((g)->n), clmi_arg_long((g)->k), clmi_arg_long((g)->batch_count),    \
        clmi_arg_scalar((g)->type, (g)->alpha), CLMI_MATRIX_ARGS((g)->a), clmi_arg_long((g)->a_step),        \
        CLMI_MATRIX_ARGS((g)->b), clmi_arg_long((g)->b_step), clmi_arg_scalar((g)->type, (g)->beta),         \
        CLMI_GEMM_OUTPUT_ARGS(g), clmi_arg_int((g)->a.conjugate), clmi_arg_int((g)->b.conjugate),            \
        clmi_arg_int((g)->part)

#define CLMI_GEMM_OUTPUT_ARGS(g)                                                                             \
    clmi_arg_buffer((g)->c.buffer), clmi_arg_long((g)->c.offset), clmi_arg_long((g)->c.col_stride),          \
        clmi_arg_long((g)->c_step)

/* A or B as the tiled kernels see it: lines of adjacent elements, which run along k or along m or n. */
typedef struct clmi_gemm_lines {
    int along_k;
    clm_int length, count, ld, offset, step;
} clmi_gemm_lines;

CLMI_SHARED clmi_gemm_lines clmi_gemm_lines_of(const clmi_gemm *gemm, int is_a) {
    const clmi_matrix view = is_a ? gemm->a : clmi_transposed(gemm->b);
    const clm_int outer = is_a ? gemm->m : gemm->n, step = is_a ? gemm->a_step : gemm->b_step;
    const clmi_gemm_lines along_outer = {0, outer, gemm->k, view.col_stride, view.offset, step};
    const clmi_gemm_lines along_k = {1, gemm->k, outer, view.row_stride, view.offset, step};
    return view.col_stride == 1 && (view.row_stride != 1 || outer == 1) ? along_k : along_outer;
}

/* Whether every line begins on 16 bytes of its buffer. */
static int clmi_gemm_lines_are_aligned(const clmi_gemm_lines *lines, clm_type type) {
    return ((lines->ld | lines->offset | lines->step) & (16 / clmi_size_of(type) - 1)) == 0;
}

CLMI_SHARED int clmi_is_aligned_along_k(const clmi_gemm *gemm, int is_a) {
    const clmi_gemm_lines lines = clmi_gemm_lines_of(gemm, is_a);
    return lines.along_k && clmi_gemm_lines_are_aligned(&lines, gemm->type);
}

#endif
