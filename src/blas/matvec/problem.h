/* A product with a vector, as data. */

#ifndef CLMI_BLAS_MATVEC_PROBLEM_H
#define CLMI_BLAS_MATVEC_PROBLEM_H

#include "../../core/core.h"
#include "columns.h"

/* Kernels know the same numbers as FORM_*. */
typedef enum clmi_form { CLMI_FORM_PLAIN = 1, CLMI_FORM_TRANSPOSED = 2, CLMI_FORM_SYMMETRIC = 3 } clmi_form;

typedef struct clmi_matvec {
    clm_type type;
    clmi_columns a; /* not empty; a symmetric one leaves out its diagonal */
    clmi_form form;
    int conjugate;
    clmi_scalar alpha, beta;
    clmi_vector x, y;
} clmi_matvec;

#endif
