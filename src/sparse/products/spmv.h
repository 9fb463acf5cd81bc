/* y = alpha op(A) x + beta y, where A is m x n in CSR form: row i has the entries row_ptr[i] to
   row_ptr[i + 1] - 1, in any order, and duplicates add up. Indices are zero-based cl_ints, and m, n and nnz
   are at most 2^31 - 2. y must not overlap x. May use scratch memory.

   The indices are not validated: wrong ones give a meaningless y, but nothing outside the operands is
   touched. The transposed products add atomically, so y's buffer must be readable and the last bits can
   differ from call to call. A clm_sparse validates, always repeats its bits, and is faster over several
   products. */
CLM_API clm_status clm_scsrmv(clm_handle h, clm_transpose trans, clm_int m, clm_int n, clm_int nnz,
                              float alpha, cl_mem values, size_t values_offset, cl_mem row_ptr,
                              size_t row_ptr_offset, cl_mem col_idx, size_t col_idx_offset, cl_mem x,
                              size_t x_offset, clm_int incx, float beta, cl_mem y, size_t y_offset,
                              clm_int incy);
CLM_API clm_status clm_dcsrmv(clm_handle h, clm_transpose trans, clm_int m, clm_int n, clm_int nnz,
                              double alpha, cl_mem values, size_t values_offset, cl_mem row_ptr,
                              size_t row_ptr_offset, cl_mem col_idx, size_t col_idx_offset, cl_mem x,
                              size_t x_offset, clm_int incx, double beta, cl_mem y, size_t y_offset,
                              clm_int incy);
CLM_API clm_status clm_ccsrmv(clm_handle h, clm_transpose trans, clm_int m, clm_int n, clm_int nnz,
                              clm_complex_float alpha, cl_mem values, size_t values_offset, cl_mem row_ptr,
                              size_t row_ptr_offset, cl_mem col_idx, size_t col_idx_offset, cl_mem x,
                              size_t x_offset, clm_int incx, clm_complex_float beta, cl_mem y,
                              size_t y_offset, clm_int incy);
CLM_API clm_status clm_zcsrmv(clm_handle h, clm_transpose trans, clm_int m, clm_int n, clm_int nnz,
                              clm_complex_double alpha, cl_mem values, size_t values_offset, cl_mem row_ptr,
                              size_t row_ptr_offset, cl_mem col_idx, size_t col_idx_offset, cl_mem x,
                              size_t x_offset, clm_int incx, clm_complex_double beta, cl_mem y,
                              size_t y_offset, clm_int incy);

/* The same for COO: entry k is at (row_idx[k], col_idx[k]). Entries come in any order, and duplicates add up.
   All of these products add atomically. */
CLM_API clm_status clm_scoomv(clm_handle h, clm_transpose trans, clm_int m, clm_int n, clm_int nnz,
                              float alpha, cl_mem values, size_t values_offset, cl_mem row_idx,
                              size_t row_idx_offset, cl_mem col_idx, size_t col_idx_offset, cl_mem x,
                              size_t x_offset, clm_int incx, float beta, cl_mem y, size_t y_offset,
                              clm_int incy);
CLM_API clm_status clm_dcoomv(clm_handle h, clm_transpose trans, clm_int m, clm_int n, clm_int nnz,
                              double alpha, cl_mem values, size_t values_offset, cl_mem row_idx,
                              size_t row_idx_offset, cl_mem col_idx, size_t col_idx_offset, cl_mem x,
                              size_t x_offset, clm_int incx, double beta, cl_mem y, size_t y_offset,
                              clm_int incy);
CLM_API clm_status clm_ccoomv(clm_handle h, clm_transpose trans, clm_int m, clm_int n, clm_int nnz,
                              clm_complex_float alpha, cl_mem values, size_t values_offset, cl_mem row_idx,
                              size_t row_idx_offset, cl_mem col_idx, size_t col_idx_offset, cl_mem x,
                              size_t x_offset, clm_int incx, clm_complex_float beta, cl_mem y,
                              size_t y_offset, clm_int incy);
CLM_API clm_status clm_zcoomv(clm_handle h, clm_transpose trans, clm_int m, clm_int n, clm_int nnz,
                              clm_complex_double alpha, cl_mem values, size_t values_offset, cl_mem row_idx,
                              size_t row_idx_offset, cl_mem col_idx, size_t col_idx_offset, cl_mem x,
                              size_t x_offset, clm_int incx, clm_complex_double beta, cl_mem y,
                              size_t y_offset, clm_int incy);
