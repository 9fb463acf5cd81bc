// The factorisations divide a column by its pivot through one reciprocal.

#include "../../core/program/batch.cl"

#if IS_DOUBLE
#define LEAST_NORMAL DBL_MIN
#else
#define LEAST_NORMAL FLT_MIN
#endif

// The reciprocal of a subnormal pivot can overflow, so it and its column are first scaled up, which is exact.
INLINE real pivot_boost(scalar pivot) {
    return abs1(pivot) < LEAST_NORMAL ? (real)0x1p60f : 1;
}
