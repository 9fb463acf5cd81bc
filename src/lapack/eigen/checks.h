/* The checks that the eigenproblems and the singular value decomposition share. */

#ifndef CLMI_LAPACK_EIGEN_CHECKS_H
#define CLMI_LAPACK_EIGEN_CHECKS_H

#include "../../core/core.h"
#include "../common/common.h"

CLMI_SHARED void clmi_check_job(clm_handle h, clm_job job, int allows_all) {
    if (job != CLM_ALL_VECTORS || !allows_all)
        clmi_check_enum(h, "job", job, CLM_NO_VECTORS, CLM_VECTORS,
                        allows_all ? "CLM_NO_VECTORS, CLM_VECTORS or CLM_ALL_VECTORS"
                                   : "CLM_NO_VECTORS or CLM_VECTORS");
}

/* No two of the operands may begin at the same place. Those without a buffer are passed over. */
CLMI_SHARED void clmi_check_all_distinct(clm_handle h, const char *const *names,
                                         const clmi_batch *const *operands, int count) {
    for (int i = 1; i < count; i++)
        for (int j = 0; j < i; j++)
            clmi_check_distinct(h, clmi_start_of_matrix(h, names[j], *operands[j]),
                                clmi_start_of_matrix(h, names[i], *operands[i]));
}

#endif
