/* All that the planner knows of a gemm and of the call. It is also the key under which the handle remembers
   the plan, so no plan can depend on something that its key lacks. */

#ifndef CLMI_BLAS_GEMM_QUESTION_H
#define CLMI_BLAS_GEMM_QUESTION_H

#include "../../core/core.h"
#include "problem.h"

/* Arrays have B first, and then A. */
typedef struct clmi_gemm_question {
    const struct clmi_tiling *rows;
    clm_int m, n, k, batch_count, longest_run, scratch_room;
    int row_count;
    unsigned excluded; /* a bit for each row whose kernel turned out to be unusable */
    clm_type type, output_type;
    clmi_part part;
    int along_k[2];
    int alignment[2];        /* the bytes, up to 128, on which every line of the operand begins */
    short has_narrow_output; /* a C whose columns do not begin on 16 bytes */
    short activates;
    int needs_one_launch; /* so k may be split only by a kernel that joins the sums itself */
    int spares_builds;
} clmi_gemm_question;

/* The caller adds the rows. Keys are compared as bytes, so the struct has no padding. */
static void clmi_pose_question(clm_handle h, const clmi_gemm *gemm, clmi_gemm_question *q) {
    memset(q, 0, sizeof *q);
    q->m = gemm->m;
    q->n = gemm->n;
    q->k = gemm->k;
    q->batch_count = gemm->batch_count;
    q->longest_run = gemm->longest_run;
    q->scratch_room = clmi_scratch_room(h);
    q->type = gemm->type;
    q->output_type = gemm->output_type;
    q->part = gemm->part;
    for (int is_a = 0; is_a < 2; is_a++) {
        const clmi_gemm_lines lines = clmi_gemm_lines_of(gemm, is_a);
        const int starts =
            (int)((lines.ld | lines.offset | lines.step) & 127) * clmi_size_of(gemm->type) | 128;
        q->along_k[is_a] = lines.along_k;
        q->alignment[is_a] = starts & -starts;
    }
    q->has_narrow_output =
        (short)((gemm->c.offset | gemm->c.col_stride) % (16 / clmi_size_of(gemm->output_type)) != 0);
    q->activates = (short)(gemm->fusion.activation != 0);
    q->spares_builds = h->spares_builds;
}

#endif
