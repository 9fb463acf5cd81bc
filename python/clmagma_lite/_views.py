"""Strided arrays on a device, as the routines see them."""

import ctypes
import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

Shape = tuple[int, ...]
LETTERS: dict[Any, str] = {np.dtype(code): letter for code, letter in zip("fdFDe", "sdczh", strict=True)}


@functools.lru_cache
def contiguous_strides(shape: Shape) -> Shape:
    """Those of C's order."""
    strides, step = [], 1
    for length in reversed(shape):
        strides.append(step)
        step *= length
    return tuple(reversed(strides))


def axes_of(axis: Any, ndim: int) -> Shape:
    """An axis, several, or all for None, as NumPy checks and counts them."""
    if axis is None:
        return tuple(range(ndim))
    axes = axis if isinstance(axis, tuple | list) else (axis,)
    places = np.empty(range(ndim), np.dtype([]))
    return np.moveaxis(places, axes, range(len(axes))).shape[: len(axes)]


class View(NamedTuple):
    """The offset and the strides count elements. An empty view may have no buffer."""

    buffer: Any
    offset: int
    shape: Shape
    strides: Shape
    dtype: np.dtype

    @property
    def size(self) -> int:
        """The number of elements."""
        return math.prod(self.shape)

    @property
    def at(self) -> tuple[int | None, int]:
        """The arguments for an array."""
        return self.buffer.int_ptr if self.buffer else None, self.offset

    @property
    def matrix(self) -> tuple[int | None, int, int]:
        """The arguments for a matrix of contiguous rows."""
        return *self.at, max(1, self.shape[-1])

    @property
    def stack(self) -> tuple[int | None, int, int, int]:
        """The arguments for a contiguous stack of matrices."""
        return *self.matrix, self.shape[-2] * self.shape[-1]

    @property
    def is_real_by_columns(self) -> bool:
        """Whether it is a matrix of floats or doubles that the BLAS takes as column-major."""
        is_matrix = len(self.shape) == 2 and min(self.shape) > 1 and self.dtype.char in "fd"
        return is_matrix and self.strides[0] == 1 and self.strides[1] >= self.shape[0]

    def reshaped(self, shape: Shape) -> "View":
        """The same contiguous elements in another shape."""
        return View(self.buffer, self.offset, shape, contiguous_strides(shape), self.dtype)

    def transposed(self) -> "View":
        """With the last two axes exchanged."""
        shape, strides = (axes[:-2] + axes[:-3:-1] for axes in (self.shape, self.strides))
        return self._replace(shape=shape, strides=strides)

    def corner(self, rows: int, cols: int, first_row: int = 0) -> "View":
        """That much of each matrix."""
        offset = self.offset + first_row * self.strides[-2]
        return self._replace(offset=offset, shape=(*self.shape[:-2], rows, cols))

    def as_column(self) -> "View":
        """A vector as a matrix."""
        return self._replace(shape=(*self.shape, 1), strides=(*self.strides, 1))

    def rearranged(self, change: Callable[[Any], Any]) -> "View":
        """The view that `change` would make of a NumPy array. It gets one whose elements have no bytes."""
        model = np.lib.stride_tricks.as_strided(np.empty(1, np.dtype([])), self.shape, self.strides)
        made = change(model)
        offset = self.offset + ctypes.c_ssize_t(made.ctypes.data - model.ctypes.data).value
        return View(self.buffer, offset, made.shape, made.strides, self.dtype)

    def broadcast_to(self, shape: Shape) -> "View":
        """Repeated to fill that shape."""
        return self if shape == self.shape else self.rearranged(lambda x: np.broadcast_to(x, shape))

    def broadcast(self, stack: Shape) -> "View":
        """Repeated to fill a stack of that shape."""
        return self.broadcast_to(stack + self.shape[-2:])
