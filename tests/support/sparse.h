/* Sparse matrices on the host, their arrays on the device, and the reference product. */

#ifndef SPARSE_H
#define SPARSE_H

#include "operand.h"

typedef struct sparse_entry {
    clm_int row, col;
    wide value;
} sparse_entry;

typedef struct sparse {
    clm_type type;
    clm_int rows, cols, nnz, capacity;
    sparse_entry *entries;
} sparse;

typedef enum sparse_shape {
    SHORT_ROWS,
    EVEN_ROWS,
    POWER_LAW,
    MOSTLY_EMPTY,
    ONE_HUGE_ROW,
    ONE_HUGE_COLUMN,
    SHAPE_COUNT
} sparse_shape;

sparse sparse_new(clm_type type, clm_int rows, clm_int cols);
void sparse_add(sparse *a, clm_int row, clm_int col, wide value);
void sparse_free(sparse *a);

/* About `size` rows and entries together. Rows are in order, columns are not, and there are duplicates. */
sparse sparse_random(clm_type type, sparse_shape shape, clm_int size);

void sparse_shuffle(sparse *a);

/* `rows` is the row pointer or the row indices. */
typedef struct sparse_arrays {
    operand values, rows, cols;
} sparse_arrays;

/* The arguments that the raw routines and clm_sparse_wrap take. */
#define ARRAYS(arrays)                                                                                       \
    (arrays).values.buffer, (arrays).values.offset, (arrays).rows.buffer, (arrays).rows.offset,              \
        (arrays).cols.buffer, (arrays).cols.offset

/* For CSR the entries must be in order of rows. */
sparse_arrays sparse_upload(clm_handle h, const sparse *a, int is_csr, int base);

/* Checks that nothing has written to them, and frees them. */
void sparse_arrays_finish(sparse_arrays *arrays);

/* The name of the family's load-balanced CSR kernel. */
const char *share_kernel_of(clm_handle h);

/* The handle's family if that has sparse kernels, and else the portable one. */
const char *sparse_family_of(clm_handle h);

/* Uploads random numbers, or NaNs that must not be read if the factor is zero. */
void upload_operand_of(operand *x, wide factor);

/* Expects alpha op(A) x + beta y in y. They are vectors, or matrices with as many columns as each other. */
void sparse_expect(const sparse *a, clm_transpose trans, wide alpha, const operand *x, wide beta, operand *y);

#endif
