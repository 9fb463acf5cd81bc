/* Kernels of the cpu and nvidia families are used only if they build and pass their self-check. */

/* Runs `kernel` on a small problem of its own, reads the result back, and says whether it was right. */
typedef int (*clmi_self_check)(clm_handle h, const clmi_kernel *kernel, const void *context);

static cl_command_queue clmi_create_queue(clm_handle h) {
    cl_int code = CL_SUCCESS;
    if (h->status)
        return NULL;
/* Deprecated by OpenCL 2.0, whose replacement a 1.2 driver lacks. */
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
    cl_command_queue queue = clCreateCommandQueue(h->context, h->device.info.device, 0, &code);
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
    return clmi_cl(h, code, "clCreateCommandQueue") ? NULL : queue;
}

/* The check has a queue and scratch memory of its own, so it never waits for the caller's work. */
static void clmi_run_self_check(clm_handle h, const clmi_kernel *kernel, clmi_self_check check,
                                const void *context) {
    cl_command_queue callers_queue = h->queue, queue = clmi_create_queue(h);
    if (!queue)
        return;
    const clmi_scratch scratch = h->scratch;
    const clmi_settings settings = h->settings;
    const int out_of_order = h->out_of_order, is_ordered = h->is_ordered;
    const char *last_kernel = h->last_kernel;
    h->queue = queue;
    h->out_of_order = 0;
    h->settings.scratch_limit = CLMI_DEFAULT_SCRATCH;
    memset(&h->scratch, 0, sizeof h->scratch);

    if (!check(h, kernel, context))
        clmi_fail(h, CLM_ERROR_SELF_CHECK, "%s gave a wrong result in its self-check on %s", kernel->name,
                  h->device.info.name);

    clmi_release_scratch(&h->scratch);
    clReleaseCommandQueue(queue);
    h->queue = callers_queue;
    h->scratch = scratch;
    h->settings = settings;
    h->out_of_order = out_of_order;
    h->is_ordered = is_ordered;
    h->last_kernel = last_kernel;
}

/* A kernel that failed with one set of definitions is not tried with others. */
static int clmi_has_been_rejected(clm_handle h, const clmi_source *source) {
    for (int i = 0; i < CLMI_KERNEL_BUCKETS; i++)
        for (const clmi_kernel *known = h->kernels[i]; known; known = known->next)
            if (known->recipe.source == source && known->trust == CLMI_REJECTED)
                return 1;
    return 0;
}

/* Returns NULL with the status still CLM_OK when the caller should take the portable way; the log callback
   has then heard why, once. With a family forced, the failure stands. `check` may be NULL. */
CLMI_SHARED clmi_kernel *clmi_try_fast_kernel(clm_handle h, const clmi_recipe *recipe, clmi_self_check check,
                                              const void *context) {
    clmi_kernel *kernel = h->status ? NULL : clmi_kernel_entry(h, recipe);
    if (kernel && kernel->trust == CLMI_UNCHECKED && clmi_has_been_rejected(h, recipe->source))
        kernel->trust = CLMI_REJECTED;
    if (!kernel || kernel->trust != CLMI_UNCHECKED)
        return kernel && kernel->trust == CLMI_TRUSTED ? kernel : NULL;
    if (clmi_get_kernel(h, recipe) && check)
        clmi_run_self_check(h, kernel, check, context);
    if (!h->status) {
        kernel->trust = CLMI_TRUSTED;
        return kernel;
    }
    /* Falling back would not help with these, and a passing shortage should not cost speed for good. */
    const int is_beyond_help =
        h->status == CLM_ERROR_HOST_MEMORY || (clmi_is_double(recipe->type) && !h->device.info.has_double);
    if (!h->settings.family_is_forced && !is_beyond_help) {
        kernel->trust = CLMI_REJECTED;
        clmi_forgive(h);
    }
    return NULL;
}
