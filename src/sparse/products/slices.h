/* The second form of slices.cl, for rows of like length: when it pays, making it, and its product. */

#ifndef CLMI_SPARSE_PRODUCTS_SLICES_H
#define CLMI_SPARSE_PRODUCTS_SLICES_H

#include "../../core/core.h"
#include "csr.h"
#include "problem.h"
#include "variants.h"

/* The kernels' SLICES. All zero for a matrix that has only its CSR form. */
typedef struct clmi_slices {
    cl_mem heads, body;
    clmi_slice_survey survey;
} clmi_slices;

CLMI_SHARED void clmi_release_slices(clmi_slices *slices) {
    clmi_release_buffer(slices->heads);
    clmi_release_buffer(slices->body);
    memset(slices, 0, sizeof *slices);
}

/* `more` has one or two arguments. */
CLMI_SHARED void clmi_launch_sliced(clm_handle h, const clmi_kernel *kernel, clm_int groups,
                                    const clmi_sparse_arrays *a, const clmi_sparse_product *product,
                                    const clmi_slices *slices, const clmi_arg *more, int more_count) {
    const clmi_arg args[] = {clmi_arg_buffer(slices->heads), clmi_arg_buffer(slices->body),
                             clmi_arg_long(slices->survey.slots | (clm_int)slices->survey.pieces << 32),
                             more[0], more[more_count - 1]};
    clmi_launch_sparse(h, kernel, groups, a, product, args, 3 + more_count);
}

CLMI_SHARED void clmi_run_slicing(clm_handle h, const char *entry, clm_int items, const clmi_sparse_arrays *a,
                                  const clmi_slices *slices, const clmi_arg *more, int more_count) {
    const clmi_recipe recipe = clmi_recipe_for(&clmi_sparse_products_slicing_cl, entry, a->type, 64);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (kernel)
        clmi_launch_sliced(h, kernel, clmi_ceil_div(items, kernel->group), a, NULL, slices, more, more_count);
}

CLMI_SHARED void clmi_fill_slices(clm_handle h, const clmi_sparse_arrays *a, const clmi_slices *slices,
                                  int with_offsets) {
    const clmi_arg arg = clmi_arg_int(with_offsets);
    if (slices->body)
        clmi_run_slicing(h, "fill_slices", a->rows, a, slices, &arg, 1);
}

/* A CSR row that is split between groups needs a second launch, which doubles a small product's time. */
CLMI_INLINE int clmi_slices_spare_a_launch(clm_handle h, const clmi_sparse_arrays *a,
                                           const clmi_csr_plan *plan) {
    return !h->device.is_cpu && a->nnz <= CLMI_SMALL_SPARSE * (clm_int)h->device.compute_units &&
           !plan->whole_rows && plan->share_count > 1 && plan->longest_row <= CLMI_PIECE_LENGTH;
}

/* Strays must be few, two lanes in five must have work, and most slots' columns must lie close together. */
static int clmi_slices_pay(const clmi_sparse_arrays *a, const clmi_slice_survey *survey) {
    return survey->strays <= a->rows / 64 && survey->slots_with_halves[1] <= survey->slots / 2 &&
           5 * (a->nnz - survey->stray_entries) >= 2 * (clm_int)CLMI_SLICE_ROWS * survey->slots;
}

