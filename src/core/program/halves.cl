// Reading and writing the 16-bit types.

#include "prelude.cl"

INLINE scalar load_element(global const element *source) {
#if TYPE == TYPE_HALF
    return vload_half(0, (global const half *)source);
#elif TYPE == TYPE_BFLOAT16
    return as_float((uint)*source << 16);
#else
    return *source;
#endif
}

// Rounds to nearest even. A NaN is not rounded, since the carry could make it infinite.
INLINE ushort to_bfloat16(float value) {
    const uint bits = as_uint(value);
    return isnan(value) ? (ushort)(bits >> 16 | 0x40) : (ushort)((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}
