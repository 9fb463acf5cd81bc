"""Sparse matrices, and the solvers of scipy.sparse.linalg.

A is a `Matrix`, a SciPy sparse matrix or a dense array. M is the name of a `Preconditioner`, one made before,
or a matrix that approximates the inverse of A. A solver returns x and info, which is 0 if the true residual
meets a tolerance, else the number of iterations, or -1 after a breakdown. If it gave up early, a
RuntimeWarning says why.
"""

import ctypes
import threading
import warnings
from collections.abc import Callable
from typing import Any

import pyopencl as cl

from ._c import Error, c
from ._handles import interruptibly
from ._matmul import multiply
from ._matrix import Matrix, Preconditioner, floating, matrix
from ._operation import Operation
from ._views import LETTERS, View

__all__ = ["Matrix", "Preconditioner", "bicgstab", "cg", "gmres", "matrix", "minres"]

# To the library, a tolerance of zero would mean its default.
_LEAST_TOLERANCE = 1e-300


class _Solver(Operation):
    """One solve. An exception in a callback stops it, and is raised afterwards."""

    def __init__(self, a: Any, b: Any, x0: Any, m: Any) -> None:
        owner = next((each for each in (a, m) if isinstance(each, Matrix | Preconditioner)), None)
        super().__init__(b, x0, a, m, queue=owner and owner.queue)
        self.a, self.desc, self.stop = self._operator(a), c.clm_solver_desc(), threading.Event()
        self.failure: BaseException | None = None
        if len(self.a.shape) != 2 or self.a.shape[0] != self.a.shape[1]:
            raise ValueError(f"expected square matrix, but got shape={self.a.shape}")
        self.n, side = self.a.shape[0], self.view(b)
        self.dtype = floating(self.a.dtype, side.dtype)
        self.b = self._vector(side, "b")
        self.x = self.empty((self.n,), self.dtype) if x0 is None else self._vector(self.view(x0), "x0")
        self.desc.use_guess = x0 is not None
        if isinstance(self.a, Matrix):
            self.a = self.a._as(self.dtype)
        else:
            self.desc.rows, self.desc.multiply = self.n, self._callback(self.a)
        self._precondition(m)

    def _vector(self, view: View, name: str) -> View:
        if view.shape not in ((self.n,), (self.n, 1)):
            raise ValueError(f"shapes of A {self.a.shape} and {name} {view.shape} are incompatible")
        return self.copy(view, self.dtype).reshaped((self.n,))

    def _operator(self, a: Any) -> Matrix | View:
        if hasattr(a, "matvec") or callable(a):
            raise TypeError("a LinearOperator computes on the host, and is not supported: give a matrix")
        return (
            a
            if isinstance(a, Matrix)
            else matrix(a, queue=self.queue)
            if hasattr(a, "tocsr")
            else self.view(a)
        )

    def _precondition(self, m: Any) -> None:
        if isinstance(m, str):
            if not isinstance(self.a, Matrix):
                raise TypeError(f"the preconditioner {m!r} needs a sparse A")
            m = Preconditioner(self.a, m)
        if isinstance(m, Preconditioner):
            self.preconditioner, self.desc.precond = m, m._address
        elif m is not None:
            inverse = self._operator(m)
            if inverse.shape != self.a.shape or floating(inverse.dtype, self.dtype).kind != self.dtype.kind:
                raise ValueError("M must have the shape of A, and be real if the system is")
            self.desc.precondition = self._callback(inverse)

    def guarded(self, work: Callable[..., None]) -> Callable[..., bool]:
        def function(*arguments: Any) -> bool:
            try:
                work(*arguments)
            except BaseException as failure:  # noqa: BLE001
                self.failure = failure
                self.stop.set()
            return self.stop.is_set()

        return function

    def _callback(self, a: Matrix | View) -> Any:
        def apply(*arguments: Any) -> None:
            x, y = (
                View(cl.Buffer.from_int_ptr(address), offset, (self.n,), (1,), self.dtype)
                for address, offset in (arguments[3:5], arguments[5:])
            )
            if isinstance(a, Matrix):
                a._multiply(self, x, y)
            else:
                self.assign(y.as_column(), multiply(self, a, x.as_column(), self.dtype))

        return c.clm_operator(self.guarded(apply))

    def run(
        self, method: int, rtol: float, atol: float, most: int, hear: Callable[[float], None] | None = None
    ) -> tuple[Any, int]:
        if not (rtol >= 0 and atol >= 0 and most > 0):
            raise ValueError("the tolerances must not be negative, and maxiter must be positive")
        desc, result, info = self.desc, c.clm_solver_result(), 0
        desc.method, desc.max_iterations, desc.check_interval = method, most, 1 if hear else 0
        desc.tolerance, desc.absolute_tolerance = max(rtol, _LEAST_TOLERANCE), atol
        desc.progress = type(desc.progress)(self.guarded(lambda _, __, r: hear(r) if hear else None))
        name, a = (
            LETTERS[self.dtype] + "sparse_solve",
            self.a._address if isinstance(self.a, Matrix) else None,
        )
        arguments = ctypes.byref(desc), a, *self.b.at, 1, *self.x.at, 1, ctypes.byref(result)
        try:
            interruptibly(lambda: self.call(name, *arguments), self.stop)
        except Error as error:
            if self.failure or error.status not in (c.CLM_ERROR_NOT_CONVERGED, c.CLM_ERROR_BREAKDOWN):
                raise self.failure or error from None
            info = -1 if error.status == c.CLM_ERROR_BREAKDOWN else max(1, result.iterations)
            if result.iterations < most:
                warnings.warn(str(error), RuntimeWarning, stacklevel=3)
        finally:
            # The callbacks refer to this object, whose buffers would else wait for the collector.
            del self.desc
        if self.failure:
            raise self.failure
        return self.results(self.x)[0], info

    def limit(self, maxiter: int | None, per_row: int) -> int:
        return max(1, per_row * self.n) if maxiter is None else maxiter


