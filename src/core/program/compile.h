/* From a source or a binary to a built program, and back to a binary. */

#ifndef CLMI_CORE_PROGRAM_COMPILE_H
#define CLMI_CORE_PROGRAM_COMPILE_H

#include "../base/failure.h"
#include "../base/memory.h"
#include "../base/state.h"
#include "../device/discovery.h"
#include "../device/families.h"

/* The whole build log, to be released by the caller; NULL if it cannot be had. */
static char *clmi_build_log(clm_handle h, cl_program program) {
    cl_device_id device = h->device.info.device;
    size_t bytes = 0;
    if (clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes) != CL_SUCCESS)
        return NULL;
    char *log = (char *)h->settings.allocate(h->settings.user, bytes + 1);
    if (log) {
        const cl_int code = clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
        log[code == CL_SUCCESS ? bytes : 0] = '\0';
    }
    return log;
}

/* NVIDIA's compiler runs on the caller's thread, and compares NaNs, so the caller's floating-point traps are
   held off. The standard way to do that would need libm. */
static cl_int clmi_build_without_traps(clm_handle h, cl_program program, const char *options) {
#if defined(__GNUC__) && defined(__SSE__)
    const unsigned callers = __builtin_ia32_stmxcsr(), all_masks = 0x1f80;
    __builtin_ia32_ldmxcsr(callers | all_masks);
#endif
    const cl_int code = clBuildProgram(program, 1, &h->device.info.device, options, NULL, NULL);
#if defined(__GNUC__) && defined(__SSE__)
    __builtin_ia32_ldmxcsr(callers);
#endif
    return code;
}

/* Returns the program built, or releases it and returns NULL. */
static cl_program clmi_build(clm_handle h, cl_program program, const char *name, const char *options) {
    if (!program)
        return NULL;
    const cl_int code = clmi_build_without_traps(h, program, options);
    if (code == CL_SUCCESS)
        return program;
    char *log = clmi_build_log(h, program);
    clmi_fail(h, code, "building %s with \"%s\" failed with %s:\n%s", name, options, clm_status_name(code),
              log ? log : "(no build log)");
    clmi_release(h, log);
    clReleaseProgram(program);
    return NULL;
}

/* The binary for the handle's device with a terminator after it, to be released by the caller. A program
   made from source lists every device of its context, but PoCL has binaries only for those that it was
   built for. */
static char *clmi_program_binary(clm_handle h, cl_program program, size_t *bytes) {
    cl_device_id devices[CLMI_MAX_DEVICES] = {NULL};
    size_t sizes[CLMI_MAX_DEVICES] = {0}, listed = 0, index = 0;
    char *binaries[CLMI_MAX_DEVICES] = {NULL};
    clmi_cl(h, clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, devices, &listed),
            "clGetProgramInfo");
    size_t count = listed / sizeof(cl_device_id);
    if (h->status ||
        clmi_cl(h, clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count * sizeof(size_t), sizes, &listed),
                "clGetProgramInfo"))
        return NULL;
    count = listed < count * sizeof(size_t) ? 1 : count;
    while (index + 1 < count && devices[index] != h->device.info.device)
        index++;
    char *binary = binaries[index] = (char *)clmi_allocate(h, sizes[index] + 1);
    if (!binary ||
        clmi_cl(h, clGetProgramInfo(program, CL_PROGRAM_BINARIES, count * sizeof(char *), binaries, NULL),
                "clGetProgramInfo")) {
        clmi_release(h, binary);
        return NULL;
    }
    binary[sizes[index]] = '\0';
    *bytes = sizes[index];
    return binary;
}

static cl_program clmi_program_from_binary(clm_handle h, const char *binary, size_t bytes) {
    const unsigned char *data = (const unsigned char *)binary;
    cl_int code = CL_SUCCESS;
    cl_program program =
        clCreateProgramWithBinary(h->context, 1, &h->device.info.device, &bytes, &data, NULL, &code);
    return clmi_cl(h, code, "clCreateProgramWithBinary") ? NULL : program;
}

/* Builds the program again from its binary, as the family rewrites that. Takes over `program`. */
static cl_program clmi_rewrite_program(clm_handle h, cl_program program, const char *name,
                                       const clmi_family *family) {
    size_t bytes = 0;
    char *binary = clmi_program_binary(h, program, &bytes);
    clReleaseProgram(program);
    program = NULL;
    if (binary && family->rewrite_binary(binary, &bytes))
        program = clmi_build(h, clmi_program_from_binary(h, binary, bytes), name, "");
    else
        clmi_fail(h, CLM_ERROR_UNSUPPORTED, "the binary of %s is not of the form that the %s kernels expect",
                  name, family->name);
    clmi_release(h, binary);
    return program;
}

/* `rewriter` is the family that rewrites the binary, or NULL. */
static cl_program clmi_compile(clm_handle h, const clmi_source *source, const char *options,
                               const clmi_family *rewriter) {
    cl_int code = CL_SUCCESS;
    cl_program program =
        clCreateProgramWithSource(h->context, source->count, (const char **)source->pieces, NULL, &code);
    if (clmi_cl(h, code, "clCreateProgramWithSource"))
        return NULL;
    program = clmi_build(h, program, source->name, options);
    return program && rewriter ? clmi_rewrite_program(h, program, source->name, rewriter) : program;
}

#endif
