"""Sparse matrices and preconditioners on a device."""

import ctypes
import functools
import importlib
import math
import weakref
from numbers import Number
from typing import Any, NoReturn

import numpy as np
import pyopencl as cl

from ._array import to_numpy
from ._c import c, functions
from ._handles import release
from ._operation import ONE_AND_ZERO, Operation
from ._views import LETTERS, View

_TYPES = {"f": c.CLM_FLOAT, "d": c.CLM_DOUBLE, "F": c.CLM_COMPLEX_FLOAT, "D": c.CLM_COMPLEX_DOUBLE}


def floating(*dtypes: Any) -> np.dtype:
    """The type in which operands of these types are computed."""
    common = np.result_type(*dtypes)
    common = np.promote_types(common, np.float32) if common.kind in "fc" else np.promote_types(common, float)
    if common.char not in _TYPES:
        raise TypeError(f"sparse matrices of {common} are not supported")
    return common


def as_number(x: Any) -> Any:
    """Python's number for an array without axes, such as a norm on a device. All else stays as it is."""
    return to_numpy(x).item() if getattr(x, "shape", None) == () else x


class _Unchanging:
    """Owns an object of the library that never changes. A second owner would outlive it, so a copy is itself."""

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, _: dict[int, Any]) -> Any:
        return self


