// One level of divide and conquer. Each block of `size` rows has two halves whose eigenproblems are solved,
// and is then D + rho z z^T in their vectors. These kernels write out that matrix's eigenvectors, with the
// sorting and the deflation in them, so that a product of sizes known to the host does the rest.
//
// A place is an index into the sorted D. One whose z is negligible keeps its vector. The others form chains
// of nearly equal values. A chain is one pole of the secular equation, and gives its first place a root. Each
// later place gets the vector that is orthogonal to z within the chain so far.

#include "parts.cl"

#define PARAMETERS int n, int size, int first_wanted, BATCH(bands), BATCH(q), BATCH(lists), BATCH(blend)

// `lists` has a column for each of these arrays.
typedef struct {
    int first, length, own;      // of the block, and the group's index in it
    global real *values;         // by rank
    global real *d, *z, *before; // by place; `before` sums the chain's earlier squares of z
    global real *poles, *squares, *origins, *offsets, *rebuilt; // by chain; a root is origin + offset
    global int *places, *chains, *ranks, *count; // by row, by place, by place, and the number of chains
    real coupling;
} block;

INLINE block block_at(long matrix, int row, int n, int size, BATCH(bands), BATCH(lists)) {
    SELECT_MATRIX(bands, matrix);
    SELECT_MATRIX(lists, matrix);
    block b;
    b.own = row % size;
    b.first = row - b.own;
    b.length = min(size, n - b.first);
    b.values = &REAL_AT(bands, b.first, 0);
    b.coupling = b.length > size / 2 ? REAL_AT(bands, b.first + size / 2 - 1, 1) : 0;
#define LIST(k) &REAL_AT(lists, b.first, k)
    b.d = LIST(0), b.z = LIST(1), b.before = LIST(2), b.poles = LIST(3);
    b.squares = LIST(4), b.origins = LIST(5), b.offsets = LIST(6), b.rebuilt = LIST(7);
    b.places = (global int *)LIST(8), b.chains = (global int *)LIST(9);
    b.ranks = (global int *)LIST(10), b.count = (global int *)LIST(11);
    return b;
}

#define PASS(a) a, a##_offset, a##_row_stride, a##_col_stride, a##_step
#define BLOCK_AT(matrix, row) block_at(matrix, row, n, size, PASS(bands), PASS(lists))
#define OWN_BLOCK BLOCK_AT(get_group_id(0) / n, get_group_id(0) % n)

INLINE bool has_root(const block *b, int place) {
    return b->z[place] != 0 && b->before[place] == 0;
}

// The distance from a root up to a pole, which is accurate however small it is.
INLINE real gap(const block *b, int pole, int root) {
    return (b->poles[pole] - b->origins[root]) - b->offsets[root];
}

// Writes the blocks on the diagonal into q, torn from their neighbours. A group has a row.
KERNEL void eigen_tear(PARAMETERS) {
    const block b = OWN_BLOCK;
    const int row = b.first + b.own;
    SELECT_MATRIX(bands, get_group_id(0) / n);
    SELECT_MATRIX(q, get_group_id(0) / n);
    const real before = row > 0 ? REAL_AT(bands, row - 1, 1) : 0;
    const real after = row + 1 < n ? REAL_AT(bands, row, 1) : 0;
    const real torn = (b.own == 0 ? fabs(before) : 0) + (b.own == b.length - 1 ? fabs(after) : 0);
    FOR_SHARE(j, 0, b.own + 1)
    REAL_AT(q, row, j) = j == b.own ? b.values[j] - torn : j == b.own - 1 ? before : 0;
}

