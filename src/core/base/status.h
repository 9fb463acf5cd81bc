/* Names and descriptions of status codes. */

#ifndef CLMI_CORE_BASE_STATUS_H
#define CLMI_CORE_BASE_STATUS_H

#include "base.h"

typedef struct clmi_status_entry {
    clm_status status;
    const char *name, *description;
} clmi_status_entry;

#define CLMI_STATUS_ENTRY(name, value, text) {value, #name, text},

/* OpenCL's codes go by number, since headers lack some. Of two names for one code, the KHR one is given. */
static const clmi_status_entry clmi_statuses[] = {
    {-1, "CL_DEVICE_NOT_FOUND", "no device of the requested type exists on the platform"},
    {-2, "CL_DEVICE_NOT_AVAILABLE", "the device is busy or in exclusive use by another process"},
    {-3, "CL_COMPILER_NOT_AVAILABLE", "the driver has no compiler, so it cannot build kernels from source"},
    {-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE",
     "device memory ran out; drivers often report this at a buffer's first use"},
    {-5, "CL_OUT_OF_RESOURCES",
     "the device ran out of resources, or an earlier kernel read or wrote out of bounds"},
    {-6, "CL_OUT_OF_HOST_MEMORY", "the driver ran out of host memory"},
    {-7, "CL_PROFILING_INFO_NOT_AVAILABLE",
     "the queue was made without profiling, or the command has not finished"},
    {-8, "CL_MEM_COPY_OVERLAP", "the source and target of a copy overlap"},
    {-9, "CL_IMAGE_FORMAT_MISMATCH", "the two images have different formats"},
    {-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED", "the device does not support this image format"},
    {-11, "CL_BUILD_PROGRAM_FAILURE", "the kernel source did not compile; the build log says why"},
    {-12, "CL_MAP_FAILURE", "the memory could not be mapped into the host's address space"},
    {-13, "CL_MISALIGNED_SUB_BUFFER_OFFSET",
     "a sub-buffer's origin is not a multiple of the device's base alignment"},
    {-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", "a command that this one waits for has failed"},
    {-15, "CL_COMPILE_PROGRAM_FAILURE", "the source did not compile; the build log says why"},
    {-16, "CL_LINKER_NOT_AVAILABLE", "the driver has no linker"},
    {-17, "CL_LINK_PROGRAM_FAILURE", "the compiled programs did not link; the build log says why"},
    {-18, "CL_DEVICE_PARTITION_FAILED", "the device could not be split into sub-devices"},
    {-19, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
     "the program was built without -cl-kernel-arg-info, or from a binary"},
    {-30, "CL_INVALID_VALUE", "an argument is out of range, or a region lies outside its buffer"},
    {-31, "CL_INVALID_DEVICE_TYPE", "the value is not a device type"},
    {-32, "CL_INVALID_PLATFORM", "the platform is not a valid one"},
    {-33, "CL_INVALID_DEVICE", "the device is not valid, or is not part of the context"},
    {-34, "CL_INVALID_CONTEXT", "the context is not valid, or the objects belong to different contexts"},
    {-35, "CL_INVALID_QUEUE_PROPERTIES", "the device does not support these queue properties"},
    {-36, "CL_INVALID_COMMAND_QUEUE", "the queue is not valid; on some GPUs, an earlier kernel crashed"},
    {-37, "CL_INVALID_HOST_PTR", "the host pointer and the memory flags do not agree"},
    {-38, "CL_INVALID_MEM_OBJECT", "the buffer or image is not valid: NULL, released, or some other value"},
    {-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", "the image format is malformed"},
    {-40, "CL_INVALID_IMAGE_SIZE", "the device does not support an image of this size"},
    {-41, "CL_INVALID_SAMPLER", "the sampler is not valid"},
    {-42, "CL_INVALID_BINARY", "the program binary is damaged or is for another device"},
    {-43, "CL_INVALID_BUILD_OPTIONS", "the compiler does not accept these build options"},
    {-44, "CL_INVALID_PROGRAM", "the program is not valid"},
    {-45, "CL_INVALID_PROGRAM_EXECUTABLE", "the program has not been built for this device"},
    {-46, "CL_INVALID_KERNEL_NAME", "the program has no kernel of this name"},
    {-47, "CL_INVALID_KERNEL_DEFINITION", "the kernel's parameters differ between the program's devices"},
    {-48, "CL_INVALID_KERNEL", "the kernel is not valid"},
    {-49, "CL_INVALID_ARG_INDEX", "the kernel has no parameter at this position"},
    {-50, "CL_INVALID_ARG_VALUE", "the value does not suit the kernel's parameter"},
    {-51, "CL_INVALID_ARG_SIZE", "the value's size is not that of the kernel's parameter"},
    {-52, "CL_INVALID_KERNEL_ARGS", "not all of the kernel's arguments have been set"},
    {-53, "CL_INVALID_WORK_DIMENSION", "the device does not support this number of dimensions"},
    {-54, "CL_INVALID_WORK_GROUP_SIZE",
     "the work-group is too large for the kernel, or does not divide the global size"},
    {-55, "CL_INVALID_WORK_ITEM_SIZE", "the work-group is too large for the device in one dimension"},
    {-56, "CL_INVALID_GLOBAL_OFFSET", "the global offset plus the global size is out of range"},
    {-57, "CL_INVALID_EVENT_WAIT_LIST", "the wait list and its count disagree, or it holds an invalid event"},
    {-58, "CL_INVALID_EVENT", "the event is not valid"},
    {-59, "CL_INVALID_OPERATION", "the object's flags or state do not allow this operation"},
    {-60, "CL_INVALID_GL_OBJECT", "the OpenGL object is not valid"},
    {-61, "CL_INVALID_BUFFER_SIZE", "the buffer size is 0 or more than the device's largest buffer"},
    {-62, "CL_INVALID_MIP_LEVEL", "the mipmap level is out of range"},
    {-63, "CL_INVALID_GLOBAL_WORK_SIZE", "the global size is 0 or too large for the device"},
    {-64, "CL_INVALID_PROPERTY", "a property is unknown, repeated or has a bad value"},
    {-65, "CL_INVALID_IMAGE_DESCRIPTOR", "the image descriptor is malformed"},
    {-66, "CL_INVALID_COMPILER_OPTIONS", "the compiler does not accept these options"},
    {-67, "CL_INVALID_LINKER_OPTIONS", "the linker does not accept these options"},
    {-68, "CL_INVALID_DEVICE_PARTITION_COUNT",
     "the partition asks for more sub-devices or compute units than exist"},
    {-69, "CL_INVALID_PIPE_SIZE", "the pipe's packet size or count is out of range"},
    {-70, "CL_INVALID_DEVICE_QUEUE", "the on-device queue is not valid"},
    {-71, "CL_INVALID_SPEC_ID", "the program has no specialization constant of this number"},
    {-72, "CL_MAX_SIZE_RESTRICTION_EXCEEDED", "a size is larger than the kernel or the device allows"},

    {-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR", "the OpenGL context or share group is not valid"},
    {-1001, "CL_PLATFORM_NOT_FOUND_KHR", "no OpenCL driver is installed, or none could be loaded"},
    {-1002, "CL_INVALID_D3D10_DEVICE_KHR", "the Direct3D 10 device cannot share with this context"},
    {-1003, "CL_INVALID_D3D10_RESOURCE_KHR", "the Direct3D 10 resource cannot be shared"},
    {-1004, "CL_D3D10_RESOURCE_ALREADY_ACQUIRED_KHR", "the Direct3D 10 resource was acquired twice"},
    {-1005, "CL_D3D10_RESOURCE_NOT_ACQUIRED_KHR", "the Direct3D 10 resource must be acquired first"},
    {-1006, "CL_INVALID_D3D11_DEVICE_KHR", "the Direct3D 11 device cannot share with this context"},
    {-1007, "CL_INVALID_D3D11_RESOURCE_KHR", "the Direct3D 11 resource cannot be shared"},
    {-1008, "CL_D3D11_RESOURCE_ALREADY_ACQUIRED_KHR", "the Direct3D 11 resource was acquired twice"},
    {-1009, "CL_D3D11_RESOURCE_NOT_ACQUIRED_KHR", "the Direct3D 11 resource must be acquired first"},
    {-1010, "CL_INVALID_DX9_MEDIA_ADAPTER_KHR", "the DirectX 9 adapter cannot share with this context"},
    {-1011, "CL_INVALID_DX9_MEDIA_SURFACE_KHR", "the DirectX 9 surface cannot be shared"},
    {-1012, "CL_DX9_MEDIA_SURFACE_ALREADY_ACQUIRED_KHR", "the DirectX 9 surface was acquired twice"},
    {-1013, "CL_DX9_MEDIA_SURFACE_NOT_ACQUIRED_KHR", "the DirectX 9 surface must be acquired first"},
    {-1057, "CL_DEVICE_PARTITION_FAILED_EXT", "device fission could not split the device"},
    {-1058, "CL_INVALID_PARTITION_COUNT_EXT", "device fission was asked for too many compute units"},
    {-1059, "CL_INVALID_PARTITION_NAME_EXT", "device fission was given an unknown compute unit"},
    {-1092, "CL_EGL_RESOURCE_NOT_ACQUIRED_KHR", "the EGL image must be acquired first"},
    {-1093, "CL_INVALID_EGL_OBJECT_KHR", "the EGL object is not valid"},
    {-1094, "CL_INVALID_ACCELERATOR_INTEL", "the accelerator object is not valid"},
    {-1095, "CL_INVALID_ACCELERATOR_TYPE_INTEL", "the value is not an accelerator type"},
    {-1096, "CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL", "the accelerator descriptor is malformed"},
    {-1097, "CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL", "the device has no accelerator of this type"},
    {-1098, "CL_INVALID_VA_API_MEDIA_ADAPTER_INTEL", "the VA-API adapter cannot share with this context"},
    {-1099, "CL_INVALID_VA_API_MEDIA_SURFACE_INTEL", "the VA-API surface cannot be shared"},
    {-1100, "CL_VA_API_MEDIA_SURFACE_ALREADY_ACQUIRED_INTEL", "the VA-API surface was acquired twice"},
    {-1101, "CL_VA_API_MEDIA_SURFACE_NOT_ACQUIRED_INTEL", "the VA-API surface must be acquired first"},
    {-1106, "CL_PIPE_FULL_INTEL", "the host pipe has no room for another packet"},
    {-1107, "CL_PIPE_EMPTY_INTEL", "the host pipe has no packet to read"},
    {-1108, "CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM",
     "the kernel stopped itself and reported failure"},
    {-1121, "CL_CONTEXT_TERMINATED_KHR", "the context was terminated and takes no more work"},
    {-1122, "CL_ERROR_RESERVED0_IMG", "an Imagination driver's own error"},
    {-1123, "CL_ERROR_RESERVED1_IMG", "an Imagination driver's own error"},
    {-1124, "CL_ERROR_RESERVED2_IMG", "an Imagination driver's own error"},
    {-1125, "CL_ERROR_RESERVED3_IMG", "an Imagination driver's own error"},
    {-1126, "CL_CANCELLED_IMG", "the command was cancelled before it ran"},
    {-1138, "CL_INVALID_COMMAND_BUFFER_KHR", "the command buffer is not valid"},
    {-1139, "CL_INVALID_SYNC_POINT_WAIT_LIST_KHR", "the command buffer's list of sync points is malformed"},
    {-1140, "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR", "the queue does not suit the command buffer"},
    {-1141, "CL_INVALID_MUTABLE_COMMAND_KHR", "the mutable command is not valid"},
    {-1142, "CL_INVALID_SEMAPHORE_KHR", "the semaphore is not valid"},

    CLMI_STATUS_LIST(CLMI_STATUS_ENTRY)};

static clmi_status_entry clmi_find_status(clm_status status) {
    const clmi_status_entry unknown = {status, "CLM_UNKNOWN_STATUS", "a status code of no known meaning"};
    for (int i = 0; i < CLMI_COUNT(clmi_statuses); i++)
        if (clmi_statuses[i].status == status)
            return clmi_statuses[i];
    return unknown;
}

CLM_API const char *clm_status_name(clm_status status) {
    return clmi_find_status(status).name;
}

CLM_API const char *clm_status_description(clm_status status) {
    return clmi_find_status(status).description;
}

CLM_API const char *clm_version(void) {
    return CLM_VERSION_STRING;
}

#endif
