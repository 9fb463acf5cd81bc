/* Builds the user's kernels, and checks a launch against what the driver knows of them. */

#ifndef CLMI_EXTRAS_OWN_KERNELS_ENTRY_H
#define CLMI_EXTRAS_OWN_KERNELS_ENTRY_H

#include "../../core/core.h"
#include "api.h"

#ifdef CLMI_WITH_OWN_KERNELS

static cl_program clmi_build_own_source(clm_handle h, const char *text, const char *options) {
    static const char added[] = CLMI_ARG_INFO_OPTION " ";
    const clmi_source source = {"source", &text, 1};
    const size_t bytes = sizeof added + strlen(options);
    char *all_options = (char *)clmi_allocate(h, bytes);
    if (!all_options)
        return NULL;
    snprintf(all_options, bytes, "%s%s", added, options);
    cl_program program = clmi_cached_program(h, &source, all_options, NULL);
    clmi_release(h, all_options);
    /* NVIDIA's assembler refuses what its compiler says about a kernel without parameters. */
    if (h->status == CL_BUILD_PROGRAM_FAILURE && strstr(clm_last_message(h), "ptxas")) {
        clmi_forgive(h);
        program = clmi_cached_program(h, &source, options, NULL);
    }
    return program;
}

CLM_API clm_status clm_build_kernel(clm_handle h, const char *source, const char *options, const char *name,
                                    cl_kernel *kernel) {
    if (kernel)
        *kernel = NULL;
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_pointer(h, "source", source);
    clmi_check_pointer(h, "name", name);
    clmi_check_pointer(h, "kernel", kernel);
    cl_program program =
        source && name && kernel ? clmi_build_own_source(h, source, options ? options : "") : NULL;
    if (!program)
        return h->status;
    cl_int code = CL_SUCCESS;
    *kernel = clCreateKernel(program, name, &code);
    if (code == CL_INVALID_KERNEL_NAME) {
        char names[1024] = "";
        const int is_listed =
            clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof names - 1, names, NULL) == CL_SUCCESS;
        clmi_refuse(h, code, "name", "the source has no kernel \"%s\"%s%s", name,
                    is_listed && names[0] ? ", only " : "", is_listed ? names : "");
    }
    return clmi_cl(h, code, "clCreateKernel");
}

#define CLMI_DEFINE_ARG(name, T, kind, member)                                                               \
    CLM_API clm_arg name(T given) {                                                                          \
        clm_arg arg = {kind, sizeof(T), {NULL}};                                                             \
        arg.member = given;                                                                                  \
        return arg;                                                                                          \
    }
CLMI_DEFINE_ARG(clm_arg_buffer, cl_mem, CLM_ARG_BUFFER, value.buffer)
CLMI_DEFINE_ARG(clm_arg_int, cl_int, CLM_ARG_INT, value.as_int)
CLMI_DEFINE_ARG(clm_arg_long, cl_long, CLM_ARG_LONG, value.as_long)
CLMI_DEFINE_ARG(clm_arg_float, float, CLM_ARG_FLOAT, value.as_float)
CLMI_DEFINE_ARG(clm_arg_double, double, CLM_ARG_DOUBLE, value.as_double)
CLMI_DEFINE_ARG(clm_arg_local, size_t, CLM_ARG_LOCAL, size)

CLM_API clm_arg clm_arg_bytes(const void *value, size_t bytes) {
    clm_arg arg = {CLM_ARG_BYTES, bytes, {NULL}};
    arg.value.bytes = value;
    return arg;
}

typedef struct clmi_own_kernel {
    cl_kernel kernel;
    char name[128];
} clmi_own_kernel;

/* `kind` is CLM_ARG_BYTES for a value of a type that has no kind of its own, and 0 if the driver does not
   tell. */
typedef struct clmi_parameter {
    int kind;
    char name[64], type[64];
} clmi_parameter;

static void clmi_parameter_text(cl_kernel kernel, int index, cl_kernel_arg_info what, char *text,
                                size_t capacity) {
    if (clGetKernelArgInfo(kernel, (cl_uint)index, what, capacity, text, NULL) != CL_SUCCESS)
        text[0] = '\0';
}

