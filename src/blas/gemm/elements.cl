// What all gemm kernels share: the type of C, and the last step, C = alpha sum + beta C.
//
// The host defines OUTPUT_TYPE, which differs from TYPE only for 16-bit inputs with a float result.
//
// clm_matmul puts a layer before this, which adds levels to the batch, and a bias and an activation to the
// last step. A kernel finds its matrices through steps_to, and finishes each result by the ending of its
// place in C. In a plain gemm they vanish.

#include "../../core/program/halves.cl"
#include "enums.h"

#ifndef IS_FUSED
#define FUSION_PARAMETERS
#define FUSION 0
typedef int fusion, ending;
#define steps_to(f, operand, batch) (batch)
#define ending_at(f, batch, row, col) 0
#define biased(e, x) (x)
#define activates(e) 0
#define activated(e, x) (x)
#endif

// A kernel that takes any strides begins with these.
#define STRIDED_PARAMETERS                                                                                   \
    long m, long n, long k, long batch_count, scalar alpha, MATRIX(a), long a_step, MATRIX(b), long b_step,  \
        scalar beta, global output *c, long c_offset, long ldc, long c_step, int conjugate_a,                \
        int conjugate_b, int part

#define OUTPUT_IS_16_BIT (OUTPUT_TYPE == TYPE_HALF || OUTPUT_TYPE == TYPE_BFLOAT16)

#if IS_16_BIT && !OUTPUT_IS_16_BIT
typedef float output;
#else
typedef element output;
#endif

INLINE scalar load_output(global const output *source) {
#if OUTPUT_IS_16_BIT
    return load_element(source);
#else
    return *source;
#endif
}

INLINE void store_output(global output *target, scalar value) {
#if OUTPUT_TYPE == TYPE_HALF
    vstore_half_rte(value, 0, (global half *)target);
#elif OUTPUT_TYPE == TYPE_BFLOAT16
    *target = to_bfloat16(value);
#else
    *target = value;
#endif
}

// With beta = 0 the target is not read.
INLINE scalar before_activation(global const output *target, scalar alpha, scalar sum, scalar beta,
                                ending e) {
    const scalar product = biased(e, scaled(alpha, sum));
    return is_zero(beta) ? product : product + scaled(beta, load_output(target));
}

INLINE void update_output(global output *target, scalar alpha, scalar sum, scalar beta, ending e) {
    store_output(target, activated(e, before_activation(target, alpha, sum, beta, e)));
}

// 16 bytes of scalars: the widest access that GPUs make in one instruction.
#if IS_DOUBLE
typedef double2 chunk;
#else
typedef float4 chunk;
#endif
#define CHUNK ((IS_DOUBLE ? 2 : 4) / (IS_COMPLEX ? 2 : 1))

INLINE void unpack_chunk(scalar *values, chunk packed) {
#if CHUNK == 1
    values[0] = packed;
#elif CHUNK == 2
    values[0] = packed.lo, values[1] = packed.hi;
#else
    values[0] = packed.x, values[1] = packed.y, values[2] = packed.z, values[3] = packed.w;
#endif
}

INLINE chunk pack_chunk(const scalar *values) {
#if CHUNK == 1
    return values[0];
#elif CHUNK == 2
    return (chunk)(values[0], values[1]);
#else
    return (chunk)(values[0], values[1], values[2], values[3]);
#endif
}
