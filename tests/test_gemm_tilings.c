/* Every row of the tiling tables that the device can run, whether or not the cost model would choose it here:
   edges, triangles, split k and batches. It reaches them through its own copy of the implementation. */

#include "support/gemm_problem.h"

/* Whole tiles, or an edge of any size. */
static clm_int size_around(clm_int tile, clm_int most_tiles) {
    return random_between(0, 2) ? random_between(1, most_tiles * tile + 9)
                                : random_between(1, most_tiles) * tile;
}

/* Returns 0 if the device refuses the kernel's work-group, in which case the library passes it over too. */
static int check_tiling(clm_handle h, const clmi_tiling *tiling, gemm_case g, clm_int splits) {
    char label[64];
    snprintf(label, sizeof label, "%s %d x %d, %lld splits", tiling->engine->entry, tiling->tile_m,
             tiling->tile_n, (long long)splits);
    gemm_prepare(h, &g, label);
    clmi_gemm gemm = problem_of(&g);
    clmi_begin(h, "tiling");
    const clmi_gemm given = gemm;
    clmi_gemm_plan plan = clmi_unsplit_plan(&gemm, tiling);
    /* Half and float operands are realigned where the kernel needs it, and now and then where it does not. */
    for (int is_a = 0; is_a < 2; is_a++) {
        clmi_gemm_question q;
        clmi_pose_question(h, &gemm, &q);
        if ((tiling->engine == &clmi_wgmma && !clmi_wgmma_serves(&q, tiling)) ||
            (type_size(g.type) <= 4 && random_between(0, type_size(g.type) == 2 ? 1 : 5) == 0)) {
            clmi_place_copy(h, &gemm, is_a);
            clmi_realign(h, &given, &gemm, is_a);
            plan.hints |= is_a ? CLMI_A_IS_PADDED : CLMI_B_IS_PADDED;
        }
    }
    plan.splits = splits;
    plan.splits = clmi_ceil_div(g.k, clmi_depth_per_split(g.k, &plan));
    plan.joins = plan.splits > 1 && tiling->engine->traits & CLMI_JOINS &&
                 (tiling->engine != &clmi_fma || random_between(0, 1));
    if (plan.splits > 1) {
        plan.split_tiles = plan.whole_tiles - (plan.joins ? random_between(0, plan.whole_tiles - 1) : 0);
        plan.whole_tiles -= plan.split_tiles;
    }
    const clmi_gemm pass = clmi_leaves_partials(&plan) ? clmi_partial_gemm(&gemm) : gemm;
    const clmi_recipe recipe = clmi_tiling_recipe(h, &pass, tiling);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    const int fits =
        !kernel || tiling->engine->family != &clmi_portable_family || kernel->group <= kernel->group_limit;
    CHECK_OK(h, fits ? clmi_run_plan(h, kernel, &gemm, &plan) : clmi_run_gemm(h, &given));
    gemm_finish(&g);
    return fits;
}

static gemm_case case_for(const clmi_tiling *tiling, clm_type type, int transposes) {
    const int most = test_is_small() ? 1 : 2;
    const clm_int m = size_around(tiling->tile_m, most), n = size_around(tiling->tile_n, most);
    gemm_case g =
        gemm_random(type, m, n, size_around(tiling->tile_k, test_is_small() ? 2 : tiling->stages + 2));
    g.layout = CLM_COL_MAJOR;
    g.trans_a = transposes & 1 ? CLM_CONJ_TRANS : CLM_NO_TRANS;
    g.trans_b = transposes & 2 ? (transposes & 1 ? CLM_TRANS : CLM_CONJ_TRANS) : CLM_NO_TRANS;
    g.batch_count = test_is_small() || random_between(0, 3) ? 1 : 3;
    if (tiling->engine != &clmi_wgmma && random_between(0, 2) == 0)
        g.uplo = (int)random_between(CLM_UPPER, CLM_LOWER);
    /* The edges that wgmma stores in whole vectors. */
    if (tiling->engine->traits & CLMI_PERSISTS && random_between(0, 1)) {
        g.m = clmi_round_up(g.m, 8);
        g.beta = 0;
    }
    if ((tiling->engine == &clmi_mma || tiling->engine == &clmi_wgmma) && type == CLM_FLOAT)
        g.input_epsilon = 0x1p-11L;
    if (tiling->engine == &clmi_split)
        g.input_epsilon = 0x1p-22L;
    return g;
}