class Matrix(_Unchanging):
    """A sparse matrix on a device, which `matrix` makes. Its work runs on its own queue.

    A @ B, A + B, A - B, a multiple and A.T give another, where B may be SciPy's. Entries that cancel are kept.
    """

    # NumPy then leaves x @ A to this class.
    __array_ufunc__ = None

    def __init__(
        self, csr: tuple[Any, Any, Any], shape: tuple[int, int], queue: cl.CommandQueue | None
    ) -> None:
        values, indices, starts = map(to_numpy, csr)
        dtype = floating(values.dtype)
        values = np.ascontiguousarray(values, dtype)
        if values.ndim != 1 or values.shape != indices.shape or starts.shape != (shape[0] + 1,):
            raise ValueError(
                "data and indices must be vectors of one length, and indptr one longer than the rows"
            )
        narrow = [np.ascontiguousarray(each, np.int32) for each in (starts, indices)]
        if not all(map(np.array_equal, narrow, (starts, indices))):
            raise ValueError("indices must be integers of at most 32 bits")
        desc = c.clm_sparse_desc(_TYPES[dtype.char], c.CLM_CSR, *shape, len(values))
        arrays = [each.ctypes for each in (values, *narrow)]
        self._make(queue, dtype, "sparse_upload", ctypes.byref(desc), *arrays)

    def _make(self, queue: cl.CommandQueue | None, dtype: np.dtype, name: str, *arguments: Any) -> None:
        """Takes the matrix that a function of the library makes."""
        operation, made = Operation(queue=queue), ctypes.c_void_p()
        operation.call(name, *arguments, ctypes.byref(made))
        weakref.finalize(self, release, "sparse_destroy", made.value)
        desc = functions["sparse_describe"](made)
        self.queue, self.dtype, self._address = operation.queue, dtype, made.value
        self.shape: tuple[int, int] = (desc.rows, desc.cols)
        self.nnz: int = desc.nnz
        self._widened = dict[np.dtype, Matrix]()

    def _result(self, dtype: np.dtype, name: str, *arguments: Any) -> "Matrix":
        result = Matrix.__new__(Matrix)
        result._make(self.queue, dtype, name, c.CLM_NEW_PATTERN, *arguments)
        return result

    def __repr__(self) -> str:
        return f"<{self.shape[0]} x {self.shape[1]} sparse matrix of {self.dtype} with {self.nnz} entries>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the entries, and is loaded onto the default queue."""
        return Matrix, (self._csr(self.dtype), self.shape, None)

    def _csr(self, dtype: np.dtype) -> tuple[Any, Any, Any]:
        values, indices = np.empty(self.nnz, self.dtype), np.empty(self.nnz, np.int32)
        starts = np.empty(self.shape[0] + 1, np.int32)
        arrays = values.ctypes, starts.ctypes, indices.ctypes
        Operation(queue=self.queue).call("sparse_get_csr", self._address, *arrays)
        return values[: starts[-1]].astype(dtype), indices[: starts[-1]], starts

    def _as(self, dtype: np.dtype) -> "Matrix":
        """The matrix in a type that holds its own. The copy is kept."""
        if dtype != self.dtype and dtype not in self._widened:
            self._widened[dtype] = Matrix(self._csr(dtype), self.shape, self.queue)
        return self._widened.get(dtype, self)

    def _multiply(self, operation: Operation, x: View, y: View, trans: int = c.CLM_NO_TRANS) -> None:
        """y = op(A) x, for contiguous arrays of one type."""
        letter, address = LETTERS[y.dtype], self._as(y.dtype)._address
        one, zero = ONE_AND_ZERO[letter]
        if len(x.shape) == 1:
            operation.call(letter + "sparse_mv", trans, one, address, *x.at, 1, zero, *y.at, 1)
        else:
            arguments = trans, x.shape[1], one, address, *x.matrix, zero, *y.matrix
            operation.call(letter + "sparse_mm", c.CLM_ROW_MAJOR, *arguments)

    def _product(self, dense: Any, trans: int) -> Any:
        operation = Operation(dense, queue=self.queue)
        x, (outer, inner) = operation.view(dense), self.shape[:: 1 if trans == c.CLM_NO_TRANS else -1]
        turns = trans == c.CLM_TRANS and len(x.shape) == 2
        x = x.transposed() if turns else x
        if len(x.shape) not in (1, 2) or x.shape[0] != inner:
            raise ValueError(f"matmul: dimension mismatch between {self.shape} and {np.shape(dense)}")
        y = operation.empty((outer, *x.shape[1:]), floating(self.dtype, x.dtype))
        x = x if x == x.reshaped(x.shape) and x.dtype == y.dtype else operation.copy(x, y.dtype)
        self._multiply(operation, x, y, trans)
        return operation.results(operation.copy(y.transposed()) if turns else y)[0]

    def _partner(self, other: Any) -> "Matrix":
        return other if isinstance(other, Matrix) else matrix(other, queue=self.queue)

    def _times(self, b: "Matrix") -> "Matrix":
        if self.shape[1] != b.shape[0]:
            raise ValueError(f"matmul: dimension mismatch between {self.shape} and {b.shape}")
        dtype = floating(self.dtype, b.dtype)
        return self._result(dtype, "sparse_multiply", self._as(dtype)._address, b._as(dtype)._address)

    def _sum(self, alpha: Any, beta: Any = 0, b: "Matrix | None" = None) -> "Matrix":
        """alpha A + beta B. The factors widen the type only from real to complex."""
        if b is not None and b.shape != self.shape:
            raise ValueError(f"inconsistent shapes {self.shape} and {b.shape}")
        kinds = np.complex64 if np.iscomplexobj([alpha, beta]) else np.float32
        dtype = floating(self.dtype, (b or self).dtype, kinds)
        kind = {"F": c.clm_complex_float, "D": c.clm_complex_double}.get(dtype.char)
        alpha, beta = (kind(each.real, each.imag) if kind else float(each) for each in (alpha, beta))
        arguments = alpha, self._as(dtype)._address, beta, b and b._as(dtype)._address
        return self._result(dtype, LETTERS[dtype] + "sparse_add", *arguments)

    def __matmul__(self, x: Any) -> Any:
        return self._times(self._partner(x)) if hasattr(x, "tocsr") else self._product(x, c.CLM_NO_TRANS)

    def __rmatmul__(self, x: Any) -> Any:
        return self._partner(x)._times(self) if hasattr(x, "tocsr") else self._product(x, c.CLM_TRANS)

    def __add__(self, b: Any) -> Any:
        return self._sum(1, 1, self._partner(b)) if hasattr(b, "tocsr") else NotImplemented

    def __sub__(self, b: Any) -> Any:
        return self._sum(1, -1, self._partner(b)) if hasattr(b, "tocsr") else NotImplemented

    def __rsub__(self, b: Any) -> Any:
        return self._sum(-1, 1, self._partner(b)) if hasattr(b, "tocsr") else NotImplemented

    def __mul__(self, factor: Any) -> Any:
        factor = as_number(factor)
        return self._sum(factor) if isinstance(factor, Number) else NotImplemented

    def __truediv__(self, divisor: Any) -> Any:
        return self * (1 / as_number(divisor))

    def __neg__(self) -> "Matrix":
        return self._sum(-1)

    __radd__, __rmul__ = __add__, __mul__

    @functools.cached_property
    def T(self) -> "Matrix":
        """The transpose, which is a copy that the matrix keeps."""
        return self._result(self.dtype, "sparse_transpose", c.CLM_TRANS, self._address)

    def tocsr(self) -> Any:
        """A copy on the host, as SciPy's csr_array: sorted, and without duplicates."""
        return importlib.import_module("scipy.sparse").csr_array(self._csr(self.dtype), self.shape)

    def rmatvec(self, x: Any) -> Any:
        """A^H x. With this and matvec, SciPy takes the matrix as a LinearOperator."""
        return self._product(x, c.CLM_CONJ_TRANS)

    matvec, matmat, rmatmat = __matmul__, __matmul__, rmatvec


