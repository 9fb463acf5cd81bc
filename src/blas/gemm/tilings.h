/* The tiled gemm kernels, and the tile sizes that each is built with. */

typedef enum clmi_engine { CLMI_TILED, CLMI_FMA, CLMI_MMA, CLMI_MMA16, CLMI_WGMMA } clmi_engine;

static const struct {
    const clmi_source *source;
    const char *entry;
} clmi_engines[] = {{&clmi_portable_gemm_tiled_cl, "gemm_tiled"},
                    {&clmi_nvidia_gemm_fma_cl, "gemm_fma"},
                    {&clmi_nvidia_gemm_mma_cl, "gemm_mma"},
                    {&clmi_nvidia_gemm_mma16_cl, "gemm_mma16"},
                    {&clmi_nvidia_gemm_wgmma_cl, "gemm_wgmma"}};

typedef struct clmi_tiling {
    clmi_engine engine;
    int tile_m, tile_n, tile_k, step_k, warps_m, warps_n, stages;
    int resident;    /* groups that a compute unit holds at once */
    int busy, alone; /* a unit's multiply-adds per nanosecond with that many groups, and with one */
} clmi_tiling;

static const clmi_tiling clmi_portable_4_byte[] = {{CLMI_TILED, 128, 128, 8, 1, 2, 2, 2, 2, 180, 150},
                                                   {CLMI_TILED, 64, 64, 8, 1, 2, 2, 2, 5, 130, 60},
                                                   {CLMI_TILED, 32, 16, 8, 1, 1, 1, 2, 16, 70, 10}};
static const clmi_tiling clmi_portable_8_byte[] = {{CLMI_TILED, 64, 64, 8, 1, 2, 2, 2, 3, 90, 60},
                                                   {CLMI_TILED, 16, 16, 8, 1, 1, 1, 2, 16, 40, 6}};
static const clmi_tiling clmi_portable_16_byte[] = {{CLMI_TILED, 64, 32, 8, 1, 2, 2, 2, 3, 25, 20},
                                                    {CLMI_TILED, 16, 8, 4, 1, 1, 1, 2, 16, 12, 2}};
static const clmi_tiling clmi_nvidia_float[] = {{CLMI_FMA, 128, 64, 16, 1, 2, 2, 3, 4, 195, 160},
                                                {CLMI_FMA, 64, 64, 16, 1, 2, 2, 3, 5, 150, 90},
                                                {CLMI_FMA, 32, 32, 16, 1, 1, 2, 3, 12, 110, 30}};
static const clmi_tiling clmi_nvidia_complex_float[] = {{CLMI_FMA, 128, 64, 8, 1, 2, 2, 3, 2, 50, 45},
                                                        {CLMI_FMA, 32, 32, 8, 1, 2, 2, 3, 8, 35, 15}};
static const clmi_tiling clmi_nvidia_double[] = {{CLMI_MMA, 128, 128, 16, 8, 2, 4, 4, 1, 230, 230},
                                                 {CLMI_MMA, 64, 64, 16, 8, 2, 2, 3, 3, 200, 150},
                                                 {CLMI_MMA, 32, 32, 16, 8, 2, 2, 3, 7, 110, 50}};
static const clmi_tiling clmi_nvidia_complex_double[] = {{CLMI_MMA, 128, 64, 8, 4, 4, 2, 4, 1, 56, 56},
                                                         {CLMI_MMA, 32, 32, 8, 4, 2, 2, 3, 5, 45, 25}};
static const clmi_tiling clmi_nvidia_tf32[] = {{CLMI_MMA, 128, 128, 16, 8, 2, 2, 4, 2, 700, 500},
                                               {CLMI_MMA, 64, 64, 16, 8, 2, 2, 4, 4, 400, 200}};
