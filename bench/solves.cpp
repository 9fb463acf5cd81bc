// Triangular solves with few right sides, and whole systems in double with one, plain and refined.

#include <memory>

#include "calls.hpp"

#ifdef HAVE_CUDA
#include <cusolverDn.h>
#endif

namespace {

// How far A X is from the first contents of B, where X is what that side of `x` holds.
template <class T>
double residual_error(const Array &b, const Array &x, Side side, size_t n,
                      const std::function<double(size_t, size_t)> &a) {
    std::vector<T> solution(x.count);
    x.read(side, 0, x.count, solution.data());
    return worst_sum_error(
        b.type, n, b.count / n, false,
        [&](size_t row, size_t col) { return b.initial(row + col * n).real(); },
        [&](size_t row, size_t col, size_t k) { return a(row, k) * solution[k + col * n]; });
}

template <class T> constexpr T one = 1;

// The triangle is the lower one, as it is or transposed. One right side goes to trsv.
template <class T>
Calls triangular_calls(Bench &bench, const Square &a, const Array &b, const int &sides,
                       const clm_transpose &trans) {
#define SHAPE CLM_LOWER, trans, CLM_NON_UNIT, a.n
#define CUBLAS_SHAPE                                                                                         \
    CUBLAS_FILL_MODE_LOWER, trans == CLM_TRANS ? CUBLAS_OP_T : CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, a.n
#define CBLAS_SHAPE CblasLower, trans == CLM_TRANS ? CblasTrans : CblasNoTrans, CblasNonUnit, a.n
    if (sides == 1)
        return {OURS(trsv, CLM_COL_MAJOR, SHAPE, IN_CL(a), a.n, IN_CL(b), 1),
                CUBLAS(trsv, CUBLAS_SHAPE, IN_CUDA(a), a.n, IN_CUDA(b), 1), nullptr,
                OPENBLAS(trsv, CblasColMajor, CBLAS_SHAPE, IN_HOST(a), a.n, IN_HOST(b), 1)};
    return {
        OURS(trsm, CLM_COL_MAJOR, CLM_LEFT, SHAPE, sides, 1, IN_CL(a), a.n, IN_CL(b), a.n),
        CUBLAS(trsm, CUBLAS_SIDE_LEFT, CUBLAS_SHAPE, sides, &one<T>, IN_CUDA(a), a.n, IN_CUDA(b), a.n),
        nullptr,
        OPENBLAS(trsm, CblasColMajor, CblasLeft, CBLAS_SHAPE, sides, 1, IN_HOST(a), a.n, IN_HOST(b), a.n)};
}

template <class T> void measure_triangular(Bench &bench, clm_type type, int n, clm_transpose trans) {
    std::unique_ptr<Square> a;
    for (const int sides : {1, 3, 32, 200, 1000}) {
        const std::string name = format("solves/triangular/%c %c %d x %d", type_letter(type),
                                        trans == CLM_TRANS ? 'T' : 'N', n, sides);
        if (!bench.wants(name))
            continue;
        if (!a) {
            a = std::make_unique<Square>(bench, type, n, true);
            a->restore(Side::opencl);
            if (bench.use_cuda || bench.use_openblas)
                a->restore(bench.use_cuda ? Side::cuda : Side::host);
        }
        const Array b(bench, type, static_cast<size_t>(n) * sides);
        const auto error = [&](Side side) {
            return residual_error<T>(b, b, side, n, [&](size_t row, size_t col) {
                if (trans == CLM_TRANS)
                    std::swap(row, col);
                return col <= row ? a->before(row, col) : 0;
            });
        };
        measure_calls(bench, name, (0.5 * n + 2 * sides) * n * sizeof(T),
                      triangular_calls<T>(bench, *a, b, sides, trans), error, b, true);
    }
}

struct System {
    System(Bench &owner, int order)
        : bench(owner), n(order), a(owner, CLM_DOUBLE, n, false), b(owner, CLM_DOUBLE, n),
          x(owner, CLM_DOUBLE, n), pivots(owner, CLM_INT32, n + 1, std::vector<int>(n + 1).data()) {}

