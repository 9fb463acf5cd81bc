#include "numbers.h"

#include <string.h>

static const struct {
    char letter;
    size_t size;
    int mantissa_bits;
} type_facts[] = {{'?', 0, 0},  {'s', 4, 24}, {'d', 8, 53}, {'c', 8, 24}, {'z', 16, 53},
                  {'h', 2, 11}, {'b', 2, 8},  {'i', 4, 31}, {'l', 8, 63}};

char type_letter(clm_type type) {
    return type_facts[type].letter;
}

size_t type_size(clm_type type) {
    return type_facts[type].size;
}

int type_is_complex(clm_type type) {
    return type == CLM_COMPLEX_FLOAT || type == CLM_COMPLEX_DOUBLE;
}

clm_type type_real(clm_type type) {
    return type == CLM_COMPLEX_FLOAT ? CLM_FLOAT : type == CLM_COMPLEX_DOUBLE ? CLM_DOUBLE : type;
}

long double type_epsilon(clm_type type) {
    return 1.0L / (long double)((uint64_t)1 << type_facts[type].mantissa_bits);
}

/* Half and bfloat16 differ only in how many of their 15 bits are the fraction. */
static uint16_t encode_16_bits(long double value, int fraction_bits) {
    const int bias = (1 << (14 - fraction_bits)) - 1, infinity = (2 * bias + 1) << fraction_bits;
    const int sign = signbit(value) ? 0x8000 : 0;
    if (!isfinite(value))
        return (uint16_t)(isnan(value) ? 0x7fff : sign | infinity);
    const int exponent = fabsl(value) < ldexpl(1, 1 - bias) ? 1 - bias : ilogbl(value);
    const long bits = ((long)(exponent + bias - 1) << fraction_bits) +
                      lrintl(ldexpl(fabsl(value), fraction_bits - exponent));
    return (uint16_t)(sign | (bits < infinity ? bits : infinity));
}

static long double decode_16_bits(uint16_t bits, int fraction_bits) {
    const int bias = (1 << (14 - fraction_bits)) - 1, field = (bits & 0x7fff) >> fraction_bits;
    const int fraction = bits & ((1 << fraction_bits) - 1);
    long double magnitude = fraction ? NAN : INFINITY;
    if (field == 0)
        magnitude = ldexpl(fraction, 1 - bias - fraction_bits);
    else if (field <= 2 * bias)
        magnitude = ldexpl(fraction + (1 << fraction_bits), field - bias - fraction_bits);
    return bits & 0x8000 ? -magnitude : magnitude;
}

typedef union any_number {
    float f32[2];
    double f64[2];
    uint16_t bits16;
    int32_t i32;
    int64_t i64;
} any_number;

void store_number(clm_type type, void *target, wide value) {
    any_number number;
    if (type_real(type) == CLM_FLOAT) {
        number.f32[0] = (float)creall(value);
        number.f32[1] = (float)cimagl(value);
    } else if (type_real(type) == CLM_DOUBLE) {
        number.f64[0] = (double)creall(value);
        number.f64[1] = (double)cimagl(value);
    } else if (type == CLM_INT32) {
        number.i32 = (int32_t)creall(value);
    } else if (type == CLM_INT64) {
        number.i64 = (int64_t)creall(value);
    } else {
        number.bits16 = encode_16_bits(creall(value), type_facts[type].mantissa_bits - 1);
    }
    memcpy(target, &number, type_size(type));
}

wide load_number(clm_type type, const void *source) {
    any_number number;
    memset(&number, 0, sizeof number);
    memcpy(&number, source, type_size(type));
    if (type_real(type) == CLM_FLOAT)
        return wide_of(number.f32[0], number.f32[1]);
    if (type_real(type) == CLM_DOUBLE)
        return wide_of(number.f64[0], number.f64[1]);
    if (type == CLM_INT32 || type == CLM_INT64)
        return (long double)(type == CLM_INT32 ? number.i32 : number.i64);
    return decode_16_bits(number.bits16, type_facts[type].mantissa_bits - 1);
}

const void *narrowed(clm_type type, wide value) {
    static any_number ring[16];
    static unsigned next;
    any_number *slot = &ring[next++ % COUNT(ring)];
    store_number(type, slot, value);
    return slot;
}

wide round_to(clm_type type, wide value) {
    any_number number;
    store_number(type, &number, value);
    return load_number(type, &number);
}

wide random_number(clm_type type) {
    const long double re = (long double)(int64_t)random_bits() * 0x1p-63L;
    return round_to(type, wide_of(re, (long double)(int64_t)random_bits() * 0x1p-63L));
}

wide random_factor(clm_type type) {
    const clm_int kind = random_between(-1, 6);
    return kind <= 1 ? (wide)kind : 2 * random_number(type);
}
