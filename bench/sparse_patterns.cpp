// The matrices of the sparse suites.

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <thread>

#include "sparse.hpp"

namespace {

// In [0, 1), and a function of the key alone, so that threads can share the work.
double uniform(uint64_t key) {
    key = (key + 1) * 0x9e3779b97f4a7c15U;
    key = (key ^ key >> 32) * 0xd6e8feb86659fd93U;
    key = (key ^ key >> 32) * 0xd6e8feb86659fd93U;
    return static_cast<double>(key >> 11) * 0x1p-53;
}

// row_of(row, columns) returns the row's length, and writes its columns unless they are null.
template <class RowOf> Pattern build(int rows, RowOf row_of) {
    Pattern pattern;
    pattern.rows = pattern.cols = rows;
    pattern.row_ptr.resize(rows + 1);
    in_parallel(rows, [&](size_t begin, size_t end) {
        for (size_t row = begin; row < end; row++)
            pattern.row_ptr[row + 1] = row_of(static_cast<int>(row), nullptr);
    });
    std::partial_sum(pattern.row_ptr.begin(), pattern.row_ptr.end(), pattern.row_ptr.begin());
    pattern.nnz = pattern.row_ptr.back();
    pattern.col_idx.reset(new int[pattern.nnz]);
    in_parallel(rows, [&](size_t begin, size_t end) {
        for (size_t row = begin; row < end; row++)
            row_of(static_cast<int>(row), pattern.col_idx.get() + pattern.row_ptr[row]);
    });
    return pattern;
}

// One random column from each of a row's equal parts, which keeps them distinct and in order.
template <class LengthOf> Pattern scattered(int rows, LengthOf length_of) {
    return build(rows, [=](int row, int *columns) {
        const int64_t length = std::min(length_of(row), rows);
        for (int64_t k = 0; columns && k < length; k++) {
            const int64_t low = k * rows / length, high = (k + 1) * rows / length;
            const double place = uniform((static_cast<uint64_t>(row) + 1) << 32 | k);
            columns[k] =
                static_cast<int>(low + static_cast<int64_t>(place * static_cast<double>(high - low)));
        }
        return static_cast<int>(length);
    });
}

int write_range(int *columns, int begin, int end) {
    if (columns)
        std::iota(columns, columns + (end - begin), begin);
    return end - begin;
}

Pattern banded(double entries) {
    const int reach = 32, rows = static_cast<int>(entries / (2 * reach + 1));
    return build(rows, [=](int row, int *columns) {
        return write_range(columns, std::max(0, row - reach), std::min(rows, row + reach + 1));
    });
}

Pattern arrowhead(double entries) {
    const int rows = static_cast<int>(entries / 3);
    return build(rows, [=](int row, int *columns) {
        if (row == 0)
            return write_range(columns, 0, rows);
        if (columns) {
            columns[0] = 0;
            columns[1] = row;
        }
        return 2;
    });
}

// Lengths from half the mean to one and a half times it.
Pattern uniform_random(double entries, int mean) {
    return scattered(static_cast<int>(entries / mean),
                     [=](int row) { return static_cast<int>(std::lround(mean * (0.5 + uniform(row)))); });
}

// Pareto lengths with exponent 1.1.
Pattern power_law(double entries) {
    const int rows = static_cast<int>(entries / 24);
    return scattered(rows, [=](int row) {
        return static_cast<int>(std::min<double>(rows, 3.1 * std::pow(1 - uniform(row), -1 / 1.1)));
    });
}

Pattern mostly_empty(double entries) {
    return scattered(static_cast<int>(entries / 5), [](int row) { return uniform(row) < 0.05 ? 100 : 0; });
}

// One random column from each of a row's equal parts of a band around the diagonal, as in a renumbered mesh.
int write_band(int row, int *columns, int cols, int band, int length) {
    const int first = std::clamp(row - band / 2, 0, cols - band), part = band / length;
    for (int k = 0; columns && k < length; k++)
        columns[k] = first + k * part + static_cast<int>(uniform((row + 1ULL) << 32 | k) * part);
    return length;
}

Pattern mesh(double entries) {
    const int rows = static_cast<int>(entries / 14.5);
    return build(rows, [=](int row, int *columns) {
        return write_band(row, columns, rows, 6000, 8 + static_cast<int>(14 * uniform(row)));
    });
}

// Short rows near the diagonal, and a few that touch the whole matrix, as supply rails do.
Pattern circuit(double entries, double longest_rail) {
    const int rows = static_cast<int>(entries / 5.5);
    return build(rows, [=](int row, int *columns) {
        const bool is_rail = row % 9973 == 100;
        const double length = is_rail ? 50 + longest_rail * std::pow(uniform(row), 3) : 2 + 7 * uniform(row);
        return write_band(row, columns, rows, is_rail ? rows : 400, static_cast<int>(length));
    });
}

// Pareto degrees, with neighbours near in number, as in a crawl of the web.
Pattern graph(double entries) {
    const int rows = static_cast<int>(entries / 9);
    return build(rows, [=](int row, int *columns) {
        const double length = std::min(2e4, 4 * std::pow(1 - uniform(row), -1 / 1.7));
        return write_band(row, columns, rows, 100000, static_cast<int>(length));
    });
}

// Three unknowns at each point of a 27-point stencil.
Pattern blocks(double entries) {
    const Pattern points = stencil(static_cast<int>(std::cbrt(entries / 243)), 3, true);
    return build(3 * points.rows, [&](int row, int *columns) {
        const int begin = points.row_ptr[row / 3], length = 3 * (points.row_ptr[row / 3 + 1] - begin);
        for (int k = 0; columns && k < length; k++)
            columns[k] = 3 * points.col_idx[begin + k / 3] + k % 3;
        return length;
    });
}

// Few rows, as in a linear programme or a table of documents' words.
Pattern wide(double entries) {
    const int rows = 3000, mean = static_cast<int>(entries / rows), cols = 40 * mean;
    Pattern pattern = build(rows, [=](int row, int *columns) {
        return write_band(row, columns, cols, cols, static_cast<int>(mean * (0.1 + 1.8 * uniform(row))));
    });
    pattern.cols = cols;
    return pattern;
}

// A whole number of eights.
int grid_side(double points, int dimensions) {
    return 8 * static_cast<int>(std::ceil(std::pow(points, 1.0 / dimensions) / 8));
}

} // namespace

