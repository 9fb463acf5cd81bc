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
#include "moves.cl"

// Narrow slivers go through the triangle in tiles of this order, with a stream of reads for each line.
#define TILE 24

// Element (i, p) of a lower triangle is at source_at(stored, i, p).
typedef struct {
    source stored;
    global scalar *packed;
    int order, is_unit;
    bool was_upper;
} triangle;

INLINE bool is_by_columns(triangle t) {
    return abs(t.stored.outer_stride) == 1;
}

INLINE scalar element_of(source s, int i, int p) {
    return conjugate_if(s.conjugate, *source_at(s, i, p).first);
}

// The rows from `first` on, a multiple of MICRO_COLS, make one sliver that ends at the diagonal.
INLINE int triangle_sliver(int first) {
    return first * (first + MICRO_COLS) / 2;
}

// Goes from tile to tile in the order that they are stored. Only the triangle is read.
INLINE void pack_triangle(triangle whole) {
    const source t = whole.stored;
    const int order = whole.order;
    const bool by_columns = is_by_columns(whole);
    for (int line = 0; line < order; line += MICRO_COLS)
        for (int along = by_columns ? line : 0; along < (by_columns ? order : line + 1);
             along += MICRO_COLS) {
            const int i = by_columns ? along : line, p = by_columns ? line : along;
            global scalar *tile = whole.packed + triangle_sliver(i) + p * MICRO_COLS;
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
                EACH (row, MICRO_COLS)
                    tile[col * MICRO_COLS + row] = i + row < order && i + row - p - col >= whole.is_unit
                                                       ? element_of(from, row, col)
                                                       : ZERO;
            }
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
    const real scale = fabs(divisor.x) > 0.5f || fabs(divisor.y) > 0.5f ? 0.5f : 1;
    const bool is_flat = fabs(divisor.x) >= fabs(divisor.y);
    const scalar ordered = scale * (is_flat ? divisor : divisor.yx);
    const real ratio = ordered.y / one_if_zero(ordered.x);
    x *= scale;
    return (is_flat ? x - ratio * times_i(x) : ratio * x - times_i(x)) / (ordered.x + ordered.y * ratio);
#else
    return x / divisor;
#endif
}

// Finishes up to MICRO_COLS rows, from their sums over the rows above and their tile on the diagonal.
// `vectors` is a constant.
INLINE void finish_rows(global lanes *rows, int count, int vectors, lanes sums[REAL_COLS][VECTORS],
                        source tile, int is_unit) {
    EACH (turn, MICRO_COLS) {
        const int i = SOLVES ? turn : MICRO_COLS - 1 - turn;
        if (i >= count)
            continue;
        lanes row[VECTORS];
        FOR_EACH (v, vectors, VECTORS)
            row[v] = summed(sums, i, v);
        FOR_EACH (p, i, MICRO_COLS) {
            FOR_EACH (v, vectors, VECTORS)
                row[v] = add_multiple(element_of(tile, i, p), rows[p * vectors + v], row[v]);
        }
        global lanes *own = rows + i * vectors;
        if (is_unit) {
            FOR_EACH (v, vectors, VECTORS)
                own[v] = SOLVES ? own[v] - row[v] : own[v] + row[v];
        } else {
            const scalar diagonal = element_of(tile, i, i);
            FOR_EACH (v, vectors, VECTORS)
                own[v] = SOLVES ? divided_lanes(own[v] - row[v], diagonal)
                                : add_multiple(diagonal, own[v], row[v]);
        }
    }
}

// Both kinds of sliver are overwritten in place, so a product takes a solve's steps in the opposite order.
INLINE int in_turn(int step, int steps) {
    return SOLVES ? step : steps - 1 - step;
}

INLINE void apply_to_wide_sliver(triangle t, global lanes *x) {
    const int steps = (t.order + MICRO_COLS - 1) / MICRO_COLS;
    for (int step = 0; step < steps; step++) {
        const int first = in_turn(step, steps) * MICRO_COLS;
        global const scalar *sliver = t.packed + triangle_sliver(first);
        const source tile = {sliver + first * MICRO_COLS, 1, MICRO_COLS, 0};
        lanes sums[REAL_COLS][VECTORS];
        sum_products(sums, x, (global const real *)sliver, first, VECTORS);
        finish_rows(x + first * VECTORS, t.order - first, VECTORS, sums, tile, t.is_unit);
    }
}

