/* Products, sums and transposes of sparse matrices, in each family. */

#include "support/sparse_results.h"

#include <string.h>

/* Each row gets from none to `longest` entries, with duplicates. A skewed one has most rows short. */
static sparse random_rows(clm_type type, clm_int rows, clm_int cols, clm_int longest, int is_skewed) {
    sparse a = sparse_new(type, rows, cols);
    for (clm_int row = 0; row < rows && cols > 0; row++)
        for (clm_int left = is_skewed ? longest / random_between(1, longest + 9) : random_between(0, longest);
             left > 0; left--)
            sparse_add(&a, row, random_between(0, cols - 1), random_number(type));
    return a;
}

static void redraw_values(sparse *a) {
    for (clm_int k = 0; k < a->nnz; k++)
        a->entries[k].value = random_number(a->type);
}

/* A new pattern, the same again for the same bits, and then new values. Only a search of sorted rows finds
   their places on a GPU, so that checks the order too. */
static void check_product(clm_handle h, const char *name, sparse a, sparse b) {
    clm_sparse c = NULL;
    test_case("%s in %c by %s", name, type_letter(a.type), sparse_family_of(h));
    for (int has_new_values = 0; has_new_values < 2 - test_is_small(); has_new_values++) {
        clm_sparse left = sparse_object_of(h, &a), right = sparse_object_of(h, &b);
        uint64_t digests[2] = {0, 0};
        for (int run = 0; run < 2 - has_new_values; run++) {
            sparse terms = sparse_terms(&a, &b);
            CHECK_OK(h, clm_sparse_multiply(h, c ? CLM_SAME_PATTERN : CLM_NEW_PATTERN, left, right, &c));
            digests[run] = check_sparse_result(h, c, &terms);
        }
        CHECK(has_new_values || digests[0] == digests[1]);
        clm_sparse_destroy(left);
        clm_sparse_destroy(right);
        redraw_values(&a);
        redraw_values(&b);
    }
    clm_sparse_destroy(c);
    sparse_free(&a);
    sparse_free(&b);
}

/* Two rows of A meet every row of B, and a third meets a tenth of them. */
static void check_dense_rows(clm_handle h, clm_type type, clm_int n, clm_int cols) {
    sparse a = random_rows(type, 9, n, 3, 0);
    for (clm_int k = 0; k < 2 * n + n / 10; k++)
        sparse_add(&a, 3 * (k / n) + 1, k % n, random_number(type));
    check_product(h, cols > 9 ? "dense rows" : "long sums", a, random_rows(type, n, cols, 8, 0));
}

static void check_products(clm_handle h, clm_type type, int is_thorough) {
    const clm_int n = test_is_small() ? 20 : 700, long_row = test_is_small() ? 90 : 18000;
    check_product(h, "short rows", random_rows(type, n, n + 3, 7, 0), random_rows(type, n + 3, 2 * n, 7, 0));
    check_dense_rows(h, type, long_row, 3 * long_row);
    if (!is_thorough)
        return;
    check_dense_rows(h, type, long_row, 2);
    check_product(h, "a power law", random_rows(type, n, n, n, 1), random_rows(type, n, 20 * n, 2 * n, 1));
    for (int empty = 0; empty < 4; empty += 1 + 2 * test_is_small())
        check_product(h, "an empty factor", random_rows(type, empty ? 3 : 0, empty == 1 ? 0 : 4, 3, 0),
                      random_rows(type, empty == 1 ? 0 : 4, empty == 2 ? 0 : 5, empty == 3 ? 0 : 3, 0));
    if (test_is_small())
        return;
    /* These rows are long but not giants. Each has a bitmap of its own, and then they must share one. */
    check_dense_rows(h, type, 4000, 12000);
    check_dense_rows(h, type, 4000, 1 << 30);
    check_product(h, "very many columns", random_rows(type, 9, 9, 4, 0),
                  random_rows(type, 9, INT32_MAX - 1, 4, 0));
}

