/* The OpenCL functions that have something to do. generate/idle.awk writes the others, which only succeed. */

#define _POSIX_C_SOURCE 200809L

#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(misc-unused-parameters) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

mock_state mock;

/* Buffers, programs and kernels are all this. They stay in one list until the process ends. */
typedef struct object {
    struct object *older;
    size_t bytes;
    cl_mem_flags flags;
    char start[64]; /* what a buffer was made with */
    mock_launch launch;
} object;

/* There is one platform, device, context and queue, and this is each of them. */
static object only;
static object *newest;

static char *last_source;
static mock_launch last_build;

static void *new_object(object contents, cl_int *code) {
    object *made = malloc(sizeof *made);
    test_require(made != NULL, "allocating a mock object");
    *made = contents;
    made->older = newest;
    if (code)
        *code = CL_SUCCESS;
    return newest = made;
}

/* The last three parameters of every query, and the ways to answer one. */
#define QUERY size_t size, void *value, size_t *used
#define ANSWER(type, ...) answer(&(type){__VA_ARGS__}, sizeof(type), size, value, used)
#define ANSWER_TEXT(text) answer(text, strlen(text) + 1, size, value, used)

static cl_int answer(const void *data, size_t bytes, QUERY) {
    if (value && size < bytes)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, data, bytes);
    if (used)
        *used = bytes;
    return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id *found, cl_uint *count) {
    *found = (cl_platform_id)&only;
    *count = 1;
    return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id *found,
                      cl_uint *count) {
    *found = (cl_device_id)&only;
    *count = 1;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, QUERY) {
    return ANSWER_TEXT(mock.device->platform);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, QUERY) {
    enum { CAPABILITY_MAJOR_NV = 0x4000, CAPABILITY_MINOR_NV = 0x4001, WAVEFRONT_WIDTH_AMD = 0x4043 };
    enum { HAS_TIMEOUT_NV = 0x4005, SUB_GROUP_SIZES_INTEL = 0x4108, EUS_PER_SUB_SLICE_INTEL = 0x4254 };
    switch (name) {
    case CL_DEVICE_PLATFORM:
        return ANSWER(void *, &only);
    case CL_DEVICE_NAME:
        return ANSWER_TEXT(mock.device->name);
    case CL_DEVICE_VERSION:
        return ANSWER_TEXT(mock.device->vendor == 0x1002 ? "OpenCL 2.0" : "OpenCL 3.0");
    case CL_DEVICE_EXTENSIONS:
        return ANSWER_TEXT(mock.device->extensions);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        return ANSWER(cl_bool, mock.device->shares_memory);
    case WAVEFRONT_WIDTH_AMD:
        return ANSWER(cl_uint, mock.device->lanes);
    case SUB_GROUP_SIZES_INTEL:
        return ANSWER(size_t, mock.device->lanes);
    case EUS_PER_SUB_SLICE_INTEL:
        return ANSWER(cl_uint, 128 / mock.device->lanes);
    case CL_DRIVER_VERSION:
        return ANSWER_TEXT(mock.device->driver_version);
    case CL_DEVICE_OPENCL_C_VERSION:
        return ANSWER_TEXT("OpenCL C 1.2");
    case CL_DEVICE_PROFILE:
        return ANSWER_TEXT("FULL_PROFILE");
    case CL_DEVICE_SINGLE_FP_CONFIG:
    case CL_DEVICE_DOUBLE_FP_CONFIG:
        return ANSWER(cl_device_fp_config, CL_FP_FMA | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
    case CL_DEVICE_TYPE:
        return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_VENDOR_ID:
        return ANSWER(cl_uint, mock.device->vendor);
    case CAPABILITY_MAJOR_NV:
        return ANSWER(cl_uint, mock.device->compute_capability / 10);
    case CAPABILITY_MINOR_NV:
        return ANSWER(cl_uint, mock.device->compute_capability % 10);
    case HAS_TIMEOUT_NV: /* The chips for data centres have a minor number of 0. */
        return ANSWER(cl_bool, mock.device->compute_capability % 10 != 0);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
        return ANSWER(cl_uint, mock.device->compute_units);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return ANSWER(size_t, mock.device->group_limit);
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return ANSWER(cl_ulong, mock.device->local_bytes);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return ANSWER(cl_ulong, (cl_ulong)64 << 30);
    default:
        return ANSWER(cl_uint, 1);
    }
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                           const cl_device_id *devices,
                           void (*notify)(const char *, const void *, size_t, void *), void *user,
                           cl_int *code) {
    *code = CL_SUCCESS;
    return (cl_context)&only;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *code) {
    *code = CL_SUCCESS;
    return (cl_command_queue)&only;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host, cl_int *code) {
    object buffer = {.bytes = bytes, .flags = flags};
    if (host && bytes <= sizeof buffer.start)
        memcpy(buffer.start, host, bytes);
    return new_object(buffer, code);
}

cl_int clGetMemObjectInfo(cl_mem buffer, cl_mem_info name, QUERY) {
    switch (name) {
    case CL_MEM_SIZE:
        return ANSWER(size_t, ((object *)buffer)->bytes);
    case CL_MEM_FLAGS:
        return ANSWER(cl_mem_flags, ((object *)buffer)->flags);
    case CL_MEM_CONTEXT:
        return ANSWER(void *, &only);
    case CL_MEM_TYPE:
        return ANSWER(cl_mem_object_type, CL_MEM_OBJECT_BUFFER);
    default:
        return ANSWER(size_t, 0);
    }
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                           void *host, cl_uint wait_count, const cl_event *waits, cl_event *event) {
    if (offset + bytes <= sizeof only.start)
        memcpy(host, ((object *)buffer)->start + offset, bytes);
    else
        memset(host, 0, bytes);
    for (size_t at = 0; mock.read_word && at + sizeof mock.read_word <= bytes; at += sizeof mock.read_word)
        memcpy((char *)host + at, &mock.read_word, sizeof mock.read_word);
    return CL_SUCCESS;
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                         size_t offset, size_t bytes, cl_uint wait_count, const cl_event *waits,
                         cl_event *event, cl_int *code) {
    *code = CL_MAP_FAILURE;
    return NULL;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **pieces,
                                     const size_t *lengths, cl_int *code) {
    size_t bytes = 0;
    FILE *joined = open_memstream(&last_source, &bytes);
    test_require(joined && !lengths, "joining a program's pieces");
    for (cl_uint i = 0; i < count; i++)
        fputs(pieces[i], joined);
    fclose(joined);
    return new_object(only, code);
}

/* A binary stands for the last program that was built from source, as when the library rewrites one. */
cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *lengths, const unsigned char **binaries, cl_int *codes,
                                     cl_int *code) {
    return new_object(only, code);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void (*notify)(cl_program, void *), void *user) {
    if (last_source)
        snprintf(last_build.options, sizeof last_build.options, "%s", options);
    mock.builds += last_source != NULL;
    if (last_source && mock.on_build)
        mock.on_build(last_source, options);
    free(last_source);
    last_source = NULL;
    ((object *)program)->launch = last_build;
    return CL_SUCCESS;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, QUERY) {
    static const char binary[] = ".target sm_90\n";
    if (name == CL_PROGRAM_DEVICES)
        return ANSWER(void *, &only);
    if (name == CL_PROGRAM_BINARY_SIZES)
        return ANSWER(size_t, sizeof binary);
    return answer(binary, sizeof binary, sizeof binary, *(char **)value, NULL);
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *code) {
    object *kernel = new_object(*(object *)program, code);
    snprintf(kernel->launch.kernel, sizeof kernel->launch.kernel, "%s", name);
    return (cl_kernel)kernel;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                QUERY) {
    if (name != CL_KERNEL_WORK_GROUP_SIZE)
        return ANSWER(cl_ulong, mock.spills ? mock.spills(((object *)kernel)->launch.options) : 0);
    return ANSWER(size_t, mock.device->group_limit);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint wait_count, const cl_event *waits, cl_event *event) {
    if (global[0] > UINT32_MAX) /* as AMD's driver does */
        return CL_INVALID_GLOBAL_WORK_SIZE;
    mock_launch *launch = &((object *)kernel)->launch;
    launch->groups = global[0] / local[0];
    if (mock.launch_count < COUNT(mock.launches))
        mock.launches[mock.launch_count] = *launch;
    mock.launch_count++;
    if (event)
        *event = (cl_event)&only;
    return CL_SUCCESS;
}

/* NOLINTEND(misc-unused-parameters) */
