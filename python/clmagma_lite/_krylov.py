"""The iterative solvers of scipy.sparse.linalg."""

import ctypes
import operator
import sys
import warnings
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from ._c import Error, c
from ._iterative import Iterative, Operator, shape_of
from ._matrix import Matrix, as_number
from ._operation import ONE_AND_ZERO
from ._views import LETTERS, View

# To the library, a tolerance of zero would mean its default.
_LEAST_TOLERANCE = 1e-300


class Info(int):
    """SciPy's info, which also has the `iterations`, the `residual` |b - A x| / |b|, and its `residual_norm`."""

    iterations: int
    residual: float
    residual_norm: float


class _System(Iterative):
    """A x = b, with the library's descriptor."""

    def __init__(self, *operands: Any) -> None:
        super().__init__(*operands)
        self.desc, self.result = c.clm_solver_desc(), c.clm_solver_result()
        self.a: Operator = None

    def vector(self, view: View, length: int, name: str) -> View:
        if view.shape not in ((length,), (length, 1)):
            raise ValueError(f"shapes of A {shape_of(self.a)} and {name} {view.shape} are incompatible")
        return self.copy(view, self.dtype).reshaped((length,))

    def norm(self, x: View) -> float:
        total, letter = self.empty((), np.finfo(self.dtype).dtype), LETTERS[self.dtype]
        self.call({"c": "sc", "z": "dz"}.get(letter, letter) + "nrm2", x.size, *x.at, 1, *total.at)
        return float(self.fetch(total))

    def add(self, factor: float, x: View, y: View) -> None:
        """y += factor x"""
        letter = LETTERS[self.dtype]
        alpha = c.PROTOTYPES[f"clm_{letter}axpy"][1]["alpha"](factor)
        self.call(letter + "axpy", x.size, alpha, *x.at, 1, *y.at, 1)

    def callback(self, apply: Callable[[View, View, int], None], rows: int, cols: int) -> Any:
        def function(_: Any, __: int, trans: int, x: int, x_at: int, y: int, y_at: int) -> None:
            outer, inner = (rows, cols) if trans == c.CLM_NO_TRANS else (cols, rows)
            apply(self.lent(x, x_at, (inner,)), self.lent(y, y_at, (outer,)), trans)

        return c.clm_operator(self.guarded(function))

    def solve(
        self, b: View, x: View, rtol: float, atol: float, hear: Callable[[float], None] | None = None
    ) -> Error | None:
        rtol, atol = as_number(rtol), as_number(atol)
        if not all(isinstance(each, Real) and float(each) >= 0 for each in (rtol, atol)):
            raise ValueError(
                f"the tolerances are {rtol!r} and {atol!r}, but must be numbers that are not negative"
            )
        desc = self.desc
        if rtol >= 1:
            rtol, atol = 0, max(atol, min(float(rtol), sys.float_info.max) * self.norm(b))
        desc.tolerance, desc.absolute_tolerance = max(rtol, _LEAST_TOLERANCE), min(atol, sys.float_info.max)
        desc.progress = type(desc.progress)(
            self.guarded(lambda _, __, r: hear(np.float64(r)) if hear else None)
        )
        a = None if desc.multiply else self.a._as(self.dtype)._address
        return self.iterate(
            "sparse_solve", ctypes.byref(desc), a, *b.at, 1, *x.at, 1, ctypes.byref(self.result)
        )


