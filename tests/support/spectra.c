#include "spectra.h"

#include <stdlib.h>

const char *const spectrum_names[SPECTRA] = {
    "random",        "graded values",  "graded entries", "clustered", "rank-deficient", "glued",
    "near overflow", "near underflow", "ones",           "zeros",     "not finite"};

/* x = (I - 2 v v^H / v^H v) x, or the same from the right. */
static void reflect(dense x, dense v, int from_right) {
    const dense sums = dense_new(from_right ? x.rows : x.cols, 1);
    long double squares = 0;
    for (clm_int i = 0; i < v.rows; i++)
        squares += creall(wide_mul(conjl(v.values[i]), v.values[i]));
    for (int pass = 0; pass < 2; pass++)
        for (clm_int col = 0; col < x.cols; col++)
            for (clm_int row = 0; row < x.rows; row++) {
                const wide along = from_right ? conjl(v.values[col]) : v.values[row];
                wide *sum = &sums.values[from_right ? row : col];
                if (pass == 0)
                    *sum += wide_mul(conjl(along), AT(x, row, col));
                else
                    AT(x, row, col) -= 2 / squares * wide_mul(along, *sum);
            }
}

/* Glued matrices are copies of Wilkinson's, of order 21, with a small entry between them. */
static wide entry_of(clm_type type, spectrum kind, clm_int row, clm_int col, clm_int order) {
    const long double epsilon = type_epsilon(type);
    const int reach = type_real(type) == CLM_FLOAT ? 128 : 1024;
    switch (kind) {
    case GRADED_VALUES:
        return row == col ? powl(epsilon, (long double)row / order) * (row % 3 ? 1 : -1) : 0;
    case GRADED_ENTRIES:
        return random_number(type) * ldexpl(1, (int)(-reach * (row + col) / (2 * order)));
    case CLUSTERED:
        return row == col ? 1 + row % 3 + epsilon * (row % 3) * (row % 50) * 4 : 0;
    case RANK_DEFICIENT:
        return row == col && row % 3 == 0 ? 1 + (long double)row / order : 0;
    case GLUED:
        return row == col ? llabs(row % 21 - 10) : row != col + 1 ? 0 : row % 21 ? 1 : sqrtl(epsilon);
    case NEAR_OVERFLOW:
        return random_number(type) * ldexpl(1, reach - 2) / order;
    case NEAR_UNDERFLOW:
        return random_number(type) * ldexpl(1, 3 - reach);
    case ALL_ONES:
    case ALL_ZEROS:
        return kind == ALL_ONES;
    default:
        return random_number(type);
    }
}

dense with_spectrum(clm_type type, spectrum kind, clm_int rows, clm_int cols, int is_hermitian) {
    const dense x = dense_new(rows, cols);
    const int is_mixed = kind == GRADED_VALUES || kind == CLUSTERED || kind == RANK_DEFICIENT;
    for (clm_int i = 0; i < rows * cols; i++)
        x.values[i] = entry_of(type, kind, i % rows, i / rows, rows > cols ? rows : cols);
    for (int i = 0; i < 2 && is_mixed && rows * cols > 0; i++) {
        const dense v = dense_random(type, rows, 1);
        reflect(x, v, 0);
        reflect(x, is_hermitian ? v : dense_random(type, cols, 1), 1);
    }
    if (kind == NOT_FINITE && rows * cols > 0)
        AT(x, rows - 1, random_between(0, cols - 1)) = random_between(0, 1) ? NAN : -INFINITY;
    for (clm_int col = 0; col < cols; col++)
        for (clm_int row = 0; row < rows; row++)
            AT(x, row, col) = !is_hermitian || row > col ? round_to(type, AT(x, row, col))
                              : row < col                ? conjl(AT(x, col, row))
                                                         : round_to(type, creall(AT(x, row, col)));
    return x;
}

dense from_rows(clm_type type, clm_int rows, clm_int cols, long double scale, const double *numbers) {
    const dense x = dense_new(rows, cols);
    for (clm_int i = 0; i < rows * cols; i++)
        AT(x, i / cols, i % cols) = round_to(type, scale * numbers[i]);
    return x;
}

dense leading_block(dense x, clm_int rows, clm_int cols, const dense *values) {
    const dense block = dense_new(rows, cols);
    for (clm_int col = 0; col < cols; col++)
        for (clm_int row = 0; row < rows; row++)
            AT(block, row, col) = AT(x, row, col) * (values ? creall(values->values[col]) : 1);
    return block;
}

batch output_batch(clm_handle h, clm_type type, clm_layout layout, clm_int rows, clm_int cols,
                   clm_int count) {
    batch x = {matrix_new(h, type, layout, rows, count * (cols + 1) - 1), rows, cols, count, 0, CLM_FULL};
    x.stride = (cols + 1) * x.all.col_stride;
    operand_upload(&x.all);
    return x;
}

/* As in LAPACK's tests, the error is measured against the length of the columns. */
void check_orthonormal(clm_type type, dense columns, const char *name) {
    const dense identity = dense_new(columns.cols, columns.cols);
    for (clm_int i = 0; i < columns.cols; i++)
        AT(identity, i, i) = 1;
    const long double ratio = factor_ratio(type, dense_apply(CLM_CONJ_TRANS, columns), columns, identity);
    CHECK_THAT(ratio * columns.cols <= RATIO_LIMIT * columns.rows,
               "the orthogonality of %s has the ratio %Lg", name, ratio * columns.cols / columns.rows);
}

void check_values(dense values, dense wanted, long double tolerance) {
    for (clm_int i = 0; i < wanted.rows; i++)
        if (!CHECK_THAT(wide_abs1(values.values[i] - wanted.values[i]) <= tolerance,
                        "value %d is %.18Lg, not %.18Lg", (int)i, creall(values.values[i]),
                        creall(wanted.values[i])))
            return;
}

clm_int large_order(clm_int usual) {
    return getenv("TEST_HUGE") ? 2000 : usual;
}
