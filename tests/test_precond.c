/* Preconditioners, and reading a matrix back. Each is applied where M is known, and compared with that. */

#include "support/sparse_object.h"
#include "support/spectra.h"

#include <string.h>

static const char *const kind_names[] = {"Jacobi", "block Jacobi", "ILU(0)", "IC(0)", "multigrid"};

static dense apply(clm_handle h, clm_type type, clm_precond m, dense x) {
    operand in = operand_of(h, type, CLM_COL_MAJOR, x, CLM_FULL, CLM_NON_UNIT);
    operand out = matrix_new(h, type, CLM_COL_MAJOR, x.rows, 1);
    operand_upload(&out);
    CHECK_OK(h, clm_precond_apply(h, m, ARRAY(in), ARRAY(out)));
    operand_verify(&in, "x");
    const dense y = operand_download(&out, CLM_FULL, "y");
    operand_free(&in);
    operand_free(&out);
    return y;
}

static clm_precond create(clm_handle h, clm_type type, clm_precond_desc desc, dense a, clm_status *status) {
    clm_sparse object = sparse_of_dense(h, type, a);
    clm_precond m = NULL;
    *status = clm_precond_create(h, &desc, object, &m);
    CHECK((m == NULL) == (*status != CLM_OK));
    clm_sparse_destroy(object);
    return m;
}

static void check_inverts(clm_handle h, clm_type type, clm_precond m, dense wanted) {
    const dense x = dense_random(type, wanted.rows, 1);
    check_values(dense_product(wanted, apply(h, type, m, x)), x, 300 * type_epsilon(type));
}

static void check_is(clm_handle h, clm_type type, clm_precond_desc desc, dense a, dense wanted) {
    clm_status status;
    test_case("%s in %c, of order %d%s", kind_names[desc.kind], type_letter(type), (int)a.rows,
              desc.permute_rows ? ", permuted" : "");
    clm_precond m = create(h, type, desc, a, &status);
    CHECK_OK(h, status);
    check_inverts(h, type, m, wanted);
    clm_precond_destroy(m);
}

/* Hermitian and tridiagonal, so that its factors have no fill. Only blocks of that size are kept. */
static dense chain(clm_type type, clm_int n, clm_int block) {
    const dense a = dense_new(n, n);
    for (clm_int i = 0; i < n; i++) {
        AT(a, i, i) = 3 + i % 3;
        if (i % block > 0) {
            AT(a, i, i - 1) = round_to(type, wide_of(-1, i % 2 ? 0.5 : 0));
            AT(a, i - 1, i) = conjl(AT(a, i, i - 1));
        }
    }
    return a;
}

static dense rows_rotated(dense a) {
    const dense result = dense_new(a.rows, a.cols);
    for (clm_int i = 0; i < a.rows * a.cols; i++)
        AT(result, (i + 5) % a.rows, i / a.rows) = a.values[i];
    return result;
}

static void check_exact_kinds(clm_handle h, clm_type type) {
    const clm_int n = test_is_small() ? 11 : 150;
    const dense a = chain(type, n, n);
    const clm_int blocks[] = {1, 8, n, n, n};
    for (clm_precond_kind kind = CLM_PRECOND_JACOBI; kind <= CLM_PRECOND_AMG; kind++) {
        const dense m = chain(type, n, blocks[kind]);
        check_is(h, type, (clm_precond_desc){.kind = kind}, a, m);
        if (kind != CLM_PRECOND_IC0)
            check_is(h, type, (clm_precond_desc){.kind = kind, .permute_rows = 1}, rows_rotated(a),
                     rows_rotated(m));
    }
    check_is(h, type, (clm_precond_desc){.kind = CLM_PRECOND_ILU0},
             from_rows(type, 3, 3, 1, (double[]){4, 1, 1, 1, 4, 0, 1, 0, 4}),
             from_rows(type, 3, 3, 1, (double[]){4, 1, 1, 1, 4, 0.25, 1, 0.25, 4}));
    dense_free_all();
}

/* The textbook's ILU(0), and the product of its factors. */
static dense incomplete_product(dense a) {
    const dense lu = dense_triangle(a, CLM_FULL, CLM_NON_UNIT);
    for (clm_int k = 0; k < a.rows; k++)
        for (clm_int i = k + 1; i < a.rows; i++) {
            AT(lu, i, k) /= AT(lu, k, k);
            for (clm_int j = k + 1; j < a.rows; j++)
                AT(lu, i, j) -= AT(a, i, j) != 0 ? AT(lu, i, k) * AT(lu, k, j) : 0;
        }
    return dense_product(dense_triangle(lu, CLM_LOWER, CLM_UNIT),
                         dense_triangle(lu, CLM_UPPER, CLM_NON_UNIT));
}

