"""Zeng, Wang and Nie, "Text Classification Based on Partial Least Square Analysis".

Both LSI and the paper's PLSSI replace a document's M terms by its coordinates along K directions.
LSI takes the directions in which the documents vary most. PLSSI takes those in which they vary
most *with their categories*, and so keeps sight of the rare ones. The file follows the paper.

    X       N documents by M terms: their ltc weights
    Y       N documents by L categories: 1 where the one is in the other, and otherwise 0
    ξ, ω    `xi` and `omega`: unit vectors over the terms, and over the categories
    t, u    the latent variables: a number for each document, along ξ and along ω
    Ξ       `Xi`: the K vectors ξ, one in each row; the paper has them in columns

Three steps here are not in the paper. X and Y are centred; Y's columns are scaled to one variance;
and each projected document is given unit length. Of the readings that were tried, this one gives
the paper's figures.
"""

from collections import Counter, namedtuple
from collections.abc import Iterator
from itertools import combinations, islice, pairwise
from math import atan2, cos, dist, log, sin
from random import Random
from statistics import fmean, stdev

from .evaluation import Classifier, micro_and_macro_f1
from .vectors import Table, Vector, add_scaled, dot, last, norm, ratio, times, transposed, unit
from .words import Analyser, count_table, vocabulary

EPSILON = 2.0**-52  # the rounding error of a float, as a share of its size
USED_UP = 1e-13  # a covariance below USED_UP · ‖X‖ ‖Y‖ is rounding error
MAX_PASSES = 1_000_000


# The matrix X (section 2; the formula is in section 3.1)


def idf(N: int, df: int) -> float:
    """log(N / n(X_.j)), for a term that is in df of the N training documents; 0 if it is in none.

    >>> idf(10, 10), idf(10, 5) == log(2)
    (0.0, True)
    """
    return log(N / df) if df else 0.0


def ltc(counts: Vector, idfs: Vector) -> list[float]:
    """x_ij = (1 + log n(X_i, X_.j)) · log(N / n(X_.j)),   for the terms that document i has.

    Those are the "l" and the "t". The "c", which the paper's formula omits, then gives the row unit
    length. A count of e weighs 1 + log e = 2, so here the row is (3, 4, 0) before that:

    >>> from math import e
    >>> ltc([1, e, 0], idfs=[3, 2, 9])
    [0.6, 0.8, 0.0]
    """
    return unit([(1 + log(n)) * idf_j if n else 0.0 for n, idf_j in zip(counts, idfs)])


def centred(A: Table, training: Table) -> Table:
    """Each column of A less its mean in training. Only then is a·b ∝ Cov(a, b).

    >>> centred([[5]], training=[[1], [3]])
    [[3.0]]
    """
    means = [fmean(column) for column in transposed(training)]
    return [add_scaled(row, -1, means) for row in A]


def unit_variance(Y: Table) -> Table:
    """Each column over its standard deviation, so that a rare category weighs like a common one.

    >>> unit_variance([[0], [2], [4]])
    [[0.0], [1.0], [2.0]]
    """
    deviations = [stdev(column) for column in transposed(Y)]
    return [list(map(ratio, row, deviations)) for row in Y]


# Section 2.2, "Mathematical formulation"


Pair = namedtuple("Pair", "xi omega t u")  # Figure 1: two latent variables, and their directions


def frobenius(A: Table) -> float:
    """‖A‖: the root of the sum of all the squared entries.

    >>> frobenius([[3, 0], [0, 4]])
    5.0
    """
    return norm([norm(row) for row in A])


def latent_pair(X: Table, Y: Table, xi: Vector) -> Pair:
    """Eq. 1:   t = X ξ          Eq. 2:   u = Y ω,   for the ω that suits t best, ω ∝ Yᵀt

    >>> latent_pair([[1, 5], [-1, -5]], [[2], [-2]], xi=[1, 0])
    Pair(xi=[1, 0], omega=[1.0], t=[1.0, -1.0], u=[2.0, -2.0])
    """
    t = times(X, xi)
    omega = unit(times(transposed(Y), t))
    u = times(Y, omega)
    return Pair(xi, omega, t, u)


