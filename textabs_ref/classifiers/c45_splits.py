"""How C4.5 release 8 chooses a test "attribute ≤ threshold" (Quinlan 1996), as in WEKA's J48.

The literal twin is `literal.c45.offer`, which counts every cut afresh. Here only the cuts that can
be best are scored.

For a cut of the n cases at a node, in bits:

    split information    H(side)
    gain                 I(side; class) - log₂(admissible cuts of this attribute) / n
    gain ratio           gain / split information

Each attribute offers its cut of highest gain, if that is positive. Among the offers whose gain is
at least average, the highest gain ratio wins. Scores within `TIE` are equal, as in J48, and then
the lowest cut and the first attribute win.

Say that the best of three cuts of eight cases leaves the class counts (0, 4) and (3, 1). Its gain,
by the definition and then by `choose_split`:

>>> from textabs_ref import as_matrix
>>> from textabs_ref.numerics.information import mutual_information
>>> round(mutual_information([[0, 4], [3, 1]]) / math.log(2) - math.log2(3) / 8, 3)
0.351
>>> X = as_matrix([[0], [0], [1], [1], [2], [3], [3], [4]])
>>> round(choose_split(X, [1, 1, 1, 1, 0, 0, 1, 0], classes=2).gain, 3)
0.351

Read `choose_split` first, and then `Cases.offer`. What stands above them makes that sum cheap.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import chain
from operator import sub
from statistics import fmean
from typing import NamedTuple

from ..numerics.matrix import Matrix
from ..numerics.vectors import Vector, argmax
from .c45_columns import (
    Column,
    Columns,
    Line,
    count_open_cuts,
    open_cut_above,
    open_cut_below,
    sorted_columns,
    sorted_non_zeros,
)

MIN_LEAF = 2
TIE = 1e-6


class Split(NamedTuple):
    attribute: int
    below: float  # the values on either side of the cut
    above: float
    gain: float
    gain_ratio: float


def least_side(cases: int, classes: int) -> int:
    """The cases that each side of an admissible cut needs: n / classes / 10, within 2 to 25.

    >>> least_side(10, 2), least_side(101, 2), least_side(7770, 2)
    (2, 6, 25)
    """
    return min(max(math.ceil(cases / (10 * classes)), MIN_LEAF), 25)


def side_bits(n: int) -> list[float]:
    """n · H(side) for n cases, when 0, 1, ..., n of them go left.

    >>> side_bits(2)
    [0.0, 2.0, 0.0]
    """
    x_log_x = [0.0, *(x * math.log2(x) for x in range(1, n + 1))]
    return [x_log_x[n] - (left + right) for left, right in zip(x_log_x, reversed(x_log_x))]


def first_best(scores: Vector, tie: float) -> int:
    """The position of the first score that is within `tie` of the highest."""
    enough = max(scores) - tie
    return next(i for i, score in enumerate(scores) if score >= enough)


def boundary_cuts(line: Line, minority: Vector, least: int) -> list[int]:
    """The admissible cuts that can have the highest gain, in ascending order.

    While a cut moves past cases of one class, its gain is convex, so the highest is at an end of
    that stretch (Fayyad and Irani 1992). That leaves the first and last admissible cuts, and those
    around the `minority`: the ascending values of the cases outside the node's largest class.
    """
    first, last = open_cut_above(line, line[least]), open_cut_below(line, line[-1 - least])
    if first > last:
        return []
    cuts, passed, end = {first, last}, line[first], line[last]
    for x in minority:
        if passed < x <= end:
            cuts.add(open_cut_below(line, x))
            cuts.add(above := open_cut_above(line, x))
            passed = line[above]
    return sorted(cuts)


class Cases:
    """The cases at a node, ready to score cuts. `y` holds class numbers below `classes`.

    Cases of the largest class are only counted, so the work grows with the number of the others.
    """

    def __init__(self, X: Matrix, y: Sequence[int], classes: int) -> None:
        members: list[list[int]] = [[] for _ in range(classes)]
        for i, c in enumerate(y):
            members[c].append(i)
        largest = members.pop(argmax(list(map(len, members))))
        self.n, self.least = len(y), least_side(len(y), classes)
        self.bits, self.largest_bits = side_bits(len(y)), side_bits(len(largest))
        self.sizes = [len(rows) for rows in members if rows]
        self.class_bits = list(map(side_bits, self.sizes))
        self.non_zeros = [sorted_non_zeros(X[rows]) for rows in members if rows]

    def class_values(self, attribute: int) -> list[list[float]]:
        """An attribute's values in ascending order, for each class but the largest."""
        by_class = []
        for size, non_zeros in zip(self.sizes, self.non_zeros):
            values = non_zeros.get(attribute, [])
            i = bisect_left(values, 0.0)
            by_class.append(values[:i] + [0.0] * (size - len(values)) + values[i:])
        return by_class

    def information(self, line: Line, cuts: list[int], by_class: Sequence[Vector]) -> list[float]:
        """n · I(side; class) = n · H(side) - Σ_c n_c · H(side | c),   for each of the cuts."""
        total, left_of_largest = [self.bits[cut] for cut in cuts], cuts
        for values, bits in zip(by_class, self.class_bits):
            left = [bisect_right(values, line[cut]) for cut in cuts]
            total = [t - bits[count] for t, count in zip(total, left)]
            left_of_largest = list(map(sub, left_of_largest, left))
        return [t - self.largest_bits[count] for t, count in zip(total, left_of_largest)]

    def offer(self, attribute: int, column: Column) -> Split | None:
        """An attribute's best cut, if it has one with a positive gain."""
        n, least, by_class = self.n, self.least, self.class_values(attribute)
        line, open_cuts = column.with_zeros(n)
        cuts = boundary_cuts(line, sorted(chain(*by_class)), least)
        if not cuts:
            return None
        information = self.information(line, cuts, by_class)
        best = first_best(information, n * TIE)
        too_lopsided = count_open_cuts(line[: least + 1]) + count_open_cuts(line[-1 - least :])
        gain = (information[best] - math.log2(open_cuts - too_lopsided)) / n
        if gain < TIE:
            return None
        cut = cuts[best]
        return Split(attribute, line[cut], line[cut + 1], gain, gain / (self.bits[cut] / n))


