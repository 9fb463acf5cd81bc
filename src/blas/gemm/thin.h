/* A gemm with a few rows or columns is bound by memory. Its large operand is called the weights, and the
   lines of the other the tokens, as in a neural network. thin.cl says how the work is shared. */

#ifndef CLMI_BLAS_GEMM_THIN_H
#define CLMI_BLAS_GEMM_THIN_H

#include "../../core/core.h"
#include "enums.h"
#include "partials.h"
#include "pieces.h"
#include "problem.h"

enum {
    CLMI_FEW_TOKENS = 8,
    CLMI_THIN_DEPTH = 1 << 24 /* of a split, which the kernel counts in 32 bits */
};

typedef struct clmi_thin_plan {
    int along_k, is_lone;
    int width, tokens, held; /* the kernel's constants */
    int slot_rows, step;     /* what a work-item takes of the rows, and of k in one turn of its loop */
    int layer_bits;
    clm_int group_rows, groups, splits, split_depth;
} clmi_thin_plan;

/* A smaller product would gain too little for a build. */
CLMI_SHARED int clmi_is_thin(clm_handle h, const clmi_gemm *gemm) {
    const clm_int rows = clmi_max(gemm->m, gemm->n);
    (void)h;
    return gemm->may_be_thin && clmi_min(gemm->m, gemm->n) <= CLMI_FEW_TOKENS && rows >= 32 &&
           gemm->k >= 32 && rows * gemm->k >= (1 << 16) / gemm->batch_count;
}

/* A work-item holds as many sums as leave half of its registers for the rest. A lone one has 24 vectors for
   them with AVX-512 and 12 otherwise, or keeps long columns of them in the first cache. */
static void clmi_size_thin(clm_handle h, const clmi_gemm *g, clm_type weights, clmi_thin_plan *p) {
    const int is_quantised = clmi_is_quantised(weights);
    const int parts = clmi_parts_of(g->type), real_bytes = clmi_size_of(clmi_real_type(g->type));
    const int lanes = h->device.float_lanes >= 16 ? 16 : h->device.float_lanes >= 8 ? 8 : 4;
    p->tokens = g->n <= 1 + is_quantised ? (int)g->n : g->n <= 4 ? 4 : CLMI_FEW_TOKENS;
    if (p->is_lone) {
        const int vectors = (lanes == 16 ? 24 : 12) / parts;
        p->width = lanes * 4 / real_bytes;
        /* Every few rows fetch the tokens from the second cache, so more rows pay if weights are small. */
        const int takes_rows = clmi_is_16_bit(g->type) && !is_quantised;
        if (p->along_k && (vectors < 24 || takes_rows))
            p->tokens = (int)clmi_min(p->tokens, 4);
        p->held = p->along_k ? (int)clmi_min(vectors / p->tokens, takes_rows && p->tokens > 1 ? 6 : 4)
                             : 512 / (int)clmi_max(p->tokens, 2);
    } else {
        const int reals = h->device.item_bytes / 2 / real_bytes;
        p->width = is_quantised && reals >= 64 ? 8 : 16 * parts / clmi_size_of(g->type);
        p->width = !p->along_k && p->width * p->tokens > 32 ? 4 : p->width;
        const clm_int fitting = reals / clmi_max((clm_int)p->tokens * parts, p->width << is_quantised);
        p->held = p->along_k ? (int)clmi_max(clmi_min(fitting, p->tokens > 2 ? 8 : 4), 1) : 1;
        /* Wider runs share the work on a block's scales, of which Q4_K has the most. */
        p->width = weights == CLM_Q4_K && p->tokens == 1 && reals >= 64 ? 16 : p->width;
    }
    p->slot_rows = p->along_k ? p->held : p->held * p->width / parts;
    p->step = p->along_k                                             ? p->width / parts << is_quantised
              : p->is_lone                                           ? 8
              : h->device.has_few_registers && parts * p->tokens > 8 ? 2
                                                                     : 4;
}

/* Layers first make the accesses wide, and then fill the device. What they cannot fill, splits of k do, if
   the work-items' loops are long enough to repay a second launch. */
static void clmi_share_thin(clm_handle h, const clmi_gemm *g, int group, clmi_thin_plan *p) {
    const clm_int units = h->device.compute_units, enough = p->is_lone ? 1 : 1024 * units;
    const clm_int slots = clmi_ceil_div(g->m, p->slot_rows), turns = g->k / p->step,
                  others = clmi_ceil_div(g->n, p->tokens) * g->batch_count;
    int layers = 1;
    for (; layers < group && 2 * (clm_int)layers <= turns; layers *= 2, p->layer_bits++)
        if ((p->along_k ? layers >= 32 : 2 * slots * layers > group) &&
            (slots * others * layers >= enough || (!p->along_k && group <= 8 * layers)))
            break;
    p->group_rows = (clm_int)group / layers * p->slot_rows;
    if (p->is_lone && !p->along_k) {
        const clm_int pieces = clmi_round_up(slots, clmi_ceil_div(units, others));
        p->group_rows = clmi_min(clmi_round_up(clmi_ceil_div(g->m, pieces), 64), p->slot_rows);
    }
    p->groups = clmi_ceil_div(g->m, p->group_rows) * others;
    const clm_int filling =
        turns / layers < 16 ? 1 : clmi_min(enough / (p->groups * group), turns / layers / 4);
    const clm_int room =
        clmi_min(clmi_scratch_room(h) / 2, INT_MAX) / 16 / (g->m + 3) / (g->n + 3) / g->batch_count;
    const clm_int splits =
        clmi_min(clmi_max(filling, g->k / layers / g->longest_run + 1), clmi_min(room, 512));
    p->split_depth = clmi_round_up(clmi_ceil_div(g->k, clmi_max(splits, 1)), CLMI_THIN_GRAIN);
    p->splits = clmi_ceil_div(g->k, p->split_depth);
}

