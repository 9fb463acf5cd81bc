/* A private part of magma.c: the routines that only forward their arguments. */

#define scalar_s(value) (value)
#define scalar_d(value) (value)

static clm_complex_float scalar_c(magmaFloatComplex value) {
    const clm_complex_float same = {value.x, value.y};
    return same;
}

static clm_complex_double scalar_z(magmaDoubleComplex value) {
    const clm_complex_double same = {value.x, value.y};
    return same;
}

/* Parameters, and the arguments that pass them on. */
#define VECTOR(x) cl_mem x, size_t x##_offset, magma_int_t inc##x
#define MATRIX(a) cl_mem a, size_t a##_offset, magma_int_t ld##a
#define OF_VECTOR(x) x, x##_offset, inc##x
#define OF_MATRIX(a) a, a##_offset, ld##a
#define TRANS (clm_transpose) trans
#define UPLO (clm_uplo) uplo
#define DIAG (clm_diag) diag
#define SIDE (clm_side) side
#define PIVOTS(call) (call).results, 1
#define INFO(call) (call).results, 0

#define TEXT_OF(...) #__VA_ARGS__
#define ON_VECTORS(function, ...)                                                                            \
    call it = begin(__func__, queue, TEXT_OF(__VA_ARGS__));                                                  \
    STEP(it, function, __VA_ARGS__)
#define ON_MATRICES(function, ...)                                                                           \
    call it = begin(__func__, queue, TEXT_OF(__VA_ARGS__));                                                  \
    STEP(it, function, CLM_COL_MAJOR, __VA_ARGS__)
#define SOLVER(pivot_count, pivots, ...)                                                                     \
    call it = begin_solver(__func__, queue, TEXT_OF(__VA_ARGS__), pivot_count, pivots)

#define DEFINE_TRANSFER(name, forward, ...)                                                                  \
    void name(__VA_ARGS__, magma_queue_t queue) {                                                            \
        forward;                                                                                             \
        end_blocking(&it);                                                                                   \
    }                                                                                                        \
    void name##_async(__VA_ARGS__, magma_queue_t queue, magma_event_t *event) {                              \
        forward;                                                                                             \
        end_with_event(&it, event);                                                                          \
    }

#define DEFINE_BLAS(name, forward, ...)                                                                      \
    void name(__VA_ARGS__, magma_queue_t queue) {                                                            \
        forward;                                                                                             \
        end_with_event(&it, NULL);                                                                           \
    }

