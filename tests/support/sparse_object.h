/* Making a clm_sparse, and checking its products against the host's. */

#ifndef SPARSE_OBJECT_H
#define SPARSE_OBJECT_H

#include "dense.h"
#include "sparse.h"

clm_status wrap_sparse(clm_handle h, const sparse *a, const sparse_arrays *arrays, int is_csr, int base,
                       clm_sparse *out);

/* The elements of x that are not zero, stored from the last to the first. */
clm_sparse sparse_of_dense(clm_handle h, clm_type type, dense x);

/* The five-point stencil on a square grid. `drift` makes it unsymmetric, and `shift` joins the diagonal. */
dense grid_matrix(clm_type type, clm_int side, wide drift, long double shift);

const void *host_copy(const operand *x);

/* It multiplies twice, for the same bits. */
void check_sparse_mv(clm_handle h, const sparse *a, clm_sparse object, clm_transpose trans, wide alpha);

void check_sparse_mm(clm_handle h, const sparse *a, clm_sparse object, clm_layout layout, clm_transpose trans,
                     clm_int nrhs);

/* No row uses a multiple of `step`, so it must not matter that x is not finite there. */
void check_unused_columns(clm_handle h, const sparse *a, clm_sparse object, clm_int step);

/* The new values come in the old buffer, or from the host. */
void change_sparse_values(clm_handle h, sparse *a, sparse_arrays *arrays, clm_sparse object);

#endif
