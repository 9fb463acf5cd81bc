/* Names and descriptions of status codes. */

typedef struct clmi_status_entry {
    clm_status status;
    const char *name, *description;
} clmi_status_entry;

#define CLMI_STATUS_ENTRY(name, value, text) {value, #name, text},

static const clmi_status_entry clmi_statuses[] = {
    CLMI_STATUS_LIST(CLMI_STATUS_ENTRY){-1, "CL_DEVICE_NOT_FOUND", "an OpenCL call failed"},
    {-2, "CL_DEVICE_NOT_AVAILABLE", "an OpenCL call failed"},
    {-3, "CL_COMPILER_NOT_AVAILABLE", "an OpenCL call failed"},
    {-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE", "an OpenCL call failed"},
    {-5, "CL_OUT_OF_RESOURCES", "an OpenCL call failed"},
    {-6, "CL_OUT_OF_HOST_MEMORY", "an OpenCL call failed"},
    {-7, "CL_PROFILING_INFO_NOT_AVAILABLE", "an OpenCL call failed"},
    {-8, "CL_MEM_COPY_OVERLAP", "an OpenCL call failed"},
    {-9, "CL_IMAGE_FORMAT_MISMATCH", "an OpenCL call failed"},
    {-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED", "an OpenCL call failed"},
    {-11, "CL_BUILD_PROGRAM_FAILURE", "an OpenCL call failed"},
    {-12, "CL_MAP_FAILURE", "an OpenCL call failed"},
    {-13, "CL_MISALIGNED_SUB_BUFFER_OFFSET", "an OpenCL call failed"},
    {-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", "an OpenCL call failed"},
    {-15, "CL_COMPILE_PROGRAM_FAILURE", "an OpenCL call failed"},
    {-16, "CL_LINKER_NOT_AVAILABLE", "an OpenCL call failed"},
    {-17, "CL_LINK_PROGRAM_FAILURE", "an OpenCL call failed"},
    {-18, "CL_DEVICE_PARTITION_FAILED", "an OpenCL call failed"},
    {-19, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE", "an OpenCL call failed"},
    {-30, "CL_INVALID_VALUE", "an OpenCL call failed"},
    {-31, "CL_INVALID_DEVICE_TYPE", "an OpenCL call failed"},
    {-32, "CL_INVALID_PLATFORM", "an OpenCL call failed"},
    {-33, "CL_INVALID_DEVICE", "an OpenCL call failed"},
    {-34, "CL_INVALID_CONTEXT", "an OpenCL call failed"},
    {-35, "CL_INVALID_QUEUE_PROPERTIES", "an OpenCL call failed"},
    {-36, "CL_INVALID_COMMAND_QUEUE", "an OpenCL call failed"},
    {-37, "CL_INVALID_HOST_PTR", "an OpenCL call failed"},
    {-38, "CL_INVALID_MEM_OBJECT", "an OpenCL call failed"},
    {-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", "an OpenCL call failed"},
    {-40, "CL_INVALID_IMAGE_SIZE", "an OpenCL call failed"},
    {-41, "CL_INVALID_SAMPLER", "an OpenCL call failed"},
    {-42, "CL_INVALID_BINARY", "an OpenCL call failed"},
    {-43, "CL_INVALID_BUILD_OPTIONS", "an OpenCL call failed"},
    {-44, "CL_INVALID_PROGRAM", "an OpenCL call failed"},
    {-45, "CL_INVALID_PROGRAM_EXECUTABLE", "an OpenCL call failed"},
    {-46, "CL_INVALID_KERNEL_NAME", "an OpenCL call failed"},
    {-47, "CL_INVALID_KERNEL_DEFINITION", "an OpenCL call failed"},
    {-48, "CL_INVALID_KERNEL", "an OpenCL call failed"},
    {-49, "CL_INVALID_ARG_INDEX", "an OpenCL call failed"},
    {-50, "CL_INVALID_ARG_VALUE", "an OpenCL call failed"},
    {-51, "CL_INVALID_ARG_SIZE", "an OpenCL call failed"},
    {-52, "CL_INVALID_KERNEL_ARGS", "an OpenCL call failed"},
    {-53, "CL_INVALID_WORK_DIMENSION", "an OpenCL call failed"},
    {-54, "CL_INVALID_WORK_GROUP_SIZE", "an OpenCL call failed"},
    {-55, "CL_INVALID_WORK_ITEM_SIZE", "an OpenCL call failed"},
    {-56, "CL_INVALID_GLOBAL_OFFSET", "an OpenCL call failed"},
    {-57, "CL_INVALID_EVENT_WAIT_LIST", "an OpenCL call failed"},
    {-58, "CL_INVALID_EVENT", "an OpenCL call failed"},
    {-59, "CL_INVALID_OPERATION", "an OpenCL call failed"},
    {-60, "CL_INVALID_GL_OBJECT", "an OpenCL call failed"},
    {-61, "CL_INVALID_BUFFER_SIZE", "an OpenCL call failed"},
    {-62, "CL_INVALID_MIP_LEVEL", "an OpenCL call failed"},
    {-63, "CL_INVALID_GLOBAL_WORK_SIZE", "an OpenCL call failed"},
    {-64, "CL_INVALID_PROPERTY", "an OpenCL call failed"},
    {-65, "CL_INVALID_IMAGE_DESCRIPTOR", "an OpenCL call failed"},
    {-66, "CL_INVALID_COMPILER_OPTIONS", "an OpenCL call failed"},
    {-67, "CL_INVALID_LINKER_OPTIONS", "an OpenCL call failed"},
    {-68, "CL_INVALID_DEVICE_PARTITION_COUNT", "an OpenCL call failed"},
    {-69, "CL_INVALID_PIPE_SIZE", "an OpenCL call failed"},
    {-70, "CL_INVALID_DEVICE_QUEUE", "an OpenCL call failed"},
    {-71, "CL_INVALID_SPEC_ID", "an OpenCL call failed"},
    {-72, "CL_MAX_SIZE_RESTRICTION_EXCEEDED", "an OpenCL call failed"},
};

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
