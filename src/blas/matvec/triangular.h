/* Triangular products and solves on any storage: trmv, tbmv, tpmv, trsv, tbsv and tpsv. */

typedef struct clmi_triangular {
    clm_type type;
    clmi_columns a;
    int is_transposed, conjugate, is_unit;
    int is_lower;  /* op(A) is */
    clm_int reach; /* diagonals beside the main one */
    clmi_vector x;
} clmi_triangular;

/* y = alpha B x(col...) + beta y, for the rows x cols block B of op(a) at (row, col). */
static void clmi_multiply_block(clm_handle h, const clmi_triangular *t, const clmi_columns *a, clm_int row,
                                clm_int col, clm_int rows, clm_int cols, double alpha, double beta,
                                clmi_vector y) {
    const clmi_matvec product = {t->type,
                                 clmi_columns_block(a, t->is_transposed, row, col, rows, cols),
                                 t->is_transposed ? CLMI_FORM_TRANSPOSED : CLMI_FORM_PLAIN,
                                 t->conjugate,
                                 clmi_scalar_d(alpha),
                                 clmi_scalar_d(beta),
                                 clmi_vector_from(t->x, col),
                                 y};
    clmi_run_matvec(h, &product);
}

/* The product goes through scratch memory, in pieces if it must: first those that no other row reads. */
static void clmi_trmv(clm_handle h, const clmi_triangular *t) {
    const clm_int n = t->a.rows, piece = clmi_min(n, clmi_scratch_room(h) / 2 / clmi_size_of(t->type));
    const clmi_columns a = t->is_unit ? clmi_without_diagonal(t->a) : t->a;
    const clmi_vector product = clmi_scratch_take(h, t->type, piece);
    for (clm_int done = 0; done < n && !h->status; done += piece) {
        const clm_int rows = clmi_min(piece, n - done), row = t->is_lower ? n - done - rows : done;
        clmi_multiply_block(h, t, &a, row, 0, rows, n, 1, 0, product);
        const char *main_kernel = h->last_kernel;
        clmi_axpby(h, t->type, rows, clmi_scalar_d(1), product, clmi_scalar_d(t->is_unit),
                   clmi_vector_from(t->x, row));
        h->last_kernel = main_kernel;
    }
}

static void clmi_trsv_in_one_group(clm_handle h, const clmi_triangular *t, clm_int first, clm_int n) {
    int block = clmi_has_wide_packs(h) ? 16 : 32;
    while (block > 1 && (clm_int)block * (block + 3) * clmi_size_of(t->type) > h->device.local_bytes)
        block /= 2;
    clmi_recipe recipe = clmi_pack_recipe(h, &clmi_blas_matvec_trsv_cl, "trsv", t->type, 256);
    clmi_define(&recipe, "BLOCK", block);
    clmi_define(&recipe, "STEP", (int)clmi_min(block, 4));
    const clmi_columns a = clmi_columns_block(&t->a, 0, first, first, n, n);
    clmi_vector x = clmi_vector_from(t->x, t->is_lower ? first : first + n - 1);
    x.stride *= t->is_lower ? 1 : -1;
    const clmi_arg args[] = {CLMI_COLUMNS_ARGS(&a),      clmi_arg_int(t->is_transposed),
                             clmi_arg_int(!t->is_lower), clmi_arg_int(t->conjugate),
                             clmi_arg_int(t->is_unit),   clmi_arg_long(t->reach),
                             CLMI_VECTOR_ARGS(x)};
    clmi_launch(h, clmi_get_kernel(h, &recipe), 1, args, CLMI_COUNT(args));
}

/* Solves for the n unknowns from `first` on, by halves with a product between. One work-group takes a small
   system, or a long stretch of a band that is too narrow to give others work. */
