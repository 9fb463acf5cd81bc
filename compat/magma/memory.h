/* A private part of magma.c: device and host allocation. */

static clm_handle allocator(void) {
    magma_queue_t queue = NULL;
    if (!state.allocator && magma_queue_create(state.devices[0], &queue) == MAGMA_SUCCESS) {
        if (adopt_queue(queue, &state.allocator) != CLM_OK) {
            clm_destroy(state.allocator);
            state.allocator = NULL;
        }
        clReleaseCommandQueue(queue);
    }
    return state.allocator;
}

/* The library refuses at once what some drivers would grant, and fail or abort on at its first use. */
magma_int_t magma_malloc(magma_ptr *buffer, size_t bytes) {
    if (!buffer)
        return MAGMA_ERR_INVALID_PTR;
    *buffer = NULL;
    lock(&state_lock);
    if (bytes <= PTRDIFF_MAX)
        clm_halloc(allocator(), (clm_int)((bytes + 1) / sizeof(cl_half)), buffer);
    unlock(&state_lock);
    return *buffer ? MAGMA_SUCCESS : state.context ? MAGMA_ERR_DEVICE_ALLOC : MAGMA_ERR_NOT_INITIALIZED;
}

magma_int_t magma_malloc_cpu(void **memory, size_t bytes) {
    if (!memory)
        return MAGMA_ERR_INVALID_PTR;
    *memory = bytes <= PTRDIFF_MAX ? allocate_aligned(bytes ? bytes : 1) : NULL;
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
