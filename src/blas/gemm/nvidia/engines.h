/* NVIDIA's gemm kernels, and what each needs of the device and of the problem. */

#ifndef CLMI_BLAS_GEMM_NVIDIA_ENGINES_H
#define CLMI_BLAS_GEMM_NVIDIA_ENGINES_H

#include "../../../core/core.h"
#include "../enums.h"
#include "../problem.h"
#include "../question.h"
#include "../tiled.h"
#include "../tilings.h"
#include "enums.h"

/* A plan's hints. The first two are also the bits of pipeline.cl's `wide`. */
enum {
    CLMI_A_IS_PADDED = 1, /* an aligned copy, whose lines may be read to their next 16 bytes */
    CLMI_B_IS_PADDED = 2,
    CLMI_BOTH_WIDE = CLMI_A_IS_PADDED | CLMI_B_IS_PADDED,
    CLMI_IS_GUARDED = 4 /* of a split product and a plain one, the guard in the counters lets one run */
};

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

/* Bulk copies take 32-bit coordinates and aligned lines, and wgmma takes TF32 only along k. Along m,
   they are slow unless every tile begins on a whole box. */
static int clmi_wgmma_serves(const clmi_gemm_question *q, const clmi_tiling *tiling) {
    return clmi_max(clmi_max(q->m, q->n), q->k) <= INT_MAX / 2 && q->alignment[0] >= 16 &&
           q->alignment[1] >= 16 && (clmi_is_16_bit(q->type) || (q->along_k[0] && q->along_k[1])) &&
           (q->along_k[1] || tiling->tile_m % 64 == 0);
}

/* Whether every line begins on 16 bytes of its buffer. */
static int clmi_gemm_lines_are_aligned(const clmi_gemm_lines *lines, clm_type type) {
    return ((lines->ld | lines->offset | lines->step) & (16 / clmi_size_of(type) - 1)) == 0;
}

/* Whether 16-byte copies serve the operand. A line that runs along m or n is copied to its very end, so its
   length must be a whole number of copies too; one along k ends in the short slice, copied by element. */
static int clmi_takes_wide_copies(const clmi_gemm_lines *lines, clm_type type) {
    return clmi_gemm_lines_are_aligned(lines, type) &&
           (lines->along_k || lines->length % (16 / clmi_size_of(type)) == 0);
}

/* The `wide` of pipeline.cl. The FMA kernel copies lines along k by element in any case. */
CLMI_SHARED int clmi_wide_operands(const clmi_gemm *gemm, const clmi_engine *engine) {
    int wide = 0;
    for (int is_a = 0; is_a < 2; is_a++) {
        const clmi_gemm_lines lines = clmi_gemm_lines_of(gemm, is_a);
        if ((engine->traits & CLMI_TRANSPOSES && lines.along_k) || clmi_takes_wide_copies(&lines, gemm->type))
            wide |= is_a ? 1 : 2;
    }
    return wide;
}

static void clmi_define_pipeline(clm_handle h, const clmi_gemm *gemm, const clmi_tiling *tiling,
                                 clmi_recipe *recipe) {
    /* An instruction of the tensor cores takes 32 bytes along k. For complex numbers, that is 32 bytes of
       each part. */
    if (!(tiling->engine->traits & CLMI_TRANSPOSES))
        clmi_define(recipe, "STEP_K", 32 * clmi_parts_of(gemm->type) / clmi_size_of(gemm->type));
    clmi_define(recipe, "STAGES", tiling->stages);
    clmi_define(recipe, "CAPABILITY", h->device.compute_capability);
}

static void clmi_define_wgmma(clm_handle h, const clmi_gemm *gemm, const clmi_tiling *tiling,
                              clmi_recipe *recipe) {
    (void)h, (void)gemm;
    clmi_define(recipe, "STAGES", tiling->stages);
    clmi_define(recipe, "IS_SPLIT", (tiling->engine->traits & CLMI_OWN_LAYOUT) != 0);
    recipe->is_rewritten = 1;
}

/* Adds ENGINE_PARAMETERS. The scratch memory begins with `own_bytes` for the engine's own use. */
CLMI_SHARED void clmi_launch_engine(clm_handle h, const clmi_kernel *kernel, const clmi_gemm *gemm,
                                    const clmi_gemm_plan *plan, int flags, clm_int own_bytes) {
    const clm_int bytes = own_bytes + (plan->joins ? clmi_joined_bytes(gemm->type, plan) : 0);
    const clmi_vector space = bytes ? clmi_scratch_take(h, CLM_INT32, bytes / 4) : clmi_no_vector;
    const clmi_arg more[] = {
        clmi_arg_buffer(plan->joins || plan->hints & CLMI_IS_GUARDED ? clmi_counters(h) : NULL),
        clmi_arg_buffer(space.buffer), clmi_arg_long(4 * space.offset)};
    clmi_launch_tiles_with(h, kernel, gemm, plan, flags | (plan->joins ? CLMI_JOINS_SPLITS : 0), more);
}

static void clmi_launch_pipelined(clm_handle h, const clmi_kernel *kernel, const clmi_gemm *gemm,
                                  const clmi_gemm_plan *plan) {
    const int is_aligned =
        ((clmi_wide_operands(gemm, plan->tiling->engine) | plan->hints) & CLMI_BOTH_WIDE) == CLMI_BOTH_WIDE;
    clmi_launch_engine(
        h, kernel, gemm, plan,
        (is_aligned ? CLMI_IS_ALIGNED : 0) | (plan->hints & CLMI_IS_GUARDED ? CLMI_ONLY_IF_NOT_SPLIT : 0), 0);
}

static void clmi_launch_wgmma(clm_handle h, const clmi_kernel *kernel, const clmi_gemm *gemm,
                              const clmi_gemm_plan *plan) {
    clmi_launch_engine(h, kernel, gemm, plan, 0,
                       clmi_group_count(h, plan) * CLMI_TENSOR_MAPS * CLMI_MAP_BYTES);
}

/* clang-format off */
static const clmi_engine clmi_fma = {
    &clmi_nvidia_family, &clmi_blas_gemm_nvidia_fma_cl, "gemm_fma",
    /* fits          serves             define                launch                 traits */
    clmi_fma_fits,   NULL,              clmi_define_pipeline, clmi_launch_pipelined, CLMI_JOINS | CLMI_TRANSPOSES};
static const clmi_engine clmi_mma = {
    &clmi_nvidia_family, &clmi_blas_gemm_nvidia_mma_cl, "gemm_mma",
    clmi_mma_fits,   NULL,              clmi_define_pipeline, clmi_launch_pipelined, CLMI_JOINS};
static const clmi_engine clmi_mma16 = {
    &clmi_nvidia_family, &clmi_blas_gemm_nvidia_mma16_cl, "gemm_mma16",
    clmi_mma_fits,   NULL,              clmi_define_pipeline, clmi_launch_pipelined, CLMI_JOINS};
static const clmi_engine clmi_wgmma = {
    &clmi_nvidia_family, &clmi_blas_gemm_nvidia_wgmma_cl, "gemm_wgmma",
    clmi_wgmma_fits, clmi_wgmma_serves, clmi_define_wgmma,    clmi_launch_wgmma,     CLMI_JOINS | CLMI_PERSISTS};
/* clang-format on */

#endif
