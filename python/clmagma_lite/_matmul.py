"""numpy.matmul, with the bias, the activations and the quantised weights of clm_matmul."""

import ctypes
import functools
import itertools
from typing import Any

import numpy as np
from pyopencl.array import Array

from ._c import c
from ._operation import Operation
from ._quantised import DENSE_TYPES, Quantised
from ._views import Shape, View

_WIDEST_INTEGER = np.dtype(np.uint64)
_FLOAT, _HALF = np.dtype(np.float32), np.dtype(np.float16)
_TYPES = DENSE_TYPES | {
    np.dtype("d"): c.CLM_DOUBLE,
    np.dtype("F"): c.CLM_COMPLEX_FLOAT,
    np.dtype("D"): c.CLM_COMPLEX_DOUBLE,
}
_ACTIVATIONS = {None: 0} | {
    name: getattr(c, "CLM_" + name.upper()) for name in ("relu", "gelu", "gelu_tanh", "silu")
}
_LEVELS = 3


@functools.lru_cache
def _lines_of(shape: Shape, strides: Shape) -> tuple[int, int] | None:
    """The transpose and leading dimension with which a stack can be read as it lies, if any."""
    (rows, cols), (down, across) = shape[-2:], strides[-2:]
    if any(step < 0 and length > 1 for length, step in zip(shape, strides, strict=True)):
        return None
    if (across == 1 or cols == 1) and (down >= cols or rows == 1) or 0 in shape:
        return c.CLM_NO_TRANS, max(down, cols, 1)
    if (down == 1 or rows == 1) and (across >= rows or cols == 1):
        return c.CLM_TRANS, max(across, rows)
    return None


def _batch_of(stack: Shape, *strides: Shape) -> tuple[Shape, list[Shape], list[Shape]]:
    """The counts of clm_matmul's levels, each operand's strides in them, and the operands' offsets in each call.

    Neighbouring axes are joined where every operand allows it. Only the shortest of more than three need a loop.
    """
    axes: list[tuple[int, Shape]] = []
    for count, steps in zip(stack, zip(*strides, strict=True), strict=False):
        if axes and axes[-1][1] == tuple(step * count for step in steps):
            axes[-1] = axes[-1][0] * count, steps
        elif count > 1:
            axes.append((count, steps))
    if len(axes) > _LEVELS:
        axes.sort()
    looped, levels = axes[:-_LEVELS], axes[-_LEVELS:]
    operands = range(len(strides))
    calls = [
        tuple(sum(i * steps[x] for i, (_, steps) in zip(place, looped, strict=True)) for x in operands)
        for place in itertools.product(*(range(count) for count, _ in looped))
    ]
    return tuple(count for count, _ in levels), [tuple(s[x] for _, s in levels) for x in operands], calls


@functools.lru_cache
def _plan(stack: Shape, per_row: bool, activation: int, *given: Any) -> tuple[Any, list[Any], list[Shape]]:
    """The structs without their buffers, and each call's offsets. An operand is its shape, strides and form."""
    counts, strides, calls = _batch_of(
        stack, *(View(None, 0, shape, steps, _FLOAT).broadcast(stack).strides for shape, steps, _ in given)
    )
    operands = [
        c.clm_operand(type=kind, ld=ld, trans=trans, stride=steps)
        for (_, _, (kind, trans, ld)), steps in zip(given, strides, strict=True)
    ]
    return c.clm_matmul_desc(counts, bias_per_row=per_row, activation=activation), operands, calls


def _placed(operand: Any, view: View, offset: int) -> Any:
    """A copy, since other threads share the plan."""
    operand = c.clm_operand.from_buffer_copy(operand)
    operand.buffer, operand.offset = view.buffer and view.buffer.int_ptr, view.offset + offset
    return operand


def _readable(operation: Operation, x: View | Quantised, dtype: np.dtype, trans: int) -> tuple[View, Any]:
    """The view, and its type, transpose and leading dimension. Quantised weights must have that transpose."""
    if isinstance(x, Quantised):
        if x._is_transposed != (trans == c.CLM_TRANS):
            raise ValueError("matmul: the rows of quantised weights are summed, so write (W, x) or (x, W.T)")
        return x._view, (x._type, trans, x.shape[-2 if x._is_transposed else -1] or 256)
    lines = _lines_of(x.shape, x.strides)
    if not lines or (x.dtype != dtype and (x.dtype != _HALF or dtype != _FLOAT)):
        return _readable(operation, operation.copy(x, dtype), dtype, trans)
    return x, (_TYPES[x.dtype], *lines)


def _bias_for(operation: Operation, bias: View, product: View) -> tuple[View, bool]:
    """The bias as adjacent elements, and whether they run down the rows."""
    if np.broadcast_shapes(bias.shape, product.shape) != product.shape or min(bias.shape[-2:]) > 1:
        raise ValueError("matmul: bias must broadcast to the product, and be one row or one column")
    per_row = bias.shape[-2] > 1
    if not per_row and bias.shape[-1] == 1:
        bias = bias._replace(shape=(*bias.shape[:-1], product.shape[-1]), strides=(*bias.strides[:-1], 0))
    if bias.dtype != product.dtype or bias.strides[-1 - per_row] != 1 or min(bias.strides) < 0:
        bias = operation.copy(bias, product.dtype)
    return bias, per_row


