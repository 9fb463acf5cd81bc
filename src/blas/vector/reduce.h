/* dot, asum, nrm2 and iamax. */

#ifndef CLMI_BLAS_VECTOR_REDUCE_H
#define CLMI_BLAS_VECTOR_REDUCE_H

#include "../../core/core.h"
#include "variants.h"

typedef struct clmi_reduction {
    const char *entry;
    clm_type input_type, type, result_type; /* `type` is that of the arithmetic */
    int has_y;
    int needs_positive_increment; /* else the reference treats x as empty */
    int option;                   /* see the kernel */
} clmi_reduction;

enum { CLMI_SUMMARY_LONGS = 4, CLMI_SUMMARIES_PER_ITEM = 64 };

CLMI_SHARED clm_status clmi_reduce(clm_handle h, const clmi_reduction *reduction, clm_int n, clmi_vector x,
                                   clmi_vector y, double bias, CLMI_ARRAY_PARAMETERS(result)) {
    const clm_type type = reduction->type;
    const clmi_vector_shape *shape = &clmi_vector_shapes[clmi_style_of(h)];
    clmi_recipe recipe = clmi_pack_recipe(h, &clmi_blas_vector_reduce_cl, reduction->entry, type, 256);
    recipe.local_bytes_per_item = CLMI_SUMMARY_LONGS * (int)sizeof(cl_long);
    clmi_define(&recipe, "BATCH", shape->packs_at_once);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return h->status;
    /* A group takes enough to be worth a second launch, and all groups fit on the device at once. The sum
       of their summaries must stay short too. */
    const clm_int sweep = (clm_int)kernel->group * shape->packs_at_once * clmi_pack_length(h, type);
    const clm_int most_groups =
        clmi_min(4 * (clm_int)h->device.compute_units, CLMI_SUMMARIES_PER_ITEM * (clm_int)kernel->group);
    const clm_int span =
        clmi_round_up(clmi_max(clmi_ceil_div(n, most_groups), sweep * shape->least_sweeps), sweep);
    const clm_int groups = clmi_max(1, clmi_ceil_div(n, span));
    const clmi_vector scratch =
        groups > 1 ? clmi_scratch_take(h, CLM_INT64, groups * CLMI_SUMMARY_LONGS) : clmi_no_vector;
    clmi_arg args[] = {clmi_arg_long(n),
                       clmi_arg_long(span),
                       CLMI_VECTOR_ARGS(x),
                       CLMI_VECTOR_ARGS(y),
                       clmi_arg_int(reduction->option),
                       clmi_arg_scalar(clmi_real_type(type), clmi_scalar_d(bias)),
                       CLMI_BUFFER_ARGS(result),
                       clmi_arg_buffer(scratch.buffer),
                       clmi_arg_long(scratch.offset),
                       clmi_arg_int(0)};
    clmi_launch(h, kernel, groups, args, CLMI_COUNT(args));
    args[CLMI_COUNT(args) - 1] = clmi_arg_int((int)groups);
    return groups > 1 ? clmi_launch(h, kernel, 1, args, CLMI_COUNT(args)) : h->status;
}

#endif
