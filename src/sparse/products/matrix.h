/* clm_sparse: the arrays as they were given, the CSR forms of the matrix and of its transpose, and what
 * speeds up its product. */

#ifndef CLMI_SPARSE_PRODUCTS_MATRIX_H
#define CLMI_SPARSE_PRODUCTS_MATRIX_H

#include "../../core/core.h"
#include "analysis.h"
#include "api.h"
#include "csr.h"
#include "panels.h"
#include "problem.h"
#include "slices.h"

struct clm_sparse_s {
    clm_sparse_desc desc;
    clmi_sparse_arrays given;
    clmi_sparse_form plain, transposed; /* the second is all zero until it is needed */
    clmi_slices slices;                 /* of the plain form */
    cl_mem segments;                    /* likewise: their bounds for panels.cl, or NULL */
    cl_context context;                 /* kept alive by the buffers */
    cl_device_id device;
    int has_callers_buffers;
    int is_result; /* of sparse algebra, and so zero-based, sorted and without duplicates */
    void (*release)(void *user, void *memory);
    void *user;
};

CLMI_SHARED void clmi_record_array(clm_handle h, const char *name, clm_type type, clmi_vector array,
                                   clm_int count) {
    if (array.buffer && count > 0)
        clmi_record_use(h, name, CLMI_READ, type, array.buffer, (size_t)array.offset, count, 1, 0);
}

/* An output that is checked later is refused if it overlaps the matrix's arrays. */
CLMI_SHARED void clmi_check_sparse(clm_handle h, const struct clm_sparse_s *a) {
    clmi_check_pointer(h, "a", a);
    if (a && (a->context != h->context || a->device != h->device.info.device))
        clmi_refuse(h, CLM_ERROR_WRONG_CONTEXT, "a",
                    "a was made with a handle of another OpenCL context or device");
    if (!a || !a->has_callers_buffers)
        return;
    const clmi_sparse_arrays *given = &a->given;
    clmi_record_array(h, "a's values", given->type, given->values, given->nnz);
    clmi_record_array(h, "a's rows", CLM_INT32, given->row_data,
                      a->desc.format == CLM_CSR ? given->rows + 1 : given->nnz);
    clmi_record_array(h, "a's columns", CLM_INT32, given->col_idx, given->nnz);
}

CLMI_SHARED void clmi_check_sparse_of(clm_handle h, const struct clm_sparse_s *a, clm_type type) {
    static const char *const names[] = {"", "CLM_FLOAT", "CLM_DOUBLE", "CLM_COMPLEX_FLOAT",
                                        "CLM_COMPLEX_DOUBLE"};
    clmi_check_sparse(h, a);
    if (a && a->desc.type != type)
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "a", "a holds %s, and this routine is for %s",
                    names[a->desc.type], names[type]);
}

CLMI_SHARED void clmi_share_arrays(clm_handle h, clmi_sparse_arrays *copy, const clmi_sparse_arrays *a) {
    *copy = *a;
    copy->values = clmi_retain_array(h, a->values);
    copy->row_data = clmi_retain_array(h, a->row_data);
    copy->col_idx = clmi_retain_array(h, a->col_idx);
}

CLMI_SHARED void clmi_destroy_sparse(clm_sparse a) {
    clmi_release_form(&a->plain);
    clmi_release_form(&a->transposed);
    clmi_release_slices(&a->slices);
    clmi_release_buffer(a->segments);
    clmi_release_arrays(&a->given);
    a->release(a->user, a);
}

/* A matrix does without slices or panels if the device has no room for them. Blocks. */
static void clmi_speed_up_product(clm_handle h, clm_sparse a) {
    if (h->status || h->settings.keeps_only_csr || clmi_style_of(h) != CLMI_LANES)
        return;
    clmi_make_slices(h, &a->plain.csr, &a->plain.plan, &a->slices);
    if (!a->slices.body)
        a->segments = clmi_find_segments(h, &a->plain.csr);
    if (h->status == CL_MEM_OBJECT_ALLOCATION_FAILURE || h->status == CL_OUT_OF_RESOURCES ||
        h->status == CL_INVALID_BUFFER_SIZE)
        clmi_forgive(h);
}

