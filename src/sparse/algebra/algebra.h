/* What other modules may call: products, sums and transposes of CSR arrays.

   The operands may be in any order and have duplicates. A result is zero-based, sorted and without
   duplicates, and holds a reference to each of its buffers. Each function says whether it has made one, which
   it has not after a failure or if the rules reject it. The result is then all zero. All of them block. */

#ifndef CLMI_SPARSE_ALGEBRA_ALGEBRA_H
#define CLMI_SPARSE_ALGEBRA_ALGEBRA_H

#include "../../core/core.h"
#include "../products/products.h"
#include "multiplication.h"
#include "scan.h"
#include "variants.h"

CLMI_SHARED void clmi_drop_arrays(clmi_sparse_arrays *a) {
    clmi_release_arrays(a);
    memset(a, 0, sizeof *a);
}

/* With undefined contents. */
CLMI_SHARED clmi_sparse_arrays clmi_new_arrays(clm_handle h, clm_type type, clm_int rows, clm_int cols,
                                               clm_int nnz) {
    clmi_sparse_arrays a = clmi_sparse_shape(type, rows, cols, nnz, 0);
    a.values = clmi_new_array(h, type, nnz, NULL);
    a.row_data = clmi_new_array(h, CLM_INT32, rows + 1, NULL);
    a.col_idx = clmi_new_array(h, CLM_INT32, nnz, NULL);
    return a;
}

/* The same indices, with room for other values. */
CLMI_SHARED clmi_sparse_arrays clmi_arrays_like(clm_handle h, const clmi_sparse_arrays *pattern) {
    clmi_sparse_arrays a = *pattern;
    a.row_data = clmi_retain_array(h, pattern->row_data);
    a.col_idx = clmi_retain_array(h, pattern->col_idx);
    a.values = clmi_new_array(h, a.type, a.nnz, NULL);
    return a;
}

/* C = A B, or conj(A) B */
CLMI_SHARED int clmi_multiply_arrays(clm_handle h, const clmi_sparse_arrays *a, int conjugated,
                                     const clmi_sparse_arrays *b, clmi_result_rules rules,
                                     clmi_sparse_arrays *c) {
    clmi_multiplication p;
    int is_settled = h->status != CLM_OK;
    memset(&p, 0, sizeof p);
    p.a = a;
    p.b = b;
    p.conjugated = conjugated;
    p.rules = rules;
    p.c = rules.pattern ? clmi_arrays_like(h, rules.pattern)
                        : clmi_sparse_shape(a->type, a->rows, b->cols, 0, 0);
    if (!rules.pattern) {
        p.c.row_data = clmi_new_array(h, CLM_INT32, a->rows + 1, NULL);
        clmi_clear_array(h, CLM_INT32, a->rows + 1, p.c.row_data);
    }
    clmi_begin_workspace(h, &p.space);
    CLMI_TRY_WAYS(is_settled, h, clmi_multiplication_ways, &p);
    clmi_end_workspace(h, &p.space);
    *c = p.c;
    if (h->status || p.is_rejected)
        clmi_drop_arrays(c);
    return c->row_data.buffer != NULL;
}

CLMI_SHARED const clmi_kernel *clmi_operands_kernel(clm_handle h, const char *entry, clm_type type) {
    return clmi_algebra_kernel(h, &clmi_sparse_algebra_operands_cl, entry, type,
                               clmi_sparse_sizes_of(h)->solver_group, 0);
}

/* alpha I, or for a count of two [alpha I, beta I] */
CLMI_SHARED clmi_sparse_arrays clmi_identities(clm_handle h, clm_type type, clm_int n, int count,
                                               clmi_scalar alpha, clmi_scalar beta) {
    const clmi_kernel *kernel = clmi_operands_kernel(h, "make_identities", type);
    const clmi_sparse_arrays made = clmi_new_arrays(h, type, n, count * n, count * n);
    const clmi_arg args[] = {clmi_arg_int((int)n),
                             clmi_arg_int(count),
                             clmi_arg_scalar(type, alpha),
                             clmi_arg_scalar(type, beta),
                             clmi_arg_buffer(made.row_data.buffer),
                             clmi_arg_buffer(made.col_idx.buffer),
                             clmi_arg_buffer(made.values.buffer)};
    if (kernel)
        clmi_launch_auxiliary(h, kernel, clmi_covering_groups(h, kernel, n), args, CLMI_COUNT(args));
    return made;
}

