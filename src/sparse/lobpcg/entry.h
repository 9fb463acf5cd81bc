/* The public sparse eigensolver and its checks. */

#ifndef CLMI_SPARSE_LOBPCG_ENTRY_H
#define CLMI_SPARSE_LOBPCG_ENTRY_H

#include "../../core/core.h"
#include "../precond/precond.h"
#include "../products/products.h"
#include "api.h"
#include "loop.h"
#include "problem.h"

#ifdef CLMI_WITH_LOBPCG

static void clmi_refuse_if(clm_handle h, int is_wrong, const char *name, const char *fault) {
    if (is_wrong)
        clmi_refuse(h, CLM_ERROR_INVALID_ARGUMENT, name, "%s %s", name, fault);
}

/* An output that is checked later is refused if it overlaps B's arrays. */
static void clmi_check_mass(clm_handle h, const clmi_lobpcg *s, const struct clm_sparse_s *b) {
    if (b->context != h->context || b->device != h->device.info.device)
        clmi_refuse(h, CLM_ERROR_WRONG_CONTEXT, "b",
                    "b was made with a handle of another OpenCL context or device");
    clmi_refuse_if(h, b->desc.type != s->type || b->desc.rows != s->desc.rows || b->desc.cols != s->desc.rows,
                   "b", "must have the type and the size of a");
    if (!b->has_callers_buffers)
        return;
    clmi_record_array(h, "b's values", b->desc.type, b->given.values, b->desc.nnz);
    clmi_record_array(h, "b's rows", CLM_INT32, b->given.row_data,
                      b->desc.format == CLM_CSR ? b->desc.rows + 1 : b->desc.nnz);
    clmi_record_array(h, "b's columns", CLM_INT32, b->given.col_idx, b->desc.nnz);
}

/* Takes the order from a, if there is one. */
static void clmi_check_pencil(clm_handle h, clmi_lobpcg *s) {
    clm_lobpcg_desc *desc = &s->desc;
    const struct clm_precond_s *m = desc->precond;
    clmi_refuse_if(h, desc->multiply && s->a, "multiply", "takes the place of a, which must be NULL");
    clmi_refuse_if(h, desc->multiply_b && s->b, "multiply_b", "takes the place of b, which must be NULL");
    clmi_refuse_if(h, desc->precondition && m, "precondition",
                   "takes the place of precond, which must be NULL");
    if (desc->multiply) {
        clmi_check_at_least(h, "rows", desc->rows, 1);
        clmi_check_sparse_size(h, "rows", desc->rows);
    } else {
        clmi_check_sparse_of(h, s->a, s->type);
        clmi_refuse_if(h, desc->rows != 0, "rows",
                       "has no effect without the callback multiply, and must be left zero");
        clmi_refuse_if(h, s->a && s->a->desc.rows != s->a->desc.cols, "a", "must be square");
        desc->rows = s->a ? s->a->desc.rows : 0;
    }
    if (s->b)
        clmi_check_mass(h, s, s->b);
    if (m) {
        clmi_check_precond(h, m);
        clmi_refuse_if(h, m->of.type != s->type || m->of.rows != desc->rows || m->of.cols != desc->rows,
                       "precond", "was made from a matrix of another type or size");
    }
    clmi_refuse_if(h, desc->shift_invert && !m && !desc->precondition, "shift_invert",
                   "needs the inverse of A - sigma B, as precond or precondition");
    s->has_b = s->b || desc->multiply_b;
}

static void clmi_check_lobpcg_settings(clm_handle h, clmi_lobpcg *s, clm_int k) {
    clm_lobpcg_desc *desc = &s->desc;
    const int has_operator = desc->multiply || desc->multiply_b || desc->precondition;
    const int is_cheap = !has_operator && (!desc->precond || clmi_is_diagonal(desc->precond));
    clmi_refuse_if(h, !clmi_is_finite(desc->tolerance) || desc->tolerance < 0 || desc->tolerance >= 1,
                   "tolerance", "must be from 0 to below 1");
    clmi_refuse_if(h, !clmi_is_finite(desc->absolute_tolerance) || desc->absolute_tolerance < 0,
                   "absolute_tolerance", "must be finite and at least 0");
    clmi_refuse_if(h, desc->user && !has_operator && !desc->progress, "user",
                   "has no effect without a callback, and must be left zero");
    clmi_refuse_if(h, !desc->y_cols && (desc->y || desc->y_offset || desc->ldy), "y_cols",
                   "is 0, so y, y_offset and ldy have no effect, and must be left zero");
    clmi_check_setting(h, "y_cols", &desc->y_cols, 0, clmi_min(desc->rows, 3 * (clm_int)CLMI_MOST_BLOCK));
    if (h->status)
        return;
    const clm_int room = desc->rows - desc->y_cols;
    clmi_check_setting(h, "k", &k, 0, clmi_min(room, CLMI_MOST_BLOCK - 2));
    if (h->status)
        return;
    /* A symmetric spectrum has ties between its ends, and each end needs spare vectors to settle them. */
    const int may_tie = desc->which == CLM_WHICH_LARGEST_MAGNITUDE && !desc->shift_invert;
    clmi_check_setting(h, "block_size", &desc->block_size,
                       clmi_min(k + clmi_max(may_tie ? 4 : 2, k / 4), CLMI_MOST_BLOCK), CLMI_MOST_BLOCK);
    /* The largest magnitudes need a rival from each end. */
    clmi_check_at_least(h, "block_size", desc->block_size,
                        desc->which == CLM_WHICH_LARGEST_MAGNITUDE ? clmi_min(k + 2, room) : k);
    clmi_check_setting(h, "max_iterations", &desc->max_iterations, 10 * desc->rows + 100, INT64_MAX);
    clmi_check_setting(h, "check_interval", &desc->check_interval, is_cheap ? 4 : 1, INT64_MAX);
    if (desc->tolerance == 0 && desc->absolute_tolerance == 0)
        desc->tolerance = clmi_is_double(s->type) ? 1e-8 : 1e-4;
    desc->max_iterations = clmi_min(desc->max_iterations, INT32_MAX / 2);
    s->k = (int)k;
    s->m = (int)clmi_min(desc->block_size, room);
}

