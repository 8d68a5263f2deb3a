"""Latent semantic indexing, the baseline of Zeng et al.

The literal twin is `literal.zeng.lsi`. Here X stays sparse, and only k vectors are found.

With X = U Σ Vᵀ, a document x becomes x V: its coordinates along the k directions that keep the
most of X. Nothing is centred or rescaled, and the labels play no part. The decomposition itself
is in `numerics.svd`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from ..base.checks import available, whole_number
from ..base.estimator import seeded
from ..base.transformer import Reducer, heaviest_words
from ..numerics.matrix import Matrix
from ..numerics.svd import sparse_svd


@dataclass(eq=False, repr=False)
class LSI(Reducer):
    """The k leading right singular vectors (`components_`) and their `singular_values_`.

    `random_state` seeds the solver's start. It matters only where a singular value is repeated.

    >>> lsi = LSI(1).fit([[3, 4], [6, 8]])
    >>> [round(x, 9) for x in lsi.components_[0]], round(lsi.singular_values_[0] ** 2, 9)
    ([0.6, 0.8], 125.0)
    """

    k: int
    random_state: int = 0

    part = "LSI"

    def fit(self, X: Any, y: Any = None) -> Self:
        k = whole_number("k", self.k)
        X = self._training_matrix(X)
        pairs = sparse_svd(X, k, seeded(self.random_state))
        available("k", k, len(pairs), "that is the rank of X")
        self.singular_values_ = [pair.value for pair in pairs]
        self.components_ = [pair.vector for pair in pairs]
        return self

    def smaller(self, k: int) -> Self:
        """What a fit with a smaller k would give, without fitting again."""
        return self._shrunk("k", k, "components_", "singular_values_")

    def _features(self, X: Matrix) -> Matrix:
        """X V"""
        return Matrix.from_columns([X.dot(v) for v in self.components_], len(X))

    def _leading(self, names: Sequence[str]) -> list[list[str]]:
        return [heaviest_words(component, names) for component in self.components_]
