/* Small arrays travel together, padding included, in one transfer each way, and only the elements that the
   device changed are written back: a stray write shows, and the rows of one matrix can be separate operands.
   A large array has a buffer of its own, and travels without its padding. */

#include "staging.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL_BYTES = 1 << 17, ALIGNMENT = 64, BUNDLE_BYTES = STAGE_MOST_ARRAYS * SMALL_BYTES };

typedef struct kept_buffer {
    cl_mem buffer;
    size_t bytes;
} kept_buffer;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    int is_created;
    clm_status creation;
    clm_handle handle;
    kept_buffer bundle, large[STAGE_MOST_ARRAYS];
    size_t bundle_used;
    char sent[BUNDLE_BYTES], received[BUNDLE_BYTES];
} device;

stage_array stage_matrix(stage_mode mode, clm_type type, clm_layout layout, clm_int rows, clm_int cols,
                         const void *host, clm_int ld) {
    static const size_t sizes[] = {
        [CLM_FLOAT] = 4, [CLM_DOUBLE] = 8,   [CLM_COMPLEX_FLOAT] = 8, [CLM_COMPLEX_DOUBLE] = 16,
        [CLM_HALF] = 2,  [CLM_BFLOAT16] = 2, [CLM_INT32] = 4,         [CLM_INT64] = 8};
    const stage_array array = {.mode = host && rows > 0 && cols > 0 ? mode : STAGE_UNUSED,
                               .element_size = sizes[type],
                               .length = layout == CLM_ROW_MAJOR ? cols : rows,
                               .lines = layout == CLM_ROW_MAJOR ? rows : cols,
                               .pitch = ld,
                               .host = (void *)host};
    return array;
}

stage_array stage_vector(stage_mode mode, clm_type type, clm_int n, const void *host, clm_int increment) {
    const clm_int distinct = increment == 0 && n > 0 ? 1 : n;
    return stage_matrix(mode, type, CLM_COL_MAJOR, 1, distinct, host, llabs(increment));
}

stage_array stage_scalar(stage_mode mode, clm_type type, const void *host) {
    return stage_vector(mode, type, 1, host, 1);
}

static size_t extent_bytes(const stage_array *array) {
    return (size_t)((array->lines - 1) * array->pitch + array->length) * array->element_size;
}

static int is_bundled(const stage_array *array) {
    return array->mode != STAGE_UNUSED && extent_bytes(array) <= SMALL_BYTES;
}

static int is_large(const stage_array *array) {
    return array->mode != STAGE_UNUSED && !is_bundled(array);
}

static void check(stage_call *call, cl_int code, const char *action, size_t bytes) {
    if (code == CL_SUCCESS || call->status)
        return;
    call->status = code;
    snprintf(call->message, sizeof call->message, "%s %zu bytes failed with %s on %s", action, bytes,
             clm_status_name(code), clm_device_name(call->handle));
}

static cl_mem reserve(stage_call *call, kept_buffer *kept, size_t bytes) {
    if (kept->bytes < bytes && !call->status) {
        cl_int code = CL_SUCCESS;
        if (kept->buffer)
            clReleaseMemObject(kept->buffer);
        kept->buffer = clCreateBuffer(clm_context(call->handle), CL_MEM_READ_WRITE, bytes, NULL, &code);
        kept->bytes = kept->buffer ? bytes : 0;
        check(call, code, "allocating", bytes);
    }
    return kept->buffer;
}

static void transfer(stage_call *call, int is_upload, cl_mem buffer, void *host, size_t bytes) {
    cl_command_queue queue = clm_queue(call->handle);
    /* The bundle stays as it is until the call has ended, so its upload need not block. */
    const cl_bool blocks = host != device.sent;
    if (bytes > 0 && !call->status)
        check(call,
              is_upload ? clEnqueueWriteBuffer(queue, buffer, blocks, 0, bytes, host, 0, NULL, NULL)
                        : clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL),
              "copying", bytes);
}

