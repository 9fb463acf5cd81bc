"""One call of the package: where its operands go, and how its results come back."""

import ctypes
import functools
import importlib.resources
import math
import time
from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl.array import Array

from ._c import c
from ._handles import default_queue, handle_of
from ._views import LETTERS, Shape, View, contiguous_strides

MOST_AXES = 16
_FILES = {
    "copy": "arrays.cl",
    "multiply": "arrays.cl",
    "combine": "elementwise.cl",
    "reduce": "elementwise.cl",
    "unpack_pivots": "numbers.cl",
    "magnitudes": "rank.cl",
    "divide_rows": "rank.cl",
    "exponentiate": "numbers.cl",
    "unpack_ldl": "ldl.cl",
    "find_not_finite": "numbers.cl",
    "join_values": "pairs.cl",
    "join_vectors": "pairs.cl",
}
_INTEGERS = {1: "char", 2: "short", 4: "int", 8: "long"}
_FLOATS = {"e": ("half", 2), "f": ("float", 0), "d": ("double", 0), "F": ("float", 1), "D": ("double", 1)}

_COMPLEX = {"c": c.clm_complex_float, "z": c.clm_complex_double}

# The factors 1 and 0, as each letter's routines take them.
ONE_AND_ZERO = {
    p: (_COMPLEX[p](1), _COMPLEX[p](0)) if p in _COMPLEX else (1.0, 0.0) for p in LETTERS.values()
}


def _type_options(name: str, dtype: np.dtype) -> str:
    if dtype.kind in "biu":
        spelled = "u" * (dtype.kind != "i") + _INTEGERS[dtype.itemsize], 3 if dtype.kind == "b" else 4
    else:
        spelled = _FLOATS[dtype.char]
    return f" -D{name}={spelled[0]} -D{name}_KIND={spelled[1]}"


def _supported(dtype: np.dtype) -> np.dtype:
    if dtype.char not in _FLOATS and dtype.kind not in "biu":
        raise TypeError(f"arrays of {dtype} are not supported: pass integers, or floats of at most 64 bits")
    return dtype


def source_of(kernel: str) -> bytes:
    """The text of the file that has one of the package's kernels."""
    return (importlib.resources.files(__package__) / _FILES[kernel]).read_bytes()


