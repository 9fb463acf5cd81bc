/* The public functions for inverses and norms, their checks and their trials. */

#ifndef CLMI_LAPACK_INVERSE_ENTRY_H
#define CLMI_LAPACK_INVERSE_ENTRY_H

#include "../../blas/level3/level3.h"
#include "../../blas/matrix/matrix.h"
#include "../../core/core.h"
#include "../common/common.h"
#include "api.h"
#include "getri.h"
#include "norms.h"

#ifdef CLMI_WITH_INVERSE

static void clmi_check_square(clm_handle h, clm_layout layout, clm_int n, const clmi_matrix_argument *a) {
    clmi_check_size(h, "n", n);
    clmi_check_ld(h, "lda", a->ld, layout, n, n);
    clmi_check_row_number(h, "n", n);
}

static clmi_vector clmi_check_real_result(clm_handle h, const char *name, clm_type type,
                                          CLMI_ARRAY_PARAMETERS(x)) {
    const clmi_vector result = {x, (clm_int)x_offset, 1};
    clmi_check_array(h, name, CLMI_WRITE, clmi_real_type(type), 1, CLMI_PASS_ARRAY(x));
    return result;
}

/* `given` holds A and ipiv. */
CLMI_SHARED clm_status clmi_getri_entry(clm_handle h, const char *routine, clm_type type, clm_layout layout,
                                        clm_int n, const clmi_matrix_argument *given,
                                        CLMI_ARRAY_PARAMETERS(info), clm_int count) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_layout(h, layout);
    clmi_check_square(h, layout, n, &given[0]);
    clmi_check_size(h, "stride_a", given[0].stride);
    clmi_check_size(h, "stride_ipiv", given[1].stride);
    clmi_check_size(h, "batch_count", count);
    if (h->status || count == 0)
        return h->status;
    const clmi_batch a = clmi_check_matrices(h, "a", CLMI_READ_WRITE, type, layout, n, n, &given[0], count),
                     ipiv = clmi_check_lists(h, "ipiv", CLMI_READ, CLM_INT32, n, &given[1], count);
    const clmi_pivots pivots = {{ipiv.first.buffer, ipiv.first.offset, 1}, ipiv.step};
    const clmi_vector infos = clmi_check_infos(h, CLMI_PASS_ARRAY(info), count);
    if (!h->status && n == 0)
        clmi_clear_infos(h, infos, count);
    if (h->status || n == 0)
        return h->status;
    clmi_small_job small_job = clmi_small_job_of(CLMI_INVERTS, n, a, infos);
    small_job.pivots = pivots;
    if (clmi_run_small(h, &small_job))
        return h->status;
    clmi_getri(h, n, a, pivots, infos);
    clmi_mark_stray_pivots(h, &pivots, 0, n, n, &a);
    return h->status;
}

/* With is_factor, this is potri. */
CLMI_SHARED clm_status clmi_trtri_entry(clm_handle h, const char *routine, clm_type type, int is_factor,
                                        clm_layout layout, clm_uplo uplo, clm_diag diag, clm_int n,
                                        const clmi_matrix_argument *given, CLMI_ARRAY_PARAMETERS(info)) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_layout(h, layout);
    clmi_check_uplo(h, uplo);
    clmi_check_diag(h, diag);
    clmi_check_square(h, layout, n, given);
    if (h->status)
        return h->status;
    const clmi_batch a = clmi_check_single(h, "a", CLMI_READ_WRITE, type, layout, n, n, given);
    const clmi_vector infos = clmi_check_infos(h, CLMI_PASS_ARRAY(info), 1);
    if (!h->status && n == 0)
        clmi_clear_infos(h, infos, 1);
    else if (!h->status)
        clmi_trtri(h, clmi_triangle_of(a, n, uplo, diag), is_factor, infos);
    return h->status;
}

CLMI_SHARED clm_status clmi_lange_entry(clm_handle h, const char *routine, clm_type type, clm_layout layout,
                                        clm_norm norm, clm_int m, clm_int n,
                                        const clmi_matrix_argument *given, CLMI_ARRAY_PARAMETERS(result)) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_layout(h, layout);
    if (norm != CLM_ONE_NORM && norm != CLM_MAX_NORM)
        clmi_check_enum(h, "norm", norm, CLM_FROBENIUS_NORM, CLM_INF_NORM,
                        "CLM_ONE_NORM, CLM_INF_NORM, CLM_FROBENIUS_NORM or CLM_MAX_NORM");
    clmi_check_size(h, "m", m);
    clmi_check_size(h, "n", n);
    clmi_check_ld(h, "lda", given->ld, layout, m, n);
    if (h->status)
        return h->status;
    const clmi_batch a = clmi_check_single(h, "a", CLMI_READ_EARLY, type, layout, m, n, given);
    const clmi_vector place = clmi_check_real_result(h, "result", type, CLMI_PASS_ARRAY(result));
    if (!h->status)
        clmi_lange(h, norm, m, n, a, place);
    return h->status;
}

