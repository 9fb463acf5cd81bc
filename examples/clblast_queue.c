/* Two libraries on one queue and the same buffers, with no wait between their calls. */

#include <stdio.h>

#define CLMAGMA_LITE_IMPLEMENTATION
#include "clmagma_lite.h"

#include <clblast_c.h>

/* C = (2 A)^2 + 2 A: CLBlast scales, we multiply, CLBlast adds. */
static int compute(clm_handle h, cl_mem a, cl_mem c) {
    cl_command_queue queue = clm_queue(h);
    return CLBlastSscal(4, 2, a, 0, 1, &queue, NULL) != CLBlastSuccess ||
           clm_sgemm(h, CLM_ROW_MAJOR, CLM_NO_TRANS, CLM_NO_TRANS, 2, 2, 2, 1, a, 0, 2, a, 0, 2, 0, c, 0,
                     2) ||
           CLBlastSaxpy(4, 1, a, 0, 1, c, 0, 1, &queue, NULL) != CLBlastSuccess;
}

int main(void) {
    float host[4] = {1, 2, 3, 4};
    clm_handle h = NULL;
    cl_mem a = NULL, c = NULL;
    if (clm_create(NULL, &h) || clm_salloc(h, 4, &a) || clm_salloc(h, 4, &c) ||
        clm_sset_vector(h, 4, host, 1, a, 0, 1) || compute(h, a, c) ||
        clm_sget_vector(h, 4, c, 0, 1, host, 1))
        fprintf(stderr, "%s\n", *clm_last_message(h) ? clm_last_message(h) : "CLBlast failed");
    else
        printf("%g %g\n%g %g\n", host[0], host[1], host[2], host[3]);
    clm_free(a);
    clm_free(c);
    clm_destroy(h);
    return host[0] == 30 && host[1] == 44 && host[2] == 66 && host[3] == 96 ? 0 : 1;
}
