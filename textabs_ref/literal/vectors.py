"""The arithmetic that every other file uses. A vector is a list, and a table is a list of rows."""

from collections import deque
from collections.abc import Iterable, Sequence
from math import hypot, log
from operator import mul
from typing import Any

Vector = Sequence[float]
Table = Sequence[Vector]


def ratio(a: float, b: float) -> float:
    """a / b, or 0 if b is 0.

    >>> ratio(1, 4), ratio(0, 0)
    (0.25, 0.0)
    """
    return a / b if b else 0.0


def dot(a: Vector, b: Vector) -> float:
    """a·b = Σ aᵢ bᵢ

    >>> dot([1, 2], [3, 4])
    11.0
    """
    return float(sum(map(mul, a, b)))


def norm(a: Vector) -> float:
    """‖a‖ = √(a·a)

    >>> norm([3, 4])
    5.0
    """
    return hypot(*a)


def unit(a: Vector) -> list[float]:
    """a / ‖a‖. The zero vector stays zero.

    >>> unit([3, 4])
    [0.6, 0.8]
    """
    length = norm(a) or 1
    return [x / length for x in a]


def add_scaled(a: Vector, factor: float, b: Vector) -> list[float]:
    """a + factor · b

    >>> add_scaled([1, 1], 10, [2, 3])
    [21, 31]
    """
    return [x + factor * y for x, y in zip(a, b)]


def transposed(A: Table) -> list[list[Any]]:
    """Aᵀ: the columns of A.

    >>> transposed([[1, 2], [3, 4]])
    [[1, 3], [2, 4]]
    """
    return [list(column) for column in zip(*A)]


def times(A: Table, v: Vector) -> list[float]:
    """A v: the dot product of each row with v.

    >>> times([[1, 2], [3, 4]], [10, 1])
    [12.0, 34.0]
    """
    return [dot(row, v) for row in A]


def shares(counts: Vector) -> list[float]:
    """Each count over their sum, which makes a distribution of them.

    >>> shares([1, 3])
    [0.25, 0.75]
    """
    total = sum(counts) or 1
    return [count / total for count in counts]


def entropy(p: Vector) -> float:
    """H(p) = -Σ pᵢ log pᵢ: how uncertain an outcome is. A fair coin has log 2.

    >>> round(entropy([0.5, 0.5]), 4), entropy([1, 0])
    (0.6931, 0.0)
    """
    return sum(-p_i * log(p_i) for p_i in p if p_i)


def best_columns(scores: Vector, m: int) -> list[int]:
    """The positions of the m highest scores: the best first, and the earlier on ties.

    >>> best_columns([0.1, 0.7, 0.7, 0.9], 3)
    [3, 1, 2]
    """
    return sorted(range(len(scores)), key=scores.__getitem__, reverse=True)[:m]


def argmax(scores: Vector) -> int:
    """The position of the highest score; the first on ties.

    >>> argmax([1, 5, 5])
    1
    """
    return scores.index(max(scores))


def last(steps: Iterable[Any]) -> Any:
    """Run an algorithm to its end, and keep its last step.

    >>> last(range(5))
    4
    """
    return deque(steps, maxlen=1)[0]
