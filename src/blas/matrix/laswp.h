/* laswp */

/* A list of one-based cl_int row numbers for each matrix of a batch, `step` elements apart. */
typedef struct clmi_pivots {
    clmi_vector first;
    clm_int step;
} clmi_pivots;

/* Exchanges row first_row + k of A with the row that pivot k names, for k < count. A pivot past `rows` is
   passed over, and so are the `gap` columns from gap_start on. */
typedef struct clmi_interchange {
    clm_int rows, cols;
    clmi_batch a;
    clmi_pivots pivots;
    clm_int first_row, count;
    int in_reverse;
    clm_int gap_start, gap;
} clmi_interchange;

CLMI_SHARED const clmi_kernel *clmi_interchange_rows(clm_handle h, const clmi_interchange *job) {
    const int cols_per_group = clmi_runs_as_loops(h) ? 8 : 2;
    const clm_int cols = job->cols - job->gap;
    if (cols == 0)
        return NULL;
    clmi_recipe recipe =
        clmi_recipe_for(&clmi_blas_matrix_laswp_cl, "laswp", job->a.type, clmi_cooperative_group(h, 64));
    clmi_define(&recipe, "COLS", cols_per_group);
    const clmi_arg args[] = {clmi_arg_int((int)clmi_min(job->rows, INT_MAX)),
                             clmi_arg_long(cols),
                             clmi_arg_long(job->gap_start),
                             clmi_arg_long(job->gap),
                             CLMI_BATCH_ARGS(job->a),
                             clmi_arg_int((int)job->first_row),
                             clmi_arg_int((int)job->count),
                             clmi_arg_int(job->in_reverse),
                             CLMI_VECTOR_ARGS(job->pivots.first),
                             clmi_arg_long(job->pivots.step)};
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    clmi_launch_auxiliary(h, kernel, clmi_ceil_div(cols, cols_per_group) * job->a.count, args,
                          CLMI_COUNT(args));
    return kernel;
}

/* A row's number must fit a pivot. */
CLMI_SHARED void clmi_check_row_number(clm_handle h, const char *name, clm_int value) {
    if (value > INT_MAX)
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, name, "%s is %lld, and must be at most %d", name,
                    (long long)value, INT_MAX);
}

/* laswp is not told how many rows A has, so its pivots may name any that the buffer holds. */
static clm_int clmi_rows_in_buffer(clm_handle h, clm_layout layout, clm_int n, clmi_batch a, clm_int lda) {
    size_t bytes = 0;
    clmi_cl(h, clGetMemObjectInfo(a.first.buffer, CL_MEM_SIZE, sizeof bytes, &bytes, NULL),
            "clGetMemObjectInfo");
    const clm_int after_first_row =
        (clm_int)bytes / clmi_size_of(a.type) - 1 - clmi_block(a.first, 0, n - 1).offset;
    return layout == CLM_COL_MAJOR ? clmi_min(lda, 1 + after_first_row) : 1 + after_first_row / lda;
}

CLMI_SHARED clm_status clmi_laswp_entry(clm_handle h, const char *routine, clm_type type, clm_layout layout,
                                        clm_int n, const clmi_matrix_argument *given, clm_int k1, clm_int k2,
                                        cl_mem ipiv, size_t ipiv_offset, clm_int incx) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_layout(h, layout);
    clmi_check_size(h, "n", n);
    clmi_check_ld(h, "lda", given->ld, layout, k2, n);
    clmi_check_at_least(h, "k1", k1, 1);
    clmi_check_row_number(h, "k2", k2);
    if (h->status || n == 0 || k2 < k1 || incx == 0)
        return h->status;
    const clm_int count = k2 - k1 + 1;
    clmi_batch a = clmi_check_single(h, "a", CLMI_READ_WRITE, type, layout, k2, n, given);
    clmi_check_span(h, "ipiv", CLMI_READ, CLM_INT32, ipiv, ipiv_offset,
                    clmi_saturating_add((uint64_t)k1 - 1, clmi_vector_span(count, incx)),
                    "pivots %lld to %lld with incx %lld", (long long)k1, (long long)k2, (long long)incx);
    if (h->status)
        return h->status;
    /* The view of a single row has forgotten its stride, which the pivots may take. */
    if (layout == CLM_ROW_MAJOR)
        a.first.row_stride = given->ld;
    const clmi_pivots pivots = {{ipiv, (clm_int)ipiv_offset + k1 - 1, count == 1 ? 1 : clmi_max(incx, -incx)},
                                0};
    const clmi_interchange job = {
        clmi_rows_in_buffer(h, layout, n, a, given->ld), n, a, pivots, k1 - 1, count, incx < 0, 0, 0};
    return clmi_finish_with(h, clmi_interchange_rows(h, &job));
}

#define CLMI_DEFINE_LASWP(p, T, R, type)                                                                     \
    CLM_API clm_status clm_##p##laswp(clm_handle h, clm_layout layout, clm_int n, CLMI_MATRIX_PARAMETERS(a), \
                                      clm_int k1, clm_int k2, cl_mem ipiv, size_t ipiv_offset,               \
                                      clm_int incx) {                                                        \
        const clmi_matrix_argument given = CLMI_GIVEN(a);                                                    \
        return clmi_laswp_entry(h, __func__, type, layout, n, &given, k1, k2, ipiv, ipiv_offset, incx);      \
    }
CLMI_FOR_EACH_TYPE(CLMI_DEFINE_LASWP)
