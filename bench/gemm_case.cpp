// Running, verifying and measuring one gemm.

#include "gemm_case.hpp"

#include <cmath>
#include <random>

std::pair<Number, double> gemm_reference(const GemmCase &c, size_t index) {
    const GemmShape &s = c.shape;
    const size_t row = index % s.m, col = index / s.m % s.n, batch = index / s.m / s.n;
    std::complex<long double> sum = 0;
    double magnitude = 0;
    for (size_t p = 0; p < static_cast<size_t>(s.k); p++) {
        const Number a = c.a.initial(batch * s.m * s.k + (s.trans_a ? row * s.k + p : row + p * s.m));
        const Number b = c.b.initial(batch * s.n * s.k + (s.trans_b ? col + p * s.n : col * s.k + p));
        sum += a * b;
        magnitude += std::sqrt(std::norm(a) * std::norm(b));
    }
    return {Number(sum), magnitude};
}

// Sums of k random products err by about sqrt(k) roundings of their own size; this allows many times that.
double verify_gemm(const GemmCase &c, const Contender &contender) {
    const GemmShape &s = c.shape;
    c.c.reset(contender.side);
    contender.run();
    double error = 0;
    for (size_t index : sample_indices(c.c.count, s.k > 20000 ? 8 : 48)) {
        const auto [sum, magnitude] = gemm_reference(c, index);
        const double sum_epsilon = type_epsilon(type_size(c.type) == 2 ? CLM_FLOAT : c.type);
        const double input_epsilon = s.math == CLM_MATH_TF32 ? 0x1p-10 : 0;
        const double allowed =
            (16 * sum_epsilon + input_epsilon / 4) * magnitude + 2 * type_epsilon(c.type) * std::abs(sum);
        error = worse(error, std::abs(c.c.read(contender.side, index) - sum) / allowed);
    }
    return error;
}

static clm_status call_ours(const Bench &bench, const GemmCase &c) {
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

void run_our_gemm(const Bench &bench, const GemmCase &c) {
    bench.check(call_ours(bench, c));
}

std::string gemm_case_name(const char *group, clm_type type, const GemmShape &s) {
    return format("gemm/%s/%c/%dx%dx%d:%c%c%s", group, type_letter(type), s.m, s.n, s.k, "NT"[s.trans_a],
                  "NT"[s.trans_b], s.batch > 1 ? format("*%d", s.batch).c_str() : "");
}

void measure_gemm(Bench &bench, const char *group, clm_type type, const GemmShape &s) {
    const std::string name = gemm_case_name(group, type, s);
    if (!bench.wants(name))
        return;
    const GemmCase c{type,
                     s,
                     {bench, type, s.a_size() * s.batch},
                     {bench, type, s.b_size() * s.batch},
                     {bench, type, s.c_size() * s.batch}};
    std::vector<Contender> contenders = {{"ours", Side::opencl, [&] { run_our_gemm(bench, c); }, nullptr}};
    add_gemm_peers(bench, c, contenders);
    bench.check(clm_set_math_mode(bench.handle, s.math));
    for (Contender &contender : contenders)
        contender.verify = [&](const Contender &which) { return verify_gemm(c, which); };
    bench.measure(name, (is_complex(type) ? 8.0 : 2.0) * s.m * s.n * s.k * s.batch, Unit::flops, contenders);
    bench.check(clm_set_math_mode(bench.handle, CLM_MATH_DEFAULT));
}

std::vector<GemmShape> random_shapes(int count, unsigned seed) {
    std::mt19937 generator(seed);
    const auto size = [&] {
        return static_cast<int>(32 * std::exp2(8 * std::ldexp(static_cast<double>(generator()), -32)));
    };
    std::vector<GemmShape> shapes;
    while (static_cast<int>(shapes.size()) < count)
        shapes.push_back({size(), size(), size(), generator() % 2 == 1, generator() % 2 == 1});
    return shapes;
}
