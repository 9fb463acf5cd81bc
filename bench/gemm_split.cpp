// CLM_MATH_SPLIT: its speed and its error beside the peers' sgemm, and its cost where it cannot help.

#include <cmath>
#include <cstdio>
#include <random>

#include "gemm_case.hpp"

namespace {

std::vector<float> random_floats(size_t count, float least, unsigned seed) {
    std::mt19937 generator(seed);
    std::uniform_real_distribution<double> uniform(least, 1);
    std::vector<float> values(count);
    for (float &value : values)
        value = static_cast<float>(uniform(generator));
    return values;
}

Contender ours_in(const Bench &bench, const GemmCase &c, const char *name, clm_math_mode mode) {
    const auto run = [&bench, &c, mode] {
        bench.check(clm_set_math_mode(bench.handle, mode));
        run_our_gemm(bench, c);
        bench.check(clm_set_math_mode(bench.handle, CLM_MATH_DEFAULT));
    };
    return {name, Side::opencl, run, [&c](const Contender &self) { return verify_gemm(c, self); }};
}

// With one entry out of range, the guard sends the product to the plain kernel.
void measure_against_plain(Bench &bench, const char *group, const GemmShape &s, bool is_guarded) {
    const std::string name = gemm_case_name(group, CLM_FLOAT, s);
    if (!bench.wants(name))
        return;
    std::vector<float> a = random_floats(is_guarded ? s.a_size() : 1, -1, 1);
    a.back() = 0x1p110F;
    const GemmCase c{CLM_FLOAT,
                     s,
                     is_guarded ? Array(bench, CLM_FLOAT, a.size(), a.data())
                                : Array(bench, CLM_FLOAT, s.a_size()),
                     {bench, CLM_FLOAT, s.b_size()},
                     {bench, CLM_FLOAT, s.c_size()}};
    bench.measure(name, 2.0 * s.m * s.n * s.k, Unit::flops,
                  {ours_in(bench, c, "ours", CLM_MATH_SPLIT), ours_in(bench, c, "plain", CLM_MATH_DEFAULT)});
}

// Prints the root-mean-square error of each contender, relative to that of the results.
void report_errors(Bench &bench, int k, bool is_signed) {
    const GemmShape s = {2560, 2560, k};
    const std::string name =
        gemm_case_name(is_signed ? "split-error/signed" : "split-error/positive", CLM_FLOAT, s);
    if (!bench.wants(name))
        return;
    const GemmCase c{CLM_FLOAT,
                     s,
                     {bench, CLM_FLOAT, s.a_size(), random_floats(s.a_size(), is_signed ? -1 : 0, 1).data()},
                     {bench, CLM_FLOAT, s.b_size(), random_floats(s.b_size(), is_signed ? -1 : 0, 2).data()},
                     {bench, CLM_FLOAT, s.c_size()}};
    std::vector<Contender> contenders = {ours_in(bench, c, "ours", CLM_MATH_SPLIT),
                                         ours_in(bench, c, "plain", CLM_MATH_DEFAULT)};
    add_gemm_peers(bench, c, contenders);
    std::vector<std::pair<size_t, double>> expected;
    for (size_t index : sample_indices(c.c.count, 300))
        expected.emplace_back(index, gemm_reference(c, index).first.real());
    printf("%s:", name.c_str());
    for (const Contender &contender : contenders) {
        c.c.poison(contender.side);
        contender.run();
        double errors = 0, results = 0;
        for (const auto &[index, value] : expected) {
            errors += std::norm(c.c.read(contender.side, index) - value);
            results += value * value;
        }
        printf("  %s %.2e", contender.name.c_str(), std::sqrt(errors / results));
    }
    printf("\n");
}

const Suite suite("gemm-split", [](Bench &bench) {
    if (!bench.is_gpu)
        return;
    for (int n : {2048, 3001, 4096, 8192})
        for (int trans = 0; trans < 4; trans += 3)
            measure_gemm(bench, "split", CLM_FLOAT,
                         {n, n, n, trans / 2 == 1, trans % 2 == 1, 1, CLM_MATH_SPLIT});
    measure_gemm(bench, "split", CLM_FLOAT, {2048, 2048, 1024, true, false, 16, CLM_MATH_SPLIT});
    measure_gemm(bench, "split", CLM_COMPLEX_FLOAT, {4096, 4096, 4096, false, false, 1, CLM_MATH_SPLIT});
    for (const GemmShape &shape : assorted_shapes())
        measure_against_plain(bench, "split-shapes", shape, false);
    for (const GemmShape &shape :
         {GemmShape{2048, 2048, 2048}, {4096, 4096, 4096}, {8192, 8192, 256}, {8192, 1024, 4096}})
        measure_against_plain(bench, "split-guarded", shape, true);
    for (int k : {2048, 8192, 65536})
        for (bool is_signed : {true, false})
            report_errors(bench, k, is_signed);
});

} // namespace
