/* A solve as data, and what the methods and their loop do with it. steps.cl describes the device's side. */

#ifndef CLMI_SPARSE_KRYLOV_SOLVER_H
#define CLMI_SPARSE_KRYLOV_SOLVER_H

#include "../../blas/vector/vector.h"
#include "../../core/core.h"
#include "../precond/precond.h"
#include "../products/products.h"
#include "api.h"

/* How a run ends. After the last two, another may begin from the true residual. */
typedef enum clmi_outcome {
    CLMI_RUNNING,
    CLMI_REACHED_TARGET,
    CLMI_NOT_FINITE,
    CLMI_INDEFINITE,
    CLMI_BAD_PRECONDITIONER,
    CLMI_DIVERGED,
    CLMI_ORTHOGONAL,
    CLMI_SINGULAR
} clmi_outcome;

/* The reals that the host reads of a state. The last three are CG's. */
enum { CLMI_ESTIMATE, CLMI_LEAST_ESTIMATE, CLMI_OPERATOR_SIZE, CLMI_ALPHA, CLMI_RHO, CLMI_OLD_RHO };

typedef union clmi_reals {
    float f32[46];
    double f64[23];
} clmi_reals;

typedef struct clmi_progress {
    cl_int outcome, iterations;
    clmi_reals reals;
} clmi_progress;

typedef struct clmi_solver_state {
    clmi_progress sides[2];
    cl_int has_overflowed, first_unsymmetric;
} clmi_solver_state;

/* The first two have an element for each row, and the others for each column. Kernels get those up to Z.
   BETWEEN lies between the matrix and the preconditioner, and GATHERED is x for a callback. */
enum { CLMI_R, CLMI_Q, CLMI_P, CLMI_U, CLMI_V, CLMI_Y, CLMI_Z, CLMI_BETWEEN, CLMI_GATHERED, CLMI_VECTORS };

enum { CLMI_NORMALISE = 1 };

typedef struct clmi_krylov clmi_krylov;

typedef struct clmi_method {
    const char *entry;
    const clmi_source *source;
    /* Bits for the vectors that it needs besides r and q; and for those that a preconditioner adds. */
    int vectors, preconditioned_vectors;
    int is_hermitian; /* and so keeps its preconditioner, whichever residual it watches */
    /* Enqueues an iteration, or with an index of 0 what starts a run from r. */
    void (*iterate)(clm_handle h, clmi_krylov *s);
} clmi_method;

struct clmi_krylov {
    clm_solver_desc desc; /* with the defaults and the sizes filled in */
    const clmi_method *method;
    clm_sparse a;
    clm_type type;
    clmi_vector b, x, vectors[CLMI_VECTORS];
    /* The preconditioner is a diagonal for the steps; or is applied between them; or follows each product. */
    cl_mem inverse;
    int is_apart, is_left;
    const clmi_kernel *kernel;
    cl_mem parts, state, reduced;
    int groups, side;
    int slices, owes_rotation; /* GMRES's */

    double b_norm, tested_b_norm, shrink;
    double scale, unit, target, normal_target; /* the run's, as the kernels know them */
    int index;
    clmi_solver_state seen; /* at the last look */
    clmi_progress now;      /* the side of that which counted */
    int is_stopped, has_stalled, has_checked_symmetry;
    char diagnosis[160]; /* what is wrong with the matrix, once that is known */
};

CLMI_INLINE double clmi_real_at(const clmi_krylov *s, const clmi_reals *reals, int index) {
    return clmi_is_double(s->type) ? reals->f64[index] : reals->f32[index];
}

CLMI_SHARED double clmi_seen(const clmi_krylov *s, int index) {
    return clmi_real_at(s, &s->now.reals, index);
}

CLMI_INLINE clmi_outcome clmi_seen_outcome(const clmi_krylov *s) {
    return (clmi_outcome)s->now.outcome;
}

/* Blocks. */
CLMI_SHARED void clmi_look_at_state(clm_handle h, clmi_krylov *s) {
    clmi_read_bytes(h, s->state, 0, sizeof s->seen, &s->seen);
    s->now = s->seen.sides[s->side];
}

CLMI_SHARED const clmi_kernel *clmi_solver_kernel(clm_handle h, const clmi_source *source, const char *entry,
                                                  clm_type type) {
    clmi_recipe recipe = clmi_recipe_for(source, entry, type, clmi_sparse_sizes_of(h)->solver_group);
    /* A driver may count the local memory of all three kernels in GMRES's program, each with two sums. */
    recipe.local_bytes_per_item = 6 * clmi_size_of(type);
    return clmi_get_kernel(h, &recipe);
}

CLMI_SHARED clmi_arg clmi_arg_real(const clmi_krylov *s, double value) {
    return clmi_arg_scalar(clmi_real_type(s->type), clmi_scalar_d(value));
}

