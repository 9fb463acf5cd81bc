/* What other modules may call: LU with partial pivoting, and solving with its factors. */

#ifndef CLMI_LAPACK_LU_LU_H
#define CLMI_LAPACK_LU_LU_H

#include "getrf.h"
#include "getrs.h"

#endif