/* Puts a copy of the tokens, along k, in the place of B. */
static void clmi_gather_tokens(clm_handle h, const clmi_kernel *thin, clmi_gemm *g, clm_int ld,
                               clm_int count) {
    clmi_recipe recipe = thin->recipe;
    recipe.entry = "gather_tokens";
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    const clmi_vector space = clmi_scratch_take(h, g->type, ld * g->n * count);
    const clmi_arg none[CLMI_FURTHER_ARGS] = {{0, {NULL}}};
    clmi_gemm copy = *g;
    copy.c = clmi_column_major(space.buffer, space.offset, ld);
    copy.c.conjugate = g->b.conjugate;
    copy.batch_count = count;
    if (kernel)
        clmi_launch_strided(h, kernel, clmi_ceil_div(g->k, CLMI_THIN_GRAIN) * g->n * count, &copy, none, 0);
    g->b = copy.c;
    g->b_step = g->b_step ? ld * g->n : 0;
    clmi_line_up(g, CLMI_OF_B);
}

/* Weights of another type than the gemm's may have any number of tokens. */
CLMI_SHARED clmi_gemm_outcome clmi_gemm_thin(clm_handle h, const clmi_gemm *gemm) {
    const clmi_fused_operand *operands = gemm->fusion.operands;
    const int is_transposed = operands[CLMI_OF_B].type || (!operands[CLMI_OF_A].type && gemm->n > gemm->m);
    clmi_gemm g = *gemm;
    if (is_transposed)
        clmi_transpose_gemm(&g);
    const clm_type weight_type =
        g.fusion.operands[CLMI_OF_A].type ? g.fusion.operands[CLMI_OF_A].type : g.type;
    const int is_quantised = clmi_is_quantised(weight_type);
    clmi_thin_plan p;
    memset(&p, 0, sizeof p);
    p.along_k = clmi_gemm_lines_of(&g, 1).along_k;
    p.is_lone = clmi_style_of(h) == CLMI_LOOPS;
    clmi_size_thin(h, &g, weight_type, &p);
    clmi_recipe recipe = clmi_recipe_for(&clmi_blas_gemm_thin_cl, "gemm_thin", g.type,
                                         p.is_lone   ? 1
                                         : p.along_k ? 128
                                                     : 256);
    clmi_define_output(&recipe, &g);
    clmi_define(&recipe, "WEIGHT_TYPE", weight_type);
    clmi_define(&recipe, "ALONG_K", p.along_k);
    clmi_define(&recipe, "IS_LONE", p.is_lone);
    clmi_define(&recipe, "WIDTH", p.width);
    clmi_define(&recipe, "TOKENS", p.tokens);
    clmi_define(&recipe, "HELD", p.held);
    clmi_define(&recipe, "DEPTH", p.step);
    recipe.local_bytes_per_item = p.tokens * p.slot_rows * clmi_size_of(clmi_scalar_type(g.type));
    const clmi_kernel *kernel = clmi_try_fast_kernel(h, &recipe, NULL, NULL);
    if (!kernel)
        return clmi_without_kernel(h);
    clmi_share_thin(h, &g, kernel->group, &p);

    const clm_int ld = clmi_round_up(g.k, 16), count = g.b_step ? g.batch_count : 1;
    const int is_aligned = (g.b.offset | g.b_step | (g.n > 1 ? g.b.col_stride : 0)) % p.width == 0;
    const int gathers = p.along_k && (g.b.row_stride != 1 || (is_quantised && !is_aligned && !p.is_lone));
    if (p.groups * p.splits > INT_MAX || p.split_depth > CLMI_THIN_DEPTH ||
        (gathers && ld * g.n > clmi_scratch_room(h) / 4 / clmi_size_of(g.type) / count))
        return CLMI_GEMM_DECLINED;
    enum { RATE = 64 };
    const double work = (double)g.m * (double)g.k * (double)(g.n + 8) * (double)g.batch_count;
    const clmi_gemm_outcome cut = clmi_needed_cut(h, gemm, p.split_depth >> p.layer_bits,
                                                  work / (double)RATE / h->device.compute_units, RATE, 1);
    if (cut)
        return cut;
    if (gathers)
        clmi_gather_tokens(h, kernel, &g, ld, count);
    const clmi_kernel *reduce = p.splits > 1 ? clmi_partials_kernel(h, gemm) : NULL;
    const clmi_gemm pass = reduce ? clmi_take_partials(h, gemm, p.splits) : *gemm;
    g.c = is_transposed ? clmi_transposed(pass.c) : pass.c;
    g.c_step = pass.c_step;
    const clmi_arg args[CLMI_FURTHER_ARGS] = {clmi_arg_long(g.c.row_stride), clmi_arg_int(p.layer_bits),
                                              clmi_arg_int((int)p.group_rows), clmi_arg_int((int)p.splits),
                                              clmi_arg_int((int)p.split_depth)};
    clmi_launch_strided(h, kernel, p.groups * p.splits, &g, args, 5);
    if (reduce)
        clmi_add_partials(h, reduce, gemm, &pass, p.splits);
    return CLMI_GEMM_SETTLED;
}

#endif
