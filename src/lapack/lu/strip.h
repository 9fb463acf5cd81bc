/* The innermost step of LU: one work-group factors a strip of a few columns. kernels/lu_common.cl has a
 * picture. */

/* Row and column numbers, and the views, are those of the whole matrices. */
typedef struct clmi_lu {
    clm_int m;
    clmi_batch a;
    clmi_pivots pivots;
    clmi_vector infos;
} clmi_lu;

/* Factors columns top .. top + width - 1, within a block of the columns first_col .. end_col - 1. */
static void clmi_launch_lu_strip(clm_handle h, const clmi_kernel *kernel, const clmi_lu *lu, clm_int top,
                                 clm_int width, clm_int first_col, clm_int end_col) {
    const clmi_batch a = clmi_blocks(lu->a, top, top);
    const clmi_arg args[] = {clmi_arg_int((int)(lu->m - top)),
                             clmi_arg_int((int)width),
                             clmi_arg_int((int)(top - first_col)),
                             clmi_arg_int((int)(end_col - top - width)),
                             clmi_arg_int((int)top),
                             CLMI_BATCH_ARGS(a),
                             clmi_arg_buffer(lu->pivots.first.buffer),
                             clmi_arg_long(lu->pivots.first.offset),
                             clmi_arg_long(lu->pivots.step),
                             clmi_arg_buffer(lu->infos.buffer),
                             clmi_arg_long(lu->infos.offset)};
    clmi_launch(h, kernel, a.count, args, CLMI_COUNT(args));
}

typedef struct clmi_strip_shape {
    clm_type type;
    int rows, width;
} clmi_strip_shape;

/* The self-check's factors: small multiples of a power of two, so that all arithmetic is exact. */
static double clmi_sample_factor(int row, int col) {
    return row == col ? 4 : row < col ? (row + 2 * col) % 5 - 2 : 0.25 * ((3 * row + col) % 7 - 3);
}

/* An element of L U, with a last column that lies to the right of the strip. */
static double clmi_sample_product(int row, int col, int width) {
    double sum = 0;
    for (int k = 0; k <= row && k <= col && k < width; k++)
        sum += (k == row ? 1 : clmi_sample_factor(row, k)) * clmi_sample_factor(k, col);
    return sum;
}

static void clmi_store_sample(clm_type type, char *elements, size_t index, double value) {
    const clmi_arg element = clmi_arg_scalar(type, clmi_scalar_d(value));
    memcpy(elements + index * element.size, &element.value, element.size);
}

static int clmi_equals_sample(clm_type type, const char *elements, size_t index, double value) {
    clmi_arg element = clmi_arg_scalar(type, clmi_scalar_d(0));
    memcpy(&element.value, elements + index * element.size, element.size);
    return clmi_is_double(type) ? element.value.f64[0] == value : element.value.f32[0] == value;
}

/* Factors an L U whose top rows were exchanged with the bottom ones, and expects L and U back. */
static int clmi_check_lu_strip(clm_handle h, const clmi_kernel *kernel, const void *context) {
    const clmi_strip_shape *shape = (const clmi_strip_shape *)context;
    const int rows = shape->rows, width = shape->width, count = rows * (width + 1);
    const size_t bytes = (size_t)count * (size_t)clmi_size_of(shape->type);
    char *elements = (char *)clmi_allocate(h, bytes);
    if (!elements)
        return 0;
    for (int i = 0; i < count; i++) {
        const int row = i % rows, source = row < width || row >= rows - width ? rows - 1 - row : row;
        clmi_store_sample(shape->type, elements, (size_t)i, clmi_sample_product(source, i / rows, width));
    }
    cl_mem buffer = clmi_create_buffer(h, bytes, elements);
    const clmi_pivots pivots = {clmi_scratch_take(h, CLM_INT32, width), 0};
    const clmi_lu lu = {rows, clmi_single(shape->type, clmi_column_major(buffer, 0, rows)), pivots,
                        clmi_scratch_take(h, CLM_INT32, 1)};
    clmi_launch_lu_strip(h, kernel, &lu, 0, width, 0, width + 1);
    int is_right =
        !h->status &&
        !clmi_cl(h, clEnqueueReadBuffer(h->queue, buffer, CL_TRUE, 0, bytes, elements, 0, NULL, NULL),
                 "clEnqueueReadBuffer");
    for (int i = 0; i < count && is_right; i++) {
        const int row = i % rows, col = i / rows;
        is_right = clmi_equals_sample(shape->type, elements, (size_t)i,
                                      col < width || row < width ? clmi_sample_factor(row, col)
                                                                 : clmi_sample_product(row, col, width));
    }
    clmi_release_buffer(buffer);
    clmi_release(h, elements);
    return is_right;
}

/* The kernel that holds the strip on the chip, if it fits: the taller, the narrower. A work-item has 256
   bytes of registers for it, and as much local memory where large local arrays are known to work. */
static const clmi_kernel *clmi_nvidia_lu_strip(clm_handle h, clm_type type, clm_int rows, int *width) {
    const int group = rows <= 32 ? 32 : rows <= 128 ? 128 : 512;
    int slots = 1;
    while (slots <= 32 && (clm_int)slots * group < rows)
        slots *= 2;
    const int in_registers = (int)clmi_min(256 / (slots * clmi_size_of(type)), rows <= 8 ? 8 : 32);
    if (slots > 32 || in_registers == 0)
        return NULL;
    const int may_spill = slots > 1 && in_registers <= 8 && h->device.compute_capability == 90;
    const clmi_strip_shape shape = {type, slots * group, may_spill ? 2 * in_registers : in_registers};
    clmi_recipe recipe = clmi_recipe_for(&clmi_lapack_lu_nvidia_strip_cl, "lu_strip", type, group);
    recipe.group_is_fixed = 1;
    clmi_define(&recipe, "SLOTS", slots);
    clmi_define(&recipe, "WIDTH", shape.width);
    clmi_define(&recipe, "SPILT", shape.width - in_registers);
    *width = shape.width;
    return clmi_try_fast_kernel(h, &recipe, clmi_check_lu_strip, &shape);
}

/* Sets *width to the most columns that the kernel should be given. */
static const clmi_kernel *clmi_lu_strip_kernel(clm_handle h, clm_type type, clm_int rows, int *width) {
    const clmi_kernel *kernel =
        h->settings.family == CLMI_NVIDIA ? clmi_nvidia_lu_strip(h, type, rows, width) : NULL;
    if (kernel)
        return kernel;
    const int is_short = rows <= 128;
    clmi_recipe recipe = clmi_recipe_for(&clmi_lapack_lu_strip_cl, "lu_strip", type,
                                         clmi_cooperative_group(h, is_short ? 32 : 256));
    recipe.local_bytes_per_item = (int)(sizeof(cl_double) + sizeof(cl_int));
    *width = clmi_runs_as_loops(h) ? 32 : 8;
    return clmi_get_kernel(h, &recipe);
}
