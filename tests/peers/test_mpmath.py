"""The numerics against 50 digits of mpmath, on inputs chosen to lose digits.

The reference starts from the very floats that the code is given. Each bound is the one in the
docstring where there is one, with "a few ε" and "about" read as the constants below.
"""

from itertools import combinations, islice
from random import Random

import numpy as np
import pytest
from mpmath import MPContext

import textabs_ref as ta
from textabs_ref.evaluation.significance import two_sided_tail
from textabs_ref.features.hierarchy import agglomerate, literal_agglomerate, merge_cost
from textabs_ref.features.nipals import literal_nipals, sparse_nipals
from textabs_ref.features.selection import chi_square
from textabs_ref.numerics.information import entropy, mutual_information
from textabs_ref.numerics.svd import literal_svd, sparse_svd
from textabs_ref.numerics.vectors import EPSILON

mp = MPContext()
mp.dps = 50

FEW = 4 * EPSILON
ABOUT = 2


def exact_entropy(p):
    return -mp.fsum(x * mp.log(x) for x in map(mp.mpf, p) if x)


def exact_information(table):
    """I = H(rows) + H(columns) - H(cells), which shares no step with the code's formula."""
    total = mp.fsum(x for row in table for x in row)
    rows, columns = ([mp.fsum(line) / total for line in lines] for lines in (table, zip(*table)))
    cells = [x / total for row in table for x in row]
    return exact_entropy(rows) + exact_entropy(columns) - exact_entropy(cells)


def exact_cost(a, b, total):
    return mp.fsum([*a, *b]) / total * exact_information([a, b])


def wild(rng, shape):
    return 10 ** rng.uniform(-150, 150, shape)


def near_a_billion(rng, shape):
    return 10**9 + rng.integers(-50, 50, shape)


def nearly_proportional(rng, shape):
    sizes, context = rng.integers(1, 10**5, shape[0]), rng.integers(1, 10**4, shape[1])
    return np.outer(sizes, context) + rng.integers(0, 2, shape)


def ones_beside_billions(rng, shape):
    table = rng.choice([0, 1, 2, 10**9], shape)
    table[:, 0] += 1
    return table


hard_tables = pytest.mark.parametrize(
    "draw", [wild, near_a_billion, nearly_proportional, ones_beside_billions]
)


def tables(draw, rows, columns, repeats=30):
    rng = np.random.default_rng(0)
    return [draw(rng, (rows, columns)) for _ in range(repeats)]


@hard_tables
def test_entropy_has_a_small_relative_error(draw):
    for (row,) in tables(draw, 1, 8):
        p = (row / row.sum()).tolist()
        assert abs(entropy(p) - exact_entropy(p)) <= FEW * exact_entropy(p)


@hard_tables
@pytest.mark.parametrize("a", [0.5, 0.3, 1e-9, 1e-150])
def test_js_divergence(draw, a):
    for table in tables(draw, 2, 6):
        p, q = (table / table.sum(axis=1, keepdims=True)).tolist()
        exact = exact_information([[mp.mpf(a) * x for x in p], [mp.mpf(1 - a) * x for x in q]])
        ours = ta.js_divergence(p, q, (a, 1 - a))
        assert ours >= 0 and abs(ours - exact) <= FEW


@hard_tables
def test_merge_cost(draw):
    for table in tables(draw, 3, 6):
        (a, b, _), total = table.tolist(), table.sum().item()
        ours = merge_cost(a, b, total)
        assert ours >= 0 and abs(ours - exact_cost(a, b, total)) <= FEW


@hard_tables
@pytest.mark.parametrize("form", [literal_agglomerate, agglomerate])
def test_each_merge_is_the_cheapest_to_a_few_epsilon(draw, form):
    for table in tables(draw, 8, 3, repeats=3):
        nodes = {i: list(map(mp.mpf, row)) for i, row in enumerate(table.tolist())}
        total = mp.fsum(map(mp.fsum, nodes.values()))
        for new, (left, right, cost) in enumerate(form(table.tolist()), start=8):
            costs = {
                (a, b): exact_cost(nodes[a], nodes[b], total) for a, b in combinations(nodes, 2)
            }
            assert abs(cost - costs[left, right]) <= FEW
            assert costs[left, right] - min(costs.values()) <= FEW
            nodes[new] = [x + y for x, y in zip(nodes.pop(left), nodes.pop(right))]
        assert len(nodes) == 1


