// Batched gemv and trsm against cuBLAS, and gtsv against cuSPARSE's routines that pivot. On a GPU every batch
// is larger than the cache.

#include <algorithm>
#include <cstring>
#include <memory>

#include "array.hpp"

#ifdef HAVE_CUDA
#include <cusparse.h>
#endif

namespace {

// A type's numbers as we, the host and CUDA spell them, and its routines.
template <clm_type type> struct Routines;

#ifdef HAVE_CUDA
#define PEERS(L, CudaNumber)                                                                                 \
    using Theirs = CudaNumber;                                                                               \
    static constexpr auto cublas_gemv = cublas##L##gemvStridedBatched;                                       \
    static constexpr auto cublas_trsm = cublas##L##trsmBatched;                                              \
    static constexpr auto cusparse_batch = cusparse##L##gtsvInterleavedBatch;                                \
    static constexpr auto cusparse_batch_room = cusparse##L##gtsvInterleavedBatch_bufferSizeExt;             \
    static constexpr auto cusparse_one = cusparse##L##gtsv2;                                                 \
    static constexpr auto cusparse_one_room = cusparse##L##gtsv2_bufferSizeExt;
#else
#define PEERS(L, CudaNumber)
#endif
#define ROUTINES(type, l, L, OurNumber, CudaNumber)                                                          \
    template <> struct Routines<type> {                                                                      \
        using Ours = OurNumber;                                                                              \
        static constexpr auto gemv = clm_##l##gemv_strided_batched;                                          \
        static constexpr auto trsm = clm_##l##trsm_strided_batched;                                          \
        static constexpr auto gtsv = clm_##l##gtsv_strided_batched;                                          \
        PEERS(L, CudaNumber)                                                                                 \
    }
ROUTINES(CLM_FLOAT, s, S, float, float);
ROUTINES(CLM_DOUBLE, d, D, double, double);
ROUTINES(CLM_COMPLEX_FLOAT, c, C, clm_complex_float, cuComplex);
ROUTINES(CLM_COMPLEX_DOUBLE, z, Z, clm_complex_double, cuDoubleComplex);

template <class T, clm_type type> T number(int value) {
    T result;
    const std::complex<std::conditional_t<type == CLM_FLOAT || type == CLM_COMPLEX_FLOAT, float, double>>
        parts = value;
    memcpy(&result, &parts, sizeof result);
    return result;
}

size_t batch_size(const Bench &bench, clm_type type, size_t elements_each) {
    return (size_t{bench.is_gpu ? 256U : 8U} << 20) / (elements_each * type_size(type));
}

// How far a sum is from zero, as a fraction of so many roundings of its terms.
class Residual {
  public:
    void add(Number term) {
        sum += term;
        size += std::abs(term);
    }
    double error(clm_type type, double roundings, double least_size = 0) const {
        return std::abs(sum) / (roundings * type_epsilon(type) * std::max(size, least_size));
    }

