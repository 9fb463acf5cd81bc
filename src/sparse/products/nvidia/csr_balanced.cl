// The portable kernel, with loads that spare the cache.

#include "ptx.cl"
#include "../csr_balanced.cl"
