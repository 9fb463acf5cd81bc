/* The public LU and Cholesky functions. Each list of parameters is written once, for the plain and the
 * batched form. */

/* Of the text in IF_BATCHED(...), the batched form keeps all and the plain form nothing. */
#define CLMI_KEEP(...) __VA_ARGS__
#define CLMI_DROP(...)

#define CLMI_ABSENT                                                                                          \
    { NULL, 0, 0, 0 }
#define CLMI_STRIDED_PARAMETERS(a, IF_BATCHED) CLMI_MATRIX_PARAMETERS(a) IF_BATCHED(, clm_int stride_##a)
#define CLMI_STRIDED(a, IF_BATCHED)                                                                          \
    { a, a##_offset, ld##a, IF_BATCHED(stride_##a +) 0 }
#define CLMI_IPIV_PARAMETERS(IF_BATCHED) cl_mem ipiv, size_t ipiv_offset IF_BATCHED(, clm_int stride_ipiv)
#define CLMI_IPIV(IF_BATCHED)                                                                                \
    { ipiv, ipiv_offset, 0, IF_BATCHED(stride_ipiv +) 0 }
#define CLMI_INFO                                                                                            \
    { info, info_offset, 0, 0 }

/* A function's body. The arrays are A, ipiv, B and info. */
#define CLMI_FORWARD_LAPACK(type, IF_BATCHED, steps, option, m, n, nrhs, ...)                                \
    const clmi_lapack_call call = {steps,      layout, option, m, n, nrhs, IF_BATCHED(batch_count *) 1,      \
                                   __VA_ARGS__};                                                             \
    return clmi_lapack_entry(h, __func__, type, &call)

#define CLMI_DEFINE_GETRF(name, type, IF_BATCHED)                                                            \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_int m, clm_int n,                           \
                            CLMI_STRIDED_PARAMETERS(a, IF_BATCHED), CLMI_IPIV_PARAMETERS(IF_BATCHED),        \
                            cl_mem info, size_t info_offset IF_BATCHED(, clm_int batch_count)) {             \
        CLMI_FORWARD_LAPACK(type, IF_BATCHED, CLMI_BY_LU | CLMI_FACTORS, CLM_NO_TRANS, m, n, 0,              \
                            CLMI_STRIDED(a, IF_BATCHED), CLMI_IPIV(IF_BATCHED), CLMI_ABSENT, CLMI_INFO);     \
    }

#define CLMI_DEFINE_GETRS(name, type, IF_BATCHED)                                                            \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_transpose trans, clm_int n, clm_int nrhs,   \
                            CLMI_STRIDED_PARAMETERS(a, IF_BATCHED), CLMI_IPIV_PARAMETERS(IF_BATCHED),        \
                            CLMI_STRIDED_PARAMETERS(b, IF_BATCHED) IF_BATCHED(, clm_int batch_count)) {      \
        CLMI_FORWARD_LAPACK(type, IF_BATCHED, CLMI_BY_LU | CLMI_SOLVES, trans, n, n, nrhs,                   \
                            CLMI_STRIDED(a, IF_BATCHED), CLMI_IPIV(IF_BATCHED), CLMI_STRIDED(b, IF_BATCHED), \
                            CLMI_ABSENT);                                                                    \
    }

#define CLMI_DEFINE_GESV(name, type, IF_BATCHED)                                                             \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_int n, clm_int nrhs,                        \
                            CLMI_STRIDED_PARAMETERS(a, IF_BATCHED), CLMI_IPIV_PARAMETERS(IF_BATCHED),        \
                            CLMI_STRIDED_PARAMETERS(b, IF_BATCHED), cl_mem info,                             \
                            size_t info_offset IF_BATCHED(, clm_int batch_count)) {                          \
        CLMI_FORWARD_LAPACK(type, IF_BATCHED, CLMI_BY_LU | CLMI_FACTORS | CLMI_SOLVES, CLM_NO_TRANS, n, n,   \
                            nrhs, CLMI_STRIDED(a, IF_BATCHED), CLMI_IPIV(IF_BATCHED),                        \
                            CLMI_STRIDED(b, IF_BATCHED), CLMI_INFO);                                         \
    }

#define CLMI_DEFINE_POTRF(name, type, IF_BATCHED)                                                            \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,                       \
                            CLMI_STRIDED_PARAMETERS(a, IF_BATCHED), cl_mem info,                             \
                            size_t info_offset IF_BATCHED(, clm_int batch_count)) {                          \
        CLMI_FORWARD_LAPACK(type, IF_BATCHED, CLMI_BY_CHOLESKY | CLMI_FACTORS, uplo, n, n, 0,                \
                            CLMI_STRIDED(a, IF_BATCHED), CLMI_ABSENT, CLMI_ABSENT, CLMI_INFO);               \
    }

#define CLMI_DEFINE_POTRS(name, type, IF_BATCHED)                                                            \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,         \
                            CLMI_STRIDED_PARAMETERS(a, IF_BATCHED),                                          \
                            CLMI_STRIDED_PARAMETERS(b, IF_BATCHED) IF_BATCHED(, clm_int batch_count)) {      \
        CLMI_FORWARD_LAPACK(type, IF_BATCHED, CLMI_BY_CHOLESKY | CLMI_SOLVES, uplo, n, n, nrhs,              \
                            CLMI_STRIDED(a, IF_BATCHED), CLMI_ABSENT, CLMI_STRIDED(b, IF_BATCHED),           \
                            CLMI_ABSENT);                                                                    \
    }

#define CLMI_DEFINE_POSV(name, type, IF_BATCHED)                                                             \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n, clm_int nrhs,         \
                            CLMI_STRIDED_PARAMETERS(a, IF_BATCHED), CLMI_STRIDED_PARAMETERS(b, IF_BATCHED),  \
                            cl_mem info, size_t info_offset IF_BATCHED(, clm_int batch_count)) {             \
        CLMI_FORWARD_LAPACK(type, IF_BATCHED, CLMI_BY_CHOLESKY | CLMI_FACTORS | CLMI_SOLVES, uplo, n, n,     \
                            nrhs, CLMI_STRIDED(a, IF_BATCHED), CLMI_ABSENT, CLMI_STRIDED(b, IF_BATCHED),     \
                            CLMI_INFO);                                                                      \
    }

#define CLMI_DEFINE_BOTH_FORMS(DEFINE, name, type)                                                           \
    DEFINE(name, type, CLMI_DROP) DEFINE(name##_strided_batched, type, CLMI_KEEP)
#define CLMI_DEFINE_LAPACK(p, T, R, type)                                                                    \
    CLMI_DEFINE_BOTH_FORMS(CLMI_DEFINE_GETRF, clm_##p##getrf, type)                                          \
    CLMI_DEFINE_BOTH_FORMS(CLMI_DEFINE_GETRS, clm_##p##getrs, type)                                          \
    CLMI_DEFINE_BOTH_FORMS(CLMI_DEFINE_GESV, clm_##p##gesv, type)                                            \
    CLMI_DEFINE_BOTH_FORMS(CLMI_DEFINE_POTRF, clm_##p##potrf, type)                                          \
    CLMI_DEFINE_BOTH_FORMS(CLMI_DEFINE_POTRS, clm_##p##potrs, type)                                          \
    CLMI_DEFINE_BOTH_FORMS(CLMI_DEFINE_POSV, clm_##p##posv, type)
CLMI_FOR_EACH_TYPE(CLMI_DEFINE_LAPACK)
