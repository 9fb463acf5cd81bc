// syrk, symm, trmm and trsm, from the left on lower triangles. trmm works in place for every contender, as in
// the BLAS.

#include "calls.hpp"
#include "gemm_case.hpp"

namespace {

enum Routine { syrk, symm, trmm, trsm };

// syrk and symm write C; trmm and trsm overwrite B.
struct Problem {
    Routine routine;
    int n;
    Square a, b, c;
};

#define TRIANGULAR_CALLS(name, ...)                                                                          \
    {                                                                                                        \
        OURS(name, CLM_COL_MAJOR, CLM_LEFT, CLM_LOWER, CLM_NO_TRANS, CLM_NON_UNIT, p.n, p.n, 1, IN_CL(p.a),  \
             p.n, IN_CL(p.b), p.n),                                                                          \
            CUBLAS_TRIANGULAR(name, __VA_ARGS__),                                                            \
            CLBLAST(name, CLBlastLayoutColMajor, CLBlastSideLeft, CLBlastTriangleLower, CLBlastTransposeNo,  \
                    CLBlastDiagonalNonUnit, p.n, p.n, 1, IN_CL(p.a), p.n, IN_CL(p.b), p.n),                  \
            OPENBLAS(name, CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, p.n, p.n, 1,    \
                     IN_HOST(p.a), p.n, IN_HOST(p.b), p.n)                                                   \
    }
#define CUBLAS_TRIANGULAR(name, ...)                                                                         \
    CUBLAS(name, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, p.n, p.n,      \
           &one<T>, IN_CUDA(p.a), p.n, __VA_ARGS__)

template <class T> constexpr T zero = 0;
template <class T> constexpr T one = 1;

template <class T> Calls calls_of(Bench &bench, const Problem &p) {
    if (p.routine == syrk)
        return {OURS(syrk, CLM_COL_MAJOR, CLM_LOWER, CLM_NO_TRANS, p.n, p.n, 1, IN_CL(p.a), p.n, 0,
                     IN_CL(p.c), p.n),
                CUBLAS(syrk, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, p.n, p.n, &one<T>, IN_CUDA(p.a), p.n,
                       &zero<T>, IN_CUDA(p.c), p.n),
                CLBLAST(syrk, CLBlastLayoutColMajor, CLBlastTriangleLower, CLBlastTransposeNo, p.n, p.n, 1,
                        IN_CL(p.a), p.n, 0, IN_CL(p.c), p.n),
                OPENBLAS(syrk, CblasColMajor, CblasLower, CblasNoTrans, p.n, p.n, 1, IN_HOST(p.a), p.n, 0,
                         IN_HOST(p.c), p.n)};
    if (p.routine == symm)
        return {OURS(symm, CLM_COL_MAJOR, CLM_LEFT, CLM_LOWER, p.n, p.n, 1, IN_CL(p.a), p.n, IN_CL(p.b), p.n,
                     0, IN_CL(p.c), p.n),
                CUBLAS(symm, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, p.n, p.n, &one<T>, IN_CUDA(p.a), p.n,
                       IN_CUDA(p.b), p.n, &zero<T>, IN_CUDA(p.c), p.n),
                CLBLAST(symm, CLBlastLayoutColMajor, CLBlastSideLeft, CLBlastTriangleLower, p.n, p.n, 1,
                        IN_CL(p.a), p.n, IN_CL(p.b), p.n, 0, IN_CL(p.c), p.n),
                OPENBLAS(symm, CblasColMajor, CblasLeft, CblasLower, p.n, p.n, 1, IN_HOST(p.a), p.n,
                         IN_HOST(p.b), p.n, 0, IN_HOST(p.c), p.n)};
    if (p.routine == trmm)
        return TRIANGULAR_CALLS(trmm, IN_CUDA(p.b), p.n, IN_CUDA(p.b), p.n);
    return TRIANGULAR_CALLS(trsm, IN_CUDA(p.b), p.n);
}

#ifdef HAVE_CUDA
// cuBLAS's trmm can write elsewhere, and is quicker that way even with the copy back.
template <class T> void cublas_trmm_through_c(Bench &bench, const Problem &p) {
    CUBLAS_TRIANGULAR(trmm, IN_CUDA(p.b), p.n, IN_CUDA(p.c), p.n)();
    require_success(cudaMemcpyAsync(IN_CUDA(p.b), IN_CUDA(p.c), sizeof(T) * p.b.count, cudaMemcpyDefault),
                    "cudaMemcpyAsync");
}
#endif

double verify(const Problem &p, const Contender &contender) {
    for (const Square *matrix : {&p.a, &p.b, &p.c})
        matrix->restore(contender.side);
    contender.run();
    const Square::Snapshot result(p.routine < trmm ? p.c : p.b, contender.side);
    const auto value = [&](size_t row, size_t col) {
        return p.routine == trsm ? p.b.before(row, col) : result(row, col);
    };
    return worst_sum_error(
        p.a.type, p.n, p.n, p.routine == syrk, value, [&](size_t row, size_t col, size_t k) {
            if (p.routine == syrk)
                return p.a.before(row, k) * p.a.before(col, k);
            const double left = k <= row ? p.a.before(row, k) : p.routine == symm ? p.a.before(k, row) : 0;
            return left * (p.routine == trsm ? result(k, col) : p.b.before(k, col));
        });
}

template <class T> void measure_routine(Bench &bench, clm_type type, Routine routine, int n) {
    static const char *const names[] = {"syrk", "symm", "trmm", "trsm"};
    const std::string name = format("level3/%s/%c %d", names[routine], type_letter(type), n);
    if (!bench.wants(name))
        return;
    const Problem p{
        routine, n, {bench, type, n, routine == trsm}, {bench, type, n, false}, {bench, type, n, false}};
    const Calls calls = calls_of<T>(bench, p);
    std::vector<Contender> contenders;
    const auto add = [&](bool is_usable, const char *library, Side side, const std::function<void()> &run) {
        const std::function<void()> restore_b = [&p, side] { p.b.restore(side); };
        if (is_usable)
            contenders.push_back({library, side, run, [&](const Contender &self) { return verify(p, self); },
                                  routine >= trmm ? restore_b : nullptr});
    };
    add(true, "ours", Side::opencl, calls.ours);
    add(bench.use_cuda, "cuBLAS", Side::cuda, calls.cublas);
#ifdef HAVE_CUDA
    add(bench.use_cuda && routine == trmm, "cuBLAS:copied", Side::cuda,
        [&] { cublas_trmm_through_c<T>(bench, p); });
#endif
#ifdef HAVE_CLBLAST
    for (bool tuned : {false, true})
        add(bench.use_clblast && (!tuned || bench.is_gpu), tuned ? "CLBlast:tuned" : "CLBlast:default",
            Side::opencl, [&, tuned] {
                tune_clblast(bench, type, tuned);
                calls.clblast();
            });
#endif
    add(bench.use_openblas, "OpenBLAS", Side::host, calls.openblas);
    bench.measure(name, (routine == symm ? 2.0 : 1.0) * n * n * n, Unit::flops, contenders);
}

const Suite suite("level3", [](Bench &bench) {
    for (Routine routine : {syrk, symm, trmm, trsm}) {
        const std::vector<int> orders = bench.is_gpu     ? std::vector{4096}
                                        : routine < trmm ? std::vector{1024}
                                                         : std::vector{256, 511, 1024, 2047, 4096};
        for (int n : orders) {
            measure_routine<float>(bench, CLM_FLOAT, routine, n);
            if (bench.has_double)
                measure_routine<double>(bench, CLM_DOUBLE, routine, n);
        }
    }
});

} // namespace
