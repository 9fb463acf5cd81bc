/* The one place where the mock reaches into a handle. */

#define CLMAGMA_LITE_ONLY_CORE
#define CLMAGMA_LITE_STATIC
#define CLMAGMA_LITE_IMPLEMENTATION
#include "driver.h"

int mock_trust_kernels(clm_handle h) {
    int count = 0;
    for (int i = 0; i < CLMI_KERNEL_BUCKETS; i++)
        for (clmi_kernel *known = h->kernels[i]; known; known = known->next)
            if (known->kernel && known->trust != CLMI_TRUSTED) {
                known->trust = CLMI_TRUSTED;
                count++;
            }
    return count;
}
