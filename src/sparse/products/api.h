/* Sparse matrices and their products. */

#ifndef CLMI_SPARSE_PRODUCTS_API_H
#define CLMI_SPARSE_PRODUCTS_API_H

#include "../../core/api.h"
#include "../../generated/switches.h"

/* A sparse matrix prepared for repeated products, which repeat their bits. It serves any handle of the
   context and device it was made on, one thread at a time, and may outlive them. */
typedef struct clm_sparse_s *clm_sparse;

typedef enum clm_sparse_format { CLM_CSR = 0, CLM_COO = 1 } clm_sparse_format;

/* Entries may come in any order (within each row, for CSR), and duplicates add up. */
typedef struct clm_sparse_desc {
    clm_type type; /* CLM_FLOAT, CLM_DOUBLE, CLM_COMPLEX_FLOAT or CLM_COMPLEX_DOUBLE */
    clm_sparse_format format;
    clm_int rows, cols, nnz; /* each at most 2^31 - 2 */
    int index_base;          /* 0 or 1; it applies to the row pointer too */
} clm_sparse_desc;

typedef enum clm_sparse_storage { CLM_STORAGE_FASTEST = 0, CLM_STORAGE_CSR = 1 } clm_sparse_storage;

#ifdef CLMI_WITH_PRODUCTS

/* y = alpha op(A) x + beta y, where A is m x n in CSR form: row i has the entries row_ptr[i] to
   row_ptr[i + 1] - 1, in any order, and duplicates add up. Indices are zero-based cl_ints, and m, n and nnz
   are at most 2^31 - 2. May use scratch memory.

   A column out of range puts a NaN in y. So does a row pointer that falls, or goes below 0 or beyond nnz.
   The transposed products add atomically, so the last bits can differ from call to call. A clm_sparse checks
   its indices once, always repeats its bits, and is faster over several products. */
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
   An index out of range puts a NaN in y. All of these products add atomically. */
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

/* Makes a matrix of the caller's buffers, which it retains. row_data is CSR's row_ptr or COO's row_idx. A
   wrong index is named with its position, and *out is then NULL. The indices must not change while the matrix
   lives; after changing the values, call clm_sparse_set_values. Blocks. */
CLM_API clm_status clm_sparse_wrap(clm_handle h, const clm_sparse_desc *desc, cl_mem values,
                                   size_t values_offset, cl_mem row_data, size_t row_data_offset,
                                   cl_mem col_idx, size_t col_idx_offset, clm_sparse *out);

/* The same from host arrays, which are copied. */
CLM_API clm_status clm_sparse_upload(clm_handle h, const clm_sparse_desc *desc, const void *values,
                                     const cl_int *row_data, const cl_int *col_idx, clm_sparse *out);

/* How the matrices that this handle makes from now on are stored. By default, a large one whose rows are of
   like length also gets a faster form on a GPU, if there is room. That takes a copy of the values and up to 5
   more bytes for each entry. One with long, scattered rows gets half a byte for each entry. CLM_STORAGE_CSR
   declines both. */
CLM_API clm_status clm_set_sparse_storage(clm_handle h, clm_sparse_storage storage);

/* Work in flight still completes. NULL is allowed. */
CLM_API void clm_sparse_destroy(clm_sparse a);

/* What the matrix was made from; all zero for NULL. */
CLM_API clm_sparse_desc clm_sparse_describe(clm_sparse a);

/* New values for the same indices, in the order in which those were given. There is no new analysis. The
   buffer may be the old one or another, and is retained; the host's array is copied at once. */
CLM_API clm_status clm_sparse_set_values(clm_handle h, clm_sparse a, cl_mem values, size_t values_offset);
CLM_API clm_status clm_sparse_upload_values(clm_handle h, clm_sparse a, const void *values);

/* Copies the matrix to the host as zero-based CSR, with each row in order of columns and duplicates summed.
   row_ptr gets rows + 1 elements, the last of which counts the entries: at most clm_sparse_describe's nnz.
   values and col_idx may be NULL, to learn that number first. Blocks. */
CLM_API clm_status clm_sparse_get_csr(clm_handle h, clm_sparse a, void *values, cl_int *row_ptr,
                                      cl_int *col_idx);

/* Writes the min(rows, cols) elements of the diagonal, in the matrix's type. A missing one is zero. */
CLM_API clm_status clm_sparse_get_diagonal(clm_handle h, clm_sparse a, cl_mem x, size_t x_offset,
                                           clm_int incx);

/* y = alpha op(A) x + beta y. The first transposed product sorts a transposed copy on the device, which the
   matrix keeps: one element and 8 bytes for each entry, and 4 bytes for each column. */
CLM_API clm_status clm_ssparse_mv(clm_handle h, clm_transpose trans, float alpha, clm_sparse a, cl_mem x,
                                  size_t x_offset, clm_int incx, float beta, cl_mem y, size_t y_offset,
                                  clm_int incy);
CLM_API clm_status clm_dsparse_mv(clm_handle h, clm_transpose trans, double alpha, clm_sparse a, cl_mem x,
                                  size_t x_offset, clm_int incx, double beta, cl_mem y, size_t y_offset,
                                  clm_int incy);
CLM_API clm_status clm_csparse_mv(clm_handle h, clm_transpose trans, clm_complex_float alpha, clm_sparse a,
                                  cl_mem x, size_t x_offset, clm_int incx, clm_complex_float beta, cl_mem y,
                                  size_t y_offset, clm_int incy);
CLM_API clm_status clm_zsparse_mv(clm_handle h, clm_transpose trans, clm_complex_double alpha, clm_sparse a,
                                  cl_mem x, size_t x_offset, clm_int incx, clm_complex_double beta, cl_mem y,
                                  size_t y_offset, clm_int incy);

/* C = alpha op(A) B + beta C, where B and C are dense and have nrhs columns. */
CLM_API clm_status clm_ssparse_mm(clm_handle h, clm_layout layout, clm_transpose trans, clm_int nrhs,
                                  float alpha, clm_sparse a, cl_mem b, size_t b_offset, clm_int ldb,
                                  float beta, cl_mem c, size_t c_offset, clm_int ldc);
CLM_API clm_status clm_dsparse_mm(clm_handle h, clm_layout layout, clm_transpose trans, clm_int nrhs,
                                  double alpha, clm_sparse a, cl_mem b, size_t b_offset, clm_int ldb,
                                  double beta, cl_mem c, size_t c_offset, clm_int ldc);
CLM_API clm_status clm_csparse_mm(clm_handle h, clm_layout layout, clm_transpose trans, clm_int nrhs,
                                  clm_complex_float alpha, clm_sparse a, cl_mem b, size_t b_offset,
                                  clm_int ldb, clm_complex_float beta, cl_mem c, size_t c_offset,
                                  clm_int ldc);
CLM_API clm_status clm_zsparse_mm(clm_handle h, clm_layout layout, clm_transpose trans, clm_int nrhs,
                                  clm_complex_double alpha, clm_sparse a, cl_mem b, size_t b_offset,
                                  clm_int ldb, clm_complex_double beta, cl_mem c, size_t c_offset,
                                  clm_int ldc);

#endif

#endif
