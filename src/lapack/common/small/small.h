/* Batches of small square matrices: LU, Cholesky, their solves and the inverse, each in one launch. A matrix
   goes to a lone work-item (alone.cl) or to a team of them (teams.cl), and stays in registers. */

#ifndef CLMI_LAPACK_COMMON_SMALL_SMALL_H
#define CLMI_LAPACK_COMMON_SMALL_SMALL_H

#include "../../../blas/matrix/matrix.h"
#include "../../../core/core.h"
#include "enums.h"

/* Fewer matrices than this do not repay a build for their order. */
enum { CLMI_MANY_MATRICES = 32 };

/* A task leaves alone what it has no use for. For Cholesky, A is a lower triangle. One that only solves
   may have infos, and then passes over the systems that failed. */
typedef struct clmi_small_job {
    int task;
    clm_int height, n, nrhs; /* only QR's matrices need not be square */
    clmi_batch a, b;
    clmi_pivots pivots; /* or tau */
    clmi_vector infos;
    int is_transposed; /* A shows the transposes of LU's factors */
} clmi_small_job;

CLMI_SHARED clmi_small_job clmi_small_job_of(int task, clm_int n, clmi_batch a, clmi_vector infos) {
    const clmi_small_job job = {task, n, n, 0, a, a, {clmi_no_vector, 0}, infos, 0};
    return job;
}

/* Whether an int reaches every element of the most matrices that a group takes. */
static int clmi_is_compact(const clmi_batch *x, clm_int rows, clm_int cols) {
    const clm_int reach = (rows - 1) * x->first.row_stride + (cols - 1) * x->first.col_stride;
    return reach < 1 << 30 && x->step < 1 << 23;
}

/* The size in words of 32 bits of a square matrix. */
static int clmi_words_of(clm_type type, int order) {
    return order * order * clmi_size_of(type) / 4;
}

CLMI_SHARED int clmi_is_small_job(const clmi_small_job *job) {
    return job->n >= 1 && clmi_max(job->height, job->n) <= 128 && job->nrhs <= 32 &&
           job->pivots.step < 1 << 23 && clmi_is_compact(&job->a, job->height, job->n) &&
           (!(job->task & CLMI_SOLVES) ||
            (job->nrhs > 0 && clmi_is_compact(&job->b, job->height, job->nrhs)));
}

/* So that eleven builds serve all orders. */
CLMI_INLINE int clmi_rounded_order(clm_int n) {
    return (int)clmi_round_up(n, n > 32 ? 16 : n > 16 || n < 8 ? 8 : 4);
}

/* The group of lone work-items that each have so many bytes of tiles. */
CLMI_INLINE int clmi_lone_group(int bytes) {
    return bytes <= 64 ? 128 : bytes <= 256 ? 64 : 32;
}

/* Completes the recipe, or returns 0 if the kernel does not serve. */
static int clmi_plan_alone(clm_handle h, const clmi_small_job *job, clmi_recipe *recipe) {
    const int n = (int)job->n, is_staged = clmi_style_of(h) == CLMI_LANES;
    const int is_exact = n <= CLMI_EXACT_ORDER && job->a.count >= CLMI_MANY_MATRICES;
    const int bytes = ((n * n | 1) + (n | 1)) * clmi_size_of(recipe->type) + (n | 1) * 4;
    if (is_staged ? !is_exact || clmi_words_of(recipe->type, n) > (h->device.has_few_registers ? 64 : 144)
                  : n > 32 || (n > CLMI_EXACT_ORDER && job->nrhs > 4))
        return 0;
    *recipe = clmi_recipe_for(&clmi_lapack_common_small_alone_cl, "small_alone", recipe->type,
                              is_exact ? clmi_lone_group(bytes) : 1);
    recipe->local_bytes_per_item = is_staged ? bytes : 0;
    clmi_define(recipe, "ORDER", is_exact ? n : 32);
    clmi_define(recipe, "IS_EXACT", is_exact);
    clmi_define(recipe, "STAGED", is_staged);
    return 1;
}

/* Likewise, but returns the size of a team. A team grows until each member holds about 64 words, or until it
   has 256 members. */
