/* Builds and launches the tiled gemm kernels, with k whole or split. */

#ifndef CLMI_BLAS_GEMM_TILED_H
#define CLMI_BLAS_GEMM_TILED_H

#include "../../core/core.h"
#include "partials.h"
#include "plan.h"
#include "problem.h"
#include "tilings.h"

static clmi_recipe clmi_tiling_recipe(clm_handle h, const clmi_gemm *gemm, const clmi_tiling *tiling) {
    const clmi_gemm_lines a = clmi_gemm_lines_of(gemm, 1), b = clmi_gemm_lines_of(gemm, 0);
    const clmi_engine *engine = tiling->engine;
    clmi_recipe recipe = clmi_gemm_recipe(engine->source, engine->entry, gemm, clmi_tiling_group(tiling));
    recipe.group_is_fixed = 1;
    recipe.family = engine->family;
    clmi_define(&recipe, "TILE_M", tiling->tile_m);
    clmi_define(&recipe, "TILE_N", tiling->tile_n);
    clmi_define(&recipe, "TILE_K", tiling->tile_k);
    clmi_define(&recipe, "WARPS_M", tiling->warps_m);
    clmi_define(&recipe, "WARPS_N", tiling->warps_n);
    clmi_define(&recipe, "A_ALONG_K", a.along_k);
    clmi_define(&recipe, "B_ALONG_K", b.along_k);
    clmi_define(&recipe, "CONJUGATE_A", clmi_is_complex(gemm->type) && gemm->a.conjugate);
    clmi_define(&recipe, "CONJUGATE_B", clmi_is_complex(gemm->type) && gemm->b.conjugate);
    if (engine->define)
        engine->define(h, gemm, tiling, &recipe);
    return recipe;
}

/* With several splits, C is a batch of partial sums: batch_count times splits matrices. */
static clm_status clmi_launch_tiles(clm_handle h, const clmi_kernel *kernel, const clmi_gemm *gemm,
                                    clmi_gemm_plan plan) {
    const clmi_gemm_lines a = clmi_gemm_lines_of(gemm, 1), b = clmi_gemm_lines_of(gemm, 0);
    const int scratch_per_group = plan.tiling->engine->scratch_per_group,
              is_persistent = scratch_per_group > 0, persistent_args = 3;
    const clm_int tiles = clmi_tile_count(gemm, plan.tiling) * plan.splits;
    const clm_int groups = is_persistent ? clmi_min(tiles, h->device.compute_units) : tiles;
    const clmi_vector own =
        is_persistent ? clmi_scratch_take(h, CLM_INT32, groups * scratch_per_group / 4) : clmi_no_vector;
    /* These are in the order of the fields of the kernels' `problem`. */
    const cl_long packed[16] = {gemm->m,
                                gemm->n,
                                gemm->k,
                                clmi_depth_per_split(gemm, plan.tiling, plan.splits),
                                plan.splits,
                                gemm->batch_count,
                                gemm->part,
                                a.offset,
                                b.offset,
                                gemm->c.offset,
                                a.ld,
                                b.ld,
                                gemm->c.col_stride,
                                a.step,
                                b.step,
                                gemm->c_step};
    const clmi_arg args[] = {clmi_arg_long16(packed),
                             clmi_arg_scalar(gemm->type, gemm->alpha),
                             clmi_arg_scalar(gemm->type, gemm->beta),
                             clmi_arg_buffer(gemm->a.buffer),
                             clmi_arg_buffer(gemm->b.buffer),
                             clmi_arg_buffer(gemm->c.buffer),
                             clmi_arg_int((int)tiles),
                             clmi_arg_buffer(own.buffer),
                             clmi_arg_long(4 * own.offset)};
    return clmi_launch(h, kernel, groups, args, CLMI_COUNT(args) - (is_persistent ? 0 : persistent_args));
}

/* What the tiles themselves compute: the gemm, or else its partial sums. */
static clmi_gemm clmi_first_pass(const clmi_gemm *gemm, clmi_gemm_plan plan) {
    return plan.splits > 1 ? clmi_partial_gemm(gemm) : *gemm;
}

/* `kernel` was built for the first pass. */
static clm_status clmi_run_plan(clm_handle h, const clmi_kernel *kernel, const clmi_gemm *gemm,
                                clmi_gemm_plan plan) {
    if (plan.splits == 1)
        return clmi_launch_tiles(h, kernel, gemm, plan);
    const clmi_kernel *reduce = clmi_partials_kernel(h, gemm);
    if (!reduce)
        return h->status;
    const clmi_gemm pass = clmi_take_partials(h, gemm, plan.splits);
    clmi_launch_tiles(h, kernel, &pass, plan);
    return clmi_add_partials(h, reduce, gemm, &pass, plan.splits);
}

#endif
