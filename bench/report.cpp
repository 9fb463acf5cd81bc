// The table and the TSV file.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <stdexcept>

#include "bench.hpp"

namespace {

using Result = Bench::Result;

const char *unit_name(Unit unit) {
    return unit == Unit::flops ? "GFLOP/s" : unit == Unit::bytes ? "GB/s" : "us";
}

double figure(const Result &result) {
    return result.unit == Unit::calls ? 1e6 * result.seconds / result.work
                                      : 1e-9 * result.work / result.seconds;
}

bool is_right(const Result &result) {
    return result.error <= 1;
}

// Each peer's fastest variant among the results of one case. A wrong result stands only if none is right.
std::map<std::string, const Result *> best_peers(const Result *begin, const Result *end) {
    std::map<std::string, const Result *> best;
    for (const Result *result = begin; result != end; result++) {
        const Result *&known = best[result->contender.substr(0, result->contender.find(':'))];
        if (!known || !is_right(*known) || (is_right(*result) && result->seconds < known->seconds))
            known = result;
    }
    return best;
}

void print_summary(const std::map<std::string, std::vector<double>> &ratios_by_group) {
    for (const auto &[group, ratios] : ratios_by_group) {
        double log_sum = 0;
        for (double ratio : ratios)
            log_sum += std::log(ratio);
        printf("%-44s %3zu cases, geometric mean %.3f, least %.3f\n", group.c_str(), ratios.size(),
               std::exp(log_sum / static_cast<double>(ratios.size())),
               *std::min_element(ratios.begin(), ratios.end()));
    }
}

} // namespace

bool print_report(const std::vector<Result> &results) {
    std::map<std::string, std::vector<double>> ratios_by_group;
    bool all_right = true;
    printf("\n%-44s %10s %-7s %6s  our speed as a multiple of each peer's\n", "case", "ours", "", "spread");
    for (size_t first = 0, last = 0; first < results.size(); first = last) {
        const Result &ours = results[first];
        while (last < results.size() && results[last].name == ours.name)
            last++;
        printf("%-44s %10.1f %-7s %5.1f%%", ours.name.c_str(), figure(ours), unit_name(ours.unit),
               100 * ours.spread);
        for (const auto &[name, peer] : best_peers(&ours + 1, results.data() + last)) {
            const double ratio = peer->seconds / ours.seconds;
            printf("  %s %.3f%s", name.c_str(), ratio, is_right(*peer) ? "" : " (its result is wrong)");
            if (is_right(*peer) && is_right(ours))
                ratios_by_group[ours.name.substr(0, ours.name.rfind('/')) + " to " + name].push_back(ratio);
        }
        printf("%s\n",
               is_right(ours) ? "" : format("  WRONG: %.3g times the allowed error", ours.error).c_str());
        all_right = all_right && is_right(ours);
    }
    putchar('\n');
    print_summary(ratios_by_group);
    return all_right;
}

void write_tsv(const std::vector<Result> &results, const std::string &header, const std::string &path) {
    FILE *file = fopen(path.c_str(), "w");
    if (!file)
        throw std::runtime_error("cannot write " + path);
    fprintf(file, "# %s\ncase\tcontender\tfigure\tunit\tseconds\tspread\tverified\tkernel\n", header.c_str());
    for (const Result &result : results)
        fprintf(file, "%s\t%s\t%.6g\t%s\t%.6g\t%.3f\t%s\t%s\n", result.name.c_str(), result.contender.c_str(),
                figure(result), unit_name(result.unit), result.seconds, result.spread,
                is_right(result) ? "yes" : "no", result.kernel.empty() ? "-" : result.kernel.c_str());
    if (fclose(file) != 0)
        throw std::runtime_error("cannot write " + path);
}
