/* Finds a program in the handle, else in the disk cache, else builds it. */

#ifndef CLMI_CORE_PROGRAM_PROGRAMS_H
#define CLMI_CORE_PROGRAM_PROGRAMS_H

#include "../base/base.h"
#include "../base/digest.h"
#include "../base/failure.h"
#include "../base/memory.h"
#include "../base/state.h"
#include "clock.h"
#include "compile.h"
#include "disk_cache.h"

enum { CLMI_MAX_PROGRAM_KERNELS = 64 };

#define CLMI_ARG_INFO_OPTION "-cl-kernel-arg-info"

static clmi_digest clmi_program_key(const clmi_source *source, const char *options, int is_rewritten) {
    clmi_digest key = {0, (uint64_t)is_rewritten};
    for (unsigned i = 0; i < source->count; i++)
        clmi_digest_text(&key, source->pieces[i]);
    clmi_digest_text(&key, options);
    return key;
}

/* A source that includes files stays off the disk, since the key cannot tell when those change. */
static int clmi_belongs_on_disk(clm_handle h, const clmi_source *source, const char *options) {
    if (!h->settings.cache_dir[0] || strstr(options, "include"))
        return 0;
    for (unsigned i = 0; i < source->count; i++)
        for (const char *mark = source->pieces[i]; (mark = strchr(mark, '#')) != NULL; mark++)
            if (strncmp(mark + 1 + strspn(mark + 1, " \t"), "include", strlen("include")) == 0)
                return 0;
    return 1;
}

/* PoCL builds a program a second time to give its binary, and keeps a cache of its own. So there only a
   folder that the user named is filled. */
static int clmi_is_worth_saving(clm_handle h) {
    return !h->device.compiles_at_launch || !h->settings.cache_is_default;
}

/* Also returns 0 if the kernels cannot be made. */
static int clmi_holds_for_all_kernels(clm_handle h, cl_program program, int (*holds)(clm_handle, cl_kernel)) {
    cl_kernel kernels[CLMI_MAX_PROGRAM_KERNELS];
    cl_uint count = 0;
    int all = clCreateKernelsInProgram(program, CLMI_MAX_PROGRAM_KERNELS, kernels, &count) == CL_SUCCESS;
    for (count = all ? count : 0; count > 0; clReleaseKernel(kernels[--count]))
        all &= holds(h, kernels[count - 1]);
    return all;
}

/* A program made from a binary need not know its kernels' parameters. */
static int clmi_knows_parameters(clm_handle h, cl_kernel kernel) {
    size_t bytes = 0;
    const cl_int code = clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, 0, NULL, &bytes);
    (void)h;
    return code == CL_INVALID_ARG_INDEX || (code == CL_SUCCESS && bytes > 1);
}

static cl_program clmi_load_program(clm_handle h, clmi_digest key, const char *name, const char *options) {
    const char *kept_option = strstr(options, CLMI_ARG_INFO_OPTION) ? CLMI_ARG_INFO_OPTION : "";
    size_t bytes = 0;
    char *binary = clmi_cache_load(h, clmi_cache_key(h, key), &bytes);
    cl_program program =
        binary ? clmi_build(h, clmi_program_from_binary(h, binary, bytes), name, kept_option) : NULL;
    if (program && *kept_option && !clmi_holds_for_all_kernels(h, program, clmi_knows_parameters)) {
        clReleaseProgram(program);
        program = NULL;
    }
    clmi_release(h, binary);
    clmi_forgive(h);
    return program;
}

static int clmi_takes_any_group(clm_handle h, cl_kernel kernel) {
    size_t required[3] = {1};
    clGetKernelWorkGroupInfo(kernel, h->device.info.device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                             sizeof required, required, NULL);
    return !required[0];
}

/* Some drivers finish compiling only when the kernels are made, so that comes first on all of them. */
static void clmi_store_program(clm_handle h, clmi_digest key, cl_program program) {
    const double start_ns = clmi_host_ns();
    size_t bytes = 0;
    key = clmi_cache_key(h, key);
    if (!clmi_holds_for_all_kernels(h, program, clmi_takes_any_group) && h->device.needs_flat_grid)
        clmi_fail(
            h, CLM_ERROR_UNSUPPORTED,
            "a program is not cached: PoCL before 6.0 can abort on saving one with reqd_work_group_size");
    char *binary = h->status ? NULL : clmi_program_binary(h, program, &bytes);
    if (binary)
        clmi_cache_store(h, key, binary, bytes);
    if (binary && h->device.compiles_at_launch)
        clmi_log_wait(h, "built", "a copy to keep on disk", start_ns);
    clmi_release(h, binary);
    clmi_forgive(h);
}

CLMI_SHARED void clmi_set_first_run(clm_handle h, cl_event event) {
    if (h->first_run)
        clReleaseEvent(h->first_run);
    h->first_run = event;
}

CLMI_SHARED void clmi_save_programs(clm_handle h) {
    if (h->status)
        return;
    clmi_set_first_run(h, NULL);
    for (clmi_program *entry = h->programs; entry; entry = entry->next)
        if (entry->is_unsaved) {
            entry->is_unsaved = 0;
            clmi_store_program(h, entry->key, entry->program);
        }
}

/* This never waits. The call that built the programs may have more of their kernels to launch, so it is a
   later call that saves them. */