// Joining a chain is a rotation, and is allowed if the entry that this leaves beside the diagonal is
// negligible.
INLINE void find_chains(const block *b) {
    const real rho = fabs(b->coupling), largest = fmax(fabs(b->d[0]), fabs(b->d[b->length - 1]));
    const real tolerance = 2 * EPSILON * fmax(fmax(largest, rho), (real)0.0625f),
               per_tolerance = 1 / tolerance;
    real pole = 0, squares = 0, next_d = b->d[0], next_z = b->z[0];
    int count = 0;
    for (int place = 0; place < b->length; place++) {
        const real d = next_d, z = next_z, apart = d - pole, sum = squares + z * z;
        next_d = b->d[min(place + 1, b->length - 1)];
        next_z = b->z[min(place + 1, b->length - 1)];
        b->before[place] = 0;
        if (rho * fabs(z) <= tolerance) {
            b->z[place] = 0;
        } else {
            const bool joins = count > 0 && square_of(apart * per_tolerance * z) * squares <= sum * sum;
            real shift = 0;
            if (joins) {
                shift = apart * (squares / one_if_zero(sum));
                b->d[place] = pole + shift;
                b->before[place] = squares;
            }
            count += !joins;
            b->poles[count - 1] = pole = d - shift;
            b->squares[count - 1] = squares = joins ? sum : z * z;
        }
        b->chains[place] = max(count - 1, 0);
    }
    *b->count = count;
}

// A group has a block. The halves are sorted, so a search of the other one finds each value's place.
KERNEL void eigen_deflate(PARAMETERS) {
    const int blocks = ceil_div(n, size);
    const long matrix = get_group_id(0) / blocks;
    const block b = BLOCK_AT(matrix, get_group_id(0) % blocks * size);
    const int split = min(size / 2, b.length);
    SELECT_MATRIX(q, matrix);
    FOR_SHARE(row, 0, b.length) {
        const bool is_upper = row < split;
        const real value = b.values[row];
        int low = is_upper ? split : 0, high = is_upper ? b.length : split;
        while (low < high) {
            const int middle = (low + high) / 2;
            const bool is_before = is_upper ? b.values[middle] < value : b.values[middle] <= value;
            low = is_before ? middle + 1 : low;
            high = is_before ? high : middle;
        }
        const int place = b.places[row] = row + low - split;
        const real z = REAL_AT(q, b.first + split - is_upper, is_upper ? row : row - split);
        b.d[place] = value;
        b.z[place] = !is_upper && b.coupling < 0 ? -z : z;
    }
    meet_group();
    if (get_local_id(0) == 0)
        find_chains(&b);
}

// The secular function's terms up to pole k and after it, and their slopes. The small ones are added first.
INLINE real4 secular_sums(const block *b, int k, real origin, real offset, local real4 *space) {
    const int count = *b->count;
    real4 sums = 0;
    FOR_SHARE(i, 0, k + 1) {
        const real inverse = 1 / ((b->poles[i] - origin) - offset), term = b->squares[i] * inverse;
        sums.x += term;
        sums.z += term * inverse;
    }
    for (int i = count - 1 - get_local_id(0); i > k; i -= GROUP) {
        const real inverse = 1 / ((b->poles[i] - origin) - offset), term = b->squares[i] * inverse;
        sums.y += term;
        sums.w += term * inverse;
    }
    return group_sum(sums, space) * fabs(b->coupling);
}

