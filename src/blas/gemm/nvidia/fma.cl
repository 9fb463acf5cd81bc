// gemm in float and complex float, by multiply-adds on asynchronously copied tiles.

#include "../fma_block.cl"
#include "pipelined.cl"

KERNEL void gemm_fma(GEMM_PARAMETERS, ENGINE_PARAMETERS) {
    STAGE_MEMORY(stages);
    compute_tile(unpack_problem(packed, a, b, c), alpha, beta, counters, space + space_offset, stages);
}
