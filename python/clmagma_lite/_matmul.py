"""numpy.matmul."""

import functools
import math
from typing import Any

import numpy as np
from pyopencl.array import Array

from ._c import c
from ._operation import Operation
from ._views import LETTERS, Shape, View

_COMPLEX = {"c": c.clm_complex_float, "z": c.clm_complex_double}
_WIDEST_INTEGER = np.dtype(np.uint64)

# The factors 1 and 0, as each letter's routines take them.
ONE_AND_ZERO = {
    p: (_COMPLEX[p](1), _COMPLEX[p](0)) if p in _COMPLEX else (1.0, 0.0) for p in LETTERS.values()
}


@functools.lru_cache
def layout_of(shape: Shape, strides: Shape) -> tuple[int, int, int] | None:
    """The transpose, leading dimension and stride with which gemm can read a stack as it lies, if any."""
    rows, cols = shape[-2:]
    down, across = strides[-2:]
    stride = reach = None
    for axis in range(len(shape) - 3, -1, -1):
        length, step = shape[axis], strides[axis]
        if length > 1:
            if step < 0 or (reach is not None and step != reach):
                return None
            stride, reach = step if stride is None else stride, step * length
    if (across == 1 or cols == 1) and (down >= cols or rows == 1):
        return c.CLM_NO_TRANS, max(down, cols), stride or 0
    if (down == 1 or rows == 1) and (across >= rows or cols == 1):
        return c.CLM_TRANS, max(across, rows), stride or 0
    return None


def _readable(operation: Operation, view: View, dtype: np.dtype, stack: Shape) -> tuple[View, Any]:
    if view.dtype != dtype:
        view = operation.copy(view, dtype)
    if view.shape[:-2] != stack:
        view = view.broadcast(stack)
    layout = layout_of(view.shape, view.strides)
    return (view, layout) if layout else _readable(operation, operation.copy(view), dtype, stack)


def multiply(operation: Operation, a: View, b: View, dtype: np.dtype) -> View:
    """The product of two stacks of matrices."""
    (m, k), (inner, n), stack = a.shape[-2:], b.shape[-2:], a.shape[:-2]
    if k != inner:
        raise ValueError(f"matmul: the first operand has {k} columns, but the second has {inner} rows")
    if stack != b.shape[:-2]:
        stack = np.broadcast_shapes(stack, b.shape[:-2])
    shape = (*stack, m, n)
    if k == 0 or 0 in shape:
        return operation.filled(shape, dtype)
    letter = LETTERS.get(dtype)
    if letter is None:
        a, b = (operation.copy(each.broadcast(stack), _WIDEST_INTEGER) for each in (a, b))
        sums = operation.empty(shape, _WIDEST_INTEGER)
        operation.launch("multiply", a.dtype, a.dtype, sums.size, m, n, k, a.buffer, b.buffer, sums.buffer)
        return operation.copy(sums, dtype)
    a, (trans_a, lda, stride_a) = _readable(operation, a, dtype, stack)
    b, (trans_b, ldb, stride_b) = _readable(operation, b, dtype, stack)
    product, (one, zero) = operation.empty(shape, dtype), ONE_AND_ZERO[letter]
    a_arguments, b_arguments = (
        (a.buffer.int_ptr, a.offset, lda, stride_a),
        (b.buffer.int_ptr, b.offset, ldb, stride_b),
    )
    c_arguments = product.buffer.int_ptr, 0, n, m * n, math.prod(stack)
    name = letter + "gemm_strided_batched"
    operation.call(
        name, c.CLM_ROW_MAJOR, trans_a, trans_b, m, n, k, one, *a_arguments, *b_arguments, zero, *c_arguments
    )
    return product


def matmul(x1: Any, x2: Any, /, out: Any = None) -> Any:
    """The matrix product, as numpy.matmul gives it. With PyOpenCL arrays it only enqueues."""
    operation = Operation(x1, x2, out)
    a, b = operation.view(x1), operation.view(x2)
    if not a.shape or not b.shape:
        raise ValueError("matmul: an operand is a scalar, and has too few dimensions")
    dtype = a.dtype if a.dtype == b.dtype else np.promote_types(a.dtype, b.dtype)
    if len(a.shape) > 1 and len(b.shape) > 1:
        product = multiply(operation, a, b, dtype)
    else:
        rows, cols = a.shape[-2:-1], b.shape[1:][-1:]
        product = multiply(
            operation, a if rows else a.as_column().transposed(), b if cols else b.as_column(), dtype
        )
        product = product.reshaped(product.shape[:-2] + rows + cols)
    if out is None:
        return operation.results(product)[0]
    if not isinstance(out, Array | np.ndarray) or not np.can_cast(dtype, out.dtype, "same_kind"):
        raise TypeError(f"matmul: out must be an array that can hold {dtype}")
    if out.shape != product.shape:
        raise ValueError(f"matmul: out has the shape {out.shape}, but the product has {product.shape}")
    if isinstance(out, Array):
        operation.assign(operation.view(out), product)
        operation.record()
    else:
        out[...] = operation.fetch(product)
    return out
