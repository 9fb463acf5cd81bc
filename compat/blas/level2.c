/* Level 2 of the BLAS adapter. */

#include "blas.h"

static stage_array stage_band(stage_mode mode, clm_type type, clm_int beside, int lines, const void *a,
                              int lda) {
    return stage_matrix(mode, type, CLM_COL_MAJOR, beside + 1, lines, a, lda);
}

static stage_array stage_packed(stage_mode mode, clm_type type, clm_int n, const void *ap) {
    return stage_vector(mode, type, n * (n + 1) / 2, ap, 1);
}

#define GEMV(name, p)                                                                                        \
    static void run_##name(blas_caller caller, clm_layout layout, clm_transpose trans, int m, int n,         \
                           p##_scalar alpha, const void *a, int lda, const void *x, int incx,                \
                           p##_scalar beta, void *y, int incy) {                                             \
        stage_array arrays[] = {                                                                             \
            stage_matrix(INPUT(p, alpha), p##_TYPE, layout, m, n, a, lda),                                   \
            stage_vector(INPUT(p, alpha), p##_TYPE, trans == CLM_NO_TRANS ? n : m, x, incx),                 \
            stage_vector(OUTPUT(p, beta), p##_TYPE, trans == CLM_NO_TRANS ? m : n, y, incy)};                \
        BLAS_RUN("layout trans m n alpha a lda x incx beta y incy", clm_##name, layout, trans, m, n, alpha,  \
                 STRIDED(0), STRIDED(1), beta, STRIDED(2));                                                  \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *trans, const int *m, const int *n, const p##_scalar *alpha,          \
                            const void *a, const int *lda, const void *x, const int *incx,                   \
                            const p##_scalar *beta, void *y, const int *incy) {                              \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, TRANS(trans), *m, *n, *alpha, a, *lda, x, *incx,       \
                   *beta, y, *incy);                                                                         \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_transpose trans, int m, int n, p##_cblas alpha,             \
                          const void *a, int lda, const void *x, int incx, p##_cblas beta, void *y,          \
                          int incy) {                                                                        \
        run_##name(FROM_CBLAS(name), layout, trans, m, n, p##_VALUE(alpha), a, lda, x, incx,                 \
                   p##_VALUE(beta), y, incy);                                                                \
    }
GEMV(sgemv, s)
GEMV(dgemv, d)
GEMV(cgemv, c)
GEMV(zgemv, z)

#define GBMV(name, p)                                                                                        \
    static void run_##name(blas_caller caller, clm_layout layout, clm_transpose trans, int m, int n, int kl, \
                           int ku, p##_scalar alpha, const void *a, int lda, const void *x, int incx,        \
                           p##_scalar beta, void *y, int incy) {                                             \
        stage_array arrays[] = {                                                                             \
            stage_band(INPUT(p, alpha), p##_TYPE, (clm_int)kl + ku, layout == CLM_ROW_MAJOR ? m : n, a,      \
                       lda),                                                                                 \
            stage_vector(INPUT(p, alpha), p##_TYPE, trans == CLM_NO_TRANS ? n : m, x, incx),                 \
            stage_vector(OUTPUT(p, beta), p##_TYPE, trans == CLM_NO_TRANS ? m : n, y, incy)};                \
        BLAS_RUN("layout trans m n kl ku alpha a lda x incx beta y incy", clm_##name, layout, trans, m, n,   \
                 kl, ku, alpha, STRIDED(0), STRIDED(1), beta, STRIDED(2));                                   \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *trans, const int *m, const int *n, const int *kl, const int *ku,     \
                            const p##_scalar *alpha, const void *a, const int *lda, const void *x,           \
                            const int *incx, const p##_scalar *beta, void *y, const int *incy) {             \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, TRANS(trans), *m, *n, *kl, *ku, *alpha, a, *lda, x,    \
                   *incx, *beta, y, *incy);                                                                  \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_transpose trans, int m, int n, int kl, int ku,              \
                          p##_cblas alpha, const void *a, int lda, const void *x, int incx, p##_cblas beta,  \
                          void *y, int incy) {                                                               \
        run_##name(FROM_CBLAS(name), layout, trans, m, n, kl, ku, p##_VALUE(alpha), a, lda, x, incx,         \
                   p##_VALUE(beta), y, incy);                                                                \
    }
GBMV(sgbmv, s)
GBMV(dgbmv, d)
GBMV(cgbmv, c)
GBMV(zgbmv, z)

#define SYMV(name, p)                                                                                        \
    static void run_##name(blas_caller caller, clm_layout layout, clm_uplo uplo, int n, p##_scalar alpha,    \
                           const void *a, int lda, const void *x, int incx, p##_scalar beta, void *y,        \
                           int incy) {                                                                       \
        stage_array arrays[] = {stage_matrix(INPUT(p, alpha), p##_TYPE, layout, n, n, a, lda),               \
                                stage_vector(INPUT(p, alpha), p##_TYPE, n, x, incx),                         \
                                stage_vector(OUTPUT(p, beta), p##_TYPE, n, y, incy)};                        \
        BLAS_RUN("layout uplo n alpha a lda x incx beta y incy", clm_##name, layout, uplo, n, alpha,         \
                 STRIDED(0), STRIDED(1), beta, STRIDED(2));                                                  \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *uplo, const int *n, const p##_scalar *alpha, const void *a,          \
                            const int *lda, const void *x, const int *incx, const p##_scalar *beta, void *y, \
                            const int *incy) {                                                               \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, UPLO(uplo), *n, *alpha, a, *lda, x, *incx, *beta, y,   \
                   *incy);                                                                                   \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_uplo uplo, int n, p##_cblas alpha, const void *a, int lda,  \
                          const void *x, int incx, p##_cblas beta, void *y, int incy) {                      \
        run_##name(FROM_CBLAS(name), layout, uplo, n, p##_VALUE(alpha), a, lda, x, incx, p##_VALUE(beta), y, \
                   incy);                                                                                    \
    }
SYMV(ssymv, s)
SYMV(dsymv, d)
SYMV(chemv, c)
SYMV(zhemv, z)

#define SBMV(name, p)                                                                                        \
    static void run_##name(blas_caller caller, clm_layout layout, clm_uplo uplo, int n, int k,               \
                           p##_scalar alpha, const void *a, int lda, const void *x, int incx,                \
                           p##_scalar beta, void *y, int incy) {                                             \
        stage_array arrays[] = {stage_band(INPUT(p, alpha), p##_TYPE, k, n, a, lda),                         \
                                stage_vector(INPUT(p, alpha), p##_TYPE, n, x, incx),                         \
                                stage_vector(OUTPUT(p, beta), p##_TYPE, n, y, incy)};                        \
        BLAS_RUN("layout uplo n k alpha a lda x incx beta y incy", clm_##name, layout, uplo, n, k, alpha,    \
                 STRIDED(0), STRIDED(1), beta, STRIDED(2));                                                  \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *uplo, const int *n, const int *k, const p##_scalar *alpha,           \
                            const void *a, const int *lda, const void *x, const int *incx,                   \
                            const p##_scalar *beta, void *y, const int *incy) {                              \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, UPLO(uplo), *n, *k, *alpha, a, *lda, x, *incx, *beta,  \
                   y, *incy);                                                                                \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_uplo uplo, int n, int k, p##_cblas alpha, const void *a,    \
                          int lda, const void *x, int incx, p##_cblas beta, void *y, int incy) {             \
        run_##name(FROM_CBLAS(name), layout, uplo, n, k, p##_VALUE(alpha), a, lda, x, incx, p##_VALUE(beta), \
                   y, incy);                                                                                 \
    }
SBMV(ssbmv, s)
SBMV(dsbmv, d)
SBMV(chbmv, c)
SBMV(zhbmv, z)

#define SPMV(name, p)                                                                                        \
    static void run_##name(blas_caller caller, clm_layout layout, clm_uplo uplo, int n, p##_scalar alpha,    \
                           const void *ap, const void *x, int incx, p##_scalar beta, void *y, int incy) {    \
        stage_array arrays[] = {stage_packed(INPUT(p, alpha), p##_TYPE, n, ap),                              \
                                stage_vector(INPUT(p, alpha), p##_TYPE, n, x, incx),                         \
                                stage_vector(OUTPUT(p, beta), p##_TYPE, n, y, incy)};                        \
        BLAS_RUN("layout uplo n alpha ap x incx beta y incy", clm_##name, layout, uplo, n, alpha, ARRAY(0),  \
                 STRIDED(1), beta, STRIDED(2));                                                              \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *uplo, const int *n, const p##_scalar *alpha, const void *ap,         \
                            const void *x, const int *incx, const p##_scalar *beta, void *y,                 \
                            const int *incy) {                                                               \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, UPLO(uplo), *n, *alpha, ap, x, *incx, *beta, y,        \
                   *incy);                                                                                   \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_uplo uplo, int n, p##_cblas alpha, const void *ap,          \
                          const void *x, int incx, p##_cblas beta, void *y, int incy) {                      \
        run_##name(FROM_CBLAS(name), layout, uplo, n, p##_VALUE(alpha), ap, x, incx, p##_VALUE(beta), y,     \
                   incy);                                                                                    \
    }
SPMV(sspmv, s)
SPMV(dspmv, d)
SPMV(chpmv, c)
SPMV(zhpmv, z)

#define TRIANGULAR(name, p)                                                                                  \
    static void run_##name(blas_caller caller, clm_layout layout, clm_uplo uplo, clm_transpose trans,        \
                           clm_diag diag, int n, const void *a, int lda, void *x, int incx) {                \
        stage_array arrays[] = {stage_matrix(STAGE_IN, p##_TYPE, layout, n, n, a, lda),                      \
                                stage_vector(STAGE_IN_OUT, p##_TYPE, n, x, incx)};                           \
        BLAS_RUN("layout uplo trans diag n a lda x incx", clm_##name, layout, uplo, trans, diag, n,          \
                 STRIDED(0), STRIDED(1));                                                                    \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *uplo, const char *trans, const char *diag, const int *n,             \
                            const void *a, const int *lda, void *x, const int *incx) {                       \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, UPLO(uplo), TRANS(trans), DIAG(diag), *n, a, *lda, x,  \
                   *incx);                                                                                   \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_uplo uplo, clm_transpose trans, clm_diag diag, int n,       \
                          const void *a, int lda, void *x, int incx) {                                       \
        run_##name(FROM_CBLAS(name), layout, uplo, trans, diag, n, a, lda, x, incx);                         \
    }
TRIANGULAR(strmv, s)
TRIANGULAR(dtrmv, d)
TRIANGULAR(ctrmv, c)
TRIANGULAR(ztrmv, z)
TRIANGULAR(strsv, s)
TRIANGULAR(dtrsv, d)
TRIANGULAR(ctrsv, c)
TRIANGULAR(ztrsv, z)

#define TRIANGULAR_BAND(name, p)                                                                             \
    static void run_##name(blas_caller caller, clm_layout layout, clm_uplo uplo, clm_transpose trans,        \
                           clm_diag diag, int n, int k, const void *a, int lda, void *x, int incx) {         \
        stage_array arrays[] = {stage_band(STAGE_IN, p##_TYPE, k, n, a, lda),                                \
                                stage_vector(STAGE_IN_OUT, p##_TYPE, n, x, incx)};                           \
        BLAS_RUN("layout uplo trans diag n k a lda x incx", clm_##name, layout, uplo, trans, diag, n, k,     \
                 STRIDED(0), STRIDED(1));                                                                    \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *uplo, const char *trans, const char *diag, const int *n,             \
                            const int *k, const void *a, const int *lda, void *x, const int *incx) {         \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, UPLO(uplo), TRANS(trans), DIAG(diag), *n, *k, a, *lda, \
                   x, *incx);                                                                                \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_uplo uplo, clm_transpose trans, clm_diag diag, int n,       \
                          int k, const void *a, int lda, void *x, int incx) {                                \
        run_##name(FROM_CBLAS(name), layout, uplo, trans, diag, n, k, a, lda, x, incx);                      \
    }
TRIANGULAR_BAND(stbmv, s)
TRIANGULAR_BAND(dtbmv, d)
TRIANGULAR_BAND(ctbmv, c)
TRIANGULAR_BAND(ztbmv, z)
TRIANGULAR_BAND(stbsv, s)
TRIANGULAR_BAND(dtbsv, d)
TRIANGULAR_BAND(ctbsv, c)
TRIANGULAR_BAND(ztbsv, z)

#define TRIANGULAR_PACKED(name, p)                                                                           \
    static void run_##name(blas_caller caller, clm_layout layout, clm_uplo uplo, clm_transpose trans,        \
                           clm_diag diag, int n, const void *ap, void *x, int incx) {                        \
        stage_array arrays[] = {stage_packed(STAGE_IN, p##_TYPE, n, ap),                                     \
                                stage_vector(STAGE_IN_OUT, p##_TYPE, n, x, incx)};                           \
        BLAS_RUN("layout uplo trans diag n ap x incx", clm_##name, layout, uplo, trans, diag, n, ARRAY(0),   \
                 STRIDED(1));                                                                                \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *uplo, const char *trans, const char *diag, const int *n,             \
                            const void *ap, void *x, const int *incx) {                                      \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, UPLO(uplo), TRANS(trans), DIAG(diag), *n, ap, x,       \
                   *incx);                                                                                   \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_uplo uplo, clm_transpose trans, clm_diag diag, int n,       \
                          const void *ap, void *x, int incx) {                                               \
        run_##name(FROM_CBLAS(name), layout, uplo, trans, diag, n, ap, x, incx);                             \
    }
TRIANGULAR_PACKED(stpmv, s)
TRIANGULAR_PACKED(dtpmv, d)
TRIANGULAR_PACKED(ctpmv, c)
TRIANGULAR_PACKED(ztpmv, z)
TRIANGULAR_PACKED(stpsv, s)
TRIANGULAR_PACKED(dtpsv, d)
TRIANGULAR_PACKED(ctpsv, c)
TRIANGULAR_PACKED(ztpsv, z)

#define GER(name, p)                                                                                         \
    static void run_##name(blas_caller caller, clm_layout layout, int m, int n, p##_scalar alpha,            \
                           const void *x, int incx, const void *y, int incy, void *a, int lda) {             \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, m, x, incx),                                \
                                stage_vector(STAGE_IN, p##_TYPE, n, y, incy),                                \
                                stage_matrix(STAGE_IN_OUT, p##_TYPE, layout, m, n, a, lda)};                 \
        BLAS_RUN("layout m n alpha x incx y incy a lda", clm_##name, layout, m, n, alpha, STRIDED(0),        \
                 STRIDED(1), STRIDED(2));                                                                    \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const int *m, const int *n, const p##_scalar *alpha, const void *x,              \
                            const int *incx, const void *y, const int *incy, void *a, const int *lda) {      \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, *m, *n, *alpha, x, *incx, y, *incy, a, *lda);          \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, int m, int n, p##_cblas alpha, const void *x, int incx,         \
                          const void *y, int incy, void *a, int lda) {                                       \
        run_##name(FROM_CBLAS(name), layout, m, n, p##_VALUE(alpha), x, incx, y, incy, a, lda);              \
    }
GER(sger, s)
GER(dger, d)
GER(cgeru, c)
GER(cgerc, c)
GER(zgeru, z)
GER(zgerc, z)

#define SYR(name, p)                                                                                         \
    static void run_##name(blas_caller caller, clm_layout layout, clm_uplo uplo, int n, p##_real alpha,      \
                           const void *x, int incx, void *a, int lda) {                                      \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, n, x, incx),                                \
                                stage_triangle(STAGE_IN_OUT, p##_TYPE, layout, uplo, n, a, lda)};            \
        BLAS_RUN("layout uplo n alpha x incx a lda", clm_##name, layout, uplo, n, alpha, STRIDED(0),         \
                 STRIDED(1));                                                                                \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *uplo, const int *n, const p##_real *alpha, const void *x,            \
                            const int *incx, void *a, const int *lda) {                                      \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, UPLO(uplo), *n, *alpha, x, *incx, a, *lda);            \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_uplo uplo, int n, p##_real alpha, const void *x, int incx,  \
                          void *a, int lda) {                                                                \
        run_##name(FROM_CBLAS(name), layout, uplo, n, alpha, x, incx, a, lda);                               \
    }
SYR(ssyr, s)
SYR(dsyr, d)
SYR(cher, c)
SYR(zher, z)

#define SPR(name, p)                                                                                         \
    static void run_##name(blas_caller caller, clm_layout layout, clm_uplo uplo, int n, p##_real alpha,      \
                           const void *x, int incx, void *ap) {                                              \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, n, x, incx),                                \
                                stage_packed(STAGE_IN_OUT, p##_TYPE, n, ap)};                                \
        BLAS_RUN("layout uplo n alpha x incx ap", clm_##name, layout, uplo, n, alpha, STRIDED(0), ARRAY(1)); \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *uplo, const int *n, const p##_real *alpha, const void *x,            \
                            const int *incx, void *ap) {                                                     \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, UPLO(uplo), *n, *alpha, x, *incx, ap);                 \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_uplo uplo, int n, p##_real alpha, const void *x, int incx,  \
                          void *ap) {                                                                        \
        run_##name(FROM_CBLAS(name), layout, uplo, n, alpha, x, incx, ap);                                   \
    }
SPR(sspr, s)
SPR(dspr, d)
SPR(chpr, c)
SPR(zhpr, z)

#define SYR2(name, p)                                                                                        \
    static void run_##name(blas_caller caller, clm_layout layout, clm_uplo uplo, int n, p##_scalar alpha,    \
                           const void *x, int incx, const void *y, int incy, void *a, int lda) {             \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, n, x, incx),                                \
                                stage_vector(STAGE_IN, p##_TYPE, n, y, incy),                                \
                                stage_triangle(STAGE_IN_OUT, p##_TYPE, layout, uplo, n, a, lda)};            \
        BLAS_RUN("layout uplo n alpha x incx y incy a lda", clm_##name, layout, uplo, n, alpha, STRIDED(0),  \
                 STRIDED(1), STRIDED(2));                                                                    \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *uplo, const int *n, const p##_scalar *alpha, const void *x,          \
                            const int *incx, const void *y, const int *incy, void *a, const int *lda) {      \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, UPLO(uplo), *n, *alpha, x, *incx, y, *incy, a, *lda);  \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_uplo uplo, int n, p##_cblas alpha, const void *x, int incx, \
                          const void *y, int incy, void *a, int lda) {                                       \
        run_##name(FROM_CBLAS(name), layout, uplo, n, p##_VALUE(alpha), x, incx, y, incy, a, lda);           \
    }
SYR2(ssyr2, s)
SYR2(dsyr2, d)
SYR2(cher2, c)
SYR2(zher2, z)

#define SPR2(name, p)                                                                                        \
    static void run_##name(blas_caller caller, clm_layout layout, clm_uplo uplo, int n, p##_scalar alpha,    \
                           const void *x, int incx, const void *y, int incy, void *ap) {                     \
        stage_array arrays[] = {stage_vector(STAGE_IN, p##_TYPE, n, x, incx),                                \
                                stage_vector(STAGE_IN, p##_TYPE, n, y, incy),                                \
                                stage_packed(STAGE_IN_OUT, p##_TYPE, n, ap)};                                \
        BLAS_RUN("layout uplo n alpha x incx y incy ap", clm_##name, layout, uplo, n, alpha, STRIDED(0),     \
                 STRIDED(1), ARRAY(2));                                                                      \
    }                                                                                                        \
    void FORTRAN_NAME(name)(const char *uplo, const int *n, const p##_scalar *alpha, const void *x,          \
                            const int *incx, const void *y, const int *incy, void *ap) {                     \
        run_##name(FROM_FORTRAN(name), CLM_COL_MAJOR, UPLO(uplo), *n, *alpha, x, *incx, y, *incy, ap);       \
    }                                                                                                        \
    void CBLAS_NAME(name)(clm_layout layout, clm_uplo uplo, int n, p##_cblas alpha, const void *x, int incx, \
                          const void *y, int incy, void *ap) {                                               \
        run_##name(FROM_CBLAS(name), layout, uplo, n, p##_VALUE(alpha), x, incx, y, incy, ap);               \
    }
SPR2(sspr2, s)
SPR2(dspr2, d)
SPR2(chpr2, c)
SPR2(zhpr2, z)
