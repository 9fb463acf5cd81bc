/* Making a clm_sparse while the device runs out of memory. */

#ifndef INTERCEPT_SPARSE_H
#define INTERCEPT_SPARSE_H

#include "sparse.h"

/* Fails each buffer in turn while zero-based CSR is wrapped, and returns how many the matrix can do without.
   It must then tell the log, and multiply by `kernel`. Nothing may leak. No row uses a multiple of
   `unused_step`. */
int count_sparse_fallbacks(clm_handle h, const sparse *a, const sparse_arrays *arrays, clm_int unused_step,
                           const char *kernel);

#endif
