/* The families' own ways to factor columns, best first. The portable way follows in potrf.h. */

#ifndef CLMI_LAPACK_CHOLESKY_VARIANTS_H
#define CLMI_LAPACK_CHOLESKY_VARIANTS_H

#include "../../core/core.h"
#include "nvidia/tiles.h"

typedef struct clmi_cholesky_variant {
    const clmi_family *family;
    /* `block` begins at row and column `top`. Returns whether the columns are settled, by a launch or by a
       failure. */
    int (*run)(clm_handle h, clmi_batch block, clm_int rows, clm_int cols, clm_int top, clmi_vector infos);
} clmi_cholesky_variant;

static const clmi_cholesky_variant clmi_cholesky_variants[] = {
#ifndef CLMAGMA_LITE_NO_NVIDIA
    {&clmi_nvidia_family, clmi_cholesky_in_tiles},
#endif
    {&clmi_portable_family, NULL}};

#endif
