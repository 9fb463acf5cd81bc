/* Level 1 of the BLAS adapter. */

#include "blas.h"

/* asum and iamax take x as empty unless its increment is positive. */
#define IF_FORWARD(n) (incx > 0 ? (n) : 0)

#define SWAP(name, p)                                                                                        \
    static void run_##name(blas_caller caller, int n, void *x, int incx, void *y, int incy) {                \
        stage_array arrays[] = {stage_vector(STAGE_IN_OUT, p##_TYPE, n, x, incx),                            \
                                stage_vector(STAGE_IN_OUT, p##_TYPE, n, y, incy)};                           \
        BLAS_RUN("n x incx y incy", clm_##name, n, STRIDED(0), STRIDED(1));                                  \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const int *n, void *x, const int *incx, void *y, const int *incy) {              \
        run_##name(FROM_FORTRAN(name), *n, x, *incx, y, *incy);                                              \
    }                                                                                                        \
    void CBLAS_NAME(name)(int n, void *x, int incx, void *y, int incy) {                                     \
        run_##name(FROM_CBLAS(name), n, x, incx, y, incy);                                                   \
    }
SWAP(sswap, s)
SWAP(dswap, d)
SWAP(cswap, c)
SWAP(zswap, z)

#define COPY(name, p)                                                                                        \
    static void run_##name(blas_caller caller, int n, const void *x, int incx, void *y, int incy) {          \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, n, x, incx),                                \
                                stage_vector(STAGE_OUT, p##_TYPE, n, y, incy)};                              \
        BLAS_RUN("n x incx y incy", clm_##name, n, STRIDED(0), STRIDED(1));                                  \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const int *n, const void *x, const int *incx, void *y, const int *incy) {        \
        run_##name(FROM_FORTRAN(name), *n, x, *incx, y, *incy);                                              \
    }                                                                                                        \
    void CBLAS_NAME(name)(int n, const void *x, int incx, void *y, int incy) {                               \
        run_##name(FROM_CBLAS(name), n, x, incx, y, incy);                                                   \
    }
COPY(scopy, s)
COPY(dcopy, d)
COPY(ccopy, c)
COPY(zcopy, z)

#define SCAL(name, p, alpha_p)                                                                               \
    static void run_##name(blas_caller caller, int n, alpha_p##_scalar alpha, void *x, int incx) {           \
        stage_array arrays[] = {stage_vector(STAGE_IN_OUT, p##_TYPE, n, x, incx)};                           \
        BLAS_RUN("n alpha x incx", clm_##name, n, alpha, STRIDED(0));                                        \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const int *n, const alpha_p##_scalar *alpha, void *x, const int *incx) {         \
        run_##name(FROM_FORTRAN(name), *n, *alpha, x, *incx);                                                \
    }                                                                                                        \
    void CBLAS_NAME(name)(int n, alpha_p##_cblas alpha, void *x, int incx) {                                 \
        run_##name(FROM_CBLAS(name), n, alpha_p##_VALUE(alpha), x, incx);                                    \
    }
SCAL(sscal, s, s)
SCAL(dscal, d, d)
SCAL(cscal, c, c)
SCAL(zscal, z, z)
SCAL(csscal, c, s)
SCAL(zdscal, z, d)

#define AXPY(name, p)                                                                                        \
    static void run_##name(blas_caller caller, int n, p##_scalar alpha, const void *x, int incx, void *y,    \
                           int incy) {                                                                       \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, n, x, incx),                                \
                                stage_vector(STAGE_IN_OUT, p##_TYPE, n, y, incy)};                           \
        BLAS_RUN("n alpha x incx y incy", clm_##name, n, alpha, STRIDED(0), STRIDED(1));                     \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const int *n, const p##_scalar *alpha, const void *x, const int *incx, void *y,  \
                            const int *incy) {                                                               \
        run_##name(FROM_FORTRAN(name), *n, *alpha, x, *incx, y, *incy);                                      \
    }                                                                                                        \
    void CBLAS_NAME(name)(int n, p##_cblas alpha, const void *x, int incx, void *y, int incy) {              \
        run_##name(FROM_CBLAS(name), n, p##_VALUE(alpha), x, incx, y, incy);                                 \
    }
AXPY(saxpy, s)
AXPY(daxpy, d)
AXPY(caxpy, c)
AXPY(zaxpy, z)

#define DOT(name, p, result_p)                                                                               \
    static result_p##_scalar run_##name(blas_caller caller, int n, const void *x, int incx, const void *y,   \
                                        int incy) {                                                          \
        result_p##_scalar result = 0;                                                                        \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, n, x, incx),                                \
                                stage_vector(STAGE_IN, p##_TYPE, n, y, incy),                                \
                                stage_scalar(STAGE_OUT, result_p##_TYPE, &result)};                          \
        BLAS_RUN("n x incx y incy", clm_##name, n, STRIDED(0), STRIDED(1), ARRAY(2));                        \
        return result;                                                                                       \
    }                                                                                                        \
    result_p##_scalar FORTRAN_NAME(name)(const int *n, const void *x, const int *incx, const void *y,        \
                                         const int *incy) {                                                  \
        return run_##name(FROM_FORTRAN(name), *n, x, *incx, y, *incy);                                       \
    }                                                                                                        \
    result_p##_scalar CBLAS_NAME(name)(int n, const void *x, int incx, const void *y, int incy) {            \
        return run_##name(FROM_CBLAS(name), n, x, incx, y, incy);                                            \
    }
DOT(sdot, s, s)
DOT(ddot, d, d)
DOT(dsdot, s, d)

#define BIASED_DOT(name, p)                                                                                  \
    static p##_scalar run_##name(blas_caller caller, int n, p##_scalar alpha, const void *x, int incx,       \
                                 const void *y, int incy) {                                                  \
        p##_scalar result = 0;                                                                               \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, n, x, incx),                                \
                                stage_vector(STAGE_IN, p##_TYPE, n, y, incy),                                \
                                stage_scalar(STAGE_OUT, p##_TYPE, &result)};                                 \
        BLAS_RUN("n alpha x incx y incy", clm_##name, n, alpha, STRIDED(0), STRIDED(1), ARRAY(2));           \
        return result;                                                                                       \
    }                                                                                                        \
    p##_scalar FORTRAN_NAME(name)(const int *n, const p##_scalar *alpha, const void *x, const int *incx,     \
                                  const void *y, const int *incy) {                                          \
        return run_##name(FROM_FORTRAN(name), *n, *alpha, x, *incx, y, *incy);                               \
    }                                                                                                        \
    p##_scalar CBLAS_NAME(name)(int n, p##_cblas alpha, const void *x, int incx, const void *y, int incy) {  \
        return run_##name(FROM_CBLAS(name), n, p##_VALUE(alpha), x, incx, y, incy);                          \
    }
BIASED_DOT(sdsdot, s)

#define COMPLEX_DOT(name, p, T)                                                                              \
    static T run_##name(blas_caller caller, int n, const void *x, int incx, const void *y, int incy) {       \
        T result = 0;                                                                                        \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, n, x, incx),                                \
                                stage_vector(STAGE_IN, p##_TYPE, n, y, incy),                                \
                                stage_scalar(STAGE_OUT, p##_TYPE, &result)};                                 \
        BLAS_RUN("n x incx y incy", clm_##name, n, STRIDED(0), STRIDED(1), ARRAY(2));                        \
        return result;                                                                                       \
    }                                                                                                        \
    T FORTRAN_NAME(name)(const int *n, const void *x, const int *incx, const void *y, const int *incy) {     \
        return run_##name(FROM_FORTRAN(name), *n, x, *incx, y, *incy);                                       \
    }                                                                                                        \
    void CBLAS_NAME(name##_sub)(int n, const void *x, int incx, const void *y, int incy, void *result) {     \
        *(T *)result = run_##name(FROM_CBLAS(name##_sub), n, x, incx, y, incy);                              \
    }
COMPLEX_DOT(cdotu, c, float _Complex)
COMPLEX_DOT(cdotc, c, float _Complex)
COMPLEX_DOT(zdotu, z, double _Complex)
COMPLEX_DOT(zdotc, z, double _Complex)

#define NORM(name, p, result_p, count)                                                                       \
    static result_p##_scalar run_##name(blas_caller caller, int n, const void *x, int incx) {                \
        result_p##_scalar result = 0;                                                                        \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, count, x, incx),                            \
                                stage_scalar(STAGE_OUT, result_p##_TYPE, &result)};                          \
        BLAS_RUN("n x incx", clm_##name, n, STRIDED(0), ARRAY(1));                                           \
        return result;                                                                                       \
    }                                                                                                        \
    result_p##_scalar FORTRAN_NAME(name)(const int *n, const void *x, const int *incx) {                     \
        return run_##name(FROM_FORTRAN(name), *n, x, *incx);                                                 \
    }                                                                                                        \
    result_p##_scalar CBLAS_NAME(name)(int n, const void *x, int incx) {                                     \
        return run_##name(FROM_CBLAS(name), n, x, incx);                                                     \
    }
NORM(snrm2, s, s, n)
NORM(dnrm2, d, d, n)
NORM(scnrm2, c, s, n)
NORM(dznrm2, z, d, n)
NORM(sasum, s, s, IF_FORWARD(n))
NORM(dasum, d, d, IF_FORWARD(n))
NORM(scasum, c, s, IF_FORWARD(n))
NORM(dzasum, z, d, IF_FORWARD(n))

/* Fortran counts from 1, and gives 0 for an empty vector. */
#define IAMAX(name, p)                                                                                       \
    static cl_long run_##name(blas_caller caller, int n, const void *x, int incx) {                          \
        cl_long result = 0;                                                                                  \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, IF_FORWARD(n), x, incx),                    \
                                stage_scalar(STAGE_OUT, CLM_INT64, &result)};                                \
        BLAS_RUN("n x incx", clm_##name, n, STRIDED(0), ARRAY(1));                                           \
        return result;                                                                                       \
    }                                                                                                        \
    int FORTRAN_NAME(name)(const int *n, const void *x, const int *incx) {                                   \
        return (int)run_##name(FROM_FORTRAN(name), *n, x, *incx) + (*n > 0 && *incx > 0);                    \
    }                                                                                                        \
    size_t CBLAS_NAME(name)(int n, const void *x, int incx) {                                                \
        return (size_t)run_##name(FROM_CBLAS(name), n, x, incx);                                             \
    }
IAMAX(isamax, s)
IAMAX(idamax, d)
IAMAX(icamax, c)
IAMAX(izamax, z)

#define ROT(name, p)                                                                                         \
    static void run_##name(blas_caller caller, int n, void *x, int incx, void *y, int incy, p##_real c,      \
                           p##_real s) {                                                                     \
        stage_array arrays[] = {stage_vector(STAGE_IN_OUT, p##_TYPE, n, x, incx),                            \
                                stage_vector(STAGE_IN_OUT, p##_TYPE, n, y, incy)};                           \
        BLAS_RUN("n x incx y incy c s", clm_##name, n, STRIDED(0), STRIDED(1), c, s);                        \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const int *n, void *x, const int *incx, void *y, const int *incy,                \
                            const p##_real *c, const p##_real *s) {                                          \
        run_##name(FROM_FORTRAN(name), *n, x, *incx, y, *incy, *c, *s);                                      \
    }                                                                                                        \
    void CBLAS_NAME(name)(int n, void *x, int incx, void *y, int incy, p##_real c, p##_real s) {             \
        run_##name(FROM_CBLAS(name), n, x, incx, y, incy, c, s);                                             \
    }
ROT(srot, s)
ROT(drot, d)
ROT(csrot, c)
ROT(zdrot, z)

/* The complex forms only read b. */
#define ROTG(name, p, real_p, b_mode)                                                                        \
    static void run_##name(blas_caller caller, void *a, void *b, void *c, void *s) {                         \
        stage_array arrays[] = {stage_scalar(STAGE_IN_OUT, p##_TYPE, a), stage_scalar(b_mode, p##_TYPE, b),  \
                                stage_scalar(STAGE_OUT, real_p##_TYPE, c),                                   \
                                stage_scalar(STAGE_OUT, p##_TYPE, s)};                                       \
        BLAS_RUN("a b c s", clm_##name, ARRAY(0), ARRAY(1), ARRAY(2), ARRAY(3));                             \
    }                                                                                                        \
    void FORTRAN_NAME(name)(void *a, void *b, void *c, void *s) {                                            \
        run_##name(FROM_FORTRAN(name), a, b, c, s);                                                          \
    }                                                                                                        \
    void CBLAS_NAME(name)(void *a, void *b, void *c, void *s) {                                              \
        run_##name(FROM_CBLAS(name), a, b, c, s);                                                            \
    }
ROTG(srotg, s, s, STAGE_IN_OUT)
ROTG(drotg, d, d, STAGE_IN_OUT)
ROTG(crotg, c, s, STAGE_IN)
ROTG(zrotg, z, d, STAGE_IN)

#define ROTM(name, p)                                                                                        \
    static void run_##name(blas_caller caller, int n, void *x, int incx, void *y, int incy,                  \
                           const void *param) {                                                              \
        stage_array arrays[] = {stage_vector(STAGE_IN_OUT, p##_TYPE, n, x, incx),                            \
                                stage_vector(STAGE_IN_OUT, p##_TYPE, n, y, incy),                            \
                                stage_vector(STAGE_IN, p##_TYPE, 5, param, 1)};                              \
        BLAS_RUN("n x incx y incy param", clm_##name, n, STRIDED(0), STRIDED(1), ARRAY(2));                  \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const int *n, void *x, const int *incx, void *y, const int *incy,                \
                            const void *param) {                                                             \
        run_##name(FROM_FORTRAN(name), *n, x, *incx, y, *incy, param);                                       \
    }                                                                                                        \
    void CBLAS_NAME(name)(int n, void *x, int incx, void *y, int incy, const void *param) {                  \
        run_##name(FROM_CBLAS(name), n, x, incx, y, incy, param);                                            \
    }
ROTM(srotm, s)
ROTM(drotm, d)

#define ROTMG(name, p)                                                                                       \
    static void run_##name(blas_caller caller, void *d1, void *d2, void *b1, p##_scalar b2, void *param) {   \
        stage_array arrays[] = {                                                                             \
            stage_scalar(STAGE_IN_OUT, p##_TYPE, d1), stage_scalar(STAGE_IN_OUT, p##_TYPE, d2),              \
            stage_scalar(STAGE_IN_OUT, p##_TYPE, b1), stage_vector(STAGE_IN_OUT, p##_TYPE, 5, param, 1)};    \
        BLAS_RUN("d1 d2 b1 b2 param", clm_##name, ARRAY(0), ARRAY(1), ARRAY(2), b2, ARRAY(3));               \
    }                                                                                                        \
    void FORTRAN_NAME(name)(void *d1, void *d2, void *b1, const p##_scalar *b2, void *param) {               \
        run_##name(FROM_FORTRAN(name), d1, d2, b1, *b2, param);                                              \
    }                                                                                                        \
    void CBLAS_NAME(name)(void *d1, void *d2, void *b1, p##_cblas b2, void *param) {                         \
        run_##name(FROM_CBLAS(name), d1, d2, b1, p##_VALUE(b2), param);                                      \
    }
ROTMG(srotmg, s)
ROTMG(drotmg, d)
