/* More than 2^31 elements: as each operand of gemm, and in the buffer helpers and levels 1 and 2. Needs a
   buffer of 9 GB, so it runs only with TEST_HUGE=1. */

#include <stdlib.h>

#include "support/operand.h"

/* N x N is past 2^31, and N is odd so that no tile ends with the matrix. */
enum { N = 46349, THIN = 3 };

/* Small integers, so that every result is exact in float. */
static float u_at(clm_int i, clm_int p) {
    return (float)((i * 7 + p * 3) % 11 - 5);
}

static float v_at(clm_int j, clm_int p) {
    return (float)((j * 5 + p) % 7 - 3);
}

static float big_at(clm_int i, clm_int j) {
    return u_at(i, 0) * v_at(j, 0) + u_at(i, 1) * v_at(j, 1) + u_at(i, 2) * v_at(j, 2);
}

static operand thin_matrix(clm_handle h, clm_int rows, clm_int cols, float (*at)(clm_int, clm_int)) {
    operand x = matrix_new(h, CLM_FLOAT, CLM_COL_MAJOR, rows, cols);
    for (clm_int i = 0; at && i < rows * cols; i++)
        operand_set(&x, i % rows, i / rows, at(i % rows, i / rows));
    operand_upload(&x);
    return x;
}

static void check_as_output(clm_handle h, cl_mem big, const operand *u, const operand *v) {
    static const clm_int cols[] = {0, 23170, 46332, 46333, N - 1};
    static float column[N];
    test_case("%s: C = U V^T is huge", clm_kernel_family(h));
    CHECK_OK(h, clm_sfill(h, (clm_int)N * N, NAN, big, 0, 1));
    CHECK_OK(h, clm_sget_vector(h, N, big, (size_t)(N - 1) * N, 1, column, 1));
    CHECK(isnan(column[0]) && isnan(column[N - 1]));
    CHECK_OK(h, clm_sgemm(h, CLM_COL_MAJOR, CLM_NO_TRANS, CLM_TRANS, N, N, THIN, 1, u->buffer, u->offset,
                          u->ld, v->buffer, v->offset, v->ld, 0, big, 0, N));
    for (int c = 0; c < COUNT(cols); c++) {
        CHECK_OK(h, clm_sget_vector(h, N, big, (size_t)cols[c] * N, 1, column, 1));
        for (clm_int i = 0; i < N; i++)
            CHECK(column[i] == big_at(i, cols[c]));
    }
}

/* (U V^T) V = U (V^T V), which checks every element of the huge matrix. */
static void check_as_input(clm_handle h, cl_mem big, const operand *v, int is_a) {
    test_case("%s: %s is huge", clm_kernel_family(h), is_a ? "A" : "B");
    operand c = thin_matrix(h, is_a ? N : THIN, is_a ? THIN : N, NULL);
    if (is_a)
        CHECK_OK(h, clm_sgemm(h, CLM_COL_MAJOR, CLM_NO_TRANS, CLM_NO_TRANS, N, THIN, N, 1, big, 0, N,
                              v->buffer, v->offset, v->ld, 0, c.buffer, c.offset, c.ld));
    else
        CHECK_OK(h, clm_sgemm(h, CLM_COL_MAJOR, CLM_TRANS, CLM_TRANS, THIN, N, N, 1, v->buffer, v->offset,
                              v->ld, big, 0, N, 0, c.buffer, c.offset, c.ld));
    double gram[THIN][THIN] = {{0}};
    for (clm_int j = 0; j < N; j++)
        for (int e = 0; e < THIN * THIN; e++)
            gram[e / THIN][e % THIN] += v_at(j, e / THIN) * v_at(j, e % THIN);
    for (clm_int i = 0; i < N; i++)
        for (int q = 0; q < THIN; q++)
            operand_expect(&c, is_a ? i : q, is_a ? q : i,
                           u_at(i, 0) * gram[0][q] + u_at(i, 1) * gram[1][q] + u_at(i, 2) * gram[2][q], 0);
    operand_verify(&c, "c");
    operand_free(&c);
}

