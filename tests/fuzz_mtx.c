/* A libFuzzer target for the Matrix Market reader. Any text must give a sound matrix or a message with a
   line, in memory proportional to the text. The reader uses no device, so the handle here has none. */

#define CLMAGMA_LITE_IMPLEMENTATION
#define CLMAGMA_LITE_STATIC
#include "clmagma_lite.h"

static void insist(int holds) {
    if (!holds)
        abort();
}

static void *allocate_in_proportion(void *text_bytes, size_t bytes) {
    insist(bytes <= sizeof(clmi_mtx_reader) + 50 * *(const size_t *)text_bytes);
    return malloc(bytes);
}

static void check_matrix(const clm_mtx *m) {
    for (clm_int k = 0, last = -1; k < m->desc.nnz; k++) {
        const clm_int row = m->row_idx[k], col = m->col_idx[k];
        insist(row >= 0 && row < m->desc.rows && col >= 0 && col < m->desc.cols);
        insist(row * m->desc.cols + col > last);
        last = row * m->desc.cols + col;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    struct clm_handle_s handle = {0};
    handle.queue = (cl_command_queue)&handle;
    handle.settings.allocate = allocate_in_proportion;
    handle.settings.release = clmi_default_release;
    handle.settings.user = &bytes;
    clm_mtx m;
    const clm_status status =
        clm_mtx_read(&handle, data, bytes, bytes % 2 ? CLM_MTX_OWN_TYPE : CLM_COMPLEX_FLOAT, &m);
    if (status == CLM_OK)
        check_matrix(&m);
    else
        insist(status == CLM_ERROR_FILE_FORMAT && !m.values && strstr(clm_last_message(&handle), "line "));
    clm_mtx_free(&m);
    clmi_clear_failure(&handle);
    return 0;
}
