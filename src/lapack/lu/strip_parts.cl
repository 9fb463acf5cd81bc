// What the kernels that factor a strip share.
//
//          left   width   right
//        +------+-------+-------+   A is the strip's top left element, and `top` its row and column in the
//        | swap | L \ U | solve |   matrix. The kernel factors the strip, exchanges the same rows in the
//   rows |      +-------+-------+   columns on both sides of it, and finishes the rows of U to its right.
//        |      |   L   | swap  |   The rest of those columns is left for lu_update.
//        +------+-------+-------+

#include "../common/common.cl"

#define STRIP_PARAMETERS                                                                                     \
    int rows, int width, int left, int right, int top, BATCH(a), global int *pivots, long pivots_offset,     \
        long pivots_step, global int *infos, long infos_offset

// Of the boosted pivot. A zero pivot has only zeros below it, which stay. The complex case is Smith's method,
// rounded as the reference rounds it.
INLINE scalar pivot_reciprocal(scalar pivot) {
    const scalar boosted = pivot * pivot_boost(pivot);
#if IS_COMPLEX
    const bool is_flat = fabs(boosted.x) >= fabs(boosted.y);
    const real larger = one_if_zero(is_flat ? boosted.x : boosted.y),
               smaller = is_flat ? boosted.y : boosted.x;
    const real ratio = smaller / larger;
    return divide_by_real(is_flat ? (scalar)(1, -ratio) : (scalar)(ratio, -1),
                          larger + rounded(smaller, ratio));
#else
    return 1 / one_if_zero(boosted);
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
