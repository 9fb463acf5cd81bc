// One gemm to be measured: C = op(A) op(B), column-major and without padding.

#pragma once

#include "array.hpp"

struct GemmShape {
    int m, n, k;
    bool trans_a = false, trans_b = false;
    int batch = 1;
    bool allows_tf32 = false;

    int lda() const { return trans_a ? k : m; }
    int ldb() const { return trans_b ? n : k; }
    size_t a_size() const { return static_cast<size_t>(m) * k; }
    size_t b_size() const { return static_cast<size_t>(k) * n; }
    size_t c_size() const { return static_cast<size_t>(m) * n; }
};

struct GemmCase {
    clm_type type;
    GemmShape shape;
    Array a, b, c;
};

// Adds each peer in use that has the case's type.
void add_gemm_peers(Bench &bench, const GemmCase &c, std::vector<Contender> &contenders);

// Gives the gemm inside CLBlast's routines of s or d its tuned parameters, or its default ones.
void tune_clblast(const Bench &bench, clm_type type, bool tuned);
