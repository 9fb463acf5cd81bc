// Exchanges two vectors. A work-item moves 16 bytes of each: in one access where both are dense and
// aligned, else element by element, with neighbouring work-items on neighbouring elements.

#include "../prelude.cl"

#define PER_ITEM (16 / ELEMENT_BYTES)

KERNEL void swap(long n, VECTOR(x), VECTOR(y)) {
    const long first = (long)get_group_id(0) * GROUP * PER_ITEM;
    const int item = get_local_id(0);
    if (x_stride == 1 && y_stride == 1 && first + GROUP * PER_ITEM <= n && is_aligned(x + x_offset, 16) &&
        is_aligned(y + y_offset, 16)) {
        global uint4 *x_chunk = (global uint4 *)(x + x_offset + first) + item;
        global uint4 *y_chunk = (global uint4 *)(y + y_offset + first) + item;
        const uint4 from_x = *x_chunk, from_y = *y_chunk;
        *x_chunk = from_y;
        *y_chunk = from_x;
        return;
    }
    for (long i = first + item; i < min(n, first + GROUP * PER_ITEM); i += GROUP) {
        const element from_x = VECTOR_AT(x, i), from_y = VECTOR_AT(y, i);
        VECTOR_AT(x, i) = from_y;
        VECTOR_AT(y, i) = from_x;
    }
}

// With an increment of zero each step depends on the one before, so one work-item takes them all.
KERNEL void swap_in_order(long n, VECTOR(x), VECTOR(y)) {
    for (long i = 0; i < n; i++) {
        const element from_x = VECTOR_AT(x, i);
        VECTOR_AT(x, i) = VECTOR_AT(y, i);
        VECTOR_AT(y, i) = from_x;
    }
}
