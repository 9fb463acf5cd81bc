// syev and gesvd with vectors, beside each of cuSOLVER's methods and OpenBLAS.

#include <cmath>

#include "solvers.hpp"

#ifdef HAVE_OPENBLAS
extern "C" {
void ssyevd_(const char *job, const char *uplo, const int *n, float *a, const int *lda, float *w, float *work,
             const int *length, int *integers, const int *integer_count, int *info);
void dsyevd_(const char *job, const char *uplo, const int *n, double *a, const int *lda, double *w,
             double *work, const int *length, int *integers, const int *integer_count, int *info);
}
#endif

namespace {

// For some pairs, A v must be its value times u, and u of length 1 and orthogonal to another.
template <class T>
double pair_error(Side side, size_t m, size_t n, size_t count,
                  const std::function<double(size_t, size_t, size_t)> &a, const Array &values,
                  const Array &left, const std::function<std::vector<T>(size_t)> &right) {
    const double epsilon = type_epsilon(values.type), size = std::sqrt(static_cast<double>(m + n));
    double worst = 0;
    for (size_t pair : sample_indices(n * count, 4)) {
        const std::vector<T> u = contents<T>(left, side, pair * m, m), v = right(pair);
        const std::vector<T> other = contents<T>(left, side, (pair - pair % n + (pair + 1) % n) * m, m);
        const double value = values.read(side, pair).real();
        double squares = 0, inner = 0;
        for (size_t i = 0; i < m; i++) {
            squares += static_cast<double>(u[i]) * u[i];
            inner += static_cast<double>(u[i]) * other[i];
        }
        worst = worse(worst,
                      (std::fabs(squares - 1) + std::fabs(inner)) / (30 * static_cast<double>(m) * epsilon));
        for (size_t i : sample_indices(m, 20)) {
            double residual = -value * u[i];
            for (size_t j = 0; j < n; j++)
                residual += a(pair / n, i, j) * v[j];
            worst = worse(worst, std::fabs(residual) / (100 * size * size * epsilon));
        }
    }
    return worst;
}

#ifdef HAVE_CUDA
template <class T> constexpr cudaDataType cuda_type = std::is_same_v<T, float> ? CUDA_R_32F : CUDA_R_64F;

// cuSOLVER with the workspace that all of a case's methods share.
struct Solver {
    Solver(const Bench &bench, size_t count) : info(integers(bench, count)) {}
    Solver(const Solver &) = delete;
    Solver &operator=(const Solver &) = delete;
    ~Solver() { cudaFree(work); }

    void reserve(int status, size_t wanted) {
        require_success(status, "cuSOLVER's query");
        host.resize(std::max(host.size(), host_bytes));
        if (wanted <= bytes)
            return;
        cudaFree(work);
        require_success(cudaMalloc(&work, bytes = wanted), "cudaMalloc");
    }

