/* Element types as data, so that one function serves them all. */

#ifndef CLMI_CORE_BASE_TYPES_H
#define CLMI_CORE_BASE_TYPES_H

#include "base.h"
#include "numbers.h"

CLMI_INLINE int clmi_size_of(clm_type type) {
    static const int sizes[] = {0, 4, 8, 8, 16, 2, 2, 4, 8};
    return sizes[type];
}

CLMI_INLINE int clmi_is_complex(clm_type type) {
    return type == CLM_COMPLEX_FLOAT || type == CLM_COMPLEX_DOUBLE;
}

CLMI_INLINE int clmi_is_double(clm_type type) {
    return type == CLM_DOUBLE || type == CLM_COMPLEX_DOUBLE;
}

CLMI_INLINE int clmi_is_quantised(clm_type type) {
    return type >= CLM_Q8_0 && type <= CLM_Q6_K;
}

CLMI_INLINE int clmi_is_16_bit(clm_type type) {
    return type == CLM_HALF || type == CLM_BFLOAT16;
}

CLMI_INLINE clm_type clmi_real_type(clm_type type) {
    return clmi_is_double(type) ? CLM_DOUBLE : CLM_FLOAT;
}

/* The type in which sums are kept: the prelude's `scalar`. */
CLMI_INLINE clm_type clmi_scalar_type(clm_type type) {
    return clmi_is_16_bit(type) ? CLM_FLOAT : type;
}

/* Holds an alpha or beta of any type exactly. */
typedef clm_complex_double clmi_scalar;

CLMI_INLINE clmi_scalar clmi_scalar_d(double value) {
    const clmi_scalar scalar = {value, 0};
    return scalar;
}

CLMI_INLINE clmi_scalar clmi_scalar_c(clm_complex_float value) {
    const clmi_scalar scalar = {value.re, value.im};
    return scalar;
}

CLMI_INLINE clmi_scalar clmi_scalar_z(clm_complex_double value) {
    return value;
}

CLMI_INLINE int clmi_is_zero(clmi_scalar value) {
    return (clmi_size_bits(value.re) | clmi_size_bits(value.im)) == 0;
}

CLMI_INLINE int clmi_is_one(clmi_scalar value) {
    return clmi_bits_of(value.re) == UINT64_C(1023) << 52 && clmi_size_bits(value.im) == 0;
}

#endif
