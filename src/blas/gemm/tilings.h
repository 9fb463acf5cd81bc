/* An engine is a tiled gemm kernel, and a tiling is one set of sizes that it is built with. */

#ifndef CLMI_BLAS_GEMM_TILINGS_H
#define CLMI_BLAS_GEMM_TILINGS_H

#include "../../core/core.h"
#include "problem.h"
#include "question.h"

typedef struct clmi_tiling clmi_tiling;

/* The first tiles take all of k, and the others a split of it each. */
typedef struct clmi_gemm_plan {
    const clmi_tiling *tiling; /* NULL if none is left */
    clm_int splits, whole_tiles, split_tiles;
    int joins; /* the kernel itself adds up the splits' sums, and not a second launch */
    int hints; /* from a family's own code to its engines, which alone know their meaning */
    double ns; /* by the cost model */
} clmi_gemm_plan;

typedef struct clmi_engine clmi_engine;

struct clmi_engine {
    const clmi_family *family;
    const clmi_source *source;
    const char *entry;
    int (*fits)(const clmi_device *device, const clmi_tiling *tiling, clm_type type);
    int (*serves)(const clmi_gemm_question *q, const clmi_tiling *tiling); /* NULL if it serves all */
    /* Adds what the kernel needs beyond the definitions that all get. May be NULL. */
    void (*define)(clm_handle h, const clmi_gemm *gemm, const clmi_tiling *tiling, clmi_recipe *recipe);
    /* Launches the kernel for the gemm, with the engine's own arguments. */
    void (*launch)(clm_handle h, const clmi_kernel *kernel, const clmi_gemm *gemm,
                   const clmi_gemm_plan *plan);
    int traits;
};

enum {
    CLMI_JOINS = 1,      /* it can add up the splits of k within its launch */
    CLMI_PERSISTS = 2,   /* each compute unit has one group, which loops over tiles */
    CLMI_TRANSPOSES = 4, /* element by element, as it copies lines that run along k */
    CLMI_OWN_LAYOUT = 8  /* it reads operands that it has rearranged, so one program serves all layouts */
};

struct clmi_tiling {
    const clmi_engine *engine;
    int tile_m, tile_n, tile_k, warps_m, warps_n, stages;
    /* docs/architecture.md says where these come from. */
    int rate;     /* a unit's multiply-adds per nanosecond */
    int latency;  /* nanoseconds lost each time that it starts a new set of groups */
    int resident; /* groups that a compute unit holds at once */
    int margin;   /* nanoseconds that it must gain, so that programs do not wait for builds that gain them
                     little */
};

/* The columns of a table. It goes from large tiles to small ones, and ends with the quickest to build. */
#define CLMI_TILE(m, n, k) m, n, k
#define CLMI_WARPS(m, n) m, n
#define CLMI_STAGES(count) count
#define CLMI_COST(rate, latency, resident) rate, latency, resident, 0
#define CLMI_RARE(rate, latency, resident) rate, latency, resident, 8000

/* The planner marks unusable rows in the bits of an unsigned int. */
enum { CLMI_MAX_TILINGS = 32, CLMI_WARP_ITEMS = 32 };

typedef struct clmi_tiling_list {
    const clmi_tiling *rows;
    int count;
} clmi_tiling_list;

static clmi_tiling_list clmi_list_of(const clmi_tiling *rows, int count) {
    const clmi_tiling_list list = {rows, count};
    return list;
}

#define CLMI_TILINGS(table) clmi_list_of(table, CLMI_COUNT(table))

CLMI_INLINE int clmi_tiling_group(const clmi_tiling *tiling) {
    return CLMI_WARP_ITEMS * tiling->warps_m * tiling->warps_n;
}

CLMI_SHARED int clmi_group_fits(const clmi_device *device, const clmi_tiling *tiling, clm_int local_bytes) {
    return local_bytes <= device->local_bytes && clmi_tiling_group(tiling) <= device->group_limit;
}

/* For the engines that multiply with fma_block.cl, which pads each slice. */
CLMI_SHARED int clmi_fma_block_fits(const clmi_device *device, const clmi_tiling *tiling, clm_type type) {
    const clm_int slice_bytes =
        (clm_int)(tiling->tile_m + tiling->tile_n) * clmi_size_of(clmi_scalar_type(type)) + 32;
    return clmi_group_fits(device, tiling, slice_bytes * tiling->tile_k * tiling->stages);
}

#endif
