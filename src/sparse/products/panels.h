/* The product of panels.cl, for long, scattered rows: when it pays, finding its segments, and running it. */

#ifndef CLMI_SPARSE_PRODUCTS_PANELS_H
#define CLMI_SPARSE_PRODUCTS_PANELS_H

#include "../../core/core.h"
#include "analysis.h"
#include "csr.h"
#include "problem.h"
#include "variants.h"

static clm_int clmi_panel_count(const clmi_sparse_arrays *a) {
    return clmi_ceil_div(a->cols, CLMI_PANEL_BYTES / clmi_size_of(a->type));
}

/* NULL also if the device has no room for a panel, or its groups would keep too few loads in flight beside
 * one. */
static const clmi_kernel *clmi_panel_kernel(clm_handle h, const char *entry, clm_type type) {
    if (h->device.group_limit < 256 || h->device.local_bytes < 48 << 10)
        return NULL;
    clmi_recipe recipe = clmi_recipe_for(&clmi_sparse_products_panels_cl, entry, type, 512);
    /* A driver that gives all kernels the same low limit runs larger groups than it says. */
    recipe.group_is_fixed = h->device.kernel_group_limit < recipe.group;
    return clmi_get_kernel(h, &recipe);
}

/* Returns the segments' bounds, or NULL if panels would not pay. The segments must be of like length, and not
   so dense that neighbours share their cache lines of x anyway. Blocks. */
static cl_mem clmi_find_segments(clm_handle h, const clmi_sparse_arrays *a) {
    enum { LEAST_PER_UNIT = 32768, LEAST_MEAN = 16, LEAST_SPACING = 8, ROWS_PER_PANEL = 8 };
    const clm_int panels = clmi_panel_count(a), segments = a->rows * panels;
    if (a->nnz < LEAST_PER_UNIT * (clm_int)h->device.compute_units || a->nnz / LEAST_MEAN < segments ||
        a->nnz > a->rows * a->cols / LEAST_SPACING || a->rows < ROWS_PER_PANEL * panels)
        return NULL;
    const clmi_kernel *kernel = clmi_panel_kernel(h, "find_segments", a->type);
    if (!kernel)
        return NULL;
    cl_int longest = 0;
    cl_mem bounds = clmi_new_array(h, CLM_INT32, segments + a->rows, NULL).buffer,
           most = clmi_create_buffer(h, sizeof longest, &longest);
    const clmi_arg args[] = {clmi_arg_int((int)panels), clmi_arg_buffer(bounds), clmi_arg_buffer(most)};
    clmi_launch_sparse(h, kernel, clmi_covering_groups(h, kernel, segments), a, NULL, args, CLMI_COUNT(args));
    clmi_read_bytes(h, most, 0, sizeof longest, &longest);
    clmi_release_buffer(most);
    if (!h->status && longest <= 4 * a->nnz / segments)
        return bounds;
    clmi_release_buffer(bounds);
    return NULL;
}

/* Returns 0 if plain CSR must serve the product, or serves it better. */
CLMI_SHARED int clmi_multiply_by_panels(clm_handle h, const clmi_sparse_arrays *a, cl_mem bounds,
                                        const clmi_sparse_product *product) {
    if (!bounds || clmi_style_of(h) != CLMI_LANES || clmi_is_wide_by_rows(product))
        return 0;
    const clm_int panels = clmi_panel_count(a), segments = a->rows * panels, mark = clmi_scratch_mark(h);
    const clmi_kernel *kernel = clmi_panel_kernel(h, "csr_panels", a->type),
                      *adder = clmi_panel_kernel(h, "add_segments", a->type);
    if (!kernel || !adder || segments > clmi_scratch_room(h) / clmi_size_of(a->type))
        return 0;
    /* One lane adds up the others' sums, so there are about as many lanes as each has entries. */
    int lane_bits = 0;
    while (lane_bits < 5 && segments * (2 << 2 * lane_bits) < a->nnz)
        lane_bits++;
    /* The groups fill the device a few times, unless they would then load more of x than of the matrix. */
    const clm_int groups_per_panel =
        clmi_max(1, clmi_min(12 * (clm_int)h->device.compute_units / panels, a->nnz / a->cols));
    const clmi_vector partials = clmi_scratch_take(h, a->type, segments);
    const clmi_arg args[] = {clmi_arg_int((int)panels), clmi_arg_int(lane_bits), clmi_arg_buffer(bounds),
                             CLMI_ARRAY_ARGS(partials)};
    clmi_sparse_product one = *product;
    for (clm_int column = 0; column < product->width && !h->status; column++) {
        one.x = clmi_block(product->x, 0, column);
        one.y = clmi_block(product->y, 0, column);
        clmi_launch_sparse(h, kernel, panels * groups_per_panel, a, &one, args, CLMI_COUNT(args));
        clmi_launch_sparse(h, adder, clmi_ceil_div(a->rows, adder->group), a, &one, args, CLMI_COUNT(args));
    }
    clmi_finish_with(h, kernel);
    clmi_scratch_rewind(h, mark);
    return 1;
}

#endif
