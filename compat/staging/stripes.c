/* Each thread has a queue and buffers of its own, since OpenCL lets only one queue at a time change a buffer.
   All the arithmetic runs on the call's handle, which has the kernels. */

#include "stripes.h"

#include <pthread.h>

/* Every thread gets the same number of stripes. With one each they would all move in step. */
enum { LEAST_ROUNDS = 2, MOST_ROUNDS = 4, LEAST_WIDTH = 64, WIDTH_STEP = 16, LEAST_BYTES = 32 << 20 };

static clm_handle couriers[RELAY_THREADS];

typedef struct progress {
    clm_handle handle;
    stripes_job *job;
    clm_int taken;
    pthread_mutex_t lock; /* over all of this */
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
    const clm_int rounds = stripes->total / RELAY_THREADS / LEAST_WIDTH;
    if (rounds < LEAST_ROUNDS || bytes_in_stripes(arrays, array_count) < LEAST_BYTES)
        return 0;
    const clm_int count = RELAY_THREADS * (rounds < MOST_ROUNDS ? rounds : MOST_ROUNDS);
    return ((stripes->total - 1) / count / WIDTH_STEP + 1) * WIDTH_STEP;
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

/* Keeps the first failure, and returns whether there has been none. The caller holds the lock. */
static int goes_on(progress *p, clm_handle h, clm_status status) {
    if (status && !p->status) {
        p->status = status;
        p->job->blamed = h;
    }
    return !p->status;
}

static clm_status move_stripe(const stripes_job *job, int thread, stage_mode way, const stage_array *parts) {
    clm_status status = CLM_OK;
    for (int i = 0; i < job->array_count && !status; i++)
        if (parts[i].cut && parts[i].mode & way)
            status = relay_move_alone(couriers[thread], thread, way == STAGE_IN, &parts[i]);
    return status;
}

/* The caller holds the lock, which is let go during every wait. The host's arrays stay untouched until the
   stripe is known to have been computed. */
static void run_stripe(progress *p, int thread, clm_int first) {
    stripes_job *job = p->job;
    const stage_stripes *stripes = job->stripes;
    const clm_int width = stripes->total - first < job->width ? stripes->total - first : job->width;
    clm_handle own = couriers[thread];
    stage_array parts[STAGE_MOST_ARRAYS];
    cl_event computed = NULL;
    pthread_mutex_unlock(&p->lock);
    for (int i = 0; i < job->array_count; i++)
        parts[i] = stripe_of(job->arrays[i], first, width, job->buffers[thread][i]);
    clm_status status = move_stripe(job, thread, STAGE_IN, parts);
    pthread_mutex_lock(&p->lock);
    if (!goes_on(p, own, status) ||
        !goes_on(p, p->handle, stripes->compute(p->handle, stripes->context, width, parts)) ||
        !goes_on(p, p->handle, clm_record(p->handle, &computed)))
        return;

    pthread_mutex_unlock(&p->lock);
    status = clWaitForEvents(1, &computed);
    clReleaseEvent(computed);
    pthread_mutex_lock(&p->lock);
    /* This wait gives the handle the message of the command that failed. */
    if (status && !p->status)
        clm_sync(p->handle);
    if (!goes_on(p, p->handle, status))
        return;

    job->may_have_written = 1;
    pthread_mutex_unlock(&p->lock);
    status = move_stripe(job, thread, STAGE_OUT, parts);
    pthread_mutex_lock(&p->lock);
    goes_on(p, own, status);
}

static void run_stripes(void *context, int thread) {
    progress *p = context;
    pthread_mutex_lock(&p->lock);
    while (!p->status && p->taken < p->job->stripes->total) {
        p->taken += p->job->width;
        run_stripe(p, thread, p->taken - p->job->width);
    }
    pthread_mutex_unlock(&p->lock);
}

clm_status stripes_run(clm_handle h, stripes_job *job) {
    progress p = {.handle = h, .job = job, .lock = PTHREAD_MUTEX_INITIALIZER};
    job->blamed = h;
    for (int i = 0; i < RELAY_THREADS && !p.status; i++)
        if (!couriers[i]) {
            const clm_status status = clm_clone(h, NULL, &couriers[i]);
            goes_on(&p, couriers[i], status);
        }
    const clm_status status = p.status ? p.status : relay_share(h, RELAY_THREADS, run_stripes, &p);
    return status ? status : p.status;
}

void stripes_release(void) {
    for (int i = 0; i < RELAY_THREADS; i++) {
        clm_destroy(couriers[i]);
        couriers[i] = NULL;
    }
}
