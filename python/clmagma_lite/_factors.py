"""The factorisations and solves of numpy.linalg."""

import math
from typing import Any, NamedTuple

import numpy as np

from ._array import Array
from ._c import c
from ._problem import Problem
from ._views import View


class EighResult(NamedTuple):
    """The values ascend, and each vector is a column."""

    eigenvalues: Any
    eigenvectors: Any


class QRResult(NamedTuple):
    """a = Q R."""

    Q: Any
    R: Any


class SlogdetResult(NamedTuple):
    """The determinant is sign * exp(logabsdet)."""

    sign: Any
    logabsdet: Any


class SVDResult(NamedTuple):
    """a = U diag(S) Vh, and the values descend."""

    U: Any
    S: Any
    Vh: Any


def _solve_in_place(p: Problem, x: View) -> None:
    # LU works down columns, so in that layout it needs fewer copies and builds. One right side has both.
    by_columns, a = x.shape[-1] == 1 and not p.stack, p.a.broadcast(p.stack)
    layout = c.CLM_COL_MAJOR if by_columns else c.CLM_ROW_MAJOR
    factors = p.copy(a.transposed() if by_columns else a, p.dtype)
    pivots, info = p.new(p.n, dtype=np.int32), p.new(dtype=np.int32)
    sides = (x.reshaped((1, p.n)) if by_columns else x).stack
    arguments = p.n, x.shape[-1], *factors.stack, *pivots.at, p.n, *sides
    p.enqueue(p.name("gesv"), *arguments, info=info, layout=layout)
    p.require_zero(info, "Singular matrix")


