/* Finding devices, choosing one, and reading its limits. */

#ifndef CLMI_CORE_DEVICE_DISCOVERY_H
#define CLMI_CORE_DEVICE_DISCOVERY_H

#include "../base/base.h"
#include "../base/failure.h"
#include "../base/memory.h"
#include "../base/state.h"
#include "../base/text.h"
#include "discovery_lock.h"
#include "loader.h"
#include "process.h"
#include "vendors.h"

enum { CLMI_MAX_PLATFORMS = 32, CLMI_MAX_DEVICES = 96 };

/* A platform that cannot list its devices is passed over: one broken driver must not hide the others. */
static int clmi_find_devices(cl_device_id *devices) {
    cl_platform_id platforms[CLMI_MAX_PLATFORMS];
    cl_uint platform_count = 0;
    int count = 0;
    const int lock = clmi_lock_discovery();
    if (clGetPlatformIDs(CLMI_MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    for (int i = 0; i < clmi_min(platform_count, CLMI_MAX_PLATFORMS) && count < CLMI_MAX_DEVICES; i++) {
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, (cl_uint)(CLMI_MAX_DEVICES - count),
                           devices + count, &found) == CL_SUCCESS)
            count = (int)clmi_min(count + (clm_int)found, CLMI_MAX_DEVICES);
    }
    clmi_unlock_discovery(lock);
    return count;
}

static cl_int clmi_describe_device(cl_device_id device, clm_device_info *info) {
    cl_int code = CL_SUCCESS;
    cl_uint double_lanes = 0;
    cl_device_fp_config doubles = 0;
    memset(info, 0, sizeof *info);
    info->device = device;
    clmi_query_device(&code, device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &info->platform);
    clmi_query_device(&code, device, CL_DEVICE_TYPE, sizeof info->type, &info->type);
    clmi_query_device(&code, device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof info->memory_bytes,
                      &info->memory_bytes);
    clmi_query_device(&code, device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof info->compute_units,
                      &info->compute_units);
    clmi_query_device(&code, device, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, sizeof double_lanes,
                      &double_lanes);
    clmi_query_device(&code, device, CL_DEVICE_NAME, sizeof info->name - 1, info->name);
    /* Apple's and some of Intel's GPUs give a width for doubles that they lack. Before OpenCL 1.2, a device
       that lacks them need not know the second query. */
    if (code == CL_SUCCESS && double_lanes > 0) {
        clmi_query_device(&code, device, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof doubles, &doubles);
        code = code == CL_INVALID_VALUE ? CL_SUCCESS : code;
    }
    info->has_double = doubles != 0;
    if (code != CL_SUCCESS)
        return code;
    return clGetPlatformInfo(info->platform, CL_PLATFORM_NAME, sizeof info->platform_name - 1,
                             info->platform_name, NULL);
}

CLM_API clm_status clm_list_devices(clm_device_info *devices, int capacity, int *count) {
    if (!count || capacity < 0 || (capacity > 0 && !devices))
        return CLM_ERROR_INVALID_ARGUMENT;
    cl_device_id found[CLMI_MAX_DEVICES];
    *count = 0;
    if (clm_load_opencl(NULL))
        return CLM_ERROR_NO_DEVICE;
    clmi_note_start();
    *count = clmi_find_devices(found);
    clm_status status = *count ? CLM_OK : CLM_ERROR_NO_DEVICE;
    for (int i = 0; i < *count && i < capacity && !status; i++)
        status = clmi_describe_device(found[i], &devices[i]);
    return status;
}

static int clmi_device_matches(const clm_device_info *info, int index, const char *request) {
    if (!request)
        return 1;
    if (clmi_equals_folded(request, "gpu"))
        return (info->type & CL_DEVICE_TYPE_GPU) != 0;
    if (clmi_equals_folded(request, "cpu"))
        return (info->type & CL_DEVICE_TYPE_CPU) != 0;
    /* Longer numbers are model names, such as 4090. */
    if (strlen(request) <= 2 && strspn(request, "0123456789") == strlen(request))
        return strtol(request, NULL, 10) == index;
    return clmi_contains_folded(info->name, request) || clmi_contains_folded(info->platform_name, request);
}

