// One BLAS call of s or d in every library. The macros want the names `bench` and `T`, and give no call for a
// peer that is not installed.

#pragma once

#include "square.hpp"

struct Calls {
    std::function<void()> ours, cublas, clblast, openblas;
};

// Measures the calls that can run here.
inline void measure_calls(Bench &bench, const std::string &name, double bytes, const Calls &calls,
                          const std::function<double(Side)> &error, const Array &output,
                          bool is_used_up = false) {
    std::vector<Contender> contenders;
    const auto add = [&](bool is_usable, const char *library, Side side, const std::function<void()> &run) {
        const std::function<void()> reset = [&output, side] { output.reset(side); };
        const auto verify = [=, &error](const Contender &contender) {
            reset();
            contender.run();
            return error(side);
        };
        if (is_usable && run)
            contenders.push_back({library, side, run, verify, is_used_up ? reset : nullptr});
    };
    add(true, "ours", Side::opencl, calls.ours);
    add(bench.use_cuda, "cuBLAS", Side::cuda, calls.cublas);
    add(bench.use_clblast, "CLBlast", Side::opencl, calls.clblast);
    add(bench.use_openblas, "OpenBLAS", Side::host, calls.openblas);
    bench.measure(name, bytes, Unit::bytes, contenders);
}

// An Array as each library takes it.
#define IN_CL(array) (array).buffer, 0
#define IN_CUDA(array) (array).template on<T>(Side::cuda)
#define IN_HOST(array) (array).template on<T>(Side::host)

#define OURS_NAMED(s, d, ...) [&] { bench.check(for_type<T>(s, d)(bench.handle, __VA_ARGS__)); }
#define OURS(name, ...) OURS_NAMED(clm_s##name, clm_d##name, __VA_ARGS__)

// Results stay on the device, so that cuBLAS need not wait either.
#ifdef HAVE_CUDA
#define CUBLAS_NAMED(pointer_mode, s, d, ...)                                                                \
    [&] {                                                                                                    \
        cublasSetPointerMode(bench.cublas, pointer_mode);                                                    \
        const cublasStatus_t status = for_type<T>(s, d)(bench.cublas, __VA_ARGS__);                          \
        cublasSetPointerMode(bench.cublas, CUBLAS_POINTER_MODE_HOST);                                        \
        require_success(status, #s);                                                                         \
    }
#else
#define CUBLAS_NAMED(...) nullptr
#endif
#define CUBLAS(name, ...) CUBLAS_NAMED(CUBLAS_POINTER_MODE_HOST, cublasS##name, cublasD##name, __VA_ARGS__)
#define CUBLAS_REDUCE(s, d, ...) CUBLAS_NAMED(CUBLAS_POINTER_MODE_DEVICE, s, d, __VA_ARGS__)

#ifdef HAVE_CLBLAST
#include <clblast_c.h>
#define CLBLAST_NAMED(s, d, ...)                                                                             \
    [&] { require_success(for_type<T>(s, d)(__VA_ARGS__, &bench.queue, nullptr), #s); }
#else
#define CLBLAST_NAMED(...) nullptr
#endif
#define CLBLAST(name, ...) CLBLAST_NAMED(CLBlastS##name, CLBlastD##name, __VA_ARGS__)

#ifdef HAVE_OPENBLAS
#include <cblas.h>
#define ON_HOST(statement) [&] { statement; }
#else
#define ON_HOST(statement) nullptr
#endif
#define CBLAS(name, ...) for_type<T>(cblas_s##name, cblas_d##name)(__VA_ARGS__)
#define OPENBLAS(name, ...) ON_HOST(CBLAS(name, __VA_ARGS__))
