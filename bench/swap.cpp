// swap, beside its peers and beside plain copies that move as many bytes.

#include "array.hpp"

#ifdef HAVE_CLBLAST
#include <clblast_c.h>
#endif
#ifdef HAVE_OPENBLAS
#include <cblas.h>
#endif

namespace {

double mismatch(const Array &now, const Array &wanted, Side side) {
    for (size_t i : sample_indices(now.count, 64))
        if (now.read(side, i) != wanted.initial(i))
            return INFINITY;
    return 0;
}

void measure_swap(Bench &bench, int log2_n) {
    const std::string name = format("swap/s/2^%d", log2_n);
    if (!bench.wants(name))
        return;
    const int n = 1 << log2_n;
    const Array x(bench, CLM_FLOAT, n), y(bench, CLM_FLOAT, n);
    const auto copied = [&](const Contender &contender) {
        x.reset(contender.side);
        y.reset(contender.side);
        contender.run();
        return mismatch(y, x, contender.side);
    };
    const auto swapped = [&](const Contender &contender) {
        const double error = copied(contender);
        return error + mismatch(x, y, contender.side);
    };
    const auto copy_there_and_back = [&] {
        require_success(clEnqueueCopyBuffer(bench.queue, x.buffer, y.buffer, 0, 0, sizeof(float) * n, 0,
                                            nullptr, nullptr),
                        "copy");
        require_success(clEnqueueCopyBuffer(bench.queue, y.buffer, x.buffer, 0, 0, sizeof(float) * n, 0,
                                            nullptr, nullptr),
                        "copy");
    };
    std::vector<Contender> contenders = {
        {"ours", Side::opencl,
         [&] { bench.check(clm_sswap(bench.handle, n, x.buffer, 0, 1, y.buffer, 0, 1)); }, swapped},
        {"copy:opencl", Side::opencl, copy_there_and_back, copied}};
#ifdef HAVE_CUDA
    if (bench.use_cuda) {
        float *cuda_x = x.on<float>(Side::cuda), *cuda_y = y.on<float>(Side::cuda);
        contenders.push_back({"cuBLAS", Side::cuda,
                              [=, &bench] {
                                  require_success(cublasSswap(bench.cublas, n, cuda_x, 1, cuda_y, 1),
                                                  "cublasSswap");
                              },
                              swapped});
        contenders.push_back(
            {"copy:cuda", Side::cuda,
             [=] {
                 require_success(cudaMemcpyAsync(cuda_y, cuda_x, sizeof(float) * n, cudaMemcpyDefault),
                                 "copy");
                 require_success(cudaMemcpyAsync(cuda_x, cuda_y, sizeof(float) * n, cudaMemcpyDefault),
                                 "copy");
             },
             copied});
    }
#endif
#ifdef HAVE_CLBLAST
    if (bench.use_clblast)
        contenders.push_back({"CLBlast", Side::opencl,
                              [&] {
                                  require_success(
                                      CLBlastSswap(n, x.buffer, 0, 1, y.buffer, 0, 1, &bench.queue, nullptr),
                                      "CLBlastSswap");
                              },
                              swapped});
#endif
#ifdef HAVE_OPENBLAS
    if (bench.use_openblas)
        contenders.push_back({"OpenBLAS", Side::host,
                              [&] { cblas_sswap(n, x.on<float>(Side::host), 1, y.on<float>(Side::host), 1); },
                              swapped});
#endif
    bench.measure(name, 4.0 * sizeof(float) * n, Unit::bytes, contenders);
}

const Suite suite("swap", [](Bench &bench) { measure_swap(bench, bench.is_gpu ? 27 : 24); });

} // namespace
