// Multiplies by a triangle, or solves with it, in gemm's micro-kernel. The columns of B are independent, so
// the vectors run across them: a sliver X of B takes the place of gemm's A, and the triangle that of its B.
//
//       T              X
//     \             -------     For MICRO_COLS rows at a time, the micro-kernel sums over the rows above.
//     . \           -------     What remains is a tiny triangle, in which each step is a whole vector times
//     s s d   --->  x x x x     one element. So nothing is inverted, and no zero of the triangle is ever a
//     . . . \                   factor. An upper triangle is packed from its far corner, as a lower one.
//
// SOLVES chooses between the two.

#include "../../gemm/cpu/panels.cl"

// The rows from `first` on, a multiple of MICRO_COLS, make one sliver that ends at the diagonal.
INLINE int triangle_sliver(int first) {
    return first * (first + MICRO_COLS) / 2;
}

// Goes from tile to tile in the order that they are stored. Only the triangle is read.
INLINE void pack_triangle(global scalar *packed, source t, int order, int is_unit) {
    const bool by_columns = abs(t.outer_stride) == 1;
    for (int line = 0; line < order; line += MICRO_COLS)
        for (int along = by_columns ? line : 0; along < (by_columns ? order : line + 1); along += MICRO_COLS) {
            const int i = by_columns ? along : line, p = by_columns ? line : along;
            global scalar *tile = packed + triangle_sliver(i) + p * MICRO_COLS;
            const source from = source_at(t, i, p);
            if (p < i && i + MICRO_COLS <= order) {
                // The runs are too short for the processor's own prefetcher.
                FOR_EACH (k, MICRO_COLS, MICRO_COLS)
                    PREFETCH(from.first + (MICRO_COLS + k) * (by_columns ? t.depth_stride : t.outer_stride));
                pack_lines(tile, from, false, MICRO_COLS, MICRO_COLS, MICRO_COLS);
                continue;
            }
            NO_UNROLL
            for (int col = 0; col < MICRO_COLS; col++) {
                UNROLL
                for (int row = 0; row < MICRO_COLS; row++)
                    tile[col * MICRO_COLS + row] =
                        i + row < order && i + row - p - col >= is_unit
                            ? conjugate_if(t.conjugate, *source_at(from, row, col).first)
                            : ZERO;
            }
        }
}

