/* clmagma_lite: BLAS, sparse products and dense solvers for OpenCL, in one C99 header. MIT licence.

   SET-UP

   Include this file wherever you need it. In exactly one C or C++ file, write

       #define CLMAGMA_LITE_IMPLEMENTATION
       #include "clmagma_lite.h"

   and link with -lOpenCL. Any OpenCL 1.2 driver will do. These may be defined before the include:

       CLMAGMA_LITE_STATIC       gives every function internal linkage
       CLMAGMA_LITE_NO_STDIO     leaves out the disk cache and clm_mtx_read_file
       CLM_API                   replaces `extern` on the functions, for instance to export them from a DLL

   USE

       clm_handle h;
       clm_desc desc = {0};
       desc.queue = my_queue;                   or leave it NULL, and the library chooses a device
       if (clm_create(&desc, &h) ||
           clm_sgemm(h, CLM_COL_MAJOR, CLM_NO_TRANS, CLM_NO_TRANS, m, n, k,
                     1, a, 0, lda, b, 0, ldb, 0, c, 0, ldc))
           puts(clm_last_message(h));
       clm_destroy(h);

   A BLAS routine has its CBLAS signature with the handle first, a (cl_mem, offset) pair for each array, and
   scalars by value. What CBLAS returns goes to a trailing (cl_mem, offset) on the device. LAPACK routines
   follow LAPACKE in the same way. Offsets, sizes and strides count elements, never bytes. The first letter is
   the type: s float, d double, c and z their complex forms, h half.

   Buffers must belong to the handle's context: make them on clm_context(h), or give clm_create a queue of
   their context.

   RULES

   Order        Routines only enqueue. They run after what was enqueued before them and before what follows,
                on out-of-order queues too. Functions that block say so.
   Errors       Every routine returns a clm_status, which is 0 on success, and clm_last_message says what was
                wrong. Arguments are always checked first, buffer sizes and contexts included, and a refused
                call changes nothing. The library never prints, aborts or exits.
   Semantics    Those of the reference BLAS. With beta = 0 the output is not read, with alpha = 0 the inputs
                are not, and an operand that is not read may be NULL. There is no fast-math, and no lower
                precision unless you ask for it.
   Repeating    The same call on the same device gives the same bits, unless its comment speaks of atomics.
   Threads      One thread at a time may use a handle. clm_clone makes another. There is no global state.
   First use    Kernels are built when a call first needs them, which takes up to a second or two each, and
                are kept in the handle. See clm_desc.cache_dir and clm_warm_up.
   Memory       Routines share one scratch buffer on the device. See clm_set_scratch_limit.

   ENVIRONMENT

   clm_create reads these where its descriptor says nothing:

       CLM_DEVICE       "gpu", "cpu", an index, or part of a device's or platform's name
       CLM_KERNELS      forces a kernel family: "portable", "cpu" or "nvidia"
       CLM_CACHE_DIR    a folder that keeps built programs between runs

   CONTENTS

   The declarations below are the reference: the handle, buffer helpers and your own kernels; BLAS levels 1, 2
   and 3; LU and Cholesky; sparse products, conjugate gradients and Matrix Market files. Names that begin with
   clmi_ or CLMI_ are private. */

#ifndef CLMAGMA_LITE_H
#define CLMAGMA_LITE_H

#include "api/config.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "api/types.h"
#include "api/status.h"
#include "api/handle.h"
#include "api/warm_up.h"
#include "api/buffers.h"
#include "api/own_kernels.h"

#include "api/level1.h"
#include "api/level2.h"

#include "api/gemm.h"
#include "api/level3.h"
#include "api/matrix.h"
#include "api/lapack.h"
#include "api/lapack_batched.h"

#include "api/spmv.h"
#include "api/sparse.h"
#include "api/matrix_market.h"

#ifdef __cplusplus
}
#endif

#endif /* CLMAGMA_LITE_H */

#if defined(CLMAGMA_LITE_IMPLEMENTATION) && !defined(CLMI_IMPLEMENTED)
#define CLMI_IMPLEMENTED

#include "runtime/base.h"
#include "../kernels.cl.h"

/* This code only checks arguments and launches kernels. GCC compiles it a third sooner at -O1, and what
   follows it, the user's code included, gets the user's own level back. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define CLMI_LIGHTLY_OPTIMISED
#pragma GCC push_options
#pragma GCC optimize("O1")
#endif

#include "runtime/digest.h"
#include "runtime/state.h"
#include "runtime/status.h"
#include "runtime/failure.h"
#include "runtime/memory.h"
#include "runtime/huge_pages.h"
#include "runtime/types.h"
#include "runtime/views.h"
#include "runtime/checks.h"
#include "runtime/discovery_lock.h"
#include "runtime/devices.h"
#include "runtime/files.h"
#include "runtime/disk_cache.h"
#include "runtime/compile.h"
#include "runtime/programs.h"
#include "runtime/kernels.h"
#include "runtime/launch.h"
#include "runtime/fill.h"
#include "runtime/scratch.h"
#include "runtime/fallback.h"
#include "runtime/handle.h"
#include "runtime/transfers.h"
#include "runtime/buffers.h"
#include "runtime/own_kernels.h"

#include "blas/level1/packs.h"
#include "blas/level1/map.h"
#include "blas/level1/reduce.h"
#include "blas/level1/givens.h"

#include "blas/level2/columns.h"
#include "blas/level2/tiles.h"
#include "blas/level2/matvec.h"
#include "blas/level2/triangular.h"
#include "blas/level2/rank_update.h"

#include "blas/batch.h"
#include "blas/matrix/copy.h"
#include "blas/matrix/laswp.h"

#include "blas/gemm/problem.h"
#include "blas/gemm/direct.h"
#include "blas/gemm/packed.h"
#include "blas/gemm/tilings.h"
#include "blas/gemm/plan.h"
#include "blas/gemm/tiled.h"
#include "blas/gemm/self_check.h"
#include "blas/gemm/realign.h"
#include "blas/gemm/dispatch.h"
#include "blas/gemm/entry.h"

#include "blas/level3/symm.h"
#include "blas/level3/syrk.h"
#include "blas/level3/triangle.h"
#include "blas/level3/trmm.h"
#include "blas/level3/trsm.h"

#include "lapack/lu_strip.h"
#include "lapack/lu.h"
#include "lapack/cholesky.h"
#include "lapack/driver.h"
#include "lapack/entry.h"

#include "sparse/problem.h"
#include "sparse/self_check.h"
#include "sparse/csr.h"
#include "sparse/raw.h"
#include "sparse/analysis.h"
#include "sparse/matrix.h"
#include "sparse/products.h"
#include "sparse/cg.h"

#include "warm_up/calls.h"
#include "warm_up/run.h"

#ifdef CLMI_LIGHTLY_OPTIMISED
#pragma GCC pop_options
#endif

#include "sparse/mtx/decimal.h"
#include "sparse/mtx/lines.h"
#include "sparse/mtx/entries.h"
#include "sparse/mtx/sort.h"
#include "sparse/mtx/reader.h"
#include "sparse/mtx/entry.h"

#endif /* CLMAGMA_LITE_IMPLEMENTATION */
