/* A vector or matrix in a device buffer that is NaN everywhere else, at a random offset and stride.

   Set or randomize the elements that the routine may read, upload, call the routine, expect the elements
   that it should write, and verify. Every element without an expectation must come back bit for bit, so the
   NaNs both poison stray reads and catch stray writes. */

#ifndef OPERAND_H
#define OPERAND_H

#include "numbers.h"

typedef struct operand {
    clm_handle h;
    clm_type type;
    clm_int rows, cols;

    /* What the routine is given. `ld` is a vector's increment. */
    cl_mem buffer;
    size_t offset;
    clm_int ld;

    clm_int first, row_stride, col_stride;
    size_t count;
    unsigned char *before, *after;
    struct expectation *expected;
} operand;

/* A vector is a matrix of one column. */
operand vector_new(clm_handle h, clm_type type, clm_int n, clm_int increment);
operand matrix_new(clm_handle h, clm_type type, clm_layout layout, clm_int rows, clm_int cols);

/* The same with a chosen offset and leading dimension. */
operand matrix_new_at(clm_handle h, clm_type type, clm_layout layout, clm_int rows, clm_int cols,
                      size_t offset, clm_int ld);

void operand_free(operand *x);

/* Moves an uploaded operand to a CL_MEM_WRITE_ONLY buffer. */
void operand_forbid_reading(operand *x);

/* Never 0; most often 1. */
clm_int random_increment(void);

clm_layout random_layout(void);
clm_transpose random_transpose(void);

/* These work on the host's copy of what the routine is given. */
void operand_set(operand *x, clm_int row, clm_int col, wide value);
wide operand_get(const operand *x, clm_int row, clm_int col);
void operand_randomize(operand *x);
void operand_upload(operand *x);

/* The result must be within `tolerance` of `value`, in the sum of the parts' errors. NaN expects NaN. */
void operand_expect(operand *x, clm_int row, clm_int col, wide value, long double tolerance);

/* Lets the routine write that element, for the test to judge through operand_result. */
void operand_allow(operand *x, clm_int row, clm_int col);

/* Downloads the buffer and checks all of it. */
int operand_verify(operand *x, const char *name);

/* An element as operand_verify found it. */
wide operand_result(const operand *x, clm_int row, clm_int col);

#endif
