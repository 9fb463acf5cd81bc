// Converts columns of real numbers from TYPE to OUTPUT_TYPE. A work-group has a run of one column.

#include "../../core/program/halves.cl"

#if OUTPUT_TYPE == TYPE_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double output;
#elif OUTPUT_TYPE == TYPE_FLOAT
typedef float output;
#else
typedef ushort output;
#endif

// Rounding twice to nearest can go wrong. So of the two floats around an inexact number, this takes the odd
// one, which is never halfway between two 16-bit numbers.
INLINE float to_odd_float(real x) {
    const float nearest = x;
    const bool is_exact = SIZE_BITS((real)nearest) == SIZE_BITS(x) || isnan(x);
    return is_exact ? nearest : as_float((as_int(nearest) - (SIZE_BITS((real)nearest) > SIZE_BITS(x))) | 1);
}

KERNEL void matrix_convert(long m, global const element *a, long a_offset, long lda, global output *b,
                           long b_offset, long ldb) {
    const long runs = (m + RUN - 1) / RUN, col = get_group_id(0) / runs, first = get_group_id(0) % runs * RUN;
    for (long i = first + get_local_id(0); i < min(first + RUN, m); i += GROUP) {
        const real x = load_element(a + a_offset + col * lda + i);
        global output *target = b + b_offset + col * ldb + i;
#if OUTPUT_TYPE == TYPE_HALF
        vstore_half_rte(to_odd_float(x), 0, (global half *)target);
#elif OUTPUT_TYPE == TYPE_BFLOAT16
        *target = to_bfloat16(to_odd_float(x));
#else
        *target = x;
#endif
    }
}
