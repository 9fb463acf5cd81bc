// QR of a tall panel by a tree of work-groups, none of which waits for another.
//
//   head              ->  head  |
//   leaf 0  = Q0 R0   ->  R0    |  = (I - Y T Y^H) R
//   leaf 1  = Q1 R1   ->  R1    |
//
// The head is the panel's first `width` rows. The root factors it together with the leaves' triangles.
// Since diag(I, Q0, Q1) has orthonormal columns and leaves the head alone, it turns the root's reflectors Y
// into those of the whole panel, with the same tau and T. A tall stack of triangles has leaves of its own.

#include "reflector.cl"

// A team of LANES work-items holds every TEAMS-th column in registers, and a lane every LANES-th row of them.
#define LANES 32
#define TEAMS (GROUP / LANES)
#define COLS (WIDTH / TEAMS)
#define DEPTH (ROWS / LANES)
#define FOR_OWN_COLUMNS                                                                                      \
    UNROLL                                                                                                   \
    for (int c = 0, col = team; c < COLS; c++, col += TEAMS)
#define FOR_OWN_ROWS                                                                                         \
    UNROLL                                                                                                   \
    for (int k = 0; k < DEPTH; k++)
#define FOR_SQUARE(i, j)                                                                                     \
    for (int i = get_local_id(0) % WIDTH, j = (uint)get_local_id(0) / WIDTH; j < WIDTH; j += GROUP / WIDTH)

// A sum that is unrolled whole has all its terms in registers at once.
#if HAS_MANY_REGISTERS
#define UNROLL_SUM UNROLL
#else
#define UNROLL_SUM _Pragma("unroll 8")
#endif

typedef scalar square_line[WIDTH + 1];

// Element (i, j) of T, from the earlier columns and from -tau_j V^H v_j.
INLINE void extend_triangle(local square_line *t, local const scalar *overlaps, int i, int j) {
    scalar sum = ZERO;
    UNROLL_SUM
    for (int k = 0; k < WIDTH - 1; k++)
        sum = multiply_add(t[k][i], k < j ? overlaps[k] : ZERO, sum);
    t[j][i] = i == j ? overlaps[j] : sum;
}

