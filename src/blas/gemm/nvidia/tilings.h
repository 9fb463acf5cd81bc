/* The tilings of NVIDIA's gemm kernels. Nine warps are two warpgroups and a producer. The double tiling of
   64 x 64 x 8 and the 16-bit one with two stages serve cards that are held to 48 KiB of local memory. */

#ifndef CLMI_BLAS_GEMM_NVIDIA_TILINGS_H
#define CLMI_BLAS_GEMM_NVIDIA_TILINGS_H

#include "../../../core/core.h"
#include "../problem.h"
#include "../tilings.h"
#include "engines.h"

/* clang-format off */
static const clmi_tiling clmi_nvidia_float[] = {
    {&clmi_fma,   CLMI_TILE(128, 128, 16), CLMI_WARPS(2, 4), CLMI_STAGES(3), CLMI_COST( 212, 2600,  2)},
    {&clmi_fma,   CLMI_TILE(128,  64, 16), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST( 203, 2200,  4)},
    {&clmi_fma,   CLMI_TILE( 64,  64, 16), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST( 188, 1100,  6)},
    {&clmi_fma,   CLMI_TILE(128,  16, 16), CLMI_WARPS(4, 1), CLMI_STAGES(4), CLMI_RARE( 164, 1100,  6)},
    {&clmi_fma,   CLMI_TILE( 16, 128, 16), CLMI_WARPS(1, 4), CLMI_STAGES(3), CLMI_RARE( 167, 1600,  7)},
    {&clmi_fma,   CLMI_TILE( 32,  32, 16), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_RARE( 175, 1300, 24)},
    {&clmi_fma,   CLMI_TILE( 64,  32, 16), CLMI_WARPS(2, 2), CLMI_STAGES(4), CLMI_COST( 160,  800,  8)},
    {&clmi_fma,   CLMI_TILE( 32,  32, 16), CLMI_WARPS(1, 2), CLMI_STAGES(3), CLMI_COST( 156,  900, 16)}};
static const clmi_tiling clmi_nvidia_complex_float[] = {
    {&clmi_fma,   CLMI_TILE( 64,  64,  8), CLMI_WARPS(1, 4), CLMI_STAGES(3), CLMI_COST(  50,  800,  3)},
    {&clmi_fma,   CLMI_TILE( 32,  32, 16), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST(  44,  200,  7)},
    {&clmi_fma,   CLMI_TILE( 32,  32,  8), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_RARE(  41,  200,  7)}};
static const clmi_tiling clmi_nvidia_double[] = {
    {&clmi_mma,   CLMI_TILE(128, 128, 16), CLMI_WARPS(2, 4), CLMI_STAGES(4), CLMI_COST( 254, 3400,  1)},
    {&clmi_mma,   CLMI_TILE(128,  64, 16), CLMI_WARPS(2, 2), CLMI_STAGES(4), CLMI_COST( 233, 1900,  2)},
    {&clmi_mma,   CLMI_TILE( 64,  64, 16), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST( 211,  830,  4)},
    {&clmi_mma,   CLMI_TILE( 64,  64,  8), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST( 190,  830,  4)},
    {&clmi_mma,   CLMI_TILE( 64,  32, 16), CLMI_WARPS(2, 2), CLMI_STAGES(4), CLMI_COST( 188, 1000,  4)},
    {&clmi_mma,   CLMI_TILE( 64,  16, 16), CLMI_WARPS(2, 1), CLMI_STAGES(4), CLMI_COST( 130,  880,  5)},
    {&clmi_mma,   CLMI_TILE( 16,  64, 16), CLMI_WARPS(1, 2), CLMI_STAGES(4), CLMI_COST( 120,  970,  4)},
    {&clmi_mma,   CLMI_TILE( 16,  16,  8), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_COST(  61,   30, 32)},
    {&clmi_mma,   CLMI_TILE( 32,  32, 16), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST( 137,  420,  7)}};
static const clmi_tiling clmi_nvidia_complex_double[] = {
    {&clmi_mma,   CLMI_TILE( 64,  64,  8), CLMI_WARPS(2, 2), CLMI_STAGES(4), CLMI_COST(  59, 1500,  2)},
    {&clmi_mma,   CLMI_TILE( 64,  32,  8), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST(  56, 1000,  3)},
    {&clmi_mma,   CLMI_TILE( 32,  32,  8), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST(  52,  500,  5)},
    {&clmi_mma,   CLMI_TILE( 16,  16,  8), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_RARE(  25,   30, 20)}};
