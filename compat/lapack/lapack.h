/* What the files of the LAPACK adapter share. */

#ifndef LAPACK_H
#define LAPACK_H

#include "../blas/blas.h"
#include "../staging/preload.h"

enum {
    GETRF,
    GETRS,
    GESV,
    POTRF,
    POTRS,
    POSV,
    DSGESV,
    ZCGESV,
    DSPOSV,
    ZCPOSV,
    GEQRF,
    ORGQR,
    UNGQR,
    ORMQR,
    UNMQR,
    GELS,
    GETRI,
    POTRI,
    TRTRI,
    LANGE,
    GECON,
    POCON,
    SYEV,
    HEEV,
    SYEVD,
    HEEVD,
    GESVD,
    GESDD,
    ROUTINE_COUNT
};

/* Counts the call, or reports a bad argument. Returns the system's routine if that must take the call. It
 * finds an xerbla that this library cannot. */
any_function finish(const stage_call *call, int routine, clm_type type, const char *symbol,
                    const void *caller, int *info);

/* Sets work[0], or refuses an lwork that is too small. Returns whether the call was a query, and is over. */
int settle_workspace(stage_call *call, clm_type type, void *work, int lwork, long least);

/* A routine of the type letter p. In brackets come its Fortran parameters, their names, and its arrays. The
 * rest are the arguments of the library's function. `least` is LAPACK's least lwork, which binds the caller
 * though the device needs none. */
#define DEFINE(p, name, routine, parameters, names, staged, work, lwork, least, ...)                         \
    void p##name##_ parameters {                                                                             \
        stage_array arrays[] = {UNWRAP staged};                                                              \
        stage_call call = stage_begin(arrays, (int)(sizeof arrays / sizeof arrays[0]));                      \
        call.only_checks = (lwork) < 1 || (lwork) < (least);                                                 \
        *info = 0;                                                                                           \
        while (stage_next(&call))                                                                            \
            call.status = clm_##p##name(call.handle, CLM_COL_MAJOR, __VA_ARGS__);                            \
        if (settle_workspace(&call, p##_TYPE, work, lwork, least))                                           \
            return;                                                                                          \
        const any_function instead =                                                                         \
            finish(&call, routine, p##_TYPE, #p #name "_", __builtin_return_address(0), info);               \
        if (instead)                                                                                         \
            CALL_SYSTEM(instead, parameters, UNWRAP names);                                                  \
    }

#define MATRIX(mode, p, rows, cols, a) stage_matrix(mode, p##_TYPE, CLM_COL_MAJOR, rows, cols, a, *ld##a)
#define STAGED_INFO stage_scalar(STAGE_OUT, CLM_INT32, info)

#endif
