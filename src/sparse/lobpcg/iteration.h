/* An iteration of LOBPCG (Knyazev, SIAM J. Sci. Comput. 23, 2001). Its basis is kept orthonormal (Hetmaniuk
   and Lehoucq, J. Comput. Phys. 218, 2006), so it does not break down as the residuals vanish. Nothing here
   blocks. */

#ifndef CLMI_SPARSE_LOBPCG_ITERATION_H
#define CLMI_SPARSE_LOBPCG_ITERATION_H

#include "../../core/core.h"
#include "../../lapack/eigen/eigen.h"
#include "problem.h"

/* Makes `root` orthonormalise the n columns whose inner products are in GRAM. If they are nearly orthonormal
   already, one that is not was only rounding errors, and is dropped. */
static void clmi_invert_root(clm_handle h, const clmi_lobpcg *s, int n, int is_nearly_unit, int root) {
    const clmi_kernel *kernel = clmi_lobpcg_kernel(h, s, "invert_root");
    const int steps = n <= 64 ? n : 1;
    for (int first = 0; first < n && !h->status; first += steps) {
        const clmi_arg args[] = {clmi_arg_int(n),
                                 clmi_arg_int((int)s->blocks[CLMI_GRAM].col_stride),
                                 clmi_arg_int(first),
                                 clmi_arg_int(first + steps),
                                 clmi_arg_int(is_nearly_unit),

                                 clmi_arg_buffer(s->blocks[CLMI_GRAM].buffer),
                                 clmi_arg_buffer(s->blocks[CLMI_SMALL_SPARE].buffer),
                                 clmi_arg_buffer(s->blocks[root].buffer),
                                 clmi_arg_buffer(s->state)};
        clmi_launch_auxiliary(h, kernel,
                              steps > 1 ? 1 : clmi_covering_groups(h, kernel, (clm_int)n * (n - first)), args,
                              CLMI_COUNT(args));
    }
}

/* W = W - Q (Z^H W), for the leading columns of the blocks Q and Z. */
static void clmi_project_out(clm_handle h, const clmi_lobpcg *s, clm_int rows, int q, int z, clm_int q_cols,
                             int count, clmi_matrix w) {
    clmi_inner_products(h, s, q_cols, count, rows, clmi_columns_from(s, z, 0), w, s->blocks[CLMI_GRAM]);
    clmi_mix_columns(h, s, rows, count, q_cols, -1, clmi_columns_from(s, q, 0), s->blocks[CLMI_GRAM], w);
}

/* Makes the columns of `to` B-orthonormal, with the span of `from`. B times `from` passes through `to`. */
static void clmi_orthonormalise(clm_handle h, const clmi_lobpcg *s, int count, int is_nearly_unit,
                                clmi_matrix from, clmi_matrix to) {
    clmi_apply_operand(h, s, CLMI_TIMES_B, count, from, to);
    clmi_inner_products(h, s, count, count, s->desc.rows, from, s->has_b ? to : from, s->blocks[CLMI_GRAM]);
    clmi_invert_root(h, s, count, is_nearly_unit, CLMI_INVERSE_ROOT);
    clmi_mix_columns(h, s, s->desc.rows, count, count, 1, from, s->blocks[CLMI_INVERSE_ROOT], to);
}

/* This keeps the inner products from overflowing or vanishing. It takes at most a block's columns at once. */
static void clmi_scale_to_unit(clm_handle h, const clmi_lobpcg *s, int count, clmi_matrix from,
                               clmi_matrix to) {
    for (int first = 0; first < count; first += s->m) {
        const int some = (int)clmi_min(s->m, count - first);
        clmi_begin_norms(h, s, CLMI_DIRECTION_NORMS, some, clmi_block(from, 0, first));
        clmi_finish_norms(h, s, CLMI_DIRECTION_NORMS, some);
        clmi_reform(h, s, CLMI_AS_UNIT, some, clmi_block(from, 0, first), clmi_block(to, 0, first));
    }
}