// Applies the tile at (top, left) to a sliver of one vector, and prefetches from the tile after the next.
INLINE void apply_tile(triangle t, int top, int left, global lanes *x) {
    const long line_stride = is_by_columns(t) ? t.stored.depth_stride : t.stored.outer_stride;
    const int steps = (min(TILE, t.order - top) + MICRO_COLS - 1) / MICRO_COLS;
    for (int step = 0; step < steps; step++) {
        const int first = top + in_turn(step, steps) * MICRO_COLS, count = t.order - first;
        const int ahead = first - top + (SOLVES ? 2 : -2) * TILE;
        global const element *coming = source_at(t.stored, top, left).first + (t.was_upper ? -ahead : ahead);
        global const element *rows[MICRO_COLS];
        lanes sums[REAL_COLS][VECTORS];
        FOR_EACH (j, REAL_COLS, REAL_COLS) {
            rows[j / PARTS] = source_at(t.stored, first + min(j / PARTS, count - 1), left).first;
            sums[j][0] = 0;
        }
        NO_UNROLL
        for (long p = 0; p < min(TILE, first - left); p++) {
            PREFETCH(coming + p * line_stride);
            FOR_EACH (j, REAL_COLS, REAL_COLS) {
                const scalar factor =
                    conjugate_if(t.stored.conjugate, rows[j / PARTS][p * t.stored.depth_stride]);
                sums[j][0] += (j % PARTS ? imag_part(factor) : real_part(factor)) * x[left + p];
            }
        }
        if (top == left) {
            finish_rows(x + first, count, 1, sums, source_at(t.stored, first, first), t.is_unit);
        } else {
            FOR_EACH (i, count, MICRO_COLS)
                x[first + i] += SOLVES ? -summed(sums, i, 0) : summed(sums, i, 0);
        }
    }
}

// One vector would not repay packing, so this reads the triangle where it lies, in the order that it is
// stored.
INLINE void apply_to_narrow_sliver(triangle t, global lanes *x) {
    const bool by_columns = is_by_columns(t);
    const int lines = (t.order + TILE - 1) / TILE;
    for (int turn = 0; turn < lines; turn++) {
        const int line = in_turn(turn, lines), tiles = by_columns ? lines - line : line + 1;
        for (int step = 0; step < tiles; step++) {
            const int along = in_turn(step, tiles);
            apply_tile(t, TILE * (by_columns ? line + along : line), TILE * (by_columns ? line : along), x);
        }
    }
}

// Only a wide sliver needs the triangle packed.
INLINE bool has_wide_sliver(long cols) {
    return cols > MICRO_ROWS - SPAN;
}

// Applies the triangle to alpha times `cols` columns. X has room for one sliver.
INLINE void apply_triangle(triangle t, scalar alpha, sides b, long cols, global lanes *x) {
    while (cols > 0) {
        const int vectors = has_wide_sliver(cols) ? VECTORS : 1, width = vectors * SPAN;
        const int count = min(cols, (long)width);
        // The lanes past the last column are NaN, on which no arithmetic traps.
        for (int i = 1; i <= t.order && count < width; i++)
            x[i * vectors - 1] = NAN;
        // One copy of move_sliver serves both ways.
        NO_UNROLL
        for (int packs = 1;; packs--) {
            move_sliver(packs, (global element *)x + (t.was_upper ? (t.order - 1) * width : 0),
                        t.was_upper ? -width : width, b, t.order, count);
            if (!packs)
                break;
            for (int i = 0; i < t.order * vectors && !is_one(alpha); i++)
                x[i] = scaled_lanes(alpha, x[i]);
            if (vectors == 1)
                apply_to_narrow_sliver(t, x);
            else
                apply_to_wide_sliver(t, x);
        }
        b.first += count * b.col_stride;
        cols -= count;
    }
}