/* Orders GPUs with their own memory, other GPUs, CPUs and the rest, and each kind by its estimated speed. */
static double clmi_device_strength(const clm_device_info *info) {
    cl_int code = CL_SUCCESS;
    cl_uint megahertz = 1;
    cl_bool shares_host_memory = CL_TRUE, available = CL_TRUE;
    clmi_query_device(&code, info->device, CL_DEVICE_AVAILABLE, sizeof available, &available);
    clmi_query_device(&code, info->device, CL_DEVICE_MAX_CLOCK_FREQUENCY, sizeof megahertz, &megahertz);
    clmi_query_device(&code, info->device, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof shares_host_memory,
                      &shares_host_memory);
    const int is_cpu = (info->type & CL_DEVICE_TYPE_CPU) != 0;
    const int is_gpu = (info->type & CL_DEVICE_TYPE_GPU) && !is_cpu;
    const int kind = is_gpu ? 3 - (shares_host_memory != CL_FALSE) : is_cpu;
    return available ? kind * 1e12 +
                           (double)info->compute_units * megahertz * (is_gpu ? clmi_unit_strength(info) : 1)
                     : 0;
}

static void clmi_refuse_device_request(clm_handle h, const char *request, const cl_device_id *devices,
                                       int count) {
    const size_t line_bytes = sizeof(clm_device_info);
    char *list = (char *)clmi_allocate(h, (size_t)count * line_bytes);
    size_t length = 0;
    if (!list)
        return;
    for (int i = 0; i < count; i++) {
        clm_device_info info;
        const cl_int code = clmi_describe_device(devices[i], &info);
        length += (size_t)snprintf(list + length, line_bytes, "\n  %d: %s (%s)", i, info.name,
                                   code ? clm_status_name(code) : info.platform_name);
    }
    clmi_refuse(h, CLM_ERROR_NO_DEVICE, "device", "no usable device matches \"%s\". The devices are:%s",
                request ? request : "", list);
    clmi_release(h, list);
}

/* The devices that match `request`, which may be NULL, the strongest first. Returns their number. */
static int clmi_rank_devices(clm_handle h, const char *request, cl_device_id *ranked) {
    cl_device_id devices[CLMI_MAX_DEVICES];
    double strengths[CLMI_MAX_DEVICES];
    const int count = clmi_find_devices(devices);
    int matches = 0;
    for (int i = 0; i < count; i++) {
        clm_device_info info;
        if (clmi_describe_device(devices[i], &info) != CL_SUCCESS || !clmi_device_matches(&info, i, request))
            continue;
        const double strength = clmi_device_strength(&info);
        int place = matches++;
        for (; place > 0 && strengths[place - 1] < strength; place--) {
            strengths[place] = strengths[place - 1];
            ranked[place] = ranked[place - 1];
        }
        strengths[place] = strength;
        ranked[place] = devices[i];
    }
    if (count == 0)
        clmi_fail(
            h, CLM_ERROR_NO_DEVICE,
            "no OpenCL driver offers a device. Install your GPU vendor's OpenCL driver, or PoCL to run on "
            "the CPU (Debian and Ubuntu: apt install pocl-opencl-icd). If one is installed, check that "
            "/etc/OpenCL/vendors, or $OCL_ICD_VENDORS if set, holds its .icd file");
    else if (matches == 0)
        clmi_refuse_device_request(h, request, devices, count);
    return matches;
}

