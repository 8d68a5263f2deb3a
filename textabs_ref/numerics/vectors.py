"""Dense vectors, as plain sequences of floats.

The literal twin is `literal.vectors`. Here there is more care for speed and for rounding.

Nearly all of the package's time is spent in `dot`, `combine` and `coordinates`.
"""

import math
import sys
from collections.abc import Sequence

Vector = Sequence[float]

EPSILON = sys.float_info.epsilon

dot = math.sumprod


def norm(a: Vector) -> float:
    """Euclidean length, without overflow or underflow on the way."""
    return math.hypot(*a)


def unit(a: Vector) -> list[float]:
    """a / ‖a‖. The zero vector stays zero.

    >>> unit([3, 4])
    [0.6, 0.8]
    """
    length = norm(a) or 1.0
    return [x / length for x in a]


def add_scaled(a: Vector, factor: float, b: Vector) -> list[float]:
    """a + factor · b"""
    return [x + factor * y for x, y in zip(a, b)]


def combine(start: Vector, factors: Vector, vectors: Sequence[Vector]) -> list[float]:
    """start + Σ factorsᵢ · vectorsᵢ, taken four vectors to a pass, which saves a third of the time.

    >>> combine([0, 0], [2, 3], [[1, 0], [1, 1]])
    [5, 3]
    """
    total = list(start)
    in_fours = len(vectors) // 4 * 4
    for i in range(0, in_fours, 4):
        a, b, c, d = factors[i : i + 4]
        entries = zip(total, *vectors[i : i + 4])
        total = [t + a * w + b * x + c * y + d * z for t, w, x, y, z in entries]
    for factor, vector in zip(factors[in_fours:], vectors[in_fours:]):
        total = add_scaled(total, factor, vector)
    return total


def coordinates(a: Vector, axes: Sequence[Vector]) -> list[float]:
    """a·b for each unit vector b, to a few ε‖a‖.

    Unit vectors a distance d apart have the cosine 1 - d²/2. On tuples, `math.dist` finds d in
    about half the time of a dot product.

    >>> [round(x, 9) for x in coordinates([3, 4], [(1, 0), (0.6, 0.8)])]
    [3.0, 5.0]
    """
    length, direction = norm(a), tuple(unit(a))
    return [length * (1 - math.dist(direction, b) ** 2 / 2) for b in axes]


def project_off(a: Vector, basis: Sequence[Vector]) -> list[float]:
    """a - Σ (b·a) b: what an orthonormal basis leaves of a, to about ε‖a‖.

    >>> project_off([3, 4], [[1, 0]])
    [0, 4]
    """
    return combine(a, [-dot(b, a) for b in basis], basis)


def orthogonalised(a: Vector, basis: Sequence[Vector]) -> list[float]:
    """`project_off`, for a vector that is to join the basis.

    When much of a cancels, its rounding errors are large beside what is left, and they do not
    avoid the basis. A second pass removes them.
    """
    rest = project_off(a, basis)
    return rest if norm(rest) >= norm(a) / math.sqrt(2) else project_off(rest, basis)


def identity(size: int) -> list[list[float]]:
    return [[float(i == j) for i in range(size)] for j in range(size)]


def oriented(a: Vector) -> list[float]:
    """Of a and -a, the one whose largest entry in size is positive.

    Entries within one part in 10⁹ of the largest are tied with it, and the first decides.

    >>> oriented([0.6, -0.8]), oriented([-0.5, 0.5])
    ([-0.6, 0.8], [0.5, -0.5])
    """
    largest = max(map(abs, a))
    leader = next(x for x in a if abs(x) >= largest * (1 - 1e-9))
    return list(a) if leader >= 0 else [0.0 - x for x in a]


def argmax(a: Vector) -> int:
    """Position of the largest entry; the first on ties."""
    return a.index(max(a))
