// clm_matmul on the layers of neural networks: with a bias and GELU, with quantised weights, and for few
// tokens. The weights have a row for each output. Those of the last two groups are larger than any cache.

#include <cmath>
#include <cstring>
#include <memory>

#include "gemm_case.hpp"

#ifdef HAVE_CUDA
#include <cublasLt.h>
#endif

namespace {

void run_ours(const Bench &bench, const GemmCase &c, clm_type weight_type, cl_mem weights,
              const clm_matmul_desc *desc) {
    const GemmShape &s = c.shape;
    const clm_operand a{weight_type, weights, 0, s.k, CLM_TRANS, {}, {}},
        b{c.type, c.b.buffer, 0, s.k, CLM_NO_TRANS, {}, {}},
        result{c.type, c.c.buffer, 0, s.m, CLM_NO_TRANS, {}, {}};
    bench.check(clm_matmul(bench.handle, CLM_COL_MAJOR, s.m, s.n, s.k, 1, &a, &b, 0, &result, desc));
}

GemmCase layer_of(const Bench &bench, clm_type type, const GemmShape &s) {
    return {type, s, {bench, type, s.a_size()}, {bench, type, s.b_size()}, {bench, type, s.c_size()}};
}

double operations_of(const GemmShape &s) {
    return 2.0 * s.m * s.n * s.k;
}

Contender verified(Contender contender, const GemmCase &c) {
    contender.verify = [&c](const Contender &which) { return verify_gemm(c, which); };
    return contender;
}

// cuBLASLt's GELU is the form with tanh, which it computes roughly.
double verify_fused(const GemmCase &c, const Array &bias, const Contender &contender) {
    c.c.poison(contender.side);
    contender.run();
    double error = 0;
    for (size_t index : sample_indices(c.c.count, 48)) {
        const auto [sum, magnitude] = gemm_reference(c, index);
        const double x = (sum + bias.initial(index % c.shape.m)).real();
        const double wanted = x * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))) / 2;
        const double allowed =
            16 * type_epsilon(CLM_FLOAT) * magnitude + 4 * type_epsilon(c.type) * std::abs(x);
        error = worse(error, std::abs(c.c.read(contender.side, index) - wanted) / allowed);
    }
    return error;
}

#ifdef HAVE_CUDA
// A fused product, and the kernels that cuBLASLt proposes for it.
class FusedPeer {
  public:
    FusedPeer(const Bench &owner, const GemmCase &given, const Array &bias)
        : bench(owner), c(given), space(owner, CLM_FLOAT, space_bytes / 4) {
        const GemmShape &s = c.shape;
        const cublasOperation_t trans = CUBLAS_OP_T;
        const cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_GELU_BIAS;
        const void *bias_data = bias.on(Side::cuda);
        cublasLtMatmulPreference_t preference = nullptr;
        require_success(
            cublasLtMatmulDescCreate(&desc, CUBLAS_COMPUTE_32F, CUDA_R_32F) ||
                cublasLtMatmulDescSetAttribute(desc, CUBLASLT_MATMUL_DESC_TRANSA, &trans, sizeof trans) ||
                cublasLtMatmulDescSetAttribute(desc, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue,
                                               sizeof epilogue) ||
                cublasLtMatmulDescSetAttribute(desc, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias_data,
                                               sizeof bias_data) ||
                cublasLtMatrixLayoutCreate(&layouts[0], CUDA_R_16F, s.k, s.m, s.k) ||
                cublasLtMatrixLayoutCreate(&layouts[1], CUDA_R_16F, s.k, s.n, s.k) ||
                cublasLtMatrixLayoutCreate(&layouts[2], CUDA_R_16F, s.m, s.n, s.m) ||
                cublasLtMatmulPreferenceCreate(&preference) ||
                cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                                     &space_bytes, sizeof space_bytes),
            "describing a product to cuBLASLt");
        if (cublasLtMatmulAlgoGetHeuristic(handle(), desc, layouts[0], layouts[1], layouts[2], layouts[2],
                                           preference, most, kernels, &count))
            count = 0;
        cublasLtMatmulPreferenceDestroy(preference);
    }
    FusedPeer(const FusedPeer &) = delete;
    FusedPeer &operator=(const FusedPeer &) = delete;
    ~FusedPeer() {
        for (cublasLtMatrixLayout_t layout : layouts)
            cublasLtMatrixLayoutDestroy(layout);
        cublasLtMatmulDescDestroy(desc);
    }

    void run(int kernel) const {
        const float one = 1, zero = 0;
        void *result = c.c.on(Side::cuda);
        require_success(cublasLtMatmul(handle(), desc, &one, c.a.on(Side::cuda), layouts[0],
                                       c.b.on(Side::cuda), layouts[1], &zero, result, layouts[2], result,
                                       layouts[2], &kernels[kernel].algo, space.on(Side::cuda), space_bytes,
                                       nullptr),
                        "cublasLtMatmul");
    }

    int count = 0;

  private:
    static constexpr int most = 6;
    static constexpr size_t space_bytes = 32 << 20;

    // A handle of cuBLAS holds one of cuBLASLt.
    cublasLtHandle_t handle() const { return reinterpret_cast<cublasLtHandle_t>(bench.cublas); }

    const Bench &bench;
    const GemmCase &c;
    const Array space;
    cublasLtMatmulDesc_t desc = nullptr;
    cublasLtMatrixLayout_t layouts[3] = {};
    cublasLtMatmulHeuristicResult_t kernels[most] = {};
};
#endif

