"""Measures the sparse factorisation beside SuperLU, and beside CHOLMOD and METIS if their libraries are installed.

Usage: direct.py [superlu] [cholmod] [orderings] [growth] [--scale FRACTION_OF_THE_UNKNOWNS]
"""

import argparse
import ctypes
import ctypes.util
import functools
import importlib
import os
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import clmagma_lite as clm

sparse: Any = importlib.import_module("scipy.sparse")
scipy_linalg: Any = importlib.import_module("scipy.sparse.linalg")
spatial: Any = importlib.import_module("scipy.spatial")


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def grid(unknowns: float, axes: int, has_corners: bool = False) -> Any:
    """Poisson's equation, with 5 or 7 points, or with 9 or 27."""
    side = round(unknowns ** (1 / axes))
    line = sparse.diags([1.0, 1.0, 1.0], [-1, 0, 1], (side, side))
    join = functools.partial(sparse.kron if has_corners else sparse.kronsum, format="csr")
    return definite(functools.reduce(join, [line] * axes), 3**axes - 1 if has_corners else 2 * axes)


def simplices(unknowns: float, axes: int) -> Any:
    """The Delaunay mesh of random points."""
    corners = spatial.Delaunay(np.random.default_rng(0).random((int(unknowns), axes))).simplices
    rows, columns = np.repeat(corners, axes + 1, 1).ravel(), np.tile(corners, axes + 1).ravel()
    return definite(sparse.csr_matrix((np.ones(len(rows)), (rows, columns))), 100)


def edges_of(a: Any) -> Any:
    return sparse.csr_matrix(sparse.triu(a, 1) + sparse.tril(a, -1) != 0, dtype=float)


def definite(pattern: Any, diagonal: float) -> Any:
    return (diagonal * sparse.identity(pattern.shape[0]) - edges_of(pattern)).tocsr()


def verify(a: Any, x: Any, b: Any) -> None:
    error = (abs(b - a @ x) / (abs(a) @ abs(x) + abs(b))).max()
    if not error < 1e-12:
        raise SystemExit(f"a solution has a backward error of {error}")


def ours(a: Any, kind: str | None = None) -> list[float]:
    """The seconds to upload and analyse, to factor, and to solve, once the kernels are built."""
    b = np.ones(a.shape[0])
    for _ in range(2):
        start = time.perf_counter()
        on_device = clm.sparse.matrix(a)
        factor = clm.sparse.Factorization(on_device, kind)
        analysing = time.perf_counter() - start
        _, factoring = timed(functools.partial(factor.compute, on_device))
        x, solving = timed(functools.partial(factor.solve, b))
        verify(a, x, b)
        del factor
    return [analysing, factoring, solving]


def library(name: str) -> Any:
    path = ctypes.util.find_library(name)
    if not path:
        print(f"lib{name} is not installed")
    return path and ctypes.CDLL(path)


def by_cholmod(cholmod: Any, a: Any) -> list[float]:
    """Its structs are written out as words. It takes the upper triangle, and chooses its own ordering."""
    n, b, common = a.shape[0], np.ones(a.shape[0]), ctypes.create_string_buffer(1 << 16)
    words = (
        n,
        n,
        a.nnz,
        a.indptr.ctypes.data,
        a.indices.ctypes.data,
        0,
        a.data.ctypes.data,
        0,
        1,
        1,
        1 | 1 << 32,
    )
    matrix, side = (ctypes.c_uint64 * 11)(*words), (ctypes.c_uint64 * 7)(n, 1, n, n, b.ctypes.data, 0, 1)
    cholmod.cholmod_analyze.restype = cholmod.cholmod_solve.restype = ctypes.POINTER(ctypes.c_uint64)
    cholmod.cholmod_start(common)
    factor, analysing = timed(lambda: cholmod.cholmod_analyze(matrix, common))
    factoring = min(timed(lambda: cholmod.cholmod_factorize(matrix, factor, common))[1] for _ in range(2))
    x, solving = timed(lambda: cholmod.cholmod_solve(0, factor, side, common))
    verify(a, np.frombuffer(ctypes.string_at(x[4], 8 * n)), b)
    cholmod.cholmod_free_factor(ctypes.byref(factor), common)
    return [analysing, factoring, solving]


