/* A private part of magma.c, for each type: the magmablas_ helpers, and looking at a matrix. */

void MAGMABLAS(lacpy)(magma_uplo_t uplo, int m, int n, MATRIX(a), MATRIX(b), magma_queue_t queue) {
    ON_MATRICES(CLM(lacpy), UPLO, m, n, OF_MATRIX(a), OF_MATRIX(b));
    end_with_event(&it, NULL);
}

void MAGMABLAS(laset)(magma_uplo_t uplo, int m, int n, ELEMENT off_diagonal, ELEMENT diagonal, MATRIX(a),
                      magma_queue_t queue) {
    ON_MATRICES(CLM(laset), UPLO, m, n, SCALAR(off_diagonal), SCALAR(diagonal), OF_MATRIX(a));
    end_with_event(&it, NULL);
}

void MAGMABLAS(swap)(int n, VECTOR(x), VECTOR(y), magma_queue_t queue) {
    MAGMA(swap)(n, OF_VECTOR(x), OF_VECTOR(y), queue);
}

void MAGMABLAS(transpose)(int m, int n, MATRIX(a), MATRIX(b), magma_queue_t queue) {
    call it = begin(__func__, queue, TEXT_OF(m, n, a, a_offset, lda, b, b_offset, ldb));
    STEP(it, CLM(omatcopy), CLM_COL_MAJOR, CLM_TRANS, m, n, NUMBER(1), OF_MATRIX(a), OF_MATRIX(b));
    end_with_event(&it, NULL);
}

/* The copy is the call's own, since the matrix may be larger than scratch memory. */
void MAGMABLAS(transpose_inplace)(int n, MATRIX(a), magma_queue_t queue) {
    call it = begin(__func__, queue, TEXT_OF(n, a, a_offset, lda));
    REQUIRE_SIZE(&it, n);
    cl_mem copy = temporary(&it, n, n, sizeof(ELEMENT));
    STEP(it, CLM(omatcopy), CLM_COL_MAJOR, CLM_TRANS, n, n, NUMBER(1), OF_MATRIX(a), PACKED(copy, n));
    STEP(it, CLM(copy_matrix), CLM_COL_MAJOR, n, n, PACKED(copy, n), OF_MATRIX(a));
    end_with_event(&it, NULL);
}

/* C = alpha A^H B + beta C. */
int MAGMABLAS(gemm_reduce)(int m, int n, int k, ELEMENT alpha, MATRIX(a), MATRIX(b), ELEMENT beta, MATRIX(c),
                           magma_queue_t queue) {
    call it = begin(__func__, queue,
                    TEXT_OF(m, n, k, alpha, a, a_offset, lda, b, b_offset, ldb, beta, c, c_offset, ldc));
    STEP(it, CLM(gemm), CLM_COL_MAJOR, CLM_CONJ_TRANS, CLM_NO_TRANS, m, n, k, SCALAR(alpha), OF_MATRIX(a),
         OF_MATRIX(b), SCALAR(beta), OF_MATRIX(c));
    end_with_event(&it, NULL);
    return it.code;
}

/* Row k goes with ipiv[(k - 1) incx], which is not where LAPACK looks unless k1 or incx is 1. */
void MAGMABLAS(laswp2)(int n, MATRIX(a), int k1, int k2, MAGMA_ARRAY(ipiv), int incx, magma_queue_t queue) {
    call it = begin(__func__, queue, TEXT_OF(n, a, a_offset, lda, k1, k2, ipiv, ipiv_offset, incx));
    REQUIRE(&it, k1 > 0, k1, "is not positive"), REQUIRE(&it, incx > 0, incx, "is not positive");
    STEP(it, CLM(laswp), CLM_ROW_MAJOR, n, OF_MATRIX(a), k1, k2, ipiv,
         ipiv_offset + (size_t)(k1 - 1) * (size_t)(incx - 1), incx);
    end_with_event(&it, NULL);
}

void MAGMABLAS(laswpx)(int n, MAGMA_ARRAY(a), int ldx, int ldy, int k1, int k2, const int *ipiv, int incx,
                       magma_queue_t queue) {
    call it = begin(__func__, queue, TEXT_OF(n, a, a_offset, ldx, ldy, k1, k2, ipiv, incx));
    REQUIRE(&it, k1 > 0, k1, "is not positive"), REQUIRE(&it, incx > 0, incx, "is not positive");
    if (REQUIRE_VECTOR(&it, k2, ipiv) && (ldx == 1 || ldy == 1)) {
        cl_mem pivots = upload(&it, 1, k2, ipiv, incx, sizeof *ipiv);
        const int by_rows = ldy == 1 && ldx >= n;
        STEP(it, CLM(laswp), by_rows ? CLM_ROW_MAJOR : CLM_COL_MAJOR, n, a, a_offset, by_rows ? ldx : ldy, k1,
             k2, pivots, 0, 1);
    } else {
        for (clm_int row = k1 - 1; row < k2 && !it.code; row++)
            if (ipiv[row * incx] != row + 1)
                STEP(it, CLM(swap), n, a, a_offset + (size_t)(row * ldx), ldy, a,
                     a_offset + (size_t)(ipiv[row * incx] - 1) * (size_t)ldx, ldy);
    }
    end_with_event(&it, NULL);
}

