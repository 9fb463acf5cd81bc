// The step that the fast Cholesky kernels share. Every work-item factors a diagonal square of four columns
// for itself, which is quicker than a barrier for each column, and OWN_ROWS rows of its own with it.

#include "../../core/program/prelude.cl"

// The tile solver decides how many rows a work-item holds.
#ifdef SIDES_HELD
#define OWN_ROWS SIDES_HELD
#else
#define OWN_ROWS 1
#endif

// The float instruction is a little off, and always the same way.
INLINE real reciprocal_root(real x) {
    const real estimate = rsqrt(x),
               mended = fma(fma(-x * estimate, estimate, (real)1), estimate / 2, estimate);
    return IS_DOUBLE || isnan(mended) ? estimate : mended;
}

// Each column has the square's four rows, and then the work-item's. The diagonal keeps the pivots, whose
// roots are left to the caller. Returns the first column, from 1, whose pivot is not positive, or 0.
INLINE int factor_square(scalar columns[4][4 + OWN_ROWS]) {
    int failed = 0;
    EACH (k, 4) {
        const real pivot = real_part(columns[k][k]), scale = reciprocal_root(pivot);
        failed = !failed && !(pivot > 0) ? k + 1 : failed;
        UNROLL
        for (int i = k + 1; i < 4 + OWN_ROWS; i++) {
            columns[k][i] *= scale;
            UNROLL
            for (int j = k + 1; j < 4; j++)
                if (j <= i)
                    columns[j][i] = multiply_add(columns[k][i], -conjugate(columns[k][j]), columns[j][i]);
        }
    }
    return failed;
}
