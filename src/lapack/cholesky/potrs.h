/* Solving with the factor of Cholesky. */

#ifndef CLMI_LAPACK_CHOLESKY_POTRS_H
#define CLMI_LAPACK_CHOLESKY_POTRS_H

#include "../../blas/level3/level3.h"
#include "../../core/core.h"

CLMI_SHARED void clmi_potrs(clm_handle h, clmi_triangle factor, clm_int nrhs, clmi_batch b) {
    const clmi_triangle adjoint = clmi_apply_to_triangle(CLM_CONJ_TRANS, factor);
    clmi_trsm(h, factor.is_lower ? factor : adjoint, nrhs, clmi_scalar_d(1), b);
    clmi_trsm(h, factor.is_lower ? adjoint : factor, nrhs, clmi_scalar_d(1), b);
}

/* A clmi_solver whose factors are a clmi_triangle. */
CLMI_SHARED void clmi_solve_by_cholesky(clm_handle h, const void *factors, clm_int first, clm_int nrhs,
                                        clmi_batch b) {
    clmi_triangle some = *(const clmi_triangle *)factors;
    some.a = clmi_some_of(some.a, first, b.count);
    clmi_potrs(h, some, nrhs, b);
}

#endif
