// Unblocked QR of at most COLS columns, by a TEAM of work-items for each matrix. A work-item owns whole
// columns, so no sum is shared. With a TILE of that many elements the matrix is held in local memory, and
// otherwise it is worked on where it lies.
//
// Right-hand sides follow as further columns, and are then solved for in the sense of least squares.

#include "../../core/program/packs.cl"
#include "reflector.cl"

#define TEAM (GROUP < WIDEST_TEAM ? GROUP : WIDEST_TEAM)
#define TEAMS (GROUP / TEAM)

#if TILE
typedef local scalar *line;
#define COLUMN(j) (tile + (j) * (m | 1))
#define STRIDE(j) 1
#else
typedef global element *line;
#define COLUMN(j) ((j) < n ? &MATRIX_AT(a, 0, j) : &MATRIX_AT(b, 0, (j)-n))
#define STRIDE(j) ((j) < n ? a_row_stride : b_row_stride)
#endif

// Column j from row i down, as the parameters of these functions.
#define FROM(i, j) COLUMN(j) + (i)*STRIDE(j), STRIDE(j)

// x^H y. A column in global memory may be long, so its sum is banked.
INLINE scalar inner_product(int count, line x, long x_stride, line y, long y_stride) {
    scalar total = ZERO, sum = ZERO;
    for (int i = 0; i < count;) {
        if (i > 0 && !IS_DOUBLE)
            BANK(scalar, total, sum);
#if WIDE_PACKS
        if (x_stride == 1 && y_stride == 1 && count - i >= 2 * PACK) {
            pack even = 0, odd = 0;
            for (int run = 0; run < RUN_LENGTH && count - i >= 2 * PACK; run++, i += 2 * PACK) {
                even = pack_multiply_add(pack_conjugate_if(true, load_whole(x + i)), load_whole(y + i), even);
                odd = pack_multiply_add(pack_conjugate_if(true, load_whole(x + i + PACK)),
                                        load_whole(y + i + PACK), odd);
            }
            sum += sum_of_lanes(even + odd);
            continue;
        }
#endif
        for (const int end = i + min(count - i, RUN_LENGTH); i < end; i++)
            sum = multiply_add(conjugate(x[i * x_stride]), y[i * y_stride], sum);
    }
    return total + sum;
}

// y += factor x
INLINE void add_multiple(int count, scalar factor, line x, long x_stride, line y, long y_stride) {
    int i = 0;
#if WIDE_PACKS
    for (; x_stride == 1 && y_stride == 1 && count - i >= PACK; i += PACK)
        store_whole(y + i, pack_scale_add(factor, load_whole(x + i), load_whole(y + i)));
#endif
    for (; i < count; i++)
        y[i * y_stride] = multiply_add(factor, x[i * x_stride], y[i * y_stride]);
}

INLINE int bring_into_range(int count, bool conjugates, line x, long stride) {
    size_bits largest = 0;
    for (int i = 0; i < count; i++)
        largest = larger_size(largest, x[i * stride]);
    const int shift = half_shift(largest);
    for (int i = 0; i < count; i++)
        x[i * stride] = shifted(conjugate_if(conjugates, x[i * stride]), shift);
    return shift;
}

#if TILE
INLINE void move_tile(bool is_loading, local scalar *tile, int m, int n, MATRIX(a)) {
    const bool by_columns = is_stored_by_columns(a_row_stride, a_col_stride);
    const uint length = by_columns ? m : n;
    for (uint index = get_local_id(0) % TEAM; index < m * n; index += TEAM) {
        const int i = by_columns ? index % length : index / length,
                  j = by_columns ? index / length : index % length;
        if (is_loading)
            COLUMN(j)[i] = MATRIX_AT(a, i, j);
        else
            MATRIX_AT(a, i, j) = COLUMN(j)[i];
    }
}
#define MOVE_TILES(is_loading)                                                                               \
    move_tile(is_loading, tile, m, n, a, a_offset, a_row_stride, a_col_stride);                              \
    move_tile(is_loading, COLUMN(n), m, nrhs, b, b_offset, b_row_stride, b_col_stride)