/* Says whether A is already in the form of a result, and in that pattern if there is one. */
static int clmi_copy_result(clm_handle h, const clmi_sparse_arrays *a, const clmi_sparse_arrays *pattern,
                            clmi_sparse_arrays *c) {
    const clmi_kernel *kernel = clmi_operands_kernel(h, "copy_result", a->type);
    cl_uint faults = 0;
    if (!kernel || (pattern && pattern->nnz != a->nnz))
        return 0;
    *c = pattern ? clmi_arrays_like(h, pattern) : clmi_new_arrays(h, a->type, a->rows, a->cols, a->nnz);
    cl_mem count = clmi_create_buffer(h, sizeof faults, &faults);
    const clmi_arg args[] = {clmi_arg_int(pattern != NULL), clmi_arg_buffer(c->row_data.buffer),
                             clmi_arg_buffer(c->col_idx.buffer), clmi_arg_buffer(c->values.buffer),
                             clmi_arg_buffer(count)};
    clmi_launch_sparse(h, kernel, clmi_covering_groups(h, kernel, a->rows + a->nnz), a, NULL, args,
                       CLMI_COUNT(args));
    clmi_read_bytes(h, count, 0, sizeof faults, &faults);
    clmi_release_buffer(count);
    clmi_finish_with(h, kernel);
    if (faults || h->status)
        clmi_drop_arrays(c);
    return c->row_data.buffer != NULL;
}

/* C = alpha A */
CLMI_SHARED int clmi_scale_arrays(clm_handle h, clmi_scalar alpha, const clmi_sparse_arrays *a,
                                  clmi_result_rules rules, clmi_sparse_arrays *c) {
    if (clmi_is_one(alpha) && a->nnz <= rules.most_entries && clmi_copy_result(h, a, rules.pattern, c))
        return 1;
    const clmi_sparse_arrays identity = clmi_identities(h, a->type, a->rows, 1, alpha, alpha);
    const int is_made = clmi_multiply_arrays(h, &identity, 0, a, rules, c);
    clmi_release_arrays(&identity);
    return is_made;
}

/* C = alpha A + beta B. Their rows together, and their entries, must fit 32-bit indices. */
CLMI_SHARED int clmi_add_arrays(clm_handle h, clmi_scalar alpha, const clmi_sparse_arrays *a,
                                clmi_scalar beta, const clmi_sparse_arrays *b, clmi_result_rules rules,
                                clmi_sparse_arrays *c) {
    const clmi_kernel *kernel = clmi_operands_kernel(h, "stack_rows", a->type);
    const clmi_sparse_arrays identities = clmi_identities(h, a->type, a->rows, 2, alpha, beta),
                             both = clmi_new_arrays(h, a->type, 2 * a->rows, a->cols, a->nnz + b->nnz);
    for (int is_b = 0; is_b < 2 && kernel; is_b++) {
        const clmi_arg args[] = {clmi_arg_int(is_b * (int)a->rows), clmi_arg_int(is_b * (int)a->nnz),
                                 clmi_arg_buffer(both.row_data.buffer), clmi_arg_buffer(both.col_idx.buffer),
                                 clmi_arg_buffer(both.values.buffer)};
        clmi_launch_sparse(h, kernel, clmi_covering_groups(h, kernel, both.rows + both.nnz), is_b ? b : a,
                           NULL, args, CLMI_COUNT(args));
    }
    const int is_made = clmi_multiply_arrays(h, &identities, 0, &both, rules, c);
    clmi_release_arrays(&identities);
    clmi_release_arrays(&both);
    return is_made;
}

/* The transpose of a result, without a plan. Its `order` tells where each entry lies in `a`. With an earlier
   transpose of the same pattern, nothing is sorted. Does not block. */
CLMI_SHARED clmi_sparse_form clmi_transpose_arrays(clm_handle h, const clmi_sparse_arrays *a,
                                                   const clmi_sparse_form *earlier) {
    clmi_sparse_form t;
    memset(&t, 0, sizeof t);
    if (earlier) {
        const clmi_vector order = {earlier->order, 0, 1};
        t.csr = clmi_arrays_like(h, &earlier->csr);
        t.order = clmi_retain_array(h, order).buffer;
        clmi_gather(h, &t, a->type, a->values, t.csr.values);
    } else {
        clmi_sparse_arrays coo = *a;
        coo.row_data = clmi_new_array(h, CLM_INT32, a->nnz, NULL);
        const clmi_arg rows = clmi_arg_buffer(coo.row_data.buffer);
        clmi_analyse(h, "list_rows", a, &rows, 1);
        clmi_form_from_coo(h, &t, clmi_transposed_coo(&coo), 0);
        clmi_release_buffer(coo.row_data.buffer);
    }
    return t;
}

/* A matrix that shares a result's buffers. NULL after a failure. */
CLMI_SHARED clm_sparse clmi_matrix_of_result(clm_handle h, const clmi_sparse_arrays *c) {
    const clm_sparse_desc desc = {c->type, CLM_CSR, c->rows, c->cols, c->nnz, 0};
    clm_sparse matrix = NULL;
    /* The columns are known to be valid, so the survey need only find the longest row. */
    clmi_sparse_arrays rows_only = *c;
    rows_only.col_idx = clmi_no_vector;
    if (!h->status)
        clmi_create_sparse(h, &desc, c, clmi_survey_indices(h, &rows_only, 1), &matrix);
    if (matrix)
        matrix->is_result = 1;
    return matrix;
}

#endif
