// Scalar algebra, so that each kernel is written once for all types.
//
// The host defines TYPE (a clm_type), GROUP (work-items in a group) and ON_CPU.
//   element  what memory holds
//   scalar   what arithmetic uses: float for the 16-bit types, else the element
//   real     a scalar's real part
//
// A CPU driver's threads inherit the program's floating-point traps, and compilers compute both sides of a
// choice. So a kernel chooses harmless operands before it divides, and not among quotients afterwards.

#include "../base/enums.h"
#include "flat_grid.cl"

#define TYPE_FLOAT 1
#define TYPE_DOUBLE 2
#define TYPE_COMPLEX_FLOAT 3
#define TYPE_COMPLEX_DOUBLE 4
#define TYPE_HALF 5
#define TYPE_BFLOAT16 6

#define IS_DOUBLE (TYPE == TYPE_DOUBLE || TYPE == TYPE_COMPLEX_DOUBLE)
#define IS_COMPLEX (TYPE == TYPE_COMPLEX_FLOAT || TYPE == TYPE_COMPLEX_DOUBLE)
#define IS_16_BIT (TYPE == TYPE_HALF || TYPE == TYPE_BFLOAT16)
#define ELEMENT_BYTES ((IS_16_BIT ? 2 : IS_DOUBLE ? 8 : 4) * (IS_COMPLEX ? 2 : 1))

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#define EACH(i, count)                                                                                       \
    UNROLL                                                                                                   \
    for (int i = 0; i < (count); i++)

// OpenCL's own prefetch does nothing on PoCL. Other compilers need not know the builtin.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define PREFETCH(pointer) __builtin_prefetch((const void *)(size_t)(pointer))
#else
#define PREFETCH(pointer)
#endif

// SIZE_BITS are in the order of the absolute values, with NaN above infinity. They clear the sign with a
// mask, since NVIDIA's fabs keeps that of a NaN. LLVM 19 would turn a mask of all 64 bits back into fabs.
#if IS_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double2 real2;
typedef double4 real4;
#define LEAST_NORMAL DBL_MIN
#if ON_CPU // With the mask in halves, PoCL 7 gives wrong condition numbers.
#define SIZE_BITS(x) (as_long((double)(x)) & LONG_MAX)
#else
#define SIZE_BITS(x) as_long(as_int2((double)(x)) & (int2)(-1, INT_MAX))
#endif
#else
typedef float real;
typedef float2 real2;
typedef float4 real4;
#define LEAST_NORMAL FLT_MIN
#define SIZE_BITS(x) (as_int((float)(x)) & INT_MAX)
#endif

#if IS_COMPLEX
typedef real2 scalar;
#else
typedef real scalar;
#endif

#if IS_16_BIT
typedef ushort element;
#elif IS_COMPLEX && ON_CPU
// A buffer over the user's own array is aligned only as C aligns a complex number.
typedef scalar element __attribute__((aligned(sizeof(real))));
#else
typedef scalar element;
#endif

// Kernel parameters that match the host's views, and their elements.
#define VECTOR(x) global element *x, long x##_offset, long x##_stride
#define MATRIX(a) global element *a, long a##_offset, long a##_row_stride, long a##_col_stride
#define VECTOR_AT(x, i) x[x##_offset + (i)*x##_stride]
#define MATRIX_AT(a, i, j) a[a##_offset + (i)*a##_row_stride + (j)*a##_col_stride]

INLINE bool in_part(int part, long row, long col) {
    return part == CLMI_WHOLE || (part == CLMI_LOWER_PART ? row >= col : row <= col);
}

#define ZERO ((scalar)(0))

// Whether x is within a factor of 4 of overflow, or is not finite. Comparing bits cannot trap on NaN.
INLINE bool is_huge(real x) {
    return SIZE_BITS(x) > SIZE_BITS(1 / LEAST_NORMAL);
}

// A divisor for a quotient that does not matter if x is zero.
INLINE real one_if_zero(real x) {
    return x + (x == 0);
}

// When a CPU's compiler puts divisions into one vector, the other lanes divide whatever lay beside the
// operands. A quotient that is stored in a variable of this type stays alone.
#if ON_CPU
typedef volatile real lone_real;
#else
typedef real lone_real;
#endif

INLINE real lone_quotient(real a, real b) {
    const lone_real quotient = a / b;
    return quotient;
}

// Sums, differences and products with a real need no function: they are the same for complex numbers.
#if IS_COMPLEX
#define ONE ((scalar)(1, 0))

