/* Calls every routine on mocked GPUs, and writes each program that the library builds to a file in FOLDER.
   The first line of a file has the device and the build options. tools/check_vendor_kernels.py compiles the
   files. */

#include "mock/driver.h"
#include "support/routines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each is tried with every choice below. A kernel that none of them reaches fails the check. */
static const clm_int orders[] = {7, 32, 100, 500, 1000, 2000, 4096, 8192, 16384};

enum { CHOICES = 4, BATCH = 1000, BATCHED_ORDER = 100, MOST_LAUNCHES = 1500 };

static const char *folder, *only;

static void write_program(const char *source, const char *options) {
    static int count;
    char path[1024];
    snprintf(path, sizeof path, "%s/%.7s-%05d.cl", folder, mock.device->name, count++);
    FILE *file = fopen(path, "w");
    test_require(file != NULL, path);
    if (mock.device->compute_capability)
        fprintf(file, "// sm_%u", mock.device->compute_capability);
    else
        fprintf(file, "// %.*s", (int)strcspn(mock.device->name, ":"), mock.device->name);
    fprintf(file, " %s\n%s", options, source);
    test_require(fclose(file) == 0, path);
}

static clm_status call_trial(clm_handle h, const void *context) {
    const trial *t = context;
    return t->routine->call(h, t->arguments);
}

/* Each of the two bits of `choice` sets every other enumeration. */
static clm_int chosen_value(const routine *r, int index, clm_int order, int choice) {
    const parameter *p = &r->parameters[index];
    if (p->kind == CHOICE && strcmp(p->name, "input_type") == 0)
        return choice & 1 ? CLM_BFLOAT16 : CLM_HALF;
    if (p->kind == CHOICE && strcmp(p->name, "output_type") == 0)
        return choice & 2 ? CLM_FLOAT : choice & 1 ? CLM_BFLOAT16 : CLM_HALF;
    if (p->kind == CHOICE)
        return p->choices[choice >> index % 2 & 1];
    if (strcmp(p->name, "k") == 0 && routine_find(r, "incx") >= 0 && choice & 1)
        return 2; /* diagonals of a band */
    if (strcmp(p->name, "nrhs") == 0 && choice & 1)
        return 1;
    if (parameter_is(p, "batch") && choice & 2 && order <= BATCHED_ORDER)
        return BATCH;
    return valid_value(r, p, order);
}

static void call_routine(clm_handle h, const routine *r, clm_int order) {
    trial t = {.routine = r};
    for (int i = 0; i < r->count; i++) {
        if (r->parameters[i].kind == BUFFER)
            CHECK_OK(h, clm_zalloc(h, (order <= BATCHED_ORDER ? BATCH : 4) * (order + 4) * order,
                                   &t.arguments[i].buffer));
        if (r->parameters[i].kind == HOST_ARRAY)
            t.arguments[i].host = calloc(1, sizeof(clm_complex_double));
        if (r->parameters[i].kind == SPARSE)
            t.arguments[i].sparse = trial_sparse_new(h, r->type, order);
    }
    for (int choice = 0; choice < CHOICES; choice++) {
        for (int i = 0; i < r->count; i++)
            t.arguments[i].value = chosen_value(r, i, order, choice);
        /* A routine that reads its results back finds only zeros, and may well object. */
        const clm_status status = mock_call(h, call_trial, &t);
        CHECK_THAT(status == CLM_OK || r->traits & BLOCKS, "%s", clm_last_message(h));
    }
    trial_free(&t);
}

/* A residual of zero would end a solver at once, so here it reads as tiny, and each run as a failure. */
static void call_solvers(clm_handle h, clm_type type) {
    enum { ORDER = 1000 };
    clm_sparse a = trial_sparse_new(h, type, ORDER);
    cl_mem b = NULL, x = NULL;
    CHECK_OK(h, clm_zalloc(h, ORDER, &b));
    CHECK_OK(h, clm_zalloc(h, ORDER, &x));
    mock.read_word = 3;
    for (int method = CLM_METHOD_GMRES; method <= CLM_METHOD_LSMR; method++) {
        const clm_solver_desc desc = {.method = (clm_method)method, .max_iterations = 40};
        do
            (void)CALL(type, sparse_solve, h, &desc, a, b, 0, 1, x, 0, 1, NULL);
        while (mock_trust_kernels(h) > 0);
    }
    mock.read_word = 0;
    clm_sparse sum = NULL;
    (void)CALL(type, sparse_add, h, CLM_NEW_PATTERN, SCALAR(1), a, SCALAR(1), a, &sum);
    clm_sparse_destroy(sum);
    const clm_lobpcg_desc modes = {.max_iterations = 1};
    do
        (void)CALL(type, sparse_lobpcg, h, &modes, CLM_COL_MAJOR, a, NULL, 1, b, 0, x, 0, ORDER, NULL);
    while (mock_trust_kernels(h) > 0);
    clm_precond precond = NULL;
    clm_precond_create(h, NULL, a, &precond);
    clm_precond_destroy(precond);
    clm_factor factor = NULL;
    CHECK_OK(h, clm_factor_analyse(h, NULL, a, &factor));
    CHECK_OK(h, clm_factor_compute(h, factor, a));
    clm_factor_destroy(factor);
    clm_precond_create_amg(h, NULL, a, CLM_COL_MAJOR, 1, b, 0, ORDER, &precond);
    clm_precond_destroy(precond);
    clm_sparse_destroy(a);
    clm_free(b);
    clm_free(x);
}

