// A CSR product for CPUs. A work-group of one owns a share, and takes BLOCK columns of X at a time. Shares
// fit a core's cache, so that further columns do not fetch them again.

#include "../csr_walk.cl"

KERNEL void csr_serial(PACKED_PRODUCT, SHARES, int has_long_rows) {
    UNPACK_PRODUCT;
    for (int column = 0; column < width; column += BLOCK)
        WALK_SHARE(get_group_id(0), column);
}
