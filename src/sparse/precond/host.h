/* What the set-ups on the host share. */

#ifndef CLMI_SPARSE_PRECOND_HOST_H
#define CLMI_SPARSE_PRECOND_HOST_H

#include "../../core/core.h"
#include "../products/products.h"
#include "precond.h"

/* A pivot that has shrunk by this much may be nothing but the rounding errors of the matrix's entries. */
CLMI_INLINE double clmi_negligible(const struct clm_precond_s *m) {
    return clmi_is_double(m->of.type) ? 1e-12 : 1e-6;
}

/* A saddle point has no good order of its rows: with permute_rows, its solvers stall. */
CLMI_SHARED void clmi_refuse_row(clm_handle h, const struct clm_precond_s *m, const char *what, clm_int row,
                                 const char *fault) {
    const char *advice =
        m->desc.permute_rows               ? ""
        : m->desc.kind == CLM_PRECOND_ILU0 ? ": set permute_rows to put large entries on the diagonal"
        : m->desc.kind == CLM_PRECOND_IC0  ? ": use ILU(0), with BiCGSTAB or GMRES"
                                          : ": use ILU(0) for a saddle point, and otherwise set permute_rows "
                                            "to put large entries on the diagonal";
    clmi_refuse(h, CLM_ERROR_BREAKDOWN, "a", "the %s of row %lld%s is %s%s%s", what,
                (long long)row + m->of.index_base, m->desc.permute_rows ? ", after permuting," : "", fault,
                advice, strstr(fault, "missing") ? ". If the row is empty, give it a 1 on the diagonal" : "");
}

CLMI_SHARED void clmi_refuse_not_finite(clm_handle h, const struct clm_precond_s *m, clm_int row) {
    clmi_refuse(h, CLM_ERROR_BREAKDOWN, "a", "row %lld of a holds a number that is not finite",
                (long long)row + m->of.index_base);
}

CLMI_SHARED clmi_scalar clmi_host_diagonal(const clmi_host_csr *a, clm_int row) {
    CLMI_FOR_ROW (k, a, row)
        if (a->columns[k] == row)
            return clmi_entry_at(a, k);
    return clmi_scalar_d(0);
}

/* The row, or the number of rows if there is none. */
CLMI_SHARED clm_int clmi_first_zero_on_diagonal(const clmi_host_csr *a) {
    clm_int row = 0;
    while (row < a->rows && !clmi_is_zero(clmi_host_diagonal(a, row)))
        row++;
    return row;
}

/* Uploads a matrix for the preconditioner to keep. */
CLMI_SHARED clm_sparse clmi_keep_matrix(clm_handle h, clm_precond m, const clmi_host_csr *a) {
    m->info.entries += a->starts[a->rows];
    return clmi_upload_csr(h, m->of.type, a);
}

/* Appends some entries of another matrix to those of `row`, which has begun. */
CLMI_SHARED void clmi_append_entries(clmi_host_csr *to, clm_int row, const clmi_host_csr *from, clm_int first,
                                     clm_int end) {
    for (clm_int k = first; k < end; k++)
        clmi_set_entry(to, to->starts[row + 1]++, from->columns[k], clmi_entry_at(from, k));
}

CLMI_INLINE clm_int clmi_end_of_lower(const clmi_host_csr *a, clm_int row) {
    return clmi_seek_column(a, a->starts[row], a->starts[row + 1], row);
}

#endif
