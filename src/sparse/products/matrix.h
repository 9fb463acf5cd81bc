/* clm_sparse: the arrays as they were given, and the CSR forms of the matrix and of its transpose. */

struct clm_sparse_s {
    clm_sparse_desc desc;
    clmi_sparse_arrays given;
    clmi_sparse_form plain, transposed; /* the second is all zero until it is needed */
    cl_context context;                 /* kept alive by the buffers */
    cl_device_id device;
    void (*release)(void *user, void *memory);
    void *user;
};

CLMI_SHARED void clmi_check_sparse(clm_handle h, const struct clm_sparse_s *a) {
    clmi_check_pointer(h, "a", a);
    if (a && (a->context != h->context || a->device != h->device.info.device))
        clmi_refuse(h, CLM_ERROR_WRONG_CONTEXT, "a",
                    "a was made with a handle of another OpenCL context or device");
}

CLMI_SHARED void clmi_check_sparse_of(clm_handle h, const struct clm_sparse_s *a, clm_type type) {
    static const char *const names[] = {"", "CLM_FLOAT", "CLM_DOUBLE", "CLM_COMPLEX_FLOAT",
                                        "CLM_COMPLEX_DOUBLE"};
    clmi_check_sparse(h, a);
    if (a && a->desc.type != type)
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "a", "a holds %s, and this routine is for %s",
                    names[a->desc.type], names[type]);
}

CLMI_SHARED void clmi_check_sparse_type(clm_handle h, clm_type type) {
    clmi_check_enum(h, "type", type, CLM_FLOAT, CLM_COMPLEX_DOUBLE,
                    "CLM_FLOAT, CLM_DOUBLE, CLM_COMPLEX_FLOAT or CLM_COMPLEX_DOUBLE");
}

/* Opens a creation: returns the shape with no arrays yet. */
CLMI_SHARED clmi_sparse_arrays clmi_check_sparse_desc(clm_handle h, const clm_sparse_desc *desc,
                                                      clm_sparse *out) {
    clmi_check_pointer(h, "desc", desc);
    clmi_check_pointer(h, "out", out);
    if (!desc || !out)
        return clmi_sparse_shape(CLM_FLOAT, 0, 0, 0, 0);
    clmi_check_sparse_type(h, desc->type);
    clmi_check_enum(h, "format", desc->format, CLM_CSR, CLM_COO, "CLM_CSR or CLM_COO");
    clmi_check_sparse_size(h, "rows", desc->rows);
    clmi_check_sparse_size(h, "cols", desc->cols);
    clmi_check_sparse_size(h, "nnz", desc->nnz);
    clmi_check_enum(h, "index_base", desc->index_base, 0, 1, "0 or 1");
    return clmi_sparse_shape(desc->type, desc->rows, desc->cols, desc->nnz, desc->index_base);
}

CLMI_SHARED void clmi_share_arrays(clm_handle h, clmi_sparse_arrays *copy, const clmi_sparse_arrays *a) {
    *copy = *a;
    copy->values = clmi_retain_array(h, a->values);
    copy->row_data = clmi_retain_array(h, a->row_data);
    copy->col_idx = clmi_retain_array(h, a->col_idx);
}

CLMI_SHARED clm_status clmi_create_sparse(clm_handle h, const clm_sparse_desc *desc,
                                          const clmi_sparse_arrays *given, clm_sparse *out) {
    clmi_survey survey = clmi_validate(h, given, desc->format == CLM_CSR);
    clm_sparse a = (clm_sparse)clmi_allocate(h, sizeof *a);
    if (!a)
        return h->status;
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
    /* Another handle's queue may use the matrix as soon as this returns. */
    if (h->status || clmi_cl(h, clFinish(h->queue), "clFinish"))
        clm_sparse_destroy(a);
    else
        *out = a;
    return h->status;
}

CLM_API clm_status clm_sparse_wrap(clm_handle h, const clm_sparse_desc *desc, cl_mem values,
                                   size_t values_offset, cl_mem row_data, size_t row_data_offset,
                                   cl_mem col_idx, size_t col_idx_offset, clm_sparse *out) {
    if (out)
        *out = NULL;
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_sparse_arrays given = clmi_check_sparse_desc(h, desc, out);
    if (h->status || !desc || !out)
        return h->status;
    const clmi_sparse_operand operands[] = {
        {values, values_offset}, {row_data, row_data_offset}, {col_idx, col_idx_offset}};
    clmi_check_sparse_arrays(h, &given, desc->format == CLM_CSR, operands);
    return h->status ? h->status : clmi_create_sparse(h, desc, &given, out);
}

CLMI_SHARED clmi_vector clmi_upload_array(clm_handle h, const char *name, clm_type type, clm_int count,
                                          const void *contents) {
    if (count > 0)
        clmi_check_pointer(h, name, contents);
    return clmi_new_array(h, type, count, contents);
}

CLM_API clm_status clm_sparse_upload(clm_handle h, const clm_sparse_desc *desc, const void *values,
                                     const cl_int *row_data, const cl_int *col_idx, clm_sparse *out) {
    if (out)
        *out = NULL;
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_sparse_arrays given = clmi_check_sparse_desc(h, desc, out);
    if (h->status || !desc || !out)
        return h->status;
    const int is_csr = desc->format == CLM_CSR;
    given.values = clmi_upload_array(h, "values", given.type, given.nnz, values);
    given.row_data = clmi_upload_array(h, is_csr ? "row_ptr" : "row_idx", CLM_INT32,
                                       is_csr ? given.rows + 1 : given.nnz, row_data);
    given.col_idx = clmi_upload_array(h, "col_idx", CLM_INT32, given.nnz, col_idx);
    if (!h->status)
        clmi_create_sparse(h, desc, &given, out);
    clmi_release_arrays(&given);
    return h->status;
}

CLM_API void clm_sparse_destroy(clm_sparse a) {
    if (!a)
        return;
    clmi_release_form(&a->plain);
    clmi_release_form(&a->transposed);
    clmi_release_arrays(&a->given);
    a->release(a->user, a);
}

CLM_API clm_sparse_desc clm_sparse_describe(clm_sparse a) {
    clm_sparse_desc none;
    memset(&none, 0, sizeof none);
    return a ? a->desc : none;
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
}

CLM_API clm_status clm_sparse_set_values(clm_handle h, clm_sparse a, cl_mem values, size_t values_offset) {
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_sparse(h, a);
    if (h->status || !a)
        return h->status;
    const clmi_sparse_operand operand = {values, values_offset};
    clmi_set_values(h, a, clmi_check_sparse_array(h, "values", a->desc.type, a->desc.nnz, operand));
    return h->status;
}

CLM_API clm_status clm_sparse_upload_values(clm_handle h, clm_sparse a, const void *values) {
    if (!clmi_begin(h, __func__))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_sparse(h, a);
    if (h->status || !a)
        return h->status;
    const clmi_vector uploaded = clmi_upload_array(h, "values", a->desc.type, a->desc.nnz, values);
    clmi_set_values(h, a, uploaded);
    clmi_release_buffer(uploaded.buffer);
    return h->status;
}

/* The longest row stays unknown, since learning it would make the host wait. */
static void clmi_build_transpose(clm_handle h, clm_sparse a) {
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
    if (!h->status)
        clmi_multiply_csr(h, &form->csr, &form->plan, product);
}
