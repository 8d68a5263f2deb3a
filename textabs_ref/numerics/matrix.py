"""A matrix of sparse rows: one row for each document, one column for each feature."""

import math
import sys
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, overload

from .display import Grid, Shown
from .row import Row
from .vectors import Vector, dot, norm


class Matrix(Shown):
    """Sparse rows of one width, and perhaps `names` for the columns. Nothing changes a matrix.

    >>> from textabs_ref import as_matrix
    >>> X = as_matrix([[1, 0, 2], [0, 3, 0]])
    >>> X
    <Matrix: 2 rows, 3 columns, 3 non-zeros>
    >>> X.dot([1, 1, 1]), X.T.dot([1, 1])
    ([3.0, 3.0], [1.0, 3.0, 2.0])
    >>> X[0, 2], X[[1], 1:].tolist()
    (2.0, [[3.0, 0.0]])
    """

    ndim = 2

    def __init__(self, rows: Iterable[Row], width: int, names: Sequence[str] | None = None) -> None:
        self.rows, self.width, self.names = list(rows), width, names
        self._derived: dict[Callable[[Matrix], Any], Any] = {}

    @classmethod
    def from_columns(cls, columns: Sequence[Vector], height: int) -> Matrix:
        rows = zip(*columns) if columns else [()] * height
        return cls(map(Row.from_dense, rows), len(columns))

    def named(self, names: Sequence[str] | None) -> Matrix:
        return Matrix(self.rows, self.width, names and list(names))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), self.width

    @cached_property
    def filled(self) -> int:
        """The number of entries that are not zero."""
        return sum([len(row.values) for row in self.rows])

    @cached_property
    def T(self) -> Matrix:
        """The transpose. Its rows are this matrix's columns."""
        positions: list[list[int]] = [[] for _ in range(self.width)]
        values = [array("d") for _ in range(self.width)]
        for i, row in enumerate(self.rows):
            for j, x in row.items():
                positions[j].append(i)
                values[j].append(x)
        return Matrix(map(Row, positions, values), len(self.rows))

    def derived[Result](self, function: Callable[[Matrix], Result]) -> Result:
        """function(self), computed once: many classifiers of one matrix share their groundwork."""
        if function not in self._derived:
            self._derived[function] = function(self)
        result: Result = self._derived[function]
        return result

    def dot(self, v: Vector) -> list[float]:
        """X v"""
        return [dot(row.values, row.gather(v)) for row in self.rows]

    def __matmul__(self, other: Matrix) -> Matrix:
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
        return norm([row.length for row in self.rows])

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

    def near_origin(self) -> tuple[Matrix, Row]:
        """(X - offset, offset), for methods that a shift of the data does not change.

        Entries such as 10⁹ + 1 and 10⁹ + 2 would lose nine digits in every product. Where a whole
        column is within a tenth of its first entry, that is subtracted, which is exact and
        fills in no zero. Other columns stay as they are.

        >>> from textabs_ref import as_matrix
        >>> X, offset = as_matrix([[1001, 1], [1003, 0]]).near_origin()
        >>> X.tolist(), offset
        ([[0.0, 1.0], [2.0, 0.0]], Row({0: 1001.0}))
        """
        far = dict(self.rows[0].items())
        for row in self.rows:
            far = {j: far[j] for j, x in row.items() if j in far and 0.9 <= x / far[j] <= 1.1}
            if not far:
                return self, Row([], [])
        rows = (Row(r.columns, [x - far.get(j, 0.0) for j, x in r.items()]) for r in self)
        return Matrix(rows, self.width), Row.from_dict(far)

    def scale_columns(self, factors: Vector) -> Matrix:
        """Column j multiplied by factors[j]."""
        rows = (Row(r.columns, [x * f for x, f in zip(r.values, r.gather(factors))]) for r in self)
        return Matrix(rows, self.width)

    def sum_columns(self, groups: Sequence[Sequence[int]]) -> Matrix:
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

    def keep_columns(self, columns: Sequence[int]) -> Matrix:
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
    def __getitem__(self, key: tuple[Any, Any]) -> Any: ...
    @overload
    def __getitem__(self, key: slice | Sequence[int]) -> Matrix: ...
    def __getitem__(self, key: Any) -> Any:
        """`X[i]` is a row and `X[i, j]` an entry. Slices, lists and masks pick rows and columns.

        With a number on one axis only, as in `X[:, j]`, the entries come in a list.
        """
        if not isinstance(key, tuple):
            if isinstance(key := plain(key), int):
                return self.rows[key]
            return Matrix([self.rows[i] for i in picked(key, len(self))], self.width, self.names)
        if len(key) != 2:
            raise IndexError(f"a Matrix has two axes, not {len(key)}")
        i, j = map(plain, key)
        part, columns = self[[i] if isinstance(i, int) else i], picked(j, self.width)
        if columns != range(self.width):
            entries = (dict(row.items()) for row in part)
            rows = (Row.from_dense([row.get(c, 0.0) for c in columns]) for row in entries)
            part = Matrix(rows, len(columns), self.names and [self.names[c] for c in columns])
        if isinstance(i, int):
            return part.tolist()[0][0 if isinstance(j, int) else slice(None)]
        return [x for [x] in part.tolist()] if isinstance(j, int) else part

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
        return Matrix, (self.rows, self.width, self.names)

    def _grid(self) -> Grid:
        """The first rows, in the columns where they have most."""
        top = self[:8]
        sizes = [len(column.values) for column in top.T]
        columns = sorted(sorted(range(self.width), key=sizes.__getitem__, reverse=True)[:8])
        header = ["", *(self.names[j][:14] if self.names else j for j in columns)]
        rows = [[i, *row] for i, row in enumerate(top.keep_columns(columns).tolist())]
        whole = (len(rows), len(columns)) == self.shape
        return Grid(repr(self) + ("" if whole else ", in part"), header, rows)

    def __repr__(self) -> str:
        return f"<Matrix: {len(self):,} rows, {self.width:,} columns, {self.filled:,} non-zeros>"


def picked(key: Any, length: int) -> Sequence[int]:
    """The positions that a number, a slice, a list of numbers or a mask picks along an axis."""
    axis = range(length)
    if key is ... or isinstance(key, slice):
        return axis if key is ... else axis[key]
    key = [key] if isinstance(key, int) else key
    if key and all(isinstance(i, bool) for i in key):
        if len(key) != length:
            raise IndexError(f"the mask has {len(key)} entries for an axis of {length}")
        return list(compress(axis, key))
    try:
        return [axis[i] for i in key]
    except IndexError:
        raise IndexError(f"an index is out of range for an axis of {length}") from None


def plain(value: Any) -> Any:
    """Python's own lists and numbers in place of an array, a data frame or a SciPy matrix.

    A data frame gives its rows, and not the names of its columns. A masked entry becomes None.
    """
    for to_array in ("toarray", "__array__"):
        if hasattr(value, to_array) and not hasattr(value, "tolist"):
            value = getattr(value, to_array)()
    return value.tolist() if hasattr(value, "tolist") else value