/* T is clMAGMA's name for the type, and E the library's. */
#define DEFINE_TRANSFERS(p, T, E)                                                                            \
    DEFINE_TRANSFER(magma_##p##setvector,                                                                    \
                    ON_VECTORS(clm_##p##set_vector_async, n, (const E *)x, incx, OF_VECTOR(y)), int n,       \
                    const T *x, int incx, VECTOR(y))                                                         \
    DEFINE_TRANSFER(magma_##p##getvector,                                                                    \
                    ON_VECTORS(clm_##p##get_vector_async, n, OF_VECTOR(x), (E *)y, incy), int n, VECTOR(x),  \
                    T *y, int incy)                                                                          \
    DEFINE_TRANSFER(magma_##p##copyvector, ON_VECTORS(clm_##p##copy_vector, n, OF_VECTOR(x), OF_VECTOR(y)),  \
                    int n, VECTOR(x), VECTOR(y))                                                             \
    DEFINE_TRANSFER(magma_##p##setmatrix,                                                                    \
                    ON_MATRICES(clm_##p##set_matrix_async, m, n, (const E *)a, lda, OF_MATRIX(b)), int m,    \
                    int n, const T *a, int lda, MATRIX(b))                                                   \
    DEFINE_TRANSFER(magma_##p##getmatrix,                                                                    \
                    ON_MATRICES(clm_##p##get_matrix_async, m, n, OF_MATRIX(a), (E *)b, ldb), int m, int n,   \
                    MATRIX(a), T *b, int ldb)                                                                \
    DEFINE_TRANSFER(magma_##p##copymatrix,                                                                   \
                    ON_MATRICES(clm_##p##copy_matrix, m, n, OF_MATRIX(a), OF_MATRIX(b)), int m, int n,       \
                    MATRIX(a), MATRIX(b))

#define DEFINE_PAIR(name)                                                                                    \
    DEFINE_BLAS(magma_##name, ON_VECTORS(clm_##name, n, OF_VECTOR(x), OF_VECTOR(y)), int n, VECTOR(x),       \
                VECTOR(y))

/* From here on, p and q are the letters of alpha's and beta's types, T and U. */
#define DEFINE_SCAL(name, p, T)                                                                              \
    DEFINE_BLAS(magma_##name, ON_VECTORS(clm_##name, n, scalar_##p(alpha), OF_VECTOR(x)), int n, T alpha,    \
                VECTOR(x))

#define DEFINE_SYMV(name, p, T)                                                                              \
    DEFINE_BLAS(magma_##name,                                                                                \
                ON_MATRICES(clm_##name, UPLO, n, scalar_##p(alpha), OF_MATRIX(a), OF_VECTOR(x),              \
                            scalar_##p(beta), OF_VECTOR(y)),                                                 \
                magma_uplo_t uplo, int n, T alpha, MATRIX(a), VECTOR(x), T beta, VECTOR(y))

#define DEFINE_SYMM(name, p, T)                                                                              \
    DEFINE_BLAS(magma_##name,                                                                                \
                ON_MATRICES(clm_##name, SIDE, UPLO, m, n, scalar_##p(alpha), OF_MATRIX(a), OF_MATRIX(b),     \
                            scalar_##p(beta), OF_MATRIX(c)),                                                 \
                magma_side_t side, magma_uplo_t uplo, int m, int n, T alpha, MATRIX(a), MATRIX(b), T beta,   \
                MATRIX(c))

#define DEFINE_SYRK(name, p, T)                                                                              \
    DEFINE_BLAS(magma_##name,                                                                                \
                ON_MATRICES(clm_##name, UPLO, TRANS, n, k, scalar_##p(alpha), OF_MATRIX(a),                  \
                            scalar_##p(beta), OF_MATRIX(c)),                                                 \
                magma_uplo_t uplo, magma_trans_t trans, int n, int k, T alpha, MATRIX(a), T beta, MATRIX(c))

#define DEFINE_SYR2K(name, p, T, q, U)                                                                       \
    DEFINE_BLAS(magma_##name,                                                                                \
                ON_MATRICES(clm_##name, UPLO, TRANS, n, k, scalar_##p(alpha), OF_MATRIX(a), OF_MATRIX(b),    \
                            scalar_##q(beta), OF_MATRIX(c)),                                                 \
                magma_uplo_t uplo, magma_trans_t trans, int n, int k, T alpha, MATRIX(a), MATRIX(b), U beta, \
                MATRIX(c))

#define DEFINE_TRMM(name, p, T)                                                                              \
    DEFINE_BLAS(magma_##name,                                                                                \
                ON_MATRICES(clm_##name, SIDE, UPLO, TRANS, DIAG, m, n, scalar_##p(alpha), OF_MATRIX(a),      \
                            OF_MATRIX(b)),                                                                   \
                magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, int m, int n,  \
                T alpha, MATRIX(a), MATRIX(b))

#define DEFINE_OTHER_BLAS(p, T)                                                                              \
    magma_int_t magma_i##p##amax(int n, VECTOR(x), magma_queue_t queue) {                                    \
        call it = begin(__func__, queue, TEXT_OF(n, x, x_offset, incx));                                     \
        STEP(it, clm_lalloc, 1, &it.results);                                                                \
        STEP(it, clm_i##p##amax, n, OF_VECTOR(x), it.results, 0);                                            \
        return end_with_index(&it, n > 0 && incx > 0);                                                       \
    }                                                                                                        \
    DEFINE_BLAS(magma_##p##gemv,                                                                             \
                ON_MATRICES(clm_##p##gemv, TRANS, m, n, scalar_##p(alpha), OF_MATRIX(a), OF_VECTOR(x),       \
                            scalar_##p(beta), OF_VECTOR(y)),                                                 \
                magma_trans_t trans, int m, int n, T alpha, MATRIX(a), VECTOR(x), T beta, VECTOR(y))         \
    DEFINE_BLAS(magma_##p##trsv,                                                                             \
                ON_MATRICES(clm_##p##trsv, UPLO, TRANS, DIAG, n, OF_MATRIX(a), OF_VECTOR(x)),                \
                magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, int n, MATRIX(a), VECTOR(x))      \
    DEFINE_BLAS(magma_##p##gemm,                                                                             \
                ON_MATRICES(clm_##p##gemm, (clm_transpose)trans_a, (clm_transpose)trans_b, m, n, k,          \
                            scalar_##p(alpha), OF_MATRIX(a), OF_MATRIX(b), scalar_##p(beta), OF_MATRIX(c)),  \
                magma_trans_t trans_a, magma_trans_t trans_b, int m, int n, int k, T alpha, MATRIX(a),       \
                MATRIX(b), T beta, MATRIX(c))

#define DEFINE_LU(p)                                                                                         \
    magma_int_t magma_##p##getrf_gpu(int m, int n, MATRIX(a), int *ipiv, magma_queue_t queue, int *info) {   \
        SOLVER(m < n ? m : n, ipiv, m, n, OF_MATRIX(a), ipiv);                                               \
        STEP(it, clm_##p##getrf, CLM_COL_MAJOR, m, n, OF_MATRIX(a), PIVOTS(it), INFO(it));                   \
        return end_solver(&it, m < n ? m : n, ipiv, info);                                                   \
    }                                                                                                        \
    magma_int_t magma_##p##getrs_gpu(magma_trans_t trans, int n, int nrhs, MATRIX(a), const int *ipiv,       \
                                     MATRIX(b), magma_queue_t queue, int *info) {                            \
        SOLVER(n, ipiv, trans, n, nrhs, OF_MATRIX(a), ipiv, OF_MATRIX(b));                                   \
        upload_pivots(&it, n, ipiv);                                                                         \
        STEP(it, clm_##p##getrs, CLM_COL_MAJOR, TRANS, n, nrhs, OF_MATRIX(a), PIVOTS(it), OF_MATRIX(b));     \
        return end_solver(&it, 0, NULL, info);                                                               \
    }                                                                                                        \
    magma_int_t magma_##p##gesv_gpu(int n, int nrhs, MATRIX(a), int *ipiv, MATRIX(b), magma_queue_t queue,   \
                                    int *info) {                                                             \
        SOLVER(n, ipiv, n, nrhs, OF_MATRIX(a), ipiv, OF_MATRIX(b));                                          \
        STEP(it, clm_##p##gesv, CLM_COL_MAJOR, n, nrhs, OF_MATRIX(a), PIVOTS(it), OF_MATRIX(b), INFO(it));   \
        return end_solver(&it, n, ipiv, info);                                                               \
    }

#define DEFINE_CHOLESKY(p)                                                                                   \
    magma_int_t magma_##p##potrf_gpu(magma_uplo_t uplo, int n, MATRIX(a), magma_queue_t queue, int *info) {  \
        SOLVER(0, NULL, uplo, n, OF_MATRIX(a));                                                              \
        STEP(it, clm_##p##potrf, CLM_COL_MAJOR, UPLO, n, OF_MATRIX(a), INFO(it));                            \
        return end_solver(&it, 0, NULL, info);                                                               \
    }                                                                                                        \
    magma_int_t magma_##p##potrs_gpu(magma_uplo_t uplo, int n, int nrhs, MATRIX(a), MATRIX(b),               \
                                     magma_queue_t queue, int *info) {                                       \
        SOLVER(0, NULL, uplo, n, nrhs, OF_MATRIX(a), OF_MATRIX(b));                                          \
        STEP(it, clm_##p##potrs, CLM_COL_MAJOR, UPLO, n, nrhs, OF_MATRIX(a), OF_MATRIX(b));                  \
        return end_solver(&it, 0, NULL, info);                                                               \
    }                                                                                                        \
    magma_int_t magma_##p##posv_gpu(magma_uplo_t uplo, int n, int nrhs, MATRIX(a), MATRIX(b),                \
                                    magma_queue_t queue, int *info) {                                        \
        SOLVER(0, NULL, uplo, n, nrhs, OF_MATRIX(a), OF_MATRIX(b));                                          \
        STEP(it, clm_##p##posv, CLM_COL_MAJOR, UPLO, n, nrhs, OF_MATRIX(a), OF_MATRIX(b), INFO(it));         \
        return end_solver(&it, 0, NULL, info);                                                               \
    }

/* clang-format off */
#define DEFINE_FOR_ANY_TYPE(p, T, E) \
    DEFINE_MALLOC(p, T) DEFINE_TRANSFERS(p, T, E) \
    DEFINE_PAIR(p##copy) DEFINE_PAIR(p##swap) DEFINE_SCAL(p##scal, p, T) DEFINE_OTHER_BLAS(p, T) \
    DEFINE_SYMM(p##symm, p, T) DEFINE_SYRK(p##syrk, p, T) DEFINE_SYR2K(p##syr2k, p, T, p, T) \
    DEFINE_TRMM(p##trmm, p, T) DEFINE_TRMM(p##trsm, p, T) DEFINE_LU(p) DEFINE_CHOLESKY(p)

#define DEFINE_FOR_COMPLEX_TYPE(p, T, q, U) \
    DEFINE_SCAL(p##q##scal, q, U) DEFINE_SYMV(p##hemv, p, T) DEFINE_SYMM(p##hemm, p, T) \
    DEFINE_SYRK(p##herk, q, U) DEFINE_SYR2K(p##her2k, p, T, q, U)
/* clang-format on */

DEFINE_MALLOC(i, magma_int_t)
DEFINE_FOR_ANY_TYPE(s, float, float)
DEFINE_FOR_ANY_TYPE(d, double, double)
DEFINE_FOR_ANY_TYPE(c, magmaFloatComplex, clm_complex_float)
DEFINE_FOR_ANY_TYPE(z, magmaDoubleComplex, clm_complex_double)
DEFINE_SYMV(ssymv, s, float)
DEFINE_SYMV(dsymv, d, double)
DEFINE_FOR_COMPLEX_TYPE(c, magmaFloatComplex, s, float)
DEFINE_FOR_COMPLEX_TYPE(z, magmaDoubleComplex, d, double)
