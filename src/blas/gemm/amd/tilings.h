/* AMD's tilings. Each takes at most half of a unit's 64 KiB of local memory. The costs are estimates. */

#ifndef CLMI_BLAS_GEMM_AMD_TILINGS_H
#define CLMI_BLAS_GEMM_AMD_TILINGS_H

#include "../../../core/core.h"
#include "../cores.h"
#include "../portable.h"
#include "../problem.h"
#include "../tilings.h"

static const clmi_engine clmi_amd_cores = CLMI_CORES_ENGINE(clmi_amd_family, clmi_blas_gemm_amd_cores_cl);

/* clang-format off */
static const clmi_tiling clmi_amd_float[] = {
    {&clmi_tiled,     CLMI_TILE(128, 128,  8), CLMI_WARPS(2, 4), CLMI_STAGES(2), CLMI_COST( 196, 2500,  2)},
    {&clmi_tiled,     CLMI_TILE( 64,  64,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST( 160,  500,  6)},
    {&clmi_tiled,     CLMI_TILE( 32,  32,  8), CLMI_WARPS(1, 2), CLMI_STAGES(2), CLMI_COST( 110,  100, 12)}};
static const clmi_tiling clmi_amd_16_bit[] = {
    {&clmi_amd_cores, CLMI_TILE(128,  64, 32), CLMI_WARPS(2, 4), CLMI_STAGES(2), CLMI_COST( 500, 2000,  2)},
    {&clmi_amd_cores, CLMI_TILE( 32,  32, 32), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST( 200,  500,  6)}};
static const clmi_tiling clmi_amd_double[] = {
    {&clmi_amd_cores, CLMI_TILE(128,  64,  8), CLMI_WARPS(2, 4), CLMI_STAGES(2), CLMI_COST( 160, 2000,  2)},
    {&clmi_amd_cores, CLMI_TILE( 32,  32,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST(  80,  500,  6)}};
/* clang-format on */

/* gfx908 has MFMA only for half. */
CLMI_SHARED clmi_tiling_list clmi_amd_matrix_tilings(const clmi_device *device, const clmi_gemm *gemm) {
    const int gfx = device->architecture, has_mfma = gfx == 0x90a || gfx >> 4 == 0x94 || gfx >> 4 == 0x95;
    const int has_wmma = (gfx >> 8 == 0x11 || gfx >> 4 == 0x120) && device->lanes == 32;
    if (clmi_is_16_bit(gemm->type) && (has_mfma || has_wmma || (gfx == 0x908 && gemm->type == CLM_HALF)))
        return CLMI_TILINGS(clmi_amd_16_bit);
    return gemm->type == CLM_DOUBLE && has_mfma ? CLMI_TILINGS(clmi_amd_double) : clmi_list_of(NULL, 0);
}

CLMI_SHARED clmi_tiling_list clmi_amd_tilings(const clmi_device *device, const clmi_gemm *gemm) {
    (void)device;
    return clmi_size_of(gemm->type) <= 4 ? CLMI_TILINGS(clmi_amd_float) : clmi_list_of(NULL, 0);
}

#endif
