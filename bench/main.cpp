// Reads the command line, finds the peers that suit the device, and runs the suites.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "bench.hpp"

#ifdef HAVE_OPENBLAS
#include <cblas.h>
#endif

const Suite *Suite::first = nullptr;

Suite::Suite(const char *suite_name, Function function) noexcept
    : name(suite_name), run(function), next(first) {
    first = this;
}

namespace {

const char usage[] =
    "usage: bench [OPTION...] [FILTER...]\n"
    "Runs the cases whose names match a FILTER, an extended regular expression such as 'gemm/large/d'.\n"
    "  --tsv FILE      also write every result there\n"
    "  --rounds N      timed rounds for each contender (5)\n"
    "  --without PEER  leave out cuda, openblas, clblast or viennacl\n"
    "  --expect TEXT   stop unless the device's name contains TEXT\n"
    "CLM_DEVICE and CLM_KERNELS choose the device and the kernel family.\n";

struct Options {
    std::string tsv, without, expect;
};

Options read_options(Bench &bench, int argc, char **argv) {
    Options options;
    for (int i = 1; i < argc; i++) {
        const std::string word = argv[i];
        const bool has_value = i + 1 < argc;
        if (word == "--tsv" && has_value)
            options.tsv = argv[++i];
        else if (word == "--rounds" && has_value)
            bench.rounds = static_cast<int>(std::max(1L, strtol(argv[++i], nullptr, 10)));
        else if (word == "--without" && has_value)
            options.without += argv[++i];
        else if (word == "--expect" && has_value)
            options.expect = argv[++i];
        else if (word[0] == '-')
            throw std::runtime_error(usage);
        else
            bench.filters.push_back(word);
    }
    return options;
}

std::string open_device(Bench &bench, const Options &options) {
    bench.check(clm_create(nullptr, &bench.handle));
    bench.queue = clm_queue(bench.handle);
    const std::string name = clm_device_name(bench.handle);
    if (name.find(options.expect) == std::string::npos)
        throw std::runtime_error("the device is " + name + ", not " + options.expect);
    cl_device_type type = 0;
    cl_uint double_lanes = 0;
    char driver[256] = "";
    cl_device_id device = clm_device(bench.handle);
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
    clGetDeviceInfo(device, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, sizeof double_lanes, &double_lanes,
                    nullptr);
    clGetDeviceInfo(device, CL_DRIVER_VERSION, sizeof driver, driver, nullptr);
    bench.is_gpu = !(type & CL_DEVICE_TYPE_CPU);
    bench.has_double = double_lanes > 0;
    return format("%s, driver %s, %s kernels", name.c_str(), driver, clm_kernel_family(bench.handle));
}

// A peer takes part only where it runs on the same processor as we do.
std::string open_peers([[maybe_unused]] Bench &bench, const Options &options) {
    [[maybe_unused]] const auto is_wanted = [&](const char *peer) {
        return options.without.find(peer) == std::string::npos;
    };
    std::string peers;
#ifdef HAVE_CUDA
    cudaDeviceProp properties{};
    bench.use_cuda = is_wanted("cuda") && bench.is_gpu &&
                     cudaGetDeviceProperties(&properties, 0) == cudaSuccess &&
                     strcmp(properties.name, clm_device_name(bench.handle)) == 0;
    if (bench.use_cuda) {
        int version = 0;
        require_success(cublasCreate(&bench.cublas), "cublasCreate");
        // Otherwise it may add partial sums in half, which fails verification.
        cublasSetMathMode(bench.cublas, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION);
        cublasGetVersion(bench.cublas, &version);
        peers += format("; cuBLAS %d.%d.%d", version / 10000, version / 100 % 100, version % 100);
    }
#endif
#ifdef HAVE_OPENBLAS
    bench.use_openblas = is_wanted("openblas") && !bench.is_gpu;
    if (bench.use_openblas)
        peers += format("; %s, %d threads", openblas_get_config(), openblas_get_num_threads());
#endif
#ifdef HAVE_CLBLAST
    bench.use_clblast = is_wanted("clblast");
    peers += bench.use_clblast ? "; CLBlast" : "";
#endif
#ifdef HAVE_VIENNACL
    bench.use_viennacl = is_wanted("viennacl");
    peers += bench.use_viennacl ? "; ViennaCL" : "";
#endif
    return peers;
}

// A suite that fails does not cost the others their results.
bool run_suites(Bench &bench) {
    std::vector<const Suite *> suites;
    bool all_ran = true;
    for (const Suite *suite = Suite::first; suite; suite = suite->next)
        suites.push_back(suite);
    std::sort(suites.begin(), suites.end(),
              [](const Suite *a, const Suite *b) { return strcmp(a->name, b->name) < 0; });
    for (const Suite *suite : suites) {
        try {
            suite->run(bench);
        } catch (const std::runtime_error &failure) {
            fprintf(stderr, "the %s suite stopped: %s\n", suite->name, failure.what());
            all_ran = false;
        }
    }
    return all_ran;
}

} // namespace

int main(int argc, char **argv) {
    static Bench bench;
    try {
        const Options options = read_options(bench, argc, argv);
        std::string header = open_device(bench, options);
        header += open_peers(bench, options);
        printf("%s\n", header.c_str());
        fflush(stdout);
        const bool all_ran = run_suites(bench);
        if (bench.results.empty())
            throw std::runtime_error("no case was measured");
        const bool all_right = print_report(bench.results);
        if (!options.tsv.empty())
            write_tsv(bench.results, header, options.tsv);
        clm_destroy(bench.handle);
        return all_ran && all_right ? 0 : 1;
    } catch (const std::exception &failure) {
        fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
