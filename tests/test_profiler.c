/* The profiler hears of each launch, with an event that has times. */

#include "support/intercept.h"

#include <stdio.h>
#include <string.h>

typedef struct heard {
    int count;
    char routine[64], kernel[64];
    cl_event event;
} heard;

static void listen_to(void *user, const char *routine, const char *kernel, cl_event event) {
    heard *last = user;
    if (last->count++)
        clReleaseEvent(last->event);
    clRetainEvent(last->event = event);
    snprintf(last->routine, sizeof last->routine, "%s", routine);
    snprintf(last->kernel, sizeof last->kernel, "%s", kernel);
}

static void check_heard(clm_handle h, heard *last, cl_mem x, cl_int wanted) {
    const int before = last->count;
    cl_ulong end = 0;
    CHECK_OK(h, clm_sscal(h, 4, 2, x, 0, 1));
    CHECK(last->count == before + 1 && !strcmp(last->routine, "clm_sscal") &&
          !strcmp(last->kernel, clm_last_kernel(h)));
    CHECK_OK(h, clm_sync(h));
    /* Some drivers keep times on every queue. */
    const cl_int code =
        clGetEventProfilingInfo(last->event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    CHECK(code == wanted || code == CL_SUCCESS);
}

static int profiles(clm_handle h) {
    cl_command_queue_properties properties = 0;
    clGetCommandQueueInfo(clm_queue(h), CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    return (properties & CL_QUEUE_PROFILING_ENABLE) != 0;
}

int main(void) {
    clm_handle h = test_open(NULL), clone = NULL, guest = NULL;
    const clm_desc borrowed = {.queue = clm_queue(h)};
    heard last = {0};
    cl_mem x = NULL;
    float value = 0;
    test_case("the library's own queue profiles, and so does a clone's");
    CHECK(clm_create(&borrowed, &guest) == CLM_OK && !profiles(h));
    CHECK_OK(h, clm_salloc(h, 4, &x));
    CHECK_OK(h, clm_sfill(h, 4, 1, x, 0, 1));
    CHECK_OK(h, clm_set_profiler(h, listen_to, &last));
    CHECK(clm_clone(h, NULL, &clone) == CLM_OK && profiles(h) && profiles(clone));
    check_heard(h, &last, x, CL_SUCCESS);
    check_heard(clone, &last, x, CL_SUCCESS);

    test_case("a queue that was given stays");
    CHECK_OK(guest, clm_set_profiler(guest, listen_to, &last));
    CHECK(clm_queue(guest) == borrowed.queue);
    check_heard(guest, &last, x, CL_PROFILING_INFO_NOT_AVAILABLE);

    test_case("NULL takes the profiler away, and nothing is left");
    CHECK_OK(h, clm_set_profiler(h, NULL, NULL));
    CHECK_OK(h, clm_sscal(h, 4, 2, x, 0, 1));
    CHECK_OK(h, clm_sget_vector(h, 1, x, 3, 1, &value, 1));
    CHECK(last.count == 3 && value == 16);
    clReleaseEvent(last.event);
    clm_free(x);
    clm_destroy(guest);
    clm_destroy(clone);
    clm_destroy(h);
    CHECK(intercept.references == 0);
    return test_finish();
}
