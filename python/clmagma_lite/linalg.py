"""The functions of numpy.linalg, with its arguments, results and errors. All but qr wait for the device.

Single precision is computed as such, where NumPy would work in double and round.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.linalg import LinAlgError

from ._c import c
from ._matmul import ONE_AND_ZERO, multiply
from ._operation import Operation
from ._views import LETTERS, Shape, View

__all__ = ["LinAlgError", "cholesky", "eigh", "eigvalsh", "inv", "lstsq", "qr", "solve", "svd"]


class EighResult(NamedTuple):
    """The values ascend, and each vector is a column."""

    eigenvalues: Any
    eigenvectors: Any


class QRResult(NamedTuple):
    """a = Q R."""

    Q: Any
    R: Any


class SVDResult(NamedTuple):
    """a = U diag(S) Vh, and the values descend."""

    U: Any
    S: Any
    Vh: Any


class _Problem(Operation):
    """A stack of m x n matrices `a`, perhaps with right-hand sides `b`, and the type that serves both."""

    def __init__(self, *operands: Any, square: bool = False) -> None:
        super().__init__(*operands)
        views = [self.view(each) for each in operands]
        self.a, self.b = views[0], views[-1]
        if len(self.a.shape) < 2:
            dimensions = len(self.a.shape)
            raise LinAlgError(f"{dimensions}-dimensional array given. Array must be at least two-dimensional")
        self.stack, (self.m, self.n) = self.a.shape[:-2], self.a.shape[-2:]
        if square and self.m != self.n:
            raise LinAlgError("Last 2 dimensions of the array must be square")
        if any(view.dtype == np.float16 for view in views):
            raise TypeError("array type float16 is unsupported in linalg")
        self.dtype = np.result_type(*(view.dtype if view.dtype.kind in "fc" else float for view in views))
        self.real = np.finfo(self.dtype).dtype
        self.k = min(self.m, self.n)

    def new(self, *shape: int, dtype: Any = None) -> View:
        return self.empty(self.stack + shape, self.dtype if dtype is None else dtype)

    def name(self, real: str, otherwise: str = "") -> str:
        return LETTERS[self.dtype] + (otherwise if otherwise and self.dtype.kind == "c" else real)

    def run(self, name: str, *arguments: Any, failure: str) -> None:
        """Calls a batched routine, and waits to learn whether it failed on any matrix."""
        info = self.new(dtype=np.int32)
        if info.size and self.k:
            self.call(name + "_strided_batched", c.CLM_ROW_MAJOR, *arguments, *info.at, info.size)
            if self.fetch(info).any():
                raise LinAlgError(failure)

    def solved(self, x: View, shape: Shape) -> Any:
        factors, pivots = (
            self.copy(self.a.broadcast(self.stack), self.dtype),
            self.new(self.n, dtype=np.int32),
        )
        arguments = self.n, x.shape[-1], *factors.stack, *pivots.at, self.n, *x.stack
        self.run(self.name("gesv"), *arguments, failure="Singular matrix")
        return self.results(x.reshaped(shape))[0]


def solve(a: Any, b: Any) -> Any:
    """Solves a x = b by LU with partial pivoting. As in NumPy 2, b is a vector only if it has one dimension."""
    p = _Problem(a, b, square=True)
    sides = p.b.as_column() if len(p.b.shape) == 1 else p.b
    if sides.shape[-2:-1] != (p.n,):
        raise ValueError(f"solve: a has the shape {p.a.shape}, which does not go with b's {p.b.shape}")
    p.stack = np.broadcast_shapes(p.stack, sides.shape[:-2])
    return p.solved(p.copy(sides.broadcast(p.stack), p.dtype), p.stack + p.b.shape[-2:])


def inv(a: Any) -> Any:
    """The inverse of each matrix."""
    p = _Problem(a, square=True)
    inverse, pivots = p.copy(p.a, p.dtype), p.new(p.n, dtype=np.int32)
    for name, sizes in (("getrf", (p.n, p.n)), ("getri", (p.n,))):
        p.run(p.name(name), *sizes, *inverse.stack, *pivots.at, p.n, failure="Singular matrix")
    return p.results(inverse)[0]


def cholesky(a: Any, /, *, upper: bool = False) -> Any:
    """L with a = L L^H, from the lower triangle of a; or its adjoint, from the upper."""
    p = _Problem(a, square=True)
    factor, uplo = p.copy(p.a, p.dtype, "U" if upper else "L"), c.CLM_UPPER if upper else c.CLM_LOWER
    p.run(p.name("potrf"), uplo, p.n, *factor.stack, failure="Matrix is not positive definite")
    return p.results(factor)[0]


def qr(a: Any, mode: str = "reduced") -> Any:
    """Householder's QR. The mode is "reduced", "complete", "r" or "raw"."""
    if mode not in ("reduced", "complete", "r", "raw"):
        raise ValueError(f"Unrecognized mode '{mode}'")
    p = _Problem(a)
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
    q = p.filled((*p.stack, p.m, width), p.dtype, diagonal=1)
    p.assign(q.corner(p.m, p.k), factors.corner(p.m, p.k))
    for i in range(count):
        arguments = *q._replace(offset=i * p.m * width).matrix, tau.buffer.int_ptr, i * p.k
        p.call(p.name("orgqr", "ungqr"), c.CLM_ROW_MAJOR, p.m, width, p.k, *arguments)
    return QRResult(*p.results(q, r))


