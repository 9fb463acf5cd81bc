/* The sparse eigensolver, on matrices whose eigenvalues are known. */

#include <stdlib.h>
#include <string.h>

#include "support/sparse_object.h"
#include "support/spectra.h"

static clm_handle h;
static clm_type type;

/* `values` are all of the pencil's, in ascending order. B may have no rows. */
typedef struct pencil {
    dense a, b, values;
} pencil;

typedef struct outcome {
    clm_status status;
    clm_lobpcg_result result;
    dense values, vectors;
    char message[512];
} outcome;

static int by_value(const void *one, const void *other) {
    const long double a = creall(*(const wide *)one), b = creall(*(const wide *)other);
    return (a > b) - (a < b);
}

/* Complex types get a random unit factor for each row and its column, which changes no eigenvalue. */
static pencil finished(dense a, dense values) {
    static const wide units[] = {1, I, -1, -I};
    for (clm_int i = 0; i < a.rows && type_is_complex(type); i++) {
        const wide unit = RANDOM_CHOICE(units);
        for (clm_int j = 0; j < a.rows; j++) {
            AT(a, i, j) *= unit;
            AT(a, j, i) *= conjl(unit);
        }
    }
    qsort(values.values, (size_t)values.rows, sizeof(wide), by_value);
    return (pencil){.a = a, .values = values};
}

static pencil cycle(clm_int n, long double scale) {
    const dense a = dense_new(n, n), values = dense_new(n, 1);
    for (clm_int i = 0; i < n; i++) {
        AT(a, i, i) += scale;
        AT(a, i, (i + 1) % n) -= scale / 2;
        AT(a, (i + 1) % n, i) -= scale / 2;
        values.values[i] = scale * (1 - cosl(2 * acosl(-1) * i / n));
    }
    return finished(a, values);
}

/* It is singular and tridiagonal, so ILU(0) is exact for it once it is shifted. */
static pencil path(clm_int n) {
    const dense a = dense_new(n, n), values = dense_new(n, 1);
    for (clm_int i = 1; i < n; i++) {
        AT(a, i, i) += 0.5L;
        AT(a, i - 1, i - 1) += 0.5L;
        AT(a, i, i - 1) = AT(a, i - 1, i) = -0.5L;
        values.values[i] = 1 - cosl(acosl(-1) * i / n);
    }
    return finished(a, values);
}

static pencil grid(clm_int side, long double shift) {
    const dense values = dense_new(side * side, 1);
    const long double angle = acosl(-1) / (side + 1);
    for (clm_int row = 0; row < side; row++)
        for (clm_int col = 0; col < side; col++)
            values.values[row * side + col] =
                4 + shift - 2 * cosl(angle * (row + 1)) - 2 * cosl(angle * (col + 1));
    return finished(grid_matrix(type, side, 0, shift), values);
}

static pencil diagonal(dense values) {
    const dense a = dense_new(values.rows, values.rows);
    for (clm_int i = 0; i < a.rows; i++)
        AT(a, i, i) = values.values[i] = round_to(type, values.values[i]);
    return finished(a, values);
}

static dense counting(clm_int n, long double first, long double step) {
    const dense values = dense_new(n, 1);
    for (clm_int i = 0; i < n; i++)
        values.values[i] = first + step * i;
    return values;
}

static dense shifted(dense a, long double shift) {
    const dense sum = leading_block(a, a.rows, a.cols, NULL);
    for (clm_int i = 0; i < a.rows; i++)
        AT(sum, i, i) = round_to(type, AT(sum, i, i) + shift);
    return sum;
}

/* B = A + 2 I. */
static pencil with_mass(pencil p) {
    p.b = shifted(p.a, 2);
    for (clm_int i = 0; i < p.a.rows; i++)
        p.values.values[i] /= p.values.values[i] + 2;
    return p;
}

/* The k values from number `first` on. */
static dense some(dense values, clm_int first, clm_int k) {
    return (dense){k, 1, values.values + first};
}

static clm_precond precond_of(dense matrix, clm_precond_desc desc) {
    clm_sparse a = sparse_of_dense(h, type, matrix);
    clm_precond m = NULL;
    CHECK_OK(h, clm_precond_create(h, &desc, a, &m));
    clm_sparse_destroy(a);
    return m;
}

