// What the two programs of the sparse factorisation share. The matrix is scaled to a diagonal of about 1, so
// the limits here need no norm.

#include "../../core/program/prelude.cl"
#include "../products/seek.cl"
#include "enums.h"

#if IS_DOUBLE
#define EPSILON DBL_EPSILON
#define HIGH_BITS(x) ((int)(SIZE_BITS(x) >> 32))
#define FROM_HIGH_BITS(bits) as_double((long)(bits) << 32)
#define SOUND_PIVOT 1e-6
#else
#define EPSILON FLT_EPSILON
#define HIGH_BITS(x) SIZE_BITS(x)
#define FROM_HIGH_BITS(bits) as_float(bits)
#define SOUND_PIVOT 0.25f
#endif

#define ITEM ((int)get_local_id(0))
#define ARRAY(type, x) global type *x, long x##_offset

// Like abs1, but it cannot overflow or trap.
INLINE int size_bits(scalar x) {
    return max(HIGH_BITS(real_part(x)), HIGH_BITS(imag_part(x)));
}

INLINE bool is_finite(scalar x) {
    return size_bits(x) < HIGH_BITS(INFINITY);
}

INLINE void note_most(global int *note, int value) {
    if (value > 0)
        atomic_max(note, value);
}

INLINE void note_fault(global int *note, bool is_fault, int place) {
    note_most(note, is_fault ? INT_MAX - place : 0);
}

// The leading dimensions of F11, and of the other blocks.
INLINE long block_ld(const clmi_front *front) {
    return (front->pivots + 3) & -4;
}

INLINE long border_ld(const clmi_front *front) {
    return (front->border + CLMI_CHUNK - 1) & -CLMI_CHUNK;
}

INLINE global element *at_chunk(global element *numbers, int chunk) {
    return numbers + (long)chunk * CLMI_CHUNK;
}

// Where entry (i, j) of a front lies in the factor. One of the two is less than its pivots.
INLINE long place_in_factor(const clmi_front *front, int i, int j) {
    const int p = front->pivots;
    return i < p && j < p
               ? (long)front->block_at * CLMI_CHUNK + i + j * block_ld(front)
               : (long)front->lower_at * CLMI_CHUNK + max(i, j) - p + (j < p ? j : p + i) * border_ld(front);
}
