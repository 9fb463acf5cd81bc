/* CLBlast's conversions between float and half on the host. As there, a float is rounded towards zero. */

#ifndef CLBLAST_HALF_H_
#define CLBLAST_HALF_H_

#include <stdint.h>
#include <string.h>

typedef unsigned short half;

static inline half FloatToHalf(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const uint32_t sign = bits >> 16 & 0x8000, size = bits & 0x7fffffff;
    if (size >= 143U << 23)
        return (half)(sign | (size > 255U << 23 ? 0x7e00 : 0x7c00));
    if (size < 113U << 23)
        return (half)(sign | (uint32_t)((sign ? -value : value) * 16777216.0F));
    return (half)(sign | (size - (112U << 23)) >> 13);
}

static inline float HalfToFloat(half value) {
    const uint32_t size = value & 0x7fffU, bits = (size << 13) + ((size >= 0x7c00 ? 224U : 112U) << 23);
    float result = (float)size / 16777216.0F;
    if (size >= 0x400)
        memcpy(&result, &bits, sizeof result);
    return value & 0x8000 ? -result : result;
}

#endif