static int clmi_plan_teams(clm_handle h, const clmi_small_job *job, clmi_recipe *recipe) {
    const int order = clmi_rounded_order(job->n);
    const int words = clmi_words_of(recipe->type, order),
              share = h->device.has_few_registers || order <= 8 ? 36 : 72;
    const int is_held = (job->task & ~CLMI_BY_CHOLESKY) != CLMI_SOLVES, size = clmi_size_of(recipe->type);
    /* A member holds at most 16 columns. */
    int across = order <= 16 ? 1 : order <= 32 ? 2 : order <= 64 ? 4 : 8, down = (int)clmi_max(across, 4);
    while (words > share * down * across && down < 16 && order % (2 * down) == 0)
        down *= 2;
    while (words > share * down * across && across < down)
        across *= 2;
    const int team = down * across, group = (int)clmi_max(team, clmi_max(h->device.lanes, 32));
    const int matrices = group / team, board_bytes = order * (2 * size + 8) + 48;
    const int is_staged =
        (clm_int)matrices * (board_bytes + order * (order + 1) * size) <= h->device.local_bytes;
    const int slab_bytes = is_held ? (order + 1) * (down + 1) * size : 0;
    /* Cholesky holds little more than a triangle. */
    const int held_words = !is_held ? 0 : words / team * (job->task & CLMI_BY_CHOLESKY ? 3 : 4) / 4;
    /* Blocked LU and solves by trsm are quicker for these. */
    const int is_large = (order > 32 && job->nrhs > 4) ||
                         (order > 64 && (job->task & (CLMI_FACTORS | CLMI_BY_CHOLESKY)) == CLMI_FACTORS);
    if (clmi_style_of(h) == CLMI_LOOPS || is_large || group > h->device.group_limit ||
        held_words > (h->device.item_bytes < 512 ? h->device.item_bytes / 2 : 200) ||
        (!is_staged && (matrices > 1 || board_bytes + slab_bytes > h->device.local_bytes)))
        return 0;
    *recipe = clmi_recipe_for(&clmi_lapack_common_small_teams_cl, "small_teams", recipe->type, group);
    recipe->group_is_fixed = 1;
    recipe->wants_registers = size > 4 && order > 16;
    clmi_define(recipe, "ORDER", order);
    clmi_define(recipe, "DOWN", down);
    clmi_define(recipe, "STAGED", is_staged);
    return team;
}

/* Under a watchdog, a launch has what a slow compute unit does in time: a multiply-add each nanosecond. */
static void clmi_launch_small(clm_handle h, const clmi_kernel *kernel, int matrices,
                              const clmi_small_job *job) {
    const clm_int allowed = h->device.longest_launch_ns * h->device.compute_units;
    const clm_int work = job->height * job->n * (job->n + job->nrhs), count = job->a.count;
    const clm_int at_once = allowed ? clmi_round_up(allowed / work + 1, matrices) : count;
    for (clm_int first = 0; first < count && !h->status; first += at_once) {
        const clmi_batch a = clmi_some_of(job->a, first, clmi_min(at_once, count - first)),
                         b = clmi_some_of(job->b, first, a.count);
        const clmi_vector pivots = clmi_vector_from(job->pivots.first, first * job->pivots.step),
                          infos = clmi_vector_from(job->infos, first);
        const clmi_arg args[] = {clmi_arg_int((int)job->height),
                                 clmi_arg_int((int)job->n),
                                 clmi_arg_int((int)job->nrhs),
                                 clmi_arg_int(job->is_transposed),
                                 clmi_arg_int(a.first.conjugate),
                                 clmi_arg_long(a.count),
                                 CLMI_BATCH_ARGS(a),
                                 CLMI_BATCH_ARGS(b),
                                 CLMI_ARRAY_ARGS(pivots),
                                 clmi_arg_long(job->pivots.step),
                                 CLMI_ARRAY_ARGS(infos)};
        clmi_launch(h, kernel, clmi_ceil_div(a.count, matrices), args, CLMI_COUNT(args));
    }
}

/* Returns whether it has settled the job, by launches or by a failure. `team` is 0 if no plan serves. */
CLMI_SHARED int clmi_try_small_recipe(clm_handle h, clmi_recipe *recipe, int team,
                                      const clmi_small_job *job) {
    if (team == 0)
        return 0;
    clmi_define(recipe, "TEAM", team);
    clmi_define(recipe, "TASK", job->task);
    const clmi_kernel *kernel = clmi_get_kernel(h, recipe);
    if (kernel && kernel->group > kernel->group_limit)
        return 0;
    if (kernel)
        clmi_launch_small(h, kernel, kernel->group / team, job);
    return 1;
}

/* Returns whether it has settled the job. Inverses up to order 32 come here in any number, since the other
   way takes several builds. */
CLMI_SHARED int clmi_run_small(clm_handle h, const clmi_small_job *job) {
    if (h->status)
        return 1;
    const int is_worthwhile =
        job->a.count >= CLMI_MANY_MATRICES || (job->task == CLMI_INVERTS && job->n <= 32);
    if (!is_worthwhile || !clmi_is_small_job(job))
        return 0;
    clmi_recipe recipe = clmi_recipe_for(NULL, NULL, job->a.type, 1);
    const int is_alone = clmi_plan_alone(h, job, &recipe);
    return clmi_try_small_recipe(h, &recipe, is_alone ? 1 : clmi_plan_teams(h, job, &recipe), job);
}

#endif
