#include "square.hpp"

#include <cmath>
#include <cstring>

Square::Square(const Bench &owner, clm_type element_type, int order, bool is_dominant, int batch)
    : Array(owner, element_type, static_cast<size_t>(order) * order * batch), n(order), frame(owner),
      dominant(is_dominant) {}

void Square::restore(Side side) const {
    reset(side);
    if (!dominant)
        return;
    const size_t size = type_size(type), pitch = (n + 1) * size, lines = n;
    const std::vector<float> floats(lines, static_cast<float>(n));
    const std::vector<double> doubles(lines, n);
    const void *diagonal = type == CLM_FLOAT ? static_cast<const void *>(floats.data()) : doubles.data();
    if (side == Side::opencl)
        frame.check(type == CLM_FLOAT
                        ? clm_sset_vector(frame.handle, n, floats.data(), 1, buffer, 0, n + 1)
                        : clm_dset_vector(frame.handle, n, doubles.data(), 1, buffer, 0, n + 1));
    for (size_t i = 0; i < lines && side == Side::host; i++)
        memcpy(on<char>(side) + i * pitch, diagonal, size);
#ifdef HAVE_CUDA
    if (side == Side::cuda)
        require_success(cudaMemcpy2D(on(side), pitch, diagonal, size, size, lines, cudaMemcpyDefault),
                        "cudaMemcpy2D");
#endif
}

double Square::before(size_t row, size_t col) const {
    return dominant && row == col ? n : initial(row + col * n).real();
}

Square::Snapshot::Snapshot(const Square &square, Side side)
    : n(square.n), floats(square.type == CLM_FLOAT ? square.count : 0),
      doubles(square.count - floats.size()) {
    square.read(side, 0, square.count, floats.empty() ? static_cast<void *>(doubles.data()) : floats.data());
}

double Square::Snapshot::operator()(size_t row, size_t col) const {
    return floats.empty() ? doubles[row + col * n] : floats[row + col * n];
}

double worst_sum_error(clm_type type, size_t n, size_t cols, bool is_lower,
                       const std::function<double(size_t, size_t)> &value,
                       const std::function<double(size_t, size_t, size_t)> &term) {
    double worst = 0;
    for (size_t index : sample_indices(n * cols, 100)) {
        size_t row = index % n, col = index / n;
        if (is_lower && row < col)
            std::swap(row, col);
        long double sum = 0, magnitude = 0;
        for (size_t k = 0; k < n; k++) {
            const double product = term(row, col, k);
            sum += product;
            magnitude += std::fabs(product);
        }
        const long double allowed = 4 * std::sqrt(static_cast<double>(n)) * type_epsilon(type) * magnitude;
        worst = worse(worst, static_cast<double>(std::fabs(value(row, col) - sum) / allowed));
    }
    return worst;
}
