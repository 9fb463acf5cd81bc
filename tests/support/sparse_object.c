#include "sparse_object.h"

#include <stdlib.h>
#include <string.h>

clm_status wrap_sparse(clm_handle h, const sparse *a, const sparse_arrays *arrays, int is_csr, int base,
                       clm_sparse *out) {
    const clm_sparse_desc desc = {a->type, is_csr ? CLM_CSR : CLM_COO, a->rows, a->cols, a->nnz, base};
    return clm_sparse_wrap(h, &desc, ARRAYS(*arrays), out);
}

clm_sparse sparse_of_dense(clm_handle h, clm_type type, dense x) {
    sparse a = sparse_new(type, x.rows, x.cols);
    for (clm_int i = x.rows * x.cols - 1; i >= 0; i--)
        if (AT(x, i / x.cols, i % x.cols) != 0)
            sparse_add(&a, i / x.cols, i % x.cols, AT(x, i / x.cols, i % x.cols));
    sparse_arrays arrays = sparse_upload(h, &a, 0, 0);
    clm_sparse object = NULL;
    CHECK_OK(h, wrap_sparse(h, &a, &arrays, 0, 0, &object));
    sparse_arrays_finish(&arrays);
    sparse_free(&a);
    return object;
}

dense grid_matrix(clm_type type, clm_int side, wide drift, long double shift) {
    const dense a = dense_new(side * side, side * side);
    for (clm_int i = 0; i < a.rows; i++) {
        AT(a, i, i) = round_to(type, 4 + shift);
        if (i % side > 0) {
            AT(a, i, i - 1) = round_to(type, -1 - drift);
            AT(a, i - 1, i) = round_to(type, -1 + drift);
        }
        if (i >= side)
            AT(a, i, i - side) = AT(a, i - side, i) = -1;
    }
    return a;
}

const void *host_copy(const operand *x) {
    return x->before + x->offset * type_size(x->type);
}

void check_sparse_mv(clm_handle h, const sparse *a, clm_sparse object, clm_transpose trans, wide alpha) {
    const wide beta = random_factor(a->type);
    operand x = vector_new(h, a->type, trans == CLM_NO_TRANS ? a->cols : a->rows, random_increment());
    operand y = vector_new(h, a->type, trans == CLM_NO_TRANS ? a->rows : a->cols, random_increment());
    const size_t bytes = y.count * type_size(y.type);
    void *first = malloc(bytes);
    test_require(first != NULL, "allocating a copy");
    upload_operand_of(&x, alpha);
    upload_operand_of(&y, beta);
    sparse_expect(a, trans, alpha, &x, beta, &y);
    for (int repeat = 0; repeat < 2; repeat++) {
        memcpy(first, y.after, bytes);
        operand_upload(&y);
        CHECK_OK(h, CALL(a->type, sparse_mv, h, trans, SCALAR(alpha), object, x.buffer, x.offset, x.ld,
                         SCALAR(beta), y.buffer, y.offset, y.ld));
        operand_verify(&y, "y");
    }
    CHECK(memcmp(first, y.after, bytes) == 0);
    free(first);
    operand_free(&x);
    operand_free(&y);
}

void check_sparse_mm(clm_handle h, const sparse *a, clm_sparse object, clm_layout layout, clm_transpose trans,
                     clm_int nrhs) {
    const wide alpha = nrhs > 3 ? random_number(a->type) : random_factor(a->type),
               beta = random_factor(a->type);
    operand b = matrix_new(h, a->type, layout, trans == CLM_NO_TRANS ? a->cols : a->rows, nrhs);
    operand c = matrix_new(h, a->type, layout, trans == CLM_NO_TRANS ? a->rows : a->cols, nrhs);
    upload_operand_of(&b, alpha);
    upload_operand_of(&c, beta);
    CHECK_OK(h, CALL(a->type, sparse_mm, h, layout, trans, nrhs, SCALAR(alpha), object, b.buffer, b.offset,
                     b.ld, SCALAR(beta), c.buffer, c.offset, c.ld));
    sparse_expect(a, trans, alpha, &b, beta, &c);
    operand_verify(&c, "c");
    operand_free(&b);
    operand_free(&c);
}

void change_sparse_values(clm_handle h, sparse *a, sparse_arrays *arrays, clm_sparse object) {
    for (clm_int k = 0; k < a->nnz; k++)
        operand_set(&arrays->values, k, 0, a->entries[k].value = random_number(a->type));
    if (random_between(0, 1))
        CHECK_OK(h, clm_sparse_upload_values(h, object, host_copy(&arrays->values)));
    else {
        operand_upload(&arrays->values);
        CHECK_OK(h, clm_sparse_set_values(h, object, arrays->values.buffer, arrays->values.offset));
    }
}

void check_unused_columns(clm_handle h, const sparse *a, clm_sparse object, clm_int step) {
    operand x = vector_new(h, a->type, a->cols, 1), y = vector_new(h, a->type, a->rows, 1);
    operand_randomize(&x);
    for (clm_int col = 0; col < a->cols; col += step)
        operand_set(&x, col, 0, col % 2 ? NAN : INFINITY);
    operand_upload(&x);
    operand_upload(&y);
    CHECK_OK(h, CALL(a->type, sparse_mv, h, CLM_NO_TRANS, SCALAR(1), object, x.buffer, x.offset, 1, SCALAR(0),
                     y.buffer, y.offset, 1));
    sparse_expect(a, CLM_NO_TRANS, 1, &x, 0, &y);
    operand_verify(&y, "y");
    operand_free(&x);
    operand_free(&y);
}
