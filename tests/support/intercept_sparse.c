#include "intercept_sparse.h"

#include "intercept.h"
#include "sparse_object.h"

int count_sparse_fallbacks(clm_handle h, const sparse *a, const sparse_arrays *arrays, clm_int unused_step,
                           const char *kernel) {
    int fallbacks = 0;
    for (int step = 1, has_failed = 1; has_failed; step++) {
        const interception before = intercept;
        clm_sparse object = NULL;
        intercept_fail(step, "clCreateBuffer");
        const clm_status status = wrap_sparse(h, a, arrays, 1, 0, &object);
        has_failed = intercept_stop();
        if (!status && has_failed) {
            check_unused_columns(h, a, object, unused_step);
            CHECK_KERNEL(h, kernel);
            fallbacks += CHECK(intercept.log_count == before.log_count + 1);
        }
        clm_sparse_destroy(object);
        CHECK(intercept.references == before.references);
    }
    return fallbacks;
}
