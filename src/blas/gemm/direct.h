/* The gemm that needs nothing of the device: a work-item for one or a few elements of C. */

#ifndef CLMI_BLAS_GEMM_DIRECT_H
#define CLMI_BLAS_GEMM_DIRECT_H

#include "../../core/core.h"
#include "enums.h"
#include "pieces.h"
#include "problem.h"

/* Whether a tile would be mostly padding. */
static int clmi_is_tiny(clm_handle h, const clmi_gemm *gemm) {
    (void)h;
    return gemm->m * gemm->n <= (clmi_size_of(gemm->type) <= 4 ? 144 : 36) && gemm->k <= 32;
}

/* A lone tiny product costs only its launch on any kernel, so it can stay with a faster family, whose other
   kernels are likely to be built already. That family's least tile is 32 x 32 in c, and 16 x 16 in z. */
CLMI_SHARED int clmi_is_tiny_batch(clm_handle h, const clmi_gemm *gemm) {
    return gemm->batch_count > 1 &&
           (clmi_is_tiny(h, gemm) ||
            (clmi_is_complex(gemm->type) && gemm->m * gemm->n <= (clmi_is_double(gemm->type) ? 64 : 256) &&
             gemm->k <= 32));
}

/* It never declines. It runs at about an eighth of a tile's rate, and no faster with fewer elements than a
   compute unit has room for. */
static clmi_gemm_outcome clmi_gemm_direct(clm_handle h, const clmi_gemm *gemm) {
    enum { TILE_RATE = 128, UNIT_ITEMS = 256 };
    const clm_int elements = gemm->m * gemm->n * gemm->batch_count;
    const double steps =
        clmi_larger((double)elements / h->device.compute_units, UNIT_ITEMS) * (double)gemm->k;
    const clmi_gemm_outcome cut =
        clmi_needed_cut(h, gemm, gemm->k, 8 * steps / (double)TILE_RATE, TILE_RATE, 1);
    if (cut)
        return cut;
    clmi_recipe recipe = clmi_recipe_for(&clmi_blas_gemm_direct_cl, "gemm_direct", gemm->type, 64);
    clmi_define_output(&recipe, gemm);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    const clmi_arg none[CLMI_FURTHER_ARGS] = {{0, {NULL}}};
    const clm_int strips = gemm->n > CLMI_DIRECT_COLS ? clmi_ceil_div(gemm->n, CLMI_DIRECT_COLS) : gemm->n;
    if (kernel)
        clmi_launch_strided(h, kernel, clmi_ceil_div(elements / gemm->n * strips, kernel->group), gemm, none,
                            0);
    return CLMI_GEMM_SETTLED;
}

#endif
