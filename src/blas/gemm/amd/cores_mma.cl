// d += a b, for one product.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define AMD(instruction) __builtin_amdgcn_##instruction

INLINE void mma(real *d, const word *a, const word *b) {
#if IS_DOUBLE
    vstore4(AMD(mfma_f64_16x16x4f64)(*b, *a, vload4(0, d), 0, 0, 0), 0, d);
#elif IS_MFMA && TYPE == TYPE_HALF
    vstore4(AMD(mfma_f32_16x16x16f16)(as_half4(vload2(0, b)), as_half4(vload2(0, a)), vload4(0, d), 0, 0, 0),
            0, d);
#elif IS_MFMA
    vstore4(AMD(mfma_f32_16x16x16bf16_1k)(as_short4(vload2(0, b)), as_short4(vload2(0, a)), vload4(0, d), 0,
                                          0, 0),
            0, d);
#elif IS_RDNA3 && TYPE == TYPE_HALF
    vstore8(AMD(wmma_f32_16x16x16_f16_w32)(as_half16(vload8(0, b)), as_half16(vload8(0, a)), vload8(0, d)), 0,
            d);
#elif IS_RDNA3
    vstore8(AMD(wmma_f32_16x16x16_bf16_w32)(as_short16(vload8(0, b)), as_short16(vload8(0, a)), vload8(0, d)),
            0, d);
#elif TYPE == TYPE_HALF
    vstore8(
        AMD(wmma_f32_16x16x16_f16_w32_gfx12)(as_half8(vload4(0, b)), as_half8(vload4(0, a)), vload8(0, d)), 0,
        d);
#else
    vstore8(
        AMD(wmma_f32_16x16x16_bf16_w32_gfx12)(as_short8(vload4(0, b)), as_short8(vload4(0, a)), vload8(0, d)),
        0, d);
#endif
}
