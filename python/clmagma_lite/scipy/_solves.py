"""Triangular solves, and the factors of LU and Cholesky that can be kept for many solves."""

import math
import warnings
from typing import Any

import numpy as np
from numpy.linalg import LinAlgError

from .._array import Arrays, asarray
from .._c import c
from .._operation import ONE_AND_ZERO
from .._problem import Problem
from .._views import LETTERS, Shape, View


class LinAlgWarning(RuntimeWarning):
    """A factorisation found its matrix singular."""


def _transposition(trans: Any) -> int:
    if trans not in (0, 1, 2, "N", "T", "C"):
        raise ValueError(f'trans is {trans!r}, but must be 0, 1, 2, "N", "T" or "C"')
    return c.CLM_NO_TRANS + ("NTC".index(trans) if isinstance(trans, str) else trans)


def _system(p: Problem, check_finite: bool) -> tuple[View, View, Shape]:
    """The factors, a copy of the right sides to be overwritten, and the shape of the solution."""
    sides = p.b.as_column() if len(p.b.shape) == 1 else p.b
    if p.m != p.n or sides.shape[-2:-1] != (p.n,):
        raise ValueError(
            f"the matrix has the shape {p.a.shape}, but must be square and go with b's {p.b.shape}"
        )
    p.stack = np.broadcast_shapes(p.stack, sides.shape[:-2])
    factors, x = p.a.broadcast(p.stack), p.copy(sides.broadcast(p.stack), p.dtype)
    factors = p.contiguous(factors) if factors.dtype == p.dtype else p.copy(factors, p.dtype)
    if check_finite:
        p.require_finite(factors, x)
    return factors, x, p.stack + p.b.shape[-2:]


def _first_failure(p: Problem, info: View) -> int:
    return next(iter(filter(None, p.fetch(info).ravel().tolist())), 0) if info.size and p.k else 0


def solve_triangular(
    a: Any,
    b: Any,
    trans: Any = 0,
    lower: bool = False,
    unit_diagonal: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = True,
) -> Any:
    """Solves a x = b with one triangle of a; or a^T x = b or a^H x = b, if trans is 1 or 2."""
    p = Problem(a, b)
    triangle, x, shape = _system(p, check_finite)
    if not unit_diagonal:
        (diagonal,) = p.arrays_of(p.copy(triangle.rearranged(lambda each: each.diagonal(0, -2, -1))))
        if not diagonal.all():
            first = np.flatnonzero(diagonal.get() == 0)[0] % p.n
            raise LinAlgError(f"singular matrix: resolution failed at diagonal {first}")
    uplo, diag = c.CLM_LOWER if lower else c.CLM_UPPER, c.CLM_UNIT if unit_diagonal else c.CLM_NON_UNIT
    p.call(
        *(p.name("trsm_strided_batched"), c.CLM_ROW_MAJOR, c.CLM_LEFT, uplo, _transposition(trans), diag),
        *(p.n, x.shape[-1], ONE_AND_ZERO[LETTERS[p.dtype]][0], *triangle.stack, *x.stack, math.prod(p.stack)),
    )
    return p.results(x.reshaped(shape))[0]


def cho_factor(a: Any, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True) -> Any:
    """Cholesky's factor in that triangle, beside a's other one, and `lower`: a pair for cho_solve."""
    p = Problem(a, square=True)
    factor, info = p.copy(p.a, p.dtype), p.new(dtype=np.int32)
    if check_finite:
        p.require_finite(factor)
    p.enqueue(p.name("potrf"), c.CLM_LOWER if lower else c.CLM_UPPER, p.n, *factor.stack, info=info)
    if order := _first_failure(p, info):
        raise LinAlgError(f"{order}-th leading minor of the array is not positive definite")
    return p.results(factor)[0], lower


