// What the kernels that factor a strip share.
//
//          left   width   right
//        +------+-------+-------+   A is the strip's top left element, and `top` its row and column in the
//        whole | swap | L \ U | solve |   matrix. The kernel factors the strip, exchanges the same rows in
//        the columns
//   rows |      +-------+-------+   on both sides of it, and finishes the rows of U to its right. The rest of
//        |      |   L   | swap  |   those columns is left for lu_update.
//        +------+-------+-------+

#include "batch.cl"

#define STRIP_PARAMETERS                                                                                     \
    int rows, int width, int left, int right, int top, BATCH(a), global int *pivots, long pivots_offset,     \
        long pivots_step, global int *infos, long infos_offset

#if IS_DOUBLE
#define LEAST_NORMAL DBL_MIN
#else
#define LEAST_NORMAL FLT_MIN
#endif

// The reciprocal of a subnormal pivot can overflow, so it and its column are first scaled up, which is exact.
INLINE real pivot_boost(scalar pivot) {
    return abs1(pivot) < LEAST_NORMAL ? (real)0x1p60f : 1;
}

// A zero pivot has only zeros below it, which stay.
INLINE scalar pivot_reciprocal(scalar pivot) {
    return is_zero(pivot) ? ONE : divide(ONE, pivot * pivot_boost(pivot));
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
