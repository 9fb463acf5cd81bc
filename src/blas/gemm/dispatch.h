/* Chooses how to run a gemm. Level 3 and the factorisations come in here too. */

/* Enqueues a checked problem. Empty sizes, k = 0 and alpha = 0 follow the reference. */
CLMI_SHARED clm_status clmi_run_gemm(clm_handle h, const clmi_gemm *problem) {
    /* Kernels write C column by column. */
    clmi_gemm gemm = problem->c.row_stride == 1 ? *problem : clmi_gemm_transposed(problem);
    if (gemm.k == 0 || clmi_is_zero(gemm.alpha)) {
        gemm.k = 0;
        gemm.alpha = clmi_scalar_d(0);
        gemm.a = gemm.b = gemm.c;
    }
    if (h->status || gemm.m == 0 || gemm.n == 0 || gemm.batch_count == 0 ||
        (gemm.k == 0 && clmi_is_one(gemm.beta)))
        return h->status;
    return clmi_gemm_direct(h, &gemm);
}