static void check_dense_rows(clm_handle h, clm_type type) {
    const dense a = chain(type, 60, 60);
    for (clm_int hub = 0; hub < 20; hub += 10)
        for (clm_int i = hub + 2; i < a.rows; i += 1 + (i % 7 == 0))
            AT(a, i, hub) = AT(a, hub, i) = 0.125 + (double)(i % 4) / 64;
    check_is(h, type, (clm_precond_desc){.kind = CLM_PRECOND_ILU0}, a, incomplete_product(a));
    check_is(h, type, (clm_precond_desc){.kind = CLM_PRECOND_IC0}, a, incomplete_product(a));
    dense_free_all();
}

/* In the right order, and with room in their zero blocks, these have no other fill. */
static void check_zeros_on_the_diagonal(clm_handle h, clm_type type) {
    const double tiny = 1e-9;
    const double matrices[][25] = {
        {2, 1, 0, 0, 0, /**/ 1, 0, 1, 0, 0, /**/ 0, 1, 0, 1, 0, /**/ 0, 0, 1, 4, 1, /**/ 0, 0, 0, 1, 0},
        {2, 0, 0, 1, 0, /**/ 0, 3, 0, 1, 2, /**/ 0, 0, 4, 0, 1, /**/ 1, 2, 0, 0, 0, /**/ 0, 1, 3, 0, 0},
        {0, 0, 1, 2, 0, /**/ 0, 0, 0, 1, 3, /**/ 1, 0, 2, 0, 0, /**/ 1, 2, 0, 3, 0, /**/ 0, 1, 0, 0, 4},
        {2, tiny, 0,      0, 0, /**/ tiny, 0, 1,      0, 0, /**/ 0, 1, 3,
         0, 0,    /**/ 0, 0, 0, 4,         1, /**/ 0, 0, 0, 1,      0}};
    for (int i = 0; i < COUNT(matrices); i++) {
        const dense a = from_rows(type, 5, 5, 1, matrices[i]);
        check_is(h, type, (clm_precond_desc){.kind = CLM_PRECOND_ILU0}, a, a);
    }
    test_case("ILU(0) fills a zero that is stored");
    const clm_sparse_desc desc = {CLM_COMPLEX_FLOAT, CLM_CSR, 2, 2, 4, 0};
    clm_sparse a = NULL;
    clm_precond m = NULL;
    CHECK_OK(h, clm_sparse_upload(h, &desc, (float[]){2, 0, 1, 0, 1, 0, 0, 0}, (cl_int[]){0, 2, 4},
                                  (cl_int[]){0, 1, 0, 1}, &a));
    if (CHECK_OK(h, clm_precond_create(h, &(clm_precond_desc){.kind = CLM_PRECOND_ILU0}, a, &m)))
        check_inverts(h, desc.type, m, from_rows(desc.type, 2, 2, 1, (double[]){2, 1, 1, 0}));
    clm_precond_destroy(m);
    clm_sparse_destroy(a);
    dense_free_all();
}

/* The largest product of a diagonal, over the orders of the rows that are not yet used. */
static long double largest_product(dense a, clm_int column, unsigned used) {
    long double largest = column == a.cols;
    for (clm_int row = 0; column < a.cols && row < a.rows; row++)
        if (!(used >> row & 1) && AT(a, row, column) != 0)
            largest =
                fmaxl(largest, cabsl(AT(a, row, column)) * largest_product(a, column + 1, used | 1U << row));
    return largest;
}

static void check_matching(clm_handle h, clm_type type) {
    enum { N = 9 };
    test_case("permute_rows finds the largest diagonal in %c, or that there is none", type_letter(type));
    for (int trial = 0; trial < (test_is_small() ? 3 : 60); trial++) {
        const dense a = dense_new(N, N), ones = dense_new(N, 1);
        for (int k = 0; k < 4 * N; k++) {
            a.values[random_between(0, N * N - 1)] =
                ldexpl(random_between(64, 127), (int)random_between(0, trial % 3 * 20L));
            ones.values[k % N] = 1;
        }
        clm_status status;
        clm_precond m = create(h, type, (clm_precond_desc){.permute_rows = 1}, a, &status);
        long double ratio = largest_product(a, 0, 0);
        if (ratio == 0) {
            CHECK_REFUSED(h, status, CLM_ERROR_BREAKDOWN, "a is singular");
        } else if (CHECK_OK(h, status)) {
            const dense inverse = apply(h, type, m, ones);
            for (int i = 0; i < N; i++)
                ratio *= cabsl(inverse.values[i]);
            CHECK_THAT(fabsl(ratio - 1) < 0.002 * N, "the best product is %Lg times as large", ratio);
        }
        clm_precond_destroy(m);
    }
    dense_free_all();
}

