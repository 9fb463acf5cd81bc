/* The CSR product: a plan divides the matrix into shares, and kernels follow it. See csr_shares.cl. */

enum {
    CLMI_CSR_GROUP = 128,
    CLMI_CSR_PER_ITEM = 7,
    CLMI_CSR_SERIAL_SHARE = 16384, /* steps: about 200 KiB of a double matrix */
    CLMI_CSR_SHORT_ROW = 32,       /* entries that one work-item sums without help */
    CLMI_CSR_MAX_WIDTH = 4096      /* columns in one launch */
};

typedef struct clmi_csr_plan {
    int is_serial;  /* for the cpu family's kernel */
    int capacity;   /* the most steps that the kernel takes in a share */
    int whole_rows; /* no row is split between shares */
    clm_int longest_row, stride, share_count;
    clmi_vector starts;
} clmi_csr_plan;

/* Sets *is_serial to 0 if the cpu family's kernel cannot be had. */
CLMI_SHARED const clmi_kernel *clmi_csr_kernel(clm_handle h, int *is_serial, clm_type type, clm_int width) {
    clmi_recipe recipe = clmi_recipe_for(&clmi_cpu_csr_serial_cl, "csr_serial", type, 1);
    const clmi_kernel *kernel = *is_serial ? clmi_try_fast_kernel(h, &recipe, NULL, NULL) : NULL;
    if (kernel)
        return kernel;
    *is_serial = 0;
    recipe = clmi_recipe_for(&clmi_portable_csr_balanced_cl, "csr_balanced", type, CLMI_CSR_GROUP);
    recipe.local_bytes_per_item = (CLMI_CSR_PER_ITEM + 2) * clmi_size_of(type);
    clmi_define(&recipe, "PER_ITEM", CLMI_CSR_PER_ITEM);
    clmi_define(&recipe, "SEVERAL_COLUMNS", width > 1);
    return clmi_get_kernel(h, &recipe);
}

CLMI_SHARED const clmi_kernel *clmi_seam_kernel(clm_handle h, const char *entry, clm_type type) {
    clmi_recipe recipe =
        clmi_recipe_for(&clmi_portable_csr_seams_cl, entry, type, h->device.is_cpu ? 1 : 256);
    recipe.local_bytes_per_item = clmi_size_of(type) + 3 * (int)sizeof(cl_int);
    return clmi_get_kernel(h, &recipe);
}

CLMI_INLINE int clmi_share_capacity(const clmi_kernel *kernel, int is_serial) {
    return is_serial ? CLMI_CSR_SERIAL_SHARE : kernel->group * CLMI_CSR_PER_ITEM - 1;
}

/* All of a plan but its `starts`. Give nnz for a longest row that is not known. */
CLMI_SHARED clmi_csr_plan clmi_plan_csr(clm_handle h, const clmi_sparse_arrays *a, clm_int longest_row) {
    clmi_csr_plan plan = {h->settings.family == CLMI_CPU, 0, 0, longest_row, 1, 0, {NULL, 0, 1}};
    const clmi_kernel *kernel = clmi_csr_kernel(h, &plan.is_serial, a->type, 1);
    if (!kernel)
        return plan;
    plan.capacity = clmi_share_capacity(kernel, plan.is_serial);
    plan.whole_rows = longest_row <= plan.capacity / 8;
    plan.stride = plan.capacity - (plan.whole_rows ? longest_row : 0);
    plan.share_count = clmi_ceil_div(a->rows + a->nnz, plan.stride);
    return plan;
}

CLMI_INLINE clm_int clmi_starts_length(const clmi_csr_plan *plan) {
    return 2 * (plan->share_count + 1);
}

CLMI_SHARED void clmi_launch_shares(clm_handle h, const clmi_kernel *kernel, clm_int groups_x,
                                    clm_int groups_y, const clmi_sparse_arrays *a,
                                    const clmi_sparse_product *product, const clmi_csr_plan *plan,
                                    clmi_vector carries, const int *flag) {
    const clmi_arg args[] = {clmi_arg_int((int)plan->share_count), clmi_arg_int((int)plan->stride),
                             CLMI_ARRAY_ARGS(plan->starts), CLMI_ARRAY_ARGS(carries),
                             clmi_arg_int(flag ? *flag : 0)};
    clmi_launch_sparse(h, kernel, groups_x, groups_y, a, product, args, CLMI_COUNT(args) - !flag);
}