void measure_fused(Bench &bench, const GemmShape &s) {
    const std::string name = format("matmul/fused/h/%dx%dx%d", s.m, s.n, s.k);
    if (!bench.wants(name))
        return;
    const GemmCase c = layer_of(bench, CLM_HALF, s);
    const Array bias(bench, CLM_HALF, s.m);
    const clm_matmul_desc desc{{}, {CLM_HALF, bias.buffer, 0, 0, CLM_NO_TRANS, {}, {}}, 1, CLM_GELU_TANH, {}};
    const auto verify = [&](const Contender &which) { return verify_fused(c, bias, which); };
    std::vector<Contender> contenders = {
        {"ours", Side::opencl, [&] { run_ours(bench, c, c.type, c.a.buffer, &desc); }, verify},
        verified({"our-plain-gemm", Side::opencl, [&] { run_our_gemm(bench, c); }, nullptr}, c)};
#ifdef HAVE_CUDA
    const auto peer = bench.use_cuda ? std::make_unique<FusedPeer>(bench, c, bias) : nullptr;
    for (int i = 0; peer && i < peer->count; i++)
        contenders.push_back({format("cuBLASLt:%d", i), Side::cuda, [&, i] { peer->run(i); }, verify});
#endif
    bench.measure(name, operations_of(s), Unit::flops, contenders);
}

struct Format {
    const char *name;
    clm_type type;
    size_t length, halves; // of a block
    size_t first_scale, scales;
};

const Format formats[] = {{"q4_0", CLM_Q4_0, 32, 9, 0, 1},
                          {"q4_k", CLM_Q4_K, 256, 72, 0, 2},
                          {"q8_0", CLM_Q8_0, 32, 17, 0, 1},
                          {"q6_k", CLM_Q6_K, 256, 105, 104, 1}};

// The weights repeat after this many rows.
const size_t distinct_rows = 61;

// Random bits, with scales near 2^-9.
std::vector<uint16_t> random_blocks(const Format &f, size_t weights) {
    const std::vector<size_t> bits = sample_indices(1 << 16, weights / f.length * f.halves);
    std::vector<uint16_t> halves(bits.begin(), bits.end());
    for (size_t i = 0; i < halves.size(); i++)
        if (i % f.halves - f.first_scale < f.scales)
            halves[i] = (halves[i] & 0x83ff) | 0x1800;
    return halves;
}

// The reference takes the weights from clm_convert, which the tests compare with ggml.
double verify_quantised(const GemmCase &c, const std::vector<float> &weights, const Contender &contender) {
    const GemmShape &s = c.shape;
    c.c.poison(contender.side);
    contender.run();
    double error = 0;
    for (size_t index : sample_indices(c.c.count, 48)) {
        double sum = 0, squares = 0;
        for (size_t p = 0; p < static_cast<size_t>(s.k); p++) {
            const double term =
                weights[index % s.m % distinct_rows * s.k + p] * c.b.initial(index / s.m * s.k + p).real();
            sum += term;
            squares += term * term;
        }
        const double allowed = (8 * type_epsilon(c.type) + 1e-5) * (std::sqrt(squares) + std::abs(sum));
        error = worse(error, std::abs(c.c.read(contender.side, index) - sum) / allowed);
    }
    return error;
}

