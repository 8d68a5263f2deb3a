"""The sizes and the random values that every operation's cases are made of.

Only `Random.random` is used, whose sequence Python promises to keep, and only arithmetic that is
rounded alike everywhere. So a case is the same on every platform. Its numbers are exact in float32.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

Rows = list[list[float]]
Values = dict[str, Any]  # a case's inputs, or an answer
Maker = Callable[..., Values]  # of a case's inputs, from the lengths of its axes
Cases = Iterator[tuple[str, Values]]  # a few words on what each case holds, and its inputs

BLOCK_SIZES = (31, 32, 33, 63, 64, 65, 255, 256, 257)  # where tiles, warps and bytes run out
LONGEST = 69_997
LENGTHS = (299, 1_099, 4_096, 4_199, LONGEST)  # past 2^8, 2^10, 2^12 and 2^16; one fills its tiles
BOTH_LONG = ((1_099, 545), (141, 4_199), (4_199, 141))  # rows and columns
MAGNITUDES = {"tiny": 2.0**-30, "huge": 2.0**30}  # float32 still has room for their squares


def single(values: Iterable[float]) -> list[float]:
    """Rounded to float32."""
    return array("f", values).tolist()


class Draws:
    """What an operation makes its cases from: first the runs of sizes, then the random values."""

    def __init__(self, name: str, seed: int) -> None:
        self._random = Random(f"{name} {seed}").random

    def sized(self, what: str, make: Maker, sizes: Iterable[int] = BLOCK_SIZES) -> Cases:
        """A case with each of these numbers of something."""
        return ((f"{size:,} {what}", make(size)) for size in sizes)

    def tiled(self, make: Maker, **usual: int) -> Cases:
        """Each axis in turn at each of `BLOCK_SIZES`, while the others have their usual lengths."""
        for length, axis in product(BLOCK_SIZES, usual):
            yield f"{length} {axis.replace('_', ' ')}", make(**usual | {axis: length})

    def stretched(self, make: Maker, **axes: int | tuple[int, int]) -> Cases:
        """A case of the usual lengths, and then each axis in turn at each of `LENGTHS`.

        An axis is given its usual length, or that and the most that the method's cost allows. In
        between, the inputs change one at a time. So a cache goes stale if its key lacks any.

        >>> cases = Draws("", 0).stretched(lambda terms: {"m": terms}, terms=(5, 300))
        >>> list(cases)  # doctest: +ELLIPSIS
        [('values ...', {'m': 5}), ('a change of m', {'m': 6}), ('299 terms', {'m': 299})]
        """
        spans = {axis: (n, LONGEST) if isinstance(n, int) else n for axis, n in axes.items()}
        usual = {axis: length for axis, (length, _) in spans.items()}
        inputs = make(**usual)
        yield "values that need many bits", inputs
        for name, value in make(**usual).items():
            other = value + 1 if name in ("k", "m") else value
            if other != inputs[name]:
                inputs = inputs | {name: other}
                yield f"a change of {name}", inputs
        for length, axis in product(LENGTHS, usual):
            if length <= spans[axis][1]:
                yield f"{length:,} {axis.replace('_', ' ')}", make(**usual | {axis: length})

    def crossed(self, make: Maker, shapes: Iterable[tuple[int, int]] = BOTH_LONG) -> Cases:
        """Cases that are long on two axes at once."""
        return ((f"{rows:,} by {columns:,}", make(rows, columns)) for rows, columns in shapes)

    def rescaled(self, inputs: Values, *tables: str) -> Cases:
        """The same inputs, with these tables at each of `MAGNITUDES`."""
        for size, factor in MAGNITUDES.items():
            resized = {name: scaled(inputs[name], factor) for name in tables if name in inputs}
            yield f"{size} values in {' and '.join(resized)}", inputs | resized

    def integer(self, low: int, high: int) -> int:
        """From low to high, both included."""
        return low + int(self._random() * (high - low + 1))

    def choice[T](self, items: Sequence[T]) -> T:
        return items[self.integer(0, len(items) - 1)]

    def shuffled[T](self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def text(self, pieces: Sequence[str], length: int) -> str:
        return "".join(self.choice(pieces) for _ in range(length))

    def integers(self, length: int, low: int, high: int) -> list[int]:
        u, span = self._random, high - low + 1
        return [low + int(u() * span) for _ in range(length)]

    def table(self, rows: int, columns: int, low: int, high: int) -> list[list[int]]:
        return [self.integers(columns, low, high) for _ in range(rows)]

    def counts(self, rows: int, columns: int, most: int = 6) -> list[list[int]]:
        """A table that is about half zeros."""
        return [[max(0, n) for n in row] for row in self.table(rows, columns, 1 - most, most)]

    def low_rank(self, rows: int, columns: int, rank: int) -> list[list[int]]:
        left, right = self.table(rows, rank, -3, 3), self.table(columns, rank, -3, 3)
        return [[sum(x * y for x, y in zip(a, b)) for b in right] for a in left]

    def labels(self, documents: int, classes: int) -> list[int]:
        """Every class occurs, and the earlier ones more often."""
        rest = [min(self.integers(2, 0, classes - 1)) for _ in range(documents - classes)]
        return self.shuffled([*range(classes), *rest])

    def documents(self, labels: Sequence[int], terms: int, most: int = 4) -> list[list[int]]:
        """Counts that say something about the labels, but not everything."""
        typical = self.counts(max(labels) + 1, terms, most)
        return [[max(0, n + self.integer(-most, most)) for n in typical[c]] for c in labels]

    def reals(self, length: int, low: float = -1.0, high: float = 1.0) -> list[float]:
        """Numbers that use float32's whole mantissa."""
        return single(low + (high - low) * self._random() for _ in range(length))

    def features(self, labels: Sequence[int], terms: int, density: float = 1.0) -> Rows:
        """Reals about a centre for each class, in this share of the entries. Others are 0."""
        centres, u = [self.reals(terms, 0) for _ in range(max(labels) + 1)], self._random
        return [single(x + 2 * u() - 1 if u() < density else 0 for x in centres[c]) for c in labels]

    def matrix(self, rows: int, columns: int, density: float = 1.0) -> Rows:
        return self.features([0] * rows, columns, density)

    def tallies(self, labels: Sequence[int], terms: int) -> list[list[int]]:
        """Counts up to 2^24, half of them where a narrow type wraps. Terms favour some classes."""
        edges = [2**bits for bits in (0, 0, 1, 2, 7, 8, 8, 11, 12, 15, 16, 16, 24)]
        pool = [n for edge in edges * 9 for n in (edge, self.integer(1, edge))]
        rates, u = [self.reals(terms, -0.1) for _ in range(max(labels) + 1)], self._random
        return [[pool[int(u() * len(pool))] if u() < p else 0 for p in rates[c]] for c in labels]


def changed(values: Values, /, **changes: Callable[[Any], Any]) -> Values:
    """A copy in which each of the named values, if it is there, has been through its function."""
    return values | {name: changes[name](values[name]) for name in changes if name in values}


def scaled(table: Iterable[Iterable[float]], factor: float) -> Rows:
    return [[x * factor for x in row] for row in table]


def faint_ended(table: Rows, factor: float) -> Rows:
    """The last column is far smaller than the others, but is no rounding error."""
    return [[*row[:-1], row[-1] * factor] for row in table]


def heavy_ended(table: Rows) -> Rows:
    """The last column weighs about as much as all the others, so that its loss cannot hide."""
    return [[*row[:-1], row[-1] * 2 ** (len(row).bit_length() // 2)] for row in table]