/* It destroys the preconditioner. The guess and the constraints may be NULL. */
static outcome solve(pencil p, clm_int k, clm_lobpcg_desc desc, const dense *guess,
                     const dense *constraints) {
    const clm_layout layout = random_layout();
    clm_sparse a = desc.multiply ? NULL : sparse_of_dense(h, type, p.a),
               b = p.b.rows && !desc.multiply_b ? sparse_of_dense(h, type, p.b) : NULL;
    operand w = operand_of(h, type_real(type), CLM_COL_MAJOR, dense_new(k, 1), CLM_FULL, CLM_NON_UNIT),
            x = operand_of(h, type, layout, guess ? *guess : dense_new(p.a.rows, k), CLM_FULL, CLM_NON_UNIT),
            y = operand_of(h, type, layout, constraints ? *constraints : dense_new(1, 1), CLM_FULL,
                           CLM_NON_UNIT);
    desc.use_guess = guess != NULL;
    if (constraints)
        desc.y = y.buffer, desc.y_offset = y.offset, desc.ldy = y.ld, desc.y_cols = y.cols;
    outcome found;
    found.status =
        CALL(type, sparse_lobpcg, h, &desc, layout, a, b, k, w.buffer, w.offset, MATRIX_OF(x), &found.result);
    strncpy(found.message, clm_last_message(h), sizeof found.message - 1);
    found.message[sizeof found.message - 1] = '\0';
    found.values = operand_download(&w, CLM_FULL, "w");
    found.vectors = operand_download(&x, CLM_FULL, "x");
    operand_verify(&y, "y");
    operand_free(&w);
    operand_free(&x);
    operand_free(&y);
    clm_sparse_destroy(a);
    clm_sparse_destroy(b);
    clm_precond_destroy(desc.precond);
    return found;
}

static long double column_norm(dense x, clm_int j) {
    long double squares = 0;
    for (clm_int i = 0; i < x.rows; i++)
        squares += creall(wide_mul(conjl(AT(x, i, j)), AT(x, i, j)));
    return sqrtl(squares);
}

/* The vectors are B-orthonormal, and the result has their true residual. Returns the largest one. */
static long double check_vectors(pencil p, const outcome *found) {
    const dense x = found->vectors, b_x = p.b.rows ? dense_product(p.b, x) : x, r = dense_product(p.a, x);
    const long double noise = 64 * type_epsilon(type);
    long double largest = 0;
    for (clm_int j = 0; j < x.cols; j++) {
        for (clm_int i = 0; i < x.rows; i++)
            AT(r, i, j) -= found->values.values[j] * AT(b_x, i, j);
        largest = fmaxl(largest, column_norm(r, j));
    }
    CHECK(dense_norm(shifted(dense_product(dense_apply(CLM_CONJ_TRANS, x), b_x), -1)) <= noise * x.cols);
    CHECK(fabsl(largest - found->result.residual_norm) <= noise * dense_norm(p.a) + largest / 100);
    return largest;
}

static outcome expect(pencil p, clm_lobpcg_desc desc, dense wanted, const dense *guess,
                      const dense *constraints) {
    const outcome found = solve(p, wanted.rows, desc, guess, constraints);
    const long double size = dense_norm(p.a), noise = 256 * type_epsilon(type) * size;
    CHECK_THAT(found.status == CLM_OK && found.result.converged == wanted.rows, "%s", found.message);
    check_values(found.values, wanted, noise);
    CHECK(check_vectors(p, &found) <= (type_real(type) == CLM_FLOAT ? 1e-4L : 1e-8L) * size + noise);
    return found;
}

static void expect_failure(const outcome *found, clm_status status, const char *text) {
    CHECK_THAT(found->status == status && strstr(found->message, text), "status %d: %s", found->status,
               found->message);
}

static const clm_lobpcg_desc usual = {0}, largest = {.which = CLM_WHICH_LARGEST};

/* The third basis fills the space, and has a column too many. */
static void test_briefly(void) {
    test_case("%c: three iterations", type_letter(type));
    const pencil p = with_mass(path(8));
    expect(p, (clm_lobpcg_desc){.which = CLM_WHICH_LARGEST, .check_interval = 1}, some(p.values, 7, 1), NULL,
           NULL);
}

