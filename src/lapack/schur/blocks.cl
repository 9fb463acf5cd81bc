// The diagonal blocks of a Schur form: bringing one of order 2 to LAPACK's standard form, and exchanging two
// neighbours, after Bai and Demmel, "On swapping diagonal blocks in real Schur form" (1993).

#include "parts.cl"

#define BLOCK (IS_COMPLEX ? 1 : 2) // the largest order of a block
#define BOTH (2 * BLOCK)
#define UNKNOWNS (BLOCK * BLOCK)

typedef struct {
    scalar at[BOTH][BOTH];
} unitary;

// Multiplies `order` elements, `step` apart, as a row by Q or by its conjugate.
INLINE void mix(SPACE element *x, long step, int order, unitary q, bool conjugates) {
    scalar old[BOTH];
    EACH (i, BOTH)
        old[i] = i < order ? x[i * step] : ZERO;
    EACH (j, BOTH) {
        scalar sum = ZERO;
        EACH (i, BOTH)
            sum = multiply_add(old[i], conjugate_if(conjugates, q.at[i][j]), sum);
        if (j < order)
            x[j * step] = sum;
    }
}

// T = Q^H T Q and Z = Z Q, for a Q of that order that acts from row k on.
OUTLINE void transform(similarity s, int k, int order, unitary q) {
    sync_group();
    FOR_SHARE(j, k, s.n) {
        mix(&AT(s.t, k, j), s.t.down, order, q, true);
    }
    sync_group();
    FOR_SHARE(i, 0, k + order) {
        mix(&AT(s.t, i, k), s.t.across, order, q, false);
    }
    FOR_SHARE(i, 0, s.z_rows) {
        mix(&AT(s.z, i, k), s.z.across, order, q, false);
    }
    sync_group();
}

// The block [a b; c d], and the first column (x, y) of the rotation that led to it.
typedef struct {
    scalar a, b, c, d, x, y;
} block_form;

// The root whose sum with p does not cancel.
INLINE scalar root_beside(scalar square, scalar p) {
#if IS_COMPLEX
    const real larger = root_of((hypot(square.x, square.y) + fabs(square.x)) / 2);
    const real smaller = lone_quotient(square.y, 2 * one_if_zero(larger));
    const scalar root = square.x >= 0 ? (scalar)(larger, smaller) : (scalar)(smaller, larger);
    return root.x * p.x + root.y * p.y < 0 ? -root : root;
#else
    return copysign(root_of(square), p);
#endif
}

// The block becomes triangular. A real one with complex eigenvalues gets an even diagonal and b c < 0.
OUTLINE block_form standard_form(matrix t, int k) {
    block_form f = {AT(t, k, k), AT(t, k, k + 1), AT(t, k + 1, k), AT(t, k + 1, k + 1), ONE, ZERO};
    const scalar half_gap = f.a / 2 - f.d / 2;
    const int shift = shift_to(LEVEL, max(size_of(half_gap), max(size_of(f.b), size_of(f.c))));
    const scalar p = shifted(half_gap, shift), b = shifted(f.b, shift), c = shifted(f.c, shift);
    const scalar product = multiply(b, c), discriminant = multiply_add(p, p, product);
#if !IS_COMPLEX
    if (discriminant < 0) {
        f.a = f.d = f.d + half_gap;
        if (p == 0)
            return f;
        // A rotation keeps b - c and the discriminant, which give the new b and c without cancellation.
        const int lift = shift_to(0, max(size_of(b + c), size_of(p)));
        const real sum = shifted(b + c, lift), gap = shifted(2 * p, lift);
        const real new_sum = copysign(root_of(sum * sum + gap * gap), sum),
                   inverse = lone_quotient(1, one_if_zero(new_sum));
        const real larger = (fabs(b - c) + fabs(shifted(new_sum, -lift))) / 2;
        const real smaller = lone_quotient(-discriminant, one_if_zero(larger));
        const bool b_is_larger = (b > c) == (new_sum > 0);
        f.x = root_of((1 + sum * inverse) / 2);
        f.y = lone_quotient(-gap * inverse, 2 * f.x);
        f.b = copysign(shifted(b_is_larger ? larger : smaller, -shift), b - c);
        f.c = f.b == 0 ? 0 : copysign(shifted(b_is_larger ? smaller : larger, -shift), c - b);
        return f;
    }
#endif
    // (z, c) is a vector of the eigenvalue d + z.
    const scalar z = p + root_beside(discriminant, p);
    const int lift = shift_to(0, max(size_of(z), size_of(c)));
    const scalar x = shifted(z, lift), y = shifted(c, lift);
    const real norm = root_of(square_of(x) + square_of(y));
    f.c = ZERO;
    if (is_zero(c))
        return f;
    f.x = x * lone_quotient(1, one_if_zero(norm));
    f.y = y * lone_quotient(1, one_if_zero(norm));
    const scalar u = conjugate(f.x), v = conjugate(f.y);
    f.a = f.d + shifted(z, -shift);
    f.d -= shifted(divide(product, z + from_real(is_zero(z))), -shift);
    f.b = shifted(multiply(u, multiply(b, u) - 2 * multiply(p, v)) - multiply(c, multiply(v, v)), -shift);
    return f;
}

