/* The QR iteration on a large Hessenberg matrix. It takes turns between deflate.cl, which finds converged
   eigenvalues and shifts, and sweeps of chase.cl. The host reads the active block's bounds in between. */

#ifndef CLMI_LAPACK_SCHUR_MULTISHIFT_H
#define CLMI_LAPACK_SCHUR_MULTISHIFT_H

#include "../../core/core.h"
#include "enums.h"
#include "problem.h"
#include "variants.h"

/* Counts of windows since the last deflation. */
enum { CLMI_EXCEPTIONAL_WINDOWS = 4, CLMI_PATIENT_WINDOWS = 30, CLMI_MOST_WINDOWS = 300 };

enum { CLMI_WINDOW_ARGS = 5 };

/* The names are those of window.cl. */
typedef struct clmi_multishift {
    const clmi_similarity *s;
    clmi_schur_sizes sizes;
    const clmi_kernel *deflate, *chase, *update; /* the last is NULL where gemm updates the strips */
    clmi_batch u, tall, wide;
    clmi_vector shifts;
} clmi_multishift;

/* Runs a kernel on the windows, with `count` further arguments, and applies their U to the strips. */
static void clmi_transform_windows(clm_handle h, const clmi_multishift *m, const clmi_kernel *kernel,
                                   clm_int top, clm_int order, clm_int origin,
                                   const clmi_arg more[CLMI_WINDOW_ARGS], int count) {
    const clmi_similarity *s = m->s;
    const clm_int n = s->n, z_rows = s->z.first.buffer ? n : 0, side = m->sizes.chase_window,
                  windows = clmi_ceil_div(top + order - origin, side);
    const clmi_arg args[] = {clmi_arg_int((int)n),
                             clmi_arg_int((int)top),
                             clmi_arg_int((int)order),
                             clmi_arg_int((int)origin),
                             CLMI_MATRIX_ARGS(s->t.first),
                             CLMI_MATRIX_ARGS(s->z.first),
                             CLMI_MATRIX_ARGS(m->u.first),
                             CLMI_MATRIX_ARGS(m->tall.first),
                             CLMI_MATRIX_ARGS(m->wide.first),
                             CLMI_ARRAY_ARGS(m->shifts),
                             more[0],
                             more[1],
                             more[2],
                             more[3],
                             more[4]};
    const int common = CLMI_COUNT(args) - CLMI_WINDOW_ARGS;
    clmi_launch(h, kernel, windows, args, common + count);
    if (m->update) {
        const clm_int blocks = windows + clmi_ceil_div(top, side) + clmi_ceil_div(n - top - order, side) +
                               clmi_ceil_div(z_rows, side);
        clmi_launch_auxiliary(h, m->update, windows * blocks, args, common);
        return;
    }
    const clmi_batch uh = clmi_apply_to_all(CLM_CONJ_TRANS, m->u),
                     old_above = clmi_blocks(m->tall, clmi_round_up(n, 4), 0);
    const clmi_batch above = clmi_blocks(s->t, 0, top), right = clmi_blocks(s->t, top, top + order),
                     z = clmi_blocks(s->z, 0, top);
    clmi_begin_auxiliary(h);
    clmi_plain_product(h, order, n - top - order, order, 1, &uh, &m->wide, 0, &right);
    clmi_plain_product(h, top, order, order, 1, &old_above, &m->u, 0, &above);
    clmi_plain_product(h, z_rows, order, order, 1, &m->tall, &m->u, 0, &z);
    clmi_end_auxiliary(h);
}

/* Chases chains of `count` bulges from row lo until the last has left the block. Each chain's window lies
   just above that of the one before, and `lowest` is where the first chain's would begin in an endless block.
 */
static void clmi_chase_chains(clm_handle h, const clmi_multishift *m, clm_int lo, clm_int hi, clm_int pairs,
                              clm_int count) {
    const clm_int side = m->sizes.chase_window, last = (pairs - 1) / count;
    for (clm_int lowest = lo + 2 - 3 * count; lowest - last * side < hi - 2 && !h->status;
         lowest += side - 3 * count - 1) {
        const clm_int upper = clmi_min((lowest + side - lo - 1) / side, last), origin = lowest - upper * side,
                      top = clmi_max(origin, lo);
        const clmi_arg more[] = {clmi_arg_int((int)lo), clmi_arg_int((int)hi), clmi_arg_int((int)count),
                                 clmi_arg_int((int)pairs), clmi_arg_int((int)upper)};
        clmi_transform_windows(h, m, m->chase, top, clmi_min(lowest + side, hi) - top, origin, more,
                               CLMI_WINDOW_ARGS);
    }
}

