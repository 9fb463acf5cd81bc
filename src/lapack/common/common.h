/* What LAPACK's routines share: argument checks, and the handling of info. */

#ifndef CLMI_LAPACK_COMMON_COMMON_H
#define CLMI_LAPACK_COMMON_COMMON_H

#include "checks.h"
#include "infos.h"

#endif