def _refuse(**options: Any) -> None:
    for name in (name for name, value in options.items() if value):
        raise NotImplementedError(f"this solver does not support the argument {name}")


def cg(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    maxiter: int | None = None,
    M: Any = None,
    callback: None = None,
) -> tuple[Any, int]:
    """Conjugate gradients, for a symmetric or Hermitian A that is definite."""
    _refuse(callback=callback)
    solver = _Solver(A, b, x0, M)
    return solver.run(c.CLM_METHOD_CG, rtol, atol, solver.limit(maxiter, 10))


def bicgstab(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    maxiter: int | None = None,
    M: Any = None,
    callback: None = None,
) -> tuple[Any, int]:
    """BiCGSTAB, for any square A."""
    _refuse(callback=callback)
    solver = _Solver(A, b, x0, M)
    return solver.run(c.CLM_METHOD_BICGSTAB, rtol, atol, solver.limit(maxiter, 10))


def minres(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    shift: float = 0.0,
    maxiter: int | None = None,
    M: Any = None,
    callback: None = None,
    show: bool = False,
    check: bool = False,
) -> tuple[Any, int]:
    """MINRES, for a symmetric or Hermitian A. The tolerance is for |b - A x| / |b|, which is stricter than SciPy's."""
    _refuse(shift=shift, callback=callback, show=show, check=check)
    solver = _Solver(A, b, x0, M)
    return solver.run(c.CLM_METHOD_MINRES, rtol, 0, solver.limit(maxiter, 5))


def gmres(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    restart: int | None = None,
    maxiter: int | None = None,
    M: Any = None,
    callback: Callable[[float], None] | None = None,
    callback_type: str | None = None,
) -> tuple[Any, int]:
    """Restarted GMRES, for any square A. maxiter counts restarts, and the callback hears relative residuals."""
    _refuse(callback_type=callback_type not in (None, "pr_norm", "legacy"))
    solver = _Solver(A, b, x0, M)
    solver.desc.restart = cycle = max(1, min(20 if restart is None else restart, solver.n))
    # With SciPy's old kind of callback, maxiter counts iterations.
    step = 1 if callback and callback_type != "pr_norm" else cycle
    x, info = solver.run(c.CLM_METHOD_GMRES, rtol, atol, step * solver.limit(maxiter, 10), callback)
    return x, -(-info // step) if info > 0 else info
