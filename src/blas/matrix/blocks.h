/* Quantised weights: their sizes and checks, and conversions from and to them. blocks.cl has the formats. */

#ifndef CLMI_BLAS_MATRIX_BLOCKS_H
#define CLMI_BLAS_MATRIX_BLOCKS_H

#include "../../core/core.h"

enum { CLMI_LEVELS = 3 };

/* The types whose sums are floats, and so those that go with quantised weights. */
CLMI_INLINE int clmi_sums_in_float(clm_type type) {
    return clmi_scalar_type(type) == CLM_FLOAT;
}

CLMI_INLINE int clmi_block_length(clm_type type) {
    return !clmi_is_quantised(type) ? 1 : type <= CLM_Q4_0 ? 32 : 256;
}

/* Every block is a whole number of halves, which is how the core's checks are told of it. */
CLMI_INLINE int clmi_halves_per_block(clm_type type) {
    static const int bytes[] = {34, 18, 144, 210};
    return (clmi_is_quantised(type) ? bytes[type - CLM_Q8_0] : clmi_size_of(type)) / 2;
}

CLMI_SHARED const char *clmi_name_of_type(clm_type type) {
    static const char names[][20] = {
        "CLM_FLOAT", "CLM_DOUBLE", "CLM_COMPLEX_FLOAT", "CLM_COMPLEX_DOUBLE", "CLM_HALF", "CLM_BFLOAT16",
        "",          "",           "CLM_Q8_0",          "CLM_Q4_0",           "CLM_Q4_K", "CLM_Q6_K"};
    return names[type - CLM_FLOAT];
}

CLMI_SHARED void clmi_check_weight_type(clm_handle h, const char *name, clm_type type) {
    if (!clmi_is_quantised(type))
        clmi_check_enum(h, name, type, CLM_FLOAT, CLM_BFLOAT16, "a floating-point or quantised type");
}

CLMI_SHARED void clmi_check_whole_blocks(clm_handle h, const char *name, clm_type type, uint64_t value) {
    if (value % (uint64_t)clmi_block_length(type))
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, name,
                    "%s is %llu, and must be a multiple of %d, the weights in a block of %s", name,
                    (unsigned long long)value, clmi_block_length(type), clmi_name_of_type(type));
}

/* The buffer of `count` lines of whole blocks, or of elements, and of a batch that reaches `further` beyond
   them. The lines of the first matrix are recorded. */
CLMI_SHARED void clmi_check_lines(clm_handle h, const char *name, clmi_access access, clm_type type,
                                  clm_int length, clm_int count, const clmi_matrix_argument *given,
                                  uint64_t further) {
    const uint64_t block = (uint64_t)clmi_block_length(type), halves = (uint64_t)clmi_halves_per_block(type);
    const uint64_t span = clmi_saturating_add(clmi_matrix_span(CLM_COL_MAJOR, length, count, given->ld),
                                              further),
                   end = clmi_saturating_add(given->offset, span);
    const uint64_t needed = end == UINT64_MAX ? end : clmi_saturating_mul(end / block, 2 * halves);
    size_t size = 0;
    clmi_check_span(h, name, access, CLM_HALF, given->buffer, 0, 0, "nothing");
    if (!h->status)
        clmi_cl(h, clGetMemObjectInfo(given->buffer, CL_MEM_SIZE, sizeof size, &size, NULL),
                "clGetMemObjectInfo");
    if (needed > size)
        clmi_refuse(h, CLM_ERROR_BUFFER_TOO_SMALL, name,
                    "%s is too small: %s%lld lines of %lld in %s, with ld %lld at offset %llu, need %s%llu "
                    "bytes, the buffer has %llu",
                    name, further ? "a batch of matrices with " : "", (long long)count, (long long)length,
                    clmi_name_of_type(type), (long long)given->ld, (unsigned long long)given->offset,
                    needed == UINT64_MAX ? "over " : "", (unsigned long long)needed,
                    (unsigned long long)size);
    clmi_record_use(h, name, access, CLM_HALF, given->buffer, (size_t)(given->offset / block * halves),
                    (clm_int)((uint64_t)length / block * halves), count,
                    (clm_int)((uint64_t)given->ld / block * halves));
}

/* `count` lines of `length` weights in each matrix of a batch. The target's matrices follow one another. */
typedef struct clmi_decoding {
    clm_type from, to; /* from 16 bits, only to float */
    clm_int length, count;
    clmi_vector source, target; /* their strides are those of the lines */
    clm_int counts[CLMI_LEVELS], steps[CLMI_LEVELS];
} clmi_decoding;

CLMI_SHARED void clmi_decode(clm_handle h, const clmi_decoding *d) {
    const int is_lone = clmi_style_of(h) == CLMI_LOOPS, width = is_lone ? 8 : 16 / clmi_size_of(d->to);
    clmi_recipe recipe =
        clmi_recipe_for(&clmi_blas_matrix_decode_cl, "decode_weights", d->to, clmi_cooperative_group(h, 256));
    clmi_define(&recipe, "WEIGHT_TYPE", d->from);
    clmi_define(&recipe, "WIDTH", width);
    clmi_define(&recipe, "IS_LONE", is_lone);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    const clm_int lines = d->count * d->counts[0] * d->counts[1] * d->counts[2],
                  units = is_lone ? 1 : clmi_ceil_div(d->length, width << clmi_is_quantised(d->from));
    const clmi_arg args[] = {clmi_arg_long(d->length),    clmi_arg_long(d->count),
                             clmi_arg_long(d->counts[0]), clmi_arg_long(d->counts[1]),
                             clmi_arg_long(d->counts[2]), CLMI_VECTOR_ARGS(d->source),
                             clmi_arg_long(d->steps[0]),  clmi_arg_long(d->steps[1]),
                             clmi_arg_long(d->steps[2]),  CLMI_VECTOR_ARGS(d->target)};
    if (kernel)
        clmi_launch(h, kernel, clmi_ceil_div(lines * units, kernel->group), args, CLMI_COUNT(args));
}

/* `given` holds A and B, of which one is quantised. They have `count` lines of `length` weights. */
CLMI_SHARED void clmi_convert_blocks(clm_handle h, clm_type from, clm_type to, clm_int length, clm_int count,
                                     const clmi_matrix_argument *given) {
    const clmi_vector a = {given[0].buffer, (clm_int)given[0].offset, count > 1 ? given[0].ld : length},
                      b = {given[1].buffer, (clm_int)given[1].offset, count > 1 ? given[1].ld : length};
    if (clmi_is_quantised(from)) {
        clmi_decoding decoding = {from, to, length, count, a, b, {0}, {0}};
        for (int level = 0; level < CLMI_LEVELS; level++)
            decoding.counts[level] = 1;
        clmi_decode(h, &decoding);
        return;
    }
    const clmi_recipe recipe = clmi_recipe_for(&clmi_blas_matrix_encode_cl, "encode_weights", from, 64);
    const clmi_kernel *kernel = clmi_get_kernel(h, &recipe);
    const clm_int blocks = length / clmi_block_length(to);
    const clmi_arg args[] = {clmi_arg_long(blocks), clmi_arg_long(count), CLMI_VECTOR_ARGS(a),
                             CLMI_VECTOR_ARGS(b), clmi_arg_int(to == CLM_Q4_0)};
    if (kernel)
        clmi_launch(h, kernel, clmi_ceil_div(blocks * count, kernel->group), args, CLMI_COUNT(args));
}

#endif
