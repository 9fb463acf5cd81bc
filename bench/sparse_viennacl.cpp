// ViennaCL's CSR matrix on our queue and buffers. Its templates are slow to compile, so they stay in here.

#include "sparse.hpp"

#ifdef HAVE_VIENNACL

#define NDEBUG
#define VIENNACL_WITH_OPENCL
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <viennacl/compressed_matrix.hpp>
#include <viennacl/linalg/bicgstab.hpp>
#include <viennacl/linalg/cg.hpp>
#include <viennacl/linalg/gmres.hpp>
#include <viennacl/linalg/prod.hpp>

namespace {

void adopt_queue(const Bench &bench) {
    static bool is_adopted = false;
    if (!is_adopted)
        viennacl::ocl::setup_context(0, clm_context(bench.handle), clm_device(bench.handle), bench.queue);
    is_adopted = true;
}

void adopt(viennacl::backend::mem_handle &handle, const Array &array) {
    handle.opencl_handle() = array.buffer;
    handle.opencl_handle().inc();
}

// The matrix's own constructor for existing buffers forgets their context, and crashes.
template <class T> struct Operands {
    viennacl::compressed_matrix<T> a;
    viennacl::vector<T> input, output;

    Operands(const DeviceMatrix &matrix, const Array &x, const Array &y)
        : a(matrix.pattern.rows, matrix.pattern.cols, matrix.pattern.nnz), input(x.buffer, x.count),
          output(y.buffer, y.count) {
        adopt(a.handle1(), matrix.row_ptr);
        adopt(a.handle2(), matrix.col_idx);
        adopt(a.handle(), matrix.values);
        a.generate_row_block_information();
    }
};

template <class T>
std::shared_ptr<Operands<T>> share_operands(const Bench &bench, const DeviceMatrix &a, const Array &x,
                                            const Array &y) {
    adopt_queue(bench);
    return std::make_shared<Operands<T>>(a, x, y);
}

template <class T>
std::function<void()> product_of(const Bench &bench, const DeviceMatrix &a, const Array &x, const Array &y) {
    return [operands = share_operands<T>(bench, a, x, y)] {
        viennacl::linalg::prod_impl(operands->a, operands->input, T(1), operands->output, T(0));
    };
}

} // namespace

std::function<void()> viennacl_product(const Bench &bench, const DeviceMatrix &a, const Array &x,
                                       const Array &y) {
    return x.type == CLM_FLOAT ? product_of<float>(bench, a, x, y) : product_of<double>(bench, a, x, y);
}

std::function<void()> viennacl_solver(const Bench &bench, clm_method method, const DeviceMatrix &a,
                                      const Array &b, const Array &x, int iterations) {
    return [method, iterations, operands = share_operands<double>(bench, a, b, x)] {
        using namespace viennacl::linalg;
        if (method == CLM_METHOD_CG)
            operands->output = solve(operands->a, operands->input, cg_tag(0, iterations));
        else if (method == CLM_METHOD_BICGSTAB)
            operands->output = solve(operands->a, operands->input, bicgstab_tag(0, iterations));
        else
            operands->output = solve(operands->a, operands->input, gmres_tag(1e-15, iterations, 30));
    };
}

#endif
