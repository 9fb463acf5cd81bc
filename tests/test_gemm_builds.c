/* Which programs gemm builds on mocked devices: few for any shapes, none after a full warm-up, and none that
   spills where another serves. */

#include "mock/driver.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST = 3000, MOST_PROGRAMS = 24 };

static cl_mem operands[3];

typedef struct shape {
    clm_transpose trans_a, trans_b;
    clm_int m, n, k, batch_count;
    int is_mixed;
} shape;

#define GEMM_ARGUMENTS(s)                                                                                    \
    CLM_COL_MAJOR, (s)->trans_a, (s)->trans_b, (s)->m, (s)->n, (s)->k, 1, operands[0], 0,                    \
        (s)->trans_a == CLM_TRANS ? (s)->k : (s)->m, 0, operands[1], 0,                                      \
        (s)->trans_b == CLM_TRANS ? (s)->n : (s)->k, 0, 0, operands[2], 0, (s)->m, (s)->m *(s)->n,           \
        (s)->batch_count

static clm_status multiply(clm_handle h, const void *context) {
    const shape *s = context;
    return s->is_mixed ? clm_gemm_mixed_strided_batched(h, CLM_BFLOAT16, CLM_FLOAT, GEMM_ARGUMENTS(s))
                       : clm_sgemm_strided_batched(h, GEMM_ARGUMENTS(s));
}

static clm_status warm_up(clm_handle h, const void *names) {
    return clm_warm_up_all(h, names, LARGEST);
}

static clm_handle open_device(const mock_device *device) {
    clm_handle h = mock_open(device);
    for (int i = 0; i < COUNT(operands); i++)
        CHECK_OK(h, clm_salloc(h, (clm_int)LARGEST * LARGEST * 5, &operands[i]));
    return h;
}

/* With `is_varied`, sizes are spread evenly in their logarithm, and some products are batches. */
static int builds_of_random_shapes(clm_handle h, int is_varied, int is_mixed) {
    mock.builds = 0;
    for (int i = 0; i < 1000; i++) {
        shape s = {CLM_NO_TRANS + i % 2,
                   CLM_NO_TRANS + i / 2 % 2,
                   0,
                   0,
                   0,
                   is_varied && i % 5 == 0 ? 5 : 1,
                   is_mixed};
        clm_int *const sizes[] = {&s.m, &s.n, &s.k};
        for (int j = 0; j < COUNT(sizes); j++)
            *sizes[j] = random_between(1, is_varied ? LARGEST >> random_between(0, 9) : LARGEST);
        CHECK_OK(h, mock_call(h, multiply, &s));
    }
    return mock.builds;
}

static int large_tiles_spill(const char *options) {
    return strstr(options, "-DTILE_M=128") ? 4000 : 0;
}

static int all_spill(const char *options) {
    (void)options;
    return 1024;
}

static void check_spills(int (*spills)(const char *), const char *tile) {
    const shape large = {CLM_NO_TRANS, CLM_NO_TRANS, LARGEST, LARGEST, LARGEST, 1, 0};
    test_case("a driver's reports of spills lead to %s", tile);
    mock.spills = spills;
    clm_handle h = open_device(&mock_generic_gpu);
    CHECK_OK(h, mock_call(h, multiply, &large));
    CHECK_THAT(strstr(mock.launches[0].options, tile), "%s", mock.launches[0].options);
    clm_destroy(h);
}

int main(void) {
    test_case("1000 random shapes build few programs");
    clm_handle h = open_device(&mock_h100);
    const int count = builds_of_random_shapes(h, 0, 0);
    printf("1000 random shapes of sgemm, with all transposes, built %d programs\n", count);
    CHECK(count > 0 && count <= MOST_PROGRAMS);
    clm_destroy(h);
    const mock_device *const devices[] = {&mock_h100, &mock_gfx1100, &mock_dg2};
    for (int i = 0; i < 2 * COUNT(devices); i++) {
        const char *names = i % 2 ? "gemm_mixed gemm_mixed_strided_batched" : "sgemm sgemm_strided_batched";
        test_case("after a full warm-up of %s, %s builds nothing", names, devices[i / 2]->name);
        h = open_device(devices[i / 2]);
        CHECK_OK(h, mock_call(h, warm_up, names));
        CHECK(builds_of_random_shapes(h, 0, i % 2) == 0);
        CHECK(builds_of_random_shapes(h, 1, i % 2) == 0);
        clm_destroy(h);
    }
    check_spills(large_tiles_spill, "-DTILE_M=64 -DTILE_N=64");
    check_spills(all_spill, "-DTILE_M=128");
    return test_finish();
}
