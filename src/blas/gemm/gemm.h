/* Chooses how to run a gemm. Level 3 and the factorisations come in here too. */

static clm_status clmi_run_gemm(clm_handle h, const clmi_gemm *problem);

/* Runs the best of the tilings whose kernel is usable. Returns whether the call is settled. */
static int clmi_gemm_tiled(clm_handle h, const clmi_gemm *gemm, clmi_tiling_list list) {
    for (unsigned excluded = 0; !h->status;) {
        const clmi_gemm_plan plan = clmi_plan_gemm(h, gemm, list, excluded);
        if (!plan.tiling)
            return 0;
        const clmi_gemm pass = clmi_first_pass(gemm, plan);
        const clmi_recipe recipe = clmi_tiling_recipe(h, &pass, plan.tiling);
        const clmi_gemm_check check = {&pass, plan.tiling};
        const int is_portable = plan.tiling->engine == CLMI_TILED;
        const clmi_kernel *kernel = is_portable
                                        ? clmi_get_kernel(h, &recipe)
                                        : clmi_try_fast_kernel(h, &recipe, clmi_check_gemm_kernel, &check);
        /* NVIDIA understates a kernel's limit; there the self-check has proved the launch. */
        if (kernel && (!is_portable || kernel->group <= kernel->group_limit)) {
            clmi_run_plan(h, kernel, gemm, plan);
            break;
        }
        /* The other tile sizes of a failed kernel go with it, as do groups that would be too large as well.
         */
        for (int i = 0; i < list.count; i++)
            if (list.rows[i].engine == plan.tiling->engine &&
                (!kernel || clmi_tiling_group(&list.rows[i]) > kernel->group_limit))
                excluded |= 1U << i;
    }
    return 1;
}

/* Halves the batch, or else the longer side of C, for a gemm whose realigned operands would not fit. */
static int clmi_gemm_in_halves(clm_handle h, const clmi_gemm *gemm) {
    clmi_gemm first = *gemm, second = *gemm;
    if (gemm->batch_count > 1) {
        second.batch_count -= first.batch_count = gemm->batch_count / 2;
        second.a.offset += first.batch_count * gemm->a_step;
        second.b.offset += first.batch_count * gemm->b_step;
        second.c.offset += first.batch_count * gemm->c_step;
    } else if (gemm->part != CLMI_WHOLE || clmi_max(gemm->m, gemm->n) <= 512) {
        return 0;
    } else if (gemm->m >= gemm->n) {
        second.m -= first.m = clmi_round_up(gemm->m / 2, 256);
        second.a = clmi_block(gemm->a, first.m, 0);
        second.c = clmi_block(gemm->c, first.m, 0);
    } else {
        second.n -= first.n = clmi_round_up(gemm->n / 2, 256);
        second.b = clmi_block(gemm->b, 0, first.n);
        second.c = clmi_block(gemm->c, 0, first.n);
    }
    clmi_run_gemm(h, &first);
    clmi_run_gemm(h, &second);
    return 1;
}

static int clmi_gemm_nvidia(clm_handle h, const clmi_gemm *problem) {
    clmi_gemm gemm = *problem;
    if (!clmi_can_realign(h, &gemm))
        return clmi_gemm_in_halves(h, &gemm);
    for (int is_a = 0; is_a < 2; is_a++)
        if (clmi_should_realign(h, &gemm, is_a))
            clmi_realign(h, &gemm, is_a);
    return clmi_gemm_tiled(h, &gemm, clmi_nvidia_tilings(&h->device, &gemm));
}

/* Whether a tile would be mostly padding. A lone tiny product costs only its launch on any kernel, so it
   stays with a faster family, whose other kernels are likely to be built already. */
static int clmi_is_tiny(clm_handle h, const clmi_gemm *gemm) {
    const clmi_family family = h->settings.family;
    const int is_small = gemm->m * gemm->n <= (clmi_size_of(gemm->type) <= 4 ? 144 : 36) && gemm->k <= 32;
    return is_small && (family == CLMI_PORTABLE || (family == CLMI_NVIDIA && gemm->batch_count > 1));
}

/* A large product with one row or column is bound by memory, which the matrix-vector kernels read faster.
   Returns whether they took it. */
static int clmi_gemm_as_matvec(clm_handle h, const clmi_gemm *problem) {
    if (clmi_min(problem->m, problem->n) > 1 || problem->m * problem->n * problem->k < 1 << 14 ||
        problem->batch_count > 1 || problem->part != CLMI_WHOLE || clmi_is_16_bit(problem->type))
        return 0;
    const clmi_gemm gemm = problem->n == 1 ? *problem : clmi_gemm_transposed(problem);
    if (clmi_is_complex(gemm.type) && gemm.b.conjugate)
        return 0;
    const clmi_gemm_lines a = clmi_gemm_lines_of(&gemm, 1);
    const clmi_matvec product = {
        gemm.type,
        {gemm.a.buffer, a.offset, a.ld, 0, a.length, a.count, 1 - a.count, a.length - 1},
        a.along_k ? CLMI_FORM_TRANSPOSED : CLMI_FORM_PLAIN,
        gemm.a.conjugate,
        gemm.alpha,
        gemm.beta,
        {gemm.b.buffer, gemm.b.offset, gemm.b.row_stride},
        {gemm.c.buffer, gemm.c.offset, gemm.c.row_stride}};
    clmi_run_matvec(h, &product);
    return 1;
}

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
    if (gemm.k == 0 || clmi_is_tiny(h, &gemm))
        return clmi_gemm_direct(h, &gemm);
    if (clmi_gemm_as_matvec(h, &gemm))
        return h->status;

    const clm_int mark = clmi_scratch_mark(h);
    const clmi_family family = h->settings.family;
    const int is_settled =
        family == CLMI_NVIDIA ? clmi_gemm_nvidia(h, &gemm) : family == CLMI_CPU && clmi_gemm_packed(h, &gemm);
    if (!is_settled && !clmi_gemm_tiled(h, &gemm, clmi_portable_tilings(&gemm)))
        clmi_gemm_direct(h, &gemm);
    clmi_scratch_rewind(h, mark);
    return h->status;
}

/* C = alpha A B + beta C, on that part of each C. */
CLMI_SHARED void clmi_multiply(clm_handle h, clmi_part part, clm_int m, clm_int n, clm_int k,
                               clmi_scalar alpha, clmi_batch a, clmi_batch b, clmi_scalar beta,
                               clmi_batch c) {
    clmi_gemm gemm = clmi_gemm_of(c.type, m, n, k, alpha, a.first, b.first, beta, c.first);
    gemm.part = part;
    gemm.batch_count = c.count;
    gemm.a_step = a.step;
    gemm.b_step = b.step;
    gemm.c_step = c.step;
    clmi_run_gemm(h, &gemm);
}
