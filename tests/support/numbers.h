/* One wide number type for references in every precision, and one way to call a routine in any of them. */

#ifndef NUMBERS_H
#define NUMBERS_H

#include <complex.h>
#include <math.h>

#include "harness.h"

typedef long double complex wide;

static inline wide wide_of(long double re, long double im) {
    const union {
        long double parts[2];
        wide value;
    } number = {{re, im}};
    return number.value;
}

/* Much faster than the compiler's product, which tends to infinities. */
static inline wide wide_mul(wide a, wide b) {
    return wide_of(creall(a) * creall(b) - cimagl(a) * cimagl(b),
                   creall(a) * cimagl(b) + cimagl(a) * creall(b));
}

static inline long double wide_abs1(wide x) {
    return fabsl(creall(x)) + fabsl(cimagl(x));
}

char type_letter(clm_type type);
size_t type_size(clm_type type);
int type_is_complex(clm_type type);
clm_type type_real(clm_type type);

/* The unit roundoff: 2^-24 for float. */
long double type_epsilon(clm_type type);

void store_number(clm_type type, void *target, wide value);
wide load_number(clm_type type, const void *source);
wide round_to(clm_type type, wide value);

/* Parts in (-1, 1) that fill the type's mantissa. */
wide random_number(clm_type type);

/* An alpha or beta: now and then 0, 1 or -1. */
wide random_factor(clm_type type);

/* `value` as that type, in storage that lasts for the next several calls. */
const void *narrowed(clm_type type, wide value);

/* In the arguments of the CALL macros, these give a scalar of the routine's type or of its real type. */
#define SCALAR(value) (*(const call_scalar *)narrowed(call_type, value))
#define REAL(value) (*(const call_real *)narrowed(type_real(call_type), value))

#define CALL_IF(type, wanted, T, R, function, ...)                                                           \
    __extension__({                                                                                          \
        typedef T call_scalar __attribute__((unused));                                                       \
        typedef R call_real __attribute__((unused));                                                         \
        const clm_type call_type = (wanted);                                                                 \
        (type) == call_type ? function(__VA_ARGS__) : CLM_OK;                                                \
    })

/* Calls the one of two or four functions that suits `type`, and gives its status. */
#define CALL_REAL_NAMED(type, s, d, ...)                                                                     \
    (CALL_IF(type, CLM_FLOAT, float, float, s, __VA_ARGS__) |                                                \
     CALL_IF(type, CLM_DOUBLE, double, double, d, __VA_ARGS__))
#define CALL_COMPLEX_NAMED(type, c, z, ...)                                                                  \
    (CALL_IF(type, CLM_COMPLEX_FLOAT, clm_complex_float, float, c, __VA_ARGS__) |                            \
     CALL_IF(type, CLM_COMPLEX_DOUBLE, clm_complex_double, double, z, __VA_ARGS__))
#define CALL_NAMED(type, s, d, c, z, ...)                                                                    \
    (CALL_REAL_NAMED(type, s, d, __VA_ARGS__) | CALL_COMPLEX_NAMED(type, c, z, __VA_ARGS__))

/* CALL(type, gemm, h, ...) calls clm_sgemm, clm_dgemm, clm_cgemm or clm_zgemm. */
#define CALL(type, name, ...)                                                                                \
    CALL_NAMED(type, clm_s##name, clm_d##name, clm_c##name, clm_z##name, __VA_ARGS__)
#define CALL_REAL(type, name, ...) CALL_REAL_NAMED(type, clm_s##name, clm_d##name, __VA_ARGS__)
#define CALL_COMPLEX(type, name, ...) CALL_COMPLEX_NAMED(type, clm_c##name, clm_z##name, __VA_ARGS__)

#endif
