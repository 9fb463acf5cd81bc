/* Each thread has a queue and buffers of its own, since OpenCL lets only one queue at a time change a buffer.
   All the arithmetic runs on the call's handle, which has the kernels. */

#include "stripes.h"

#include <pthread.h>

/* Each thread gets two stripes. With one they would all move in step, and more cost more transfers. */
enum { STRIPES = 2 * RELAY_THREADS, LEAST_WIDTH = 48, WIDTH_STEP = 16, LEAST_BYTES = 32 << 20 };

static clm_handle couriers[RELAY_THREADS];

typedef struct progress {
    clm_handle handle;
    stripes_job *job;
    clm_int taken;
    /* It guards the handle. A thread that sleeps on it is slow to wake, so it is seldom taken. */
    pthread_mutex_t lock;
    clm_status status;
} progress;

static double bytes_in_stripes(const stage_array *arrays, int array_count) {
    double bytes = 0;
    for (const stage_array *array = arrays; array < arrays + array_count; array++)
        if (array->cut && array->mode != STAGE_UNUSED)
            bytes += (double)array->length * (double)array->lines * (double)array->element_size;
    return bytes;
}

clm_int stripes_width(const stage_stripes *stripes, const stage_array *arrays, int array_count) {
    if (stripes->total / STRIPES < LEAST_WIDTH || bytes_in_stripes(arrays, array_count) < LEAST_BYTES)
        return 0;
    return ((stripes->total - 1) / STRIPES / WIDTH_STEP + 1) * WIDTH_STEP;
}

static stage_array stripe_of(stage_array array, clm_int first, clm_int width, cl_mem buffer) {
    if (!array.cut || array.mode == STAGE_UNUSED)
        return array;
    const int has_whole_lines = array.cut == STAGE_BETWEEN_LINES;
    array.host += first * (has_whole_lines ? array.pitch : 1) * array.element_size;
    *(has_whole_lines ? &array.lines : &array.length) = width;
    array.buffer = buffer;
    array.step = array.length;
    return array;
}

/* Keeps the first failure, and returns whether there has been none. */
static int goes_on(progress *p, clm_handle h, clm_status status) {
    clm_status first = CLM_OK;
    if (__atomic_compare_exchange_n(&p->status, &first, status, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST) &&
        status)
        p->job->blamed = h;
    return !first && !status;
}

static clm_status move_stripe(const stripes_job *job, int thread, stage_mode way, const stage_array *parts) {
    clm_status status = CLM_OK;
    for (int i = 0; i < job->array_count && !status; i++)
        if (parts[i].cut && parts[i].mode & way)
            status = relay_move_alone(couriers[thread], thread, way == STAGE_IN, &parts[i]);
    return status;
}

/* After a failure the handle is left alone, to keep its message. */
static int compute_stripe(progress *p, clm_int width, const stage_array *parts) {
    const stage_stripes *stripes = p->job->stripes;
    cl_event computed = NULL;
    pthread_mutex_lock(&p->lock);
    if (goes_on(p, p->handle, CLM_OK) &&
        goes_on(p, p->handle, stripes->compute(p->handle, stripes->context, width, parts)))
        goes_on(p, p->handle, clm_record(p->handle, &computed));
    pthread_mutex_unlock(&p->lock);
    if (!computed)
        return 0;
    const clm_status status = clWaitForEvents(1, &computed);
    clReleaseEvent(computed);
    if (!status)
        return goes_on(p, p->handle, CLM_OK);
    /* This wait gives the handle the message of the command that failed. */
    pthread_mutex_lock(&p->lock);
    if (goes_on(p, p->handle, CLM_OK))
        clm_sync(p->handle);
    goes_on(p, p->handle, status);
    pthread_mutex_unlock(&p->lock);
    return 0;
}

/* The host's arrays stay untouched until a stripe is known to have been computed. */
static void run_stripes(void *context, int thread, relay *late) {
    progress *p = context;
    stripes_job *job = p->job;
    clm_handle own = couriers[thread];
    for (clm_int first;
         (first = __atomic_fetch_add(&p->taken, job->width, __ATOMIC_RELAXED)) < job->stripes->total;
         late = NULL) {
        const clm_int left = job->stripes->total - first, width = left < job->width ? left : job->width;
        stage_array parts[STAGE_MOST_ARRAYS];
        for (int i = 0; i < job->array_count; i++)
            parts[i] = stripe_of(job->arrays[i], first, width, job->buffers[thread][i]);
        if (!goes_on(p, own, move_stripe(job, thread, STAGE_IN, parts)) || (late && !relay_await(late)) ||
            !compute_stripe(p, width, parts))
            return;
        __atomic_store_n(&job->may_have_written, 1, __ATOMIC_RELAXED);
        if (!goes_on(p, own, move_stripe(job, thread, STAGE_OUT, parts)))
            return;
    }
}

clm_status stripes_run(clm_handle h, stripes_job *job) {
    progress p = {.handle = h, .job = job, .lock = PTHREAD_MUTEX_INITIALIZER};
    job->blamed = h;
    for (int i = 0; i < RELAY_THREADS && !p.status; i++)
        if (!couriers[i]) {
            const clm_status status = clm_clone(h, NULL, &couriers[i]);
            goes_on(&p, couriers[i], status);
        }
    const clm_status status = p.status ? p.status : relay_upload_before(h, &job->late, run_stripes, &p);
    return status ? status : p.status;
}

void stripes_release(void) {
    for (int i = 0; i < RELAY_THREADS; i++) {
        clm_destroy(couriers[i]);
        couriers[i] = NULL;
    }
}
