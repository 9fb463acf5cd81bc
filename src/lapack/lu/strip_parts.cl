// What the kernels that factor a strip share.
//
//          left   width   right
//        +------+-------+-------+   A is the strip's top left element, and `top` its row and column in the
//        whole | swap | L \ U | solve |   matrix. The kernel factors the strip, exchanges the same rows in
//        the columns
//   rows |      +-------+-------+   on both sides of it, and finishes the rows of U to its right. The rest of
//        |      |   L   | swap  |   those columns is left for lu_update.
//        +------+-------+-------+

#include "../common/common.cl"

#define STRIP_PARAMETERS                                                                                     \
    int rows, int width, int left, int right, int top, BATCH(a), global int *pivots, long pivots_offset,     \
        long pivots_step, global int *infos, long infos_offset

// Of the boosted pivot. A zero pivot has only zeros below it, which stay. The complex case is Smith's method
// without its branch, since it is unrolled many times.
INLINE scalar pivot_reciprocal(scalar pivot) {
    const scalar boosted = is_zero(pivot) ? ONE : pivot * pivot_boost(pivot);
#if IS_COMPLEX
    const bool is_flat = fabs(boosted.x) >= fabs(boosted.y);
    const scalar ordered = is_flat ? boosted : boosted.yx;
    const real ratio = ordered.y / ordered.x, scale = 1 / (ordered.x + ordered.y * ratio);
    return (is_flat ? (scalar)(1, -ratio) : (scalar)(ratio, -1)) * scale;
#else
    return 1 / boosted;
#endif
}

// first_zero counts from 1 within the strip, and is 0 if no pivot was zero. The first strip sets info afresh.
INLINE void report_zero_pivot(global int *info, int top, int first_zero) {
    if (top == 0 || (first_zero && *info == 0))
        *info = first_zero ? top + first_zero : 0;
}

// The column, counted from the strip's first, of the one with that index among those on both sides.
INLINE int side_column(int index, int left, int width) {
    return index < left ? index - left : index - left + width;
}
