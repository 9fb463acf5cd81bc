/* Small arrays travel together, in one transfer each way. A large array has a buffer of its own. All are
   packed on the device, and move as 16-bit words through the library's helpers, which know the drivers. */

#define _POSIX_C_SOURCE 200809L

#include "staging.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "relay.h"

enum { WORD = 2, ALIGNMENT = 64, SMALL_BYTES = 1 << 17, BUNDLE_BYTES = STAGE_MOST_ARRAYS * SMALL_BYTES };

/* Drivers are slow to move a rectangle whose lines are shorter than this. */
enum { LONG_LINE_BYTES = 256 };

/* Large arrays and scratch keep this much device memory from one call to the next, or that share of a GPU's
   if it is more. Making buffers anew takes a GPU as long as filling them. */
enum { KEPT_BYTES = 128 << 20, KEPT_SHARE = 100 };

typedef struct kept_buffer {
    cl_mem buffer;
    clm_int bytes;
} kept_buffer;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pid_t first_user;
static int is_exiting;
static const char *(*choose_device)(void);
static struct {
    int is_created, is_cpu;
    clm_status creation;
    clm_handle handle;
    kept_buffer bundle,
        large[1 + RELAY_THREADS][STAGE_MOST_ARRAYS]; /* whole, and then each thread's stripe */
    clm_int bundle_used, kept_bytes;
} device;
static cl_half bundled[BUNDLE_BYTES / WORD];

/* Calls a function of the library, unless the call has failed already. */
#define STEP(call, function, ...)                                                                            \
    ((call)->status = (call)->status ? (call)->status : function((call)->handle, __VA_ARGS__))

static clm_int count_of(const stage_array *array) {
    return array->length * array->lines;
}

/* Sizes near 2^31 x 2^31 overflow, and no such array exists. */
static clm_int bytes_of(const stage_array *array) {
    return count_of(array) > INT64_MAX / array->element_size ? INT64_MAX
                                                             : count_of(array) * array->element_size;
}

static int is_bundled(const stage_array *array) {
    return array->mode != STAGE_UNUSED && !array->cut && bytes_of(array) <= SMALL_BYTES;
}

static int is_large(const stage_array *array) {
    return array->mode != STAGE_UNUSED && !array->cut && !is_bundled(array);
}

static void release(kept_buffer *kept) {
    clm_free(kept->buffer);
    *kept = (kept_buffer){NULL, 0};
}

/* Some drivers allocate at the first use. A shortage must show before any stripe has changed the host's
   arrays. */
static cl_mem reserve(stage_call *call, kept_buffer *kept, clm_int bytes) {
    static const cl_half zero = 0;
    if (kept->bytes < bytes) {
        release(kept);
        STEP(call, clm_halloc, bytes / WORD, &kept->buffer);
        STEP(call, clm_hset_vector, 1, &zero, 1, kept->buffer, 0, 1);
        kept->bytes = kept->buffer ? bytes : 0;
    }
    return kept->buffer;
}

static void keep_at_most(clm_int bytes) {
    for (int i = 0; i < (1 + RELAY_THREADS) * STAGE_MOST_ARRAYS; i++) {
        kept_buffer *kept = &device.large[i / STAGE_MOST_ARRAYS][i % STAGE_MOST_ARRAYS];
        if (kept->bytes > bytes)
            release(kept);
        else
            bytes -= kept->bytes;
    }
    if (clm_scratch_size(device.handle) > (size_t)bytes)
        clm_release_scratch(device.handle);
}

/* A CPU's buffers are host memory already, so there the relay serves only to pack. */
static void move_large(stage_call *call, int is_upload, const stage_array *array) {
    const clm_int words = array->element_size / WORD, length = array->length * words,
                  pitch = array->pitch * words;
    cl_half *host = (cl_half *)array->host;
    if (!device.is_cpu || (pitch != length && length * WORD < LONG_LINE_BYTES) ||
        (!is_upload && array->part != STAGE_WHOLE))
        STEP(call, relay_move, is_upload, array);
    else if (is_upload)
        STEP(call, clm_hset_matrix, CLM_COL_MAJOR, length, array->lines, host, pitch, array->buffer, 0,
             length);
    else
        STEP(call, clm_hget_matrix, CLM_COL_MAJOR, length, array->lines, array->buffer, 0, length, host,
             pitch);
}