// Each iteration fits a constant and the two poles beside the root, and halves the bracket if the root of
// that lies outside. The offset is from the nearer pole, and `far` is the other. The last root has a
// weightless one.
KERNEL void eigen_roots(PARAMETERS) {
    local real4 space[GROUP];
    const block b = OWN_BLOCK;
    const int k = b.chains[b.own];
    const bool is_wanted = has_root(&b, b.own), is_last = k + 1 >= *b.count;
    real origin = is_wanted ? b.poles[k] : 0;
    real far = !is_wanted ? 0 : is_last ? 4 * fabs(b.coupling) : b.poles[k + 1] - origin;
    real offset = far / 2, low = 0, high = far;
    for (int turn = 0, goes_on = is_wanted; turn < 200 && goes_on; turn++) {
        const real4 sums = secular_sums(&b, k, origin, offset, space);
        const real value = 1 + sums.x + sums.y;
        if (turn == 0 && value < 0 && !is_last) {
            origin = b.poles[k + 1];
            low = far = -far;
            high = 0;
            offset = -offset;
        }
        low = value < 0 ? offset : low;
        high = value < 0 ? high : offset;
        const real near_term = (far > 0 ? sums.z : sums.w) * offset;
        const real far_term = (far > 0 ? sums.w : sums.z) * (far - offset);
        const real near_weight = near_term * offset, far_weight = far_term * (far - offset);
        const real level = (value + near_term - far_term) * far, middle = level + near_weight + far_weight;
        const real rest = level - near_weight + far_weight;
        const real spread = sqrt(rest * rest + 4 * near_weight * far_weight);
        const real next = far * ((middle > 0 ? 2 * near_weight : middle - spread) /
                                 one_if_zero(middle > 0 ? middle + spread : 2 * level));
        goes_on = fabs(value) > EPSILON * (1 + sums.y - sums.x) &&
                  fmin(fabs(next - offset), high - low) > 2 * EPSILON * fabs(offset);
        offset = low < next && next < high ? next : goes_on ? (low + high) / 2 : offset;
    }
    if (is_wanted && get_local_id(0) == 0) {
        b.origins[k] = origin;
        b.offsets[k] = offset;
        b.d[b.own] = origin + offset;
    }
}

// Ranks the place's value. For a chain it also rebuilds the length of z for which the computed roots are
// exact, which keeps the vectors orthogonal, and stores its ratio to the true length.
KERNEL void eigen_rebuild(PARAMETERS) {
    local real2 parts[GROUP];
    const block b = OWN_BLOCK;
    const int k = b.chains[b.own], count = has_root(&b, b.own) ? *b.count : 0;
    const real value = b.d[b.own];
    real product = 1;
    int rank = 0;
    FOR_SHARE(j, 0, count)
    product *= gap(&b, k, j) / one_if_zero(b.poles[k] - b.poles[j]);
    FOR_SHARE(place, 0, b.length)
    rank += (b.d[place] < value) | ((b.d[place] == value) & (place < b.own));
    parts[get_local_id(0)] = (real2)(product, rank);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        for (int item = 1; item < GROUP; item++) {
            product *= parts[item].x;
            rank += (int)parts[item].y;
        }
        b.ranks[b.own] = rank;
        b.values[rank] = value;
        if (count)
            b.rebuilt[k] = sqrt(fabs(product) / one_if_zero(b.squares[k]));
    }
}

// Writes the place's vector to the column of its rank, counted from first_wanted.
KERNEL void eigen_vectors(PARAMETERS) {
    local real4 space[GROUP];
    const block b = OWN_BLOCK;
    const int k = b.chains[b.own], col = b.ranks[b.own] - first_wanted;
    const int rows = col < 0 ? 0 : b.length, count = rows && has_root(&b, b.own) ? *b.count : 0;
    const real z = b.z[b.own], before = b.before[b.own];
    real4 squares = 0;
    FOR_SHARE(j, 0, count) {
        const real entry = b.rebuilt[j] / gap(&b, j, k);
        squares.x += entry * b.squares[j] * entry;
    }
    squares = group_sum(squares, space);
    const real factor = 1 / sqrt(one_if_zero(count ? squares.x : before * (before + z * z)));
    SELECT_MATRIX(blend, get_group_id(0) / n);
    FOR_SHARE(row, 0, rows) {
        const int place = b.places[row], chain = b.chains[place];
        real entry = place == b.own;
        if (count)
            entry = b.z[place] * b.rebuilt[chain] / gap(&b, chain, k);
        else if (z != 0)
            entry = place == b.own ? -before : place < b.own && chain == k ? b.z[place] * z : 0;
        REAL_AT(blend, b.first + row, col) = entry * factor;
    }
}
