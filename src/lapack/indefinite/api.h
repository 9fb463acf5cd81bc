/* Symmetric and Hermitian systems that need not be definite, by Bunch and Kaufman's pivoting, as in LAPACKE.
   Only the triangle uplo of A is used. The Hermitian forms ignore the imaginary parts of its diagonal. These
   only enqueue, and use scratch memory. */

#ifndef CLMI_LAPACK_INDEFINITE_API_H
#define CLMI_LAPACK_INDEFINITE_API_H

#include "../../core/api.h"
#include "../../generated/switches.h"

#ifdef CLMI_WITH_INDEFINITE

/* Factors A as L D L^T or U D U^T, with ^H in hetrf, and stores the factors as LAPACK does. D has blocks of
   order 1 and 2. ipiv has n one-based cl_ints, and the two that belong to a block of order 2 are negative.

   If A is real or Hermitian, its eigenvalues have the signs of D's: each block of order 2 has one of each
   sign. info is 0, or the first column, in the order of elimination, in which D has an exact 0 or A has a
   NaN. */
CLM_API clm_status clm_ssytrf(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem info,
                              size_t info_offset);
CLM_API clm_status clm_dsytrf(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem info,
                              size_t info_offset);
CLM_API clm_status clm_csytrf(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem info,
                              size_t info_offset);
CLM_API clm_status clm_zsytrf(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem info,
                              size_t info_offset);
CLM_API clm_status clm_chetrf(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem info,
                              size_t info_offset);
CLM_API clm_status clm_zhetrf(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, cl_mem a,
                              size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset, cl_mem info,
                              size_t info_offset);

/* Solves A X = B with the factors and pivots of sytrf or hetrf. X overwrites B. A pivot that is 0, or whose
   magnitude is over n, fills its row of X with NaN. So does a negative one that is not one of a pair. */
CLM_API clm_status clm_ssytrs(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                              cl_mem b, size_t b_offset, clm_int ldb);
CLM_API clm_status clm_dsytrs(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                              cl_mem b, size_t b_offset, clm_int ldb);
CLM_API clm_status clm_csytrs(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                              cl_mem b, size_t b_offset, clm_int ldb);
CLM_API clm_status clm_zsytrs(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                              cl_mem b, size_t b_offset, clm_int ldb);
CLM_API clm_status clm_chetrs(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                              cl_mem b, size_t b_offset, clm_int ldb);
CLM_API clm_status clm_zhetrs(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                              cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                              cl_mem b, size_t b_offset, clm_int ldb);

/* Factors A and solves A X = B. If info is not 0, B is left as it was. */
CLM_API clm_status clm_ssysv(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                             cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                             cl_mem b, size_t b_offset, clm_int ldb, cl_mem info, size_t info_offset);
CLM_API clm_status clm_dsysv(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                             cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                             cl_mem b, size_t b_offset, clm_int ldb, cl_mem info, size_t info_offset);
CLM_API clm_status clm_csysv(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                             cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                             cl_mem b, size_t b_offset, clm_int ldb, cl_mem info, size_t info_offset);
CLM_API clm_status clm_zsysv(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                             cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                             cl_mem b, size_t b_offset, clm_int ldb, cl_mem info, size_t info_offset);
CLM_API clm_status clm_chesv(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                             cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                             cl_mem b, size_t b_offset, clm_int ldb, cl_mem info, size_t info_offset);
CLM_API clm_status clm_zhesv(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,
                             cl_mem a, size_t a_offset, clm_int lda, cl_mem ipiv, size_t ipiv_offset,
                             cl_mem b, size_t b_offset, clm_int ldb, cl_mem info, size_t info_offset);

#endif

#endif
