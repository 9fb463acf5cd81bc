/* CLM_MATH_SPLIT must be as accurate as the plain product, whatever the data. On a device that splits, the
   products here are large enough for it. */

#define _POSIX_C_SOURCE 200809L

#include "support/numbers.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static clm_int order;
static float *a, *b, *c;

/* Row i of A and column i of B lie at i * order. */
static void multiply(clm_handle h) {
    const clm_int count = order * order;
    cl_mem all = NULL;
    CHECK_OK(h, clm_salloc(h, 3 * count, &all));
    CHECK_OK(h, clm_sset_vector(h, 2 * count, a, 1, all, 0, 1));
    CHECK_OK(h, clm_sgemm(h, CLM_COL_MAJOR, CLM_TRANS, CLM_NO_TRANS, order, order, order, 1, all, 0, order,
                          all, (size_t)count, order, 0, all, 2 * (size_t)count, order));
    CHECK_OK(h, clm_sget_vector(h, count, all, 2 * (size_t)count, 1, c, 1));
    clm_free(all);
}

/* The root mean square over sampled elements, each against the sum of its terms' sizes. */
static double error_of(clm_handle h, clm_math_mode mode) {
    double squares = 0;
    CHECK_OK(h, clm_set_math_mode(h, mode));
    multiply(h);
    for (clm_int i = 0; i < order; i++) {
        const clm_int j = i * 7 % order;
        double sum = 0, size = 0;
        for (clm_int k = 0; k < order; k++) {
            sum += (double)a[i * order + k] * b[j * order + k];
            size += fabs((double)a[i * order + k] * b[j * order + k]);
        }
        squares += pow((c[i + j * order] - sum) / size, 2);
    }
    return sqrt(squares / (double)order);
}

typedef enum data { SIGNED, POSITIVE, SCALED_LINES, SCALED_DEPTHS, TINY, DATA_KINDS } data;

static void fill(data kind) {
    for (clm_int i = 0; i < 2 * order * order; i++) {
        const float x = (float)creall(random_number(CLM_FLOAT));
        const int is_a = i < order * order, line = (int)(i / order % 61) - 30,
                  depth = (int)(i % order % 41) - 20;
        a[i] = kind == POSITIVE        ? fabsf(x)
               : kind == SCALED_LINES  ? ldexpf(x, line)
               : kind == SCALED_DEPTHS ? ldexpf(x, is_a ? depth : -depth)
               : kind == TINY          ? ldexpf(x, is_a ? -110 : 90)
                                       : x;
    }
}

/* The first row of A and the first column of B are these, and then zeros. */
static void check_hard_input(clm_handle h, float a0, float a1, float b0, float b1, float wanted) {
    test_case("(%g, %g) times (%g, %g) among ordinary numbers", a0, a1, b0, b1);
    fill(SIGNED);
    memset(a, 0, (size_t)order * sizeof *a);
    memset(b, 0, (size_t)order * sizeof *b);
    a[0] = a0, a[1] = a1, b[0] = b0, b[1] = b1;
    multiply(h);
    CHECK_THAT(isnan(wanted) ? isnan(c[0]) : c[0] == wanted, "the product is %g", c[0]);
    CHECK(isfinite(c[order + 1]));
}

static void check_environment(clm_handle h) {
    clm_handle other = NULL;
    const clm_desc desc = {.queue = clm_queue(h)};
    test_case("$CLM_MATH sets the mode");
    fill(SIGNED);
    const double split = error_of(h, CLM_MATH_SPLIT);
    const float corner = c[order * order - 1];
    setenv("CLM_MATH", "Split", 1);
    CHECK(clm_create(&desc, &other) == CLM_OK);
    multiply(other);
    CHECK(split > 0 && c[order * order - 1] == corner && !strcmp(clm_last_kernel(other), clm_last_kernel(h)));
    clm_destroy(other);
    setenv("CLM_MATH", "fast", 1);
    const clm_status status = clm_create(&desc, &other);
    CHECK_REFUSED(other, status, CLM_ERROR_INVALID_ARGUMENT, "$CLM_MATH is \"fast\"");
    clm_destroy(other);
}

int main(void) {
    clm_handle h = test_open(NULL);
    const int splits = strstr(clm_device_name(h), "H100") && !strcmp(clm_kernel_family(h), "nvidia");
    order = splits ? 2048 : test_is_small() ? 9 : 260;
    a = malloc(3 * (size_t)(order * order) * sizeof *a);
    test_require(a != NULL, "allocating the matrices");
    b = a + order * order;
    c = b + order * order;
    for (data kind = SIGNED; kind < DATA_KINDS; kind++) {
        test_case("the error on data of kind %d", (int)kind);
        fill(kind);
        const double plain = error_of(h, CLM_MATH_DEFAULT), split = error_of(h, CLM_MATH_SPLIT);
        CHECK_THAT(split <= 1.5 * plain && plain < 1e-5, "%g, and %g without splitting", split, plain);
        if (splits)
            CHECK_KERNEL(h, "nvidia/gemm_split");
    }
    check_hard_input(h, INFINITY, 1, 1, 1, INFINITY);
    check_hard_input(h, NAN, 1, 1, 1, NAN);
    check_hard_input(h, FLT_MAX, 0, 0.5F, 0, FLT_MAX / 2);
    check_hard_input(h, 0x1p100F, 0x1p-100F, 0x1p-100F, 0x1p100F, 2);
    check_environment(h);
    free(a);
    clm_destroy(h);
    return test_finish();
}
