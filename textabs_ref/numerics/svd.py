"""The singular value decomposition X = U Σ Vᵀ, in a literal form and a working form.

Both return pairs (σ, v) in descending order of σ, and leave out those with σ = 0. The left vector
is u = X v / σ. In each v the largest entry in size is positive. Where a σ is repeated, its vectors
are some orthonormal basis of their subspace.

`literal_svd` is one-sided Jacobi. The columns of X V = U Σ are orthogonal, so rotate pairs of X's
columns until they are: their lengths are then the σ's, and the rotations multiply to V.

`sparse_svd` uses XᵀX v = σ² v and hands that eigenproblem to Lanczos, which needs only products
with X and Xᵀ. Squaring costs digits: ‖Xᵀu - σv‖ is at most about 10⁻¹⁰ σ + 4ε σ₁² / σ, and values
below 10⁻⁷ σ₁ count as zero.
"""

import math
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from .lanczos import ZERO, top_eigenpairs
from .matrix import Matrix
from .vectors import EPSILON, Vector, dot, identity, norm, oriented, orthogonalised, unit


class SingularPair(NamedTuple):
    value: float
    vector: list[float]


def literal_svd(X: Sequence[Vector]) -> list[SingularPair]:
    """Every singular value of a dense matrix that is not lost in rounding, with its right vector.

    >>> [(value, vector) for value, vector in literal_svd([[3, 0], [0, -4]])]
    [(4.0, [0.0, 1.0]), (3.0, [1.0, 0.0])]
    """
    columns = [list(column) for column in zip(*X)]
    V = identity(len(columns))
    tolerance = EPSILON * max(len(X), len(columns), 4)
    negligible = EPSILON * norm([norm(column) for column in columns])
    rotated = True
    while rotated:
        rotated = False
        for i, j in combinations(range(len(columns)), 2):
            a, b = columns[i], columns[j]
            if min(norm(a), norm(b)) > negligible and abs(dot(unit(a), unit(b))) > tolerance:
                angle = orthogonalising_angle(a, b)
                columns[i], columns[j] = rotate(a, b, angle)
                V[i], V[j] = rotate(V[i], V[j], angle)
                rotated = True
    pairs = [SingularPair(norm(column), oriented(v)) for column, v in zip(columns, V)]
    return _descending(pairs, tolerance)


def orthogonalising_angle(a: Vector, b: Vector) -> float:
    """The least θ at which `rotate` makes a and b orthogonal: tan 2θ = 2 a·b / (‖a‖² - ‖b‖²)."""
    ratio, cosine = norm(a) / norm(b), dot(unit(a), unit(b))  # nothing is squared, lest it overflow
    return math.atan(2 * cosine / (ratio - 1 / ratio)) / 2 if ratio != 1 else math.pi / 4


def rotate(a: Vector, b: Vector, angle: float) -> tuple[list[float], list[float]]:
    c, s = math.cos(angle), math.sin(angle)
    return [c * x + s * y for x, y in zip(a, b)], [c * y - s * x for x, y in zip(a, b)]


def sparse_svd(
    X: Matrix, k: int, rng: Random, on_converged: Callable[[int], None] = lambda count: None
) -> list[SingularPair]:
    """The k largest singular values of a sparse matrix, with their right vectors."""
    wide = X.width > len(X)  # then X Xᵀ is the smaller problem, and its vectors are the u's
    inner, outer = (X.T, X) if wide else (X, X.T)
    scale = X.norm() or 1.0

    def gram(v: Vector) -> list[float]:
        return [x / scale for x in outer.dot([x / scale for x in inner.dot(v)])]

    pairs = top_eigenpairs(gram, inner.width, k, rng, on_converged)
    if wide:
        return from_left_vectors(X, [u for _, u in pairs])
    if any(value < pairs[0].value / 1000 for value, _ in pairs):
        return from_left_vectors(X, [unit(X.dot(v)) for _, v in pairs])
    return [SingularPair(math.sqrt(value) * scale, oriented(v)) for value, v in pairs]


def from_left_vectors(X: Matrix, left: Sequence[Vector]) -> list[SingularPair]:
    """v ∝ Xᵀu and σ = ‖X v‖ for each u, from the largest σ down.

    Each v is cleared of the earlier ones. A trace of them would swamp a σ that is far below theirs.
    """
    vectors: list[Vector] = []
    for u in left:
        vectors.append(unit(orthogonalised(X.T.dot(u), vectors)))
    pairs = [SingularPair(norm(X.dot(v)), oriented(v)) for v in vectors]
    return _descending(pairs, math.sqrt(ZERO))


def _descending(pairs: list[SingularPair], smallest_ratio: float) -> list[SingularPair]:
    pairs = sorted(pairs, key=lambda pair: pair.value, reverse=True)
    return [pair for pair in pairs if pair.value > smallest_ratio * pairs[0].value]
