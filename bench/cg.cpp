// The time of an iteration of conjugate gradients on Poisson's equation, in double, set-up included.

#include <cmath>
#include <numeric>

#include "sparse.hpp"

namespace {

double relative_residual(const Pattern &a, const double *values, const std::vector<double> &b,
                         const Array &x) {
    std::vector<double> solution(x.count), residual(b);
    x.read(Side::opencl, 0, x.count, solution.data());
    in_parallel(x.count, [&](size_t begin, size_t end) {
        for (size_t row = begin; row < end; row++)
            for (int k = a.row_ptr[row]; k < a.row_ptr[row + 1]; k++)
                residual[row] -= values[k] * solution[a.col_idx[k]];
    });
    return std::sqrt(std::inner_product(residual.begin(), residual.end(), residual.begin(), 0.0) /
                     std::inner_product(b.begin(), b.end(), b.begin(), 0.0));
}

void measure_cg(Bench &bench, int side, int dimensions, int iterations) {
    const std::string name = format("cg/d/n %.0f", std::pow(side, dimensions));
    if (!bench.has_double || !bench.wants(name))
        return;
    const Pattern pattern = stencil(side, dimensions, false);
    const std::unique_ptr<double[]> entries(new double[pattern.nnz]);
    in_parallel(pattern.rows, [&](size_t begin, size_t end) {
        for (size_t row = begin; row < end; row++)
            for (int k = pattern.row_ptr[row]; k < pattern.row_ptr[row + 1]; k++)
                entries[k] = pattern.col_idx[k] == static_cast<int>(row) ? 2 * dimensions : -1;
    });
    const Array row_ptr(bench, CLM_INT32, pattern.row_ptr.size(), pattern.row_ptr.data());
    const Array col_idx(bench, CLM_INT32, pattern.nnz, pattern.col_idx.get());
    const Array values(bench, CLM_DOUBLE, pattern.nnz, entries.get());
    const Array b(bench, CLM_DOUBLE, pattern.rows), x(bench, CLM_DOUBLE, pattern.rows);
    const DeviceMatrix a = {pattern, values, row_ptr, col_idx};
    const SparseObject object = wrap_matrix(bench, a);
    std::vector<double> host_b(b.count);
    b.read(Side::opencl, 0, b.count, host_b.data());

    clm_cg_desc desc = {};
    desc.tolerance = 1e-15;
    desc.max_iterations = iterations;
    clm_cg_result result = {};
    const auto solve = [&] {
        const clm_status status =
            clm_dsparse_cg(bench.handle, &desc, object.get(), b.buffer, 0, 1, x.buffer, 0, 1, &result);
        bench.check(status == CLM_ERROR_NOT_CONVERGED ? CLM_OK : status);
    };
    // After as many iterations, every solver must have reached the residual that ours reports.
    const auto error_of = [&](const Contender &contender) {
        x.poison(Side::opencl);
        contender.run();
        const double residual = relative_residual(pattern, entries.get(), host_b, x);
        const bool is_sound = result.iterations == iterations && result.residual < 0.5;
        return is_sound ? std::fabs(residual / result.residual - 1) / 0.01 : INFINITY;
    };
    std::vector<Contender> contenders = {{"ours", Side::opencl, solve, error_of}};
#ifdef HAVE_VIENNACL
    if (bench.use_viennacl)
        contenders.push_back(
            {"ViennaCL", Side::opencl, viennacl_solver(bench, a, b, x, iterations), error_of});
#endif
    bench.measure(name, iterations, Unit::calls, contenders);
}

const Suite suite("cg", [](Bench &bench) {
    measure_cg(bench, 64, 2, 150);
    measure_cg(bench, bench.is_gpu ? 200 : 80, 3, bench.is_gpu ? 100 : 20);
});

} // namespace
