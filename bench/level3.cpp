// syrk, symm, trmm and trsm, from the left on lower triangles. trmm works in place for every contender, as in
// the BLAS.

#include "square.hpp"

#ifdef HAVE_CLBLAST
#include <clblast_c.h>
#endif
#ifdef HAVE_OPENBLAS
#include <cblas.h>
#endif

namespace {

enum Routine { syrk, symm, trmm, trsm };

// syrk and symm write C; trmm and trsm overwrite B.
template <class T> struct Problem {
    Problem(Bench &owner, clm_type type, Routine which, int order)
        : bench(owner), routine(which), n(order), a(owner, type, order, which == trsm),
          b(owner, type, order, false), c(owner, type, order, false) {}

    void ours() const {
        clm_handle h = bench.handle;
        const auto triangular =
            routine == trmm ? for_type<T>(clm_strmm, clm_dtrmm) : for_type<T>(clm_strsm, clm_dtrsm);
        if (routine == syrk)
            bench.check(for_type<T>(clm_ssyrk, clm_dsyrk)(h, CLM_COL_MAJOR, CLM_LOWER, CLM_NO_TRANS, n, n, 1,
                                                          a.buffer, 0, n, 0, c.buffer, 0, n));
        else if (routine == symm)
            bench.check(for_type<T>(clm_ssymm, clm_dsymm)(h, CLM_COL_MAJOR, CLM_LEFT, CLM_LOWER, n, n, 1,
                                                          a.buffer, 0, n, b.buffer, 0, n, 0, c.buffer, 0, n));
        else
            bench.check(triangular(h, CLM_COL_MAJOR, CLM_LEFT, CLM_LOWER, CLM_NO_TRANS, CLM_NON_UNIT, n, n, 1,
                                   a.buffer, 0, n, b.buffer, 0, n));
    }

#ifdef HAVE_CUDA
    // Its trmm can also write elsewhere, and may be quicker that way even with the copy back.
    cublasStatus_t cublas(bool through_c) const {
        const T one = 1, zero = 0;
        T *x = a.on<T>(Side::cuda), *y = b.on<T>(Side::cuda), *z = c.on<T>(Side::cuda);
        const auto left = CUBLAS_SIDE_LEFT;
        const auto lower = CUBLAS_FILL_MODE_LOWER;
        if (routine == syrk)
            return for_type<T>(cublasSsyrk, cublasDsyrk)(bench.cublas, lower, CUBLAS_OP_N, n, n, &one, x, n,
                                                         &zero, z, n);
        if (routine == symm)
            return for_type<T>(cublasSsymm, cublasDsymm)(bench.cublas, left, lower, n, n, &one, x, n, y, n,
                                                         &zero, z, n);
        if (routine == trsm)
            return for_type<T>(cublasStrsm, cublasDtrsm)(bench.cublas, left, lower, CUBLAS_OP_N,
                                                         CUBLAS_DIAG_NON_UNIT, n, n, &one, x, n, y, n);
        const cublasStatus_t status = for_type<T>(cublasStrmm, cublasDtrmm)(
            bench.cublas, left, lower, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, n, n, &one, x, n, y, n,
            through_c ? z : y, n);
        if (through_c)
            require_success(cudaMemcpyAsync(y, z, sizeof(T) * b.count, cudaMemcpyDefault), "cudaMemcpyAsync");
        return status;
    }
#endif

#ifdef HAVE_CLBLAST
    CLBlastStatusCode clblast() const {
        const auto layout = CLBlastLayoutColMajor;
        const auto lower = CLBlastTriangleLower;
        const auto triangular = routine == trmm ? for_type<T>(CLBlastStrmm, CLBlastDtrmm)
                                                : for_type<T>(CLBlastStrsm, CLBlastDtrsm);
        if (routine == syrk)
            return for_type<T>(CLBlastSsyrk, CLBlastDsyrk)(layout, lower, CLBlastTransposeNo, n, n, 1,
                                                           a.buffer, 0, n, 0, c.buffer, 0, n, &bench.queue,
                                                           nullptr);
        if (routine == symm)
            return for_type<T>(CLBlastSsymm, CLBlastDsymm)(layout, CLBlastSideLeft, lower, n, n, 1, a.buffer,
                                                           0, n, b.buffer, 0, n, 0, c.buffer, 0, n,
                                                           &bench.queue, nullptr);
        return triangular(layout, CLBlastSideLeft, lower, CLBlastTransposeNo, CLBlastDiagonalNonUnit, n, n, 1,
                          a.buffer, 0, n, b.buffer, 0, n, &bench.queue, nullptr);
    }
#endif

#ifdef HAVE_OPENBLAS
    void openblas() const {
        T *x = a.on<T>(Side::host), *y = b.on<T>(Side::host), *z = c.on<T>(Side::host);
        const auto triangular =
            routine == trmm ? for_type<T>(cblas_strmm, cblas_dtrmm) : for_type<T>(cblas_strsm, cblas_dtrsm);
        if (routine == syrk)
            for_type<T>(cblas_ssyrk, cblas_dsyrk)(CblasColMajor, CblasLower, CblasNoTrans, n, n, 1, x, n, 0,
                                                  z, n);
        else if (routine == symm)
            for_type<T>(cblas_ssymm, cblas_dsymm)(CblasColMajor, CblasLeft, CblasLower, n, n, 1, x, n, y, n,
                                                  0, z, n);
        else
            triangular(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, n, n, 1, x, n, y, n);
    }
#endif

    double verify(const Contender &contender) const {
        for (const Square *matrix : {&a, &b, &c})
            matrix->restore(contender.side);
        contender.run();
        const Square::Snapshot result(routine < trmm ? c : b, contender.side);
        const auto value = [&](size_t row, size_t col) {
            return routine == trsm ? b.before(row, col) : result(row, col);
        };
        return worst_sum_error(a.type, n, n, routine == syrk, value, [&](size_t row, size_t col, size_t k) {
            if (routine == syrk)
                return a.before(row, k) * a.before(col, k);
            const double left = k <= row ? a.before(row, k) : routine == symm ? a.before(k, row) : 0;
            return left * (routine == trsm ? result(k, col) : b.before(k, col));
        });
    }

    Bench &bench;
    const Routine routine;
    const int n;
    const Square a, b, c;
};

template <class T> void measure_routine(Bench &bench, clm_type type, Routine routine, int n) {
    static const char *const names[] = {"syrk", "symm", "trmm", "trsm"};
    const std::string name = format("level3/%s/%c %d", names[routine], type_letter(type), n);
    if (!bench.wants(name))
        return;
    const Problem<T> problem(bench, type, routine, n);
    std::vector<Contender> contenders;
    const auto add = [&](const char *contender, Side side, const std::function<void()> &run) {
        contenders.push_back(
            {contender, side, run, [&](const Contender &self) { return problem.verify(self); }});
        if (routine >= trmm)
            contenders.back().prepare = [&problem, side] { problem.b.restore(side); };
    };
    add("ours", Side::opencl, [&] { problem.ours(); });
#ifdef HAVE_CUDA
    if (bench.use_cuda)
        add("cuBLAS", Side::cuda, [&] { require_success(problem.cublas(false), "cuBLAS"); });
    if (bench.use_cuda && routine == trmm)
        add("cuBLAS:copied", Side::cuda, [&] { require_success(problem.cublas(true), "cuBLAS"); });
#endif
#ifdef HAVE_CLBLAST
    if (bench.use_clblast)
        add("CLBlast", Side::opencl, [&] { require_success(problem.clblast(), "CLBlast"); });
#endif
#ifdef HAVE_OPENBLAS
    if (bench.use_openblas)
        add("OpenBLAS", Side::host, [&] { problem.openblas(); });
#endif
    bench.measure(name, (routine == symm ? 2.0 : 1.0) * n * n * n, Unit::flops, contenders);
}

const Suite suite("level3", [](Bench &bench) {
    const int n = bench.is_gpu ? 4096 : 1024;
    for (Routine routine : {syrk, symm, trmm, trsm}) {
        measure_routine<float>(bench, CLM_FLOAT, routine, n);
        if (bench.has_double)
            measure_routine<double>(bench, CLM_DOUBLE, routine, n);
    }
});

} // namespace
