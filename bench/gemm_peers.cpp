// The peers' gemm.

#include <array>

#include "gemm_case.hpp"

#ifdef HAVE_CLBLAST
#include <clblast.h>
#endif
#ifdef HAVE_OPENBLAS
#include <cblas.h>
#endif

namespace {

#ifdef HAVE_CUDA
// Sums are in float for the 16-bit types, as ours are, and float uses TF32 only when ours may.
void run_cublas(const Bench &bench, const GemmCase &c) {
    static const cudaDataType types[] = {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F,
                                         CUDA_C_64F, CUDA_R_16F, CUDA_R_16BF};
    static const float float_one[2] = {1, 0};
    static const double double_one[2] = {1, 0}, zero[2] = {0, 0};
    const GemmShape &s = c.shape;
    const cudaDataType type = types[c.type - CLM_FLOAT];
    const bool is_double = c.type == CLM_DOUBLE || c.type == CLM_COMPLEX_DOUBLE;
    const void *one = is_double ? static_cast<const void *>(double_one) : float_one;
    const cublasComputeType_t sums = is_double                 ? CUBLAS_COMPUTE_64F
                                     : s.math == CLM_MATH_TF32 ? CUBLAS_COMPUTE_32F_FAST_TF32
                                                               : CUBLAS_COMPUTE_32F;
    const cublasOperation_t op_a = s.trans_a ? CUBLAS_OP_T : CUBLAS_OP_N,
                            op_b = s.trans_b ? CUBLAS_OP_T : CUBLAS_OP_N;
    const void *a = c.a.on(Side::cuda), *b = c.b.on(Side::cuda);
    const auto stride = [](size_t size) { return static_cast<long long>(size); };
    require_success(
        s.batch == 1 ? cublasGemmEx(bench.cublas, op_a, op_b, s.m, s.n, s.k, one, a, type, s.lda(), b, type,
                                    s.ldb(), zero, c.c.on(Side::cuda), type, s.m, sums, CUBLAS_GEMM_DEFAULT)
                     : cublasGemmStridedBatchedEx(bench.cublas, op_a, op_b, s.m, s.n, s.k, one, a, type,
                                                  s.lda(), stride(s.a_size()), b, type, s.ldb(),
                                                  stride(s.b_size()), zero, c.c.on(Side::cuda), type, s.m,
                                                  stride(s.c_size()), s.batch, sums, CUBLAS_GEMM_DEFAULT),
        "cuBLAS's gemm");
}
#endif

#ifdef HAVE_OPENBLAS
void run_openblas(const GemmCase &c) {
    const GemmShape &s = c.shape;
    const auto call = [&](auto function, auto element, auto one, auto zero) {
        using T = decltype(element);
        function(CblasColMajor, s.trans_a ? CblasTrans : CblasNoTrans, s.trans_b ? CblasTrans : CblasNoTrans,
                 s.m, s.n, s.k, one, c.a.on<T>(Side::host), s.lda(), c.b.on<T>(Side::host), s.ldb(), zero,
                 c.c.on<T>(Side::host), s.m);
    };
    static const float float_one[2] = {1, 0};
    static const double double_one[2] = {1, 0}, zero[2] = {0, 0};
    if (c.type == CLM_FLOAT)
        call(cblas_sgemm, float{}, 1.0F, 0.0F);
    else if (c.type == CLM_DOUBLE)
        call(cblas_dgemm, double{}, 1.0, 0.0);
    else if (c.type == CLM_COMPLEX_FLOAT)
        call(cblas_cgemm, float{}, float_one, zero);
    else
        call(cblas_zgemm, double{}, double_one, zero);
}
#endif

#ifdef HAVE_CLBLAST
using Parameters = std::unordered_map<std::string, size_t>;

// The best NVIDIA parameter sets in CLBlast's own database, as measured on an H100.
Parameters tuned_parameters(clm_type type) {
    static const std::array names = {"GEMMK", "KREG", "KWG", "KWI", "MDIMA", "MDIMC", "MWG", "NDIMB",
                                     "NDIMC", "NWG",  "SA",  "SB",  "STRM",  "STRN",  "VWM", "VWN"};
    static const size_t for_float[] = {0, 1, 32, 2, 8, 8, 64, 32, 16, 128, 1, 1, 1, 1, 2, 2};
    static const size_t for_double[] = {0, 1, 32, 2, 8, 8, 32, 8, 8, 64, 0, 0, 0, 0, 2, 4};
    Parameters parameters;
    for (size_t i = 0; i < names.size(); i++)
        parameters[names[i]] = (type == CLM_FLOAT ? for_float : for_double)[i];
    return parameters;
}

// CLBlast keeps a program for each parameter set, so changing back and forth builds nothing.
void choose_parameters(const Bench &bench, clm_type type, bool tuned) {
    static Parameters defaults[2];
    static bool is_tuned[2];
    const int which = type == CLM_DOUBLE;
    const auto precision = which ? clblast::Precision::kDouble : clblast::Precision::kSingle;
    if (is_tuned[which] == tuned)
        return;
    if (defaults[which].empty())
        require_success(static_cast<int>(clblast::RetrieveParameters(clm_device(bench.handle), "Xgemm",
                                                                     precision, defaults[which])),
                        "RetrieveParameters");
    require_success(
        static_cast<int>(clblast::OverrideParameters(clm_device(bench.handle), "Xgemm", precision,
                                                     tuned ? tuned_parameters(type) : defaults[which])),
        "OverrideParameters");
    is_tuned[which] = tuned;
}

template <class T> void run_clblast(Bench &bench, const GemmCase &c) {
    using clblast::Transpose;
    const GemmShape &s = c.shape;
    const Transpose trans_a = s.trans_a ? Transpose::kYes : Transpose::kNo,
                    trans_b = s.trans_b ? Transpose::kYes : Transpose::kNo;
    const auto layout = clblast::Layout::kColMajor;
    const clblast::StatusCode status =
        s.batch == 1
            ? clblast::Gemm<T>(layout, trans_a, trans_b, s.m, s.n, s.k, T(1), c.a.buffer, 0, s.lda(),
                               c.b.buffer, 0, s.ldb(), T(0), c.c.buffer, 0, s.m, &bench.queue)
            : clblast::GemmStridedBatched<T>(layout, trans_a, trans_b, s.m, s.n, s.k, T(1), c.a.buffer, 0,
                                             s.lda(), s.a_size(), c.b.buffer, 0, s.ldb(), s.b_size(), T(0),
                                             c.c.buffer, 0, s.m, s.c_size(), s.batch, &bench.queue);
    require_success(static_cast<int>(status), "CLBlast's gemm");
}

void add_clblast(Bench &bench, const GemmCase &c, std::vector<Contender> &contenders) {
    if (is_complex(c.type)) {
        const auto run = c.type == CLM_COMPLEX_FLOAT ? run_clblast<std::complex<float>>
                                                     : run_clblast<std::complex<double>>;
        contenders.push_back({"CLBlast", Side::opencl, [&, run] { run(bench, c); }, nullptr});
        return;
    }
    for (bool tuned : {false, true})
        if (!tuned || bench.is_gpu)
            contenders.push_back({tuned ? "CLBlast:tuned" : "CLBlast:default", Side::opencl,
                                  [&, tuned] {
                                      choose_parameters(bench, c.type, tuned);
                                      c.type == CLM_FLOAT ? run_clblast<float>(bench, c)
                                                          : run_clblast<double>(bench, c);
                                  },
                                  nullptr});
}
#endif

} // namespace

#ifdef HAVE_CLBLAST
void tune_clblast(const Bench &bench, clm_type type, bool tuned) {
    choose_parameters(bench, type, tuned);
}
#endif

void add_gemm_peers([[maybe_unused]] Bench &bench, [[maybe_unused]] const GemmCase &c,
                    [[maybe_unused]] std::vector<Contender> &contenders) {
#ifdef HAVE_CUDA
    if (bench.use_cuda)
        contenders.push_back({"cuBLAS", Side::cuda, [&] { run_cublas(bench, c); }, nullptr});
#endif
#ifdef HAVE_OPENBLAS
    if (bench.use_openblas)
        contenders.push_back({"OpenBLAS", Side::host, [&] { run_openblas(c); }, nullptr});
#endif
#ifdef HAVE_CLBLAST
    // On a CPU it needs minutes for the larger sizes.
    if (bench.use_clblast && type_size(c.type) > 2 && (bench.is_gpu || c.shape.m <= 1024))
        add_clblast(bench, c, contenders);
#endif
}
