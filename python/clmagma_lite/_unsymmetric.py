"""Eigenvalues of any square matrix: numpy.linalg's eig and eigvals, and scipy.linalg's schur and hessenberg."""

import ctypes
import inspect
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.linalg import LinAlgError

from ._c import c
from ._problem import Problem
from ._views import View

_REGIONS: dict[str, Callable[[complex], bool]] = {
    "lhp": lambda value: value.real < 0,
    "rhp": lambda value: value.real >= 0,
    "iuc": lambda value: abs(value) <= 1,
    "ouc": lambda value: abs(value) > 1,
}

# Newer versions of NumPy give complex eigenvalues even if all are real, and we follow the installed one.
_IS_ALWAYS_COMPLEX = np.iscomplexobj(np.linalg.eigvals([[1.0]]))


class EigResult(NamedTuple):
    """Each vector is a column of norm 1."""

    eigenvalues: Any
    eigenvectors: Any


def _solved(a: Any, job: int) -> list[Any]:
    p = Problem(a, square=True)
    matrices, parts = p.copy(p.a, p.dtype), [p.new(p.n) for _ in range(1 if p.dtype.kind == "c" else 2)]
    vectors, wanted = p.new(p.n, p.n if job == c.CLM_VECTORS else 0), 2 if job == c.CLM_VECTORS else 1
    lists = (each for part in parts for each in (*part.at, p.n))
    arguments = c.CLM_NO_VECTORS, job, p.n, *matrices.stack, *lists, None, 0, 1, 0, *vectors.stack
    try:
        p.run(p.name("geev"), *arguments, failure="Eigenvalues did not converge")
    except LinAlgError:
        p.require_finite(matrices, error=LinAlgError)
        raise
    if len(parts) == 1 or not (_IS_ALWAYS_COMPLEX or p.fetch(parts[1]).any()):
        return p.results(*(parts[0], vectors)[:wanted])
    joined = [p.empty(each.shape, np.promote_types(p.dtype, "F")) for each in (parts[0], vectors)[:wanted]]
    if parts[0].size:
        p.launch(
            "join_values", p.real, p.real, parts[0].size, parts[0].buffer, parts[1].buffer, joined[0].buffer
        )
    if vectors.size:
        p.launch(
            "join_vectors",
            p.real,
            p.real,
            vectors.size,
            p.n,
            vectors.buffer,
            parts[1].buffer,
            joined[1].buffer,
        )
    return p.results(*joined)


def eig(a: Any) -> EigResult:
    """The eigenvalues and right eigenvectors. They are real where those of the installed NumPy would be."""
    return EigResult(*_solved(a, c.CLM_VECTORS))


def eigvals(a: Any) -> Any:
    """The eigenvalues alone."""
    return _solved(a, c.CLM_NO_VECTORS)[0]


def _prepared(a: Any, check_finite: bool, as_complex: bool = False) -> tuple[Problem, View]:
    p = Problem(a)
    if p.m != p.n:
        raise ValueError("expected square matrix")
    p.dtype = np.promote_types(p.dtype, "F") if as_complex else p.dtype
    matrices = p.copy(p.a, p.dtype)
    if check_finite:
        p.require_finite(matrices)
    return p, matrices


def _each(view: View, index: int, size: int) -> tuple[int | None, int]:
    return view.at[0], index * size


def _takes_two(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function).bind(0.0, 0.0)
    except (TypeError, ValueError):
        return False
    return True


def _selector(p: Problem, sort: Any) -> Any:
    """The function that gees calls. An exception in it is raised once gees has returned."""
    prototype = getattr(c, "clm_" + p.name("select"))
    if sort is None:
        return prototype()
    if not callable(sort) and sort not in _REGIONS:
        raise ValueError(
            "'sort' parameter must either be 'None', or a callable, or one of ('lhp','rhp','iuc','ouc')"
        )
    part = ctypes.POINTER(np.ctypeslib.as_ctypes_type(p.real))
    count = 2 if callable(sort) and _takes_two(sort) else 1

    def select(*addresses: int) -> bool:
        first = ctypes.cast(addresses[0], part)
        parts = first[0], first[1] if p.dtype.kind == "c" else ctypes.cast(addresses[1], part)[0]
        try:
            if not callable(sort):
                return _REGIONS[sort](complex(*parts))
            return bool(sort(complex(*parts)) if p.dtype.kind == "c" else sort(*parts[:count]))
        except BaseException as error:  # noqa: BLE001
            p.handle.raised.append(error)
            return False

    return prototype(select)


def schur(
    a: Any,
    output: str = "real",
    lwork: int | None = None,
    overwrite_a: bool = False,
    sort: Any = None,
    check_finite: bool = True,
) -> tuple[Any, ...]:
    """T and Z with a = Z T Z^H, and if `sort` is given, the number of chosen eigenvalues, which come first.

    `sort` is "lhp", "rhp", "iuc", "ouc", or a function that does not use this package. That gets a complex number
    for a complex T, and else the real part and, if it takes two arguments, the imaginary one.
    """
    if output not in ("real", "complex", "r", "c"):
        raise ValueError("argument must be 'real', or 'complex'")
    p, t = _prepared(a, check_finite, output[0] == "c")
    z, counts, infos = p.new(p.n, p.n), p.new(dtype=np.int32), p.new(dtype=np.int32)
    values = [p.empty((p.n,), p.dtype) for _ in range(1 if p.dtype.kind == "c" else 2)]
    choice = c.CLM_VECTORS, c.CLM_NO_SORT if sort is None else c.CLM_SORT, _selector(p, sort), p.n
    for index in range(infos.size):
        form, vectors = ((*_each(each, index, p.n * p.n), max(p.n, 1)) for each in (t, z))
        lists = (each for part in values for each in part.at)
        outputs = *_each(counts, index, 1), *lists, *vectors, *_each(infos, index, 1)
        p.call(p.name("gees"), c.CLM_ROW_MAJOR, *choice, *form, *outputs)
    for info in p.fetch(infos).flat:
        if info:
            raise LinAlgError(
                {
                    p.n + 1: "Eigenvalues could not be separated for reordering.",
                    p.n + 2: "Leading eigenvalues do not satisfy sort condition.",
                }.get(int(info), "Schur form not found. Possibly ill-conditioned.")
            )
    if sort is None:
        return tuple(p.results(t, z))
    chosen = p.fetch(counts)
    return *p.results(t, z), chosen if p.stack else int(chosen)


def hessenberg(a: Any, calc_q: bool = False, overwrite_a: bool = False, check_finite: bool = True) -> Any:
    """H, and with `calc_q` also Q, where a = Q H Q^H."""
    p, reduced = _prepared(a, check_finite)
    tau = p.new(p.n)

    def run(name: str, matrices: View) -> None:
        for index in range(math.prod(p.stack) if p.n else 0):
            arrays = *_each(matrices, index, p.n * p.n), p.n, *_each(tau, index, p.n)
            p.call(name, c.CLM_ROW_MAJOR, p.n, 1, p.n, *arrays)

    run(p.name("gehrd"), reduced)
    q = p.copy(reduced) if calc_q else None
    below = reduced.corner(max(p.n - 1, 0), p.n, 1)
    p.assign(below, below, "U")
    if q is None:
        return p.results(reduced)[0]
    run(p.name("orghr", "unghr"), q)
    return tuple(p.results(reduced, q))