/* Only a large matrix with long rows gets panels. */
static void call_panels(clm_handle h, clm_type type) {
    enum { LENGTH = 512, COLS = 16 * LENGTH };
    const clm_int rows = 64 * (clm_int)mock.device->compute_units;
    const clm_sparse_desc desc = {type, CLM_CSR, rows, COLS, rows * LENGTH, 0};
    cl_int *starts = calloc((size_t)rows + 1, sizeof *starts),
           *columns = calloc((size_t)desc.nnz, sizeof *columns);
    void *values = calloc((size_t)desc.nnz, type_size(type));
    test_require(starts && columns && values, "allocating a matrix");
    for (cl_int row = 0; row <= rows; row++)
        starts[row] = row * LENGTH;
    clm_sparse a = NULL;
    CHECK_OK(h, clm_sparse_upload(h, &desc, values, starts, columns, &a));
    clm_sparse_destroy(a);
    free(starts);
    free(columns);
    free(values);
}

static int has_type(const mock_device *device, clm_type type) {
    return type_real(type) != CLM_DOUBLE || (device != &mock_tgllp && device != &mock_dg2);
}

static void call_conversions(clm_handle h, const mock_device *device) {
    static const clm_type types[] = {CLM_FLOAT, CLM_DOUBLE, CLM_HALF, CLM_BFLOAT16};
    cl_mem a = NULL, b = NULL;
    CHECK_OK(h, clm_dalloc(h, 100, &a));
    CHECK_OK(h, clm_dalloc(h, 100, &b));
    for (int i = 0; i < COUNT(types); i++) {
        const clm_type next = types[(i + 1) % COUNT(types)];
        if (has_type(device, types[i]) && has_type(device, next))
            CHECK_OK(h, clm_convert(h, types[i], next, CLM_COL_MAJOR, 10, 10, a, 0, 10, b, 0, 10));
    }
    clm_free(a);
    clm_free(b);
}

static int is_every_other(const float *re, const float *im) {
    static int calls;
    return re && im && calls++ % 2;
}

/* The generated calls never sort, and a large geev reads a zero as a matrix that is not finite. */
static void call_unsymmetric(clm_handle h) {
    enum { ORDER = 100 };
    cl_mem a = NULL, w = NULL, counts = NULL;
    CHECK(!clm_salloc(h, (clm_int)ORDER * ORDER, &a) && !clm_salloc(h, 2 * (clm_int)ORDER, &w) &&
          !clm_ialloc(h, 2, &counts));
    CHECK_OK(h, clm_sgees(h, CLM_COL_MAJOR, CLM_NO_VECTORS, CLM_SORT, is_every_other, 4, a, 0, 4, counts, 0,
                          w, 0, w, 4, NULL, 0, 1, counts, 1));
    mock.read_word = 1;
    for (const routine *r = routines; r < routines + routine_count; r++)
        if (strcmp(r->name + strlen("clm_s"), "geev") == 0 && has_type(mock.device, r->type))
            call_routine(h, r, ORDER);
    mock.read_word = 0;
    clm_free(a);
    clm_free(w);
    clm_free(counts);
}

typedef struct fused_call {
    clm_type weights, tokens;
    clm_int m;
    clm_transpose trans;
    clm_activation activation;
    cl_mem *buffers;
} fused_call;

enum { LAYER = 2048 };

static clm_status call_matmul(clm_handle h, const void *context) {
    const fused_call *f = context;
    const clm_operand a = {.type = f->tokens, .buffer = f->buffers[0], .ld = LAYER},
                      c = {.type = f->tokens, .buffer = f->buffers[2], .ld = LAYER},
                      b = {.type = f->weights, .buffer = f->buffers[1], .ld = LAYER, .trans = f->trans};
    const clm_matmul_desc desc = {.bias = a, .activation = f->activation};
    return clm_matmul(h, CLM_ROW_MAJOR, f->m, LAYER, LAYER, 1, &a, &b, 0, &c, &desc);
}

