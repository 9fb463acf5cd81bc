/* The innermost step of LU: one work-group factors a strip of a few columns. strip_parts.cl has a picture. */

#ifndef CLMI_LAPACK_LU_STRIP_H
#define CLMI_LAPACK_LU_STRIP_H

#include "../../blas/matrix/matrix.h"
#include "../../core/core.h"

/* Row and column numbers, and the views, are those of the whole matrices. */
typedef struct clmi_lu {
    clm_int m;
    clmi_batch a;
    clmi_pivots pivots;
    clmi_vector infos;
} clmi_lu;

/* Factors columns top .. top + width - 1, within a block of the columns first_col .. end_col - 1. */
static void clmi_launch_lu_strip(clm_handle h, const clmi_kernel *kernel, const clmi_lu *lu, clm_int top,
                                 clm_int width, clm_int first_col, clm_int end_col) {
    const clmi_batch a = clmi_blocks(lu->a, top, top);
    const clmi_arg args[] = {clmi_arg_int((int)(lu->m - top)),
                             clmi_arg_int((int)width),
                             clmi_arg_int((int)(top - first_col)),
                             clmi_arg_int((int)(end_col - top - width)),
                             clmi_arg_int((int)top),
                             CLMI_BATCH_ARGS(a),
                             clmi_arg_buffer(lu->pivots.first.buffer),
                             clmi_arg_long(lu->pivots.first.offset),
                             clmi_arg_long(lu->pivots.step),
                             clmi_arg_buffer(lu->infos.buffer),
                             clmi_arg_long(lu->infos.offset)};
    clmi_launch(h, kernel, a.count, args, CLMI_COUNT(args));
}

/* The choice of a kernel is given the rows, and sets the most columns that the kernel takes. */
typedef struct clmi_strip_shape {
    clm_int rows;
    int width;
} clmi_strip_shape;

#endif
