// A run is WIDTH neighbouring reals in one vector, from memory of any floating-point type.

#include "../../core/program/prelude.cl"

// The kernel that adds up partial sums gets this file through a layer, and has no use for it.
#ifndef WIDTH
#define WIDTH 4
#endif

#define JOINED(name, width) name##width
#define WITH_WIDTH(name, width) JOINED(name, width)
#define WIDE(name) WITH_WIDTH(name, WIDTH)

// On a GPU, the source must be aligned to the size of the whole vector.
#if ON_CPU
#define LOAD_WIDE(type, source) WIDE(vload)(0, (global const type *)(source))
#else
#define LOAD_WIDE(type, source) *(global const WIDE(type) *)(source)
#endif

#if IS_DOUBLE
typedef WIDE(double) run;
#define load_run(type, source) LOAD_WIDE(double, source)
#define load_one(type, source) *(global const element *)(source)
#else
typedef WIDE(float) run;

INLINE run load_run(int type, global const void *source) {
    if (type < TYPE_HALF)
        return LOAD_WIDE(float, source);
#if WIDTH == 16 && defined(POCL_DEVICE_ADDRESS_BITS) && defined(__AVX512F__)
    // PoCL's own function takes three instructions for this one.
    if (type == TYPE_HALF)
        return __builtin_ia32_vcvtph2ps512_mask(LOAD_WIDE(short, source), (run)(0), -1, 4);
#endif
    if (ON_CPU && type == TYPE_HALF)
        return WIDE(vload_half)(0, (global const half *)source);
#if WIDTH >= 8 && !ON_CPU
    // NVIDIA's compiler would load only four shorts at a time.
    WIDE(ushort) bits;
#if WIDTH == 8
    const uint4 words = *(global const uint4 *)source;
    bits.even = convert_ushort4(words), bits.odd = convert_ushort4(words >> 16);
#else
    const uint8 words = *(global const uint8 *)source;
    bits.even = convert_ushort8(words), bits.odd = convert_ushort8(words >> 16);
#endif
#else
    const WIDE(ushort) bits = LOAD_WIDE(ushort, source);
#endif
    return type == TYPE_HALF ? WIDE(vload_half)(0, (const half *)&bits)
                             : WIDE(as_float)(WIDE(convert_uint)(bits) << 16);
}

INLINE float half_of(ushort bits) {
    // PoCL uses the processor's own conversion only for vectors.
    const ushort4 four = bits;
    return ON_CPU ? vload_half4(0, (const half *)&four).x : vload_half(0, (const half *)&bits);
}

INLINE scalar load_one(int type, global const void *source) {
    if (type < TYPE_HALF)
        return *(global const element *)source;
    const ushort bits = *(global const ushort *)source;
    return type == TYPE_BFLOAT16 ? as_float((uint)bits << 16) : half_of(bits);
}
#endif

// Weights are of WEIGHT_TYPE. They come in blocks, and are read in units of RUNS runs. blocks.cl has the same
// names for the quantised types.
#define IS_QUANTISED (WEIGHT_TYPE > TYPE_BFLOAT16)
#if !IS_QUANTISED
#define BLOCK_LENGTH 1
#define BLOCK_BYTES (WEIGHT_TYPE == TYPE ? ELEMENT_BYTES : 2)
#define RUNS 1
#define start_of_run(unit, number) ((unit)*SPAN)
#define load_unit(runs, line, unit) runs[0] = load_run(WEIGHT_TYPE, line + (unit)*SPAN * BLOCK_BYTES)
#endif

// The elements of a run.
#define SPAN (IS_COMPLEX ? WIDTH / 2 : WIDTH)

#define weights_at(first, index) ((global const uchar *)(first) + (ulong)(index) / BLOCK_LENGTH * BLOCK_BYTES)
