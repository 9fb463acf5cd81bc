"""Times the Python package beside the C calls that it makes, and beside CuPy if that is installed.

Usage: python_package.py [ORDER]
"""

import functools
import importlib.util
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from pyopencl.array import empty, to_device
from pyopencl.tools import ImmediateAllocator, MemoryPool

import clmagma_lite as clm
from clmagma_lite import blas

QUEUE = clm.default_queue()
# CuPy pools its memory too.
POOL = MemoryPool(ImmediateAllocator(QUEUE))


def seconds(work: Callable[[], Any], finish: Callable[[], Any], prepare: Callable[[], Any] = tuple) -> float:
    """The least of two runs after a first."""
    times = []
    for _ in range(3):
        prepare()
        finish()
        start = time.perf_counter()
        work()
        finish()
        times.append(time.perf_counter() - start)
    return min(times[1:])


def overhead() -> float:
    """The median time of a small matmul that is not spent in the library's functions."""
    a = to_device(QUEUE, np.ones((8, 8), "f"))
    handle: Any = clm.matmul(a, a).queue._clmagma_lite
    call, inside, samples = handle.call, [0.0], []

    def timed(*arguments: Any) -> None:
        start = time.perf_counter()
        call(*arguments)
        inside[0] += time.perf_counter() - start

    handle.call = timed
    for _ in range(2000):
        inside[0], start = 0, time.perf_counter()
        product = clm.matmul(a, a)
        samples.append(time.perf_counter() - start - inside[0])
        product.finish()
    del handle.call
    return float(np.median(samples))


def compare(n: int, p: str) -> None:
    host = np.random.default_rng(0).standard_normal((n, n)).astype({"s": "f", "d": "d"}[p])
    host += host.T
    a, side = to_device(QUEUE, host, POOL), to_device(QUEUE, host[0], POOL)
    work, u, vt, x = (empty(QUEUE, shape, host.dtype) for shape in ((n, n), (n, n), (n, n), (n,)))
    pivots, info, rows, no = empty(QUEUE, n, "i"), empty(QUEUE, 1, "i"), blas.ROW_MAJOR, blas.NO_TRANS
    routines: dict[str, tuple[Any, ...]] = {
        "matmul": ("gemm", rows, no, no, n, n, n, 1, a, n, a, n, 0, u, n),
        "solve": ("gesv", rows, n, 1, work, n, pivots, x, 1, info),
        "eigh": ("syev", rows, blas.VECTORS, blas.LOWER, n, work, n, x, info),
        "svd": ("gesvd", rows, blas.ALL_VECTORS, n, n, work, n, x, u, n, vt, n, info),
    }

    def apply(module: Any, name: str, a: Any, side: Any) -> Any:
        if name == "matmul":
            return module.matmul(a, a)
        return module.linalg.solve(a, side) if name == "solve" else getattr(module.linalg, name)(a)

    def restore() -> None:
        work[...], x[...] = a, side

    cupy: Any = importlib.util.find_spec("cupy") and importlib.import_module("cupy")
    for name, (routine, *arguments) in routines.items():
        ours = seconds(functools.partial(apply, clm, name, a, side), QUEUE.finish)
        bare = seconds(functools.partial(getattr(blas, p + routine), *arguments), QUEUE.finish, restore)
        line = f"{p} {name:<7} {1e3 * ours:9.2f} ms, {ours / bare:.3f} of the C call's time"
        if cupy:
            run = functools.partial(apply, cupy, name, cupy.asarray(host), cupy.asarray(host[0]))
            pick = {"eigh": 0, "svd": 1}.get(name)
            found, wanted = (
                (r if pick is None else r[pick]).get() for r in (apply(clm, name, a, side), run())
            )
            error = np.linalg.norm(found - wanted) / np.linalg.norm(wanted)
            assert error < (0.05 if p == "s" else 1e-8), f"{name} differs from CuPy's by {error:.1e}"
            best = seconds(run, cupy.cuda.Device().synchronize)
            line += f", {best / ours:.2f} times CuPy's speed"
        print(line, flush=True)


def stack_of_qr() -> None:
    """Many tiny factorisations, which are judged by their products."""
    for dtype in "fdFD":
        host = np.random.default_rng(0).standard_normal((400_000, 3, 3)).astype(dtype)
        line = f"qr of {host.shape} in {host.dtype}:"
        arrays = {"pooled": to_device(QUEUE, host, POOL), "unpooled": to_device(QUEUE, host), "NumPy's": host}
        q, r = (each.get() for each in clm.linalg.qr(arrays["pooled"]))
        assert np.allclose(q[::97] @ r[::97], host[::97], atol=1e-5), "Q R differs from A"
        for name, a in arrays.items():
            line += f" {name} {1e3 * seconds(functools.partial(clm.linalg.qr, a), QUEUE.finish):.2f} ms"
        print(line, flush=True)


if __name__ == "__main__":
    print(f"{QUEUE.device.name}: a small matmul takes {1e6 * overhead():.1f} us of Python", flush=True)
    stack_of_qr()
    order = int(sys.argv[1]) if len(sys.argv) > 1 else 4096
    for letter in "sd":
        compare(order, letter)
