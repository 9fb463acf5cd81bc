import numpy as np
import pyopencl.array as cla
import pytest

import clmagma_lite as clm

seeds = pytest.mark.parametrize("seed", range(24))


def matrices(cases):
    n = cases.pick(0, 1, 2, 5, 17, 40)
    return cases.numbers((*cases.pick((), (), (3,), (2, 1), (0,)), n, n), cases.pick("d", "d", "D", "i4"))


def check_similar(cases, a, t, z):
    cases.close(z @ t @ z.conj().swapaxes(-1, -2), a, slack=1000)
    cases.close(z @ z.conj().swapaxes(-1, -2), np.broadcast_to(np.eye(a.shape[-1]), a.shape))


@seeds
def test_eig(cases, seed):
    a = matrices(cases)
    values, vectors = map(cases.host, clm.linalg.eig(cases.operand(a)))
    wanted = np.linalg.eigvals(a)
    is_real = wanted.dtype.kind != "c"
    assert (values.shape, vectors.shape) == (wanted.shape, a.shape)
    assert values.dtype == vectors.dtype == (float if is_real else complex)
    cases.close(a @ vectors, vectors * values[..., None, :], slack=1000)
    cases.close(np.linalg.norm(vectors, axis=-2), np.ones(values.shape))
    cases.close(np.sort(abs(values)), np.sort(abs(wanted)), slack=1e4)
    assert np.array_equal(cases.host(clm.linalg.eigvals(cases.operand(a))), values)


@seeds
def test_schur(cases, seed):
    a, output, sort = matrices(cases), cases.pick("real", "complex"), cases.pick(None, "lhp")
    t, z, *count = clm.scipy.linalg.schur(cases.operand(a), output, sort=sort)
    t, z = cases.host(t), cases.host(z)
    check_similar(cases, a, t, z)
    assert t.dtype == (complex if output == "complex" or a.dtype.kind == "c" else float)
    assert not np.tril(t, -1 if t.dtype.kind == "c" else -2).any()
    if sort:
        is_first = np.arange(a.shape[-1]) < np.asarray(count[0])[..., None]
        assert np.array_equal(np.diagonal(t, 0, -2, -1).real < 0, is_first)


@seeds
def test_hessenberg(cases, seed):
    a = matrices(cases)
    h, q = map(cases.host, clm.scipy.linalg.hessenberg(cases.operand(a), calc_q=True))
    check_similar(cases, a, h, q)
    assert not np.tril(h, -2).any()
    cases.close(cases.host(clm.scipy.linalg.hessenberg(cases.operand(a))), h)


def test_sorting_functions():
    a = np.array([[3.0, 1, 1, 1], [0, 0, 2, 1], [0, -2, 0, 1], [0, 0, 0, 0.5]])
    for sort, output, count in (
        ("iuc", "real", 1),
        ("ouc", "complex", 3),
        (lambda re: re < 1, "real", 3),
        (lambda re, im=None: im > 0, "real", 2),
        (lambda value: value.imag > 1, "complex", 1),
    ):
        assert clm.scipy.linalg.schur(a, output, sort=sort)[2] == count
    with pytest.raises(ZeroDivisionError):
        clm.scipy.linalg.schur(a, sort=lambda re, im: re / im)
    with pytest.raises(ValueError, match="'sort' parameter"):
        clm.scipy.linalg.schur(a, sort="left")


def test_bare_gees():
    blas, queue = clm.blas, clm.default_queue()
    a = cla.to_device(queue, np.array([[0.0, 4], [-1, 0]]))
    sdim, info, wr, wi = (cla.to_device(queue, np.ones(2, code)) for code in "iidd")
    blas.dgees(blas.ROW_MAJOR, blas.NO_VECTORS, blas.NO_SORT, None, 2, a, 2, sdim, wr, wi, None, 1, info)
    assert np.allclose(wr.get() + 1j * wi.get(), [2j, -2j]) and info.get()[0] == sdim.get()[0] == 0


def test_bad_matrices():
    bad = np.array([[1, np.nan], [0, 1]])
    with pytest.raises(np.linalg.LinAlgError, match="infs or NaNs"):
        clm.linalg.eig(bad)
    with pytest.raises(np.linalg.LinAlgError, match="not found"):
        clm.scipy.linalg.schur(bad, check_finite=False)
    for function in (clm.scipy.linalg.schur, clm.scipy.linalg.hessenberg):
        with pytest.raises(ValueError, match="infs or NaNs"):
            function(bad)
        with pytest.raises(ValueError, match="square"):
            function(np.ones((2, 3)))
