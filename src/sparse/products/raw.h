/* csrmv and coomv: one product on the caller's arrays, with nothing kept. */

static void clmi_csrmv(clm_handle h, const clmi_sparse_arrays *a, const clmi_sparse_product *product) {
    clmi_csr_plan plan = clmi_plan_csr(h, a, a->nnz);
    if (clmi_starts_length(&plan) * (clm_int)sizeof(cl_int) > clmi_scratch_room(h)) {
        clmi_multiply_by_rows(h, a, product);
        return;
    }
    plan.starts = clmi_scratch_take(h, CLM_INT32, clmi_starts_length(&plan));
    clmi_find_shares(h, a, &plan);
    if (!h->status)
        clmi_multiply_csr(h, a, &plan, product);
}

static const clmi_kernel *clmi_scatter_kernel(clm_handle h, clm_type type, int *entries_per_group) {
    enum { SERIAL_ENTRIES = 16384, PER_ITEM = 4 };
    clmi_recipe recipe = clmi_recipe_for(&clmi_sparse_products_cpu_scatter_cl, "sparse_scatter", type, 1);
    clmi_define(&recipe, "PER_ITEM", SERIAL_ENTRIES);
    *entries_per_group = SERIAL_ENTRIES;
    const clmi_kernel *kernel =
        h->settings.family == CLMI_CPU ? clmi_try_fast_kernel(h, &recipe, NULL, NULL) : NULL;
    if (kernel)
        return kernel;
    recipe = clmi_recipe_for(&clmi_sparse_products_scatter_cl, "sparse_scatter", type, 128);
    recipe.local_bytes_per_item = PER_ITEM * (clmi_size_of(type) + 3 * (int)sizeof(cl_int));
    clmi_define(&recipe, "PER_ITEM", PER_ITEM);
    kernel = clmi_ptx_or_portable(h, &recipe, &clmi_sparse_products_nvidia_scatter_cl, 0);
    *entries_per_group = kernel ? kernel->group * PER_ITEM : 1;
    return kernel;
}

/* The product of a COO matrix, or the transposed product of a CSR one. */
static void clmi_scatter(clm_handle h, const clmi_sparse_arrays *a, int is_csr,
                         const clmi_sparse_product *product) {
    int entries_per_group = 1;
    const clmi_kernel *kernel = clmi_scatter_kernel(h, a->type, &entries_per_group);
    const clm_int batches = clmi_ceil_div(a->nnz, entries_per_group);
    const clm_int rounds = clmi_min(1 + batches / 32 / h->device.compute_units, 4);
    const clmi_arg args[] = {clmi_arg_int(is_csr), clmi_arg_int((int)rounds)};
    clmi_scale_output(h, a->type, is_csr ? a->cols : a->rows, product);
    clmi_launch_sparse(h, kernel, clmi_ceil_div(batches, rounds), a, product, args, CLMI_COUNT(args));
    clmi_credit_kernel(h, kernel);
}

/* The operands are the values, the rows, the columns, x and y. */
CLMI_SHARED clm_status clmi_raw_mv_entry(clm_handle h, const char *routine, clm_type type, int is_csr,
                                         clm_transpose trans, clm_int m, clm_int n, clm_int nnz,
                                         clmi_scalar alpha, clmi_scalar beta,
                                         const clmi_sparse_operand operands[5], clm_int incx, clm_int incy) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_transpose(h, "trans", trans);
    clmi_check_sparse_size(h, "m", m);
    clmi_check_sparse_size(h, "n", n);
    clmi_check_sparse_size(h, "nnz", nnz);
    clmi_check_increment(h, "incx", incx);
    clmi_check_increment(h, "incy", incy);
    const clm_int x_length = trans == CLM_NO_TRANS ? n : m, y_length = trans == CLM_NO_TRANS ? m : n;
    const int has_product = nnz > 0 && x_length > 0 && !clmi_is_zero(alpha);
    if (h->status || y_length == 0 || (!has_product && clmi_is_one(beta)))
        return h->status;

    clmi_sparse_arrays a = clmi_sparse_shape(type, m, n, nnz, 0);
    if (has_product)
        clmi_check_sparse_arrays(h, &a, is_csr, operands);
    const clmi_vector x = clmi_check_vector(h, "x", has_product ? CLMI_READ : CLMI_UNUSED, type, x_length,
                                            operands[3].buffer, operands[3].offset, incx);
    const int scatters = has_product && (!is_csr || trans != CLM_NO_TRANS);
    /* Atomic additions read y back, whatever beta is. */
    const clmi_vector y = clmi_check_vector(h, "y", scatters ? CLMI_READ_WRITE : clmi_output_access(beta),
                                            type, y_length, operands[4].buffer, operands[4].offset, incy);
    if (h->status)
        return h->status;
    const clmi_sparse_product product = clmi_vector_product(trans, alpha, x, beta, y);
    if (!is_csr && trans != CLM_NO_TRANS)
        a = clmi_transposed_coo(&a);
    if (scatters)
        clmi_scatter(h, &a, is_csr, &product);
    else if (has_product)
        clmi_csrmv(h, &a, &product);
    else
        clmi_scale_output(h, type, y_length, &product);
    return h->status;
}

#define CLMI_DEFINE_RAW_MV(function, p, T, type, is_csr, row_data, row_data_offset)                          \
    CLM_API clm_status function(clm_handle h, clm_transpose trans, clm_int m, clm_int n, clm_int nnz,        \
                                T alpha, cl_mem values, size_t values_offset, cl_mem row_data,               \
                                size_t row_data_offset, cl_mem col_idx, size_t col_idx_offset, cl_mem x,     \
                                size_t x_offset, clm_int incx, T beta, cl_mem y, size_t y_offset,            \
                                clm_int incy) {                                                              \
        const clmi_sparse_operand operands[] = {{values, values_offset},                                     \
                                                {row_data, row_data_offset},                                 \
                                                {col_idx, col_idx_offset},                                   \
                                                {x, x_offset},                                               \
                                                {y, y_offset}};                                              \
        return clmi_raw_mv_entry(h, __func__, type, is_csr, trans, m, n, nnz, clmi_scalar_##p(alpha),        \
                                 clmi_scalar_##p(beta), operands, incx, incy);                               \
    }
#define CLMI_DEFINE_CSRMV_AND_COOMV(p, T, R, type)                                                           \
    CLMI_DEFINE_RAW_MV(clm_##p##csrmv, p, T, type, 1, row_ptr, row_ptr_offset)                               \
    CLMI_DEFINE_RAW_MV(clm_##p##coomv, p, T, type, 0, row_idx, row_idx_offset)
CLMI_FOR_EACH_TYPE(CLMI_DEFINE_CSRMV_AND_COOMV)