static void test_multiple_values(void) {
    test_case("%c: the double eigenvalues of a cycle", type_letter(type));
    const clm_int n = 20, k = 5;
    const pencil p = cycle(n, 1);
    const outcome first = expect(p, (clm_lobpcg_desc){.check_interval = 1}, some(p.values, 0, k), NULL, NULL);
    const outcome again = solve(p, k, (clm_lobpcg_desc){.check_interval = 1}, NULL, NULL);
    for (clm_int i = 0; i < n * k; i++)
        CHECK(first.vectors.values[i] == again.vectors.values[i]);
    expect(p, largest, some(p.values, n - k, k), NULL, NULL);
    expect(p, usual, some(p.values, 0, 1), NULL, NULL);
    expect(p, usual, p.values, NULL, NULL);
}

static void test_edges(void) {
    test_case("%c: the least orders, zeros, and extreme scales", type_letter(type));
    const int reach = type_real(type) == CLM_FLOAT ? 90 : 900;
    const pencil all[] = {diagonal(counting(1, 3, 0)),  cycle(2, 1),
                          diagonal(counting(30, 0, 0)), diagonal(counting(30, 5, 0)),
                          diagonal(counting(80, 0, 1)), cycle(30, ldexpl(1, reach)),
                          cycle(30, ldexpl(1, -reach))};
    for (int i = 0; i < COUNT(all); i++)
        expect(all[i], usual, some(all[i].values, 0, all[i].a.rows > 2 ? 3 : 1), NULL, NULL);
}

static void test_preconditioners(void) {
    const clm_precond_desc kinds[] = {{.kind = CLM_PRECOND_AMG, .coarsest_size = 16},
                                      {.kind = CLM_PRECOND_IC0}};
    test_case("%c: preconditioners, B, and a block that is too large for one work-group", type_letter(type));
    const pencil p = with_mass(grid(14, 0));
    const clm_int plain = expect(p, usual, some(p.values, 0, 4), NULL, NULL).result.iterations;
    for (int i = 0; i < COUNT(kinds); i++) {
        const clm_lobpcg_desc desc = {.precond = precond_of(p.a, kinds[i])};
        CHECK(expect(p, desc, some(p.values, 0, i ? 20 : 4), NULL, NULL).result.iterations < plain / 2);
    }
}

static void test_both_ends(void) {
    test_case("%c: both ends, and a largest magnitude that is slow to show", type_letter(type));
    const dense values = counting(206, -10.125, 0.0625), wanted = dense_new(2, 1);
    for (int i = 0; i < 6; i++)
        values.values[200 + i] = 10 - i / 1024.0L;
    const pencil p = diagonal(values);
    expect(p, (clm_lobpcg_desc){.which = CLM_WHICH_LARGEST_MAGNITUDE}, some(p.values, 0, 2), NULL, NULL);
    wanted.values[0] = -10.125, wanted.values[1] = 10;
    expect(p, (clm_lobpcg_desc){.which = CLM_WHICH_BOTH_ENDS, .block_size = 14}, wanted, NULL, NULL);
    const outcome tied =
        solve(grid(12, -4), 3, (clm_lobpcg_desc){.which = CLM_WHICH_LARGEST_MAGNITUDE}, NULL, NULL);
    CHECK_THAT(tied.status == CLM_OK, "%s", tied.message);
}

static void test_many_copies(void) {
    test_case("%c: an eigenvalue with more copies than the block has vectors", type_letter(type));
    const dense values = counting(60, -13, 0.75), wanted = counting(13, 1, 0);
    for (int i = 0; i < 20; i++)
        values.values[i] = 1;
    const pencil p = diagonal(values);
    memcpy(wanted.values + 6, p.values.values + 53, 7 * sizeof(wide));
    expect(p, (clm_lobpcg_desc){.which = CLM_WHICH_BOTH_ENDS}, wanted, NULL, NULL);
}

