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

struct Kind {
    const char *name;
    bool is_shuffled; // else in order of columns, as most files are
    bool is_pattern;  // and symmetric: the shortest lines, and two entries for each
};

// Twenty lines to a column.
Text random_text(int entries, const Kind &kind) {
    const int rows = entries / 20;
    std::mt19937_64 random(entries);
    Text text = {format("%%%%MatrixMarket matrix coordinate %s\n%d %d %d\n",
                        kind.is_pattern ? "pattern symmetric" : "real general", rows, rows, entries)};
    text.characters.reserve(40 * static_cast<size_t>(entries));
    const auto append = [&](auto number, char separator) {
        char digits[32];
        text.characters.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr) +=
            separator;
    };
    for (int k = 0; k < entries; k++) {
        const double value = static_cast<double>(random() >> 11) * 0x1p-53;
        const int col = kind.is_shuffled ? static_cast<int>(random() % rows) : k / 20;
        const int top = kind.is_pattern ? col : 0, row = top + static_cast<int>(random() % (rows - top));
        append(row + 1, ' ');
        append(col + 1, kind.is_pattern ? '\n' : ' ');
        if (!kind.is_pattern)
            append(value, '\n');
        text.sum += !kind.is_pattern ? value : row == col ? 1 : 2;
    }
    return text;
}

void measure_reader(Bench &bench, int millions, const Kind &kind) {
    const std::string name = format("mtx/%s/%dM entries", kind.name, millions);
    if (!bench.wants(name) || (millions > 1 && bench.filters.empty()))
        return;
    const Text text = random_text(millions * 1000000, kind);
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
        for (const Kind &kind :
             {Kind{"by-columns", false, false}, Kind{"shuffled", true, false}, Kind{"pattern", false, true}})
            measure_reader(bench, millions, kind);
});

} // namespace
