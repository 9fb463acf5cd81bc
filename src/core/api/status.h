/* Status codes. */

#ifndef CLMI_CORE_API_STATUS_H
#define CLMI_CORE_API_STATUS_H

#include "config.h"

/* CLM_OK is 0. A negative status is OpenCL's own code; a positive one is in the list below. */
typedef int clm_status;

#define CLMI_STATUS_LIST(X)                                                                                  \
    X(CLM_OK, 0, "success")                                                                                  \
    X(CLM_ERROR_INVALID_HANDLE, 1, "the handle is NULL, failed to be created, or predates a fork")           \
    X(CLM_ERROR_INVALID_ARGUMENT, 2, "an argument has a value that the routine does not accept")             \
    X(CLM_ERROR_BUFFER_TOO_SMALL, 3, "an operand reaches past the end of its buffer")                        \
    X(CLM_ERROR_WRONG_CONTEXT, 4, "an object belongs to another OpenCL context than the handle")             \
    X(CLM_ERROR_BUFFER_ACCESS, 5, "a buffer's flags forbid what the routine must do with it")                \
    X(CLM_ERROR_NO_DEVICE, 6, "no OpenCL device was found, or none matches the request")                     \
    X(CLM_ERROR_UNSUPPORTED, 7, "the device or the library lacks something that the call needs")             \
    X(CLM_ERROR_HOST_MEMORY, 8, "host memory ran out")                                                       \
    X(CLM_ERROR_SCRATCH_LIMIT, 9, "the call needs more scratch memory than the handle's limit")              \
    X(CLM_ERROR_SELF_CHECK, 10, "a kernel of the forced family gave a wrong result in its self-check")       \
    X(CLM_ERROR_SPARSE_STRUCTURE, 20, "a sparse matrix has a wrong index, row pointer or pattern")           \
    X(CLM_ERROR_NOT_CONVERGED, 21, "an iteration stopped before it reached the tolerance")                   \
    X(CLM_ERROR_BREAKDOWN, 22, "a sparse solver or preconditioner cannot go on with this matrix")            \
    X(CLM_ERROR_FILE, 23, "a file cannot be opened, read or written")                                        \
    X(CLM_ERROR_FILE_FORMAT, 24, "a file's contents are not in the expected format")

#define CLMI_STATUS_ENUMERATOR(name, value, text) name = (value),
enum { CLMI_STATUS_LIST(CLMI_STATUS_ENUMERATOR) CLMI_STATUS_END };

/* The constant's name, such as "CL_INVALID_CONTEXT", for ours and OpenCL's alike. Never NULL. */
CLM_API const char *clm_status_name(clm_status status);

/* What the status means, in a sentence. Never NULL. clm_last_message says more about a failed call. */
CLM_API const char *clm_status_description(clm_status status);

/* The version of the library that is linked, such as "0.3.0". */
CLM_API const char *clm_version(void);

#endif
