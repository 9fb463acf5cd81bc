/* The host's side of solve_tile.cl, for trsm and for Cholesky. */

#ifndef CLMI_BLAS_LEVEL3_NVIDIA_SOLVE_TILE_H
#define CLMI_BLAS_LEVEL3_NVIDIA_SOLVE_TILE_H

#include "../../../core/core.h"
#include "../../gemm/gemm.h"
#include "../triangle.h"

/* Up to the first order one portable launch does as well, and up to the second halving gains nothing. */
enum { CLMI_TILES_LEAST = 64, CLMI_TILES_LEAF = 512 };

/* A kernel's two sources: with gemm's block of multiply-adds, and with that of the tensor cores. */
typedef struct clmi_tile_solver {
    const clmi_source *by_fma, *by_mma;
    const char *entry;
    clmi_self_check check; /* its context is a clmi_tile_check */
} clmi_tile_solver;

typedef struct clmi_tile_check {
    int a_by_rows, b_by_rows;
} clmi_tile_check;

/* The unknowns of a tile. */
CLMI_INLINE int clmi_tile_order(clm_type type) {
    return clmi_is_complex(type) ? 32 : 64;
}

/* The product that takes X out of B, where A is of that order. */
CLMI_SHARED clmi_gemm clmi_tile_product(clm_int order, clm_int sides, clmi_batch a, clmi_batch b) {
    return clmi_gemm_of(b.type, order, sides, order, clmi_scalar_d(1), a.first, b.first, clmi_scalar_d(1),
                        b.first);
}

CLMI_INLINE clm_int clmi_tile_signal_bytes(clm_int strips) {
    return CLMI_COUNTER_BYTES * (strips + 1);
}

/* NULL if the portable way must be taken. A tile of doubles does not fit in 48 KiB. */
CLMI_SHARED const clmi_kernel *clmi_tile_solver_kernel(clm_handle h, const clmi_tile_solver *solver,
                                                       const clmi_gemm *product, int tile_sides) {
    const clm_type type = product->type;
    const int is_double = clmi_is_double(type), order = clmi_tile_order(type),
              depth = type == CLM_COMPLEX_DOUBLE ? 8 : 16;
    const clmi_tiling tiling = {is_double ? &clmi_mma : &clmi_fma, CLMI_TILE(order, tile_sides, depth),
                                CLMI_WARPS(2, 2), CLMI_STAGES(3), CLMI_COST(0, 0, 0)};
    if (product->n > INT_MAX / 2 || (is_double && !clmi_has_fast_doubles(&h->device)) ||
        (type == CLM_DOUBLE && !clmi_is_hopper(&h->device)) ||
        clmi_tile_signal_bytes(clmi_ceil_div(product->n, tile_sides)) > clmi_scratch_room(h))
        return NULL;
    const clmi_tile_check check = {clmi_gemm_lines_of(product, 1).along_k,
                                   !clmi_gemm_lines_of(product, 0).along_k};
    clmi_recipe recipe = clmi_tiling_recipe(h, product, &tiling);
    recipe.source = is_double ? solver->by_mma : solver->by_fma;
    recipe.entry = solver->entry;
    clmi_define(&recipe, "WIDE_OPERANDS", clmi_wide_operands(product, tiling.engine));
    return clmi_try_fast_kernel(h, &recipe, solver->check, &check);
}

#endif
