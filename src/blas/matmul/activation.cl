// The activations. GELU and its form with tanh are those of Hendrycks and Gimpel, "Gaussian error linear
// units" (2016).
//
// The smooth ones are x p(x) with p(x) + p(-x) = 1, and so max(x, 0) - |x| p(-|x|). That form cannot
// overflow, and keeps its accuracy in the negative tail. NaN stays NaN, and minus infinity gives zero.

#include "../../core/program/prelude.cl"

// These are the values of clm_activation.
enum { IDENTITY, RELU, GELU, GELU_TANH, SILU };

#if IS_DOUBLE
#define CONSTANT(digits) digits
#else
#define CONSTANT(digits) digits##f
#endif
#define LOG2_E CONSTANT(1.4426950408889634)

// A GPU's own functions are far more exact than 16 bits, and take one instruction each.
#define IS_ROUGH (OUTPUT_TYPE >= TYPE_HALF && !ON_CPU)

// For a power that is not positive.
INLINE real two_to_the(real power) {
#if IS_ROUGH
    return native_exp2(power);
#elif ON_CPU && !IS_DOUBLE
    // PoCL's function takes as long as a whole sum of a layer. Adding 1.5 times 2^23 rounds to a whole
    // number, which is left in the low bits. The polynomial is a fit of (2^rest - 1) / rest.
    const float held = power < -127 ? -127 : power, whole = held + 0x1.8p23f,
                rest = held - (whole - 0x1.8p23f);
    float slope = 0.000154697307f * rest + 0.00133908622f;
    slope = ((slope * rest + 0.00961803086f) * rest + 0.0555035695f) * rest + 0.240226507f;
    slope = slope * rest + 0.693147182f;
    return (slope * rest + 1) * as_float((as_uint(whole) + 127) << 23);
#else
    return exp2(power);
#endif
}

INLINE real reciprocal(real x) {
#if IS_ROUGH
    return native_recip(x);
#else
    return lone_quotient(1, x);
#endif
}

// The polynomials are minimax fits.
INLINE real normal_tail(real size) {
#if OUTPUT_TYPE >= TYPE_HALF
    // Up to 5.75, this has a relative error of 4e-6. Beyond that, it and the tail are less than 5e-9.
    float power = -1.8253298e-06f * size + 6.1436902e-05f;
    power = ((power * size - 0.00092946465f) * size + 0.0085045071f) * size - 0.05395465f;
    return two_to_the(((power * size - 0.45846843f) * size - 1.1512499f) * size - 0.99999535f);
#elif IS_DOUBLE
    return erfc(size * M_SQRT1_2) / 2;
#else
    const float t = reciprocal(1 + 0.35f * size);
    float power = 0.0906164423f * t - 0.700522363f;
    power = ((power * t + 1.96247363f) * t - 2.45334721f) * t + 1.19661367f;
    power = ((power * t - 0.32523796f) * t + 0.63673979f) * t + 1.43251646f;
    power = power * t - 2.83985257f;
    return t * two_to_the(power - LOG2_E / 2 * size * size);
#endif
}

INLINE real logistic_tail(real size) {
    const real small = two_to_the(-LOG2_E * size);
    return small * reciprocal(1 + small);
}

INLINE real activation(int kind, real x) {
    const real positive = x < 0 ? 0 : x, size = fabs(x) < 1000 ? fabs(x) : 1000;
    if (kind == RELU)
        return positive;
    if (kind == GELU)
        return positive - size * normal_tail(size);
    const real slope =
        kind == SILU ? 1 : CONSTANT(1.5957691216057307) + CONSTANT(0.071354816272600249) * size * size;
    return positive - size * logistic_tail(slope * size);
}
