#include "gemm_case.h"

#include <stdlib.h>

static int is_16_bit(clm_type type) {
    return type_size(type) == 2;
}

gemm_case gemm_random(clm_type type, clm_int m, clm_int n, clm_int k) {
    const clm_type factor_type = is_16_bit(type) ? CLM_FLOAT : type;
    gemm_case g = {.type = type, .output_type = type, .m = m, .n = n, .k = k, .batch_count = 1};
    g.layout = random_layout();
    g.trans_a = random_transpose();
    g.trans_b = random_transpose();
    g.alpha = random_between(0, 3) ? 2 * random_number(factor_type) : 1;
    g.beta = random_between(0, 2) ? random_factor(factor_type) : 0;
    return g;
}

/* op(X) of the batch's matrix `index`, as a place in the operand. */
typedef struct place {
    clm_int row, col;
} place;

static place place_of(const gemm_case *g, const operand *x, clm_int stride, clm_transpose trans,
                      clm_int index, clm_int i, clm_int j) {
    const clm_int skipped = index * stride / x->ld;
    const place stored = {trans == CLM_NO_TRANS ? i : j, trans == CLM_NO_TRANS ? j : i};
    return g->layout == CLM_COL_MAJOR ? (place){stored.row, stored.col + skipped}
                                      : (place){stored.row + skipped, stored.col};
}

static operand new_batch(clm_handle h, const gemm_case *g, clm_type type, clm_transpose trans, clm_int rows,
                         clm_int cols, int is_shared, clm_int *stride) {
    const int lines_are_cols = (g->layout == CLM_COL_MAJOR) == (trans == CLM_NO_TRANS);
    const clm_int lines = lines_are_cols ? cols : rows, length = lines_are_cols ? rows : cols;
    const clm_int spacing = is_shared ? 0 : lines + random_between(0, 1),
                  all_lines = spacing * (g->batch_count - 1) + lines;
    const operand x = g->layout == CLM_COL_MAJOR ? matrix_new(h, type, g->layout, length, all_lines)
                                                 : matrix_new(h, type, g->layout, all_lines, length);
    *stride = spacing * x.ld;
    return x;
}

static int is_updated(const gemm_case *g, clm_int i, clm_int j) {
    return !g->uplo || (g->uplo == CLM_LOWER ? i >= j : i <= j);
}

static void randomize(const gemm_case *g, operand *x, clm_int stride, clm_transpose trans, clm_int rows,
                      clm_int cols) {
    for (clm_int index = 0; index < g->batch_count; index++)
        for (clm_int i = 0; i < rows * cols; i++) {
            const place at = place_of(g, x, stride, trans, index, i % rows, i / rows);
            if (x != &g->c || is_updated(g, i % rows, i / rows))
                operand_set(x, at.row, at.col, random_number(x->type));
        }
}

void gemm_prepare(clm_handle h, gemm_case *g, const char *label) {
    test_case(
        "%s: %c to %c, layout %d, trans %d %d, %lld x %lld x %lld, batch %lld, uplo %d, alpha %Lg, beta %Lg",
        label, type_letter(g->type), type_letter(g->output_type), g->layout, g->trans_a, g->trans_b,
        (long long)g->m, (long long)g->n, (long long)g->k, (long long)g->batch_count, g->uplo,
        creall(g->alpha), creall(g->beta));
    g->a = new_batch(h, g, g->type, g->trans_a, g->m, g->k, random_between(0, 4) == 0, &g->stride_a);
    g->b = new_batch(h, g, g->type, g->trans_b, g->k, g->n, random_between(0, 4) == 0, &g->stride_b);
    g->c = new_batch(h, g, g->output_type, CLM_NO_TRANS, g->m, g->n, 0, &g->stride_c);
    if (g->alpha != 0) {
        randomize(g, &g->a, g->stride_a, g->trans_a, g->m, g->k);
        randomize(g, &g->b, g->stride_b, g->trans_b, g->k, g->n);
    }
    if (g->beta != 0)
        randomize(g, &g->c, g->stride_c, CLM_NO_TRANS, g->m, g->n);
    operand_upload(&g->a);
    operand_upload(&g->b);
    operand_upload(&g->c);
}

#define SHAPE(g) (g)->layout, (g)->trans_a, (g)->trans_b, (g)->m, (g)->n, (g)->k
#define MATRIX(x) (x).buffer, (x).offset, (x).ld
#define SINGLE(g, alpha, beta) SHAPE(g), alpha, MATRIX((g)->a), MATRIX((g)->b), beta, MATRIX((g)->c)
#define BATCHED(g, alpha, beta)                                                                              \
    SHAPE(g), alpha, MATRIX((g)->a), (g)->stride_a, MATRIX((g)->b), (g)->stride_b, beta, MATRIX((g)->c),     \
        (g)->stride_c, (g)->batch_count