class _Solver(_System):
    """A square system."""

    def __init__(self, a: Any, b: Any, x0: Any, m: Any) -> None:
        super().__init__(b, x0, a, m)
        self.a, side = self.operator(a, "A"), self.view(b)
        shape = shape_of(self.a) or side.shape[:1] * 2
        if len(shape) != 2 or shape[0] != shape[1]:
            raise ValueError(f"expected square matrix, but got shape={shape}")
        self.n = n = shape[0]
        self.choose_type(self.a, side)
        self.b = self.vector(side, n, "b")
        if not isinstance(self.a, Matrix):
            self.desc.rows, self.desc.multiply = n, self._callback(self.a)
        if (other := self.precondition(self.desc, self.inverse(m, "M"), self.a, n, "M")) is not None:
            self.desc.precondition = self._callback(other)
        self.desc.use_guess = x0 is not None
        if x0 is None:
            self.x = self.empty((n,), self.dtype)
        elif not isinstance(x0, str):
            self.x = self.vector(self.view(x0), n, "x0")
        elif x0 != "Mb":
            raise ValueError(f"x0 is {x0!r}, but must be a vector or 'Mb'")
        else:
            self.x = self.copy(self.b)
            if other is not None:
                self.apply(other, self.b, self.x)
            elif m is not None:
                self.call("precond_apply", self.desc.precond, *self.b.at, *self.x.at)

    def _callback(self, a: Operator) -> Any:
        return self.callback(lambda x, y, _: self.apply(a, x, y), self.n, self.n)

    def limit(self, maxiter: int | None, per_row: int = 10) -> int:
        if maxiter is not None and maxiter <= 0:
            raise ValueError("maxiter must be positive")
        return operator.index(maxiter or max(1, per_row * self.n))

    def run(
        self,
        method: int,
        tolerances: tuple[float, float],
        steps: int,
        hear: Callable[[float], None] | None,
        per_step: int = 1,
        after_step: Callable[[float], None] | None = None,
    ) -> tuple[Any, Info]:
        """info counts steps of that many iterations. With after_step, each is a solve from the x before."""
        desc, result, done = self.desc, self.result, 0
        desc.method, desc.check_interval = method, bool(hear)
        desc.max_iterations = min(per_step * (1 if after_step else steps), sys.maxsize)
        try:
            for _ in range(steps if after_step else 1):
                error = self.solve(self.b, self.x, *tolerances, hear)
                desc.use_guess, done = 1, done + result.iterations
                if after_step and result.iterations:
                    after_step(result.residual)
                if (
                    not error
                    or error.status == c.CLM_ERROR_BREAKDOWN
                    or result.iterations < desc.max_iterations
                ):
                    break
        finally:
            # The callbacks refer to this object, whose buffers would else wait for the collector.
            del self.desc
        info = Info(
            0 if not error else -1 if error.status == c.CLM_ERROR_BREAKDOWN else max(1, -(-done // per_step))
        )
        info.iterations, info.residual, info.residual_norm = done, result.residual, result.residual_norm
        if error and done < steps * per_step:
            warnings.warn(str(error), RuntimeWarning, stacklevel=3)
        return self.results(self.x)[0], info

    def telling(self, callback: Callable[[Any], Any] | None) -> Callable[[float], None] | None:
        """Gives the callback a copy of x."""
        return (lambda _: callback(self.results(self.copy(self.x))[0])) if callback else None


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
    callback: Callable[[Any], Any] | None = None,
) -> tuple[Any, Info]:
    """Conjugate gradients, for a symmetric or Hermitian A that is definite."""
    solver = _Solver(A, b, x0, M)
    return solver.run(c.CLM_METHOD_CG, (rtol, atol), solver.limit(maxiter), solver.telling(callback))


def bicgstab(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    maxiter: int | None = None,
    M: Any = None,
    callback: Callable[[Any], Any] | None = None,
) -> tuple[Any, Info]:
    """BiCGSTAB, for any square A."""
    solver = _Solver(A, b, x0, M)
    return solver.run(c.CLM_METHOD_BICGSTAB, (rtol, atol), solver.limit(maxiter), solver.telling(callback))


def minres(
    A: Any,
    b: Any,
    x0: Any = None,
    *,
    rtol: float = 1e-5,
    shift: float = 0.0,
    maxiter: int | None = None,
    M: Any = None,
    callback: Callable[[Any], Any] | None = None,
    show: bool = False,
    check: bool = False,
) -> tuple[Any, Info]:
    """MINRES, for a symmetric or Hermitian A. The tolerance is for |b - A x| / |b|, which is stricter than SciPy's."""
    _refuse(shift=shift, show=show, check=check)
    solver = _Solver(A, b, x0, M)
    return solver.run(c.CLM_METHOD_MINRES, (rtol, 0), solver.limit(maxiter, 5), solver.telling(callback))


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
    callback: Callable[[Any], Any] | None = None,
    callback_type: str | None = None,
) -> tuple[Any, Info]:
    """Restarted GMRES, for any square A. maxiter counts restarts.

    The callback hears the relative residual of each iteration, or with callback_type="x" the x of each restart.
    """
    if callback_type not in (None, "x", "pr_norm", "legacy"):
        raise ValueError(f"callback_type is {callback_type!r}, but must be 'x', 'pr_norm' or 'legacy'")
    if restart is not None and operator.index(restart) <= 0:
        raise ValueError("restart must be positive")
    solver = _Solver(A, b, x0, M)
    solver.desc.restart = cycle = max(1, min(int(restart or 20), solver.n))
    steps = solver.limit(maxiter)
    if callback_type == "x":
        return solver.run(c.CLM_METHOD_GMRES, (rtol, atol), steps, None, cycle, solver.telling(callback))
    # With SciPy's old kind of callback, maxiter counts iterations.
    per_step = 1 if callback and callback_type != "pr_norm" else cycle
    return solver.run(c.CLM_METHOD_GMRES, (rtol, atol), steps, callback, per_step)


