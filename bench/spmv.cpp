// Sparse products on generated matrices: through a clm_sparse, through the raw csrmv, and transposed.

#include <algorithm>
#include <cmath>
#include <map>

#include "sparse.hpp"

#ifdef HAVE_CUDA
#include <cusparse.h>
#endif

SparseObject wrap_matrix(const Bench &bench, const DeviceMatrix &a) {
    const clm_sparse_desc desc = {a.values.type, CLM_CSR, a.pattern.rows, a.pattern.rows, a.pattern.nnz, 0};
    clm_sparse object = nullptr;
    bench.check(clm_sparse_wrap(bench.handle, &desc, a.values.buffer, 0, a.row_ptr.buffer, 0,
                                a.col_idx.buffer, 0, &object));
    return {object, clm_sparse_destroy};
}

namespace {

struct Sum {
    double value = 0, magnitude = 0, terms = 0;
};

// Some elements of the product, among them those of the longest row.
std::map<size_t, Sum> reference_sums(const DeviceMatrix &a, const Array &x, bool is_transposed) {
    const std::vector<int> &row_ptr = a.pattern.row_ptr;
    std::vector<size_t> samples = sample_indices(x.count, 200);
    int longest = 0;
    for (int row = 0; row < a.pattern.rows; row++)
        if (row_ptr[row + 1] - row_ptr[row] > row_ptr[longest + 1] - row_ptr[longest])
            longest = row;
    samples.push_back(longest);
    std::map<size_t, Sum> sums;
    std::vector<bool> is_sampled(x.count);
    for (size_t sample : samples) {
        is_sampled[sample] = true;
        sums[sample] = {};
    }
    for (int row = 0; row < a.pattern.rows; row++)
        for (int k = row_ptr[row]; (is_transposed || is_sampled[row]) && k < row_ptr[row + 1]; k++) {
            const int col = a.pattern.col_idx[k], target = is_transposed ? col : row;
            if (!is_sampled[target])
                continue;
            const double term = a.values.initial(k).real() * x.initial(is_transposed ? row : col).real();
            Sum &sum = sums[target];
            sum = {sum.value + term, sum.magnitude + std::fabs(term), sum.terms + 1};
        }
    return sums;
}

// y = op(A) x, with all that measuring it takes.
struct Product {
    Bench &bench;
    const DeviceMatrix &a;
    const Array x, y;
    const std::map<size_t, Sum> sums;

    Product(Bench &owner, const DeviceMatrix &matrix, bool is_transposed)
        : bench(owner), a(matrix), x(bench, a.values.type, a.pattern.rows),
          y(bench, a.values.type, a.pattern.rows), sums(reference_sums(a, x, is_transposed)) {}

    double error_of(const Contender &contender) const {
        y.poison(contender.side);
        contender.run();
        double error = 0;
        for (const auto &[i, sum] : sums) {
            const double allowed = (8 + std::log2(1 + sum.terms)) * type_epsilon(y.type) * sum.magnitude;
            const double difference = std::abs(y.read(contender.side, i) - sum.value);
            error = worse(error, difference == 0 ? 0 : difference / allowed);
        }
        return error;
    }

    Contender contender(const std::string &name, Side side, const std::function<void()> &run) const {
        return {name, side, run, [this](const Contender &self) { return error_of(self); }};
    }

    Contender through(const std::string &name, clm_sparse object, clm_transpose trans) const {
        return contender(name, Side::opencl, [this, object, trans] {
            bench.check(
                x.type == CLM_FLOAT
                    ? clm_ssparse_mv(bench.handle, trans, 1, object, x.buffer, 0, 1, 0, y.buffer, 0, 1)
                    : clm_dsparse_mv(bench.handle, trans, 1, object, x.buffer, 0, 1, 0, y.buffer, 0, 1));
        });
    }

