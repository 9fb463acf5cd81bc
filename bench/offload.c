/* Times dgemm on host arrays in the system's BLAS and through the offload library, transfers included.
   Usage: offload LIBRARY [LARGEST_SIZE] */

#define _POSIX_C_SOURCE 200809L

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { HOST, DEVICE, RUNS = 5, SMALLEST = 32, LARGEST = 16384 };

typedef void (*dgemm_function)(const char *, const char *, const int *, const int *, const int *,
                               const double *, const double *, const int *, const double *, const int *,
                               const double *, double *, const int *, size_t, size_t);

static void require(int holds, const char *problem) {
    if (holds)
        return;
    fprintf(stderr, "%s\n", problem);
    exit(EXIT_FAILURE);
}

static dgemm_function load_dgemm(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    void *address = library ? dlsym(library, "dgemm_") : NULL;
    dgemm_function dgemm = NULL;
    if (!address)
        require(0, dlerror());
    memcpy(&dgemm, &address, sizeof dgemm);
    return dgemm;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* C = A B + C, so that C travels both ways. Each side has a first run that is not timed. */
static void compare(const dgemm_function dgemm[2], int n) {
    const size_t count = (size_t)n * (size_t)n;
    const double one = 1;
    double *a = calloc(4 * count, sizeof(double)), seconds[2][1 + RUNS];
    require(a != NULL, "out of memory");
    double *b = a + count, *c[2] = {b + count, b + 2 * count};
    for (size_t i = 0; i < 2 * count; i++)
        a[i] = (double)(i * 2654435761U % 1000003) / 1000003;
    for (int side = HOST; side <= DEVICE; side++) {
        for (int run = 0; run <= RUNS; run++) {
            const double start = now();
            dgemm[side]("N", "N", &n, &n, &n, &one, a, &n, b, &n, &one, c[side], &n, 1, 1);
            seconds[side][run] = now() - start;
        }
        /* OpenBLAS's threads spin for a while after a call, and would take the cores from the other side. */
        if (side == HOST)
            nanosleep(&(struct timespec){0, 200000000}, NULL);
    }
    for (size_t i = 0; i < count; i++)
        require(fabs(c[DEVICE][i] - c[HOST][i]) <= 1e-11 * c[HOST][i], "the results differ");
    for (int side = HOST; side <= DEVICE; side++)
        qsort(seconds[side] + 1, RUNS, sizeof(double), ascending);
    const double host = seconds[HOST][1 + RUNS / 2], device = seconds[DEVICE][1 + RUNS / 2];
    printf("%6d %12.3f %12.3f %9.2f %12.1f\n", n, 1e3 * host, 1e3 * device, host / device,
           4e-9 * (double)(count * sizeof(double)) / device);
    fflush(stdout);
    free(a);
}

int main(int argc, char **argv) {
    const long largest = argc == 3 ? strtol(argv[2], NULL, 10) : 2048;
    require((argc == 2 || argc == 3) && largest >= SMALLEST && largest <= LARGEST,
            "Usage: offload LIBRARY [LARGEST_SIZE, from 32 to 16384]");
    /* The report at exit shows that no call fell back to the host. */
    setenv("CLM_OFFLOAD_MIN_SIZE", "0", 1);
    setenv("CLM_OFFLOAD_REPORT", "1", 1);
    const dgemm_function dgemm[2] = {load_dgemm("libblas.so.3"), load_dgemm(argv[1])};
    printf("%6s %12s %12s %9s %12s\n", "n", "host ms", "offload ms", "speed-up", "GB/s moved");
    for (int n = SMALLEST; n <= largest; n *= 2) {
        compare(dgemm, n);
        if (n + n / 2 <= largest)
            compare(dgemm, n + n / 2);
    }
    return 0;
}