def multiply(
    operation: Operation,
    a: View | Quantised,
    b: View | Quantised,
    dtype: np.dtype,
    bias: View | None = None,
    activation: int = 0,
) -> View:
    """The product of two stacks of matrices."""
    (m, k), (inner, n), stack = a.shape[-2:], b.shape[-2:], a.shape[:-2]
    if k != inner:
        raise ValueError(f"matmul: the first operand has {k} columns, but the second has {inner} rows")
    if stack != b.shape[:-2]:
        stack = np.broadcast_shapes(stack, b.shape[:-2])
    shape = (*stack, m, n)
    if 0 in shape or (k == 0 and bias is None):
        return operation.filled(shape, dtype)
    if dtype not in _TYPES and isinstance(a, View) and isinstance(b, View):
        a, b = (operation.copy(each.broadcast(stack), _WIDEST_INTEGER) for each in (a, b))
        sums = operation.empty(shape, _WIDEST_INTEGER)
        operation.launch("multiply", a.dtype, a.dtype, sums.size, m, n, k, a.buffer, b.buffer, sums.buffer)
        return operation.copy(sums, dtype)
    product, per_row = operation.empty(shape, dtype), False
    given = [
        _readable(operation, a, dtype, c.CLM_NO_TRANS),
        _readable(operation, b, dtype, c.CLM_TRANS),
        (product, (_TYPES[dtype], 0, n)),
    ]
    if bias is not None:
        bias, per_row = _bias_for(operation, bias, product)
        given.append((bias, (_TYPES[dtype], 0, 0)))
    desc, operands, calls = _plan(stack, per_row, activation, *[(x.shape, x.strides, f) for x, f in given])
    for offsets in calls:
        first = ctypes.byref(_placed(operands[0], given[0][0], offsets[0]))
        second = ctypes.byref(_placed(operands[1], given[1][0], offsets[1]))
        result = ctypes.byref(_placed(operands[2], product, offsets[2]))
        if bias is not None:
            desc = c.clm_matmul_desc.from_buffer_copy(desc)
            desc.bias = _placed(operands[3], bias, offsets[3])
        operation.call(
            "matmul", c.CLM_ROW_MAJOR, m, n, k, 1.0, first, second, 0.0, result, ctypes.byref(desc)
        )
    return product


def _type_of_product(a: View | Quantised, b: View | Quantised) -> np.dtype:
    if isinstance(a, View) and isinstance(b, View):
        return a.dtype if a.dtype == b.dtype else np.promote_types(a.dtype, b.dtype)
    tokens = b if isinstance(a, Quantised) else a
    if isinstance(tokens, Quantised) or tokens.dtype not in DENSE_TYPES:
        raise TypeError("matmul: quantised weights multiply only arrays of float32 or float16")
    return tokens.dtype


def _with_axes(view: View, count: int) -> View:
    missing = count - len(view.shape)
    return view._replace(shape=(1,) * missing + view.shape, strides=(0,) * missing + view.strides)


def _store(operation: Operation, product: View, core: int, out: Any) -> None:
    """The last `core` axes are the product's own, and the others broadcast."""
    if not isinstance(out, Array | np.ndarray):
        raise TypeError(
            f"matmul: out must be an array of NumPy's or PyOpenCL's, and not a {type(out).__name__}"
        )
    if not np.can_cast(product.dtype, out.dtype, "same_kind"):
        raise TypeError(f"Cannot cast ufunc 'matmul' output from {product.dtype} to out's {out.dtype}")
    own, wanted = _with_axes(product, out.ndim), out.shape
    if out.ndim < len(product.shape) or any(
        length != wanted[axis] and (length != 1 or axis >= out.ndim - core)
        for axis, length in enumerate(own.shape)
    ):
        raise ValueError(f"matmul: a product of shape {product.shape} is non-broadcastable to out's {wanted}")
    operation.deliver(product, out)


def matmul(x1: Any, x2: Any, /, out: Any = None, *, bias: Any = None, activation: str | None = None) -> Any:
    """The matrix product, as numpy.matmul gives it. With PyOpenCL arrays it only enqueues.

    In the same launch it can give activation(x1 @ x2 + bias), in the product's type. `bias` is one row or column
    that broadcasts to the product, and `activation` is "relu", "gelu", "gelu_tanh" or "silu". Either operand may
    be `Quantised`, as in matmul(x, W.T).
    """
    if isinstance(out, tuple):
        if len(out) != 1:
            raise ValueError("matmul: a tuple for out must have exactly one entry")
        out = out[0]
    weights = x1 if isinstance(x1, Quantised) else x2 if isinstance(x2, Quantised) else None
    operation = Operation(x1, x2, out, bias, queue=weights and weights.queue)
    a = x1 if isinstance(x1, Quantised) else operation.view(x1)
    b = x2 if isinstance(x2, Quantised) else operation.view(x2)
    if not a.shape or not b.shape:
        raise ValueError("matmul: an operand is a scalar, and has too few dimensions")
    dtype, rows, cols = _type_of_product(a, b), a.shape[-2:-1], b.shape[1:][-1:]
    if activation not in _ACTIVATIONS:
        raise ValueError(f'activation is {activation!r}, but must be "relu", "gelu", "gelu_tanh" or "silu"')
    if activation and dtype.kind != "f":
        raise TypeError(f"matmul: an activation needs real floating-point operands, and not {dtype}")
    if bias is not None:
        bias = _with_axes(operation.view(bias), len(rows + cols))
        if dtype not in _TYPES or not np.can_cast(bias.dtype, dtype, "same_kind"):
            raise TypeError(f"matmul: a bias of {bias.dtype} cannot be added to a product of {dtype}")
        bias = bias if cols else bias.as_column()
        bias = bias if rows else bias.as_column().transposed()
    if not rows and isinstance(a, View):
        a = a.as_column().transposed()
    if not cols and isinstance(b, View):
        b = b.as_column()
    product = multiply(operation, a, b, dtype, bias, _ACTIVATIONS[activation])
    if not rows or not cols:
        product = product.reshaped(product.shape[:-2] + rows + cols)
    if out is None:
        return operation.results(product)[0]
    _store(operation, product, len(rows + cols), out)
    return out
