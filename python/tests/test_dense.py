import numpy as np
import pyopencl.array as cla
import pytest

import clmagma_lite as clm

STACKS = [(), (), (), (3,), (2, 1, 2), (0,)]
SIZES = [0, 1, 2, 5, 17, 40]


def adjoint(a):
    return a.conj().swapaxes(-1, -2)


def seeds(count):
    return pytest.mark.parametrize("seed", range(count))


def matrices(cases, square=False):
    m, n = cases.pick(*SIZES), cases.pick(*SIZES)
    shape = (*cases.pick(*STACKS), m, m if square else n)
    return cases.numbers(shape, cases.pick("f", "d", "D", "i4"))


def dominant(cases):
    a = matrices(cases, square=True)
    return (a + np.eye(a.shape[-1]) * (4000 if a.dtype.kind == "i" else 60)).astype(a.dtype)


@seeds(160)
def test_matmul(cases, seed):
    m, n, k = (cases.pick(*SIZES) for _ in range(3))
    stack = cases.pick(*STACKS)
    types = cases.pick("ff", "ff", "dd", "FF", "DD", "ee", "fd", "fF", "ii", "bB", "??", "lf", "be")
    shapes = [
        cases.pick((*stack, *last), last, (k,), (*(cases.pick(1, each) for each in stack), *last))
        for last in ((m, k), (k, n))
    ]
    a, b = map(cases.numbers, shapes, types)
    cases.same(clm.matmul(cases.operand(a), cases.operand(b)), a @ b, slack=4 if "e" in types else 50)


@seeds(30)
def test_solve_and_inv(cases, seed):
    a = dominant(cases)
    n = a.shape[-1]
    b = cases.numbers(cases.pick((n,), (n, 3), (2, *a.shape[:-2], n, 1), (n, 0)), cases.pick(a.dtype, "d"))
    cases.same(clm.linalg.solve(cases.operand(a), cases.operand(b)), np.linalg.solve(a, b))
    cases.same(clm.linalg.inv(cases.operand(a)), np.linalg.inv(a))


def test_one_matrix_serves_a_stack_too_large_to_copy_it_for():
    rng = np.random.default_rng(0)
    a, b = rng.standard_normal((400, 400)) + 100 * np.eye(400), rng.standard_normal((100, 200, 400, 1))
    assert np.allclose(clm.linalg.solve(a, b)[..., 0] @ a.T, b[..., 0])


@seeds(20)
def test_cholesky(cases, seed):
    a, upper = dominant(cases), seed % 3 == 0
    cases.same(clm.linalg.cholesky(cases.operand(a), upper=upper), np.linalg.cholesky(a, upper=upper))


@seeds(40)
def test_qr(cases, seed):
    a, mode = matrices(cases), cases.pick("reduced", "complete", "r", "raw")
    found, wanted = clm.linalg.qr(cases.operand(a), mode), np.linalg.qr(a, mode)
    for ours, theirs in [(found, wanted)] if mode == "r" else zip(found, wanted, strict=True):
        cases.same(ours, theirs, slack=3000)


@seeds(24)
def test_eigh(cases, seed):
    a, triangle = matrices(cases, square=True), cases.pick("L", "U", "l")
    wanted = np.linalg.eigh(a, triangle)
    found = clm.linalg.eigh(cases.operand(a), triangle)
    cases.same(found.eigenvalues, wanted.eigenvalues)
    cases.same(clm.linalg.eigvalsh(cases.operand(a), triangle), wanted.eigenvalues)
    rebuilt = [v * w[..., None, :] @ adjoint(v) for w, v in (map(cases.host, found), wanted)]
    cases.close(*rebuilt, slack=500)


@seeds(30)
def test_svd(cases, seed):
    a, full = matrices(cases), seed % 4 < 2
    wanted = np.linalg.svd(a, full)
    cases.same(clm.linalg.svd(cases.operand(a), compute_uv=False), wanted.S)
    u, s, vh = found = [cases.host(each) for each in clm.linalg.svd(cases.operand(a), full)]
    assert [(each.shape, each.dtype) for each in found] == [(each.shape, each.dtype) for each in wanted]
    k = s.shape[-1]
    cases.close(u[..., :k] * s[..., None, :] @ vh[..., :k, :], a, slack=500)
    for product in (adjoint(u) @ u, vh @ adjoint(vh)):
        cases.close(product, np.broadcast_to(np.eye(product.shape[-1]), product.shape))


