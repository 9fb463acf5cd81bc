"""What the functions of linalg share."""

from typing import Any

import numpy as np
from numpy.linalg import LinAlgError

from ._c import c
from ._operation import Operation
from ._views import LETTERS, View


class Problem(Operation):
    """A stack of m x n matrices `a`, perhaps with right-hand sides `b`, and the type that serves both."""

    def __init__(self, *operands: Any, square: bool = False) -> None:
        super().__init__(*operands)
        views = [self.view(each) for each in operands]
        self.a, self.b = views[0], views[-1]
        if len(self.a.shape) < 2:
            dimensions = len(self.a.shape)
            raise LinAlgError(f"{dimensions}-dimensional array given. Array must be at least two-dimensional")
        self.stack, (self.m, self.n) = self.a.shape[:-2], self.a.shape[-2:]
        if square and self.m != self.n:
            raise LinAlgError("Last 2 dimensions of the array must be square")
        if any(view.dtype == np.float16 for view in views):
            raise TypeError("array type float16 is unsupported in linalg")
        self.dtype = np.result_type(*(view.dtype if view.dtype.kind in "fc" else float for view in views))
        self.real = np.finfo(self.dtype).dtype
        self.k = min(self.m, self.n)

    def new(self, *shape: int, dtype: Any = None) -> View:
        return self.empty(self.stack + shape, self.dtype if dtype is None else dtype)

    def name(self, real: str, otherwise: str = "") -> str:
        return LETTERS[self.dtype] + (otherwise if otherwise and self.dtype.kind == "c" else real)

    def require_finite(self, *views: View, error: type[ValueError] = ValueError) -> None:
        """Waits to learn whether they hold a NaN or an infinity."""
        found = self.view(np.zeros(1, np.int32))
        for view in (self.contiguous(each) for each in views if each.size and each.dtype.kind in "fc"):
            real, parts = np.finfo(view.dtype).dtype, 1 + (view.dtype.kind == "c")
            place = view.buffer, view.offset * parts
            self.launch("find_not_finite", real, found.dtype, view.size * parts, *place, found.buffer)
        if self.fetch(found).any():
            raise error("array must not contain infs or NaNs")

    def enqueue(self, name: str, *arguments: Any, info: View, layout: int = c.CLM_ROW_MAJOR) -> None:
        """Calls a batched routine, unless there is nothing to do."""
        if info.size and self.k:
            self.call(name + "_strided_batched", layout, *arguments, *info.at, info.size)

    def require_zero(self, info: View, failure: str) -> None:
        """Waits to learn whether a routine failed on any matrix."""
        if info.size and self.k and self.fetch(info).any():
            raise LinAlgError(failure)

    def run(self, name: str, *arguments: Any, failure: str) -> None:
        """Both of those."""
        info = self.new(dtype=np.int32)
        self.enqueue(name, *arguments, info=info)
        self.require_zero(info, failure)
