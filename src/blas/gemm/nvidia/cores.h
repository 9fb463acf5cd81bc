/* The tilings of half on compute capability 7.0 and 7.5. The costs are estimates. */

#ifndef CLMI_BLAS_GEMM_NVIDIA_CORES_H
#define CLMI_BLAS_GEMM_NVIDIA_CORES_H

#include "../../../core/core.h"
#include "../cores.h"
#include "../problem.h"
#include "../tilings.h"

static const clmi_engine clmi_nvidia_cores =
    CLMI_CORES_ENGINE(clmi_nvidia7_family, clmi_blas_gemm_nvidia_cores_cl);

/* clang-format off */
static const clmi_tiling clmi_nvidia7_half[] = {
    {&clmi_nvidia_cores, CLMI_TILE(128, 128, 32), CLMI_WARPS(2, 4), CLMI_STAGES(2), CLMI_COST( 500, 2500,  1)},
    {&clmi_nvidia_cores, CLMI_TILE( 32,  32, 32), CLMI_WARPS(2, 2), CLMI_STAGES(2), CLMI_COST( 200,  500,  6)}};
/* clang-format on */

/* The GTX 16 series has the instruction without the cores, and is slower with it than with multiply-adds. */
CLMI_SHARED clmi_tiling_list clmi_nvidia7_tilings(const clmi_device *device, const clmi_gemm *gemm) {
    return gemm->type == CLM_HALF && !strstr(device->info.name, "GTX") ? CLMI_TILINGS(clmi_nvidia7_half)
                                                                       : clmi_list_of(NULL, 0);
}

#endif
