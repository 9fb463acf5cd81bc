// Copies a batch of matrices to lines that begin on 16 bytes, which the fastest loads need. A work-item
// writes one such 16 bytes, padding the last of a line with zeros.

#include "../../../core/program/prelude.cl"

#define PER_ITEM (16 / ELEMENT_BYTES)

KERNEL void gemm_realign(long length, uint pieces_per_line, uint lines, uint batch_count,
                         global const element *source, long source_offset, long source_ld, long source_step,
                         global element *target, long target_offset) {
    const uint piece = get_global_id(0), line = piece / pieces_per_line, batch = line / lines;
    const long start = (long)(piece - line * pieces_per_line) * PER_ITEM;
    if (batch >= batch_count)
        return;
    source += source_offset + batch * source_step + (line - batch * lines) * source_ld + start;
    union {
        element values[PER_ITEM];
        uint4 bits;
    } packed;
    if (start + PER_ITEM <= length && is_aligned(source, 16)) {
        packed.bits = *(global const uint4 *)source;
    } else {
        UNROLL
        for (int i = 0; i < PER_ITEM; i++)
            packed.values[i] = start + i < length ? source[i] : (element)0;
    }
    ((global uint4 *)(target + target_offset))[piece] = packed.bits;
}
