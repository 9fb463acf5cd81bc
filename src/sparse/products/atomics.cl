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

// A GPU's cache may be stale, so there the first swap guesses zero, and serves as a read if it is wrong.
INLINE void add_real(global real *target, real term) {
#ifdef HAS_SPARSE_PTX
    if (add_natively(target, term))
        return;
#endif
    real_bits expected, found = ON_CPU ? *(volatile global real_bits *)target : 0;
    do {
        expected = found;
        found = compare_and_swap((volatile global real_bits *)target, expected,
                                 bits_of(real_of(expected) + term));
    } while (found != expected);
}

INLINE void add_atomically(global element *target, scalar term) {
    add_real((global real *)target, real_part(term));
    if (IS_COMPLEX)
        add_real((global real *)target + 1, imag_part(term));
}
