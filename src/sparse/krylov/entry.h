/* The public iterative solvers and their checks. */

#ifndef CLMI_SPARSE_KRYLOV_ENTRY_H
#define CLMI_SPARSE_KRYLOV_ENTRY_H

#include "../../core/core.h"
#include "../products/products.h"
#include "api.h"
#include "cg.h"
#include "solver.h"

#ifdef CLMI_WITH_KRYLOV

static void clmi_check_cg_desc(clm_handle h, clmi_cg *cg) {
    clm_cg_desc *desc = &cg->desc;
    if (!(desc->tolerance >= 0 && desc->tolerance < 1))
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "tolerance",
                    "tolerance is %g, and must be from 0 to below 1", desc->tolerance);
    clmi_check_size(h, "max_iterations", desc->max_iterations);
    clmi_check_size(h, "check_interval", desc->check_interval);
    if (desc->tolerance == 0)
        desc->tolerance = clmi_is_double(cg->type) ? 1e-8 : 1e-4;
    desc->max_iterations =
        clmi_min(desc->max_iterations ? desc->max_iterations : 10 * cg->n + 100, INT32_MAX);
    desc->check_interval = desc->check_interval ? desc->check_interval : 16;
}

CLMI_SHARED clm_status clmi_cg_entry(clm_handle h, const char *routine, clm_type type,
                                     const clm_cg_desc *desc, clm_sparse a, cl_mem b, size_t b_offset,
                                     clm_int incb, cl_mem x, size_t x_offset, clm_int incx,
                                     clm_cg_result *result) {
    clm_cg_result unwanted;
    result = result ? result : &unwanted;
    result->iterations = 0;
    result->residual = -1;
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_check_sparse_of(h, a, type);
    if (h->status || !a)
        return h->status;
    clmi_cg cg;
    memset(&cg, 0, sizeof cg);
    if (desc)
        cg.desc = *desc;
    cg.a = a;
    cg.type = type;
    cg.n = a->desc.rows;
    if (a->desc.cols != cg.n)
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "a", "a is %lld x %lld, and must be square",
                    (long long)cg.n, (long long)a->desc.cols);
    clmi_check_cg_desc(h, &cg);
    clmi_check_increment(h, "incb", incb);
    clmi_check_increment(h, "incx", incx);
    cg.b = clmi_check_vector(h, "b", CLMI_READ, type, cg.n, b, b_offset, incb);
    cg.x = clmi_check_vector(h, "x", CLMI_READ_WRITE, type, cg.n, x, x_offset, incx);
    if (cg.x.buffer && cg.x.buffer == cg.b.buffer && cg.x.offset == cg.b.offset)
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, "x",
                    "x is b, which is needed to the end: give x a place of its own");
    clmi_cg_set_up(h, &cg);
    if (!h->status)
        clmi_cg_solve(h, &cg, result);
    const cl_mem buffers[] = {cg.r.buffer, cg.p.buffer, cg.q.buffer, cg.inverse, cg.parts, cg.state, cg.norm};
    for (int i = 0; i < CLMI_COUNT(buffers); i++)
        clmi_release_buffer(buffers[i]);
    return h->status;
}

#define CLMI_DEFINE_CG(name, type)                                                                           \
    CLM_API clm_status name(clm_handle h, const clm_cg_desc *desc, clm_sparse a, CLMI_VECTOR_PARAMETERS(b),  \
                            CLMI_VECTOR_PARAMETERS(x), clm_cg_result *result) {                              \
        return clmi_cg_entry(h, __func__, type, desc, a, CLMI_PASS_VECTOR(b), CLMI_PASS_VECTOR(x), result);  \
    }
CLMI_DEFINE_CG(clm_ssparse_cg, CLM_FLOAT)
CLMI_DEFINE_CG(clm_dsparse_cg, CLM_DOUBLE)
CLMI_DEFINE_CG(clm_csparse_cg, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_CG(clm_zsparse_cg, CLM_COMPLEX_DOUBLE)

#endif

#endif
