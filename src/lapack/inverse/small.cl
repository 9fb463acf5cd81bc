// getri up to order ORDER. A work-group takes MATRICES matrices, and keeps their factors in local memory. A
// work-item solves x L U = e for one row of an inverse, in registers. All read the same factor at once.

#include "../../blas/matrix/pivots.cl"

#if ON_CPU
#define UNROLLED
#define END n
#else
#define UNROLLED UNROLL
#define END ORDER
#endif

// The size is an odd multiple of 16 bytes, so that neighbours' wide reads go to different banks.
typedef struct __attribute__((aligned(16))) {
    scalar columns[ORDER][ORDER], reciprocals[ORDER];
    int partners[ORDER], places[ORDER], padding[4];
} factors;

#define FOR_OWN_ROWS                                                                                         \
    for (int index = get_local_id(0), row, slot; row = index % ORDER, slot = index / ORDER, slot < slots;    \
         index += GROUP)
#define OWN_AT(i, j) a[a_offset + slot * a_step + (i)*a_row_stride + (j)*a_col_stride]

// Returns the info.
INLINE int solve_row(int n, int row, local const factors *f, scalar x[ORDER]) {
    int info = 0;
    UNROLLED
    for (int j = 0; j < END; j++) {
        x[j] = j == row ? ONE : ZERO;
        if (j < n) {
            UNROLLED
            for (int k = 0; k < END; k++)
                if (k < j)
                    x[j] = multiply_add(-x[k], f->columns[j][k], x[j]);
            x[j] = multiply(x[j], f->reciprocals[j]);
            info = info == 0 && is_zero(f->columns[j][j]) ? j + 1 : info;
        }
    }
    UNROLLED
    for (int j = END - 2; j >= 0; j--)
        if (j < n) {
            UNROLLED
            for (int k = END - 1; k > 0; k--)
                if (k > j)
                    x[j] = multiply_add(-x[k], f->columns[j][k], x[j]);
        }
    return info;
}

KERNEL void invert_small(int n, long count, BATCH(a), global const int *pivots, long pivots_offset,
                         long pivots_step, global int *infos, long infos_offset) {
    local factors all[MATRICES];
    const long first = get_group_id(0) * MATRICES;
    const int slots = min(count - first, (long)MATRICES);
    SELECT_MATRIX(a, first);
    FOR_OWN_ROWS {
        UNROLLED
        for (int j = 0; j < END; j++)
            all[slot].columns[j][row] = row < n && j < n ? OWN_AT(row, j) : ZERO;
        if (row < n) {
            const scalar pivot = all[slot].columns[row][row];
            all[slot].reciprocals[row] = divide(ONE, pivot + from_real(is_zero(pivot)));
            all[slot].partners[row] =
                partner_of(row, pivots[pivots_offset + (first + slot) * pivots_step + row], 0, n);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_ROWS {
        int place = row;
        for (int k = n - 1; k >= 0; k--)
            place = after_exchange(place, k, all[slot].partners[k]);
        all[slot].places[row] = place;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    FOR_OWN_ROWS if (row < n) {
        scalar x[ORDER];
        const int info = solve_row(n, row, &all[slot], x);
        UNROLLED
        for (int j = 0; j < END; j++)
            if (j < n && info == 0)
                OWN_AT(row, all[slot].places[j]) = x[j];
        if (row == 0)
            infos[infos_offset + first + slot] = info;
    }
}
