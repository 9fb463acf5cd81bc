// Reverses a dense vector in place. A work-item exchanges one element of the first half with its mirror
// image. Elements are runs of 16-bit words, so that one program serves every type.

#include "../program/prelude.cl"

KERNEL void reverse(long n, int words, global ushort *x, long first_word) {
    const long i = get_global_id(0);
    if (i >= n / 2)
        return;
    global ushort *front = x + first_word + i * words, *back = x + first_word + (n - 1 - i) * words;
    for (int word = 0; word < words; word++) {
        const ushort from_front = front[word];
        front[word] = back[word];
        back[word] = from_front;
    }
}