def matrix(a: Any, shape: tuple[int, int] | None = None, *, queue: cl.CommandQueue | None = None) -> Matrix:
    """Copies any SciPy sparse matrix, or CSR's (data, indices, indptr) with a shape, to the queue's device."""
    if isinstance(a, tuple) and len(a) == 3 and shape and len(shape) == 2:
        return Matrix(a, shape, queue)
    if not hasattr(a, "tocsr") or len(a.shape) != 2:
        raise TypeError(
            "a must be a two-dimensional SciPy sparse matrix, or (data, indices, indptr) with a shape"
        )
    if shape and tuple(shape) != a.shape:
        raise ValueError(f"shape is {shape}, but a has the shape {a.shape}")
    csr = a.tocsr()
    return Matrix((csr.data[: csr.nnz], csr.indices[: csr.nnz], csr.indptr), csr.shape, queue)


class Preconditioner(_Unchanging):
    """An M that many solves can share: "jacobi", "block_jacobi", "ilu0", "ic0" or "amg".

    The options are those of clm_precond_desc: permute_rows; block_size for "block_jacobi"; and for "amg", sweeps,
    coarsest_size and block_size, which is the unknowns of each node. One that the kind does not use raises
    ValueError. near_null has a column for each vector that A nearly annihilates, such as a rigid motion.
    """

    def __init__(self, a: Any, kind: str, *, near_null: Any = None, **options: int) -> None:
        a = a if isinstance(a, Matrix) else matrix(a)
        self.shape, self.dtype = (a.shape[1],) * 2, a.dtype
        self._widened = functools.cache(
            lambda dtype: Preconditioner(a._as(dtype), kind, near_null=near_null, **options)
        )
        kinds = [
            name.removeprefix("CLM_PRECOND_").lower() for name in vars(c) if name.startswith("CLM_PRECOND_")
        ]
        if kind not in kinds:
            raise ValueError(f"the preconditioner is {kind!r}, but must be one of {', '.join(kinds)}")
        if unknown := options.keys() - dict(c.clm_precond_desc._fields_).keys():
            raise TypeError(f"a preconditioner has no option {unknown.pop()!r}")
        desc, made = (
            c.clm_precond_desc(getattr(c, "CLM_PRECOND_" + kind.upper()), **options),
            ctypes.c_void_p(),
        )
        operation = Operation(near_null, queue=a.queue)
        if near_null is None:
            operation.call("precond_create", ctypes.byref(desc), a._address, ctypes.byref(made))
        else:
            given = operation.view(near_null)
            if kind != "amg" or len(given.shape) not in (1, 2) or given.shape[0] != a.shape[0]:
                raise ValueError(f'near_null is only for "amg", and must have the {a.shape[0]} rows of A')
            if given.dtype.kind == "c" and a.dtype.kind != "c":
                raise TypeError("near_null must be real if A is")
            modes, count = operation.copy(given, a.dtype), math.prod(given.shape[1:])
            arguments = a._address, c.CLM_ROW_MAJOR, count, *modes.at, count, ctypes.byref(made)
            operation.call("precond_create_amg", ctypes.byref(desc), *arguments)
        self.queue, self._address = a.queue, made.value
        weakref.finalize(self, release, "precond_destroy", self._address)

    def _as(self, dtype: np.dtype) -> "Preconditioner":
        return self if dtype == self.dtype else self._widened(dtype)

    def __matmul__(self, x: Any) -> Any:
        """M^-1 x, for a vector or the columns of a matrix. A wider type of x makes M anew, once, in that type."""
        operation = Operation(x, queue=self.queue)
        given, n = operation.view(x), self.shape[0]
        if len(given.shape) not in (1, 2) or given.shape[0] != n:
            raise ValueError(f"matmul: dimension mismatch between {self.shape} and {given.shape}")
        rows = operation.copy(given.transposed(), floating(self.dtype, given.dtype))
        y, address = operation.empty(rows.shape, rows.dtype), self._as(rows.dtype)._address
        for offset in range(0, rows.size, max(n, 1)):
            operation.call("precond_apply", address, rows.at[0], offset, y.at[0], offset)
        return operation.results(operation.copy(y.transposed()) if len(y.shape) == 2 else y)[0]

    matvec = __matmul__

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Preconditioner cannot be pickled: pickle its Matrix, and make it again from that")
