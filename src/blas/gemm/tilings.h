/* The tiled gemm kernels, and the tile sizes that each is built with. */

typedef enum clmi_engine { CLMI_TILED, CLMI_FMA, CLMI_MMA, CLMI_MMA16, CLMI_WGMMA } clmi_engine;

static const struct {
    const clmi_source *source;
    const char *entry;
} clmi_engines[] = {{&clmi_blas_gemm_tiled_cl, "gemm_tiled"},
                    {&clmi_blas_gemm_nvidia_fma_cl, "gemm_fma"},
                    {&clmi_blas_gemm_nvidia_mma_cl, "gemm_mma"},
                    {&clmi_blas_gemm_nvidia_mma16_cl, "gemm_mma16"},
                    {&clmi_blas_gemm_nvidia_wgmma_cl, "gemm_wgmma"}};

/* The last three were fitted to timings on an H100. docs/performance.md says how. */
typedef struct clmi_tiling {
    clmi_engine engine;
    int tile_m, tile_n, tile_k, step_k, warps_m, warps_n, stages;
    int resident; /* groups that a compute unit holds at once */
    int rate;     /* a unit's multiply-adds per nanosecond */
    int latency;  /* nanoseconds lost each time that it starts a new set of groups */
} clmi_tiling;

/* Each table goes from large tiles to small ones, and ends with the one that is quickest to build. A float
   work-item holds at most 8 x 8 sums: 8 x 16 is no faster, and takes twice as long to build. */
/* clang-format off */
static const clmi_tiling clmi_portable_4_byte[] = {
    {CLMI_TILED, 128, 128, 16,  1, 2, 4, 2,   1,  196, 2500},
    {CLMI_TILED, 128,  64,  8,  1, 2, 2, 2,   4,  180, 1000},
    {CLMI_TILED,  64,  64,  8,  1, 2, 2, 2,   5,  160,  500},
    {CLMI_TILED,  32,  16,  8,  1, 1, 1, 2,  23,  110,  100}};
static const clmi_tiling clmi_portable_8_byte[] = {
    {CLMI_TILED,  64,  64,  8,  1, 2, 2, 2,   3,   90, 1000},
    {CLMI_TILED,  16,  16,  8,  1, 1, 1, 2,  23,   45,  100}};
static const clmi_tiling clmi_portable_16_byte[] = {
    {CLMI_TILED,  64,  32,  8,  1, 2, 2, 2,   3,   24, 1000},
    {CLMI_TILED,  16,   8,  4,  1, 1, 1, 2,  23,   12,  100}};

static const clmi_tiling clmi_nvidia_float[] = {
    {CLMI_FMA,   128, 128, 16,  1, 2, 4, 3,   2,  205, 1400},
    {CLMI_FMA,   128,  64, 16,  1, 2, 2, 3,   4,  200, 1000},
    {CLMI_FMA,    64,  64, 16,  1, 2, 2, 3,   6,  186,   50},
    {CLMI_FMA,   128,  16, 16,  1, 4, 1, 4,   6,  171,  700},
    {CLMI_FMA,    16, 128, 16,  1, 1, 4, 3,   7,  165,   50},
    {CLMI_FMA,    64,  32, 16,  1, 2, 2, 4,   8,  169,  140},
    {CLMI_FMA,    32,  32, 16,  1, 1, 1, 2,  24,  174,  125},
    {CLMI_FMA,    32,  32, 16,  1, 1, 2, 3,  16,  161,   70}};
static const clmi_tiling clmi_nvidia_complex_float[] = {
    {CLMI_FMA,    64,  64,  8,  1, 1, 4, 3,   3,   50,  800},
    {CLMI_FMA,    32,  32, 16,  1, 2, 2, 3,   7,   44,  200}};
static const clmi_tiling clmi_nvidia_double[] = {
    {CLMI_MMA,   128, 128, 16,  4, 2, 4, 4,   1,  254, 3400},
    {CLMI_MMA,   128,  64, 16,  4, 2, 2, 4,   2,  233, 1550},
    {CLMI_MMA,    64,  64, 16,  4, 2, 2, 3,   4,  211,  830},
    {CLMI_MMA,    64,  64,  8,  4, 2, 2, 3,   4,  190,  830}, /* within 48 KiB */
    {CLMI_MMA,    64,  32, 16,  4, 2, 2, 4,   4,  188, 1000},
    {CLMI_MMA,    64,  16, 16,  4, 2, 1, 4,   5,  130,  880},
    {CLMI_MMA,    16,  64, 16,  4, 1, 2, 4,   4,  120,  970},
    {CLMI_MMA,    16,  16,  8,  4, 1, 1, 2,  32,   61,   30},
    {CLMI_MMA,    32,  32, 16,  4, 2, 2, 3,   7,  137,  420}};
static const clmi_tiling clmi_nvidia_complex_double[] = {
    {CLMI_MMA,    64,  64,  8,  4, 2, 2, 4,   2,   59, 1500},
    {CLMI_MMA,    64,  32,  8,  4, 2, 2, 3,   3,   56, 1000},
    {CLMI_MMA,    32,  32,  8,  4, 2, 2, 3,   5,   52,  500}};
static const clmi_tiling clmi_nvidia_tf32[] = {
    {CLMI_WGMMA, 256, 128, 32,  8, 1, 9, 4,   1, 1800, 5100},
    {CLMI_WGMMA, 128, 128, 32,  8, 1, 9, 6,   1, 1615, 2100},
    {CLMI_MMA,   128, 128, 32,  8, 2, 2, 3,   2,  655, 1830},
    {CLMI_MMA,    64,  64, 16,  8, 2, 2, 4,   5,  305,   50}};
static const clmi_tiling clmi_nvidia_16_bit[] = {
    {CLMI_WGMMA, 256, 128, 64, 16, 1, 9, 4,   1, 3440, 1500}, /* two warpgroups and a producer warp */
    {CLMI_WGMMA, 128, 128, 64, 16, 1, 9, 6,   1, 3100,  870},
    {CLMI_MMA16, 128,  64, 32, 16, 2, 2, 3,   3,  950, 1300},
    {CLMI_MMA16,  64,  64, 32, 16, 2, 2, 4,   5,  665,   50},
    {CLMI_MMA16,  32,  32, 32, 16, 2, 2, 3,  12,  290,   50}};
/* clang-format on */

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
    return tiling->engine != CLMI_WGMMA && clmi_tiling_local_bytes(tiling, type) <= device->local_bytes &&
           clmi_tiling_group(tiling) <= device->group_limit;
}