// Factors each run of ROWS rows of A, and stacks their T. A leaf stacks its R in `top`. The root instead
// finds the head there, and gives tau.
KERNEL void qr_tree(long rows, int width, BATCH(a), BATCH(top), BATCH(t), BATCH(tau), int is_root) {
    local square_line triangle[WIDTH];
    local union {
        scalar sums[WIDTH][LANES + 1];
        size_bits sizes[WIDTH][LANES + 1];
    } parts;
    local scalar column[ROWS], pivot_row[WIDTH], changes[WIDTH], factors[WIDTH], overlaps[2][WIDTH];
    local int shifts[WIDTH];
    const int item = get_local_id(0), lane = item % LANES, team = item / LANES, head = is_root ? width : 0;
    const uint leaves = is_root ? 1 : ceil_div(rows, ROWS), group = get_group_id(0);
    const long leaf = group % leaves, matrix = group / leaves;
    const int height = min(rows + head - leaf * ROWS, (long)ROWS);
    SELECT_MATRIX(a, matrix);
    SELECT_MATRIX(top, matrix);
    SELECT_MATRIX(t, matrix);
    SELECT_MATRIX(tau, matrix);
    a_offset += (leaf * ROWS + lane - head) * a_row_stride;

    scalar own[COLS][DEPTH], x[DEPTH];
    FOR_OWN_COLUMNS {
        FOR_OWN_ROWS {
            own[c][k] = ZERO;
            if (col < width && k * LANES + lane < height)
                own[c][k] = k == 0 && lane < head ? MATRIX_AT(top, lane, col) : MATRIX_AT(a, k * LANES, col);
        }
    }
    FOR_OWN_COLUMNS {
        size_bits largest = 0;
        FOR_OWN_ROWS largest = larger_size(largest, own[c][k]);
        parts.sizes[col][lane] = largest;
    }
    FOR_SQUARE(i, j) triangle[j][i] = ZERO;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < WIDTH) {
        size_bits largest = 0;
        for (int other = 0; other < LANES; other++)
            largest = max(largest, parts.sizes[item][other]);
        shifts[item] = half_shift(largest);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_COLUMNS FOR_OWN_ROWS own[c][k] = shifted(own[c][k], shifts[col]);

    for (int j = 0; j < width; j++) {
        FOR_OWN_COLUMNS {
            if (col == j)
                FOR_OWN_ROWS column[k * LANES + lane] = k > 0 || lane > j ? own[c][k] : ZERO;
            if (lane == j)
                pivot_row[col] = own[c][0];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_OWN_ROWS x[k] = column[k * LANES + lane];
        FOR_OWN_COLUMNS {
            scalar sum = ZERO;
            FOR_OWN_ROWS sum = multiply_add(conjugate(x[k]), own[c][k], sum);
            parts.sums[col][lane] = sum;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        // One team makes the reflector, while another catches up with T.
        if (item < WIDTH) {
            scalar sums[4] = {ZERO, ZERO, ZERO, ZERO};
            real squares[4] = {0, 0, 0, 0};
            UNROLL_SUM
            for (int other = 0; other < LANES; other++) {
                sums[other % 4] += parts.sums[item][other];
                squares[other % 4] += real_part(parts.sums[j][other]);
            }
            const reflector h =
                reflector_of(pivot_row[j], (squares[0] + squares[1]) + (squares[2] + squares[3]));
            const scalar sum = (sums[0] + sums[1]) + (sums[2] + sums[3]),
                         change = -multiply(conjugate(h.tau),
                                            multiply_add(conjugate(h.scale), sum, pivot_row[item]));
            changes[item] = item == j ? from_real(h.beta) : change;
            factors[item] = item == j ? h.scale : multiply(change, h.scale);
            overlaps[j % 2][item] = item == j ? h.tau : conjugate(change);
        } else if (team == 1 && lane < j) {
            extend_triangle(triangle, overlaps[(j - 1) % 2], lane, j - 1);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_OWN_COLUMNS {
            const scalar factor = factors[col], first = own[c][0];
            if (col > j) {
                FOR_OWN_ROWS own[c][k] = multiply_add(factor, x[k], own[c][k]);
                own[c][0] = lane == j ? first + changes[col] : own[c][0];
            } else if (col == j) {
                FOR_OWN_ROWS own[c][k] = multiply(factor, x[k]);
                own[c][0] = lane == j ? changes[col] : lane < j ? first : own[c][0];
            }
        }
    }
    if (item < width)
        extend_triangle(triangle, overlaps[(width - 1) % 2], item, width - 1);
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR_OWN_COLUMNS if (col < width) {
        if (lane <= col)
            own[c][0] = shifted(own[c][0], -shifts[col]);
        if (lane < width) {
            MATRIX_AT(top, leaf * width + lane, col) = is_root || lane <= col ? own[c][0] : ZERO;
            MATRIX_AT(t, leaf * width + lane, col) = triangle[col][lane];
        }
        FOR_OWN_ROWS if (k * LANES + lane < height && (k > 0 || lane >= head)) MATRIX_AT(a, k * LANES, col) =
            own[c][k];
    }
    if (is_root && item < width)
        MATRIX_AT(tau, item, 0) = triangle[item][item];
}

// Replaces `right` by left right. The squares are stored by columns.
INLINE void multiply_squares(local square_line *left, local square_line *right) {
    // Intel's CPU compiler gets the addresses wrong if these are ints.
    const size_t i = get_local_id(0) % WIDTH, first = get_local_id(0) / WIDTH, step = GROUP / WIDTH;
    scalar sums[WIDTH * WIDTH / GROUP] = {ZERO};
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < WIDTH; k++) {
        EACH (c, WIDTH / step)
            sums[c] = multiply_add(left[k][i], right[first + c * step][k], sums[c]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH (c, WIDTH / step)
        right[first + c * step][i] = sums[c];
}

INLINE scalar add_spread(scalar sum, const scalar v[WIDTH], local const scalar *column, int last) {
    EACH (k, WIDTH)
        if (k <= last)
            sum = multiply_add(v[k], column[k], sum);
    return sum;
}

// Replaces each leaf's reflectors V by (I - V T V^H) times its part of Y, which is an upper triangle.
KERNEL void qr_spread(long rows, int width, BATCH(a), BATCH(y), BATCH(t)) {
    local square_line left[WIDTH], triangle[WIDTH], right[WIDTH];
    const uint leaves = ceil_div(rows, ROWS), group = get_group_id(0);
    const long leaf = group % leaves, matrix = group / leaves;
    const int height = min(rows - leaf * ROWS, (long)ROWS);
    a_offset += matrix * a_step + leaf * ROWS * a_row_stride;
    y_offset += matrix * y_step + leaf * width * y_row_stride;
    t_offset += matrix * t_step + leaf * width * t_row_stride;
    FOR_SQUARE(i, j) {
        const bool is_upper = i <= j && j < width, is_stored = j < i && i < min(width, height);
        left[i][j] = is_stored ? conjugate(MATRIX_AT(a, i, j)) : i == j ? ONE : ZERO;
        triangle[j][i] = is_upper ? -MATRIX_AT(t, i, j) : ZERO;
        right[j][i] = is_upper ? MATRIX_AT(y, i, j) : ZERO;
    }
    multiply_squares(left, right);
    multiply_squares(triangle, right);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    NO_UNROLL
    for (int row = get_local_id(0); row < height; row += GROUP) {
        // Without this, NVIDIA's compiler loads all of `right` before the loop, and spills it.
        mem_fence(CLK_LOCAL_MEM_FENCE);
        scalar v[WIDTH];
        EACH (j, WIDTH)
            v[j] = j < min(row, width) ? MATRIX_AT(a, row, j) : j == row ? ONE : ZERO;
#if HAS_MANY_REGISTERS
        UNROLL
        for (int j = WIDTH - 1; j >= 0; j--)
            v[j] = add_spread(row <= j && j < width ? MATRIX_AT(y, row, j) : ZERO, v, right[j], j);
        EACH (j, WIDTH)
            if (j < width)
                MATRIX_AT(a, row, j) = v[j];
#else
        // If this is unrolled, the compilers of AMD and Intel load all of `right` at once, and spill it.
        NO_UNROLL
        for (int j = 0; j < width; j++)
            MATRIX_AT(a, row, j) = add_spread(row <= j ? MATRIX_AT(y, row, j) : ZERO, v, right[j], j);
#endif
    }
}
