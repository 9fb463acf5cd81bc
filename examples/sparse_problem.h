/* What spmv.c and cg.c share: a file's matrix on the device, and its product with a known vector. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CLMAGMA_LITE_IMPLEMENTATION
#include "clmagma_lite.h"

/* Vectors are arrays of doubles, with `parts` of them to an element: two if the matrix is complex. */
typedef struct problem {
    clm_handle h;
    clm_sparse a;
    clm_int rows, cols, nnz, parts;
    cl_mem x, y;
} problem;

static void require(clm_handle h, clm_status status) {
    if (status != CLM_OK) {
        fflush(stdout);
        fprintf(stderr, "%s\n", clm_last_message(h));
        exit(1);
    }
}

static double *allocate_doubles(clm_int count) {
    double *memory = calloc((size_t)count + 1, sizeof *memory);
    if (!memory) {
        fprintf(stderr, "no memory for %lld numbers\n", (long long)count);
        exit(1);
    }
    return memory;
}

static double *download(const problem *p, cl_mem vector, clm_int length) {
    double *host = allocate_doubles(length * p->parts);
    require(p->h, clm_dget_vector(p->h, length * p->parts, vector, 0, 1, host, 1));
    return host;
}

/* Reads the file that the command line names, and computes y = A x for x_j = 1 + (j mod 7) / 8. */
static problem open_problem(int argc, char **argv) {
    if (argc != 2 || (argv[1][0] == '-' && argv[1][1])) {
        fprintf(stderr, "usage: %s FILE.mtx\n$CLM_DEVICE chooses the device.\n", argv[0]);
        exit(2);
    }
    clm_handle h = NULL;
    clm_mtx file;
    const clm_status status = clm_create(NULL, &h);
    require(h, status);
    require(h, clm_mtx_read_file(h, argv[1], CLM_MTX_OWN_TYPE, &file));
    problem p = {
        h,    NULL, file.desc.rows, file.desc.cols, file.desc.nnz, file.desc.type == CLM_DOUBLE ? 1 : 2,
        NULL, NULL};
    printf("%s %s %s matrix, on %s\n", file.format, file.field, file.symmetry, clm_device_name(h));
    require(h, clm_dalloc(h, p.cols * p.parts, &p.x));
    require(h, clm_dalloc(h, p.rows * p.parts, &p.y));
    require(h, clm_sparse_upload(h, &file.desc, file.values, file.row_idx, file.col_idx, &p.a));
    clm_mtx_free(&file);

    double *x = allocate_doubles(p.cols * p.parts);
    for (clm_int j = 0; j < p.cols; j++)
        x[j * p.parts] = 1 + (double)(j % 7) / 8;
    require(h, clm_dset_vector(h, p.cols * p.parts, x, 1, p.x, 0, 1));
    free(x);
    const clm_complex_double one = {1, 0}, zero = {0, 0};
    require(h, p.parts == 1 ? clm_dsparse_mv(h, CLM_NO_TRANS, 1, p.a, p.x, 0, 1, 0, p.y, 0, 1)
                            : clm_zsparse_mv(h, CLM_NO_TRANS, one, p.a, p.x, 0, 1, zero, p.y, 0, 1));
    return p;
}

static void close_problem(const problem *p) {
    clm_free(p->x);
    clm_free(p->y);
    clm_sparse_destroy(p->a);
    clm_destroy(p->h);
}
