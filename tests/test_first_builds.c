/* A first call waits for each program that it builds, so the factorisations must build few. This counts them
   on a mocked H100. */

#include "mock/driver.h"

enum { ORDER = 1500, ARRAYS = 5 };

static cl_mem arrays[ARRAYS];

#define ARRAY(i) arrays[i], 0
#define SQUARE(i) ARRAY(i), ORDER

static clm_status solve(clm_handle h, const void *layout) {
    return clm_dgesv(h, *(const clm_layout *)layout, ORDER, 1, SQUARE(0), ARRAY(1), SQUARE(2), ARRAY(3));
}

static clm_status qr(clm_handle h, const void *layout) {
    const clm_status status = clm_dgeqrf(h, *(const clm_layout *)layout, ORDER, ORDER, SQUARE(0), ARRAY(1));
    return status ? status
                  : clm_dorgqr(h, *(const clm_layout *)layout, ORDER, ORDER, ORDER, SQUARE(0), ARRAY(1));
}

static clm_status eigenvectors(clm_handle h, const void *layout) {
    return clm_dsyev(h, *(const clm_layout *)layout, CLM_VECTORS, CLM_LOWER, ORDER, SQUARE(0), ARRAY(1),
                     ARRAY(2));
}

static clm_status svd(clm_handle h, const void *layout) {
    return clm_dgesvd(h, *(const clm_layout *)layout, CLM_VECTORS, ORDER, ORDER, SQUARE(0), ARRAY(1),
                      SQUARE(2), SQUARE(3), ARRAY(4));
}

int main(void) {
    static const struct {
        const char *name;
        clm_status (*call)(clm_handle h, const void *layout);
        int most_programs;
    } jobs[] = {
        {"dgesv", solve, 8}, {"dgeqrf and dorgqr", qr, 9}, {"dsyev", eigenvectors, 12}, {"dgesvd", svd, 14}};
    for (int i = 0; i < 2 * COUNT(jobs); i++) {
        const clm_layout layout = i % 2 ? CLM_ROW_MAJOR : CLM_COL_MAJOR;
        test_case("%s, by %s", jobs[i / 2].name, i % 2 ? "rows" : "columns");
        clm_handle h = mock_open(&mock_h100);
        for (int j = 0; j < ARRAYS; j++)
            CHECK_OK(h, clm_dalloc(h, (clm_int)ORDER * ORDER, &arrays[j]));
        mock.builds = 0;
        CHECK_OK(h, mock_call(h, jobs[i / 2].call, &layout));
        CHECK_THAT(mock.builds > 0 && mock.builds <= jobs[i / 2].most_programs, "%d programs", mock.builds);
        clm_destroy(h);
    }
    return test_finish();
}