INLINE scalar from_real(real x) {
    return (scalar)(x, 0);
}

INLINE real real_part(scalar x) {
    return x.x;
}

INLINE real imag_part(scalar x) {
    return x.y;
}

INLINE scalar conjugate(scalar x) {
    return (scalar)(x.x, -x.y);
}

INLINE scalar multiply(scalar a, scalar b) {
    return (scalar)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

INLINE scalar multiply_add(scalar a, scalar b, scalar c) {
    c.x = a.x * b.x + c.x;
    c.y = a.x * b.y + c.y;
    c.x = -a.y * b.y + c.x;
    c.y = a.y * b.x + c.y;
    return c;
}

INLINE scalar divide_by_real(scalar a, real b) {
    return (scalar)(lone_quotient(a.x, b), lone_quotient(a.y, b));
}

// Smith's method: the textbook formula overflows for large b. Its sums of two parts would overflow too, near
// the largest number, so there both sides are halved.
INLINE scalar divide(scalar a, scalar b) {
    const real shrink = is_huge(a.x) | is_huge(a.y) | is_huge(b.x) | is_huge(b.y) ? 0.5f : 1;
    const bool is_flat = SIZE_BITS(b.x) >= SIZE_BITS(b.y);
    const scalar top = (is_flat ? a : (scalar)(a.y, -a.x)) * shrink;
    const scalar bottom = (is_flat ? b : (scalar)(b.y, -b.x)) * shrink;
    const real ratio = bottom.y / one_if_zero(bottom.x);
    return divide_by_real((scalar)(top.x + top.y * ratio, top.y - top.x * ratio),
                          bottom.x + bottom.y * ratio);
}
#else
#define ONE ((scalar)(1))

INLINE scalar from_real(real x) {
    return x;
}

INLINE real real_part(scalar x) {
    return x;
}

INLINE real imag_part(scalar x) {
    return 0;
}

INLINE scalar conjugate(scalar x) {
    return x;
}

INLINE scalar multiply(scalar a, scalar b) {
    return a * b;
}

// Contracted to one instruction where the device has it; fma() would be emulated where it has not.
INLINE scalar multiply_add(scalar a, scalar b, scalar c) {
    return a * b + c;
}

INLINE scalar divide_by_real(scalar a, real b) {
    return a / b;
}

INLINE scalar divide(scalar a, scalar b) {
    return a / b;
}
#endif

INLINE scalar conjugate_if(bool condition, scalar x) {
    return condition ? conjugate(x) : x;
}

INLINE bool is_zero(scalar x) {
    return real_part(x) == 0 && imag_part(x) == 0;
}

INLINE bool is_one(scalar x) {
    return real_part(x) == 1 && imag_part(x) == 0;
}

// factor * x. A factor of one leaves x alone, where a complex product would turn an infinity into NaN.
INLINE scalar scaled(scalar factor, scalar x) {
    return IS_COMPLEX && is_one(factor) ? x : multiply(factor, x);
}

// The BLAS's cheap magnitude.
INLINE real abs1(scalar x) {
    return fabs(real_part(x)) + fabs(imag_part(x));
}

// A running sum of floats loses up to a rounding for each term, and few work-items mean long sums. So after
// every RUN_LENGTH terms, BANK moves a sum into a total, and leaves in it what the total could not take. It
// serves scalars and vectors.
#define RUN_LENGTH 64
#define BANKS_SUMS (ON_CPU && !IS_DOUBLE)
#define BANK(type, total, sum) BANK_BY(isfinite, type, total, sum)
#define BANK_BY(is_finite, type, total, sum)                                                                 \
    do {                                                                                                     \
        const type banked = (total) + (sum);                                                                 \
        (sum) = is_finite(banked) ? (sum) - (banked - (total)) : (type)(0);                                  \
        (total) = banked;                                                                                    \
    } while (0)

INLINE void bank(scalar *total, scalar *sum) {
    if (BANKS_SUMS)
        BANK(scalar, *total, *sum);
}

INLINE scalar balance(scalar total, scalar sum) {
    return BANKS_SUMS ? total + sum : sum;
}

// Whether `bytes`, a power of two, divides the address. Only the device can tell: a buffer over the user's
// memory may begin anywhere.
INLINE bool is_aligned(global const void *pointer, int bytes) {
    return ((size_t)pointer & (size_t)(bytes - 1)) == 0;
}
