/* A call whose result falls into independent stripes, as a product's does. Each of the relay's threads sends
   a stripe's inputs, has it computed, and fetches it. So uploads, arithmetic and downloads all overlap. */

#ifndef STAGING_STRIPES_H
#define STAGING_STRIPES_H

#include "arrays.h"
#include "relay.h"

/* The arrays that have a cut are divided along a side of `total` elements. */
typedef struct stage_stripes {
    clm_int total;
    clm_status (*compute)(clm_handle h, const void *context, clm_int width, const stage_array *arrays);
    const void *context;
} stage_stripes;

typedef struct stripes_job {
    const stage_stripes *stripes;
    const stage_array *arrays;
    stage_array late; /* of those without a cut, all but this one are on the device already */
    int array_count;
    clm_int width;
    cl_mem buffers[RELAY_THREADS][STAGE_MOST_ARRAYS]; /* for each thread's stripe of each array with a cut */
    /* The handle that has the message of a failure, and whether host arrays may have changed. */
    clm_handle blamed;
    int may_have_written;
} stripes_job;

/* The width of a stripe, or 0 if the call is too small to gain from stripes. */
clm_int stripes_width(const stage_stripes *stripes, const stage_array *arrays, int array_count);

/* Blocks. */
clm_status stripes_run(clm_handle h, stripes_job *job);

void stripes_release(void);

#endif
