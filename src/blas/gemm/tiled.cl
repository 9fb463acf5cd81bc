// gemm by multiply-adds from local memory, for any GPU.

#include "fma_block.cl"
#include "staging.cl"

KERNEL void gemm_tiled(GEMM_PARAMETERS) {
    STAGE_MEMORY(memory);
    compute_tile(unpack_problem(packed, a, b, c), alpha, beta, memory);
}
