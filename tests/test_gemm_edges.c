/* gemm at its edges: refusals, operands that are not read, scratch limits and repeatability. */

#include <stdlib.h>
#include <string.h>

#include "support/gemm_case.h"

#define COL CLM_COL_MAJOR, CLM_NO_TRANS, CLM_NO_TRANS

static cl_mem new_floats(clm_handle h, clm_int count, float value) {
    cl_mem buffer = NULL;
    test_require(!clm_salloc(h, count, &buffer) && !clm_sfill(h, count, value, buffer, 0, 1),
                 clm_last_message(h));
    return buffer;
}

static float first_float(clm_handle h, cl_mem buffer) {
    float value = -1;
    CHECK_OK(h, clm_read_scalar(h, CLM_FLOAT, buffer, 0, &value));
    return value;
}

static void check_refusals(clm_handle h) {
    cl_mem small = new_floats(h, 8, 1), x = new_floats(h, 64, 1), c = new_floats(h, 64, 5);
    const clm_status invalid = CLM_ERROR_INVALID_ARGUMENT, too_small = CLM_ERROR_BUFFER_TOO_SMALL;
    test_case("refusals name the argument, in the reference's order");
    CHECK_REFUSED(
        h, clm_sgemm(h, COL, 4, 4, 4, 1, small, 0, 4, x, 0, 4, 0, c, 0, 4), too_small,
        "clm_sgemm: a is too small: 4 x 4 with lda 4 at offset 0 needs 64 bytes, the buffer has 32");
    CHECK_REFUSED(h, clm_sgemm(h, COL, 4, 4, 5, 1, x, 0, ((clm_int)1 << 62) + 8, x, 0, 5, 0, c, 0, 4),
                  too_small, "a is too small");
    CHECK_REFUSED(h, clm_sgemm(h, COL, 4, 4, 4, 1, x, 0, 4, x, 0, 4, 0, c, 49, 4), too_small,
                  "c is too small");
    CHECK_REFUSED(
        h, clm_sgemm(h, (clm_layout)0, CLM_TRANS, CLM_TRANS, -1, 4, 4, 1, x, 0, 4, x, 0, 4, 0, c, 0, 4),
        invalid, "layout is 0");
    CHECK_REFUSED(h, clm_sgemm(h, COL, 4, -1, -1, 1, x, 0, 0, x, 0, 4, 0, c, 0, 4), invalid, "n is -1");
    CHECK_REFUSED(
        h, clm_sgemm(h, CLM_ROW_MAJOR, CLM_NO_TRANS, CLM_TRANS, 2, 3, 5, 1, x, 0, 5, x, 0, 4, 0, c, 0, 1),
        invalid, "ldb is 4, and must be at least 5");
    CHECK(strcmp(clm_last_argument(h), "ldb") == 0);
    CHECK_REFUSED(h, clm_sgemm(h, COL, 4, 4, 4, 1, x, 0, 4, NULL, 0, 4, 0, c, 0, 4), invalid, "b is NULL");
    CHECK_REFUSED(h, clm_gemm_mixed(h, CLM_FLOAT, CLM_FLOAT, COL, 1, 1, 1, 1, x, 0, 1, x, 0, 1, 0, c, 0, 1),
                  invalid, "input_type");
    CHECK_REFUSED(h, clm_gemm_mixed(h, CLM_HALF, CLM_BFLOAT16, COL, 1, 1, 1, 1, x, 0, 1, x, 0, 1, 0, c, 0, 1),
                  invalid, "output_type");

    test_case("refused batches");
    CHECK_REFUSED(h,
                  clm_sgemm_strided_batched(h, COL, 4, 4, 4, 1, x, 0, 4, 17, x, 0, 4, 0, 0, c, 0, 4, 16, 4),
                  too_small, "a is too small: a batch of 4");
    CHECK_REFUSED(h,
                  clm_sgemm_strided_batched(h, COL, 4, 4, 4, 1, x, 0, 4, 0, x, 0, 4, -16, 0, c, 0, 4, 16, 2),
                  invalid, "stride_b");
    CHECK_REFUSED(h, clm_sgemm_strided_batched(h, COL, 4, 4, 4, 1, x, 0, 4, 0, x, 0, 4, 0, 0, c, 0, 4, 15, 2),
                  invalid, "overlap");
    CHECK(first_float(h, c) == 5);

    test_case("the Cs of a batch may lie side by side");
    CHECK_OK(h, clm_sgemm_strided_batched(h, COL, 4, 4, 4, 1, x, 0, 4, 0, x, 0, 4, 0, 1, c, 0, 16, 4, 4));
    float all[64] = {0};
    CHECK_OK(h, clm_sget_vector(h, 64, c, 0, 1, all, 1));
    for (int i = 0; i < 64; i++)
        CHECK(all[i] == 9);
    clReleaseMemObject(small);
    clReleaseMemObject(x);
    clReleaseMemObject(c);
}

static void check_unread_operands(clm_handle h) {
    cl_mem nan = new_floats(h, 1, NAN), c = new_floats(h, 1, 5);
    test_case("operands that are not read may be NaN or NULL");
    CHECK_OK(h, clm_sgemm(h, COL, 1, 1, 1, 0, nan, 0, 1, nan, 0, 1, 2, c, 0, 1));
    CHECK(first_float(h, c) == 10);
    CHECK_OK(h, clm_sgemm(h, COL, 1, 1, 0, NAN, NULL, 0, 1, NULL, 0, 1, 2, c, 0, 1));
    CHECK(first_float(h, c) == 20);
    CHECK_OK(h, clm_sgemm(h, COL, 1, 1, 1, 0, NULL, 0, 1, NULL, 0, 1, 0, nan, 0, 1));
    CHECK(first_float(h, nan) == 0);
    CHECK_OK(h, clm_sgemm(h, COL, 0, 3, 3, 1, NULL, 0, 1, NULL, 0, 3, 2, NULL, 0, 1));
    clReleaseMemObject(nan);
    clReleaseMemObject(c);
}

