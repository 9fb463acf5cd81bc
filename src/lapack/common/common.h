/* The checks and the course of every LU and Cholesky routine. Each factors, solves, or does both. */

enum { CLMI_BY_LU = 0, CLMI_BY_CHOLESKY = 1, CLMI_FACTORS = 2, CLMI_SOLVES = 4 };

/* The arguments of any of them. `option` is the uplo of Cholesky or the trans of LU. */
typedef struct clmi_lapack_call {
    int steps;
    clm_layout layout;
    int option;
    clm_int m, n, nrhs, batch_count;
    clmi_matrix_argument a, ipiv, b, info;
} clmi_lapack_call;

static void clmi_check_lapack_shape(clm_handle h, const clmi_lapack_call *call) {
    const int is_getrf = call->steps == (CLMI_BY_LU | CLMI_FACTORS);
    clmi_check_layout(h, call->layout);
    if (call->steps & CLMI_BY_CHOLESKY)
        clmi_check_uplo(h, (clm_uplo)call->option);
    else
        clmi_check_transpose(h, "trans", (clm_transpose)call->option);
    clmi_check_size(h, is_getrf ? "m" : "n", call->m);
    clmi_check_size(h, "n", call->n);
    clmi_check_size(h, "nrhs", call->nrhs);
    clmi_check_ld(h, "lda", call->a.ld, call->layout, call->m, call->n);
    clmi_check_size(h, "stride_a", call->a.stride);
    clmi_check_size(h, "stride_ipiv", call->ipiv.stride);
    if (call->steps & CLMI_SOLVES)
        clmi_check_ld(h, "ldb", call->b.ld, call->layout, call->n, call->nrhs);
    clmi_check_size(h, "stride_b", call->b.stride);
    clmi_check_size(h, "batch_count", call->batch_count);
    clmi_check_row_number(h, is_getrf ? "m" : "n", call->m);
}

/* After the first array of a batch has passed. stride_name is "stride_" and the array's name. */
static clmi_batch clmi_check_lapack_batch(clm_handle h, const char *stride_name, clmi_access access,
                                          clm_type type, clmi_matrix first, clm_int rows, clm_int cols,
                                          clm_int stride, clm_int count) {
    const int by_columns = first.row_stride == 1;
    clmi_check_batch(h, stride_name + strlen("stride_"), type, first, rows, cols, stride, count);
    if (first.buffer && (access & CLMI_WRITE))
        clmi_check_outputs_apart(h, stride_name, by_columns ? rows : cols, by_columns ? cols : rows,
                                 by_columns ? first.col_stride : first.row_stride, stride, count);
    return clmi_batch_of(type, first, first.buffer ? stride : 0, count);
}

static clmi_pivots clmi_check_pivots(clm_handle h, const clmi_lapack_call *call, clmi_access access) {
    const clm_int count = clmi_min(call->m, call->n);
    clmi_pivots pivots = {{NULL, 0, 1}, 0};
    if (call->steps & CLMI_BY_CHOLESKY || count == 0)
        return pivots;
    clmi_check_array(h, "ipiv", access, CLM_INT32, count, call->ipiv.buffer, call->ipiv.offset);
    if (h->status)
        return pivots;
    pivots.first.buffer = call->ipiv.buffer;
    pivots.first.offset = (clm_int)call->ipiv.offset;
    const clmi_matrix column = clmi_column_major(pivots.first.buffer, pivots.first.offset, count);
    pivots.step = clmi_check_lapack_batch(h, "stride_ipiv", access, CLM_INT32, column, count, 1,
                                          call->ipiv.stride, call->batch_count)
                      .step;
    return pivots;
}

static void clmi_solve_factored(clm_handle h, const clmi_lapack_call *call, const clmi_lu *factors,
                                clm_int nrhs, clmi_batch b) {
    if (call->steps & CLMI_BY_CHOLESKY)
        clmi_cholesky_solve(h, (clm_uplo)call->option, call->n, factors->a, nrhs, b);
    else
        clmi_lu_solve(h, factors, (clm_transpose)call->option, nrhs, b);
}

