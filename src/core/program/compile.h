/* From a source or a binary to a built program, and back to a binary. */

enum { CLMI_MAX_SOURCE_PIECES = 128 };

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

/* Returns the program built, or releases it and returns NULL. */
static cl_program clmi_build(clm_handle h, cl_program program, const char *name, const char *options) {
    if (!program)
        return NULL;
    const cl_int code = clBuildProgram(program, 1, &h->device.info.device, options, NULL, NULL);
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
   made from source lists every device of its context. */
static char *clmi_program_binary(clm_handle h, cl_program program, size_t *bytes) {
    cl_device_id devices[CLMI_MAX_DEVICES] = {NULL};
    size_t sizes[CLMI_MAX_DEVICES] = {0}, listed = 0, index = 0;
    char *binaries[CLMI_MAX_DEVICES] = {NULL};
    clmi_cl(h, clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, devices, &listed),
            "clGetProgramInfo");
    const size_t count = listed / sizeof(cl_device_id);
    if (h->status ||
        clmi_cl(h, clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count * sizeof(size_t), sizes, NULL),
                "clGetProgramInfo"))
        return NULL;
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

/* No build option selects NVIDIA's target sm_90a, which wgmma needs. But the binary is PTX text: the source
   hides those instructions in marked comments, and here the marks are removed and the target is changed.
   Takes over `program`. */
static cl_program clmi_retarget_to_sm90a(clm_handle h, cl_program program, const char *name) {
    static const char target[] = ".target sm_90", *const marks[] = {"/*@", "@*/"};
    size_t bytes = 0;
    char *ptx = clmi_program_binary(h, program, &bytes);
    clReleaseProgram(program);
    program = NULL;
    char *directive = ptx ? strstr(ptx, target) : NULL;
    if (directive) {
        for (int i = 0; i < CLMI_COUNT(marks); i++)
            for (char *mark = ptx; (mark = strstr(mark, marks[i])) != NULL;)
                memset(mark, ' ', strlen(marks[i]));
        char *end = directive + strlen(target);
        memmove(end + 1, end, bytes - (size_t)(end - ptx));
        *end = 'a';
        program = clmi_build(h, clmi_program_from_binary(h, ptx, bytes + 1), name, "");
    } else {
        clmi_fail(h, CLM_ERROR_UNSUPPORTED, "the binary of %s is not PTX for sm_90", name);
    }
    clmi_release(h, ptx);
    return program;
}

static cl_program clmi_compile(clm_handle h, const clmi_source *source, const char *options,
                               int needs_sm90a) {
    const char *pieces[CLMI_MAX_SOURCE_PIECES];
    cl_uint count = 0;
    for (const char *const *const *file = source->files; *file; file++)
        for (const char *const *piece = *file; *piece && count < CLMI_MAX_SOURCE_PIECES; piece++)
            pieces[count++] = *piece;
    cl_int code = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(h->context, count, pieces, NULL, &code);
    if (clmi_cl(h, code, "clCreateProgramWithSource"))
        return NULL;
    program = clmi_build(h, program, source->name, options);
    return program && needs_sm90a ? clmi_retarget_to_sm90a(h, program, source->name) : program;
}