@functools.lru_cache
def _in_elements(strides: Shape, size: int) -> Shape:
    if any(step % size for step in strides):
        raise ValueError("an array's strides must be whole elements")
    return tuple(step // size for step in strides)


@functools.lru_cache
def _description(shape: Shape, dtype: np.dtype) -> dict[str, Any]:
    """With these, PyOpenCL skips checks that take longer than all else in a small product."""
    strides = tuple(step * dtype.itemsize for step in contiguous_strides(tuple(max(1, n) for n in shape)))
    return {"strides": strides, "_size": math.prod(shape), "_fast": True}


def _argument(value: Any) -> Any:
    if isinstance(value, int | np.integer):
        argument = c.clm_arg(c.CLM_ARG_LONG, 8)
        argument.value.as_long = value
    elif isinstance(value, ctypes.Array | ctypes.c_float):
        argument = c.clm_arg(c.CLM_ARG_BYTES, ctypes.sizeof(value))
        argument.value.bytes = ctypes.addressof(value)
    else:
        argument = c.clm_arg(c.CLM_ARG_BUFFER, ctypes.sizeof(ctypes.c_void_p))
        argument.value.buffer = value.int_ptr
    return argument


class Operation:
    """Runs on the given queue, or that of the first PyOpenCL array, or else the default one."""

    array_class: Any = None  # _array.py, which builds on this class, puts its own here.

    def __init__(self, *operands: Any, queue: Any = None) -> None:
        self.operands = operands
        self.arrays = arrays = [each for each in operands if isinstance(each, Array)]
        queue = queue or (arrays[0].queue if arrays else default_queue())
        self.queue: Any = queue
        self.handle = handle_of(queue)
        self.call = self.handle.call
        self.allocator: Any = arrays[0].allocator if arrays else None
        for array in arrays:
            if array.queue is not queue and array.context != queue.context:
                raise ValueError("the operands belong to different OpenCL contexts")
            for event in array.events:
                if event is not self.handle.last_event:
                    self._wait_on_device(event)

    def _wait_on_device(self, event: cl.Event) -> None:
        """The library keeps the order of its own queue by itself."""
        origin = event.command_queue
        if origin is None or origin != self.queue:
            if origin:
                origin.flush()
            self.call("wait_for", 1, ctypes.byref(ctypes.c_void_p(event.int_ptr)))

    def view(self, operand: Any) -> View:
        """A PyOpenCL array as it lies, or a copy of anything else."""
        if not isinstance(operand, Array):
            array = np.asarray(operand)
            if array.dtype == object and not array.ndim and array is not operand:
                advice = "its tocsr().toarray()" if hasattr(operand, "tocsr") else "an array, or a list"
                raise TypeError(f"a {type(operand).__name__} is not a dense array: pass {advice}")
            return self._upload(array)
        buffer, offset, dtype = operand.base_data, operand.offset, _supported(operand.dtype)
        if not isinstance(buffer, cl.MemoryObjectHolder) and buffer is not None:
            raise TypeError("an array's data must be an OpenCL buffer")
        if offset % dtype.itemsize or not dtype.isnative:
            raise ValueError("an array's elements must be aligned, and in the machine's byte order")
        strides = _in_elements(operand.strides, dtype.itemsize)
        return View(buffer, offset // dtype.itemsize, operand.shape, strides, dtype)

    def _upload(self, array: np.ndarray) -> View:
        dtype = _supported(array.dtype).newbyteorder("=")
        array = np.asarray(array, dtype, "F" if array.flags.f_contiguous else "C")
        if array.size == 1:
            # A number that comes with its buffer need not wait for the queue.
            buffer = cl.Buffer(self.queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array)
            return View(buffer, 0, array.shape, (1,) * array.ndim, dtype)
        made = self.empty(array.shape, dtype)
        if array.size:
            cl.enqueue_copy(self.queue, made.buffer, array)
        return made._replace(strides=tuple(step // dtype.itemsize for step in array.strides))

    def _allocate(self, size: int) -> Any:
        if self.allocator:
            return self.allocator(size)
        made = ctypes.c_void_p()
        self.call("halloc", (size + 1) // 2, ctypes.byref(made))
        return cl.Buffer.from_int_ptr(made.value or 0, retain=False)

    def empty(self, shape: Shape, dtype: Any) -> View:
        """A new contiguous array."""
        dtype = np.dtype(dtype)
        size = math.prod(shape) * dtype.itemsize
        return View(self._allocate(size) if size else None, 0, shape, contiguous_strides(shape), dtype)

    def filled(self, shape: Shape, dtype: Any, diagonal: int = 0) -> View:
        """A new stack of matrices with that diagonal, and zeros beside it."""
        made = self.empty(shape, dtype)
        self.assign(made, self.view(np.zeros((1, 1), dtype))._replace(shape=shape, strides=(0,) * len(shape)))
        if diagonal:
            places = (*shape[:-2], min(shape[-2:]))
            self.assign(
                made._replace(shape=places, strides=(*made.strides[:-2], shape[-1] + 1)),
                self.view(np.array(diagonal, dtype))._replace(shape=places, strides=(0,) * len(places)),
            )
        return made

    def launch(self, name: str, source: np.dtype, target: np.dtype, count: int, *arguments: Any) -> None:
        """Runs one of the package's kernels on that many work-items."""
        key = name, "-w" + _type_options("FROM", source) + _type_options("TO", target)
        if key not in self.handle.kernels:
            made = ctypes.c_void_p()
            self.call("build_kernel", source_of(name), key[1].encode(), name.encode(), ctypes.byref(made))
            self.handle.kernels[key] = cl.Kernel.from_int_ptr(made.value or 0, retain=False)
        kernel, values = self.handle.kernels[key], [_argument(each) for each in (count, *arguments)]
        items = c.clm_range(1, (-(-count // 256) * 256, 1, 1))
        self.call(
            "launch", kernel.int_ptr, ctypes.byref(items), len(values), (c.clm_arg * len(values))(*values)
        )

    def assign(self, target: View, source: View, triangle: str = "", starts: Any = None) -> None:
        """Copies between views of one shape. With "L" or "U", the other triangle becomes zero.

        With `starts`, there is a copy for each of its rows, which adds to the source's and the target's offset.
        """
        axes = list(zip(target.shape, source.strides, target.strides, strict=True))[::-1]
        axes = [axis for place, axis in enumerate(axes) if axis[0] > 1 or place < 2]
        if len(axes) > MOST_AXES:
            raise ValueError(f"arrays of more than {MOST_AXES} dimensions are not supported")
        columns = [(ctypes.c_int64 * MOST_AXES)(*(axis[i] for axis in axes)) for i in range(3)]
        if count := target.size * (1 if starts is None else len(starts)):
            side = {"": 0, "L": 1, "U": -1}[triangle]
            listed = (0, source.buffer) if starts is None else (1, self.view(starts.ravel()).buffer)
            places = *listed, source.buffer, source.offset, target.buffer, target.offset
            self.launch("copy", source.dtype, target.dtype, count, len(axes), *columns, side, *places)

    def copy(self, source: View, dtype: Any = None, triangle: str = "") -> View:
        """A contiguous copy, of another type if one is given."""
        target = self.empty(source.shape, source.dtype if dtype is None else dtype)
        if not triangle and source.dtype.itemsize > 1 and source[2:] == target[2:]:
            words = source.dtype.itemsize // 2
            self.call(
                "hcopy_vector", source.size * words, source.at[0], source.offset * words, 1, *target.at, 1
            )
        elif not triangle and source.dtype == target.dtype and source.is_real_by_columns:
            letter, (rows, cols) = LETTERS[source.dtype], source.shape
            given = cols, rows, 1.0, *source.at, source.strides[1]
            self.call(letter + "omatcopy", c.CLM_ROW_MAJOR, c.CLM_TRANS, *given, *target.matrix)
        else:
            self.assign(target, source, triangle)
        return target

    def contiguous(self, view: View) -> View:
        """The view itself if it is contiguous, and else a copy."""
        pairs = zip(view.shape, view.strides, contiguous_strides(view.shape), strict=True)
        is_contiguous = all(length == 1 or own == wanted for length, own, wanted in pairs)
        return view.reshaped(view.shape) if is_contiguous else self.copy(view)

    def record(self) -> cl.Event:
        """An event for all so far, which the operands get too, so that nobody overwrites them too soon."""
        made = ctypes.c_void_p()
        self.call("record", ctypes.byref(made))
        event: Any = cl.Event.from_int_ptr(made.value or 0, retain=False)
        for array in self.arrays:
            # The new event comes after the old ones. Array.add_event would block once they are many.
            array.events[:] = (event,)
        self.handle.last_event = event
        return event

    def fetch(self, view: View) -> np.ndarray:
        """A contiguous view on the host. The driver's own wait would not hear Ctrl-C."""
        event, start = self.record(), time.perf_counter()
        while event.command_execution_status > cl.command_execution_status.COMPLETE:
            waited = time.perf_counter() - start
            time.sleep(waited / 200 if waited > 1e-3 else 0)
        host = np.empty(view.shape, view.dtype)
        if host.size:
            offset = view.offset * view.dtype.itemsize
            cl.enqueue_copy(self.queue, host, view.buffer, src_offset=offset, wait_for=[event])
        return host

    def deliver(self, view: View, out: Any) -> Any:
        """Broadcasts a view into an array of either kind, which it must not overlap, and returns that."""
        if isinstance(out, Array):
            self.assign(self.view(out), view.broadcast_to(out.shape))
            self.record()
        else:
            out[...] = self.fetch(self.contiguous(view))
        return out

    def wrapped(self, result: Any) -> Any:
        """As in NumPy, a result with the dimensions of the last operand gets its class."""
        last = next(each for each in reversed(self.operands) if each is not None)
        is_kept = (
            isinstance(last, np.ndarray) and type(last) is not np.ndarray and result.ndim >= last.ndim > 0
        )
        return last.__array_wrap__(result) if is_kept else result

    def results(self, *views: View) -> list[Any]:
        """New contiguous views, as arrays of the operands' kind."""
        if not self.arrays:
            return [self.wrapped(self.fetch(view)[()]) for view in views]
        return self.arrays_of(*views)

    def arrays_of(self, *views: View) -> list[Any]:
        """New contiguous views, as arrays on the device."""
        event, queue = self.record(), self.queue
        return [
            self.array_class(
                queue,
                shape,
                dtype,
                "C",
                self.allocator,
                buffer,
                events=[event],
                _context=queue.context,
                _queue=queue,
                **_description(shape, dtype),
            )
            for buffer, _, shape, _, dtype in views
        ]