    std::shared_ptr<cusolverDnContext> handle = new_cusolver();
    const Array info;
    void *work = nullptr;
    size_t bytes = 0, host_bytes = 0;
    std::vector<char> host;
};

#define INFO_OF(solver) (solver)->info.template on<int>(Side::cuda)
#define WORK_OF(solver)                                                                                      \
    (solver)->work, (solver)->bytes, (solver)->host.data(), (solver)->host.size(), INFO_OF(solver)
#define TYPED(array) cuda_type<T>, IN_CUDA(array)

template <class T>
void add_syev_peers(Bench &bench, Race &race, int n, int count, const Array &a, const Array &w) {
    const auto s = std::make_shared<Solver>(bench, count);
    size_t bytes = 0;
#define PROBLEM                                                                                              \
    s->handle.get(), nullptr, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, n, TYPED(a), n, TYPED(w),    \
        cuda_type<T>
    if (count == 1) {
        const int status = cusolverDnXsyevd_bufferSize(PROBLEM, &bytes, &s->host_bytes);
        s->reserve(status, bytes);
        race.add("cuSOLVER", Side::cuda,
                 [=, &a, &w] { require_success(cusolverDnXsyevd(PROBLEM, WORK_OF(s)), "syevd"); });
        return;
    }
    int status = cusolverDnXsyevBatched_bufferSize(PROBLEM, &bytes, &s->host_bytes, count), length = 0;
    s->reserve(status, bytes);
    race.add("cuSOLVER:syev", Side::cuda, [=, &a, &w] {
        require_success(cusolverDnXsyevBatched(PROBLEM, WORK_OF(s), count), "syevBatched");
    });
#undef PROBLEM
    syevjInfo_t created = nullptr;
    cusolverDnCreateSyevjInfo(&created);
    const std::shared_ptr<syevjInfo> settings(created, cusolverDnDestroySyevjInfo);
#define PROBLEM                                                                                              \
    s->handle.get(), CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, n, IN_CUDA(a), n, IN_CUDA(w)
    status = for_type<T>(cusolverDnSsyevjBatched_bufferSize,
                         cusolverDnDsyevjBatched_bufferSize)(PROBLEM, &length, created, count);
    s->reserve(status, length * sizeof(T));
    race.add("cuSOLVER:syevj", Side::cuda, [=, &a, &w] {
        require_success(for_type<T>(cusolverDnSsyevjBatched, cusolverDnDsyevjBatched)(
                            PROBLEM, static_cast<T *>(s->work), length, INFO_OF(s), settings.get(), count),
                        "syevjBatched");
    });
#undef PROBLEM
}

// gesvd and gesvdj fall far behind as the order grows, so they run only up to 1024.
template <class T>
void add_gesvd_peers(Bench &bench, Race &race, int m, int n, const Array &a, const Array &values,
                     const Array &u, const Array &v, bool &gave_v) {
    const auto s = std::make_shared<Solver>(bench, 1);
    size_t bytes = 0;
#define OPERANDS m, n, TYPED(a), m, TYPED(values), TYPED(u), m, TYPED(v), n, cuda_type<T>
#define CAPTURED =, &a, &values, &u, &v, &gave_v
    int status = cusolverDnXgesvdp_bufferSize(s->handle.get(), nullptr, CUSOLVER_EIG_MODE_VECTOR, 1, OPERANDS,
                                              &bytes, &s->host_bytes);
    s->reserve(status, bytes);
    race.add("cuSOLVER:gesvdp", Side::cuda, [CAPTURED] {
        double perturbation = 0;
        gave_v = true;
        require_success(cusolverDnXgesvdp(s->handle.get(), nullptr, CUSOLVER_EIG_MODE_VECTOR, 1, OPERANDS,
                                          WORK_OF(s), &perturbation),
                        "gesvdp");
    });
    if (n > 1024)
        return;
    status =
        cusolverDnXgesvd_bufferSize(s->handle.get(), nullptr, 'S', 'S', OPERANDS, &bytes, &s->host_bytes);
    s->reserve(status, bytes);
    race.add("cuSOLVER:gesvd", Side::cuda, [CAPTURED] {
        gave_v = false;
        require_success(cusolverDnXgesvd(s->handle.get(), nullptr, 'S', 'S', OPERANDS, WORK_OF(s)), "gesvd");
    });
#undef OPERANDS
    gesvdjInfo_t created = nullptr;
    cusolverDnCreateGesvdjInfo(&created);
    const std::shared_ptr<gesvdjInfo> settings(created, cusolverDnDestroyGesvdjInfo);
    int length = 0;
#define PROBLEM                                                                                              \
    s->handle.get(), CUSOLVER_EIG_MODE_VECTOR, 1, m, n, IN_CUDA(a), m, IN_CUDA(values), IN_CUDA(u), m,       \
        IN_CUDA(v), n
    status =
        for_type<T>(cusolverDnSgesvdj_bufferSize, cusolverDnDgesvdj_bufferSize)(PROBLEM, &length, created);
    s->reserve(status, length * sizeof(T));
    race.add("cuSOLVER:gesvdj", Side::cuda, [CAPTURED] {
        gave_v = true;
        require_success(for_type<T>(cusolverDnSgesvdj, cusolverDnDgesvdj)(PROBLEM, static_cast<T *>(s->work),
                                                                          length, INFO_OF(s), settings.get()),
                        "gesvdj");
    });
#undef PROBLEM
#undef CAPTURED
}
#endif

template <class T> void measure_syev(Bench &bench, int n, int count) {
    const char letter = type_letter(type_of<T>);
    const std::string name = count > 1 ? format("syev/batched/%c %d of %d", letter, count, n)
                                       : format("syev/single/%c %d", letter, n);
    if (!is_wanted<T>(bench, name))
        return;
    const size_t order = n;
    const Input a(bench, type_of<T>, order * n * count);
    const Array w(bench, type_of<T>, order * count), info = integers(bench, count);
    const auto entry = [&](size_t matrix, size_t i, size_t j) {
        return a.initial((matrix * n + std::min(i, j)) * n + std::max(i, j)).real();
    };
    Race race{[&](Side side) { a.restore(side); },
              [&](Side side) {
                  return pair_error<T>(side, n, n, count, entry, w, a,
                                       [&](size_t pair) { return contents<T>(a, side, pair * n, n); });
              }};
    race.add("ours", Side::opencl,
             OURS(syev_strided_batched, CLM_COL_MAJOR, CLM_VECTORS, CLM_LOWER, n, IN_CL(a), n, order * n,
                  IN_CL(w), n, IN_CL(info), count));
#ifdef HAVE_CUDA
    if (bench.use_cuda)
        add_syev_peers<T>(bench, race, n, count, a, w);
#endif
#ifdef HAVE_OPENBLAS
    const int room = bench.use_openblas ? (3 * n + 70) * n : 0, integer_count = 5 * n + 3;
    std::vector<T> space(room);
    std::vector<int> indices(integer_count);
    if (bench.use_openblas)
        race.add("OpenBLAS", Side::host, [&] {
            for (int i = 0, failure = 0; i < count; i++)
                for_type<T>(ssyevd_, dsyevd_)("V", "L", &n, IN_HOST(a) + order * n * i, &n,
                                              IN_HOST(w) + order * i, space.data(), &room, indices.data(),
                                              &integer_count, &failure);
        });
#endif
    bench.measure(name, count, Unit::calls, race.contenders);
}

template <class T> void measure_gesvd(Bench &bench, int m, int n) {
    const std::string name =
        format("gesvd/%s/%c %d x %d", m == n ? "square" : "tall", type_letter(type_of<T>), m, n);
    if (!is_wanted<T>(bench, name))
        return;
    const size_t cols = n;
    const Input a(bench, type_of<T>, m * cols);
    const Array values(bench, type_of<T>, n), u(bench, type_of<T>, m * cols), v(bench, type_of<T>, n * cols),
        info = integers(bench, 1);
    bool gave_v = false; // and not its transpose
    Race race{[&](Side side) { a.restore(side); },
              [&](Side side) {
                  const std::vector<T> all = contents<T>(v, side, 0, v.count);
                  return pair_error<T>(
                      side, m, n, 1, [&](size_t, size_t i, size_t j) { return a.initial(i + j * m).real(); },
                      values, u,
                      [&](size_t pair) {
                          std::vector<T> right(n);
                          for (size_t j = 0; j < cols; j++)
                              right[j] = side == Side::cuda && gave_v ? all[j + pair * n] : all[pair + j * n];
                          return right;
                      });
              }};
    race.add("ours", Side::opencl,
             OURS(gesvd, CLM_COL_MAJOR, CLM_VECTORS, m, n, IN_CL(a), m, IN_CL(values), IN_CL(u), m, IN_CL(v),
                  n, IN_CL(info)));
#ifdef HAVE_CUDA
    if (bench.use_cuda)
        add_gesvd_peers<T>(bench, race, m, n, a, values, u, v, gave_v);
#endif
    bench.measure(name, 1, Unit::calls, race.contenders);
}

template <class T> void measure_type(Bench &bench) {
    for (int n : bench.is_gpu ? std::vector{512, 1001, 2048, 4096, 8192} : std::vector{511, 2048})
        measure_syev<T>(bench, n, 1);
    for (int n : {8, 16, 23, 32})
        measure_syev<T>(bench, n, bench.is_gpu ? 10000 : 1000);
    if (bench.is_gpu)
        for (auto [m, n] :
             {std::pair{512, 512}, {1001, 1001}, {2048, 2048}, {4096, 4096}, {10000, 500}, {100000, 64}})
            measure_gesvd<T>(bench, m, n);
}

const Suite suite("eigen", [](Bench &bench) {
    measure_type<double>(bench);
    measure_type<float>(bench);
});

} // namespace
