/* dot, asum, nrm2 and iamax, and clm_read_scalar. */

#include "support/vectors.h"

static operand new_result(clm_handle h, clm_type type) {
    operand result = vector_new(h, type, 1, 1);
    operand_upload(&result);
    return result;
}

static void expect_result(operand *result, wide value, long double tolerance) {
    operand_expect(result, 0, 0, value, tolerance);
    verify_and_free(result, "result");
}

static void check_dot(const operand *x, const operand *y, int conjugates) {
    operand result = new_result(x->h, x->type);
    wide sum = 0;
    long double size = 0;
    for (clm_int i = 0; i < x->rows; i++) {
        const wide term =
            wide_mul(conjugates ? conjl(operand_get(x, i, 0)) : operand_get(x, i, 0), operand_get(y, i, 0));
        sum += term;
        size += wide_abs1(term);
    }
#define DOT_ARGUMENTS x->h, x->rows, VECTOR(*x), VECTOR(*y), ARRAY(result)
    CHECK_OK(x->h, conjugates ? CALL_NAMED(x->type, clm_sdot, clm_ddot, clm_cdotc, clm_zdotc, DOT_ARGUMENTS)
                              : CALL_NAMED(x->type, clm_sdot, clm_ddot, clm_cdotu, clm_zdotu, DOT_ARGUMENTS));
    expect_result(&result, sum, 8 * type_epsilon(x->type) * size);
}

static void check_nrm2(const operand *x, wide wanted) {
    operand result = new_result(x->h, type_real(x->type));
    CHECK_OK(x->h, CALL_NAMED(x->type, clm_snrm2, clm_dnrm2, clm_scnrm2, clm_dznrm2, x->h, x->rows,
                              VECTOR(*x), ARRAY(result)));
    expect_result(&result, wanted, isinf(creall(wanted)) ? 0 : 32 * type_epsilon(x->type) * creall(wanted));
}

static void check_asum(const operand *x, wide wanted) {
    operand result = new_result(x->h, type_real(x->type));
    CHECK_OK(x->h, CALL_NAMED(x->type, clm_sasum, clm_dasum, clm_scasum, clm_dzasum, x->h, x->rows,
                              VECTOR(*x), ARRAY(result)));
    expect_result(&result, wanted, 32 * type_epsilon(x->type) * creall(wanted));
}

static void check_iamax(const operand *x, clm_int wanted) {
    operand result = new_result(x->h, CLM_INT64);
    cl_long index = -1;
    CHECK_OK(x->h, CALL_NAMED(x->type, clm_isamax, clm_idamax, clm_icamax, clm_izamax, x->h, x->rows,
                              VECTOR(*x), ARRAY(result)));
    CHECK_OK(x->h, clm_read_scalar(x->h, CLM_INT64, ARRAY(result), &index));
    CHECK(index == wanted);
    expect_result(&result, wanted, 0);
}

static void check_random(clm_handle h, clm_type type, clm_int n, clm_int incx, clm_int incy) {
    test_case("%c reductions n %lld incx %lld incy %lld", type_letter(type), (long long)n, (long long)incx,
              (long long)incy);
    operand x = random_vector(h, type, n, incx), y = random_vector(h, type, n, incy);
    /* The largest magnitude comes up to three times, with different signs. */
    clm_int first_largest = n;
    for (int i = 0; i < 3 && n > 0; i++) {
        const clm_int place = random_between(0, n - 1);
        operand_set(&x, place, 0, type_is_complex(type) ? wide_of(i, i - 3) : i == 1 ? 3 : -3);
        first_largest = place < first_largest ? place : first_largest;
    }
    operand_upload(&x);
    long double sum = 0, squares = 0;
    for (clm_int i = 0; i < n; i++) {
        const wide value = operand_get(&x, i, 0);
        sum += wide_abs1(value);
        squares += creall(wide_mul(value, conjl(value)));
    }
    check_dot(&x, &y, 0);
    check_dot(&x, &y, 1);
    check_nrm2(&x, sqrtl(squares));
    check_asum(&x, incx > 0 ? sum : 0);
    check_iamax(&x, incx > 0 ? first_largest : 0);
    verify_and_free(&x, "x");
    verify_and_free(&y, "y");
}

static void check_norm_of(clm_handle h, clm_type type, long double a, long double b, long double wanted) {
    test_case("%c nrm2 of (%Lg, %Lg)", type_letter(type), a, b);
    operand x = vector_of(h, type, 2, (const wide[]){a, b});
    check_nrm2(&x, wanted);
    operand_free(&x);
}

static void check_largest_of(clm_handle h, clm_type type, const wide values[4], clm_int wanted) {
    test_case("%c iamax of (%Lg, %Lg, ...)", type_letter(type), creall(values[0]), creall(values[1]));
    operand x = vector_of(h, type, 4, values);
    check_iamax(&x, wanted);
    operand_free(&x);
}

