// geqrf and batches of small least-squares problems, beside cuSOLVER, cuBLAS and OpenBLAS.

#include <cmath>

#include "solvers.hpp"

#ifdef HAVE_OPENBLAS
extern "C" {
void sgeqrf_(const int *m, const int *n, float *a, const int *lda, float *tau, float *work, const int *length,
             int *info);
void dgeqrf_(const int *m, const int *n, double *a, const int *lda, double *tau, double *work,
             const int *length, int *info);
}
#endif

namespace {

// Rebuilds the last column of A, on which every reflector has worked.
template <class T> double factor_error(Side side, size_t m, size_t n, const Array &a, const Array &tau) {
    const std::vector<T> taus = contents<T>(tau, side, 0, n), r = contents<T>(a, side, (n - 1) * m, n);
    std::vector<double> column(r.begin(), r.end());
    std::vector<T> v(m);
    column.resize(m);
    for (size_t j = n; j-- > 0;) {
        a.read(side, j * m, m, v.data());
        v[j] = 1;
        double sum = 0;
        for (size_t i = j; i < m; i++)
            sum += v[i] * column[i];
        for (size_t i = j; i < m; i++)
            column[i] -= taus[j] * sum * v[i];
    }
    double error = 0, size = 0;
    for (size_t i = 0; i < m; i++) {
        const double wanted = a.initial((n - 1) * m + i).real();
        error += (column[i] - wanted) * (column[i] - wanted);
        size += wanted * wanted;
    }
    return std::sqrt(error / size / static_cast<double>(m)) / (4 * type_epsilon(a.type));
}

template <class T> void measure_geqrf(Bench &bench, const char *shape, int m, int n) {
    const std::string name = format("qr/%s/%c %d x %d", shape, type_letter(type_of<T>), m, n);
    if (!is_wanted<T>(bench, name))
        return;
    const Array a(bench, type_of<T>, static_cast<size_t>(m) * n), tau(bench, type_of<T>, n);
    Race race{[&](Side side) { a.reset(side); },
              [&](Side side) { return factor_error<T>(side, m, n, a, tau); }};
    race.add("ours", Side::opencl, OURS(geqrf, CLM_COL_MAJOR, m, n, IN_CL(a), m, IN_CL(tau)));
#ifdef HAVE_CUDA
    if (bench.use_cuda) {
        const auto solver = new_cusolver();
        int length = 0;
        require_success(for_type<T>(cusolverDnSgeqrf_bufferSize,
                                    cusolverDnDgeqrf_bufferSize)(solver.get(), m, n, IN_CUDA(a), m, &length),
                        "cuSOLVER's query");
        const auto work = std::make_shared<Array>(bench, a.type, length + 1),
                   info = std::make_shared<Array>(bench, CLM_FLOAT, 1);
        race.add("cuSOLVER", Side::cuda, [=, &a, &tau] {
            require_success(for_type<T>(cusolverDnSgeqrf, cusolverDnDgeqrf)(
                                solver.get(), m, n, IN_CUDA(a), m, IN_CUDA(tau), IN_CUDA(*work), length,
                                info->template on<int>(Side::cuda)),
                            "cuSOLVER");
        });
    }
#endif
#ifdef HAVE_OPENBLAS
    const int room = 256 * n;
    std::vector<T> space(room);
    if (bench.use_openblas)
        race.add("OpenBLAS", Side::host, [&] {
            int info = 0;
            for_type<T>(sgeqrf_, dgeqrf_)(&m, &n, IN_HOST(a), &m, IN_HOST(tau), space.data(), &room, &info);
        });
#endif
    bench.measure(name, 2.0 * n * n * (m - n / 3.0), Unit::flops, race.contenders);
}

// The residual of a fit is orthogonal to the columns.
template <class T> double fit_error(Side side, size_t m, size_t n, const Array &a, const Array &b) {
    double worst = 0;
    for (size_t system : sample_indices(b.count / m, 20)) {
        const std::vector<T> x = contents<T>(b, side, system * m, n);
        const auto at = [&](size_t i, size_t j) { return a.initial((system * n + j) * m + i).real(); };
        std::vector<double> slopes(n);
        double size = 0;
        for (size_t i = 0; i < m; i++) {
            double residual = b.initial(system * m + i).real();
            size += std::fabs(residual);
            for (size_t j = 0; j < n; j++) {
                residual -= at(i, j) * x[j];
                size += std::fabs(at(i, j) * x[j]);
            }
            for (size_t j = 0; j < n; j++)
                slopes[j] += at(i, j) * residual;
        }
        for (double slope : slopes)
            worst = worse(worst, std::fabs(slope) / (8 * type_epsilon(a.type) * size));
    }
    return worst;
}

template <class T> void measure_gels(Bench &bench, int m, int n, int count) {
    const std::string name = format("qr/gels/%c %d of %d x %d", type_letter(type_of<T>), count, m, n);
    if (!is_wanted<T>(bench, name))
        return;
    const clm_int size = static_cast<clm_int>(m) * n;
    const Array a(bench, type_of<T>, size * count), b(bench, type_of<T>, static_cast<size_t>(m) * count),
        info = integers(bench, count);
    Race race{[&](Side side) {
                  a.reset(side);
                  b.reset(side);
              },
              [&](Side side) { return fit_error<T>(side, m, n, a, b); }};
    race.add("ours", Side::opencl,
             OURS(gels_strided_batched, CLM_COL_MAJOR, CLM_NO_TRANS, m, n, 1, IN_CL(a), m, size, IN_CL(b), m,
                  m, IN_CL(info), count));
#ifdef HAVE_CUDA
    const Array matrices = cuda_pointers<T>(bench, a, count), sides = cuda_pointers<T>(bench, b, count);
    int refused = 0;
    if (bench.use_cuda)
        race.add("cuBLAS", Side::cuda,
                 CUBLAS(gelsBatched, CUBLAS_OP_N, m, n, 1, matrices.on<T *>(Side::cuda), m,
                        sides.on<T *>(Side::cuda), m, &refused, info.on<int>(Side::cuda), count));
#endif
    bench.measure(name, 2.0 * n * n * (m - n / 3.0) * count, Unit::flops, race.contenders);
}

template <class T> void measure_type(Bench &bench) {
    using Shapes = std::vector<std::pair<int, int>>;
    for (int n : bench.is_gpu ? std::vector{512, 777, 1024, 2048, 3501, 8192} : std::vector{511, 2048})
        measure_geqrf<T>(bench, "square", n, n);
    for (auto [m, n] : bench.is_gpu ? Shapes{{2500, 200}, {5121, 512}, {20000, 1500}} : Shapes{{5000, 400}})
        measure_geqrf<T>(bench, "tall", m, n);
    for (auto [m, n] : bench.is_gpu
                           ? Shapes{{100000, 16}, {100001, 128}, {300000, 50}, {1000000, 16}, {1000000, 128}}
                           : Shapes{{100000, 16}, {100001, 64}})
        measure_geqrf<T>(bench, "thin", m, n);
    for (auto [m, n] : Shapes{{8, 8}, {16, 16}, {30, 10}, {23, 23}, {32, 32}})
        measure_gels<T>(bench, m, n, 10000);
}

const Suite suite("qr", [](Bench &bench) {
    measure_type<double>(bench);
    measure_type<float>(bench);
});

} // namespace