/* Fills the plan's `starts`. */
CLMI_SHARED void clmi_find_shares(clm_handle h, const clmi_sparse_arrays *a, const clmi_csr_plan *plan) {
    const clmi_kernel *kernel = clmi_seam_kernel(h, "find_shares", a->type);
    const clmi_vector no_carries = {NULL, 0, 1};
    if (kernel)
        clmi_launch_shares(h, kernel, clmi_ceil_div(plan->share_count + 1, kernel->group), 1, a, NULL, plan,
                           no_carries, &plan->whole_rows);
}

/* About four entries to a lane. Several columns keep the work-items busy with one lane. */
CLMI_SHARED void clmi_multiply_by_rows(clm_handle h, const clmi_sparse_arrays *a,
                                       const clmi_sparse_product *product) {
    clmi_recipe recipe = clmi_recipe_for(&clmi_portable_csr_rows_cl, "csr_rows", a->type, CLMI_CSR_GROUP);
    recipe.local_bytes_per_item = clmi_size_of(a->type);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return;
    int lane_bits = 0;
    while (product->width == 1 && 2 << lane_bits <= clmi_min(kernel->group, 32) &&
           a->rows * (4 << lane_bits) < a->nnz)
        lane_bits++;
    const clmi_arg arg = clmi_arg_int(lane_bits);
    clmi_launch_sparse(h, kernel, clmi_ceil_div(a->rows * product->width << lane_bits, kernel->group), 1, a,
                       product, &arg, 1);
    clmi_credit_kernel(h, kernel);
}

static void clmi_multiply_by_shares(clm_handle h, const clmi_kernel *kernel, const clmi_sparse_arrays *a,
                                    const clmi_csr_plan *plan, const clmi_sparse_product *product) {
    const int has_long_rows = plan->longest_row > CLMI_CSR_SHORT_ROW;
    const clm_int mark = clmi_scratch_mark(h);
    clmi_vector carries = {NULL, 0, 1};
    const clmi_kernel *adder = NULL;
    if (!plan->whole_rows && plan->share_count > 1) {
        carries = clmi_scratch_take(h, a->type, 2 * plan->share_count * product->width);
        adder = clmi_seam_kernel(h, "add_carries", a->type);
    }
    clmi_launch_shares(h, kernel, plan->share_count, 1, a, product, plan, carries, &has_long_rows);
    if (adder)
        clmi_launch_shares(h, adder, clmi_ceil_div(plan->share_count, adder->group), product->width, a,
                           product, plan, carries, NULL);
    clmi_credit_kernel(h, kernel);
    clmi_scratch_rewind(h, mark);
}

/* Takes as many columns at a time as there is room for carries. */
CLMI_SHARED void clmi_multiply_csr(clm_handle h, const clmi_sparse_arrays *a, const clmi_csr_plan *plan,
                                   const clmi_sparse_product *product) {
    const clm_int room = plan->whole_rows
                             ? (clm_int)CLMI_CSR_MAX_WIDTH
                             : clmi_scratch_room(h) / clmi_size_of(a->type) / (2 * plan->share_count);
    const int across_columns =
        !plan->is_serial && plan->whole_rows && product->width >= 4 && product->x.col_stride == 1;
    int is_serial = plan->is_serial;
    clmi_sparse_product part = *product;
    for (clm_int done = 0; done < product->width && !h->status; done += part.width) {
        part.width = clmi_min(product->width - done, clmi_min(clmi_max(room, 1), CLMI_CSR_MAX_WIDTH));
        part.x = clmi_block(product->x, 0, done);
        part.y = clmi_block(product->y, 0, done);
        const clmi_kernel *kernel =
            across_columns || room == 0 ? NULL : clmi_csr_kernel(h, &is_serial, a->type, part.width);
        /* The kernel for several columns may have got a smaller work-group than the plan counts on. */
        if (kernel && clmi_share_capacity(kernel, is_serial) >= plan->capacity)
            clmi_multiply_by_shares(h, kernel, a, plan, &part);
        else
            clmi_multiply_by_rows(h, a, &part);
    }
}
