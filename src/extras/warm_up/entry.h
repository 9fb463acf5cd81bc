/* Warming up: runs the named routines on zeros. */

enum { CLMI_WARM_UP_VARIANTS = 8 };

static void clmi_choose_variant(clmi_warm_up *w, int variant) {
    w->trans = variant & 1 ? CLM_TRANS : CLM_NO_TRANS;
    w->adjoint = variant & 1 ? CLM_CONJ_TRANS : CLM_NO_TRANS;
    w->other_trans = variant & 2 ? CLM_TRANS : CLM_NO_TRANS;
    w->uplo = variant & 2 ? CLM_UPPER : CLM_LOWER;
    w->layout = variant & 4 ? CLM_ROW_MAJOR : CLM_COL_MAJOR;
    w->side = (variant ^ variant >> 1) & 1 ? CLM_RIGHT : CLM_LEFT;
    w->nrhs = w->side == CLM_LEFT ? w->n : 1;
}

CLMI_SHARED cl_mem clmi_zeroed_buffer(clm_handle h, uint64_t count, int element_bytes) {
    const cl_int zero = 0;
    const uint64_t bytes = clmi_saturating_mul(count, (uint64_t)element_bytes);
    cl_mem buffer = clmi_create_buffer(h, bytes, NULL);
    clmi_fill_bytes(h, buffer, 0, (clm_int)bytes, &zero, sizeof zero);
    return buffer;
}

static void clmi_warm_up_routine(clm_handle h, clmi_warm_up *w) {
    const int has_matrices = clmi_call_matrix_routine(NULL, w) != CLMI_NO_SUCH_ROUTINE;
    const uint64_t entries = clmi_saturating_mul((uint64_t)w->ld, CLMI_WARM_UP_ROW_ENTRIES);
    const uint64_t count = has_matrices ? clmi_saturating_mul((uint64_t)w->ld, (uint64_t)w->ld) : entries;
    /* A matrix routine's first letter is its type. The others get room for any. */
    const int element_bytes = !has_matrices || w->name[0] == 'z' ? 16 : strchr("dc", w->name[0]) ? 8 : 4;
    w->a = clmi_zeroed_buffer(h, count, element_bytes);
    w->b = clmi_zeroed_buffer(h, has_matrices ? count : (uint64_t)w->ld, element_bytes);
    w->c = clmi_zeroed_buffer(h, has_matrices ? count : (uint64_t)w->ld, element_bytes);
    w->indices = clmi_zeroed_buffer(h, entries, sizeof(cl_int));
    w->info = clmi_zeroed_buffer(h, 8, sizeof(double));
    for (int variant = 0; variant < (has_matrices ? CLMI_WARM_UP_VARIANTS : 2) && !h->status; variant++) {
        clmi_choose_variant(w, variant);
        (has_matrices ? clmi_call_matrix_routine : clmi_call_vector_routine)(h, w);
    }
    h->routine = "clm_warm_up";
    const cl_mem buffers[] = {w->a, w->b, w->c, w->indices, w->info};
    for (int i = 0; i < CLMI_COUNT(buffers); i++)
        clmi_release_buffer(buffers[i]);
}

/* Moves *list past its next name. Returns whether there was one. */
CLMI_SHARED int clmi_next_name(const char **list, clmi_warm_up *w) {
    static const char separators[] = ", \t\n";
    const char *name = *list + strspn(*list, separators);
    const size_t length = strcspn(name, separators);
    snprintf(w->name, sizeof w->name, "%.*s", (int)clmi_min((clm_int)length, sizeof w->name - 1), name);
    *list = name + length;
    return length > 0;
}

CLM_API clm_status clm_warm_up(clm_handle h, const char *routines, clm_int size) {
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_warm_up w;
    memset(&w, 0, sizeof w);
    w.n = size;
    w.ld = clmi_max(size, 1);
    clmi_check_pointer(h, "routines", routines);
    clmi_check_size(h, "size", size);
    for (const char *rest = routines; !h->status && clmi_next_name(&rest, &w);)
        if (clmi_call_vector_routine(NULL, &w) == CLMI_NO_SUCH_ROUTINE &&
            clmi_call_matrix_routine(NULL, &w) == CLMI_NO_SUCH_ROUTINE)
            clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "routines",
                        "routines has \"%s\", which cannot be warmed up; names are like \"sgemm\"", w.name);
    const char *last_kernel = h->last_kernel;
    for (const char *rest = routines; !h->status && clmi_next_name(&rest, &w);)
        clmi_warm_up_routine(h, &w);
    h->last_kernel = last_kernel;
    return h->status ? h->status : clm_sync(h);
}
