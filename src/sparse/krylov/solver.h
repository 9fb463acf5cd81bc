/* A run of conjugate gradients as data, and the operations on its vectors. */

#ifndef CLMI_SPARSE_KRYLOV_SOLVER_H
#define CLMI_SPARSE_KRYLOV_SOLVER_H

#include "../../blas/vector/vector.h"
#include "../../core/core.h"
#include "../products/products.h"
#include "api.h"

enum { CLMI_CG_RUNNING, CLMI_CG_REACHED_TARGET, CLMI_CG_BROKE_DOWN };

enum {
    CLMI_CG_NORM,
    CLMI_CG_CURVATURE,
    CLMI_CG_RHO,
    CLMI_CG_ALPHA,
    CLMI_CG_OLD_RHO,
    CLMI_CG_SIGN,
    CLMI_CG_REALS
};

/* The kernels' cg_state. */
typedef struct clmi_cg_state {
    cl_int outcome, iterations, first_not_positive, first_not_negative, first_unsymmetric, is_moving;
    union {
        float f32[CLMI_CG_REALS];
        double f64[CLMI_CG_REALS];
    } reals;
} clmi_cg_state;

typedef struct clmi_cg {
    clm_sparse a;
    clm_type type;
    clm_cg_desc desc; /* with the defaults filled in */
    clm_int n, groups;
    clmi_vector b, x, r, p, q;
    cl_mem inverse, parts, state, norm;
    const clmi_kernel *steps[3];
    int step_count, is_stopped;
    double b_norm, scale, target;
    clmi_cg_state seen;
    int has_checked_symmetry;
    char diagnosis[160]; /* what is wrong with the matrix, once that is known */
} clmi_cg;

CLMI_INLINE double clmi_cg_real(const clmi_cg *cg, const clmi_cg_state *state, int index) {
    return clmi_is_double(cg->type) ? state->reals.f64[index] : state->reals.f32[index];
}

CLMI_INLINE int clmi_cg_has_begun(const clmi_cg *cg) {
    return cg->scale > 0;
}

CLMI_SHARED const clmi_kernel *clmi_cg_kernel(clm_handle h, const char *entry, clm_type type) {
    clmi_recipe recipe =
        clmi_recipe_for(&clmi_sparse_krylov_cg_cl, entry, type, clmi_sparse_sizes_of(h)->solver_group);
    recipe.local_bytes_per_item = 2 * clmi_size_of(type);
    return clmi_get_kernel(h, &recipe);
}

/* The real part of the result. Blocks. */
CLMI_SHARED double clmi_cg_reduce(clm_handle h, const clmi_cg *cg, const clmi_reduction *reduction,
                                  clmi_vector x, clmi_vector y) {
    const clm_int mark = clmi_scratch_mark(h);
    clmi_cg_state result;
    memset(&result, 0, sizeof result);
    clmi_reduce(h, reduction, cg->n, x, y, 0, cg->norm, 0);
    clmi_scratch_rewind(h, mark);
    clmi_read_bytes(h, cg->norm, 0, clmi_size_of(clmi_real_type(cg->type)), &result.reals);
    return clmi_cg_real(cg, &result, 0);
}

CLMI_SHARED double clmi_cg_norm(clm_handle h, const clmi_cg *cg, clmi_vector vector) {
    const clmi_reduction nrm2 = {"nrm2", cg->type, cg->type, clmi_real_type(cg->type), 0, 0, 0};
    return clmi_cg_reduce(h, cg, &nrm2, vector, clmi_no_vector);
}

CLMI_SHARED void clmi_cg_multiply(clm_handle h, const clmi_cg *cg, double alpha, clmi_vector x, double beta,
                                  clmi_vector y) {
    const clmi_sparse_product product =
        clmi_vector_product(CLM_NO_TRANS, clmi_scalar_d(alpha), x, clmi_scalar_d(beta), y);
    clmi_multiply_sparse(h, cg->a, CLM_NO_TRANS, &product);
}

#endif
