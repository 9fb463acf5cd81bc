/* A sum of equal floats rounds the same way again and again, and small terms vanish beside a large one. At
   any length the error must stay below 1e-5. */

#include "support/numbers.h"

typedef struct terms {
    clm_type type;
    clm_int n;
    cl_mem x, ones, result;
    long double sum, squares;
} terms;

static void check_result(clm_handle h, const terms *t, const char *name, clm_status status,
                         long double wanted) {
    float found = 0;
    CHECK_OK(h, status);
    CHECK_OK(h, clm_read_scalar(h, CLM_FLOAT, t->result, 0, &found));
    CHECK_THAT(fabsl(found - wanted) < 1e-5L * wanted, "%s gives %.8g for %.8Lg", name, found, wanted);
}

static void check_reductions(clm_handle h, const terms *t) {
    const clm_type type = t->type;
    check_result(h, t, "nrm2",
                 (type == CLM_FLOAT ? clm_snrm2 : clm_scnrm2)(h, t->n, t->x, 0, 1, t->result, 0),
                 sqrtl(t->squares));
    check_result(h, t, "asum",
                 (type == CLM_FLOAT ? clm_sasum : clm_scasum)(h, t->n, t->x, 0, 1, t->result, 0), t->sum);
    check_result(
        h, t, "dot",
        (type == CLM_FLOAT ? clm_sdot : clm_cdotc)(h, t->n, t->x, 0, 1, t->ones, 0, -1, t->result, 0),
        t->sum);
}

/* Each product has the terms as its vector, or as a column, and a matrix of ones. */
static void check_products(clm_handle h, const terms *t) {
    const clm_int n = t->n;
    for (int by_rows = 0; by_rows < 2; by_rows++)
        check_result(h, t, "gemv",
                     CALL(t->type, gemv, h, by_rows ? CLM_ROW_MAJOR : CLM_COL_MAJOR, CLM_NO_TRANS, 2, n,
                          SCALAR(1), t->ones, 0, by_rows ? n : 2, t->x, 0, 1, SCALAR(0), t->result, 0, 1),
                     t->sum);
    CHECK_OK(h, CALL(t->type, fill, h, 4, SCALAR(t->sum), t->result, 0, 1));
    check_result(h, t, "gemm",
                 CALL(t->type, gemm, h, CLM_COL_MAJOR, CLM_NO_TRANS, CLM_NO_TRANS, 2, 2, n, SCALAR(2),
                      t->ones, 0, 2, t->x, 0, n, SCALAR(1), t->result, 0, 2),
                 3 * t->sum);

    cl_mem indices = NULL;
    const cl_int row_ptr[] = {0, (cl_int)n};
    CHECK(!clm_ialloc(h, n + 2, &indices) && !clm_ifill(h, n, 0, indices, 2, 1) &&
          !clm_iset_vector(h, 2, row_ptr, 1, indices, 0, 1));
    check_result(h, t, "csrmv",
                 CALL(t->type, csrmv, h, CLM_NO_TRANS, 1, 1, n, SCALAR(1), t->x, 0, indices, 0, indices, 2,
                      t->ones, 0, 1, SCALAR(0), t->result, 0, 1),
                 t->sum);
    clm_free(indices);
}

static void check_terms(clm_handle h, clm_type type, clm_int n, float first, float rest, int has_products) {
    test_case("%c sums of %g and %lld times %g with the %s kernels", type_letter(type), first,
              (long long)n - 1, rest, clm_kernel_family(h));
    const long double others = (long double)(n - 1) * rest;
    terms t = {type, n, NULL, NULL, NULL, first + others, (long double)first * first + others * rest};
    test_require(!CALL(type, alloc, h, 2 * n, &t.x) && !CALL(type, alloc, h, 2 * n, &t.ones) &&
                     !CALL(type, alloc, h, 4, &t.result) &&
                     !CALL(type, fill, h, 2 * n, SCALAR(rest), t.x, 0, 1) &&
                     !CALL(type, fill, h, 1, SCALAR(first), t.x, 0, 1) &&
                     !CALL(type, fill, h, 2 * n, SCALAR(1), t.ones, 0, 1),
                 "making the terms");
    check_reductions(h, &t);
    if (has_products)
        check_products(h, &t);
    clm_free(t.x);
    clm_free(t.ones);
    clm_free(t.result);
}

/* A matrix with columns long enough for a CPU to stream down them. */
static void check_tall_product(clm_handle h) {
    const clm_int m = test_is_small() ? 40 : 500, n = test_is_small() ? 600 : 7001;
    test_case("the rows of sgemv of %lld x %lld", (long long)m, (long long)n);
    terms t = {CLM_FLOAT, n, NULL, NULL, NULL, (long double)n * 0.1F, 0};
    CHECK(!clm_salloc(h, n, &t.x) && !clm_salloc(h, m * n, &t.ones) && !clm_salloc(h, m, &t.result) &&
          !clm_sfill(h, n, 0.1F, t.x, 0, 1) && !clm_sfill(h, m * n, 1, t.ones, 0, 1));
    check_result(
        h, &t, "gemv",
        clm_sgemv(h, CLM_COL_MAJOR, CLM_NO_TRANS, m, n, 1, t.ones, 0, m, t.x, 0, 1, 0, t.result, 0, 1),
        t.sum);
    clm_free(t.x);
    clm_free(t.ones);
    clm_free(t.result);
}

static void check_infinity(clm_handle h) {
    test_case("an infinite term of a long sum stays infinite");
    enum { N = 20000 };
    cl_mem x = NULL;
    float found = 0;
    CHECK(!clm_salloc(h, N + 1, &x) && !clm_sfill(h, N, 1, x, 0, 1) && !clm_sfill(h, 1, INFINITY, x, 0, 1));
    CHECK(!clm_sasum(h, N, x, 0, 1, x, N) && !clm_read_scalar(h, CLM_FLOAT, x, N, &found) &&
          found == INFINITY);
    clm_free(x);
}

int main(void) {
    const char *families[MAX_FAMILIES];
    const clm_int longest = test_is_small() ? 40001 : 8000001;
    for (int f = 0, count = test_families(families); f < count; f++) {
        clm_handle h = test_open(families[f]);
        const int has_products = f == 0 && families[f][0] == 'c';
        check_terms(h, CLM_FLOAT, 2001, 0.1F, 0.1F, has_products);
        check_terms(h, CLM_FLOAT, longest, 0.1F, 0.1F, has_products);
        check_terms(h, CLM_FLOAT, longest, 30000, 0.001F, has_products);
        check_terms(h, CLM_FLOAT, longest / 2, 30000, 1, has_products);
        check_terms(h, CLM_COMPLEX_FLOAT, longest / 2, 0.1F, 0.1F, has_products);
        check_tall_product(h);
        check_infinity(h);
        clm_destroy(h);
    }
    return test_finish();
}