class _Fit(_System):
    """A least-squares problem. With damping, its matrix has damp I below A."""

    def __init__(self, a: Any, b: Any, x0: Any, damp: float) -> None:
        super().__init__(b, x0, a)
        is_pair = isinstance(a, tuple) and len(a) == 2 and all(map(callable, a))
        self.a, side, self.damp = a if is_pair else self.operator(a, "A"), self.view(b), damp
        if callable(self.a):
            raise TypeError("lsmr needs a matrix, or a pair of functions that give A x and A^H y")
        self.choose_type(self.a, side)
        if is_pair:
            self.m, self.n = side.size, self.evaluate(a[1], self.vector(side, side.size, "b"), None).size
        elif len(self.a.shape) != 2:
            raise ValueError(f"expected a matrix, but got shape={self.a.shape}")
        else:
            self.m, self.n = self.a.shape
        self.a = self.copy(self.a, self.dtype) if isinstance(self.a, View) else self.a
        self.x = self.zeros(self.n) if x0 is None else self.vector(self.view(x0), self.n, "x0")
        self.b = self.zeros(self.m + self.n * bool(damp))
        self.assign(self.b._replace(shape=(self.m,)), self.vector(side, self.m, "b"))
        # As in SciPy, what is damped is the step from x0.
        if damp:
            self.add(damp, self.x, self.below(self.b))
        self.desc.method, self.desc.use_guess = c.CLM_METHOD_LSMR, x0 is not None
        if damp or not isinstance(self.a, Matrix):
            self.desc.rows, self.desc.cols = self.b.size, self.n
            self.desc.multiply = self.callback(self.multiply, self.b.size, self.n)

    def zeros(self, length: int) -> View:
        return self.filled((length, 1), self.dtype).reshaped((length,))

    def below(self, y: View) -> View:
        return y._replace(offset=y.offset + self.m, shape=(self.n,))

    def multiply(self, x: View, y: View, trans: int) -> None:
        is_plain = trans == c.CLM_NO_TRANS
        source, target = (x, y._replace(shape=(self.m,))) if is_plain else (x._replace(shape=(self.m,)), y)
        if isinstance(self.a, View):
            letter = LETTERS[self.dtype]
            one, zero = ONE_AND_ZERO[letter]
            arguments = self.m, self.n, one, *self.a.matrix, *source.at, 1, zero, *target.at, 1
            self.call(letter + "gemv", c.CLM_ROW_MAJOR, trans, *arguments)
        else:
            self.apply(self.a if isinstance(self.a, Matrix) else self.a[not is_plain], source, target, trans)
        if self.damp and is_plain:
            self.assign(self.below(y), x)
            letter = LETTERS[self.dtype]
            self.call(
                {"c": "cs", "z": "zd"}.get(letter, letter) + "scal", self.n, self.damp, *self.below(y).at, 1
            )
        elif self.damp:
            self.add(self.damp, self.below(x), y)

    def product(self, x: View, trans: int = c.CLM_NO_TRANS) -> View:
        y = self.empty((self.b.size if trans == c.CLM_NO_TRANS else self.n,), self.dtype)
        self.multiply(x, y, trans)
        return y


def lsmr(
    A: Any,
    b: Any,
    damp: float = 0.0,
    atol: float = 1e-6,
    btol: float = 1e-6,
    conlim: float = 1e8,
    maxiter: int | None = None,
    show: bool = False,
    x0: Any = None,
) -> tuple[Any, int, int, float, float, float, float, float]:
    """Makes |b - A x|^2 + damp^2 |x - x0|^2 least. A has any shape, or is a pair of functions for A x and A^H y.

    Returns x, istop, the iterations, |r|, |A^H r|, an estimate of Frobenius's norm of A, a rough lower estimate
    of its condition number, and |x|. istop is 1 if x solves A x = b, 2 if it is the best fit, 4 or 5 if it is so
    only as far as the precision allows, 0 if the first x was good enough, and 7 if the solver gave up. It never
    stops for the condition number, so conlim can only be switched off.
    """
    _refuse(show=show, conlim=0 < conlim < 1e8)
    if not (btol >= 0 and (maxiter is None or maxiter > 0)):
        raise ValueError("btol must not be negative, and maxiter must be positive")
    fit = _Fit(A, b, x0, damp)
    # It is for the library to refuse a b that is not finite.
    fit.desc.max_iterations, enough = maxiter or 0, float(np.nan_to_num(float(btol) * fit.norm(fit.b)))
    try:
        error = fit.solve(fit.b, fit.x, atol, enough)
    finally:
        del fit.desc
    result, image = fit.result, fit.product(fit.x)
    x_norm, image_norm = fit.norm(fit.x), fit.norm(image)
    fit.add(-1, fit.b, image)
    normal = fit.norm(fit.product(image, c.CLM_CONJ_TRANS))
    signs = fit.view(np.random.default_rng(0).choice([-1, 1], fit.n).astype(fit.dtype))
    a_norm, rounding = fit.norm(fit.product(signs)), 100 * np.finfo(fit.dtype).eps
    if not error:
        is_solved = result.residual <= atol or result.residual_norm <= enough
        stop = 0 if result.iterations == 0 else 1 if is_solved else 2
    else:
        stop = 4 if result.residual <= rounding else 5 if result.tested_residual <= rounding else 7
        if stop == 7 and result.iterations != maxiter:
            warnings.warn(str(error), RuntimeWarning, stacklevel=2)
    condition = max(1, a_norm * (x_norm / image_norm)) if image_norm else 1
    return (
        fit.results(fit.x)[0],
        stop,
        result.iterations,
        result.residual_norm,
        normal,
        a_norm,
        condition,
        x_norm,
    )
