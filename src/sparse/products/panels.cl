// The product of a matrix whose rows are long and scattered. Fetching their elements of x one by one would
// take longer than reading the matrix. So x is cut into panels, and each group keeps one in local memory.
//
//            panel 0    panel 1    panel 2
//   row 0   a  b   c  |  d    e  | f   g  h
//   row 1     i   j   | k  l   m |    n  o
//
// A segment is the part of a row in one panel. The entries stay where they are in CSR, and `bounds` has the
// first of each segment. 2^lane_bits work-items sum a segment, and a second launch adds up a row's sums.

#include "products.cl"
#include "seek.cl"

#define IN_FLIGHT 4
#define PANEL (CLMI_PANEL_BYTES / ELEMENT_BYTES)
#define BOUND(panel, row) bounds[(long)(panel)*rows + (row)]
#define PARTIAL(panel, row) partials[partials_offset + (long)(panel)*rows + (row)]
#define PANELS                                                                                               \
    int panel_count, int lane_bits, global int *bounds, global element *partials, long partials_offset

// What seek finds grows with the column even if the row is not sorted, so each entry is in just one segment.
// Only matrices of a few thousand panels come here, so their columns cannot overflow.
KERNEL void find_segments(SPARSE_ARRAYS, int panel_count, global int *bounds, global int *longest) {
    int most = 0;
    FOR_EACH (segment, (long)rows * panel_count) {
        const int row = (uint)segment / panel_count, panel = (uint)segment % panel_count;
        int ends[2];
        EACH (i, 2)
            ends[i] = seek(col_idx + col_idx_offset, ROW_START(row), ROW_START(row + 1),
                           (panel + i) * PANEL + base);
        BOUND(panel, row) = ends[0];
        if (panel == panel_count - 1)
            BOUND(panel_count, row) = ends[1];
        most = max(most, ends[1] - ends[0]);
    }
    atomic_max(longest, most);
}

// The groups that run together take the same rows, and so share the cache lines where their segments meet.
KERNEL void csr_panels(PACKED_PRODUCT, PANELS) {
    UNPACK_PRODUCT;
    local scalar near[PANEL], parts[GROUP];
    const int item = get_local_id(0), lanes = 1 << lane_bits, lane = item & (lanes - 1),
              teams = GROUP >> lane_bits, panel = (uint)get_group_id(0) % panel_count,
              first_column = panel * PANEL, length = min(PANEL, cols - first_column),
              stride = (uint)get_num_groups(0) / panel_count * teams;
    _Pragma("unroll 4") for (int i = item; i < length; i += GROUP) near[i] =
        MATRIX_AT(x, first_column + i, 0);
    int top = (uint)get_group_id(0) / panel_count * teams, row = top + (item >> lane_bits);
    uint next = BOUND(panel, min(row, rows - 1)), next_end = BOUND(panel + 1, min(row, rows - 1));
    for (; top < rows; top += stride, row += stride) {
        const uint begin = next, end = row < rows ? next_end : 0;
        next = BOUND(panel, min(row + stride, rows - 1));
        next_end = BOUND(panel + 1, min(row + stride, rows - 1));
        barrier(CLK_LOCAL_MEM_FENCE);
        scalar sum = ZERO;
        NO_UNROLL
        for (uint first = begin + lane; first < end; first += IN_FLIGHT * lanes) {
            // Every load has a valid address, since a branch around each would keep them from overlapping.
            uint col[IN_FLIGHT], furthest = 0;
            scalar value[IN_FLIGHT], factor[IN_FLIGHT];
            EACH (i, IN_FLIGHT) {
                col[i] = COLUMN(min(first + i * lanes, end - 1));
                value[i] = VALUE(min(first + i * lanes, end - 1));
                furthest = max(furthest, col[i] - first_column);
            }
            // The entries of an unsorted row may lie outside the panel.
            EACH (i, IN_FLIGHT)
                factor[i] = near[furthest < length ? col[i] - first_column : 0];
            if (furthest >= length)
                EACH (i, IN_FLIGHT)
                    factor[i] = col[i] < cols ? MATRIX_AT(x, col[i], 0) : STRAY_TERM;
            EACH (i, IN_FLIGHT) {
                const scalar more = multiply_add(value[i], factor[i], sum);
                sum = first + i * lanes < end ? more : sum;
            }
        }
        parts[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 1; i < lanes && lane == 0; i++)
            sum += parts[item + i];
        if (lane == 0 && row < rows)
            PARTIAL(panel, row) = sum;
    }
}

KERNEL void add_segments(PACKED_PRODUCT, PANELS) {
    UNPACK_PRODUCT;
    const int row = get_global_id(0);
    if (row >= rows)
        return;
    scalar sum = ZERO, total = ZERO;
    _Pragma("unroll 16") for (int panel = 0; panel < panel_count; panel++) {
        sum += PARTIAL(panel, row);
        bank_floats(&total, &sum);
    }
    update(&MATRIX_AT(y, row, 0), alpha, total + sum, beta);
}
