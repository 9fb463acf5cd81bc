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

static clm_int clmi_depth_per_split(const clmi_gemm *gemm, const clmi_tiling *tiling, clm_int splits) {
    return clmi_round_up(clmi_ceil_div(gemm->k, splits), tiling->tile_k);
}

/* Partial sums have columns that begin on 16 bytes. */
static clm_int clmi_partials_ld(const clmi_gemm *gemm) {
    return clmi_round_up(gemm->m, 4);
}

/* Nanoseconds, on the GPU whose rates the tilings hold. Only the order of the results matters. */
static double clmi_estimate_gemm(const clmi_device *device, const clmi_gemm *gemm, const clmi_tiling *tiling,
                                 clm_int splits) {
    const double size = clmi_size_of(gemm->type), area = (double)tiling->tile_m * tiling->tile_n;
    const double work = area * (double)clmi_depth_per_split(gemm, tiling, splits);
    clm_int groups = clmi_tile_count(gemm, tiling) * splits;
    if (gemm->part != CLMI_WHOLE)
        groups = groups / 2 +
                 clmi_ceil_div(clmi_min(gemm->m, gemm->n), 2 * clmi_min(tiling->tile_m, tiling->tile_n)) *
                     splits * gemm->batch_count;
    const clm_int per_unit = clmi_ceil_div(groups, device->compute_units),
                  rounds = clmi_ceil_div(per_unit, tiling->resident);
    const double last = (double)(per_unit - (rounds - 1) * tiling->resident) * work / tiling->busy;
    double time = (double)(rounds - 1) * tiling->resident * work / tiling->busy +
                  (last > work / tiling->alone ? last : work / tiling->alone);
    time += (double)rounds * 1500 + (double)per_unit * area * size / 60;
    if (splits > 1)
        time += 5000 +
                (double)splits * (double)gemm->m * (double)gemm->n * (double)gemm->batch_count * size / 1500;
    return time;
}

/* `excluded` has a bit for each row whose kernel turned out to be unusable. */
static clmi_gemm_plan clmi_plan_gemm(clm_handle h, const clmi_gemm *gemm, clmi_tiling_list list,
                                     unsigned excluded) {
    const clm_int partial_count = clmi_partials_ld(gemm) * gemm->n * gemm->batch_count;
    const clm_int room = clmi_min(clmi_scratch_room(h) - CLMI_TENSOR_MAP_ROOM, INT_MAX) /
                         clmi_size_of(clmi_scalar_type(gemm->type));
    clmi_gemm_plan best = {NULL, 1};
    double least = 0;
    for (int i = 0; i < list.count; i++) {
        const clmi_tiling *tiling = &list.rows[i];
        const clm_int tiles = clmi_tile_count(gemm, tiling);
        if (excluded >> i & 1 || !clmi_tiling_fits(&h->device, tiling, gemm->type) || tiles > INT_MAX)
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