def covariance(pair: Pair) -> float:
    """Eq. 3:   Cov(t, u) ∝ (X ξ)ᵀ Y ω,   which is to be as large as it can, with ‖ξ‖ = ‖ω‖ = 1

    This file calls that product the covariance. It omits the factor 1 / (N - 1).

    >>> covariance(Pair(xi=[1, 0], omega=[1], t=[1, -1], u=[2, -2]))
    4.0
    """
    return dot(pair.t, pair.u)


def nipals_passes(X: Table, Y: Table, u: Vector) -> Iterator[Pair]:
    """Eq. 4, solved by repeating:   ξ ← unit(Xᵀu),   t ← X ξ,   ω ← unit(Yᵀt),   u ← Y ω

    The equation adds Eq. 3's two constraints to the covariance, with Lagrange multipliers η:

        s = ξᵀXᵀY ω - η₁ (ξᵀξ - 1) - η₂ (ωᵀω - 1)

    The slopes of s vanish where Xᵀu = 2η₁ ξ and Yᵀt = 2η₂ ω. Wold's NIPALS (nonlinear iterative
    partial least squares) makes each true in turn. No pass lowers the covariance, and the caller
    decides when to stop. With one category, the first pass is enough:

    >>> next(nipals_passes([[3, 4], [-3, -4]], [[1], [-1]], u=[1, -1])).xi
    [0.6, 0.8]
    """
    while True:
        pair = latent_pair(X, Y, unit(times(transposed(X), u)))
        yield pair
        u = pair.u


def oriented(v: Vector) -> Vector:
    """v and -v are the same direction. Take the one whose largest entry in size is positive.

    Of entries that agree to nine places, the first decides:

    >>> oriented([0.6, -0.8]), oriented([-0.5, 0.5])
    ([-0.6, 0.8], [0.5, -0.5])
    """
    return v if max(v, key=lambda x: round(abs(x), 9)) > 0 else [0 - x for x in v]  # no -0.0


def best_pair(X: Table, Y: Table, rng: Random) -> Pair:
    """The solution of Eq. 3: run the passes until ω moves by no more than rounding can explain.

    Yᵀt errs by a few ε ‖X‖ ‖Y‖ (8 are allowed), and ω is Yᵀt over its length, the covariance.

    The first u is random. The usual one is a column of Y, but here the first would stick at (1, 0):

    >>> X, Y = [[1, 0], [-1, 0], [0, 3], [0, -3]], [[1, 0], [-1, 0], [0, 1], [0, -1]]
    >>> [round(abs(x), 9) for x in best_pair(X, Y, Random(0)).xi]
    [0.0, 1.0]
    """
    rounding = 8 * EPSILON * frobenius(X) * frobenius(Y)
    passes = nipals_passes(X, Y, times(Y, [rng.gauss() for _ in Y[0]]))
    for before, after in pairwise(islice(passes, MAX_PASSES)):
        if dist(before.omega, after.omega) * covariance(after) <= rounding:
            return latent_pair(X, Y, oriented(after.xi))
    raise ArithmeticError("NIPALS did not converge: the two largest covariances are nearly equal")


def deflated(A: Table, t: Vector) -> Table:
    """A - t pᵀ, where p = Aᵀt / tᵀt: what is left of each column after its regression on t.

    >>> deflated([[2, 1], [-2, 1]], t=[1, -1])
    [[0.0, 1.0], [0.0, 1.0]]
    """
    p = [dot(column, t) / dot(t, t) for column in transposed(A)]
    return [add_scaled(row, -t_i, p) for row, t_i in zip(A, t)]


