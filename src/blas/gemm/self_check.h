/* The first use of an NVIDIA gemm kernel multiplies matrices of -1, 0 and 1, whose product is exact in every
   type, and compares the bits with the host's. The shape has a whole tile, edges, and a short last slice. */

typedef struct clmi_gemm_check {
    const clmi_gemm *model; /* gives the types, the layouts and the conjugation */
    const clmi_tiling *tiling;
} clmi_gemm_check;

static int clmi_check_entry(int operand, clm_int outer, clm_int depth, int part) {
    const uint32_t hash = (uint32_t)(((outer * 1024 + depth) * 2 + operand) * 2 + part) * 2654435761U;
    return (int)(((hash ^ hash >> 15) * 2246822519U >> 20) % 3) - 1;
}

/* Writes real number `index` of an array. */
static void clmi_store_small_integer(clm_type type, char *array, clm_int index, int value) {
    const double as_double = value;
    const float as_float = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &as_float, sizeof bits);
    const uint32_t half_magnitude = value ? ((bits & 0x7fffffff) - (112U << 23)) >> 13 : 0;
    const uint16_t as_16_bits =
        (uint16_t)(type == CLM_HALF ? (bits >> 16 & 0x8000) | half_magnitude : bits >> 16);
    if (clmi_is_16_bit(type))
        memcpy(array + 2 * index, &as_16_bits, 2);
    else if (clmi_is_double(type))
        memcpy(array + 8 * index, &as_double, 8);
    else
        memcpy(array + 4 * index, &as_float, 4);
}

/* Makes A or B, as an outer x k view, and keeps its entries in `entries`: real parts, then imaginary ones. */
static clmi_matrix clmi_make_check_operand(clm_handle h, const clmi_gemm *gemm, int is_a, int along_k,
                                           signed char *entries, char *image) {
    const int parts = 1 + clmi_is_complex(gemm->type),
              conjugate = is_a ? gemm->a.conjugate : gemm->b.conjugate;
    const clm_int outer = is_a ? gemm->m : gemm->n, k = gemm->k;
    clmi_matrix view = {NULL, 0, along_k ? k : 1, along_k ? 1 : outer, conjugate};
    for (clm_int i = 0; i < outer * k * parts; i++) {
        const int part = (int)(i / (outer * k)), value = clmi_check_entry(is_a, i / k % outer, i % k, part);
        entries[i] = (signed char)(part && conjugate ? -value : value);
        clmi_store_small_integer(gemm->type, image,
                                 clmi_block(view, i / k % outer, i % k).offset * parts + part, value);
    }
    view.buffer = clmi_create_buffer(h, (uint64_t)(outer * k * clmi_size_of(gemm->type)), image);
    return view;
}

static int clmi_small_dot(const signed char *x, const signed char *y, clm_int n) {
    int sum = 0;
    for (clm_int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

static void clmi_expect_product(const clmi_gemm *gemm, const signed char *a, const signed char *b,
                                char *image) {
    const clm_int m = gemm->m, n = gemm->n, k = gemm->k;
    for (clm_int i = 0; i < m * n; i++) {
        const signed char *row = a + i % m * k, *col = b + i / m * k;
        if (clmi_is_complex(gemm->type)) {
            clmi_store_small_integer(gemm->type, image, 2 * i,
                                     clmi_small_dot(row, col, k) -
                                         clmi_small_dot(row + m * k, col + n * k, k));
            clmi_store_small_integer(gemm->type, image, 2 * i + 1,
                                     clmi_small_dot(row, col + n * k, k) +
                                         clmi_small_dot(row + m * k, col, k));
        } else {
            clmi_store_small_integer(gemm->output_type, image, i, clmi_small_dot(row, col, k));
        }
    }
}

static int clmi_check_gemm_kernel(clm_handle h, const clmi_kernel *kernel, const void *context) {
    const clmi_gemm_check *check = (const clmi_gemm_check *)context;
    const clmi_gemm_plan plan = {check->tiling, 1};
    const clm_int m = plan.tiling->tile_m + 8, n = plan.tiling->tile_n + 8,
                  k = (clm_int)plan.tiling->tile_k * (plan.tiling->stages + 1) + 8;
    const clm_int a_entries = 2 * m * k, b_entries = 2 * n * k,
                  c_bytes = m * n * clmi_size_of(check->model->output_type);
    const clm_int image_bytes = clmi_max(2 * c_bytes, clmi_max(m, n) * k * clmi_size_of(check->model->type));
    char *image = (char *)clmi_allocate(h, (size_t)(image_bytes + a_entries + b_entries));
    if (!image)
        return 0;
    signed char *a = (signed char *)image + image_bytes, *b = a + a_entries;
    clmi_gemm gemm = clmi_gemm_of(check->model->type, m, n, k, clmi_scalar_d(1), check->model->a,
                                  check->model->b, clmi_scalar_d(0), check->model->c);
    gemm.output_type = check->model->output_type;
    gemm.a = clmi_make_check_operand(h, &gemm, 1, clmi_gemm_lines_of(check->model, 1).along_k, a, image);
    gemm.b = clmi_transposed(
        clmi_make_check_operand(h, &gemm, 0, clmi_gemm_lines_of(check->model, 0).along_k, b, image));
    memset(image, 0xff, (size_t)c_bytes);
    gemm.c = clmi_column_major(clmi_create_buffer(h, (uint64_t)c_bytes, image), 0, m);
    if (!clmi_launch_tiles(h, kernel, &gemm, plan))
        clmi_cl(
            h,
            clEnqueueReadBuffer(h->queue, gemm.c.buffer, CL_TRUE, 0, (size_t)c_bytes, image, 0, NULL, NULL),
            "clEnqueueReadBuffer");
    clmi_expect_product(&gemm, a, b, image + c_bytes);
    const int is_right = memcmp(image, image + c_bytes, (size_t)c_bytes) == 0;
    clmi_release_buffer(gemm.a.buffer);
    clmi_release_buffer(gemm.b.buffer);
    clmi_release_buffer(gemm.c.buffer);
    clmi_release(h, image);
    return is_right;
}
