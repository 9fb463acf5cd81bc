/* A cost model that chooses the tiling, and how many ways to split k, for any shape. */

/* The wgmma kernel keeps two tensor maps for each compute unit in scratch memory. */
enum { CLMI_TENSOR_MAP_BYTES = 128, CLMI_TENSOR_MAP_ROOM = 1 << 16 };

typedef struct clmi_gemm_plan {
    const clmi_tiling *tiling; /* NULL if none is left */
    clm_int splits;
} clmi_gemm_plan;

static clm_int clmi_tile_count(const clmi_gemm *gemm, const clmi_tiling *tiling) {
    return clmi_ceil_div(gemm->m, tiling->tile_m) * clmi_ceil_div(gemm->n, tiling->tile_n) *
           gemm->batch_count;
}

/* The kernels number their tiles in 32 bits. Bulk copies take 32-bit coordinates, and wgmma takes TF32 only
   along k. */
static int clmi_tiling_serves(const clmi_gemm *gemm, const clmi_tiling *tiling) {
    if (clmi_tile_count(gemm, tiling) > INT_MAX)
        return 0;
    if (tiling->engine != CLMI_WGMMA)
        return 1;
    if (clmi_max(clmi_max(gemm->m, gemm->n), gemm->k) > INT_MAX / 2)
        return 0;
    return clmi_is_16_bit(gemm->type) ||
           (clmi_is_aligned_along_k(gemm, 1) && clmi_is_aligned_along_k(gemm, 0));
}

static clm_int clmi_depth_per_split(const clmi_gemm *gemm, const clmi_tiling *tiling, clm_int splits) {
    return clmi_round_up(clmi_ceil_div(gemm->k, splits), tiling->tile_k);
}

/* Partial sums have columns that begin on 16 bytes. */
static clm_int clmi_partials_ld(const clmi_gemm *gemm) {
    return clmi_round_up(gemm->m, 4);
}

/* What the model takes to be the same for all tilings. */
enum {
    CLMI_TILE_OVERHEAD_DEPTH = 16, /* a tile's start and end cost as much as this much more of k */
    CLMI_NS_PER_DEPTH = 6,         /* the wait for each slice, which only splitting k shortens */
    CLMI_BYTES_PER_UNIT_NS = 22,   /* a compute unit's share of the memory bandwidth */
    CLMI_REDUCTION_NS = 2500,      /* a second kernel */
    CLMI_TWO_LAUNCHES_NS = 10000,  /* below this, the host cannot launch two kernels as fast as they run */
    CLMI_WARPS_AT_ONCE = 4         /* a unit's schedulers: fewer warps than this take as long */
};

static double clmi_larger(double a, double b) {
    return a > b ? a : b;
}

/* Nanoseconds for each unit of k. The FMA kernel transposes lines along k as it copies them, element by
   element, and in a small or thin tile that takes longer than the arithmetic. */
static double clmi_step_time(const clmi_gemm *gemm, const clmi_tiling *tiling) {
    double copying = 0;
    for (int is_a = 0; is_a < 2 && tiling->engine == CLMI_FMA; is_a++) {
        const clmi_gemm_lines lines = clmi_gemm_lines_of(gemm, is_a);
        if (lines.along_k)
            copying += (is_a ? tiling->tile_m : tiling->tile_n) *
                       (clmi_gemm_lines_are_aligned(&lines, gemm->type) ? 0.16 : 0.2);
    }
    return clmi_larger((double)tiling->tile_m * tiling->tile_n / tiling->rate, copying);
}

