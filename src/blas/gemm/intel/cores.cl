// gemm on Intel's matrix engines.

#include "cores_layout.cl"
#include "cores_mma.cl"
#include "../cores_block.cl"
#include "../staging.cl"

KERNEL void gemm_cores(GEMM_PARAMETERS) {
    STAGE_MEMORY(memory);
    compute_tile(unpack_problem(packed, a, b, c), alpha, beta, memory);
}
