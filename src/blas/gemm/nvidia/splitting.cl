// Splits the floats of A and B into high and low halves. A work-group makes a packet (see packets.cl), and a
// work-item one line of it, which it scales by a power of two to just under 2^15.
//
// An entry below 2^-3 then loses bits, at most 2^-25. That is harmless beside a product of two entries of 2^7
// or more. Every pair of lines has such a product if the most entries below 2^7 in a line of A, and the most
// in a line of B, together leave a place free. So the guard records those counts, and whether bits are lost
// at all. k is dealt out evenly, since a short last packet would fail the count by chance.

#include "packets.cl"

#define PARTS (1 + IS_COMPLEX)

// The exponents of a line's greatest entry for which scaling the sums back can neither overflow nor
// underflow.
#define LEAST_EXPONENT (-64)
#define GREATEST_EXPONENT 100

typedef struct {
    global const float *first;
    long outer_stride, depth_stride;
    int lines, depth; // in reals
    bool is_a, is_conjugated;
} source;

INLINE float real_at(const source *s, int line, int depth) {
    // A valid address for every load keeps them free of branches.
    const int safe_line = min(line, s->lines - 1), safe_depth = min(depth, s->depth - 1);
    const int odd_line = IS_COMPLEX && s->is_a ? safe_line % 2 : 0;
    const int part = IS_COMPLEX ? safe_depth % 2 ^ odd_line : 0;
    const float value = s->first[(IS_COMPLEX && s->is_a ? safe_line / 2 : safe_line) * s->outer_stride +
                                 safe_depth / PARTS * s->depth_stride + part];
    const bool is_negated = part && s->is_conjugated != (s->is_a && !odd_line);
    return line >= s->lines || depth >= s->depth ? 0 : is_negated ? -value : value;
}

INLINE float power_of_two(int exponent) {
    return as_float((exponent + 127) << 23);
}

INLINE void split_pair(float first, float second, uint *high, uint *low) {
    asm("{ .reg .b16 x, y; .reg .f32 u, v; cvt.rn.f16x2.f32 %0, %3, %2; mov.b32 {x, y}, %0;"
        " cvt.f32.f16 u, x; cvt.f32.f16 v, y; sub.f32 u, %2, u; sub.f32 v, %3, v; cvt.rn.f16x2.f32 %1, v, u; "
        "}"
        : "=&r"(*high), "=r"(*low)
        : "f"(first), "f"(second));
}

// Few warps have news, and the others only read.
INLINE void raise_to(global uint *word, uint value) {
    asm volatile("redux.sync.max.u32 %0, %0, -1;" : "+r"(value));
    if (get_local_id(0) % 32 == 0 && value > *(volatile global uint *)word)
        atomic_max(word, value);
}

#define OPERAND(x) MATRIX(x), long x##_step, int x##_is_conjugated

KERNEL void split_operands(long m, long n, long k, uint a_packets, OPERAND(a), OPERAND(b), global uint *guard,
                           global element *space, long space_offset) {
    local float lines[CLMI_PACKET_LINES][CLMI_SPLIT_DEPTH + 1];
    const bool is_a = get_group_id(0) < a_packets;
    const int item = get_local_id(0), outer_per_packet = is_a ? CLMI_PACKET_LINES / PARTS : CLMI_PACKET_LINES;
    const long outer = is_a ? m : n;
    const uint slices = (k * PARTS + CLMI_SPLIT_DEPTH - 1) / CLMI_SPLIT_DEPTH;
    const uint strips = (uint)(outer + outer_per_packet - 1) / outer_per_packet;
    // Neighbouring groups read neighbouring memory.
    const bool along_k = (is_a ? a_col_stride : b_row_stride) == 1;
    const uint index = get_group_id(0) - (is_a ? 0 : a_packets), matrix = index / (slices * strips);
    const uint in_matrix = index - matrix * slices * strips;
    const uint slice = along_k ? in_matrix % slices : in_matrix / strips,
               strip = along_k ? in_matrix / slices : in_matrix % strips;
    const uint least_depth = (uint)k / slices, longer_slices = (uint)k % slices;
    const long first_outer = (long)strip * outer_per_packet,
               first_depth = slice * least_depth + min(slice, longer_slices);
    const source s = {
        (global const float *)(is_a ? &MATRIX_AT(a, first_outer, first_depth) + matrix * a_step
                                    : &MATRIX_AT(b, first_depth, first_outer) + matrix * b_step),
        PARTS * (is_a ? a_row_stride : b_col_stride),
        PARTS * (is_a ? a_col_stride : b_row_stride),
        min(outer - first_outer, (long)outer_per_packet) * (CLMI_PACKET_LINES / outer_per_packet),
        PARTS * (least_depth + (slice < longer_slices)),
        is_a,
        is_a ? a_is_conjugated : b_is_conjugated};
    if (along_k) {
#pragma unroll 32
        for (int line = item / CLMI_SPLIT_DEPTH; line < CLMI_PACKET_LINES; line += GROUP / CLMI_SPLIT_DEPTH)
            lines[line][item % CLMI_SPLIT_DEPTH] = real_at(&s, line, item % CLMI_SPLIT_DEPTH);
    } else {
#pragma unroll 32
        for (int depth = 0; depth < CLMI_SPLIT_DEPTH; depth++)
            lines[item][depth] = real_at(&s, item, depth);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // As integers, NaN is the greatest magnitude, and zero less one is too.
    uint greatest = 0, least = UINT_MAX;
#pragma unroll 16
    for (int depth = 0; depth < CLMI_SPLIT_DEPTH; depth++) {
        const uint bits = SIZE_BITS(lines[item][depth]);
        greatest = max(greatest, bits);
        least = min(least, bits - 1);
    }
    const int exponent = clamp((int)(greatest >> 23) - 127, LEAST_EXPONENT, GREATEST_EXPONENT + 1);
    const float scale = power_of_two(14 - exponent);
    global packet *target = (global packet *)(space + space_offset) + (is_a ? 0 : a_packets) +
                            (matrix * strips + strip) * slices + slice;
    int large = 0;
#pragma unroll 2
    for (int piece = 0; piece < CLMI_SPLIT_DEPTH / 8; piece++) {
        uint high[4], low[4];
        EACH (i, 4) {
            const float first = lines[item][8 * piece + 2 * i] * scale,
                        second = lines[item][8 * piece + 2 * i + 1] * scale;
            large += (fabs(first) >= 0x1p7f) + (fabs(second) >= 0x1p7f);
            split_pair(first, second, &high[i], &low[i]);
        }
        target->high[piece][item] = (uint4)(high[0], high[1], high[2], high[3]);
        target->low[piece][item] = (uint4)(low[0], low[1], low[2], low[3]);
    }
    target->scales[item] = power_of_two(exponent - 14);

    // A's count includes the padding of the shortest packet, which neither operand can fill.
    const int small = s.depth - large + (is_a ? CLMI_SPLIT_DEPTH - PARTS * least_depth : 0);
    raise_to(guard + CLMI_IS_OUT_OF_RANGE, exponent > GREATEST_EXPONENT);
    raise_to(guard + CLMI_LOSES_BITS, least < as_uint(power_of_two(exponent - 17)) - 1);
    raise_to(guard + (is_a ? CLMI_MOST_SMALL_IN_A : CLMI_MOST_SMALL_IN_B), greatest ? small : 0);
}
