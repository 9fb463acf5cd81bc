/* What other modules may call: triangular solves and products, and symmetric products. */

#ifndef CLMI_BLAS_LEVEL3_LEVEL3_H
#define CLMI_BLAS_LEVEL3_LEVEL3_H

#include "symm.h"
#include "syrk.h"
#include "trmm.h"
#include "trsm.h"

#endif
