/* Converts a matrix to another type. A complex one is taken as its real parts. */

#ifndef CLMI_BLAS_MATRIX_CONVERT_H
#define CLMI_BLAS_MATRIX_CONVERT_H

#include "../../core/core.h"

enum { CLMI_CONVERSION_RUN = 2048 };

/* `given` holds A and B, which have `count` lines of `length` elements. */
CLMI_SHARED void clmi_convert(clm_handle h, clm_type from, clm_type to, clm_int length, clm_int count,
                              const clmi_matrix_argument *given) {
    const clm_int parts = clmi_parts_of(from);
    if (given[0].ld == length && given[1].ld == length) {
        length *= count;
        count = 1;
    }
    clmi_recipe recipe =
        clmi_recipe_for(&clmi_blas_matrix_convert_cl, "matrix_convert",
                        parts == 2 ? clmi_real_type(from) : from, clmi_cooperative_group(h, 256));
    clmi_define(&recipe, "OUTPUT_TYPE", (int)(parts == 2 ? clmi_real_type(to) : to));
    clmi_define(&recipe, "RUN", CLMI_CONVERSION_RUN);
    const clmi_arg args[] = {clmi_arg_long(parts * length),
                             clmi_arg_buffer(given[0].buffer),
                             clmi_arg_long(parts * (clm_int)given[0].offset),
                             clmi_arg_long(parts * given[0].ld),
                             clmi_arg_buffer(given[1].buffer),
                             clmi_arg_long(parts * (clm_int)given[1].offset),
                             clmi_arg_long(parts * given[1].ld)};
    clmi_check_doubles(h, to);
    clmi_launch(h, clmi_get_kernel(h, &recipe), clmi_ceil_div(parts * length, CLMI_CONVERSION_RUN) * count,
                args, CLMI_COUNT(args));
}

#endif
