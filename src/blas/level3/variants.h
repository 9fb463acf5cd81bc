/* The families' own ways to run trmm and trsm, best first. The portable ways follow in trmm.h and trsm.h. */

#ifndef CLMI_BLAS_LEVEL3_VARIANTS_H
#define CLMI_BLAS_LEVEL3_VARIANTS_H

#include "../../core/core.h"
#include "cpu/triangular.h"
#include "nvidia/trsm.h"
#include "triangle.h"

typedef struct clmi_triangle_variant {
    const clmi_family *family;
    /* Returns whether the call is settled, by a launch or by a failure. */
    int (*run)(clm_handle h, clmi_triangle_use use, clmi_triangle triangle, clm_int n, clmi_scalar alpha,
               clmi_batch b);
} clmi_triangle_variant;

static const clmi_triangle_variant clmi_triangle_variants[] = {
#ifndef CLMAGMA_LITE_NO_NVIDIA
    {&clmi_nvidia_family, clmi_trsm_in_tiles},
#endif
#ifndef CLMAGMA_LITE_NO_CPU
    {&clmi_cpu_family, clmi_triangle_packed},
#endif
    {&clmi_portable_family, NULL}};

static int clmi_try_triangle_variants(clm_handle h, clmi_triangle_use use, clmi_triangle triangle, clm_int n,
                                      clmi_scalar alpha, clmi_batch b) {
    for (const clmi_triangle_variant *row = clmi_triangle_variants; row->run; row++)
        if (clmi_may_use(h, row->family) && row->run(h, use, triangle, n, alpha, b))
            return 1;
    return 0;
}

#endif
