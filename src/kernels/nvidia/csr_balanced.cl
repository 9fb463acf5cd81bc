// The portable kernel, with loads that spare the cache.

#include "sparse_ptx.cl"
#include "../portable/csr_balanced.cl"
