/* NVIDIA's asynchronous copies cannot move single 16-bit elements, so a 16-bit operand at an odd size, offset
   or leading dimension is first copied to aligned lines in scratch memory. */

/* Long lines begin on a cache line, from which bulk copies run a third faster. */
static clm_int clmi_realigned_ld(const clmi_gemm_lines *lines) {
    return clmi_round_up(lines->length, lines->length > 256 ? 64 : 8);
}

/* The elements that the copy needs; 0 if the operand can be used where it is. */
static clm_int clmi_realigned_count(const clmi_gemm *gemm, int is_a) {
    const clmi_gemm_lines lines = clmi_gemm_lines_of(gemm, is_a);
    if (!clmi_is_16_bit(gemm->type) || clmi_takes_wide_copies(&lines, gemm->type))
        return 0;
    /* Overlapping matrices can add up to more than any buffer, so the product is capped. */
    const uint64_t count = clmi_saturating_mul((uint64_t)(clmi_realigned_ld(&lines) * lines.count),
                                               lines.step ? (uint64_t)gemm->batch_count : 1);
    return count < (uint64_t)1 << 40 ? clmi_round_up((clm_int)count, CLMI_SCRATCH_ALIGNMENT)
                                     : (clm_int)1 << 40;
}

static int clmi_can_realign(clm_handle h, const clmi_gemm *gemm) {
    const clm_int count = clmi_realigned_count(gemm, 1) + clmi_realigned_count(gemm, 0);
    return count == 0 || (count <= INT_MAX && 2 * count + CLMI_TENSOR_MAP_ROOM <= clmi_scratch_room(h));
}

static void clmi_realign(clm_handle h, clmi_gemm *gemm, int is_a) {
    const clm_int count = clmi_realigned_count(gemm, is_a);
    if (count == 0)
        return;
    const clmi_recipe recipe = clmi_recipe_for(&clmi_portable_gemm_realign_cl, "gemm_realign", CLM_HALF, 256);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return;
    const clmi_gemm_lines lines = clmi_gemm_lines_of(gemm, is_a);
    const clm_int ld = clmi_realigned_ld(&lines), matrices = lines.step ? gemm->batch_count : 1;
    const clmi_vector copy = clmi_scratch_take(h, gemm->type, count);
    clmi_matrix *view = is_a ? &gemm->a : &gemm->b;
    const clmi_arg args[] = {clmi_arg_long(lines.length),    clmi_arg_int((int)(ld / 8)),
                             clmi_arg_int((int)lines.count), clmi_arg_int((int)matrices),
                             clmi_arg_buffer(view->buffer),  clmi_arg_long(lines.offset),
                             clmi_arg_long(lines.ld),        clmi_arg_long(lines.step),
                             clmi_arg_buffer(copy.buffer),   clmi_arg_long(copy.offset)};
    clmi_launch_auxiliary(h, kernel, clmi_ceil_div(ld / 8 * lines.count * matrices, kernel->group), args,
                          CLMI_COUNT(args));
    *view = clmi_column_major(copy.buffer, copy.offset, ld);
    if (lines.along_k == is_a)
        *view = clmi_transposed(*view);
    *(is_a ? &gemm->a_step : &gemm->b_step) = lines.step ? ld * lines.count : 0;
}
