/* What Netlib's programs do not ask of the BLAS adapter: large arrays, shared ones, and threads. */

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "support/harness.h"

void sswap_(const int *n, void *x, const int *incx, void *y, const int *incy);
void cblas_scopy(int n, const void *x, int incx, void *y, int incy);
float cblas_sdot(int n, const void *x, int incx, const void *y, int incy);
void cblas_sgemv(clm_layout layout, clm_transpose trans, int m, int n, float alpha, const void *a, int lda,
                 const void *x, int incx, float beta, void *y, int incy);
void cblas_sger(clm_layout layout, int m, int n, float alpha, const void *x, int incx, const void *y,
                int incy, void *a, int lda);

/* 0, 1, 2 ... up to 999 and again, so that every result below is exact. */
static float *counting(int count) {
    float *values = malloc((size_t)count * sizeof(float));
    test_require(values != NULL, "allocating an array");
    for (int i = 0; i < count; i++)
        values[i] = (float)(i % 1000);
    return values;
}

/* Each row's extent covers the other, so writing whole extents back would undo half of the swap. */
static void check_rows_of_one_matrix(int ld, int n) {
    test_case("swapping two rows of a %d x %d matrix", ld, n);
    float *a = counting(ld * n);
    sswap_(&n, a + 1, &ld, a + 3, &ld);
    for (int i = 0; i < ld * n; i++)
        CHECK(a[i] == (float)((i % ld == 1 ? i + 2 : i % ld == 3 ? i - 2 : i) % 1000));
    free(a);
}

static void check_block_of_large_matrix(void) {
    enum { LD = 700, M = 30, N = 60 };
    test_case("updating and multiplying a block of a large matrix");
    float *a = counting(LD * N), *x = counting(N), y[M];
    cblas_sger(CLM_COL_MAJOR, M, N, 2, x, 1, x, -1, a, LD);
    for (int j = 0; j < N; j++)
        for (int i = 0; i < LD; i++)
            CHECK(a[i + j * LD] == (float)((i + j * LD) % 1000 + (i < M ? 2 * i * (N - 1 - j) : 0)));
    memset(y, 0xff, sizeof y);
    cblas_sgemv(CLM_ROW_MAJOR, CLM_TRANS, N, M, 1, a, LD, x, 1, 0, y, 1);
    for (int i = 0; i < M; i++) {
        float sum = 0;
        for (int j = 0; j < N; j++)
            sum += a[i + j * LD] * x[j];
        CHECK(y[i] == sum);
    }
    free(a);
    free(x);
}

static void check_large_output(void) {
    enum { N = 40000 };
    test_case("a large output with gaps keeps them");
    float *x = counting(N), *y = counting(2 * N);
    cblas_scopy(N, x, 1, y, -2);
    for (int i = 0; i < 2 * N; i++)
        CHECK(y[i] == (i % 2 ? (float)(i % 1000) : x[N - 1 - i / 2]));
    free(x);
    free(y);
}

static int refused_position;

void cblas_xerbla(int position, const char *name, const char *format, ...) {
    (void)name;
    (void)format;
    refused_position = position;
}

static void check_unread_arrays(void) {
    test_case("refused calls and unread arrays touch no host memory");
    float y[2] = {5, 6};
    cblas_sgemv(CLM_COL_MAJOR, CLM_NO_TRANS, 1 << 30, 1 << 30, 1, y, 2, y, 1, 0, y, 1);
    CHECK(refused_position == 7);
    cblas_sgemv(CLM_COL_MAJOR, CLM_NO_TRANS, 2, 1 << 30, 0, y, 2, y, 1, 2, y, 1);
    CHECK(y[0] == 10 && y[1] == 12);
}

/* Turns its number into that of the dot products which were wrong. */
static void *take_dots(void *number) {
    const float own = (float)*(int *)number;
    int wrong = 0;
    for (int i = 0; i < 20; i++) {
        const float x[2] = {own, (float)i};
        wrong += cblas_sdot(2, x, 1, x, 1) != x[0] * x[0] + x[1] * x[1];
    }
    *(int *)number = wrong;
    return NULL;
}

static void check_threads(void) {
    test_case("calls from four threads");
    pthread_t threads[4];
    int numbers[4] = {1, 2, 3, 4};
    for (int i = 0; i < COUNT(threads); i++)
        test_require(pthread_create(&threads[i], NULL, take_dots, &numbers[i]) == 0, "starting a thread");
    for (int i = 0; i < COUNT(threads); i++)
        CHECK(pthread_join(threads[i], NULL) == 0 && numbers[i] == 0);
}

int main(void) {
    clm_destroy(test_open(NULL));
    check_rows_of_one_matrix(5, 9);
    check_rows_of_one_matrix(301, 200);
    check_block_of_large_matrix();
    check_large_output();
    check_unread_arrays();
    if (!test_is_small())
        check_threads();
    return test_finish();
}
