// Timing: wall time of back-to-back calls, in rounds that alternate between the contenders.

#include <algorithm>
#include <chrono>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <regex.h>
#include <stdexcept>
#include <thread>

#include "bench.hpp"

namespace {

double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double seconds_per_call(const Bench &bench, const Contender &contender, int calls) {
    const int calls_per_batch = contender.prepare ? 1 : calls;
    double total = 0;
    for (int done = 0; done < calls; done += calls_per_batch) {
        if (contender.prepare)
            contender.prepare();
        bench.wait(contender.side);
        const double start = now();
        for (int i = 0; i < calls_per_batch; i++)
            contender.run();
        bench.wait(contender.side);
        total += now() - start;
    }
    // A host library's threads spin for a while after a call, and would take cores from the next contender.
    if (contender.side == Side::host)
        std::this_thread::sleep_for(std::chrono::milliseconds(150));
    return total / calls;
}

struct Entry {
    const Contender *contender;
    std::string kernel;
    double error;
    double once; // seconds
    int calls;
    std::vector<double> seconds;
};

} // namespace

std::string format(const char *pattern, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    return text;
}

void require_success(int status, const char *what) {
    if (status != 0)
        throw std::runtime_error(format("%s failed with status %d", what, status));
}

bool Bench::wants(const std::string &name) const {
    return filters.empty() || std::any_of(filters.begin(), filters.end(), [&](const std::string &filter) {
               regex_t pattern;
               require_success(regcomp(&pattern, filter.c_str(), REG_EXTENDED | REG_NOSUB),
                               "reading a filter");
               const bool matches = regexec(&pattern, name.c_str(), 0, nullptr, 0) == 0;
               regfree(&pattern);
               return matches;
           });
}

void Bench::wait(Side side) const {
    if (side == Side::opencl)
        require_success(clFinish(queue), "clFinish");
#ifdef HAVE_CUDA
    if (side == Side::cuda)
        require_success(cudaDeviceSynchronize(), "cudaDeviceSynchronize");
#endif
}

void Bench::check(clm_status status) const {
    if (status != CLM_OK)
        throw std::runtime_error(clm_last_message(handle));
}

void Bench::measure(const std::string &name, double work, Unit unit,
                    const std::vector<Contender> &contenders) {
    std::vector<Entry> entries;
    for (const Contender &contender : contenders) {
        try {
            const double error = contender.verify(contender);
            const bool is_ours = &contender == &contenders.front();
            const double once = seconds_per_call(*this, contender, 1);
            const int calls = static_cast<int>(std::clamp(seconds_per_round / once, 1.0, 1000.0));
            entries.push_back({&contender, is_ours ? clm_last_kernel(handle) : "", error, once, calls, {}});
        } catch (const std::runtime_error &failure) {
            if (entries.empty())
                throw;
            fprintf(stderr, "%s: %s is left out: %s\n", name.c_str(), contender.name.c_str(), failure.what());
        }
    }
    for (int round = 0; round < rounds; round++)
        for (Entry &entry : entries) {
            // Three rounds settle a contender that takes many times longer than ours and than a round.
            const bool is_slow =
                round >= 3 && entry.seconds[0] > std::max(3 * entries[0].seconds[0], 2 * seconds_per_round);
            if (is_slow)
                continue;
            // A GPU takes about 0.2 ms to change between OpenCL and CUDA, which an untimed call absorbs.
            if (use_cuda && entry.once < 0.05)
                seconds_per_call(*this, *entry.contender, 1);
            entry.seconds.push_back(seconds_per_call(*this, *entry.contender, entry.calls));
        }
    std::string progress = name + ":";
    for (Entry &entry : entries) {
        std::sort(entry.seconds.begin(), entry.seconds.end());
        const double median = entry.seconds[entry.seconds.size() / 2];
        const double spread = (entry.seconds.back() - entry.seconds.front()) / median;
        results.push_back(
            {name, entry.contender->name, entry.kernel, unit, work, median, spread, entry.error});
        progress += format("  %s %.1f us", entry.contender->name.c_str(), median * 1e6);
    }
    fprintf(stderr, "%s\n", progress.c_str());
}