def cho_solve(c_and_lower: Any, b: Any, overwrite_b: bool = False, check_finite: bool = True) -> Any:
    """Solves a x = b, with the result of cho_factor."""
    p, uplo = Problem(c_and_lower[0], b), c.CLM_LOWER if np.all(c_and_lower[1]) else c.CLM_UPPER
    if np.all(c_and_lower[1]) != np.any(c_and_lower[1]):
        raise ValueError("all the factors of a stack must lie in the same triangle")
    factor, x, shape = _system(p, check_finite)
    arguments = uplo, p.n, x.shape[-1], *factor.stack, *x.stack, math.prod(p.stack)
    p.call(p.name("potrs_strided_batched"), c.CLM_ROW_MAJOR, *arguments)
    return p.results(x.reshaped(shape))[0]


def _factored(a: Any, check_finite: bool) -> tuple[Problem, View, View, View]:
    p = Problem(a)
    factors, pivots, info = p.copy(p.a, p.dtype), p.new(p.k, dtype=np.int32), p.new(dtype=np.int32)
    if check_finite:
        p.require_finite(factors)
    p.enqueue(p.name("getrf"), p.m, p.n, *factors.stack, *pivots.at, p.k, info=info)
    return p, factors, pivots, info


def lu_factor(a: Any, overwrite_a: bool = False, check_finite: bool = True) -> tuple[Any, Any]:
    """L and U in one matrix, and for each row the one that it was exchanged with: a pair for lu_solve."""
    p, factors, pivots, info = _factored(a, check_finite)
    if order := _first_failure(p, info):
        warnings.warn(
            f"Diagonal number {order} is exactly zero. Singular matrix.", LinAlgWarning, stacklevel=2
        )
    lu, piv = p.results(factors, p.view(p.arrays_of(pivots)[0] - 1))
    return lu, piv


def lu_solve(
    lu_and_piv: Any, b: Any, trans: Any = 0, overwrite_b: bool = False, check_finite: bool = True
) -> Any:
    """Solves a x = b with the result of lu_factor; or a^T x = b or a^H x = b, if trans is 1 or 2."""
    p = Problem(lu_and_piv[0], b)
    piv = asarray(lu_and_piv[1], queue=p.queue)
    if piv.dtype.kind not in "iu" or piv.shape != p.a.shape[:-1] or ((piv < 0) | (piv >= p.n)).any():
        raise ValueError(f"piv must have the shape {p.a.shape[:-1]}, and integers from 0 to {p.n - 1}")
    factors, x, shape = _system(p, check_finite)
    pivots = p.copy(p.view(piv.astype(np.int32) + 1).broadcast_to((*p.stack, p.n)))
    arguments = p.n, x.shape[-1], *factors.stack, *pivots.at, p.n, *x.stack, math.prod(p.stack)
    p.call(p.name("getrs_strided_batched"), c.CLM_ROW_MAJOR, _transposition(trans), *arguments)
    return p.results(x.reshaped(shape))[0]


def lu(
    a: Any,
    permute_l: bool = False,
    overwrite_a: bool = False,
    check_finite: bool = True,
    p_indices: bool = False,
) -> tuple[Any, ...]:
    """P, L and U with a = P L U; or P L and U; or the indices p with a = L[p] U, L and U."""
    arrays = Arrays(a)
    p, factors, pivots, _ = _factored(arrays.all[0], check_finite)
    places = p.new(p.m, dtype=np.int32)
    if places.size:
        exchanges = pivots.buffer or places.buffer
        p.launch("unpack_pivots", p.real, p.real, places.size, p.m, p.k, exchanges, places.buffer)
    triangles = p.copy(factors.corner(p.m, p.k), triangle="L"), p.copy(factors.corner(p.k, p.n), triangle="U")
    rows, lower, upper = p.results(places, *triangles)
    lower.diagonal(0, -2, -1)[...] = 1
    if permute_l:
        matrices = np.indices((*p.stack, 1), sparse=True)[:-1]
        return arrays.result(lower[(*matrices, rows)]), arrays.result(upper)
    if not p_indices:
        rows = (rows[..., None] == np.arange(p.m, dtype=np.int32)).astype(p.real)
    return tuple(map(arrays.result, (rows, lower, upper)))
