/* The host's side of phases.cl, which has a picture of the storage. */

#ifndef CLMI_LAPACK_EIGEN_PHASES_H
#define CLMI_LAPACK_EIGEN_PHASES_H

#include "../../core/core.h"

enum { CLMI_REDUCTION_WIDTH = 64, CLMI_SIDE_EXTRAS = CLMI_REDUCTION_WIDTH + 3 };

/* `bands` gets a real tridiagonal matrix of order n. With two sides it is of order 2 n, with a zero diagonal
   and the bidiagonal's entries interleaved beside it. */
typedef struct clmi_band_form {
    clm_int n;
    int two_sided;
    clmi_batch work, bands;
} clmi_band_form;

/* Step s has the phases 2 s and 2 s + 1. `rest` is the order of what is still to be reduced. */
typedef struct clmi_phases {
    clm_int first, end, rest;
    int skips_matrix;
} clmi_phases;

/* An odd multiple of 16, so that columns do not share cache sets. */
CLMI_INLINE clm_int clmi_reduction_ld(clm_int n) {
    return clmi_round_up(n + 16, 16) | 16;
}

/* The column in which the products of x begin. They take at most a further 4. */
CLMI_INLINE clm_int clmi_dots_column(clm_int n, int two_sided) {
    return (n << two_sided) + 2 * (clm_int)CLMI_SIDE_EXTRAS;
}

CLMI_SHARED clmi_recipe clmi_phases_recipe(clm_handle h, const clmi_source *source, clm_type type,
                                           int group) {
    clmi_recipe recipe = clmi_pack_recipe(h, source, "eigen_reduce", type, group);
    recipe.local_bytes_per_item = 64;
    clmi_define(&recipe, "WIDTH", CLMI_REDUCTION_WIDTH);
    return recipe;
}

/* `signals` is NULL for the portable kernel. */
CLMI_SHARED void clmi_launch_phases(clm_handle h, const clmi_kernel *kernel, const clmi_band_form *r,
                                    const clmi_phases *phases, clm_int workers, int patience,
                                    const clmi_vector *signals) {
    const clmi_arg args[] = {
        clmi_arg_int((int)r->n),          clmi_arg_int(r->two_sided),
        clmi_arg_int((int)phases->first), clmi_arg_int((int)phases->end),
        clmi_arg_int((int)workers),       clmi_arg_int(phases->skips_matrix),
        CLMI_BATCH_ARGS(r->work),         CLMI_BATCH_ARGS(r->bands),
        clmi_arg_int(patience),           CLMI_ARRAY_ARGS(signals ? *signals : clmi_no_vector)};
    clmi_launch(h, kernel, workers * r->work.count, args, CLMI_COUNT(args) - (signals ? 0 : 3));
}

#endif
