"""One query's dot products with many rows at once, roughly, by long arithmetic.

A column of whole numbers is read as one long integer, with a digit for each row. Adding multiples
of such integers adds digit by digit, as 2 · 120 + 3 · 201 = 843 does in base ten. So Σ qⱼ · columnⱼ
has every row's dot product with q in its digits, provided that each fits. The loop over the rows is
then Python's own, in C.

The entries are rounded, so this only rules rows out or gives a solver its start, never a result.
"""

import math
import sys
from array import array
from collections.abc import Sequence

from .vectors import Vector, norm


def packed(digits: array[int]) -> int:
    """The integer that has these digits, in the base that fills one of the array's items."""
    return int.from_bytes(digits, sys.byteorder)


def unpacked(number: int, kind: str, length: int) -> array[int]:
    """The digits again, in an array of this kind.

    >>> unpacked(2 * packed(array("H", [1, 2, 0])) + 3 * packed(array("H", [2, 0, 1])), "H", 3)
    array('H', [8, 4, 3])
    """
    return array(kind, number.to_bytes(length * array(kind).itemsize, sys.byteorder))


class Sieve:
    """A changing list of rows that have no negative entry, and a length of at most √2.

    Rows and queries are scaled and rounded up, so no product is underestimated, and each stays
    below 2³¹. Adding 2³¹ less the bar sets a digit's top bit just where the bar is reached.

    >>> sieve = Sieve(2)
    >>> for row in [1, 0], [0.6, 0.8], [0, 1]:
    ...     sieve.append(row)
    >>> list(sieve.may_reach([3, 1], bar=2.5, rows=3))  # the products are 3, 2.6 and 1
    [1, 1, 0]
    """

    SCALE = 2**15

    def __init__(self, width: int) -> None:
        self.columns = [array("I") for _ in range(width)]

    def append(self, row: Vector) -> None:
        for column, x in zip(self.columns, row):
            column.append(math.ceil(self.SCALE * x))

    def remove(self, i: int) -> None:
        for column in self.columns:
            del column[i]

    def may_reach(self, query: Vector, bar: float, rows: int) -> Sequence[int]:
        """For each of the first rows: 0 if its product is surely below the bar, and otherwise 1.

        The query has no negative entry, and the bar is at most its length.
        """
        length = norm(query)
        if not (bar > 0 and length < math.inf):
            return [1] * rows
        ones = packed(array("I", [1]) * rows)
        total = ones * (2**31 + 1 - math.floor(self.SCALE**2 * bar / length))
        for x, column in zip(query, self.columns):
            if x:
                total += math.ceil(self.SCALE * x / length) * packed(column[:rows])
        return unpacked(total >> 31 & ones, "I", rows)