/* Each triangle's rows add up to rounding errors, and so does the diagonal of the aggregate that it
   becomes. */
static void check_floating_aggregates(clm_handle h, clm_type type) {
    enum { N = 30 };
    const dense a = dense_new(N, N);
    for (int i = 0; i < N; i++) {
        const int j = i - i % 3 + (i + 1) % 3;
        const wide weight = 1 + (i + 1) / 37.L;
        AT(a, i, j) = AT(a, j, i) = round_to(type, -weight);
        AT(a, i, i) += weight;
        AT(a, j, j) += weight;
    }
    clm_status status;
    test_case("multigrid in %c stays bounded on parts that float free", type_letter(type));
    clm_precond m =
        create(h, type, (clm_precond_desc){.kind = CLM_PRECOND_AMG, .coarsest_size = 20}, a, &status);
    CHECK_OK(h, status);
    const dense x = dense_random(type, N, 1);
    const long double growth = dense_norm(apply(h, type, m, x)) / dense_norm(x);
    CHECK_THAT(growth < 10, "it multiplies the norm by %Lg", growth);
    clm_precond_destroy(m);
    dense_free_all();
}

/* As an iteration of its own, a V-cycle must shrink the error quickly. CG needs it to be Hermitian. */
static void check_multigrid(clm_handle h, clm_type type) {
    const dense a =
        grid_matrix(type, test_is_small() ? 5 : 30, type_is_complex(type) ? wide_of(0, 0.02) : 0, 0.001);
    const dense x = dense_random(type, a.rows, 1), y = dense_random(type, a.rows, 1),
                error = dense_new(a.rows, 1);
    clm_status status;
    test_case("multigrid in %c on several grids", type_letter(type));
    clm_precond m =
        create(h, type, (clm_precond_desc){.kind = CLM_PRECOND_AMG, .coarsest_size = 20}, a, &status);
    CHECK_OK(h, status);
    CHECK(clm_precond_describe(m).levels >= (test_is_small() ? 2 : 3));
    const wide one_way = dense_product(dense_apply(CLM_CONJ_TRANS, x), apply(h, type, m, y)).values[0];
    const wide other_way = dense_product(dense_apply(CLM_CONJ_TRANS, y), apply(h, type, m, x)).values[0];
    CHECK(cabsl(one_way - conjl(other_way)) < 1e5 * type_epsilon(type));
    for (clm_int i = 0; i < a.rows; i++)
        error.values[i] = 1 + x.values[i];
    for (int cycle = 0; cycle < 6; cycle++) {
        const dense correction = apply(h, type, m, dense_product(a, error));
        for (clm_int i = 0; i < a.rows; i++)
            error.values[i] -= correction.values[i];
    }
    CHECK_THAT(dense_norm(error) < 0.02 * a.rows, "the mean error is %Lg", dense_norm(error) / a.rows);
    clm_precond_destroy(m);
    dense_free_all();
}

