// trsm in double and complex double, on the tensor cores.

#include "../../gemm/nvidia/mma_block.cl"
#include "trsm.cl"