static const clmi_tiling clmi_nvidia_tf32[] = {
    {&clmi_wgmma, CLMI_TILE(256, 128, 32), CLMI_WARPS(1, 9), CLMI_STAGES(4), CLMI_COST(1800, 5100,  1)},
    {&clmi_wgmma, CLMI_TILE(128, 128, 32), CLMI_WARPS(1, 9), CLMI_STAGES(6), CLMI_COST(1615, 2100,  1)},
    {&clmi_mma,   CLMI_TILE(128, 128, 32), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST( 655, 1830,  2)},
    {&clmi_mma,   CLMI_TILE( 64,  64, 16), CLMI_WARPS(2, 2), CLMI_STAGES(4), CLMI_COST( 305,   50,  5)}};
static const clmi_tiling clmi_nvidia_16_bit[] = {
    {&clmi_wgmma, CLMI_TILE(256, 128, 64), CLMI_WARPS(1, 9), CLMI_STAGES(4), CLMI_COST(4100, 5000,  1)},
    {&clmi_wgmma, CLMI_TILE(192, 128, 64), CLMI_WARPS(1, 9), CLMI_STAGES(5), CLMI_COST(3800, 3000,  1)},
    {&clmi_wgmma, CLMI_TILE(160, 128, 64), CLMI_WARPS(1, 9), CLMI_STAGES(5), CLMI_COST(3500, 2400,  1)},
    {&clmi_wgmma, CLMI_TILE(128, 128, 64), CLMI_WARPS(1, 9), CLMI_STAGES(6), CLMI_COST(3500, 1600,  1)},
    {&clmi_wgmma, CLMI_TILE( 96, 128, 64), CLMI_WARPS(1, 9), CLMI_STAGES(6), CLMI_COST(3400, 1300,  1)},
    {&clmi_wgmma, CLMI_TILE( 64, 128, 64), CLMI_WARPS(1, 9), CLMI_STAGES(8), CLMI_COST(3200,  900,  1)},
    {&clmi_wgmma, CLMI_TILE(128,  64, 64), CLMI_WARPS(1, 5), CLMI_STAGES(8), CLMI_COST(3200, 1400,  1)},
    {&clmi_wgmma, CLMI_TILE( 64,  64, 64), CLMI_WARPS(1, 5), CLMI_STAGES(12), CLMI_COST(2200,  900,  1)},
    {&clmi_mma16, CLMI_TILE(128, 128, 32), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_RARE(1150, 3500,  2)},
    {&clmi_mma16, CLMI_TILE(128,  64, 32), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST( 910, 2900,  3)},
    {&clmi_mma16, CLMI_TILE( 64,  64, 32), CLMI_WARPS(2, 2), CLMI_STAGES(4), CLMI_COST( 880, 2100,  5)},
    {&clmi_mma16, CLMI_TILE( 64,  32, 64), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST( 620, 1400,  5)},
    {&clmi_mma16, CLMI_TILE( 32,  16, 128), CLMI_WARPS(2, 1), CLMI_STAGES(3), CLMI_COST( 600, 1500,  5)},
    {&clmi_mma16, CLMI_TILE( 32,  32, 32), CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST( 400, 1100, 12)}};
/* clang-format on */

/* A chip with slow doubles keeps the portable kernel for them, since multiply-adds are all that it has. */
static clmi_tiling_list clmi_nvidia_tilings(const clmi_device *device, const clmi_gemm *gemm) {
    if (clmi_is_double(gemm->type) && !clmi_has_fast_doubles(device))
        return clmi_list_of(NULL, 0);
    switch (gemm->type) {
    case CLM_FLOAT:
        return gemm->math_mode == CLM_MATH_TF32 ? CLMI_TILINGS(clmi_nvidia_tf32)
                                                : CLMI_TILINGS(clmi_nvidia_float);
    case CLM_DOUBLE:
        return CLMI_TILINGS(clmi_nvidia_double);
    case CLM_COMPLEX_FLOAT:
        return CLMI_TILINGS(clmi_nvidia_complex_float);
    case CLM_COMPLEX_DOUBLE:
        return CLMI_TILINGS(clmi_nvidia_complex_double);
    default:
        return CLMI_TILINGS(clmi_nvidia_16_bit);
    }
}

#endif