static char *place_in_bundle(const stage_array *array) {
    return (char *)bundled + array->offset * (size_t)array->element_size;
}

/* The bundle comes last, since it must stay in its host array until it has been sent. With `late`, a large
   input is left there for the caller to send. */
static void upload(stage_call *call, stage_array *late) {
    stage_array *const end = call->arrays + call->array_count;
    for (stage_array *array = call->arrays; array < end; array++) {
        if (array->mode != STAGE_UNUSED)
            array->step = ((array->step > 0) - (array->step < 0)) * array->length;
        if (is_large(array))
            array->buffer = reserve(call, &device.large[0][array - call->arrays], bytes_of(array));
        if (!is_large(array) || !(array->mode & STAGE_IN))
            continue;
        if (late && !late->host)
            *late = *array;
        else
            move_large(call, 1, array);
    }
    device.bundle_used = 0;
    for (stage_array *array = call->arrays; array < end; array++)
        if (is_bundled(array)) {
            array->buffer = reserve(call, &device.bundle, BUNDLE_BYTES);
            array->offset = (size_t)(device.bundle_used / array->element_size);
            if (array->mode != STAGE_WORK)
                stage_pack(array, 0, count_of(array), place_in_bundle(array));
            device.bundle_used += (bytes_of(array) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        }
    STEP(call, clm_hset_vector_async, device.bundle_used / WORD, bundled, 1, device.bundle.buffer, 0, 1);
}

/* The first step waits for the routine, so that its failure shows while the host's arrays are untouched. */
static void download(stage_call *call) {
    const stage_array *const end = call->arrays + call->array_count;
    if (device.bundle_used > 0)
        STEP(call, clm_hget_vector, device.bundle_used / WORD, device.bundle.buffer, 0, 1, bundled, 1);
    else
        call->status = clm_sync(call->handle);
    call->may_have_written = !call->status;
    for (const stage_array *array = call->arrays; array < end && !call->status; array++)
        if (is_bundled(array) && (array->mode & STAGE_OUT))
            stage_unpack(array, 0, count_of(array), place_in_bundle(array));
    for (const stage_array *array = call->arrays; array < end; array++)
        if (is_large(array) && (array->mode & STAGE_OUT))
            move_large(call, 0, array);
}

/* The width of the call's stripes. If it is 0, no array keeps its cut. A CPU has no transfers to hide. */
static clm_int plan_stripes(stage_call *call) {
    const clm_int width =
        call->stripes && !device.is_cpu ? stripes_width(call->stripes, call->arrays, call->array_count) : 0;
    for (int i = 0; i < call->array_count && width == 0; i++)
        call->arrays[i].cut = STAGE_UNCUT;
    return width;
}

static void run_in_stripes(stage_call *call, clm_int width) {
    stripes_job job = {.stripes = call->stripes,
                       .arrays = call->arrays,
                       .late = {.element_size = WORD},
                       .array_count = call->array_count,
                       .width = width};
    upload(call, &job.late);
    for (int thread = 0; thread < RELAY_THREADS; thread++)
        for (int i = 0; i < call->array_count; i++)
            if (call->arrays[i].cut && call->arrays[i].mode != STAGE_UNUSED)
                job.buffers[thread][i] = reserve(call, &device.large[1 + thread][i],
                                                 bytes_of(&call->arrays[i]) / call->stripes->total * width);
    if (call->status)
        return;
    call->status = stripes_run(call->handle, &job);
    call->handle = job.blamed;
    call->may_have_written = job.may_have_written;
}

/* A child of fork has neither the driver's threads, nor the thread that may have held the lock. */
static int is_inherited(void) {
    const pid_t self = getpid();
    pid_t first = 0;
    return !__atomic_compare_exchange_n(&first_user, &first, self, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST) &&
           first != self;
}

static void note_exit(void) {
    is_exiting = 1;
}

/* For dlclose, which runs this before note_exit. At exit the order is the reverse, and nothing is released:
   the driver may have shut down already, and other threads may still be computing. */
__attribute__((destructor)) static void unload(void) {
    if (is_exiting || first_user != getpid() || pthread_mutex_trylock(&lock) != 0)
        return;
    keep_at_most(0);
    release(&device.bundle);
    stripes_release();
    relay_release(device.handle);
    clm_destroy(device.handle);
    memset(&device, 0, sizeof device);
    pthread_mutex_unlock(&lock);
}

void stage_choose_device_with(const char *(*choose)(void)) {
    choose_device = choose;
}

static void open_device(void) {
    const clm_desc desc = {.device = choose_device ? choose_device() : NULL};
    cl_ulong memory = 0;
    device.creation = clm_create(&desc, &device.handle);
    if (!device.creation) {
        clGetDeviceInfo(clm_device(device.handle), CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
        device.is_cpu = strcmp(clm_kernel_family(device.handle), "cpu") == 0;
    }
    device.kept_bytes =
        !device.is_cpu && memory / KEPT_SHARE > KEPT_BYTES ? (clm_int)(memory / KEPT_SHARE) : KEPT_BYTES;
    device.is_created = 1;
    atexit(note_exit);
}

/* The driver's compiler runs on the caller's thread, and the driver's threads inherit that one's traps. So
   traps are off during a call, and the exception flags are put back after it. */
stage_call stage_begin(stage_array *arrays, int array_count) {
    stage_call call = {.arrays = arrays, .array_count = array_count};
    if (is_inherited()) {
        call.status = CLM_ERROR_NO_DEVICE;
        snprintf(
            call.message, sizeof call.message,
            "this process was forked from one that had started OpenCL, which does not survive fork. Fork "
            "before the first call, or start workers with exec (in Python, the \"spawn\" start method)");
        return call;
    }
    pthread_mutex_lock(&lock);
    call.holds_lock = 1;
    feholdexcept(&call.callers_environment);
    if (!device.is_created)
        open_device();
    call.handle = device.handle;
    call.status = device.creation;
    return call;
}

static void end_call(stage_call *call, int has_uploaded) {
    if (call->status) {
        snprintf(call->argument, sizeof call->argument, "%s", clm_last_argument(call->handle));
        snprintf(call->message, sizeof call->message, "%s", clm_last_message(call->handle));
    }
    if (call->status && has_uploaded) {
        clm_sync(device.handle);
        stripes_release();
    }
    if (has_uploaded)
        keep_at_most(call->status ? 0 : device.kept_bytes);
    fesetenv(&call->callers_environment);
    pthread_mutex_unlock(&lock);
}

/* The library checks buffers last, so a missing one means that all else is in order. */
static int lacks_only_buffers(const stage_call *call) {
    return call->status == CLM_ERROR_INVALID_ARGUMENT && strstr(clm_last_message(call->handle), " is NULL");
}

int stage_next(stage_call *call) {
    const int passes = call->passes++, uploads = passes == 1 && lacks_only_buffers(call);
    const clm_int width = uploads ? plan_stripes(call) : 0;
    if (uploads)
        call->status = CLM_OK;
    if (uploads && width == 0)
        upload(call, NULL);
    if (width > 0)
        run_in_stripes(call, width);
    else if (!call->status && (passes == 0 || uploads))
        return 1;
    if (!call->status && passes == 2)
        download(call);
    if (call->holds_lock)
        end_call(call, uploads || passes == 2);
    return 0;
}

/* The kernel keeps a flag from fork until exec, so this holds even if the child loaded the library. */
static int is_forked_child(void) {
    enum { FORKED_WITHOUT_EXEC = 0x40 };
    char text[256] = "";
    unsigned flags = 0;
    FILE *file = fopen("/proc/self/stat", "r");
    if (!file)
        return is_inherited();
    const char *fields = fread(text, 1, sizeof text - 1, file) ? strrchr(text, ')') : NULL;
    fclose(file);
    return fields && sscanf(fields, ") %*s %*s %*s %*s %*s %*s %u", &flags) == 1 &&
           (flags & FORKED_WITHOUT_EXEC);
}

/* In a forked child, exit would write the parent's pending output again, rewind its input, and run its exit
   handlers. So the message bypasses stderr's buffer too. */
void stage_give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vdprintf(STDERR_FILENO, format, arguments);
    va_end(arguments);
    if (is_forked_child())
        _exit(EXIT_FAILURE);
    exit(EXIT_FAILURE);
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
