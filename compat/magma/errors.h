/* A private part of magma.c: error texts, and reporting through magma_xerbla. */

static PER_THREAD char last_message[2048];

const char *magma_clGetErrorString(cl_int code) {
    return code == CL_SUCCESS ? "CL_SUCCESS" : clm_status_name(code < 0 ? code : INT32_MIN);
}

const char *magma_strerror(magma_int_t code) {
    switch (code) {
    case MAGMA_SUCCESS:
        return "success";
    case MAGMA_ERR_NOT_INITIALIZED:
        return "not initialized";
    case MAGMA_ERR_NOT_SUPPORTED:
        return "not supported";
    case MAGMA_ERR_ILLEGAL_VALUE:
        return "illegal value";
    case MAGMA_ERR_HOST_ALLOC:
        return "cannot allocate host memory";
    case MAGMA_ERR_DEVICE_ALLOC:
        return "cannot allocate device memory";
    case MAGMA_ERR_INVALID_PTR:
        return "invalid pointer";
    default:
        return code > 0           ? "the factorization failed at that step"
               : code > MAGMA_ERR ? "invalid argument"
                                  : "failure";
    }
}

const char *magma_last_message(void) {
    return last_message;
}

REPLACEABLE void magma_xerbla(const char *name, magma_int_t info) {
    if (info > 0 && info < -MAGMA_ERR)
        fprintf(stderr, "On entry to %s, parameter %d had an illegal value. %s\n", name, info, last_message);
    else
        fprintf(stderr, "Error in %s: %s. %s\n", name, magma_strerror(-info), last_message);
}

static int fail(int code, const char *message) {
    snprintf(last_message, sizeof last_message, "%s", message);
    return code;
}

static int fail_as(clm_handle h, clm_status status) {
    const int is_short_of_memory =
        status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_INVALID_BUFFER_SIZE;
    return fail(status == CLM_ERROR_HOST_MEMORY   ? MAGMA_ERR_HOST_ALLOC
                : is_short_of_memory              ? MAGMA_ERR_DEVICE_ALLOC
                : status == CLM_ERROR_UNSUPPORTED ? MAGMA_ERR_NOT_SUPPORTED
                                                  : MAGMA_ERR,
                clm_last_message(h));
}

/* With no lock held, so that a program's own magma_xerbla may call anything. */
static int report(const char *routine, int code) {
    if (code < 0)
        magma_xerbla(routine, -code);
    return code;
}