/* Puts P - Q diag(values) in the spare block, from column `first` on. The values are reals. */
static void clmi_form_residuals(clm_handle h, const clmi_lobpcg *s, clmi_matrix p, int q, clmi_vector values,
                                int value_row, int norm_row, int first) {
    const clmi_matrix r = clmi_columns_from(s, CLMI_SPARE, first);
    const int is_of_a = value_row == CLMI_EIGENVALUES, frozen = is_of_a ? 0 : s->frozen;
    const int is_projected = (s->desc.y_cols || frozen) && s->x_count;
    clmi_forming f = clmi_forming_of(CLMI_AS_RESIDUAL, s->m, &p, &r);
    f.q = clmi_columns_from(s, q, 0);
    f.values = values;
    f.value_row = value_row;
    f.norm_row = is_projected ? CLMI_NO_ROW : norm_row;
    clmi_form_columns(h, s, &f);
    if (!is_projected)
        return;
    /* What holds the vectors to their constraints, or away from the frozen ones, is no error of theirs. */
    clmi_project_out(h, s, s->desc.rows, CLMI_BASIS, CLMI_B_BASIS, frozen, s->m, r);
    clmi_project_out(h, s, s->desc.rows, is_of_a ? CLMI_B_CONSTRAINTS : CLMI_CONSTRAINTS,
                     is_of_a ? CLMI_CONSTRAINTS : CLMI_B_CONSTRAINTS, s->desc.y_cols, s->m, r);
    clmi_begin_norms(h, s, norm_row, s->m, r);
}

/* The operator is A, or with shift_invert M^-1 B. */
static void clmi_multiply_basis(clm_handle h, const clmi_lobpcg *s, int first, int b_count, int count) {
    const clmi_matrix x = clmi_columns_from(s, CLMI_BASIS, first),
                      b_x = clmi_columns_from(s, CLMI_B_BASIS, first);
    clmi_apply_operand(h, s, CLMI_TIMES_B, b_count, x, b_x);
    clmi_apply_operand(h, s, s->desc.shift_invert ? CLMI_OVER_M : CLMI_TIMES_A, count,
                       s->desc.shift_invert ? b_x : x, clmi_columns_from(s, CLMI_A_BASIS, first));
}

/* Appends W to the basis. One pass leaves it nearly orthonormal, and the Ritz step corrects the rest. */
static void clmi_add_directions(clm_handle h, const clmi_lobpcg *s) {
    const clm_lobpcg_desc *desc = &s->desc;
    const int count = s->m - s->locked, known = s->x_count + s->p_count;
    const clmi_matrix r = clmi_columns_from(s, CLMI_SPARE, s->locked),
                      w = clmi_columns_from(s, CLMI_BASIS, known);
    const int preconditions = (desc->precond || desc->precondition) && (!desc->shift_invert || !known);
    clmi_matrix raw = preconditions ? clmi_columns_from(s, CLMI_SPARE, s->m) : r;
    if (preconditions)
        clmi_apply_operand(h, s, CLMI_OVER_M, count, r, raw);
    if (desc->use_guess && !known)
        clmi_reform(h, s, CLMI_AS_IT_IS, s->k, s->x, raw);
    /* With shift_invert, the iteration is blind to errors in unknowns that are very stiff or have no mass. So
       the first block goes through the operator, which removes them. */
    for (int passes = 1 + (desc->shift_invert && !known); passes > 0; passes--) {
        clmi_scale_to_unit(h, s, count, raw, raw);
        clmi_project_out(h, s, desc->rows, CLMI_CONSTRAINTS, CLMI_B_CONSTRAINTS, desc->y_cols, count, raw);
        clmi_project_out(h, s, desc->rows, CLMI_BASIS, CLMI_B_BASIS, known, count, raw);
        clmi_orthonormalise(h, s, count, 0, raw, w);
        clmi_project_out(h, s, desc->rows, CLMI_CONSTRAINTS, CLMI_B_CONSTRAINTS, desc->y_cols, count, w);
        clmi_multiply_basis(h, s, known, count, count);
        raw = s->blocks[CLMI_A_BASIS];
    }
}

/* Solves the problem within the n columns of S T, which are orthonormal or zero. It leaves the coordinates of
   the new X in CHOSEN, and those of its steps in STEPS. */
