/* Transfers only move bits, so every result is compared byte for byte, gaps and margins included. */

#include <stdlib.h>
#include <string.h>

#include "support/numbers.h"

static const clm_type types[] = {CLM_FLOAT, CLM_DOUBLE, CLM_COMPLEX_FLOAT, CLM_COMPLEX_DOUBLE,
                                 CLM_HALF,  CLM_INT32,  CLM_INT64};

#define CALL_ANY(type, name, ...)                                                                            \
    (CALL(type, name, __VA_ARGS__) | CALL_IF(type, CLM_HALF, cl_half, float, clm_h##name, __VA_ARGS__) |     \
     CALL_IF(type, CLM_INT32, cl_int, float, clm_i##name, __VA_ARGS__) |                                     \
     CALL_IF(type, CLM_INT64, cl_long, float, clm_l##name, __VA_ARGS__))

typedef enum route { SET, SET_ASYNC, GET, GET_ASYNC, COPY, ROUTE_COUNT } route;

/* `lines` runs of `length` elements, `step` apart. The same random bytes are on the host and the device, and
   end with the last element, where a driver's own extent check is the most likely to be wrong. */
typedef struct array {
    clm_type type;
    clm_int lines, length, step;
    size_t offset, bytes;
    unsigned char *host;
    cl_mem buffer;
} array;

static void *allocate(size_t bytes) {
    void *memory = malloc(bytes);
    if (!memory)
        abort();
    return memory;
}

static array array_new(clm_handle h, clm_type type, clm_int lines, clm_int length, clm_int step) {
    array x = {type, lines, length, step, (size_t)random_between(0, 40), 0, NULL, NULL};
    const clm_int count = (clm_int)x.offset + (lines - 1) * llabs(step) + length;
    x.bytes = (size_t)count * type_size(type);
    x.host = allocate(x.bytes);
    test_require(!CALL_ANY(type, alloc, h, count, &x.buffer), "memory");
    for (size_t i = 0; i < x.bytes; i++)
        x.host[i] = (unsigned char)random_bits();
    test_require(!clEnqueueWriteBuffer(clm_queue(h), x.buffer, CL_TRUE, 0, x.bytes, x.host, 0, NULL, NULL),
                 "upload");
    return x;
}

static void array_free(array *x) {
    clm_free(x->buffer);
    free(x->host);
}

static size_t line_start(const array *x, clm_int line) {
    return (x->offset + (size_t)((x->step < 0 ? line - (x->lines - 1) : line) * x->step)) *
           type_size(x->type);
}

static void *host_start(const array *x) {
    return x->host + x->offset * type_size(x->type);
}

static void check_buffer(clm_handle h, const array *x, const unsigned char *wanted) {
    unsigned char *got = allocate(x->bytes);
    test_require(!clEnqueueReadBuffer(clm_queue(h), x->buffer, CL_TRUE, 0, x->bytes, got, 0, NULL, NULL),
                 "download");
    CHECK(memcmp(got, wanted, x->bytes) == 0);
    free(got);
}

static clm_status move_vector(clm_handle h, route way, const array *x, const array *y) {
    const clm_type type = x->type;
    const clm_int n = x->lines;
    switch (way) {
    case SET:
        return CALL_ANY(type, set_vector, h, n, host_start(x), x->step, y->buffer, y->offset, y->step);
    case SET_ASYNC:
        return CALL_ANY(type, set_vector_async, h, n, host_start(x), x->step, y->buffer, y->offset, y->step);
    case GET:
        return CALL_ANY(type, get_vector, h, n, x->buffer, x->offset, x->step, host_start(y), y->step);
    case GET_ASYNC:
        return CALL_ANY(type, get_vector_async, h, n, x->buffer, x->offset, x->step, host_start(y), y->step);
    default:
        return CALL_ANY(type, copy_vector, h, n, x->buffer, x->offset, x->step, y->buffer, y->offset,
                        y->step);
    }
}

static clm_status move_matrix(clm_handle h, route way, const array *a, const array *b) {
    const clm_type type = a->type;
    const clm_layout layout = random_between(0, 1) ? CLM_ROW_MAJOR : CLM_COL_MAJOR;
    const clm_int m = layout == CLM_ROW_MAJOR ? a->lines : a->length, n = a->lines + a->length - m;
    switch (way) {
    case SET:
        return CALL_ANY(type, set_matrix, h, layout, m, n, host_start(a), a->step, b->buffer, b->offset,
                        b->step);
    case SET_ASYNC:
        return CALL_ANY(type, set_matrix_async, h, layout, m, n, host_start(a), a->step, b->buffer, b->offset,
                        b->step);
    case GET:
        return CALL_ANY(type, get_matrix, h, layout, m, n, a->buffer, a->offset, a->step, host_start(b),
                        b->step);
    case GET_ASYNC:
        return CALL_ANY(type, get_matrix_async, h, layout, m, n, a->buffer, a->offset, a->step, host_start(b),
                        b->step);
    default:
        return CALL_ANY(type, copy_matrix, h, layout, m, n, a->buffer, a->offset, a->step, b->buffer,
                        b->offset, b->step);
    }
}

/* A length of 0 stands for a vector. */
static void check_move(clm_handle h, clm_type type, route way, clm_int lines, clm_int length,
                       clm_int from_step, clm_int to_step) {
    test_case("%c route %d: %lld lines of %lld, steps %lld and %lld", type_letter(type), way,
              (long long)lines, (long long)length, (long long)from_step, (long long)to_step);
    array from = array_new(h, type, lines, length ? length : 1, from_step);
    array to = array_new(h, type, lines, from.length, to_step);
    unsigned char *wanted = allocate(to.bytes);
    memcpy(wanted, to.host, to.bytes);
    for (clm_int i = 0; i < lines; i++)
        memcpy(wanted + line_start(&to, i), from.host + line_start(&from, i),
               (size_t)from.length * type_size(type));
    CHECK_OK(h, (length ? move_matrix : move_vector)(h, way, &from, &to));
    if (way == GET_ASYNC)
        CHECK_OK(h, clm_sync(h));
    if (way == GET || way == GET_ASYNC)
        CHECK(memcmp(to.host, wanted, to.bytes) == 0);
    else
        check_buffer(h, &to, wanted);
    check_buffer(h, &from, from.host);
    free(wanted);
    array_free(&from);
    array_free(&to);
}

static void check_fill(clm_handle h, clm_type type, clm_int n, clm_int increment) {
    test_case("%cfill n %lld incx %lld", type_letter(type), (long long)n, (long long)increment);
    array x = array_new(h, type, n, 1, increment);
    const wide value = wide_of(random_between(1, 999), -3);
    CHECK_OK(h, CALL_ANY(type, fill, h, n, SCALAR(value), x.buffer, x.offset, increment));
    for (clm_int i = 0; i < n; i++)
        store_number(type, x.host + line_start(&x, i), value);
    check_buffer(h, &x, x.host);
    array_free(&x);
}

static void check_type(clm_handle h, clm_type type) {
    static const clm_int steps[][2] = {{1, 1}, {3, 1}, {1, 2}, {-1, -1}, {-2, -5}, {-1, 1}, {2, -3}};
    static const clm_int sizes[] = {1, 2, 7, 514};
    for (int s = 0; s < COUNT(steps); s++)
        for (int i = 0; i < COUNT(sizes); i++) {
            const clm_int length = RANDOM_CHOICE(sizes) % 100;
            check_fill(h, type, sizes[i], steps[s][0]);
            for (route way = SET; way < ROUTE_COUNT; way++) {
                check_move(h, type, way, sizes[i], 0, steps[s][0], steps[s][1]);
                check_move(h, type, way, sizes[i], length, length + llabs(steps[s][0]) - 1,
                           length + llabs(steps[s][1]) - 1);
            }
        }
}

static void check_pieces(clm_handle h) {
    const clm_int limit = 1 << 20, n = limit / 16 * 2 + 77;
    test_require(!clm_set_scratch_limit(h, (size_t)limit), "a scratch limit");
    check_fill(h, CLM_COMPLEX_DOUBLE, n, 2);
    for (route way = SET; way < ROUTE_COUNT; way++) {
        check_move(h, CLM_COMPLEX_DOUBLE, way, n, 0, -1, 2);
        check_move(h, CLM_COMPLEX_DOUBLE, way, 3, n, n + 1, n + 2);
    }
    CHECK(clm_scratch_size(h) == (size_t)limit);
}

static void check_one_buffer(clm_handle h) {
    test_case("copies within one buffer");
    const cl_int before[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
                 wanted[12] = {0, 1, 0, 3, 4, 3, 6, 7, 6, 7, 4, 1};
    cl_int after[12];
    cl_mem x = NULL;
    CHECK_OK(h, clm_ialloc(h, 12, &x));
    CHECK_OK(h, clm_iset_vector(h, 12, before, 1, x, 0, 1));
    CHECK_OK(h, clm_icopy_matrix(h, CLM_COL_MAJOR, 1, 3, x, 0, 3, x, 2, 3));
    CHECK_OK(h, clm_icopy_vector(h, 3, x, 1, 3, x, 9, -1));
    CHECK_OK(h, clm_iget_vector(h, 12, x, 0, 1, after, 1));
    CHECK(memcmp(after, wanted, sizeof wanted) == 0);
    CHECK_THAT(!*clm_last_kernel(h), "a transfer set clm_last_kernel");
    clm_free(x);
}

static void check_refusals(clm_handle h) {
    test_case("empty and refused calls change nothing");
    array x = array_new(h, CLM_FLOAT, 8, 1, 1);
    const size_t at = x.offset;
    float host[16] = {0};
    cl_mem buffer = x.buffer;
    CHECK_OK(h, clm_sset_vector(h, 0, NULL, 1, NULL, 0, 1));
    CHECK_OK(h, clm_sget_matrix(h, CLM_COL_MAJOR, 3, 0, NULL, 0, 3, NULL, 3));
    CHECK_OK(h, clm_sfill(h, 0, 1, NULL, 0, 1));
    CHECK_REFUSED(h, clm_sset_vector(h, 9, host, 1, buffer, at, 1), CLM_ERROR_BUFFER_TOO_SMALL,
                  "clm_sset_vector: y is too small: a length of 9 with incy 1");
    CHECK_REFUSED(h, clm_sget_matrix(h, CLM_ROW_MAJOR, 2, 4, buffer, at, 5, host, 4),
                  CLM_ERROR_BUFFER_TOO_SMALL, "a is too small: 2 x 4 with lda 5");
    CHECK_REFUSED(h, clm_sfill(h, 2, 1, buffer, at, INT64_MIN), CLM_ERROR_BUFFER_TOO_SMALL, "x is too small");
    CHECK_REFUSED(h, clm_sset_vector(h, 2, host, INT64_MAX, buffer, at, 1), CLM_ERROR_INVALID_ARGUMENT,
                  "larger than any array");
    CHECK_REFUSED(h, clm_sset_vector(h, 2, NULL, 1, buffer, at, 1), CLM_ERROR_INVALID_ARGUMENT, "x is NULL");
    CHECK_REFUSED(h, clm_sset_vector(h, 2, (const float *)&buffer, 1, buffer, at, 1),
                  CLM_ERROR_INVALID_ARGUMENT, "x is the address of the cl_mem");
    CHECK_REFUSED(h, clm_sset_matrix(h, CLM_ROW_MAJOR, 2, 1, (const float *)&buffer, 1, buffer, at, 1),
                  CLM_ERROR_INVALID_ARGUMENT, "a is the address of the cl_mem");
    CHECK_REFUSED(h, clm_sget_vector_async(h, 2, buffer, at, 1, (float *)buffer, 1),
                  CLM_ERROR_INVALID_ARGUMENT, "y is the cl_mem itself");
    CHECK_REFUSED(h, clm_sset_vector(h, -1, host, 1, buffer, at, 1), CLM_ERROR_INVALID_ARGUMENT, "n is -1");
    CHECK_REFUSED(h, clm_sset_vector(h, 2, host, 1, buffer, at, 0), CLM_ERROR_INVALID_ARGUMENT,
                  "incy must not be 0");
    CHECK_REFUSED(h, clm_sset_matrix(h, CLM_COL_MAJOR, 3, 2, host, 3, buffer, at, 2),
                  CLM_ERROR_INVALID_ARGUMENT, "ldb is 2");
    CHECK_REFUSED(h, clm_sset_matrix(h, (clm_layout)0, 1, 1, host, 1, buffer, at, 1),
                  CLM_ERROR_INVALID_ARGUMENT, "layout is 0");
    CHECK(clm_sfill(NULL, 1, 1, buffer, at, 1) == CLM_ERROR_INVALID_HANDLE);
    clm_handle other = test_open(NULL);
    CHECK_REFUSED(other, clm_sfill(other, 1, 1, buffer, at, 1), CLM_ERROR_WRONG_CONTEXT,
                  "x belongs to another");
    clm_destroy(other);
    check_buffer(h, &x, x.host);

    test_case("a step that is never taken may be anything");
    CHECK_OK(h, clm_sget_vector(h, 1, buffer, at, INT64_MIN, host, INT64_MAX));
    CHECK_OK(h, clm_sget_matrix(h, CLM_COL_MAJOR, 7, 1, buffer, at + 1, INT64_MAX, host + 1, INT64_MAX));
    CHECK(memcmp((const unsigned char *)host, host_start(&x), 8 * sizeof(float)) == 0);

    test_case("allocation");
    CHECK_REFUSED(h, clm_zalloc(h, INT64_MAX, &buffer), CL_INVALID_BUFFER_SIZE, "could not allocate");
    CHECK(buffer == NULL);
    CHECK_REFUSED(h, clm_zalloc(h, -1, &buffer), CLM_ERROR_INVALID_ARGUMENT, "count is -1");
    CHECK_REFUSED(h, clm_zalloc(h, 1, NULL), CLM_ERROR_INVALID_ARGUMENT, "buffer is NULL");
    CHECK_OK(h, clm_zalloc(h, 0, &buffer));
    CHECK(buffer != NULL);
    clm_free(buffer);
    clm_free(NULL);
    array_free(&x);
}

static void check_flags(clm_handle h, cl_mem_flags flags, const char *set_refusal, const char *get_refusal) {
    test_case("buffer flags %#x", (unsigned)flags);
    cl_int host[2] = {1, 2};
    cl_mem x = clCreateBuffer(clm_context(h), flags, sizeof host, NULL, NULL), y = NULL;
    CHECK_OK(h, clm_ialloc(h, 2, &y));
    CHECK_OK(h, clm_ifill(h, 2, 7, x, 0, 1));
    CHECK_REFUSED(h, clm_iset_vector(h, 2, host, -1, x, 0, 1),
                  *set_refusal ? CLM_ERROR_BUFFER_ACCESS : CLM_OK, set_refusal);
    CHECK_REFUSED(h, clm_iget_vector(h, 2, x, 0, -1, host, 1),
                  *get_refusal ? CLM_ERROR_BUFFER_ACCESS : CLM_OK, get_refusal);
    CHECK_OK(h, clm_icopy_vector(h, 2, x, 0, 1, y, 0, 1));
    CHECK_OK(h, clm_iget_vector(h, 2, y, 0, 1, host, 1));
    CHECK(host[0] == (*set_refusal ? 7 : 2) && host[1] == (*set_refusal ? 7 : 1));
    clm_free(x);
    clm_free(y);
}

/* The user's upload is held behind an event, so a transfer that jumped the queue would see the old values. */
static void check_order(clm_handle original) {
    cl_command_queue queue = clCreateCommandQueue(clm_context(original), clm_device(original),
                                                  CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    if (!queue) {
        test_skip("the device has no out-of-order queues");
        return;
    }
    test_case("transfers keep their order on an out-of-order queue, and do not wait");
    const cl_int first[4] = {1, 2, 3, 4}, last = 9, wanted[4] = {9, 3, 5, 1};
    cl_int got[4] = {0};
    clm_handle h = NULL;
    cl_mem x = NULL, y = NULL;
    test_require(!clm_clone(original, queue, &h) && !clm_ialloc(h, 4, &x) && !clm_ialloc(h, 4, &y),
                 "a handle");
    cl_event gate = clCreateUserEvent(clm_context(h), NULL);
    CHECK(!clEnqueueWriteBuffer(queue, x, CL_FALSE, 0, sizeof first, first, 1, &gate, NULL));
    CHECK_OK(h, clm_icopy_vector(h, 4, x, 0, 1, y, 0, -1));
    CHECK_OK(h, clm_ifill(h, 2, 5, y, 0, 2));
    CHECK_OK(h, clm_iset_vector_async(h, 1, &last, 1, y, 0, 1));
    CHECK_OK(h, clm_iget_vector_async(h, 4, y, 0, 1, got, 1));
    CHECK(got[0] == 0);
    clSetUserEventStatus(gate, CL_COMPLETE);
    CHECK_OK(h, clm_sync(h));
    CHECK(memcmp(got, wanted, sizeof wanted) == 0);
    clReleaseEvent(gate);
    clm_free(x);
    clm_free(y);
    clm_destroy(h);
    clReleaseCommandQueue(queue);
}

static void check_pinned_memory(clm_handle h) {
    cl_mem pinned = NULL, x = NULL;
    void *memory = NULL;
    test_case("pinned memory serves transfers");
    CHECK_REFUSED(h, clm_alloc_pinned(h, (size_t)-1 / 2, &pinned, &memory), CL_INVALID_BUFFER_SIZE,
                  "could not pin");
    CHECK(!pinned && !memory && clm_free_pinned(h, NULL, NULL) == CLM_OK);
    if (!CHECK_OK(h, clm_alloc_pinned(h, 4 * sizeof(float), &pinned, &memory)) || !memory)
        return;
    float *numbers = memory;
    numbers[0] = 3, numbers[1] = 5;
    CHECK_OK(h, clm_salloc(h, 2, &x));
    CHECK_OK(h, clm_sset_vector_async(h, 2, numbers, 1, x, 0, 1));
    CHECK_OK(h, clm_sget_vector(h, 2, x, 0, 1, numbers + 2, 1));
    CHECK(numbers[2] == 3 && numbers[3] == 5);
    CHECK_OK(h, clm_free_pinned(h, pinned, memory));
    clm_free(x);
}

int main(void) {
    clm_handle h = test_open(NULL);
    for (int t = 0; t < COUNT(types); t++)
        check_type(h, types[t]);
    if (!test_is_small())
        check_pieces(h);
    check_one_buffer(h);
    check_refusals(h);
    check_flags(h, CL_MEM_READ_ONLY, "", "");
    check_flags(h, CL_MEM_WRITE_ONLY, "", "");
    check_flags(h, CL_MEM_HOST_READ_ONLY, "y is written by the host, but its buffer is CL_MEM_HOST_READ_ONLY",
                "");
    check_flags(h, CL_MEM_HOST_WRITE_ONLY, "",
                "x is read by the host, but its buffer is CL_MEM_HOST_WRITE_ONLY");
    check_flags(h, CL_MEM_HOST_NO_ACCESS, "CL_MEM_HOST_NO_ACCESS", "CL_MEM_HOST_NO_ACCESS");
    check_order(h);
    check_pinned_memory(h);
    clm_destroy(h);
    return test_finish();
}
