/* Triangular products and solves. A solve is judged by its residual. */

#include <stdlib.h>

#include "support/stored.h"

static clm_status run(const stored *a, int solves, clm_transpose trans, clm_diag diag, const operand *x) {
#define RUN(storage, ...)                                                                                    \
    (solves                                                                                                  \
         ? CALL(x->type, storage##sv, x->h, a->layout, a->uplo, trans, diag, a->n, __VA_ARGS__, VECTOR(*x))  \
         : CALL(x->type, storage##mv, x->h, a->layout, a->uplo, trans, diag, a->n, __VA_ARGS__, VECTOR(*x)))
    if (a->kind == FULL)
        return RUN(tr, VECTOR(a->data));
    return a->kind == BAND ? RUN(tb, a->kl + a->ku, VECTOR(a->data)) : RUN(tp, ARRAY(a->data));
}

/* Small entries off the diagonal keep a solution from overflowing. Up to order 100 there is room to leave
   them large, and so the triangle ill-conditioned. */
static void prepare(stored *a, clm_diag diag) {
    const long double scale = a->n <= 100 ? 1 : 1 / (2 + (long double)(a->kl + a->ku) / 4);
    FOR_EACH_ENTRY(a, i, j) {
        const wide entry = stored_get(a, i, j);
        stored_set(a, i, j, i != j ? entry * scale : diag == CLM_UNIT ? NAN : entry + 2);
    }
    operand_upload(&a->data);
}

/* Frees the matrix. */
static void check_triangular(stored a, int solves) {
    const clm_transpose trans = random_transpose();
    const clm_diag diag = (clm_diag)random_between(CLM_NON_UNIT, CLM_UNIT);
    operand x = random_vector(a.data.h, a.data.type, a.n, random_increment());
    test_case("%s %s, trans %d diag %d", solves ? "solve" : "product", stored_description(&a), (int)trans,
              (int)diag);
    prepare(&a, diag);
    CHECK_OK(x.h, run(&a, solves, trans, diag, &x));
    for (clm_int i = 0; i < a.n; i++)
        operand_allow(&x, i, 0);
    operand_verify(&x, "x");

    wide (*const input)(const operand *, clm_int, clm_int) = solves ? operand_result : operand_get;
    wide (*const output)(const operand *, clm_int, clm_int) = solves ? operand_get : operand_result;
    struct {
        wide sum;
        long double size;
    } *rows = calloc((size_t)a.n, sizeof *rows);
    test_require(rows != NULL, "allocating sums");
    FOR_EACH_ENTRY(&a, i, j) {
        const wide entry = i == j && diag == CLM_UNIT ? 1 : stored_get(&a, i, j);
        const clm_int row = trans == CLM_NO_TRANS ? i : j;
        const wide term = wide_mul(trans == CLM_CONJ_TRANS ? conjl(entry) : entry, input(&x, i + j - row, 0));
        rows[row].sum += term;
        rows[row].size += wide_abs1(term);
    }
    for (clm_int i = 0; i < a.n; i++)
        CHECK_THAT(wide_abs1(rows[i].sum - output(&x, i, 0)) <= 32 * type_epsilon(x.type) * rows[i].size,
                   "row %lld is wrong", (long long)i);
    free(rows);
    operand_free(&x);
    verify_and_free(&a.data, "a");
}

static void check_order(clm_handle h, clm_type type, storage kind, clm_int n, clm_int k) {
    check_triangular(triangle_new(h, type, kind, n, k), 0);
    check_triangular(triangle_new(h, type, kind, n, k), 1);
}

static void check_type(clm_handle h, clm_type type) {
    for (int i = 0; i < (test_is_small() ? 3 : 90); i++) {
        const clm_int most = test_is_small() ? 70 : i < 66 ? 100 : 700;
        check_order(h, type, (storage)(i % 3), random_between(1, most), random_between(0, i % 2 ? most : 9));
    }
    if (test_is_small())
        return;
    for (int i = 0; i < 3; i++) {
        check_order(h, type, BAND, 1100, 300);
        check_order(h, type, BAND, 33000, i);
    }
}

/* An unknown that is infinite spoils those after it, and none before. */
static void check_infinity_goes_forward(clm_handle h, clm_int place) {
    stored a = triangle_new(h, CLM_FLOAT, FULL, 70, 0);
    operand x = random_vector(h, CLM_FLOAT, a.n, 1);
    test_case("%s with an infinite x at %lld", stored_description(&a), (long long)place);
    prepare(&a, CLM_NON_UNIT);
    operand_set(&x, place, 0, INFINITY);
    operand_upload(&x);
    CHECK_OK(h, run(&a, 1, CLM_NO_TRANS, CLM_NON_UNIT, &x));
    for (clm_int i = 0; i < a.n; i++)
        operand_allow(&x, i, 0);
    operand_verify(&x, "x");
    for (clm_int i = 0; i < a.n; i++)
        CHECK((isfinite(creall(operand_result(&x, i, 0))) != 0) ==
              (a.uplo == CLM_LOWER ? i < place : i > place));
    operand_free(&x);
    operand_free(&a.data);
}

static void check_edges(clm_handle h) {
    for (clm_int place = 30; place < 34; place++)
        check_infinity_goes_forward(h, place);
    check_triangular(triangle_new(h, CLM_FLOAT, FULL, 270, 0), 1);

    test_case("refused solves write nothing");
    operand x = random_vector(h, CLM_FLOAT, 2, 1);
    CHECK_REFUSED(h, clm_strsv(h, CLM_COL_MAJOR, CLM_LOWER, CLM_TRANS, (clm_diag)0, 1, VECTOR(x), VECTOR(x)),
                  CLM_ERROR_INVALID_ARGUMENT, "diag is 0");
    CHECK_REFUSED(h,
                  clm_stbsv(h, CLM_ROW_MAJOR, CLM_LOWER, CLM_TRANS, CLM_UNIT, 2, 50, ARRAY(x), 51, VECTOR(x)),
                  CLM_ERROR_BUFFER_TOO_SMALL, "a is too small");
    verify_and_free(&x, "x");

    test_require(clm_set_scratch_limit(h, 1 << 20) == CLM_OK, "setting the scratch limit");
    for (int i = 0; i < (test_is_small() ? 0 : 6); i++)
        check_triangular(triangle_new(h, CLM_COMPLEX_FLOAT, BAND, 140000, 2), 0);
}

int main(void) {
    for_each_shape_and_type(check_type, check_edges);
    return test_finish();
}
