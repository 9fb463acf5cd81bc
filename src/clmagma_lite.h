/* clmagma_lite: BLAS, sparse products and dense solvers for OpenCL, in one C99 header. MIT licence.

   SET-UP

   Include this file wherever you need it. In exactly one C or C++ file, write

       #define CLMAGMA_LITE_IMPLEMENTATION
       #include "clmagma_lite.h"

   and link with -lOpenCL. Any OpenCL 1.2 driver will do. These may be defined before the include:

       CLMAGMA_LITE_STATIC       gives every function internal linkage
       CLMAGMA_LITE_NO_STDIO     leaves out the cache folder, clm_mtx_read_file and clm_mtx_write_file
       CLM_API                   replaces `extern` on the functions, for instance to export them from a DLL

   LEAVING MODULES OUT

   With no switch, everything is there. Define the same switches wherever you include this file:

       CLMAGMA_LITE_ONLY_GEMM    keeps this module, and others named in the same way, and drops the rest
       CLMAGMA_LITE_NO_SPARSE    drops a group or a module
       CLMAGMA_LITE_NO_NVIDIA    drops a family's kernels, so its devices run the portable ones; also
                                 NO_AMD, NO_INTEL and NO_CPU

       Group     Modules
       BLAS      VECTOR (level 1), MATVEC (level 2), MATRIX (copies, conversions and laswp), GEMM, LEVEL3
       LAPACK    LU, CHOLESKY, REFINE (double solutions from single-precision factors), QR (with least
                 squares), INVERSE (with norms and condition numbers), EIGEN, SVD
       SPARSE    PRODUCTS, KRYLOV (iterative solvers) and PRECOND (their preconditioners), which both bring
                 PRODUCTS; MTX (Matrix Market files)
       EXTRAS    OWN_KERNELS, WARM_UP, TUNE

   Handles and buffers are always there; CLMAGMA_LITE_ONLY_CORE keeps nothing else. A module brings the code
   that it needs, so you never list dependencies. It is the optimiser that drops the rest, so turn it on.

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
   Overlap      An output may begin exactly where an input does, as in C = A A: that input is then copied to
                scratch memory first. Otherwise what is written must not overlap what is read.
   Repeating    The same call on the same device gives the same bits, unless its comment speaks of atomics.
   Threads      One thread at a time may use a handle. clm_clone makes another. There is no global state.
   First use    Kernels are built when a call first needs them, and are kept in the handle. Each takes up to
                a second or two, and a factorisation needs many. Nothing is kept between runs unless you
                name a folder in clm_desc.cache_dir or $CLM_CACHE_DIR. See also clm_warm_up.
   Memory       Routines share one scratch buffer on the device. See clm_set_scratch_limit.

   ENVIRONMENT

   clm_create reads these where its descriptor says nothing:

       CLM_DEVICE       "gpu", "cpu", an index, or part of a device's or platform's name
       CLM_KERNELS      forces a kernel family, such as "portable"
       CLM_CACHE_DIR    a folder that keeps built programs, and the result of clm_tune, between runs
       CLM_MATH         "split" or "tf32": see clm_math_mode

   CONTENTS

   The declarations below are the reference: the handle, buffer helpers and your own kernels; BLAS levels 1, 2
   and 3; LU, Cholesky, QR, inverses, eigenproblems and the SVD; sparse products, preconditioners, iterative
   solvers and Matrix Market files; warming up and tuning. Names that begin with clmi_ or CLMI_ are private.
 */

#ifndef CLMAGMA_LITE_H
#define CLMAGMA_LITE_H

#if defined(CLMAGMA_LITE_ONLY_CORE) || defined(CLMAGMA_LITE_ONLY_BLAS) ||                                    \
    defined(CLMAGMA_LITE_ONLY_LAPACK) || defined(CLMAGMA_LITE_ONLY_SPARSE) ||                                \
    defined(CLMAGMA_LITE_ONLY_EXTRAS) || defined(CLMAGMA_LITE_ONLY_OWN_KERNELS) ||                           \
    defined(CLMAGMA_LITE_ONLY_VECTOR) || defined(CLMAGMA_LITE_ONLY_MATVEC) ||                                \
    defined(CLMAGMA_LITE_ONLY_MATRIX) || defined(CLMAGMA_LITE_ONLY_GEMM) ||                                  \
    defined(CLMAGMA_LITE_ONLY_LEVEL3) || defined(CLMAGMA_LITE_ONLY_LU) ||                                    \
    defined(CLMAGMA_LITE_ONLY_CHOLESKY) || defined(CLMAGMA_LITE_ONLY_REFINE) ||                              \
    defined(CLMAGMA_LITE_ONLY_QR) || defined(CLMAGMA_LITE_ONLY_INVERSE) ||                                   \
    defined(CLMAGMA_LITE_ONLY_EIGEN) || defined(CLMAGMA_LITE_ONLY_SVD) ||                                    \
    defined(CLMAGMA_LITE_ONLY_PRODUCTS) || defined(CLMAGMA_LITE_ONLY_KRYLOV) ||                              \
    defined(CLMAGMA_LITE_ONLY_PRECOND) || defined(CLMAGMA_LITE_ONLY_MTX) ||                                  \
    defined(CLMAGMA_LITE_ONLY_WARM_UP) || defined(CLMAGMA_LITE_ONLY_TUNE)
