/* clMAGMA's interface on clmagma_lite's public one, in C99 and C++11 at once.

   This file holds the library's implementation too. If another file of your program does already, compile
   this one with -DCLMAGMA_LITE_STATIC. */

#if !defined(_WIN32) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif
#ifndef CLMAGMA_LITE_IMPLEMENTATION
#define CLMAGMA_LITE_IMPLEMENTATION
#endif
#include "magma.h"

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
typedef SRWLOCK mutex;
#define MUTEX_INITIALIZER SRWLOCK_INIT
#define create_mutex InitializeSRWLock
#define destroy_mutex(m) ((void)(m))
#define lock AcquireSRWLockExclusive
#define try_lock TryAcquireSRWLockExclusive
#define unlock ReleaseSRWLockExclusive
#define REPLACEABLE
#else
#include <pthread.h>
#include <time.h>
typedef pthread_mutex_t mutex;
#define MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define create_mutex(m) pthread_mutex_init(m, NULL)
#define destroy_mutex pthread_mutex_destroy
#define lock pthread_mutex_lock
#define try_lock(m) (pthread_mutex_trylock(m) == 0)
#define unlock pthread_mutex_unlock
#define REPLACEABLE __attribute__((weak))
#endif

#ifdef _MSC_VER
#define PER_THREAD __declspec(thread)
#else
#define PER_THREAD __thread
#endif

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
} state;
static mutex state_lock = MUTEX_INITIALIZER;
static PER_THREAD char last_message[2048];

/* Errors */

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

/* The context and its queues */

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
        clReleaseContext(state.context);
        memset(&state, 0, sizeof state);
    }
    unlock(&state_lock);
    return code;
}

magma_int_t magma_num_gpus(void) {
    return state.device_count;
}

