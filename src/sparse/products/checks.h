/* Checks of sparse sizes and arrays. */

#ifndef CLMI_SPARSE_PRODUCTS_CHECKS_H
#define CLMI_SPARSE_PRODUCTS_CHECKS_H

#include "../../core/core.h"
#include "api.h"
#include "problem.h"

CLMI_SHARED void clmi_check_sparse_size(clm_handle h, const char *name, clm_int size) {
    clmi_check_size(h, name, size);
    if (size > CLMI_SPARSE_LIMIT)
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, name, "%s is %lld, and 32-bit indices allow at most %d",
                    name, (long long)size, CLMI_SPARSE_LIMIT);
}

/* An array argument as the caller gave it. */
typedef struct clmi_sparse_operand {
    cl_mem buffer;
    size_t offset;
} clmi_sparse_operand;

CLMI_SHARED clmi_vector clmi_check_sparse_array(clm_handle h, const char *name, clm_type type, clm_int count,
                                                clmi_sparse_operand operand) {
    clmi_check_array(h, name, CLMI_READ, type, count, operand.buffer, operand.offset);
    const clmi_vector view = {count ? operand.buffer : NULL, count ? (clm_int)operand.offset : 0, 1};
    return view;
}

/* Fills in the views of `a` from its values, rows and columns, in that order. */
CLMI_SHARED void clmi_check_sparse_arrays(clm_handle h, clmi_sparse_arrays *a, int is_csr,
                                          const clmi_sparse_operand operands[3]) {
    a->values = clmi_check_sparse_array(h, "values", a->type, a->nnz, operands[0]);
    a->row_data = clmi_check_sparse_array(h, is_csr ? "row_ptr" : "row_idx", CLM_INT32,
                                          is_csr ? a->rows + 1 : a->nnz, operands[1]);
    a->col_idx = clmi_check_sparse_array(h, "col_idx", CLM_INT32, a->nnz, operands[2]);
}

CLMI_SHARED void clmi_check_sparse_type(clm_handle h, clm_type type) {
    clmi_check_enum(h, "type", type, CLM_FLOAT, CLM_COMPLEX_DOUBLE,
                    "CLM_FLOAT, CLM_DOUBLE, CLM_COMPLEX_FLOAT or CLM_COMPLEX_DOUBLE");
}

CLMI_SHARED void clmi_check_sparse_shape(clm_handle h, const clm_sparse_desc *desc) {
    clmi_check_sparse_type(h, desc->type);
    clmi_check_enum(h, "format", desc->format, CLM_CSR, CLM_COO, "CLM_CSR or CLM_COO");
    clmi_check_sparse_size(h, "rows", desc->rows);
    clmi_check_sparse_size(h, "cols", desc->cols);
    clmi_check_sparse_size(h, "nnz", desc->nnz);
    clmi_check_enum(h, "index_base", desc->index_base, 0, 1, "0 or 1");
}

#endif
