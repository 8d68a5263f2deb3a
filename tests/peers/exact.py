"""Inputs chosen to lose digits, and the equations at 50 digits of mpmath.

Each reference starts from the very floats that the code is given.
"""

import numpy as np
import pytest
from mpmath import MPContext

from tests.urns import joint

mp = MPContext()
mp.dps = 50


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


def exact_ltc(counts):
    idf = [mp.log(mp.mpf(len(counts)) / sum(map(bool, column))) for column in zip(*counts)]
    rows = [[(1 + mp.log(n)) * w if n else 0 for n, w in zip(row, idf)] for row in counts]
    return [[x / length for x in row] for row, length in zip(rows, map(mp.norm, rows))]


def exact_t(a, b):
    d, n = [mp.mpf(x) - y for x, y in zip(a, b)], len(a)
    mean = mp.fsum(d) / n
    return mean / mp.sqrt(mp.fsum((x - mean) ** 2 for x in d) / (n - 1) / n)


def exact_tail(t, degrees):
    x = degrees / (degrees + mp.mpf(t) ** 2)
    return mp.betainc(mp.mpf(degrees) / 2, 0.5, 0, x, regularized=True)


def exact_cosine(a, b):
    return mp.fdot(a, b) / mp.norm(a) / mp.norm(b)


def exactly_deflated(A, t):
    return A - t * (t.T * A) / mp.norm(t) ** 2


def exact_log_joint(words, topics, prior):
    return mp.log(joint(words, topics, map(mp.mpf, prior)))


def exact_conditional(words, topics, d, i, prior):
    """The joint probability with each topic for that token, normalised."""
    topics, weights = [list(assigned) for assigned in topics], []
    for k in range(prior[0]):
        topics[d][i] = k
        weights.append(mp.exp(exact_log_joint(words, topics, prior)))
    return [p / mp.fsum(weights) for p in weights]


def exact_softmax_fit(X, y, ridge):
    """Class 1's w and b, which are minus class 0's, and the objective. By Newton's method."""
    A, m = mp.matrix(X.tolist()), X.shape[1]
    unit = [mp.mpf(max(spread, ridge**0.5)) for spread in np.ptp(X, axis=0)]
    Z = mp.matrix([[*((A[i, j] - A[0, j]) / unit[j] for j in range(m)), 1] for i in range(len(y))])
    R, v = mp.diag([*(ridge / u**2 for u in unit), 0]), mp.zeros(m + 1, 1)
    for _ in range(12):
        p = (Z * v).apply(mp.sigmoid)
        hessian = Z.T * mp.diag([x * (1 - x) for x in p]) * Z + R
        v -= (step := mp.lu_solve(hessian, Z.T * (p - mp.matrix(y)) + R * v))
    assert mp.norm(step) < 1e-40
    loss = -mp.fsum(mp.log(x if c else 1 - x) for x, c in zip(p, y))
    w = mp.matrix([v[j] / unit[j] / 2 for j in range(m)])
    return w, v[m] / 2 - mp.fdot(A[0, :], w), loss + 2 * ridge * mp.norm(w) ** 2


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
        "X and Y near 1e150": (X * 1e150, Y * 1e150),
        "X and Y near 1e-150": (X * 1e-150, Y * 1e-150),
        "entries from 1e-150 to 1e150": (wild(rng, (12, 6)), Y),
        "graded columns": (X * np.logspace(0, -10, 6), Y),
        "steeply graded columns": (X * np.logspace(0, -30, 6), Y),
        "graded values": (with_spectrum(np.logspace(0, -10, 6), 12, 6), Y),
        "counts near 1e9": (near_a_billion(rng, (12, 6)).astype(float), np.eye(3)[[0, 1, 2] * 4]),
        "X and Y both far from the origin": (X + 1e9, Y + 1e9),
        "covariances 1e-2 apart": (Q, Q @ with_spectrum([1, 1 - 1e-2, 0.5], 6, 3)),
        "covariances 1e-9 apart": (Q, Q @ with_spectrum([1, 1 - 1e-9, 0.5], 6, 3)),
        "covariances 1e-15 apart": (Q, Q @ with_spectrum([1, 1 - 1e-15, 0.5], 6, 3)),
    }


def softmax_problems():
    """(X, y, ridge)"""
    y = [0, 1] * 6
    X = np.random.default_rng(0).normal(size=(12, 3)) + np.c_[y] / 2
    return {
        "X near 1e150": (X * 1e150, y, 1e150),
        "X near 1e75": (X * 1e75, y, 1e150),
        "X near 1e-150": (X * 1e-150, y, 1e-300),
        "graded columns": (X * [1e3, 1, 1e-150], y, 1),
        "nearly equal columns": (X[:, [0, 0, 1]] + 1e-9 * X, y, 1e-6),
        "counts near 1e9": (np.round(3 * X) + 1e9, y, 1),
        "counts near 1e12": (np.round(3 * X) + 1e12, y, 1),
    }


def svm_problem(scale, offset, C, soft):
    """(X, y, C, w, b). The first two points fix w and b, and the next two lie outside the margin.

    A soft margin adds the midpoint with both labels, whose two pulls on w cancel.
    """
    X = np.array([[0, 1], [4, 3], [-2, 0], [5, 7]] + [[2, 2]] * 2 * soft) * scale + offset
    low, high = (mp.matrix(x.tolist()) for x in X[:2])
    w = 2 * (high - low) / mp.norm(high - low) ** 2
    return X, [-1, 1] * (len(X) // 2), C, w, -mp.fdot(w, high + low) / 2


SVM_PROBLEMS = {
    "X near 1e150": svm_problem(1e150, 0, C=1e-300, soft=True),
    "X near 1e-75": svm_problem(1e-75, 0, C=1e150, soft=True),
    "counts near 1e9": svm_problem(1, 1e9, C=0.25, soft=True),
    "a hard margin, 1e9 wide": svm_problem(1e9, 0, C=1, soft=False),
    "a hard margin, 1e150 wide": svm_problem(1e150, 0, C=1, soft=False),
    "a hard margin, by a large C": svm_problem(1, 0, C=1e15, soft=False),
}


def neighbour_problems():
    """(X, query)"""
    rng = np.random.default_rng(0)
    X, query = rng.random((9, 6)), rng.random(6)
    problems = {
        "rows from 1e-150 to 1e150": (X * np.logspace(-150, 150, 9)[:, None], query * 1e150),
        "entries from 1e-150 to 1e150": (wild(rng, (9, 6)), wild(rng, 6)),
        "counts near 1e9": (near_a_billion(rng, (9, 6)), near_a_billion(rng, 6)),
        "cosines 1e-10 apart": (1 + 3e-5 * X, 1 + 3e-5 * query),
        "cosines that cancel": ([[1, 1e-20, -1], [-1, 0, 0], [0, -1, 0]], [1, 1, 1]),
        "cosines that nearly underflow": ([[1e-150, 1e150, 0]] * 3, [1e-23, 0, 1]),
    }
    return {name: (np.array(X).tolist(), list(map(float, q))) for name, (X, q) in problems.items()}


NEIGHBOURS = neighbour_problems()
