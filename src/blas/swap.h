/* swap */

/* With a stride of zero, the reference's loop rotates the other vector through that one element. */
static clm_status clmi_swap(clm_handle h, clm_type type, clm_int n, clmi_vector x, clmi_vector y) {
    const int in_order = x.stride == 0 || y.stride == 0;
    const clmi_recipe recipe = clmi_recipe_for(&clmi_portable_swap_cl, in_order ? "swap_in_order" : "swap",
                                               type, in_order ? 1 : 256);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    if (!kernel)
        return h->status;
    if (x.stride == 0 && y.stride == 0)
        n %= 2;
    const clmi_arg args[] = {clmi_arg_long(n), CLMI_VECTOR_ARGS(x), CLMI_VECTOR_ARGS(y)};
    const clm_int groups = in_order ? 1 : clmi_ceil_div(n, (clm_int)kernel->group * 16 / clmi_size_of(type));
    return clmi_launch(h, kernel, groups, 1, args, CLMI_COUNT(args));
}

CLMI_SHARED clm_status clmi_swap_entry(clm_handle h, const char *routine, clm_type type, clm_int n, cl_mem x,
                                       size_t x_offset, clm_int incx, cl_mem y, size_t y_offset,
                                       clm_int incy) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    const clmi_vector x_view = clmi_check_vector(h, "x", CLMI_READ_WRITE, type, n, x, x_offset, incx);
    const clmi_vector y_view = clmi_check_vector(h, "y", CLMI_READ_WRITE, type, n, y, y_offset, incy);
    if (h->status || n <= 0)
        return h->status;
    return clmi_swap(h, type, n, x_view, y_view);
}

#define CLMI_DEFINE_SWAP(p, T, R, type)                                                                      \
    CLM_API clm_status clm_##p##swap(clm_handle h, clm_int n, cl_mem x, size_t x_offset, clm_int incx,       \
                                     cl_mem y, size_t y_offset, clm_int incy) {                              \
        return clmi_swap_entry(h, __func__, type, n, x, x_offset, incx, y, y_offset, incy);                  \
    }
CLMI_FOR_EACH_TYPE(CLMI_DEFINE_SWAP)
