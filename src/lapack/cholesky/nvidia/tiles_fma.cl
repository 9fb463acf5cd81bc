// Cholesky in float and complex float, by multiply-adds.

#include "../../../blas/gemm/fma_block.cl"
#include "tiles.cl"
