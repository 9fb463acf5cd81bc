// The iterative solvers on grids, in double: the time of an iteration, with the solver's own set-up included,
// and the times to make a preconditioner and to solve with it.

#include <chrono>
#include <cmath>
#include <cstdio>
#include <numeric>

#include "sparse.hpp"

namespace {

// Poisson's equation, and with a wind, convection too.
std::vector<double> grid_entries(const Pattern &pattern, int dimensions, double wind) {
    std::vector<double> entries(pattern.nnz);
    in_parallel(pattern.rows, [&](size_t begin, size_t end) {
        for (int row = static_cast<int>(begin); row < static_cast<int>(end); row++)
            for (int k = pattern.row_ptr[row]; k < pattern.row_ptr[row + 1]; k++)
                entries[k] = pattern.col_idx[k] == row  ? 2 * dimensions
                             : pattern.col_idx[k] < row ? -1 - wind
                                                        : -1 + wind;
    });
    return entries;
}

struct System {
    const Bench &bench;
    const Pattern pattern;
    const std::vector<double> entries;
    const Array row_ptr, col_idx, values, b, x;
    const DeviceMatrix a;
    const SparseObject object;

    System(const Bench &owner, int side, int dimensions, double wind)
        : bench(owner), pattern(stencil(side, dimensions, false)),
          entries(grid_entries(pattern, dimensions, wind)),
          row_ptr(bench, CLM_INT32, pattern.row_ptr.size(), pattern.row_ptr.data()),
          col_idx(bench, CLM_INT32, pattern.nnz, pattern.col_idx.get()),
          values(bench, CLM_DOUBLE, pattern.nnz, entries.data()), b(bench, CLM_DOUBLE, pattern.rows),
          x(bench, CLM_DOUBLE, pattern.rows), a{pattern, values, row_ptr, col_idx},
          object(wrap_matrix(bench, a)) {}

    clm_solver_result solve(const clm_solver_desc &desc) const {
        clm_solver_result result = {};
        const clm_status status =
            clm_dsparse_solve(bench.handle, &desc, object.get(), b.buffer, 0, 1, x.buffer, 0, 1, &result);
        bench.check(status == CLM_ERROR_NOT_CONVERGED ? CLM_OK : status);
        return result;
    }

