/* omatcopy, lacpy, laset and laswp. */

#include <stdlib.h>

#include "support/dense.h"

static void check_omatcopy(clm_handle h, clm_type type, clm_int m, clm_int n) {
    const clm_layout layout = random_layout();
    const clm_transpose trans = random_transpose();
    const wide alpha = random_factor(type);
    test_case("%comatcopy layout %d trans %d, %lld x %lld", type_letter(type), layout, trans, (long long)m,
              (long long)n);
    const dense source = dense_random(type, m, n), wanted = dense_apply(trans, source);
    operand a = operand_of(h, type, layout, source, CLM_FULL, CLM_NON_UNIT),
            b = matrix_new(h, type, layout, wanted.rows, wanted.cols);
    operand_upload(&b);
    CHECK_OK(h, CALL(type, omatcopy, h, layout, trans, m, n, SCALAR(alpha), alpha == 0 ? NULL : a.buffer,
                     a.offset, a.ld, MATRIX_OF(b)));
    for (clm_int col = 0; col < b.cols; col++)
        for (clm_int row = 0; row < b.rows; row++)
            operand_expect(&b, row, col, alpha * AT(wanted, row, col),
                           alpha == 1 ? 0 : 16 * type_epsilon(type));
    operand_verify(&b, "b");
    operand_free(&a);
    operand_free(&b);
}

static void check_lacpy_and_laset(clm_handle h, clm_type type, clm_int m, clm_int n, clm_uplo uplo) {
    const clm_layout layout = random_layout();
    const wide alpha = random_number(type), beta = random_number(type);
    test_case("%clacpy and laset layout %d uplo %d, %lld x %lld", type_letter(type), layout, uplo,
              (long long)m, (long long)n);
    const dense source = dense_random(type, m, n);
    operand a = operand_of(h, type, layout, source, CLM_FULL, CLM_NON_UNIT),
            b = matrix_new(h, type, layout, m, n);
    operand_upload(&b);
    CHECK_OK(h, CALL(type, lacpy, h, layout, uplo, m, n, MATRIX_OF(a), MATRIX_OF(b)));
    CHECK_OK(h, CALL(type, laset, h, layout, uplo, m, n, SCALAR(alpha), SCALAR(beta), MATRIX_OF(a)));
    for (clm_int col = 0; col < n; col++)
        for (clm_int row = 0; row < m; row++)
            if (in_triangle(uplo, row, col)) {
                operand_expect(&b, row, col, AT(source, row, col), 0);
                operand_expect(&a, row, col, row == col ? beta : alpha, 0);
            }
    operand_verify(&a, "a");
    operand_verify(&b, "b");
    operand_free(&a);
    operand_free(&b);
}

/* Pivots point up as well as down, and some point nowhere. */
static void check_laswp(clm_handle h, clm_type type, clm_int m, clm_int n) {
    static const clm_int nowhere[] = {0, -1, INT32_MIN, INT32_MAX, 1000000};
    const clm_layout layout = random_layout();
    const clm_int k1 = random_between(1, (m + 3) / 4),
                  k2 = random_between(0, 3) ? random_between((m + 1) / 2, m) : k1, incx = random_increment();
    test_case("%claswp layout %d, %lld x %lld, rows %lld to %lld, incx %lld", type_letter(type), layout,
              (long long)m, (long long)n, (long long)k1, (long long)k2, (long long)incx);
    operand a = operand_of(h, type, layout, dense_random(type, m, n), CLM_FULL, CLM_NON_UNIT);
    operand ipiv = vector_new(h, CLM_INT32, k1 + (k2 - k1) * llabs(incx), 1);
    for (clm_int step = 0; step <= k2 - k1; step++) {
        const clm_int k = incx > 0 ? k1 + step : k2 - step;
        const clm_int pivot = random_between(0, 9) ? random_between(1, m) : RANDOM_CHOICE(nowhere);
        operand_set(&ipiv, k1 - 1 + (k - k1) * llabs(incx), 0, pivot);
        for (clm_int col = 0; col < n && pivot >= 1 && pivot <= m; col++) {
            const wide held = operand_get(&a, k - 1, col);
            operand_set(&a, k - 1, col, operand_get(&a, pivot - 1, col));
            operand_set(&a, pivot - 1, col, held);
        }
    }
    operand_upload(&ipiv);
    CHECK_OK(h, CALL(type, laswp, h, layout, n, MATRIX_OF(a), k1, k2, ipiv.buffer, ipiv.offset, incx));
    operand_verify(&a, "a");
    operand_free(&a);
    operand_free(&ipiv);
}

static void check_refusals(clm_handle h) {
    test_case("refused calls change nothing");
    operand a =
        operand_of(h, CLM_FLOAT, CLM_COL_MAJOR, dense_random(CLM_FLOAT, 4, 4), CLM_FULL, CLM_NON_UNIT);
    CHECK_REFUSED(h, clm_somatcopy(h, CLM_COL_MAJOR, CLM_TRANS, 2, 4, 1, MATRIX_OF(a), a.buffer, 0, 2),
                  CLM_ERROR_INVALID_ARGUMENT, "ldb is 2, and must be at least 4");
    CHECK_REFUSED(h, clm_slaset(h, CLM_COL_MAJOR, (clm_uplo)120, 4, 4, 0, 1, MATRIX_OF(a)),
                  CLM_ERROR_INVALID_ARGUMENT, "uplo is 120");
    CHECK_REFUSED(h, clm_slaset(h, CLM_COL_MAJOR, CLM_FULL, 4, 400, 0, 1, MATRIX_OF(a)),
                  CLM_ERROR_BUFFER_TOO_SMALL, "a is too small");
    CHECK_REFUSED(h, clm_slaswp(h, CLM_COL_MAJOR, 4, MATRIX_OF(a), 0, 2, a.buffer, 0, 1),
                  CLM_ERROR_INVALID_ARGUMENT, "k1 is 0");
    CHECK_REFUSED(h, clm_slaswp(h, CLM_COL_MAJOR, 4, MATRIX_OF(a), 1, 2, a.buffer, 0, INT64_MIN),
                  CLM_ERROR_BUFFER_TOO_SMALL, "ipiv is too small");
    CHECK_OK(h, clm_slaswp(h, CLM_COL_MAJOR, 4, MATRIX_OF(a), 1, 2, NULL, 0, 0));
    operand_verify(&a, "a");
    operand_free(&a);
}

static void check_type(clm_handle h, clm_type type) {
    static const clm_int shapes[][2] = {{1, 1}, {1, 40}, {35, 2}, {150, 5}, {32, 32}, {33, 65}, {300, 97}};
    for (int i = 0; i < (test_is_small() ? 4 : COUNT(shapes)); i++)
        for (int repeat = 0; repeat < (test_is_small() ? 3 : 9); repeat++) {
            check_omatcopy(h, type, shapes[i][0], shapes[i][1]);
            check_lacpy_and_laset(h, type, shapes[i][0], shapes[i][1], (clm_uplo)(CLM_UPPER + repeat % 3));
            check_laswp(h, type, shapes[i][0], shapes[i][1]);
            dense_free_all();
        }
    /* Many pivots go in long runs, and this many in several. */
    for (int repeat = 0; repeat < (test_is_small() ? 0 : 12); repeat++)
        check_laswp(h, type, repeat % 2 ? 1500 : 9000, 3);
    check_omatcopy(h, type, 0, 3);
    check_lacpy_and_laset(h, type, 3, 0, CLM_FULL);
}

int main(void) {
    for_each_shape_and_type(check_type, check_refusals);
    dense_free_all();
    return test_finish();
}
