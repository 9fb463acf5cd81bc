"""numpy.linalg.lstsq."""

import ctypes
import math
from typing import Any

import numpy as np
from numpy.linalg import LinAlgError
from pyopencl.characterize import has_double_support

from ._c import c
from ._matmul import multiply
from ._operation import ONE_AND_ZERO
from ._problem import Problem
from ._views import LETTERS, View

_SINGLE_EPS = 2.0**-23
_NOT_CONVERGED = "SVD did not converge in Linear Least Squares"


def _squared_residuals(p: Problem, x: View, b: View) -> View:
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


def _solved_by_cut_off(p: Problem, sides: View, rcond: float) -> tuple[View, int, View]:
    """x, the rank and the singular values, of which those up to rcond times the largest count as zero."""
    count = sides.shape[1]
    work, values = p.copy(p.a, p.dtype), p.new(p.k, dtype=p.real)
    both, outcome = p.filled((max(p.m, p.n), count), p.dtype), p.filled((1, 2), np.int32)
    p.assign(both.corner(p.m, count), sides)
    if p.k:
        arguments = *work.matrix, *both.matrix, *values.at, rcond, *outcome.at, outcome.buffer.int_ptr, 1
        p.call(p.name("gelss"), c.CLM_ROW_MAJOR, p.m, p.n, count, *arguments)
    rank, info = p.fetch(outcome)[0].tolist()
    if info:
        raise LinAlgError(_NOT_CONVERGED)
    return p.copy(both.corner(p.n, count)), rank, values


def _adjoint_times(p: Problem, a: View, b: View) -> View:
    """For contiguous matrices."""
    (k, m), n, (one, zero) = a.shape, b.shape[1], ONE_AND_ZERO[LETTERS[p.dtype]]
    product = p.new(m, n)
    arguments = m, n, k, one, *a.matrix, *b.matrix, zero, *product.matrix
    p.call(p.name("gemm"), c.CLM_ROW_MAJOR, c.CLM_CONJ_TRANS, c.CLM_NO_TRANS, *arguments)
    return product


def _magnitudes(p: Problem, view: View) -> View:
    made = p.empty(view.shape, p.real)
    p.launch("magnitudes", view.dtype, p.real, view.size, view.buffer, made.buffer)
    return made


def _solved_by_sensitivity(p: Problem, sides: View) -> tuple[View, int, View]:
    """The same for data in single precision, where no one cut-off tells a small value from a rounding error.

    Rounding each element of A by eps moves the value of the vectors u and v by at most eps |u|^T |A| |v|, and
    one that this could explain counts as zero. So does one that is lost in the arithmetic's own errors.
    """
    work = p.copy(p.a, p.dtype)
    sizes, u, values, vh = _magnitudes(p, work), p.new(p.m, p.k), p.new(p.k, dtype=p.real), p.new(p.k, p.n)
    arguments = c.CLM_VECTORS, p.m, p.n, *work.stack, *values.at, p.k, *u.stack, *vh.stack
    p.run(p.name("gesvd"), *arguments, failure=_NOT_CONVERGED)
    rows = multiply(p, _magnitudes(p, u).transposed(), sizes, p.real).reshaped((p.k, 1, p.n))
    sensitivities = multiply(p, rows, _magnitudes(p, vh).as_column(), p.real)
    # In double this is NumPy's cut-off. In single that one would be far above the errors of a long matrix.
    of_largest = float(np.finfo(p.real).eps) * (max(p.m, p.n) if p.real == float else 2 * math.sqrt(p.k))
    shares = ctypes.c_float(2 * _SINGLE_EPS), ctypes.c_float(of_largest)
    weights, kept = _adjoint_times(p, u, p.copy(sides, p.dtype)), p.new(p.k, dtype=np.int32)
    width = sides.shape[1] * p.dtype.itemsize // p.real.itemsize
    buffers = values.buffer, sensitivities.buffer, weights.buffer or values.buffer, kept.buffer
    p.launch("divide_rows", p.real, p.real, p.k, width, *shares, *buffers)
    return _adjoint_times(p, vh, weights), int(p.fetch(kept).sum()), values


def _cut_off_for(rcond: float) -> float:
    """As in NumPy, one outside 0 to 1 stands for the precision, which gelss takes for a negative one."""
    return float(rcond) if 0 < rcond < 1 else -1.0


def lstsq(a: Any, b: Any, rcond: float | None = None) -> tuple[Any, Any, int, Any]:
    """The x of least norm that makes |a x - b| least; the squared residuals; the rank; the singular values.

    In single precision without an rcond, the rank leaves out only what the rounding of a's elements explains.
    """
    p = Problem(a, b)
    sides = p.b.as_column() if len(p.b.shape) == 1 else p.b
    if p.stack or len(sides.shape) != 2:
        raise LinAlgError("lstsq takes a two-dimensional a, and a b of one or two dimensions")
    if sides.shape[0] != p.m:
        raise LinAlgError("Incompatible dimensions")
    dtype, real, cut_off = p.dtype, p.real, float(np.finfo(p.real).eps) * max(p.m, p.n)
    # A first try in single precision stands only if it keeps at least half of the digits.
    is_a_try = rcond is None and real == np.float32
    cut_off = max(cut_off, math.sqrt(_SINGLE_EPS)) if is_a_try else cut_off
    x, rank, values = _solved_by_cut_off(p, sides, cut_off if rcond is None else _cut_off_for(rcond))
    if is_a_try and rank < p.k:
        if has_double_support(p.queue.device):
            p.dtype, p.real = np.promote_types(dtype, float), np.dtype(float)
        x, rank, values = _solved_by_sensitivity(p, sides)
    residuals = _squared_residuals(p, x, sides) if rank == p.n < p.m else p.new(0, dtype=p.real)
    if p.dtype != dtype:
        x, residuals, values = p.copy(x, dtype), p.copy(residuals, real), p.copy(values, real)
    x, residuals, values = p.results(x.reshaped((p.n, *p.b.shape[1:])), residuals, values)
    return x, residuals, rank, values
