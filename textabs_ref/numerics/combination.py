"""A vector w that is built from the rows of a matrix, and multiplied by them again and again.

This is all the arithmetic of the SVM's solver.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat

from .matrix import Matrix
from .row import Row
from .vectors import EPSILON, Vector, add_scaled, combine, dot, norm

NARROW = 128  # columns; up to here, rows that are at least a fifth full are best kept in full


class Combination:
    """w = Σ βᵢ xᵢ for sparse rows xᵢ, starting from 0.

    >>> from textabs_ref import as_matrix
    >>> combination = Combination(as_matrix([[1, 0], [1, 1]]))
    >>> combination.shift(0, 1, 2.0)
    >>> combination.w, list(combination.products([0, 1]))
    ([0.0, -2.0], [0.0, -2.0])
    """

    def __init__(self, X: Matrix) -> None:
        self.rows, self.w = X.rows, [0.0] * X.width
        self.lengths = [row.length for row in X]

    def allow(self, error: float, square: float) -> None:
        """Let each product be off by a few times `error`, given that ‖w‖² stays below `square`."""

    def products(self, rows: Iterable[int]) -> Iterable[float]:
        """w·xᵢ for these i. Each is worked out when it is taken, so it sees every `add` so far."""
        return (self.rows[i].dot(self.w) for i in rows)

    def estimates(self, rows: Iterable[int]) -> Iterable[float]:
        """`products`, for steps that are judged afterwards and so need only half the digits."""
        return map(Row.rough_dot, map(self.rows.__getitem__, rows), repeat(self.w))

    def lead(self, i: int, j: int) -> float:
        """w·(xᵢ - xⱼ)"""
        of_i, of_j = self.products((i, j))
        return of_i - of_j

    def distance(self, i: int, j: int, rough: bool = False) -> float:
        """‖xᵢ - xⱼ‖, which is slow to find. The rough one assumes a right angle."""
        if rough:
            return math.hypot(self.lengths[i], self.lengths[j])
        return self.rows[i].distance(self.rows[j])

    def add(self, i: int, amount: float) -> None:
        """w += amount · xᵢ"""
        self.rows[i].add_to(self.w, amount)

    def shift(self, i: int, j: int, amount: float) -> None:
        """w += amount · (xᵢ - xⱼ)"""
        self.add(i, amount)
        self.add(j, -amount)

    def length(self, beta: Vector) -> float:
        """‖w‖"""
        return norm(self.w)

    def direction(self, changes: Mapping[int, float]) -> tuple[list[float], float, float]:
        """d = Σ changeᵢ xᵢ, held as w is; w·d; and ‖d‖."""
        d = [0.0] * len(self.w)
        for i, change in changes.items():
            self.rows[i].add_to(d, change)
        return d, dot(self.w, d), norm(d)


class FullCombination(Combination):
    """What the next two share: each row is one of the `points`, which have as many entries as w."""

    points: Sequence[Vector]

    def add(self, i: int, amount: float) -> None:
        self.w = add_scaled(self.w, amount, self.points[i])

    def shift(self, i: int, j: int, amount: float) -> None:
        self.w = [w + amount * (a - b) for w, a, b in zip(self.w, self.points[i], self.points[j])]


class DenseCombination(FullCombination):
    """The same for rows kept in full, where x·w = (‖x‖² + ‖w‖² - ‖x - w‖²) / 2 is one distance.

    That is faster than a dot product, but is off by a few ε (‖x‖² + ‖w‖²). So it is used only
    where that is allowed.
    """

    def __init__(self, X: Matrix) -> None:
        super().__init__(X)
        self.points, self.quick = [row.full(X.width) for row in X], False
        self.squares = [length * length for length in self.lengths]

    def allow(self, error: float, square: float) -> None:
        self.quick = EPSILON * (max(self.squares) + square) < error

    def products(self, rows: Iterable[int]) -> Iterable[float]:
        if not self.quick:
            yield from super().products(rows)
            return
        x, squares, known = self.points, self.squares, None
        for i in rows:
            if self.w is not known:  # each change makes a new list
                w, length = tuple(known := self.w), norm(known)
            gap = math.dist(x[i], w)
            yield (squares[i] + length * length - gap * gap) * 0.5

    estimates = products

    def lead(self, i: int, j: int) -> float:
        if not self.quick:
            return super().lead(i, j)
        to_i, to_j = math.dist(self.points[i], self.w), math.dist(self.points[j], self.w)
        return (self.squares[i] - self.squares[j] - to_i * to_i + to_j * to_j) * 0.5

    def distance(self, i: int, j: int, rough: bool = False) -> float:
        return math.dist(self.points[i], self.points[j])


class GramCombination(FullCombination):
    """The same from the rows' products K = X Xᵀ alone. A vector v is held as X v, so `w` is K β."""

    def __init__(self, K: Sequence[Vector]) -> None:
        self.points, self.w = K, [0.0] * len(K)
        self.lengths = [math.sqrt(row[i]) for i, row in enumerate(K)]

    def products(self, rows: Iterable[int]) -> Iterable[float]:
        return (self.w[i] for i in rows)

    estimates = products

    def lead(self, i: int, j: int) -> float:
        return self.w[i] - self.w[j]

    def distance(self, i: int, j: int, rough: bool = False) -> float:
        K = self.points
        return _root(K[i][i] + K[j][j] - 2 * K[i][j])

    def length(self, beta: Vector) -> float:
        return _root(dot(beta, self.w))

    def direction(self, changes: Mapping[int, float]) -> tuple[list[float], float, float]:
        amounts = list(changes.values())
        d = combine([0.0] * len(self.w), amounts, [self.points[i] for i in changes])
        return d, dot(amounts, self.products(changes)), _root(dot(amounts, [d[i] for i in changes]))


def _root(square: float) -> float:
    return math.sqrt(square) if square > 0 else 0.0  # rounding can take it below


def combination_of(X: Matrix) -> Combination:
    dense = X.width <= NARROW and 5 * X.filled >= len(X) * X.width
    return DenseCombination(X) if dense else Combination(X)