/* In half, 2048 + 1 is 2048. */
static void check_half_sums(clm_handle h) {
    test_case("half products are summed in float");
    operand ones = vector_new(h, CLM_HALF, 4096, 1), c = vector_new(h, CLM_HALF, 1, 1);
    for (clm_int i = 0; i < ones.rows; i++)
        operand_set(&ones, i, 0, 1);
    operand_upload(&ones);
    operand_upload(&c);
    CHECK_OK(h, clm_hgemm(h, COL, 1, 1, 4096, 1, ones.buffer, ones.offset, 1, ones.buffer, ones.offset, 4096,
                          0, c.buffer, c.offset, 1));
    operand_expect(&c, 0, 0, 4096, 0);
    operand_verify(&c, "c");
    operand_free(&ones);
    operand_free(&c);
}

/* An infinity reaches its own row of C and no other, although edge tiles are padded. */
static void check_infinity_stays_put(clm_handle h) {
    enum { N = 37 };
    static float result[N * N];
    cl_mem a = new_floats(h, (clm_int)N * N, 1), b = new_floats(h, (clm_int)N * N, 1),
           c = new_floats(h, (clm_int)N * N, 0);
    test_case("an infinity");
    CHECK_OK(h, clm_sfill(h, 1, INFINITY, a, N * N - 1, 1));
    CHECK_OK(h, clm_sgemm(h, COL, N, N, N, 1, a, 0, N, b, 0, N, 0, c, 0, N));
    CHECK_OK(h, clm_sget_vector(h, COUNT(result), c, 0, 1, result, 1));
    for (int i = 0; i < COUNT(result); i++)
        CHECK(result[i] == (i % N == N - 1 ? INFINITY : (float)N));
    clReleaseMemObject(a);
    clReleaseMemObject(b);
    clReleaseMemObject(c);
}

/* A buffer over the user's memory need not be aligned for vector loads. */
static void check_misaligned_host_memory(clm_handle h) {
    enum { N = 64 };
    static float memory[2][N * N + 8], result[N * N];
    cl_mem buffers[2];
    test_case("buffers over misaligned host memory");
    for (int i = 0; i < 2; i++) {
        float *first = memory[i] + ((uintptr_t)memory[i] % 8 == 0);
        for (int j = 0; j < N * N; j++)
            first[j] = (float)(j % N);
        buffers[i] = clCreateBuffer(clm_context(h), CL_MEM_USE_HOST_PTR, sizeof result, first, NULL);
    }
    CHECK_OK(h, clm_sgemm(h, CLM_COL_MAJOR, CLM_NO_TRANS, CLM_TRANS, N, N, N, 1, buffers[0], 0, N, buffers[0],
                          0, N, 1, buffers[1], 0, N));
    CHECK_OK(h, clm_sget_vector(h, COUNT(result), buffers[1], 0, 1, result, 1));
    for (int i = 0; i < COUNT(result); i++) {
        const int row = i % N, col = i / N;
        CHECK(result[i] == (float)(N * row * col + row));
    }
    clReleaseMemObject(buffers[0]);
    clReleaseMemObject(buffers[1]);
}

static void check_within_limit(clm_handle h, clm_type type, clm_int m, clm_int n, clm_int k,
                               clm_int batch_count) {
    const size_t limit = 1 << 20;
    gemm_case g = gemm_random(type, m, n, k);
    g.batch_count = batch_count;
    gemm_prepare(h, &g, "least scratch");
    CHECK_OK(h, clm_set_scratch_limit(h, limit));
    CHECK_OK(h, gemm_call(h, &g));
    CHECK(clm_scratch_size(h) <= limit);
    CHECK_OK(h, clm_set_scratch_limit(h, 0));
    gemm_finish(&g);
}

/* Deep enough to be split, and with another call in between to disturb the scratch memory. */
static void check_repeatable(clm_handle h) {
    gemm_case g = gemm_random(CLM_FLOAT, 40, 30, 30000);
    g.beta = 0;
    gemm_prepare(h, &g, "repeatable");
    const size_t bytes = g.c.count * sizeof(float);
    char *first = malloc(bytes);
    test_require(first != NULL, "allocating");
    for (int run = 0; run < 4; run++) {
        CHECK_OK(h, gemm_call(h, &g));
        CHECK_OK(h, clm_sget_vector(h, (clm_int)g.c.count, g.c.buffer, 0, 1,
                                    (float *)(run ? (char *)g.c.after : first), 1));
        CHECK(run == 0 || memcmp(first, g.c.after, bytes) == 0);
        if (run == 1)
            CHECK_OK(h, clm_release_scratch(h));
    }
    free(first);
    gemm_finish(&g);
}

int main(void) {
    clm_handle h = test_open(NULL);
    check_refusals(h);
    check_unread_operands(h);
    if (!test_is_small()) {
        check_half_sums(h);
        check_infinity_stays_put(h);
        check_misaligned_host_memory(h);
        check_repeatable(h);
        check_within_limit(h, CLM_FLOAT, 40, 40, 110000, 1);
        check_within_limit(h, CLM_FLOAT, 300, 2100, 300, 1);
        check_within_limit(h, CLM_HALF, 1301, 601, 301, 1);
        check_within_limit(h, CLM_HALF, 101, 99, 301, 21);
    }
    clm_destroy(h);
    return test_finish();
}
