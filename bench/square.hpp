// Square column-major matrices of s or d, for the level 3 and LAPACK suites.

#pragma once

#include "array.hpp"

// Random, less a diagonal that may be made dominant: the triangles are then well conditioned and, mirrored,
// positive definite.
class Square : public Array {
  public:
    Square(const Bench &owner, clm_type element_type, int order, bool is_dominant, int batch = 1);

    void restore(Side side) const;
    double before(size_t row, size_t col) const;

    // What one side holds. The matrices of a batch follow as further columns.
    class Snapshot {
      public:
        Snapshot(const Square &square, Side side);
        double operator()(size_t row, size_t col) const;

      private:
        size_t n;
        std::vector<float> floats;
        std::vector<double> doubles;
    };

    const int n;

  private:
    const Bench &frame;
    const bool dominant;
};

// Of sampled elements in n rows and `cols` columns, the worst distance of `value` from the sum of term(row,
// col, k) over k < n, as a fraction of what rounding allows. With is_lower, the samples are from the lower
// triangle.
double worst_sum_error(clm_type type, size_t n, size_t cols, bool is_lower,
                       const std::function<double(size_t, size_t)> &value,
                       const std::function<double(size_t, size_t, size_t)> &term);

// The one of two functions that takes that real type.
template <class T, class Single, class Double> auto for_type(Single single, Double twice) {
    if constexpr (std::is_same_v<T, float>)
        return single;
    else
        return twice;
}
