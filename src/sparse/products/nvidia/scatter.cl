// The portable kernel, with the hardware's floating-point atomics.

#include "ptx.cl"
#include "../scatter.cl"