/* A chain fills at most half of a window. A GPU chases all the chains at once, and a CPU one by one. */
static void clmi_use_shifts(clm_handle h, const clmi_multishift *m, clm_int lo, clm_int hi, clm_int pairs) {
    clmi_multishift rest = *m;
    const clm_int most = clmi_max(m->sizes.chase_window / m->sizes.rows_per_bulge, 1);
    while (pairs > 0) {
        const clm_int count = clmi_ceil_div(pairs, clmi_ceil_div(pairs, most)),
                      taken = m->update ? pairs : count;
        clmi_chase_chains(h, &rest, lo, hi, taken, count);
        rest.shifts.offset += 4 * taken;
        pairs -= taken;
    }
}

static const clmi_kernel *clmi_window_kernel(clm_handle h, const clmi_source *source, const char *entry,
                                             clm_type type, int group, int window) {
    const int deflates = source == &clmi_lapack_schur_deflate_cl;
    clmi_recipe recipe = clmi_schur_recipe(h, source, entry, type, group, !deflates || !h->device.is_cpu);
    recipe.wants_registers = deflates;
    clmi_define(&recipe, "WINDOW", window);
    clmi_define(&recipe, "COPIES_STRIPS", clmi_style_of(h) == CLMI_LOOPS);
    return clmi_get_kernel(h, &recipe);
}

/* Takes a Hessenberg T to Schur form. Returns the number of leading rows that have not converged. Blocks. */
CLMI_SHARED clm_int clmi_iterate_in_windows(clm_handle h, const clmi_similarity *s) {
    const clm_type type = s->t.type;
    clmi_workspace space;
    clmi_begin_workspace(h, &space);
    clmi_multishift m;
    m.s = s;
    m.sizes = clmi_schur_sizes_of(h, type);
    const clm_int most = m.sizes.chase_window, window = m.sizes.deflation_window;
    m.deflate = clmi_window_kernel(h, &clmi_lapack_schur_deflate_cl, "schur_deflate", type, 128, (int)window);
    m.chase = clmi_window_kernel(h, &clmi_lapack_schur_chase_cl, "schur_chase", type, 256, (int)most);
    m.update =
        clmi_style_of(h) == CLMI_LOOPS
            ? NULL
            : clmi_window_kernel(h, &clmi_lapack_schur_chase_cl, "schur_update_strips", type, 256, (int)most);
    /* There are at most rows_per_bulge chains. On a CPU, deflate.cl has its window in U's further columns. */
    m.u = m.tall = m.wide = clmi_workspace_matrix(h, &space, type, most, m.sizes.rows_per_bulge * most);
    if (!m.update) {
        m.tall = clmi_workspace_matrix(h, &space, type, 2 * s->n + 4, most);
        m.wide = clmi_workspace_matrix(h, &space, type, most, s->n);
    }
    m.shifts = clmi_scratch_take(h, clmi_real_type(type), 2 * window);
    clm_int hi = s->n;
    for (int stalls = 1; hi > 0 && stalls < CLMI_MOST_WINDOWS && !h->status; stalls++) {
        const clm_int order = clmi_min(window, hi);
        const clmi_arg more[CLMI_WINDOW_ARGS] = {clmi_arg_int(stalls % CLMI_EXCEPTIONAL_WINDOWS == 0),
                                                 clmi_arg_int(stalls > CLMI_PATIENT_WINDOWS),
                                                 CLMI_ARRAY_ARGS(s->notes)};
        cl_int state[CLMI_SCHUR_STATE] = {0};
        clmi_transform_windows(h, &m, m.deflate, hi - order, order, hi - order, more, 4);
        clmi_read_cl_ints(h, s->notes, CLMI_SCHUR_STATE, state);
        const clm_int lo = state[CLMI_ACTIVE_START], found = hi - state[CLMI_ACTIVE_END];
        hi -= found;
        stalls = found ? 0 : stalls;
        if (hi - lo > window && 100 * found <= m.sizes.enough_percent * order)
            clmi_use_shifts(h, &m, lo, hi, state[CLMI_SHIFT_PAIRS]);
    }
    clmi_end_workspace(h, &space);
    return hi;
}

#endif
