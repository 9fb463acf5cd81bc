/* The public products of a clm_sparse. */

CLMI_INLINE clm_int clmi_rows_of(clm_sparse a, clm_transpose trans) {
    return trans == CLM_NO_TRANS ? a->desc.rows : a->desc.cols;
}

CLMI_INLINE clm_int clmi_cols_of(clm_sparse a, clm_transpose trans) {
    return trans == CLM_NO_TRANS ? a->desc.cols : a->desc.rows;
}

CLMI_INLINE clmi_access clmi_factor_access(clm_sparse a, clmi_scalar alpha) {
    return a->desc.nnz > 0 && !clmi_is_zero(alpha) ? CLMI_READ : CLMI_UNUSED;
}

CLMI_SHARED clm_status clmi_sparse_mv_entry(clm_handle h, const char *routine, clm_type type,
                                            clm_transpose trans, clmi_scalar alpha, clm_sparse a, cl_mem x,
                                            size_t x_offset, clm_int incx, clmi_scalar beta, cl_mem y,
                                            size_t y_offset, clm_int incy) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_transpose(h, "trans", trans);
    clmi_check_sparse_of(h, a, type);
    clmi_check_increment(h, "incx", incx);
    clmi_check_increment(h, "incy", incy);
    if (h->status || !a || (!clmi_factor_access(a, alpha) && clmi_is_one(beta)))
        return h->status;
    const clmi_vector x_view = clmi_check_vector(h, "x", clmi_factor_access(a, alpha), type,
                                                 clmi_cols_of(a, trans), x, x_offset, incx);
    const clmi_vector y_view =
        clmi_check_vector(h, "y", clmi_output_access(beta), type, clmi_rows_of(a, trans), y, y_offset, incy);
    const clmi_sparse_product product = clmi_vector_product(trans, alpha, x_view, beta, y_view);
    if (y_view.buffer)
        clmi_multiply_sparse(h, a, trans, &product);
    return h->status;
}

CLMI_SHARED clm_status clmi_sparse_mm_entry(clm_handle h, const char *routine, clm_type type,
                                            clm_layout layout, clm_transpose trans, clm_int nrhs,
                                            clmi_scalar alpha, clm_sparse a, cl_mem b, size_t b_offset,
                                            clm_int ldb, clmi_scalar beta, cl_mem c, size_t c_offset,
                                            clm_int ldc) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_layout(h, layout);
    clmi_check_transpose(h, "trans", trans);
    clmi_check_sparse_size(h, "nrhs", nrhs);
    clmi_check_sparse_of(h, a, type);
    if (h->status || !a)
        return h->status;
    const clm_int b_rows = clmi_cols_of(a, trans), c_rows = clmi_rows_of(a, trans);
    clmi_check_ld(h, "ldb", ldb, layout, b_rows, nrhs);
    clmi_check_ld(h, "ldc", ldc, layout, c_rows, nrhs);
    if (h->status || (!clmi_factor_access(a, alpha) && clmi_is_one(beta)))
        return h->status;
    const clmi_matrix b_view =
        clmi_check_matrix(h, "b", clmi_factor_access(a, alpha), type, layout, b_rows, nrhs, b, b_offset, ldb);
    const clmi_matrix c_view =
        clmi_check_matrix(h, "c", clmi_output_access(beta), type, layout, c_rows, nrhs, c, c_offset, ldc);
    const clmi_sparse_product product = {nrhs, trans == CLM_CONJ_TRANS, alpha, beta, b_view, c_view};
    if (c_view.buffer)
        clmi_multiply_sparse(h, a, trans, &product);
    return h->status;
}

#define CLMI_DEFINE_SPARSE_PRODUCTS(p, T, R, type)                                                           \
    CLM_API clm_status clm_##p##sparse_mv(clm_handle h, clm_transpose trans, T alpha, clm_sparse a,          \
                                          cl_mem x, size_t x_offset, clm_int incx, T beta, cl_mem y,         \
                                          size_t y_offset, clm_int incy) {                                   \
        return clmi_sparse_mv_entry(h, __func__, type, trans, clmi_scalar_##p(alpha), a, x, x_offset, incx,  \
                                    clmi_scalar_##p(beta), y, y_offset, incy);                               \
    }                                                                                                        \
    CLM_API clm_status clm_##p##sparse_mm(clm_handle h, clm_layout layout, clm_transpose trans,              \
                                          clm_int nrhs, T alpha, clm_sparse a, cl_mem b, size_t b_offset,    \
                                          clm_int ldb, T beta, cl_mem c, size_t c_offset, clm_int ldc) {     \
        return clmi_sparse_mm_entry(h, __func__, type, layout, trans, nrhs, clmi_scalar_##p(alpha), a, b,    \
                                    b_offset, ldb, clmi_scalar_##p(beta), c, c_offset, ldc);                 \
    }
CLMI_FOR_EACH_TYPE(CLMI_DEFINE_SPARSE_PRODUCTS)
