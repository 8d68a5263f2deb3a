"""The k rows of a matrix that have the largest cosine with a query, found exactly.

The literal twin is `literal.knn.neighbours`, which works out every cosine.

A search estimates the cosine of every row at once, with a known bound on the error. It then
computes the true cosines, most promising first, until no other row can be among the k best.
The estimates decide only how long that takes.

Cosines within `TIE` of each other are equal, and all that equal the k-th are kept, so the order of
the rows never matters. A row whose cosine is 0 or less is no neighbour; a zero row's is always 0.
"""

import heapq
import math
from array import array
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .digits import packed, unpacked
from .matrix import Matrix
from .row import Row
from .vectors import Vector, unit

TIE = 1e-12

Neighbours = dict[int, float]  # the cosine of each neighbouring row


class Estimates(NamedTuple):
    """Row i's cosine is within `error` of (scores[i] - zero) / one."""

    scores: Sequence[float]
    zero: float
    one: float
    error: float


class InvertedIndex:
    """For sparse unit rows: visit only the rows that share a column with the query."""

    def __init__(self, X: Matrix) -> None:
        self.columns = X.T

    def estimates(self, query: Vector) -> Estimates:
        scores = [0.0] * self.columns.width
        for column, x in zip(self.columns, query):
            if x:
                column.add_to(scores, x)
        return Estimates(scores, zero=0.0, one=1.0, error=TIE)


class PackedColumns:
    """For dense unit rows: round to whole numbers, and take all their products in `digits`.

    No rounded vector is longer than 181, so each product lies within ±181² < 2¹⁵, and adding 2¹⁵
    makes it a 16-bit digit.

    If rounding moves the unit vectors q and x by a and b, it moves q·x by at most a + b + ab.
    """

    ZERO = 2**15

    def __init__(self, X: Matrix) -> None:
        # Rounding adds at most ½ to the size of an entry, and never more than doubles it.
        self.scale = max(181 - math.sqrt(X.width) / 2, 181 / 2)
        self.height, self.worst_move = len(X), 0.0
        digits = array("H")
        for row in X:
            whole, move = self.rounded(row.tolist(X.width))
            digits.extend([x + self.ZERO for x in whole])
            self.worst_move = max(self.worst_move, move)
        self.zeros = packed(array("H", [self.ZERO]) * len(X))
        self.columns = [packed(digits[j :: X.width]) - self.zeros for j in range(X.width)]

    def rounded(self, vector: Vector) -> tuple[list[int], float]:
        """The whole numbers nearest to scale · vector, and how far that moves the vector."""
        scaled = [self.scale * x for x in vector]
        whole = list(map(round, scaled))
        return whole, math.dist(scaled, whole) / self.scale

    def estimates(self, query: Vector) -> Estimates:
        whole, a = self.rounded(query)
        sums: dict[int, int] = defaultdict(int)  # columns with equal factors are multiplied once
        for factor, column in zip(whole, self.columns):
            if factor:
                sums[factor] += column
        total = sum((factor * column for factor, column in sums.items()), self.zeros)
        digits = unpacked(total, "H", self.height)
        b = self.worst_move
        return Estimates(digits.tolist(), self.ZERO, self.scale**2, a + b + a * b + TIE)


class CosineSearch:
    """The rows of X, ready to be searched.

    >>> from textabs_ref import as_matrix
    >>> search = CosineSearch(as_matrix([[3, 4], [1, 0], [6, 8], [0, 0], [0, -1]]))
    >>> search.nearest(Row.from_dense([0, 2]), k=1)
    {0: 0.8, 2: 0.8}
    """

    def __init__(self, X: Matrix) -> None:
        self.units = Matrix((Row(row.columns, unit(row.values)) for row in X), X.width)
        is_sparse = X.filled < 0.15 * len(X) * X.width
        self.index = InvertedIndex(self.units) if is_sparse else PackedColumns(self.units)

    def nearest(self, row: Row, k: int) -> Neighbours:
        if not row.values:
            return {}
        query = Row(row.columns, unit(row.values)).tolist(self.units.width)
        scores, zero, one, error = self.index.estimates(query)
        lowest = heapq.nlargest(k, scores)[-1] - (2 * error + TIE) * one
        hopeful = [i for i, score in enumerate(scores) if score >= lowest]

        cosines = {}
        # A heap of the k largest cosines so far. It starts just too high for 0 to tie with it.
        best = [3 * TIE] * min(k, len(scores))
        for i in sorted(hopeful, key=scores.__getitem__, reverse=True):
            if (scores[i] - zero) / one + error < best[0] - TIE:
                break
            cosines[i] = self.units.rows[i].dot(query)
            heapq.heappushpop(best, cosines[i])
        return {i: cosine for i, cosine in cosines.items() if cosine >= best[0] - TIE}

    def nearest_others(self, i: int, k: int) -> Neighbours:
        """Row i's neighbours among the other rows. No row is nearer to it than it is itself."""
        neighbours = self.nearest(self.units.rows[i], k + 1)
        return {other: cosine for other, cosine in neighbours.items() if other != i}
