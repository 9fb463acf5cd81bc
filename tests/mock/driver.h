/* An OpenCL driver that poses as any GPU and runs nothing. Buffers may have any size, since they hold no
   data: a tiny one reads as what it was made with, and any other as zeros. A program that includes this
   header is linked with the mock in place of the real driver. */

#ifndef MOCK_DRIVER_H
#define MOCK_DRIVER_H

#include "../support/harness.h"

typedef struct mock_device {
    const char *name, *platform, *driver_version;
    cl_uint vendor, compute_capability, compute_units;
    cl_ulong group_limit, local_bytes;
    cl_uint lanes, shares_memory;
    const char *extensions;
} mock_device;

extern const mock_device mock_h100, mock_h100_old, mock_a100, mock_rtx_4090, mock_generic_gpu, mock_v100,
    mock_t4, mock_phone;

/* These have the names of their compilers' targets. */
extern const mock_device mock_gfx90a, mock_gfx942, mock_gfx1030, mock_gfx1100, mock_gfx1200, mock_tgllp,
    mock_dg2, mock_pvc;

typedef struct mock_launch {
    char kernel[64], options[1024];
    size_t groups;
} mock_launch;

typedef struct mock_state {
    const mock_device *device;

    /* Each build from source is counted, and told to the function unless that is NULL. */
    int builds;
    void (*on_build)(const char *source, const char *options);

    /* The bytes that a kernel spills, given its build options. NULL stands for none. */
    int (*spills)(const char *options);

    /* Unless this is 0, every word that is read from a buffer has this value. */
    cl_uint read_word;

    /* The launches of the last mock_call. Only the first ones are kept. */
    int launch_count;
    mock_launch launches[8];
} mock_state;

extern mock_state mock;

/* A handle on that device, with the family that the library chooses for it. */
clm_handle mock_open(const mock_device *device);

/* Marks the kernels built so far as having passed their self-checks, and returns how many had not. */
int mock_trust_kernels(clm_handle h);

/* Makes a call as if its kernels passed their self-checks, which none can do here. */
clm_status mock_call(clm_handle h, clm_status (*call)(clm_handle h, const void *context),
                     const void *context);

#endif
