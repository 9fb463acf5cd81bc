"""The arrays that results on a device are, and the ways to the device and back."""

import math
import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyopencl as cl
import pyopencl.array
from numpy.lib.mixins import NDArrayOperatorsMixin

from . import _elementwise
from ._matmul import matmul
from ._operation import Operation
from ._picking import Picked
from ._views import Shape, View, axes_of, contiguous_strides

_Base: Any = pyopencl.array.Array


def _is_basic(index: Any) -> bool:
    is_number = isinstance(index, int | np.integer) and not isinstance(index, bool)
    return is_number or index is None or index is ... or isinstance(index, slice)


def _entries(index: Any) -> tuple[Any, ...]:
    entries = index if isinstance(index, tuple) else (index,)
    return tuple(to_numpy(each) if isinstance(each, _Base) else each for each in entries)


def _kind_of(operand: Any) -> Any:
    """Python's own numbers adapt to the other operand's precision."""
    if type(operand) in (int, float, complex):
        return type(operand)
    return operand.dtype if hasattr(operand, "dtype") else np.asarray(operand).dtype


class Array(NDArrayOperatorsMixin, _Base):
    """A PyOpenCL array whose operators, copies, sums and transfers follow NumPy's, for any strides.

    NumPy's `abs`, `conj`, `sqrt`, `exp`, `log`, `isfinite`, `isnan`, `maximum` and `minimum` run on its device too. Only
    what returns values to the host waits.
    """

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        (out,), name = options.pop("out", (None,)), ufunc.__name__
        if method != "__call__" or options or name not in (*_elementwise.FUNCTIONS, "matmul"):
            raise TypeError(f"this form of numpy.{name} does not run on a device: pass it to_numpy(x)")
        if name == "matmul":
            return matmul(inputs[0], inputs[1], out)
        if name == "power" and type(inputs[1]) is int and inputs[1] == 2 and _kind_of(inputs[0]) != bool:
            ufunc, name, inputs = np.multiply, "multiply", (inputs[0],) * 2
        operation = Operation(*inputs, out)
        wanted = (*map(_kind_of, inputs), None if out is None else out.dtype)
        types = ufunc.resolve_dtypes(wanted)
        inputs = tuple(
            x if isinstance(x, _Base) else np.asarray(x, t) for x, t in zip(inputs, types, strict=False)
        )
        if name == "power" and types[1].kind == "i" and (inputs[1] < 0).any():
            raise ValueError("Integers to negative integer powers are not allowed.")
        takes_numbers = any(isinstance(x, _Base) for x in inputs)
        operands = [
            x if takes_numbers and not isinstance(x, _Base) and not x.ndim else operation.view(x)
            for x in inputs
        ]
        result = _elementwise.combine(operation, name, operands, types)
        return operation.results(result)[0] if out is None else operation.deliver(result, out)

    def _rearranged(self, change: Callable[[Any], Any]) -> "Array":
        view = View(self.base_data, self.offset, self.shape, self.strides, self.dtype).rearranged(change)
        offset = view.offset if view.size else 0
        return self._new_with_changes(self.base_data, offset, view.shape, strides=view.strides)

    def __getitem__(self, index: Any) -> "Array":
        index = _entries(index)
        if all(map(_is_basic, index)):
            return self._rearranged(lambda x: x[index if ... in index else (*index, ...)])
        operation = Operation(self)
        return operation.results(Picked(operation.view(self), index).read(operation))[0]

    def __setitem__(self, index: Any, value: Any) -> None:
        index, operation = _entries(index), Operation(self, value)
        source = operation.view(value if isinstance(value, _Base) else np.asarray(value, self.dtype))
        if isinstance(value, _Base):
            source = operation.copy(source)  # It may overlap the target.
        while source.shape[:1] == (1,):
            source = source.rearranged(lambda x: x[0, ...])
        if all(map(_is_basic, index)):
            operation.deliver(source, self[index])
        else:
            Picked(operation.view(self), index).write(operation, source)
            operation.record()

    def __iter__(self) -> Iterator["Array"]:
        if not self.shape:
            raise TypeError("iteration over a 0-d array")
        return (self[i] for i in range(len(self)))

    def squeeze(self, axis: Any = None) -> "Array":
        """A view without those axes of length 1, or without all."""
        return self._rearranged(lambda x: x.squeeze(axis))

    def transpose(self, *axes: Any) -> "Array":
        """A view with the axes in that order, or reversed."""
        return self._rearranged(lambda x: x.transpose(*axes))

    def swapaxes(self, axis1: int, axis2: int) -> "Array":
        """A view with two axes exchanged."""
        return self._rearranged(lambda x: x.swapaxes(axis1, axis2))

    @property
    def mT(self) -> "Array":
        """A view with each matrix transposed."""
        if self.ndim < 2:
            raise ValueError("matrix transpose with ndim < 2 is undefined")
        return self.swapaxes(-1, -2)

    def diagonal(self, offset: int = 0, axis1: int = 0, axis2: int = 1) -> "Array":
        """A view of a diagonal, which may be written."""
        return self._rearranged(lambda x: x.diagonal(offset, axis1, axis2))

    def reshape(self, *shape: Any, order: str = "C") -> "Array":
        """A view in that shape if the array is contiguous in that order, and else a copy."""
        if order not in ("C", "F"):
            raise ValueError(f'order is {order!r}, but on a device must be "C" or "F"')
        shape = np.broadcast_to(0, self.shape).reshape(*shape).shape
        if order == "F":
            return self.T.reshape(shape[::-1]).T
        strides = tuple(self.dtype.itemsize * step for step in contiguous_strides(shape))
        source = self if self.flags.c_contiguous else self.copy()
        return source._new_with_changes(source.base_data, source.offset, shape, strides=strides)

    def _part(self, which: int) -> "Array":
        real = np.finfo(self.dtype).dtype
        return self._new_with_changes(self.base_data, self.offset + which * real.itemsize, self.shape, real)

    @property
    def real(self) -> "Array":
        """A view of the real parts."""
        return self._part(0) if self.dtype.kind == "c" else self

    @property
    def imag(self) -> "Array":
        """A view of the imaginary parts, or zeros."""
        return self._part(1) if self.dtype.kind == "c" else self.copy().fill(0)

    def conj(self) -> "Array":
        """The conjugate, or a real array itself."""
        return self.__array_ufunc__(np.conjugate, "__call__", self) if self.dtype.kind == "c" else self

    conjugate = conj

    def astype(self, dtype: Any, queue: Any = None) -> "Array":
        """A contiguous copy in that type."""
        operation = Operation(self, queue=queue)
        return operation.results(operation.copy(operation.view(self), dtype))[0]

    def copy(self, queue: Any = None) -> "Array":
        """A contiguous copy."""
        return self.astype(self.dtype, queue)

    __copy__ = copy

    def __deepcopy__(self, _: Any) -> "Array":
        return self.copy()

    def __reduce__(self) -> Any:
        return asarray, (self.get(),)

    def fill(self, value: Any, queue: Any = None, wait_for: Any = None) -> "Array":
        """Sets every element, and returns the array."""
        self.events.extend(wait_for or ())
        self.with_queue(queue or self.queue)[...] = value
        return self

    def mul_add(self, selffac: Any, other: Any, otherfac: Any, queue: Any = None) -> "Array":
        """selffac * self + otherfac * other."""
        return selffac * self.with_queue(queue or self.queue) + otherfac * asarray(other)

    def _reduced(self, name: str, axis: Any, keepdims: bool, dtype: Any, out: Any = None) -> Any:
        operation, axes = Operation(self, out), axes_of(axis, self.ndim)
        result = _elementwise.reduce(operation, name, operation.view(self), axes, np.dtype(dtype))
        if keepdims:
            result = result.reshaped(tuple(1 if i in axes else n for i, n in enumerate(self.shape)))
        return operation.results(result)[0] if out is None else operation.deliver(result, out)

    def sum(self, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False) -> Any:
        """As NumPy's."""
        return self._reduced("add", axis, keepdims, dtype or np.zeros(0, self.dtype).sum().dtype, out)

    def mean(self, axis: Any = None, dtype: Any = None, out: Any = None, keepdims: bool = False) -> Any:
        """As NumPy's."""
        dtype = np.dtype(dtype or (self.dtype if self.dtype.kind in "fc" else float))
        total = self.sum(axis, np.promote_types(dtype, "f4"), keepdims=keepdims)
        count = math.prod(self.shape[i] for i in axes_of(axis, self.ndim))
        mean = np.divide(total, count, out=out)
        return mean if out is not None or mean.dtype == dtype else mean.astype(dtype)

    def max(self, axis: Any = None, out: Any = None, keepdims: bool = False) -> Any:
        """As NumPy's."""
        return self._reduced("maximum", axis, keepdims, self.dtype, out)

    def min(self, axis: Any = None, out: Any = None, keepdims: bool = False) -> Any:
        """As NumPy's."""
        return self._reduced("minimum", axis, keepdims, self.dtype, out)

    def any(self, axis: Any = None, out: Any = None, keepdims: bool = False) -> Any:
        """As NumPy's."""
        return self._reduced("add", axis, keepdims, bool, out)

    def all(self, axis: Any = None, out: Any = None, keepdims: bool = False) -> Any:
        """As NumPy's."""
        return np.invert((self == 0).any(axis, keepdims=keepdims), out=out)

    def get(self, queue: Any = None, ary: Any = None) -> np.ndarray:
        """The values on the host, in `ary` if it is given."""
        operation = Operation(self, queue=queue)
        view = operation.contiguous(operation.view(self))
        return operation.fetch(view) if ary is None else operation.deliver(view, ary)

    def get_async(self, queue: Any = None, ary: Any = None) -> Any:
        """The array that the values will be in, and the event of their arrival."""
        return super(Array, self.copy(queue)).get_async(queue, ary)

    def set(self, ary: Any, queue: Any = None, async_: bool = False) -> None:
        """Overwrites the values with the host's."""
        if self.flags.c_contiguous and ary.flags.c_contiguous and ary.shape == self.shape:
            super().set(np.asarray(ary, self.dtype), queue, async_=async_)
        else:
            self.fill(ary, queue)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        if copy is False:
            raise ValueError("an array on a device cannot reach the host without a copy")
        return np.asarray(self.get(), dtype)

    def item(self) -> Any:
        """The one element, as a Python number."""
        return self.get().item()

    def __format__(self, spec: str) -> str:
        return format(self.get(), spec)

    def __bool__(self) -> bool:
        return bool(self.get())

    def __int__(self) -> int:
        return int(self.get())

    def __index__(self) -> int:
        return operator.index(self.get())

    def __float__(self) -> float:
        return float(self.get())

    def __complex__(self) -> complex:
        return complex(self.get())


