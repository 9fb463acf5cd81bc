/* The tiled gemm that any device can run, and its tilings. */

#ifndef CLMI_BLAS_GEMM_PORTABLE_H
#define CLMI_BLAS_GEMM_PORTABLE_H

#include "../../core/core.h"
#include "choose_tiling.h"
#include "problem.h"
#include "tiled.h"
#include "tilings.h"

static const clmi_engine clmi_tiled = {&clmi_portable_family,
                                       &clmi_blas_gemm_tiled_cl,
                                       "gemm_tiled",
                                       clmi_fma_block_fits,
                                       NULL,
                                       NULL,
                                       clmi_launch_tiles,
                                       0};

/* A float work-item holds at most 8 x 8 sums: 8 x 16 is no faster, and takes twice as long to build. */
/* clang-format off */
static const clmi_tiling clmi_portable_4_byte[] = {
    {&clmi_tiled, CLMI_TILE(128, 128, 16), CLMI_WARPS(2, 4), CLMI_STAGES(2), CLMI_COST( 196, 2500,  1)},
    {&clmi_tiled, CLMI_TILE(128,  64,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST( 180, 1000,  4)},
    {&clmi_tiled, CLMI_TILE( 64,  64,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST( 160,  500,  5)},
    {&clmi_tiled, CLMI_TILE( 32,  16,  8), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_COST( 110,  100, 23)}};
static const clmi_tiling clmi_portable_8_byte[] = {
    {&clmi_tiled, CLMI_TILE( 64,  64,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST(  90, 1000,  3)},
    {&clmi_tiled, CLMI_TILE( 16,  16,  8), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_COST(  45,  100, 23)}};
static const clmi_tiling clmi_portable_16_byte[] = {
    {&clmi_tiled, CLMI_TILE( 64,  32,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST(  24, 1000,  3)},
    {&clmi_tiled, CLMI_TILE( 16,   8,  4), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_COST(  12,  100, 23)}};
/* clang-format on */

static clmi_tiling_list clmi_portable_tilings(const clmi_gemm *gemm) {
    const int size = clmi_size_of(gemm->type);
    return size <= 4   ? CLMI_TILINGS(clmi_portable_4_byte)
           : size == 8 ? CLMI_TILINGS(clmi_portable_8_byte)
                       : CLMI_TILINGS(clmi_portable_16_byte);
}

static int clmi_gemm_portable(clm_handle h, const clmi_gemm *gemm) {
    return clmi_gemm_tiled(h, gemm, clmi_portable_tilings(gemm));
}

#endif