/* Nanoseconds, on a GPU made of the H100's compute units. Only the order of the results matters. */
static double clmi_estimate_gemm(const clmi_device *device, const clmi_gemm *gemm, const clmi_tiling *tiling,
                                 clm_int splits) {
    const double m = (double)gemm->m, n = (double)gemm->n, k = (double)gemm->k;
    const double depth = (double)clmi_depth_per_split(gemm, tiling, splits);
    const int warps = tiling->warps_m * tiling->warps_n;
    clm_int groups = clmi_tile_count(gemm, tiling) * splits;
    if (gemm->part != CLMI_WHOLE) {
        /* Tiles wholly beyond the diagonal end at once. */
        const double side =
            (double)clmi_max(0, clmi_min(gemm->m, gemm->n) - (tiling->tile_m + tiling->tile_n) / 2);
        groups = (clm_int)((double)groups * (1 - side * side / (2 * m * n))) + 1;
    }
    const clm_int per_unit = clmi_ceil_div(groups, device->compute_units);
    const double paid_groups = (double)clmi_round_up(per_unit, clmi_ceil_div(CLMI_WARPS_AT_ONCE, warps));
    /* The kernels for 16 bits and wgmma have slices deep enough to hide the wait. */
    const int waits = !clmi_is_16_bit(gemm->type) && tiling->engine != CLMI_WGMMA;
    const double arithmetic =
        paid_groups * clmi_step_time(gemm, tiling) * (depth + CLMI_TILE_OVERHEAD_DEPTH) +
        (double)(clmi_ceil_div(per_unit, tiling->resident) * tiling->latency) +
        (waits ? depth * CLMI_NS_PER_DEPTH : 0);
    const double ns_per_byte = (double)gemm->batch_count / (CLMI_BYTES_PER_UNIT_NS * device->compute_units);
    const clm_type written = splits > 1 ? clmi_scalar_type(gemm->type) : gemm->output_type;
    const double writing = m * n * (double)splits * clmi_size_of(written) * ns_per_byte,
                 memory = (m + n) * k * clmi_size_of(gemm->type) * ns_per_byte + writing;
    /* The two overlap, but not perfectly. */
    const double time = arithmetic > memory ? arithmetic + memory / 8 : memory + arithmetic / 8;
    return splits == 1 ? time : clmi_larger(time + CLMI_REDUCTION_NS + writing * 1.2, CLMI_TWO_LAUNCHES_NS);
}

/* `excluded` has a bit for each row whose kernel turned out to be unusable. */
static clmi_gemm_plan clmi_plan_gemm(clm_handle h, const clmi_gemm *gemm, clmi_tiling_list list,
                                     unsigned excluded) {
    const clm_int partial_count = clmi_partials_ld(gemm) * gemm->n * gemm->batch_count;
    const clm_int room = clmi_min(clmi_scratch_room(h) - CLMI_TENSOR_MAP_ROOM, INT_MAX) /
                         clmi_size_of(clmi_scalar_type(gemm->type));
    clmi_gemm_plan best = {NULL, 1};
    double least = 0;
    /* A product that costs no more than its launch is not worth weighing: it takes the last row that fits. */
    const int is_trivial = gemm->batch_count == 1 && clmi_max(gemm->m, gemm->n) <= 128 && gemm->k <= 64;
    for (int i = list.count - 1; i >= 0 && !(is_trivial && best.tiling); i--) {
        const clmi_tiling *tiling = &list.rows[i];
        const clm_int tiles = clmi_tile_count(gemm, tiling);
        if (excluded >> i & 1 || !clmi_tiling_fits(&h->device, tiling, gemm->type) ||
            !clmi_tiling_serves(gemm, tiling))
            continue;
        const clm_int most = clmi_min(room / partial_count, gemm->k / (4 * (clm_int)tiling->tile_k));
        /* The candidates are the splits that just fill each compute unit with 1, 2, 3... groups. */
        for (clm_int splits = 1, tries = 0; splits == 1 || (splits <= most && tries < 10); tries++) {
            const double time = clmi_estimate_gemm(&h->device, gemm, tiling, splits);
            if (!best.tiling || time < least) {
                least = time;
                best.tiling = tiling;
                best.splits = clmi_ceil_div(gemm->k, clmi_depth_per_split(gemm, tiling, splits));
            }
            const clm_int units = h->device.compute_units,
                          next = clmi_ceil_div((splits + 1) * tiles, units) * units / tiles;
            splits = splits < most ? clmi_min(next, most) : next;
        }
    }
    return best;
}