CLMI_SHARED clmi_parameter clmi_describe_parameter(cl_kernel kernel, int index) {
    static const struct {
        const char *type;
        clm_arg_kind kind;
    } scalars[] = {{"int", CLM_ARG_INT},     {"uint", CLM_ARG_INT},     {"unsigned int", CLM_ARG_INT},
                   {"long", CLM_ARG_LONG},   {"ulong", CLM_ARG_LONG},   {"unsigned long", CLM_ARG_LONG},
                   {"float", CLM_ARG_FLOAT}, {"double", CLM_ARG_DOUBLE}};
    clmi_parameter parameter = {0, "", ""};
    cl_kernel_arg_address_qualifier space = 0;
    if (clGetKernelArgInfo(kernel, (cl_uint)index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                           NULL) != CL_SUCCESS)
        return parameter;
    clmi_parameter_text(kernel, index, CL_KERNEL_ARG_NAME, parameter.name, sizeof parameter.name);
    clmi_parameter_text(kernel, index, CL_KERNEL_ARG_TYPE_NAME, parameter.type, sizeof parameter.type);
    parameter.kind = space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? CLM_ARG_BYTES
                     : space == CL_KERNEL_ARG_ADDRESS_LOCAL ? CLM_ARG_LOCAL
                                                            : CLM_ARG_BUFFER;
    for (int i = 0; i < CLMI_COUNT(scalars) && parameter.kind == CLM_ARG_BYTES; i++)
        if (strcmp(parameter.type, scalars[i].type) == 0)
            parameter.kind = scalars[i].kind;
    return parameter;
}

static int clmi_arg_suits(const clm_arg *arg, int wanted) {
    if (!wanted || (int)arg->kind == wanted)
        return 1;
    if (wanted == CLM_ARG_BUFFER || wanted == CLM_ARG_LOCAL || arg->kind == CLM_ARG_BUFFER ||
        arg->kind == CLM_ARG_LOCAL)
        return 0;
    const size_t size = wanted == CLM_ARG_INT || wanted == CLM_ARG_FLOAT ? 4 : 8;
    return wanted == CLM_ARG_BYTES || (arg->kind == CLM_ARG_BYTES && arg->size == size);
}

/* What messages call an argument: its parameter's name, or failing that its position. */
CLMI_SHARED void clmi_name_argument(clmi_parameter *parameter, int index) {
    if (!parameter->name[0])
        snprintf(parameter->name, sizeof parameter->name, "args[%d]", index);
}

static void clmi_check_own_argument(clm_handle h, const clmi_own_kernel *own, int index, const clm_arg *arg) {
    static const char *const makers[] = {"", "buffer", "local", "int", "long", "float", "double", "bytes"};
    clmi_parameter parameter = clmi_describe_parameter(own->kernel, index);
    const char *name = parameter.name;
    clmi_name_argument(&parameter, index);
    if (arg->kind < CLM_ARG_BUFFER || arg->kind > CLM_ARG_BYTES)
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, name, "%s of %s was not made by a clm_arg function", name,
                    own->name);
    else if (!clmi_arg_suits(arg, parameter.kind))
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, name,
                    "%s (argument %d of %s) is declared %s: pass it with clm_arg_%s, not clm_arg_%s", name,
                    index, own->name, parameter.type, makers[parameter.kind], makers[arg->kind]);
    else if (arg->kind == CLM_ARG_BYTES)
        clmi_check_pointer(h, name, arg->value.bytes);
    else if (arg->kind == CLM_ARG_BUFFER && arg->value.buffer)
        clmi_check_span(h, name, CLMI_UNUSED, CLM_FLOAT, arg->value.buffer, 0, 0, "nothing");
}

static void clmi_check_own_kernel(clm_handle h, clmi_own_kernel *own, int arg_count) {
    cl_context context = NULL;
    cl_uint count = 0;
    clmi_check_pointer(h, "kernel", own->kernel);
    if (h->status)
        return;
    clmi_cl(h, clGetKernelInfo(own->kernel, CL_KERNEL_CONTEXT, sizeof(cl_context), &context, NULL),
            "clGetKernelInfo");
    clmi_cl(h, clGetKernelInfo(own->kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL),
            "clGetKernelInfo");
    if (clGetKernelInfo(own->kernel, CL_KERNEL_FUNCTION_NAME, sizeof own->name, own->name, NULL) !=
        CL_SUCCESS)
        snprintf(own->name, sizeof own->name, "the kernel");
    if (context != h->context)
        clmi_refuse(h, CLM_ERROR_WRONG_CONTEXT, "kernel",
                    "%s belongs to another OpenCL context than the handle: build it with clm_build_kernel on "
                    "this one",
                    own->name);
    if (h->status || arg_count == (int)count)
        return;
    const int is_short = arg_count >= 0 && arg_count < (int)count;
    clmi_parameter named = {0, "", ""};
    if (count > 0)
        named = clmi_describe_parameter(own->kernel, is_short ? arg_count : (int)count - 1);
    clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "arg_count", "arg_count is %d, but %s takes %u%s%s", arg_count,
                own->name, count,
                !named.name[0] ? ""
                : is_short     ? ": the first one missing is "
                               : ": the last one is ",
                named.name);
}

