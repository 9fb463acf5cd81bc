/* LAPACK's getrf, getrs, gesv, potrf, potrs and posv, with the Fortran interface, on host arrays. Preload it
   to move those routines of an unchanged program to the device:

       make build/libclm_lapack.so && LD_PRELOAD=$PWD/build/libclm_lapack.so PROGRAM

   With $CLM_LAPACK_COUNTS set, it says at exit how often each routine ran. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../blas/blas.h"

/* The program's or its LAPACK's. */
__attribute__((weak)) void xerbla_(const char *routine, const int *position, size_t routine_length);

enum { GETRF, GETRS, GESV, POTRF, POTRS, POSV, ROUTINE_COUNT };

static const char type_letters[] = {
    [CLM_FLOAT] = 'S', [CLM_DOUBLE] = 'D', [CLM_COMPLEX_FLOAT] = 'C', [CLM_COMPLEX_DOUBLE] = 'Z'};

static struct {
    const char *name, *arguments;
    long calls[sizeof type_letters];
} routines[ROUTINE_COUNT] = {[GETRF] = {"GETRF", "m n a lda ipiv", {0}},
                             [GETRS] = {"GETRS", "trans n nrhs a lda ipiv b ldb", {0}},
                             [GESV] = {"GESV", "n nrhs a lda ipiv b ldb", {0}},
                             [POTRF] = {"POTRF", "uplo n a lda", {0}},
                             [POTRS] = {"POTRS", "uplo n nrhs a lda b ldb", {0}},
                             [POSV] = {"POSV", "uplo n nrhs a lda b ldb", {0}}};

__attribute__((destructor)) static void print_counts(void) {
    for (int type = CLM_FLOAT; type <= CLM_COMPLEX_DOUBLE && getenv("CLM_LAPACK_COUNTS"); type++)
        for (int i = 0; i < ROUTINE_COUNT; i++)
            if (routines[i].calls[type])
                fprintf(stderr, "clm_lapack: %c%s ran %ld times\n", type_letters[type], routines[i].name,
                        routines[i].calls[type]);
}

/* LAPACK has no way to report a device's failure, and a program that went on would use a wrong result. */
static void finish(const stage_call *call, int routine, clm_type type, int *info) {
    if (!call->status) {
        __atomic_add_fetch(&routines[routine].calls[type], 1, __ATOMIC_RELAXED);
        return;
    }
    const int position = stage_position(routines[routine].arguments, call->argument);
    if (call->status != CLM_ERROR_INVALID_ARGUMENT || !position || !xerbla_) {
        fprintf(stderr, "%s\n", call->message);
        exit(EXIT_FAILURE);
    }
    char name[8];
    snprintf(name, sizeof name, "%c%-5s", type_letters[type], routines[routine].name);
    *info = -position;
    xerbla_(name, &position, strlen(name));
}

/* Every routine stages the same four arrays, of which those that it lacks are NULL. */
#define A ARRAY(0), *lda
#define IPIV ARRAY(1)
#define B ARRAY(2), *ldb
#define INFO ARRAY(3)

static void describe(stage_array *arrays, int routine, clm_type type, int m, int n, int nrhs, const void *a,
                     int lda, const int *ipiv, void *b, int ldb, int *info) {
    const int factors = routine != GETRS && routine != POTRS;
    arrays[0] = stage_matrix(factors ? STAGE_IN_OUT : STAGE_IN, type, CLM_COL_MAJOR, m, n, a, lda);
    arrays[1] = stage_vector(factors ? STAGE_OUT : STAGE_IN, CLM_INT32, m < n ? m : n, ipiv, 1);
    arrays[2] = stage_matrix(STAGE_IN_OUT, type, CLM_COL_MAJOR, n, nrhs, b, ldb);
    arrays[3] = stage_scalar(factors ? STAGE_OUT : STAGE_UNUSED, CLM_INT32, info);
    *info = 0;
}

#define UNPACK(...) __VA_ARGS__

/* `host` is describe's arguments from m to ldb, in brackets. The rest are those of the library's function. */
#define RUN(function, routine, type, host, ...)                                                              \
    stage_array arrays[4];                                                                                   \
    describe(arrays, routine, type, UNPACK host, info);                                                      \
    stage_call call = stage_begin(arrays, 4);                                                                \
    while (stage_next(&call))                                                                                \
        call.status = function(call.handle, CLM_COL_MAJOR, __VA_ARGS__);                                     \
    finish(&call, routine, type, info)

#define DEFINE_ROUTINES(p, type)                                                                             \
    void p##getrf_(const int *m, const int *n, void *a, const int *lda, int *ipiv, int *info) {              \
        RUN(clm_##p##getrf, GETRF, type, (*m, *n, 0, a, *lda, ipiv, NULL, 0), *m, *n, A, IPIV, INFO);        \
    }                                                                                                        \
    void p##getrs_(const char *trans, const int *n, const int *nrhs, const void *a, const int *lda,          \
                   const int *ipiv, void *b, const int *ldb, int *info) {                                    \
        RUN(clm_##p##getrs, GETRS, type, (*n, *n, *nrhs, a, *lda, ipiv, b, *ldb), TRANS(trans), *n, *nrhs,   \
            A, IPIV, B);                                                                                     \
    }                                                                                                        \
    void p##gesv_(const int *n, const int *nrhs, void *a, const int *lda, int *ipiv, void *b,                \
                  const int *ldb, int *info) {                                                               \
        RUN(clm_##p##gesv, GESV, type, (*n, *n, *nrhs, a, *lda, ipiv, b, *ldb), *n, *nrhs, A, IPIV, B,       \
            INFO);                                                                                           \
    }                                                                                                        \
    void p##potrf_(const char *uplo, const int *n, void *a, const int *lda, int *info) {                     \
        RUN(clm_##p##potrf, POTRF, type, (*n, *n, 0, a, *lda, NULL, NULL, 0), UPLO(uplo), *n, A, INFO);      \
    }                                                                                                        \
    void p##potrs_(const char *uplo, const int *n, const int *nrhs, const void *a, const int *lda, void *b,  \
                   const int *ldb, int *info) {                                                              \
        RUN(clm_##p##potrs, POTRS, type, (*n, *n, *nrhs, a, *lda, NULL, b, *ldb), UPLO(uplo), *n, *nrhs, A,  \
            B);                                                                                              \
    }                                                                                                        \
    void p##posv_(const char *uplo, const int *n, const int *nrhs, void *a, const int *lda, void *b,         \
                  const int *ldb, int *info) {                                                               \
        RUN(clm_##p##posv, POSV, type, (*n, *n, *nrhs, a, *lda, NULL, b, *ldb), UPLO(uplo), *n, *nrhs, A, B, \
            INFO);                                                                                           \
    }

DEFINE_ROUTINES(s, CLM_FLOAT)
DEFINE_ROUTINES(d, CLM_DOUBLE)
DEFINE_ROUTINES(c, CLM_COMPLEX_FLOAT)
DEFINE_ROUTINES(z, CLM_COMPLEX_DOUBLE)