static void test_shifts(void) {
    test_case("%c: the values nearest to a shift, which may all but hit one", type_letter(type));
    const pencil p = path(60);
    const long double shifts[] = {-64 * type_epsilon(type), 1 + 0x1p-20L, 1.015625};
    for (int i = 0; i < COUNT(shifts); i++) {
        const clm_precond_desc whole = {.kind = CLM_PRECOND_ILU0};
        const clm_lobpcg_desc desc = {.which = CLM_WHICH_LARGEST_MAGNITUDE,
                                      .shift_invert = 1,
                                      .precond = precond_of(shifted(p.a, -shifts[i]), whole)};
        CHECK(expect(p, desc, some(p.values, i ? 28 : 0, i ? 5 : 3), NULL, NULL).result.iterations < 40);
    }
}

static void test_guess_and_constraints(void) {
    test_case("%c: guesses, and the next values beyond those that are known", type_letter(type));
    const pencil p = with_mass(grid(9, 0));
    const outcome first = expect(p, usual, some(p.values, 0, 3), NULL, NULL);
    CHECK(expect(p, usual, some(p.values, 0, 3), &first.vectors, NULL).result.iterations <
          first.result.iterations);
    const dense second_and_third = {p.a.rows, 2, &AT(first.vectors, 0, 1)};
    expect(p, usual, some(p.values, 0, 2), &second_and_third, NULL);
    const dense dependent = dense_product(first.vectors, dense_random(type, 3, 5)),
                flat = dense_product(dense_random(type, p.a.rows, 1), dense_random(type, 1, 3));
    expect(p, usual, some(p.values, 0, 3), &flat, NULL);
    const outcome next = solve(p, 3, usual, NULL, &dependent);
    CHECK_THAT(next.status == CLM_OK, "%s", next.message);
    check_values(next.values, some(p.values, 3, 3), 256 * type_epsilon(type));
    const dense overlap =
        dense_product(dense_apply(CLM_CONJ_TRANS, first.vectors), dense_product(p.b, next.vectors));
    CHECK(dense_norm(overlap) < 1024 * type_epsilon(type));
}

typedef struct callbacks {
    clm_sparse a, b;
    clm_int widest, calls, failing_call, heard, stop_at;
    double least_value;
} callbacks;

static clm_status multiply_by(callbacks *c, clm_sparse m, clm_int count, cl_mem x, size_t x_offset, cl_mem y,
                              size_t y_offset, clm_int ld) {
    c->widest = count > c->widest ? count : c->widest;
    return CALL(type, sparse_mm, h, CLM_COL_MAJOR, CLM_NO_TRANS, count, SCALAR(1), m, x, x_offset,
                ++c->calls == c->failing_call ? 0 : ld, SCALAR(0), y, y_offset, ld);
}

static clm_status times_a(void *user, clm_handle own, clm_int count, cl_mem x, size_t x_offset, cl_mem y,
                          size_t y_offset, clm_int ld) {
    CHECK(own == h && count > 0);
    return multiply_by(user, ((callbacks *)user)->a, count, x, x_offset, y, y_offset, ld);
}

static clm_status times_b(void *user, clm_handle own, clm_int count, cl_mem x, size_t x_offset, cl_mem y,
                          size_t y_offset, clm_int ld) {
    CHECK(own == h && count > 0);
    return multiply_by(user, ((callbacks *)user)->b, count, x, x_offset, y, y_offset, ld);
}

static int hear(void *user, clm_int iterations, const double *values, const double *residual_norms) {
    callbacks *c = user;
    CHECK(iterations == c->heard++ && values[0] <= c->least_value + 1e-5 && residual_norms[1] >= 0);
    c->least_value = values[0];
    return c->heard == c->stop_at;
}

