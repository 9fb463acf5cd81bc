// A CSR product with several columns of a row-major X. A work-item owns one column of one share, so that
// neighbours read the same entry of the matrix and neighbouring elements of X.

#include "csr_walk.cl"

KERNEL void csr_across(PACKED_PRODUCT, SHARES, int has_long_rows) {
    UNPACK_PRODUCT;
    if (get_global_id(0) / width < share_count)
        WALK_SHARE(get_global_id(0) / width, get_global_id(0) % width);
}
