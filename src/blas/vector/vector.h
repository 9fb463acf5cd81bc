/* What other modules may call: element-wise operations and reductions on views of vectors. */

#ifndef CLMI_BLAS_VECTOR_VECTOR_H
#define CLMI_BLAS_VECTOR_VECTOR_H

#include "map.h"
#include "reduce.h"

#endif