/* The host does not know which factorisations failed. So every system is solved, and those that failed get
   their B back from a copy, which is made in as many pieces as scratch memory demands. */
static void clmi_solve_unless_failed(clm_handle h, const clmi_lapack_call *call, const clmi_lu *factors,
                                     clmi_batch b) {
    const clm_int n = call->n, width = clmi_scratch_columns(h, b.type, n, call->nrhs);
    const clm_int at_once = clmi_scratch_columns(h, b.type, clmi_scratch_ld(n) * width, b.count);
    clmi_batch saved = clmi_scratch_batch(h, b.type, n, width, at_once);
    for (clm_int first = 0; first < b.count && !h->status; first += at_once) {
        clmi_lu some = *factors;
        clmi_batch their_b = b;
        some.a.count = their_b.count = saved.count = clmi_min(at_once, b.count - first);
        some.a.first.offset += first * some.a.step;
        some.pivots.first.offset += first * some.pivots.step;
        some.infos.offset += first;
        their_b.first.offset += first * b.step;
        for (clm_int col = 0; col < call->nrhs; col += width) {
            const clm_int cols = clmi_min(width, call->nrhs - col);
            const clmi_batch piece = clmi_blocks(their_b, 0, col);
            clmi_matrix_copy restore = clmi_matrix_copy_of(n, cols, saved, piece);
            restore.only_if = some.infos;
            clmi_copy_matrices(h, clmi_matrix_copy_of(n, cols, piece, saved));
            clmi_solve_factored(h, call, &some, cols, piece);
            clmi_copy_matrices(h, restore);
        }
    }
}

static void clmi_clear_infos(clm_handle h, clmi_vector infos, clm_int count) {
    const cl_int zero = 0;
    const clm_int size = sizeof zero;
    clmi_fill_bytes(h, infos.buffer, infos.offset * size, count * size, &zero, sizeof zero);
}

static void clmi_run_lapack(clm_handle h, const clmi_lapack_call *call, const clmi_lu *factors,
                            clmi_batch b) {
    if (!(call->steps & CLMI_FACTORS)) {
        clmi_solve_factored(h, call, factors, call->nrhs, b);
        return;
    }
    if (call->m == 0 || call->n == 0)
        clmi_clear_infos(h, factors->infos, call->batch_count);
    else if (call->steps & CLMI_BY_CHOLESKY)
        clmi_cholesky(h, (clm_uplo)call->option, call->n, factors->a, factors->infos);
    else
        clmi_lu_columns(h, factors, 0, 0, call->n);
    if (call->n > 0 && call->nrhs > 0)
        clmi_solve_unless_failed(h, call, factors, b);
}

CLMI_SHARED clm_status clmi_lapack_entry(clm_handle h, const char *routine, clm_type type,
                                         const clmi_lapack_call *call) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    const clm_int m = call->m, n = call->n, nrhs = call->nrhs, count = call->batch_count;
    const int does_factor = call->steps & CLMI_FACTORS;
    const clmi_access access = does_factor ? CLMI_READ_WRITE : CLMI_READ;
    clmi_check_lapack_shape(h, call);
    if (h->status || count == 0 || (!does_factor && (n == 0 || nrhs == 0)))
        return h->status;
    clmi_batch a = clmi_check_single(h, "a", access, type, call->layout, m, n, &call->a);
    a = clmi_check_lapack_batch(h, "stride_a", access, type, a.first, m, n, call->a.stride, count);
    const clmi_pivots pivots = clmi_check_pivots(h, call, access);
    clmi_batch b = clmi_check_single(h, "b", CLMI_READ_WRITE, type, call->layout, n, nrhs, &call->b);
    b = clmi_check_lapack_batch(h, "stride_b", CLMI_READ_WRITE, type, b.first, n, nrhs, call->b.stride,
                                count);
    clmi_check_array(h, "info", does_factor ? CLMI_READ_WRITE : CLMI_UNUSED, CLM_INT32, count,
                     call->info.buffer, call->info.offset);
    const clmi_lu factors = {m, a, pivots, {call->info.buffer, (clm_int)call->info.offset, 1}};
    if (!h->status)
        clmi_run_lapack(h, call, &factors, b);
    return h->status;
}
