/* The tiled gemms that any device can run, with local memory and without, and their tilings. */

#ifndef CLMI_BLAS_GEMM_PORTABLE_H
#define CLMI_BLAS_GEMM_PORTABLE_H

#include "../../core/core.h"
#include "problem.h"
#include "tiled.h"
#include "tilings.h"

static int clmi_unstaged_fits(const clmi_device *device, const clmi_tiling *tiling, clm_type type) {
    (void)type;
    return clmi_group_fits(device, tiling, 0);
}

/* clang-format off */
static const clmi_engine clmi_tiled = {
    &clmi_portable_family, &clmi_blas_gemm_tiled_cl, "gemm_tiled",
    /* fits              serves  define  launch             traits */
    clmi_fma_block_fits, NULL,   NULL,   clmi_launch_tiles, 0};
static const clmi_engine clmi_unstaged = {
    &clmi_portable_family, &clmi_blas_gemm_unstaged_cl, "gemm_unstaged",
    clmi_unstaged_fits,  NULL,   NULL,   clmi_launch_tiles, 0};

/* A float work-item holds at most 8 x 8 sums: 8 x 16 is no faster, and takes twice as long to build. */
static const clmi_tiling clmi_portable_4_byte[] = {
    {&clmi_tiled,    CLMI_TILE(128, 128, 16), CLMI_WARPS(2, 4), CLMI_STAGES(2), CLMI_COST( 196, 2500,  1)},
    {&clmi_tiled,    CLMI_TILE(128,  64,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST( 180, 1000,  4)},
    {&clmi_tiled,    CLMI_TILE( 64,  64,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST( 160,  500,  5)},
    {&clmi_unstaged, CLMI_TILE( 64,  64,  4), CLMI_WARPS(2, 2), CLMI_STAGES(0), CLMI_RARE(  60,  500,  5)},
    {&clmi_tiled,    CLMI_TILE( 32,  16,  8), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_COST( 110,  100, 23)}};
static const clmi_tiling clmi_portable_8_byte[] = {
    {&clmi_tiled,    CLMI_TILE( 64,  64,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST(  90, 1000,  3)},
    {&clmi_tiled,    CLMI_TILE( 16,  16,  8), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_COST(  45,  100, 23)}};
static const clmi_tiling clmi_portable_16_byte[] = {
    {&clmi_tiled,    CLMI_TILE( 64,  32,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST(  24, 1000,  3)},
    {&clmi_tiled,    CLMI_TILE( 16,   8,  4), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_COST(  12,  100, 23)}};

/* For devices with few registers. The costs are estimates. */
static const clmi_tiling clmi_frugal_4_byte[] = {
    {&clmi_tiled,    CLMI_TILE(128,  64,  8), CLMI_WARPS(4, 2), CLMI_STAGES(2), CLMI_COST( 140, 1000,  4)},
    {&clmi_unstaged, CLMI_TILE( 64,  64,  4), CLMI_WARPS(2, 2), CLMI_STAGES(0), CLMI_COST( 160,  500,  5)},
    {&clmi_tiled,    CLMI_TILE( 32,  16,  8), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_COST( 100,  100, 23)}};
static const clmi_tiling clmi_frugal_8_byte[] = {
    {&clmi_tiled,    CLMI_TILE( 64,  32,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST(  60, 1000,  4)},
    {&clmi_unstaged, CLMI_TILE( 64,  32,  4), CLMI_WARPS(2, 2), CLMI_STAGES(0), CLMI_COST(  70,  500,  5)},
    {&clmi_tiled,    CLMI_TILE( 16,  16,  8), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_COST(  45,  100, 23)}};
static const clmi_tiling clmi_frugal_16_byte[] = {
    {&clmi_tiled,    CLMI_TILE( 32,  32,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST(  18, 1000,  4)},
    {&clmi_tiled,    CLMI_TILE( 16,   8,  4), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_COST(  12,  100, 23)}};
/* clang-format on */

static clmi_tiling_list clmi_portable_tilings(const clmi_device *device, const clmi_gemm *gemm) {
    const int size = clmi_size_of(gemm->type);
    if (device->has_few_registers)
        return size <= 4   ? CLMI_TILINGS(clmi_frugal_4_byte)
               : size == 8 ? CLMI_TILINGS(clmi_frugal_8_byte)
                           : CLMI_TILINGS(clmi_frugal_16_byte);
    return size <= 4   ? CLMI_TILINGS(clmi_portable_4_byte)
           : size == 8 ? CLMI_TILINGS(clmi_portable_8_byte)
                       : CLMI_TILINGS(clmi_portable_16_byte);
}

#endif
