/* OpenCL does not survive fork, and a child must hear so instead of hanging. */

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/harness.h"

static clm_handle inherited;
static cl_mem inherited_buffer;

static int holds_in_child(int (*condition)(void)) {
    int status = -1;
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(!condition());
    }
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static int moves_data(clm_handle h) {
    float value = 0;
    cl_mem x = NULL;
    const int failed =
        clm_salloc(h, 1, &x) || clm_sfill(h, 1, 3, x, 0, 1) || clm_sget_vector(h, 1, x, 0, 1, &value, 1);
    clm_free(x);
    return !failed && value == 3;
}

static int names_fork(clm_handle h) {
    return strstr(clm_last_message(h), "does not survive fork") != NULL;
}

static int new_handles_work(void) {
    clm_handle first = NULL, second = NULL;
    return !clm_create(NULL, &first) && !clm_create(NULL, &second) && moves_data(second);
}

static int inherited_handle_is_refused(void) {
    static const char text[] = "%%MatrixMarket matrix array real general\n1 1\n5\n";
    clm_handle clone = NULL;
    clm_mtx matrix;
    const int holds = clm_sscal(inherited, 1, 2, inherited_buffer, 0, 1) == CLM_ERROR_INVALID_HANDLE &&
                      names_fork(inherited) && clm_sync(inherited) == CLM_ERROR_INVALID_HANDLE &&
                      clm_clone(inherited, NULL, &clone) == CLM_ERROR_INVALID_HANDLE && names_fork(clone) &&
                      clm_mtx_read(inherited, text, sizeof text - 1, CLM_FLOAT, &matrix) == CLM_OK;
    clm_destroy(clone);
    clm_destroy(inherited);
    return holds;
}

static int new_handle_works_or_is_refused(void) {
    clm_handle h = NULL;
    const int holds = clm_create(NULL, &h) ? names_fork(h) : moves_data(h);
    clm_destroy(h);
    return holds;
}

int main(void) {
    test_case("a child that was forked before the first call");
    CHECK(holds_in_child(new_handles_work));

    inherited = test_open(NULL);
    test_require(!clm_salloc(inherited, 1, &inherited_buffer) && moves_data(inherited), "a first use");
    test_case("a child with its parent's handle");
    CHECK(holds_in_child(inherited_handle_is_refused));
    test_case("a child that makes a handle on its parent's driver");
    CHECK(holds_in_child(new_handle_works_or_is_refused));
    test_case("the parent goes on");
    CHECK(moves_data(inherited));
    clm_free(inherited_buffer);
    clm_destroy(inherited);
    return test_finish();
}
