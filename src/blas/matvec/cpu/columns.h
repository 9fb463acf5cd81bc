/* The CPU family's products and solves, in which a core streams down whole columns. Each function returns
   whether the call is settled, by a launch or by a failure. */

#ifndef CLMI_BLAS_MATVEC_CPU_COLUMNS_H
#define CLMI_BLAS_MATVEC_CPU_COLUMNS_H

#include "../../../core/core.h"
#include "../columns.h"
#include "../problem.h"
#include "../system.h"

enum {
    CLMI_ENTRIES_PER_WORKER = 1 << 17, /* repay waking a core, and a second launch */
    CLMI_LONGEST_COLUMN = 1 << 13,     /* its sum is taken in one run */
    CLMI_ENTRIES_OF_LONE_SOLVE = 1 << 22
};

/* NULL if the portable way must do, or the call has failed. */
static const clmi_kernel *clmi_columns_kernel(clm_handle h, const clmi_source *source, const char *entry,
                                              clm_type type, clmi_form form, clm_int scratch) {
    clmi_recipe recipe = clmi_pack_recipe(h, source, entry, type, 1);
    recipe.family = &clmi_cpu_family;
    clmi_define(&recipe, "FORM", form);
    return scratch <= clmi_scratch_room(h) / clmi_size_of(type) ? clmi_try_fast_kernel(h, &recipe, NULL, NULL)
                                                                : NULL;
}

CLMI_SHARED int clmi_matvec_by_columns(clm_handle h, const clmi_matvec *p) {
    const clmi_columns *a = &p->a;
    const clm_int width = clmi_min(a->cols, clmi_diagonal_count(a));
    const clm_int height = clmi_min(a->rows, clmi_diagonal_count(a));
    const clm_int workers = clmi_min(1 + height * a->cols / CLMI_ENTRIES_PER_WORKER, h->device.compute_units);
    const clm_int slots = 3 * workers * clmi_round_up(a->rows, 16);
    /* Short columns fill few packs, and every worker passes over all the rows, however few columns it has. */
    if (height <= 32 || width < 16 * workers || height > CLMI_LONGEST_COLUMN)
        return 0;
    /* The tiles prefetch across the short columns of a flat matrix. */
    if (height <= 256 && width > 16 * height)
        return 0;
    const clmi_kernel *kernel =
        clmi_columns_kernel(h, &clmi_blas_matvec_cpu_product_cl, "matvec_columns", p->type, p->form, slots);
    if (!kernel)
        return h->status != CLM_OK;
    const clm_int mark = clmi_scratch_mark(h);
    const clmi_vector scratch = clmi_scratch_take(h, p->type, slots);
    clmi_arg args[] = {CLMI_COLUMNS_ARGS(a),
                       clmi_arg_int(p->conjugate),
                       CLMI_VECTOR_ARGS(p->x),
                       clmi_arg_scalar(p->type, p->alpha),
                       clmi_arg_scalar(p->type, p->beta),
                       CLMI_VECTOR_ARGS(p->y),
                       CLMI_ARRAY_ARGS(scratch),
                       clmi_arg_int((int)workers),
                       clmi_arg_int(0)};
    clmi_launch(h, kernel, workers, args, CLMI_COUNT(args));
    args[CLMI_COUNT(args) - 1] = clmi_arg_int(1);
    if (workers > 1 && p->form != CLMI_FORM_TRANSPOSED)
        clmi_launch(h, kernel, clmi_min(1 + slots / CLMI_ENTRIES_PER_WORKER, workers), args,
                    CLMI_COUNT(args));
    clmi_scratch_rewind(h, mark);
    return 1;
}

/* Takes the systems that are not work for several cores. */
CLMI_SHARED int clmi_trsv_by_columns(clm_handle h, const clmi_triangular *t) {
    const clm_int n = t->a.rows;
    if (n > CLMI_LONGEST_COLUMN || n * clmi_min(n, t->reach) > CLMI_ENTRIES_OF_LONE_SOLVE)
        return 0;
    const clmi_kernel *kernel =
        clmi_columns_kernel(h, &clmi_blas_matvec_cpu_solve_cl, "trsv_columns", t->type,
                            t->is_transposed ? CLMI_FORM_TRANSPOSED : CLMI_FORM_PLAIN, n);
    if (!kernel)
        return h->status != CLM_OK;
    const clm_int mark = clmi_scratch_mark(h);
    const clmi_vector scratch = clmi_scratch_take(h, t->type, n);
    const clmi_arg args[] = {CLMI_COLUMNS_ARGS(&t->a),  clmi_arg_int(t->conjugate), CLMI_VECTOR_ARGS(t->x),
                             clmi_arg_int(t->is_lower), clmi_arg_int(t->is_unit),   CLMI_ARRAY_ARGS(scratch)};
    clmi_launch(h, kernel, 1, args, CLMI_COUNT(args));
    clmi_scratch_rewind(h, mark);
    return 1;
}

#endif