static void check_failures(clm_handle h, clm_type type) {
    const dense exchange = from_rows(type, 2, 2, 1, (double[]){0, 1, 1, 0}), good = chain(type, 2, 2);
    clm_status status;
    test_case("a missing diagonal names its row and the remedy");
    for (clm_precond_kind kind = CLM_PRECOND_JACOBI; kind <= CLM_PRECOND_AMG; kind += 2) {
        create(h, type, (clm_precond_desc){.kind = kind}, exchange, &status);
        CHECK_REFUSED(h, status, CLM_ERROR_BREAKDOWN, "the diagonal of row 0 is missing");
        CHECK(strstr(clm_last_message(h), "permute_rows") &&
              strstr(clm_last_message(h), "If the row is empty"));
    }
    create(h, type, (clm_precond_desc){.kind = CLM_PRECOND_ILU0, .permute_rows = 1},
           from_rows(type, 2, 2, 1, (double[]){1, 0, 1, 0}), &status);
    CHECK_REFUSED(h, status, CLM_ERROR_BREAKDOWN, "singular");
    create(h, type, (clm_precond_desc){.kind = CLM_PRECOND_IC0, .permute_rows = 1}, good, &status);
    CHECK_REFUSED(h, status, CLM_ERROR_INVALID_ARGUMENT, "use ILU(0)");
    create(h, type, (clm_precond_desc){.kind = CLM_PRECOND_AMG}, dense_random(type, 3, 2), &status);
    CHECK_REFUSED(h, status, CLM_ERROR_INVALID_ARGUMENT, "a is 3 x 2, and must be square");

    test_case("a setting of another kind is refused by name");
    for (clm_precond_kind kind = CLM_PRECOND_JACOBI; kind <= CLM_PRECOND_AMG; kind++) {
        const clm_precond_desc descs[] = {
            {.kind = kind, .block_size = 2}, {.kind = kind, .sweeps = 1}, {.kind = kind, .coarsest_size = 9}};
        const char *const names[] = {"block_size", "sweeps", "coarsest_size"};
        for (int i = 0; i < COUNT(descs); i++) {
            clm_precond_destroy(create(h, type, descs[i], good, &status));
            if (kind == CLM_PRECOND_AMG || (i == 0 && kind == CLM_PRECOND_BLOCK_JACOBI))
                CHECK_OK(h, status);
            else
                CHECK_REFUSED(h, status, CLM_ERROR_INVALID_ARGUMENT, names[i]);
        }
    }

    test_case("IC(0) shifts itself on Kershaw's matrix, where a pivot is negative");
    clm_precond m = create(
        h, type, (clm_precond_desc){.kind = CLM_PRECOND_IC0},
        from_rows(type, 4, 4, 1, (double[]){3, -2, 0, 2, -2, 3, -2, 0, 0, -2, 3, -2, 2, 0, -2, 3}), &status);
    CHECK_OK(h, status);
    CHECK(clm_precond_describe(m).shift > 0.1 && clm_precond_describe(m).shift < 1);
    clm_precond_destroy(m);

    test_case("an update takes new values, and a failed one keeps the old");
    m = create(h, type, (clm_precond_desc){.kind = CLM_PRECOND_ILU0}, chain(type, 2, 1), &status);
    const dense updates[] = {good, exchange, chain(type, 3, 3)};
    const clm_status outcomes[] = {CLM_OK, CLM_ERROR_BREAKDOWN, CLM_ERROR_INVALID_ARGUMENT};
    for (int i = 0; i < COUNT(updates); i++) {
        clm_sparse a = sparse_of_dense(h, type, updates[i]);
        CHECK(clm_precond_update(h, m, a) == outcomes[i]);
        clm_sparse_destroy(a);
        check_inverts(h, type, m, good);
    }
    clm_precond_destroy(m);
    dense_free_all();
}

static void check_reading_back(clm_handle h) {
    const clm_sparse_desc desc = {CLM_FLOAT, CLM_COO, 3, 4, 5, 1};
    const float values[] = {1, 2, 4, 8, 16}, merged[] = {16, 2, 9, 4};
    const cl_int rows[] = {3, 1, 3, 3, 1}, cols[] = {3, 4, 4, 3, 1};
    float found[5] = {0};
    cl_int row_ptr[4] = {0}, col_idx[5] = {0};
    clm_sparse a = NULL;
    test_case("the merged CSR and the diagonal");
    CHECK_OK(h, clm_sparse_upload(h, &desc, values, rows, cols, &a));
    CHECK_OK(h, clm_sparse_get_csr(h, a, NULL, row_ptr, NULL));
    CHECK(!memcmp(row_ptr, (cl_int[]){0, 2, 2, 4}, sizeof row_ptr));
    CHECK_OK(h, clm_sparse_get_csr(h, a, found, row_ptr, col_idx));
    CHECK(!memcmp(col_idx, (cl_int[]){0, 3, 2, 3, 0}, sizeof col_idx));
    for (int i = 0; i < COUNT(merged); i++)
        CHECK(found[i] == merged[i]);
    operand diagonal = vector_new(h, CLM_FLOAT, 3, random_increment());
    operand_upload(&diagonal);
    CHECK_OK(h, clm_sparse_get_diagonal(h, a, MATRIX_OF(diagonal)));
    for (int i = 0; i < 3; i++)
        operand_expect(&diagonal, i, 0, i == 1 ? 0 : merged[i], 0);
    operand_verify(&diagonal, "the diagonal");
    operand_free(&diagonal);
    clm_sparse_destroy(a);
}

int main(void) {
    clm_handle h = test_open(NULL);
    clm_type types[4];
    for (int t = 0, count = test_types(h, types); t < count; t++)
        if (types[t] == CLM_COMPLEX_FLOAT ||
            (!test_is_small() && (types[t] == CLM_DOUBLE || large_order(0)))) {
            check_exact_kinds(h, types[t]);
            check_dense_rows(h, types[t]);
            check_zeros_on_the_diagonal(h, types[t]);
            check_matching(h, types[t]);
            check_multigrid(h, types[t]);
            check_floating_aggregates(h, types[t]);
            check_failures(h, types[t]);
        }
    check_reading_back(h);
    clm_destroy(h);
    return test_finish();
}
