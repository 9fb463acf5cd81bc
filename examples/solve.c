/* Solves a random system A x = b on the best device, and prints its scaled residual. Usage: solve [ORDER] */

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CLMAGMA_LITE_IMPLEMENTATION
#include "clmagma_lite.h"

static void require(clm_handle h, clm_status status) {
    if (status != CLM_OK) {
        fprintf(stderr, "%s\n", clm_last_message(h));
        exit(1);
    }
}

/* Overwrites x, which holds b, and returns LAPACK's info. */
static cl_int solve(clm_handle h, clm_int n, const float *a, float *x) {
    cl_mem device_a = NULL, device_x = NULL, ipiv = NULL, device_info = NULL;
    cl_int info = 0;
    require(h, clm_salloc(h, n * n, &device_a));
    require(h, clm_salloc(h, n, &device_x));
    require(h, clm_ialloc(h, n, &ipiv));
    require(h, clm_ialloc(h, 1, &device_info));
    require(h, clm_sset_matrix(h, CLM_ROW_MAJOR, n, n, a, n, device_a, 0, n));
    require(h, clm_sset_vector(h, n, x, 1, device_x, 0, 1));

    require(h, clm_sgesv(h, CLM_ROW_MAJOR, n, 1, device_a, 0, n, ipiv, 0, device_x, 0, 1, device_info, 0));

    require(h, clm_iget_vector(h, 1, device_info, 0, 1, &info, 1));
    require(h, clm_sget_vector(h, n, device_x, 0, 1, x, 1));
    clm_free(device_a);
    clm_free(device_x);
    clm_free(ipiv);
    clm_free(device_info);
    return info;
}

/* |A x - b| / (n eps |A| |x|) in the infinity norm. A stable solver keeps it near 1 or below. */
static double scaled_residual(clm_int n, const float *a, const float *x, const float *b) {
    double residual = 0, a_norm = 0, x_norm = 0;
    for (clm_int i = 0; i < n; i++) {
        double difference = -b[i], row_sum = 0;
        for (clm_int j = 0; j < n; j++) {
            difference += (double)a[i * n + j] * x[j];
            row_sum += fabsf(a[i * n + j]);
        }
        if (isnan(difference))
            return difference;
        residual = fmax(residual, fabs(difference));
        a_norm = fmax(a_norm, row_sum);
        x_norm = fmax(x_norm, fabsf(x[i]));
    }
    return residual / ((double)n * FLT_EPSILON * a_norm * x_norm);
}

int main(int argc, char **argv) {
    const clm_int n = argc > 1 ? strtol(argv[1], NULL, 10) : 1000;
    float *a = n >= 1 && n <= 1000000 ? calloc((size_t)(n * (n + 2)), sizeof *a) : NULL;
    if (!a) {
        fprintf(stderr, "usage: solve [ORDER], with an order of at least 1 whose matrix fits in memory\n");
        return 2;
    }
    float *b = a + n * n, *x = b + n;
    uint64_t state = 1;
    for (clm_int i = 0; i < n * (n + 1); i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        a[i] = (float)(state >> 40) / (1 << 23) - 1;
    }
    for (clm_int i = 0; i < n; i++)
        x[i] = b[i];

    clm_handle h = NULL;
    const clm_status status = clm_create(NULL, &h);
    require(h, status);
    const cl_int info = solve(h, n, a, x);
    const double residual = scaled_residual(n, a, x, b);
    printf("order %lld on %s: info %d, scaled residual %.3g\n", (long long)n, clm_device_name(h), info,
           residual);
    clm_destroy(h);
    free(a);
    return info == 0 && residual < 16 ? 0 : 1;
}
