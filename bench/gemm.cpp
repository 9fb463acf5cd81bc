// gemm and its batched form, on large squares, on the shapes that people have, and on seeded random ones.

#include <cmath>
#include <random>

#include "gemm_case.hpp"

namespace {

// Sums of k random products err by about sqrt(k) roundings of their own size; this allows many times that.
double verify(const GemmCase &c, const Contender &contender) {
    const GemmShape &s = c.shape;
    c.c.reset(contender.side);
    contender.run();
    double error = 0;
    for (size_t index : sample_indices(c.c.count, s.k > 20000 ? 8 : 48)) {
        const size_t row = index % s.m, col = index / s.m % s.n, batch = index / s.m / s.n;
        std::complex<long double> sum = 0;
        double magnitude = 0;
        for (size_t p = 0; p < static_cast<size_t>(s.k); p++) {
            const Number a = c.a.initial(batch * s.m * s.k + (s.trans_a ? row * s.k + p : row + p * s.m));
            const Number b = c.b.initial(batch * s.n * s.k + (s.trans_b ? col + p * s.n : col * s.k + p));
            sum += a * b;
            magnitude += std::sqrt(std::norm(a) * std::norm(b));
        }
        const double sum_epsilon = type_epsilon(type_size(c.type) == 2 ? CLM_FLOAT : c.type);
        const double input_epsilon = s.allows_tf32 ? 0x1p-10 : 0;
        const double allowed = (16 * sum_epsilon + input_epsilon / 4) * magnitude +
                               2 * type_epsilon(c.type) * std::abs(Number(sum));
        error = worse(error, std::abs(c.c.read(contender.side, index) - Number(sum)) / allowed);
    }
    return error;
}

clm_status run_ours(const Bench &bench, const GemmCase &c) {
    const GemmShape &s = c.shape;
    const auto call = [&](auto function, auto one, auto... types) {
        return function(bench.handle, types..., CLM_COL_MAJOR, s.trans_a ? CLM_TRANS : CLM_NO_TRANS,
                        s.trans_b ? CLM_TRANS : CLM_NO_TRANS, s.m, s.n, s.k, one, c.a.buffer, 0, s.lda(),
                        s.a_size(), c.b.buffer, 0, s.ldb(), s.b_size(), decltype(one){}, c.c.buffer, 0, s.m,
                        s.c_size(), s.batch);
    };
    switch (c.type) {
    case CLM_FLOAT:
        return call(clm_sgemm_strided_batched, 1.0F);
    case CLM_DOUBLE:
        return call(clm_dgemm_strided_batched, 1.0);
    case CLM_COMPLEX_FLOAT:
        return call(clm_cgemm_strided_batched, clm_complex_float{1, 0});
    case CLM_COMPLEX_DOUBLE:
        return call(clm_zgemm_strided_batched, clm_complex_double{1, 0});
    default:
        return call(clm_gemm_mixed_strided_batched, 1.0F, c.type, c.type);
    }
}

void measure_gemm(Bench &bench, const char *group, clm_type type, const GemmShape &s) {
    const std::string name =
        format("gemm/%s/%c/%dx%dx%d:%c%c%s", group, type_letter(type), s.m, s.n, s.k, "NT"[s.trans_a],
               "NT"[s.trans_b], s.batch > 1 ? format("*%d", s.batch).c_str() : "");
    if (!bench.wants(name))
        return;
    const GemmCase c{type,
                     s,
                     {bench, type, s.a_size() * s.batch},
                     {bench, type, s.b_size() * s.batch},
                     {bench, type, s.c_size() * s.batch}};
    std::vector<Contender> contenders = {
        {"ours", Side::opencl, [&] { bench.check(run_ours(bench, c)); }, nullptr}};
    add_gemm_peers(bench, c, contenders);
    bench.check(clm_set_math_mode(bench.handle, s.allows_tf32 ? CLM_MATH_TF32 : CLM_MATH_DEFAULT));
    for (Contender &contender : contenders)
        contender.verify = [&](const Contender &which) { return verify(c, which); };
    bench.measure(name, (is_complex(type) ? 8.0 : 2.0) * s.m * s.n * s.k * s.batch, Unit::flops, contenders);
}

void large_squares(Bench &bench) {
    std::vector<clm_type> types = all_types(bench);
    types.insert(types.end(), {CLM_HALF, CLM_BFLOAT16});
    for (clm_type type : types)
        for (int n : {4096, 8192})
            for (int trans = 0; trans < 4; trans++)
                measure_gemm(bench, "large", type, {n, n, n, trans / 2 == 1, trans % 2 == 1});
}

const GemmShape common_shapes[] = {
    // squares
    {128, 128, 128},
    {256, 256, 256},
    {384, 384, 384},
    {512, 512, 512},
    {768, 768, 768},
    {1024, 1024, 1024},
    {1536, 1536, 1536},
    {2048, 2048, 2048},
    {6000, 6000, 6000},
    // odd
    {333, 333, 333},
    {1023, 1023, 1023},
    {2049, 2049, 2049, true, false},
    {4097, 4097, 4097},
    // thin
    {8192, 16, 8192},
    {16, 8192, 8192},
    {8192, 64, 4096, true, false},
    {64, 8192, 4096, false, true},
    {4096, 1, 4096},
    {1, 4096, 4096},
    {200000, 32, 32},
    // deep
    {128, 128, 262144},
    {32, 32, 1000000, true, false},
    {400, 400, 100000, false, true},
    {1024, 512, 16384},
    // flat
    {8192, 8192, 128},
    {4096, 4096, 16},
    {4096, 4096, 512, false, true}};

// Sizes are spread evenly in their logarithm.
std::vector<GemmShape> random_shapes(int count) {
    std::mt19937 generator(2026);
    const auto size = [&] {
        return static_cast<int>(32 * std::exp2(8 * std::ldexp(static_cast<double>(generator()), -32)));
    };
    std::vector<GemmShape> shapes;
    while (static_cast<int>(shapes.size()) < count)
        shapes.push_back({size(), size(), size(), generator() % 2 == 1, generator() % 2 == 1});
    return shapes;
}

void run_on_gpu(Bench &bench) {
    large_squares(bench);
    for (int trans = 0; trans < 4; trans++)
        measure_gemm(bench, "tf32", CLM_FLOAT, {4096, 4096, 4096, trans / 2 == 1, trans % 2 == 1, 1, true});
    bench.check(clm_set_math_mode(bench.handle, CLM_MATH_DEFAULT));
    for (int n : {512, 1024, 1536, 2048, 3000, 4000, 4097})
        measure_gemm(bench, "medium", CLM_HALF, {n, n, n});
    for (clm_type type : real_types(bench)) {
        for (const GemmShape &shape : common_shapes)
            measure_gemm(bench, "shapes", type, shape);
        for (const GemmShape &shape : random_shapes(12))
            measure_gemm(bench, "shapes", type, shape);
        for (int n : {8, 12, 16, 24, 32, 48, 64, 96, 128})
            measure_gemm(bench, "batched", type, {n, n, n, false, false, (20 << 20) / (n * n)});
    }
}

void run_on_cpu(Bench &bench) {
    for (clm_type type : all_types(bench))
        for (int n : {512, 1024, 1535, 2048, 4096})
            measure_gemm(bench, "cpu", type, {n, n, n});
}

const Suite suite("gemm", [](Bench &bench) { bench.is_gpu ? run_on_gpu(bench) : run_on_cpu(bench); });

} // namespace