#else
#define MOVE_TILES(is_loading)
#endif

#define SYNCHRONISE barrier(TILE ? CLK_LOCAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// `tau` and `infos` may be NULL. With `conjugates`, the systems are those of the conjugate of A.
KERNEL void qr_columns(long count, int m, int n, BATCH(a), BATCH(tau), int nrhs, int conjugates, BATCH(b),
                       global int *infos, long infos_offset) {
    local scalar tiles[TEAMS][TILE + 1], all_scales[TEAMS][COLS];
    local real all_betas[TEAMS][COLS];
    local int all_shifts[TEAMS][COLS];
    const int item = get_local_id(0) % TEAM, team = (uint)get_local_id(0) / TEAM, steps = min(m, n),
              cols = n + nrhs;
    local scalar *tile = tiles[team], *scales = all_scales[team];
    local real *betas = all_betas[team];
    local int *shifts = all_shifts[team];
    // Teams beyond the batch repeat its last matrix for the barriers' sake, and store nothing.
    const long place = get_group_id(0) * TEAMS + team, matrix = min(place, count - 1);
    int info = 0;
    SELECT_MATRIX(a, matrix);
    SELECT_MATRIX(b, matrix);
    SELECT_MATRIX(tau, matrix);
    MOVE_TILES(true);
    SYNCHRONISE;
    for (int col = item; col < cols; col += TEAM)
        shifts[col] = bring_into_range(m, conjugates && col >= n, FROM(0, col));
    SYNCHRONISE;

    for (int j = 0; j < steps; j++) {
        const int below = m - j - 1;
        const reflector h = reflector_of(COLUMN(j)[j * STRIDE(j)],
                                         real_part(inner_product(below, FROM(j + 1, j), FROM(j + 1, j))));
        for (int col = j + 1 + item; col < cols; col += TEAM) {
            const line top = COLUMN(col) + j * STRIDE(col);
            const scalar sum = inner_product(below, FROM(j + 1, j), FROM(j + 1, col));
            const scalar change = -multiply(conjugate(h.tau), multiply_add(conjugate(h.scale), sum, *top));
            *top += change;
            add_multiple(below, multiply(change, h.scale), FROM(j + 1, j), FROM(j + 1, col));
        }
        info = info == 0 && h.beta == 0 ? j + 1 : info;
        if (item == 0) {
            scales[j] = h.scale;
            betas[j] = h.beta;
            if (tau && place < count)
                MATRIX_AT(tau, j, 0) = h.tau;
        }
        SYNCHRONISE;
    }

    for (int col = n + item; col < cols; col += TEAM) {
        const line x = COLUMN(col);
        const int solved = info ? 0 : n;
        for (int i = solved - 1; i >= 0; i--) {
            const scalar value = divide_by_real(x[i * STRIDE(col)], betas[i]);
            add_multiple(i, -value, FROM(0, i), FROM(0, col));
            x[i * STRIDE(col)] = conjugate_if(conjugates, shifted(value, shifts[i] - shifts[col]));
        }
        for (int i = solved; i < m; i++)
            x[i * STRIDE(col)] = conjugate_if(conjugates, shifted(x[i * STRIDE(col)], -shifts[col]));
    }
    SYNCHRONISE;
    for (int col = item; col < n; col += TEAM) {
        const line x = COLUMN(col);
        const long stride = STRIDE(col);
        const scalar scale = scales[min(col, steps - 1)];
        for (int i = 0; i < min(m, col + 1); i++)
            x[i * stride] = shifted(i == col ? from_real(betas[i]) : x[i * stride], -shifts[col]);
        for (int i = col + 1; i < m; i++)
            x[i * stride] = multiply(x[i * stride], scale);
    }
    // The teams beyond the batch have read the matrix that its own team now writes.
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (place >= count)
        return;
    MOVE_TILES(false);
    if (infos && item == 0)
        infos[infos_offset + matrix] = info;
}
