#include "relay.h"

#include <pthread.h>

static cl_mem pinned;
static void *slots;

typedef struct team {
    void (*work)(void *context, int thread);
    void *context;
    int size, started;
} team;

/* Threads are slow to start, so each starts up to two others. One that cannot does more of the work. */
static void *join_team(void *argument) {
    team *t = argument;
    const int own = __atomic_fetch_add(&t->started, 1, __ATOMIC_RELAXED);
    pthread_t helpers[2];
    int count = 0;
    while (count < 2 && 2 * own + count + 1 < t->size &&
           pthread_create(&helpers[count], NULL, join_team, t) == 0)
        count++;
    t->work(t->context, own);
    while (count > 0)
        pthread_join(helpers[--count], NULL);
    return NULL;
}

clm_status relay_share(clm_handle h, clm_int threads, void (*work)(void *context, int thread),
                       void *context) {
    const clm_status status =
        pinned ? CLM_OK : clm_alloc_pinned(h, (size_t)RELAY_THREADS * RELAY_SLOT_BYTES, &pinned, &slots);
    team t = {work, context, threads < RELAY_THREADS ? (int)threads : RELAY_THREADS, 0};
    if (!status)
        join_team(&t);
    return status;
}

typedef struct relay {
    clm_handle handle;
    const stage_array *array;
    int is_upload;
    clm_int piece, taken; /* in elements */
    pthread_mutex_t lock; /* over the handle and the status */
    clm_status status, failed_wait;
} relay;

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

static void move_pieces(void *context, int thread) {
    relay *r = context;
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

/* Each transfer costs the driver some time, so pieces are as large as leaves one for every thread. */
clm_status relay_move(clm_handle h, int is_upload, const stage_array *array) {
    relay r = {.handle = h, .array = array, .is_upload = is_upload, .lock = PTHREAD_MUTEX_INITIALIZER};
    const clm_int all = array->length * array->lines, slot = RELAY_SLOT_BYTES / array->element_size;
    r.piece = all >= slot * RELAY_THREADS ? slot : all >= slot * RELAY_THREADS / 2 ? slot / 2 : slot / 4;
    const clm_status status = relay_share(h, (all - 1) / r.piece + 1, move_pieces, &r);
    return status ? status : outcome_of(&r);
}

clm_status relay_move_alone(clm_handle h, int thread, int is_upload, const stage_array *array) {
    relay r = {.handle = h, .array = array, .is_upload = is_upload, .lock = PTHREAD_MUTEX_INITIALIZER};
    r.piece = RELAY_SLOT_BYTES / array->element_size;
    move_pieces(&r, thread);
    return outcome_of(&r);
}

void relay_release(clm_handle h) {
    clm_free_pinned(h, pinned, slots);
    pinned = NULL;
}