/* This is pocon if is_cholesky, and `option` is then its uplo. Otherwise that is gecon's norm. */
CLMI_SHARED clm_status clmi_gecon_entry(clm_handle h, const char *routine, clm_type type, int is_cholesky,
                                        clm_layout layout, int option, clm_int n,
                                        const clmi_matrix_argument *given, double anorm,
                                        CLMI_ARRAY_PARAMETERS(rcond)) {
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_layout(h, layout);
    if (is_cholesky)
        clmi_check_uplo(h, (clm_uplo)option);
    else if (option != CLM_ONE_NORM)
        clmi_check_enum(h, "norm", option, CLM_INF_NORM, CLM_INF_NORM, "CLM_ONE_NORM or CLM_INF_NORM");
    clmi_check_square(h, layout, n, given);
    if (clmi_bits_of(anorm) > UINT64_C(1) << 63 && !clmi_is_nan(anorm))
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "anorm", "anorm is %g, and must be at least 0", anorm);
    if (h->status)
        return h->status;
    /* The infinity norm is the 1-norm of the transpose, whose lower factor is U^T. */
    const int flips = option == CLM_UPPER || option == CLM_INF_NORM;
    clmi_batch a = clmi_check_single(h, "a", CLMI_READ_EARLY, type, layout, n, n, given);
    const clmi_vector place = clmi_check_real_result(h, "rcond", type, CLMI_PASS_ARRAY(rcond));
    a = clmi_apply_to_all(flips ? CLM_TRANS : CLM_NO_TRANS, clmi_matrices_apart(h, "a", n, n, a));
    const clmi_triangle factors[] = {
        {a, n, 1, option == CLM_ONE_NORM},
        {clmi_apply_to_all(is_cholesky ? CLM_CONJ_TRANS : CLM_NO_TRANS, a), n, 0, option == CLM_INF_NORM}};
    if (!h->status)
        clmi_estimate_condition(h, factors, anorm, place);
    return h->status;
}

#define CLMI_DEFINE_GETRI(name, type, IF_BATCHED)                                                            \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_int n,                                      \
                            CLMI_STRIDED_PARAMETERS(a, IF_BATCHED), CLMI_LIST_PARAMETERS(ipiv, IF_BATCHED),  \
                            CLMI_ARRAY_PARAMETERS(info) IF_BATCHED(, clm_int batch_count)) {                 \
        const clmi_matrix_argument given[] = {CLMI_STRIDED(a, IF_BATCHED), CLMI_LIST(ipiv, IF_BATCHED)};     \
        return clmi_getri_entry(h, __func__, type, layout, n, given, CLMI_PASS_ARRAY(info),                  \
                                CLMI_BATCH_COUNT(IF_BATCHED));                                               \
    }
CLMI_DEFINE_BOTH_FORMS(CLMI_DEFINE_GETRI, clm_sgetri, clm_sgetri_strided_batched, CLM_FLOAT)
CLMI_DEFINE_BOTH_FORMS(CLMI_DEFINE_GETRI, clm_dgetri, clm_dgetri_strided_batched, CLM_DOUBLE)
CLMI_DEFINE_BOTH_FORMS(CLMI_DEFINE_GETRI, clm_cgetri, clm_cgetri_strided_batched, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_BOTH_FORMS(CLMI_DEFINE_GETRI, clm_zgetri, clm_zgetri_strided_batched, CLM_COMPLEX_DOUBLE)

#define CLMI_DEFINE_POTRI(name, type)                                                                        \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,                       \
                            CLMI_MATRIX_PARAMETERS(a), CLMI_ARRAY_PARAMETERS(info)) {                        \
        const clmi_matrix_argument given = CLMI_GIVEN(a);                                                    \
        return clmi_trtri_entry(h, __func__, type, 1, layout, uplo, CLM_NON_UNIT, n, &given,                 \
                                CLMI_PASS_ARRAY(info));                                                      \
    }
CLMI_DEFINE_POTRI(clm_spotri, CLM_FLOAT)
CLMI_DEFINE_POTRI(clm_dpotri, CLM_DOUBLE)
CLMI_DEFINE_POTRI(clm_cpotri, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_POTRI(clm_zpotri, CLM_COMPLEX_DOUBLE)

#define CLMI_DEFINE_TRTRI(name, type)                                                                        \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_uplo uplo, clm_diag diag, clm_int n,        \
                            CLMI_MATRIX_PARAMETERS(a), CLMI_ARRAY_PARAMETERS(info)) {                        \
        const clmi_matrix_argument given = CLMI_GIVEN(a);                                                    \
        return clmi_trtri_entry(h, __func__, type, 0, layout, uplo, diag, n, &given, CLMI_PASS_ARRAY(info)); \
    }
