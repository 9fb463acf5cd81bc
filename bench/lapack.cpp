// getrf, potrf and batches of small LUs, beside cuSOLVER, cuBLAS and OpenBLAS.

#include <memory>
#include <numeric>

#include "square.hpp"

#ifdef HAVE_CUDA
#include <cusolverDn.h>
#endif
#ifdef HAVE_OPENBLAS
extern "C" {
void sgetrf_(const int *m, const int *n, float *a, const int *lda, int *ipiv, int *info);
void dgetrf_(const int *m, const int *n, double *a, const int *lda, int *ipiv, int *info);
void spotrf_(const char *uplo, const int *n, float *a, const int *lda, int *info, size_t uplo_length);
void dpotrf_(const char *uplo, const int *n, double *a, const int *lda, int *info, size_t uplo_length);
}
#endif

namespace {

Array integers(const Bench &bench, size_t count) {
    return {bench, CLM_INT32, count, std::vector<int>(count, -1).data()};
}

template <class T> struct Problem {
    Problem(Bench &owner, clm_type type, bool by_cholesky, int order, int batch)
        : bench(owner), is_cholesky(by_cholesky), n(order), count(batch),
          size(static_cast<clm_int>(order) * order), a(owner, type, order, by_cholesky, batch),
          ipiv(integers(owner, static_cast<size_t>(order) * batch)), info(integers(owner, batch)) {}

    void add(const char *name, Side side, const std::function<void()> &run) {
        contenders.push_back({name, side, run, [this](const Contender &self) { return verify(self); },
                              [this, side] { a.restore(side); }});
    }

    void ours() const {
        if (is_cholesky)
            bench.check(for_type<T>(clm_spotrf, clm_dpotrf)(bench.handle, CLM_COL_MAJOR, CLM_LOWER, n,
                                                            a.buffer, 0, n, info.buffer, 0));
        else
            bench.check(for_type<T>(clm_sgetrf_strided_batched, clm_dgetrf_strided_batched)(
                bench.handle, CLM_COL_MAJOR, n, n, a.buffer, 0, n, size, ipiv.buffer, 0, n, info.buffer, 0,
                count));
    }

#ifdef HAVE_CUDA
    void add_cusolver() {
        cusolverDnHandle_t created = nullptr;
        require_success(cusolverDnCreate(&created), "cusolverDnCreate");
        const std::shared_ptr<cusolverDnContext> solver(created, cusolverDnDestroy);
        const auto lower = CUBLAS_FILL_MODE_LOWER;
        T *matrix = a.on<T>(Side::cuda);
        int length = 0, *status = info.on<int>(Side::cuda);
        require_success(is_cholesky ? for_type<T>(cusolverDnSpotrf_bufferSize, cusolverDnDpotrf_bufferSize)(
                                          created, lower, n, matrix, n, &length)
                                    : for_type<T>(cusolverDnSgetrf_bufferSize, cusolverDnDgetrf_bufferSize)(
                                          created, n, n, matrix, n, &length),
                        "cuSOLVER's query");
        const auto space = std::make_shared<Array>(bench, a.type, length + 1);
        add("cuSOLVER", Side::cuda, [=] {
            T *work = space->template on<T>(Side::cuda);
            require_success(is_cholesky
                                ? for_type<T>(cusolverDnSpotrf, cusolverDnDpotrf)(
                                      solver.get(), lower, n, matrix, n, work, length, status)
                                : for_type<T>(cusolverDnSgetrf, cusolverDnDgetrf)(
                                      solver.get(), n, n, matrix, n, work, ipiv.on<int>(Side::cuda), status),
                            "cuSOLVER");
        });
    }

    void add_cublas_batch() {
        std::vector<T *> matrices(count);
        for (int i = 0; i < count; i++)
            matrices[i] = a.on<T>(Side::cuda) + i * size;
        const auto pointers = std::make_shared<Array>(bench, CLM_INT64, count, matrices.data());
        add("cuBLAS", Side::cuda, [=] {
            require_success(for_type<T>(cublasSgetrfBatched, cublasDgetrfBatched)(
                                bench.cublas, n, pointers->template on<T *>(Side::cuda), n,
                                ipiv.on<int>(Side::cuda), info.on<int>(Side::cuda), count),
                            "cuBLAS");
        });
    }
#endif

#ifdef HAVE_OPENBLAS
    void openblas() const {
        for (clm_int i = 0; i < count; i++) {
            T *matrix = a.on<T>(Side::host) + i * size;
            if (is_cholesky)
                for_type<T>(spotrf_, dpotrf_)("L", &n, matrix, &n, info.on<int>(Side::host) + i, 1);
            else
                for_type<T>(sgetrf_, dgetrf_)(&n, &n, matrix, &n, ipiv.on<int>(Side::host) + i * n,
                                              info.on<int>(Side::host) + i);
        }
    }
#endif

    // For each row of each P^T A, the row of A that it is.
    std::vector<int> row_origins(Side side) const {
        std::vector<int> pivots(ipiv.count), origins(ipiv.count);
        ipiv.read(side, 0, ipiv.count, pivots.data());
        for (size_t first = 0; first < origins.size(); first += n) {
            std::iota(&origins[first], &origins[first] + n, 0);
            for (int row = 0; row < n && !is_cholesky; row++)
                std::swap(origins[first + row], origins.at(first + pivots[first + row] - 1));
        }
        return origins;
    }

    double verify(const Contender &contender) const {
        a.restore(contender.side);
        contender.run();
        if (info.read(contender.side, count - 1) != 0.0)
            return INFINITY;
        const Square::Snapshot factors(a, contender.side);
        const std::vector<int> origins = row_origins(contender.side);
        const auto value = [&](size_t row, size_t col) {
            return a.before(origins[col - col % n + row], col);
        };
        return worst_sum_error(
            a.type, n, ipiv.count, is_cholesky, value, [&](size_t row, size_t col, size_t k) {
                if (k > row || k > col % n)
                    return 0.0;
                return is_cholesky ? factors(row, k) * factors(col, k)
                                   : (k == row ? 1 : factors(row, col - col % n + k)) * factors(k, col);
            });
    }

    Bench &bench;
    const bool is_cholesky;
    const int n, count;
    const clm_int size;
    const Square a;
    const Array ipiv, info;
    std::vector<Contender> contenders;
};

template <class T>
void measure_factorisation(Bench &bench, clm_type type, bool is_cholesky, int n, int count) {
    const std::string name =
        count > 1 ? format("lapack/batched/%c %d of %d", type_letter(type), count, n)
                  : format("lapack/%s/%c %d", is_cholesky ? "potrf" : "getrf", type_letter(type), n);
    if (!bench.wants(name) || (type == CLM_DOUBLE && !bench.has_double))
        return;
    Problem<T> problem(bench, type, is_cholesky, n, count);
    problem.add("ours", Side::opencl, [&] { problem.ours(); });
#ifdef HAVE_CUDA
    if (bench.use_cuda)
        count > 1 ? problem.add_cublas_batch() : problem.add_cusolver();
#endif
#ifdef HAVE_OPENBLAS
    if (bench.use_openblas)
        problem.add("OpenBLAS", Side::host, [&] { problem.openblas(); });
#endif
    bench.measure(name, (is_cholesky ? 1.0 : 2.0) / 3 * n * n * n * count, Unit::flops, problem.contenders);
}

const Suite suite("lapack", [](Bench &bench) {
    for (bool is_cholesky : {false, true})
        for (int n : bench.is_gpu ? std::vector{256, 511, 1000, 2048, 3501, 5000, 8192, 14001, 16384}
                                  : std::vector{256, 511, 1024, 2047, 4096}) {
            measure_factorisation<double>(bench, CLM_DOUBLE, is_cholesky, n, 1);
            measure_factorisation<float>(bench, CLM_FLOAT, is_cholesky, n, 1);
        }
    measure_factorisation<double>(bench, CLM_DOUBLE, false, 32, 10000);
    measure_factorisation<float>(bench, CLM_FLOAT, false, 32, 10000);
});

} // namespace