OUTLINE void standardise(similarity s, int k) {
    const block_form f = standard_form(s.t, k);
    const unitary q = {{{f.x, -conjugate(f.y)}, {f.y, conjugate(f.x)}}};
    transform(s, k, 2, q);
    if (is_leader()) {
        AT(s.t, k, k) = f.a;
        AT(s.t, k, k + 1) = f.b;
        AT(s.t, k + 1, k) = f.c;
        AT(s.t, k + 1, k + 1) = f.d;
    }
    sync_group();
}

// The two blocks as [A C; 0 B], scaled to about 1.
typedef struct {
    matrix t;
    int k, upper, lower, shift;
} neighbours;

INLINE scalar entry_of(neighbours d, int i, int j) {
    return max(i, j) < d.upper + d.lower ? shifted(AT(d.t, d.k + i, d.k + j), d.shift) : ZERO;
}

// X, by columns and padded with zeros.
typedef struct {
    scalar at[UNKNOWNS];
} coupling;

// Solves A X - X B = C by elimination with row exchanges. A pivot that is too small is raised.
OUTLINE coupling solve_sylvester(neighbours d) {
    scalar m[UNKNOWNS][UNKNOWNS + 1];
    EACH (row, UNKNOWNS) {
        const int i = row % BLOCK, j = row / BLOCK;
        const bool is_live = i < d.upper && j < d.lower;
        EACH (col, UNKNOWNS) {
            const int k = col % BLOCK, l = col / BLOCK;
            m[row][col] = is_live && k < d.upper && l < d.lower
                              ? (j == l ? entry_of(d, i, k) : ZERO) -
                                    (i == k ? entry_of(d, d.upper + l, d.upper + j) : ZERO)
                              : from_real(row == col);
        }
        m[row][UNKNOWNS] = is_live ? entry_of(d, i, d.upper + j) : ZERO;
    }
    EACH (k, UNKNOWNS) {
        EACH (row, UNKNOWNS) {
            const bool is_larger = row > k && abs1(m[row][k]) > abs1(m[k][k]);
            EACH (col, UNKNOWNS + 1) {
                const scalar above = m[k][col], below = m[row][col];
                m[k][col] = is_larger ? below : above;
                m[row][col] = is_larger ? above : below;
            }
        }
        const scalar pivot = abs1(m[k][k]) < EPSILON / 2 ? from_real(EPSILON / 2) : m[k][k];
        m[k][k] = conjugate(pivot) * lone_quotient(1, square_of(pivot));
        EACH (row, UNKNOWNS)
            EACH (col, UNKNOWNS + 1)
                if (row > k && col > k)
                    m[row][col] -= multiply(multiply(m[row][k], m[k][k]), m[k][col]);
    }
    coupling x;
    EACH (turn, UNKNOWNS) {
        const int k = UNKNOWNS - 1 - turn;
        x.at[k] = multiply(m[k][UNKNOWNS], m[k][k]);
        EACH (row, UNKNOWNS)
            if (row < k)
                m[row][UNKNOWNS] -= multiply(m[row][k], x.at[k]);
    }
    return x;
}