static void clmi_rayleigh_ritz(clm_handle h, const clmi_lobpcg *s, int n) {
    const clmi_matrix basis = s->blocks[CLMI_BASIS], b_basis = clmi_columns_from(s, CLMI_B_BASIS, 0),
                      t = s->blocks[CLMI_INVERSE_ROOT], projected = s->blocks[CLMI_PROJECTED],
                      half = s->blocks[CLMI_SMALL_SPARE], values = s->blocks[CLMI_GRAM];
    clmi_inner_products(h, s, n, n, s->desc.rows, basis, b_basis, s->blocks[CLMI_GRAM]);
    clmi_invert_root(h, s, n, 1, CLMI_INVERSE_ROOT);
    clmi_inner_products(h, s, n, n, s->desc.rows, s->desc.shift_invert ? b_basis : basis,
                        s->blocks[CLMI_A_BASIS], projected);
    clmi_mix_columns(h, s, n, n, n, 1, projected, t, half);
    clmi_inner_products(h, s, n, n, n, t, half, projected);
    const clmi_arg order = clmi_arg_int(n), ld = clmi_arg_int((int)t.col_stride),
                   state = clmi_arg_buffer(s->state);
    const clmi_arg to_banish[] = {
        order, ld, clmi_arg_int(s->frozen), clmi_arg_buffer(t.buffer), clmi_arg_buffer(projected.buffer),
        state};
    clmi_launch_auxiliary(h, clmi_lobpcg_kernel(h, s, "banish_columns"), 1, to_banish, CLMI_COUNT(to_banish));
    const clmi_vector info = {s->state, CLMI_RITZ_INFO, 1};
    const clmi_decomposition d =
        clmi_eigenproblem_of(n, CLM_VECTORS, CLMI_LOWER_PART, clmi_single(s->type, projected),
                             clmi_single(clmi_real_type(s->type), values), info);
    clmi_decompose(h, &d, clmi_syev_by_reduction);
    const clmi_arg to_choose[] = {order,
                                  ld,
                                  clmi_arg_int(s->desc.which),
                                  clmi_arg_int(s->k),
                                  clmi_arg_int(s->m),
                                  clmi_arg_int(s->locked),
                                  clmi_arg_int(s->frozen),
                                  clmi_arg_int(s->x_count),
                                  clmi_arg_buffer(values.buffer),
                                  clmi_arg_buffer(projected.buffer),
                                  clmi_arg_buffer(s->blocks[CLMI_CHOSEN].buffer),
                                  clmi_arg_buffer(s->blocks[CLMI_STEPS].buffer),
                                  state};
    clmi_launch(h, clmi_lobpcg_kernel(h, s, "choose_vectors"), s->m, to_choose, CLMI_COUNT(to_choose));
}

/* Replaces the n columns of the basis by the new X and P. P is made orthonormal among the coordinates, which
   costs no pass over the vectors. The operator is applied to X anew, so that its residuals are true ones. */
static void clmi_advance_basis(clm_handle h, clmi_lobpcg *s, int n) {
    const int m = s->m, p = s->x_count ? m - s->locked : 0;
    const clmi_matrix steps = s->blocks[CLMI_STEPS], mix = s->blocks[CLMI_PROJECTED];
    clmi_project_out(h, s, n, CLMI_CHOSEN, CLMI_CHOSEN, m, p, steps);
    clmi_inner_products(h, s, p, p, n, steps, steps, s->blocks[CLMI_GRAM]);
    clmi_invert_root(h, s, p, 0, CLMI_STEPS_ROOT);
    clmi_mix_columns(h, s, n, p, p, 1, steps, s->blocks[CLMI_STEPS_ROOT],
                     clmi_columns_from(s, CLMI_CHOSEN, m));
    clmi_mix_columns(h, s, n, m + p, n, 1, s->blocks[CLMI_INVERSE_ROOT], s->blocks[CLMI_CHOSEN], mix);
    clmi_mix_columns(h, s, s->desc.rows, m + p, n, 1, s->blocks[CLMI_BASIS], mix, s->blocks[CLMI_SPARE]);
    clmi_swap_with_spare(s, CLMI_BASIS);
    clmi_mix_columns(h, s, s->desc.rows, p, n, 1, s->blocks[CLMI_A_BASIS], clmi_block(mix, 0, m),
                     clmi_columns_from(s, CLMI_SPARE, m));
    clmi_swap_with_spare(s, CLMI_A_BASIS);
    s->x_count = m;
    s->p_count = p;
    clmi_multiply_basis(h, s, 0, m + p, m);
}

