#include "probe.h"

#include <string.h>

enum { ORDER = 24, LENGTH = ORDER * ORDER };

/* Runs the routine on x = 2 and y = 3, after which y must be `wanted` throughout. */
static int probe(clm_handle h, int is_gemm, float wanted) {
    float values[2][LENGTH];
    cl_mem x = NULL, y = NULL;
    for (int i = 0; i < LENGTH; i++)
        values[0][i] = 2, values[1][i] = 3;
    int is_right = !clm_salloc(h, LENGTH, &x) && !clm_salloc(h, LENGTH, &y) &&
                   !clm_sset_vector(h, LENGTH, values[0], 1, x, 0, 1) &&
                   !clm_sset_vector(h, LENGTH, values[1], 1, y, 0, 1) &&
                   !(is_gemm ? clm_sgemm(h, CLM_COL_MAJOR, CLM_NO_TRANS, CLM_NO_TRANS, ORDER, ORDER, ORDER, 1,
                                         x, 0, ORDER, x, 0, ORDER, 1, y, 0, ORDER)
                             : clm_sswap(h, LENGTH, x, 0, 1, y, 0, 1)) &&
                   !clm_sget_vector(h, LENGTH, y, 0, 1, values[1], 1);
    for (int i = 0; i < LENGTH; i++)
        is_right &= values[1][i] == wanted;
    clm_free(x);
    clm_free(y);
    return is_right;
}

int probe_swap(clm_handle h) {
    return probe(h, 0, 2);
}

int probe_gemm(clm_handle h) {
    return probe(h, 1, 2 * 2 * ORDER + 3);
}

cl_command_queue probe_queue(clm_handle h, cl_command_queue_properties properties) {
    return clCreateCommandQueue(clm_context(h), clm_device(h), properties, NULL);
}

int probe_flush_returns(clm_handle h) {
    return !strstr(clm_device_name(h), "Oclgrind");
}
