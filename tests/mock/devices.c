/* The mocked devices, and calls on them. */

#define _POSIX_C_SOURCE 200809L

#include "driver.h"

#include <stdlib.h>

enum { NVIDIA = 0x10de, KIB = 1024 };

const mock_device
    mock_h100 = {"H100", "NVIDIA CUDA", "580.178.04", NVIDIA, 90, 132, 1024, 48L * KIB},
    mock_h100_old = {"H100 with an old driver", "NVIDIA CUDA", "535.54.03", NVIDIA, 90, 132, 1024, 48L * KIB},
    mock_a100 = {"A100", "NVIDIA CUDA", "580.178.04", NVIDIA, 80, 108, 1024, 48L * KIB},
    mock_rtx_4090 = {"RTX 4090", "NVIDIA CUDA", "580.178.04", NVIDIA, 89, 128, 1024, 48L * KIB},
    mock_generic_gpu = {"generic GPU", "generic", "1.0", 0, 0, 60, 256, 64L * KIB};

/* The family is forced, so that a failed self-check is an error and rejects no kernel. */
clm_handle mock_open(const mock_device *device) {
    clm_desc desc = {.device = "gpu"};
    clm_handle unforced = NULL, h = NULL;
    unsetenv("CLM_KERNELS");
    unsetenv("CLM_CACHE_DIR");
    mock.device = device;
    test_require(clm_create(&desc, &unforced) == CLM_OK, clm_last_message(unforced));
    desc.kernels = clm_kernel_family(unforced);
    test_require(clm_create(&desc, &h) == CLM_OK, clm_last_message(h));
    clm_destroy(unforced);
    return h;
}

clm_status mock_call(clm_handle h, clm_status (*call)(clm_handle h, const void *context),
                     const void *context) {
    clm_status status = CLM_OK;
    do {
        mock.launch_count = 0;
        status = call(h, context);
    } while (status == CLM_ERROR_SELF_CHECK && mock_trust_kernels(h) > 0);
    return status;
}
