// Moves columns of B into a sliver, whose vectors run across them, and back.

#include "../../gemm/cpu/micro.cl"

// Transposes `count` lines of `length` elements. Neither is more than SPAN.
INLINE void transpose_block(global element *to, long to_stride, global const element *from, long from_stride,
                            int count, int length) {
#if !IS_COMPLEX
    if (count == LANES && length == LANES) {
        lanes lines[LANES], next[LANES];
        EACH (i, LANES)
            lines[i] = *(global const unaligned_lanes *)(from + i * from_stride);
        // Each round moves one bit of an element's position into the number of its line.
        UNROLL
        for (int bit = 1; bit < LANES; bit *= 2) {
            EACH (i, LANES / 2) {
                next[i] = (lanes)(lines[2 * i].even, lines[2 * i + 1].even);
                next[i + LANES / 2] = (lanes)(lines[2 * i].odd, lines[2 * i + 1].odd);
            }
            EACH (i, LANES)
                lines[i] = next[i];
        }
        EACH (i, LANES)
            *(global unaligned_lanes *)(to + i * to_stride) = lines[i];
        return;
    }
#endif
    for (int i = 0; i < count; i++) {
        NO_UNROLL
        for (int j = 0; j < length; j++)
            to[j * to_stride + i] = from[i * from_stride + j];
    }
}

// Columns of B, of which one stride is 1.
typedef struct {
    global element *first;
    long row_stride, col_stride;
} sides;

// Moves `cols` columns between B and a sliver, whose rows are `step` elements apart.
INLINE void move_sliver(bool packs, global element *x, int step, sides b, int rows, int cols) {
    if (b.col_stride != 1) {
        for (int j = 0; j < cols; j += SPAN)
            for (int i = 0; i < rows; i += SPAN) {
                global element *in_b = b.first + i + j * b.col_stride, *in_x = x + i * step + j;
                const int across = min(SPAN, cols - j), down = min(SPAN, rows - i);
                transpose_block(packs ? in_x : in_b, packs ? step : b.col_stride, packs ? in_b : in_x,
                                packs ? b.col_stride : step, packs ? across : down, packs ? down : across);
            }
        return;
    }
    for (int i = 0; i < rows; i++) {
        global element *in_b = b.first + i * b.row_stride, *in_x = x + i * step;
        global element *to = packs ? in_x : in_b, *from = packs ? in_b : in_x;
        int j = 0;
        NO_UNROLL
        for (; j + SPAN <= cols; j += SPAN)
            *(global unaligned_lanes *)(to + j) = *(global unaligned_lanes *)(from + j);
        NO_UNROLL
        for (; j < cols; j++)
            to[j] = from[j];
    }
}