clm_status gemm_call(clm_handle h, const gemm_case *g) {
    const float alpha = (float)creall(g->alpha), beta = (float)creall(g->beta);
    const int is_single = g->batch_count == 1;
    if (g->output_type == CLM_HALF)
        return is_single ? clm_hgemm(h, SINGLE(g, alpha, beta))
                         : clm_hgemm_strided_batched(h, BATCHED(g, alpha, beta));
    if (is_16_bit(g->type))
        return is_single
                   ? clm_gemm_mixed(h, g->type, g->output_type, SINGLE(g, alpha, beta))
                   : clm_gemm_mixed_strided_batched(h, g->type, g->output_type, BATCHED(g, alpha, beta));
    return is_single ? CALL(g->type, gemm, h, SINGLE(g, SCALAR(g->alpha), SCALAR(g->beta)))
                     : CALL(g->type, gemm_strided_batched, h, BATCHED(g, SCALAR(g->alpha), SCALAR(g->beta)));
}

/* The rows of op(A), or the columns of op(B), one after another. Double holds every input exactly. */
static double complex *gather(const gemm_case *g, int is_a, clm_int index) {
    const operand *x = is_a ? &g->a : &g->b;
    const clm_transpose trans = is_a ? g->trans_a : g->trans_b;
    const clm_int outer = is_a ? g->m : g->n;
    double complex *lines = malloc((size_t)(outer * g->k + 1) * sizeof *lines);
    test_require(lines != NULL, "allocating the reference");
    for (clm_int i = 0; i < outer; i++)
        for (clm_int p = 0; p < g->k; p++) {
            const place at = is_a ? place_of(g, x, g->stride_a, trans, index, i, p)
                                  : place_of(g, x, g->stride_b, trans, index, p, i);
            const wide value = operand_get(x, at.row, at.col);
            lines[i * g->k + p] = (double complex)(trans == CLM_CONJ_TRANS ? conjl(value) : value);
        }
    return lines;
}

static void expect_element(gemm_case *g, place at, const double complex *row, const double complex *col) {
    long double re = 0, im = 0;
    double magnitude = 0;
    for (clm_int p = 0; p < g->k && g->alpha != 0; p++) {
        re += (long double)creal(row[p]) * creal(col[p]) - (long double)cimag(row[p]) * cimag(col[p]);
        im += (long double)creal(row[p]) * cimag(col[p]) + (long double)cimag(row[p]) * creal(col[p]);
        magnitude +=
            (fabs(creal(row[p])) + fabs(cimag(row[p]))) * (fabs(creal(col[p])) + fabs(cimag(col[p])));
    }
    const wide old = g->beta == 0 ? 0 : operand_get(&g->c, at.row, at.col);
    const wide value = wide_mul(g->alpha, wide_of(re, im)) + wide_mul(g->beta, old);
    const long double scale = wide_abs1(g->alpha) * magnitude + wide_abs1(g->beta) * wide_abs1(old);
    /* Random roundings add up like the square root of their number. The last term is half's underflow. */
    const long double sum_error =
        (6 + sqrtl((long double)g->k)) * type_epsilon(is_16_bit(g->type) ? CLM_FLOAT : g->type) +
        2 * g->input_epsilon;
    operand_expect(&g->c, at.row, at.col, value,
                   sum_error * scale + type_epsilon(g->output_type) * wide_abs1(value) +
                       (g->output_type == CLM_HALF ? 0x1p-25L : 0));
}

void gemm_finish(gemm_case *g) {
    for (clm_int index = 0; index < g->batch_count; index++) {
        double complex *rows = gather(g, 1, index), *cols = gather(g, 0, index);
        for (clm_int j = 0; j < g->n; j++)
            for (clm_int i = 0; i < g->m; i++)
                if (is_updated(g, i, j))
                    expect_element(g, place_of(g, &g->c, g->stride_c, CLM_NO_TRANS, index, i, j),
                                   rows + i * g->k, cols + j * g->k);
        free(rows);
        free(cols);
    }
    operand_verify(&g->c, "c");
    operand_verify(&g->a, "a");
    operand_verify(&g->b, "b");
    operand_free(&g->a);
    operand_free(&g->b);
    operand_free(&g->c);
}