#define CLMI_ONLY_SOME
#endif

#include "core/api/config.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "core/api.h"
#include "extras/own_kernels/api.h"
#include "blas/vector/api.h"
#include "blas/matvec/api.h"
#include "blas/matrix/api.h"
#include "blas/gemm/api.h"
#include "blas/level3/api.h"
#include "lapack/lu/api.h"
#include "lapack/cholesky/api.h"
#include "lapack/refine/api.h"
#include "lapack/qr/api.h"
#include "lapack/inverse/api.h"
#include "lapack/eigen/api.h"
#include "lapack/svd/api.h"
#include "sparse/products/api.h"
#include "sparse/precond/api.h"
#include "sparse/krylov/api.h"
#include "sparse/mtx/api.h"
#include "extras/warm_up/api.h"
#include "extras/tune/api.h"

#ifdef __cplusplus
}
#endif

#endif /* CLMAGMA_LITE_H */

#if defined(CLMAGMA_LITE_IMPLEMENTATION) && !defined(CLMI_IMPLEMENTED)
#define CLMI_IMPLEMENTED

/* MSVC calls getenv, fopen and others of C99 deprecated, and /sdl makes that an error. */
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4996)
#endif

#include "core/base/base.h"

/* This code mostly checks arguments and launches kernels. GCC compiles it in half the time at -O1 without
   its slowest passes, and a frame pointer shortens the many long calls. What follows it, the user's code
   included, gets the user's own level back. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define CLMI_LIGHTLY_OPTIMISED
#pragma GCC push_options
#pragma GCC optimize("O1", "no-tree-pta", "no-tree-dominator-opts", "no-dse", "no-forward-propagate")
#pragma GCC optimize("no-omit-frame-pointer", "ipa-sra", "crossjumping", "peephole2", "no-shrink-wrap")
#pragma GCC optimize("no-guess-branch-probability", "no-tree-ch", "no-move-loop-invariants")
#pragma GCC optimize("no-tree-loop-optimize", "no-tree-sink", "no-ipa-modref", "no-thread-jumps")
#pragma GCC optimize("no-if-conversion", "no-if-conversion2", "no-tree-dse")
#pragma GCC optimize("no-tree-fre", "no-tree-ccp", "no-reorder-blocks")
#endif

#include "core/core.h"
#include "extras/own_kernels/entry.h"
#include "blas/vector/entry.h"
#include "blas/matvec/entry.h"
#include "blas/matrix/entry.h"
#include "blas/gemm/entry.h"
/* Even parsing takes time, so a group that nothing calls is skipped. */
#if defined(CLMI_WITH_WARM_UP) || defined(CLMI_WITH_LEVEL3) || defined(CLMI_WITH_LU) ||                      \
    defined(CLMI_WITH_CHOLESKY) || defined(CLMI_WITH_REFINE) || defined(CLMI_WITH_QR) ||                     \
    defined(CLMI_WITH_INVERSE) || defined(CLMI_WITH_EIGEN) || defined(CLMI_WITH_SVD)
#include "blas/level3/entry.h"
#include "lapack/lu/entry.h"
#include "lapack/cholesky/entry.h"
#include "lapack/refine/entry.h"
#include "lapack/qr/entry.h"
#include "lapack/inverse/entry.h"
#include "lapack/eigen/entry.h"
#include "lapack/svd/entry.h"
#endif
#if defined(CLMI_WITH_WARM_UP) || defined(CLMI_WITH_PRODUCTS) || defined(CLMI_WITH_MTX)
#include "sparse/products/entry.h"
#include "sparse/precond/entry.h"
#include "sparse/krylov/entry.h"
#endif

#define CLMI_TRIAL_TABLES                                                                                    \
    clmi_vector_trials, clmi_matvec_trials, clmi_matrix_trials, clmi_gemm_trials, clmi_level3_trials,        \
        clmi_lu_trials, clmi_cholesky_trials, clmi_refine_trials, clmi_qr_trials, clmi_inverse_trials,       \
        clmi_eigen_trials, clmi_svd_trials, clmi_products_trials
#include "extras/warm_up/entry.h"
#include "extras/tune/entry.h"

#ifdef CLMI_LIGHTLY_OPTIMISED
#pragma GCC pop_options
#endif

/* Reading files is the one long job that runs on the host. */
#ifdef CLMI_WITH_MTX
#include "sparse/mtx/entry.h"
#endif

#ifdef _MSC_VER
#pragma warning(pop)
#endif

#endif /* CLMAGMA_LITE_IMPLEMENTATION */
