/* The shared library that the package loads with ctypes. */

#define CLMAGMA_LITE_IMPLEMENTATION
#include "clmagma_lite.h"
