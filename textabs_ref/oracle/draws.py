"""Random integers for the cases.

Only `Random.random` is used, whose sequence Python promises to keep. Every number in a case is a
small integer, or one divided by a power of two: exact in float32, and the same on every platform.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

BLOCK_SIZES = (31, 32, 33, 63, 64, 65, 255, 256, 257)  # where tiles, warps and bytes run out


class Draws:
    def __init__(self, name: str, seed: int) -> None:
        self._random = Random(f"{name} {seed}").random

    def integer(self, low: int, high: int) -> int:
        """From low to high, both included."""
        return low + int(self._random() * (high - low + 1))

    def choice(self, items: Sequence[T]) -> T:
        return items[self.integer(0, len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def integers(self, length: int, low: int, high: int) -> list[int]:
        return [self.integer(low, high) for _ in range(length)]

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


def scaled(table: Iterable[Iterable[float]], factor: float) -> list[list[float]]:
    return [[x * factor for x in row] for row in table]
