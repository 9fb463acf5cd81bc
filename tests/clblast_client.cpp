// A program that knows only CLBlast's C++ interface. It prints what CLBlast's own tests leave unchecked, so
// that the output on its library and on ours can be compared.

#define CL_TARGET_OPENCL_VERSION 120

#include <clblast.h>

#include <complex>
#include <cstdio>
#include <vector>

namespace {

using namespace clblast;

cl_context context;
cl_command_queue queue;

template <class T> cl_mem upload(std::vector<T> values) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(T), values.data(), nullptr);
}

template <class T, class Routine> void show(const char *name, Routine routine) {
    cl_mem result = upload(std::vector<T>(8));
    cl_event event = nullptr;
    T values[4] = {};
    const StatusCode status = routine(result, &event);
    if (status == StatusCode::kSuccess)
        clEnqueueReadBuffer(queue, result, CL_TRUE, 0, sizeof values, values, 1, &event, nullptr);
    printf("%s: %d: %g %g %g %g\n", name, static_cast<int>(status), double(values[0]), double(values[1]),
           double(values[2]), double(values[3]));
}

} // namespace

#define SHOW(T, ...) show<T>(#__VA_ARGS__, [&](cl_mem out, cl_event *event) { return __VA_ARGS__; })
#define END &queue, event

int main() {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    if (clGetPlatformIDs(1, &platform, nullptr) ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr))
        return 1;
    context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue = clCreateCommandQueue(context, device, 0, nullptr);
    cl_mem x = upload<float>({3, -7, 0.5F, 4, -1, 2, 6, -5});
    const Layout rows = Layout::kRowMajor;
    const Transpose no = Transpose::kNo;
    SHOW(float, Sum<float>(8, out, 1, x, 0, 1, END));
    SHOW(float, Nrm2<std::complex<float>>(2, out, 1, x, 1, 2, END));
    SHOW(unsigned, Amax<float>(8, out, 1, x, 0, 1, END));
    SHOW(unsigned, Amin<float>(8, out, 2, x, 0, 1, END));
    SHOW(unsigned, Max<float>(8, out, 0, x, 0, 1, END));
    SHOW(unsigned, Min<float>(8, out, 0, x, 0, 1, END));
    SHOW(float, Gemm<float>(rows, no, no, 2, 2, 2, 1, x, 0, 2, x, 4, 2, 0, out, 0, 2, END));
    SHOW(float, Gemm<float>(rows, no, no, 0, 2, 2, 1, x, 0, 2, x, 4, 2, 0, out, 0, 2, END));
    SHOW(float, Gemm<float>(rows, no, no, 2, 2, 2, 1, x, 0, 1, x, 4, 2, 0, out, 0, 2, END));
    SHOW(float, Gemm<float>(rows, no, no, 2, 2, 2, 1, x, 0, 2, x, 5, 2, 0, out, 0, 2, END));
    SHOW(float, Gemm<float>(rows, no, no, 2, 2, 2, 1, x, 0, 2, x, 4, 2, 0, out, 6, 2, END));
    SHOW(float, Axpy<float>(2, 1, x, 0, 0, out, 0, 1, END));
    SHOW(float, Axpy<float>(2, 1, x, 0, 1, out, 0, 8, END));
    SHOW(float, Dot<float>(2, out, 8, x, 0, 1, x, 0, 1, END));
    return ClearCache() != StatusCode::kSuccess;
}