def nipals(X: Table, Y: Table, rng: Random) -> Iterator[Pair]:
    """(t₁, u₁), (t₂, u₂), ...: take the best pair, deflate on its t, and go on while XᵀY is not 0.

    Centred, XᵀY is (2/3, -1/3) here, so ξ₁ is (2, -1) / √5:

    >>> first = next(nipals([[1, 0], [0, 1], [1, 1]], [[1], [0], [1]], Random(0)))
    >>> [round(x, 5) for x in first.xi]
    [0.89443, -0.44721]
    """
    negligible = USED_UP * frobenius(X) * frobenius(Y)
    X, Y = centred(X, X), centred(Y, Y)
    while frobenius([times(transposed(X), category) for category in transposed(Y)]) > negligible:
        pair = best_pair(X, Y, rng)
        yield pair
        X, Y = deflated(X, pair.t), deflated(Y, pair.t)


# Section 2.3, "PLSSI"


def project(X: Table, Xi: Table) -> Table:
    """Eq. 5:   T = X Ξ = (X ξ₁, ..., X ξ_K).   The paper's Xᵀ has the wrong shape for this.

    `Xi` has a ξ in each row. X is not deflated here, so only T's first column is a t of `nipals`.

    >>> project([[1, 2, 3]], Xi=[[1, 0, 0], [0, 0, 1]])
    [[1.0, 3.0]]
    """
    return [times(Xi, x) for x in X]


def plssi(X: Table, training: Table, Y: Table, K: int) -> Table:
    """The documents X in the K dimensions that PLS finds in the training documents and their Y.

    There are fewer than K if the covariance runs out sooner.
    The second term varies more, but only the first varies with the category:

    >>> plssi([[1, 9]], [[1, 5], [1, -5], [-1, 5], [-1, -5]], [[1], [1], [0], [0]], K=1)
    [[1.0]]
    """
    Xi = [pair.xi for pair in islice(nipals(training, unit_variance(Y), Random(0)), K)]
    return project(centred(X, training), Xi)


# Section 3.2, the rivals: the terms with the best chi-square, and LSI


def chi_square(table: Table) -> float:
    """χ² = N (AD - BC)² / ((A + B)(C + D)(A + C)(B + D))

                              with the term    without it
        in the category             A              B
        outside it                  C              D

    >>> chi_square([[2, 0], [0, 2]]), chi_square([[1, 1], [1, 1]])
    (4.0, 0.0)
    """
    (A, B), (C, D) = table
    N = A + B + C + D
    return ratio(N * (A * D - B * C) ** 2, (A + B) * (C + D) * (A + C) * (B + D))


def term_chi_square(term: Vector, Y: Table) -> float:
    """A term's largest χ² with any one category.

    The paper keeps the best 500 terms, but does not say how the categories' χ² make one score.

    >>> term_chi_square([3, 1, 0, 0], Y=[[1, 1], [1, 0], [0, 1], [0, 0]])
    4.0
    """
    tallies = [Counter(zip(category, [int(x != 0) for x in term])) for category in transposed(Y)]
    return max(chi_square([[n[1, 1], n[1, 0]], [n[0, 1], n[0, 0]]]) for n in tallies)  # A, B; C, D


def turned(a: Vector, b: Vector) -> tuple[Vector, Vector]:
    """Two rows, mixed by the rotation that makes them orthogonal: tan 2θ = 2 a·b / (a·a - b·b).

    Rows of one length turn by 45°, into their sum and their difference over √2:

    >>> [[round(x * 2**0.5, 9) for x in row] for row in turned([2, 1], [1, 2])]
    [[3.0, 3.0], [-1.0, 1.0]]
    """
    theta = atan2(2 * dot(a, b), dot(a, a) - dot(b, b)) / 2
    c, s = cos(theta), sin(theta)
    return [c * x + s * y for x, y in zip(a, b)], [c * y - s * x for x, y in zip(a, b)]