void MAGMABLAS(laswp)(int n, MATRIX(a), int k1, int k2, const int *ipiv, int incx, magma_queue_t queue) {
    MAGMABLAS(laswpx)(n, OF_MATRIX(a), 1, k1, k2, ipiv, incx, queue);
}

/* Returns the negative code of a failure. */
REAL MAGMABLAS(EITHER(lansy, lanhe))(magma_norm_t norm, magma_uplo_t uplo, int n, MATRIX(a),
                                     MAGMA_ARRAY(work), magma_queue_t queue) {
    (void)work, (void)work_offset;
    call it = begin(__func__, queue, TEXT_OF(norm, uplo, n, a, a_offset, lda));
    REAL value = 0;
    cl_mem whole = PRIVATE(triangle_of)(&it, uplo, n, OF_MATRIX(a)),
           result = temporary(&it, 1, 1, sizeof value);
    STEP(it, CLM(omatcopy), CLM_COL_MAJOR, CLM_CONJ_TRANS, n, n, NUMBER(1), OF_MATRIX(a), PACKED(whole, n));
    STEP(it, CLM(lacpy), CLM_COL_MAJOR, UPLO, n, n, OF_MATRIX(a), PACKED(whole, n));
#if PARTS == 2
    STEP(it, JOIN(clm_, REAL_LETTER, fill), n, 0, whole, 1, 2 * ((clm_int)n + 1));
#endif
    STEP(it, CLM(lange), CLM_COL_MAJOR, (clm_norm)norm, n, n, PACKED(whole, n), result, 0);
    DOWNLOAD_VECTOR(&it, 1, result, &value);
    return end(&it) ? (REAL)it.code : value;
}

/* An element with both counts as NaN. Returns the sum of the counts. */
int MAGMA(nan_inf)(magma_uplo_t uplo, int m, int n, const ELEMENT *a, int lda, int *nans, int *infinities) {
    call it = unqueued(__func__, TEXT_OF(uplo, m, n, a, lda));
    int counts[3] = {0, 0, 0};
    REQUIRE_MATRIX(&it, m, n, a);
    for (int j = 0; j < n && !it.code; j++)
        for (int i = uplo == MagmaLower ? j : 0; i < (uplo == MagmaUpper ? lesser(m, j + 1) : m); i++) {
            const REAL *parts = (const REAL *)(a + i + (size_t)j * (size_t)lda);
            counts[isnan(parts[0]) || isnan(parts[PARTS - 1])   ? 1
                   : isinf(parts[0]) || isinf(parts[PARTS - 1]) ? 2
                                                                : 0]++;
        }
    if (nans)
        *nans = counts[1];
    if (infinities)
        *infinities = counts[2];
    return end(&it) ? it.code : counts[1] + counts[2];
}

/* As Matlab reads it. */
void MAGMA(print)(int m, int n, const ELEMENT *a, int lda) {
    call it = unqueued(__func__, TEXT_OF(m, n, a, lda));
    if (REQUIRE_MATRIX(&it, m, n, a)) {
        printf(m == 1 ? "[ " : "[\n");
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < n; j++) {
                const REAL *parts = (const REAL *)(a + i + (size_t)j * (size_t)lda);
                printf(" %8.4f", parts[0]);
                if (PARTS == 2)
                    printf("%+.4fi", parts[PARTS - 1]);
            }
            printf(m == 1 ? " " : "\n");
        }
        printf("];\n");
    }
    end(&it);
}

/* Ends the call. Returns a packed copy for the caller to free, or NULL after a failure. */
static ELEMENT *PRIVATE(fetch)(call *c, int m, int n, MATRIX(a)) {
    ELEMENT *copy = NULL;
    if (!c->code)
        c->code = MAGMA(malloc_cpu)(&copy, (size_t)at_least(0, m) * (size_t)at_least(0, n));
    STEP(*c, CLM(get_matrix), CLM_COL_MAJOR, m, n, OF_MATRIX(a), (PRIVATE(scalar) *)copy, at_least(1, m));
    if (!end(c))
        return copy;
    magma_free_cpu(copy);
    return NULL;
}

int MAGMA(nan_inf_gpu)(magma_uplo_t uplo, int m, int n, MATRIX(a), int *nans, int *infinities,
                       magma_queue_t queue) {
    call it = begin(__func__, queue, TEXT_OF(uplo, m, n, a, a_offset, lda));
    ELEMENT *copy = PRIVATE(fetch)(&it, m, n, OF_MATRIX(a));
    const int count = copy ? MAGMA(nan_inf)(uplo, m, n, copy, at_least(1, m), nans, infinities) : it.code;
    magma_free_cpu(copy);
    return count;
}

void MAGMA(print_gpu)(int m, int n, MATRIX(a), magma_queue_t queue) {
    call it = begin(__func__, queue, TEXT_OF(m, n, a, a_offset, lda));
    ELEMENT *copy = PRIVATE(fetch)(&it, m, n, OF_MATRIX(a));
    if (copy)
        MAGMA(print)(m, n, copy, at_least(1, m));
    magma_free_cpu(copy);
}
