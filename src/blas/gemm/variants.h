/* The ways to run a gemm, best first. The first row that settles the call ends the search. */

#ifndef CLMI_BLAS_GEMM_VARIANTS_H
#define CLMI_BLAS_GEMM_VARIANTS_H

#include "../../core/core.h"
#include "cpu/pairwise.h"
#include "direct.h"
#include "nvidia/realign.h"
#include "nvidia/split.h"
#include "nvidia/tilings.h"
#include "portable.h"
#include "problem.h"

typedef struct clmi_gemm_variant {
    const clmi_family *family;
    int (*serves)(clm_handle h, const clmi_gemm *gemm); /* NULL if it serves all */
    /* Returns 0 if copies of the operands would not fit in scratch memory, and may put them in their place.
     * May be NULL. */
    int (*prepare)(clm_handle h, clmi_gemm *gemm);
    /* Returns whether the call is settled, by a launch or by a failure. */
    int (*run)(clm_handle h, const clmi_gemm *gemm);
} clmi_gemm_variant;

static const clmi_gemm_variant clmi_gemm_variants[] = {
#ifndef CLMAGMA_LITE_NO_NVIDIA
    {&clmi_nvidia_family, clmi_is_tiny_batch, NULL, clmi_gemm_direct},
    {&clmi_nvidia_family, clmi_splitting_pays, clmi_packets_fit, clmi_gemm_split},
    {&clmi_nvidia_family, NULL, clmi_realign_operands, clmi_gemm_nvidia},
#endif
#ifndef CLMAGMA_LITE_NO_CPU
    {&clmi_cpu_family, NULL, NULL, clmi_gemm_pairwise},
#endif
    {&clmi_portable_family, clmi_is_tiny, NULL, clmi_gemm_direct},
    {&clmi_portable_family, NULL, NULL, clmi_gemm_portable},
    {&clmi_portable_family, NULL, NULL, clmi_gemm_direct}};

#endif