void in_parallel(size_t count, const std::function<void(size_t, size_t)> &function) {
    const size_t part = 16384;
    std::atomic<size_t> next(0);
    std::vector<std::thread> threads(std::clamp(std::thread::hardware_concurrency(), 1U, 16U));
    for (std::thread &thread : threads)
        thread = std::thread([&] {
            for (size_t begin = 0; (begin = next.fetch_add(part)) < count;)
                function(begin, std::min(count, begin + part));
        });
    for (std::thread &thread : threads)
        thread.join();
}

Pattern stencil(int side, int dimensions, bool with_corners) {
    const int layers = dimensions == 3 ? side : 1;
    return build(side * side * layers, [=](int row, int *columns) {
        const int x = row % side, y = row / side % side, z = row / side / side;
        int length = 0;
        for (int k = std::max(z - 1, 0); k < std::min(z + 2, layers); k++)
            for (int j = std::max(y - 1, 0); j < std::min(y + 2, side); j++) {
                const int reach = with_corners ? 1 : 1 - (k != z) - (j != y), line = (k * side + j) * side;
                if (reach >= 0)
                    length += write_range(columns ? columns + length : nullptr, line + std::max(x - reach, 0),
                                          line + std::min(x + reach + 1, side));
            }
        return length;
    });
}

const std::vector<PatternRecipe> &pattern_recipes() {
    static const std::vector<PatternRecipe> recipes = {
        {"stencil5", [](double entries) { return stencil(grid_side(entries / 5, 2), 2, false); }},
        {"stencil7", [](double entries) { return stencil(grid_side(entries / 7, 3), 3, false); }},
        {"stencil27", [](double entries) { return stencil(grid_side(entries / 27, 3), 3, true); }},
        {"banded", banded},
        {"random16", [](double entries) { return uniform_random(entries, 16); }},
        {"random500", [](double entries) { return uniform_random(entries, 500); }},
        {"power-law", power_law},
        {"arrowhead", arrowhead},
        {"mostly-empty", mostly_empty},
        {"mesh", mesh},
        {"blocks", blocks},
        {"circuit", [](double entries) { return circuit(entries, 2e4); }},
        {"graph", graph},
        {"wide", wide},
        {"tiny-grid", [](double) { return stencil(100, 2, true); }},
        {"tiny-circuit", [](double) { return circuit(1e5, 2e3); }},
        {"small-mesh", [](double) { return mesh(1e6); }},
        {"small-circuit", [](double) { return circuit(2e6, 2e4); }}};
    return recipes;
}
