/* What the files of the BLAS adapter share. Each routine is one function that stages its arrays and calls the
   library, behind a Fortran and a CBLAS entry point. Integers are 32 bits wide. */

#ifndef BLAS_H
#define BLAS_H

#include "../staging/staging.h"

/* Define these to export the entry points under other names. */
#ifndef FORTRAN_NAME
#define FORTRAN_NAME(name) name##_
#endif
#ifndef CBLAS_NAME
#define CBLAS_NAME(name) cblas_##name
#endif

/* A routine as its caller knows it. */
typedef struct blas_caller {
    const char *name;
    int is_cblas;
    int has_written; /* an earlier piece of the call has changed the output */
} blas_caller;

#define FROM_FORTRAN(name) ((blas_caller){#name, 0, 0})
#define FROM_CBLAS(name) ((blas_caller){#name, 1, 0})

/* Takes a call that failed. `parameters` names the routine's CBLAS parameters in order. */
void blas_report(blas_caller caller, const char *parameters, const stage_call *call);

/* For a function that has a `caller`, and its `arrays` to stage. */
#define BLAS_RUN(parameters, function, ...)                                                                  \
    do {                                                                                                     \
        stage_call call = stage_begin(arrays, (int)(sizeof arrays / sizeof arrays[0]));                      \
        while (stage_next(&call))                                                                            \
            call.status = function(call.handle, __VA_ARGS__);                                                \
        if (call.status)                                                                                     \
            blas_report(caller, parameters, &call);                                                          \
    } while (0)

/* The facts that go with each letter. CBLAS passes real scalars by value, and complex ones by address. */
typedef float s_scalar, s_real, c_real, s_cblas;
typedef double d_scalar, d_real, z_real, d_cblas;
typedef clm_complex_float c_scalar;
typedef clm_complex_double z_scalar;
typedef const void *c_cblas, *z_cblas;

#define s_TYPE CLM_FLOAT
#define d_TYPE CLM_DOUBLE
#define c_TYPE CLM_COMPLEX_FLOAT
#define z_TYPE CLM_COMPLEX_DOUBLE
#define s_VALUE(x) (x)
#define d_VALUE(x) (x)
#define c_VALUE(x) (*(const c_scalar *)(x))
#define z_VALUE(x) (*(const z_scalar *)(x))
#define s_ONE 1.0F
#define d_ONE 1.0
#define c_ONE ((c_scalar){1, 0})
#define z_ONE ((z_scalar){1, 0})
#define s_IS_ZERO(x) ((x) == 0)
#define d_IS_ZERO(x) ((x) == 0)
#define c_IS_ZERO(x) ((x).re == 0 && (x).im == 0)
#define z_IS_ZERO(x) c_IS_ZERO(x)

/* How to stage an input with the factor alpha, and an output with the factor beta. */
#define INPUT(p, alpha) (p##_IS_ZERO(alpha) ? STAGE_UNUSED : STAGE_IN)
#define OUTPUT(p, beta) (p##_IS_ZERO(beta) ? STAGE_OUT : STAGE_IN_OUT)

/* A Fortran option as the enum whose values follow `letters` from `first` on; 0, which the library refuses,
   for any other letter. */
static inline int blas_option(const char *option, const char *letters, int first) {
    for (int i = 0; letters[i]; i++)
        if ((*option | 0x20) == letters[i])
            return first + i;
    return 0;
}

#define TRANS(option) ((clm_transpose)blas_option(option, "ntc", CLM_NO_TRANS))
#define UPLO(option) ((clm_uplo)blas_option(option, "ul", CLM_UPPER))
#define DIAG(option) ((clm_diag)blas_option(option, "nu", CLM_NON_UNIT))
#define SIDE(option) ((clm_side)blas_option(option, "lr", CLM_LEFT))

#endif