/* Products whose sum a float would lose. */
static void check_dot_of_floats(clm_handle h, clm_int n) {
    test_case("dsdot and sdsdot n %lld", (long long)n);
    operand x = random_vector(h, CLM_FLOAT, n, -2), y = random_vector(h, CLM_FLOAT, n, 1);
    operand wide_result = new_result(h, CLM_DOUBLE), result = new_result(h, CLM_FLOAT);
    wide sum = 0;
    for (clm_int i = 0; i < n; i++)
        sum += operand_get(&x, i, 0) * operand_get(&y, i, 0);
    const float alpha = n ? -(float)creall(sum) : 5;
    CHECK_OK(h, clm_dsdot(h, n, VECTOR(x), VECTOR(y), ARRAY(wide_result)));
    CHECK_OK(h, clm_sdsdot(h, n, alpha, VECTOR(x), VECTOR(y), ARRAY(result)));
    expect_result(&wide_result, sum, 1e-15L * n);
    expect_result(&result, sum + alpha, 1e-14L * n);
    operand_free(&x);
    operand_free(&y);
}

static void check_type(clm_handle h, clm_type type) {
    static const clm_int sizes[] = {0, 1, 2, 5, 16, 257, 1024, 4099, 8193, 32768, 100003};
    for (int i = 0; i < COUNT(sizes) - (test_is_small() ? 2 : 0); i++) {
        if (!test_is_small() || i == 0 || sizes[i] * (clm_int)type_size(type) / 1024 == 32)
            check_random(h, type, sizes[i], 1, 1);
        if (!test_is_small() || i == 5)
            check_random(h, type, sizes[i], random_increment(), random_increment());
    }
    check_random(h, type, 40, 0, 1);
    /* Steps of 2^7 put a pair on either side of every limit between nrm2's three sums. */
    const int range = type_real(type) == CLM_FLOAT ? 119 : 1015;
    for (int exponent = -range; exponent <= range; exponent += test_is_small() ? range : 7) {
        const long double unit = ldexpl(1, exponent);
        check_norm_of(h, type, unit, -256 * unit, sqrtl(65537) * unit);
    }
    check_norm_of(h, type, 3e20L, 4e20L, 5e20L);
    check_norm_of(h, type, 3e-30L, 4e-30L, 5e-30L);
    check_norm_of(h, type, 0, 0, 0);
    check_norm_of(h, type, INFINITY, -INFINITY, INFINITY);
    check_norm_of(h, type, INFINITY, NAN, NAN);
    check_largest_of(h, type, (const wide[]){1, 7, 7, 7}, 1);
    check_largest_of(h, type, (const wide[]){0, 0, 0, 0}, 0);
    check_largest_of(h, type, (const wide[]){1, NAN, 2, NAN}, 2);
    check_largest_of(h, type, (const wide[]){NAN, INFINITY, 2, 3}, 0);
    for (clm_int n = 0; type == CLM_DOUBLE && n < (test_is_small() ? 9000 : 300000); n = 70 * n + 51)
        check_dot_of_floats(h, n);
}

static void check_refusals(clm_handle h) {
    test_case("refused reductions write nothing");
    operand x = random_vector(h, CLM_FLOAT, 4, 1);
    float value = 7;
    CHECK_REFUSED(h, clm_snrm2(h, 4, VECTOR(x), NULL, 0), CLM_ERROR_INVALID_ARGUMENT, "result is NULL");
    CHECK_REFUSED(h, clm_isamax(h, 4, VECTOR(x), x.buffer, x.count / 2), CLM_ERROR_BUFFER_TOO_SMALL,
                  "result is too small");
    CHECK_REFUSED(h, clm_sdot(h, 4, VECTOR(x), x.buffer, 0, 99, ARRAY(x)), CLM_ERROR_BUFFER_TOO_SMALL,
                  "y is too small");
    CHECK_REFUSED(h, clm_read_scalar(h, CLM_FLOAT, x.buffer, x.count, &value), CLM_ERROR_BUFFER_TOO_SMALL,
                  "buffer is too small");
    CHECK_REFUSED(h, clm_read_scalar(h, (clm_type)0, ARRAY(x), &value), CLM_ERROR_INVALID_ARGUMENT,
                  "type is 0");
    CHECK_REFUSED(h, clm_read_scalar(h, CLM_FLOAT, ARRAY(x), NULL), CLM_ERROR_INVALID_ARGUMENT,
                  "value is NULL");
    CHECK(value == 7);
    verify_and_free(&x, "x");
}

int main(void) {
    for_each_shape_and_type(check_type, check_refusals);
    return test_finish();
}