CLMI_SHARED clm_status clmi_lobpcg_entry(clm_handle h, const char *routine, clm_type type,
                                         const clm_lobpcg_desc *desc, clm_layout layout, clm_sparse a,
                                         clm_sparse b, clm_int k, cl_mem w, size_t w_offset, cl_mem x,
                                         size_t x_offset, clm_int ldx, clm_lobpcg_result *result) {
    clm_lobpcg_result unwanted;
    result = result ? result : &unwanted;
    memset(result, 0, sizeof *result);
    result->residual = result->residual_norm = -1;
    if (!clmi_begin(h, routine))
        return CLM_ERROR_INVALID_HANDLE;
    clmi_lobpcg s;
    memset(&s, 0, sizeof s);
    if (desc)
        memcpy(&s.desc, desc, sizeof *desc);
    s.a = a;
    s.b = b;
    s.type = type;
    clmi_check_enum(h, "which", s.desc.which, CLM_WHICH_SMALLEST, CLM_WHICH_BOTH_ENDS,
                    "CLM_WHICH_SMALLEST, _LARGEST, _LARGEST_MAGNITUDE or _BOTH_ENDS");
    clmi_check_reserved(h, s.desc.reserved, CLMI_COUNT(s.desc.reserved));
    clmi_check_layout(h, layout);
    clmi_check_pencil(h, &s);
    clmi_check_lobpcg_settings(h, &s, k);
    if (h->status)
        return h->status;
    const clm_int n = s.desc.rows, y_cols = s.desc.y_cols;
    clmi_check_ld(h, "ldx", ldx, layout, n, k);
    if (y_cols)
        clmi_check_ld(h, "ldy", s.desc.ldy, layout, n, y_cols);
    s.y =
        clmi_check_matrix(h, "y", CLMI_READ, type, layout, n, y_cols, s.desc.y, s.desc.y_offset, s.desc.ldy);
    s.w = clmi_check_vector(h, "w", CLMI_WRITE, clmi_real_type(type), k, w, w_offset, 1);
    s.x = clmi_check_matrix(h, "x", s.desc.use_guess ? CLMI_READ_WRITE : CLMI_WRITE, type, layout, n, k, x,
                            x_offset, ldx);
    if (!h->status && k == 0)
        result->residual = result->residual_norm = 0;
    if (h->status || k == 0)
        return h->status;
    clmi_set_up_lobpcg(h, &s);
    if (!h->status)
        clmi_run_lobpcg(h, &s, result);
    clmi_release_lobpcg(h, &s);
    return h->status;
}

#define CLMI_DEFINE_LOBPCG(name, type)                                                                       \
    CLM_API clm_status name(clm_handle h, const clm_lobpcg_desc *desc, clm_layout layout, clm_sparse a,      \
                            clm_sparse b, clm_int k, cl_mem w, size_t w_offset, cl_mem x, size_t x_offset,   \
                            clm_int ldx, clm_lobpcg_result *result) {                                        \
        return clmi_lobpcg_entry(h, __func__, type, desc, layout, a, b, k, w, w_offset, x, x_offset, ldx,    \
                                 result);                                                                    \
    }
CLMI_DEFINE_LOBPCG(clm_ssparse_lobpcg, CLM_FLOAT)
CLMI_DEFINE_LOBPCG(clm_dsparse_lobpcg, CLM_DOUBLE)
CLMI_DEFINE_LOBPCG(clm_csparse_lobpcg, CLM_COMPLEX_FLOAT)
CLMI_DEFINE_LOBPCG(clm_zsparse_lobpcg, CLM_COMPLEX_DOUBLE)

/* Two iterations for one pair and for several, which need not converge. */
static clm_status clmi_try_lobpcg(clm_handle h, const clmi_trial *t) {
    clm_sparse a = clmi_trial_sparse(h, t);
    clm_lobpcg_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.max_iterations = 2;
    for (clm_int k = clmi_min(t->n, CLMI_TRIAL_ROW_ENTRIES); k > 0 && !h->status;
         k /= CLMI_TRIAL_ROW_ENTRIES) {
        clmi_lobpcg_entry(h, t->routine, t->type, &desc, CLM_COL_MAJOR, a, NULL, k, CLMI_TRIAL_ARRAY(1),
                          CLMI_TRIAL_ARRAY(0), t->n, NULL);
        if (h->status == CLM_ERROR_NOT_CONVERGED || h->status == CLM_ERROR_BREAKDOWN)
            clmi_clear_failure(h);
    }
    clm_sparse_destroy(a);
    return h->status;
}

CLMI_TRIALS clmi_lobpcg_trials[] = {
    {"ssparse_lobpcg dsparse_lobpcg csparse_lobpcg zsparse_lobpcg", CLMI_ON_VECTORS, clmi_try_lobpcg, 0},
    CLMI_END_OF_TRIALS};

#endif

#endif