@seeds(30)
def test_lstsq(cases, seed):
    m, n, dtype = cases.pick(*SIZES), cases.pick(*SIZES), cases.pick("f", "d", "D")
    a, b = cases.numbers((m, n), dtype), cases.numbers(cases.pick((m,), (m, 3)), dtype)
    if seed % 5 == 0:
        a[:, -1:] = a[:, :1]
    x, residuals, rank, values = clm.linalg.lstsq(cases.operand(a), cases.operand(b), rcond=1e-5)
    wanted = np.linalg.lstsq(a, b, rcond=1e-5)
    assert rank == wanted[2]
    for ours, theirs in zip((x, residuals, values), (*wanted[:2], wanted[3]), strict=True):
        cases.same(ours, theirs, slack=5000)


@pytest.fixture(params=["with doubles", "without"])
def has_double(request, monkeypatch):
    if request.param == "without":
        monkeypatch.setattr("clmagma_lite._lstsq.has_double_support", lambda _: False)
    return request.param != "without"


@pytest.mark.parametrize("dtype", "fF")
def test_single_lstsq_keeps_small_values_that_are_real(dtype, has_double):
    years = np.arange(1990, 2025.0)
    line = np.vander(years, 2) * (1 if dtype == "f" else [1j, 1])
    repeated = line[:, [0, 1, 0]]
    hard = [np.vander(years, 3), np.diag([1, 1e-9]), np.vander(years[:4], 2), repeated] if has_double else []
    for a in (each.astype(dtype) for each in (line, line.T, *hard)):
        b = np.c_[np.arange(len(a)) * 2 + 980, np.cos(np.arange(len(a)))].astype(dtype)
        found, wanted = clm.linalg.lstsq(a, b), np.linalg.lstsq(a, b)
        assert found[2] == wanted[2]
        assert [(found[i].dtype, found[i].shape) for i in (0, 1, 3)] == [
            (wanted[i].dtype, wanted[i].shape) for i in (0, 1, 3)
        ]
        np.testing.assert_allclose(found[0], wanted[0], rtol=1e-4 if has_double else 1e-2, atol=1e-6)
        np.testing.assert_allclose(found[1][1:], wanted[1][1:], rtol=1e-3)


@pytest.mark.parametrize(("m", "n", "rank"), [(3, 2, 1), (50, 6, 3), (6, 50, 3), (60, 40, 25), (4, 3, 0)])
def test_single_lstsq_drops_values_that_are_rounding_errors(m, n, rank, has_double):
    rng = np.random.default_rng(m)
    left, right, b = (rng.standard_normal(shape).astype("f") for shape in ((m, rank), (rank, n), m))
    x, residuals, found, _ = clm.linalg.lstsq(left @ right, b)
    assert (found, residuals.size) == (rank, 0)
    np.testing.assert_allclose(x, np.linalg.lstsq(left.astype("d") @ right, b)[0], atol=1e-4)
    assert clm.linalg.lstsq(left @ right, np.ones((m, 0), "f"))[2] == rank


@pytest.mark.parametrize(
    "call",
    [
        lambda m: m.matmul(np.ones((2, 3)), np.ones((2, 3))),
        lambda m: m.matmul(np.ones((2, 3, 3)), np.ones((3, 3, 3))),
        lambda m: m.matmul(2, np.ones(3)),
        lambda m: m.matmul(np.eye(2), np.eye(2), out=np.ones((2, 2), int)),
        lambda m: m.matmul(np.eye(2), np.eye(2), out=np.ones((3, 2))),
        lambda m: m.matmul(np.array(["a"]), np.ones(1)),
        lambda m: m.linalg.solve([[1, 2], [3, 6]], [1, 1]),
        lambda m: m.linalg.solve(np.eye(2), np.ones(3)),
        lambda m: m.linalg.inv(np.ones((2, 3))),
        lambda m: m.linalg.inv(np.ones(3)),
        lambda m: m.linalg.inv([np.eye(2), np.zeros((2, 2))]),
        lambda m: m.linalg.inv(np.eye(2, dtype="e")),
        lambda m: m.linalg.cholesky(-np.eye(2)),
        lambda m: m.linalg.qr(np.eye(2), "thin"),
        lambda m: m.linalg.eigh(np.eye(2), "X"),
        lambda m: m.linalg.svd(np.full((3, 3), np.nan)),
        lambda m: m.linalg.lstsq(np.eye(2), np.ones(3)),
    ],
)
def test_errors_are_numpys(call):
    with pytest.raises((TypeError, ValueError)) as theirs:
        call(np)
    with pytest.raises(TypeError if isinstance(theirs.value, TypeError) else theirs.type):
        call(clm)


@seeds(4)
def test_out_and_other_byte_orders(cases, seed):
    a, out = cases.numbers((3, 3), "f"), np.zeros((3, 3))
    out = cases.operand(out)
    cases.given.pop()
    assert clm.matmul(a.astype(">f4"), cases.operand(a), out=out) is out
    cases.close(cases.host(clm.matmul(out, np.eye(3))).astype("f"), a @ a)