static void test_callbacks(void) {
    test_case("%c: callbacks", type_letter(type));
    const pencil p = with_mass(grid(7, 0));
    const callbacks fresh = {
        .a = sparse_of_dense(h, type, p.a), .b = sparse_of_dense(h, type, p.b), .least_value = 1};
    callbacks c = fresh;
    /* B is a poor preconditioner, but a definite one. */
    const clm_lobpcg_desc desc = {.multiply = times_a,
                                  .rows = 49,
                                  .multiply_b = times_b,
                                  .precondition = times_b,
                                  .progress = hear,
                                  .user = &c};
    const outcome whole = expect(p, desc, some(p.values, 0, 3), NULL, NULL);
    CHECK(c.heard == whole.result.iterations + 1 && c.widest >= 5);
    c = fresh, c.stop_at = 4;
    const outcome stopped = solve(p, 3, desc, NULL, NULL);
    expect_failure(&stopped, CLM_ERROR_NOT_CONVERGED, "after 3 iterations");
    expect_failure(&stopped, CLM_ERROR_NOT_CONVERGED, "asked to stop");
    check_vectors(p, &stopped);
    c = fresh, c.failing_call = 20;
    const outcome failed = solve(p, 3, desc, NULL, NULL);
    expect_failure(&failed, CLM_ERROR_INVALID_ARGUMENT, "callback returned CLM_ERROR_INVALID_ARGUMENT after");
    check_vectors(p, &failed);
    clm_sparse_destroy(c.a);
    clm_sparse_destroy(c.b);
}

static void test_failures(void) {
    test_case("%c: a tolerance out of reach, and matrices that do not suit", type_letter(type));
    pencil p = diagonal(counting(60, -60, 1));
    clm_lobpcg_desc desc = {
        .which = CLM_WHICH_LARGEST, .tolerance = (double)type_epsilon(type) / 8, .max_iterations = 50};
    outcome found = solve(p, 4, desc, NULL, NULL);
    CHECK(found.status == CLM_ERROR_NOT_CONVERGED && found.result.converged < 4 &&
          found.result.iterations <= 50);
    check_values(found.values, some(p.values, 56, 4), 1e-4L);
    check_vectors(p, &found);
    desc.max_iterations = 0;
    found = solve(p, 4, desc, NULL, NULL);
    expect_failure(&found, CLM_ERROR_NOT_CONVERGED, "rounding errors");
    CHECK(check_vectors(p, &found) < 4096 * type_epsilon(type));
    desc.tolerance = 0, desc.absolute_tolerance = 0.01;
    found = solve(p, 4, desc, NULL, NULL);
    CHECK(found.status == CLM_OK && found.result.residual_norm <= 0.01 && found.result.residual_norm > 1e-4);

    p = grid(6, 0);
    found = solve((pencil){.a = dense_triangle(p.a, CLM_LOWER, CLM_NON_UNIT)}, 2, usual, NULL, NULL);
    expect_failure(&found, CLM_ERROR_NOT_CONVERGED, "not symmetric");
    found = solve((pencil){.a = p.a, .b = shifted(p.a, -4)}, 2, usual, NULL, NULL);
    expect_failure(&found, CLM_ERROR_BREAKDOWN, "b is not positive definite");
    found = solve((pencil){.a = p.a, .b = dense_new(36, 36)}, 2, usual, NULL, NULL);
    expect_failure(&found, CLM_ERROR_BREAKDOWN, "singular");
    const long double poisons[] = {NAN, -NAN, INFINITY};
    for (int i = 0; i < COUNT(poisons); i++) {
        AT(p.a, 7, 7) = poisons[i];
        found = solve(p, i ? 2 : 30, usual, NULL, NULL);
        expect_failure(&found, CLM_ERROR_BREAKDOWN, "not finite");
        CHECK(found.result.residual == -1 && dense_norm(found.vectors) == 0);
    }
}

/* Only the values of the unknowns inside the boundary are listed. */
static pencil penalised_grid(clm_int side) {
    const pencil p = {.a = grid(side, 0).a, .values = grid(side - 2, 0).values};
    for (clm_int i = 0; i < p.a.rows; i++)
        if (i % side % (side - 1) == 0 || i / side % (side - 1) == 0)
            AT(p.a, i, i) = round_to(type, 1e30L);
    return p;
}