def choose_split(
    X: Matrix, y: Sequence[int], classes: int, columns: Columns | None = None
) -> Split | None:
    """The split of the cases at a node, or None for a leaf. `columns` saves sorting X.

    One bit is gained, less the cost of choosing among three admissible cuts: 1 - log₂ 3 / 6.

    >>> from textabs_ref import as_matrix
    >>> split = choose_split(as_matrix([[1], [2], [3], [5], [6], [7]]), [0, 0, 0, 1, 1, 1], 2)
    >>> split.below, split.above, round(split.gain, 4)
    (3.0, 5.0, 0.7358)
    """
    if not may_split(y):
        return None
    cases, columns = Cases(X, y, classes), columns or sorted_columns(X)
    offers = [split for j, column in columns.items() if (split := cases.offer(j, column))]
    if not offers:
        return None
    average = fmean(split.gain for split in offers)
    finalists = [split for split in offers if split.gain >= average - 1e-3]
    return finalists[first_best([split.gain_ratio for split in finalists], TIE)]


def may_split(y: Sequence[int]) -> bool:
    """Whether a node has cases enough for two leaves, and more than one class."""
    return len(y) >= 2 * MIN_LEAF and len(set(y)) > 1


def threshold(split: Split, line: Line) -> float:
    """The largest value of the whole training set, `line`, that is not above the cut's midpoint.

    >>> threshold(Split(0, 0.1, 0.7, 1, 1), [-math.inf, 0.1, 0.4, 0.5, 0.7, math.inf])
    0.4
    """
    midpoint = (split.below + split.above) / 2
    return line[min(bisect_right(line, midpoint + TIE), bisect_left(line, split.above)) - 1]