@hard_tables
def test_mutual_information(draw):
    for table in tables(draw, 6, 2):
        ours = mutual_information(table.tolist())
        assert ours >= 0 and abs(ours - exact_information(table.tolist())) <= FEW


@pytest.mark.parametrize("draw", [near_a_billion, nearly_proportional, ones_beside_billions])
def test_chi_square_is_correctly_rounded(draw):
    """Counts are integers, so AD - BC cancels exactly. The reference is Σ (O - E)² / E."""
    for table in tables(draw, 2, 2):
        cells, rows, columns = table.tolist(), table.sum(axis=1), table.sum(axis=0)
        if columns.all():
            E = [[mp.mpf(int(r) * int(c)) / int(rows.sum()) for c in columns] for r in rows]
            exact = mp.fsum((cells[i][j] - E[i][j]) ** 2 / E[i][j] for i, j in np.ndindex(2, 2))
            assert abs(chi_square(cells) - exact) <= EPSILON / 2 * exact


@pytest.mark.parametrize("degrees", [1, 2, 4, 9, 99, 10_000])
@pytest.mark.parametrize("t", [1e-150, 1e-8, 0.5, 1.7, 1.75, 3, 30, 1e8, 1e150])
def test_t_tail_has_a_small_relative_error(t, degrees):
    """The result is an exponential, so its error grows with the terms in the exponent."""
    half = mp.mpf(degrees) / 2
    exact = mp.betainc(half, 0.5, 0, degrees / (degrees + mp.mpf(t) ** 2), regularized=True)
    exponent = 10 + 20 * abs(mp.loggamma(half)) - mp.log(exact)
    assert abs(two_sided_tail(t, degrees) - exact) <= max(FEW * exponent * exact, 5e-324)


@pytest.mark.parametrize(("scale", "offset"), [(1e-150, 0), (1e150, 0), (1, 1e9), (1e-12, 0.7)])
def test_t_statistic(scale, offset):
    a, b = (np.random.default_rng(0).normal([[1], [0]], size=(2, 10)) * scale + offset).tolist()
    d = [mp.mpf(x) - y for x, y in zip(a, b)]
    mean = mp.fsum(d) / 10
    exact = mean / mp.sqrt(mp.fsum((x - mean) ** 2 for x in d) / 9 / 10)
    assert abs(ta.paired_t_test(a, b).statistic - exact) <= FEW * abs(exact)


