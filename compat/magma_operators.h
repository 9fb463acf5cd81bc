/* C++'s arithmetic on clMAGMA's complex numbers, among themselves and with reals. */

#ifndef MAGMA_OPERATORS_H
#define MAGMA_OPERATORS_H

#include "magma_types.h"

#ifdef __cplusplus

#define MAGMA_DEFINE_OPERATOR(T, R, P, sign, NAME)                                                           \
    inline T operator sign(T a, T b) {                                                                       \
        return MAGMA_##P##_##NAME(a, b);                                                                     \
    }                                                                                                        \
    inline T operator sign(T a, R b) {                                                                       \
        return a sign MAGMA_##P##_MAKE(b, 0);                                                                \
    }                                                                                                        \
    inline T operator sign(R a, T b) {                                                                       \
        return MAGMA_##P##_MAKE(a, 0) sign b;                                                                \
    }                                                                                                        \
    inline T &operator sign##=(T &a, T b) {                                                                  \
        return a = a sign b;                                                                                 \
    }                                                                                                        \
    inline T &operator sign##=(T &a, R b) {                                                                  \
        return a = a sign b;                                                                                 \
    }

#define MAGMA_DEFINE_OPERATORS(T, R, P)                                                                      \
    MAGMA_DEFINE_OPERATOR(T, R, P, +, ADD)                                                                   \
    MAGMA_DEFINE_OPERATOR(T, R, P, -, SUB)                                                                   \
    MAGMA_DEFINE_OPERATOR(T, R, P, *, MUL)                                                                   \
    MAGMA_DEFINE_OPERATOR(T, R, P, /, DIV)                                                                   \
    inline T operator-(T a) {                                                                                \
        return MAGMA_##P##_NEGATE(a);                                                                        \
    }                                                                                                        \
    inline bool operator==(T a, T b) {                                                                       \
        return MAGMA_##P##_EQUAL(a, b);                                                                      \
    }                                                                                                        \
    inline bool operator==(T a, R b) {                                                                       \
        return a.x == b && a.y == 0;                                                                         \
    }                                                                                                        \
    inline bool operator==(R a, T b) {                                                                       \
        return b == a;                                                                                       \
    }                                                                                                        \
    inline bool operator!=(T a, T b) {                                                                       \
        return !(a == b);                                                                                    \
    }                                                                                                        \
    inline bool operator!=(T a, R b) {                                                                       \
        return !(a == b);                                                                                    \
    }                                                                                                        \
    inline bool operator!=(R a, T b) {                                                                       \
        return !(a == b);                                                                                    \
    }                                                                                                        \
    inline R fabs(T a) {                                                                                     \
        return MAGMA_##P##_ABS(a);                                                                           \
    }

#define MAGMA_DEFINE_PARTS(T, R, P)                                                                          \
    inline R real(T a) {                                                                                     \
        return MAGMA_##P##_REAL(a);                                                                          \
    }                                                                                                        \
    inline R imag(T a) {                                                                                     \
        return (void)a, MAGMA_##P##_IMAG(a);                                                                 \
    }                                                                                                        \
    inline R abs1(T a) {                                                                                     \
        return MAGMA_##P##_ABS1(a);                                                                          \
    }                                                                                                        \
    inline T conj(T a) {                                                                                     \
        return MAGMA_##P##_CNJG(a);                                                                          \
    }

MAGMA_DEFINE_OPERATORS(magmaFloatComplex, float, C)
MAGMA_DEFINE_OPERATORS(magmaDoubleComplex, double, Z)
MAGMA_DEFINE_PARTS(float, float, S)
MAGMA_DEFINE_PARTS(double, double, D)
MAGMA_DEFINE_PARTS(magmaFloatComplex, float, C)
MAGMA_DEFINE_PARTS(magmaDoubleComplex, double, Z)

#endif

#endif
