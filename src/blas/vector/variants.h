/* The sizes of the vector kernels, which are all portable. */

#ifndef CLMI_BLAS_VECTOR_VARIANTS_H
#define CLMI_BLAS_VECTOR_VARIANTS_H

#include "../../core/core.h"

typedef struct clmi_vector_shape {
    int packs_per_item; /* in a map */
    int packs_at_once;  /* that a work-item of a reduction loads before it adds them up */
    int least_sweeps;   /* that make a group of a reduction worth a second launch */
} clmi_vector_shape;

static const clmi_vector_shape clmi_vector_shapes[CLMI_STYLES] = {{1, 4, 2}, {1024, 1, 2048}};

#endif
