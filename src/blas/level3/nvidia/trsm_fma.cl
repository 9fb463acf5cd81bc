// trsm in float and complex float, by multiply-adds.

#include "../../gemm/fma_block.cl"
#include "trsm.cl"
