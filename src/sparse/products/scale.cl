// Y = beta Y, a work-item to a row. Y has `rows` rows.

#include "products.cl"

KERNEL void sparse_scale(PACKED_PRODUCT) {
    UNPACK_PRODUCT;
    const long row = get_global_id(0);
    for (int column = 0; column < width && row < rows; column++)
        MATRIX_AT(y, row, column) = is_zero(beta) ? ZERO : scaled(beta, MATRIX_AT(y, row, column));
}