// On a GPU the peers multiply halves. On a CPU the peer is our own sgemv, for one token.
void add_dense_peers(Bench &bench, const GemmCase &c, std::vector<Contender> &contenders) {
    const GemmShape &s = c.shape;
    std::vector<Contender> peers;
    if (bench.is_gpu)
        add_gemm_peers(bench, c, peers);
    else
        peers.push_back({"our-sgemv", Side::opencl,
                         [&] {
                             bench.check(clm_sgemv(bench.handle, CLM_COL_MAJOR, CLM_TRANS, s.k, s.m, 1,
                                                   c.a.buffer, 0, s.k, c.b.buffer, 0, 1, 0, c.c.buffer, 0,
                                                   1));
                         },
                         nullptr});
    for (const Contender &peer : peers)
        contenders.push_back(verified(peer, c));
}

void measure_quantised(Bench &bench, const Format &f, clm_type type, const GemmShape &s) {
    const char *group = bench.is_gpu && type == CLM_FLOAT ? "float"
                        : s.n == 1                        ? "one"
                        : s.n <= 16                       ? "few"
                        : s.n < 512                       ? "some"
                                                          : "many";
    const std::string name = format("matmul/%s-%s/%dx%dx%d", f.name, group, s.m, s.n, s.k);
    if (!bench.wants(name))
        return;
    const GemmCase dense = bench.is_gpu ? layer_of(bench, CLM_HALF, s)
                                        : layer_of(bench, CLM_FLOAT, {s.m, 1, s.k, true}),
                   c{type, s, {bench, type, 1}, {bench, type, s.b_size()}, {bench, type, s.c_size()}};
    std::vector<float> weights(distinct_rows * s.k);
    const std::vector<uint16_t> pattern = random_blocks(f, weights.size());
    const Array blocks(bench, CLM_HALF, s.a_size() / f.length * f.halves, pattern.data(), pattern.size()),
        decoded(bench, CLM_FLOAT, weights.size());
    bench.check(clm_convert(bench.handle, f.type, CLM_FLOAT, CLM_COL_MAJOR, s.k, distinct_rows, blocks.buffer,
                            0, s.k, decoded.buffer, 0, s.k));
    decoded.read(Side::opencl, 0, weights.size(), weights.data());
    std::vector<Contender> contenders = {
        {"ours", Side::opencl, [&] { run_ours(bench, c, f.type, blocks.buffer, nullptr); },
         [&](const Contender &which) { return verify_quantised(c, weights, which); }}};
    add_dense_peers(bench, dense, contenders);
    bench.measure(name, operations_of(s), Unit::flops, contenders);
}

// Plain gemm beside one token of the same type, or on a CPU beside sgemv. The unit is the time of a call.
void measure_tokens(Bench &bench, clm_type type, const GemmShape &s) {
    const std::string name =
        format("matmul/tokens/%c/%dx%dx%d:%c", type_letter(type), s.m, s.n, s.k, "NT"[s.trans_a]);
    if (!bench.wants(name))
        return;
    GemmShape single = s;
    single.n = 1;
    single.trans_a |= !bench.is_gpu;
    const GemmCase c = layer_of(bench, type, s),
                   one = layer_of(bench, bench.is_gpu ? type : CLM_FLOAT, single);
    std::vector<Contender> contenders = {
        verified({"ours", Side::opencl, [&] { run_our_gemm(bench, c); }, nullptr}, c)};
    if (bench.is_gpu)
        contenders.push_back(
            verified({"our-one-token", Side::opencl, [&] { run_our_gemm(bench, one); }, nullptr}, one));
    add_dense_peers(bench, bench.is_gpu ? c : one, contenders);
    bench.measure(name, 1, Unit::calls, contenders);
}

void run(Bench &bench) {
    const std::vector<GemmShape> large =
        bench.is_gpu ? std::vector<GemmShape>{{131072, 1, 4096, true}, {28672, 1, 8192, true}}
                     : std::vector<GemmShape>{{16384, 1, 4096, true}};
    for (const GemmShape &shape :
         bench.is_gpu ? layer_shapes() : std::vector<GemmShape>{{3072, 128, 768, true}})
        measure_fused(bench, shape);
    for (const Format &f : formats)
        for (GemmShape shape : large)
            for (int tokens : bench.is_gpu ? std::vector{1, 2, 4, 8, 16, 64, 512, 4096} : std::vector{1, 8}) {
                shape.n = tokens;
                measure_quantised(bench, f, bench.is_gpu ? CLM_HALF : CLM_FLOAT, shape);
                if (bench.is_gpu && tokens == 1)
                    measure_quantised(bench, f, CLM_FLOAT, shape);
            }
    std::vector<clm_type> types = all_types(bench);
    types.push_back(CLM_HALF);
    for (clm_type type : types)
        for (int tokens : {1, 2, 8})
            for (bool along_k : {true, false})
                measure_tokens(bench, type, {16384, tokens, 4096, along_k});
}

const Suite suite("matmul", run);

} // namespace
