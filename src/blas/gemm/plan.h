/* Chooses the tiling, and which tiles to split along k in how many ways, for any shape. */

#ifndef CLMI_BLAS_GEMM_PLAN_H
#define CLMI_BLAS_GEMM_PLAN_H

#include "../../core/core.h"
#include "cost.h"
#include "partials.h"
#include "problem.h"
#include "question.h"
#include "tilings.h"

/* Scratch memory that plans leave for an engine's own use. */
enum { CLMI_ENGINE_SCRATCH = 3 << 15 };

static clm_int clmi_tiles_over(const clmi_tiling *tiling, clm_int m, clm_int n) {
    return clmi_ceil_div(m, tiling->tile_m) * clmi_ceil_div(n, tiling->tile_n);
}

/* The kernels number their tiles in 32 bits. */
static int clmi_tiling_serves(const clmi_device *device, const clmi_gemm_question *q,
                              const clmi_tiling *tiling) {
    return clmi_tiles_over(tiling, q->m, q->n) * q->batch_count <= INT_MAX &&
           tiling->engine->fits(device, tiling, q->type) &&
           (!tiling->engine->serves || tiling->engine->serves(q, tiling));
}

static clmi_gemm_plan clmi_plan_of(const clmi_tiling *tiling, clm_int tiles, clm_int split_tiles,
                                   clm_int splits, int joins) {
    const clmi_gemm_plan plan = {tiling, splits, tiles - split_tiles, split_tiles, joins, 0, 0};
    return plan;
}

static clmi_gemm_plan clmi_unsplit_plan(const clmi_gemm *gemm, const clmi_tiling *tiling) {
    return clmi_plan_of(tiling, clmi_tiles_over(tiling, gemm->m, gemm->n) * gemm->batch_count, 0, 1, 0);
}

/* The scratch memory in which a kernel joins the splits. */
static clm_int clmi_joined_bytes(clm_type type, const clmi_gemm_plan *plan) {
    return plan->split_tiles * plan->splits * plan->tiling->tile_m * plan->tiling->tile_n *
           clmi_size_of(clmi_scalar_type(type));
}

static clm_int clmi_depth_per_split(clm_int k, const clmi_gemm_plan *plan) {
    return clmi_round_up(clmi_ceil_div(k, plan->splits), plan->tiling->tile_k);
}

/* The most of k that one work-group takes. */
static clm_int clmi_deepest_run(clm_int k, const clmi_gemm_plan *plan) {
    return plan->whole_tiles ? k : clmi_depth_per_split(k, plan);
}

enum {
    CLMI_LEAST_SLICES = 2,          /* in each split of k */
    CLMI_MOST_JOINED = 24,          /* splits, which one warp adds up */
    CLMI_MOST_FOR_SHORT_RUNS = 512, /* splits, whose own sum must not be a long one either */
    CLMI_SPLITS_TRIED = 6,
    CLMI_WORTH_A_BUILD_NS = 30000, /* what another kernel must gain in a call that spares builds */
    CLMI_WITHIN_A_LAUNCH_NS = 3500 /* a product this quick takes no longer than the host's next call */
};

typedef struct clmi_planner {
    const clmi_device *device;
    const clmi_gemm_question *q;
    clmi_gemm_facts facts;
    clmi_gemm_plan best;
    double least;
    /* These are of the tiling in hand. */
    const clmi_tiling *tiling;
    clm_int tiles;
    double step, margin;
} clmi_planner;

/* Joined sums leave most of the scratch memory to the engine. The kernel that adds up partial sums numbers
   them in 32 bits. */
static int clmi_plan_fits(const clmi_planner *p, const clmi_gemm_plan *plan) {
    const clmi_gemm_question *q = p->q;
    const clm_int room = q->scratch_room - CLMI_ENGINE_SCRATCH;
    if (plan->joins)
        return p->tiling->engine->traits & CLMI_JOINS && plan->splits <= CLMI_MOST_JOINED &&
               (plan->split_tiles + 1) * p->tiling->warps_m * p->tiling->warps_n < CLMI_COUNTERS - 4 &&
               clmi_joined_bytes(q->type, plan) <= room / 4;
    return plan->splits == 1 ||
           (!q->needs_one_launch && plan->splits <= clmi_min(room, INT_MAX) / p->facts.sum_size /
                                                        (clmi_partials_ld(q->m) * q->n * q->batch_count));
}