def steps(seconds: list[float]) -> str:
    return " + ".join(f"{each:.3f}" for each in seconds) + " s"


def superlu(scale: float) -> None:
    for axes, unknowns, target in (3, 30000, 10), (2, 350000, 3):
        a = grid(scale * unknowns, axes)
        b = np.ones(a.shape[0])
        x, theirs = timed(functools.partial(scipy_linalg.spsolve, a.tocsc(), b))
        verify(a, x, b)
        for kind in "cholesky", "lu":
            own = ours(a, kind)
            print(f"{axes}-D, {len(b)} unknowns, {kind}: {steps(own)}; SuperLU {theirs:.3f} s; ", end="")
            print(f"ratio {theirs / sum(own):.2f} (target {target} on an H100)")


def cholmod(scale: float) -> None:
    # Its own threads and OpenBLAS's spin against each other, which has made it twenty times slower.
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    peer = library("cholmod")
    for name, make in MESHES.items() if peer else ():
        if name in ("7 points", "5 points", "27 points"):
            a = make(scale * (64**3 if name != "27 points" else 32**3))
            own, theirs = ours(a), by_cholmod(peer, a)
            print(f"{name}, {a.shape[0]} unknowns: {steps(own)}; CHOLMOD {steps(theirs)}; ", end="")
            print(f"ratio {sum(theirs) / sum(own):.2f}, and {theirs[1] / own[1]:.2f} to factor")


def metis_order(metis: Any, a: Any) -> np.ndarray:
    edges, order = edges_of(a), np.empty((2, a.shape[0]), np.int32)
    count = ctypes.byref(ctypes.c_int32(a.shape[0]))
    metis.METIS_NodeND(
        count, edges.indptr.ctypes, edges.indices.ctypes, None, None, *(each.ctypes for each in order)
    )
    return np.asarray(order[0])


def orderings(scale: float) -> None:
    metis = library("metis")
    for name, make in MESHES.items() if metis else ():
        a = make(scale * 100000)
        order, theirs = timed(functools.partial(metis_order, metis, a))
        own, seconds = timed(functools.partial(clm.sparse.Factorization, a))
        least = clm.sparse.Factorization(a, permc_spec=order).info.operations
        by_degree = clm.sparse.Factorization(a, permc_spec="MMD_AT_PLUS_A").info.operations
        print(
            f"{name}, {a.shape[0]} unknowns: {own.info.operations / least:.2f} times METIS's operations ",
            end="",
        )
        print(
            f"(minimum degree {by_degree / least:.2f}); analysis {seconds:.2f} s, METIS alone {theirs:.2f} s"
        )


def growth(scale: float) -> None:
    for name, make in MESHES.items():
        seconds = []
        for unknowns in 30000, 300000:
            a = clm.sparse.matrix(make(scale * unknowns))
            seconds.append(min(timed(functools.partial(clm.sparse.Factorization, a))[1] for _ in range(2)))
        print(
            f"{name}: analysis {seconds[0]:.3f} s, and {seconds[1] / seconds[0]:.1f} times that at ten times the size"
        )


MESHES: dict[str, Callable[[float], Any]] = {
    "5 points": lambda n: grid(n, 2),
    "9 points": lambda n: grid(n, 2, True),
    "triangles": lambda n: simplices(n, 2),
    "7 points": lambda n: grid(n, 3),
    "27 points": lambda n: grid(n, 3, True),
    "tetrahedra": lambda n: simplices(n, 3),
}

if __name__ == "__main__":
    parts = {each.__name__: each for each in (superlu, cholmod, orderings, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--scale", type=float, default=1)
    options = parser.parse_args()
    print(clm.default_queue().device.name)
    clm.sparse.spsolve(grid(100, 2), np.ones(100))
    for part in options.parts:
        parts[part](options.scale)