    // A plain solver overwrites B, and a refining one writes X.
    void add(const char *name, Side side, const Array &solution, const std::function<void()> &run) {
        const auto restore = [this, side] {
            a.restore(side);
            b.reset(side);
        };
        const auto verify = [=, &solution](const Contender &) {
            restore();
            x.poison(side);
            run();
            return residual_error<double>(b, solution, side, n,
                                          [this](size_t row, size_t col) { return a.before(row, col); });
        };
        contenders.push_back({name, side, run, verify, restore});
    }

#ifdef HAVE_CUDA
    void add_cusolver() {
        cusolverDnHandle_t created = nullptr;
        require_success(cusolverDnCreate(&created), "cusolverDnCreate");
        const std::shared_ptr<cusolverDnContext> solver(created, cusolverDnDestroy);
        auto *matrix = a.on<double>(Side::cuda), *side = b.on<double>(Side::cuda),
             *solution = x.on<double>(Side::cuda);
        int length = 0, *ipiv = pivots.on<int>(Side::cuda), *info = ipiv + n;
        require_success(cusolverDnDgetrf_bufferSize(created, n, n, matrix, n, &length), "cuSOLVER's query");
        const auto space = std::make_shared<Array>(bench, CLM_DOUBLE, length + 1);
        add("cuSOLVER:plain", Side::cuda, b, [=] {
            require_success(
                cusolverDnDgetrf(solver.get(), n, n, matrix, n, space->on<double>(Side::cuda), ipiv, info),
                "getrf");
            require_success(cusolverDnDgetrs(solver.get(), CUBLAS_OP_N, n, 1, matrix, n, ipiv, side, n, info),
                            "getrs");
        });
        const auto add_refined = [&](const char *name, auto query, auto gesv) {
            size_t bytes = 0;
            require_success(query(created, n, 1, matrix, n, ipiv, side, n, solution, n, nullptr, &bytes),
                            "cuSOLVER's query");
            const auto room = std::make_shared<Array>(bench, CLM_DOUBLE, bytes / sizeof(double) + 1);
            add(name, Side::cuda, x, [=] {
                int steps = 0;
                require_success(gesv(solver.get(), n, 1, matrix, n, ipiv, side, n, solution, n,
                                     room->on(Side::cuda), bytes, &steps, info),
                                name);
            });
        };
        add_refined("cuSOLVER:float", cusolverDnDSgesv_bufferSize, cusolverDnDSgesv);
        add_refined("cuSOLVER:TF32", cusolverDnDXgesv_bufferSize, cusolverDnDXgesv);
        add_refined("cuSOLVER:half", cusolverDnDHgesv_bufferSize, cusolverDnDHgesv);
    }
#endif

    Bench &bench;
    const int n;
    const Square a;
    const Array b, x, pivots;
    std::vector<Contender> contenders;
};

void measure_system(Bench &bench, int n) {
    const std::string name = format("solves/system/d %d", n);
    if (!bench.wants(name))
        return;
    System s(bench, n);
    s.add("ours", Side::opencl, s.b, [&] {
        bench.check(clm_dgesv(bench.handle, CLM_COL_MAJOR, n, 1, IN_CL(s.a), n, IN_CL(s.pivots), IN_CL(s.b),
                              n, s.pivots.buffer, n));
    });
    s.add("our dsgesv", Side::opencl, s.x, [&] {
        int steps = 0;
        bench.check(clm_dsgesv(bench.handle, CLM_COL_MAJOR, n, 1, IN_CL(s.a), n, IN_CL(s.pivots), IN_CL(s.b),
                               n, IN_CL(s.x), n, &steps, s.pivots.buffer, n));
    });
#ifdef HAVE_CUDA
    if (bench.use_cuda)
        s.add_cusolver();
#endif
    bench.measure(name, 2.0 / 3 * n * n * n, Unit::flops, s.contenders);
}

const Suite suite("solves", [](Bench &bench) {
    clm_transpose trans = CLM_NO_TRANS;
    for (int n : bench.is_gpu ? std::vector{256, 1001, 2048, 4095, 8192, 16384} : std::vector{1001, 2048}) {
        measure_triangular<float>(bench, CLM_FLOAT, n, trans);
        trans = trans == CLM_TRANS ? CLM_NO_TRANS : CLM_TRANS;
        if (bench.has_double)
            measure_triangular<double>(bench, CLM_DOUBLE, n, trans);
    }
    for (int n : bench.is_gpu ? std::vector{3000, 5001, 8192, 12000, 16384} : std::vector{3000})
        if (bench.has_double)
            measure_system(bench, n);
});

} // namespace