  private:
    Number sum = 0;
    double size = 0;
};

// `error` judges what one call leaves, and `prepare` restores what it has used up.
Contender contender(const char *name, Side side, const std::function<void()> &run,
                    const std::function<double(Side)> &error,
                    const std::function<void()> &prepare = nullptr) {
    const auto verify = [=](const Contender &) {
        if (prepare)
            prepare();
        run();
        return error(side);
    };
    return {name, side, run, verify, prepare};
}

template <clm_type type> void measure_gemv(Bench &bench, int n, bool is_transposed) {
    using R = Routines<type>;
    const std::string name = format("batched/gemv/%c %c %d", type_letter(type), is_transposed ? 'T' : 'N', n);
    if (!bench.wants(name))
        return;
    const size_t order = n, square = order * order, each = square + 2 * order,
                 count = batch_size(bench, type, each);
    const Array a(bench, type, square * count), x(bench, type, order * count), y(bench, type, order * count);
    const auto error = [&](Side side) {
        double worst = 0;
        for (size_t at : sample_indices(y.count, 16)) {
            const size_t matrix = at / order, row = at % order;
            Residual residual;
            for (size_t k = 0; k < order; k++)
                residual.add(
                    a.initial(matrix * square + (is_transposed ? row * order + k : k * order + row)) *
                    x.initial(matrix * order + k));
            residual.add(-y.read(side, at));
            worst = worse(worst, residual.error(type, n + 4));
        }
        return worst;
    };
    const auto ours = [&] {
        bench.check(R::gemv(bench.handle, CLM_COL_MAJOR, is_transposed ? CLM_TRANS : CLM_NO_TRANS, n, n,
                            number<typename R::Ours, type>(1), a.buffer, 0, n, static_cast<clm_int>(square),
                            x.buffer, 0, 1, n, number<typename R::Ours, type>(0), y.buffer, 0, 1, n,
                            static_cast<clm_int>(count)));
    };
    std::vector<Contender> contenders{contender("ours", Side::opencl, ours, error)};
#ifdef HAVE_CUDA
    using T = typename R::Theirs;
    const T one = number<T, type>(1), zero = number<T, type>(0);
    const auto theirs = [&] {
        require_success(R::cublas_gemv(bench.cublas, is_transposed ? CUBLAS_OP_T : CUBLAS_OP_N, n, n, &one,
                                       a.on<T>(Side::cuda), n, static_cast<long long>(square),
                                       x.on<T>(Side::cuda), 1, n, &zero, y.on<T>(Side::cuda), 1, n,
                                       static_cast<int>(count)),
                        "gemvStridedBatched");
    };
    if (bench.use_cuda)
        contenders.push_back(contender("cuBLAS", Side::cuda, theirs, error));
#endif
    bench.measure(name, static_cast<double>(each * count * type_size(type)), Unit::bytes, contenders);
}

#ifdef HAVE_CUDA
// cuBLAS takes an array of pointers.
Array pointers_to(const Bench &bench, const Array &matrices, size_t count) {
    std::vector<char *> pointers(count);
    for (size_t i = 0; i < count && bench.use_cuda; i++)
        pointers[i] = matrices.on<char>(Side::cuda) + i * (matrices.count / count) * type_size(matrices.type);
    return {bench, CLM_DOUBLE, count, pointers.data()};
}
#endif

// Substitution has a small residual even for a random triangle. Beyond order 32, its solution could overflow
// if the diagonal were not a unit one.
template <clm_type type> void measure_trsm(Bench &bench, int n, int sides) {
    using R = Routines<type>;
    const std::string name = format("batched/trsm/%c %d x %d", type_letter(type), n, sides);
    if (!bench.wants(name))
        return;
    const bool is_unit = n > 32;
    const size_t order = n, square = order * order, block = order * sides,
                 count = batch_size(bench, type, square + block);
    const Array a(bench, type, square * count), b(bench, type, block * count);
    const auto error = [&](Side side) {
        double worst = 0;
        for (size_t at : sample_indices(b.count, 4)) {
            const size_t row = at % order;
            Residual residual;
            for (size_t k = 0; k <= row; k++)
                residual.add((k == row && is_unit ? 1 : a.initial(at / block * square + k * order + row)) *
                             b.read(side, at - row + k));
            residual.add(-b.initial(at));
            worst = worse(worst, residual.error(type, n + 8));
        }
        return worst;
    };
    const auto ours = [&] {
        bench.check(R::trsm(bench.handle, CLM_COL_MAJOR, CLM_LEFT, CLM_LOWER, CLM_NO_TRANS,
                            is_unit ? CLM_UNIT : CLM_NON_UNIT, n, sides, number<typename R::Ours, type>(1),
                            a.buffer, 0, n, static_cast<clm_int>(square), b.buffer, 0, n,
                            static_cast<clm_int>(block), static_cast<clm_int>(count)));
    };
    std::vector<Contender> contenders{
        contender("ours", Side::opencl, ours, error, [&] { b.reset(Side::opencl); })};
#ifdef HAVE_CUDA
    using T = typename R::Theirs;
    const T one = number<T, type>(1);
    const Array all_a = pointers_to(bench, a, count), all_b = pointers_to(bench, b, count);
    const auto theirs = [&] {
        require_success(R::cublas_trsm(bench.cublas, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N,
                                       is_unit ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT, n, sides, &one,
                                       all_a.on<T *>(Side::cuda), n, all_b.on<T *>(Side::cuda), n,
                                       static_cast<int>(count)),
                        "trsmBatched");
    };
    if (bench.use_cuda)
        contenders.push_back(contender("cuBLAS", Side::cuda, theirs, error, [&] { b.reset(Side::cuda); }));
#endif
    bench.measure(name, static_cast<double>((square + 4 * block) * count * type_size(type)) / 2, Unit::bytes,
                  contenders);
}

// cuSPARSE pivots only in batches that are interleaved, so those are what it always gets. Its diagonals have
// n elements, of which the first below and the last above must be 0.
template <clm_type type> void measure_gtsv(Bench &bench, int n, const char *kind) {
    using R = Routines<type>;
    const std::string name = format("batched/gtsv/%s/%c %d", kind, type_letter(type), n);
    if (!bench.wants(name))
        return;
    const size_t order = n, count = strcmp(kind, "single") == 0 ? 1 : 2 * batch_size(bench, type, 4 * order),
                 all = order * count;
    const bool is_contiguous = strcmp(kind, "contiguous") == 0;
    const Array dl(bench, type, all), d(bench, type, all), du(bench, type, all), b(bench, type, all),
        infos(bench, CLM_FLOAT, count);
    const auto error = [&](Side side) {
        const size_t inc = is_contiguous && side == Side::opencl ? 1 : count;
        double worst = 0;
        for (size_t at : sample_indices(all, 32)) {
            const size_t row = at / inc % order;
            Residual residual;
            residual.add(row > 0 ? dl.initial(at) * b.read(side, at - inc) : 0);
            residual.add(d.initial(at) * b.read(side, at));
            residual.add(row + 1 < order ? du.initial(at) * b.read(side, at + inc) : 0);
            residual.add(-b.initial(at));
            // Pivoting bounds a row's residual by the larger rows around it, and not by its own terms.
            worst = worse(worst, residual.error(type, 1000, 1));
        }
        return worst;
    };
    const auto ours = [&] {
        const clm_int inc = is_contiguous ? 1 : static_cast<clm_int>(count), stride = is_contiguous ? n : 1;
        bench.check(R::gtsv(bench.handle, CLM_ROW_MAJOR, n, 1, inc, dl.buffer, inc, stride, d.buffer, 0,
                            stride, du.buffer, 0, stride, b.buffer, 0, inc, stride, infos.buffer, 0,
                            static_cast<clm_int>(count)));
    };
    std::vector<Contender> contenders{
        contender("ours", Side::opencl, ours, error, [&] { b.reset(Side::opencl); })};
#ifdef HAVE_CUDA
    using T = typename R::Theirs;
    enum { PIVOTED_LU = 1, GIVENS_QR = 2 };
    T *const below = dl.on<T>(Side::cuda), *const middle = d.on<T>(Side::cuda),
             *const above = du.on<T>(Side::cuda), *const x = b.on<T>(Side::cuda);
    const int systems = static_cast<int>(count);
    cusparseHandle_t handle = nullptr;
    std::vector<std::unique_ptr<Array>> rooms;
    const auto restore = [&] {
        for (const Array *array : {&dl, &d, &du, &b})
            array->reset(Side::cuda);
        require_success(cudaMemset(below, 0, count * sizeof(T)), "cudaMemset");
        require_success(cudaMemset(above + all - count, 0, count * sizeof(T)), "cudaMemset");
    };
    if (bench.use_cuda)
        require_success(cusparseCreate(&handle), "cusparseCreate");
    for (int algorithm = PIVOTED_LU; handle && algorithm <= (count > 1 ? GIVENS_QR : PIVOTED_LU);
         algorithm++) {
        size_t bytes = 0;
        require_success(
            count > 1 ? R::cusparse_batch_room(handle, algorithm, n, below, middle, above, x, systems, &bytes)
                      : R::cusparse_one_room(handle, n, 1, below, middle, above, x, n, &bytes),
            "gtsv's buffer size");
        void *room =
            rooms.emplace_back(std::make_unique<Array>(bench, CLM_DOUBLE, bytes / 8 + 1))->on(Side::cuda);
        const auto theirs = [=] {
            require_success(
                count > 1 ? R::cusparse_batch(handle, algorithm, n, below, middle, above, x, systems, room)
                          : R::cusparse_one(handle, n, 1, below, middle, above, x, n, room),
                "gtsv");
        };
        contenders.push_back(contender(algorithm == PIVOTED_LU ? "cuSPARSE:LU" : "cuSPARSE:QR", Side::cuda,
                                       theirs, error, restore));
    }
#endif
    bench.measure(name, static_cast<double>(5 * all * type_size(type)), Unit::bytes, contenders);
#ifdef HAVE_CUDA
    if (handle)
        cusparseDestroy(handle);
#endif
}

template <clm_type type> void measure_type(Bench &bench) {
    for (int n : {2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 100, 128}) {
        measure_gemv<type>(bench, n, false);
        measure_gemv<type>(bench, n, true);
        measure_trsm<type>(bench, n, 1);
        measure_trsm<type>(bench, n, n);
    }
    for (const char *kind : {"interleaved", "contiguous"})
        for (int n : {32, 128, 512, 2048})
            measure_gtsv<type>(bench, n, kind);
    measure_gtsv<type>(bench, bench.is_gpu ? 10000000 : 1000000, "single");
}

const Suite suite("batched", [](Bench &bench) {
    measure_type<CLM_FLOAT>(bench);
    measure_type<CLM_COMPLEX_FLOAT>(bench);
    if (bench.has_double) {
        measure_type<CLM_DOUBLE>(bench);
        measure_type<CLM_COMPLEX_DOUBLE>(bench);
    }
});

} // namespace
