/* The public Matrix Market functions. */

#ifndef CLMI_SPARSE_MTX_ENTRY_H
#define CLMI_SPARSE_MTX_ENTRY_H

#include <errno.h>

#include "../../core/core.h"
#include "../products/products.h"
#include "api.h"
#include "reader.h"
#include "writer.h"

#ifdef CLMI_WITH_MTX

/* Returns whether the handle is usable. */
CLMI_SHARED int clmi_begin_mtx(clm_handle h, const char *routine, clm_type type, clm_mtx *out) {
    if (out)
        memset(out, 0, sizeof *out);
    if (!clmi_begin_on_host(h, routine))
        return 0;
    if (type != CLM_MTX_OWN_TYPE)
        clmi_check_sparse_type(h, type);
    clmi_check_pointer(h, "out", out);
    return 1;
}

CLM_API clm_status clm_mtx_read(clm_handle h, const void *text, size_t bytes, clm_type type, clm_mtx *out) {
    if (!clmi_begin_mtx(h, __func__, type, out))
        return CLM_ERROR_INVALID_HANDLE;
    if (bytes > 0)
        clmi_check_pointer(h, "text", text);
    if (out)
        clmi_read_mtx(h, NULL, NULL, text, bytes, type, out);
    return h->status;
}

#ifndef CLMAGMA_LITE_NO_STDIO
CLM_API clm_status clm_mtx_read_file(clm_handle h, const char *path, clm_type type, clm_mtx *out) {
    if (!clmi_begin_mtx(h, __func__, type, out))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_pointer(h, "path", path);
    if (h->status || !path || !out)
        return h->status;
    FILE *file = fopen(path, "rb");
    if (!file)
        return clmi_fail(h, CLM_ERROR_FILE, "cannot open %s: %s", path, strerror(errno));
    /* A pipe has no size, and its entries go into an array that grows. */
    long bytes = 0;
    if (fseek(file, 0, SEEK_END) == 0) {
        bytes = ftell(file);
        rewind(file);
    }
    clmi_read_mtx(h, path, file, NULL, (uint64_t)clmi_max(bytes, 0), type, out);
    fclose(file);
    return h->status;
}

CLM_API clm_status clm_mtx_write_file(clm_handle h, const char *path, const clm_mtx *matrix) {
    if (!clmi_begin_on_host(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_pointer(h, "path", path);
    clmi_check_pointer(h, "matrix", matrix);
    if (matrix)
        clmi_check_mtx(h, matrix);
    if (h->status || !path || !matrix)
        return h->status;
    FILE *file = fopen(path, "wb");
    const int is_written = file && clmi_write_mtx(file, matrix);
    if (!file || fclose(file) != 0 || !is_written)
        clmi_fail(h, CLM_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
    return h->status;
}
#endif

CLM_API void clm_mtx_free(clm_mtx *matrix) {
    if (matrix)
        clmi_free_mtx(matrix);
}

CLM_API void clm_mtx_row_ptr(const clm_mtx *matrix, cl_int *row_ptr) {
    if (!matrix || !row_ptr)
        return;
    for (clm_int row = 0, entry = 0; row <= matrix->desc.rows; row++) {
        while (entry < matrix->desc.nnz && matrix->row_idx[entry] < row)
            entry++;
        row_ptr[row] = (cl_int)entry;
    }
}

#endif

#endif
