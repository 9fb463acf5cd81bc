// Cholesky in double and complex double, on the tensor cores.

#include "../../../blas/gemm/nvidia/mma_block.cl"
#include "tiles.cl"
