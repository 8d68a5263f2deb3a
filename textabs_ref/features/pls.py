"""Partial least squares semantic indexing (Zeng et al., section 2.3): features that see the labels.

The literal twin is `literal.zeng.plssi`. Here X is never centred in memory, so it stays sparse.

The paper's Eq. 5, whose shapes do not conform as printed, is read as T = X Ξ, where the columns of
Ξ are the weights ξ from `nipals`. Three steps that it does not state are needed for its results:

- X and Y are centred;
- Y's columns, but not X's, are scaled to unit variance, so a rare class counts like a common one;
- each projected document is given unit length. That is `UnitLength`, which the caller appends.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from ..base.checks import available, one_of, whole_number
from ..base.estimator import seeded
from ..base.labels import Label, indicators
from ..base.transformer import Reducer, heaviest_words
from ..numerics.matrix import Matrix
from ..numerics.vectors import Vector, combine, dot
from .nipals import sparse_nipals


def unit_variance(Y: Matrix) -> Matrix:
    """Each column divided by its standard deviation. A constant column becomes zero."""
    return Y.scale_columns([1 / sd if sd else 0.0 for sd in Y.column_deviations()])


def rotations(weights: Sequence[Vector], loadings: Sequence[Vector]) -> list[list[float]]:
    """The columns of R = Ξ (PᵀΞ)⁻¹, for which X R gives the scores t of the deflated matrices.

    A weight applies to the deflated X, which is X - Σ tⱼ pⱼᵀ. So rₖ = ξₖ - Σ (pⱼ·ξₖ) rⱼ over j < k.
    """
    columns: list[list[float]] = []
    for k, xi in enumerate(weights):
        columns.append(combine(xi, [-dot(p, xi) for p in loadings[:k]], columns))
    return columns


def project(X: Matrix, directions: Sequence[Vector], mean: Vector) -> Matrix:
    """Eq. 5:   T = (X - mean) Ξ.   The mean is projected by itself, so X stays sparse."""
    offsets = [dot(mean, direction) for direction in directions]
    columns = [[t - offset for t in X.dot(xi)] for xi, offset in zip(directions, offsets)]
    return Matrix.from_columns(columns, len(X))


@dataclass(eq=False, repr=False)
class PLS(Reducer):
    """The k directions over the terms that covary most with the labels.

    `projection="weights"` is the paper's Eq. 5. "rotations" gives the uncorrelated scores of the
    deflated matrices, as scikit-learn's `transform` does; the two share only their first column.
    `random_state` seeds the solver's start, and matters only where two covariances are equal.

    After `fit`, `components_` holds the weights, `loadings_` the loadings, `directions_` what
    `transform` projects on, and `covariances_` the maxima of Eq. 3. Components nest: the first j
    of k are those of `PLS(j)`.

    >>> pls = PLS(1).fit([[1, 0], [0, 1], [1, 1]], ["a", "b", "a"])
    >>> [round(x, 5) for x in pls.components_[0]]
    [0.89443, -0.44721]
    """

    k: int
    projection: str = "weights"
    scale_y: bool = True
    random_state: int = 0

    part = "PLS"

    def fit(self, X: Any, y: Any) -> Self:
        k = whole_number("k", self.k)
        one_of("projection", self.projection, "weights", "rotations")
        X, y = self._training_data(X, y)
        if len(set(y)) < 2:
            raise ValueError("y has one class only, so nothing in X can covary with it")
        X, Y = self._blocks(X, y)

        self.mean_ = X.column_means()
        self.components_: list[list[float]] = []
        self.loadings_: list[list[float]] = []
        self.covariances_: list[float] = []
        for _, component in zip(range(k), sparse_nipals(X, Y, seeded(self.random_state))):
            self.components_.append(component.weight)
            self.loadings_.append(component.loading)
            self.covariances_.append(component.covariance)
        available("k", k, len(self.components_), "the rank is used up, and no covariance is left")

        self.directions_ = self.components_
        if self.projection == "rotations":
            self.directions_ = rotations(self.components_, self.loadings_)
        return self

    def _blocks(self, X: Matrix, y: Sequence[Label]) -> tuple[Matrix, Matrix]:
        return X, unit_variance(indicators(y)) if self.scale_y else indicators(y)

    def smaller(self, k: int) -> Self:
        """What a fit with a smaller k would give, without fitting again."""
        return self._shrunk("k", k, "components_", "loadings_", "covariances_", "directions_")

    def _features(self, X: Matrix) -> Matrix:
        return project(X, self.directions_, self.mean_)

    def _leading(self, names: Sequence[str]) -> list[list[str]]:
        return [heaviest_words(component, names) for component in self.components_]
