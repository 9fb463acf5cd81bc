"""The norms of numpy.linalg, and the measures that come from them."""

from typing import Any

import numpy as np
from numpy.linalg import LinAlgError

from ._array import Array, Arrays, keep_if, root_of_squares
from ._factors import inverse_and_info, svd
from ._views import Shape, axes_of


def _inexact(x: Array) -> Array:
    return x if x.dtype.kind in "fc" else x.astype(float)


def _largest(sizes: Array, axis: Any) -> Array:
    """As in NumPy, the largest of no sizes is 0."""
    return sizes.max(axis) if sizes.size else sizes.sum(axis)


def _of_vectors(x: Array, order: Any, axes: Shape) -> Array:
    if not (order is None or np.isreal(order)):
        raise ValueError(f"Invalid norm order '{order}' for vectors")
    if order is None or order == 2:
        return root_of_squares(x, axes)
    sizes = abs(x)
    if order == 0:
        return (sizes != 0).sum(axes, sizes.dtype)
    if order == 1:
        return sizes.sum(axes)
    if abs(order) == np.inf:
        return _largest(sizes, axes) if order > 0 else sizes.min(axes)
    return (sizes ** float(order)).sum(axes) ** (1 / float(order))


def _of_matrices(x: Array, order: Any, axes: Shape) -> Array:
    x = x.transpose(*(axis for axis in range(x.ndim) if axis not in axes), *axes)
    if order in (None, "fro", "f"):
        return root_of_squares(x, (-2, -1))
    if order in (2, -2, "nuc"):
        sizes = svd(x, compute_uv=False)
    elif order in (1, -1, np.inf, -np.inf):
        sizes = abs(x).sum(-2 if abs(order) == 1 else -1)
    else:
        raise ValueError("Invalid norm order for matrices.")
    return sizes.sum(-1) if order == "nuc" else _largest(sizes, -1) if order > 0 else sizes.min(-1)


def _norm(x: Any, order: Any, axis: Any, keepdims: bool, of_matrices: bool | None) -> Any:
    (a,) = arrays = Arrays(x)
    axes = axes_of(axis, a.ndim)
    if of_matrices is None and (axis is not None or order is not None):
        if len(axes) not in (1, 2):
            raise ValueError("Improper number of dimensions to norm.")
        of_matrices = len(axes) == 2
    found = (_of_matrices if of_matrices else _of_vectors)(_inexact(a), order, axes)
    shape = tuple(1 if i in axes else length for i, length in enumerate(a.shape))
    return arrays.result(found.reshape(shape) if keepdims else found)


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    """A norm of vectors along one axis, or of matrices along two. By default, the Euclidean one of all of x."""
    if not (axis is None or isinstance(axis, tuple | int | np.integer)):
        raise TypeError("'axis' must be None, an integer or a tuple of integers")
    return _norm(x, ord, axis, keepdims, None)


def vector_norm(x: Any, /, *, axis: Any = None, keepdims: bool = False, ord: Any = 2) -> Any:
    """A norm of the elements along any axes, by default all."""
    return _norm(x, ord, axis, keepdims, False)


def matrix_norm(x: Any, /, *, keepdims: bool = False, ord: Any = "fro") -> Any:
    """A norm of each matrix."""
    return _norm(x, ord, (-2, -1), keepdims, True)


def cond(x: Any, p: Any = None) -> Any:
    """Each matrix's condition number in the norm p, by default the spectral one. It is inf for a singular one."""
    (a,) = arrays = Arrays(x)
    if a.ndim >= 2 and 0 in a.shape[-2:]:
        raise LinAlgError("cond is not defined on empty arrays")
    given = a
    if a.ndim >= 2 and p in (None, 2, -2, "nuc"):
        # A matrix that is not finite would fail the whole stack's SVD, so it counts as zero.
        a = keep_if(a, np.isfinite(a).all((-2, -1), keepdims=True))
    if p in (None, 2, -2):
        values = svd(a, compute_uv=False)
        ratio = values[..., -1] / values[..., 0] if p == -2 else values[..., 0] / values[..., -1]
    else:
        inverse, info = inverse_and_info(a)
        ratio = matrix_norm(a, ord=p) * matrix_norm(inverse, ord=p)
        ratio = ratio + keep_if(arrays.full(np.nan, ratio.dtype), info != 0)
    # A NaN that was not in the matrix comes from its being singular.
    is_singular = np.isnan(ratio) & ~np.isnan(given).any((-2, -1))
    return arrays.result(
        keep_if(ratio, ~is_singular) + keep_if(arrays.full(np.inf, ratio.dtype), is_singular)
    )


def matrix_rank(A: Any, tol: Any = None, hermitian: bool = False, *, rtol: Any = None) -> Any:
    """How many singular values of each matrix exceed tol, or rtol times the largest: max(m, n) eps by default."""
    if tol is not None and rtol is not None:
        raise ValueError("`tol` and `rtol` can't be both set.")
    given = rtol if tol is None else tol
    a, limit = arrays = Arrays(A, 0 if given is None else given)
    if a.ndim < 2:
        return arrays.result(a.any().astype(np.intp))
    values = svd(a, compute_uv=False, hermitian=hermitian)
    limit = max(a.shape[-2:]) * float(np.finfo(values.dtype).eps) if given is None else limit[..., None]
    return arrays.result(is_above(values, limit, is_relative=tol is None).sum(-1))


def is_above(values: Array, limit: Any, is_relative: bool) -> Array:
    """Which of the descending values exceed the limit, or that share of the first. All stays in their type."""
    limit = limit.astype(values.dtype) if isinstance(limit, Array) else limit
    return values > (limit * values[..., :1] if is_relative else limit)
