/* Calls a public routine by its name, with arguments of one size. */

enum { CLMI_WARM_UP_ROW_ENTRIES = 8, CLMI_NO_SUCH_ROUTINE = CLMI_STATUS_END };

typedef struct clmi_warm_up {
    char name[32];
    clm_int n, nrhs, ld;
    clm_layout layout;
    clm_transpose trans, other_trans, adjoint;
    clm_uplo uplo;
    clm_side side;
    cl_mem a, b, c, indices, info;
} clmi_warm_up;

/* A scalar that lets no routine return early, under each type's letter. */
static const struct {
    float s;
    double d;
    clm_complex_float c;
    clm_complex_double z;
} clmi_two = {2, 2, {2, 0}, {2, 0}};

/* In the lists below A, B and C stand for matrices, X and Y for vectors, and AT for a buffer's start. */
#define CLMI_AT(buffer) w->buffer, 0
#define CLMI_A CLMI_AT(a), w->ld
#define CLMI_B CLMI_AT(b), w->ld
#define CLMI_C CLMI_AT(c), w->ld
#define CLMI_X CLMI_AT(b), 1
#define CLMI_Y CLMI_AT(c), 1
#define CLMI_TRI w->layout, w->uplo, w->trans, CLM_NON_UNIT, w->n
#define CLMI_CALL(routine, ...)                                                                              \
    if (strcmp(w->name, #routine) == 0)                                                                      \
        return clm_##routine(h, __VA_ARGS__);

/* clang-format off */
#define CLMI_VECTOR_CALLS(p, T, R, type)                                                                     \
    CLMI_CALL(p##swap, w->n, CLMI_X, CLMI_Y)                                                                 \
    CLMI_CALL(p##copy, w->n, CLMI_X, CLMI_Y)                                                                 \
    CLMI_CALL(p##scal, w->n, clmi_two.p, CLMI_X)                                                             \
    CLMI_CALL(p##scal_device, w->n, clmi_two.p, CLMI_AT(a), CLMI_AT(a), CLMI_X)                              \
    CLMI_CALL(p##axpy, w->n, clmi_two.p, CLMI_X, CLMI_Y)                                                     \
    CLMI_CALL(p##axpy_device, w->n, clmi_two.p, CLMI_AT(a), CLMI_AT(a), CLMI_X, CLMI_Y)                      \
    CLMI_CALL(p##axpby, w->n, clmi_two.p, CLMI_X, clmi_two.p, CLMI_Y)                                        \
    CLMI_CALL(i##p##amax, w->n, CLMI_X, CLMI_AT(a))                                                          \
    CLMI_CALL(p##rotg, CLMI_AT(a), CLMI_AT(b), CLMI_AT(c), CLMI_AT(info))                                    \
    CLMI_CALL(p##csrmv, w->trans, w->n, w->n, CLMI_WARM_UP_ROW_ENTRIES * w->n, clmi_two.p, CLMI_AT(a),       \
              CLMI_AT(indices), CLMI_AT(indices), CLMI_X, clmi_two.p, CLMI_Y)                                \
    CLMI_CALL(p##coomv, w->trans, w->n, w->n, CLMI_WARM_UP_ROW_ENTRIES * w->n, clmi_two.p, CLMI_AT(a),       \
              CLMI_AT(indices), CLMI_AT(indices), CLMI_X, clmi_two.p, CLMI_Y)

/* r is a real type's letter, and z the complex type's of the same precision. */
#define CLMI_PAIRED_VECTOR_CALLS(r, z)                                                                       \
    CLMI_CALL(r##dot, w->n, CLMI_X, CLMI_Y, CLMI_AT(a))                                                      \
    CLMI_CALL(z##dotu, w->n, CLMI_X, CLMI_Y, CLMI_AT(a))                                                     \
    CLMI_CALL(z##dotc, w->n, CLMI_X, CLMI_Y, CLMI_AT(a))                                                     \
    CLMI_CALL(r##nrm2, w->n, CLMI_X, CLMI_AT(a))                                                             \
    CLMI_CALL(r##z##nrm2, w->n, CLMI_X, CLMI_AT(a))                                                          \
    CLMI_CALL(r##asum, w->n, CLMI_X, CLMI_AT(a))                                                             \
    CLMI_CALL(r##z##asum, w->n, CLMI_X, CLMI_AT(a))                                                          \
    CLMI_CALL(z##r##scal, w->n, 2, CLMI_X)                                                                   \
    CLMI_CALL(z##r##scal_device, w->n, 2, CLMI_AT(a), CLMI_AT(a), CLMI_X)                                    \
    CLMI_CALL(r##rot, w->n, CLMI_X, CLMI_Y, 2, 2)                                                            \
    CLMI_CALL(z##r##rot, w->n, CLMI_X, CLMI_Y, 2, 2)                                                         \
    CLMI_CALL(r##rotm, w->n, CLMI_X, CLMI_Y, CLMI_AT(a))                                                     \
    CLMI_CALL(r##rotmg, CLMI_AT(a), CLMI_AT(b), CLMI_AT(c), 2, CLMI_AT(info))

#define CLMI_MATRIX_CALLS(p, T, R, type)                                                                     \
    CLMI_CALL(p##gemv, w->layout, w->trans, w->n, w->n, clmi_two.p, CLMI_A, CLMI_X, clmi_two.p, CLMI_Y)      \
    CLMI_CALL(p##gbmv, w->layout, w->trans, w->n, w->n, w->ld / 4, w->ld / 4, clmi_two.p, CLMI_A, CLMI_X,    \
              clmi_two.p, CLMI_Y)                                                                            \
    CLMI_CALL(p##trmv, CLMI_TRI, CLMI_A, CLMI_X)                                                        \
    CLMI_CALL(p##trsv, CLMI_TRI, CLMI_A, CLMI_X)                                                        \
    CLMI_CALL(p##tbmv, CLMI_TRI, w->ld / 4, CLMI_A, CLMI_X)                                             \
    CLMI_CALL(p##tbsv, CLMI_TRI, w->ld / 4, CLMI_A, CLMI_X)                                             \
    CLMI_CALL(p##tpmv, CLMI_TRI, CLMI_AT(a), CLMI_X)                                                    \
    CLMI_CALL(p##tpsv, CLMI_TRI, CLMI_AT(a), CLMI_X)                                                    \
    CLMI_CALL(p##gemm, w->layout, w->trans, w->other_trans, w->n, w->n, w->n, clmi_two.p, CLMI_A, CLMI_B,    \
              clmi_two.p, CLMI_C)                                                                            \
    CLMI_CALL(p##symm, w->layout, w->side, w->uplo, w->n, w->n, clmi_two.p, CLMI_A, CLMI_B, clmi_two.p,      \
              CLMI_C)                                                                                        \
    CLMI_CALL(p##syrk, w->layout, w->uplo, w->trans, w->n, w->n, clmi_two.p, CLMI_A, clmi_two.p, CLMI_C)     \
    CLMI_CALL(p##syr2k, w->layout, w->uplo, w->trans, w->n, w->n, clmi_two.p, CLMI_A, CLMI_B, clmi_two.p,    \
              CLMI_C)                                                                                        \
    CLMI_CALL(p##trmm, w->layout, w->side, w->uplo, w->trans, CLM_NON_UNIT, w->n, w->n, clmi_two.p, CLMI_A,  \
              CLMI_B)                                                                                        \
    CLMI_CALL(p##trsm, w->layout, w->side, w->uplo, w->trans, CLM_NON_UNIT, w->n, w->n, clmi_two.p, CLMI_A,  \
              CLMI_B)                                                                                        \
    CLMI_CALL(p##omatcopy, w->layout, w->trans, w->n, w->n, clmi_two.p, CLMI_A, CLMI_B)                      \
    CLMI_CALL(p##lacpy, w->layout, w->uplo, w->n, w->n, CLMI_A, CLMI_B)                                      \
    CLMI_CALL(p##laset, w->layout, w->uplo, w->n, w->n, clmi_two.p, clmi_two.p, CLMI_A)                      \
    CLMI_CALL(p##laswp, w->layout, w->n, CLMI_A, 1, w->n, CLMI_AT(indices), 1)                               \
    CLMI_CALL(p##getrf, w->layout, w->n, w->n, CLMI_A, CLMI_AT(indices), CLMI_AT(info))                      \
    CLMI_CALL(p##getrs, w->layout, w->trans, w->n, w->nrhs, CLMI_A, CLMI_AT(indices), CLMI_B)                \
    CLMI_CALL(p##gesv, w->layout, w->n, w->nrhs, CLMI_A, CLMI_AT(indices), CLMI_B, CLMI_AT(info))            \
    CLMI_CALL(p##potrf, w->layout, w->uplo, w->n, CLMI_A, CLMI_AT(info))                                     \
    CLMI_CALL(p##potrs, w->layout, w->uplo, w->n, w->nrhs, CLMI_A, CLMI_B)                                   \
    CLMI_CALL(p##posv, w->layout, w->uplo, w->n, w->nrhs, CLMI_A, CLMI_B, CLMI_AT(info))

/* Symmetric and Hermitian routines differ in a letter or two of their names. */
#define CLMI_MIRRORED_CALLS(p, full, band, packed)                                                           \
    CLMI_CALL(p##full##mv, w->layout, w->uplo, w->n, clmi_two.p, CLMI_A, CLMI_X, clmi_two.p, CLMI_Y)         \
    CLMI_CALL(p##band##mv, w->layout, w->uplo, w->n, w->ld / 4, clmi_two.p, CLMI_A, CLMI_X, clmi_two.p,      \
              CLMI_Y)                                                                                        \
    CLMI_CALL(p##packed##mv, w->layout, w->uplo, w->n, clmi_two.p, CLMI_AT(a), CLMI_X, clmi_two.p, CLMI_Y)   \
    CLMI_CALL(p##full##r, w->layout, w->uplo, w->n, 2, CLMI_X, CLMI_A)                                       \
    CLMI_CALL(p##packed##r, w->layout, w->uplo, w->n, 2, CLMI_X, CLMI_AT(a))                                 \
    CLMI_CALL(p##full##r2, w->layout, w->uplo, w->n, clmi_two.p, CLMI_X, CLMI_Y, CLMI_A)                     \
    CLMI_CALL(p##packed##r2, w->layout, w->uplo, w->n, clmi_two.p, CLMI_X, CLMI_Y, CLMI_AT(a))

#define CLMI_PAIRED_MATRIX_CALLS(r, z)                                                                       \
    CLMI_MIRRORED_CALLS(r, sy, sb, sp)                                                                       \
    CLMI_MIRRORED_CALLS(z, he, hb, hp)                                                                       \
    CLMI_CALL(r##ger, w->layout, w->n, w->n, 2, CLMI_X, CLMI_Y, CLMI_A)                                      \
    CLMI_CALL(z##geru, w->layout, w->n, w->n, clmi_two.z, CLMI_X, CLMI_Y, CLMI_A)                            \
    CLMI_CALL(z##gerc, w->layout, w->n, w->n, clmi_two.z, CLMI_X, CLMI_Y, CLMI_A)                            \
    CLMI_CALL(z##hemm, w->layout, w->side, w->uplo, w->n, w->n, clmi_two.z, CLMI_A, CLMI_B, clmi_two.z,      \
              CLMI_C)                                                                                        \
    CLMI_CALL(z##herk, w->layout, w->uplo, w->adjoint, w->n, w->n, 2, CLMI_A, 2, CLMI_C)                     \
    CLMI_CALL(z##her2k, w->layout, w->uplo, w->adjoint, w->n, w->n, clmi_two.z, CLMI_A, CLMI_B, 2, CLMI_C)

/* Optimising these hundreds of calls would cost every user compile time, and gain nothing. */
#if defined(__clang__)
#define CLMI_UNOPTIMISED __attribute__((noinline, optnone))
#elif defined(__GNUC__)
#define CLMI_UNOPTIMISED __attribute__((noinline, optimize("O0")))
#else
#define CLMI_UNOPTIMISED
#endif

/* With no handle, these two only tell whether they know the name. */
static CLMI_UNOPTIMISED clm_status clmi_call_vector_routine(clm_handle h, const clmi_warm_up *w) {
    CLMI_FOR_EACH_TYPE(CLMI_VECTOR_CALLS)
    CLMI_PAIRED_VECTOR_CALLS(s, c)
    CLMI_PAIRED_VECTOR_CALLS(d, z)
    CLMI_CALL(sdsdot, w->n, 2, CLMI_X, CLMI_Y, CLMI_AT(a))
    CLMI_CALL(dsdot, w->n, CLMI_X, CLMI_Y, CLMI_AT(a))
    return CLMI_NO_SUCH_ROUTINE;
}

static CLMI_UNOPTIMISED clm_status clmi_call_matrix_routine(clm_handle h, const clmi_warm_up *w) {
    CLMI_FOR_EACH_TYPE(CLMI_MATRIX_CALLS)
    CLMI_PAIRED_MATRIX_CALLS(s, c)
    CLMI_PAIRED_MATRIX_CALLS(d, z)
    CLMI_CALL(hgemm, w->layout, w->trans, w->other_trans, w->n, w->n, w->n, 2, CLMI_A, CLMI_B, 2, CLMI_C)
    return CLMI_NO_SUCH_ROUTINE;
}
/* clang-format on */
