"""Times three examples of the manual, made larger, beside CuPy, or beside NumPy and SciPy without it.

Usage: python_examples.py [SAMPLES [SIDE]]. Inputs and results lie on the device, and set-ups are timed.
"""

import functools
import importlib
import importlib.util
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.sparse
from pyopencl.array import to_device
from python_package import POOL, QUEUE, seconds

import clmagma_lite as clm

HAS_CUPY = importlib.util.find_spec("cupy") is not None
xp: Any = importlib.import_module("cupy" if HAS_CUPY else "numpy")
dense, sparse, solvers = (
    importlib.import_module(("cupyx.scipy." if HAS_CUPY else "scipy.") + name)
    for name in ("linalg", "sparse", "sparse.linalg")
)


def on_device(x: np.ndarray) -> Any:
    return clm.asarray(to_device(QUEUE, x, POOL))


def race(name: str, ours: Callable[[], Any], theirs: Callable[[], Any]) -> None:
    """Each side returns a list of arrays."""
    for found, wanted in zip(ours(), [x.get() if HAS_CUPY else x for x in theirs()], strict=True):
        assert abs(found.get() - wanted).max() < 1e-7 * abs(wanted).max(), f"{name} differs from the peer's"
    own = seconds(ours, QUEUE.finish)
    peers = seconds(theirs, xp.cuda.Device().synchronize if HAS_CUPY else tuple)
    print(f"{name}: {1e3 * own:.2f} ms, {peers / own:.2f} times the speed of {xp.__name__}", flush=True)


def gaussian_process(n: int) -> None:
    def fit(module: Any, solve_triangular: Any, cholesky: Any, t: Any, y: Any, between: Any) -> Any:
        covariances, across = (module.exp(-((t[:, None] - s) ** 2) / 0.2) for s in (t, between))
        covariances.reshape(-1)[:: n + 1] += 0.01
        factor = cholesky(covariances)
        whitened, spread = (solve_triangular(factor, x, lower=True, check_finite=False) for x in (y, across))
        return [spread.T @ whitened, 1 - (spread**2).sum(axis=0)]

    t = np.linspace(-1, 1, n)
    given = t, np.sin(3 * t), t[1::4] + 1 / n
    race(
        f"a Gaussian process of {n} samples",
        functools.partial(fit, np, clm.scipy.linalg.solve_triangular, clm.linalg.cholesky, *map(on_device, given)),
        functools.partial(fit, xp, dense.solve_triangular, xp.linalg.cholesky, *map(xp.asarray, given)),
    )


def membrane(side: int) -> None:
    line = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (side, side))
    weights = np.linspace(1, 2, side**2)
    given = scipy.sparse.kronsum(line, line).tocsr(), scipy.sparse.diags(weights).tocsr()
    ours, theirs = [clm.sparse.matrix(x) for x in given], [sparse.csr_matrix(x) for x in given]
    guess = on_device(np.random.default_rng(0).standard_normal((side**2, 4)))
    # CuPy's eigsh takes no mass matrix, so it gets the same problem in standard form.
    scale = scipy.sparse.diags(weights**-0.5)
    standard = sparse.csr_matrix(scale @ given[0] @ scale)
    race(
        f"the 4 lowest modes of {side} x {side}",
        lambda: clm.sparse.lobpcg(ours[0], guess, B=ours[1], M="amg", largest=False)[:1],
        lambda: [xp.sort(solvers.eigsh(standard, 4, which="SA", tol=1e-10, ncv=40)[0])],
    )

    def cool(splu: Any, matrices: list[Any], heat: Any) -> Any:
        a, mass = matrices
        factors = splu(mass + 50 * a)
        for _ in range(10):
            heat = factors.solve(mass @ heat)
        return [heat]

    race(
        f"ten implicit steps on {side} x {side}",
        functools.partial(cool, clm.sparse.splu, ours, on_device(weights)),
        functools.partial(
            cool, lambda a: solvers.splu(a.tocsc(), "MMD_AT_PLUS_A"), theirs, xp.asarray(weights)
        ),
    )


if __name__ == "__main__":
    print(QUEUE.device.name)
    gaussian_process(int(sys.argv[1]) if len(sys.argv) > 1 else 4096)
    membrane(int(sys.argv[2]) if len(sys.argv) > 2 else 300)