/* The indices are valid, and `survey` is theirs. */
CLMI_SHARED void clmi_create_sparse(clm_handle h, const clm_sparse_desc *desc,
                                    const clmi_sparse_arrays *given, clmi_survey survey, clm_sparse *out) {
    clm_sparse a = (clm_sparse)clmi_allocate(h, sizeof *a);
    if (!a)
        return;
    memset(a, 0, sizeof *a);
    a->desc = *desc;
    a->context = h->context;
    a->device = h->device.info.device;
    a->release = h->settings.release;
    a->user = h->settings.user;
    clmi_share_arrays(h, &a->given, given);
    if (desc->format == CLM_CSR) {
        clmi_share_arrays(h, &a->plain.csr, given);
    } else {
        clmi_form_from_coo(h, &a->plain, *given, survey.first_unsorted == INT32_MAX);
        survey = clmi_survey_indices(h, &a->plain.csr, 1);
    }
    clmi_plan_form(h, &a->plain, survey.longest_row);
    clmi_speed_up_product(h, a);
    /* Another handle's queue may use the matrix as soon as this returns. */
    if (h->status || clmi_cl(h, clFinish(h->queue), "clFinish"))
        clmi_destroy_sparse(a);
    else
        *out = a;
}

CLMI_SHARED void clmi_replace_array(clm_handle h, clmi_vector *held, clmi_vector array) {
    array = clmi_retain_array(h, array);
    if (h->status)
        return;
    clmi_release_buffer(held->buffer);
    *held = array;
}

CLMI_SHARED void clmi_set_values(clm_handle h, clm_sparse a, clmi_vector values) {
    if (a->plain.order)
        clmi_gather(h, &a->plain, a->desc.type, values, a->plain.csr.values);
    if (a->transposed.order)
        clmi_gather(h, &a->transposed, a->desc.type, values, a->transposed.csr.values);
    clmi_replace_array(h, &a->given.values, values);
    if (!a->plain.order)
        clmi_replace_array(h, &a->plain.csr.values, values);
    clmi_fill_slices(h, &a->plain.csr, &a->slices, 0);
}

/* The longest row stays unknown, since learning it would make the host wait. */
CLMI_SHARED void clmi_build_transpose(clm_handle h, clm_sparse a) {
    clmi_sparse_arrays coo = a->given;
    cl_mem listed_rows = NULL;
    if (a->desc.format == CLM_CSR) {
        coo.row_data = clmi_new_array(h, CLM_INT32, coo.nnz, NULL);
        listed_rows = coo.row_data.buffer;
        const clmi_arg arg = clmi_arg_buffer(listed_rows);
        clmi_analyse(h, "list_rows", &a->given, &arg, 1);
    }
    clmi_form_from_coo(h, &a->transposed, clmi_transposed_coo(&coo), 0);
    clmi_plan_form(h, &a->transposed, coo.nnz);
    clmi_release_buffer(listed_rows);
    if (h->status)
        clmi_release_form(&a->transposed);
}

/* Y = alpha op(A) X + beta Y, on checked operands. X has no buffer if it is not to be read. */
CLMI_SHARED void clmi_multiply_sparse(clm_handle h, clm_sparse a, clm_transpose trans,
                                      const clmi_sparse_product *product) {
    const clmi_sparse_form *form = trans == CLM_NO_TRANS ? &a->plain : &a->transposed;
    if (!product->x.buffer) {
        clmi_scale_output(h, a->desc.type, trans == CLM_NO_TRANS ? a->desc.rows : a->desc.cols, product);
        return;
    }
    if (trans != CLM_NO_TRANS && !form->order)
        clmi_build_transpose(h, a);
    const int is_done =
        trans == CLM_NO_TRANS && (clmi_multiply_sliced(h, &form->csr, &a->slices, product) ||
                                  clmi_multiply_by_panels(h, &form->csr, a->segments, product));
    if (!h->status && !is_done)
        clmi_multiply_csr(h, &form->csr, &form->plan, product);
}

#endif
