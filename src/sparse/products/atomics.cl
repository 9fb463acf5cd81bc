// For the products whose entries may fall on any element of y: COO, and transposed CSR. One launch scales y,
// and the next adds each term to it atomically.

#include "products.cl"

#if !IS_DOUBLE
typedef uint real_bits;
#define compare_and_swap atomic_cmpxchg
#define bits_of as_uint
#define real_of as_float
#elif defined(cl_khr_int64_base_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
typedef ulong real_bits;
#define compare_and_swap atom_cmpxchg
#define bits_of as_ulong
#define real_of as_double
#else
#error "the device has no 64-bit atomics: multiply through a clm_sparse, which needs none"
#endif

// Whether a sum of floats is so much the larger that adding the term loses eight of its bits.
INLINE bool dwarfs(real sum, real term) {
    return !IS_DOUBLE && SIZE_BITS(term) < SIZE_BITS(sum) - (8 << 23);
}

// Like terms round the same way again and again in such a sum. Noise of up to half the sum's last place makes
// each round up or down in just proportion. Multiples of the golden ratio fill that interval evenly, so that
// the errors cancel sooner than random ones would. Noise over several `places` serves a sum that has grown
// that much since it was read.
INLINE real dithered(real term, real sum, uint seed, real places) {
#if !IS_DOUBLE
    if (dwarfs(sum, term)) {
        // This keeps a CPU's compiler from computing the noise for every term.
        const lone_real large = sum;
        if (!is_huge(large) && (large + term) - large != term)
            term += as_int(seed * 0x9e3779b9u) * 0x1p-55f * places * as_float(as_uint(sum) & 0x7f800000);
    }
#endif
    return term;
}

// A GPU's cache may be stale, so there the first swap guesses zero, and serves as a read if it is wrong.
INLINE void add_real(global real *target, real term, uint seed, bool dithers) {
#ifdef HAS_SPARSE_PTX
    const real seen = dithers && !IS_DOUBLE ? *(volatile global real *)target : 0;
    if (add_natively(target, dithered(term, seen, seed, 4)))
        return;
#endif
    real_bits expected, found = ON_CPU ? *(volatile global real_bits *)target : 0;
    do {
        expected = found;
        found = compare_and_swap(
            (volatile global real_bits *)target, expected,
            bits_of(real_of(expected) + (dithers ? dithered(term, real_of(expected), seed, 1) : term)));
    } while (found != expected);
}

// The seed is the place of an entry near the term's.
INLINE void add_atomically(global element *target, scalar term, uint seed, bool dithers) {
    add_real((global real *)target, real_part(term), seed, dithers);
    if (IS_COMPLEX)
        add_real((global real *)target + 1, imag_part(term), seed, dithers);
}
