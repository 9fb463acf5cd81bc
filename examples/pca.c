/* Finds the principal components of samples that lie near a plane, by the SVD in single precision.
   Usage: pca [SAMPLES] */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CLMAGMA_LITE_IMPLEMENTATION
#include "clmagma_lite.h"

enum { FEATURES = 6 };

static void require(clm_handle h, clm_status status) {
    if (status != CLM_OK) {
        fprintf(stderr, "%s\n", clm_last_message(h));
        exit(1);
    }
}

/* Each row of x is a sample, and each row of `axes` becomes a component. Returns LAPACK's info. */
static cl_int analyse(clm_handle h, clm_int m, const float *x, float *values, float *axes) {
    const clm_int n = FEATURES;
    cl_mem a = NULL, u = NULL, vt = NULL, s = NULL, device_info = NULL;
    cl_int info = 0;
    require(h, clm_salloc(h, m * n, &a));
    require(h, clm_salloc(h, m * n, &u));
    require(h, clm_salloc(h, n * n, &vt));
    require(h, clm_salloc(h, n, &s));
    require(h, clm_ialloc(h, 1, &device_info));
    require(h, clm_sset_matrix(h, CLM_ROW_MAJOR, m, n, x, n, a, 0, n));

    /* For now u holds ones and s the means, which are taken from every sample. */
    require(h, clm_sfill(h, m, 1, u, 0, 1));
    require(h, clm_sgemv(h, CLM_ROW_MAJOR, CLM_TRANS, m, n, 1 / (float)m, a, 0, n, u, 0, 1, 0, s, 0, 1));
    require(h, clm_sger(h, CLM_ROW_MAJOR, m, n, -1, u, 0, 1, s, 0, 1, a, 0, n));
    require(
        h, clm_sgesvd(h, CLM_ROW_MAJOR, CLM_VECTORS, m, n, a, 0, n, s, 0, u, 0, n, vt, 0, n, device_info, 0));

    require(h, clm_iget_vector(h, 1, device_info, 0, 1, &info, 1));
    require(h, clm_sget_vector(h, n, s, 0, 1, values, 1));
    require(h, clm_sget_vector(h, n * n, vt, 0, 1, axes, 1));
    const cl_mem buffers[] = {a, u, vt, s, device_info};
    for (int i = 0; i < 5; i++)
        clm_free(buffers[i]);
    return info;
}

/* From -1 to 1. */
static float uniform(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (float)(*state >> 40) / (1 << 23) - 1;
}

int main(int argc, char **argv) {
    const clm_int m = argc > 1 ? strtol(argv[1], NULL, 10) : 100000;
    float *x = m >= 1000 && m <= 100000000 ? calloc((size_t)m * FEATURES, sizeof *x) : NULL;
    if (!x) {
        fprintf(stderr, "usage: pca [SAMPLES], with 1000 to 100000000 samples\n");
        return 2;
    }
    /* The features rise together, and less strongly they alternate. */
    uint64_t state = 1;
    for (clm_int i = 0; i < m; i++) {
        const float together = 3 * uniform(&state), alternating = uniform(&state);
        for (int j = 0; j < FEATURES; j++)
            x[i * FEATURES + j] = 10 + together + (j % 2 ? -alternating : alternating) + uniform(&state) / 20;
    }

    float values[FEATURES], axes[FEATURES][FEATURES];
    clm_handle h = NULL;
    const clm_status status = clm_create(NULL, &h);
    require(h, status);
    int is_good = analyse(h, m, x, values, axes[0]) == 0;
    printf("%lld samples on %s\n", (long long)m, clm_device_name(h));
    for (int i = 0; i < FEATURES; i++) {
        printf("deviation %6.3f along", values[i] / sqrt((double)m - 1));
        for (int j = 0; j < FEATURES; j++) {
            printf(" %6.3f", axes[i][j]);
            is_good &= i >= 2 || fabs((double)axes[i][j] / axes[i][0] - (i * j % 2 ? -1 : 1)) < 0.1;
        }
        putchar('\n');
    }
    clm_destroy(h);
    free(x);
    return is_good ? 0 : 1;
}