/* Fails if the device could build none of the library's kernels. */
static void clmi_check_compiler(clm_handle h, cl_device_id device) {
    cl_int code = CL_SUCCESS;
    cl_bool has_compiler = CL_FALSE;
    char language[256] = "", profile[32] = "";
    clmi_query_device(&code, device, CL_DEVICE_COMPILER_AVAILABLE, sizeof has_compiler, &has_compiler);
    clmi_query_device(&code, device, CL_DEVICE_OPENCL_C_VERSION, sizeof language - 1, language);
    clmi_query_device(&code, device, CL_DEVICE_PROFILE, sizeof profile - 1, profile);
    if (clmi_cl(h, code, "clGetDeviceInfo"))
        return;
    if (!has_compiler)
        clmi_fail(h, CLM_ERROR_UNSUPPORTED, "the device has no compiler");
    else if (strstr(language, "OpenCL C 1.0") || strstr(language, "OpenCL C 1.1"))
        clmi_fail(h, CLM_ERROR_UNSUPPORTED, "the device has %.12s, and the kernels need 1.2", language);
    else if (strstr(profile, "EMBEDDED") && !clmi_has_extension(h, device, "cles_khr_int64"))
        clmi_fail(h, CLM_ERROR_UNSUPPORTED, "the device has no 64-bit integers");
}

static void clmi_read_device(clm_handle h, cl_device_id id) {
    clmi_device *device = &h->device;
    size_t group_limit = 1, item_limits[16] = {1};
    cl_ulong local_bytes = 0, largest_buffer = 0;
    cl_uint float_lanes = 1;
    cl_device_fp_config floats = 0;
    char driver_version[256] = "";
    cl_int code = clmi_describe_device(id, &device->info);
    clmi_query_device(&code, id, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof group_limit, &group_limit);
    clmi_query_device(&code, id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof item_limits, item_limits);
    clmi_query_device(&code, id, CL_DEVICE_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes);
    clmi_query_device(&code, id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest_buffer, &largest_buffer);
    clmi_query_device(&code, id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, sizeof float_lanes, &float_lanes);
    clmi_query_device(&code, id, CL_DEVICE_VENDOR_ID, sizeof device->vendor, &device->vendor);
    clmi_query_device(&code, id, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats);
    const int is_pocl = clmi_contains_folded(device->info.platform_name, "Portable Computing Language");
    device->is_cpu = (device->info.type & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU;
    clmi_read_vendors_facts(h);
    if (is_pocl || device->compute_capability)
        clmi_query_device(&code, id, CL_DRIVER_VERSION, sizeof driver_version - 1, driver_version);
    if (clmi_cl(h, code, "clGetDeviceInfo"))
        return;
    device->group_limit = (int)clmi_min(clmi_min((clm_int)group_limit, (clm_int)item_limits[0]), 1024);
    /* PoCL 3.0 claims Zen 4's AVX-512, but cannot compile for it. program/packs.cl has more on that. */
    const int lacks_wide_vectors =
        is_pocl && strncmp(driver_version, "3.0", 3) == 0 && clmi_contains_folded(device->info.name, "AMD");
    device->float_lanes = (int)clmi_min(float_lanes, lacks_wide_vectors ? 8 : 16);
    device->driver_major = (int)strtol(driver_version, NULL, 10);
    device->can_round_division = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    device->compiles_at_launch = is_pocl;
    device->needs_flat_grid = is_pocl && device->is_cpu && device->driver_major < 6;
    device->aborts_when_short = is_pocl && device->is_cpu;
    device->fails_in_sub_buffers = is_pocl && device->driver_major < 6;
    device->forgets_flushed_work = clmi_contains_folded(device->info.platform_name, "rusticl");
    device->fills_without_event = device->compute_capability > 0;
    device->garbles_far_rectangles = device->compute_capability > 0;
    device->kernel_group_limit = device->compute_capability ? 256 : INT_MAX;
    device->most_items = device->needs_flat_grid ? INT64_MAX : UINT32_MAX;
    device->local_bytes = (clm_int)local_bytes;
    device->largest_buffer_bytes = (clm_int)largest_buffer;
}

#endif