// The Q of [-X; I], whose columns span B's invariant subspace.
OUTLINE unitary exchanging_basis(neighbours d, coupling x) {
    scalar w[BLOCK][BOTH];
    unitary q;
    EACH (i, BOTH) {
        EACH (j, BLOCK)
            w[j][i] = i < BLOCK && i < d.upper ? -x.at[i % BLOCK + BLOCK * j]
                                               : from_real(i - d.upper == j && j < d.lower);
        EACH (j, BOTH)
            q.at[i][j] = from_real(i == j);
    }
    EACH (j, BLOCK) {
        int size = 0;
        real squares = 0;
        scalar v[BOTH], along = ZERO;
        EACH (i, BOTH)
            size = max(size, i < j ? 0 : size_of(w[j][i]));
        EACH (i, BOTH) {
            v[i] = i < j ? ZERO : shifted(w[j][i], shift_to(TARGET, size));
            squares += i > j ? square_of(v[i]) : 0;
        }
        const reflector h = reflector_of(v[j], squares);
        EACH (i, BOTH) {
            v[i] = i == j ? ONE : multiply(h.scale, v[i]);
            along = multiply_add(v[i], w[BLOCK - 1][i], along);
        }
        EACH (i, BOTH) {
            scalar sum = ZERO;
            // Only a real matrix has a second column.
            w[BLOCK - 1][i] -= multiply(multiply(h.tau, along), v[i]);
            EACH (l, BOTH)
                sum = multiply_add(q.at[i][l], v[l], sum);
            EACH (l, BOTH)
                q.at[i][l] -= multiply(multiply(sum, h.tau), conjugate(v[l]));
        }
    }
    return q;
}

// The largest element that Q leaves below the exchanged blocks.
OUTLINE real leftover(neighbours d, unitary q) {
    real largest = 0;
    EACH (j, BLOCK) {
        scalar product[BOTH];
        EACH (i, BOTH) {
            product[i] = ZERO;
            EACH (l, BOTH)
                product[i] = multiply_add(entry_of(d, i, l), q.at[l][j], product[i]);
        }
        EACH (i, BOTH) {
            scalar sum = ZERO;
            EACH (l, BOTH)
                sum = multiply_add(conjugate(q.at[l][i]), product[l], sum);
            largest = fmax(largest, j < d.lower && i >= d.lower ? abs1(sum) : 0);
        }
    }
    return largest;
}

// Exchanges the blocks of those orders that begin at row k, unless that would not be accurate.
OUTLINE bool exchange(similarity s, int k, int upper, int lower) {
    const int order = upper + lower;
    const scalar first = AT(s.t, k, k), last = AT(s.t, k + order - 1, k + order - 1);
    neighbours d = {s.t, k, upper, lower, 0};
    int size = 0;
    EACH (i, BOTH * BOTH)
        size = max(size, size_of(entry_of(d, i % BOTH, i / BOTH)));
    d.shift = shift_to(0, size);
    const unitary q = exchanging_basis(d, solve_sylvester(d));
    if (order > 2 && leftover(d, q) > 20 * EPSILON * ldexp((real)1, exponent_of(size) + 2 * d.shift))
        return false;
    transform(s, k, order, q);
    if (is_leader()) {
        for (int j = 0; j < lower; j++)
            for (int i = lower; i < order; i++)
                AT(s.t, k + i, k + j) = ZERO;
        if (lower == 1)
            AT(s.t, k, k) = last;
        if (upper == 1)
            AT(s.t, k + lower, k + lower) = first;
    }
    sync_group();
    NO_UNROLL
    for (int is_second = 0; is_second < 2; is_second++)
        if ((is_second ? upper : lower) == 2)
            standardise(s, k + is_second * lower);
    return true;
}

// Moves the block of that order from row `from` up to row `to`. Returns the row that it reached.
INLINE int move_up(similarity s, int from, int order, int to) {
    while (from > to) {
        const int above = 1 + (from - 2 >= to && starts_pair(s.t, s.n, from - 2));
        if (!exchange(s, from - above, above, IS_COMPLEX ? 1 : order))
            break;
        from -= above;
    }
    return from;
}
