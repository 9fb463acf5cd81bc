// gemm in float and complex float, by multiply-adds on asynchronously copied tiles.

#include "../fma_block.cl"
#include "pipeline.cl"

KERNEL void gemm_fma(GEMM_PARAMETERS) {
    STAGE_MEMORY(stages);
    compute_tile(unpack_problem(packed, a, b, c), alpha, beta, stages);
}
