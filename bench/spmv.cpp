// Sparse products on generated matrices: through a clm_sparse and through the raw routines.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "sparse.hpp"

SparseObject wrap_matrix(const Bench &bench, const DeviceMatrix &a, clm_sparse_format form) {
    const clm_sparse_desc desc = {a.values.type, form, a.pattern.rows, a.pattern.cols, a.pattern.nnz, 0};
    clm_sparse object = nullptr;
    bench.check(clm_sparse_wrap(bench.handle, &desc, a.values.buffer, 0, a.row_ptr.buffer, 0,
                                a.col_idx.buffer, 0, &object));
    return {object, clm_sparse_destroy};
}

namespace {

struct Sum {
    double value = 0, magnitude = 0, terms = 0;
};

// Some elements of the product's last column, among them that of the longest row.
std::map<size_t, Sum> reference_sums(const DeviceMatrix &a, const ProductKind &kind, const Array &x) {
    const std::vector<int> &row_ptr = a.pattern.row_ptr;
    const size_t rows = a.pattern.rows, last = kind.width - 1;
    const auto place = [&](size_t i) { return kind.is_row_major ? i * kind.width + last : last * rows + i; };
    std::vector<size_t> samples = sample_indices(rows, 200);
    size_t longest = 0;
    for (size_t row = 0; row < rows; row++)
        if (row_ptr[row + 1] - row_ptr[row] > row_ptr[longest + 1] - row_ptr[longest])
            longest = row;
    samples.push_back(longest);
    std::map<size_t, Sum> sums;
    std::vector<bool> is_sampled(rows);
    for (size_t sample : samples) {
        is_sampled[sample] = true;
        sums[place(sample)] = {};
    }
    for (size_t row = 0; row < rows; row++)
        for (int k = row_ptr[row]; (kind.is_transposed || is_sampled[row]) && k < row_ptr[row + 1]; k++) {
            const size_t col = a.pattern.col_idx[k], target = kind.is_transposed ? col : row;
            if (!is_sampled[target])
                continue;
            const double term =
                a.values.initial(k).real() * x.initial(place(kind.is_transposed ? row : col)).real();
            Sum &sum = sums[place(target)];
            sum = {sum.value + term, sum.magnitude + std::fabs(term), sum.terms + 1};
        }
    return sums;
}

// Y = op(A) X, with all that measuring it takes. Only a plain product with a vector may be other than square.
struct Product {
    Bench &bench;
    const DeviceMatrix &a;
    const ProductKind kind;
    const Array x, y;
    const std::map<size_t, Sum> sums;

    Product(Bench &owner, const DeviceMatrix &matrix, const ProductKind &chosen)
        : bench(owner), a(matrix), kind(chosen),
          x(bench, a.values.type, static_cast<size_t>(a.pattern.cols) * kind.width),
          y(bench, x.type, static_cast<size_t>(a.pattern.rows) * kind.width),
          sums(reference_sums(a, kind, x)) {}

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
            const clm_layout layout = kind.is_row_major ? CLM_ROW_MAJOR : CLM_COL_MAJOR;
            const int ld = kind.is_row_major ? kind.width : a.pattern.rows;
            clm_handle h = bench.handle;
            if (kind.width > 1)
                bench.check(clm_dsparse_mm(h, layout, trans, kind.width, 1, object, x.buffer, 0, ld, 0,
                                           y.buffer, 0, ld));
            else if (x.type == CLM_DOUBLE)
                bench.check(clm_dsparse_mv(h, trans, 1, object, x.buffer, 0, 1, 0, y.buffer, 0, 1));
            else
                bench.check(clm_ssparse_mv(h, trans, 1, object, x.buffer, 0, 1, 0, y.buffer, 0, 1));
        });
    }

    Contender raw() const {
        return contender("ours", Side::opencl, [this] {
            bench.check((kind.row_idx ? clm_dcoomv : clm_dcsrmv)(
                bench.handle, kind.is_transposed ? CLM_TRANS : CLM_NO_TRANS, a.pattern.rows, a.pattern.rows,
                a.pattern.nnz, 1, a.values.buffer, 0, (kind.row_idx ? *kind.row_idx : a.row_ptr).buffer, 0,
                a.col_idx.buffer, 0, x.buffer, 0, 1, 0, y.buffer, 0, 1));
        });
    }

    std::vector<Contender> with_peers(const Contender &ours) const {
        std::vector<Contender> contenders = {ours};
#ifdef HAVE_CUDA
        for (const auto &run : bench.use_cuda ? cusparse_products(a, kind, x, y) : Runs())
            contenders.push_back(contender(format("cuSPARSE:alg%zu", contenders.size()), Side::cuda, run));
#endif
#ifdef HAVE_VIENNACL
        if (bench.use_viennacl && kind.width == 1 && !kind.is_transposed && !kind.row_idx)
            contenders.push_back(contender("ViennaCL", Side::opencl, viennacl_product(bench, a, x, y)));
#endif
        return contenders;
    }

    // The bytes are those of CSR, whatever the format.
    void measure(const std::string &name, const std::vector<Contender> &contenders) const {
        const auto size = static_cast<double>(type_size(x.type));
        bench.measure(name, (size + 4) * a.pattern.nnz + (2 * size * kind.width + 4) * a.pattern.rows,
                      Unit::bytes, contenders);
    }
};

