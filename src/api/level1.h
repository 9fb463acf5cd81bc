/* Exchanges x and y. A negative increment walks from the far end, as in the reference BLAS. */
CLM_API clm_status clm_sswap(clm_handle h, clm_int n, cl_mem x, size_t x_offset, clm_int incx, cl_mem y,
                             size_t y_offset, clm_int incy);
CLM_API clm_status clm_dswap(clm_handle h, clm_int n, cl_mem x, size_t x_offset, clm_int incx, cl_mem y,
                             size_t y_offset, clm_int incy);
CLM_API clm_status clm_cswap(clm_handle h, clm_int n, cl_mem x, size_t x_offset, clm_int incx, cl_mem y,
                             size_t y_offset, clm_int incy);
CLM_API clm_status clm_zswap(clm_handle h, clm_int n, cl_mem x, size_t x_offset, clm_int incx, cl_mem y,
                             size_t y_offset, clm_int incy);
