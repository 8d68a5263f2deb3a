"""A matrix of sparse rows: one row for each document, one column for each feature."""

import math
import sys
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from operator import index
from typing import Any, TypeVar, overload

from .row import Row
from .vectors import Vector, dot, norm

Result = TypeVar("Result")


class Matrix:
    """Sparse rows of one width. Nothing changes a matrix once it is made.

    >>> from textabs_ref import as_matrix
    >>> X = as_matrix([[1, 0, 2], [0, 3, 0]])
    >>> X
    <Matrix: 2 rows, 3 columns, 3 non-zeros>
    >>> X.dot([1, 1, 1]), X.T.dot([1, 1])
    ([3.0, 3.0], [1.0, 3.0, 2.0])
    >>> X[[1], ...].tolist()
    [[0.0, 3.0, 0.0]]
    """

    def __init__(self, rows: Iterable[Row], width: int) -> None:
        self.rows = list(rows)
        self.width = width
        self._derived: dict[Callable[[Matrix], Any], Any] = {}

    @classmethod
    def from_columns(cls, columns: Sequence[Vector], height: int) -> "Matrix":
        rows = zip(*columns) if columns else [()] * height
        return cls(map(Row.from_dense, rows), len(columns))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), self.width

    @cached_property
    def T(self) -> "Matrix":
        """The transpose. Its rows are this matrix's columns."""
        positions: list[list[int]] = [[] for _ in range(self.width)]
        values = [array("d") for _ in range(self.width)]
        for i, row in enumerate(self.rows):
            for j, x in row.items():
                positions[j].append(i)
                values[j].append(x)
        return Matrix(map(Row, positions, values), len(self.rows))

    def derived(self, function: Callable[["Matrix"], Result]) -> Result:
        """function(self), computed once: many classifiers of one matrix share their groundwork."""
        if function not in self._derived:
            self._derived[function] = function(self)
        result: Result = self._derived[function]
        return result

    def dot(self, v: Vector) -> list[float]:
        """X v"""
        return [dot(row.values, row.gather(v)) for row in self.rows]

    def __matmul__(self, other: "Matrix") -> "Matrix":
        """The product: each row says how much to take of each of the other matrix's rows."""
        rows = []
        for row in self.rows:
            total = [0.0] * other.width
            for j, factor in row.items():
                other.rows[j].add_to(total, factor)
            rows.append(Row.from_dense(total))
        return Matrix(rows, other.width)

    def norm(self) -> float:
        """The Frobenius norm."""
        return norm([norm(row.values) for row in self.rows])

    def column_means(self) -> list[float]:
        return [math.fsum(column.values) / len(self) for column in self.T]

    def column_deviations(self) -> list[float]:
        """Each column's standard deviation, with n - 1. Exactly 0 for a constant column."""
        deviations = []
        for column, mean, spread in zip(self.T, self.column_means(), self.column_ranges()):
            of_zeros = mean * math.sqrt(len(self) - len(column.values))
            length = norm([of_zeros, *(x - mean for x in column.values)])
            deviations.append(length / math.sqrt(len(self) - 1) if spread else 0.0)
        return deviations

    def column_ranges(self) -> list[float]:
        """Each column's largest entry minus its smallest, zeros included."""
        columns = (c.values if len(c.values) == len(self) else (0.0, *c.values) for c in self.T)
        return [max(entries) - min(entries) for entries in columns]

    def near_origin(self) -> tuple["Matrix", Row]:
        """(X - offset, offset), for methods that a shift of the data does not change.

        Entries such as 10⁹ + 1 and 10⁹ + 2 would lose nine digits in every product. Where a whole
        column is within a factor of two of its first entry, that is subtracted, which is exact
        and fills in no zero. Other columns stay as they are.

        >>> from textabs_ref import as_matrix
        >>> X, offset = as_matrix([[1001, 1], [1003, 0]]).near_origin()
        >>> X.tolist(), offset
        ([[0.0, 1.0], [2.0, 0.0]], Row({0: 1001.0}))
        """
        far = dict(self.rows[0].items())
        for row in self.rows:
            far = {j: far[j] for j, x in row.items() if j in far and 0.5 <= x / far[j] <= 2}
            if not far:
                return self, Row([], [])
        rows = (Row(r.columns, [x - far.get(j, 0.0) for j, x in r.items()]) for r in self)
        return Matrix(rows, self.width), Row.from_dict(far)

    def scale_columns(self, factors: Vector) -> "Matrix":
        """Column j multiplied by factors[j]."""
        rows = (Row(r.columns, [x * f for x, f in zip(r.values, r.gather(factors))]) for r in self)
        return Matrix(rows, self.width)

    def sum_columns(self, groups: Sequence[Sequence[int]]) -> "Matrix":
        """One column for each of some disjoint groups of columns: their sum. Others are dropped.

        >>> from textabs_ref import as_matrix
        >>> as_matrix([[1, 2, 4, 8]]).sum_columns([[0, 3], [2]]).tolist()
        [[9.0, 4.0]]
        """
        group_of = {j: g for g, group in enumerate(groups) for j in group}
        rows = []
        for row in self.rows:
            sums: dict[int, float] = {}
            for j, x in row.items():
                if (g := group_of.get(j)) is not None:
                    sums[g] = sums.get(g, 0.0) + x
            rows.append(Row.from_dict(sums))
        return Matrix(rows, len(groups))

    def keep_columns(self, columns: Sequence[int]) -> "Matrix":
        """These columns alone, in this order."""
        return self.sum_columns([[j] for j in columns])

    def tolist(self) -> list[list[float]]:
        return [row.tolist(self.width) for row in self.rows]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: slice | Sequence[int] | tuple[Any, Any]) -> "Matrix": ...
    def __getitem__(self, key: Any) -> "Row | Matrix":
        """`X[i]` is a row; `X[indices]`, `X[indices, ...]`, `X[mask]` and `X[a:b]` pick rows."""
        if isinstance(key, tuple):
            if len(key) != 2 or key[1] not in (..., slice(None)):
                raise IndexError("a Matrix is indexed by rows alone; see keep_columns")
            key = key[0]
        key = plain(key)
        if isinstance(key, int):
            return self.rows[key]
        if isinstance(key, slice):
            return Matrix(self.rows[key], self.width)
        if key and all(isinstance(i, bool) for i in key):
            if len(key) != len(self):
                raise IndexError(f"the mask has {len(key)} entries for {len(self)} rows")
            return Matrix(compress(self.rows, key), self.width)
        return Matrix([self.rows[index(i)] for i in key], self.width)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Matrix):
            return NotImplemented
        return self.shape == other.shape and all(
            a.columns == b.columns and a.values == b.values for a, b in zip(self, other)
        )

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        """A dense copy for NumPy. Only NumPy calls this, so it is loaded already."""
        return sys.modules["numpy"].array(self.tolist(), dtype=dtype).reshape(self.shape)

    def __reduce__(self) -> tuple[Any, ...]:
        return Matrix, (self.rows, self.width)

    def __repr__(self) -> str:
        filled = sum(len(row.values) for row in self.rows)
        return f"<Matrix: {len(self):,} rows, {self.width:,} columns, {filled:,} non-zeros>"


def plain(value: Any) -> Any:
    """Python's own lists and numbers in place of an array, a data frame or a SciPy matrix.

    A data frame gives its rows, and not the names of its columns. A masked entry becomes None.
    """
    for to_array in ("toarray", "__array__"):
        if hasattr(value, to_array) and not hasattr(value, "tolist"):
            value = getattr(value, to_array)()
    return value.tolist() if hasattr(value, "tolist") else value
