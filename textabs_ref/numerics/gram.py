"""A few wide rows, written in a basis of the space that they span."""

import math
from array import array
from collections.abc import Sequence
from operator import mul

from .digits import packed, unpacked
from .matrix import Matrix
from .row import Row
from .vectors import dot, unit

ONE = 2**31  # unit rows are rounded to whole numbers at this scale
ZERO = 2**63  # added to a product of two such rows, it gives a 64-bit digit
BLOCK = 128  # rows in one long integer
FLAT = 1e-12  # a row with less of its square outside the earlier ones adds no axis


def earlier_cosines(X: Matrix) -> list[array[float]]:
    """Each row's cosines with the rows up to its own, to about 10⁻⁹, a block of `digits` at a time.

    >>> from textabs_ref import as_matrix
    >>> [[round(x, 6) for x in own] for own in earlier_cosines(as_matrix([[0, 2], [3, -4]]))]
    [[1.0], [-0.8, 1.0]]
    """
    whole = [[round(ONE * x) for x in unit(row.values)] for row in X]
    zeros, found = packed(array("Q", [ZERO] * BLOCK)), [array("d") for _ in X]
    for first in range(0, len(X), BLOCK):
        columns = [0] * X.width
        for place, i in enumerate(range(first, len(X))):
            if place < BLOCK:
                for j, x in zip(X.rows[i].columns, whole[i]):
                    columns[j] += x << 64 * place
            total = sum(map(mul, whole[i], map(columns.__getitem__, X.rows[i].columns)), zeros)
            digits = unpacked(total, "Q", BLOCK)[: place + 1]
            found[i].extend([(digit - ZERO) / ONE**2 for digit in digits])
    return found


class Spans:
    """Some of X's rows, less any common offset. Their cosines are found once, and serve each `of`.

    >>> from textabs_ref import as_matrix
    >>> spans = Spans(as_matrix([[0, 2, 0], [1, 1, 1], [3, -4, 0]]), [0, 1, 2])
    >>> [[round(x, 6) for x in row] for row in spans.of([0, 2]).tolist()]
    [[2.0, 0.0], [-4.0, 3.0]]
    """

    def __init__(self, X: Matrix, rows: Sequence[int]) -> None:
        self.place = {i: place for place, i in enumerate(rows)}
        self.X, _ = X[rows].near_origin()
        self.cosines = earlier_cosines(self.X)

    def of(self, rows: Sequence[int]) -> Matrix:
        """N ascending rows in N columns, with their own lengths and their cosines to about 10⁻⁶.

        This is Cholesky's factor of X Xᵀ. A row's last entry is what the earlier rows leave of it.
        """
        places = [self.place[i] for i in rows]
        factor: list[tuple[list[float], float]] = []
        found = []
        for i in places:
            cosines, own = self.cosines[i], list[float]()
            for earlier, (along, last) in zip(places, factor):
                own.append(last and (cosines[earlier] - dot(own, along)) / last)
            rest = cosines[i] - dot(own, own)
            factor.append((own, last := math.sqrt(rest) if rest > FLAT else 0.0))
            length = self.X.rows[i].length
            found.append(Row.from_dense([length * x for x in (*own, last)]))
        return Matrix(found, len(rows))
