/* A program that knows only CLBlast's C interface. It times and checks gemm, gemv and trsm, on whichever
   libclblast.so.1 it is run with. Usage: clblast_program [ORDER [PLATFORM]] */

#define _POSIX_C_SOURCE 200809L
#define CL_TARGET_OPENCL_VERSION 120

#include <clblast_c.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { GEMM, GEMV, TRSM, RUNS = 7, MOST_PLATFORMS = 16 };

static cl_command_queue queue;
static cl_mem a, b, c;
static size_t n;

static void require(int holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "%s failed\n", what);
    exit(EXIT_FAILURE);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void fill(cl_mem buffer, int is_double, double value) {
    const float narrow = (float)value;
    const size_t size = is_double ? sizeof value : sizeof narrow;
    require(!clEnqueueFillBuffer(queue, buffer, is_double ? (const void *)&value : &narrow, size, 0,
                                 n * n * size, 0, NULL, NULL) &&
                !clFinish(queue),
            "filling");
}

#define RUN(P)                                                                                                 \
    (routine == GEMM   ? CLBlast##P##gemm(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, n, n, \
                                          n, 1, a, 0, n, b, 0, n, 0, c, 0, n, &queue, NULL)                    \
     : routine == GEMV ? CLBlast##P##gemv(CLBlastLayoutColMajor, CLBlastTransposeNo, n, n, 1, a, 0, n, b, 0,   \
                                          1, 0, c, 0, 1, &queue, NULL)                                         \
                       : CLBlast##P##trsm(CLBlastLayoutColMajor, CLBlastSideLeft, CLBlastTriangleLower,        \
                                          CLBlastTransposeNo, CLBlastDiagonalUnit, n, n, 1, a, 0, n, c, 0,     \
                                          n, &queue, NULL))

/* A holds 1 / n and the rest hold ones. So a product holds ones, and row i of the solution (1 - 1 / n)^i. */
static void measure(int routine, int is_double) {
    static const char *const names[] = {"gemm", "gemv", "trsm"};
    double least = INFINITY, last = 0;
    float narrow = 0;
    fill(a, is_double, 1.0 / (double)n);
    fill(b, is_double, 1);
    for (int run = 0; run < RUNS; run++) {
        fill(c, is_double, routine == TRSM);
        const double start = now();
        require((is_double ? RUN(D) : RUN(S)) == CLBlastSuccess && !clFinish(queue), names[routine]);
        least = fmin(least, now() - start);
    }
    const size_t size = is_double ? sizeof last : sizeof narrow, place = (routine == GEMV ? n : n * n) - 1;
    clEnqueueReadBuffer(queue, c, CL_TRUE, place * size, size, is_double ? (void *)&last : &narrow, 0, NULL,
                        NULL);
    require(fabs(last + narrow - (routine == TRSM ? pow(1 - 1.0 / (double)n, (double)n - 1) : 1)) < 1e-3,
            "the check");
    printf("%c%s %zu: %.4f ms\n", is_double ? 'd' : 's', names[routine], n, 1e3 * least);
}

int main(int argc, char **argv) {
    const size_t index = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    cl_device_id device = NULL;
    char name[256] = "";
    n = argc > 1 ? strtoul(argv[1], NULL, 10) : 4096;
    require(!clGetPlatformIDs(MOST_PLATFORMS, platforms, &count) && index < count &&
                !clGetDeviceIDs(platforms[index], CL_DEVICE_TYPE_ALL, 1, &device, NULL),
            "finding the device");
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    puts(name);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    a = clCreateBuffer(context, CL_MEM_READ_WRITE, n * n * sizeof(double), NULL, NULL);
    b = clCreateBuffer(context, CL_MEM_READ_WRITE, n * n * sizeof(double), NULL, NULL);
    c = clCreateBuffer(context, CL_MEM_READ_WRITE, n * n * sizeof(double), NULL, NULL);
    for (int routine = GEMM; routine <= TRSM; routine++)
        for (int is_double = 0; is_double < 2; is_double++)
            measure(routine, is_double);
    return 0;
}