def _diagonalised(a: Any, triangle: str, job: int) -> tuple[_Problem, View, View]:
    if triangle.upper() not in ("L", "U"):
        raise ValueError("UPLO argument must be 'L' or 'U'")
    p = _Problem(a, square=True)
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
    """The singular value decomposition, or the values alone. All of a is read, even if it is Hermitian."""
    p = _Problem(a, square=hermitian)
    job = c.CLM_NO_VECTORS if not compute_uv else c.CLM_ALL_VECTORS if full_matrices else c.CLM_VECTORS
    cols, rows = (0, 0) if not compute_uv else (p.m, p.n) if full_matrices else (p.k, p.k)
    u, vh = (
        p.new(*shape) if p.k else p.filled(p.stack + shape, p.dtype, diagonal=1)
        for shape in ((p.m, cols), (rows, p.n))
    )
    work, values = p.copy(p.a, p.dtype), p.new(p.k, dtype=p.real)
    arguments = job, p.m, p.n, *work.stack, *values.at, p.k, *u.stack, *vh.stack
    p.run(p.name("gesvd"), *arguments, failure="SVD did not converge")
    return SVDResult(*p.results(u, values, vh)) if compute_uv else p.results(values)[0]


def _squared_residuals(p: _Problem, x: View, b: View) -> View:
    """Each column's sum of squares is the product of its adjoint and itself."""
    letter, count = LETTERS[p.dtype], b.shape[1]
    residuals, sums, (one, zero) = multiply(p, p.a, x, p.dtype), p.new(count), ONE_AND_ZERO[letter]
    sides = p.copy(b, p.dtype)
    p.call(letter + "axpy", sides.size, type(one)(-1), *sides.at, 1, *residuals.at, 1)
    columns = *residuals.matrix, 1
    p.call(
        *(letter + "gemm_strided_batched", c.CLM_ROW_MAJOR, c.CLM_CONJ_TRANS, c.CLM_NO_TRANS, 1, 1, p.m, one),
        *(*columns, *columns, zero, *sums.at, 1, 1, count),
    )
    return p.copy(sums, p.real)


def lstsq(a: Any, b: Any, rcond: float | None = None) -> tuple[Any, Any, int, Any]:
    """The x of least norm that makes |a x - b| least; the squared residuals; the rank; the singular values."""
    p = _Problem(a, b)
    sides = p.b.as_column() if len(p.b.shape) == 1 else p.b
    if p.stack or len(sides.shape) != 2:
        raise LinAlgError("lstsq takes a two-dimensional a, and a b of one or two dimensions")
    if sides.shape[0] != p.m:
        raise LinAlgError("Incompatible dimensions")
    count, longer = sides.shape[1], max(p.m, p.n)
    work, values, both = p.copy(p.a, p.dtype), p.new(p.k, dtype=p.real), p.filled((longer, count), p.dtype)
    p.assign(both.corner(p.m, count), sides)
    outcome = p.filled((1, 2), np.int32)
    if p.k:
        cut_off = float(np.finfo(p.real).eps * longer if rcond is None else rcond)
        arguments = *work.matrix, *both.matrix, *values.at, cut_off, *outcome.at, outcome.buffer.int_ptr, 1
        p.call(p.name("gelss"), c.CLM_ROW_MAJOR, p.m, p.n, count, *arguments)
    rank, info = p.fetch(outcome)[0].tolist()
    if info:
        raise LinAlgError("SVD did not converge in Linear Least Squares")
    x = p.copy(both.corner(p.n, count))
    residuals = _squared_residuals(p, x, sides) if rank == p.n < p.m else p.new(0, dtype=p.real)
    x, residuals, values = p.results(x.reshaped((p.n, *p.b.shape[1:])), residuals, values)
    return x, residuals, rank, values
