"""The sorted values of one attribute among the cases at a node, and the places to cut them.

A sorted `Line` starts with -∞ and ends with +∞. So case number c, counting from 1, is `line[c]`,
and cut c, which has c cases on its left, lies between `line[c]` and `line[c + 1]`. A cut is *open*
if those two differ by more than `GAP`. Cut 0 and cut n always are.
"""

import math
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ..numerics.matrix import Matrix
from ..numerics.row import Row
from ..numerics.vectors import Vector

GAP = 1e-5

Line = Vector


def count_open_cuts(line: Line) -> int:
    return len([a for a, b in pairwise(line) if a + GAP < b])


def cuts_opened(before: float, x: float, after: float) -> int:
    """How many more open cuts there are when x stands between two values."""
    return (before + GAP < x) + (x + GAP < after) - (before + GAP < after)


def open_cut_below(line: Line, x: float) -> int:
    """The last open cut with x, a value in the line, on its right."""
    while line[cut := bisect_left(line, x) - 1] + GAP >= x:
        x = line[cut]
    return cut


def open_cut_above(line: Line, x: float) -> int:
    """The first open cut with x, a value in the line, on its left.

    >>> line = [-math.inf, 1, 2, 2, 2.000001, 3, math.inf]
    >>> open_cut_below(line, 2), open_cut_above(line, 2)
    (1, 4)
    """
    while x + GAP >= line[following := bisect_right(line, x)]:
        x = line[following]
    return following - 1


class Column(NamedTuple):
    """A line with its zeros left out, so that sparse data stay small."""

    line: array[float]
    open_cuts: int

    def with_zeros(self, cases: int) -> Column:
        """The whole line of a node with this many cases."""
        line, zeros = self.line, cases + 2 - len(self.line)
        if not zeros:
            return self
        i = bisect_left(line, 0.0)
        opened = cuts_opened(line[i - 1], 0.0, line[i])
        return Column(line[:i] + array("d", [0.0]) * zeros + line[i:], self.open_cuts + opened)

    def without(self, values: Vector) -> Column:
        """This column less some of its values, which are in ascending order."""
        line, open_cuts = self
        kept, start = array("d"), 0
        for x in values:
            i = bisect_left(line, x, start)
            kept += line[start:i]
            start = i + 1
            open_cuts -= cuts_opened(kept[-1], x, line[start])
        return Column(kept + line[start:], open_cuts)


Columns = dict[int, Column]  # by attribute; one that is all zeros may be absent


def sorted_non_zeros(rows: Iterable[Row]) -> dict[int, list[float]]:
    """For each attribute that has any in these rows, its non-zero values in ascending order."""
    values = defaultdict(list)
    for row in rows:
        for j, x in row.items():
            values[j].append(x)
    for column in values.values():
        column.sort()
    return values


def sorted_columns(X: Matrix) -> Columns:
    columns = {}
    for j, values in sorted(sorted_non_zeros(X).items()):
        line = [-math.inf, *values, math.inf]
        columns[j] = Column(array("d", line), count_open_cuts(line))
    return columns


def branch_columns(parent: Columns, branch: Matrix, other_branch: Matrix) -> Columns:
    """The `sorted_columns` of one branch of a split.

    Most splits peel a few cases off many. Striking those out is then quicker than sorting the rest.
    """
    if len(branch) < 4 * len(other_branch):
        return sorted_columns(branch)
    gone = sorted_non_zeros(other_branch)
    return parent | {j: parent[j].without(values) for j, values in gone.items()}