static void clmi_trsv(clm_handle h, const clmi_triangular *t, clm_int first, clm_int n) {
    const clm_int small = clmi_has_wide_packs(h) ? 128 : 256, long_stretch = 32768;
    if (h->status || n <= (t->reach < small ? long_stretch : small)) {
        clmi_trsv_in_one_group(h, t, first, n);
        return;
    }
    const clm_int head = clmi_round_up(n / 2, small), tail = n - head, middle = first + head;
    const clm_int before = clmi_min(head, t->reach), after = clmi_min(tail, t->reach);
    clmi_trsv(h, t, t->is_lower ? first : middle, t->is_lower ? head : tail);
    if (t->reach > 0 && t->is_lower)
        clmi_multiply_block(h, t, &t->a, middle, middle - before, after, before, -1, 1,
                            clmi_vector_from(t->x, middle));
    else if (t->reach > 0)
        clmi_multiply_block(h, t, &t->a, middle - before, middle, before, after, -1, 1,
                            clmi_vector_from(t->x, middle - before));
    clmi_trsv(h, t, t->is_lower ? middle : first, t->is_lower ? tail : head);
}

CLMI_SHARED clm_status clmi_trmv_trsv_entry(clm_handle h, const char *routine, clm_type type, int solves,
                                            const clmi_stored *a, clm_transpose trans, clm_diag diag,
                                            CLMI_VECTOR_PARAMETERS(x)) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_layout(h, a->layout);
    clmi_check_uplo(h, a->uplo);
    clmi_check_transpose(h, "trans", trans);
    clmi_check_diag(h, diag);
    clmi_check_stored_sizes(h, a);
    clmi_check_stored_ld(h, a);
    clmi_check_increment(h, "incx", incx);
    if (h->status || a->n == 0)
        return h->status;

    clmi_triangular t;
    t.type = type;
    t.a = clmi_check_stored(h, CLMI_READ, type, a);
    t.x = clmi_check_vector(h, "x", CLMI_READ_WRITE, type, a->n, CLMI_PASS_VECTOR(x));
    t.is_transposed = (trans != CLM_NO_TRANS) != (a->layout == CLM_ROW_MAJOR);
    t.conjugate = trans == CLM_CONJ_TRANS;
    t.is_unit = diag == CLM_UNIT;
    t.is_lower = (a->uplo == CLM_LOWER) == (trans == CLM_NO_TRANS);
    t.reach = t.a.bottom - t.a.top;
    if (!h->status && solves)
        clmi_trsv(h, &t, 0, a->n);
    else if (!h->status)
        clmi_trmv(h, &t);
    return h->status;
}

/* The variable arguments are the parameters between `diag` and `x`. */
#define CLMI_DEFINE_TRMV_OR_TRSV(name, type, solves, matrix, ...)                                            \
    CLM_API clm_status clm_##name(clm_handle h, clm_layout layout, clm_uplo uplo, clm_transpose trans,       \
                                  clm_diag diag, __VA_ARGS__, CLMI_VECTOR_PARAMETERS(x)) {                   \
        const clmi_stored stored = matrix;                                                                   \
        return clmi_trmv_trsv_entry(h, __func__, type, solves, &stored, trans, diag, CLMI_PASS_VECTOR(x));   \
    }

#define CLMI_DEFINE_STORAGES(p, suffix, type, solves)                                                        \
    CLMI_DEFINE_TRMV_OR_TRSV(p##tr##suffix, type, solves, CLMI_TRIANGLE(CLMI_FULL, 0), clm_int n,            \
                             CLMI_MATRIX_PARAMETERS(a))                                                      \
    CLMI_DEFINE_TRMV_OR_TRSV(p##tb##suffix, type, solves, CLMI_TRIANGLE(CLMI_BAND, k), clm_int n, clm_int k, \
                             CLMI_MATRIX_PARAMETERS(a))                                                      \
    CLMI_DEFINE_TRMV_OR_TRSV(p##tp##suffix, type, solves, CLMI_PACKED_TRIANGLE, clm_int n,                   \
                             CLMI_ARRAY_PARAMETERS(ap))
#define CLMI_DEFINE_TRMV_AND_TRSV(p, T, R, type)                                                             \
    CLMI_DEFINE_STORAGES(p, mv, type, 0) CLMI_DEFINE_STORAGES(p, sv, type, 1)
CLMI_FOR_EACH_TYPE(CLMI_DEFINE_TRMV_AND_TRSV)
