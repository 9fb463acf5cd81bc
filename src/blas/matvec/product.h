/* y = alpha op(A) x + beta y on any storage: gemv, gbmv, symv, sbmv, spmv and their Hermitian forms. */

#ifndef CLMI_BLAS_MATVEC_PRODUCT_H
#define CLMI_BLAS_MATVEC_PRODUCT_H

#include "../../core/core.h"
#include "columns.h"
#include "problem.h"
#include "stripes.h"
#include "variants.h"

CLMI_INLINE clm_int clmi_output_count(const clmi_matvec *p) {
    return p->form == CLMI_FORM_TRANSPOSED ? p->a.cols : p->a.rows;
}

/* Halves a group's outputs, and so doubles its layers, while that shortens long sums on an idle GPU. */
static int clmi_output_width_bits(clm_handle h, int group, clm_int outputs, clm_int terms) {
    const clm_int enough_items = clmi_matvec_sizes_of(h)->items_per_unit * (clm_int)h->device.compute_units;
    int bits = 0;
    while (1 << bits < group)
        bits++;
    for (clm_int layers = 1; bits > 0 && terms > 4 * layers && outputs * layers < enough_items; layers *= 2)
        bits--;
    return bits;
}

enum { CLMI_FINISH_ARGS = 6 };

/* Launches a kernel of outputs.cl, as an auxiliary one, for sums of so many terms. It takes `count` arguments
   after PRODUCT. Returns the kernel, which is NULL if the call has failed. */
CLMI_SHARED const clmi_kernel *clmi_launch_outputs(clm_handle h, const char *entry, const clmi_matvec *p,
                                                   clm_int terms, const clmi_arg more[CLMI_FINISH_ARGS],
                                                   int count) {
    clmi_recipe recipe = clmi_pack_recipe(h, &clmi_blas_matvec_outputs_cl, entry, p->type, 256);
    recipe.group = clmi_matvec_sizes_of(h)->outputs_group;
    recipe.local_bytes_per_item = clmi_size_of(p->type);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return NULL;
    const int bits = clmi_output_width_bits(h, kernel->group, clmi_output_count(p), terms);
    const clmi_arg args[] = {CLMI_COLUMNS_ARGS(&p->a),
                             clmi_arg_int(p->form),
                             clmi_arg_int(bits),
                             CLMI_VECTOR_ARGS(p->x),
                             clmi_arg_scalar(p->type, p->alpha),
                             clmi_arg_scalar(p->type, p->beta),
                             CLMI_VECTOR_ARGS(p->y),
                             more[0],
                             more[1],
                             more[2],
                             more[3],
                             more[4],
                             more[5]};
    clmi_launch_auxiliary(h, kernel, clmi_ceil_div(clmi_output_count(p), 1 << bits), args,
                          CLMI_COUNT(args) - CLMI_FINISH_ARGS + count);
    return kernel;
}

static void clmi_matvec_direct(clm_handle h, const clmi_matvec *p) {
    const clm_int terms =
        clmi_min(p->form == CLMI_FORM_TRANSPOSED ? p->a.rows : p->a.cols, clmi_diagonal_count(&p->a));
    const clmi_arg args[CLMI_FINISH_ARGS] = {clmi_arg_int(p->conjugate)};
    clmi_finish_with(h, clmi_launch_outputs(h, "matvec_direct", p, terms, args, 1));
}

static void clmi_matvec_finish(clm_handle h, const clmi_matvec *p, const clmi_stripe_plan *tiling,
                               clmi_vector slots, clm_int slot_count, clm_int column_slots_offset) {
    const clmi_arg args[CLMI_FINISH_ARGS] = {CLMI_VECTOR_ARGS(slots), clmi_arg_long(column_slots_offset),
                                             clmi_arg_long(tiling->height),
                                             clmi_arg_long(tiling->slab_width)};
    clmi_launch_outputs(h, "matvec_finish", p, slot_count, args, CLMI_COUNT(args));
}

/* A second launch costs a GPU as long as reading some tens of megabytes. So a plain product goes without
   slabs if stripes alone occupy the GPU, and a small one makes its stripes thin enough for that. */
static clmi_stripe_shape clmi_plain_shape(clm_handle h, const clmi_matvec *p, int is_aligned) {
    const clmi_stripe_shape in_slabs = {256, 1, 4, 32, is_aligned ? 8 : 16, 32};
    const clm_int packs_per_unit = p->a.rows / clmi_pack_length(h, p->type) / h->device.compute_units;
    clmi_stripe_shape whole = in_slabs;
    whole.groups_per_unit = 0;
    while (whole.lanes > 2 && whole.lanes > packs_per_unit)
        whole.lanes /= 2;
    if (packs_per_unit >= 7 * (clm_int)whole.group)
        whole.lanes = whole.group;
    const int fills_gpu = packs_per_unit >= (is_aligned ? 112 : 512);
    if (clmi_is_rectangle(&p->a) && (fills_gpu || p->a.cols * whole.lanes <= 8192))
        return whole;
    /* A middling one needs more loads in flight. */
    whole.lanes = whole.chunk = 8;
    return clmi_is_rectangle(&p->a) && is_aligned && packs_per_unit >= 7 && p->a.cols <= 4096 ? whole
                                                                                              : in_slabs;
}

/* Fewer lanes suit a matrix that would leave many idle: in a short column, or in the last stripe of a large
   matrix. */
