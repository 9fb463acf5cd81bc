/* gemv, gbmv, and the symmetric and Hermitian products. */

#include <stdlib.h>

#include "support/stored.h"

typedef struct sum {
    wide value;
    long double size;
} sum;

static void add_term(sum *total, wide entry, wide x) {
    total->value += wide_mul(entry, x);
    total->size += wide_abs1(entry) * wide_abs1(x);
}

static void expect_product(const stored *a, clm_transpose trans, wide alpha, const operand *x, wide beta,
                           operand *y) {
    sum *sums = calloc((size_t)y->rows, sizeof *sums);
    test_require(sums != NULL, "allocating sums");
    FOR_EACH_ENTRY(a, i, j) {
        const wide entry = a->uplo && i == j ? creall(stored_get(a, i, j)) : stored_get(a, i, j);
        if (trans == CLM_NO_TRANS)
            add_term(&sums[i], entry, operand_get(x, j, 0));
        if (trans != CLM_NO_TRANS || (a->uplo && i != j))
            add_term(&sums[j], trans == CLM_TRANS ? entry : conjl(entry), operand_get(x, i, 0));
    }
    for (clm_int i = 0; i < y->rows; i++) {
        const wide old = beta == 0 ? 0 : beta * operand_get(y, i, 0);
        operand_expect(y, i, 0, alpha * sums[i].value + old,
                       16 * type_epsilon(y->type) * (wide_abs1(alpha) * sums[i].size + wide_abs1(old)));
    }
    free(sums);
}

static clm_status multiply(const stored *a, clm_transpose trans, wide alpha, const operand *x, wide beta,
                           const operand *y) {
    const clm_type type = x->type;
#define GENERAL x->h, a->layout, trans, a->m, a->n
#define SYMMETRIC x->h, a->layout, a->uplo, a->n
#define VECTORS VECTOR(*x), SCALAR(beta), VECTOR(*y)
    if (!a->uplo && a->kind == FULL)
        return CALL(type, gemv, GENERAL, SCALAR(alpha), VECTOR(a->data), VECTORS);
    if (!a->uplo)
        return CALL(type, gbmv, GENERAL, a->kl, a->ku, SCALAR(alpha), VECTOR(a->data), VECTORS);
    if (a->kind == FULL)
        return CALL_NAMED(type, clm_ssymv, clm_dsymv, clm_chemv, clm_zhemv, SYMMETRIC, SCALAR(alpha),
                          VECTOR(a->data), VECTORS);
    if (a->kind == BAND)
        return CALL_NAMED(type, clm_ssbmv, clm_dsbmv, clm_chbmv, clm_zhbmv, SYMMETRIC, a->kl + a->ku,
                          SCALAR(alpha), VECTOR(a->data), VECTORS);
    return CALL_NAMED(type, clm_sspmv, clm_dspmv, clm_chpmv, clm_zhpmv, SYMMETRIC, SCALAR(alpha),
                      ARRAY(a->data), VECTORS);
}

/* Frees the matrix. */
static void check_product(stored a, clm_transpose trans) {
    clm_handle h = a.data.h;
    const clm_type type = a.data.type;
    const wide alpha = 2 * random_number(type), beta = random_factor(type);
    operand x = random_vector(h, type, trans == CLM_NO_TRANS ? a.n : a.m, random_increment());
    operand y = random_vector(h, type, trans == CLM_NO_TRANS ? a.m : a.n, random_increment());
    test_case("%s, uplo %d trans %d", stored_description(&a), (int)a.uplo, (int)trans);
    for (clm_int i = 0; a.uplo && i < a.n; i++)
        stored_set(&a, i, i, wide_of(creall(stored_get(&a, i, i)), NAN));
    if (beta == 0)
        fill_vector(&y, NAN);
    operand_upload(&a.data);
    CHECK_OK(h, multiply(&a, trans, alpha, &x, beta, &y));
    expect_product(&a, trans, alpha, &x, beta, &y);
    verify_and_free(&y, "y");
    verify_and_free(&x, "x");
    verify_and_free(&a.data, "a");
}

static void check_shape(clm_handle h, clm_type type, clm_int m, clm_int n) {
    for (int trans = CLM_NO_TRANS; trans <= CLM_CONJ_TRANS; trans++)
        check_product(general_new(h, type, FULL, m, n, 0, 0), (clm_transpose)trans);
}

static void check_order(clm_handle h, clm_type type, clm_int n, clm_int k) {
    check_product(general_new(h, type, BAND, n, random_between(1, 2 * n), random_between(0, k), k),
                  random_transpose());
    check_product(general_new(h, type, BAND, random_between(1, 2 * n), n, k, random_between(0, k)),
                  random_transpose());
    for (int kind = FULL; kind <= PACKED; kind++)
        check_product(triangle_new(h, type, (storage)kind, n, k), CLM_NO_TRANS);
}

static void check_type(clm_handle h, clm_type type) {
    for (int i = 0; i < (test_is_small() ? 1 : 30); i++) {
        const clm_int most = test_is_small() ? 70 : i < 25 ? 130 : 600;
        check_shape(h, type, random_between(1, most), random_between(1, most));
        check_order(h, type, random_between(1, most), random_between(0, i % 2 ? most : 20));
    }
    if (!test_is_small() || type == CLM_FLOAT || type == CLM_COMPLEX_DOUBLE)
        check_order(h, type, 47, 35);
    if (test_is_small())
        return;
    check_shape(h, type, 3, 20001);
    check_shape(h, type, 9001, 5);
    check_shape(h, type, 2200, 144);
    check_product(triangle_new(h, type, BAND, 5000, 70), CLM_NO_TRANS);
    check_product(
        triangle_new(h, type, type_is_complex(type) ? PACKED : FULL, type == CLM_FLOAT ? 2100 : 1050, 0),
        CLM_NO_TRANS);
    CHECK_KERNEL(h, clm_kernel_family(h)[0] == 'c' ? "cpu/matvec_columns" : "portable/matvec_tiles");
}

