/* Dense linear systems, as in LAPACKE. ipiv and info are cl_int on the device and count from 1. Like the
   BLAS, these only enqueue: the status speaks of the arguments, and info, once read back, of the matrix. All
   may use scratch memory. */

/* A = P L U with partial pivoting, for an m x n matrix. L, less its unit diagonal, and U overwrite A. Row i
   was exchanged with row ipiv[i - 1], for i = 1 .. min(m, n). info is 0, or the first i at which U(i, i) is
   exactly 0; the factors are complete either way. */
CLM_API clm_status clm_sgetrf(clm_handle h, clm_layout layout, clm_int m, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem info,
                              size_t info_offset);
CLM_API clm_status clm_dgetrf(clm_handle h, clm_layout layout, clm_int m, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem info,
                              size_t info_offset);
CLM_API clm_status clm_cgetrf(clm_handle h, clm_layout layout, clm_int m, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem info,
                              size_t info_offset);
CLM_API clm_status clm_zgetrf(clm_handle h, clm_layout layout, clm_int m, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem info,
                              size_t info_offset);

/* Solves op(A) X = B with the results of getrf. X overwrites B, which is n x nrhs. A pivot outside 1 .. n is
   passed over. */
CLM_API clm_status clm_sgetrs(clm_handle h, clm_layout layout, clm_transpose trans, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                              cl_mem b, size_t b_offset, clm_int ldb);
CLM_API clm_status clm_dgetrs(clm_handle h, clm_layout layout, clm_transpose trans, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                              cl_mem b, size_t b_offset, clm_int ldb);
CLM_API clm_status clm_cgetrs(clm_handle h, clm_layout layout, clm_transpose trans, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                              cl_mem b, size_t b_offset, clm_int ldb);
CLM_API clm_status clm_zgetrs(clm_handle h, clm_layout layout, clm_transpose trans, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                              cl_mem b, size_t b_offset, clm_int ldb);

/* getrf, then getrs. If info is not 0, B is left as it was. */
CLM_API clm_status clm_sgesv(clm_handle h, clm_layout layout, clm_int n, clm_int nrhs, cl_mem a,
                             size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem b,
                             size_t b_offset, clm_int ldb, cl_mem info, size_t info_offset);
CLM_API clm_status clm_dgesv(clm_handle h, clm_layout layout, clm_int n, clm_int nrhs, cl_mem a,
                             size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem b,
                             size_t b_offset, clm_int ldb, cl_mem info, size_t info_offset);
CLM_API clm_status clm_cgesv(clm_handle h, clm_layout layout, clm_int n, clm_int nrhs, cl_mem a,
                             size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem b,
                             size_t b_offset, clm_int ldb, cl_mem info, size_t info_offset);
CLM_API clm_status clm_zgesv(clm_handle h, clm_layout layout, clm_int n, clm_int nrhs, cl_mem a,
                             size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem b,
                             size_t b_offset, clm_int ldb, cl_mem info, size_t info_offset);

/* A = L L^H (CLM_LOWER) or U^H U (CLM_UPPER), in place; the other triangle is not touched. info is 0, or the
   order of the first leading minor that is not positive definite. The minor before it is then factored, and
   the rest of the triangle is undefined. */
CLM_API clm_status clm_spotrf(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem info, size_t info_offset);
CLM_API clm_status clm_dpotrf(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem info, size_t info_offset);
CLM_API clm_status clm_cpotrf(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem info, size_t info_offset);
CLM_API clm_status clm_zpotrf(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem info, size_t info_offset);

/* Solves A X = B with the factor from potrf. X overwrites B, which is n x nrhs. */
CLM_API clm_status clm_spotrs(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem b, size_t b_offset, clm_int ldb);
CLM_API clm_status clm_dpotrs(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem b, size_t b_offset, clm_int ldb);
CLM_API clm_status clm_cpotrs(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem b, size_t b_offset, clm_int ldb);
CLM_API clm_status clm_zpotrs(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem b, size_t b_offset, clm_int ldb);

/* potrf, then potrs. If info is not 0, B is left as it was. */
CLM_API clm_status clm_sposv(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                             cl_mem a, size_t a_offset, clm_int lda, cl_mem b, size_t b_offset, clm_int ldb,
                             cl_mem info, size_t info_offset);
CLM_API clm_status clm_dposv(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                             cl_mem a, size_t a_offset, clm_int lda, cl_mem b, size_t b_offset, clm_int ldb,
                             cl_mem info, size_t info_offset);
CLM_API clm_status clm_cposv(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                             cl_mem a, size_t a_offset, clm_int lda, cl_mem b, size_t b_offset, clm_int ldb,
                             cl_mem info, size_t info_offset);
CLM_API clm_status clm_zposv(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                             cl_mem a, size_t a_offset, clm_int lda, cl_mem b, size_t b_offset, clm_int ldb,
                             cl_mem info, size_t info_offset);
