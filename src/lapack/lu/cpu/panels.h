/* The CPU family's LU: one launch for each panel, in which a core factors it while the others update. */

#ifndef CLMI_LAPACK_LU_CPU_PANELS_H
#define CLMI_LAPACK_LU_CPU_PANELS_H

#include "../../../blas/gemm/gemm.h"
#include "../../../blas/level3/level3.h"
#include "../../../core/core.h"
#include "../strip.h"

enum {
    CLMI_LU_COLUMN_UNIT = 48, /* whole strips, slivers and vectors */
    CLMI_WIDEST_LU_PANEL = 192,
    CLMI_LONGEST_LU_RUN = 960,      /* its rows of U are a core's share of the last cache */
    CLMI_TALLEST_LU_PANEL = 1 << 22 /* the kernel counts a packed panel's elements in an int */
};

/* Each vector's stride goes from one line to the next. */
static void clmi_lu_transpose(clm_handle h, const clmi_kernel *kernel, const clmi_packing *p, clm_int lines,
                              clm_int length, clmi_vector from, clmi_vector to) {
    const clmi_arg args[] = {clmi_arg_long(lines), clmi_arg_long(length), CLMI_VECTOR_ARGS(from),
                             CLMI_VECTOR_ARGS(to)};
    clmi_launch_auxiliary(h, kernel, clmi_ceil_div(lines, p->micro_rows), args, CLMI_COUNT(args));
}

CLMI_SHARED int clmi_lu_in_packed_panels(clm_handle h, const clmi_lu *lu, clm_int n) {
    const clm_type type = lu->a.type;
    const clm_int m = lu->m, order = clmi_min(m, n), unit = CLMI_LU_COLUMN_UNIT;
    if (lu->a.count > 1 || order <= 32 || m > CLMI_TALLEST_LU_PANEL)
        return 0;
    const clmi_packing p = clmi_packing_for(h, type, (double)m * (double)n * (double)unit / 4);
    /* Factoring a panel must take no longer than a worker's share of the update. */
    const clm_int width = clmi_min(clmi_round_up(1 + n / (8 * p.workers), unit), CLMI_WIDEST_LU_PANEL);
    const clm_int most_cols = clmi_min(clmi_round_up(n, unit), CLMI_LONGEST_LU_RUN);
    const clm_int triangle_room = clmi_packed_triangle_size(&p, width);
    const clm_int panel_room = triangle_room + clmi_round_up(m, p.micro_rows) * width;
    const clm_int per_worker = p.micro_rows * (p.micro_cols + width) + most_cols * width;
    const clm_int elements = p.micro_rows + 2 * panel_room + p.workers * per_worker;
    const clm_int ld = clmi_round_up(m, 16) | 16; /* aligned, and no power of two */
    const int is_copied = lu->a.first.row_stride != 1;
    if (elements + is_copied * (ld * n + CLMI_SCRATCH_ALIGNMENT) > clmi_scratch_room(h) / clmi_size_of(type))
        return 0;
    clmi_recipe recipe = clmi_recipe_for(&clmi_lapack_lu_cpu_panels_cl, "lu_panels", type, 1);
    clmi_define(&recipe, "OUTPUT_TYPE", type);
    clmi_define(&recipe, "SOLVES", 1);
    clmi_define(&recipe, "LEAST_COLS", (int)unit);
    const clmi_kernel *kernel = clmi_packed_kernel(h, &recipe, &p);
    recipe = clmi_recipe_for(&clmi_lapack_lu_cpu_transpose_cl, "lu_transpose", type, 1);
    clmi_define(&recipe, "OUTPUT_TYPE", type);
    const clmi_kernel *transpose = is_copied ? clmi_packed_kernel(h, &recipe, &p) : NULL;
    if (!kernel || (is_copied && !transpose))
        return h->status != CLM_OK;

    const clm_int mark = clmi_scratch_mark(h);
    const clmi_matrix given = lu->a.first;
    const clmi_vector rows = {given.buffer, given.offset, given.row_stride};
    clmi_vector columns = is_copied ? clmi_scratch_take(h, type, ld * n) : rows;
    columns.stride = is_copied ? ld : given.col_stride;
    const clmi_vector scratch = clmi_scratch_take(h, type, elements);
    const clm_int panel_rows =
        clmi_even_piece(m, p.a_panel_bytes / (width * clmi_size_of(type)), p.micro_rows);
    clmi_arg args[] = {clmi_arg_int(0),
                       clmi_arg_int((int)m),
                       clmi_arg_long(n),
                       clmi_arg_int((int)width),
                       clmi_arg_int((int)most_cols),
                       clmi_arg_int((int)panel_rows),
                       CLMI_VECTOR_ARGS(columns),
                       CLMI_ARRAY_ARGS(lu->pivots.first),
                       CLMI_ARRAY_ARGS(lu->infos),
                       CLMI_ARRAY_ARGS(scratch),
                       clmi_arg_long(triangle_room),
                       clmi_arg_long(panel_room),
                       clmi_arg_long(per_worker)};
    if (is_copied)
        clmi_lu_transpose(h, transpose, &p, m, n, rows, columns);
    for (int step = 0; step <= clmi_ceil_div(order, width); step++) {
        args[0] = clmi_arg_int(step);
        clmi_launch(h, kernel, step ? p.workers : 1, args, CLMI_COUNT(args));
    }
    if (is_copied)
        clmi_lu_transpose(h, transpose, &p, n, m, columns, rows);
    clmi_scratch_rewind(h, mark);
    return 1;
}

#endif
