"""Every routine of the header that works on buffers, under its name without `clm_`. Nothing is copied.

The arguments are those of C, by position or by name, without the handle. One PyOpenCL array stands for a
buffer and its offset, and only its beginning counts. The calls only enqueue.

    blas.sgemm(blas.ROW_MAJOR, blas.NO_TRANS, blas.NO_TRANS, m, n, k, 1, a, k, b, n, 0, c, n)

The header's enums are here too, without `CLM_`.
"""

import ctypes
import inspect
import re
from collections.abc import Callable
from typing import Any

from pyopencl.array import Array

from ._c import c
from ._operation import Operation
from ._views import LETTERS

_ELEMENTS = {"a", "b", "c", "x", "y", "ap", "u", "vt", "tau", "values"}
_INDICES = {"ipiv", "info", "rank", "row_ptr", "row_idx", "col_idx"}
_DTYPES = {letter: dtype for dtype, letter in LETTERS.items()}


def _is_routine(parameters: dict[str, Any]) -> bool:
    buffers = [name for name in parameters if name + "_offset" in parameters]
    return bool(buffers) and list(parameters.values()).count(ctypes.c_void_p) == len(buffers) + 1


_ROUTINES = {
    name[4:]: parameters for name, (_, parameters) in c.PROTOTYPES.items() if _is_routine(parameters)
}
_CONSTANTS = {name[4:]: value for name, value in vars(c).items() if name.startswith("CLM_")}
__all__ = list(_ROUTINES | _CONSTANTS)


def _dtype_of(routine: str, parameter: str) -> Any:
    """What an array must hold, or None if the routine's name does not say."""
    letter = re.match(r"(?:i(?=.amax)|s(?=cnrm2|casum)|d(?=z|sdot))?([sdczh])(?!onvert)", routine)
    if parameter in _INDICES or (parameter == "result" and routine.endswith("amax")):
        return "int64" if parameter == "result" else "int32"
    return _DTYPES[letter[1]] if letter and parameter in _ELEMENTS and "rotg" not in routine else None


def _wrap(routine: str) -> Callable[..., None]:
    kinds = _ROUTINES[routine]
    names = [name for name in list(kinds)[1:] if not name.endswith("_offset")]
    signature = inspect.Signature(
        [inspect.Parameter(n, inspect.Parameter.POSITIONAL_OR_KEYWORD) for n in names]
    )
    dtypes = {name: _dtype_of(routine, name) for name in names if name + "_offset" in kinds}

    def function(*positional: Any, **named: Any) -> None:
        given = signature.bind(*positional, **named).arguments
        operation, arguments = Operation(*given.values()), list[Any]()
        for name, value in given.items():
            if name not in dtypes:
                is_complex = issubclass(kinds[name], ctypes.Structure)
                arguments.append(kinds[name](value.real, value.imag) if is_complex else kinds[name](value))
            elif value is None:
                arguments += None, 0
            elif not isinstance(value, Array) or (dtypes[name] is not None and value.dtype != dtypes[name]):
                raise TypeError(f"{routine}: {name} must be a PyOpenCL array of {dtypes[name] or 'numbers'}")
            else:
                arguments += operation.view(value).at
        operation.call(routine, *arguments)
        operation.record()

    function.__name__ = function.__qualname__ = routine
    function.__doc__ = f"clm_{routine}, which clmagma_lite.h describes."
    function.__dict__["__signature__"] = signature
    return function


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals().setdefault(name, _CONSTANTS[name] if name in _CONSTANTS else _wrap(name))


def __dir__() -> list[str]:
    return __all__
