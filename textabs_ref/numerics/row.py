"""A sparse vector, such as one document's row of a matrix."""

from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress
from math import dist, hypot
from operator import itemgetter
from typing import Any

from .vectors import Vector, add_scaled, dot, norm


class Row:
    """A sparse vector: ascending `columns`, and the non-zero `values` that stand in them.

    >>> row = Row([0, 2], [1.0, 5.0])
    >>> row.dot([10, 20, 30])
    160.0
    """

    __slots__ = ("_full", "_length", "columns", "gather", "values")

    def __init__(self, columns: Sequence[int], values: Vector) -> None:
        if not all(values):
            columns, values = list(compress(columns, values)), list(filter(None, values))
        self.values: Vector = array("d", values)
        self.columns: Sequence[int]
        self.gather: Callable[[Vector], Vector]  # a dense vector's entries at `columns`
        first, stop = (columns[0], columns[-1] + 1) if columns else (0, 0)
        if stop - first == len(columns):  # no gaps, as in a dense row
            self.columns, self.gather = range(first, stop), itemgetter(slice(first, stop))
        else:
            self.columns = tuple(columns)
            self.gather = itemgetter(*self.columns)
        # These are made when first needed, and then serve every solver that meets the row.
        self._length = 0.0
        self._full: tuple[float, ...] = ()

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

    def full(self, width: int) -> tuple[float, ...]:
        """Every entry, zeros included."""
        if len(self._full) != width:
            self._full = tuple(self.tolist(width))
        return self._full

    def items(self) -> Iterator[tuple[int, float]]:
        return zip(self.columns, self.values)

    def dot(self, dense: Vector) -> float:
        return dot(self.values, self.gather(dense))

    def add_to(self, dense: list[float], factor: float = 1.0) -> None:
        """dense += factor · self, in place."""
        if len(self.values) == len(dense):
            dense[:] = add_scaled(dense, factor, self.values)
        else:
            for j, x in zip(self.columns, self.values):
                dense[j] += factor * x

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