/* The eigenvalues are Rayleigh's quotients, whose errors are smaller than those of the projected problem. */
CLMI_SHARED void clmi_measure_pairs(clm_handle h, const clmi_lobpcg *s) {
    const int m = s->m, inverts = s->desc.shift_invert;
    const clmi_matrix x = s->blocks[CLMI_BASIS], quotients = s->blocks[CLMI_PROJECTED],
                      a_x = inverts ? clmi_columns_from(s, CLMI_SPARE, 2 * m) : s->blocks[CLMI_A_BASIS];
    const clmi_vector diagonal = {quotients.buffer, 0,
                                  (quotients.col_stride + 1) << clmi_is_complex(s->type)};
    if (inverts) {
        const clmi_matrix image = s->blocks[CLMI_A_BASIS];
        clmi_inner_products(h, s, m, m, s->desc.rows, clmi_columns_from(s, CLMI_B_BASIS, 0), image,
                            quotients);
        clmi_form_residuals(h, s, image, CLMI_BASIS, diagonal, CLMI_RITZ_VALUES, CLMI_DIRECTION_NORMS, 0);
        clmi_begin_norms(h, s, CLMI_X_NORMS, m, x);
        clmi_apply_operand(h, s, CLMI_TIMES_A, m, x, a_x);
    }
    clmi_inner_products(h, s, m, m, s->desc.rows, x, a_x, quotients);
    clmi_form_residuals(h, s, a_x, CLMI_B_BASIS, diagonal, CLMI_EIGENVALUES,
                        inverts ? CLMI_RESIDUAL_NORMS : CLMI_DIRECTION_NORMS, inverts ? m : 0);
    clmi_begin_norms(h, s, CLMI_B_X_NORMS, m, clmi_columns_from(s, CLMI_B_BASIS, 0));
    clmi_finish_norms(h, s, CLMI_DIRECTION_NORMS, (inverts ? 4 : 2) * m);
}

/* The rounding errors of A x are those of its terms, however much of them cancels. */
CLMI_SHARED void clmi_measure_noise(clm_handle h, const clmi_lobpcg *s) {
    const clmi_matrix scrambled = clmi_columns_from(s, CLMI_SPARE, s->m),
                      product = clmi_columns_from(s, CLMI_SPARE, 2 * s->m);
    clmi_begin_norms(h, s, CLMI_X_NORMS, s->k, s->blocks[CLMI_BASIS]);
    clmi_finish_norms(h, s, CLMI_X_NORMS, s->k);
    for (int is_bulk = 0; is_bulk < 2; is_bulk++) {
        const int row = is_bulk ? CLMI_BULK_NORMS : CLMI_NOISE_NORMS;
        clmi_reform(h, s, is_bulk ? CLMI_AS_BULK : CLMI_AS_SCRAMBLED, s->k, s->blocks[CLMI_BASIS], scrambled);
        clmi_apply_operand(h, s, CLMI_TIMES_A, s->k, scrambled, product);
        clmi_begin_norms(h, s, row, s->k, product);
        clmi_finish_norms(h, s, row, s->k);
    }
}

CLMI_SHARED void clmi_iterate_lobpcg(clm_handle h, clmi_lobpcg *s) {
    const int n = s->x_count + s->p_count + s->m - s->locked;
    clmi_add_directions(h, s);
    clmi_rayleigh_ritz(h, s, n);
    clmi_advance_basis(h, s, n);
    clmi_measure_pairs(h, s);
}

/* The first block comes from an iteration on an empty basis, whose residuals are random. */
CLMI_SHARED void clmi_start_lobpcg(clm_handle h, clmi_lobpcg *s) {
    const int y_cols = (int)s->desc.y_cols;
    const clmi_matrix y = s->blocks[CLMI_CONSTRAINTS], spare = s->blocks[CLMI_SPARE];
    clmi_scale_to_unit(h, s, y_cols, s->y, y);
    clmi_orthonormalise(h, s, y_cols, 0, y, spare);
    clmi_orthonormalise(h, s, y_cols, 1, spare, y);
    clmi_apply_operand(h, s, CLMI_TIMES_B, y_cols, y, s->blocks[CLMI_B_CONSTRAINTS]);
    clmi_form_residuals(h, s, spare, CLMI_SPARE, clmi_no_vector, CLMI_EIGENVALUES, CLMI_NO_ROW, 0);
    clmi_iterate_lobpcg(h, s);
}

#endif
