/* What other modules may call: Householder QR, and products with its Q. */

#ifndef CLMI_LAPACK_QR_QR_H
#define CLMI_LAPACK_QR_QR_H

#include "geqrf.h"
#include "ormqr.h"
#include "reflectors.h"

#endif
