/* A user's program. The test builds it alone with the implementation, and beside a file that holds that. */

#include "clmagma_lite.h"
#include "clmagma_lite.h"

int main(void) {
    const float ones[] = {1, 1}, twos[] = {2, 2};
    float found[] = {0, 0};
    clm_handle h = NULL;
    cl_mem x = NULL, y = NULL;
    const int failed = clm_create(NULL, &h) || clm_salloc(h, 2, &x) || clm_salloc(h, 2, &y) ||
                       clm_sset_vector(h, 2, ones, 1, x, 0, 1) || clm_sset_vector(h, 2, twos, 1, y, 0, 1) ||
                       clm_sswap(h, 2, x, 0, 1, y, 0, 1) || clm_sget_vector(h, 2, x, 0, 1, found, 1);
    clm_free(x);
    clm_free(y);
    clm_destroy(h);
    return failed || found[0] != 2 || found[1] != 2;
}
