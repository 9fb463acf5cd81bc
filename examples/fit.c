/* Fits a polynomial to noisy samples of a known one, by least squares in single precision, and prints the
   coefficients. Usage: fit [SAMPLES] */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CLMAGMA_LITE_IMPLEMENTATION
#include "clmagma_lite.h"

enum { TERMS = 6 };

static const double truth[TERMS] = {1, -2, 3, 4, -5, 2}, noise = 1e-4;

static void require(clm_handle h, clm_status status) {
    if (status != CLM_OK) {
        fprintf(stderr, "%s\n", clm_last_message(h));
        exit(1);
    }
}

/* Row i of A holds the powers of sample i. Returns LAPACK's info, and the norm of the residual. */
static cl_int fit(clm_handle h, clm_int m, const float *a, const float *y, float *coefficients,
                  float *residual) {
    cl_mem device_a = NULL, device_y = NULL, device_info = NULL, norm = NULL;
    cl_int info = 0;
    require(h, clm_salloc(h, m * TERMS, &device_a));
    require(h, clm_salloc(h, m, &device_y));
    require(h, clm_salloc(h, 1, &norm));
    require(h, clm_ialloc(h, 1, &device_info));
    require(h, clm_sset_matrix(h, CLM_ROW_MAJOR, m, TERMS, a, TERMS, device_a, 0, TERMS));
    require(h, clm_sset_vector(h, m, y, 1, device_y, 0, 1));

    /* The coefficients replace the first samples, and the rest of y then has the norm of the residual. */
    require(h, clm_sgels(h, CLM_ROW_MAJOR, CLM_NO_TRANS, m, TERMS, 1, device_a, 0, TERMS, device_y, 0, 1,
                         device_info, 0));
    require(h, clm_snrm2(h, m - TERMS, device_y, TERMS, 1, norm, 0));

    require(h, clm_iget_vector(h, 1, device_info, 0, 1, &info, 1));
    require(h, clm_sget_vector(h, TERMS, device_y, 0, 1, coefficients, 1));
    require(h, clm_sget_vector(h, 1, norm, 0, 1, residual, 1));
    clm_free(device_a);
    clm_free(device_y);
    clm_free(device_info);
    clm_free(norm);
    return info;
}

int main(int argc, char **argv) {
    const clm_int m = argc > 1 ? strtol(argv[1], NULL, 10) : 100000;
    float *a = m >= 1000 && m <= 100000000 ? calloc((size_t)m * (TERMS + 1), sizeof *a) : NULL;
    if (!a) {
        fprintf(stderr, "usage: fit [SAMPLES], with 1000 to 100000000 samples\n");
        return 2;
    }
    float *y = a + m * TERMS, coefficients[TERMS], residual = 0;
    uint64_t state = 1;
    for (clm_int i = 0; i < m; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        double power = 1, value = noise * ((double)(state >> 40) / (1 << 23) - 1);
        for (int j = 0; j < TERMS; j++) {
            a[i * TERMS + j] = (float)power;
            value += truth[j] * power;
            power *= (double)i / (double)(m - 1);
        }
        y[i] = (float)value;
    }

    clm_handle h = NULL;
    const clm_status status = clm_create(NULL, &h);
    require(h, status);
    int is_good = fit(h, m, a, y, coefficients, &residual) == 0;
    printf("%lld samples on %s: the residual's root mean square is %.2g\n", (long long)m, clm_device_name(h),
           residual / sqrt((double)m));
    for (int j = 0; j < TERMS; j++) {
        printf("x^%d: %8.4f, from %2g\n", j, coefficients[j], truth[j]);
        is_good &= fabs(coefficients[j] - truth[j]) < 0.02;
    }
    clm_destroy(h);
    free(a);
    return is_good ? 0 : 1;
}
