/* Finds the best tiling whose kernel can be used, and runs it. */

#ifndef CLMI_BLAS_GEMM_CHOOSE_TILING_H
#define CLMI_BLAS_GEMM_CHOOSE_TILING_H

#include "../../core/core.h"
#include "plan.h"
#include "problem.h"
#include "self_check.h"
#include "tiled.h"
#include "tilings.h"

/* The elements that a group keeps in local memory. */
static int clmi_staged_elements(const clmi_tiling *tiling) {
    return (tiling->tile_m + tiling->tile_n) * tiling->tile_k * tiling->stages;
}

/* NULL if no tiling can be used, or if the call has failed. */
CLMI_SHARED const clmi_kernel *clmi_choose_tiling(clm_handle h, const clmi_gemm *gemm, clmi_tiling_list list,
                                                  clmi_gemm_plan *chosen) {
    if (list.count > CLMI_MAX_TILINGS)
        clmi_fail(h, CLM_ERROR_UNSUPPORTED, "a table has %d tilings, and the planner takes %d", list.count,
                  CLMI_MAX_TILINGS);
    for (unsigned excluded = 0; !h->status;) {
        const clmi_gemm_plan plan = *chosen = clmi_plan_gemm(h, gemm, list, excluded);
        if (!plan.tiling)
            break;
        const clmi_gemm pass = clmi_first_pass(gemm, plan);
        const clmi_recipe recipe = clmi_tiling_recipe(h, &pass, plan.tiling);
        const clmi_gemm_check check = {&pass, plan.tiling};
        const int is_portable = plan.tiling->engine->family == &clmi_portable_family;
        const clmi_kernel *kernel = is_portable
                                        ? clmi_get_kernel(h, &recipe)
                                        : clmi_try_fast_kernel(h, &recipe, clmi_check_gemm_kernel, &check);
        /* Some drivers understate a kernel's limit, but a self-check has proved the launch. */
        if (kernel && (!is_portable || kernel->group <= kernel->group_limit))
            return kernel;
        /* The larger tilings of a failed kernel go with it, as do other groups that are too large. */
        for (int i = 0; i < list.count; i++)
            if (list.rows[i].engine == plan.tiling->engine &&
                (kernel ? clmi_tiling_group(&list.rows[i]) > kernel->group_limit
                        : clmi_staged_elements(&list.rows[i]) >= clmi_staged_elements(plan.tiling)))
                excluded |= 1U << i;
    }
    return NULL;
}

/* Returns whether the call is settled. */
CLMI_SHARED int clmi_gemm_tiled(clm_handle h, const clmi_gemm *gemm, clmi_tiling_list list) {
    clmi_gemm_plan plan;
    const clmi_kernel *kernel = clmi_choose_tiling(h, gemm, list, &plan);
    if (kernel)
        clmi_run_plan(h, kernel, gemm, plan);
    return kernel || h->status;
}

#endif
