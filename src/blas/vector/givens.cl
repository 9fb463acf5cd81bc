// Makes plane rotations from a few scalars in device memory. One work-item does it all.

#include "../../core/program/prelude.cl"

#define ARRAY(x) global element *x, long x##_offset

// PoCL's hypot overflows in lanes and branches that it then discards, on which a CPU can trap.
INLINE real length_of(real x, real y) {
    const bool x_leads = fabs(x) > fabs(y), is_even = fabs(x) == fabs(y);
    const real larger = fabs(x_leads ? x : y), ratio = lone_quotient(is_even   ? 1
                                                                     : x_leads ? y
                                                                               : x,
                                                                     is_even ? 1 : one_if_zero(larger));
    return larger * sqrt(ratio * ratio + 1);
}

#if IS_COMPLEX
// (a, b) becomes (r, 0) under [c s; -conj(s) c]. r takes a's place and a's phase.
KERNEL void rotg(ARRAY(a), ARRAY(b), global real *c, long c_offset, ARRAY(s)) {
    const scalar f = a[a_offset], g = b[b_offset];
    if (is_zero(g)) {
        c[c_offset] = 1;
        s[s_offset] = ZERO;
        return;
    }
    // The norm may be too large for the type where the parts of r are not.
    const real shrink = is_huge(f.x) | is_huge(f.y) | is_huge(g.x) | is_huge(g.y) ? 0.25f : 1;
    const real f_size = length_of(f.x * shrink, f.y * shrink),
               norm = length_of(f_size, length_of(g.x * shrink, g.y * shrink));
    const scalar phase = f_size == 0 ? ONE : divide_by_real(f * shrink, one_if_zero(f_size));
    c[c_offset] = f_size / norm;
    s[s_offset] = multiply(phase, divide_by_real(conjugate(g) * shrink, norm));
    a[a_offset] = divide_by_real(phase * norm, shrink);
}
#else
// r takes a's place and the sign of the larger input. b becomes a code from which c and s can be recovered.
KERNEL void rotg(ARRAY(a), ARRAY(b), ARRAY(c), ARRAY(s)) {
    const real f = a[a_offset], g = b[b_offset];
    const bool f_leads = fabs(f) > fabs(g) || g == 0;
    const real r = copysign(length_of(f, g), f_leads ? f : g);
    const real cosine = g == 0 ? 1 : f == 0 ? 0 : f / one_if_zero(r);
    const real sine = g == 0 ? 0 : f == 0 ? 1 : g / one_if_zero(r);
    a[a_offset] = r;
    b[b_offset] = f_leads ? sine : 1 / one_if_zero(cosine);
    c[c_offset] = cosine;
    s[s_offset] = sine;
}

// The flag says which entries of H are stored.
enum { IDENTITY = -2, FULL = -1, UNIT_DIAGONAL = 0, UNIT_OFF_DIAGONAL = 1 };

typedef struct {
    int flag;
    real2 top, bottom; // the rows of H
    real d1, d2, x1;
} modified_rotation;

// The H that zeroes y1, or all zeros where the weights allow none.
INLINE modified_rotation eliminate(real d1, real d2, real x1, real y1) {
    const modified_rotation none = {FULL, (real2)(0), (real2)(0), 0, 0, 0};
    const real p1 = d1 * x1, p2 = d2 * y1;
    if (d1 < 0)
        return none;
    if (fabs(p1 * x1) > fabs(p2 * y1)) {
        const real h12 = p2 / p1, h21 = -y1 / x1, u = 1 - h12 * h21;
        const modified_rotation kept = {UNIT_DIAGONAL, (real2)(1, h12), (real2)(h21, 1),
                                        d1 / u,        d2 / u,          x1 * u};
        return u > 0 ? kept : none;
    }
    const real h11 = p1 / p2, h22 = x1 / y1, u = 1 + h11 * h22;
    const modified_rotation swapped = {
        UNIT_OFF_DIAGONAL, (real2)(h11, 1), (real2)(-1, h22), d2 / u, d1 / u, y1 * u};
    return p2 * y1 < 0 ? none : swapped;
}

// Brings a weight between 2^-24 and 2^24, and returns the factor that makes up for it in its row of H.
INLINE real rescale(real *weight) {
    real factor = 1;
    for (; *weight != 0 && fabs(*weight) <= 0x1p-24f; factor *= 0x1p-12f)
        *weight *= 0x1p24f;
    for (; isfinite(*weight) && fabs(*weight) >= 0x1p24f; factor *= 0x1p12f)
        *weight *= 0x1p-24f;
    return factor;
}

KERNEL void rotmg(ARRAY(d1), ARRAY(d2), ARRAY(x1), real y1, ARRAY(param)) {
    param += param_offset;
    if (!(d1[d1_offset] < 0) && d2[d2_offset] * y1 == 0) {
        param[0] = IDENTITY;
        return;
    }
    const modified_rotation h = eliminate(d1[d1_offset], d2[d2_offset], x1[x1_offset], y1);
    real weight1 = h.d1, weight2 = h.d2;
    const real top_factor = rescale(&weight1), bottom_factor = rescale(&weight2);
    const int flag = top_factor == 1 && bottom_factor == 1 ? h.flag : FULL;
    d1[d1_offset] = weight1;
    d2[d2_offset] = weight2;
    x1[x1_offset] = h.x1 * top_factor;
    param[0] = flag;
    if (flag != UNIT_DIAGONAL) {
        param[1] = h.top.x * top_factor;
        param[4] = h.bottom.y * bottom_factor;
    }
    if (flag != UNIT_OFF_DIAGONAL) {
        param[2] = h.bottom.x * bottom_factor;
        param[3] = h.top.y * top_factor;
    }
}
#endif
