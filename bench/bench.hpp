// The benchmark's frame: suites register themselves, and hand it contenders to verify and time in turn.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "clmagma_lite.h"

#ifdef HAVE_CUDA
#include <cublas_v2.h>
#include <cuda_runtime.h>
#endif

// Which copy of the data a contender works on, and so what must be waited for.
enum class Side { opencl, cuda, host };

struct Contender {
    std::string name; // "ours" comes first. Of names that match up to a ':', the table keeps the fastest.
    Side side;
    std::function<void()> run; // enqueues one call
    // Resets the output, calls `run` once, and returns the error as a fraction of what is allowed.
    std::function<double(const Contender &)> verify;
    // If set, restores the input before every call, untimed; calls are then timed one by one.
    std::function<void()> prepare = nullptr;
};

enum class Unit { flops, bytes, calls };

struct Bench {
    clm_handle handle = nullptr;
    cl_command_queue queue = nullptr;
    bool is_gpu = false, has_double = false;
    bool use_cuda = false, use_openblas = false, use_clblast = false, use_viennacl = false;
#ifdef HAVE_CUDA
    cublasHandle_t cublas = nullptr;
#endif

    std::vector<std::string> filters;
    int rounds = 5;
    double seconds_per_round = 0.02;

    struct Result {
        std::string name, contender, kernel;
        Unit unit;
        double work, seconds, spread, error;
    };
    std::vector<Result> results;

    // Whether the command line asks for the case "suite/group/details". Ask before making its data.
    bool wants(const std::string &name) const;
    void wait(Side side) const;
    void measure(const std::string &name, double work, Unit unit, const std::vector<Contender> &contenders);
    // Throws our message unless the call succeeded.
    void check(clm_status status) const;
};

// A static Suite in a file adds it to the benchmark.
struct Suite {
    using Function = void (*)(Bench &);
    Suite(const char *name, Function run) noexcept;
    const char *name;
    Function run;
    const Suite *next;
    static const Suite *first;
};

// Throws unless a peer's or OpenCL's status is 0. A peer that throws is left out of its case.
void require_success(int status, const char *what);

std::string format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

// Prints the table, and returns whether all of our results were right.
bool print_report(const std::vector<Bench::Result> &results);
void write_tsv(const std::vector<Bench::Result> &results, const std::string &header, const std::string &path);
