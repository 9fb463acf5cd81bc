#include "support/operand.h"

static void check_swap(clm_handle h, clm_type type, clm_int n, clm_int incx, clm_int incy) {
    test_case("%cswap n %lld incx %lld incy %lld", type_letter(type), (long long)n, (long long)incx,
              (long long)incy);
    operand x = vector_new(h, type, n, incx), y = vector_new(h, type, n, incy);
    operand_randomize(&x);
    operand_randomize(&y);
    operand_upload(&x);
    operand_upload(&y);
    CHECK_OK(h, CALL(type, swap, h, n, x.buffer, x.offset, incx, y.buffer, y.offset, incy));
    CHECK_KERNEL(h, "portable/swap");
    /* The reference's loop, which also says what an increment of 0 means. */
    for (clm_int i = 0; i < n; i++) {
        const wide from_x = operand_get(&x, i, 0), from_y = operand_get(&y, i, 0);
        operand_set(&x, i, 0, from_y);
        operand_set(&y, i, 0, from_x);
    }
    operand_verify(&x, "x");
    operand_verify(&y, "y");
    operand_free(&x);
    operand_free(&y);
}

static void check_rows_of_one_matrix(clm_handle h) {
    test_case("two rows of one matrix");
    operand a = matrix_new(h, CLM_FLOAT, CLM_COL_MAJOR, 5, 300);
    operand_randomize(&a);
    operand_upload(&a);
    CHECK_OK(h, clm_sswap(h, a.cols, a.buffer, a.offset + 1, a.ld, a.buffer, a.offset + 4, a.ld));
    for (clm_int col = 0; col < a.cols; col++) {
        operand_expect(&a, 1, col, operand_get(&a, 4, col), 0);
        operand_expect(&a, 4, col, operand_get(&a, 1, col), 0);
    }
    operand_verify(&a, "a");

    test_case("empty and refused swaps change nothing");
    operand_upload(&a);
    operand b = vector_new(h, CLM_FLOAT, 4, 1);
    operand_upload(&b);
    CHECK_OK(h, clm_sswap(h, 0, NULL, 0, 1, NULL, 0, 1));
    CHECK_OK(h, clm_sswap(h, -3, a.buffer, 0, 1, b.buffer, 0, 1));
    CHECK_REFUSED(h, clm_sswap(h, 100, a.buffer, 0, 1, b.buffer, 0, 1), CLM_ERROR_BUFFER_TOO_SMALL,
                  "y is too small: a length of 100 with incy 1");
    CHECK_REFUSED(h, clm_sswap(h, 3, a.buffer, 0, INT64_MIN, b.buffer, 0, 1), CLM_ERROR_BUFFER_TOO_SMALL,
                  "x is too small");
    CHECK_REFUSED(h, clm_sswap(h, 2, a.buffer, SIZE_MAX, 1, b.buffer, 0, 1), CLM_ERROR_BUFFER_TOO_SMALL,
                  "x is too small");
    CHECK_REFUSED(h, clm_sswap(h, 2, a.buffer, 0, 1, NULL, 0, 1), CLM_ERROR_INVALID_ARGUMENT, "y is NULL");
    operand_verify(&b, "y");
    operand_free(&a);
    operand_free(&b);
}

int main(void) {
    static const clm_int sizes[] = {1, 2, 3, 255, 256, 257, 511, 513, 1023, 1024, 1025, 2048, 5003};
    clm_handle h = test_open(NULL);
    clm_type types[4];
    for (int t = 0, count = test_types(h, types); t < count; t++) {
        for (int i = 0; i < COUNT(sizes); i++) {
            for (int repeat = 0; repeat < (test_is_small() ? 1 : 6); repeat++)
                check_swap(h, types[t], sizes[i], 1, 1);
            check_swap(h, types[t], sizes[i], random_increment(), random_increment());
        }
        check_swap(h, types[t], 7, 0, -2);
        check_swap(h, types[t], 6, 1, 0);
        check_swap(h, types[t], 3, 0, 0);
        check_swap(h, types[t], 4, 0, 0);
    }
    check_rows_of_one_matrix(h);
    clm_destroy(h);
    return test_finish();
}