/* A GPU builds quickly enough for all four transpositions of every row. A CPU takes them in turn. */
static void check_list(clm_handle h, clmi_tiling_list list, clm_type type) {
    static int turn;
    const int is_cpu = (h->device.info.type & CL_DEVICE_TYPE_CPU) != 0;
    for (int row = 0; row < list.count; row++) {
        const clmi_tiling *tiling = &list.rows[row];
        int fits = tiling->engine->fits(&h->device, tiling, type) &&
                   (!test_is_small() || tiling->tile_m * tiling->tile_n <= 2048);
        const int gpu_cases = tiling->engine->traits & CLMI_PERSISTS ? 9 : 3;
        for (int variant = 0; fits && variant < (is_cpu ? 1 : 4); variant++, turn++)
            for (int i = 0; fits && i < (test_is_small() ? 2 : is_cpu ? 16 : gpu_cases); i++)
                fits = check_tiling(h, tiling, case_for(tiling, type, turn % 4),
                                    i % 3 == 1 ? random_between(2, 5) : 1);
    }
}

/* Level 3 asks for triangles, which the public gemm never does. */
static void check_triangles(clm_handle h, clm_type type) {
    for (int i = 0; i < (test_is_small() ? 1 : 8); i++) {
        const clm_int n = random_between(1, test_is_small() ? 20 : 330);
        gemm_case g = gemm_random(type, n, n, random_between(1, test_is_small() ? 9 : 300));
        g.uplo = (int)random_between(CLM_UPPER, CLM_LOWER);
        gemm_prepare(h, &g, "triangle");
        const clmi_gemm gemm = problem_of(&g);
        clmi_begin(h, "triangle");
        CHECK_OK(h, clmi_run_gemm(h, &gemm));
        gemm_finish(&g);
    }
}

/* Later chips still have the instructions of 7.0 and 7.5. */
static void check_first_tensor_cores(clm_handle h) {
    const int own = h->device.architecture;
    for (h->device.architecture = 70; h->device.architecture <= clmi_min(h->device.compute_capability, 75);
         h->device.architecture += 5)
        check_list(h, CLMI_TILINGS(clmi_nvidia7_half), CLM_HALF);
    h->device.architecture = own;
}

static void check_type(clm_handle h, clm_type type, int allows_tf32) {
    clmi_gemm model;
    memset(&model, 0, sizeof model);
    model.type = type;
    model.math_mode = allows_tf32 ? CLM_MATH_TF32 : CLM_MATH_DEFAULT;
    for (int i = 0; i < CLMI_COUNT(clmi_gemm_variants); i++) {
        const clmi_gemm_variant *row = &clmi_gemm_variants[i];
        if (row->tilings && clmi_may_use(h, row->family) && row->family != &clmi_portable_family)
            check_list(h, row->tilings(&h->device, &model), type);
    }
    if (clmi_may_use(h, &clmi_nvidia_family) && !allows_tf32 && clmi_real_type(type) == CLM_FLOAT &&
        type != CLM_HALF)
        check_list(h, clmi_split_tiling(&model), type);
    if (type == CLM_HALF)
        check_first_tensor_cores(h);
    if (allows_tf32 || type == CLM_HALF)
        return;
    /* Any device can run the tilings that are meant for those with few registers. */
    clmi_device frugal = h->device;
    frugal.has_few_registers = 1;
    check_list(h, clmi_portable_tilings(&h->device, &model), type);
    if (!type_is_complex(type) || !h->device.is_cpu)
        check_list(h, clmi_portable_tilings(&frugal, &model), type);
}

/* `test_gemm_tilings LETTERS` takes only those of the types s, d, c, z, h and t (TF32). */
int main(int argc, char **argv) {
    const char *letters = argc > 1 ? argv[1] : "sdczht";
    clm_handle h = test_open(NULL);
    clm_type types[4];
    for (int t = 0, count = test_types(h, types); t < count; t++)
        if (strchr(letters, type_letter(types[t]))) {
            check_type(h, types[t], 0);
            check_triangles(h, types[t]);
        }
    if (strchr(letters, 'h'))
        check_type(h, CLM_HALF, 0);
    if (strchr(letters, 't'))
        check_type(h, CLM_FLOAT, 1);
    clm_destroy(h);
    return test_finish();
}
