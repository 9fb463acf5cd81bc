/* A cost model that chooses the tiling, and how many ways to split k, for any shape. */

#ifndef CLMI_BLAS_GEMM_PLAN_H
#define CLMI_BLAS_GEMM_PLAN_H

#include "../../core/core.h"
#include "partials.h"
#include "problem.h"
#include "tilings.h"

/* Scratch memory that plans leave for an engine's own use. */
enum { CLMI_ENGINE_SCRATCH = 1 << 16 };

static clm_int clmi_tile_count(const clmi_gemm *gemm, const clmi_tiling *tiling) {
    return clmi_ceil_div(gemm->m, tiling->tile_m) * clmi_ceil_div(gemm->n, tiling->tile_n) *
           gemm->batch_count;
}

/* The kernels number their tiles in 32 bits. */
static int clmi_tiling_serves(const clmi_gemm *gemm, const clmi_tiling *tiling) {
    return clmi_tile_count(gemm, tiling) <= INT_MAX &&
           (!tiling->engine->serves || tiling->engine->serves(gemm));
}

static clmi_gemm_plan clmi_unsplit_plan(const clmi_gemm *gemm, const clmi_tiling *tiling) {
    const clmi_gemm_plan plan = {tiling, 1, clmi_tile_count(gemm, tiling), 0};
    return plan;
}

/* The scratch memory in which a kernel joins the splits. */
static clm_int clmi_joined_bytes(const clmi_gemm *gemm, clmi_gemm_plan plan) {
    return (clmi_tile_count(gemm, plan.tiling) - plan.whole_tiles) * plan.splits * plan.tiling->tile_m *
           plan.tiling->tile_n * clmi_size_of(clmi_scalar_type(gemm->type));
}

static clm_int clmi_depth_per_split(const clmi_gemm *gemm, const clmi_tiling *tiling, clm_int splits) {
    return clmi_round_up(clmi_ceil_div(gemm->k, splits), tiling->tile_k);
}

/* What the model takes to be the same for all tilings. The family's record has the device's costs. */
enum {
    CLMI_TILE_OVERHEAD_DEPTH = 16, /* a tile's start and end cost as much as this much more of k */
    CLMI_NS_PER_DEPTH = 6,         /* the wait for each slice, which only splitting k shortens */
    CLMI_OVERLAP_LOSS = 8,         /* of memory time and arithmetic, this fraction of the lesser shows */
    CLMI_LEAST_SLICES = 4,         /* in each split of k */
    CLMI_SPLITS_TRIED = 10,
    CLMI_WORTH_A_BUILD_NS = 30000, /* what another kernel must gain in a call that spares builds */
    CLMI_TRIVIAL_SIDE = 128,       /* a product within these two costs no more than its launch */
    CLMI_TRIVIAL_DEPTH = 64
};

/* Nanoseconds to transpose an element while copying it, and the cost of reading partial sums back, relative
   to that of writing them. */
static const double clmi_aligned_transpose_ns = 0.16, clmi_transpose_ns = 0.2, clmi_reading_back = 1.2;

/* Nanoseconds for each unit of k. In a small or thin tile, transposing element by element takes longer than
   the arithmetic. */
static double clmi_step_time(const clmi_gemm *gemm, const clmi_tiling *tiling) {
    double copying = 0;
    for (int is_a = 0; is_a < 2 && tiling->engine->traits & CLMI_TRANSPOSES; is_a++) {
        const clmi_gemm_lines lines = clmi_gemm_lines_of(gemm, is_a);
        if (lines.along_k)
            copying += (is_a ? tiling->tile_m : tiling->tile_n) *
                       (clmi_gemm_lines_are_aligned(&lines, gemm->type) ? clmi_aligned_transpose_ns
                                                                        : clmi_transpose_ns);
    }
    return clmi_larger((double)tiling->tile_m * tiling->tile_n / tiling->rate, copying);
}

