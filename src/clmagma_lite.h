/* clmagma_lite: BLAS for OpenCL in one C99 header. MIT licence. */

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
#include "runtime/digest.h"
#include "runtime/state.h"
#include "runtime/status.h"
#include "runtime/failure.h"
#include "runtime/memory.h"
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

#include "blas/batch.h"
#include "blas/matrix/copy.h"
#include "blas/matrix/laswp.h"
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
#include "sparse/mtx/decimal.h"
#include "sparse/mtx/lines.h"
#include "sparse/mtx/entries.h"
#include "sparse/mtx/reader.h"
#include "sparse/mtx/entry.h"

#include "warm_up/calls.h"
#include "warm_up/run.h"

#endif /* CLMAGMA_LITE_IMPLEMENTATION */
