// The routines that the library has. Operands are named in the order in which CLBlast checks them.

#pragma once

#include "call.hpp"

#define CLBLAST_TYPE(name) clblast::name
#define ROUTINE(name, list) template <class T, class R> void name(Call &call, list(CLBLAST_DECLARED, T, R))
#define ARRAY(a)                                                                                             \
    Array {                                                                                                  \
        a##_buffer, a##_offset                                                                               \
    }
#define VECTOR(x)                                                                                            \
    Strided {                                                                                                \
        ARRAY(x), x##_inc                                                                                    \
    }
#define MATRIX(a)                                                                                            \
    Strided {                                                                                                \
        ARRAY(a), a##_ld                                                                                     \
    }
#define ANY(name) pick<T>(clm_s##name, clm_d##name, clm_c##name, clm_z##name)
#define REAL(name) pick<T>(clm_s##name, clm_d##name)
#define COMPLEX(name) pick<T>(0, 0, clm_c##name, clm_z##name)

namespace layer {

template <class T>
constexpr size_t parts = type_of<T> == CLM_COMPLEX_FLOAT || type_of<T> == CLM_COMPLEX_DOUBLE ? 2 : 1;

#define SCALAR(a) call.array(RESULT, WRITTEN, ARRAY(a), 1)
#define X_AND_Y(x_use, x_length, y_use, y_length)                                                            \
    const Strided x = call.vector(X, x_use, VECTOR(x), x_length),                                            \
                  y = call.vector(Y, y_use, VECTOR(y), y_length)
#define PACKED(use) call.array(A, use, ARRAY(ap), n *(n + 1) / 2)

ROUTINE(Rotg, CLBLAST_ROTG) {
    call.run(REAL(rotg), SCALAR(sa), SCALAR(sb), SCALAR(sc), SCALAR(ss));
}

// The library takes y1 by value, so this blocks.
ROUTINE(Rotmg, CLBLAST_ROTMG) {
    const Array y1 = call.array(RESULT, READ, ARRAY(sy1), 1);
    T value = 0;
    call.run(REAL(get_vector), 1, y1, 1, &value, 1);
    call.run(REAL(rotmg), SCALAR(sd1), SCALAR(sd2), SCALAR(sx1), value,
             call.array(RESULT, WRITTEN, ARRAY(sparam), 5));
}

ROUTINE(Rot, CLBLAST_ROT) {
    Call::sizes({n});
    X_AND_Y(WRITTEN, n, WRITTEN, n);
    call.run(REAL(rot), n, x, y, cosine, sine);
}

ROUTINE(Rotm, CLBLAST_ROTM) {
    Call::sizes({n});
    X_AND_Y(WRITTEN, n, WRITTEN, n);
    call.run(REAL(rotm), n, x, y, call.array(RESULT, READ, ARRAY(sparam), 5));
}

ROUTINE(Swap, CLBLAST_COPY) {
    Call::sizes({n});
    X_AND_Y(WRITTEN, n, WRITTEN, n);
    call.run(ANY(swap), n, x, y);
}

ROUTINE(Copy, CLBLAST_COPY) {
    Call::sizes({n});
    X_AND_Y(READ, n, WRITTEN, n);
    call.run(ANY(copy), n, x, y);
}

ROUTINE(Scal, CLBLAST_SCAL) {
    Call::sizes({n});
    call.run(ANY(scal), n, alpha, call.vector(X, WRITTEN, VECTOR(x), n));
}

ROUTINE(Axpy, CLBLAST_AXPY) {
    Call::sizes({n});
    X_AND_Y(READ, n, WRITTEN, n);
    call.run(ANY(axpy), n, alpha, x, y);
}

#define DOT(name, function)                                                                                  \
    ROUTINE(name, CLBLAST_DOT) {                                                                             \
        Call::sizes({n});                                                                                    \
        X_AND_Y(READ, n, READ, n);                                                                           \
        call.run(function, n, x, y, SCALAR(result));                                                         \
    }
DOT(Dot, REAL(dot))
DOT(Dotu, COMPLEX(dotu))
DOT(Dotc, COMPLEX(dotc))

// The offset of a complex vector's norm counts complex elements.
#define NORM(name, function)                                                                                 \
    ROUTINE(name, CLBLAST_SUM) {                                                                             \
        Call::sizes({n});                                                                                    \
        const Strided x = call.vector(X, READ, VECTOR(x), n);                                                \
        const Array result = SCALAR(result);                                                                 \
        call.run(function, n, x, Array{result.buffer, result.offset * parts<T>});                            \
    }
NORM(Nrm2, pick<T>(clm_snrm2, clm_dnrm2, clm_scnrm2, clm_dznrm2))
NORM(Asum, pick<T>(clm_sasum, clm_dasum, clm_scasum, clm_dzasum))

ROUTINE(Gemv, CLBLAST_GEMV) {
    Call::sizes({m, n});
    const Strided a = call.matrix(A, READ, MATRIX(a), lines_of(layout, m, n));
    X_AND_Y(READ, a_transpose == Transpose::kNo ? n : m, WRITTEN, a_transpose == Transpose::kNo ? m : n);
    call.run(ANY(gemv), layout, a_transpose, m, n, alpha, a, x, beta, y);
}

ROUTINE(Gbmv, CLBLAST_GBMV) {
    Call::sizes({m, n});
    const Strided a = call.matrix(A, READ, MATRIX(a), {kl + ku + 1, lines_of(layout, m, n).count});
    X_AND_Y(READ, a_transpose == Transpose::kNo ? n : m, WRITTEN, a_transpose == Transpose::kNo ? m : n);
    call.run(ANY(gbmv), layout, a_transpose, m, n, kl, ku, alpha, a, x, beta, y);
}

#define SYMV(name, function)                                                                                 \
    ROUTINE(name, CLBLAST_SYMV) {                                                                            \
        Call::sizes({n});                                                                                    \
        const Strided a = call.matrix(A, READ, MATRIX(a), {n, n});                                           \
        X_AND_Y(READ, n, WRITTEN, n);                                                                        \
        call.run(function, layout, triangle, n, alpha, a, x, beta, y);                                       \
    }
SYMV(Symv, REAL(symv))
SYMV(Hemv, COMPLEX(hemv))

#define SBMV(name, function)                                                                                 \
    ROUTINE(name, CLBLAST_SBMV) {                                                                            \
        Call::sizes({n});                                                                                    \
        const Strided a = call.matrix(A, READ, MATRIX(a), {k + 1, n});                                       \
        X_AND_Y(READ, n, WRITTEN, n);                                                                        \
        call.run(function, layout, triangle, n, k, alpha, a, x, beta, y);                                    \
    }
SBMV(Sbmv, REAL(sbmv))
SBMV(Hbmv, COMPLEX(hbmv))

#define SPMV(name, function)                                                                                 \
    ROUTINE(name, CLBLAST_SPMV) {                                                                            \
        Call::sizes({n});                                                                                    \
        const Array a = PACKED(READ);                                                                        \
        X_AND_Y(READ, n, WRITTEN, n);                                                                        \
        call.run(function, layout, triangle, n, alpha, a, x, beta, y);                                       \
    }
SPMV(Spmv, REAL(spmv))
SPMV(Hpmv, COMPLEX(hpmv))

#define TRMV(name, function)                                                                                 \
    ROUTINE(name, CLBLAST_TRMV) {                                                                            \
        Call::sizes({n});                                                                                    \
        const Strided a = call.matrix(A, READ, MATRIX(a), {n, n});                                           \
        call.run(function, layout, triangle, a_transpose, diagonal, n, a,                                    \
                 call.vector(X, WRITTEN, VECTOR(x), n));                                                     \
    }
TRMV(Trmv, ANY(trmv))
TRMV(Trsv, ANY(trsv))

#define TBMV(name, function)                                                                                 \
    ROUTINE(name, CLBLAST_TBMV) {                                                                            \
        Call::sizes({n});                                                                                    \
        const Strided a = call.matrix(A, READ, MATRIX(a), {k + 1, n});                                       \
        call.run(function, layout, triangle, a_transpose, diagonal, n, k, a,                                 \
                 call.vector(X, WRITTEN, VECTOR(x), n));                                                     \
    }
TBMV(Tbmv, ANY(tbmv))
TBMV(Tbsv, ANY(tbsv))

#define TPMV(name, function)                                                                                 \
    ROUTINE(name, CLBLAST_TPMV) {                                                                            \
        Call::sizes({n});                                                                                    \
        const Array a = PACKED(READ);                                                                        \
        call.run(function, layout, triangle, a_transpose, diagonal, n, a,                                    \
                 call.vector(X, WRITTEN, VECTOR(x), n));                                                     \
    }
TPMV(Tpmv, ANY(tpmv))
TPMV(Tpsv, ANY(tpsv))

#define GER(name, function)                                                                                  \
    ROUTINE(name, CLBLAST_GER) {                                                                             \
        Call::sizes({m, n});                                                                                 \
        const Strided a = call.matrix(A, WRITTEN, MATRIX(a), lines_of(layout, m, n));                        \
        X_AND_Y(READ, m, READ, n);                                                                           \
        call.run(function, layout, m, n, alpha, x, y, a);                                                    \
    }
GER(Ger, REAL(ger))
GER(Geru, COMPLEX(geru))
GER(Gerc, COMPLEX(gerc))

#define SYR(name, function)                                                                                  \
    ROUTINE(name, CLBLAST_SYR) {                                                                             \
        Call::sizes({n});                                                                                    \
        const Strided a = call.matrix(A, WRITTEN, MATRIX(a), {n, n});                                        \
        call.run(function, layout, triangle, n, alpha, call.vector(X, READ, VECTOR(x), n), a);               \
    }
SYR(Syr, REAL(syr))
SYR(Her, COMPLEX(her))

#define SYR2(name, function)                                                                                 \
    ROUTINE(name, CLBLAST_SYR2) {                                                                            \
        Call::sizes({n});                                                                                    \
        const Strided a = call.matrix(A, WRITTEN, MATRIX(a), {n, n});                                        \
        X_AND_Y(READ, n, READ, n);                                                                           \
        call.run(function, layout, triangle, n, alpha, x, y, a);                                             \
    }
SYR2(Syr2, REAL(syr2))
SYR2(Her2, COMPLEX(her2))

#define SPR(name, function)                                                                                  \
    ROUTINE(name, CLBLAST_SPR) {                                                                             \
        Call::sizes({n});                                                                                    \
        const Array a = PACKED(WRITTEN);                                                                     \
        call.run(function, layout, triangle, n, alpha, call.vector(X, READ, VECTOR(x), n), a);               \
    }
SPR(Spr, REAL(spr))
SPR(Hpr, COMPLEX(hpr))

#define SPR2(name, function)                                                                                 \
    ROUTINE(name, CLBLAST_SPR2) {                                                                            \
        Call::sizes({n});                                                                                    \
        const Array a = PACKED(WRITTEN);                                                                     \
        X_AND_Y(READ, n, READ, n);                                                                           \
        call.run(function, layout, triangle, n, alpha, x, y, a);                                             \
    }
SPR2(Spr2, REAL(spr2))
SPR2(Hpr2, COMPLEX(hpr2))

// The library's gemm takes halves as they are, and a call of these two does not widen them.
#define GEMM_OF(name)                                                                                        \
    std::get<type_of<T> - CLM_FLOAT>(                                                                        \
        std::make_tuple(clm_s##name, clm_d##name, clm_c##name, clm_z##name, clm_h##name))

ROUTINE(Gemm, CLBLAST_GEMM) {
    Call::sizes({m, n, k});
    call.check(A, MATRIX(a), lines_of(layout, m, k, a_transpose));
    call.check(B, MATRIX(b), lines_of(layout, k, n, b_transpose));
    call.check(C, MATRIX(c), lines_of(layout, m, n));
    call.run(GEMM_OF(gemm), layout, a_transpose, b_transpose, m, n, k, alpha, MATRIX(a), MATRIX(b), beta,
             MATRIX(c));
}

#define LAST_OF(a)                                                                                           \
    Strided {                                                                                                \
        {a##_buffer, a##_offset + (batch_count - 1) * a##_stride}, a##_ld                                    \
    }

ROUTINE(GemmStridedBatched, CLBLAST_STRIDED) {
    Call::sizes({m, n, k});
    if (batch_count == 0)
        throw StatusCode::kInvalidBatchCount;
    call.check(A, LAST_OF(a), lines_of(layout, m, k, a_transpose));
    call.check(B, LAST_OF(b), lines_of(layout, k, n, b_transpose));
    call.check(C, LAST_OF(c), lines_of(layout, m, n));
    call.run(GEMM_OF(gemm_strided_batched), layout, a_transpose, b_transpose, m, n, k, alpha, MATRIX(a),
             a_stride, MATRIX(b), b_stride, beta, MATRIX(c), c_stride, batch_count);
}

#define SYMM(name, function)                                                                                 \
    ROUTINE(name, CLBLAST_SYMM) {                                                                            \
        Call::sizes({m, n});                                                                                 \
        const size_t order = side == Side::kLeft ? m : n;                                                    \
        const Strided a = call.matrix(A, READ, MATRIX(a), {order, order}),                                   \
                      b = call.matrix(B, READ, MATRIX(b), lines_of(layout, m, n));                           \
        call.run(function, layout, side, triangle, m, n, alpha, a, b, beta,                                  \
                 call.matrix(C, WRITTEN, MATRIX(c), lines_of(layout, m, n)));                                \
    }
SYMM(Symm, ANY(symm))
SYMM(Hemm, COMPLEX(hemm))

#define TRMM(name, function)                                                                                 \
    ROUTINE(name, CLBLAST_TRMM) {                                                                            \
        Call::sizes({m, n});                                                                                 \
        const size_t order = side == Side::kLeft ? m : n;                                                    \
        const Strided a = call.matrix(A, READ, MATRIX(a), {order, order}),                                   \
                      b = call.matrix(B, WRITTEN, MATRIX(b), lines_of(layout, m, n));                        \
        call.run(function, layout, side, triangle, a_transpose, diagonal, m, n, alpha, a, b);                \
    }
TRMM(Trmm, ANY(trmm))
TRMM(Trsm, ANY(trsm))

// CLBlast takes either transpose for the one that the routine allows.
#define RANK_UPDATE(name, list, function, transposed, ...)                                                   \
    ROUTINE(name, list) {                                                                                    \
        Call::sizes({n, k});                                                                                 \
        const Lines lines = lines_of(layout, n, k, a_transpose);                                             \
        const Strided c = call.matrix(C, WRITTEN, MATRIX(c), {n, n});                                        \
        call.run(function, layout, triangle,                                                                 \
                 a_transpose == Transpose::kNo ? a_transpose : Transpose::transposed, n, k, alpha,           \
                 __VA_ARGS__, beta, c);                                                                      \
    }
#define FACTOR(role, a) call.matrix(role, READ, MATRIX(a), lines)
RANK_UPDATE(Syrk, CLBLAST_SYRK, ANY(syrk), kYes, FACTOR(A, a))
RANK_UPDATE(Herk, CLBLAST_HERK, COMPLEX(herk), kConjugate, FACTOR(A, a))
RANK_UPDATE(Syr2k, CLBLAST_SYR2K, ANY(syr2k), kYes, FACTOR(A, a), FACTOR(B, b))
RANK_UPDATE(Her2k, CLBLAST_HER2K, COMPLEX(her2k), kConjugate, FACTOR(A, a), FACTOR(B, b))

ROUTINE(Omatcopy, CLBLAST_OMAT) {
    Call::sizes({m, n});
    const Strided a = call.matrix(A, READ, MATRIX(a), lines_of(layout, m, n));
    call.run(ANY(omatcopy), layout, a_transpose, m, n, alpha, a,
             call.matrix(B, WRITTEN, MATRIX(b), lines_of(layout, m, n, a_transpose)));
}

} // namespace layer
