/* The same for batch_count systems of one shape, with batch_count consecutive infos. The arrays of system i
   begin i strides after the offsets. Strides count elements and are not negative. Arrays that are written
   must not overlap; a stride of 0 shares one that is only read. A system that fails does not affect the
   others. */

CLM_API clm_status clm_sgetrf_strided_batched(clm_handle h, clm_layout layout, clm_int m, clm_int n, cl_mem a,
                                              size_t a_offset, clm_int lda, clm_int stride_a, cl_mem ipiv,
                                              size_t ipiv_offset, clm_int stride_ipiv, cl_mem info,
                                              size_t info_offset, clm_int batch_count);
CLM_API clm_status clm_dgetrf_strided_batched(clm_handle h, clm_layout layout, clm_int m, clm_int n, cl_mem a,
                                              size_t a_offset, clm_int lda, clm_int stride_a, cl_mem ipiv,
                                              size_t ipiv_offset, clm_int stride_ipiv, cl_mem info,
                                              size_t info_offset, clm_int batch_count);
CLM_API clm_status clm_cgetrf_strided_batched(clm_handle h, clm_layout layout, clm_int m, clm_int n, cl_mem a,
                                              size_t a_offset, clm_int lda, clm_int stride_a, cl_mem ipiv,
                                              size_t ipiv_offset, clm_int stride_ipiv, cl_mem info,
                                              size_t info_offset, clm_int batch_count);
CLM_API clm_status clm_zgetrf_strided_batched(clm_handle h, clm_layout layout, clm_int m, clm_int n, cl_mem a,
                                              size_t a_offset, clm_int lda, clm_int stride_a, cl_mem ipiv,
                                              size_t ipiv_offset, clm_int stride_ipiv, cl_mem info,
                                              size_t info_offset, clm_int batch_count);

CLM_API clm_status clm_sgetrs_strided_batched(clm_handle h, clm_layout layout, clm_transpose trans, clm_int n,
                                              clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                              clm_int stride_a, cl_mem ipiv, size_t ipiv_offset,
                                              clm_int stride_ipiv, cl_mem b, size_t b_offset, clm_int ldb,
                                              clm_int stride_b, clm_int batch_count);
CLM_API clm_status clm_dgetrs_strided_batched(clm_handle h, clm_layout layout, clm_transpose trans, clm_int n,
                                              clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                              clm_int stride_a, cl_mem ipiv, size_t ipiv_offset,
                                              clm_int stride_ipiv, cl_mem b, size_t b_offset, clm_int ldb,
                                              clm_int stride_b, clm_int batch_count);
CLM_API clm_status clm_cgetrs_strided_batched(clm_handle h, clm_layout layout, clm_transpose trans, clm_int n,
                                              clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                              clm_int stride_a, cl_mem ipiv, size_t ipiv_offset,
                                              clm_int stride_ipiv, cl_mem b, size_t b_offset, clm_int ldb,
                                              clm_int stride_b, clm_int batch_count);
CLM_API clm_status clm_zgetrs_strided_batched(clm_handle h, clm_layout layout, clm_transpose trans, clm_int n,
                                              clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                              clm_int stride_a, cl_mem ipiv, size_t ipiv_offset,
                                              clm_int stride_ipiv, cl_mem b, size_t b_offset, clm_int ldb,
                                              clm_int stride_b, clm_int batch_count);

CLM_API clm_status clm_sgesv_strided_batched(clm_handle h, clm_layout layout, clm_int n, clm_int nrhs,
                                             cl_mem a, size_t a_offset, clm_int lda, clm_int stride_a,
                                             cl_mem ipiv, size_t ipiv_offset, clm_int stride_ipiv, cl_mem b,
                                             size_t b_offset, clm_int ldb, clm_int stride_b, cl_mem info,
                                             size_t info_offset, clm_int batch_count);
