/* The public buffer helpers. */

#ifndef CLMI_CORE_QUEUE_BUFFER_FUNCTIONS_H
#define CLMI_CORE_QUEUE_BUFFER_FUNCTIONS_H

#include "../base/checks.h"
#include "../base/failure.h"
#include "../base/memory.h"
#include "../base/parameters.h"
#include "../base/state.h"
#include "../base/types.h"
#include "buffers.h"
#include "transfers.h"

CLM_API void clm_free(cl_mem buffer) {
    clmi_release_buffer(buffer);
}

CLM_API clm_status clm_read_scalar(clm_handle h, clm_type type, cl_mem buffer, size_t offset, void *value) {
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_enum(h, "type", type, CLM_FLOAT, CLM_INT64, "a clm_type");
    if (h->status)
        return h->status;
    const size_t size = (size_t)clmi_size_of(type);
    clmi_check_span(h, "buffer", CLMI_UNUSED, type, buffer, offset, 1, "one element");
    clmi_check_pointer(h, "value", value);
    clmi_read_bytes(h, buffer, (clm_int)(offset * size), (clm_int)size, value);
    return h->status;
}

CLM_API clm_status clm_alloc_pinned(clm_handle h, size_t bytes, cl_mem *buffer, void **host) {
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_pointer(h, "buffer", buffer);
    clmi_check_pointer(h, "host", host);
    if (!buffer || !host)
        return h->status;
    cl_int code = CL_INVALID_BUFFER_SIZE;
    *host = NULL;
    *buffer = bytes > PTRDIFF_MAX / 2
                  ? NULL
                  : clCreateBuffer(h->context, CL_MEM_ALLOC_HOST_PTR, bytes + !bytes, NULL, &code);
    if (code == CL_SUCCESS)
        *host = clEnqueueMapBuffer(h->queue, *buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes + !bytes,
                                   0, NULL, NULL, &code);
    if (code == CL_SUCCESS)
        return CLM_OK;
    clmi_release_buffer(*buffer);
    *buffer = NULL;
    return clmi_fail(h, code, "could not pin %.0f bytes: %s", (double)bytes, clm_status_name(code));
}

CLM_API clm_status clm_free_pinned(clm_handle h, cl_mem buffer, void *host) {
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    if (buffer && clmi_before_command(h))
        clmi_after_command(h, clEnqueueUnmapMemObject(h->queue, buffer, host, 0, NULL, NULL),
                           "clEnqueueUnmapMemObject");
    if (!h->status)
        clmi_release_buffer(buffer);
    return h->status;
}

#define CLMI_DEFINE_ALLOC(name, type)                                                                        \
    CLM_API clm_status name(clm_handle h, clm_int count, cl_mem *buffer) {                                   \
        return clmi_alloc_entry(h, __func__, type, count, buffer);                                           \
    }
