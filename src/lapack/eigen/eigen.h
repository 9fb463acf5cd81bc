/* What other modules may call: the Hermitian eigenproblem, and the parts from which it is built. */

#ifndef CLMI_LAPACK_EIGEN_EIGEN_H
#define CLMI_LAPACK_EIGEN_EIGEN_H

#include "checks.h"
#include "jacobi.h"
#include "reduce.h"
#include "syev.h"
#include "tridiagonal.h"
#include "work.h"

#endif