def solve(a: Any, b: Any) -> Any:
    """Solves a x = b by LU with partial pivoting. As in NumPy 2, b is a vector only if it has one dimension."""
    p = Problem(a, b, square=True)
    sides = p.b.as_column() if len(p.b.shape) == 1 else p.b
    if sides.shape[-2:-1] != (p.n,):
        raise ValueError(f"solve: a has the shape {p.a.shape}, which does not go with b's {p.b.shape}")
    if not p.stack and len(sides.shape) > 2 and sides.size:
        # One matrix is factored once, and the whole stack becomes its right sides.
        x = p.copy(sides.rearranged(lambda b: np.moveaxis(b, -2, 0)), p.dtype)
        _solve_in_place(p, x.reshaped((p.n, x.size // p.n)))
        return p.results(p.copy(x.rearranged(lambda x: np.moveaxis(x, 0, -2)), p.dtype))[0]
    p.stack = np.broadcast_shapes(p.stack, sides.shape[:-2])
    x = p.copy(sides.broadcast(p.stack), p.dtype)
    _solve_in_place(p, x)
    return p.results(x.reshaped(p.stack + p.b.shape[-2:]))[0]


def _inverted(p: Problem) -> tuple[View, View]:
    inverse, pivots, info = p.copy(p.a, p.dtype), p.new(p.n, dtype=np.int32), p.new(dtype=np.int32)
    for name, sizes in (("getrf", (p.n, p.n)), ("getri", (p.n,))):
        p.enqueue(p.name(name), *sizes, *inverse.stack, *pivots.at, p.n, info=info)
    return inverse, info


def inverse_and_info(a: Array) -> list[Array]:
    """Each inverse, and beside it a number that is not 0 if there is none."""
    p = Problem(a, square=True)
    return p.results(*_inverted(p))


def inv(a: Any) -> Any:
    """The inverse of each matrix."""
    p = Problem(a, square=True)
    inverse, info = _inverted(p)
    p.require_zero(info, "Singular matrix")
    return p.results(inverse)[0]


def _determinants(a: Any) -> tuple[Problem, View, View]:
    p = Problem(a, square=True)
    factors, pivots = p.copy(p.a, p.dtype), p.new(p.n, dtype=np.int32)
    info, sign, logarithm = p.new(dtype=np.int32), p.new(), p.new(dtype=p.real)
    lu = *factors.stack, *pivots.at, p.n
    p.call(p.name("getrf_strided_batched"), c.CLM_ROW_MAJOR, p.n, p.n, *lu, *info.at, info.size)
    p.call(p.name("gedet_strided_batched"), c.CLM_ROW_MAJOR, p.n, *lu, *sign.at, *logarithm.at, info.size)
    return p, sign, logarithm


def slogdet(a: Any) -> SlogdetResult:
    """Each determinant as a sign and a logarithm, which are 0 and -inf for a singular matrix."""
    p, sign, logarithm = _determinants(a)
    return SlogdetResult(*p.results(sign, logarithm))


def det(a: Any) -> Any:
    """The determinant of each matrix. As in NumPy, it comes from the logarithm."""
    p, sign, logarithm = _determinants(a)
    if parts := sign.size * p.dtype.itemsize // p.real.itemsize:
        p.launch("exponentiate", p.real, p.dtype, parts, logarithm.buffer, sign.buffer)
    return p.results(sign)[0]


def cholesky(a: Any, /, *, upper: bool = False) -> Any:
    """L with a = L L^H, from the lower triangle of a; or its adjoint, from the upper."""
    p = Problem(a, square=True)
    factor, uplo = p.copy(p.a, p.dtype, "U" if upper else "L"), c.CLM_UPPER if upper else c.CLM_LOWER
    p.run(p.name("potrf"), uplo, p.n, *factor.stack, failure="Matrix is not positive definite")
    return p.results(factor)[0]


def qr(a: Any, mode: str = "reduced") -> Any:
    """Householder's QR. The mode is "reduced", "complete", "r" or "raw"."""
    if mode not in ("reduced", "complete", "r", "raw"):
        raise ValueError(f"Unrecognized mode '{mode}'")
    p = Problem(a)
    factors, tau, width = p.copy(p.a, p.dtype), p.new(p.k), p.m if mode == "complete" else p.k
    count = math.prod(p.stack) if p.k else 0
    p.call(
        p.name("geqrf") + "_strided_batched", c.CLM_ROW_MAJOR, p.m, p.n, *factors.stack, *tau.at, p.k, count
    )
    if mode == "raw":
        return tuple(p.results(p.copy(factors.transposed()), tau))
    r = p.copy(factors.corner(width, p.n), triangle="U")
    if mode == "r":
        return p.results(r)[0]
    q = factors
    if width != p.n:
        q = p.new(p.m, width)
        p.assign(q.corner(p.m, p.k), factors.corner(p.m, p.k))
    arguments = p.m, width, p.k, *q.stack, *tau.at, p.k, math.prod(p.stack)
    p.call(p.name("orgqr", "ungqr") + "_strided_batched", c.CLM_ROW_MAJOR, *arguments)
    return QRResult(*p.results(q, r))


def _diagonalised(a: Any, triangle: str, job: int) -> tuple[Problem, View, View]:
    if triangle.upper() not in ("L", "U"):
        raise ValueError("UPLO argument must be 'L' or 'U'")
    p = Problem(a, square=True)
    vectors, values = p.copy(p.a, p.dtype), p.new(p.n, dtype=p.real)
    arguments = job, c.CLM_LOWER if triangle in "Ll" else c.CLM_UPPER, p.n, *vectors.stack, *values.at, p.n
    p.run(p.name("syev", "heev"), *arguments, failure="Eigenvalues did not converge")
    return p, values, vectors


def eigh(a: Any, UPLO: str = "L") -> EighResult:
    """The eigenvalues and eigenvectors of symmetric or Hermitian matrices, of which one triangle is read."""
    p, values, vectors = _diagonalised(a, UPLO, c.CLM_VECTORS)
    return EighResult(*p.results(values, vectors))


def eigvalsh(a: Any, UPLO: str = "L") -> Any:
    """The eigenvalues alone."""
    p, values, _ = _diagonalised(a, UPLO, c.CLM_NO_VECTORS)
    return p.results(values)[0]


def svd(a: Any, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False) -> Any:
    """The singular value decomposition, or the values alone. Of a Hermitian a, the lower triangle is read."""
    p = Problem(a, square=hermitian)
    job = c.CLM_NO_VECTORS if not compute_uv else c.CLM_ALL_VECTORS if full_matrices else c.CLM_VECTORS
    cols, rows = (0, 0) if not compute_uv else (p.m, p.n) if full_matrices else (p.k, p.k)
    u, vh = (
        p.new(*shape) if p.k else p.filled(p.stack + shape, p.dtype, diagonal=1)
        for shape in ((p.m, cols), (rows, p.n))
    )
    work, values = p.copy(p.a, p.dtype, "L" if hermitian else ""), p.new(p.k, dtype=p.real)
    if hermitian:
        (lower,) = p.arrays_of(work)
        whole = lower + lower.conj().mT
        whole.diagonal(0, -2, -1)[...] = lower.diagonal(0, -2, -1).real
        work = p.view(whole)
    arguments = job, p.m, p.n, *work.stack, *values.at, p.k, *u.stack, *vh.stack
    p.run(p.name("gesvd"), *arguments, failure="SVD did not converge")
    return SVDResult(*p.results(u, values, vh)) if compute_uv else p.results(values)[0]


def svdvals(x: Any, /) -> Any:
    """The singular values alone."""
    return svd(x, compute_uv=False)