// Transposes `count` lines of `length` elements. Neither is more than SPAN.
INLINE void transpose_block(global element *to, long to_stride, global const element *from, long from_stride,
                            int count, int length) {
#if !IS_COMPLEX
    if (count == LANES && length == LANES) {
        lanes lines[LANES], next[LANES];
        UNROLL
        for (int i = 0; i < LANES; i++)
            lines[i] = *(global const unaligned_lanes *)(from + i * from_stride);
        // Each round moves one bit of an element's position into the number of its line.
        UNROLL
        for (int bit = 1; bit < LANES; bit *= 2) {
            UNROLL
            for (int i = 0; i < LANES / 2; i++) {
                next[i] = (lanes)(lines[2 * i].even, lines[2 * i + 1].even);
                next[i + LANES / 2] = (lanes)(lines[2 * i].odd, lines[2 * i + 1].odd);
            }
            UNROLL
            for (int i = 0; i < LANES; i++)
                lines[i] = next[i];
        }
        UNROLL
        for (int i = 0; i < LANES; i++)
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
    int rows;
} sides;

// Moves `cols` columns between B and a sliver, whose rows are `step` elements apart.
INLINE void move_sliver(bool packs, global element *x, int step, sides b, int cols) {
    if (b.col_stride != 1) {
        for (int j = 0; j < cols; j += SPAN)
            for (int i = 0; i < b.rows; i += SPAN) {
                global element *in_b = b.first + i + j * b.col_stride, *in_x = x + i * step + j;
                const int across = min(SPAN, cols - j), down = min(SPAN, b.rows - i);
                transpose_block(packs ? in_x : in_b, packs ? step : b.col_stride, packs ? in_b : in_x,
                                packs ? b.col_stride : step, packs ? across : down, packs ? down : across);
            }
        return;
    }
    for (int i = 0; i < b.rows; i++) {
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

INLINE lanes add_multiple(scalar factor, lanes x, lanes sum) {
    sum = real_part(factor) * x + sum;
#if IS_COMPLEX
    sum = factor.y * times_i(x) + sum;
#endif
    return sum;
}

// The complex case is Smith's method, on halves where its sums could overflow.
INLINE lanes divided_lanes(lanes x, scalar divisor) {
#if IS_COMPLEX
    const real scale = fabs(divisor.x) > 1 || fabs(divisor.y) > 1 ? 0.5f : 1;
    const bool is_flat = fabs(divisor.x) >= fabs(divisor.y);
    const scalar ordered = scale * (is_flat ? divisor : divisor.yx);
    const real ratio = ordered.y / ordered.x;
    x *= scale;
    return (is_flat ? x - ratio * times_i(x) : ratio * x - times_i(x)) / (ordered.x + ordered.y * ratio);
#else
    return x / divisor;
#endif
}

// Works in place: a solve goes down, and a product goes up. `vectors` is a constant.
INLINE void apply_to_sliver(global const scalar *packed, int order, int is_unit, scalar alpha, global lanes *x,
                            int vectors) {
    const int last = (order - 1) / MICRO_COLS * MICRO_COLS;
    for (int done = 0; done <= last; done += MICRO_COLS) {
        const int first = SOLVES ? done : last - done;
        global const scalar *sliver = packed + triangle_sliver(first), *tile = sliver + first * MICRO_COLS;
        global lanes *rows = x + first * vectors;
        lanes sums[REAL_COLS][VECTORS];
        sum_products(sums, x, (global const real *)sliver, first, vectors, vectors);
        UNROLL
        for (int turn = 0; turn < MICRO_COLS; turn++) {
            const int i = SOLVES ? turn : MICRO_COLS - 1 - turn;
            if (first + i >= order)
                continue;
            const scalar diagonal = tile[i * MICRO_COLS + i];
            lanes row[VECTORS];
            FOR_EACH (v, vectors, VECTORS) {
                lanes sum = summed(sums, i, v), own = rows[i * vectors + v];
                FOR_EACH (p, i, MICRO_COLS)
                    sum = add_multiple(tile[p * MICRO_COLS + i], rows[p * vectors + v], sum);
                row[v] = SOLVES ? scaled_lanes(alpha, own) - sum
                                : scaled_lanes(alpha, is_unit ? own + sum : add_multiple(diagonal, own, sum));
            }
            if (SOLVES && !is_unit) {
                FOR_EACH (v, vectors, VECTORS)
                    row[v] = divided_lanes(row[v], diagonal);
            }
            FOR_EACH (v, vectors, VECTORS)
                rows[i * vectors + v] = row[v];
        }
    }
}

// Applies a packed triangle to `cols` columns. X has room for one sliver, and the last few are narrow.
INLINE void apply_triangle(global const scalar *packed, bool is_lower, int is_unit, scalar alpha, sides b,
                           long cols, global lanes *x) {
    while (cols > 0) {
        const int vectors = cols > MICRO_ROWS - SPAN ? VECTORS : 1, width = vectors * SPAN;
        const int count = min(cols, (long)width);
        for (int i = 1; i <= b.rows && count < width; i++)
            x[i * vectors - 1] = 0;
        // One copy of the code serves both ways.
        NO_UNROLL
        for (int packs = 1; packs >= 0; packs--) {
            move_sliver(packs, (global element *)x + (is_lower ? 0 : (b.rows - 1) * width),
                        is_lower ? width : -width, b, count);
            if (packs && vectors == 1)
                apply_to_sliver(packed, b.rows, is_unit, alpha, x, 1);
            else if (packs)
                apply_to_sliver(packed, b.rows, is_unit, alpha, x, VECTORS);
        }
        b.first += count * b.col_stride;
        cols -= count;
    }
}