    void measure(const std::string &name, const std::vector<Contender> &contenders) const {
        const auto size = static_cast<double>(type_size(x.type));
        bench.measure(name, (size + 4) * a.pattern.nnz + (2 * size + 4) * a.pattern.rows, Unit::bytes,
                      contenders);
    }
};

#ifdef HAVE_CUDA
class CusparseProduct {
  public:
    CusparseProduct(const Product &product, cusparseSpMVAlg_t chosen)
        : algorithm(chosen), type(product.x.type == CLM_FLOAT ? CUDA_R_32F : CUDA_R_64F) {
        const DeviceMatrix &matrix = product.a;
        const int rows = matrix.pattern.rows;
        size_t bytes = 0;
        require_success(cusparseCreate(&handle), "cusparseCreate");
        require_success(cusparseCreateCsr(&a, rows, rows, matrix.pattern.nnz, matrix.row_ptr.on(Side::cuda),
                                          matrix.col_idx.on(Side::cuda), matrix.values.on(Side::cuda),
                                          CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                                          type),
                        "cusparseCreateCsr");
        require_success(cusparseCreateDnVec(&x, rows, product.x.on(Side::cuda), type), "cusparseCreateDnVec");
        require_success(cusparseCreateDnVec(&y, rows, product.y.on(Side::cuda), type), "cusparseCreateDnVec");
        call(cusparseSpMV_bufferSize, &bytes);
        require_success(cudaMalloc(&workspace, bytes + 1), "cudaMalloc");
        call(cusparseSpMV_preprocess, workspace);
    }
    CusparseProduct(const CusparseProduct &) = delete;
    CusparseProduct &operator=(const CusparseProduct &) = delete;

    ~CusparseProduct() {
        cudaFree(workspace);
        cusparseDestroyDnVec(x);
        cusparseDestroyDnVec(y);
        cusparseDestroySpMat(a);
        cusparseDestroy(handle);
    }

    void run() const { call(cusparseSpMV, workspace); }

  private:
    template <class Function, class Last> void call(Function function, Last last) const {
        static const float single_one = 1;
        static const double one = 1, zero = 0;
        const void *alpha = type == CUDA_R_32F ? static_cast<const void *>(&single_one) : &one;
        require_success(
            function(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x, &zero, y, type, algorithm, last),
            "cusparseSpMV");
    }

