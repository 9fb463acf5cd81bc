/* The operands and answers of self-checks. A sample's numbers are exact in every type, so the host keeps them
   as floats, with the parts of a complex number side by side. They go to the check's own scratch memory. */

#ifndef CLMI_CORE_CHOICE_SAMPLES_H
#define CLMI_CORE_CHOICE_SAMPLES_H

#include "../base/base.h"
#include "../base/memory.h"
#include "../base/state.h"
#include "../base/types.h"
#include "../base/views.h"
#include "../base/batches.h"
#include "../queue/scratch.h"
#include "../queue/transfers.h"

CLMI_INLINE int clmi_parts_of(clm_type type) {
    return 1 + clmi_is_complex(type);
}

/* Room for `count` elements, all zero, to be released by the caller. */
CLMI_SHARED float *clmi_new_sample(clm_handle h, clm_type type, clm_int count) {
    const size_t bytes = (size_t)(count * clmi_parts_of(type)) * sizeof(float);
    float *sample = (float *)clmi_allocate(h, bytes);
    if (sample)
        memset(sample, 0, bytes);
    return sample;
}

static void clmi_encode_number(clm_type type, float value, char *target) {
    const double as_double = value;
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const uint32_t half_magnitude = value != 0 ? ((bits & 0x7fffffff) - (112U << 23)) >> 13 : 0;
    const uint16_t as_16_bits =
        (uint16_t)(type == CLM_HALF ? (bits >> 16 & 0x8000) | half_magnitude : bits >> 16);
    const cl_int as_int = (cl_int)value;
    if (clmi_is_16_bit(type))
        memcpy(target, &as_16_bits, sizeof as_16_bits);
    else if (clmi_is_double(type))
        memcpy(target, &as_double, sizeof as_double);
    else
        memcpy(target, type == CLM_INT32 ? (const void *)&as_int : &value, sizeof value);
}

CLMI_SHARED clmi_vector clmi_upload_sample(clm_handle h, clm_type type, clm_int count, const float *sample) {
    const clm_int size = clmi_size_of(type), part_size = size / clmi_parts_of(type);
    const clmi_vector space = clmi_scratch_take(h, type, count);
    char *image = (char *)clmi_allocate(h, (size_t)(count * size));
    for (clm_int i = 0; image && i < count * clmi_parts_of(type); i++)
        clmi_encode_number(type, sample[i], image + i * part_size);
    const clmi_transfer upload = {
        {NULL, image, 0, 0}, {space.buffer, NULL, space.offset * size, 0}, 1, count * size, CL_TRUE};
    clmi_move_line(h, &upload);
    clmi_release(h, image);
    return space;
}

/* Whether the elements on the device equal the sample's. A zero may have either sign. Blocks. */
CLMI_SHARED int clmi_equals_sample(clm_handle h, clm_type type, clm_int count, clmi_vector found,
                                   const float *sample) {
    const clm_int size = clmi_size_of(type), part_size = size / clmi_parts_of(type);
    char *image = (char *)clmi_allocate(h, (size_t)(count * size));
    clmi_read_bytes(h, found.buffer, found.offset * size, count * size, image);
    int is_equal = image && !h->status;
    for (clm_int i = 0; is_equal && i < count * clmi_parts_of(type); i++) {
        char wanted[sizeof(double)], negated[sizeof(double)];
        clmi_encode_number(type, sample[i], wanted);
        clmi_encode_number(type, sample[i] == 0 ? -sample[i] : sample[i], negated);
        is_equal = !memcmp(image + i * part_size, wanted, (size_t)part_size) ||
                   !memcmp(image + i * part_size, negated, (size_t)part_size);
    }
    clmi_release(h, image);
    return is_equal;
}

/* A real matrix that is given by a formula. */
typedef struct clmi_formula {
    float (*at)(int row, int col);
    int rows, cols;
    int by_rows; /* how it is stored */
} clmi_formula;

static float *clmi_evaluate(clm_handle h, clm_type type, clmi_formula f) {
    float *sample = clmi_new_sample(h, type, (clm_int)f.rows * f.cols);
    for (int i = 0; sample && i < f.rows * f.cols; i++)
        sample[(size_t)i * (size_t)clmi_parts_of(type)] =
            f.by_rows ? f.at(i / f.cols, i % f.cols) : f.at(i % f.rows, i / f.rows);
    return sample;
}

CLMI_SHARED clmi_batch clmi_upload_formula(clm_handle h, clm_type type, clmi_formula f) {
    float *sample = clmi_evaluate(h, type, f);
    const clmi_vector space =
        sample ? clmi_upload_sample(h, type, (clm_int)f.rows * f.cols, sample) : clmi_no_vector;
    const clmi_matrix lines = clmi_column_major(space.buffer, space.offset, f.by_rows ? f.cols : f.rows);
    clmi_release(h, sample);
    return clmi_single(type, f.by_rows ? clmi_transposed(lines) : lines);
}

/* Whether an uploaded formula now equals another of the same shape. Blocks. */
CLMI_SHARED int clmi_has_become(clm_handle h, clmi_batch found, clmi_formula f,
                                float (*wanted)(int row, int col)) {
    const clmi_vector elements = {found.first.buffer, found.first.offset, 1};
    f.at = wanted;
    float *sample = clmi_evaluate(h, found.type, f);
    const int is_equal =
        sample && clmi_equals_sample(h, found.type, (clm_int)f.rows * f.cols, elements, sample);
    clmi_release(h, sample);
    return is_equal;
}

/* A lower triangle L, with which every solve and factorisation is exact. */
CLMI_SHARED float clmi_sample_lower(int row, int col) {
    return (float)(row == col ? 2 : row < col ? 0 : (row * row + 2 * col + row / 3) % 3 - 1);
}

CLMI_SHARED float clmi_sample_upper(int row, int col) {
    return clmi_sample_lower(col, row);
}

/* L L^T */
CLMI_SHARED float clmi_sample_square(int row, int col) {
    float sum = 0;
    for (int k = 0; k <= row && k <= col; k++)
        sum += clmi_sample_lower(row, k) * clmi_sample_lower(col, k);
    return sum;
}

#endif