/* The block's other vectors then have huge values. */
static void test_fewer_free_unknowns_than_vectors(void) {
    test_case("%c: penalties on all but a few unknowns", type_letter(type));
    const clm_int cases[][2] = {{3, 1}, {4, 3}, {4, 4}, {5, 8}};
    for (int i = 0; i < COUNT(cases); i++) {
        const pencil p = penalised_grid(cases[i][0]);
        const clm_precond jacobi = precond_of(p.a, (clm_precond_desc){0});
        const clm_precond_desc whole = {.kind = CLM_PRECOND_BLOCK_JACOBI, .block_size = p.a.rows};
        const clm_lobpcg_desc descs[] = {
            usual,
            {.precond = jacobi},
            {.which = CLM_WHICH_LARGEST_MAGNITUDE, .shift_invert = 1, .precond = precond_of(p.a, whole)}};
        for (int j = 0; j < COUNT(descs); j++) {
            const outcome found = solve(p, cases[i][1], descs[j], NULL, NULL);
            if (found.status == CLM_OK)
                check_values(found.values, some(p.values, 0, cases[i][1]), sqrtl(type_epsilon(type)));
            else
                CHECK_THAT(found.status == CLM_ERROR_NOT_CONVERGED && !descs[j].shift_invert, "%s",
                           found.message);
        }
    }
}

/* As in the Laplacian of a graph with isolated vertices. */
static void test_more_empty_rows_than_vectors(void) {
    test_case("%c: empty rows", type_letter(type));
    const dense values = counting(40, -5, 1);
    memset(values.values, 0, 5 * sizeof(wide));
    const pencil p = diagonal(values);
    expect(p, usual, some(p.values, 0, 1), NULL, NULL);
}

/* The huge entries' rounding errors are larger than the eigenvalues, and must not pass for convergence. */
static void test_penalties(void) {
    test_case("%c: penalties for boundary values", type_letter(type));
    const pencil p = penalised_grid(8);
    const dense inner = p.values;
    CHECK(solve(p, 3, usual, NULL, NULL).status == CLM_ERROR_NOT_CONVERGED);
    const outcome found =
        solve(p, 3, (clm_lobpcg_desc){.precond = precond_of(p.a, (clm_precond_desc){0})}, NULL, NULL);
    check_values(found.values, some(inner, 0, 3), 1024 * type_epsilon(type));
    const clm_precond_desc whole = {.kind = CLM_PRECOND_BLOCK_JACOBI, .block_size = 64};
    const clm_lobpcg_desc inverted = {
        .which = CLM_WHICH_LARGEST_MAGNITUDE, .shift_invert = 1, .precond = precond_of(p.a, whole)};
    const outcome nearest = solve(p, 6, inverted, NULL, NULL);
    CHECK_THAT(nearest.status == CLM_OK &&
                   nearest.result.residual <= (type_real(type) == CLM_FLOAT ? 1e-4 : 1e-8),
               "the residual is %g: %s", nearest.result.residual, nearest.message);
    check_values(nearest.values, some(inner, 0, 6), 1024 * type_epsilon(type));
}