static void clmi_save_programs_that_ran(clm_handle h) {
    cl_int state = CL_QUEUED;
    if (h->first_run && !h->has_built &&
        clGetEventInfo(h->first_run, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL) ==
            CL_SUCCESS &&
        state == CL_COMPLETE)
        clmi_save_programs(h);
}

/* The handle keeps the program. Neither the source nor the options need outlive the call. */
CLMI_SHARED cl_program clmi_cached_program(clm_handle h, const clmi_source *source, const char *options,
                                           const clmi_family *rewriter) {
    const clmi_digest key = clmi_program_key(source, options, rewriter != NULL);
    for (const clmi_program *known = h->programs; known && !h->status; known = known->next)
        if (clmi_same_digest(known->key, key))
            return known->program;
    clmi_program *entry = (clmi_program *)clmi_allocate(h, sizeof *entry);
    if (!entry)
        return NULL;
    const double start_ns = clmi_host_ns();
    const int belongs_on_disk = clmi_belongs_on_disk(h, source, options);
    cl_program program = belongs_on_disk ? clmi_load_program(h, key, source->name, options) : NULL;
    const char *deed = program ? "loaded" : "built";
    entry->is_unsaved = belongs_on_disk && !program && clmi_is_worth_saving(h);
    if (!program)
        program = clmi_compile(h, source, options, rewriter);
    if (!program) {
        clmi_release(h, entry);
        return NULL;
    }
    clmi_log_wait(h, deed, source->name, start_ns);
    entry->key = key;
    entry->program = program;
    entry->next = h->programs;
    h->programs = entry;
    if (h->device.compiles_at_launch)
        h->has_built |= entry->is_unsaved;
    else
        clmi_save_programs(h);
    return program;
}

enum { CLMI_MAX_PIECES = 64 };

/* The prelude, the recipe's layers and then its source, with each file once. */
static clmi_source clmi_layered_source(clm_handle h, const clmi_recipe *recipe, const char **pieces) {
    const clmi_source *const parts[] = {&clmi_core_program_prelude_cl, recipe->layers[0], recipe->layers[1],
                                        recipe->source};
    clmi_source whole = {recipe->source->name, pieces, 0};
    for (int i = 0; i < CLMI_COUNT(parts); i++)
        for (unsigned j = 0; parts[i] && j < parts[i]->count && !h->status; j++) {
            unsigned place = 0;
            while (place < whole.count && pieces[place] != parts[i]->pieces[j])
                place++;
            if (place == CLMI_MAX_PIECES)
                clmi_fail(h, CLM_ERROR_UNSUPPORTED, "%s has over %d pieces of text", whole.name,
                          CLMI_MAX_PIECES);
            else if (place == whole.count)
                pieces[whole.count++] = parts[i]->pieces[j];
        }
    return whole;
}

/* Warnings are off because some drivers print them, and the library must stay silent. Unless it is
   asked to round correctly, a GPU divides floats so roughly that d / d need not be 1. */
static cl_program clmi_get_program(clm_handle h, const clmi_recipe *recipe, int group) {
    char options[1024];
    size_t length = (size_t)snprintf(
        options, sizeof options, "-w -DTYPE=%d -DGROUP=%d -DON_CPU=%d%s%s%s", (int)recipe->type, group,
        h->device.is_cpu, h->device.needs_flat_grid ? " -DFLAT_GRID" : "",
        h->device.can_round_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
        recipe->option ? recipe->option : "");
    if (h->device.registers_option && h->settings.family->width_attribute &&
        (recipe->wants_registers || recipe->type == CLM_COMPLEX_DOUBLE))
        length +=
            (size_t)snprintf(options + length, sizeof options - length, "%s", h->device.registers_option);
    if (h->settings.family->width_attribute)
        length += (size_t)snprintf(options + length, sizeof options - length, " -DFIXED_WIDTH=%s(%d)",
                                   h->settings.family->width_attribute, h->device.lanes);
    for (int i = 0; i < recipe->define_count && length < sizeof options; i++)
        length += (size_t)snprintf(options + length, sizeof options - length, " -D%s=%d",
                                   recipe->define_names[i], recipe->define_values[i]);
    if (length >= sizeof options) {
        clmi_fail(h, CLM_ERROR_UNSUPPORTED, "the build options of %s are over %d bytes long",
                  recipe->source->name, (int)sizeof options - 1);
        return NULL;
    }
    const char *pieces[CLMI_MAX_PIECES];
    const clmi_source source = clmi_layered_source(h, recipe, pieces);
    return h->status ? NULL
                     : clmi_cached_program(h, &source, options, recipe->is_rewritten ? recipe->family : NULL);
}

/* Each handle has a list of its own, so that threads need no lock. */
static void clmi_share_programs(clm_handle h, clm_handle original) {
    for (const clmi_program *known = original->programs; known; known = known->next) {
        clmi_program *entry = (clmi_program *)clmi_allocate(h, sizeof *entry);
        if (!entry || clmi_cl(h, clRetainProgram(known->program), "clRetainProgram")) {
            clmi_release(h, entry);
            return;
        }
        *entry = *known;
        entry->is_unsaved = 0;
        entry->next = h->programs;
        h->programs = entry;
    }
}

static void clmi_release_programs(clm_handle h) {
    while (h->programs) {
        clmi_program *entry = h->programs;
        h->programs = entry->next;
        clReleaseProgram(entry->program);
        clmi_release(h, entry);
    }
}

#endif
