// Decodes ggml's quantised blocks, as ggml-common.h lays them out, into the units of runs.cl.
//
// In each format, WIDTH neighbouring bytes belong to two runs of weights that lie GAP apart. Those are a
// unit.
//
//   Q8_0  half d, 32 signed bytes q                                   d q
//   Q4_0  half d, 16 bytes of two q each                              d (q - 8)
//   Q4_K  halves d and dmin, 12 bytes of scales and mins, 128 of q    d scale q - dmin min
//   Q6_K  128 bytes of low bits, 64 of high bits, 16 scales, half d   d scale (q - 32)

#include "runs.cl"

#define TYPE_Q8_0 9
#define TYPE_Q4_0 10
#define TYPE_Q4_K 11
#define TYPE_Q6_K 12

#if IS_QUANTISED
#define BY_FORMAT(q8_0, q4_0, q4_k, q6_k)                                                                    \
    (WEIGHT_TYPE == TYPE_Q8_0   ? q8_0                                                                       \
     : WEIGHT_TYPE == TYPE_Q4_0 ? q4_0                                                                       \
     : WEIGHT_TYPE == TYPE_Q4_K ? q4_k                                                                       \
                                : q6_k)
#define BLOCK_LENGTH BY_FORMAT(32, 32, 256, 256)
#define BLOCK_BYTES BY_FORMAT(34, 18, 144, 210)
#define GAP BY_FORMAT(16, 16, 32, 64)
#define RUNS 2

// A kernel may bring the blocks into local memory first.
#ifdef WEIGHTS_ARE_STAGED
#define STORED local const
#else
#define STORED global const
#endif

// Each lane has a byte. On a GPU two lanes hold the same two bytes, and the odd one has the second of them.
typedef WIDE(uint) bytes;

INLINE uint start_of_run(uint unit, int number) {
    return (unit * WIDTH / GAP * 2 + number) * GAP + unit * WIDTH % GAP;
}

// Only Q4_K's blocks are aligned to more than two bytes.
INLINE bytes load_bytes(STORED uchar *source) {
#if ON_CPU
    return WIDE(convert_uint)(WIDE(vload)(0, source));
#else
    union {
        uint4 four;
        uint2 two;
        uint of[4];
    } words;
    if (WEIGHT_TYPE == TYPE_Q4_K && WIDTH == 16)
        words.four = *(STORED uint4 *)source;
    else if (WEIGHT_TYPE == TYPE_Q4_K)
        words.two = WIDTH == 8 ? *(STORED uint2 *)source : *(STORED uint *)source;
    bytes loaded;
    EACH (i, WIDTH)
        ((uint *)&loaded)[i] =
            WEIGHT_TYPE == TYPE_Q4_K ? words.of[i / 4] >> i / 2 % 2 * 16 : ((STORED ushort *)source)[i / 2];
    return loaded;
#endif
}

// The field `mask` << `shift` of each byte, less `centre`. A GPU converts integers slowly. So there the field
// stays where it is, in a float whose exponent makes the field's lowest bit worth 1.
INLINE run centred(bytes q, uint shift, uint mask, int centre, uint two_to_23) {
#if ON_CPU
    return WIDE(convert_float)(WIDE(as_int)(q >> shift & mask) - centre);
#else
    bytes place = shift;
    place.odd += 8;
    return WIDE(as_float)((q & (bytes)(mask) << place) | (two_to_23 - (place << 23))) -
           (WIDE(as_float)(0x4b000000 - (place << 23)) + centre);
#endif
}

INLINE void load_unit(run runs[RUNS], STORED uchar *line, uint unit) {
    STORED uchar *block = line + (size_t)(unit / (BLOCK_LENGTH / RUNS / WIDTH)) * BLOCK_BYTES;
    const uint byte = unit * WIDTH % (BLOCK_LENGTH / RUNS);
    // The shift is 0. A GPU's instruction holds only one constant, so as a variable this saves one for each
    // weight.
    const uint two_to_23 = 0x4b000000 >> get_work_dim() / 4;
#if WEIGHT_TYPE == TYPE_Q4_K
    // `six_bits` has the scales of both runs and then their mins. The last four runs of a block keep their
    // top bits in those of the first four. NVIDIA's compiler would make a choice here into two copies of the
    // loop.
#if ON_CPU
    const uint4 head = as_uint4(vload8(0, (STORED ushort *)block));
#else
    const uint4 head = *(STORED uint4 *)block;
#endif
    const uint3 own = head.yzw >> byte / 32 % 2 * 16 & 0xffff;
    const uint early = own.x | own.y << 16, is_late = byte / 64;
    const uint six_bits =
        (bitselect(early, own.z | own.z << 12, -is_late) & 0x0f0f0f0f) | (early >> 2 * is_late & 0x30303030);
    const float d = half_of(head.x), dmin = half_of(head.x >> 16);
    const bytes q = load_bytes(block + 16 + byte);
    runs[0] = d * (six_bits & 255) * centred(q, 0, 15, 0, two_to_23) - dmin * (six_bits >> 16 & 255);
    runs[1] = d * (six_bits >> 8 & 255) * centred(q, 4, 15, 0, two_to_23) - dmin * (six_bits >> 24);
#else
    const float d = half_of(*(STORED ushort *)(block + BY_FORMAT(0, 0, 0, 208)));
#endif
#if WEIGHT_TYPE == TYPE_Q8_0
    runs[0] = d * centred(load_bytes(block + 2 + byte) ^ 0x8080, 0, 255, 128, two_to_23);
    runs[1] = d * centred(load_bytes(block + 18 + byte) ^ 0x8080, 0, 255, 128, two_to_23);
#elif WEIGHT_TYPE == TYPE_Q4_0
    const bytes q = load_bytes(block + 2 + byte);
    runs[0] = d * centred(q, 0, 15, 8, two_to_23);
    runs[1] = d * centred(q, 4, 15, 8, two_to_23);
#elif WEIGHT_TYPE == TYPE_Q6_K
    STORED char *scales = (STORED char *)block + 192 + byte / 64 * 8 + byte % 64 / 16;
    const bytes low = load_bytes(block + byte),
                high = load_bytes(block + 128 + byte / 64 * 32 + byte % 32) >> byte / 32 % 2 * 2;
    runs[0] = d * scales[0] * centred((low & 0x0f0f) | (high << 4 & 0xf0f0), 0, 63, 32, two_to_23);
    runs[1] = d * scales[4] * centred((low >> 4 & 0x0f0f) | (high & 0xf0f0), 0, 63, 32, two_to_23);
#endif
}
#endif
