/* A gemm, a swap and a sparse product on the best device, each timed and then checked on the host. */

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CLMAGMA_LITE_IMPLEMENTATION
#include "clmagma_lite.h"

/* An odd number of swaps, counting the first, leaves the vectors exchanged. */
enum { REPEATS = 10 };

static void require(clm_handle h, clm_status status) {
    if (status != CLM_OK) {
        fprintf(stderr, "%s\n", clm_last_message(h));
        exit(1);
    }
}

static void *allocate(clm_int count, size_t size) {
    void *memory = calloc((size_t)count, size);
    if (!memory) {
        fprintf(stderr, "out of memory\n");
        exit(1);
    }
    return memory;
}

/* The time, once the device has caught up. */
static double seconds(clm_handle h) {
    struct timespec now;
    require(h, clm_sync(h));
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Small integers, so that every sum is exact and results can be compared with ==. */
static float element(clm_int i, int seed) {
    return (float)((i * 7919 + seed) % 10007 % 9 - 4);
}

static cl_mem upload_elements(clm_handle h, clm_int count, int seed) {
    float *host = allocate(count, sizeof *host);
    cl_mem buffer = NULL;
    for (clm_int i = 0; i < count; i++)
        host[i] = element(i, seed);
    require(h, clm_salloc(h, count, &buffer));
    require(h, clm_sset_vector(h, count, host, 1, buffer, 0, 1));
    free(host);
    return buffer;
}

static cl_mem upload_indices(clm_handle h, clm_int count, const cl_int *host) {
    cl_mem buffer = NULL;
    require(h, clm_ialloc(h, count, &buffer));
    require(h, clm_iset_vector(h, count, host, 1, buffer, 0, 1));
    return buffer;
}

/* Frees the buffer. */
static float *download(clm_handle h, clm_int count, cl_mem buffer) {
    float *host = allocate(count, sizeof *host);
    require(h, clm_sget_vector(h, count, buffer, 0, 1, host, 1));
    clm_free(buffer);
    return host;
}

static int report(clm_handle h, const char *what, double speed, const char *unit, clm_int wrong) {
    printf("%-34s %9.1f %-8s %-9s %s\n", what, speed, unit, wrong ? "WRONG" : "verified", clm_last_kernel(h));
    return wrong != 0;
}

/* In each loop the first call, which builds the kernel, is left out of the time. */
static int show_gemm(clm_handle h, clm_int n) {
    cl_mem a = upload_elements(h, n * n, 1), b = upload_elements(h, n * n, 2), c = NULL;
    double start = 0;
    require(h, clm_salloc(h, n * n, &c));
    for (int i = 0; i <= REPEATS; i++) {
        require(h, clm_sgemm(h, CLM_ROW_MAJOR, CLM_NO_TRANS, CLM_NO_TRANS, n, n, n, 1, a, 0, n, b, 0, n, 0, c,
                             0, n));
        start = i == 0 ? seconds(h) : start;
    }
    const double speed = 2e-9 * (double)(n * n * n) * REPEATS / (seconds(h) - start);

    /* One element of each row and each column: all of them would take the host minutes. */
    float *product = download(h, n * n, c);
    clm_int wrong = 0;
    for (clm_int row = 0; row < n; row++) {
        const clm_int col = row * 37 % n;
        float sum = 0;
        for (clm_int i = 0; i < n; i++)
            sum += element(row * n + i, 1) * element(i * n + col, 2);
        wrong += product[row * n + col] != sum;
    }
    free(product);
    clm_free(a);
    clm_free(b);
    char what[64];
    snprintf(what, sizeof what, "sgemm, order %lld", (long long)n);
    return report(h, what, speed, "GFLOP/s", wrong);
}

static int show_swap(clm_handle h, clm_int n) {
    cl_mem x = upload_elements(h, n, 1), y = upload_elements(h, n, 2);
    double start = 0;
    for (int i = 0; i <= REPEATS; i++) {
        require(h, clm_sswap(h, n, x, 0, 1, y, 0, 1));
        start = i == 0 ? seconds(h) : start;
    }
    const double speed = 16e-9 * (double)n * REPEATS / (seconds(h) - start);

    float *new_x = download(h, n, x), *new_y = download(h, n, y);
    clm_int wrong = 0;
    for (clm_int i = 0; i < n; i++)
        wrong += new_x[i] != element(i, 2) || new_y[i] != element(i, 1);
    free(new_x);
    free(new_y);
    char what[64];
    snprintf(what, sizeof what, "sswap, %lld elements", (long long)n);
    return report(h, what, speed, "GB/s", wrong);
}

/* A has seven diagonals. */
static int show_spmv(clm_handle h, cl_int n) {
    cl_int *starts = allocate(n + 1, sizeof *starts), *columns = allocate((clm_int)7 * n, sizeof *columns),
           nnz = 0;
    for (cl_int row = 0; row < n; starts[++row] = nnz)
        for (cl_int col = row - 3; col <= row + 3; col++)
            if (col >= 0 && col < n)
                columns[nnz++] = col;
    cl_mem row_ptr = upload_indices(h, n + 1, starts), col_idx = upload_indices(h, nnz, columns);
    cl_mem values = upload_elements(h, nnz, 1), x = upload_elements(h, n, 2), y = NULL;
    double start = 0;
    require(h, clm_salloc(h, n, &y));
    for (int i = 0; i <= REPEATS; i++) {
        require(h, clm_scsrmv(h, CLM_NO_TRANS, n, n, nnz, 1, values, 0, row_ptr, 0, col_idx, 0, x, 0, 1, 0, y,
                              0, 1));
        start = i == 0 ? seconds(h) : start;
    }
    const double speed = 1e-9 * (8.0 * nnz + 12.0 * n) * REPEATS / (seconds(h) - start);

    float *product = download(h, n, y);
    clm_int wrong = 0;
    for (cl_int row = 0; row < n; row++) {
        float sum = 0;
        for (cl_int i = starts[row]; i < starts[row + 1]; i++)
            sum += element(i, 1) * element(columns[i], 2);
        wrong += product[row] != sum;
    }
    free(product);
    free(starts);
    free(columns);
    clm_free(row_ptr);
    clm_free(col_idx);
    clm_free(values);
    clm_free(x);
    char what[64];
    snprintf(what, sizeof what, "scsrmv, %d entries", nnz);
    return report(h, what, speed, "GB/s", wrong);
}

int main(void) {
    clm_handle h = NULL;
    const clm_status status = clm_create(NULL, &h);
    require(h, status);
    printf("device: %s, with the %s kernels\n", clm_device_name(h), clm_kernel_family(h));

    /* A large GPU needs more work to reach its speed. */
    const int scale = strcmp(clm_kernel_family(h), "nvidia") == 0 ? 4 : 1;
    int failures = show_gemm(h, (clm_int)1024 * scale);
    failures += show_swap(h, (clm_int)scale << 24);
    failures += show_spmv(h, scale << 21);
    clm_destroy(h);
    return failures;
}
