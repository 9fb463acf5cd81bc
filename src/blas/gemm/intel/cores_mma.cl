// d += a b, for one product.

#if TYPE == TYPE_HALF
#define DPAS intel_sub_group_f16_f16_matrix_mad_k16
#else
#define DPAS intel_sub_group_bf16_bf16_matrix_mad_k16
#endif

INLINE void mma(real *d, const word *a, const word *b) {
#if LANES == 8
    vstore8(DPAS(as_int8(vload8(0, b)), as_int8(vload8(0, a)), vload8(0, d)), 0, d);
#else
    vstore8(DPAS(as_short8(vload4(0, b)), as_int8(vload8(0, a)), vload8(0, d)), 0, d);
#endif
}