static void call_matmuls(clm_handle h, const mock_device *device) {
    static const clm_type pairs[][2] = {{CLM_HALF, CLM_HALF},
                                        {CLM_FLOAT, CLM_FLOAT},
                                        {CLM_DOUBLE, CLM_DOUBLE},
                                        {CLM_COMPLEX_FLOAT, CLM_COMPLEX_FLOAT},
                                        {CLM_COMPLEX_DOUBLE, CLM_COMPLEX_DOUBLE},
                                        {CLM_HALF, CLM_FLOAT},
                                        {CLM_Q8_0, CLM_BFLOAT16},
                                        {CLM_Q4_0, CLM_HALF},
                                        {CLM_Q4_K, CLM_FLOAT},
                                        {CLM_Q6_K, CLM_HALF}};
    static const clm_int tokens[] = {1, 4, 8, LAYER};
    cl_mem buffers[3] = {NULL};
    for (int i = 0; i < COUNT(buffers); i++)
        CHECK_OK(h, clm_zalloc(h, (clm_int)LAYER * LAYER, &buffers[i]));
    for (int i = 0; i < COUNT(pairs) * COUNT(tokens) * 2; i++) {
        const clm_type *pair = pairs[i / 2 / COUNT(tokens)];
        const fused_call f = {pair[0],
                              pair[1],
                              tokens[i / 2 % COUNT(tokens)],
                              i % 2 && pair[0] < CLM_Q8_0 ? CLM_NO_TRANS : CLM_TRANS,
                              type_is_complex(pair[1]) ? CLM_IDENTITY
                              : i % 2                  ? CLM_SILU
                                                       : CLM_GELU,
                              buffers};
        if (has_type(device, pair[1]))
            CHECK_OK(h, mock_call(h, call_matmul, &f));
    }
    CHECK_OK(h,
             clm_convert(h, CLM_FLOAT, CLM_Q4_0, CLM_COL_MAJOR, 32, 1, buffers[0], 0, 32, buffers[1], 0, 32));
    for (int i = 0; i < COUNT(buffers); i++)
        clm_free(buffers[i]);
}

static int is_wanted(const routine *r, const mock_device *device, clm_math_mode mode) {
    if (r->traits & TRANSFER && !strstr(r->name, "copy"))
        return 0;
    if ((device == &mock_t4 || device == &mock_gfx1030 || device == &mock_tgllp) && !strstr(r->name, "gemm"))
        return 0;
    if (mode == CLM_MATH_DEFAULT)
        return has_type(device, strstr(r->name, "dsdot") ? CLM_DOUBLE : r->type);
    return r->type == CLM_FLOAT || (mode == CLM_MATH_SPLIT && r->type == CLM_COMPLEX_FLOAT);
}

/* A routine of many launches has met all its kernels by then, and larger orders would only take time. */
static void call_routines(clm_handle h, const mock_device *device, clm_math_mode mode) {
    CHECK_OK(h, clm_set_math_mode(h, mode));
    for (const routine *r = routines; r < routines + routine_count; r++) {
        mock.launch_count = 0;
        for (int i = 0; i < COUNT(orders) && is_wanted(r, device, mode) && mock.launch_count < MOST_LAUNCHES;
             i++)
            call_routine(h, r, orders[i]);
    }
}

static void record(const mock_device *device) {
    static const clm_type types[] = {CLM_FLOAT, CLM_DOUBLE, CLM_COMPLEX_FLOAT, CLM_COMPLEX_DOUBLE};
    if (only && !strstr(device->name, only))
        return;
    clm_handle h = mock_open(device);
    test_case("%s", device->name);
    call_routines(h, device, CLM_MATH_DEFAULT);
    call_conversions(h, device);
    call_unsymmetric(h);
    call_matmuls(h, device);
    for (int i = 0; i < COUNT(types); i++)
        if (has_type(device, types[i])) {
            call_solvers(h, types[i]);
            call_panels(h, types[i]);
        }
    if (device->compute_capability >= 80) {
        call_routines(h, device, CLM_MATH_TF32);
        call_routines(h, device, CLM_MATH_SPLIT);
    }
    clm_destroy(h);
}

/* A driver without the atomics, which are the first extension, gets the kernels that never wait. */
static void record_without_atomics(const mock_device *device) {
    mock_device plain = *device;
    plain.extensions = strchr(device->extensions, ' ');
    record(&plain);
}

int main(int argc, char **argv) {
    const mock_device *const devices[] = {&mock_h100,    &mock_a100,   &mock_v100,    &mock_t4,
                                          &mock_gfx90a,  &mock_gfx942, &mock_gfx1030, &mock_gfx1100,
                                          &mock_gfx1200, &mock_tgllp,  &mock_dg2,     &mock_pvc};
    test_require(argc == 2 || argc == 3, "usage: record_programs FOLDER [DEVICE]");
    folder = argv[1];
    only = argv[2];
    mock.on_build = write_program;
    for (int i = 0; i < COUNT(devices); i++)
        record(devices[i]);
    record_without_atomics(&mock_gfx1100);
    record_without_atomics(&mock_pvc);
    return test_finish();
}