static clmi_stripe_shape clmi_transposed_shape(clm_handle h, const clmi_matvec *p, int is_aligned) {
    clmi_stripe_shape shape = {256, 2, p->a.cols > 32 ? 8 : 4, 256, is_aligned ? 8 : 16, 8};
    const clm_int packs = clmi_ceil_div(p->a.rows, clmi_pack_length(h, p->type));
    if (2 * packs <= shape.lanes) {
        while (3 * (clm_int)shape.lanes >= 4 * packs)
            shape.lanes /= 2;
        return shape;
    }
    const clm_int stripe_packs = (clm_int)shape.lanes * (packs > shape.lanes ? shape.row_packs : 1);
    if (packs * p->a.cols >= 1 << 21 && 4 * clmi_round_up(packs, stripe_packs) > 5 * packs)
        shape.lanes /= 4;
    return shape;
}

static clmi_stripe_shape clmi_matvec_shape(clm_handle h, const clmi_matvec *p) {
    static const clmi_stripe_shape symmetric = {128, 2, 4, 32, 128, 32};
    if (clmi_matvec_sizes_of(h)->product)
        return *clmi_matvec_sizes_of(h)->product;
    const int is_aligned = clmi_columns_are_aligned(h, p->type, &p->a);
    clmi_stripe_shape shape = p->form == CLMI_FORM_SYMMETRIC ? symmetric
                              : p->form == CLMI_FORM_PLAIN   ? clmi_plain_shape(h, p, is_aligned)
                                                             : clmi_transposed_shape(h, p, is_aligned);
    if (h->device.has_few_registers) {
        shape.row_packs = 1;
        shape.chunk = (int)clmi_min(shape.chunk, 4);
    }
    return shape;
}

static const clmi_kernel *clmi_tiles_kernel(clm_handle h, const clmi_matvec *p,
                                            const clmi_stripe_shape *shape) {
    clmi_recipe recipe =
        clmi_stripe_recipe(h, &clmi_blas_matvec_tiles_cl, "matvec_tiles", p->type, &p->a, shape);
    clmi_define(&recipe, "FORM", p->form);
    /* An array that a form does not use still has one element, and the extra byte makes room for it. */
    recipe.local_bytes_per_item =
        1 + (p->form & CLMI_FORM_PLAIN ? 16 * shape->row_packs : 0) +
        (p->form & CLMI_FORM_TRANSPOSED ? (shape->chunk + 1) * clmi_size_of(p->type) : 0);
    return clmi_try_fast_kernel(h, &recipe, NULL, NULL);
}

/* Returns 0, having done nothing, if the kernel cannot be built or its sums would not fit in scratch
   memory. */
static int clmi_matvec_in_tiles(clm_handle h, const clmi_matvec *p) {
    const clmi_columns *a = &p->a;
    const clmi_stripe_shape shape = clmi_matvec_shape(h, p);
    const clmi_kernel *kernel = clmi_tiles_kernel(h, p, &shape);
    if (!kernel)
        return 0;
    const clmi_stripe_plan t = clmi_plan_stripes(h, p->type, a, &shape, kernel->group);
    const clm_int row_slots = p->form & CLMI_FORM_PLAIN ? t.slabs : 0;
    const clm_int column_slots =
        p->form & CLMI_FORM_TRANSPOSED ? clmi_min(t.stripes, clmi_diagonal_count(a) / t.height + 2) : 0;
    const clm_int column_slots_offset = row_slots * clmi_round_up(a->rows, 16);
    const clm_int elements = column_slots_offset + column_slots * clmi_round_up(a->cols, 16);
    const int writes_y = row_slots + column_slots == 1 && clmi_is_rectangle(a);
    if (!writes_y && elements > clmi_scratch_room(h) / clmi_size_of(p->type))
        return 0;

    const clm_int mark = clmi_scratch_mark(h);
    const clmi_vector target = writes_y ? p->y : clmi_scratch_take(h, p->type, elements);
    const clmi_arg args[] = {CLMI_COLUMNS_ARGS(a),
                             CLMI_TILING_ARGS(t),
                             clmi_arg_int(p->conjugate),
                             CLMI_VECTOR_ARGS(p->x),
                             clmi_arg_scalar(p->type, writes_y ? p->alpha : clmi_scalar_d(1)),
                             clmi_arg_scalar(p->type, writes_y ? p->beta : clmi_scalar_d(0)),
                             CLMI_VECTOR_ARGS(target),
                             clmi_arg_long(column_slots_offset)};
    clmi_launch(h, kernel, t.stripes * t.slabs, args, CLMI_COUNT(args));
    if (!writes_y)
        clmi_matvec_finish(h, p, &t, target, row_slots + column_slots, column_slots_offset);
    clmi_scratch_rewind(h, mark);
    return 1;
}

/* A small matrix is not worth two launches, and a narrow band leaves most of a tile empty. */
CLMI_SHARED clm_status clmi_run_matvec(clm_handle h, const clmi_matvec *p) {
    const clmi_columns *a = &p->a;
    const int is_narrow = clmi_diagonal_count(a) <= 32;
    const int is_small =
        clmi_max(a->rows, a->cols) <= 4096 && a->rows * a->cols <= 1024 * (clm_int)h->device.compute_units;
    if (is_narrow || is_small || !clmi_matvec_in_tiles(h, p))
        clmi_matvec_direct(h, p);
    return h->status;
}

/* Tries the family's own kernels first. gemm does without them, and so stays small. */
CLMI_SHARED clm_status clmi_run_best_matvec(clm_handle h, const clmi_matvec *p) {
    int is_settled = 0;
    CLMI_TRY_WAYS(is_settled, h, clmi_matvec_ways, p);
    return is_settled ? h->status : clmi_run_matvec(h, p);
}

#endif
