/* A private part of magma.c: the process's context, and a handle for each of its queues. */

enum { MAX_DEVICES = 96 };

typedef struct queue_entry {
    struct queue_entry *next;
    magma_queue_t queue;
    clm_handle h;
    mutex in_use;
} queue_entry;

/* magma_malloc takes no queue, so there has to be one context for the process. */
static struct {
    int init_count, device_count;
    cl_context context;
    magma_device_t devices[MAX_DEVICES];
    queue_entry *queues;
    clm_handle allocator; /* made by the first magma_malloc */
} state;
static mutex state_lock = MUTEX_INITIALIZER;

static int adopt_context(cl_context context) {
    size_t bytes = 0;
    if (!context ||
        clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof state.devices, state.devices, &bytes) ||
        clRetainContext(context))
        return fail(MAGMA_ERR_ILLEGAL_VALUE, "the context is not a usable one");
    state.context = context;
    state.device_count = (int)(bytes / sizeof(cl_device_id));
    return MAGMA_SUCCESS;
}

/* Drivers list a context's devices in an order of their own, so the best is put first here. */
static int create_context(clm_handle chooser) {
    static clm_device_info all[MAX_DEVICES];
    const char *request = getenv("CLM_DEVICE");
    int count = 0, best = 0;
    clm_list_devices(all, MAX_DEVICES, &count);
    while (best + 1 < count && all[best].device != clm_device(chooser))
        best++;
    state.devices[0] = clm_device(chooser);
    state.device_count = 1;
    for (int i = 0; i < count && !(request && *request); i++)
        if (i != best && all[i].platform == all[best].platform && all[i].type == all[best].type)
            state.devices[state.device_count++] = all[i].device;
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)all[best].platform, 0};
    cl_int code = CL_SUCCESS;
    state.context =
        clCreateContext(properties, (cl_uint)state.device_count, state.devices, NULL, NULL, &code);
    return code ? fail(MAGMA_ERR, clm_status_description(code)) : MAGMA_SUCCESS;
}

static int finish_init(const char *routine, int code) {
    state.init_count += code == MAGMA_SUCCESS;
    if (state.init_count == 0)
        memset(&state, 0, sizeof state);
    unlock(&state_lock);
    return report(routine, code);
}

magma_int_t magma_init(void) {
    int code = MAGMA_SUCCESS;
    lock(&state_lock);
    if (!state.context) {
        clm_handle chooser = NULL;
        const clm_status status = clm_create(NULL, &chooser);
        code = status ? fail_as(chooser, status) : create_context(chooser);
        clm_destroy(chooser);
    }
    return finish_init(__func__, code);
}

magma_int_t magma_init_opencl(cl_platform_id platform, cl_context context, magma_int_t unused) {
    (void)platform;
    (void)unused;
    lock(&state_lock);
    if (state.context && state.context != context)
        return finish_init(
            __func__, fail(MAGMA_ERR_ILLEGAL_VALUE, "another context is in use: call magma_finalize first"));
    return finish_init(__func__, state.context ? MAGMA_SUCCESS : adopt_context(context));
}

static void destroy_entry(queue_entry *entry) {
    clm_sync(entry->h);
    clm_destroy(entry->h);
    destroy_mutex(&entry->in_use);
    free(entry);
}

magma_int_t magma_finalize(void) {
    lock(&state_lock);
    const int code = state.init_count ? MAGMA_SUCCESS : MAGMA_ERR_NOT_INITIALIZED;
    if (state.init_count && --state.init_count == 0) {
        for (queue_entry *entry = state.queues, *next; entry; entry = next) {
            next = entry->next;
            destroy_entry(entry);
        }
        clm_destroy(state.allocator);
        clReleaseContext(state.context);
        memset(&state, 0, sizeof state);
    }
    unlock(&state_lock);
    return code;
}

void magma_version(magma_int_t *major, magma_int_t *minor, magma_int_t *micro) {
    magma_int_t *const places[] = {major, minor, micro};
    const magma_int_t numbers[] = {MAGMA_VERSION_MAJOR, MAGMA_VERSION_MINOR, MAGMA_VERSION_MICRO};
    for (int i = 0; i < 3; i++)
        if (places[i])
            *places[i] = numbers[i];
}

magma_int_t magma_num_gpus(void) {
    const char *text = getenv("MAGMA_NUM_GPUS");
    const long asked = text ? strtol(text, NULL, 10) : 1, wanted = asked < 1              ? 1
                                                                   : asked > MagmaMaxGPUs ? MagmaMaxGPUs
                                                                                          : asked;
    return wanted < state.device_count ? (magma_int_t)wanted : state.device_count;
}

magma_int_t magma_getdevices(magma_device_t *devices, magma_int_t size, magma_int_t *count) {
    if (!count || size < 0 || (size > 0 && !devices))
        return MAGMA_ERR_ILLEGAL_VALUE;
    for (*count = 0; *count < size && *count < state.device_count; ++*count)
        devices[*count] = state.devices[*count];
    return state.context ? MAGMA_SUCCESS : MAGMA_ERR_NOT_INITIALIZED;
}