static void transfer_large(stage_call *call, int is_upload, const stage_array *array) {
    cl_command_queue queue = clm_queue(call->handle);
    const size_t origin[3] = {0, 0, 0}, pitch = (size_t)array->pitch * array->element_size;
    const size_t region[3] = {(size_t)array->length * array->element_size, (size_t)array->lines, 1};
    if (array->pitch == array->length || array->lines == 1)
        transfer(call, is_upload, array->buffer, array->host, extent_bytes(array));
    else if (!call->status)
        check(call,
              is_upload ? clEnqueueWriteBufferRect(queue, array->buffer, CL_TRUE, origin, origin, region,
                                                   pitch, 0, pitch, 0, array->host, 0, NULL, NULL)
                        : clEnqueueReadBufferRect(queue, array->buffer, CL_TRUE, origin, origin, region,
                                                  pitch, 0, pitch, 0, array->host, 0, NULL, NULL),
              "copying", region[0] * region[1]);
}

static void upload(stage_call *call) {
    device.bundle_used = 0;
    for (int i = 0; i < call->array_count; i++) {
        stage_array *array = &call->arrays[i];
        if (is_bundled(array)) {
            array->buffer = reserve(call, &device.bundle, BUNDLE_BYTES);
            array->offset = device.bundle_used / array->element_size;
            memcpy(device.sent + device.bundle_used, array->host, extent_bytes(array));
            device.bundle_used += (extent_bytes(array) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        } else if (is_large(array)) {
            /* Some drivers check a rectangle as if its last line had the whole pitch. */
            const size_t padding =
                array->lines > 1 ? (size_t)(array->pitch - array->length) * array->element_size : 0;
            array->buffer = reserve(call, &device.large[i], extent_bytes(array) + padding);
            if (array->mode & STAGE_IN)
                transfer_large(call, 1, array);
        }
    }
    transfer(call, 1, device.bundle.buffer, device.sent, device.bundle_used);
}

static void write_back_changes(const stage_array *array) {
    const size_t size = array->element_size, bytes = extent_bytes(array);
    const char *before = device.sent + array->offset * size, *after = device.received + array->offset * size;
    if (memcmp(before, after, bytes) == 0)
        return;
    for (size_t at = 0; at < bytes; at += size)
        if (memcmp(before + at, after + at, size) != 0)
            memcpy((char *)array->host + at, after + at, size);
}

static void download(stage_call *call) {
    call->may_have_written = 1;
    transfer(call, 0, device.bundle.buffer, device.received, device.bundle_used);
    for (int i = 0; i < call->array_count && !call->status; i++) {
        const stage_array *array = &call->arrays[i];
        if (is_bundled(array))
            write_back_changes(array);
        else if (array->mode & STAGE_OUT)
            transfer_large(call, 0, array);
    }
}

static void create_once(const char *request) {
    const clm_desc desc = {.device = request};
    if (!device.is_created)
        device.creation = clm_create(&desc, &device.handle);
    device.is_created = 1;
}

void stage_use_device(const char *request) {
    pthread_mutex_lock(&lock);
    create_once(request);
    pthread_mutex_unlock(&lock);
}

stage_call stage_begin(stage_array *arrays, int array_count) {
    pthread_mutex_lock(&lock);
    create_once(NULL);
    const stage_call call = {
        .handle = device.handle, .status = device.creation, .arrays = arrays, .array_count = array_count};
    return call;
}

/* The library checks buffers last, so a missing one means that all else is in order. */
static int lacks_only_buffers(const stage_call *call) {
    return call->status == CLM_ERROR_INVALID_ARGUMENT && strstr(clm_last_message(call->handle), " is NULL");
}

int stage_next(stage_call *call) {
    const int passes = call->passes++;
    if (passes == 0 && !call->status)
        return 1;
    if (passes == 1 && lacks_only_buffers(call)) {
        call->status = CLM_OK;
        upload(call);
        if (!call->status)
            return 1;
    }
    if (passes == 2 && !call->status)
        download(call);
    if (call->status && !call->message[0]) {
        snprintf(call->argument, sizeof call->argument, "%s", clm_last_argument(call->handle));
        snprintf(call->message, sizeof call->message, "%s", clm_last_message(call->handle));
    }
    if (call->status && passes > 0)
        clm_sync(call->handle);
    pthread_mutex_unlock(&lock);
    return 0;
}

int stage_position(const char *names, const char *argument) {
    for (int position = 1; *names; position++) {
        const size_t length = strcspn(names, " ");
        if (length == strlen(argument) && strncmp(names, argument, length) == 0)
            return position;
        names += length + (names[length] == ' ');
    }
    return 0;
}