magma_int_t magma_getdevices(magma_device_t *devices, magma_int_t size, magma_int_t *count) {
    if (!count || size < 0 || (size > 0 && !devices))
        return MAGMA_ERR_ILLEGAL_VALUE;
    for (*count = 0; *count < size && *count < state.device_count; ++*count)
        devices[*count] = state.devices[*count];
    return state.context ? MAGMA_SUCCESS : MAGMA_ERR_NOT_INITIALIZED;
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
    clm_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.queue = queue;
    return clm_create(&desc, h);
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

magma_int_t magma_queue_sync(magma_queue_t queue) {
    return !queue ? MAGMA_ERR_ILLEGAL_VALUE : clFinish(queue) == CL_SUCCESS ? MAGMA_SUCCESS : MAGMA_ERR;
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

/* Memory */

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

/* One call of a routine */

/* `arguments` spells out the routine's own, in its order and under the names that the library refuses them
 * by. */
typedef struct call {
    const char *routine, *arguments;
    queue_entry *entry;
    clm_handle h;
    int code;
    cl_mem results; /* an index; or info and then the pivots */
} call;

static call begin(const char *routine, magma_queue_t queue, const char *arguments) {
    call c = {routine, arguments, NULL, NULL, MAGMA_SUCCESS, NULL};
    lock(&state_lock);
    queue_entry **link = link_to(queue);
    if (!*link)
        c.code = add_entry(queue, link);
    c.entry = *link;
    unlock(&state_lock);
    if (c.entry) {
        lock(&c.entry->in_use);
        c.h = c.entry->h;
    }
    return c;
}

/* One-based, or 0. */
static int position_of(const char *arguments, const char *name) {
    static const char separators[] = ", ()*";
    int position = 1;
    while (*arguments && *name) {
        const size_t length = strcspn(arguments, separators);
        if (length == strlen(name) && strncmp(arguments, name, length) == 0)
            return position;
        position += *arguments == ',';
        arguments += length ? length : 1;
    }
    return 0;
}

static void note(call *c, clm_status status) {
    if (status == CLM_OK)
        return;
    const int position = position_of(c->arguments, clm_last_argument(c->h));
    c->code = position ? fail(-position, clm_last_message(c->h)) : fail_as(c->h, status);
}

/* Calls a function of the library, unless the call has failed already. */
#define STEP(c, function, ...) note(&(c), (c).code ? CLM_OK : function((c).h, __VA_ARGS__))

static int end(call *c) {
    clm_free(c->results);
    if (c->entry)
        unlock(&c->entry->in_use);
    return report(c->routine, c->code);
}

static void end_blocking(call *c) {
    note(c, c->code ? CLM_OK : clm_sync(c->h));
    end(c);
}

static void end_with_event(call *c, magma_event_t *event) {
    if (event) {
        *event = NULL;
        STEP(*c, clm_record, event);
    } else if (!c->code) {
        clFlush(c->entry->queue);
    }
    end(c);
}

static magma_int_t end_with_index(call *c, int has_elements) {
    cl_long index = 0;
    STEP(*c, clm_lget_vector, 1, c->results, 0, 1, &index, 1);
    return end(c) || !has_elements ? 0 : (magma_int_t)index + 1;
}

static call begin_solver(const char *routine, magma_queue_t queue, const char *arguments, int pivot_count,
                         const magma_int_t *ipiv) {
    call c = begin(routine, queue, arguments);
    if (!c.code && pivot_count > 0 && !ipiv)
        c.code = fail(-position_of(arguments, "ipiv"), "ipiv is NULL");
    STEP(c, clm_ialloc, 1 + (clm_int)(pivot_count > 0 ? pivot_count : 0), &c.results);
    STEP(c, clm_ifill, 1, 0, c.results, 0, 1);
    return c;
}

static void upload_pivots(call *c, int n, const magma_int_t *ipiv) {
    for (int i = 0; i < n && !c->code; i++)
        if (ipiv[i] < 1 || ipiv[i] > n)
            c->code =
                fail(-position_of(c->arguments, "ipiv"), "ipiv holds a row that is not between 1 and n");
    if (n > 0)
        STEP(*c, clm_iset_vector, n, ipiv, 1, c->results, 1, 1);
}

static magma_int_t end_solver(call *c, int pivot_count, magma_int_t *ipiv, magma_int_t *info) {
    cl_int result = 0;
    if (pivot_count > 0)
        STEP(*c, clm_iget_vector, pivot_count, c->results, 1, 1, ipiv, 1);
    STEP(*c, clm_iget_vector, 1, c->results, 0, 1, &result, 1);
    if (end(c))
        result = c->code;
    if (info)
        *info = result;
    return result;
}

/* The routines, which only forward */

#define scalar_s(value) (value)
#define scalar_d(value) (value)

static clm_complex_float scalar_c(magmaFloatComplex value) {
    const clm_complex_float same = {value.x, value.y};
    return same;
}

static clm_complex_double scalar_z(magmaDoubleComplex value) {
    const clm_complex_double same = {value.x, value.y};
    return same;
}

/* Parameters, and the arguments that pass them on. */
#define VECTOR(x) cl_mem x, size_t x##_offset, magma_int_t inc##x
#define MATRIX(a) cl_mem a, size_t a##_offset, magma_int_t ld##a
#define OF_VECTOR(x) x, x##_offset, inc##x
#define OF_MATRIX(a) a, a##_offset, ld##a
#define TRANS (clm_transpose) trans
#define UPLO (clm_uplo) uplo
#define DIAG (clm_diag) diag
#define SIDE (clm_side) side
#define PIVOTS(call) (call).results, 1
#define INFO(call) (call).results, 0

#define TEXT_OF(...) #__VA_ARGS__
#define ON_VECTORS(function, ...)                                                                            \
    call it = begin(__func__, queue, TEXT_OF(__VA_ARGS__));                                                  \
    STEP(it, function, __VA_ARGS__)
#define ON_MATRICES(function, ...)                                                                           \
    call it = begin(__func__, queue, TEXT_OF(__VA_ARGS__));                                                  \
    STEP(it, function, CLM_COL_MAJOR, __VA_ARGS__)
#define SOLVER(pivot_count, pivots, ...)                                                                     \
    call it = begin_solver(__func__, queue, TEXT_OF(__VA_ARGS__), pivot_count, pivots)

#define DEFINE_TRANSFER(name, forward, ...)                                                                  \
    void name(__VA_ARGS__, magma_queue_t queue) {                                                            \
        forward;                                                                                             \
        end_blocking(&it);                                                                                   \
    }                                                                                                        \
    void name##_async(__VA_ARGS__, magma_queue_t queue, magma_event_t *event) {                              \
        forward;                                                                                             \
        end_with_event(&it, event);                                                                          \
    }

#define DEFINE_BLAS(name, forward, ...)                                                                      \
    void name(__VA_ARGS__, magma_queue_t queue) {                                                            \
        forward;                                                                                             \
        end(&it);                                                                                            \
    }

/* T is clMAGMA's name for the type, and E the library's. */
#define DEFINE_TRANSFERS(p, T, E)                                                                            \
    DEFINE_TRANSFER(magma_##p##setvector,                                                                    \
                    ON_VECTORS(clm_##p##set_vector_async, n, (const E *)x, incx, OF_VECTOR(y)), int n,       \
                    const T *x, int incx, VECTOR(y))                                                         \
    DEFINE_TRANSFER(magma_##p##getvector,                                                                    \
                    ON_VECTORS(clm_##p##get_vector_async, n, OF_VECTOR(x), (E *)y, incy), int n, VECTOR(x),  \
                    T *y, int incy)                                                                          \
    DEFINE_TRANSFER(magma_##p##copyvector, ON_VECTORS(clm_##p##copy_vector, n, OF_VECTOR(x), OF_VECTOR(y)),  \
                    int n, VECTOR(x), VECTOR(y))                                                             \
    DEFINE_TRANSFER(magma_##p##setmatrix,                                                                    \
                    ON_MATRICES(clm_##p##set_matrix_async, m, n, (const E *)a, lda, OF_MATRIX(b)), int m,    \
                    int n, const T *a, int lda, MATRIX(b))                                                   \
    DEFINE_TRANSFER(magma_##p##getmatrix,                                                                    \
                    ON_MATRICES(clm_##p##get_matrix_async, m, n, OF_MATRIX(a), (E *)b, ldb), int m, int n,   \
                    MATRIX(a), T *b, int ldb)                                                                \
    DEFINE_TRANSFER(magma_##p##copymatrix,                                                                   \
                    ON_MATRICES(clm_##p##copy_matrix, m, n, OF_MATRIX(a), OF_MATRIX(b)), int m, int n,       \
                    MATRIX(a), MATRIX(b))

#define DEFINE_PAIR(name)                                                                                    \
    DEFINE_BLAS(magma_##name, ON_VECTORS(clm_##name, n, OF_VECTOR(x), OF_VECTOR(y)), int n, VECTOR(x),       \
                VECTOR(y))

/* From here on, p and q are the letters of alpha's and beta's types, T and U. */
#define DEFINE_SCAL(name, p, T)                                                                              \
    DEFINE_BLAS(magma_##name, ON_VECTORS(clm_##name, n, scalar_##p(alpha), OF_VECTOR(x)), int n, T alpha,    \
                VECTOR(x))

#define DEFINE_SYMV(name, p, T)                                                                              \
    DEFINE_BLAS(magma_##name,                                                                                \
                ON_MATRICES(clm_##name, UPLO, n, scalar_##p(alpha), OF_MATRIX(a), OF_VECTOR(x),              \
                            scalar_##p(beta), OF_VECTOR(y)),                                                 \
                magma_uplo_t uplo, int n, T alpha, MATRIX(a), VECTOR(x), T beta, VECTOR(y))

#define DEFINE_SYMM(name, p, T)                                                                              \
    DEFINE_BLAS(magma_##name,                                                                                \
                ON_MATRICES(clm_##name, SIDE, UPLO, m, n, scalar_##p(alpha), OF_MATRIX(a), OF_MATRIX(b),     \
                            scalar_##p(beta), OF_MATRIX(c)),                                                 \
                magma_side_t side, magma_uplo_t uplo, int m, int n, T alpha, MATRIX(a), MATRIX(b), T beta,   \
                MATRIX(c))

#define DEFINE_SYRK(name, p, T)                                                                              \
    DEFINE_BLAS(magma_##name,                                                                                \
                ON_MATRICES(clm_##name, UPLO, TRANS, n, k, scalar_##p(alpha), OF_MATRIX(a),                  \
                            scalar_##p(beta), OF_MATRIX(c)),                                                 \
                magma_uplo_t uplo, magma_trans_t trans, int n, int k, T alpha, MATRIX(a), T beta, MATRIX(c))

#define DEFINE_SYR2K(name, p, T, q, U)                                                                       \
    DEFINE_BLAS(magma_##name,                                                                                \
                ON_MATRICES(clm_##name, UPLO, TRANS, n, k, scalar_##p(alpha), OF_MATRIX(a), OF_MATRIX(b),    \
                            scalar_##q(beta), OF_MATRIX(c)),                                                 \
                magma_uplo_t uplo, magma_trans_t trans, int n, int k, T alpha, MATRIX(a), MATRIX(b), U beta, \
                MATRIX(c))

#define DEFINE_TRMM(name, p, T)                                                                              \
    DEFINE_BLAS(magma_##name,                                                                                \
                ON_MATRICES(clm_##name, SIDE, UPLO, TRANS, DIAG, m, n, scalar_##p(alpha), OF_MATRIX(a),      \
                            OF_MATRIX(b)),                                                                   \
                magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, int m, int n,  \
                T alpha, MATRIX(a), MATRIX(b))

#define DEFINE_OTHER_BLAS(p, T)                                                                              \
    magma_int_t magma_i##p##amax(int n, VECTOR(x), magma_queue_t queue) {                                    \
        call it = begin(__func__, queue, TEXT_OF(n, x, x_offset, incx));                                     \
        STEP(it, clm_lalloc, 1, &it.results);                                                                \
        STEP(it, clm_i##p##amax, n, OF_VECTOR(x), it.results, 0);                                            \
        return end_with_index(&it, n > 0 && incx > 0);                                                       \
    }                                                                                                        \
    DEFINE_BLAS(magma_##p##gemv,                                                                             \
                ON_MATRICES(clm_##p##gemv, TRANS, m, n, scalar_##p(alpha), OF_MATRIX(a), OF_VECTOR(x),       \
                            scalar_##p(beta), OF_VECTOR(y)),                                                 \
                magma_trans_t trans, int m, int n, T alpha, MATRIX(a), VECTOR(x), T beta, VECTOR(y))         \
    DEFINE_BLAS(magma_##p##trsv,                                                                             \
                ON_MATRICES(clm_##p##trsv, UPLO, TRANS, DIAG, n, OF_MATRIX(a), OF_VECTOR(x)),                \
                magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, int n, MATRIX(a), VECTOR(x))      \
    DEFINE_BLAS(magma_##p##gemm,                                                                             \
                ON_MATRICES(clm_##p##gemm, (clm_transpose)trans_a, (clm_transpose)trans_b, m, n, k,          \
                            scalar_##p(alpha), OF_MATRIX(a), OF_MATRIX(b), scalar_##p(beta), OF_MATRIX(c)),  \
                magma_trans_t trans_a, magma_trans_t trans_b, int m, int n, int k, T alpha, MATRIX(a),       \
                MATRIX(b), T beta, MATRIX(c))

#define DEFINE_LU(p)                                                                                         \
    magma_int_t magma_##p##getrf_gpu(int m, int n, MATRIX(a), int *ipiv, magma_queue_t queue, int *info) {   \
        SOLVER(m < n ? m : n, ipiv, m, n, OF_MATRIX(a), ipiv);                                               \
        STEP(it, clm_##p##getrf, CLM_COL_MAJOR, m, n, OF_MATRIX(a), PIVOTS(it), INFO(it));                   \
        return end_solver(&it, m < n ? m : n, ipiv, info);                                                   \
    }                                                                                                        \
    magma_int_t magma_##p##getrs_gpu(magma_trans_t trans, int n, int nrhs, MATRIX(a), const int *ipiv,       \
                                     MATRIX(b), magma_queue_t queue, int *info) {                            \
        SOLVER(n, ipiv, trans, n, nrhs, OF_MATRIX(a), ipiv, OF_MATRIX(b));                                   \
        upload_pivots(&it, n, ipiv);                                                                         \
        STEP(it, clm_##p##getrs, CLM_COL_MAJOR, TRANS, n, nrhs, OF_MATRIX(a), PIVOTS(it), OF_MATRIX(b));     \
        return end_solver(&it, 0, NULL, info);                                                               \
    }                                                                                                        \
    magma_int_t magma_##p##gesv_gpu(int n, int nrhs, MATRIX(a), int *ipiv, MATRIX(b), magma_queue_t queue,   \
                                    int *info) {                                                             \
        SOLVER(n, ipiv, n, nrhs, OF_MATRIX(a), ipiv, OF_MATRIX(b));                                          \
        STEP(it, clm_##p##gesv, CLM_COL_MAJOR, n, nrhs, OF_MATRIX(a), PIVOTS(it), OF_MATRIX(b), INFO(it));   \
        return end_solver(&it, n, ipiv, info);                                                               \
    }

#define DEFINE_CHOLESKY(p)                                                                                   \
    magma_int_t magma_##p##potrf_gpu(magma_uplo_t uplo, int n, MATRIX(a), magma_queue_t queue, int *info) {  \
        SOLVER(0, NULL, uplo, n, OF_MATRIX(a));                                                              \
        STEP(it, clm_##p##potrf, CLM_COL_MAJOR, UPLO, n, OF_MATRIX(a), INFO(it));                            \
        return end_solver(&it, 0, NULL, info);                                                               \
    }                                                                                                        \
    magma_int_t magma_##p##potrs_gpu(magma_uplo_t uplo, int n, int nrhs, MATRIX(a), MATRIX(b),               \
                                     magma_queue_t queue, int *info) {                                       \
        SOLVER(0, NULL, uplo, n, nrhs, OF_MATRIX(a), OF_MATRIX(b));                                          \
        STEP(it, clm_##p##potrs, CLM_COL_MAJOR, UPLO, n, nrhs, OF_MATRIX(a), OF_MATRIX(b));                  \
        return end_solver(&it, 0, NULL, info);                                                               \
    }                                                                                                        \
    magma_int_t magma_##p##posv_gpu(magma_uplo_t uplo, int n, int nrhs, MATRIX(a), MATRIX(b),                \
                                    magma_queue_t queue, int *info) {                                        \
        SOLVER(0, NULL, uplo, n, nrhs, OF_MATRIX(a), OF_MATRIX(b));                                          \
        STEP(it, clm_##p##posv, CLM_COL_MAJOR, UPLO, n, nrhs, OF_MATRIX(a), OF_MATRIX(b), INFO(it));         \
        return end_solver(&it, 0, NULL, info);                                                               \
    }

/* clang-format off */
#define DEFINE_FOR_ANY_TYPE(p, T, E) \
    DEFINE_MALLOC(p, T) DEFINE_TRANSFERS(p, T, E) \
    DEFINE_PAIR(p##copy) DEFINE_PAIR(p##swap) DEFINE_SCAL(p##scal, p, T) DEFINE_OTHER_BLAS(p, T) \
    DEFINE_SYMM(p##symm, p, T) DEFINE_SYRK(p##syrk, p, T) DEFINE_SYR2K(p##syr2k, p, T, p, T) \
    DEFINE_TRMM(p##trmm, p, T) DEFINE_TRMM(p##trsm, p, T) DEFINE_LU(p) DEFINE_CHOLESKY(p)

#define DEFINE_FOR_COMPLEX_TYPE(p, T, q, U) \
    DEFINE_SCAL(p##q##scal, q, U) DEFINE_SYMV(p##hemv, p, T) DEFINE_SYMM(p##hemm, p, T) \
    DEFINE_SYRK(p##herk, q, U) DEFINE_SYR2K(p##her2k, p, T, q, U)
/* clang-format on */

DEFINE_MALLOC(i, magma_int_t)
DEFINE_FOR_ANY_TYPE(s, float, float)
DEFINE_FOR_ANY_TYPE(d, double, double)
DEFINE_FOR_ANY_TYPE(c, magmaFloatComplex, clm_complex_float)
DEFINE_FOR_ANY_TYPE(z, magmaDoubleComplex, clm_complex_double)
DEFINE_SYMV(ssymv, s, float)
DEFINE_SYMV(dsymv, d, double)
DEFINE_FOR_COMPLEX_TYPE(c, magmaFloatComplex, s, float)
DEFINE_FOR_COMPLEX_TYPE(z, magmaDoubleComplex, d, double)
