"""The products of rows with each other, X Xᵀ, to nine digits."""

from array import array
from collections.abc import Sequence
from operator import mul

from .digits import packed, unpacked
from .matrix import Matrix
from .vectors import unit

ONE = 2**31  # unit rows are rounded to whole numbers at this scale
ZERO = 2**63  # added to a product of two such rows, it gives a 64-bit digit
BLOCK = 128  # rows in one long integer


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


class Gram:
    """Some of X's rows. Their cosines are found once, and serve each `of`.

    >>> from textabs_ref import as_matrix
    >>> gram = Gram(as_matrix([[0, 2, 0], [1, 1, 1], [3, -4, 0]]), [0, 1, 2])
    >>> [[round(x, 6) for x in row] for row in gram.of([0, 2])]
    [[4.0, -8.0], [-8.0, 25.0]]
    """

    def __init__(self, X: Matrix, rows: Sequence[int]) -> None:
        self.known = {i: (place, X.rows[i].length) for place, i in enumerate(rows)}
        self.cosines = earlier_cosines(X[rows])

    def of(self, rows: Sequence[int]) -> list[list[float]]:
        """xᵢ·xⱼ for each two of these rows."""
        cosines, chosen = self.cosines, [self.known[i] for i in rows]
        return [
            [a * b * (cosines[i][j] if j < i else cosines[j][i]) for j, b in chosen]
            for i, a in chosen
        ]
