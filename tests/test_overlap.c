/* A kernel is still running while it is launched again on another queue, or saved to the disk cache. Without
   the library's workarounds, that aborts PoCL before 6.0. */

#define _POSIX_C_SOURCE 200809L

#include "support/folder.h"
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { QUEUES = 4, STEP = 1 << 14 };

static cl_mem ones(clm_handle h, clm_int n) {
    cl_mem x = NULL;
    test_require(!clm_salloc(h, n, &x) && !clm_sfill(h, n, 1, x, 0, 1) && !clm_sync(h), "making a vector");
    return x;
}

/* The elements from `first` up to `end` must be `wanted`. */
static void check_run(clm_handle h, cl_mem x, clm_int first, clm_int end, float wanted) {
    float *values = calloc((size_t)(end - first), sizeof *values);
    clm_int wrong = 0;
    if (!values)
        abort();
    CHECK_OK(h, clm_sget_vector(h, end - first, x, (size_t)first, 1, values, 1));
    for (clm_int i = 0; i < end - first; i++)
        wrong += values[i] != wanted;
    CHECK_THAT(wrong == 0, "%lld elements from %lld on are not %g", (long long)wrong, (long long)first,
               wanted);
    free(values);
}

static void check_growing_launches(const char *family) {
    const clm_int rounds = test_is_small() ? 2 : 200, longest = rounds * QUEUES * STEP;
    clm_handle handles[QUEUES] = {test_open(family)};
    cl_mem x = ones(handles[0], longest), y[QUEUES];
    test_case("%s: %d queues, each launch wider than all before it", family, QUEUES);
    for (int i = 0; i < QUEUES; i++) {
        test_require(i == 0 || !clm_clone(handles[0], NULL, &handles[i]), "cloning");
        y[i] = ones(handles[i], longest);
    }
    for (clm_int launch = 0; launch < rounds * QUEUES; launch++) {
        clm_handle h = handles[launch % QUEUES];
        CHECK_OK(h, clm_saxpy(h, (launch + 1) * STEP, 1, x, 0, 1, y[launch % QUEUES], 0, 1));
        CHECK(clFlush(clm_queue(h)) == CL_SUCCESS);
    }
    for (int i = 0; i < QUEUES; i++) {
        const clm_int last_end = longest - (clm_int)(QUEUES - 1 - i) * STEP;
        check_run(handles[i], y[i], 0, STEP, (float)(1 + rounds));
        check_run(handles[i], y[i], last_end - STEP, last_end, 2);
        clm_free(y[i]);
        clm_destroy(handles[i]);
    }
    clm_free(x);
}

/* The workaround hides the grid's size from PoCL, which then compiles for grids of under 65536. */
static void check_many_groups(void) {
    const clm_int n = (clm_int)70000 * 1024 + 5;
    clm_handle h = test_open("portable");
    cl_mem x = ones(h, n);
    test_case("70,000 work-groups in a row");
    CHECK_OK(h, clm_sscal(h, n, 3, x, 0, 1));
    check_run(h, x, 0, n, 3);
    clm_free(x);
    clm_destroy(h);
}

static const char counter_source[] = "kernel __attribute__((reqd_work_group_size(1, 1, 1))) void "
                                     "count(volatile global float *x, int steps) {\n"
                                     "    for (int i = 0; i < steps; i++) x[0] += 1;\n"
                                     "}\n";

/* Adds `steps` to x[0], slowly. */
static clm_status count(clm_handle h, cl_kernel own, cl_mem x, cl_mem addend, int steps) {
    const clm_range range = {.dimensions = 1, .global = {1}};
    const clm_arg args[] = {clm_arg_buffer(x), clm_arg_int(steps)};
    return own ? clm_launch(h, own, &range, COUNT(args), args)
               : clm_saxpy(h, steps, 1, addend, 0, 0, x, 0, 0);
}

static void check_saving(int uses_own_kernel) {
    const struct timespec until_they_run = {0, 10000000};
    const clm_desc desc = {.cache_dir = test_folder()};
    clm_handle h = NULL, runners[2];
    cl_kernel own = NULL;
    test_case("%s is saved while two clones run it", uses_own_kernel ? "the user's kernel" : "a routine");
    test_require(!clm_create(&desc, &h), "a handle with a cache");
    /* A single work-item of a GPU would take many seconds. */
    const int steps = test_is_small() || strcmp(clm_kernel_family(h), "cpu") != 0 ? 100 : 16000000;
    cl_mem addend = ones(h, 1), x[] = {ones(h, 1), ones(h, 1)};
    if (uses_own_kernel)
        CHECK_OK(h, clm_build_kernel(h, counter_source, NULL, "count", &own));
    CHECK_OK(h, count(h, own, x[0], addend, 2));
    CHECK(clFinish(clm_queue(h)) == CL_SUCCESS);
    for (int i = 0; i < COUNT(runners); i++)
        test_require(!clm_clone(h, NULL, &runners[i]), "cloning");
    for (int i = 0; i < COUNT(runners); i++) {
        CHECK_OK(runners[i], count(runners[i], own, x[i], addend, steps));
        CHECK(clFlush(clm_queue(runners[i])) == CL_SUCCESS);
    }
    nanosleep(&until_they_run, NULL);
    clm_destroy(h);
    for (int i = 0; i < COUNT(runners); i++) {
        check_run(runners[i], x[i], 0, 1, (float)((i == 0 ? 3 : 1) + steps));
        clm_free(x[i]);
        clm_destroy(runners[i]);
    }
    if (own)
        clReleaseKernel(own);
    clm_free(addend);
}

int main(void) {
    const char *families[MAX_FAMILIES];
    for (int i = 0, family_count = test_families(families); i < family_count; i++)
        check_growing_launches(families[i]);
    if (!test_is_small())
        check_many_groups();
    check_saving(0);
    check_saving(1);
    return test_finish();
}
