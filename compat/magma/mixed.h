/* A private part of magma.c: the routines that work in two precisions. */

#define DEFINE_REFINEMENT(name)                                                                              \
    int magma_##name##_gpu(magma_uplo_t uplo, int n, int nrhs, MATRIX(a), MATRIX(b), MATRIX(x),              \
                           MAGMA_ARRAY(workd), MAGMA_ARRAY(works), int *iterations, magma_queue_t queue,     \
                           int *info) {                                                                      \
        (void)workd, (void)workd_offset, (void)works, (void)works_offset;                                    \
        SOLVER(0, NULL, uplo, n, nrhs, OF_MATRIX(a), OF_MATRIX(b), OF_MATRIX(x), workd, workd_offset, works, \
               works_offset, iterations);                                                                    \
        STEP(it, clm_##name, CLM_COL_MAJOR, UPLO, n, nrhs, OF_MATRIX(a), OF_MATRIX(b), OF_MATRIX(x),         \
             iterations, INFO(it));                                                                          \
        return end_solver(&it, 0, NULL, info);                                                               \
    }
DEFINE_REFINEMENT(dsposv)
DEFINE_REFINEMENT(zcposv)

/* LAPACK looks for overflow in each part, so the result is searched as a real matrix. */
static int convert(call *c, clm_type from, clm_type to, int m, int n, MATRIX(a), MATRIX(b)) {
    const clm_int parts = to == CLM_COMPLEX_FLOAT ? 2 : 1;
    float largest = 0;
    cl_mem norm = temporary(c, 1, 1, sizeof largest);
    STEP(*c, clm_convert, from, to, CLM_COL_MAJOR, m, n, OF_MATRIX(a), OF_MATRIX(b));
    if (to == CLM_DOUBLE || to == CLM_COMPLEX_DOUBLE)
        return 0;
    STEP(*c, clm_slange, CLM_COL_MAJOR, CLM_MAX_NORM, parts * m, n, b, (size_t)parts * b_offset, parts * ldb,
         norm, 0);
    DOWNLOAD_VECTOR(c, 1, norm, &largest);
    return isinf(largest) != 0;
}

static void end_conversion(call *c, int has_overflowed, int *info) {
    end_with_event(c, NULL);
    if (info)
        *info = c->code ? c->code : has_overflowed;
}

#define DEFINE_CONVERSION(name, from, to)                                                                    \
    void magmablas_##name(int m, int n, MATRIX(a), MATRIX(b), magma_queue_t queue, int *info) {              \
        call it = begin(__func__, queue, TEXT_OF(m, n, a, a_offset, lda, b, b_offset, ldb));                 \
        end_conversion(&it, convert(&it, from, to, m, n, OF_MATRIX(a), OF_MATRIX(b)), info);                 \
    }
DEFINE_CONVERSION(dlag2s, CLM_DOUBLE, CLM_FLOAT)
DEFINE_CONVERSION(slag2d, CLM_FLOAT, CLM_DOUBLE)
DEFINE_CONVERSION(zlag2c, CLM_COMPLEX_DOUBLE, CLM_COMPLEX_FLOAT)
DEFINE_CONVERSION(clag2z, CLM_COMPLEX_FLOAT, CLM_COMPLEX_DOUBLE)

#define DEFINE_TRIANGLE_CONVERSION(p, q, from, to)                                                           \
    void magmablas_##p##lat2##q(magma_uplo_t uplo, int n, MATRIX(a), MATRIX(b), magma_queue_t queue,         \
                                int *info) {                                                                 \
        call it = begin(__func__, queue, TEXT_OF(uplo, n, a, a_offset, lda, b, b_offset, ldb));              \
        cl_mem wide = p##_triangle_of(&it, uplo, n, OF_MATRIX(a)),                                           \
               narrow = temporary(&it, n, n, sizeof(q##_element));                                           \
        const int has_overflowed = convert(&it, from, to, n, n, PACKED(wide, n), PACKED(narrow, n));         \
        STEP(it, clm_##q##lacpy, CLM_COL_MAJOR, UPLO, n, n, PACKED(narrow, n), OF_MATRIX(b));                \
        end_conversion(&it, has_overflowed, info);                                                           \
    }
DEFINE_TRIANGLE_CONVERSION(d, s, CLM_DOUBLE, CLM_FLOAT)
DEFINE_TRIANGLE_CONVERSION(z, c, CLM_COMPLEX_DOUBLE, CLM_COMPLEX_FLOAT)