    cusparseSpMVAlg_t algorithm;
    cudaDataType type;
    cusparseHandle_t handle = nullptr;
    cusparseSpMatDescr_t a = nullptr;
    cusparseDnVecDescr_t x = nullptr, y = nullptr;
    void *workspace = nullptr;
};
#endif

// The first place is left for ours.
std::vector<Contender> peers_of([[maybe_unused]] const Product &product) {
    std::vector<Contender> peers(1);
#ifdef HAVE_CUDA
    for (cusparseSpMVAlg_t algorithm : {CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2})
        if (product.bench.use_cuda)
            peers.push_back(product.contender(
                format("cuSPARSE:alg%zu", peers.size()), Side::cuda,
                [peer = std::make_shared<CusparseProduct>(product, algorithm)] { peer->run(); }));
#endif
#ifdef HAVE_VIENNACL
    if (product.bench.use_viennacl)
        peers.push_back(product.contender("ViennaCL", Side::opencl,
                                          viennacl_product(product.bench, product.a, product.x, product.y)));
#endif
    return peers;
}

// Only the object is measured in single precision.
bool wants(const Bench &bench, const char *group, clm_type type, const char *matrix, std::string *name) {
    *name = format("spmv/%s/%c %s", group, type_letter(type), matrix);
    return (type == CLM_DOUBLE || group == std::string("object")) && bench.wants(*name);
}

void measure_plain(Bench &bench, const DeviceMatrix &a, const char *matrix) {
    std::string object_name, raw_name;
    const bool wants_object = wants(bench, "object", a.values.type, matrix, &object_name);
    const bool wants_raw = wants(bench, "csrmv", a.values.type, matrix, &raw_name);
    if (!wants_object && !wants_raw)
        return;
    const Product product(bench, a, false);
    std::vector<Contender> contenders = peers_of(product);
    if (wants_object) {
        const SparseObject object = wrap_matrix(bench, a);
        contenders[0] = product.through("ours", object.get(), CLM_NO_TRANS);
        product.measure(object_name, contenders);
    }
    contenders[0] = product.contender("ours", Side::opencl, [&] {
        bench.check(clm_dcsrmv(bench.handle, CLM_NO_TRANS, a.pattern.rows, a.pattern.rows, a.pattern.nnz, 1,
                               a.values.buffer, 0, a.row_ptr.buffer, 0, a.col_idx.buffer, 0, product.x.buffer,
                               0, 1, 0, product.y.buffer, 0, 1));
    });
    if (wants_raw)
        product.measure(raw_name, contenders);
}

// The peer is our plain product with the transposed matrix: the same entries as COO, with the indices
// swapped.
void measure_transposed(Bench &bench, const DeviceMatrix &a, const char *matrix) {
    std::string name;
    if (!wants(bench, "transposed", a.values.type, matrix, &name))
        return;
    const Pattern &pattern = a.pattern;
    const std::unique_ptr<int[]> rows(new int[pattern.nnz]);
    in_parallel(pattern.rows, [&](size_t begin, size_t end) {
        for (size_t row = begin; row < end; row++)
            std::fill(&rows[pattern.row_ptr[row]], &rows[pattern.row_ptr[row + 1]], static_cast<int>(row));
    });
    cl_mem row_idx = nullptr;
    clm_sparse swapped = nullptr;
    const clm_sparse_desc desc = {a.values.type, CLM_COO, pattern.rows, pattern.rows, pattern.nnz, 0};
    bench.check(clm_ialloc(bench.handle, pattern.nnz, &row_idx));
    bench.check(clm_iset_vector(bench.handle, pattern.nnz, rows.get(), 1, row_idx, 0, 1));
    const clm_status status =
        clm_sparse_wrap(bench.handle, &desc, a.values.buffer, 0, a.col_idx.buffer, 0, row_idx, 0, &swapped);
    clm_free(row_idx);
    bench.check(status);
    const SparseObject transposed(swapped, clm_sparse_destroy), object = wrap_matrix(bench, a);
    const Product product(bench, a, true);
    product.measure(name, {product.through("ours", object.get(), CLM_TRANS),
                           product.through("plain", transposed.get(), CLM_NO_TRANS)});
}

void measure_matrix(Bench &bench, const PatternRecipe &recipe) {
    bool is_wanted = false;
    std::string name;
    for (const char *group : {"object", "csrmv", "transposed"})
        for (clm_type type : real_types(bench))
            is_wanted = wants(bench, group, type, recipe.name, &name) || is_wanted;
    if (!is_wanted)
        return;
    const Pattern pattern = recipe.make(bench.is_gpu ? 50e6 : 8e6);
    const Array row_ptr(bench, CLM_INT32, pattern.row_ptr.size(), pattern.row_ptr.data());
    const Array col_idx(bench, CLM_INT32, pattern.nnz, pattern.col_idx.get());
    for (clm_type type : real_types(bench)) {
        const Array values(bench, type, pattern.nnz);
        const DeviceMatrix a = {pattern, values, row_ptr, col_idx};
        measure_plain(bench, a, recipe.name);
        measure_transposed(bench, a, recipe.name);
    }
}

// Short rounds are enough for calls this long and steady.
const Suite suite("spmv", [](Bench &bench) {
    const double seconds_per_round = bench.seconds_per_round;
    bench.seconds_per_round /= 4;
    for (const PatternRecipe &recipe : pattern_recipes())
        measure_matrix(bench, recipe);
    bench.seconds_per_round = seconds_per_round;
});

} // namespace
