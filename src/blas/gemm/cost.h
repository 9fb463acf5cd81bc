/* The time that a plan takes, by the device's costs and the tiling's. */

#ifndef CLMI_BLAS_GEMM_COST_H
#define CLMI_BLAS_GEMM_COST_H

#include "../../core/core.h"
#include "question.h"
#include "tilings.h"

/* What the model takes to be the same for all tilings. */
enum {
    CLMI_TILE_OVERHEAD_DEPTH = 16,  /* a tile's start and end cost as much as this much more of k */
    CLMI_NS_PER_SLICE = 40,         /* the wait for each slice, which only splitting k shortens */
    CLMI_NS_PER_NARROW_SLICE = 400, /* the same where 16-bit elements pass through registers */
    CLMI_FEED_BYTES_PER_NS = 110,   /* from the cache to a compute unit, in whole cache lines */
    CLMI_SCHEDULERS = 4,            /* of a unit: fewer subgroups than this take as long */
    CLMI_JOIN_NS = 2000,
    CLMI_LONE_JOIN_NS = 400, /* for each split, where a group has its unit to itself */
    CLMI_JOIN_BYTES_PER_NS = 68,
    CLMI_LONE_JOIN_BYTES_PER_NS = 54,
    CLMI_OVERLAP_LOSS = 3 /* of memory time and arithmetic, this fraction of the lesser shows */
};

/* Nanoseconds to copy an element on its own, to store one in a 16-bit column that is not aligned, and to
   activate one. */
static const double clmi_element_copy_ns = 0.124, clmi_element_store_ns = 0.08, clmi_activation_ns = 0.1;

/* What the model needs to know of a gemm, worked out once. The array has B first, and then A. */
typedef struct clmi_gemm_facts {
    double feeding_ns[2], reading_ns, ns_per_result_byte;
    int is_narrow, sum_size;
} clmi_gemm_facts;

static clmi_gemm_facts clmi_facts_of(const clmi_device *device, const clmi_gemm_question *q) {
    const int size = clmi_size_of(q->type);
    const double ns_per_byte =
        (double)q->batch_count / (device->costs.bytes_per_unit_ns * device->compute_units);
    clmi_gemm_facts facts;
    for (int is_a = 0; is_a < 2; is_a++)
        facts.feeding_ns[is_a] = (q->alignment[is_a] == 128  ? 1
                                  : q->alignment[is_a] >= 32 ? 1.4
                                                             : 1.9) *
                                 size / (double)CLMI_FEED_BYTES_PER_NS;
    facts.reading_ns = (double)(q->m + q->n) * (double)q->k * size * ns_per_byte;
    facts.ns_per_result_byte = (double)q->m * (double)q->n * ns_per_byte;
    facts.is_narrow = size == 2 && (q->alignment[0] < 16 || q->alignment[1] < 16);
    facts.sum_size = clmi_size_of(clmi_scalar_type(q->type));
    return facts;
}

/* Nanoseconds for each unit of k. In a small or thin tile, the copies take longer than the arithmetic. */
static double clmi_step_time(const clmi_gemm_question *q, const clmi_gemm_facts *facts,
                             const clmi_tiling *tiling) {
    const int by_element = facts->is_narrow ? tiling->tile_m + tiling->tile_n
                           : tiling->engine->traits & CLMI_TRANSPOSES
                               ? q->along_k[1] * tiling->tile_m + q->along_k[0] * tiling->tile_n
                               : 0;
    const double feeding = (double)clmi_min(tiling->tile_m, q->m) * facts->feeding_ns[1] +
                           (double)clmi_min(tiling->tile_n, q->n) * facts->feeding_ns[0];
    return clmi_larger((double)tiling->tile_m * tiling->tile_n / tiling->rate,
                       clmi_larger(feeding, by_element * clmi_element_copy_ns));
}

