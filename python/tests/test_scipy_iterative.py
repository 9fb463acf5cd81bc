"""The installed SciPy's own tests of its iterative solvers, with ours in their place."""

import functools
import importlib.util
import warnings
from unittest import mock

import numpy as np
import pyopencl.array as cla
import pytest
from scipy.sparse.linalg import LinearOperator, _isolve

import clmagma_lite as clm


def on_device(a):
    """A host operator is refused, so it becomes a function on device arrays."""
    if not isinstance(a, LinearOperator):
        return a

    def function(x):
        return cla.to_device(x.queue, a.matvec(x.get()))

    function.dtype = a.dtype
    return function


def adapted(solve):
    @functools.wraps(solve)
    def function(a, *arguments, M=None, **options):
        if solve is clm.sparse.gmres and options.get("callback") and "callback_type" not in options:
            warnings.warn("called without specifying `callback_type`", DeprecationWarning, stacklevel=2)
        return solve(on_device(a), *arguments, M=on_device(M), **options)

    return function


OURS = {name: adapted(getattr(clm.sparse, name)) for name in ("bicgstab", "cg", "gmres", "minres")}
spec = importlib.util.find_spec("scipy.sparse.linalg._isolve.tests.test_iterative")
theirs = importlib.util.module_from_spec(spec)
# SciPy 1.18 looks each solver up, to learn which array libraries it takes.
no_marks = mock.patch("scipy._lib._array_api.make_xp_pytest_marks", lambda *_, **__: [], create=True)
with mock.patch.multiple(_isolve, **OURS), no_marks, warnings.catch_warnings():
    warnings.simplefilter("ignore", pytest.PytestUnknownMarkWarning)
    spec.loader.exec_module(theirs)
theirs._SOLVERS[:] = OURS.values()

pytestmark = pytest.mark.filterwarnings("ignore:clm_:RuntimeWarning")


@pytest.fixture(params=OURS)
def solver(request):
    return OURS[request.param]


@pytest.fixture(params=[each for each in theirs.cases if each.solver in OURS.values()], ids=repr)
def case(request):
    return request.param


@pytest.fixture
def xp():
    return np


def differs(reason):
    return pytest.mark.xfail(reason=reason, raises=AssertionError, strict=True)


differs("the tests of the true residual take more products")(theirs.test_precond_inverse)
differs("the callback hears the residual without M")(theirs.TestGMRES.test_callback)
# These are for solvers that we lack.
del theirs.test_show, theirs.TestQMR
# This one, of SciPy 1.18, wants SciPy's own words for refusing a host operator.
vars(theirs).pop("test_nD", None)
globals().update((name, test) for name, test in vars(theirs).items() if name.lower().startswith("test"))