static void check_far_end(clm_handle h, cl_mem big) {
    const clm_int count = (clm_int)N * N;
    static float row[N];
    cl_mem small = NULL, result = NULL;
    cl_long index = -1;
    CHECK_OK(h, clm_salloc(h, 2 * (clm_int)N, &small) || clm_lalloc(h, 1, &result));

    test_case("%s: strided transfers across a huge buffer", clm_kernel_family(h));
    CHECK_OK(h, clm_sget_vector(h, N, big, 5, N, row, 1));
    for (clm_int j = 0; j < N; j++)
        CHECK(row[j] == big_at(5, j));
    CHECK_OK(h, clm_scopy_matrix(h, CLM_COL_MAJOR, 4, 3, big, (size_t)(N - 3) * N + 7, N, small, 0, 4));
    CHECK_OK(h, clm_sget_vector(h, 12, small, 0, 1, row, 1));
    for (clm_int i = 0; i < 12; i++)
        CHECK(row[i] == big_at(7 + i % 4, N - 3 + i / 4));

    const size_t corner = (size_t)(N - 3) * N + 7;
    CHECK_OK(h, clm_sfill(h, 3, -99, big, corner, N) || clm_sget_vector(h, 3, big, corner, N, row + 12, 1));
    CHECK(row[12] == -99 && row[13] == -99 && row[14] == -99);
    CHECK_OK(h, clm_sset_matrix(h, CLM_COL_MAJOR, 4, 3, row, 4, big, corner, N)); /* gemv sees it restored */

    test_case("%s: gemv picks the last column", clm_kernel_family(h));
    CHECK_OK(h, clm_sfill(h, N, 0, small, 0, 1) || clm_sfill(h, 1, 1, small, N - 1, 1));
    CHECK_OK(h, clm_sgemv(h, CLM_COL_MAJOR, CLM_NO_TRANS, N, N, 1, big, 0, N, small, 0, 1, 0, small, N, 1));
    CHECK_OK(h, clm_sget_vector(h, N, small, N, 1, row, 1));
    for (clm_int i = 0; i < N; i++)
        CHECK(row[i] == big_at(i, N - 1));

    test_case("%s: fill, scal and iamax at the far end", clm_kernel_family(h));
    CHECK_OK(h, clm_sfill(h, 2, 1000, big, (size_t)count - 3, 1) || clm_sscal(h, count, 2, big, 0, 1));
    CHECK_OK(h,
             clm_isamax(h, count, big, 0, 1, result, 0) || clm_read_scalar(h, CLM_INT64, result, 0, &index));
    CHECK_OK(h, clm_sget_vector(h, 3, big, (size_t)count - 3, 1, row, 1));
    CHECK(index == count - 3 && row[0] == 2000 && row[1] == 2000 && row[2] == 2 * big_at(N - 1, N - 1));
    clm_free(small);
    clm_free(result);
}

int main(void) {
    const char *families[MAX_FAMILIES];
    if (!getenv("TEST_HUGE")) {
        test_skip("matrices of more than 2^31 elements: set TEST_HUGE=1");
        return test_finish();
    }
    for (int f = 0, count = test_families(families); f < count; f++) {
        clm_handle h = test_open(families[f]);
        operand u = thin_matrix(h, N, THIN, u_at), v = thin_matrix(h, N, THIN, v_at);
        cl_mem big = NULL;
        const clm_status status = clm_salloc(h, (clm_int)N * N, &big);
        test_require(status == CLM_OK, clm_last_message(h));
        check_as_output(h, big, &u, &v);
        check_as_input(h, big, &v, 1);
        check_as_input(h, big, &v, 0);
        check_far_end(h, big);
        clReleaseMemObject(big);
        operand_free(&u);
        operand_free(&v);
        clm_destroy(h);
    }
    return test_finish();
}