CLM_API clm_status clm_dgesv_strided_batched(clm_handle h, clm_layout layout, clm_int n, clm_int nrhs,
                                             cl_mem a, size_t a_offset, clm_int lda, clm_int stride_a,
                                             cl_mem ipiv, size_t ipiv_offset, clm_int stride_ipiv, cl_mem b,
                                             size_t b_offset, clm_int ldb, clm_int stride_b, cl_mem info,
                                             size_t info_offset, clm_int batch_count);
CLM_API clm_status clm_cgesv_strided_batched(clm_handle h, clm_layout layout, clm_int n, clm_int nrhs,
                                             cl_mem a, size_t a_offset, clm_int lda, clm_int stride_a,
                                             cl_mem ipiv, size_t ipiv_offset, clm_int stride_ipiv, cl_mem b,
                                             size_t b_offset, clm_int ldb, clm_int stride_b, cl_mem info,
                                             size_t info_offset, clm_int batch_count);
CLM_API clm_status clm_zgesv_strided_batched(clm_handle h, clm_layout layout, clm_int n, clm_int nrhs,
                                             cl_mem a, size_t a_offset, clm_int lda, clm_int stride_a,
                                             cl_mem ipiv, size_t ipiv_offset, clm_int stride_ipiv, cl_mem b,
                                             size_t b_offset, clm_int ldb, clm_int stride_b, cl_mem info,
                                             size_t info_offset, clm_int batch_count);

CLM_API clm_status clm_spotrf_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                              cl_mem a, size_t a_offset, clm_int lda, clm_int stride_a,
                                              cl_mem info, size_t info_offset, clm_int batch_count);
CLM_API clm_status clm_dpotrf_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                              cl_mem a, size_t a_offset, clm_int lda, clm_int stride_a,
                                              cl_mem info, size_t info_offset, clm_int batch_count);
CLM_API clm_status clm_cpotrf_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                              cl_mem a, size_t a_offset, clm_int lda, clm_int stride_a,
                                              cl_mem info, size_t info_offset, clm_int batch_count);
CLM_API clm_status clm_zpotrf_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                              cl_mem a, size_t a_offset, clm_int lda, clm_int stride_a,
                                              cl_mem info, size_t info_offset, clm_int batch_count);

CLM_API clm_status clm_spotrs_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                              clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                              clm_int stride_a, cl_mem b, size_t b_offset, clm_int ldb,
                                              clm_int stride_b, clm_int batch_count);
CLM_API clm_status clm_dpotrs_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                              clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                              clm_int stride_a, cl_mem b, size_t b_offset, clm_int ldb,
                                              clm_int stride_b, clm_int batch_count);
CLM_API clm_status clm_cpotrs_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                              clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                              clm_int stride_a, cl_mem b, size_t b_offset, clm_int ldb,
                                              clm_int stride_b, clm_int batch_count);
CLM_API clm_status clm_zpotrs_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                              clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                              clm_int stride_a, cl_mem b, size_t b_offset, clm_int ldb,
                                              clm_int stride_b, clm_int batch_count);

CLM_API clm_status clm_sposv_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                             clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                             clm_int stride_a, cl_mem b, size_t b_offset, clm_int ldb,
                                             clm_int stride_b, cl_mem info, size_t info_offset,
                                             clm_int batch_count);
CLM_API clm_status clm_dposv_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                             clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                             clm_int stride_a, cl_mem b, size_t b_offset, clm_int ldb,
                                             clm_int stride_b, cl_mem info, size_t info_offset,
                                             clm_int batch_count);
CLM_API clm_status clm_cposv_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                             clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                             clm_int stride_a, cl_mem b, size_t b_offset, clm_int ldb,
                                             clm_int stride_b, cl_mem info, size_t info_offset,
                                             clm_int batch_count);
CLM_API clm_status clm_zposv_strided_batched(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,
                                             clm_int nrhs, cl_mem a, size_t a_offset, clm_int lda,
                                             clm_int stride_a, cl_mem b, size_t b_offset, clm_int ldb,
                                             clm_int stride_b, cl_mem info, size_t info_offset,
                                             clm_int batch_count);
