// cuSPARSE's generic interface, preprocessed, with each algorithm that suits a product.

#include "sparse.hpp"

#ifdef HAVE_CUDA

#include <cusparse.h>

namespace {

class CusparseProduct {
  public:
    CusparseProduct(const DeviceMatrix &matrix, const ProductKind &kind, const Array &input,
                    const Array &output, int chosen)
        : algorithm(chosen), type(input.type == CLM_FLOAT ? CUDA_R_32F : CUDA_R_64F),
          operation(kind.is_transposed ? CUSPARSE_OPERATION_TRANSPOSE : CUSPARSE_OPERATION_NON_TRANSPOSE) {
        const int rows = matrix.pattern.rows, cols = matrix.pattern.cols;
        require_success(cusparseCreate(&handle), "cusparseCreate");
        describe_matrix(matrix, kind.row_idx);
        if (kind.width == 1) {
            require_success(cusparseCreateDnVec(&x, cols, input.on(Side::cuda), type), "cusparseCreateDnVec");
            require_success(cusparseCreateDnVec(&y, rows, output.on(Side::cuda), type),
                            "cusparseCreateDnVec");
        } else {
            const int ld = kind.is_row_major ? kind.width : rows;
            const cusparseOrder_t order = kind.is_row_major ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL;
            require_success(cusparseCreateDnMat(&b, rows, kind.width, ld, input.on(Side::cuda), type, order),
                            "cusparseCreateDnMat");
            require_success(cusparseCreateDnMat(&c, rows, kind.width, ld, output.on(Side::cuda), type, order),
                            "cusparseCreateDnMat");
        }
        size_t bytes = 0;
        require_success(call(cusparseSpMV_bufferSize, cusparseSpMM_bufferSize, &bytes),
                        "sizing cuSPARSE's workspace");
        require_success(cudaMalloc(&workspace, bytes + 1), "cudaMalloc");
        const cusparseStatus_t status = call(cusparseSpMV_preprocess, cusparseSpMM_preprocess, workspace);
        require_success(status == CUSPARSE_STATUS_NOT_SUPPORTED ? 0 : status, "cuSPARSE's preprocessing");
    }
    CusparseProduct(const CusparseProduct &) = delete;
    CusparseProduct &operator=(const CusparseProduct &) = delete;

    ~CusparseProduct() {
        cudaFree(workspace);
        if (x) {
            cusparseDestroyDnVec(x);
            cusparseDestroyDnVec(y);
        } else {
            cusparseDestroyDnMat(b);
            cusparseDestroyDnMat(c);
        }
        cusparseDestroySpMat(a);
        cusparseDestroy(handle);
    }

    void run() const { require_success(call(cusparseSpMV, cusparseSpMM, workspace), "cuSPARSE's product"); }

  private:
    void describe_matrix(const DeviceMatrix &matrix, const Array *row_idx) {
        const int rows = matrix.pattern.rows, cols = matrix.pattern.cols, nnz = matrix.pattern.nnz;
        void *col_idx = matrix.col_idx.on(Side::cuda), *values = matrix.values.on(Side::cuda);
        const cusparseIndexType_t index = CUSPARSE_INDEX_32I;
        require_success(row_idx
                            ? cusparseCreateCoo(&a, rows, cols, nnz, row_idx->on(Side::cuda), col_idx, values,
                                                index, CUSPARSE_INDEX_BASE_ZERO, type)
                            : cusparseCreateCsr(&a, rows, cols, nnz, matrix.row_ptr.on(Side::cuda), col_idx,
                                                values, index, index, CUSPARSE_INDEX_BASE_ZERO, type),
                        "describing the matrix to cuSPARSE");
    }

    template <class ForVector, class ForMatrix, class Last>
    cusparseStatus_t call(ForVector for_vector, ForMatrix for_matrix, Last last) const {
        static const float single_one = 1;
        static const double one = 1, zero = 0;
        const void *alpha = type == CUDA_R_32F ? static_cast<const void *>(&single_one) : &one;
        if (x)
            return for_vector(handle, operation, alpha, a, x, &zero, y, type,
                              static_cast<cusparseSpMVAlg_t>(algorithm), last);
        return for_matrix(handle, operation, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, b, &zero, c, type,
                          static_cast<cusparseSpMMAlg_t>(algorithm), last);
    }

    int algorithm;
    cudaDataType type;
    cusparseOperation_t operation;
    cusparseHandle_t handle = nullptr;
    cusparseSpMatDescr_t a = nullptr;
    cusparseDnVecDescr_t x = nullptr, y = nullptr;
    cusparseDnMatDescr_t b = nullptr, c = nullptr;
    void *workspace = nullptr;
};

} // namespace

Runs cusparse_products(const DeviceMatrix &a, const ProductKind &kind, const Array &x, const Array &y) {
    std::vector<int> algorithms = {CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2};
    if (kind.width > 1)
        algorithms = {CUSPARSE_SPMM_CSR_ALG1, CUSPARSE_SPMM_CSR_ALG2, CUSPARSE_SPMM_CSR_ALG3};
    else if (kind.row_idx)
        algorithms = {CUSPARSE_SPMV_COO_ALG1, CUSPARSE_SPMV_COO_ALG2};
    else if (kind.is_transposed)
        algorithms = {CUSPARSE_SPMV_CSR_ALG1};
    Runs runs;
    for (int algorithm : algorithms)
        runs.emplace_back(
            [peer = std::make_shared<CusparseProduct>(a, kind, x, y, algorithm)] { peer->run(); });
    return runs;
}

#endif
