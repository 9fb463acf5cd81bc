/* Runs library calls on host arrays, for the adapters. The process has one handle, made at first use from
   $CLM_DEVICE, and one call runs at a time.

       stage_array arrays[] = {stage_vector(STAGE_IN, CLM_DOUBLE, n, x, incx), ...};
       stage_call call = stage_begin(arrays, 2);
       while (stage_next(&call))
           call.status = clm_daxpy(call.handle, n, alpha, STAGED(arrays[0]), incx, STAGED(arrays[1]), incy);

   The body runs first with no buffers, so that the library refuses bad sizes, or finds nothing to do, before
   any host memory is touched. Do not leave the loop early: it holds the lock. */

#ifndef STAGING_H
#define STAGING_H

#include "clmagma_lite.h"

/* STAGE_OUT is for arrays of which every element is written. STAGE_UNUSED passes a NULL buffer. */
typedef enum stage_mode { STAGE_UNUSED, STAGE_IN, STAGE_OUT, STAGE_IN_OUT } stage_mode;

/* `lines` runs of `length` elements, `pitch` elements apart. The device's copy is laid out the same. */
typedef struct stage_array {
    stage_mode mode;
    size_t element_size;
    clm_int length, lines, pitch;
    void *host;
    cl_mem buffer;
    size_t offset;
} stage_array;

#define STAGED(array) (array).buffer, (array).offset

stage_array stage_matrix(stage_mode mode, clm_type type, clm_layout layout, clm_int rows, clm_int cols,
                         const void *host, clm_int ld);
stage_array stage_vector(stage_mode mode, clm_type type, clm_int n, const void *host, clm_int increment);
stage_array stage_scalar(stage_mode mode, clm_type type, const void *host);

enum { STAGE_MOST_ARRAYS = 6 };

typedef struct stage_call {
    clm_handle handle;
    clm_status status;
    /* After a failure: clm_last_argument and clm_last_message, and whether the host's arrays may have
     * changed. */
    char argument[32], message[512];
    int may_have_written;
    stage_array *arrays;
    int array_count, passes;
} stage_call;

/* Chooses the device as clm_desc.device does. Only a call before the first stage_begin has any effect. */
void stage_use_device(const char *request);

stage_call stage_begin(stage_array *arrays, int array_count);
int stage_next(stage_call *call);

/* The place of `argument` among the blank-separated `names`, from 1; 0 if it is not there. */
int stage_position(const char *names, const char *argument);

#endif
