/* What other modules may call: Cholesky, and solving with its factor. */

#ifndef CLMI_LAPACK_CHOLESKY_CHOLESKY_H
#define CLMI_LAPACK_CHOLESKY_CHOLESKY_H

#include "potrf.h"
#include "potrs.h"

#endif
