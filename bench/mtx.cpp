// The Matrix Market reader on text in memory, with one core. The large cases run only when a filter is given.

#include <charconv>
#include <cmath>
#include <random>

#include "bench.hpp"

namespace {

struct Text {
    std::string characters;
    double sum = 0;
};

// Twenty entries to a column, in order of columns as most files have them, or in no order.
Text random_text(int entries, bool is_shuffled) {
    const int rows = entries / 20;
    std::mt19937_64 random(entries);
    Text text = {format("%%%%MatrixMarket matrix coordinate real general\n%d %d %d\n", rows, rows, entries)};
    text.characters.reserve(40 * static_cast<size_t>(entries));
    const auto append = [&](auto number, char separator) {
        char digits[32];
        text.characters.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr) +=
            separator;
    };
    for (int k = 0; k < entries; k++) {
        const double value = static_cast<double>(random() >> 11) * 0x1p-53;
        append(random() % rows + 1, ' ');
        append((is_shuffled ? random() % rows : k / 20) + 1, ' ');
        append(value, '\n');
        text.sum += value;
    }
    return text;
}

void measure_reader(Bench &bench, int millions, bool is_shuffled) {
    const std::string name = format("mtx/%s/%dM entries", is_shuffled ? "shuffled" : "by-columns", millions);
    if (!bench.wants(name) || (millions > 1 && bench.filters.empty()))
        return;
    const Text text = random_text(millions * 1000000, is_shuffled);
    clm_mtx matrix = {};
    const auto read = [&] {
        clm_mtx_free(&matrix);
        bench.check(
            clm_mtx_read(bench.handle, text.characters.data(), text.characters.size(), CLM_DOUBLE, &matrix));
    };
    const auto error_of = [&](const Contender &) {
        read();
        double sum = 0;
        for (clm_int k = 0; k < matrix.desc.nnz; k++)
            sum += static_cast<const double *>(matrix.values)[k];
        return std::fabs(sum / text.sum - 1) / 1e-11;
    };
    bench.measure(name, static_cast<double>(text.characters.size()), Unit::bytes,
                  {{"ours", Side::opencl, read, error_of}});
    clm_mtx_free(&matrix);
}

const Suite suite("mtx", [](Bench &bench) {
    for (int millions : {1, 5, 50})
        for (bool is_shuffled : {false, true})
            measure_reader(bench, millions, is_shuffled);
});

} // namespace