Operation.array_class = Array


def asarray(x: Any, dtype: Any = None, queue: cl.CommandQueue | None = None) -> Array:
    """x on a device. A PyOpenCL array keeps its memory, unless the type changes. Others go to the queue, or
    to the default one."""
    if isinstance(x, _Base):
        if queue and queue.context != x.context:
            raise ValueError("the array belongs to another OpenCL context than the queue: pass to_numpy(x)")
        place = {"data": x.base_data, "offset": x.offset, "strides": x.strides, "events": x.events}
        made = Array(queue or x.queue or x.context, x.shape, x.dtype, allocator=x.allocator, **place)
        return made if dtype is None or made.dtype == dtype else made.astype(dtype)
    operation = Operation(queue=queue)
    view = operation.view(x if dtype is None else np.asarray(x, dtype))
    return operation.arrays_of(operation.contiguous(view))[0]


def to_numpy(x: Any) -> np.ndarray:
    """The values of any array on the host, whatever its strides."""
    return asarray(x).get() if isinstance(x, _Base) else np.asarray(x)


def as_either(x: Any) -> Any:
    """x as an Array if it is on a device, and else as NumPy's."""
    return asarray(x) if isinstance(x, _Base) else np.asanyarray(x)


def keep_if(x: Array, condition: Array) -> Array:
    """x where the condition holds, and zero elsewhere, even for a NaN."""
    operation = Operation(x, condition)
    views = [operation.view(x), operation.view(condition)]
    return operation.results(_elementwise.combine(operation, "keep_if", views, (x.dtype,) * 3))[0]


def root_of_squares(x: Array, axes: Shape) -> Array:
    """The Euclidean norm along those axes, which overflows only if its value does."""
    sizes = abs(x)
    return sizes._reduced("norm", axes, False, sizes.dtype)


class Arrays:
    """The operands of a function that is written with Array's operators, and the way back for its result."""

    def __init__(self, *operands: Any) -> None:
        self.operation = Operation(*operands)
        self.all = [asarray(x, queue=self.operation.queue) for x in operands]

    def __iter__(self) -> Any:
        return iter(self.all)

    def empty(self, shape: Shape, dtype: Any) -> Array:
        """A new array on their device."""
        return self.operation.arrays_of(self.operation.empty(shape, dtype))[0]

    def full(self, value: Any, dtype: Any) -> Array:
        """One number on their device."""
        return asarray(value, dtype, self.operation.queue)

    def identity(self, shape: Shape, dtype: Any) -> Array:
        """A stack of identities on their device."""
        return self.operation.arrays_of(self.operation.filled(shape, dtype, diagonal=1))[0]

    def result(self, x: Array) -> Any:
        """On the device if any operand was, and else on the host."""
        return x if self.operation.arrays else self.operation.wrapped(x.get()[()])
