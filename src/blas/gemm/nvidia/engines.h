/* NVIDIA's gemm kernels, and what each needs of the device and of the problem. */

#ifndef CLMI_BLAS_GEMM_NVIDIA_ENGINES_H
#define CLMI_BLAS_GEMM_NVIDIA_ENGINES_H

#include "../../../core/core.h"
#include "../problem.h"
#include "../tilings.h"

/* The wgmma kernel keeps two tensor maps for each group in scratch memory. */
enum { CLMI_TENSOR_MAP_BYTES = 128 };

/* The change of target that wgmma needs is known to work only on compute capability 9.0. Before driver 555,
   the assembler does not divide a tensor map's strides by 16, so the copies would read out of bounds. */
static int clmi_wgmma_fits(const clmi_device *device, const clmi_tiling *tiling, clm_type type) {
    (void)tiling, (void)type;
    return clmi_is_hopper(device) && device->driver_major >= 555;
}

/* NVIDIA's driver reports 48 KiB of local memory. That a kernel may declare more is undocumented, and known
   only of compute capability 9.0. */
static int clmi_fma_fits(const clmi_device *device, const clmi_tiling *tiling, clm_type type) {
    return clmi_is_hopper(device) || clmi_fma_block_fits(device, tiling, type);
}

/* The two layouts pad their slices differently, and this counts the larger padding. */
static int clmi_mma_fits(const clmi_device *device, const clmi_tiling *tiling, clm_type type) {
    const clm_int outer = tiling->tile_m + tiling->tile_n, size = clmi_size_of(type);
    const clm_int slice_bytes =
        clmi_max(outer * size * (tiling->tile_k + (size == 2 ? 8 : 4)), (outer * size + 64) * tiling->tile_k);
    return clmi_is_hopper(device) || clmi_group_fits(device, tiling, slice_bytes * tiling->stages);
}

/* Bulk copies take 32-bit coordinates, and wgmma takes TF32 only along k. */
static int clmi_wgmma_serves(const clmi_gemm *gemm) {
    return clmi_max(clmi_max(gemm->m, gemm->n), gemm->k) <= INT_MAX / 2 &&
           (clmi_is_16_bit(gemm->type) ||
            (clmi_is_aligned_along_k(gemm, 1) && clmi_is_aligned_along_k(gemm, 0)));
}

/* Whether 16-byte copies serve the operand. A line that runs along m or n is copied to its very end, so its
   length must be a whole number of copies too; one along k ends in the short slice, copied by element. */
static int clmi_takes_wide_copies(const clmi_gemm_lines *lines, clm_type type) {
    return clmi_gemm_lines_are_aligned(lines, type) &&
           (lines->along_k || lines->length % (16 / clmi_size_of(type)) == 0);
}

/* 16-bit operands have been realigned, and the FMA kernel copies lines along k by element in any case. */
static void clmi_define_pipeline(clm_handle h, const clmi_gemm *gemm, const clmi_tiling *tiling,
                                 clmi_recipe *recipe) {
    static const char *const names[] = {"B_IS_ALIGNED", "A_IS_ALIGNED"};
    const int is_fma = tiling->engine->transposes_by_element;
    for (int is_a = 1; is_a >= 0; is_a--) {
        const clmi_gemm_lines lines = clmi_gemm_lines_of(gemm, is_a);
        clmi_define(recipe, names[is_a],
                    clmi_is_16_bit(gemm->type) || (is_fma && lines.along_k) ||
                        clmi_takes_wide_copies(&lines, gemm->type));
    }
    /* An instruction of the tensor cores takes 32 bytes along k. For complex numbers, that is 32 bytes of
       each part. */
    clmi_define(recipe, "STEP_K", is_fma ? 1 : 32 * clmi_parts_of(gemm->type) / clmi_size_of(gemm->type));
    clmi_define(recipe, "STAGES", tiling->stages);
    clmi_define(recipe, "CAPABILITY", h->device.compute_capability);
}

static void clmi_define_wgmma(clm_handle h, const clmi_gemm *gemm, const clmi_tiling *tiling,
                              clmi_recipe *recipe) {
    clmi_define_pipeline(h, gemm, tiling, recipe);
    recipe->is_rewritten = 1;
}

/* clang-format off */
static const clmi_engine clmi_fma = {
    &clmi_nvidia_family, &clmi_blas_gemm_nvidia_fma_cl, "gemm_fma",
    /* fits          serves             define                scratch                    hides  transposes */
    clmi_fma_fits,   NULL,              clmi_define_pipeline, 0,                         0,     1};
static const clmi_engine clmi_mma = {
    &clmi_nvidia_family, &clmi_blas_gemm_nvidia_mma_cl, "gemm_mma",
    clmi_mma_fits,   NULL,              clmi_define_pipeline, 0,                         0,     0};
static const clmi_engine clmi_mma16 = {
    &clmi_nvidia_family, &clmi_blas_gemm_nvidia_mma16_cl, "gemm_mma16",
    clmi_mma_fits,   NULL,              clmi_define_pipeline, 0,                         1,     0};
static const clmi_engine clmi_wgmma = {
    &clmi_nvidia_family, &clmi_blas_gemm_nvidia_wgmma_cl, "gemm_wgmma",
    clmi_wgmma_fits, clmi_wgmma_serves, clmi_define_wgmma,    2 * CLMI_TENSOR_MAP_BYTES, 1,     0};
/* clang-format on */

#endif
