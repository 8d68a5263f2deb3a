"""Counts to weights: SMART's ltc, as in Zeng et al., section 3.1.

The literal twin is `literal.zeng.ltc`. Here the rows are sparse, and the counts are checked.

    l   a logarithmic term frequency     1 + ln n(i, j)
    t   an inverse document frequency    ln(N / df(j))
    c   cosine normalisation             each row gets length 1

The paper's formula stops after "t"; the name, and its results, include "c". N and df are those
of the training documents.
"""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from ..base.checks import counts
from ..base.transformer import Transformer
from ..numerics.matrix import Matrix
from ..numerics.row import Row
from ..numerics.vectors import Vector, unit


def inverse_document_frequencies(X: Matrix) -> list[float]:
    """ln(N / df) for each column; 0 for a term that no document has."""
    df = Counter(chain.from_iterable(row.columns for row in X))
    return [math.log(len(X) / df[j]) if df[j] else 0.0 for j in range(X.width)]


def ltc(row: Row, idf: Vector) -> Row:
    """x(i, j) = (1 + ln n(i, j)) · ln(N / df(j)), and then unit length."""
    return Row(row.columns, unit([(1 + math.log(n)) * idf[j] for j, n in row.items()]))


@dataclass(eq=False, repr=False)
class Ltc(Transformer):
    """ltc weights of counts. `idf_` has one entry for each column.

    The last term below is in every document, so it weighs nothing:

    >>> weights = Ltc().fit_transform([[2, 1, 1], [0, 1, 1], [0, 0, 1]])
    >>> [round(x, 5) for x in weights.tolist()[0]]
    [0.97706, 0.21298, 0.0]
    """

    takes = "counts"

    def fit(self, X: Any, y: Any = None) -> Self:
        self.idf_ = inverse_document_frequencies(_frequencies(self._training_matrix(X)))
        return self

    def _features(self, X: Matrix) -> Matrix:
        return Matrix((ltc(row, self.idf_) for row in _frequencies(X)), X.width)


def _frequencies(X: Matrix) -> Matrix:
    """X, if 1 + ln n is positive for all its entries n."""
    for i, row in enumerate(counts(X)):
        if (lowest := min(row.values, default=1)) < 1:
            raise ValueError(f"X must hold counts, but row {i} has one below 1: {lowest:g}")
    return X


@dataclass(eq=False, repr=False)
class Counts(Transformer):
    """No weighting: the step that leaves its input as it is."""

    def fit(self, X: Any, y: Any = None) -> Self:
        self._training_matrix(X)
        return self

    def _features(self, X: Matrix) -> Matrix:
        return X


@dataclass(eq=False, repr=False)
class UnitLength(Counts):
    """Each row divided by its length. A zero row stays zero.

    >>> UnitLength().fit_transform([[3, 4], [0, 0]]).tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """

    def _features(self, X: Matrix) -> Matrix:
        return Matrix((Row(row.columns, unit(row.values)) for row in X), X.width)
