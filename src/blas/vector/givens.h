/* rotg and rotmg, which make rotations from scalars in device memory. */

#ifndef CLMI_BLAS_VECTOR_GIVENS_H
#define CLMI_BLAS_VECTOR_GIVENS_H

#include "../../core/core.h"

CLMI_SHARED clm_status clmi_launch_givens(clm_handle h, const char *entry, clm_type type,
                                          const clmi_arg *args, int arg_count) {
    const clmi_recipe recipe = clmi_recipe_for(&clmi_blas_vector_givens_cl, entry, type, 1);
    return clmi_launch(h, clmi_get_kernel(h, &recipe), 1, args, arg_count);
}

#endif
