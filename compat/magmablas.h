/* clMAGMA's helpers for matrices, and its untyped transfers. magma.h includes this. */

#ifndef MAGMABLAS_H
#define MAGMABLAS_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* laswp and laswp2 take a row-major matrix, and laswpx one whose element (i, j) is at i ldx + j ldy. */
#define MAGMA_DECLARE_HELPERS(p, T, R, ung, unm, he)                                                         \
    void magmablas_##p##lacpy(magma_uplo_t uplo, magma_int_t m, magma_int_t n, MAGMA_MATRIX(a),              \
                              MAGMA_MATRIX(b), magma_queue_t queue);                                         \
    void magmablas_##p##laset(magma_uplo_t uplo, magma_int_t m, magma_int_t n, T off_diagonal, T diagonal,   \
                              MAGMA_MATRIX(a), magma_queue_t queue);                                         \
    void magmablas_##p##swap(magma_int_t n, MAGMA_ARRAY(x), magma_int_t incx, MAGMA_ARRAY(y),                \
                             magma_int_t incy, magma_queue_t queue);                                         \
    void magmablas_##p##transpose(magma_int_t m, magma_int_t n, MAGMA_MATRIX(a), MAGMA_MATRIX(b),            \
                                  magma_queue_t queue);                                                      \
    void magmablas_##p##transpose_inplace(magma_int_t n, MAGMA_MATRIX(a), magma_queue_t queue);              \
    magma_int_t magmablas_##p##gemm_reduce(magma_int_t m, magma_int_t n, magma_int_t k, T alpha,             \
                                           MAGMA_MATRIX(a), MAGMA_MATRIX(b), T beta, MAGMA_MATRIX(c),        \
                                           magma_queue_t queue);                                             \
    void magmablas_##p##laswp(magma_int_t n, MAGMA_MATRIX(a), magma_int_t k1, magma_int_t k2,                \
                              const magma_int_t *ipiv, magma_int_t incx, magma_queue_t queue);               \
    void magmablas_##p##laswp2(magma_int_t n, MAGMA_MATRIX(a), magma_int_t k1, magma_int_t k2,               \
                               MAGMA_ARRAY(ipiv), magma_int_t incx, magma_queue_t queue);                    \
    void magmablas_##p##laswpx(magma_int_t n, MAGMA_ARRAY(a), magma_int_t ldx, magma_int_t ldy,              \
                               magma_int_t k1, magma_int_t k2, const magma_int_t *ipiv, magma_int_t incx,    \
                               magma_queue_t queue);                                                         \
    R magmablas_##p##lan##he(magma_norm_t norm, magma_uplo_t uplo, magma_int_t n, MAGMA_MATRIX(a),           \
                             MAGMA_ARRAY(work), magma_queue_t queue);                                        \
    magma_int_t magma_##p##nan_inf(magma_uplo_t uplo, magma_int_t m, magma_int_t n, const T *a,              \
                                   magma_int_t lda, magma_int_t *nans, magma_int_t *infinities);             \
    magma_int_t magma_##p##nan_inf_gpu(magma_uplo_t uplo, magma_int_t m, magma_int_t n, MAGMA_MATRIX(a),     \
                                       magma_int_t *nans, magma_int_t *infinities, magma_queue_t queue);     \
    void magma_##p##print(magma_int_t m, magma_int_t n, const T *a, magma_int_t lda);                        \
    void magma_##p##print_gpu(magma_int_t m, magma_int_t n, MAGMA_MATRIX(a), magma_queue_t queue);
MAGMA_FOR_REAL_TYPES(MAGMA_DECLARE_HELPERS)
MAGMA_FOR_COMPLEX_TYPES(MAGMA_DECLARE_HELPERS)

/* Between double and single precision. *info is 1 if an element of B is infinite. */
void magmablas_dlag2s(magma_int_t m, magma_int_t n, MAGMA_MATRIX(a), MAGMA_MATRIX(b), magma_queue_t queue,
                      magma_int_t *info);
void magmablas_slag2d(magma_int_t m, magma_int_t n, MAGMA_MATRIX(a), MAGMA_MATRIX(b), magma_queue_t queue,
                      magma_int_t *info);
void magmablas_zlag2c(magma_int_t m, magma_int_t n, MAGMA_MATRIX(a), MAGMA_MATRIX(b), magma_queue_t queue,
                      magma_int_t *info);
void magmablas_clag2z(magma_int_t m, magma_int_t n, MAGMA_MATRIX(a), MAGMA_MATRIX(b), magma_queue_t queue,
                      magma_int_t *info);
void magmablas_dlat2s(magma_uplo_t uplo, magma_int_t n, MAGMA_MATRIX(a), MAGMA_MATRIX(b), magma_queue_t queue,
                      magma_int_t *info);
void magmablas_zlat2c(magma_uplo_t uplo, magma_int_t n, MAGMA_MATRIX(a), MAGMA_MATRIX(b), magma_queue_t queue,
                      magma_int_t *info);

/* `size` is that of an element in bytes, and must be even. */
#define MAGMA_DECLARE_TRANSFER(name, ...)                                                                    \
    void name(__VA_ARGS__, magma_queue_t queue);                                                             \
    void name##_async(__VA_ARGS__, magma_queue_t queue, magma_event_t *event);
MAGMA_DECLARE_TRANSFER(magma_setvector, magma_int_t n, magma_int_t size, const void *x, magma_int_t incx,
                       MAGMA_ARRAY(y), magma_int_t incy)
MAGMA_DECLARE_TRANSFER(magma_getvector, magma_int_t n, magma_int_t size, MAGMA_ARRAY(x), magma_int_t incx,
                       void *y, magma_int_t incy)
MAGMA_DECLARE_TRANSFER(magma_copyvector, magma_int_t n, magma_int_t size, MAGMA_ARRAY(x), magma_int_t incx,
                       MAGMA_ARRAY(y), magma_int_t incy)
MAGMA_DECLARE_TRANSFER(magma_setmatrix, magma_int_t m, magma_int_t n, magma_int_t size, const void *a,
                       magma_int_t lda, MAGMA_MATRIX(b))
MAGMA_DECLARE_TRANSFER(magma_getmatrix, magma_int_t m, magma_int_t n, magma_int_t size, MAGMA_MATRIX(a),
                       void *b, magma_int_t ldb)
MAGMA_DECLARE_TRANSFER(magma_copymatrix, magma_int_t m, magma_int_t n, magma_int_t size, MAGMA_MATRIX(a),
                       MAGMA_MATRIX(b))

#ifdef __cplusplus
}
#endif

#endif
