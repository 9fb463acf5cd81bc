// gemm and SpMV in place on ViennaCL's objects, on a context made by either library.

#include <cstdio>
#include <cstring>
#include <map>
#include <stdexcept>
#include <vector>

#define CLMAGMA_LITE_IMPLEMENTATION
#include "clmagma_lite.h"

#define VIENNACL_WITH_OPENCL
#include <viennacl/compressed_matrix.hpp>
#include <viennacl/matrix.hpp>
#include <viennacl/vector.hpp>

namespace {

void check(clm_handle h, clm_status status) {
    if (status != CLM_OK)
        throw std::runtime_error(clm_last_message(h));
}

template <typename Handle> cl_mem buffer_of(const Handle &handle) {
    return handle.opencl_handle().get();
}

// ViennaCL pads its rows, so the leading dimension is internal_size2(), and not size2().
clm_status multiply(clm_handle h, const viennacl::matrix<float> &a, const viennacl::matrix<float> &b,
                    viennacl::matrix<float> &c) {
    return clm_sgemm(h, CLM_ROW_MAJOR, CLM_NO_TRANS, CLM_NO_TRANS, clm_int(c.size1()), clm_int(c.size2()),
                     clm_int(a.size2()), 1, buffer_of(a.handle()), 0, clm_int(a.internal_size2()),
                     buffer_of(b.handle()), 0, clm_int(b.internal_size2()), 0, buffer_of(c.handle()), 0,
                     clm_int(c.internal_size2()));
}

// handle1() has the row pointers and handle2() the columns, both zero-based and of 32 bits.
clm_status multiply(clm_handle h, const viennacl::compressed_matrix<float> &a,
                    const viennacl::vector<float> &x, viennacl::vector<float> &y) {
    return clm_scsrmv(h, CLM_NO_TRANS, clm_int(a.size1()), clm_int(a.size2()), clm_int(a.nnz()), 1,
                      buffer_of(a.handle()), 0, buffer_of(a.handle1()), 0, buffer_of(a.handle2()), 0,
                      buffer_of(x.handle()), 0, 1, 0, buffer_of(y.handle()), 0, 1);
}

using Rows = std::vector<std::vector<float>>;

// Small whole numbers, so that products are exact.
Rows numbered(size_t rows, size_t cols) {
    Rows matrix(rows, std::vector<float>(cols));
    for (size_t i = 0; i < rows * cols; i++)
        matrix[i / cols][i % cols] = float(i % 11) - 5;
    return matrix;
}

void check_dense(clm_handle h) {
    const size_t m = 37, n = 130, k = 21;
    const Rows a = numbered(m, k), b = numbered(k, n);
    Rows c = numbered(m, n);
    viennacl::matrix<float> a_device(m, k), b_device(k, n), c_device(m, n);
    viennacl::copy(a, a_device);
    viennacl::copy(b, b_device);
    check(h, multiply(h, a_device, b_device, c_device));
    viennacl::copy(c_device, c);
    for (size_t i = 0; i < m * n; i++) {
        float sum = 0;
        for (size_t p = 0; p < k; p++)
            sum += a[i / n][p] * b[p][i % n];
        if (c[i / n][i % n] != sum)
            throw std::runtime_error("the dense product is wrong");
    }
}

void check_sparse(clm_handle h) {
    const unsigned n = 1000;
    std::vector<std::map<unsigned, float>> a(n);
    std::vector<float> x = numbered(1, n)[0], y(n);
    for (unsigned row = 0; row < n; row++)
        a[row] = {{row, 2.0F}, {(7 * row + 1) % n, -1.0F}};
    viennacl::compressed_matrix<float> a_device(n, n);
    viennacl::vector<float> x_device(n), y_device(n);
    viennacl::copy(a, a_device);
    viennacl::copy(x, x_device);
    check(h, multiply(h, a_device, x_device, y_device));
    viennacl::copy(y_device, y);
    for (unsigned row = 0; row < n; row++)
        if (y[row] != 2 * x[row] - x[(7 * row + 1) % n])
            throw std::runtime_error("the sparse product is wrong");
}

void on_viennacls_context() {
    clm_desc desc = {};
    clm_handle h = nullptr;
    /* A matrix knows its context, which need not be the current one. */
    const viennacl::matrix<float> sample(1, 1);
    desc.queue = viennacl::traits::opencl_context(sample).get_queue().handle().get();
    const clm_status status = clm_create(&desc, &h);
    check(h, status);
    check_dense(h);
    check_sparse(h);
    clm_destroy(h);
}

// The usual mistake: each library has made a context of its own.
void on_two_contexts(clm_handle h) {
    viennacl::matrix<float> a(2, 2), c(2, 2);
    if (multiply(h, a, a, c) != CLM_ERROR_WRONG_CONTEXT ||
        !std::strstr(clm_last_message(h), "clm_desc.queue"))
        throw std::runtime_error("a matrix of another context was not refused with advice");
    std::printf("refused, as it should be: %s\n", clm_last_message(h));
}

// ViennaCL retains the context and the queue for itself.
void on_our_context(clm_handle h) {
    viennacl::ocl::setup_context(1, clm_context(h), clm_device(h), clm_queue(h));
    viennacl::ocl::switch_context(1);
    check_dense(h);
    check_sparse(h);
}

} // namespace

int main() try {
    clm_handle h = nullptr;
    const clm_status status = clm_create(nullptr, &h);
    check(h, status);
    on_viennacls_context();
    on_two_contexts(h);
    on_our_context(h);
    clm_destroy(h);
    std::puts("the products are right on both contexts");
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
