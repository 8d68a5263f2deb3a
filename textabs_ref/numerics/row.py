"""A sparse vector, such as one document's row of a matrix."""

from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress
from math import dist, hypot
from operator import itemgetter
from typing import Any

from .vectors import Vector, add_scaled, dot, norm

FAR = 1e8  # about 1 / √ε, where rounding and parallax cost the same


def compact(columns: Sequence[int]) -> Sequence[int]:
    """Ascending columns as a tuple; or as a range if they have no gaps, as in a dense row."""
    first, stop = (columns[0], columns[-1] + 1) if columns else (0, 0)
    return range(first, stop) if stop - first == len(columns) else tuple(columns)


def gatherer(columns: Sequence[int]) -> Callable[[Any], Any]:
    """A function that picks a sequence's entries at these `compact` columns."""
    if isinstance(columns, range):
        return itemgetter(slice(columns.start, columns.stop))
    return itemgetter(*columns)


class Row:
    """A sparse vector: ascending `columns`, and the non-zero `values` that stand in them.

    >>> row = Row([0, 2], [1.0, 5.0])
    >>> row.dot([10, 20, 30])
    160.0
    """

    __slots__ = ("_far", "_full", "_length", "columns", "gather", "values")

    def __init__(self, columns: Sequence[int], values: Vector) -> None:
        if not all(values):
            columns, values = list(compress(columns, values)), list(filter(None, values))
        self.values = array("d", values)
        self.columns = compact(columns)
        self.gather: Callable[[Vector], Vector] = gatherer(self.columns)
        # These are made when first needed, and then serve every solver that meets the row.
        self._length = 0.0
        self._full: tuple[float, ...] = ()
        self._far: tuple[float, ...] = ()

    @classmethod
    def from_dict(cls, entries: Mapping[int, float]) -> Row:
        columns = sorted(entries)
        return cls(columns, [entries[j] for j in columns])

    @classmethod
    def from_dense(cls, values: Vector) -> Row:
        return cls(range(len(values)), values)

    @property
    def length(self) -> float:
        self._length = self._length or norm(self.values)
        return self._length

    @property
    def key(self) -> tuple[Sequence[int], bytes]:
        """The same for equal rows."""
        return self.columns, bytes(self.values)

    def full(self, width: int) -> tuple[float, ...]:
        """Every entry, zeros included."""
        if len(self._full) != width:
            self._full = tuple(self.tolist(width))
        return self._full

    def items(self) -> Iterator[tuple[int, float]]:
        return zip(self.columns, self.values)

    def dot(self, dense: Vector) -> float:
        return dot(self.values, self.gather(dense))

    def rough_dot(self, dense: Vector) -> float:
        """x·w in three quarters of the time, to a few 10⁻⁸ (1 + ‖x‖² ‖w‖²).

        Seen from a point far out along x, w is nearer than the origin by x·w / ‖x‖.

        >>> round(Row([0, 2], [0.6, 0.8]).rough_dot([1, 2, 3]), 6)
        3.0
        """
        length = self._length or self.length
        self._far = self._far or tuple([x / length * FAR / length for x in self.values])
        return length and FAR - length * dist(self._far, self.gather(dense))

    def add_to(self, dense: list[float], factor: float = 1.0) -> None:
        """dense += factor · self, in place."""
        if len(self.values) == len(dense):
            dense[:] = add_scaled(dense, factor, self.values)
        else:
            for j, x in zip(self.columns, self.values):
                dense[j] = dense[j] + factor * x  # a tenth faster than +=

    def distance(self, other: Row) -> float:
        if self.columns == other.columns:
            return dist(self.values, other.values)
        unmatched = dict(self.items())
        differences = [x - unmatched.pop(j, 0.0) for j, x in other.items()]
        return hypot(*differences, *unmatched.values())

    def tolist(self, width: int) -> list[float]:
        dense = [0.0] * width
        self.add_to(dense)
        return dense

    def __reduce__(self) -> tuple[Any, ...]:
        return Row, (self.columns, self.values)

    def __repr__(self) -> str:
        return f"Row({dict(self.items())})"