/* An infinite x must reach only the rows that have an entry in its column. */
static void check_infinity_stays_in_band(clm_handle h, clm_transpose trans) {
    const clm_int n = test_is_small() ? 80 : 500;
    stored a = general_new(h, CLM_FLOAT, BAND, n, n, 20, 20);
    operand x = random_vector(h, CLM_FLOAT, n, 1), y = random_vector(h, CLM_FLOAT, n, 1);
    test_case("%s with an infinite x", stored_description(&a));
    operand_set(&x, 30, 0, INFINITY);
    operand_upload(&x);
    operand_upload(&a.data);
    CHECK_OK(h, multiply(&a, trans, 1, &x, 0, &y));
    for (clm_int i = 0; i < n; i++)
        operand_allow(&y, i, 0);
    operand_verify(&y, "y");
    for (clm_int i = 0; i < n; i++)
        CHECK(!isfinite(creall(operand_result(&y, i, 0))) == (llabs(i - 30) <= 20));
    operand_free(&a.data);
    operand_free(&x);
    operand_free(&y);
}

/* The zeros that pad a rectangle's edges must not turn an infinity into NaN. */
static void check_infinity_at_the_edge(clm_handle h, clm_transpose trans) {
    const clm_int m = test_is_small() ? 71 : 1101, n = test_is_small() ? 67 : 203;
    stored a = general_new(h, CLM_FLOAT, FULL, m, n, 0, 0);
    operand x = random_vector(h, CLM_FLOAT, trans == CLM_NO_TRANS ? n : m, 1);
    operand y = random_vector(h, CLM_FLOAT, trans == CLM_NO_TRANS ? m : n, 1);
    test_case("%s with an infinite end of x", stored_description(&a));
    FOR_EACH_ENTRY(&a, i, j) {
        stored_set(&a, i, j, 1);
    }
    operand_set(&x, x.rows - 1, 0, INFINITY);
    operand_upload(&x);
    operand_upload(&a.data);
    CHECK_OK(h, multiply(&a, trans, 1, &x, 0, &y));
    for (clm_int i = 0; i < y.rows; i++)
        operand_expect(&y, i, 0, INFINITY, 0);
    verify_and_free(&y, "y");
    operand_free(&a.data);
    operand_free(&x);
}

static void check_edges(clm_handle h) {
    check_shape(h, CLM_FLOAT, 3, 400);
    check_shape(h, CLM_FLOAT, 1100, 2);
    check_infinity_stays_in_band(h, CLM_NO_TRANS);
    check_infinity_stays_in_band(h, CLM_TRANS);
    for (int i = 0; i < (test_is_small() ? 2 : 8); i++)
        check_infinity_at_the_edge(h, i % 2 ? CLM_TRANS : CLM_NO_TRANS);

    test_case("alpha = 0 reads nothing; empty and refused products write nothing");
    operand y = vector_of(h, CLM_FLOAT, 2, (const wide[]){5, 6});
    const clm_layout layout = CLM_COL_MAJOR;
    CHECK_OK(h, clm_sgemv(h, layout, CLM_NO_TRANS, 2, 9, 0, NULL, 0, 2, NULL, 0, 1, 2, VECTOR(y)));
    CHECK_OK(h, clm_sgemv(h, layout, CLM_NO_TRANS, 2, 0, 1, NULL, 0, 2, NULL, 0, 1, 0, VECTOR(y)));
    CHECK_REFUSED(h, clm_sgemv(h, layout, CLM_TRANS, 2, 2, 1, ARRAY(y), INT64_MAX, VECTOR(y), 0, VECTOR(y)),
                  CLM_ERROR_BUFFER_TOO_SMALL, "a is too small");
    CHECK_REFUSED(
        h,
        clm_sgbmv(h, layout, CLM_TRANS, 2, 2, INT64_MAX, INT64_MAX, 1, ARRAY(y), 9, VECTOR(y), 0, VECTOR(y)),
        CLM_ERROR_INVALID_ARGUMENT, "lda is 9");
    CHECK_REFUSED(h, clm_sspmv(h, layout, CLM_LOWER, INT64_MAX, 1, ARRAY(y), VECTOR(y), 0, VECTOR(y)),
                  CLM_ERROR_BUFFER_TOO_SMALL, "ap is too small");
    CHECK_REFUSED(h, clm_ssymv(h, layout, CLM_LOWER, 1, 1, VECTOR(y), ARRAY(y), 0, 0, VECTOR(y)),
                  CLM_ERROR_INVALID_ARGUMENT, "incx must not be 0");
    operand_expect(&y, 0, 0, 10, 0);
    operand_expect(&y, 1, 0, 12, 0);
    verify_and_free(&y, "y");

    if (test_is_small())
        return;
    test_require(clm_set_scratch_limit(h, 1 << 20) == CLM_OK, "setting the scratch limit");
    check_product(triangle_new(h, CLM_COMPLEX_FLOAT, BAND, 45000, 33), CLM_NO_TRANS);
    CHECK_KERNEL(h, "portable/matvec_direct");
}

int main(void) {
    for_each_shape_and_type(check_type, check_edges);
    return test_finish();
}