static void check_sums_and_transposes(clm_handle h, clm_type type) {
    const clm_int n = test_is_small() ? 7 : 300;
    sparse a = random_rows(type, n, 2 * n, n, 1), b = random_rows(type, n, 2 * n, 5, 0);
    clm_sparse results[4] = {NULL, NULL, NULL, NULL};
    test_case("sums and transposes in %c by %s", type_letter(type), sparse_family_of(h));
    for (clm_sparse_reuse reuse = CLM_NEW_PATTERN; reuse <= (test_is_small() ? 0 : CLM_SAME_PATTERN);
         reuse++) {
        clm_sparse first = sparse_object_of(h, &a), second = sparse_object_of(h, &b);
        const wide alpha = random_number(type), beta = random_factor(type);
        for (int has_b = test_is_small(); has_b < 2; has_b++) {
            sparse terms = sparse_new(type, a.rows, a.cols);
            sparse_add_terms(&terms, alpha, CLM_NO_TRANS, &a);
            if (has_b)
                sparse_add_terms(&terms, beta, CLM_NO_TRANS, &b);
            CHECK_OK(h, CALL(type, sparse_add, h, reuse, SCALAR(alpha), first, SCALAR(has_b ? beta : 0),
                             has_b ? second : NULL, &results[has_b]));
            check_sparse_result(h, results[has_b], &terms);
        }
        for (int i = 2 + test_is_small(); i < 4; i++) {
            const clm_transpose trans = i == 2 ? CLM_TRANS : CLM_CONJ_TRANS;
            sparse terms = sparse_new(type, a.cols, a.rows);
            sparse_add_terms(&terms, 1, trans, &a);
            CHECK_OK(h, clm_sparse_transpose(h, reuse, trans, first, &results[i]));
            check_sparse_result(h, results[i], &terms);
        }
        clm_sparse_destroy(first);
        clm_sparse_destroy(second);
        redraw_values(&a);
    }
    for (int i = 0; i < COUNT(results); i++)
        clm_sparse_destroy(results[i]);
    sparse_free(&a);
    sparse_free(&b);
}

static clm_sparse small_matrix(clm_handle h, clm_int rows, clm_int cols, const float *values,
                               const cl_int *starts, const cl_int *columns) {
    const clm_sparse_desc desc = {CLM_FLOAT, CLM_CSR, rows, cols, starts[rows], 0};
    clm_sparse a = NULL;
    CHECK_OK(h, clm_sparse_upload(h, &desc, values, starts, columns, &a));
    return a;
}

static void check_values_are(clm_handle h, clm_sparse c, const float wanted[4]) {
    float values[4] = {0};
    cl_int starts[4] = {0}, columns[4] = {0};
    if (CHECK(clm_sparse_describe(c).nnz == 4))
        CHECK_OK(h, clm_sparse_get_csr(h, c, values, starts, columns));
    CHECK(!memcmp(starts, (cl_int[]){0, 2, 2, 4}, sizeof starts) &&
          !memcmp(columns, (cl_int[]){0, 3, 0, 3}, sizeof columns));
    for (int k = 0; k < 4; k++)
        CHECK(values[k] == wanted[k]);
}

