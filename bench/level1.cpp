// Level 1 on long vectors, in bytes read and written.

#include <algorithm>

#include "calls.hpp"

namespace {

struct Totals {
    double dot = 0, dot_size = 0, squares = 0, magnitudes = 0, largest = 0;
};

template <class T> Totals totals_of(const Array &x, const Array &y) {
    std::vector<T> xs(std::min<size_t>(x.count, 1 << 20)), ys(xs.size());
    Totals totals;
    for (size_t first = 0; first < x.count; first += xs.size()) {
        x.read(Side::opencl, first, xs.size(), xs.data());
        y.read(Side::opencl, first, ys.size(), ys.data());
        Totals part;
        for (size_t i = 0; i < xs.size(); i++) {
            const double size = std::abs(xs[i]);
            part.dot += static_cast<double>(xs[i]) * ys[i];
            part.dot_size += size * std::abs(ys[i]);
            part.squares += size * size;
            part.magnitudes += size;
            part.largest = std::max(part.largest, size);
        }
        totals = {totals.dot + part.dot, totals.dot_size + part.dot_size, totals.squares + part.squares,
                  totals.magnitudes + part.magnitudes, std::max(totals.largest, part.largest)};
    }
    return totals;
}

template <class T> void measure_level1(Bench &bench, clm_type type, int log2_n) {
    const auto name_of = [&](const char *routine) {
        return format("level1/large/%c %s 2^%d", type_letter(type), routine, log2_n);
    };
    const auto routines = {"dot", "nrm2", "asum", "iamax", "copy", "scal", "axpy"};
    if (std::none_of(routines.begin(), routines.end(),
                     [&](const char *routine) { return bench.wants(name_of(routine)); }))
        return;
    const int n = 1 << log2_n;
    const T alpha = -0.9999F;
    const int64_t no_index = -1;
    const Array x(bench, type, n), y(bench, type, n), sum(bench, type, 1),
        index(bench, CLM_INT64, 1, &no_index);
    const Totals totals = totals_of<T>(x, y);
    const auto measure = [&](const char *routine, int passes, const Array &output,
                             const std::function<double(Side)> &error, const Calls &calls) {
        if (bench.wants(name_of(routine)))
            measure_calls(bench, name_of(routine), 1.0 * passes * n * sizeof(T), calls, error, output);
    };
    const auto sum_is = [&](double wanted, double size) {
        return [&sum, wanted, size, type](Side side) {
            return std::abs(sum.read(side, 0) - wanted) / (1024 * type_epsilon(type) * size);
        };
    };
    const auto y_is = [&](double x_factor, double y_factor) {
        return [&x, &y, x_factor, y_factor, type](Side side) {
            double error = 0;
            for (size_t i : sample_indices(y.count, 64))
                error = worse(error,
                              std::abs(y.read(side, i) - x_factor * x.initial(i) - y_factor * y.initial(i)));
            return error / (8 * type_epsilon(type));
        };
    };
    // The peers write 32 bits, and cuBLAS counts from 1. The data repeats, so the largest has equals.
    const auto index_is_right = [&](Side side) {
        uint32_t found = 0, words[2];
        index.read(side, 0, 1, words);
        found = words[0] - (side == Side::cuda);
        return found < x.count && std::abs(x.initial(found)) == totals.largest ? 0.0 : INFINITY;
    };

    measure("dot", 2, sum, sum_is(totals.dot, totals.dot_size / 64),
            {OURS(dot, n, IN_CL(x), 1, IN_CL(y), 1, IN_CL(sum)),
             CUBLAS_REDUCE(cublasSdot, cublasDdot, n, IN_CUDA(x), 1, IN_CUDA(y), 1, IN_CUDA(sum)),
             CLBLAST(dot, n, IN_CL(sum), IN_CL(x), 1, IN_CL(y), 1),
             ON_HOST(*IN_HOST(sum) = CBLAS(dot, n, IN_HOST(x), 1, IN_HOST(y), 1))});
    measure("nrm2", 1, sum, sum_is(std::sqrt(totals.squares), std::sqrt(totals.squares)),
            {OURS(nrm2, n, IN_CL(x), 1, IN_CL(sum)),
             CUBLAS_REDUCE(cublasSnrm2, cublasDnrm2, n, IN_CUDA(x), 1, IN_CUDA(sum)),
             CLBLAST(nrm2, n, IN_CL(sum), IN_CL(x), 1),
             ON_HOST(*IN_HOST(sum) = CBLAS(nrm2, n, IN_HOST(x), 1))});
    measure("asum", 1, sum, sum_is(totals.magnitudes, totals.magnitudes),
            {OURS(asum, n, IN_CL(x), 1, IN_CL(sum)),
             CUBLAS_REDUCE(cublasSasum, cublasDasum, n, IN_CUDA(x), 1, IN_CUDA(sum)),
             CLBLAST(asum, n, IN_CL(sum), IN_CL(x), 1),
             ON_HOST(*IN_HOST(sum) = CBLAS(asum, n, IN_HOST(x), 1))});
    measure(
        "iamax", 1, index, index_is_right,
        {OURS_NAMED(clm_isamax, clm_idamax, n, IN_CL(x), 1, IN_CL(index)),
         CUBLAS_REDUCE(cublasIsamax, cublasIdamax, n, IN_CUDA(x), 1, index.on<int>(Side::cuda)),
         CLBLAST_NAMED(CLBlastiSamax, CLBlastiDamax, n, IN_CL(index), IN_CL(x), 1),
         ON_HOST(*index.on<size_t>(Side::host) = for_type<T>(cblas_isamax, cblas_idamax)(n, IN_HOST(x), 1))});
    measure("copy", 2, y, y_is(1, 0),
            {OURS(copy, n, IN_CL(x), 1, IN_CL(y), 1), CUBLAS(copy, n, IN_CUDA(x), 1, IN_CUDA(y), 1),
             CLBLAST(copy, n, IN_CL(x), 1, IN_CL(y), 1), OPENBLAS(copy, n, IN_HOST(x), 1, IN_HOST(y), 1)});
    measure("scal", 2, y, y_is(0, alpha),
            {OURS(scal, n, alpha, IN_CL(y), 1), CUBLAS(scal, n, &alpha, IN_CUDA(y), 1),
             CLBLAST(scal, n, alpha, IN_CL(y), 1), OPENBLAS(scal, n, alpha, IN_HOST(y), 1)});
    measure("axpy", 3, y, y_is(alpha, 1),
            {OURS(axpy, n, alpha, IN_CL(x), 1, IN_CL(y), 1),
             CUBLAS(axpy, n, &alpha, IN_CUDA(x), 1, IN_CUDA(y), 1),
             CLBLAST(axpy, n, alpha, IN_CL(x), 1, IN_CL(y), 1),
             OPENBLAS(axpy, n, alpha, IN_HOST(x), 1, IN_HOST(y), 1)});
}

const Suite suite("level1", [](Bench &bench) {
    measure_level1<float>(bench, CLM_FLOAT, bench.is_gpu ? 27 : 24);
    if (bench.has_double)
        measure_level1<double>(bench, CLM_DOUBLE, bench.is_gpu ? 27 : 24);
});

} // namespace