static const clmi_tiling clmi_nvidia_16_bit[] = {{CLMI_WGMMA, 256, 128, 64, 16, 1, 9, 4, 1, 2700, 2700},
                                                 {CLMI_MMA16, 128, 128, 32, 16, 2, 2, 4, 2, 1500, 1100},
                                                 {CLMI_MMA16, 64, 64, 32, 16, 2, 2, 4, 5, 900, 400}};

typedef struct clmi_tiling_list {
    const clmi_tiling *rows;
    int count;
} clmi_tiling_list;

static clmi_tiling_list clmi_list_of(const clmi_tiling *rows, int count) {
    const clmi_tiling_list list = {rows, count};
    return list;
}

#define CLMI_TILINGS(table) clmi_list_of(table, CLMI_COUNT(table))

static clmi_tiling_list clmi_portable_tilings(const clmi_gemm *gemm) {
    const int size = clmi_size_of(gemm->type);
    return size <= 4   ? CLMI_TILINGS(clmi_portable_4_byte)
           : size == 8 ? CLMI_TILINGS(clmi_portable_8_byte)
                       : CLMI_TILINGS(clmi_portable_16_byte);
}

/* Only the data-centre chips have fast double-precision tensor cores. The others keep the portable kernel,
   whose multiply-adds are all that they have. */
static clmi_tiling_list clmi_nvidia_tilings(const clmi_device *device, const clmi_gemm *gemm) {
    const int capability = device->compute_capability;
    if (clmi_is_double(gemm->type) && capability != 80 && capability != 90 && capability != 100)
        return clmi_list_of(NULL, 0);
    switch (gemm->type) {
    case CLM_FLOAT:
        return gemm->allows_tf32 ? CLMI_TILINGS(clmi_nvidia_tf32) : CLMI_TILINGS(clmi_nvidia_float);
    case CLM_DOUBLE:
        return CLMI_TILINGS(clmi_nvidia_double);
    case CLM_COMPLEX_FLOAT:
        return CLMI_TILINGS(clmi_nvidia_complex_float);
    case CLM_COMPLEX_DOUBLE:
        return CLMI_TILINGS(clmi_nvidia_complex_double);
    default:
        return CLMI_TILINGS(clmi_nvidia_16_bit);
    }
}

CLMI_INLINE int clmi_tiling_group(const clmi_tiling *tiling) {
    return 32 * tiling->warps_m * tiling->warps_n;
}

/* With the larger of the paddings that the kernels' layouts have. */
static clm_int clmi_tiling_local_bytes(const clmi_tiling *tiling, clm_type type) {
    const clm_int outer = tiling->tile_m + tiling->tile_n;
    if (tiling->engine == CLMI_TILED || tiling->engine == CLMI_FMA)
        return (outer * clmi_size_of(clmi_scalar_type(type)) + 32) * tiling->tile_k * tiling->stages;
    const clm_int size = clmi_size_of(type);
    return clmi_max(outer * size * (tiling->tile_k + (size == 2 ? 8 : 4)),
                    (outer * size + 64) * tiling->tile_k) *
           tiling->stages;
}

/* NVIDIA's driver reports 48 KiB of local memory. That a kernel may declare more is undocumented, and known
   only of compute capability 9.0, as is the change of target that wgmma needs. */
static int clmi_tiling_fits(const clmi_device *device, const clmi_tiling *tiling, clm_type type) {
    if (tiling->engine != CLMI_TILED && device->compute_capability == 90)
        return 1;
    /* 128 sums in each work-item would spill on GPUs with fewer registers than NVIDIA's. */
    const int sum_bytes =
        tiling->tile_m * tiling->tile_n / clmi_tiling_group(tiling) * clmi_size_of(clmi_scalar_type(type));
    return tiling->engine != CLMI_WGMMA && clmi_tiling_local_bytes(tiling, type) <= device->local_bytes &&
           clmi_tiling_group(tiling) <= device->group_limit &&
           (sum_bytes <= 256 || device->compute_capability);
}
