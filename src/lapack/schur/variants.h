/* The sizes that differ between families. */

#ifndef CLMI_LAPACK_SCHUR_VARIANTS_H
#define CLMI_LAPACK_SCHUR_VARIANTS_H

#include "../../core/core.h"

typedef struct clmi_schur_sizes {
    int deflation_window; /* the largest orders, if local memory holds them */
    int chase_window;     /* no smaller than the first */
    int rows_per_bulge;   /* of a window, which sets the length of a chain */
    int enough_percent; /* a window that deflates more than this is followed by another, and not by a sweep */
    int lone_order;     /* up to here, one work-group solves a whole problem */
} clmi_schur_sizes;

static const clmi_schur_sizes clmi_schur_sizes_by_style[CLMI_STYLES] = {{48, 48, 8, 50, 72},
                                                                        {64, 96, 6, 14, 160}};

/* The largest order up to `most` for which local memory holds so many matrices, and some columns more. */
CLMI_SHARED int clmi_fitting_order(clm_handle h, clm_type type, int most, int matrices, int spare_bytes) {
    while (most > 0 && (clm_int)(matrices * most + 1) * (most | 1) * clmi_size_of(type) + spare_bytes >
                           h->device.local_bytes)
        most--;
    return most;
}

CLMI_SHARED clmi_schur_sizes clmi_schur_sizes_of(clm_handle h, clm_type type) {
    const clmi_schur_sizes *wanted = &clmi_schur_sizes_by_style[clmi_style_of(h)];
    clmi_schur_sizes sizes = *wanted;
    sizes.chase_window = clmi_fitting_order(h, type, sizes.chase_window, 2, 128);
    sizes.deflation_window = (int)clmi_min(sizes.deflation_window, sizes.chase_window);
    sizes.lone_order = sizes.lone_order * sizes.deflation_window / wanted->deflation_window;
    return sizes;
}

#endif
