/* The gemm that needs nothing of the device: one work-item for each element of C. */

static clm_status clmi_gemm_direct(clm_handle h, const clmi_gemm *gemm) {
    const clmi_recipe recipe = clmi_gemm_recipe(&clmi_blas_gemm_direct_cl, "gemm_direct", gemm, 64);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return h->status;
    const clmi_arg args[] = {CLMI_STRIDED_GEMM_ARGS(gemm)};
    return clmi_launch(h, kernel, clmi_ceil_div(gemm->m * gemm->n * gemm->batch_count, kernel->group), args,
                       CLMI_COUNT(args));
}
