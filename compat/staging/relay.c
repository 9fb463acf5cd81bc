#define _POSIX_C_SOURCE 200809L

#include "relay.h"

#include <pthread.h>

static cl_mem pinned;
static void *slots;

struct relay {
    clm_handle handle;
    const stage_array *array;
    int is_upload;
    clm_int piece, taken; /* in elements */
    pthread_mutex_t lock; /* over the handle and the status */
    clm_status status, failed_wait;
    pthread_rwlock_t moving; /* shared by the threads that may have a piece */
    int threads, started;
    relay_sequel sequel;
    void *context;
};

static relay relay_of(clm_handle h, int is_upload, const stage_array *array) {
    return (relay){.handle = h,
                   .array = array,
                   .is_upload = is_upload,
                   .piece = RELAY_SLOT_BYTES / array->element_size,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .moving = PTHREAD_RWLOCK_INITIALIZER,
                   .threads = RELAY_THREADS};
}

/* Returns whether the elements arrived. After a failure the handle is left alone, to keep its message. */
static int transfer(relay *r, clm_int first, clm_int count, cl_half *slot) {
    const clm_int words = r->array->element_size / (clm_int)sizeof(cl_half);
    const size_t offset = (size_t)(first * words);
    cl_mem buffer = r->array->buffer;
    cl_event done = NULL;
    pthread_mutex_lock(&r->lock);
    if (!r->status)
        r->status = r->is_upload
                        ? clm_hset_vector_async(r->handle, count * words, slot, 1, buffer, offset, 1)
                        : clm_hget_vector_async(r->handle, count * words, buffer, offset, 1, slot, 1);
    if (!r->status)
        r->status = clm_record(r->handle, &done);
    pthread_mutex_unlock(&r->lock);
    if (!done)
        return 0;
    const cl_int code = clWaitForEvents(1, &done);
    clReleaseEvent(done);
    if (code != CL_SUCCESS)
        __atomic_store_n(&r->failed_wait, code, __ATOMIC_RELAXED);
    return code == CL_SUCCESS;
}

static void move_pieces(relay *r, int thread) {
    char *slot = (char *)slots + (size_t)thread * RELAY_SLOT_BYTES;
    const clm_int all = r->array->length * r->array->lines;
    for (clm_int first; (first = __atomic_fetch_add(&r->taken, r->piece, __ATOMIC_RELAXED)) < all;) {
        const clm_int count = all - first < r->piece ? all - first : r->piece;
        if (r->is_upload)
            stage_pack(r->array, first, count, slot);
        if (!transfer(r, first, count, (cl_half *)slot))
            break;
        if (!r->is_upload)
            stage_unpack(r->array, first, count, slot);
    }
}

/* The wait gives the handle the message of a command that failed. */
static clm_status outcome_of(const relay *r) {
    const clm_status status = r->status || !r->failed_wait ? r->status : clm_sync(r->handle);
    return status ? status : r->failed_wait;
}

/* Threads are slow to start, so each starts up to two others. One that cannot does more of the work. */
static void *join_team(void *argument) {
    relay *r = argument;
    const int own = __atomic_fetch_add(&r->started, 1, __ATOMIC_RELAXED);
    pthread_t helpers[2];
    int count = 0;
    while (count < 2 && 2 * own + count + 1 < r->threads &&
           pthread_create(&helpers[count], NULL, join_team, r) == 0)
        count++;
    pthread_rwlock_rdlock(&r->moving);
    move_pieces(r, own);
    pthread_rwlock_unlock(&r->moving);
    if (r->sequel)
        r->sequel(r->context, own, r);
    while (count > 0)
        pthread_join(helpers[--count], NULL);
    return NULL;
}

static clm_status run_team(relay *r) {
    if (!pinned)
        r->status = clm_alloc_pinned(r->handle, (size_t)RELAY_THREADS * RELAY_SLOT_BYTES, &pinned, &slots);
    if (!r->status)
        join_team(r);
    return outcome_of(r);
}

/* Each transfer costs the driver some time, so pieces are as large as leaves one for every thread. */
clm_status relay_move(clm_handle h, int is_upload, const stage_array *array) {
    relay r = relay_of(h, is_upload, array);
    const clm_int all = array->length * array->lines, full = r.piece * RELAY_THREADS;
    r.piece /= all >= full ? 1 : all >= full / 2 ? 2 : 4;
    r.threads = all > r.piece * RELAY_THREADS ? RELAY_THREADS : (int)((all - 1) / r.piece + 1);
    return run_team(&r);
}

clm_status relay_upload_before(clm_handle h, const stage_array *array, relay_sequel sequel, void *context) {
    relay r = relay_of(h, 1, array);
    r.sequel = sequel;
    r.context = context;
    return run_team(&r);
}

int relay_await(relay *upload) {
    pthread_rwlock_wrlock(&upload->moving);
    const int has_arrived = !upload->status && !upload->failed_wait;
    pthread_rwlock_unlock(&upload->moving);
    return has_arrived;
}

clm_status relay_move_alone(clm_handle h, int thread, int is_upload, const stage_array *array) {
    relay r = relay_of(h, is_upload, array);
    move_pieces(&r, thread);
    return outcome_of(&r);
}

void relay_release(clm_handle h) {
    clm_free_pinned(h, pinned, slots);
    pinned = NULL;
}
