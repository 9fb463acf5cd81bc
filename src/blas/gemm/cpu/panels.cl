// Packs panels of A and B into slivers for micro.cl, and multiplies them. Packing absorbs transposition,
// conjugation and 16-bit types, and pads edges with zeros.

#include "micro.cl"

// One operand: element (i, p) is at first + i * outer_stride + p * depth_stride, where i is along m or n.
typedef struct {
    global const element *first;
    long outer_stride, depth_stride;
    int conjugate;
} source;

INLINE source source_at(source s, long outer, long depth) {
    s.first += outer * s.outer_stride + depth * s.depth_stride;
    return s;
}

// Copies `count` lines, a constant, to their places in a sliver that is `width` wide. Adjacent lines are all
// loaded first, which makes vectors of them. For the others that would make slow gathers.
INLINE void pack_lines(global scalar *sliver, source s, bool are_adjacent, int count, int width, int depth) {
    NO_UNROLL
    for (int p = 0; p < depth; p++, sliver += width, s.first += s.depth_stride) {
        scalar values[MICRO_ROWS > MICRO_COLS ? MICRO_ROWS : MICRO_COLS];
        FOR_EACH (i, count, sizeof values / sizeof *values) {
            values[i] =
                conjugate_if(s.conjugate, load_element(s.first + i * (are_adjacent ? 1 : s.outer_stride)));
            if (!are_adjacent)
                sliver[i] = values[i];
        }
        FOR_EACH (i, are_adjacent * count, sizeof values / sizeof *values)
            sliver[i] = values[i];
    }
}

// Reads few lines at a time: at a power-of-two stride, more would evict one another from the cache.
INLINE void pack_panel(global scalar *panel, source s, int outer, int width, int depth) {
    const int whole = outer - outer % width, lines = width % 4 ? width : 4, run = 8;
    if (s.outer_stride == 1) {
        for (int p = 0; p < depth; p += run)
            for (int i = 0; i < whole; i += width)
                pack_lines(panel + i * depth + p * width, source_at(s, i, p), true, width, width,
                           min(run, depth - p));
    } else {
        for (int i = 0; i < whole; i += lines)
            pack_lines(panel + (i - i % width) * depth + i % width, source_at(s, i, 0), false, lines, width,
                       depth);
    }
    if (whole == outer)
        return;
    NO_UNROLL
    for (int i = 0; i < width * depth; i++)
        panel[whole * depth + i] = ZERO;
    for (int i = whole; i < outer; i++)
        pack_lines(panel + whole * depth + i - whole, source_at(s, i, 0), false, 1, width, depth);
}

// Where sums go. `diagonal` is the row at which C's diagonal crosses column 0.
typedef struct {
    global real *first;
    long ld, diagonal;
    int part;
    scalar alpha, beta;
} target;

INLINE target target_at(target c, long row, long col) {
    c.first += (row + col * c.ld) * PARTS;
    c.diagonal += col - row;
    return c;
}

// Stores the wanted ones of a micro-tile's products, at an edge or across the diagonal.
INLINE void store_partly(target c, global const scalar *products, int rows, int cols) {
    for (int j = 0; j < cols; j++) {
        NO_UNROLL
        for (int i = 0; i < rows; i++) {
#if IS_16_BIT
            global scalar *place = c.first + i + j * c.ld;
#else
            global element *place = (global element *)c.first + i + j * c.ld;
#endif
            if (in_part(c.part, i, j + c.diagonal))
                *place = is_zero(c.beta) ? products[i + j * MICRO_ROWS]
                                         : products[i + j * MICRO_ROWS] + scaled(c.beta, *place);
        }
    }
}

INLINE void multiply_panels(target c, global const scalar *a_panel, global const scalar *b_panel,
                            global scalar *spare, int rows, int cols, int depth) {
    for (int j = 0; j < cols; j += MICRO_COLS)
        for (int i = 0; i < rows; i += MICRO_ROWS) {
            const target here = target_at(c, i, j);
            const bool has_low_corner = in_part(c.part, MICRO_ROWS - 1, here.diagonal);
            const bool has_high_corner = in_part(c.part, 0, MICRO_COLS - 1 + here.diagonal);
            const bool is_whole =
                has_low_corner && has_high_corner && i + MICRO_ROWS <= rows && j + MICRO_COLS <= cols;
            if (!has_low_corner && !has_high_corner)
                continue;
            multiply_slivers((global const lanes *)(a_panel + i * depth),
                             (global const real *)(b_panel + j * depth), depth, c.alpha,
                             is_whole ? c.beta : ZERO, is_whole ? here.first : (global real *)spare,
                             is_whole ? c.ld : MICRO_ROWS, rows - i <= SPAN);
            if (!is_whole)
                store_partly(here, spare, min(MICRO_ROWS, rows - i), min(MICRO_COLS, cols - j));
        }
}
