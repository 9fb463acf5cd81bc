/* Matrices whose eigenvalues or singular values are hard to tell apart, and the judging of their vectors. */

#ifndef SPECTRA_H
#define SPECTRA_H

#include "systems.h"

typedef enum spectrum {
    RANDOM_ENTRIES,
    GRADED_VALUES,
    GRADED_ENTRIES,
    CLUSTERED,
    RANK_DEFICIENT,
    GLUED,
    NEAR_OVERFLOW,
    NEAR_UNDERFLOW,
    ALL_ONES,
    ALL_ZEROS,
    NOT_FINITE,
    SPECTRA
} spectrum;

extern const char *const spectrum_names[SPECTRA];

dense with_spectrum(clm_type type, spectrum kind, clm_int rows, clm_int cols, int is_hermitian);

/* From numbers that are listed row by row. */
dense from_rows(clm_type type, clm_int rows, clm_int cols, long double scale, const double *numbers);

/* The first rows and columns of x, with each column multiplied by its value unless `values` is NULL. */
dense leading_block(dense x, clm_int rows, clm_int cols, const dense *values);

/* Room for `count` matrices that a routine writes whole. */
batch output_batch(clm_handle h, clm_type type, clm_layout layout, clm_int rows, clm_int cols, clm_int count);

void check_orthonormal(clm_type type, dense columns, const char *name);

/* Each value is within `tolerance` of the wanted one. */
void check_values(dense values, dense wanted, long double tolerance);

/* The order of the largest cases: 2000 with TEST_HUGE=1, or else `usual`. */
clm_int large_order(clm_int usual);

#endif
