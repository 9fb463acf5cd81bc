/* A few eigenvalues of a large matrix. This needs the sparse products, and brings them along. */

#ifndef CLMI_SPARSE_LOBPCG_API_H
#define CLMI_SPARSE_LOBPCG_API_H

#include "../../core/api.h"
#include "../../generated/switches.h"
#include "../precond/api.h"
#include "../products/api.h"

typedef enum clm_which {
    CLM_WHICH_SMALLEST = 0, /* the leftmost */
    CLM_WHICH_LARGEST = 1,  /* the rightmost */
    CLM_WHICH_LARGEST_MAGNITUDE = 2,
    CLM_WHICH_BOTH_ENDS = 3 /* half from each, and an odd one from the right */
} clm_which;

/* Enqueues Y = A X, B X or M^-1 X on the handle's queue, for `count` columns that begin `ld` elements apart.
   It may call the handle's routines. X and Y may lie in one buffer, but are apart, and Y holds nothing yet.
   The solver passes a failure on. */
typedef clm_status (*clm_block_operator)(void *user, clm_handle h, clm_int count, cl_mem x, size_t x_offset,
                                         cl_mem y, size_t y_offset, clm_int ld);

/* Zero means default, so clear the whole struct first. The defaults are in brackets. Either tolerance is
   enough, and the relative one has its default only if both are zero. A field that would have no effect must
   be left zero. */
typedef struct clm_lobpcg_desc {
    clm_which which;
    clm_precond precond; /* for the smallest eigenvalues, one that is made from A (none) */
    /* For |A x - lambda B x| / |lambda B x| (1e-8 in double precision, 1e-4 in single). If it is at least 32
       times the type's epsilon, a residual that has sunk to the rounding errors of A x meets it too. */
    double tolerance;
    double absolute_tolerance; /* for |A x - lambda B x| */
    clm_int max_iterations;    /* (10 n + 100) */
    clm_int block_size;        /* vectors that are iterated, from k to 1024 (k + k / 4, or 2 to 4 above k) */
    /* Iterations between two checks by the host, at which converged vectors are set aside (4; but 1 with a
       callback or a preconditioner other than Jacobi) */
    clm_int check_interval;
    int use_guess; /* start from x; else from a fixed block of random numbers, and x is not read */
    /* The preconditioner is the exact inverse of A - sigma B, and `which` speaks of 1 / (lambda - sigma). So
       CLM_WHICH_LARGEST_MAGNITUDE finds the eigenvalues that are nearest to sigma. */
    int shift_invert;
    /* The vectors are kept B-orthogonal to the n x y_cols matrix y, which has the layout of x. */
    cl_mem y;
    size_t y_offset;
    clm_int ldy, y_cols;
    /* It is called each time that the host checks on the solver, with the k eigenvalues so far, the most
       wanted first, and the norms of their residuals. Any result but 0 stops the solver. It must not use the
       handle. */
    int (*progress)(void *user, clm_int iterations, const double *values, const double *residual_norms);
    clm_block_operator multiply;     /* in place of a, which is then NULL */
    clm_int rows;                    /* of that operator */
    clm_block_operator multiply_b;   /* in place of b */
    clm_block_operator precondition; /* in place of precond */
    void *user;                      /* for all the callbacks */
    clm_int reserved[8];
} clm_lobpcg_desc;

/* It describes the pairs in w and x, whose residuals are computed afresh. The residuals are -1 if the solver
   has written nothing. */
typedef struct clm_lobpcg_result {
    clm_int iterations;
    clm_int converged;    /* how many of the k pairs meet a tolerance */
    double residual_norm; /* the largest |A x - lambda B x| */
    double residual;      /* the largest |A x - lambda B x| / |lambda B x|, but at most 1 */
    clm_int reserved[4];
} clm_lobpcg_result;

#ifdef CLMI_WITH_LOBPCG

/* Finds k eigenvalues of A x = lambda B x, with their multiplicities, for a k of at most 1022. A and B are
   symmetric or Hermitian, with both triangles stored, and B is positive definite, or NULL for the identity.
   The real array w gets the values in ascending order, and the n x k matrix x their vectors, with
   X^H B X = I. After CLM_ERROR_NOT_CONVERGED or CLM_ERROR_BREAKDOWN they hold the best pairs so far, if there
   were any. desc and result may be NULL. Allocates 9 vectors for each of block_size, or 12 with B. Blocks. */
CLM_API clm_status clm_ssparse_lobpcg(clm_handle h, const clm_lobpcg_desc *desc, clm_layout layout,
                                      clm_sparse a, clm_sparse b, clm_int k, cl_mem w, size_t w_offset,
                                      cl_mem x, size_t x_offset, clm_int ldx, clm_lobpcg_result *result);
CLM_API clm_status clm_dsparse_lobpcg(clm_handle h, const clm_lobpcg_desc *desc, clm_layout layout,
                                      clm_sparse a, clm_sparse b, clm_int k, cl_mem w, size_t w_offset,
                                      cl_mem x, size_t x_offset, clm_int ldx, clm_lobpcg_result *result);
CLM_API clm_status clm_csparse_lobpcg(clm_handle h, const clm_lobpcg_desc *desc, clm_layout layout,
                                      clm_sparse a, clm_sparse b, clm_int k, cl_mem w, size_t w_offset,
                                      cl_mem x, size_t x_offset, clm_int ldx, clm_lobpcg_result *result);
CLM_API clm_status clm_zsparse_lobpcg(clm_handle h, const clm_lobpcg_desc *desc, clm_layout layout,
                                      clm_sparse a, clm_sparse b, clm_int k, cl_mem w, size_t w_offset,
                                      cl_mem x, size_t x_offset, clm_int ldx, clm_lobpcg_result *result);

#endif

#endif
