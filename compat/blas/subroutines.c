/* The Fortran functions as subroutines, whose last argument takes the result. The reference CBLAS is built
   on these, so libraries that hold a copy of it expect them from the BLAS. */

#include "blas.h"

#define UNWRAP(...) __VA_ARGS__
#define SUBROUTINE(name, T, parameters, ...)                                                                 \
    T name##_ parameters;                                                                                    \
    void name##sub_(UNWRAP parameters, void *result) {                                                       \
        *(T *)result = name##_(__VA_ARGS__);                                                                 \
    }

#define VECTOR(x) const void *x, const int *inc##x
#define OF_ONE(name, T) SUBROUTINE(name, T, (const int *n, VECTOR(x)), n, x, incx)
#define OF_TWO(name, T) SUBROUTINE(name, T, (const int *n, VECTOR(x), VECTOR(y)), n, x, incx, y, incy)

OF_ONE(snrm2, float)
OF_ONE(dnrm2, double)
OF_ONE(scnrm2, float)
OF_ONE(dznrm2, double)
OF_ONE(sasum, float)
OF_ONE(dasum, double)
OF_ONE(scasum, float)
OF_ONE(dzasum, double)
OF_ONE(isamax, int)
OF_ONE(idamax, int)
OF_ONE(icamax, int)
OF_ONE(izamax, int)
OF_TWO(sdot, float)
OF_TWO(ddot, double)
OF_TWO(dsdot, double)
OF_TWO(cdotu, float _Complex)
OF_TWO(cdotc, float _Complex)
OF_TWO(zdotu, double _Complex)
OF_TWO(zdotc, double _Complex)
SUBROUTINE(sdsdot, float, (const int *n, const float *alpha, VECTOR(x), VECTOR(y)), n, alpha, x, incx, y,
           incy)
SUBROUTINE(scabs1, float, (const c_scalar *x), x)
SUBROUTINE(dcabs1, double, (const z_scalar *x), x)
