/* The host's side of kernels/packs.cl. Levels 1 and 2 have one set of kernels in two shapes: many work-items
   with 16 bytes each, or for the cpu family lone work-items that stream through whole cache lines. */

static const clmi_vector clmi_no_vector = {NULL, 0, 1};

CLMI_INLINE int clmi_has_wide_packs(clm_handle h) {
    return h->settings.family == CLMI_CPU;
}

CLMI_SHARED int clmi_pack_length(clm_handle h, clm_type type) {
    return (clmi_has_wide_packs(h) ? 64 : 16) / clmi_size_of(type);
}

CLMI_SHARED clmi_recipe clmi_pack_recipe(clm_handle h, const clmi_source *source, const char *entry,
                                         clm_type type, int gpu_group) {
    clmi_recipe recipe = clmi_recipe_for(source, entry, type, clmi_has_wide_packs(h) ? 1 : gpu_group);
    clmi_define(&recipe, "WIDE_PACKS", clmi_has_wide_packs(h));
    return recipe;
}

/* The vector from element `first` on. */
CLMI_INLINE clmi_vector clmi_vector_from(clmi_vector x, clm_int first) {
    x.offset += first * x.stride;
    return x;
}

/* An array's parameters in a public function, and the same passed on. */
#define CLMI_ARRAY_PARAMETERS(x) cl_mem x, size_t x##_offset
#define CLMI_VECTOR_PARAMETERS(x) cl_mem x, size_t x##_offset, clm_int inc##x
#define CLMI_PASS_ARRAY(x) x, x##_offset
#define CLMI_PASS_VECTOR(x) x, x##_offset, inc##x

/* Passes an array parameter to a kernel. */
#define CLMI_BUFFER_ARGS(x) clmi_arg_buffer(x), clmi_arg_long((clm_int)x##_offset)