/* Leaves `slices` empty if they would not pay, or after a failure. Blocks. */
static void clmi_make_slices(clm_handle h, const clmi_sparse_arrays *a, const clmi_csr_plan *plan,
                             clmi_slices *slices) {
    const clm_int units = h->device.compute_units;
    const int is_small = clmi_slices_spare_a_launch(h, a, plan);
    const int is_large =
        a->rows >= CLMI_LEAST_SLICED_ROWS * units && a->nnz > 0 && a->nnz / a->rows < CLMI_CSR_LONG_ROW;
    if (!is_small && !is_large)
        return;
    const clm_int count = clmi_ceil_div(a->rows, CLMI_SLICE_ROWS);
    /* Each of these work-items reads 32 rows at once, so more of them would only crowd the cache. */
    const clm_int items = clmi_min(count, 64 * units);
    clmi_slice_survey *survey = &slices->survey;
    cl_mem totals = clmi_create_buffer(h, sizeof *survey, survey);
    const clmi_arg args[] = {clmi_arg_int(CLMI_CSR_SHORT_ROW + (is_small ? 0 : 2 * (int)(a->nnz / a->rows))),
                             clmi_arg_buffer(totals)};
    slices->heads = clmi_create_buffer(h, 16 * (uint64_t)count, NULL);
    clmi_run_slicing(h, "survey_slices", items, a, slices, args, CLMI_COUNT(args));
    clmi_read_bytes(h, totals, 0, sizeof *survey, survey);
    const int pays = !h->status && (is_small || clmi_slices_pay(a, survey));
    if (pays) {
        /* The product may read one slot and one entry past the last. */
        const int halves = survey->slots_with_halves[1] ? 2 : survey->slots_with_halves[0] != 0;
        const clm_int bytes = clmi_round_up(a->nnz + 1, 2) * (clmi_size_of(a->type) + 2 * halves) +
                              8 * ((clm_int)survey->slots + 1 + survey->pieces);
        slices->body = clmi_create_buffer(h, (uint64_t)bytes, NULL);
        clmi_run_slicing(h, "lay_out_slices", items, a, slices, args, CLMI_COUNT(args));
        clmi_fill_slices(h, a, slices, 1);
    }
    clmi_release_buffer(totals);
    if (h->status || !pays)
        clmi_release_slices(slices);
}

/* Returns 0 if CSR serves the product better. */
CLMI_SHARED int clmi_multiply_sliced(clm_handle h, const clmi_sparse_arrays *a, const clmi_slices *slices,
                                     const clmi_sparse_product *product) {
    const clm_int pieces = slices->survey.pieces;
    const clm_int partial_count = pieces > slices->survey.strays ? pieces * product->width : 0;
    if (!slices->body || clmi_style_of(h) != CLMI_LANES || clmi_is_wide_by_rows(product) ||
        partial_count > clmi_scratch_room(h) / clmi_size_of(a->type))
        return 0;
    clmi_recipe recipe = clmi_recipe_for(&clmi_sparse_products_sliced_cl, "sliced", a->type, 256);
    recipe.local_bytes_per_item = clmi_size_of(a->type);
    clmi_define(&recipe, "IS_DENSE", product->x.row_stride == 1);
    clmi_define(&recipe, "BLOCK", product->width > 1 ? 4 : 1);
    clmi_define(&recipe, "HAS_STRAYS", pieces > 0);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    const clm_int mark = clmi_scratch_mark(h);
    const clmi_vector partials =
        partial_count ? clmi_scratch_take(h, a->type, partial_count) : clmi_no_vector;
    const clmi_arg args[] = {CLMI_ARRAY_ARGS(partials)};
    /* Each buffer adds to the time of a launch, so each kernel gets only those that it reads. */
    clmi_sparse_arrays shape = clmi_sparse_shape(a->type, a->rows, a->cols, a->nnz, a->base);
    if (kernel)
        clmi_launch_sliced(h, kernel, pieces + clmi_ceil_div(a->rows, kernel->group), pieces ? a : &shape,
                           product, slices, args, CLMI_COUNT(args));
    if (partial_count) {
        const clmi_slices only_pieces = {NULL, slices->body, slices->survey};
        shape.row_data = a->row_data;
        recipe.entry = "add_pieces";
        clmi_launch_sliced(h, clmi_get_kernel(h, &recipe), pieces, &shape, product, &only_pieces, args,
                           CLMI_COUNT(args));
    }
    clmi_finish_with(h, kernel);
    clmi_scratch_rewind(h, mark);
    return 1;
}

#endif