def jacobi_sweeps(X: Table, rounding: float) -> Iterator[Table]:
    """Turn every pair of rows that is not yet orthogonal. Yields the rows before each sweep.

    A turn spoils earlier ones, but by less and less. Two rows count as orthogonal if their cosine
    is within `rounding` of 0, or if one has a negligible length.

    >>> [round(norm(row) ** 2, 9) for row in last(jacobi_sweeps([[2, 1], [1, 2]], 1e-15))]
    [9.0, 1.0]
    """
    rows, negligible, before = list(X), EPSILON * frobenius(X), None
    while rows != before:
        before = rows.copy()
        yield before
        for i, j in combinations(range(len(rows)), 2):
            a, b = rows[i], rows[j]
            if min(norm(a), norm(b)) > negligible and abs(dot(a, b)) > rounding * norm(a) * norm(b):
                rows[i], rows[j] = turned(a, b)


def svd(X: Table) -> list[tuple[float, Vector]]:
    """X = U Σ Vᵀ, as pairs (σ, v): the largest σ first, and none that is 0.

    The turns multiply to Uᵀ, and leave the orthogonal rows of UᵀX = Σ Vᵀ. So each row's length is
    a singular value σ, and its direction is that value's v. X's squares must fit in a float.

    The one turn of `turned`'s example gives σ = 3 along (1, 1) / √2, and σ = 1 along (1, -1) / √2:

    >>> [(round(sigma, 9), [round(x, 3) for x in v]) for sigma, v in svd([[2, 1], [1, 2]])]
    [(3.0, [0.707, 0.707]), (1.0, [0.707, -0.707])]
    """
    rounding = EPSILON * max(len(X), len(X[0]), 4)  # an ε for each term of a sum; never under 4 ε
    rows = sorted(last(jacobi_sweeps(X, rounding)), key=norm, reverse=True)
    return [(norm(r), oriented(unit(r))) for r in rows if norm(r) > rounding * norm(rows[0])]


def lsi(X: Table, training: Table, K: int) -> Table:
    """X V: the documents X along the training documents' K leading v's. Nothing is centred.

    On the documents of `plssi`'s example, it takes the other term:

    >>> [[round(t, 9)] for [t] in lsi([[1, 9]], [[1, 5], [1, -5], [-1, 5], [-1, -5]], K=1)]
    [[9.0]]
    """
    return project(X, [v for _, v in svd(training)[:K]])


# Section 3, "Experiments"


def experiment(
    texts: list[str], Y: Table, N: int, K: int, min_df: int, analyse: Analyser, learn: Classifier
) -> Iterator[tuple[str, float, float]]:
    """A point of Figures 2 and 3: the micro- and macro-F1 of LSI and of PLSSI in K dimensions.

    The first N texts train, and the rest test. Each category has a yes-or-no classifier of its own.
    `learn` is `knn.train`, `c45.train` or `svm.train`, which stands for both SVMlight and SMO. The
    paper has min_df = 3. Its baseline (all the terms, or the best 500 by χ²) is not run here.

    >>> from . import svm, words
    >>> texts, Y = ["oil", "corn"] * 4, [[1, 0], [0, 1]] * 4
    >>> list(experiment(texts, Y, N=6, K=2, min_df=3, analyse=words.terms, learn=svm.train))
    [('LSI', 1.0, 1.0), ('PLSSI', 1.0, 1.0)]
    """
    documents = [analyse(text) for text in texts]
    counts = count_table(documents, vocabulary(documents[:N], min_df))
    idfs = [idf(N, sum(n > 0 for n in term)) for term in transposed(counts[:N])]
    X = [ltc(row, idfs) for row in counts]
    for name, T in ("LSI", lsi(X, X[:N], K)), ("PLSSI", plssi(X, X[:N], Y[:N], K)):
        T = [unit(row) for row in T]
        hypotheses = [learn(T[:N], category) for category in transposed(Y[:N])]
        predicted = [[h(row) for h in hypotheses] for row in T[N:]]
        yield name, *micro_and_macro_f1(Y[N:], predicted)