CLMI_DEFINE_TRTRI(clm_strtri, CLM_FLOAT)
CLMI_DEFINE_TRTRI(clm_dtrtri, CLM_DOUBLE)
CLMI_DEFINE_TRTRI(clm_ctrtri, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_TRTRI(clm_ztrtri, CLM_COMPLEX_DOUBLE)

#define CLMI_DEFINE_LANGE(name, type)                                                                        \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_norm norm, clm_int m, clm_int n,            \
                            CLMI_MATRIX_PARAMETERS(a), CLMI_ARRAY_PARAMETERS(result)) {                      \
        const clmi_matrix_argument given = CLMI_GIVEN(a);                                                    \
        return clmi_lange_entry(h, __func__, type, layout, norm, m, n, &given, CLMI_PASS_ARRAY(result));     \
    }
CLMI_DEFINE_LANGE(clm_slange, CLM_FLOAT)
CLMI_DEFINE_LANGE(clm_dlange, CLM_DOUBLE)
CLMI_DEFINE_LANGE(clm_clange, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_LANGE(clm_zlange, CLM_COMPLEX_DOUBLE)

#define CLMI_DEFINE_GECON(name, type)                                                                        \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_norm norm, clm_int n,                       \
                            CLMI_MATRIX_PARAMETERS(a), CLMI_REAL(type) anorm,                                \
                            CLMI_ARRAY_PARAMETERS(rcond)) {                                                  \
        const clmi_matrix_argument given = CLMI_GIVEN(a);                                                    \
        return clmi_gecon_entry(h, __func__, type, 0, layout, norm, n, &given, anorm,                        \
                                CLMI_PASS_ARRAY(rcond));                                                     \
    }
CLMI_DEFINE_GECON(clm_sgecon, CLM_FLOAT)
CLMI_DEFINE_GECON(clm_dgecon, CLM_DOUBLE)
CLMI_DEFINE_GECON(clm_cgecon, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_GECON(clm_zgecon, CLM_COMPLEX_DOUBLE)

#define CLMI_DEFINE_POCON(name, type)                                                                        \
    CLM_API clm_status name(clm_handle h, clm_layout layout, clm_uplo uplo, clm_int n,                       \
                            CLMI_MATRIX_PARAMETERS(a), CLMI_REAL(type) anorm,                                \
                            CLMI_ARRAY_PARAMETERS(rcond)) {                                                  \
        const clmi_matrix_argument given = CLMI_GIVEN(a);                                                    \
        return clmi_gecon_entry(h, __func__, type, 1, layout, uplo, n, &given, anorm,                        \
                                CLMI_PASS_ARRAY(rcond));                                                     \
    }
CLMI_DEFINE_POCON(clm_spocon, CLM_FLOAT)
CLMI_DEFINE_POCON(clm_dpocon, CLM_DOUBLE)
CLMI_DEFINE_POCON(clm_cpocon, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_POCON(clm_zpocon, CLM_COMPLEX_DOUBLE)

static clm_status clmi_try_getri(clm_handle h, const clmi_trial *t) {
    const clmi_matrix_argument given[] = {t->operands[0], t->indices};
    return clmi_getri_entry(h, t->routine, t->type, t->layout, t->n, given, t->info.buffer, 0, t->count);
}

static clm_status clmi_try_trtri(clm_handle h, const clmi_trial *t) {
    return clmi_trtri_entry(h, t->routine, t->type, t->option, t->layout, t->uplo, CLM_NON_UNIT, t->n,
                            t->operands, t->info.buffer, 0);
}

static clm_status clmi_try_lange(clm_handle h, const clmi_trial *t) {
    return clmi_lange_entry(h, t->routine, t->type, t->layout, CLM_ONE_NORM, t->n, t->n, t->operands,
                            t->info.buffer, 0);
}

static clm_status clmi_try_gecon(clm_handle h, const clmi_trial *t) {
    const int option = t->option ? (int)t->uplo : t->uplo == CLM_LOWER ? CLM_ONE_NORM : CLM_INF_NORM;
    return clmi_gecon_entry(h, t->routine, t->type, t->option, t->layout, option, t->n, t->operands, 0,
                            t->info.buffer, 0);
}

CLMI_TRIALS clmi_inverse_trials[] = {
    {"sgetri dgetri cgetri zgetri", CLMI_ON_MATRIX_BATCHES, clmi_try_getri, 0},
    {"strtri dtrtri ctrtri ztrtri", CLMI_ON_MATRICES, clmi_try_trtri, 0},
    {"spotri dpotri cpotri zpotri", CLMI_ON_MATRICES, clmi_try_trtri, 1},
    {"slange dlange clange zlange", CLMI_ON_MATRICES, clmi_try_lange, 0},
    {"sgecon dgecon cgecon zgecon", CLMI_ON_MATRICES, clmi_try_gecon, 0},
    {"spocon dpocon cpocon zpocon", CLMI_ON_MATRICES, clmi_try_gecon, 1},
    CLMI_END_OF_TRIALS};

#endif

#endif