Array row_indices(const Bench &bench, const Pattern &pattern) {
    const std::unique_ptr<int[]> rows(new int[pattern.nnz]);
    in_parallel(pattern.rows, [&](size_t begin, size_t end) {
        for (size_t row = begin; row < end; row++)
            std::fill(&rows[pattern.row_ptr[row]], &rows[pattern.row_ptr[row + 1]], static_cast<int>(row));
    });
    return {bench, CLM_INT32, static_cast<size_t>(pattern.nnz), rows.get()};
}

template <int width, bool is_row_major>
void measure_object(Bench &bench, const DeviceMatrix &a, const std::string &name) {
    const Product product(bench, a, {false, nullptr, width, is_row_major});
    const SparseObject object = wrap_matrix(bench, a);
    product.measure(name, product.with_peers(product.through("ours", object.get(), CLM_NO_TRANS)));
}

template <bool is_transposed>
void measure_csrmv(Bench &bench, const DeviceMatrix &a, const std::string &name) {
    const Product product(bench, a, {is_transposed});
    product.measure(name, product.with_peers(product.raw()));
}

void measure_coomv(Bench &bench, const DeviceMatrix &a, const std::string &name) {
    const Array row_idx = row_indices(bench, a.pattern);
    const Product product(bench, a, {false, &row_idx});
    product.measure(name, product.with_peers(product.raw()));
}

// The peer is our plain product with the transposed matrix: the same entries as COO, with the indices
// swapped.
void measure_transposed(Bench &bench, const DeviceMatrix &a, const std::string &name) {
    const Array row_idx = row_indices(bench, a.pattern);
    const SparseObject transposed = wrap_matrix(bench, {a.pattern, a.values, a.col_idx, row_idx}, CLM_COO);
    const SparseObject object = wrap_matrix(bench, a);
    const Product product(bench, a, {true});
    product.measure(name, {product.through("ours", object.get(), CLM_TRANS),
                           product.through("plain", transposed.get(), CLM_NO_TRANS)});
}

// The peer is 30 of our products.
void measure_analysis(Bench &bench, const DeviceMatrix &a, const std::string &name) {
    const Product product(bench, a, {});
    SparseObject object = wrap_matrix(bench, a);
    const auto multiply = [&] { return product.through("", object.get(), CLM_NO_TRANS); };
    const auto verify = [&](const Contender &) { return product.error_of(multiply()); };
    const auto thirty = [&] {
        for (int i = 0; i < 30; i++)
            multiply().run();
    };
    product.measure(name, {{"ours", Side::opencl, [&] { object = wrap_matrix(bench, a); }, verify},
                           {"30 products", Side::opencl, thirty, verify}});
}

struct Group {
    const char *name;
    clm_type type;
    void (*measure)(Bench &, const DeviceMatrix &, const std::string &);
    const char *matrices; // null for all
};

const char few_matrices[] = "stencil7 power-law arrowhead";
const Group groups[] = {
    {"object", CLM_FLOAT, measure_object<1, false>, nullptr},
    {"object", CLM_DOUBLE, measure_object<1, false>, nullptr},
    {"analysis", CLM_DOUBLE, measure_analysis, "stencil7 stencil27 power-law mesh blocks"},
    {"csrmv", CLM_DOUBLE, measure_csrmv<false>, "stencil7 stencil27 power-law arrowhead"},
    {"transposed", CLM_DOUBLE, measure_transposed, few_matrices},
    {"csrmv-transposed", CLM_DOUBLE, measure_csrmv<true>, few_matrices},
    {"coomv", CLM_DOUBLE, measure_coomv, few_matrices},
    {"8-by-columns", CLM_DOUBLE, measure_object<8, false>, "stencil27 power-law"},
    {"16-by-rows", CLM_DOUBLE, measure_object<16, true>, "stencil27 power-law"}};

void measure_matrix(Bench &bench, const PatternRecipe &recipe) {
    std::vector<std::pair<const Group *, std::string>> cases;
    for (const Group &group : groups) {
        const std::string name = format("spmv/%s/%c %s", group.name, type_letter(group.type), recipe.name);
        if ((!group.matrices || strstr(group.matrices, recipe.name)) &&
            (bench.has_double || group.type == CLM_FLOAT) && bench.wants(name))
            cases.emplace_back(&group, name);
    }
    if (cases.empty())
        return;
    const Pattern pattern = recipe.make(bench.is_gpu ? 50e6 : 8e6);
    const Array row_ptr(bench, CLM_INT32, pattern.row_ptr.size(), pattern.row_ptr.data());
    const Array col_idx(bench, CLM_INT32, pattern.nnz, pattern.col_idx.get());
    for (const auto &[group, name] : cases) {
        const Array values(bench, group->type, pattern.nnz);
        group->measure(bench, {pattern, values, row_ptr, col_idx}, name);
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