/* Nanoseconds, by the family's costs. Only the order of the results matters. */
static double clmi_estimate_gemm(clm_handle h, const clmi_gemm *gemm, const clmi_tiling *tiling,
                                 clm_int splits) {
    const clmi_device *device = &h->device;
    const clmi_costs *costs = h->settings.family->costs;
    const double m = (double)gemm->m, n = (double)gemm->n, k = (double)gemm->k;
    const double depth = (double)clmi_depth_per_split(gemm, tiling, splits);
    const clm_int subgroups = clmi_ceil_div(clmi_tiling_group(tiling), h->settings.family->lanes);
    clm_int groups = clmi_tile_count(gemm, tiling) * splits;
    if (gemm->part != CLMI_WHOLE) {
        /* Tiles wholly beyond the diagonal end at once. */
        const double side =
            (double)clmi_max(0, clmi_min(gemm->m, gemm->n) - (tiling->tile_m + tiling->tile_n) / 2);
        groups = (clm_int)((double)groups * (1 - side * side / (2 * m * n))) + 1;
    }
    const clm_int per_unit = clmi_ceil_div(groups, device->compute_units);
    const double paid_groups = (double)clmi_round_up(per_unit, clmi_ceil_div(costs->schedulers, subgroups));
    /* Slices of 16-bit elements are deep enough to hide the wait, on any engine. */
    const int waits = !clmi_is_16_bit(gemm->type) && !(tiling->engine->traits & CLMI_PERSISTS);
    const double arithmetic =
        paid_groups * clmi_step_time(gemm, tiling) * (depth + (double)CLMI_TILE_OVERHEAD_DEPTH) +
        (double)(clmi_ceil_div(per_unit, tiling->resident) * tiling->latency) +
        (waits ? depth * (double)CLMI_NS_PER_DEPTH : 0);
    const double ns_per_byte = (double)gemm->batch_count / (costs->bytes_per_unit_ns * device->compute_units);
    const clm_type written = splits > 1 ? clmi_scalar_type(gemm->type) : gemm->output_type;
    const double writing = m * n * (double)splits * clmi_size_of(written) * ns_per_byte,
                 memory = (m + n) * k * clmi_size_of(gemm->type) * ns_per_byte + writing;
    /* The two overlap, but not perfectly. */
    const double time = arithmetic > memory ? arithmetic + memory / (double)CLMI_OVERLAP_LOSS
                                            : memory + arithmetic / (double)CLMI_OVERLAP_LOSS;
    return splits == 1 ? time
                       : clmi_larger(time + costs->second_kernel_ns + writing * clmi_reading_back,
                                     costs->two_launches_ns);
}

/* The first middling tile of a table is never far from the best. */
static int clmi_is_all_round(clmi_tiling_list list, int row) {
    return list.rows[row].tile_m <= 64 && (row == 0 || list.rows[row - 1].tile_m > 64);
}

/* `excluded` has a bit for each row whose kernel turned out to be unusable. */
static clmi_gemm_plan clmi_plan_gemm(clm_handle h, const clmi_gemm *gemm, clmi_tiling_list list,
                                     unsigned excluded) {
    const clm_int partial_count = clmi_partials_ld(gemm) * gemm->n * gemm->batch_count;
    const clm_int room = clmi_min(clmi_scratch_room(h) - CLMI_ENGINE_SCRATCH, INT_MAX) /
                         clmi_size_of(clmi_scalar_type(gemm->type));
    clmi_gemm_plan best = {NULL, 1, 0, 0};
    double least = 0;
    /* A trivial product is not worth weighing: it takes the last row that fits. */
    const int is_trivial = !h->spares_builds && gemm->batch_count == 1 &&
                           clmi_max(gemm->m, gemm->n) <= CLMI_TRIVIAL_SIDE && gemm->k <= CLMI_TRIVIAL_DEPTH;
    for (int i = list.count - 1; i >= 0 && !(is_trivial && best.tiling); i--) {
        const clmi_tiling *tiling = &list.rows[i];
        const clm_int tiles = clmi_tile_count(gemm, tiling);
        if (excluded >> i & 1 || !tiling->engine->fits(&h->device, tiling, gemm->type) ||
            !clmi_tiling_serves(gemm, tiling))
            continue;
        const clm_int most = gemm->is_guarded || tiling->engine->traits & CLMI_OWN_LAYOUT ? 1 :
            clmi_min(room / partial_count, gemm->k / (CLMI_LEAST_SLICES * (clm_int)tiling->tile_k));
        /* The candidates are the splits that just fill each compute unit with 1, 2, 3... groups. */
        for (clm_int splits = 1, tries = 0; splits == 1 || (splits <= most && tries < CLMI_SPLITS_TRIED);
             tries++) {
            const int is_extra = h->spares_builds && (splits > 1 || !clmi_is_all_round(list, i));
            const double time =
                clmi_estimate_gemm(h, gemm, tiling, splits) + is_extra * CLMI_WORTH_A_BUILD_NS;
            if (!best.tiling || time < least) {
                least = time;
                best.tiling = tiling;
                best.splits = clmi_ceil_div(gemm->k, clmi_depth_per_split(gemm, tiling, splits));
                best.whole_tiles = best.splits > 1 ? 0 : tiles;
            }
            const clm_int units = h->device.compute_units,
                          next = clmi_ceil_div((splits + 1) * tiles, units) * units / tiles;
            splits = splits < most ? clmi_min(next, most) : next;
        }
    }
    return best;
}

#endif
