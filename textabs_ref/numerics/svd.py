"""The singular value decomposition X = U Σ Vᵀ.

The literal twin is `literal.zeng.svd`, which finds every value of a dense X by Jacobi's rotations.
Here X is sparse, and only the largest are found.

The result is pairs (σ, v) in descending order of σ, without those that have σ = 0. The left vector
is u = X v / σ. In each v the largest entry in size is positive. Where a σ is repeated, its vectors
are some orthonormal basis of their subspace.

`sparse_svd` uses XᵀX v = σ² v and hands that eigenproblem to Lanczos, which needs only products
with X and Xᵀ. Squaring costs digits: ‖Xᵀu - σv‖ is at most about 10⁻¹⁰ σ + 4ε σ₁² / σ, and values
below 10⁻⁷ σ₁ count as zero.
"""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from .lanczos import ZERO, top_eigenpairs
from .matrix import Matrix
from .vectors import Vector, norm, oriented, orthogonalised, unit


class SingularPair(NamedTuple):
    value: float
    vector: list[float]


def sparse_svd(X: Matrix, k: int, rng: Random) -> list[SingularPair]:
    """The k largest singular values of a sparse matrix, with their right vectors."""
    wide = X.width > len(X)  # then X Xᵀ is the smaller problem, and its vectors are the u's
    inner, outer = (X.T, X) if wide else (X, X.T)
    scale = X.norm() or 1.0

    def gram(v: Vector) -> list[float]:
        return [x / scale for x in outer.dot([x / scale for x in inner.dot(v)])]

    pairs = top_eigenpairs(gram, inner.width, k, rng)
    if wide:
        return from_left_vectors(X, [u for _, u in pairs])
    if any(value < pairs[0].value / 1000 for value, _ in pairs):
        return from_left_vectors(X, [unit(X.dot(v)) for _, v in pairs])
    return [SingularPair(math.sqrt(value) * scale, oriented(v)) for value, v in pairs]


def from_left_vectors(X: Matrix, left: Sequence[Vector]) -> list[SingularPair]:
    """σ v = Xᵀu for each u, from the largest σ down.

    Each is cleared of the earlier v's. A trace of them would swamp a σ that is far below theirs.
    """
    pairs: list[SingularPair] = []
    for u in left:
        image = orthogonalised(X.T.dot(u), [pair.vector for pair in pairs])
        pairs.append(SingularPair(norm(image), oriented(unit(image))))
    pairs.sort(key=lambda pair: pair.value, reverse=True)
    return [pair for pair in pairs if pair.value > math.sqrt(ZERO) * pairs[0].value]