/* A plan whose runs of k are too long would be cut into pieces, each with launches of its own. */
static void clmi_weigh_plan(clmi_planner *p, clm_int split_tiles, clm_int splits, int joins) {
    const clmi_gemm_question *q = p->q;
    clmi_gemm_plan plan = clmi_plan_of(p->tiling, p->tiles, split_tiles, splits, joins);
    const clm_int cuts = q->k > q->longest_run ? (clmi_deepest_run(q->k, &plan) - 1) / q->longest_run : 0;
    plan.ns = clmi_estimate_gemm(p->device, q, &p->facts, &plan, p->step);
    const double time = plan.ns + p->margin +
                        (q->spares_builds && splits > 1 && !joins ? CLMI_WORTH_A_BUILD_NS : 0) +
                        (double)cuts * p->device->costs.two_launches_ns;
    if ((!p->best.tiling || time < p->least) && clmi_plan_fits(p, &plan)) {
        p->best = plan;
        p->least = time;
    }
}

static void clmi_weigh_splits(clmi_planner *p) {
    const clmi_gemm_question *q = p->q;
    const clm_int units = p->device->compute_units, tiles = p->tiles;
    const clm_int slices = clmi_ceil_div(q->k, p->tiling->tile_k), most = slices / CLMI_LEAST_SLICES;
    const clm_int fewest = clmi_min(clmi_ceil_div(q->k, q->longest_run), CLMI_MOST_FOR_SHORT_RUNS);
    /* All tiles are split so as just to fill each compute unit with 1, 2, 3... groups. */
    for (clm_int splits = 1, tries = 0; splits < most && tries < CLMI_SPLITS_TRIED && tiles < 8 * units;
         tries++) {
        splits = clmi_min(clmi_ceil_div(clmi_max(splits + 1, fewest) * tiles, units) * units / tiles, most);
        const clm_int without_empty = clmi_ceil_div(slices, clmi_ceil_div(slices, splits));
        for (int joins = 0; joins < 2; joins++)
            clmi_weigh_plan(p, tiles, without_empty, joins);
    }
    /* Or the tiles left over for a last round share it, or two if the groups persist. With a group for nearly
       every unit in that round, an H100 no longer deals the whole tiles out evenly. */
    const int persists = (p->tiling->engine->traits & CLMI_PERSISTS) != 0;
    const clm_int left_over = tiles % units, places = persists ? units : units - units / 12;
    if (tiles > units && left_over > 0 && q->part == CLMI_WHOLE)
        for (clm_int splits = clmi_min(clmi_min((1 + persists) * places / left_over, most), CLMI_MOST_JOINED);
             splits > 1; splits /= 2)
            clmi_weigh_plan(p, left_over, clmi_ceil_div(slices, clmi_ceil_div(slices, splits)), 1);
}

/* The first middling tile of a table is never far from the best. */
static int clmi_is_all_round(const clmi_tiling *rows, int row) {
    return rows[row].tile_m <= 64 && (row == 0 || rows[row - 1].tile_m > 64);
}

/* Planning takes time too, so it ends as soon as no plan could be noticeably quicker. */
static clmi_gemm_plan clmi_plan_gemm(const clmi_device *device, const clmi_gemm_question *q) {
    clmi_planner p;
    memset(&p, 0, sizeof p);
    p.device = device;
    p.q = q;
    p.facts = clmi_facts_of(device, q);
    const double k_per_unit = (double)q->k / device->compute_units;
    unsigned excluded = q->excluded;
    for (int splits_k = 0; splits_k < 2; splits_k++)
        for (int i = q->row_count - 1;
             i >= 0 && !(p.best.tiling && p.least < (double)CLMI_WITHIN_A_LAUNCH_NS); i--) {
            if (excluded >> i & 1)
                continue;
            p.tiling = &q->rows[i];
            p.tiles = clmi_tiles_over(p.tiling, q->m, q->n) * q->batch_count;
            p.step = clmi_step_time(q, &p.facts, p.tiling);
            p.margin =
                q->spares_builds && !clmi_is_all_round(q->rows, i) ? CLMI_WORTH_A_BUILD_NS : p.tiling->margin;
            const double at_best = p.margin + p.tiling->latency +
                                   (double)(splits_k * clmi_join_latency(p.tiling, 2)) +
                                   p.step * k_per_unit * (double)clmi_busy_tiles(q, p.tiling, p.tiles);
            if ((p.best.tiling && at_best >= p.least) || !clmi_tiling_serves(device, q, p.tiling))
                excluded |= 1U << i;
            else if (splits_k)
                clmi_weigh_splits(&p);
            else
                clmi_weigh_plan(&p, 0, 1, 0);
        }
    return p.best;
}

#endif
