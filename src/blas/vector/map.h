/* The routines that work element by element: swap, copy, scal, axpy, axpby, rot and rotm. */

#ifndef CLMI_BLAS_VECTOR_MAP_H
#define CLMI_BLAS_VECTOR_MAP_H

#include "../../core/core.h"
#include "variants.h"

/* With a stride of zero in an output, one work-item follows the reference's loop. */
CLMI_SHARED clm_status clmi_map(clm_handle h, const char *entry, clm_type type, clm_int n, int in_order,
                                const clmi_arg *args, int arg_count) {
    if (n <= 0)
        return h->status;
    const int packs_per_item = clmi_vector_shapes[clmi_style_of(h)].packs_per_item;
    clmi_recipe recipe = clmi_pack_recipe(h, &clmi_blas_vector_map_cl, entry, type, in_order ? 1 : 128);
    clmi_define(&recipe, "PACKS_PER_ITEM", packs_per_item);
    clmi_define(&recipe, "IN_ORDER", in_order);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return h->status;
    const clm_int per_group = (clm_int)kernel->group * packs_per_item * clmi_pack_length(h, type);
    return clmi_launch(h, kernel, in_order ? 1 : clmi_ceil_div(n, per_group), args, arg_count);
}

CLMI_SHARED clm_status clmi_swap(clm_handle h, clm_type type, clm_int n, clmi_vector x, clmi_vector y) {
    const clmi_arg args[] = {clmi_arg_long(n), CLMI_VECTOR_ARGS(x), CLMI_VECTOR_ARGS(y)};
    return clmi_map(h, "swap", type, n, x.stride == 0 || y.stride == 0, args, CLMI_COUNT(args));
}

/* A factor that lives on the device. A part without a buffer is 1. */
typedef struct clmi_quotient {
    clm_type type;
    cl_mem numerator;
    size_t numerator_offset;
    cl_mem denominator;
    size_t denominator_offset;
} clmi_quotient;

static const clmi_quotient clmi_no_quotient = {CLM_FLOAT, NULL, 0, NULL, 0};

/* y = alpha x + beta y. The quotient multiplies alpha, or beta if x has no buffer. */
CLMI_SHARED clm_status clmi_combine(clm_handle h, clm_type type, clm_int n, clmi_scalar alpha, clmi_vector x,
                                    clmi_scalar beta, clmi_vector y, int reads_y,
                                    const clmi_quotient *quotient) {
    const clmi_arg args[] = {clmi_arg_long(n),
                             CLMI_VECTOR_ARGS(x),
                             CLMI_VECTOR_ARGS(y),
                             clmi_arg_int(x.buffer != NULL),
                             clmi_arg_int(reads_y),
                             clmi_arg_scalar(type, alpha),
                             clmi_arg_scalar(type, beta),
                             clmi_arg_buffer(quotient->numerator),
                             clmi_arg_long((clm_int)quotient->numerator_offset),
                             clmi_arg_buffer(quotient->denominator),
                             clmi_arg_long((clm_int)quotient->denominator_offset),
                             clmi_arg_int(quotient->type != type)};
    return clmi_map(h, "axpby", type, n, y.stride == 0, args, CLMI_COUNT(args));
}

/* A vector whose factor is zero is not read. */
CLMI_SHARED clm_status clmi_axpby(clm_handle h, clm_type type, clm_int n, clmi_scalar alpha, clmi_vector x,
                                  clmi_scalar beta, clmi_vector y) {
    if (clmi_is_zero(alpha) && clmi_is_one(beta))
        return h->status;
    return clmi_combine(h, type, n, alpha, clmi_is_zero(alpha) ? clmi_no_vector : x, beta, y,
                        !clmi_is_zero(beta), &clmi_no_quotient);
}

CLMI_SHARED clm_status clmi_copy(clm_handle h, clm_type type, clm_int n, clmi_vector x, clmi_vector y) {
    return clmi_axpby(h, type, n, clmi_scalar_d(1), x, clmi_scalar_d(0), y);
}

#endif