static void test_refusals(void) {
    test_case("refusals");
    clm_sparse a = sparse_of_dense(h, CLM_FLOAT, grid_matrix(CLM_FLOAT, 3, 0, 0)),
               oblong = sparse_of_dense(h, CLM_FLOAT, dense_random(CLM_FLOAT, 9, 4));
    cl_mem x = NULL;
    clm_precond other = NULL;
    CHECK_OK(h, clm_salloc(h, 40, &x));
    CHECK_OK(h, clm_precond_create(h, NULL, oblong, &other));
    const struct {
        const char *text;
        clm_lobpcg_desc desc;
    } wrong[] = {{"which is 4", {.which = (clm_which)4}},
                 {"reserved", {.reserved = {1}}},
                 {"tolerance must", {.tolerance = NAN}},
                 {"absolute_tolerance must", {.absolute_tolerance = -1}},
                 {"max_iterations is -1", {.max_iterations = -1}},
                 {"check_interval is -1", {.check_interval = -1}},
                 {"block_size is 1", {.block_size = 1}},
                 {"must be at least 4", {.which = CLM_WHICH_LARGEST_MAGNITUDE, .block_size = 3}},
                 {"shift_invert needs", {.shift_invert = 1}},
                 {"rows has no effect", {.rows = 9}},
                 {"user has no effect", {.user = &x}},
                 {"multiply takes the place", {.multiply = times_a, .rows = 9}},
                 {"precondition takes the place", {.precond = other, .precondition = times_a}},
                 {"precond was made from", {.precond = other}},
                 {"y_cols is 0", {.y = x}},
                 {"y is NULL", {.y_cols = 1, .ldy = 9}},
                 {"ldy is 8", {.y = x, .y_cols = 1, .ldy = 8}},
                 {"x overlaps y", {.y = x, .y_offset = 2, .y_cols = 1, .ldy = 9}},
                 {"k is 2, and must be at most 1", {.y = x, .y_cols = 8, .ldy = 9}}};
#define REFUSES(status, text, ...)                                                                           \
    CHECK_REFUSED(h, clm_ssparse_lobpcg(h, __VA_ARGS__, NULL), CLM_ERROR_##status, text)
    for (int i = 0; i < COUNT(wrong); i++)
        REFUSES(INVALID_ARGUMENT, wrong[i].text, &wrong[i].desc, CLM_COL_MAJOR, a, NULL, 2, x, 0, x, 2, 9);
    REFUSES(INVALID_ARGUMENT, "layout", NULL, (clm_layout)0, a, NULL, 2, x, 0, x, 2, 9);
    REFUSES(INVALID_ARGUMENT, "a is NULL", NULL, CLM_COL_MAJOR, NULL, NULL, 2, x, 0, x, 2, 9);
    REFUSES(INVALID_ARGUMENT, "a must be square", NULL, CLM_COL_MAJOR, oblong, NULL, 2, x, 0, x, 2, 9);
    REFUSES(INVALID_ARGUMENT, "b must have", NULL, CLM_COL_MAJOR, a, oblong, 2, x, 0, x, 2, 9);
    REFUSES(INVALID_ARGUMENT, "k is -1", NULL, CLM_COL_MAJOR, a, NULL, -1, x, 0, x, 2, 9);
    REFUSES(INVALID_ARGUMENT, "k is 10", NULL, CLM_COL_MAJOR, a, NULL, 10, x, 0, x, 2, 9);
    REFUSES(INVALID_ARGUMENT, "ldx is 8", NULL, CLM_COL_MAJOR, a, NULL, 2, x, 0, x, 2, 8);
    REFUSES(INVALID_ARGUMENT, "x overlaps w", NULL, CLM_COL_MAJOR, a, NULL, 2, x, 1, x, 2, 9);
    REFUSES(BUFFER_TOO_SMALL, "w is too small", NULL, CLM_COL_MAJOR, a, NULL, 2, x, 39, x, 2, 9);
    REFUSES(BUFFER_TOO_SMALL, "x is too small", NULL, CLM_COL_MAJOR, a, NULL, 2, x, 0, x, 23, 9);
    CHECK_REFUSED(h, clm_csparse_lobpcg(h, NULL, CLM_COL_MAJOR, a, NULL, 1, x, 0, x, 2, 9, NULL),
                  CLM_ERROR_INVALID_ARGUMENT, "a holds");
    CHECK(clm_ssparse_lobpcg(NULL, NULL, CLM_COL_MAJOR, a, NULL, 2, x, 0, x, 2, 9, NULL) ==
          CLM_ERROR_INVALID_HANDLE);
    CHECK_OK(h, clm_ssparse_lobpcg(h, NULL, CLM_COL_MAJOR, a, NULL, 0, NULL, 0, NULL, 0, 9, NULL));
    clm_precond_destroy(other);
    clm_sparse_destroy(a);
    clm_sparse_destroy(oblong);
    clm_free(x);
}

int main(void) {
    const char *families[MAX_FAMILIES];
    const int family_count = test_is_small() ? 1 : test_families(families);
    for (int family = 0; family < family_count; family++) {
        h = test_open(family ? families[family] : NULL);
        clm_type types[4];
        const int count = test_types(h, types);
        /* The other families differ only in the sizes of their groups, so one type will do. */
        for (int i = family ? count - 1 : 0; i < count; i += test_is_small() && count == 4 ? 3 : 1) {
            type = types[i];
            test_briefly();
            if (!test_is_small()) {
                test_multiple_values();
                test_shifts();
                test_guess_and_constraints();
                test_preconditioners();
            }
            if (!test_is_small() && !family) {
                test_edges();
                test_both_ends();
                test_many_copies();
                test_callbacks();
                test_failures();
                test_penalties();
                test_fewer_free_unknowns_than_vectors();
                test_more_empty_rows_than_vectors();
            }
            dense_free_all();
        }
        if (!family)
            test_refusals();
        dense_free_all();
        clm_destroy(h);
    }
    return test_finish();
}
