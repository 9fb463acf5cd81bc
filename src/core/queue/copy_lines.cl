// Copies equally spaced lines between two buffers. A work-item owns one 16-bit word, and all counts are
// words.

#include "../program/prelude.cl"

KERNEL void copy_lines(long lines, long words, global const ushort *from, long from_first, long from_pitch,
                       global ushort *to, long to_first, long to_pitch) {
    const long index = get_global_id(0), line = index / words, word = index - line * words;
    if (line < lines)
        to[to_first + line * to_pitch + word] = from[from_first + line * from_pitch + word];
}
