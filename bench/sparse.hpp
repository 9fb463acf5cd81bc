// Generated sparse matrices, and the peers' part in the sparse suites.

#pragma once

#include <memory>

#include "array.hpp"

// The indices of a CSR matrix, with each row's columns in order.
struct Pattern {
    int rows = 0, cols = 0, nnz = 0;
    std::vector<int> row_ptr;
    std::unique_ptr<int[]> col_idx;
};

struct PatternRecipe {
    const char *name;
    Pattern (*make)(double entries);
};

// Each makes a matrix of about that many entries.
const std::vector<PatternRecipe> &pattern_recipes();

// Each point of a grid with itself and the neighbours across its faces, or else all that touch it.
Pattern stencil(int side, int dimensions, bool with_corners);

// Calls the function on parts of 0 to count - 1, on all cores.
void in_parallel(size_t count, const std::function<void(size_t begin, size_t end)> &function);

struct DeviceMatrix {
    const Pattern &pattern;
    const Array &values, &row_ptr, &col_idx;
};

using SparseObject = std::unique_ptr<clm_sparse_s, decltype(&clm_sparse_destroy)>;

// For COO, `row_ptr` holds row indices.
SparseObject wrap_matrix(const Bench &bench, const DeviceMatrix &a, clm_sparse_format form = CLM_CSR);

struct ProductKind {
    bool is_transposed = false;
    const Array *row_idx = nullptr; // makes the matrix COO
    int width = 1;                  // columns of X and Y
    bool is_row_major = false;
};

using Runs = std::vector<std::function<void()>>;

#ifdef HAVE_CUDA
// Gives a function for each algorithm.
Runs cusparse_products(const DeviceMatrix &a, const ProductKind &kind, const Array &x, const Array &y);
#endif

#ifdef HAVE_VIENNACL
// Gives a function that computes y = A x.
std::function<void()> viennacl_product(const Bench &bench, const DeviceMatrix &a, const Array &x,
                                       const Array &y);

// Gives a function that runs that many iterations of the pipelined CG, BiCGSTAB or GMRES(30), in double.
std::function<void()> viennacl_solver(const Bench &bench, clm_method method, const DeviceMatrix &a,
                                      const Array &b, const Array &x, int iterations);
#endif