static clm_status adopt_queue(magma_queue_t queue, clm_handle *h) {
    clm_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.queue = queue;
    return clm_create(&desc, h);
}

/* A clone of an idle handle on the same device brings along the programs built so far. */
static clm_status create_handle(magma_queue_t queue, clm_handle *h) {
    for (queue_entry *other = state.queues; other; other = other->next)
        if (try_lock(&other->in_use)) {
            const clm_status status = clm_clone(other->h, queue, h);
            unlock(&other->in_use);
            if (status == CLM_OK)
                return status;
            clm_destroy(*h);
        }
    return adopt_queue(queue, h);
}

static int add_entry(magma_queue_t queue, queue_entry **added) {
    if (!state.context)
        return fail(MAGMA_ERR_NOT_INITIALIZED, "call magma_init or magma_init_opencl first");
    if (!queue)
        return fail(MAGMA_ERR_ILLEGAL_VALUE, "the queue is NULL");
    clm_handle h = NULL;
    const clm_status status = create_handle(queue, &h);
    const int code = status ? fail_as(h, status)
                     : clm_context(h) == state.context
                         ? MAGMA_SUCCESS
                         : fail(MAGMA_ERR_ILLEGAL_VALUE,
                                "the queue belongs to another context: give that one to magma_init_opencl");
    queue_entry *entry = code ? NULL : (queue_entry *)calloc(1, sizeof *entry);
    if (!entry) {
        clm_destroy(h);
        return code ? code : fail(MAGMA_ERR_HOST_ALLOC, "");
    }
    entry->queue = queue;
    entry->h = h;
    create_mutex(&entry->in_use);
    *added = entry;
    return MAGMA_SUCCESS;
}

/* The link to the queue's entry, or the empty one at the end. A handle retains its queue, so no other queue
   can come to have that address. */
static queue_entry **link_to(magma_queue_t queue) {
    queue_entry **link = &state.queues;
    while (*link && (*link)->queue != queue)
        link = &(*link)->next;
    return link;
}

magma_int_t magma_queue_create(magma_device_t device, magma_queue_t *queue) {
    if (!queue)
        return MAGMA_ERR_INVALID_PTR;
/* Deprecated by OpenCL 2.0, whose replacement a 1.2 driver lacks. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
    *queue = state.context ? clCreateCommandQueue(state.context, device, 0, NULL) : NULL;
    return *queue ? MAGMA_SUCCESS : state.context ? MAGMA_ERR_ILLEGAL_VALUE : MAGMA_ERR_NOT_INITIALIZED;
}

magma_int_t magma_queue_destroy(magma_queue_t queue) {
    lock(&state_lock);
    queue_entry **link = link_to(queue), *entry = *link;
    if (entry)
        *link = entry->next;
    unlock(&state_lock);
    if (entry)
        destroy_entry(entry);
    return queue && clReleaseCommandQueue(queue) == CL_SUCCESS ? MAGMA_SUCCESS : MAGMA_ERR_ILLEGAL_VALUE;
}

/* A queue that no routine has used may be of any context, so it gets a handle only for the wait. */
magma_int_t magma_queue_sync(magma_queue_t queue) {
    if (!queue)
        return MAGMA_ERR_ILLEGAL_VALUE;
    lock(&state_lock);
    queue_entry *entry = *link_to(queue);
    unlock(&state_lock);
    clm_status status = CLM_OK;
    if (entry) {
        lock(&entry->in_use);
        status = clm_sync(entry->h);
        unlock(&entry->in_use);
    } else {
        clm_handle h = NULL;
        status = adopt_queue(queue, &h);
        status = status ? status : clm_sync(h);
        clm_destroy(h);
    }
    return status ? MAGMA_ERR : MAGMA_SUCCESS;
}

magma_int_t magma_event_sync(magma_event_t event) {
    return event && clWaitForEvents(1, &event) == CL_SUCCESS ? MAGMA_SUCCESS : MAGMA_ERR_ILLEGAL_VALUE;
}

magma_int_t magma_queue_meminfo(magma_queue_t queue) {
    cl_device_id device = NULL;
    cl_ulong bytes = 0;
    if (queue &&
        clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL) == CL_SUCCESS)
        clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    return bytes / 16 < INT32_MAX ? (magma_int_t)(bytes / 16) : INT32_MAX;
}

void magma_print_environment(void) {
    printf("%% clMAGMA 1.3 interface on clmagma_lite %s\n", CLM_VERSION_STRING);
    for (int i = 0; i < state.device_count; i++) {
        char name[256] = "", driver[256] = "";
        clGetDeviceInfo(state.devices[i], CL_DEVICE_NAME, sizeof name - 1, name, NULL);
        clGetDeviceInfo(state.devices[i], CL_DRIVER_VERSION, sizeof driver - 1, driver, NULL);
        printf("%% device %d: %s, driver %s\n", i, name, driver);
    }
}

double magma_wtime(void) {
#ifdef _WIN32
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
#endif
}

double magma_sync_wtime(magma_queue_t queue) {
    magma_queue_sync(queue);
    return magma_wtime();
}