def test_a_half_out_is_rounded_once():
    halfway = np.array([1 + 2.0**-11, 1 + 3 * 2.0**-11, 2.0**-25, 65520])
    sizes = [*np.outer(halfway, [1 - 2.0**-40, 1, 1 + 2.0**-40]).flat, 0, 1e-300, 1e300, np.inf, np.nan]
    a = np.outer([1, -1], sizes).reshape(-1, 1)
    found = clm.matmul(a, np.ones((1, 1)), out=cla.zeros(clm.default_queue(), a.shape, "e")).get()
    with np.errstate(over="ignore"):
        np.testing.assert_array_equal(found, a.astype("e"))


@seeds(40)
def test_determinants(cases, seed):
    a = dominant(cases)[..., ::-1, :]
    a = a / 60 if a.dtype.kind in "fc" else a
    for got, wanted in zip(clm.linalg.slogdet(cases.operand(a)), np.linalg.slogdet(a), strict=True):
        cases.same(got, wanted)
    cases.same(clm.linalg.det(cases.operand(a)), np.linalg.det(a), slack=2000)


def test_hard_determinants():
    a = [
        [6.123234262925839e-17, -1, 1],
        [-0.8660253882408142, 0.5, 1],
        [-0.6495190262794495, -0.3749999701976776, 1],
    ]
    assert clm.linalg.det(a) == pytest.approx(0.43301264595909755, rel=1e-14)
    assert clm.linalg.det(np.diag([1e200, 1e200, 1e-200, -1e-200])) == pytest.approx(-1, rel=1e-14)
    assert clm.linalg.det(np.zeros((2, 2))) == 0
    assert clm.linalg.slogdet(np.zeros((2, 2))) == (0, -np.inf)
    assert clm.linalg.det(np.eye(2, dtype=complex) * 1e200) == np.inf


@seeds(60)
def test_ldl(cases, seed):
    scipy_linalg = pytest.importorskip("scipy.linalg")
    a = matrices(cases, square=True)
    a[..., range(a.shape[-1]), range(a.shape[-1])] = a.real.diagonal(0, -2, -1) * cases.pick(0, 1)
    lower, hermitian = cases.pick(True, False), cases.pick(True, False)
    got = [cases.host(each) for each in clm.scipy.linalg.ldl(cases.operand(a), lower, hermitian)]
    assert [each.shape for each in got] == [a.shape, a.shape, a.shape[:-1]]
    for index in np.ndindex(a.shape[:-2] if a.size else 0):
        wanted = scipy_linalg.ldl(a[index].astype(got[0].dtype), lower, hermitian)
        for found, theirs in zip(got, wanted):
            cases.close(found[index], theirs, slack=3000)


def test_ldl_of_bad_matrices():
    lu, d, perm = clm.scipy.linalg.ldl(np.ones((3, 3)))
    assert np.array_equal(lu @ d @ lu.T, np.ones((3, 3))) and np.array_equal(np.diag(d), [1, 0, 0])
    assert np.array_equal(perm, [0, 1, 2])
    with pytest.raises(np.linalg.LinAlgError, match="square"):
        clm.scipy.linalg.ldl(np.ones((2, 3)))
    with pytest.raises(ValueError, match="infs or NaNs"):
        clm.scipy.linalg.ldl([[np.nan]])


@seeds(60)
def test_solve_banded(cases, seed):
    below, above = cases.pick((1, 1), (1, 1), (0, 0), (2, 1), (0, 3), (6, 6))
    a = np.triu(np.tril(dominant(cases), above), -below)
    n = a.shape[-1]
    ab = np.zeros((*a.shape[:-2], below + above + 1, n), a.dtype)
    for i, j in np.ndindex(n, n):
        if -above <= i - j <= below:
            ab[..., above + i - j, j] = a[..., i, j]
    b = cases.numbers(cases.pick((n,), (n, 3), (n, 0), (*a.shape[:-2], n, 2)), a.dtype)
    got = clm.scipy.linalg.solve_banded((below, above), cases.operand(ab), cases.operand(b))
    cases.same(got, np.linalg.solve(a, b))


def test_solve_banded_failures():
    solve = clm.scipy.linalg.solve_banded
    for shape in (1, 1), (2, 0):
        with pytest.raises(np.linalg.LinAlgError, match="singular"):
            solve(shape, np.zeros((3, 4)), np.ones(4))
    with pytest.raises(ValueError, match="rows of ab"):
        solve((1, 2), np.ones((3, 4)), np.ones(4))
    with pytest.raises(ValueError, match="b's"):
        solve((1, 1), np.ones((3, 4)), np.ones(5))
    with pytest.raises(ValueError, match="infs or NaNs"):
        solve((0, 0), np.ones((1, 2)), [1, np.nan])
    assert np.isnan(solve((0, 0), np.ones((1, 2)), [np.nan, 1], check_finite=False)[0])
