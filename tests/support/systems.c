#include "systems.h"

enum { UNUSED_COLS = 1, SAMPLED_COLS = 48, REFLECTIONS = 2 };

static batch batch_new(clm_handle h, clm_type type, clm_layout layout, clm_int rows, clm_int cols,
                       clm_int count, clm_uplo uplo) {
    const operand all = matrix_new(h, type, layout, rows, count * (cols + UNUSED_COLS) - UNUSED_COLS);
    return (batch){all, rows, cols, count, (cols + UNUSED_COLS) * all.col_stride, uplo};
}

static clm_int first_col(const batch *x, clm_int index) {
    return index * (x->cols + UNUSED_COLS);
}

batch batch_of(clm_handle h, clm_type type, clm_layout layout, const dense *matrices, clm_int count,
               clm_uplo uplo) {
    batch x = batch_new(h, type, layout, matrices->rows, matrices->cols, count, uplo);
    for (clm_int i = 0; i < count; i++)
        for (clm_int col = 0; col < x.cols; col++)
            for (clm_int row = 0; row < x.rows; row++)
                if (in_triangle(uplo, row, col))
                    operand_set(&x.all, row, first_col(&x, i) + col, AT(matrices[i], row, col));
    operand_upload(&x.all);
    return x;
}

batch integer_batch(clm_handle h, clm_int length, clm_int count) {
    batch x = batch_new(h, CLM_INT32, CLM_COL_MAJOR, length, 1, count, CLM_FULL);
    operand_upload(&x.all);
    return x;
}

void batch_download(batch *x, dense *results, const char *name) {
    for (clm_int col = 0; col < x->all.cols; col++)
        for (clm_int row = 0, own_col = col % first_col(x, 1); row < x->rows && own_col < x->cols; row++)
            if (in_triangle(x->uplo, row, own_col))
                operand_allow(&x->all, row, col);
    operand_verify(&x->all, name);
    for (clm_int i = 0; i < x->count; i++) {
        results[i] = dense_new(x->rows, x->cols);
        for (clm_int k = 0; k < x->rows * x->cols; k++)
            if (in_triangle(x->uplo, k % x->rows, k / x->rows))
                results[i].values[k] = operand_result(&x->all, k % x->rows, first_col(x, i) + k / x->rows);
    }
}

static dense column(dense x, clm_int col) {
    return (dense){x.rows, 1, x.values + col * x.rows};
}

static long double residual_norm(dense a, dense x, dense b) {
    const dense residual = dense_new(b.rows, 1);
    for (clm_int k = 0; k < a.cols; k++)
        for (clm_int row = 0; row < a.rows; row++)
            residual.values[row] += wide_mul(AT(a, row, k), x.values[k]);
    for (clm_int row = 0; row < a.rows; row++)
        residual.values[row] -= b.values[row];
    return dense_norm(residual);
}

static long double worse(long double a, long double b) {
    return a >= b || isnan(a) ? a : b;
}

long double factor_ratio(clm_type type, dense left, dense right, dense whole) {
    long double residual = 0;
    for (clm_int col = whole.cols - 1; col >= 0;
         col -= random_between(1, 1 + 2 * (whole.cols / SAMPLED_COLS)))
        residual = worse(residual, residual_norm(left, column(right, col), column(whole, col)));
    return residual == 0 ? 0 : residual / ((long double)whole.cols * dense_norm(whole) * type_epsilon(type));
}

long double solution_ratio(clm_type type, dense a, dense x, dense b) {
    const long double scale = dense_norm(a) * type_epsilon(type);
    long double ratio = 0;
    for (clm_int col = 0; col < b.cols && b.rows > 0; col++)
        ratio = worse(ratio, residual_norm(a, column(x, col), column(b, col)) /
                                 (scale * dense_norm(column(x, col))));
    return ratio;
}

/* (I - 2 v v^H / v^H v) x, conjugated and transposed. */
static dense reflected_adjoint(dense x, dense v) {
    const dense adjoint = dense_apply(CLM_CONJ_TRANS, v), projections = dense_product(adjoint, x);
    const long double scale = 2 / creall(dense_product(adjoint, v).values[0]);
    for (clm_int col = 0; col < x.cols; col++)
        for (clm_int row = 0; row < x.rows; row++)
            AT(x, row, col) -= scale * wide_mul(v.values[row], projections.values[col]);
    return dense_apply(CLM_CONJ_TRANS, x);
}

dense with_singular_values(clm_type type, clm_int rows, clm_int cols, long double condition,
                           int is_hermitian) {
    const clm_int rank = rows < cols ? rows : cols;
    dense x = dense_new(rows, cols);
    if (rank == 0)
        return x;
    for (clm_int i = 0; i < rank; i++)
        AT(x, i, i) = powl(condition, -(long double)i / (long double)rank);
    for (int i = 0; i < REFLECTIONS; i++) {
        const dense v = dense_random(type, rows, 1);
        x = reflected_adjoint(reflected_adjoint(x, v), is_hermitian ? v : dense_random(type, cols, 1));
    }
    for (clm_int i = 0; i < rows * cols; i++)
        x.values[i] = round_to(type, x.values[i]);
    return x;
}

int are_equal(dense a, dense b) {
    for (clm_int i = 0; i < a.rows * a.cols; i++)
        if (a.values[i] != b.values[i])
            return 0;
    return 1;
}
