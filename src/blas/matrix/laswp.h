/* Row interchanges. */

#ifndef CLMI_BLAS_MATRIX_LASWP_H
#define CLMI_BLAS_MATRIX_LASWP_H

#include "../../core/core.h"

/* The columns that a work-group owns, for each style. */
static const int clmi_laswp_columns[CLMI_STYLES] = {2, 8};

/* A list of one-based cl_int row numbers for each matrix of a batch, `step` elements apart. */
typedef struct clmi_pivots {
    clmi_vector first;
    clm_int step;
} clmi_pivots;

/* Exchanges row first_row + k of A with the row that pivot k names, for k < count. A pivot past `rows` is
   passed over, and so are the `gap` columns from gap_start on. */
typedef struct clmi_interchange {
    clm_int rows, cols;
    clmi_batch a;
    clmi_pivots pivots;
    clm_int first_row, count;
    int in_reverse;
    clm_int gap_start, gap;
} clmi_interchange;

CLMI_SHARED const clmi_kernel *clmi_interchange_rows(clm_handle h, const clmi_interchange *job) {
    const int at_once = TUNE(LCOLS, clmi_laswp_columns[clmi_style_of(h)]);
    const clm_int cols = job->cols - job->gap;
    if (cols == 0)
        return NULL;
    clmi_recipe recipe = clmi_recipe_for(&clmi_blas_matrix_laswp_cl, "laswp", job->a.type,
                                         clmi_cooperative_group(h, TUNE(LGROUP, 256)));
    clmi_define(&recipe, "COLS", at_once);
    const clm_int cols_per_group =
        clmi_round_up(clmi_ceil_div(cols * job->a.count, TUNE(LPER, 4) * h->device.compute_units), at_once);
    const clmi_arg args[] = {clmi_arg_int((int)clmi_min(job->rows, INT_MAX)),
                             clmi_arg_long(cols),
                             clmi_arg_int((int)cols_per_group),
                             clmi_arg_long(job->gap_start),
                             clmi_arg_long(job->gap),
                             CLMI_BATCH_ARGS(job->a),
                             clmi_arg_int((int)job->first_row),
                             clmi_arg_int((int)job->count),
                             clmi_arg_int(job->in_reverse),
                             CLMI_VECTOR_ARGS(job->pivots.first),
                             clmi_arg_long(job->pivots.step)};
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    clmi_launch_auxiliary(h, kernel, clmi_ceil_div(cols, cols_per_group) * job->a.count, args,
                          CLMI_COUNT(args));
    return kernel;
}

/* A row's number must fit a pivot. */
CLMI_SHARED void clmi_check_row_number(clm_handle h, const char *name, clm_int value) {
    if (value > INT_MAX)
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, name, "%s is %lld, and must be at most %d", name,
                    (long long)value, INT_MAX);
}

#endif