CLMI_DEFINE_ALLOC(clm_salloc, CLM_FLOAT)
CLMI_DEFINE_ALLOC(clm_dalloc, CLM_DOUBLE)
CLMI_DEFINE_ALLOC(clm_calloc, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_ALLOC(clm_zalloc, CLM_COMPLEX_DOUBLE)
CLMI_DEFINE_ALLOC(clm_halloc, CLM_HALF)
CLMI_DEFINE_ALLOC(clm_ialloc, CLM_INT32)
CLMI_DEFINE_ALLOC(clm_lalloc, CLM_INT64)

#define CLMI_DEFINE_FILL(name, type)                                                                         \
    CLM_API clm_status name(clm_handle h, clm_int n, CLMI_ELEMENT(type) value, CLMI_VECTOR_PARAMETERS(x)) {  \
        return clmi_fill_buffer_entry(h, __func__, type, n, &value, CLMI_PASS_VECTOR(x));                    \
    }
CLMI_DEFINE_FILL(clm_sfill, CLM_FLOAT)
CLMI_DEFINE_FILL(clm_dfill, CLM_DOUBLE)
CLMI_DEFINE_FILL(clm_cfill, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_FILL(clm_zfill, CLM_COMPLEX_DOUBLE)
CLMI_DEFINE_FILL(clm_hfill, CLM_HALF)
CLMI_DEFINE_FILL(clm_ifill, CLM_INT32)
CLMI_DEFINE_FILL(clm_lfill, CLM_INT64)

#define CLMI_DEFINE_SET_VECTOR(name, type, route)                                                            \
    CLM_API clm_status name(clm_handle h, clm_int n, const CLMI_ELEMENT(type) * x, clm_int incx,             \
                            CLMI_VECTOR_PARAMETERS(y)) {                                                     \
        return clmi_move_vector_entry(h, __func__, type, route, n, x, 0, incx, CLMI_PASS_VECTOR(y));         \
    }
CLMI_DEFINE_SET_VECTOR(clm_sset_vector, CLM_FLOAT, CLMI_SET)
CLMI_DEFINE_SET_VECTOR(clm_dset_vector, CLM_DOUBLE, CLMI_SET)
CLMI_DEFINE_SET_VECTOR(clm_cset_vector, CLM_COMPLEX_FLOAT, CLMI_SET)
CLMI_DEFINE_SET_VECTOR(clm_zset_vector, CLM_COMPLEX_DOUBLE, CLMI_SET)
CLMI_DEFINE_SET_VECTOR(clm_hset_vector, CLM_HALF, CLMI_SET)
CLMI_DEFINE_SET_VECTOR(clm_iset_vector, CLM_INT32, CLMI_SET)
CLMI_DEFINE_SET_VECTOR(clm_lset_vector, CLM_INT64, CLMI_SET)
CLMI_DEFINE_SET_VECTOR(clm_sset_vector_async, CLM_FLOAT, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_VECTOR(clm_dset_vector_async, CLM_DOUBLE, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_VECTOR(clm_cset_vector_async, CLM_COMPLEX_FLOAT, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_VECTOR(clm_zset_vector_async, CLM_COMPLEX_DOUBLE, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_VECTOR(clm_hset_vector_async, CLM_HALF, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_VECTOR(clm_iset_vector_async, CLM_INT32, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_VECTOR(clm_lset_vector_async, CLM_INT64, CLMI_SET_ASYNC)

#define CLMI_DEFINE_GET_VECTOR(name, type, route)                                                            \
    CLM_API clm_status name(clm_handle h, clm_int n, CLMI_VECTOR_PARAMETERS(x), CLMI_ELEMENT(type) * y,      \
                            clm_int incy) {                                                                  \
        return clmi_move_vector_entry(h, __func__, type, route, n, CLMI_PASS_VECTOR(x), y, 0, incy);         \
    }
CLMI_DEFINE_GET_VECTOR(clm_sget_vector, CLM_FLOAT, CLMI_GET)
CLMI_DEFINE_GET_VECTOR(clm_dget_vector, CLM_DOUBLE, CLMI_GET)
CLMI_DEFINE_GET_VECTOR(clm_cget_vector, CLM_COMPLEX_FLOAT, CLMI_GET)
CLMI_DEFINE_GET_VECTOR(clm_zget_vector, CLM_COMPLEX_DOUBLE, CLMI_GET)
CLMI_DEFINE_GET_VECTOR(clm_hget_vector, CLM_HALF, CLMI_GET)
CLMI_DEFINE_GET_VECTOR(clm_iget_vector, CLM_INT32, CLMI_GET)
CLMI_DEFINE_GET_VECTOR(clm_lget_vector, CLM_INT64, CLMI_GET)
CLMI_DEFINE_GET_VECTOR(clm_sget_vector_async, CLM_FLOAT, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_VECTOR(clm_dget_vector_async, CLM_DOUBLE, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_VECTOR(clm_cget_vector_async, CLM_COMPLEX_FLOAT, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_VECTOR(clm_zget_vector_async, CLM_COMPLEX_DOUBLE, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_VECTOR(clm_hget_vector_async, CLM_HALF, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_VECTOR(clm_iget_vector_async, CLM_INT32, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_VECTOR(clm_lget_vector_async, CLM_INT64, CLMI_GET_ASYNC)

#define CLMI_DEFINE_COPY_VECTOR(name, type)                                                                  \
    CLM_API clm_status name(clm_handle h, clm_int n, CLMI_VECTOR_PARAMETERS(x), CLMI_VECTOR_PARAMETERS(y)) { \
        return clmi_move_vector_entry(h, __func__, type, CLMI_COPY, n, CLMI_PASS_VECTOR(x),                  \
                                      CLMI_PASS_VECTOR(y));                                                  \
    }
CLMI_DEFINE_COPY_VECTOR(clm_scopy_vector, CLM_FLOAT)
CLMI_DEFINE_COPY_VECTOR(clm_dcopy_vector, CLM_DOUBLE)
CLMI_DEFINE_COPY_VECTOR(clm_ccopy_vector, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_COPY_VECTOR(clm_zcopy_vector, CLM_COMPLEX_DOUBLE)
CLMI_DEFINE_COPY_VECTOR(clm_hcopy_vector, CLM_HALF)
CLMI_DEFINE_COPY_VECTOR(clm_icopy_vector, CLM_INT32)
CLMI_DEFINE_COPY_VECTOR(clm_lcopy_vector, CLM_INT64)

#define CLMI_DEFINE_SET_MATRIX(name, type, route)                                                            \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_int m, clm_int n,                           \
                            const CLMI_ELEMENT(type) * a, clm_int lda, CLMI_MATRIX_PARAMETERS(b)) {          \
        return clmi_move_matrix_entry(h, __func__, type, route, layout, m, n, a, 0, lda, b, b_offset, ldb);  \
    }
CLMI_DEFINE_SET_MATRIX(clm_sset_matrix, CLM_FLOAT, CLMI_SET)
CLMI_DEFINE_SET_MATRIX(clm_dset_matrix, CLM_DOUBLE, CLMI_SET)
CLMI_DEFINE_SET_MATRIX(clm_cset_matrix, CLM_COMPLEX_FLOAT, CLMI_SET)
CLMI_DEFINE_SET_MATRIX(clm_zset_matrix, CLM_COMPLEX_DOUBLE, CLMI_SET)
CLMI_DEFINE_SET_MATRIX(clm_hset_matrix, CLM_HALF, CLMI_SET)
CLMI_DEFINE_SET_MATRIX(clm_iset_matrix, CLM_INT32, CLMI_SET)
CLMI_DEFINE_SET_MATRIX(clm_lset_matrix, CLM_INT64, CLMI_SET)
CLMI_DEFINE_SET_MATRIX(clm_sset_matrix_async, CLM_FLOAT, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_MATRIX(clm_dset_matrix_async, CLM_DOUBLE, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_MATRIX(clm_cset_matrix_async, CLM_COMPLEX_FLOAT, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_MATRIX(clm_zset_matrix_async, CLM_COMPLEX_DOUBLE, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_MATRIX(clm_hset_matrix_async, CLM_HALF, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_MATRIX(clm_iset_matrix_async, CLM_INT32, CLMI_SET_ASYNC)
CLMI_DEFINE_SET_MATRIX(clm_lset_matrix_async, CLM_INT64, CLMI_SET_ASYNC)

#define CLMI_DEFINE_GET_MATRIX(name, type, route)                                                            \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_int m, clm_int n,                           \
                            CLMI_MATRIX_PARAMETERS(a), CLMI_ELEMENT(type) * b, clm_int ldb) {                \
        return clmi_move_matrix_entry(h, __func__, type, route, layout, m, n, a, a_offset, lda, b, 0, ldb);  \
    }
CLMI_DEFINE_GET_MATRIX(clm_sget_matrix, CLM_FLOAT, CLMI_GET)
CLMI_DEFINE_GET_MATRIX(clm_dget_matrix, CLM_DOUBLE, CLMI_GET)
CLMI_DEFINE_GET_MATRIX(clm_cget_matrix, CLM_COMPLEX_FLOAT, CLMI_GET)
CLMI_DEFINE_GET_MATRIX(clm_zget_matrix, CLM_COMPLEX_DOUBLE, CLMI_GET)
CLMI_DEFINE_GET_MATRIX(clm_hget_matrix, CLM_HALF, CLMI_GET)
CLMI_DEFINE_GET_MATRIX(clm_iget_matrix, CLM_INT32, CLMI_GET)
CLMI_DEFINE_GET_MATRIX(clm_lget_matrix, CLM_INT64, CLMI_GET)
CLMI_DEFINE_GET_MATRIX(clm_sget_matrix_async, CLM_FLOAT, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_MATRIX(clm_dget_matrix_async, CLM_DOUBLE, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_MATRIX(clm_cget_matrix_async, CLM_COMPLEX_FLOAT, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_MATRIX(clm_zget_matrix_async, CLM_COMPLEX_DOUBLE, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_MATRIX(clm_hget_matrix_async, CLM_HALF, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_MATRIX(clm_iget_matrix_async, CLM_INT32, CLMI_GET_ASYNC)
CLMI_DEFINE_GET_MATRIX(clm_lget_matrix_async, CLM_INT64, CLMI_GET_ASYNC)

#define CLMI_DEFINE_COPY_MATRIX(name, type)                                                                  \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_int m, clm_int n,                           \
                            CLMI_MATRIX_PARAMETERS(a), CLMI_MATRIX_PARAMETERS(b)) {                          \
        return clmi_move_matrix_entry(h, __func__, type, CLMI_COPY, layout, m, n, a, a_offset, lda, b,       \
                                      b_offset, ldb);                                                        \
    }
CLMI_DEFINE_COPY_MATRIX(clm_scopy_matrix, CLM_FLOAT)
CLMI_DEFINE_COPY_MATRIX(clm_dcopy_matrix, CLM_DOUBLE)
CLMI_DEFINE_COPY_MATRIX(clm_ccopy_matrix, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_COPY_MATRIX(clm_zcopy_matrix, CLM_COMPLEX_DOUBLE)
CLMI_DEFINE_COPY_MATRIX(clm_hcopy_matrix, CLM_HALF)
CLMI_DEFINE_COPY_MATRIX(clm_icopy_matrix, CLM_INT32)
CLMI_DEFINE_COPY_MATRIX(clm_lcopy_matrix, CLM_INT64)

#endif
