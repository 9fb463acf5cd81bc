#include "support/folder.h"
#include "support/intercept.h"
#include "support/routines.h"

#include <string.h>

/* A size of 0 builds next to nothing, so this is quick. */
static void check_names(clm_handle h) {
    for (const routine *r = routines; r < routines + routine_count; r++) {
        if (r->traits & TRANSFER || (test_is_small() && !(r->traits & FIRST_OF_ITS_KIND)))
            continue;
        test_case("the name of %s", r->name);
        const clm_status status = clm_warm_up(h, r->name + strlen("clm_"), 0);
        if (r->traits & NO_WARM_UP)
            CHECK_REFUSED(h, status, CLM_ERROR_INVALID_ARGUMENT, "cannot be warmed up");
        else if (!lacks_double(h, status))
            CHECK_OK(h, status);
    }
}

static void check_refusals(clm_handle h) {
    test_case("a refused warm-up does nothing");
    const long enqueues = intercept.enqueues;
    CHECK_REFUSED(h, clm_warm_up(h, "sgemm gemm", 8), CLM_ERROR_INVALID_ARGUMENT, "routines has \"gemm\"");
    CHECK_REFUSED(h, clm_warm_up(h, NULL, 8), CLM_ERROR_INVALID_ARGUMENT, "routines is NULL");
    CHECK_REFUSED(h, clm_warm_up(h, "sgemm", -1), CLM_ERROR_INVALID_ARGUMENT, "size is -1");
    CHECK_REFUSED(h, clm_warm_up(h, "sgemm", INT64_MAX), CL_INVALID_BUFFER_SIZE, "could not allocate");
    CHECK(intercept.enqueues == enqueues && clm_warm_up(NULL, "sgemm", 8) == CLM_ERROR_INVALID_HANDLE);
    CHECK_OK(h, clm_warm_up(h, " ,", 8));
}

static void check_nothing_is_compiled(clm_handle h, const char *names, clm_int order) {
    const long builds = intercept.source_builds;
    for (const routine *r = routines; r < routines + routine_count; r++)
        for (int repeat = 0; repeat < 4 && strstr(names, r->name + strlen("clm_")); repeat++) {
            trial t = trial_new(h, r, order);
            CHECK_OK(h, trial_run(&t, h));
            CHECK_THAT(intercept.source_builds == builds, "%s was compiled", r->name);
            trial_free(&t);
        }
}

static void check_building(clm_int order) {
    static const char names[] = "sgemm, sgemv spotrf";
    const clm_desc desc = {.cache_dir = test_folder()};
    clm_handle h = NULL, later = NULL;
    test_case("after a warm-up nothing is compiled, on this handle or through the disk cache on another");
    CHECK(clm_create(&desc, &h) == CLM_OK && clm_create(&desc, &later) == CLM_OK);
    CHECK_OK(h, clm_warm_up(h, names, order));
    CHECK(!*clm_last_kernel(h));
    check_nothing_is_compiled(later, names, order);
    check_nothing_is_compiled(h, names, order);
    clm_destroy(later);
    clm_destroy(h);
}

int main(void) {
    clm_handle h = test_open(NULL);
    check_names(h);
    check_refusals(h);
    clm_destroy(h);
    check_building(test_is_small() ? 16 : 128);
    test_case("nothing is left");
    CHECK(intercept.references == 0);
    return test_finish();
}
