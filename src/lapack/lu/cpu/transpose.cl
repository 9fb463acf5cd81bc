// Copies a matrix that is stored by rows into columns, or back. A work-group of one takes MICRO_ROWS of its
// lines.

#include "../../../blas/level3/cpu/moves.cl"

KERNEL void lu_transpose(long lines, long length, VECTOR(from), VECTOR(to)) {
    const long first = get_group_id(0) * MICRO_ROWS, end = min(first + MICRO_ROWS, lines);
    for (long i = 0; i < length; i += SPAN)
        for (long line = first; line < end; line += SPAN)
            transpose_block(&VECTOR_AT(to, i) + line, to_stride, &VECTOR_AT(from, line) + i, from_stride,
                            min(lines - line, (long)SPAN), min(length - i, (long)SPAN));
}
