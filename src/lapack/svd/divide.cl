// Divides each row of C by its singular value, or clears it if that is at or below the cut-off. A work-group
// has a column. The first also finds the rank, and is launched even if there are no columns.

#include "../eigen/parts.cl"

KERNEL void svd_divide(int rows, long cols, scalar ratio, BATCH(values), BATCH(c), global int *rank,
                       long rank_offset) {
    const real largest = REAL_AT(values, 0, 0);
    const bool has_failed = isnan(largest);
    const real wanted = real_part(ratio) < 0 ? EPSILON / 2 : real_part(ratio);
    const real cut_off = fmax(has_failed ? 0 : wanted * largest, LEAST_NORMAL);
    if (get_global_id(0) == 0) {
        int count = 0;
        while (!has_failed && count < rows && SIZE_BITS(REAL_AT(values, count, 0)) > SIZE_BITS(cut_off))
            count++;
        rank[rank_offset] = count;
    }
    FOR_SHARE(i, 0, cols ? rows : 0) {
        const real value = REAL_AT(values, i, 0);
        const bool is_kept = SIZE_BITS(value) > SIZE_BITS(cut_off);
        global element *x = &MATRIX_AT(c, i, (long)get_group_id(0));
        *x = divide_by_real(is_kept ? *x : ZERO, one_if_zero(value));
    }
}
