/* Iterative solvers. They need the sparse products, and bring them along. */

#ifndef CLMI_SPARSE_KRYLOV_API_H
#define CLMI_SPARSE_KRYLOV_API_H

#include "../../core/api.h"
#include "../products/api.h"

/* Zero means default, so clear the whole struct first. The defaults are in brackets. */
typedef struct clm_cg_desc {
    double tolerance;       /* for |b - A x| / |b| (1e-8 in double precision, 1e-4 in single) */
    clm_int max_iterations; /* (10 n + 100) */
    clm_int check_interval; /* iterations between two checks by the host (16); it does not change x */
    int jacobi;             /* precondition with the diagonal */
    int use_guess;          /* start from x; else from zero, and x is not read */
    /* It is called each time that the host checks on the solver, with an estimate of the relative residual.
       Any result but 0 stops the solver. It must not use the handle. */
    int (*progress)(void *user, clm_int iterations, double residual);
    void *user;
} clm_cg_desc;

typedef struct clm_cg_result {
    clm_int iterations;
    double residual; /* |b - A x| / |b|, computed afresh from x; -1 if the solver did not start */
} clm_cg_result;

#if defined(CLMI_WITH_PRODUCTS) && !defined(CLMAGMA_LITE_NO_SPARSE) && !defined(CLMAGMA_LITE_NO_KRYLOV) &&   \
    (!defined(CLMI_ONLY_SOME) || defined(CLMAGMA_LITE_ONLY_SPARSE) || defined(CLMAGMA_LITE_ONLY_KRYLOV))
#define CLMI_WITH_KRYLOV

/* Solves A x = b by conjugate gradients, for a symmetric or Hermitian definite A, of either sign, with both
   triangles stored. CLM_OK means that the true residual meets the tolerance. After CLM_ERROR_NOT_CONVERGED or
   CLM_ERROR_BREAKDOWN, x and *result describe the last iterate. desc and result may be NULL. x must not
   overlap b. Allocates three vectors, and a fourth for Jacobi. Blocks. */
CLM_API clm_status clm_ssparse_cg(clm_handle h, const clm_cg_desc *desc, clm_sparse a, cl_mem b,
                                  size_t b_offset, clm_int incb, cl_mem x, size_t x_offset, clm_int incx,
                                  clm_cg_result *result);
CLM_API clm_status clm_dsparse_cg(clm_handle h, const clm_cg_desc *desc, clm_sparse a, cl_mem b,
                                  size_t b_offset, clm_int incb, cl_mem x, size_t x_offset, clm_int incx,
                                  clm_cg_result *result);
CLM_API clm_status clm_csparse_cg(clm_handle h, const clm_cg_desc *desc, clm_sparse a, cl_mem b,
                                  size_t b_offset, clm_int incb, cl_mem x, size_t x_offset, clm_int incx,
                                  clm_cg_result *result);
CLM_API clm_status clm_zsparse_cg(clm_handle h, const clm_cg_desc *desc, clm_sparse a, cl_mem b,
                                  size_t b_offset, clm_int incb, cl_mem x, size_t x_offset, clm_int incx,
                                  clm_cg_result *result);

#endif

#endif
