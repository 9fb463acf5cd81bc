/* The gemm that needs nothing of the device: one work-item for each element of C. */

static clm_status clmi_gemm_direct(clm_handle h, const clmi_gemm *gemm) {
    const clmi_recipe recipe = clmi_gemm_recipe(&clmi_portable_gemm_direct_cl, "gemm_direct", gemm, 64);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return h->status;
    const clmi_arg args[] = {clmi_arg_long(gemm->m),
                             clmi_arg_long(gemm->n),
                             clmi_arg_long(gemm->k),
                             clmi_arg_long(gemm->batch_count),
                             clmi_arg_scalar(gemm->type, gemm->alpha),
                             CLMI_MATRIX_ARGS(gemm->a),
                             clmi_arg_long(gemm->a_step),
                             CLMI_MATRIX_ARGS(gemm->b),
                             clmi_arg_long(gemm->b_step),
                             clmi_arg_scalar(gemm->type, gemm->beta),
                             clmi_arg_buffer(gemm->c.buffer),
                             clmi_arg_long(gemm->c.offset),
                             clmi_arg_long(gemm->c.col_stride),
                             clmi_arg_long(gemm->c_step),
                             clmi_arg_int(gemm->a.conjugate),
                             clmi_arg_int(gemm->b.conjugate),
                             clmi_arg_int(gemm->part)};
    return clmi_launch(h, kernel, clmi_ceil_div(gemm->m * gemm->n * gemm->batch_count, kernel->group), 1,
                       args, CLMI_COUNT(args));
}
