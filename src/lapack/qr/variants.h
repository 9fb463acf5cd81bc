/* The ways to factor a panel of QR, best first, and the block sizes. */

#ifndef CLMI_LAPACK_QR_VARIANTS_H
#define CLMI_LAPACK_QR_VARIANTS_H

#include "../../core/core.h"
#include "nvidia/chain.h"
#include "panel.h"
#include "reflectors.h"

/* The most reflectors that are applied at once to what lies beyond them. */
static const int clmi_qr_block_widths[CLMI_STYLES] = {256, 128};

typedef struct clmi_qr_panel_variant {
    const clmi_family *family;
    /* Factors the panel in place, and gives tau. It has at most CLMI_QR_PANEL columns, and no fewer rows.
       Returns 0 if it does not serve. The caller gives back the scratch memory. */
    int (*run)(clm_handle h, const clmi_reflectors *panel, const clmi_batch *t);
    int gives_triangle; /* it also writes T, with its zeros, which clmi_form_triangle does otherwise */
} clmi_qr_panel_variant;

static const clmi_qr_panel_variant clmi_qr_panels[] = {{&clmi_portable_family, clmi_panel_by_tree, 1},
                                                       {&clmi_portable_family, clmi_panel_by_columns, 0}};

/* A way to make the first reflectors and apply them to all n columns at once. It returns how many it made,
   which is 0 if it does not serve, and otherwise at least a whole block. */
typedef struct clmi_qr_variant {
    const clmi_family *family;
    clm_int (*run)(clm_handle h, const clmi_reflectors *q, clm_int n); /* NULL ends the table */
} clmi_qr_variant;

static const clmi_qr_variant clmi_qr_variants[] = {
#ifndef CLMAGMA_LITE_NO_NVIDIA
    {&clmi_nvidia_family, clmi_qr_by_chain},
#endif
    {NULL, NULL}};

/* Narrower blocks serve a tight scratch limit. */
CLMI_SHARED clm_int clmi_qr_block_width(clm_handle h, const clmi_reflectors *q) {
    clm_int width = clmi_qr_block_widths[clmi_style_of(h)];
    while (width > CLMI_QR_PANEL &&
           clmi_affordable(h, q->v.type, 2 * width * width, q->v.count + 1) <= q->v.count)
        width /= 2;
    return width;
}

#endif
