// Copies a batch of equally spaced lines, and pads each with zeros. All counts are 16-bit words, and a
// work-item owns 16 bytes of the target.

#include "../program/prelude.cl"

#define PER_ITEM 8

KERNEL void copy_lines(long length, long padded_length, uint pieces_per_line, uint lines, uint batch_count,
                       global const ushort *from, long from_first, long from_pitch, long from_step,
                       global ushort *to, long to_first, long to_pitch) {
    const uint piece = get_global_id(0), line = piece / pieces_per_line, batch = line / lines;
    const long start = (long)(piece - line * pieces_per_line) * PER_ITEM;
    if (batch >= batch_count)
        return;
    from += from_first + batch * from_step + (line - batch * lines) * from_pitch + start;
    to += to_first + line * to_pitch + start;
    union {
        ushort words[PER_ITEM];
        uint4 bits;
    } held;
    if (start + PER_ITEM <= length && is_aligned(from, 16)) {
        held.bits = *(global const uint4 *)from;
    } else {
        EACH (i, PER_ITEM)
            held.words[i] = start + i < length ? from[i] : 0;
    }
    if (start + PER_ITEM <= padded_length && is_aligned(to, 16)) {
        *(global uint4 *)to = held.bits;
    } else {
        EACH (i, PER_ITEM)
            if (start + i < padded_length)
                to[i] = held.words[i];
    }
}
