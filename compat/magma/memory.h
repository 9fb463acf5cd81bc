/* A private part of magma.c: device and host allocation. */

magma_int_t magma_malloc(magma_ptr *buffer, size_t bytes) {
    if (!buffer)
        return MAGMA_ERR_INVALID_PTR;
    const int can_try = state.context && bytes <= PTRDIFF_MAX;
    *buffer =
        can_try ? clCreateBuffer(state.context, CL_MEM_READ_WRITE, bytes ? bytes : 1, NULL, NULL) : NULL;
    return *buffer ? MAGMA_SUCCESS : state.context ? MAGMA_ERR_DEVICE_ALLOC : MAGMA_ERR_NOT_INITIALIZED;
}

magma_int_t magma_malloc_cpu(void **memory, size_t bytes) {
    if (!memory)
        return MAGMA_ERR_INVALID_PTR;
    *memory = bytes <= PTRDIFF_MAX ? malloc(bytes ? bytes : 1) : NULL;
    return *memory ? MAGMA_SUCCESS : MAGMA_ERR_HOST_ALLOC;
}

magma_int_t magma_free(magma_ptr buffer) {
    return !buffer || clReleaseMemObject(buffer) == CL_SUCCESS ? MAGMA_SUCCESS : MAGMA_ERR_INVALID_PTR;
}

magma_int_t magma_free_cpu(void *memory) {
    free(memory);
    return MAGMA_SUCCESS;
}

static size_t bytes_of(size_t count, size_t size) {
    return count > SIZE_MAX / size ? SIZE_MAX : count * size;
}

#define DEFINE_MALLOC(p, T)                                                                                  \
    magma_int_t magma_##p##malloc(magma_ptr *buffer, size_t count) {                                         \
        return magma_malloc(buffer, bytes_of(count, sizeof(T)));                                             \
    }                                                                                                        \
    magma_int_t magma_##p##malloc_cpu(T **memory, size_t count) {                                            \
        return magma_malloc_cpu((void **)memory, bytes_of(count, sizeof(T)));                                \
    }