    // The relative residual that a contender leaves, computed on the host.
    double residual_of(const Contender &contender) const {
        x.poison(Side::opencl);
        contender.run();
        std::vector<double> solution(x.count), residual(b.count);
        x.read(Side::opencl, 0, x.count, solution.data());
        b.read(Side::opencl, 0, b.count, residual.data());
        const double b_square = std::inner_product(residual.begin(), residual.end(), residual.begin(), 0.0);
        in_parallel(x.count, [&](size_t begin, size_t end) {
            for (size_t row = begin; row < end; row++)
                for (int k = pattern.row_ptr[row]; k < pattern.row_ptr[row + 1]; k++)
                    residual[row] -= entries[k] * solution[pattern.col_idx[k]];
        });
        return std::sqrt(std::inner_product(residual.begin(), residual.end(), residual.begin(), 0.0) /
                         b_square);
    }
};

void measure_iterations(Bench &bench, const char *method_name, clm_method method, int side, int dimensions,
                        int iterations) {
    const std::string name = format("%s/d/n %.0f", method_name, std::pow(side, dimensions));
    if (!bench.has_double || !bench.wants(name))
        return;
    const System system(bench, side, dimensions, method == CLM_METHOD_CG ? 0 : 0.01);
    clm_solver_desc desc = {};
    desc.method = method;
    desc.tolerance = 1e-15;
    desc.max_iterations = iterations;
    clm_solver_result result = {};
    // After as many iterations, every solver must have reached the residual that ours reports. Rounding
    // errors send each BiCGSTAB its own way, and ours returns its best iterate.
    const auto error_of = [&](const Contender &contender) {
        const double residual = system.residual_of(contender);
        const double allowed = method == CLM_METHOD_BICGSTAB && contender.name != "ours" ? 3 : 0.01;
        const bool is_sound = result.iterations == iterations && result.residual < 0.5;
        return is_sound ? std::fabs(std::log(residual / result.residual)) / allowed : INFINITY;
    };
    std::vector<Contender> contenders = {
        {"ours", Side::opencl, [&] { result = system.solve(desc); }, error_of}};
#ifdef HAVE_VIENNACL
    if (bench.use_viennacl)
        contenders.push_back({"ViennaCL", Side::opencl,
                              viennacl_solver(bench, method, system.a, system.b, system.x, iterations),
                              error_of});
#endif
    bench.measure(name, iterations, Unit::calls, contenders);
}

using Precond = std::unique_ptr<clm_precond_s, decltype(&clm_precond_destroy)>;

Precond precond_of(const System &system, clm_precond_kind kind) {
    clm_precond_desc desc = {};
    desc.kind = kind;
    clm_precond precond = nullptr;
    system.bench.check(clm_precond_create(system.bench.handle, &desc, system.object.get(), &precond));
    return {precond, clm_precond_destroy};
}

// CG with IC(0) to 1e-8, against the same with Jacobi. The set-up takes seconds, and is timed once.
void measure_ic0(Bench &bench, int side) {
    const std::string name = format("precond/ic0 solve/n %.0f", std::pow(side, 3));
    if (!bench.has_double || !bench.wants(name))
        return;
    precond_of(System(bench, 10, 3, 0), CLM_PRECOND_IC0); // This builds the kernels.
    const System system(bench, side, 3, 0);
    const auto start = std::chrono::steady_clock::now();
    const Precond ours = precond_of(system, CLM_PRECOND_IC0);
    const std::chrono::duration<double> set_up = std::chrono::steady_clock::now() - start;
    const Precond jacobi = precond_of(system, CLM_PRECOND_JACOBI);
    clm_int iterations[2] = {};
    const auto contender = [&](const char *contender_name, clm_precond precond, clm_int *count) {
        clm_solver_desc desc = {};
        desc.method = CLM_METHOD_CG;
        desc.precond = precond;
        return Contender{contender_name, Side::opencl,
                         [&system, desc, count] { *count = system.solve(desc).iterations; },
                         [&system](const Contender &c) { return system.residual_of(c) / 1.001e-8; }};
    };
    bench.measure(
        name, 1, Unit::calls,
        {contender("ours", ours.get(), iterations), contender("Jacobi", jacobi.get(), iterations + 1)});
    bench.results.push_back({format("precond/ic0 set-up/n %d", system.pattern.rows), "ours", "", Unit::calls,
                             1, set_up.count(), 0, bench.results.end()[-2].error});
    const clm_precond_info info = clm_precond_describe(ours.get());
    fprintf(stderr,
            "%s: %lld iterations against Jacobi's %lld; %lld levels, %.2f times the matrix's entries\n",
            name.c_str(), static_cast<long long>(iterations[0]), static_cast<long long>(iterations[1]),
            static_cast<long long>(info.levels), static_cast<double>(info.entries) / system.pattern.nnz);
}

// Multigrid's set-up, its update, and set-up and solve together against CG with Jacobi. Each is judged by the
// residual of a solve with what it made.
void measure_multigrid(Bench &bench, int side, int dimensions) {
    const std::string details = format("/%d-D/n %.0f", dimensions, std::pow(side, dimensions));
    const std::string names[] = {"multigrid/set-up" + details, "multigrid/update" + details,
                                 "multigrid/set-up and solve" + details};
    if (!bench.has_double || !(bench.wants(names[0]) || bench.wants(names[1]) || bench.wants(names[2])))
        return;
    const System system(bench, side, dimensions, 0);
    Precond made = precond_of(system, CLM_PRECOND_AMG);
    clm_int iterations = 0;
    const auto solve = [&](const Precond &precond) {
        clm_solver_desc desc = {};
        desc.method = CLM_METHOD_CG;
        desc.precond = precond.get();
        return system.solve(desc).iterations;
    };
    const auto error_of = [&](const Contender &c) { return system.residual_of(c) / 1.001e-8; };
    const auto error_after = [&](const Contender &c) {
        c.run();
        return error_of({"", Side::opencl, [&] { iterations = solve(made); }, nullptr});
    };
    const Contender set_up = {"ours", Side::opencl, [&] { made = precond_of(system, CLM_PRECOND_AMG); },
                              error_after, [&] { made.reset(); }};
    const auto update = [&] {
        bench.check(clm_precond_update(bench.handle, made.get(), system.object.get()));
    };
    const auto whole = [&](const char *name, clm_precond_kind kind) {
        return Contender{name, Side::opencl, [&, kind] { solve(precond_of(system, kind)); }, error_of};
    };
    if (bench.wants(names[0]))
        bench.measure(names[0], 1, Unit::calls, {set_up});
    if (bench.wants(names[1]))
        bench.measure(names[1], 1, Unit::calls, {{"ours", Side::opencl, update, error_after}});
    if (bench.wants(names[2]))
        bench.measure(names[2], 1, Unit::calls,
                      {whole("ours", CLM_PRECOND_AMG), whole("Jacobi", CLM_PRECOND_JACOBI)});
    fprintf(stderr, "multigrid%s: %lld iterations\n", details.c_str(), static_cast<long long>(solve(made)));
}

const Suite multigrid("multigrid", [](Bench &bench) {
    // The last in 3-D has ten times the rows of the first.
    for (const int side : {93, 144, 200})
        measure_multigrid(bench, bench.is_gpu ? side : side / 4, 3);
    measure_multigrid(bench, bench.is_gpu ? 1732 : 200, 2);
});

const Suite suite("krylov", [](Bench &bench) {
    const int large = bench.is_gpu ? 200 : 80;
    measure_iterations(bench, "cg", CLM_METHOD_CG, 64, 2, 150);
    measure_iterations(bench, "cg", CLM_METHOD_CG, large, 3, bench.is_gpu ? 100 : 20);
    for (const clm_method method : {CLM_METHOD_BICGSTAB, CLM_METHOD_GMRES}) {
        const char *const name = method == CLM_METHOD_GMRES ? "gmres" : "bicgstab";
        measure_iterations(bench, name, method, 64, 2, 90);
        if (bench.is_gpu)
            measure_iterations(bench, name, method, 80, 3, 90);
        measure_iterations(bench, name, method, large, 3, bench.is_gpu ? 90 : 30);
    }
    measure_ic0(bench, large * 93 / 200);
});

} // namespace
