#include "sparse.h"

#include <stdlib.h>
#include <string.h>

sparse sparse_new(clm_type type, clm_int rows, clm_int cols) {
    return (sparse){.type = type, .rows = rows, .cols = cols};
}

void sparse_add(sparse *a, clm_int row, clm_int col, wide value) {
    if (a->nnz == a->capacity) {
        a->capacity = 2 * a->capacity + 16;
        a->entries = realloc(a->entries, (size_t)a->capacity * sizeof *a->entries);
        test_require(a->entries != NULL, "allocating entries");
    }
    a->entries[a->nnz++] = (sparse_entry){row, col, round_to(a->type, value)};
}

void sparse_free(sparse *a) {
    free(a->entries);
    *a = sparse_new(a->type, 0, 0);
}

static clm_int random_row_length(sparse_shape shape, clm_int row, clm_int size, clm_int even_length) {
    switch (shape) {
    case EVEN_ROWS:
        return even_length;
    case POWER_LAW:
        return size / 2 / random_between(1, size / 2 + 1) / random_between(1, 2);
    case MOSTLY_EMPTY:
        return random_between(0, 400) ? 0 : random_between(1, 150);
    case ONE_HUGE_ROW:
        return row == 2 ? size * 3 / 4 : random_between(0, 3);
    default:
        return random_between(0, 9);
    }
}

sparse sparse_random(clm_type type, sparse_shape shape, clm_int size) {
    sparse a = sparse_new(type, 0, random_between(1, size));
    const clm_int even_length = random_between(1, 100);
    for (; a.rows + a.nnz < size; a.rows++)
        for (clm_int left = random_row_length(shape, a.rows, size, even_length); left > 0; left--) {
            const int is_in_huge_column = shape == ONE_HUGE_COLUMN && random_between(0, 3);
            sparse_add(&a, a.rows, is_in_huge_column ? a.cols / 2 : random_between(0, a.cols - 1),
                       random_number(type));
        }
    return a;
}

void sparse_shuffle(sparse *a) {
    for (clm_int i = a->nnz - 1; i > 0; i--) {
        const clm_int other = random_between(0, i);
        const sparse_entry entry = a->entries[i];
        a->entries[i] = a->entries[other];
        a->entries[other] = entry;
    }
}

sparse_arrays sparse_upload(clm_handle h, const sparse *a, int is_csr, int base) {
    sparse_arrays arrays = {vector_new(h, a->type, a->nnz, 1),
                            vector_new(h, CLM_INT32, is_csr ? a->rows + 1 : a->nnz, 1),
                            vector_new(h, CLM_INT32, a->nnz, 1)};
    for (clm_int k = 0; k < a->nnz; k++) {
        operand_set(&arrays.values, k, 0, a->entries[k].value);
        operand_set(&arrays.cols, k, 0, a->entries[k].col + base);
        if (!is_csr)
            operand_set(&arrays.rows, k, 0, a->entries[k].row + base);
    }
    for (clm_int row = 0, k = 0; is_csr && row <= a->rows; row++) {
        while (k < a->nnz && a->entries[k].row < row)
            k++;
        operand_set(&arrays.rows, row, 0, k + base);
    }
    operand_upload(&arrays.values);
    operand_upload(&arrays.rows);
    operand_upload(&arrays.cols);
    return arrays;
}

void sparse_arrays_finish(sparse_arrays *arrays) {
    operand *all[] = {&arrays->values, &arrays->rows, &arrays->cols};
    for (int i = 0; i < COUNT(all); i++) {
        operand_verify(all[i], "an array of the matrix");
        operand_free(all[i]);
    }
}

const char *sparse_family_of(clm_handle h) {
    const char *family = clm_kernel_family(h);
    return strcmp(family, "cpu") == 0 || strcmp(family, "nvidia") == 0 ? family : "portable";
}

const char *share_kernel_of(clm_handle h) {
    const char family = sparse_family_of(h)[0];
    return family == 'c' ? "cpu/csr_serial" : family == 'n' ? "nvidia/csr_balanced" : "portable/csr_balanced";
}

void upload_operand_of(operand *x, wide factor) {
    if (factor != 0)
        operand_randomize(x);
    operand_upload(x);
}

typedef struct reference_sum {
    wide value;
    long double magnitude, terms;
} reference_sum;

/* Errors of random terms grow as a square root. The worst-case bound would hide a lost term of a long row. */
void sparse_expect(const sparse *a, clm_transpose trans, wide alpha, const operand *x, wide beta,
                   operand *y) {
    for (clm_int column = 0; column < y->cols; column++) {
        reference_sum *sums = calloc((size_t)y->rows + 1, sizeof *sums);
        test_require(sums != NULL, "allocating a reference");
        for (clm_int k = 0; k < a->nnz && alpha != 0; k++) {
            const sparse_entry entry = a->entries[k];
            const wide value = trans == CLM_CONJ_TRANS ? conjl(entry.value) : entry.value;
            const wide factor = operand_get(x, trans == CLM_NO_TRANS ? entry.col : entry.row, column);
            reference_sum *sum = &sums[trans == CLM_NO_TRANS ? entry.row : entry.col];
            sum->value += wide_mul(value, factor);
            sum->magnitude += wide_abs1(value) * wide_abs1(factor);
            sum->terms++;
        }
        for (clm_int row = 0; row < y->rows; row++) {
            const wide old = beta == 0 ? 0 : operand_get(y, row, column);
            const long double magnitude =
                wide_abs1(alpha) * sums[row].magnitude + wide_abs1(beta) * wide_abs1(old);
            operand_expect(y, row, column, wide_mul(alpha, sums[row].value) + wide_mul(beta, old),
                           (8 + sqrtl(sums[row].terms)) * type_epsilon(a->type) * magnitude);
        }
        free(sums);
    }
}
