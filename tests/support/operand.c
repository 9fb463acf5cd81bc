#include "operand.h"

#include <stdlib.h>
#include <string.h>

enum { TAIL_CANARIES = 19 };

struct expectation {
    wide value;
    long double tolerance;
    enum { UNCHANGED, CLOSE, ANYTHING } kind;
};

static clm_int at_least_one(clm_int value) {
    return value > 1 ? value : 1;
}

/* Half of all operands are aligned for the widest vector access, so that both paths are taken. */
static size_t random_offset(int is_aligned) {
    return (size_t)(is_aligned ? 8 * random_between(0, 2) : random_between(1, 11));
}

static operand operand_new(clm_handle h, clm_type type, clm_int rows, clm_int cols, size_t offset,
                           clm_int row_stride, clm_int col_stride) {
    const clm_int down = (at_least_one(rows) - 1) * llabs(row_stride),
                  across = (at_least_one(cols) - 1) * col_stride;
    operand x = {.h = h,
                 .type = type,
                 .rows = rows,
                 .cols = cols,
                 .offset = offset,
                 .row_stride = row_stride,
                 .col_stride = col_stride};
    x.first = (clm_int)offset + (row_stride < 0 ? down : 0);
    /* Some buffers end with their last element, where a simulator sees any access beyond. */
    x.count = offset + (size_t)(down + across + 1) + (random_between(0, 3) ? TAIL_CANARIES : 0);
    const size_t bytes = x.count * type_size(type);
    cl_int code = CL_SUCCESS;
    x.buffer = clCreateBuffer(clm_context(h), CL_MEM_READ_WRITE, bytes, NULL, &code);
    x.before = malloc(bytes);
    x.after = malloc(bytes);
    test_require(code == CL_SUCCESS && x.before && x.after, "allocating an operand");
    /* All ones is NaN in every floating type. The low bits vary, so that a canary which is
       copied over another, or recomputed, differs from it. */
    memset(x.before, 0xff, bytes);
    for (size_t i = 0; i < x.count; i++)
        x.before[i * type_size(type)] = (unsigned char)(0xc0 | i % 61);
    return x;
}

operand vector_new(clm_handle h, clm_type type, clm_int n, clm_int increment) {
    operand x = operand_new(h, type, n, 1, random_offset((int)random_between(0, 1)), increment, 0);
    x.ld = increment;
    return x;
}

operand matrix_new_at(clm_handle h, clm_type type, clm_layout layout, clm_int rows, clm_int cols,
                      size_t offset, clm_int ld) {
    operand x = operand_new(h, type, rows, cols, offset, layout == CLM_COL_MAJOR ? 1 : ld,
                            layout == CLM_COL_MAJOR ? ld : 1);
    x.ld = ld;
    return x;
}

operand matrix_new(clm_handle h, clm_type type, clm_layout layout, clm_int rows, clm_int cols) {
    const int is_aligned = (int)random_between(0, 1);
    const clm_int least = at_least_one(layout == CLM_COL_MAJOR ? rows : cols);
    const clm_int ld = is_aligned ? (least + 7) / 8 * 8 : least + random_between(0, 3);
    return matrix_new_at(h, type, layout, rows, cols, random_offset(is_aligned), ld);
}

void operand_forbid_reading(operand *x) {
    clm_free(x->buffer);
    x->buffer =
        clCreateBuffer(clm_context(x->h), CL_MEM_WRITE_ONLY, x->count * type_size(x->type), NULL, NULL);
    operand_upload(x);
}

void operand_free(operand *x) {
    clReleaseMemObject(x->buffer);
    free(x->before);
    free(x->after);
    free(x->expected);
    memset(x, 0, sizeof *x);
}

clm_int random_increment(void) {
    static const clm_int increments[] = {1, 1, 1, 1, -1, 2, -2, 3, -5};
    return RANDOM_CHOICE(increments);
}

clm_layout random_layout(void) {
    return (clm_layout)random_between(CLM_ROW_MAJOR, CLM_COL_MAJOR);
}

clm_transpose random_transpose(void) {
    return (clm_transpose)random_between(CLM_NO_TRANS, CLM_CONJ_TRANS);
}

static size_t position(const operand *x, clm_int row, clm_int col) {
    if (row < 0 || row >= x->rows || col < 0 || col >= x->cols)
        test_require(0, "the test indexed outside an operand");
    return (size_t)(x->first + row * x->row_stride + col * x->col_stride);
}

void operand_set(operand *x, clm_int row, clm_int col, wide value) {
    store_number(x->type, x->before + position(x, row, col) * type_size(x->type), value);
}

wide operand_get(const operand *x, clm_int row, clm_int col) {
    return load_number(x->type, x->before + position(x, row, col) * type_size(x->type));
}

wide operand_result(const operand *x, clm_int row, clm_int col) {
    return load_number(x->type, x->after + position(x, row, col) * type_size(x->type));
}

void operand_randomize(operand *x) {
    for (clm_int col = 0; col < x->cols; col++)
        for (clm_int row = 0; row < x->rows; row++)
            operand_set(x, row, col, random_number(x->type));
}

void operand_upload(operand *x) {
    const cl_int code = clEnqueueWriteBuffer(clm_queue(x->h), x->buffer, CL_TRUE, 0,
                                             x->count * type_size(x->type), x->before, 0, NULL, NULL);
    test_require(code == CL_SUCCESS, "uploading an operand");
}

static struct expectation *expectation_at(operand *x, clm_int row, clm_int col) {
    if (!x->expected) {
        x->expected = calloc(x->count, sizeof *x->expected);
        test_require(x->expected != NULL, "allocating expectations");
    }
    return x->expected + position(x, row, col);
}

void operand_expect(operand *x, clm_int row, clm_int col, wide value, long double tolerance) {
    *expectation_at(x, row, col) = (struct expectation){value, tolerance, CLOSE};
}

void operand_allow(operand *x, clm_int row, clm_int col) {
    *expectation_at(x, row, col) = (struct expectation){0, 0, ANYTHING};
}

static int is_close(wide got, const struct expectation *expected) {
    if (isnan(wide_abs1(expected->value)))
        return isnan(wide_abs1(got));
    return got == expected->value || wide_abs1(got - expected->value) <= expected->tolerance;
}

int operand_verify(operand *x, const char *name) {
    const size_t size = type_size(x->type);
    const cl_int code =
        clEnqueueReadBuffer(clm_queue(x->h), x->buffer, CL_TRUE, 0, x->count * size, x->after, 0, NULL, NULL);
    test_require(code == CL_SUCCESS, clm_status_name(code));
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < x->count; i++) {
        const int kind = x->expected ? (int)x->expected[i].kind : UNCHANGED;
        const int holds =
            kind == UNCHANGED
                ? memcmp(x->before + i * size, x->after + i * size, size) == 0
                : kind == ANYTHING || is_close(load_number(x->type, x->after + i * size), &x->expected[i]);
        if (!holds && wrong++ == 0)
            first = i;
    }
    const int is_written = x->expected && x->expected[first].kind == CLOSE;
    const wide got = load_number(x->type, x->after + first * size);
    const wide wanted =
        is_written ? x->expected[first].value : load_number(x->type, x->before + first * size);
    return CHECK_THAT(wrong == 0,
                      "%s has %zu wrong, first at %lld past offset %zu (ld %lld): (%.17Lg, %.17Lg) should %s "
                      "(%.17Lg, %.17Lg)",
                      name, wrong, (long long)first - (long long)x->offset, x->offset, (long long)x->ld,
                      creall(got), cimagl(got), is_written ? "be" : "have stayed", creall(wanted),
                      cimagl(wanted));
}
