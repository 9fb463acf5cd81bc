// Level 2 on column-major matrices, in bytes of the matrix and the vectors read and written.

#include <algorithm>

#include "calls.hpp"

namespace {

using Entry = std::function<double(size_t row, size_t col)>;

// An option as each library spells it. All but cuBLAS use the CBLAS numbers.
#define CUDA_OP(is_transposed) ((is_transposed) ? CUBLAS_OP_T : CUBLAS_OP_N)
#define CUDA_UPLO(uplo) ((uplo) == CLM_LOWER ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER)
#define CLBLAST_UPLO(uplo) CLBlastLayoutColMajor, static_cast<CLBlastTriangle>(uplo)
#define CBLAS_UPLO_OF(uplo) CblasColMajor, static_cast<CBLAS_UPLO>(uplo)

// How far sampled elements of `output` are from those of the matrix `entry` times `input`.
double product_error(clm_type type, size_t rows, size_t cols, const Entry &entry,
                     const std::function<double(size_t)> &input,
                     const std::function<double(size_t)> &output) {
    double error = 0;
    for (size_t row : sample_indices(rows, std::clamp<size_t>((1 << 19) / cols, 2, 32))) {
        long double sum = 0, size = 0;
        for (size_t col = 0; col < cols; col++) {
            const double factor = entry(row, col), term = factor == 0 ? 0 : factor * input(col);
            sum += term;
            size += std::abs(term);
        }
        error =
            worse(error, static_cast<double>(std::abs(output(row) - sum) / (64 * type_epsilon(type) * size)));
    }
    return error;
}

template <class T> struct Level2 {
    Bench &bench;
    const clm_type type;
    const T one = 1, zero = 0;

    std::string name_of(const char *group, const std::string &details) const {
        return format("level2/%s/%c%s", group, type_letter(type), details.c_str());
    }

    void measure_product(const std::string &name, size_t entries, const Array &x, const Array &y,
                         const Entry &entry, const Calls &calls) const {
        const auto error = [&](Side side) {
            return product_error(
                type, y.count, x.count, entry, [&](size_t i) { return x.initial(i).real(); },
                [&](size_t i) { return y.read(side, i).real(); });
        };
        measure_calls(bench, name, static_cast<double>((entries + x.count + y.count) * sizeof(T)), calls,
                      error, y);
    }

    void gemv(const char *group, int m, int n, clm_transpose trans) const {
        const bool flips = trans == CLM_TRANS;
        const std::string name = name_of(group, format("gemv %c %dx%d", "NT"[flips], m, n));
        if (!bench.wants(name))
            return;
        const Array a(bench, type, size_t(m) * n), x(bench, type, flips ? m : n),
            y(bench, type, flips ? n : m);
        measure_product(
            name, a.count, x, y,
            [&](size_t i, size_t j) { return a.initial(flips ? j + i * m : i + j * m).real(); },
            {OURS(gemv, CLM_COL_MAJOR, trans, m, n, 1, IN_CL(a), m, IN_CL(x), 1, 0, IN_CL(y), 1),
             CUBLAS(gemv, CUDA_OP(flips), m, n, &one, IN_CUDA(a), m, IN_CUDA(x), 1, &zero, IN_CUDA(y), 1),
             CLBLAST(gemv, CLBlastLayoutColMajor, static_cast<CLBlastTranspose>(trans), m, n, 1, IN_CL(a), m,
                     IN_CL(x), 1, 0, IN_CL(y), 1),
             OPENBLAS(gemv, CblasColMajor, static_cast<CBLAS_TRANSPOSE>(trans), m, n, 1, IN_HOST(a), m,
                      IN_HOST(x), 1, 0, IN_HOST(y), 1)});
    }

    void gbmv(int n, int k) const {
        const std::string name = name_of("other", format("gbmv %d k %d", n, k));
        if (!bench.wants(name))
            return;
        const int ld = 2 * k + 1;
        const Array a(bench, type, size_t(ld) * n), x(bench, type, n), y(bench, type, n);
        measure_product(
            name, a.count, x, y,
            [&](size_t i, size_t j) {
                return k + i - j < size_t(ld) ? a.initial(k + i - j + j * ld).real() : 0;
            },
            {OURS(gbmv, CLM_COL_MAJOR, CLM_NO_TRANS, n, n, k, k, 1, IN_CL(a), ld, IN_CL(x), 1, 0, IN_CL(y),
                  1),
             CUBLAS(gbmv, CUBLAS_OP_N, n, n, k, k, &one, IN_CUDA(a), ld, IN_CUDA(x), 1, &zero, IN_CUDA(y), 1),
             CLBLAST(gbmv, CLBlastLayoutColMajor, CLBlastTransposeNo, n, n, k, k, 1, IN_CL(a), ld, IN_CL(x),
                     1, 0, IN_CL(y), 1),
             OPENBLAS(gbmv, CblasColMajor, CblasNoTrans, n, n, k, k, 1, IN_HOST(a), ld, IN_HOST(x), 1, 0,
                      IN_HOST(y), 1)});
    }

    void symv(int n, clm_uplo uplo) const {
        const std::string name = name_of("symv", format("symv %c %d", "UL"[uplo == CLM_LOWER], n));
        if (!bench.wants(name))
            return;
        const Array a(bench, type, size_t(n) * n), x(bench, type, n), y(bench, type, n);
        measure_product(
            name, a.count / 2, x, y,
            [&](size_t i, size_t j) {
                return a.initial((i > j) == (uplo == CLM_LOWER) ? i + j * n : j + i * n).real();
            },
            {OURS(symv, CLM_COL_MAJOR, uplo, n, 1, IN_CL(a), n, IN_CL(x), 1, 0, IN_CL(y), 1),
             CUBLAS(symv, CUDA_UPLO(uplo), n, &one, IN_CUDA(a), n, IN_CUDA(x), 1, &zero, IN_CUDA(y), 1),
             CLBLAST(symv, CLBLAST_UPLO(uplo), n, 1, IN_CL(a), n, IN_CL(x), 1, 0, IN_CL(y), 1),
             OPENBLAS(symv, CBLAS_UPLO_OF(uplo), n, 1, IN_HOST(a), n, IN_HOST(x), 1, 0, IN_HOST(y), 1)});
    }

    void spmv(int n) const {
        const std::string name = name_of("other", format("spmv U %d", n));
        if (!bench.wants(name))
            return;
        const Array a(bench, type, size_t(n) * (n + 1) / 2), x(bench, type, n), y(bench, type, n);
        measure_product(
            name, a.count, x, y,
            [&](size_t i, size_t j) {
                return a.initial(i < j ? i + j * (j + 1) / 2 : j + i * (i + 1) / 2).real();
            },
            {OURS(spmv, CLM_COL_MAJOR, CLM_UPPER, n, 1, IN_CL(a), IN_CL(x), 1, 0, IN_CL(y), 1),
             CUBLAS(spmv, CUBLAS_FILL_MODE_UPPER, n, &one, IN_CUDA(a), IN_CUDA(x), 1, &zero, IN_CUDA(y), 1),
             CLBLAST(spmv, CLBLAST_UPLO(CLM_UPPER), n, 1, IN_CL(a), IN_CL(x), 1, 0, IN_CL(y), 1),
             OPENBLAS(spmv, CBLAS_UPLO_OF(CLM_UPPER), n, 1, IN_HOST(a), IN_HOST(x), 1, 0, IN_HOST(y), 1)});
    }

    void ger(const char *group, int n) const {
        const std::string name = name_of(group, format("ger %dx%d", n, n));
        if (!bench.wants(name))
            return;
        const Array a(bench, type, size_t(n) * n), x(bench, type, n), y(bench, type, n);
        const auto error = [&](Side side) {
            double worst = 0;
            for (size_t i : sample_indices(a.count, 64))
                worst = worse(worst,
                              std::abs(a.read(side, i) - a.initial(i) - x.initial(i % n) * y.initial(i / n)));
            return worst / (8 * type_epsilon(type));
        };
        measure_calls(bench, name, 2.0 * n * n * sizeof(T),
                      {OURS(ger, CLM_COL_MAJOR, n, n, 1, IN_CL(x), 1, IN_CL(y), 1, IN_CL(a), n),
                       CUBLAS(ger, n, n, &one, IN_CUDA(x), 1, IN_CUDA(y), 1, IN_CUDA(a), n),
                       CLBLAST(ger, CLBlastLayoutColMajor, n, n, 1, IN_CL(x), 1, IN_CL(y), 1, IN_CL(a), n),
                       OPENBLAS(ger, CblasColMajor, n, n, 1, IN_HOST(x), 1, IN_HOST(y), 1, IN_HOST(a), n)},
                      error, a);
    }

    // A solve is the product read backwards.
    void triangular(int n, bool solves) const {
        const std::string name = name_of("other", format("%s L %d", solves ? "trsv" : "trmv", n));
        if (!bench.wants(name))
            return;
        const Square a(bench, type, n, true);
        a.restore(Side::opencl);
        if (bench.use_cuda || bench.use_openblas)
            a.restore(bench.use_cuda ? Side::cuda : Side::host);
        const Array x(bench, type, n);
        const auto error = [&](Side side) {
            std::vector<T> result(n);
            x.read(side, 0, n, result.data());
            const std::function<double(size_t)> before = [&](size_t i) { return x.initial(i).real(); },
                                                after = [&](size_t i) { return result[i]; };
            return product_error(
                type, n, n, [&](size_t i, size_t j) { return i >= j ? a.before(i, j) : 0; },
                solves ? after : before, solves ? before : after);
        };
#define TRIANGULAR(routine)                                                                                  \
    Calls{OURS(routine, CLM_COL_MAJOR, CLM_LOWER, CLM_NO_TRANS, CLM_NON_UNIT, n, IN_CL(a), n, IN_CL(x), 1),  \
          CUBLAS(routine, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, n, IN_CUDA(a), n,       \
                 IN_CUDA(x), 1),                                                                             \
          CLBLAST(routine, CLBLAST_UPLO(CLM_LOWER), CLBlastTransposeNo, CLBlastDiagonalNonUnit, n, IN_CL(a), \
                  n, IN_CL(x), 1),                                                                           \
          OPENBLAS(routine, CBLAS_UPLO_OF(CLM_LOWER), CblasNoTrans, CblasNonUnit, n, IN_HOST(a), n,          \
                   IN_HOST(x), 1)}
        measure_calls(bench, name, 0.5 * n * n * sizeof(T), solves ? TRIANGULAR(trsv) : TRIANGULAR(trmv),
                      error, x, true);
    }

    void run() const {
        const int n = bench.is_gpu ? 16384 : 4096, entries = n / 4 * n;
        for (clm_transpose trans : {CLM_NO_TRANS, CLM_TRANS}) {
            gemv("large", n, n, trans);
            for (int side : {16, 128, 1024}) {
                gemv("skinny", entries / side, side, trans);
                gemv("skinny", side, entries / side, trans);
            }
            for (int side : {17, 600}) {
                gemv("ragged", entries / side | 1, side, trans);
                gemv("ragged", side, entries / side | 1, trans);
            }
            gemv("other", n / 2 - 1, n / 2 - 1, trans);
            gemv("other", 1000, 1000, trans);
            gemv("other", 200, 200, trans);
        }
        ger("large", n);
        ger("other", n / 2 - 1);
        symv(n, CLM_LOWER);
        symv(n, CLM_UPPER);
        symv(n / 4, CLM_LOWER);
        symv(n / 2 - 1, CLM_LOWER);
        spmv(n / 2);
        gbmv(n, 100);
        triangular(4096, false);
        triangular(4096, true);
    }
};

const Suite suite("level2", [](Bench &bench) {
    Level2<float>{bench, CLM_FLOAT}.run();
    if (bench.has_double)
        Level2<double>{bench, CLM_DOUBLE}.run();
});

} // namespace
