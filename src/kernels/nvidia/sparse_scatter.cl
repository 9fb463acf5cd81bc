// The portable kernel, with the hardware's floating-point atomics.

#include "sparse_ptx.cl"
#include "../portable/sparse_scatter.cl"
