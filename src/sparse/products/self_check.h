/* The first use of an NVIDIA sparse kernel multiplies a matrix of small integers, whose product is exact. */

/* `takes_shares` is NULL for the scatter kernel, which gets the matrix as COO. */
static int clmi_check_sparse_kernel(clm_handle h, const clmi_kernel *kernel, const void *takes_shares) {
    enum { ROW_PTR = 0, ROW_IDX = 3, COL_IDX = 7, STARTS = 11, X = 4, Y = 7, WANTED = 9, NUMBERS = 11 };
    static const cl_int indices[] = {0, 1, 4, /**/ 0, 1, 1, 1, /**/ 2, 0, 1, 1, /**/ 0, 0, 2, 4};
    static const signed char numbers[2][NUMBERS] = {{1, 2, 3, 4, /**/ 1, 2, 4, /**/ 1, 0, /**/ 5, 16},
                                                    {5, 1, 2, 3, /**/ 0, 0, 0, /**/ 0, 1, /**/ 20, 12}};
    const clm_type type = kernel->recipe.type;
    const size_t size = (size_t)clmi_size_of(type);
    const int parts = 1 + clmi_is_complex(type);
    char image[NUMBERS * sizeof(clm_complex_double)];
    for (int i = 0; i < NUMBERS * parts; i++)
        clmi_store_small_integer(type, image, i, numbers[i % parts][i / parts]);
    cl_mem index_buffer = clmi_create_buffer(h, sizeof indices, indices);
    cl_mem number_buffer = clmi_create_buffer(h, sizeof image, image);

    const clmi_vector values = {number_buffer, 0, 1}, x = {number_buffer, X, 1}, y = {number_buffer, Y, 1};
    const clmi_sparse_arrays a = {type,
                                  2,
                                  3,
                                  4,
                                  0,
                                  values,
                                  {index_buffer, takes_shares ? ROW_PTR : ROW_IDX, 1},
                                  {index_buffer, COL_IDX, 1}};
    const clmi_sparse_product product =
        clmi_vector_product(CLM_NO_TRANS, clmi_scalar_d(1), x, clmi_scalar_d(1), y);
    const clmi_arg shares[] = {clmi_arg_int(1),       clmi_arg_int(6),       clmi_arg_buffer(index_buffer),
                               clmi_arg_long(STARTS), clmi_arg_buffer(NULL), clmi_arg_long(0),
                               clmi_arg_int(0)};
    const clmi_arg one_coo_round[] = {clmi_arg_int(0), clmi_arg_int(1)};
    clmi_launch_sparse(h, kernel, 1, &a, &product, takes_shares ? shares : one_coo_round,
                       takes_shares ? CLMI_COUNT(shares) : CLMI_COUNT(one_coo_round));
    clmi_read_bytes(h, number_buffer, sizeof image, image);
    clmi_release_buffer(index_buffer);
    clmi_release_buffer(number_buffer);
    return memcmp(image + Y * size, image + WANTED * size, 2 * size) == 0;
}

/* The kernel from the NVIDIA source where that can be had, else from the recipe's own. */
CLMI_SHARED const clmi_kernel *clmi_ptx_or_portable(clm_handle h, const clmi_recipe *portable,
                                                    const clmi_source *nvidia, int takes_shares) {
    clmi_recipe fast = *portable;
    fast.source = nvidia;
    const clmi_kernel *kernel =
        h->settings.family == CLMI_NVIDIA
            ? clmi_try_fast_kernel(h, &fast, clmi_check_sparse_kernel, takes_shares ? &fast : NULL)
            : NULL;
    return kernel ? kernel : clmi_get_kernel(h, portable);
}
