// What a tiny call costs, checks included, beside a bare launch of a kernel on the same three buffers.

#include "array.hpp"

namespace {

const char bare_source[] =
    "kernel void bare(global const float *a, global const float *b, global float *c) {\n"
    "    c[0] = a[0] * b[0];\n"
    "}\n";

cl_kernel build_bare(const Bench &bench, const std::vector<const Array *> &arguments) {
    const char *source = bare_source;
    cl_int code = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(clm_context(bench.handle), 1, &source, nullptr, &code);
    require_success(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, "bare", &code);
    clReleaseProgram(program);
    require_success(code, "clCreateKernel");
    for (cl_uint i = 0; i < arguments.size(); i++)
        require_success(clSetKernelArg(kernel, i, sizeof(cl_mem), &arguments[i]->buffer), "clSetKernelArg");
    return kernel;
}

void measure_tiny_gemm(Bench &bench, int n) {
    const std::string name = format("latency/sgemm/%dx%dx%d", n, n, n);
    if (!bench.wants(name))
        return;
    const size_t count = static_cast<size_t>(n) * n, one = 1;
    const Array a(bench, CLM_FLOAT, count), b(bench, CLM_FLOAT, count), c(bench, CLM_FLOAT, count);
    const auto first_is_sum_of = [&](size_t terms) {
        return [&, terms](const Contender &contender) {
            Number wanted = 0;
            for (size_t p = 0; p < terms; p++)
                wanted += a.initial(p * n) * b.initial(p);
            c.reset(Side::opencl);
            contender.run();
            return std::abs(c.read(Side::opencl, 0) - wanted) / (4 * n * type_epsilon(CLM_FLOAT));
        };
    };
    cl_kernel bare = build_bare(bench, {&a, &b, &c});
    const auto ours = [&] {
        bench.check(clm_sgemm(bench.handle, CLM_COL_MAJOR, CLM_NO_TRANS, CLM_NO_TRANS, n, n, n, 1, a.buffer,
                              0, n, b.buffer, 0, n, 0, c.buffer, 0, n));
    };
    const auto launch = [&] {
        require_success(
            clEnqueueNDRangeKernel(bench.queue, bare, 1, nullptr, &one, &one, 0, nullptr, nullptr),
            "clEnqueueNDRangeKernel");
    };
    bench.measure(name, 1, Unit::calls,
                  {{"ours", Side::opencl, ours, first_is_sum_of(n)},
                   {"bare launch", Side::opencl, launch, first_is_sum_of(1)}});
    clReleaseKernel(bare);
}

const Suite suite("latency", [](Bench &bench) {
    measure_tiny_gemm(bench, 4);
    measure_tiny_gemm(bench, 16);
});

} // namespace
