// gemm in double, complex double and TF32, on the tensor cores.

#include "mma_block.cl"
#include "pipeline.cl"

KERNEL void gemm_mma(GEMM_PARAMETERS) {
    STAGE_MEMORY(stages);
    compute_tile(unpack_problem(packed, a, b, c), alpha, beta, stages);
}
