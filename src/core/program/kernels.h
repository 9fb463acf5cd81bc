/* From a recipe to a kernel whose work-group fits the device, cached in the handle. */

#ifndef CLMI_CORE_PROGRAM_KERNELS_H
#define CLMI_CORE_PROGRAM_KERNELS_H

#include "../base/base.h"
#include "../base/failure.h"
#include "../base/memory.h"
#include "../base/state.h"
#include "../base/types.h"
#include "../device/families.h"
#include "programs.h"

/* `group` is a power of two, unless the recipe is then marked group_is_fixed. */
CLMI_SHARED clmi_recipe clmi_recipe_for(const clmi_source *source, const char *entry, clm_type type,
                                        int group) {
    clmi_recipe recipe;
    memset(&recipe, 0, sizeof recipe);
    recipe.source = source;
    recipe.entry = entry;
    recipe.type = type;
    recipe.group = group;
    return recipe;
}

/* `name` must be a string literal: the cache keeps the pointer. */
CLMI_SHARED void clmi_define(clmi_recipe *recipe, const char *name, int value) {
    if (recipe->define_count < CLMI_MAX_DEFINES) {
        recipe->define_names[recipe->define_count] = name;
        recipe->define_values[recipe->define_count] = value;
    }
    recipe->define_count++;
}

/* Names are compared by address. Equal names at two addresses cost a second kernel, but no second build. */
static int clmi_same_recipe(const clmi_recipe *a, const clmi_recipe *b) {
    const size_t count = (size_t)a->define_count;
    return a->source == b->source && a->entry == b->entry && a->type == b->type && a->group == b->group &&
           a->local_bytes_per_item == b->local_bytes_per_item && a->define_count == b->define_count &&
           memcmp(a->define_values, b->define_values, count * sizeof(int)) == 0 &&
           memcmp(a->define_names, b->define_names, count * sizeof(char *)) == 0;
}

/* The recipe's place in the cache, made empty if it is new. */
CLMI_SHARED clmi_kernel *clmi_kernel_entry(clm_handle h, const clmi_recipe *recipe) {
    if (recipe->define_count > CLMI_MAX_DEFINES) {
        clmi_fail(h, CLM_ERROR_UNSUPPORTED, "%s is given %d definitions, and a recipe holds %d",
                  recipe->source->name, recipe->define_count, CLMI_MAX_DEFINES);
        return NULL;
    }
    size_t hash = (size_t)recipe->entry + (size_t)recipe->type;
    for (int i = 0; i < recipe->define_count; i++)
        hash = hash * 31 + (size_t)recipe->define_values[i];
    clmi_kernel **bucket = &h->kernels[hash % CLMI_KERNEL_BUCKETS];
    for (clmi_kernel *known = *bucket; known; known = known->next)
        if (clmi_same_recipe(&known->recipe, recipe))
            return known;
    clmi_kernel *entry = (clmi_kernel *)clmi_allocate(h, sizeof *entry);
    if (!entry)
        return NULL;
    memset(entry, 0, sizeof *entry);
    entry->recipe = *recipe;
    snprintf(entry->name, sizeof entry->name, "%s/%s",
             (recipe->family ? recipe->family : &clmi_portable_family)->name, recipe->entry);
    entry->next = *bucket;
    *bucket = entry;
    return entry;
}

static int clmi_shrink_group(int group, clm_int limit) {
    while (group > 1 && group > limit)
        group /= 2;
    return group;
}

CLMI_SHARED void clmi_check_doubles(clm_handle h, clm_type type) {
    if (clmi_is_double(type) && !h->device.info.has_double)
        clmi_fail(h, CLM_ERROR_UNSUPPORTED,
                  "%s has no double precision: use the s and c routines, or another device",
                  h->device.info.name);
}

/* A kernel's own limit can be far below the device's, and is known only once it is built. */
static void clmi_create_kernel(clm_handle h, clmi_kernel *entry) {
    const clmi_recipe *recipe = &entry->recipe;
    /* A larger group than the driver will allow would only be built twice. */
    clm_int limit = clmi_min(h->device.group_limit, h->device.kernel_group_limit);
    if (recipe->local_bytes_per_item)
        limit = clmi_min(limit, h->device.local_bytes / recipe->local_bytes_per_item);
    clmi_check_doubles(h, recipe->type);
    while (!h->status && !entry->kernel) {
        const int group = recipe->group_is_fixed ? recipe->group : clmi_shrink_group(recipe->group, limit);
        cl_program program = clmi_get_program(h, recipe, group);
        cl_int code = CL_SUCCESS;
        cl_kernel kernel = program ? clCreateKernel(program, recipe->entry, &code) : NULL;
        if (clmi_cl(h, code, "clCreateKernel"))
            return;
        size_t kernel_limit = 0;
        code = clGetKernelWorkGroupInfo(kernel, h->device.info.device, CL_KERNEL_WORK_GROUP_SIZE,
                                        sizeof kernel_limit, &kernel_limit, NULL);
        limit = clmi_max(1, clmi_min((clm_int)kernel_limit, h->device.group_limit));
        if (clmi_cl(h, code, "clGetKernelWorkGroupInfo") || (group > limit && !recipe->group_is_fixed)) {
            clReleaseKernel(kernel);
            continue;
        }
        entry->kernel = kernel;
        entry->group = group;
        entry->group_limit = (int)limit;
        entry->spilled_bytes = clmi_spilled_bytes(&h->device, kernel);
    }
}

/* NULL if the call has failed, now or before. */
CLMI_SHARED clmi_kernel *clmi_get_kernel(clm_handle h, const clmi_recipe *recipe) {
    clmi_kernel *entry = h->status ? NULL : clmi_kernel_entry(h, recipe);
    if (entry && !entry->kernel)
        clmi_create_kernel(h, entry);
    return h->status ? NULL : entry;
}

static void clmi_release_kernels(clm_handle h) {
    for (int i = 0; i < CLMI_KERNEL_BUCKETS; i++)
        while (h->kernels[i]) {
            clmi_kernel *entry = h->kernels[i];
            h->kernels[i] = entry->next;
            if (entry->kernel)
                clReleaseKernel(entry->kernel);
            clmi_release(h, entry);
        }
}

#endif
