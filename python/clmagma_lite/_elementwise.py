"""Universal functions and reductions on views, by the kernels of elementwise.cl."""

import ctypes
import math
import re
from typing import Any

import numpy as np

from ._operation import MOST_AXES, Operation, source_of
from ._views import Shape, View

FUNCTIONS = re.findall(
    r"\w+", re.findall(r"enum {(.*?)}", source_of("combine").decode(), re.DOTALL)[0].lower()
)
_OF_REAL_NUMBERS = {"less", "less_equal", "greater", "greater_equal", "maximum", "minimum"}
_TERMS_AT_ONCE = 32


def _widened(operation: Operation, name: str, view: View, dtype: np.dtype) -> View:
    """In that type's values, but held in one that the kernels have."""
    if dtype.kind == "c" and name in _OF_REAL_NUMBERS:
        raise TypeError(f"{name} is not defined for complex numbers: pass their abs or their real parts")
    wide = np.dtype({"b": "u8", "u": "u8", "i": "i8"}.get(dtype.kind) or np.promote_types(dtype, "f4"))
    for each in (dtype, wide):
        view = view if view.dtype == each else operation.copy(view, each)
    return view


def _merged_axes(shape: Shape, x: Shape, y: Shape) -> list[Shape]:
    """Each axis's length and strides, from the last on. Neighbours that step as one become one."""
    axes: list[Shape] = []
    for length, in_x, in_y in zip(shape[::-1], x[::-1], y[::-1], strict=True):
        if axes and (in_x, in_y) == (axes[-1][0] * axes[-1][1], axes[-1][0] * axes[-1][2]):
            axes[-1] = axes[-1][0] * length, *axes[-1][1:]
        elif length > 1:
            axes.append((length, in_x, in_y))
    if len(axes) > MOST_AXES:
        raise ValueError(f"arrays of more than {MOST_AXES} dimensions are not supported")
    return axes


def combine(operation: Operation, name: str, operands: list[Any], types: tuple[Any, ...]) -> View:
    """A function of one or two views, which are broadcast. `types` has theirs and then the result's.

    One of two may be a NumPy array without axes. It travels as an argument, since a buffer is slow to make.
    """
    shape = np.broadcast_shapes(*(each.shape for each in operands))
    if name == "invert" and types[0].kind == "b":
        name, operands, types = "equal", [*operands, np.array(False)], (types[0],) * 3
    common = np.result_type(*types[:-1])
    is_number = [isinstance(each, np.ndarray) for each in operands]
    views = [
        _widened(operation, name, each, common).broadcast_to(shape)
        for each in operands
        if isinstance(each, View)
    ]
    x, y, result = views[0], views[-1], operation.empty(shape, views[0].dtype)
    if result.size:
        place = is_number.index(True) if any(is_number) else -1
        number = (operands[place].astype(common) if place >= 0 else np.array(0)).astype(x.dtype).tobytes()
        axes = _merged_axes(shape, x.strides, y.strides)
        columns = ((ctypes.c_int64 * MOST_AXES)(*(axis[i] for axis in axes)) for i in range(3))
        arguments = len(axes), *columns, x.buffer, x.offset, y.buffer, y.offset, result.buffer
        given = place, ctypes.create_string_buffer(number, len(number))
        operation.launch("combine", x.dtype, x.dtype, result.size, FUNCTIONS.index(name), *given, *arguments)
    return result if result.dtype == types[-1] else operation.copy(result, types[-1])


def reduce(operation: Operation, name: str, view: View, axes: Shape, dtype: np.dtype) -> View:
    """A reduction along those axes, as a tree, so that long sums stay accurate and repeat their bits."""
    kept = tuple(axis for axis in range(len(view.shape)) if axis not in axes)
    shape, length = tuple(view.shape[axis] for axis in kept), math.prod(view.shape[axis] for axis in axes)
    if length == 0 and name in ("maximum", "minimum"):
        raise ValueError(f"an empty array has no {name}")
    if length == 0 or 0 in shape:
        return operation.copy(operation.view(np.zeros((), dtype)).broadcast_to(shape))
    terms = _widened(operation, name, view.rearranged(lambda x: x.transpose(kept + axes)), dtype)
    terms = operation.contiguous(terms)
    while length > 1:
        parts = -(-length // _TERMS_AT_ONCE)
        result = operation.empty((math.prod(shape), parts), terms.dtype)
        arguments = FUNCTIONS.index(name), length, parts, terms.buffer, terms.offset, result.buffer
        operation.launch("reduce", terms.dtype, terms.dtype, result.size, *arguments)
        terms, length = result, parts
    terms = terms.reshaped(shape)
    return terms if terms.dtype == dtype and terms.buffer is not view.buffer else operation.copy(terms, dtype)