/* Fills in the kernel's own work-group size where the caller gave none. */
static void clmi_check_own_group(clm_handle h, const clmi_own_kernel *own, clm_range *range) {
    cl_device_id device = h->device.info.device;
    size_t limit = 0, required[3] = {0};
    uint64_t items = 1;
    int given = 0;
    clmi_cl(
        h,
        clGetKernelWorkGroupInfo(own->kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL),
        "clGetKernelWorkGroupInfo");
    clmi_cl(h,
            clGetKernelWorkGroupInfo(own->kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required,
                                     required, NULL),
            "clGetKernelWorkGroupInfo");
    for (int i = 0; i < range->dimensions; i++) {
        given += range->local[i] != 0;
        items = clmi_saturating_mul(items, range->local[i]);
    }
    if (given == 0)
        memcpy(range->local, required, sizeof required);
    else if (given < range->dimensions)
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "range",
                    "range.local must be 0 in all dimensions or in none");
    else if (items > limit && !required[0])
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "range",
                    "range.local has %llu work-items, and %s allows %llu on %s", (unsigned long long)items,
                    own->name, (unsigned long long)limit, h->device.info.name);
}

/* Returns whether the range has any work-items. */
static int clmi_check_own_range(clm_handle h, const clmi_own_kernel *own, clm_range *range) {
    int has_items = 1;
    clmi_check_enum(h, "range.dimensions", range->dimensions, 1, 3, "1, 2 or 3");
    if (!h->status)
        clmi_check_own_group(h, own, range);
    for (int i = 0; i < range->dimensions && !h->status; i++) {
        const size_t global = range->global[i], local = range->local[i];
        const size_t missing = local && global % local ? local - global % local : 0;
        if (missing && (!range->round_up || global + missing < global))
            clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "range",
                        "range.global[%d] is %llu, which is no multiple of the work-group's %llu%s", i,
                        (unsigned long long)global, (unsigned long long)local,
                        range->round_up ? ", and too large to round up" : ": set range.round_up");
        range->global[i] += missing;
        has_items = has_items && global > 0;
    }
    return has_items;
}

static void clmi_set_own_argument(clm_handle h, const clmi_own_kernel *own, int index, const clm_arg *arg) {
    const void *value = arg->kind == CLM_ARG_LOCAL   ? NULL
                        : arg->kind == CLM_ARG_BYTES ? arg->value.bytes
                                                     : &arg->value;
    const cl_int code = clmi_set_argument(own->kernel, index, arg->size, value);
    if (code == CL_SUCCESS)
        return;
    clmi_parameter parameter = clmi_describe_parameter(own->kernel, index);
    clmi_name_argument(&parameter, index);
    clmi_refuse(h, code, parameter.name, "%s (argument %d of %s) does not take these %llu bytes: %s",
                parameter.name, index, own->name, (unsigned long long)arg->size, clm_status_name(code));
}

CLM_API clm_status clm_launch(clm_handle h, cl_kernel kernel, const clm_range *range, int arg_count,
                              const clm_arg *args) {
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_own_kernel own = {kernel, ""};
    clmi_check_own_kernel(h, &own, arg_count);
    clmi_check_pointer(h, "range", range);
    if (arg_count > 0)
        clmi_check_pointer(h, "args", args);
    if (h->status || !range || (arg_count > 0 && !args))
        return h->status;
    clm_range whole = *range;
    const int has_items = clmi_check_own_range(h, &own, &whole);
    for (int i = 0; i < arg_count && !h->status; i++)
        clmi_check_own_argument(h, &own, i, &args[i]);
    for (int i = 0; i < arg_count && !h->status; i++)
        clmi_set_own_argument(h, &own, i, &args[i]);
    if (has_items)
        clmi_enqueue_kernel(h, kernel, own.name, whole.dimensions, NULL, whole.global,
                            whole.local[0] ? whole.local : NULL);
    return h->status;
}

#endif

#endif
