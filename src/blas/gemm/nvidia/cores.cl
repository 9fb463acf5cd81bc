// gemm on the tensor cores of compute capability 7.0 and 7.5, in half.

#include "cores_layout.cl"
#include "cores_mma.cl"
#include "../cores_block.cl"
#include "../staging.cl"

KERNEL void gemm_cores(GEMM_PARAMETERS) {
    STAGE_MEMORY(memory);
    compute_tile(unpack_problem(packed, a, b, c), alpha, beta, memory);
}