/* Tiles wholly beyond the diagonal end at once. */
static clm_int clmi_busy_tiles(const clmi_gemm_question *q, const clmi_tiling *tiling, clm_int tiles) {
    if (q->part == CLMI_WHOLE || tiles == 0)
        return tiles;
    const double side = (double)clmi_max(0, clmi_min(q->m, q->n) - (tiling->tile_m + tiling->tile_n) / 2);
    return (clm_int)((double)tiles * (1 - side * side / (2 * (double)q->m * (double)q->n))) + 1;
}

static clm_int clmi_join_latency(const clmi_tiling *tiling, clm_int splits) {
    return tiling->engine->traits & CLMI_PERSISTS ? splits * CLMI_LONE_JOIN_NS : (clm_int)CLMI_JOIN_NS;
}

/* Nanoseconds. `step` is clmi_step_time. */
static double clmi_estimate_gemm(const clmi_device *device, const clmi_gemm_question *q,
                                 const clmi_gemm_facts *facts, const clmi_gemm_plan *plan, double step) {
    const clmi_tiling *tiling = plan->tiling;
    const clmi_costs *costs = &device->costs;
    const clm_int units = device->compute_units, slices = clmi_ceil_div(q->k, tiling->tile_k);
    const clm_int split_slices = clmi_ceil_div(slices, plan->splits),
                  longest = plan->whole_tiles ? slices : split_slices;
    /* The busiest compute unit has this many groups of each kind. With few, some of its schedulers idle. */
    const clm_int whole = clmi_ceil_div(clmi_busy_tiles(q, tiling, plan->whole_tiles), units),
                  split = clmi_ceil_div(clmi_busy_tiles(q, tiling, plan->split_tiles) * plan->splits, units),
                  groups = whole + split;
    const int lanes = CLMI_SCHEDULERS * device->lanes, group = clmi_tiling_group(tiling);
    const clm_int idle = group < lanes ? clmi_round_up(groups, lanes / group) - groups : 0;
    const int wait = tiling->engine->traits & CLMI_PERSISTS ? 0
                     : facts->is_narrow                     ? CLMI_NS_PER_NARROW_SLICE
                                                            : CLMI_NS_PER_SLICE;
    /* Multiply-adds hide the narrow stores of one group only behind the other groups of its unit. The largest
       tile has no registers left to overlap its activations. */
    const int stalls = q->has_narrow_output && tiling->engine->traits & CLMI_TRANSPOSES;
    const double element_ns =
        (q->has_narrow_output && clmi_is_16_bit(q->output_type)) * clmi_element_store_ns +
        q->activates * (tiling->tile_m > 192 ? 2 : 1) * clmi_activation_ns;
    const double arithmetic =
        step * (double)((whole * slices + split * split_slices + idle * longest) * tiling->tile_k +
                        groups * CLMI_TILE_OVERHEAD_DEPTH) +
        (double)(clmi_ceil_div(groups, tiling->resident) * tiling->latency * (stalls ? 3 : 1) +
                 longest * wait) +
        (double)(groups * tiling->tile_m * tiling->tile_n) * element_ns;
    const int has_second_launch = plan->splits > 1 && !plan->joins;
    const double writing =
                     facts->ns_per_result_byte * (double)(has_second_launch ? plan->splits * facts->sum_size
                                                                            : clmi_size_of(q->output_type)),
                 memory = facts->reading_ns + writing;
    const double time = arithmetic > memory ? arithmetic + memory / (double)CLMI_OVERLAP_LOSS
                                            : memory + arithmetic / (double)CLMI_OVERLAP_LOSS;
    if (has_second_launch)
        return clmi_larger(time + costs->second_kernel_ns + 0.6 * writing, costs->two_launches_ns);
    const clm_int joined_bytes =
        plan->splits * clmi_min(tiling->tile_m, q->m) * clmi_min(tiling->tile_n, q->n) * facts->sum_size;
    const clm_int latency = clmi_join_latency(tiling, plan->splits),
                  join_ns = tiling->engine->traits & CLMI_PERSISTS
                                ? split * (latency + joined_bytes / CLMI_LONE_JOIN_BYTES_PER_NS)
                                : latency + joined_bytes / CLMI_JOIN_BYTES_PER_NS;
    return time + (double)(plan->joins * join_ns);
}

#endif
