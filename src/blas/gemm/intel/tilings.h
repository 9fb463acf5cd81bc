/* Intel's tilings. The costs are estimates. */

#ifndef CLMI_BLAS_GEMM_INTEL_TILINGS_H
#define CLMI_BLAS_GEMM_INTEL_TILINGS_H

#include "../../../core/core.h"
#include "../cores.h"
#include "../portable.h"
#include "../problem.h"
#include "../tilings.h"

static const clmi_engine clmi_intel_cores =
    CLMI_CORES_ENGINE(clmi_intel_family, clmi_blas_gemm_intel_cores_cl);

/* clang-format off */
static const clmi_tiling clmi_intel_16_bit[] = {
    {&clmi_intel_cores, CLMI_TILE( 64,  64, 32), CLMI_WARPS(4, 2), CLMI_STAGES(2), CLMI_COST( 500, 1000,  3)},
    {&clmi_intel_cores, CLMI_TILE( 32,  32, 32), CLMI_WARPS(2, 1), CLMI_STAGES(2), CLMI_COST( 250,  500,  6)}};
/* Chips with subgroups of 8 emulate 64-bit addresses, which take a third of the loop without local memory. */
static const clmi_tiling clmi_intel_narrow_float[] = {
    {&clmi_tiled,       CLMI_TILE(128,  64,  8), CLMI_WARPS(4, 2), CLMI_STAGES(2), CLMI_COST( 160, 1000,  4)},
    {&clmi_tiled,       CLMI_TILE( 64,  64,  8), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST( 145,  500,  5)},
    {&clmi_unstaged,    CLMI_TILE( 64,  64,  4), CLMI_WARPS(2, 2), CLMI_STAGES(0), CLMI_RARE(  90,  500,  5)},
    {&clmi_tiled,       CLMI_TILE( 32,  16,  8), CLMI_WARPS(1, 1), CLMI_STAGES(2), CLMI_COST( 100,  100, 23)}};
/* clang-format on */

CLMI_SHARED clmi_tiling_list clmi_intel_tilings(const clmi_device *device, const clmi_gemm *gemm) {
    if (clmi_is_16_bit(gemm->type) && device->has_matrix_extension)
        return CLMI_TILINGS(clmi_intel_16_bit);
    return clmi_size_of(gemm->type) <= 4 && device->lanes == 8 ? CLMI_TILINGS(clmi_intel_narrow_float)
                                                               : clmi_list_of(NULL, 0);
}

#endif