/* `steps` has a bit for each. One group takes them all in one launch. */
CLMI_SHARED void clmi_take_steps(clm_handle h, clmi_krylov *s, int steps) {
    const double reals[] = {s->scale, s->shrink, s->unit, s->target, s->normal_target};
    clmi_arg args[23] = {clmi_arg_int((int)s->desc.rows), clmi_arg_int((int)s->desc.cols),
                         clmi_arg_int(s->index)};
    clmi_arg *next = args + 3;
    for (int i = 0; i < CLMI_COUNT(reals); i++)
        *next++ = clmi_arg_real(s, reals[i]);
    *next++ = clmi_arg_buffer(s->x.buffer);
    *next++ = clmi_arg_long(s->x.offset);
    *next++ = clmi_arg_long(s->x.stride);
    for (int i = 0; i <= CLMI_Z; i++)
        *next++ = clmi_arg_buffer(s->vectors[i].buffer);
    *next++ = clmi_arg_buffer(s->inverse);
    *next++ = clmi_arg_buffer(s->state);
    *next++ = clmi_arg_buffer(s->parts);
    for (int taken; steps; steps -= taken, s->side = !s->side) {
        taken = s->groups == 1 ? steps : steps & -steps;
        next[0] = clmi_arg_int(s->side);
        next[1] = clmi_arg_int(taken);
        clmi_launch(h, s->kernel, s->groups, args, CLMI_COUNT(args));
    }
}

/* The callback may use the handle, whose call is then taken up again. No scratch memory is held meanwhile. */
CLMI_SHARED void clmi_call_back(clm_handle h, const clmi_krylov *s, const char *name, clm_operator apply,
                                clm_transpose trans, const clmi_vector *x, const clmi_vector *y) {
    const char *const routine = h->routine;
    char cause[256];
    if (h->status)
        return;
    const clm_status status =
        apply(s->desc.user, h, trans, x->buffer, (size_t)x->offset, y->buffer, (size_t)y->offset);
    snprintf(cause, sizeof cause, "%s", clm_last_message(h));
    clmi_begin_on_host(h, routine);
    if (status)
        clmi_fail(h, status, "the %s callback returned %s%s%s", name, clm_status_name(status),
                  cause[0] ? " after " : "", cause);
}

/* y = A x or A^H x */
CLMI_SHARED void clmi_apply_matrix(clm_handle h, const clmi_krylov *s, clm_transpose trans,
                                   const clmi_vector *x, const clmi_vector *y) {
    if (s->a)
        clmi_apply_sparse(h, s->a, trans, x, 0, y);
    else
        clmi_call_back(h, s, "multiply", s->desc.multiply, trans, x, y);
}

/* y = M^-1 x or M^-H x */
CLMI_SHARED void clmi_precondition(clm_handle h, const clmi_krylov *s, clm_transpose trans,
                                   const clmi_vector *x, const clmi_vector *y) {
    if (s->desc.precond)
        clmi_apply_precond(h, s->desc.precond, trans != CLM_NO_TRANS, x, y);
    else
        clmi_call_back(h, s, "precondition", s->desc.precondition, trans, x, y);
}

/* y = A x, with what belongs to it: a preconditioner on the left, or on the right of an adjoint. */
CLMI_SHARED void clmi_apply_operator(clm_handle h, const clmi_krylov *s, clm_transpose trans,
                                     const clmi_vector *x, const clmi_vector *y) {
    const int is_followed = trans == CLM_NO_TRANS ? s->is_left : s->is_apart;
    clmi_apply_matrix(h, s, trans, x, is_followed ? &s->vectors[CLMI_BETWEEN] : y);
    if (is_followed)
        clmi_precondition(h, s, trans, &s->vectors[CLMI_BETWEEN], y);
}

/* y = alpha x + beta y, for vectors with an element for each row. */
CLMI_SHARED void clmi_add_vector(clm_handle h, const clmi_krylov *s, double alpha, const clmi_vector *x,
                                 double beta, const clmi_vector *y) {
    clmi_axpby(h, s->type, s->desc.rows, clmi_scalar_d(alpha), *x, clmi_scalar_d(beta), *y);
}

/* target = b - A x */
CLMI_SHARED void clmi_true_residual(clm_handle h, const clmi_krylov *s, const clmi_vector *target) {
    const clmi_vector *const gathered = &s->vectors[CLMI_GATHERED];
    if (gathered->buffer)
        clmi_copy(h, s->type, s->desc.cols, s->x, *gathered);
    clmi_apply_matrix(h, s, CLM_NO_TRANS, gathered->buffer ? gathered : &s->x, target);
    clmi_add_vector(h, s, 1, &s->b, -1, target);
}

/* The norm of x, or the real part of x^H y. Blocks. */
CLMI_SHARED double clmi_measure_vector(clm_handle h, const clmi_krylov *s, clm_int n, const clmi_vector *x,
                                       const clmi_vector *y) {
    const clm_type type = s->type, real_type = clmi_real_type(type);
    const clmi_reduction nrm2 = {"nrm2", type, type, real_type, 0, 0, 0},
                         dot = {"dot_product", type, type, type, 1, 0, clmi_is_complex(type)};
    const clm_int mark = clmi_scratch_mark(h);
    clmi_reals result;
    result.f64[0] = 0;
    clmi_reduce(h, y ? &dot : &nrm2, n, *x, y ? *y : clmi_no_vector, 0, s->reduced, 0);
    clmi_scratch_rewind(h, mark);
    clmi_read_bytes(h, s->reduced, 0, clmi_size_of(real_type), &result);
    return clmi_real_at(s, &result, 0);
}

#endif
