/* A private part of magma.c: transfers of elements of any even size. A vector is a matrix of one row. */

static clm_int words_in(call *c, int size) {
    return REQUIRE(c, size > 0 && size % WORD_BYTES == 0, size, "is not a positive, even number of bytes")
               ? size / WORD_BYTES
               : 1;
}

#define MOVE(function, rows, from, to, ...)                                                                  \
    call it = begin(__func__, queue, TEXT_OF(__VA_ARGS__));                                                  \
    const clm_int words = words_in(&it, size);                                                               \
    STEP(it, function, CLM_COL_MAJOR, words *(rows), n, UNWRAP from, UNWRAP to)
#define UNWRAP(...) __VA_ARGS__
#define FROM_HOST(a, step) ((const cl_half *)(a), words * (step))
#define TO_HOST(a, step) ((cl_half *)(a), words * (step))
#define ON_DEVICE(a, step) (a, (size_t)words * a##_offset, words * (step))

DEFINE_TRANSFER(magma_setvector,
                MOVE(clm_hset_matrix_async, 1, FROM_HOST(x, incx), ON_DEVICE(y, incy), n, size), int n,
                int size, const void *x, int incx, VECTOR(y))
DEFINE_TRANSFER(magma_getvector,
                MOVE(clm_hget_matrix_async, 1, ON_DEVICE(x, incx), TO_HOST(y, incy), n, size), int n,
                int size, VECTOR(x), void *y, int incy)
DEFINE_TRANSFER(magma_copyvector, MOVE(clm_hcopy_matrix, 1, ON_DEVICE(x, incx), ON_DEVICE(y, incy), n, size),
                int n, int size, VECTOR(x), VECTOR(y))
DEFINE_TRANSFER(magma_setmatrix,
                MOVE(clm_hset_matrix_async, m, FROM_HOST(a, lda), ON_DEVICE(b, ldb), m, n, size, a, lda,
                     OF_MATRIX(b)),
                int m, int n, int size, const void *a, int lda, MATRIX(b))
DEFINE_TRANSFER(magma_getmatrix,
                MOVE(clm_hget_matrix_async, m, ON_DEVICE(a, lda), TO_HOST(b, ldb), m, n, size, OF_MATRIX(a),
                     b, ldb),
                int m, int n, int size, MATRIX(a), void *b, int ldb)
DEFINE_TRANSFER(magma_copymatrix,
                MOVE(clm_hcopy_matrix, m, ON_DEVICE(a, lda), ON_DEVICE(b, ldb), m, n, size, OF_MATRIX(a),
                     OF_MATRIX(b)),
                int m, int n, int size, MATRIX(a), MATRIX(b))
