// Goes before a kernel of gemm, and gives it a batch of three levels, a bias and an activation. gemm's
// elements.cl says where these take effect, and clmi_launch_fused packs their numbers.

#include "../gemm/enums.h"
#include "activation.cl"

#define FUSION_PARAMETERS , long16 fusion_words, global const uchar *bias
#define FUSION fusion_of(fusion_words, bias)

// Only the tiled kernels are built for one activation and one type of bias. Their self-check asks for
// neither.
#ifndef ACTIVATION
#define ACTIVATION e.activation
#define BIAS_TYPE e.bias_type
#endif
#define BIAS_BYTES (BIAS_TYPE < TYPE_HALF ? sizeof(scalar) : 2)

// What follows the sums, from some place in C on.
typedef struct {
    global const uchar *bias;
    int way, activation, bias_type;
} ending;

typedef struct {
    uint4 of_a, of_b, of_c, of_bias;
    uint middle, inner;
    long bias_step;
    ending first;
} fusion;

INLINE ending moved(ending e, long elements) {
    e.bias += elements * BIAS_BYTES;
    return e;
}

INLINE fusion fusion_of(long16 v, global const uchar *bias) {
    const ending e = {bias, v.sd & 255, v.sd >> 8 & 255, v.sd >> 16};
    const fusion f = {convert_uint4(v.s0123),
                      convert_uint4(v.s3456),
                      convert_uint4(v.s6789),
                      convert_uint4(v.s9abc),
                      v.sc,
                      v.sc >> 32,
                      v.sf,
                      moved(e, v.se)};
    return f;
}

// How many of the operand's steps lead to its matrix for that product of the batch.
INLINE uint steps_to(fusion f, int operand, uint batch) {
    const uint4 places = operand == CLMI_OF_A   ? f.of_a
                         : operand == CLMI_OF_B ? f.of_b
                         : operand == CLMI_OF_C ? f.of_c
                                                : f.of_bias;
    if (f.middle * f.inner == 1)
        return batch * places.x;
    const uint line = batch / f.inner, outer = line / f.middle;
    return outer * places.x + (line - outer * f.middle) * places.y + (batch - line * f.inner) * places.z;
}

INLINE ending ending_at(fusion f, uint batch, long row, long col) {
    return moved(f.first, steps_to(f, CLMI_OF_BIAS, batch) * f.bias_step +
                              (f.first.way == CLMI_BIAS_BY_ROWS ? row : col));
}

INLINE scalar bias_at(ending e, int index) {
#if IS_DOUBLE || IS_COMPLEX
    return ((global const element *)e.bias)[index];
#else
    if (BIAS_TYPE == TYPE_HALF)
        return vload_half(index, (global const half *)e.bias);
    if (BIAS_TYPE == TYPE_BFLOAT16)
        return as_float((uint)((global const ushort *)e.bias)[index] << 16);
    return ((global const float *)e.bias)[index];
#endif
}

INLINE scalar biased(ending e, scalar x) {
    return e.way ? x + bias_at(e, 0) : x;
}

// Ask once for many sums. With a branch for each, their arithmetic cannot overlap.
INLINE bool activates(ending e) {
    return !IS_COMPLEX && ACTIVATION && e.activation;
}

INLINE scalar activated(ending e, scalar x) {
    return activates(e) ? from_real(activation(ACTIVATION, real_part(x))) : x;
}