static void check_patterns_and_refusals(clm_handle h) {
    test_case("an entry that cancels is kept, and one without a place is refused");
    clm_sparse a = small_matrix(h, 3, 3, (float[]){1, 1, 2}, (cl_int[]){0, 2, 2, 3}, (cl_int[]){0, 1, 1}),
               wider = small_matrix(h, 3, 3, (float[]){1, 1, 2}, (cl_int[]){0, 2, 2, 3}, (cl_int[]){0, 2, 1}),
               b = small_matrix(h, 3, 4, (float[]){1, 3, -1, 4, 5}, (cl_int[]){0, 2, 4, 5},
                                (cl_int[]){0, 3, 0, 3, 1}),
               c = NULL, none = a;
    CHECK_OK(h, clm_sparse_multiply(h, CLM_NEW_PATTERN, a, b, &c));
    CHECK_KERNEL(h, strcmp(sparse_family_of(h), "cpu") ? "portable/sum_terms" : "cpu/multiply_rows");
    CHECK_REFUSED(h, clm_sparse_multiply(h, CLM_SAME_PATTERN, wider, b, &c), CLM_ERROR_SPARSE_STRUCTURE,
                  "use CLM_NEW_PATTERN");
    check_values_are(h, c, (float[]){0, 7, -2, 8});

    test_case("the result may be an operand");
    CHECK_OK(h, clm_ssparse_add(h, CLM_SAME_PATTERN, 2, c, 1, c, &c));
    check_values_are(h, c, (float[]){0, 21, -6, 24});

    test_case("a sorted matrix is copied, but only into its own pattern");
    clm_sparse copy = NULL, moved = small_matrix(h, 3, 4, (float[]){1, 2, 3, 4}, (cl_int[]){0, 2, 4, 4},
                                                 (cl_int[]){0, 3, 0, 3});
    for (int reuse = 0; reuse < 2; reuse++) {
        CHECK_OK(h, clm_sparse_transpose(h, (clm_sparse_reuse)reuse, CLM_NO_TRANS, c, &copy));
        CHECK_KERNEL(h, "portable/copy_result");
        check_values_are(h, copy, (float[]){0, 21, -6, 24});
    }
    CHECK_REFUSED(h, clm_ssparse_add(h, CLM_SAME_PATTERN, 1, moved, 0, NULL, &copy),
                  CLM_ERROR_SPARSE_STRUCTURE, "pattern");
    clm_sparse_destroy(copy);
    clm_sparse_destroy(moved);

    test_case("bad arguments are refused by name");
    const clm_status bad = CLM_ERROR_INVALID_ARGUMENT;
    CHECK_REFUSED(h, clm_sparse_multiply(h, CLM_NEW_PATTERN, b, a, &none), bad,
                  "b is 3 x 3, and must be 4 x 3");
    CHECK(none == NULL);
    CHECK_REFUSED(h, clm_sparse_multiply(h, CLM_SAME_PATTERN, a, a, &c), bad,
                  "c is 3 x 4, and must be 3 x 3");
    CHECK_REFUSED(h, clm_sparse_multiply(h, CLM_SAME_PATTERN, a, b, &b), bad, "made with CLM_NEW_PATTERN");
    CHECK_REFUSED(h, clm_sparse_multiply(h, CLM_SAME_PATTERN, a, b, &none), bad, "made with CLM_NEW_PATTERN");
    CHECK_REFUSED(h, clm_sparse_multiply(h, (clm_sparse_reuse)2, a, b, &none), bad, "reuse");
    CHECK_REFUSED(h, clm_sparse_multiply(h, CLM_NEW_PATTERN, NULL, b, &none), bad, "a is NULL");
    CHECK_REFUSED(h, clm_sparse_multiply(h, CLM_NEW_PATTERN, a, NULL, &none), bad, "b is NULL");
    CHECK_REFUSED(h, clm_sparse_multiply(h, CLM_NEW_PATTERN, a, b, NULL), bad, "c is NULL");
    CHECK_REFUSED(h, clm_ssparse_add(h, CLM_NEW_PATTERN, 1, a, 1, b, &none), bad,
                  "b is 3 x 4, and must be 3 x 3");
    CHECK_REFUSED(h, clm_ssparse_add(h, CLM_NEW_PATTERN, 1, a, 1, NULL, &none), bad, "only if beta is 0");
    CHECK_REFUSED(h, clm_dsparse_add(h, CLM_NEW_PATTERN, 1, a, 1, a, &none), bad, "a holds CLM_FLOAT");
    CHECK_REFUSED(h, clm_sparse_transpose(h, CLM_NEW_PATTERN, (clm_transpose)0, a, &none), bad, "trans");
    CHECK(clm_sparse_transpose(NULL, CLM_NEW_PATTERN, CLM_TRANS, a, &none) == CLM_ERROR_INVALID_HANDLE);
    clm_sparse_destroy(a);
    clm_sparse_destroy(wider);
    clm_sparse_destroy(b);
    clm_sparse_destroy(c);
}

/* Counting up to the limit takes a CPU seconds, so only its own family does. */
static void check_limit(clm_handle h) {
    enum { N = 46341 };
    sparse ones = sparse_new(CLM_FLOAT, N, 1), identity = sparse_new(CLM_FLOAT, N, N);
    for (clm_int i = 0; i < N; i++) {
        sparse_add(&ones, i, 0, 1);
        sparse_add(&identity, i, i, 1);
    }
    test_case("a result is refused only if its entries are too many for 32 bits");
    clm_sparse column = sparse_object_of(h, &ones), diagonal = sparse_object_of(h, &identity), row = NULL,
               c = NULL;
    CHECK_OK(h, clm_sparse_transpose(h, CLM_NEW_PATTERN, CLM_TRANS, column, &row));
    CHECK_REFUSED(h, clm_sparse_multiply(h, CLM_NEW_PATTERN, column, row, &c), CLM_ERROR_UNSUPPORTED,
                  "32-bit");
    CHECK(!c && !strcmp(clm_last_argument(h), "c"));
    CHECK_OK(h, clm_sparse_multiply(h, CLM_NEW_PATTERN, diagonal, diagonal, &c));
    check_sparse_result(h, c, &identity);
    clm_sparse_destroy(column);
    clm_sparse_destroy(diagonal);
    clm_sparse_destroy(row);
    clm_sparse_destroy(c);
    sparse_free(&ones);
}

int main(void) {
    const char *families[MAX_FAMILIES];
    for (int f = 0, family_count = test_families(families); f < family_count; f++) {
        clm_handle h = test_open(families[f]);
        clm_type types[4];
        for (int t = 0, count = test_types(h, types); t < count; t++)
            if (t == count - 1 || (!test_is_small() && (f == 0 || t == 0))) {
                check_products(h, types[t], t == count - 1 && (f == 0 || !test_is_small()));
                check_sums_and_transposes(h, types[t]);
            }
        if (f == 0 || !test_is_small())
            check_patterns_and_refusals(h);
        if (f == 0 && takes_large_cases(h))
            check_limit(h);
        clm_destroy(h);
    }
    return test_finish();
}