def with_spectrum(values, rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    U, V = (np.linalg.qr(rng.normal(size=(n, len(values))))[0] for n in (rows, columns))
    return U * values @ V.T


MATRICES = {
    "near-equal values": with_spectrum([1 + 1e-8, 1 + 1e-12, 1, 1 - 1e-15, 0.5, 0.5], 10, 7),
    "a cluster in a long run": with_spectrum([2, 2 - 1e-9, *np.linspace(1, 0.1, 14)], 18, 16),
    "graded values": with_spectrum(10.0 ** -np.arange(0, 12, 1.5), 10, 8),
    "Hilbert": 1 / (np.arange(9)[:, None] + np.arange(9) + 1),
    "counts near 1e9": near_a_billion(np.random.default_rng(0), (9, 6)) + 1e4 * np.eye(9, 6),
    "graded columns": np.random.default_rng(0).normal(size=(8, 6)) * np.logspace(0, -10, 6),
}
SVD_INPUTS = {
    f"{name}, {shape}, times {scale:g}": (X.T if shape == "wide" else X) / abs(X).max() * scale
    for name, X in MATRICES.items()
    for shape, scale in [("tall", 1), ("wide", 1), ("tall", 1e-150), ("wide", 1e150)]
} | {"entries from 1e-150 to 1e150": wild(np.random.default_rng(0), (8, 6))}


def singular_values(A):
    return sorted(mp.svd_r(A, compute_uv=False), reverse=True)


def assert_orthonormal(vectors, tolerance):
    V = mp.matrix(vectors)
    assert max(map(abs, V * V.T - mp.eye(V.rows))) <= tolerance


@pytest.mark.parametrize("name", SVD_INPUTS)
def test_literal_svd_finds_every_value_that_rounding_leaves(name):
    X = SVD_INPUTS[name]
    A, pairs = mp.matrix(X.tolist()), literal_svd(X.tolist())
    exact = singular_values(A)
    rounding = ABOUT * max(X.shape) * EPSILON
    assert all(value <= rounding * exact[0] for value in exact[len(pairs) :])
    for (value, v), true in zip(pairs, exact):
        assert abs(value - true) <= rounding * exact[0]
        assert abs(mp.norm(A * mp.matrix(v)) - true) <= rounding * exact[0]
    assert_orthonormal([v for _, v in pairs], rounding)


@pytest.mark.parametrize("k", [2, 20])
@pytest.mark.parametrize("name", SVD_INPUTS)
def test_sparse_svd_keeps_its_stated_residual(name, k):
    X = SVD_INPUTS[name]
    A, pairs = mp.matrix(X.tolist()), sparse_svd(ta.as_matrix(X), k, Random(0))
    exact = singular_values(A)
    assert all(value <= ABOUT * 1e-7 * exact[0] for value in exact[len(pairs) : k])
    for (value, v), true in zip(pairs, exact):
        v, bound = mp.matrix(v), ABOUT * (1e-10 * true + FEW * exact[0] ** 2 / true)
        assert mp.norm(A.T * (A * v / value) - value * v) <= bound
        assert abs(value - true) <= bound
    assert_orthonormal([v for _, v in pairs], ABOUT * max(X.shape) * EPSILON)


def pls_problems():
    rng = np.random.default_rng(0)
    X, Y = rng.normal(size=(12, 6)), rng.normal(size=(12, 3))
    Q = np.linalg.qr(X - X.mean(axis=0))[0]
    return {
        "X near 1e150": (X * 1e150, Y),
        "X near 1e-150": (X * 1e-150, Y),
        "Y near 1e150": (X, Y * 1e150),
        "Y near 1e-150": (X, Y * 1e-150),
        "X near 1e150, Y near 1e-150": (X * 1e150, Y * 1e-150),
        "entries from 1e-150 to 1e150": (wild(rng, (12, 6)), Y),
        "graded columns": (X * np.logspace(0, -10, 6), Y),
        "graded values": (with_spectrum(np.logspace(0, -10, 6), 12, 6), Y),
        "counts near 1e9": (near_a_billion(rng, (12, 6)).astype(float), np.eye(3)[[0, 1, 2] * 4]),
        "covariances 1e-2 apart": (Q, Q @ with_spectrum([1, 1 - 1e-2, 0.5], 6, 3)),
        "covariances 1e-9 apart": (Q, Q @ with_spectrum([1, 1 - 1e-9, 0.5], 6, 3)),
        "covariances 1e-15 apart": (Q, Q @ with_spectrum([1, 1 - 1e-15, 0.5], 6, 3)),
    }


def literal(X, Y):
    return literal_nipals(X.tolist(), Y.tolist(), Random(0))


def working(X, Y):
    return sparse_nipals(ta.as_matrix(X), ta.as_matrix(Y), Random(0))


def exactly_deflated(A, t):
    return A - t * (t.T * A) / mp.norm(t) ** 2


@pytest.mark.parametrize("form", [literal, working])
@pytest.mark.parametrize("name", pls_problems())
def test_each_nipals_weight_reaches_the_largest_covariance(name, form, monkeypatch):
    """The exact matrices are deflated on the code's own weights, so a near tie does no harm."""
    X, Y = pls_problems()[name]
    if form is literal and name == "covariances 1e-9 apart":  # past the limit that it states
        monkeypatch.setattr("textabs_ref.features.nipals.MAX_PASSES", 1000)
        with pytest.raises(ArithmeticError, match="nearly equal"):
            list(form(X, Y))
        return
    components = list(islice(form(X, Y), 7))
    A, B, t = mp.matrix(X.tolist()), mp.matrix(Y.tolist()), mp.ones(len(X), 1)
    size = mp.mnorm(A, "f") * mp.mnorm(B, "f")
    for weight, _, _, covariance in components:
        A, B, xi = exactly_deflated(A, t), exactly_deflated(B, t), mp.matrix(weight)
        largest, t = singular_values(A.T * B)[0], A * xi
        bound = ABOUT * (1e-10 * largest + EPSILON * size)
        assert abs(mp.norm(xi) - 1) <= FEW
        assert largest - mp.norm(B.T * t) <= bound
        assert abs(covariance - largest) <= bound
    left = exactly_deflated(A, t).T * exactly_deflated(B, t)
    assert singular_values(left)[0] <= ABOUT * 1e-13 * size
