"""What the iterative solvers share: their operators, and the way in which the library calls back."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl.array import Array

from ._c import Error, c
from ._handles import interruptibly
from ._matmul import multiply
from ._matrix import Matrix, Preconditioner, floating, matrix
from ._operation import ONE_AND_ZERO, Operation
from ._views import LETTERS, Shape, View

# A Matrix, a dense array's View, a Preconditioner, or a function on PyOpenCL arrays.
Operator = Any

_thread = threading.local()


def shape_of(a: Operator) -> Shape | None:
    """A function need not have one."""
    return tuple(a.shape) if hasattr(a, "shape") else None


class Iterative(Operation):
    """One solve. An exception in a callback stops it, and is raised afterwards."""

    dtype: np.dtype

    def __init__(self, *operands: Any) -> None:
        owner = next((each for each in operands if isinstance(each, Matrix | Preconditioner)), None)
        super().__init__(*operands, queue=owner and owner.queue)
        self.stop = threading.Event()
        self.failures: list[BaseException] = []

    def operator(self, a: Any, name: str) -> Operator:
        """Whatever the user may give for a matrix, on the device."""
        if isinstance(a, Matrix):
            return a
        if hasattr(a, "matvec") or isinstance(a, str):
            raise TypeError(
                f"{name} must be a matrix, or a function on PyOpenCL arrays"
                + ": a LinearOperator computes on the host" * hasattr(a, "rmatmat")
            )
        return a if callable(a) else matrix(a, queue=self.queue) if hasattr(a, "tocsr") else self.view(a)

    def inverse(self, m: Any, name: str) -> Operator:
        """The same for a preconditioner. A name stays as it is."""
        return m if m is None or isinstance(m, str | Preconditioner) else self.operator(m, name)

    def choose_type(self, *operands: Operator) -> None:
        """The type that holds all those that have one."""
        self.dtype = floating(*([each.dtype for each in operands if hasattr(each, "dtype")] or [float]))

    def precondition(self, desc: Any, m: Operator, a: Operator, n: int, name: str) -> Operator:
        """Gives desc a preconditioner of the library's. Returns any other kind, which needs a callback."""
        if isinstance(m, str):
            if not isinstance(a, Matrix):
                raise TypeError(f"the preconditioner {m!r} needs a sparse A")
            m = Preconditioner(a._as(self.dtype), m)
        is_complex = hasattr(m, "dtype") and np.dtype(m.dtype).kind == "c"
        if shape_of(m) not in (None, (n, n)) or (is_complex and self.dtype.kind != "c"):
            raise ValueError(f"{name} must have the shape of A, and be real if the system is")
        if not isinstance(m, Preconditioner):
            return m
        self.preconditioner = m._as(self.dtype)
        desc.precond = self.preconditioner._address
        return None

    def lent(self, address: int, offset: int, shape: Shape, ld: int = 0) -> View:
        """A vector, or a block of columns, that the library passes to a callback."""
        return View(cl.Buffer.from_int_ptr(address), offset, shape, (1, ld)[: len(shape)], self.dtype)

    def apply(self, a: Operator, x: View, y: View, trans: int = c.CLM_NO_TRANS) -> None:
        """y = op(A) x, for what `lent` gives. Only a Matrix can be transposed."""
        if isinstance(a, Matrix) and len(x.shape) == 1:
            a._multiply(self, x, y, trans)
        elif isinstance(a, Matrix):
            letter = LETTERS[self.dtype]
            (one, zero), address = ONE_AND_ZERO[letter], a._as(self.dtype)._address
            arguments = x.shape[1], one, address, *x.at, x.strides[1], zero, *y.at, y.strides[1]
            self.call(letter + "sparse_mm", c.CLM_COL_MAJOR, trans, *arguments)
        elif isinstance(a, View):
            x, y = (x.as_column(), y.as_column()) if len(x.shape) == 1 else (x, y)
            self.assign(y, multiply(self, a, x, self.dtype))
        else:
            self.assign(y, self.evaluate(a, x, y.shape))

    def evaluate(self, function: Callable[[Any], Any], x: View, shape: Shape | None) -> View:
        """The function gets a copy, which it may keep or change."""
        answer = function(*self.arrays_of(self.copy(x)))
        if not isinstance(answer, Array):
            raise TypeError(f"a function must return a PyOpenCL array, not {type(answer).__name__}")
        view = Operation(answer, queue=self.queue).view(answer)
        if shape not in (None, view.shape):
            raise ValueError(f"a function returned an array of shape {view.shape}, in place of {shape}")
        if view.dtype.kind == "c" != self.dtype.kind:
            raise ValueError("a function returned complex numbers, so b or the guess must be complex too")
        return view

    def guarded(self, work: Callable[..., None]) -> Callable[..., bool]:
        """A callback that returns whether to stop."""

        def function(*arguments: Any) -> bool:
            try:
                work(*arguments)
            except BaseException as failure:  # noqa: BLE001
                self.failures[:] = [failure]
                self.stop.set()
            return self.stop.is_set()

        return function

    def iterate(self, name: str, *arguments: Any) -> Error | None:
        """Calls a solver of the library. Returns its error if it gave up, and raises any other."""

        def work() -> None:
            _thread.is_solving = True
            self.call(LETTERS[self.dtype] + name, *arguments)

        try:
            # A solve within a callback stays in the thread that holds the handle's lock.
            if hasattr(_thread, "is_solving"):
                work()
            else:
                interruptibly(work, self.stop)
        except Error as error:
            if error.status not in (c.CLM_ERROR_NOT_CONVERGED, c.CLM_ERROR_BREAKDOWN):
                raise
            return error.with_traceback(None)
        finally:
            self.stop.clear()
            # Its traceback refers to this object, which must not keep it.
            if self.failures:
                raise self.failures.pop() from None
        return None
