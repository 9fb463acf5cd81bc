// Repeats a pattern of 16 bytes over a range of a buffer, counted in 16-bit units. A work-item owns 16 bytes.

#include "../program/prelude.cl"

KERNEL void fill(global ushort *buffer, long first, long end, ushort8 pattern) {
    const long start = first - first % 8 + (long)get_global_id(0) * 8;
    ushort units[8];
    if (start >= first && start + 8 <= end && is_aligned(buffer, 16)) {
        *(global ushort8 *)(buffer + start) = pattern;
        return;
    }
    vstore8(pattern, 0, units);
    for (long i = max(start, first); i < min(start + 8, end); i++)
        buffer[i] = units[i - start];
}
