/* Threads with a handle each, making their first calls at the same moment. */

#define _POSIX_C_SOURCE 200809L

#include "support/folder.h"
#include "support/probe.h"

#include <pthread.h>
#include <stdio.h>

enum { THREADS = 8 };

typedef struct worker {
    pthread_t thread;
    clm_handle h; /* NULL: the thread creates it */
    const char *cache_dir;
    char failure[512];
} worker;

static pthread_barrier_t start;

static void *work(void *argument) {
    worker *self = argument;
    const clm_desc desc = {.cache_dir = self->cache_dir};
    pthread_barrier_wait(&start);
    int is_right = self->h || clm_create(&desc, &self->h) == CLM_OK;
    for (int i = 0; i < (test_is_small() ? 1 : 20) && is_right; i++)
        is_right = probe_swap(self->h) && probe_gemm(self->h);
    if (!is_right)
        snprintf(self->failure, sizeof self->failure, "wrong result or \"%s\"", clm_last_message(self->h));
    clm_destroy(self->h);
    return NULL;
}

/* With an original, each thread gets a clone of it; else each creates a handle. */
static void check_threads(clm_handle original, const char *cache_dir) {
    worker workers[THREADS] = {{0}};
    for (int i = 0; i < THREADS; i++) {
        workers[i].cache_dir = cache_dir;
        test_require(!original || clm_clone(original, NULL, &workers[i].h) == CLM_OK, "cloning");
        test_require(pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0, "starting a thread");
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
        CHECK_THAT(!workers[i].failure[0], "thread %d: %s", i, workers[i].failure);
    }
}

int main(void) {
    pthread_barrier_init(&start, NULL, THREADS);
    test_case("the process's first OpenCL calls");
    check_threads(NULL, NULL);

    test_case("one disk cache for all");
    check_threads(NULL, test_folder());

    test_case("clones that share one program and each build the other");
    clm_handle h = test_open(NULL);
    CHECK(probe_swap(h));
    check_threads(h, NULL);
    clm_destroy(h);
    pthread_barrier_destroy(&start);
    return test_finish();
}
