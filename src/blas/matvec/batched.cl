// y = alpha A x + beta y for a batch. The elements of all the y's are numbered through, and a work-group owns
// GROUP >> layer_bits neighbouring ones. Each one's terms are dealt out to 2^layer_bits work-items.
// Neighbouring work-items go in the direction in which A is contiguous, and each loads AT_ONCE terms at a
// time.

#include "../../core/program/batch.cl"
#include "../../core/program/quotient.cl"

enum { AT_ONCE = 8 };

KERNEL void matvec_batched(long count, long m, long n, int layer_bits, scalar alpha, BATCH(a), int conjugates,
                           BATCH(x), scalar beta, BATCH(y)) {
    local scalar sums[2 * GROUP];
    const int item = get_local_id(0), layers = 1 << layer_bits, width = GROUP >> layer_bits;
    const bool by_columns = is_stored_by_columns(a_row_stride, a_col_stride);
    const int place = by_columns ? item & (width - 1) : item >> layer_bits,
              layer = by_columns ? item >> (31 - clz(width)) : item & (layers - 1);
    const long output = (long)get_group_id(0) * width + place, matrix = quotient(output, m),
               row = output - matrix * m;
    SELECT_MATRIX(a, matrix);
    SELECT_MATRIX(x, matrix);
    SELECT_MATRIX(y, matrix);
    scalar total = ZERO, sum = ZERO;
    global const element *from_a = &MATRIX_AT(a, row, layer), *from_x = &MATRIX_AT(x, layer, 0);
    const long a_pitch = layers * a_col_stride, x_pitch = layers * x_row_stride;
    const int terms = matrix < count ? (n - layer + layers - 1) >> layer_bits : 0;
    NO_UNROLL
    for (int first = 0; first < terms; first += AT_ONCE) {
        if (!IS_DOUBLE && first > 0 && first % RUN_LENGTH == 0)
            BANK(scalar, total, sum);
        scalar of_a[AT_ONCE], of_x[AT_ONCE];
        UNROLL
        for (int i = 0; i < AT_ONCE; i++, from_a += a_pitch, from_x += x_pitch) {
            of_a[i] = i < terms - first ? *from_a : ZERO;
            of_x[i] = i < terms - first ? *from_x : ZERO;
        }
        EACH (i, AT_ONCE)
            sum = multiply_add(conjugate_if(conjugates, of_a[i]), of_x[i], sum);
    }
    sum += total;
    sums[layer * (width + 1) + place] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (layer > 0 || matrix >= count)
        return;
    NO_UNROLL
    for (int other = 1; other < layers; other++)
        sum += sums[other * (width + 1) + place];
    const scalar kept = is_zero(beta) ? ZERO : scaled(beta, MATRIX_AT(y, row, 0));
    MATRIX_AT(y, row, 0) = n > 0 ? scaled(alpha, sum) + kept : kept;
}
