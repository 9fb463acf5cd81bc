/* The host's side of tokens.cl. In the products here, A has the weights. */

#ifndef CLMI_BLAS_MATMUL_NVIDIA_TOKENS_H
#define CLMI_BLAS_MATMUL_NVIDIA_TOKENS_H

#include "../../../core/core.h"
#include "../../gemm/gemm.h"
#include "../../matrix/matrix.h"

/* With fewer tokens, multiply-adds cost no more than narrowing the weights does. With more, it pays to decode
   the weights once. */
enum { CLMI_LEAST_CORE_TOKENS = 3, CLMI_MOST_CORE_TOKENS = 96 };

typedef struct clmi_tokens_plan {
    clmi_gemm gemm;
    int held, warps, tokens;
} clmi_tokens_plan;

static clm_int clmi_tokens_groups(const clmi_tokens_plan *p) {
    return clmi_ceil_div(p->gemm.m, 16 * (clm_int)p->held) * clmi_ceil_div(p->gemm.n, p->tokens) *
           p->gemm.batch_count;
}

static void clmi_launch_tokens(clm_handle h, const clmi_kernel *kernel, const clmi_tokens_plan *p) {
    const clmi_arg args[CLMI_FURTHER_ARGS] = {clmi_arg_long(p->gemm.c.row_stride)};
    clmi_launch_strided(h, kernel, clmi_tokens_groups(p), &p->gemm, args, 1);
}

/* Read as the halves of any format's blocks, these decode to weights that are exact in both 16-bit types. */
static float clmi_sample_blocks(int row, int col) {
    return (float)((row * row + row / 7 + col * (row + 1) + col / 3) % 3 * 2 - 2);
}

/* The host has no decoder, so the portable kernel gives the answer, one token at a time. */
static int clmi_check_tokens(clm_handle h, const clmi_kernel *kernel, const void *context) {
    enum { ROWS = 20, TOKENS = 3, DEPTH = 512 };
    clmi_tokens_plan p = *(const clmi_tokens_plan *)context;
    const clmi_gemm model = p.gemm;
    const clm_type format = model.fusion.operands[CLMI_OF_A].type;
    const int halves = clmi_halves_per_block(format), length = clmi_block_length(format);
    const clmi_formula blocks = {clmi_sample_blocks, DEPTH / length * halves, ROWS, 0},
                       tokens = {clmi_sample_blocks, DEPTH, TOKENS, 0};
    const clmi_matrix stored = clmi_upload_formula(h, CLM_HALF, blocks).first,
                      b = clmi_upload_formula(h, model.type, tokens).first;
    /* The weights come first in the check's scratch memory, so their offset is 0 in any unit. */
    const clmi_matrix a = clmi_transposed(clmi_column_major(stored.buffer, 0, DEPTH));
    const clmi_vector c = clmi_scratch_take(h, model.output_type, (clm_int)ROWS * TOKENS * 2);
    p.gemm = clmi_gemm_of(model.type, ROWS, TOKENS, DEPTH, clmi_scalar_d(1.0 / 64), a, b, clmi_scalar_d(0),
                          clmi_column_major(c.buffer, c.offset, ROWS));
    p.gemm.output_type = model.output_type;
    p.gemm.fusion.layer = model.fusion.layer;
    p.gemm.fusion.operands[CLMI_OF_A].type = format;
    clmi_launch_tokens(h, kernel, &p);
    p.gemm.n = 1;
    for (int token = 0; token < TOKENS; token++) {
        p.gemm.b = clmi_block(b, 0, token);
        p.gemm.c.offset = c.offset + (clm_int)(TOKENS + token) * ROWS;
        clmi_gemm_thin(h, &p.gemm);
    }
    char found[3 * sizeof(float) * ROWS * TOKENS] = {0};
    const clm_int size = clmi_size_of(model.output_type), bytes = size * ROWS * TOKENS;
    clmi_read_bytes(h, c.buffer, c.offset * size, 2 * bytes, found);
    /* Two kernels that write nothing would agree on zeros. */
    return !memcmp(found, found + bytes, (size_t)bytes) &&
           memcmp(found, found + 2 * bytes, (size_t)bytes) != 0;
}

/* More rows in a group share the tokens' loads, where enough groups remain. A product with too few rows to
   keep the device busy is left to the kernel that splits k. */
CLMI_SHARED int clmi_tokens_on_cores(clm_handle h, const clmi_gemm *gemm) {
    clmi_tokens_plan p = {*gemm, 2, 8, 0};
    const clmi_gemm *g = &p.gemm;
    if (gemm->fusion.operands[CLMI_OF_B].type)
        clmi_transpose_gemm(&p.gemm);
    const clm_type format = g->fusion.operands[CLMI_OF_A].type;
    const clm_int units = h->device.compute_units;
    p.tokens = g->n <= 8 ? 8 : g->n <= 16 ? 16 : 32;
    if (!clmi_is_quantised(format) || !clmi_is_16_bit(g->type) || g->n < CLMI_LEAST_CORE_TOKENS ||
        g->n > CLMI_MOST_CORE_TOKENS || g->k > INT_MAX / 2 || g->k / 4 > g->longest_run ||
        g->b.row_stride != 1 || (g->b.offset | g->b.col_stride | g->b_step) % 8 ||
        clmi_tokens_groups(&p) < units / 8 || clmi_tokens_groups(&p) > INT_MAX)
        return 0;
    const clm_int groups_per_unit = clmi_tokens_groups(&p) / units;
    p.warps = groups_per_unit >= 4 ? 4 : 8;
    p.held = groups_per_unit >= (p.tokens == 32 ? 6 : 16) ? 4 : 2;
    clmi_recipe recipe =
        clmi_recipe_for(&clmi_blas_matmul_nvidia_tokens_cl, "gemm_tokens", g->type, 32 * p.warps);
    recipe.family = &clmi_nvidia_family;
    recipe.group_is_fixed = 1;
    clmi_define_output(&recipe, g);
    clmi_define(&recipe, "WEIGHT_TYPE", format);
    clmi_define(&recipe, "WEIGHTS_ARE_STAGED", 1);
    clmi_define(&recipe, "WIDTH", 8);
    clmi_define(&recipe, "TOKENS", p.tokens);
    clmi_define(&recipe, "HELD", p.held);
    const clmi_kernel *kernel = clmi_try_fast_kernel(h, &recipe, clmi_check_tokens, &p);
    if (kernel)
        clmi_launch_tokens(h, kernel, &p);
    return kernel || h->status;
}

#endif
