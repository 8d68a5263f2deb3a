"""From one binary classifier for each pair of classes to an answer over all the classes.

Pairs (i, j) have i < j, and come in the order of `itertools.combinations`.
"""

import math
from collections.abc import Sequence
from operator import sub

from ..numerics.vectors import Vector, argmax

Pair = tuple[int, int]


def vote(pairs: Sequence[Pair], outputs: Vector) -> int:
    """The class that wins most pairs. A positive output is a win for j; ties go to the earlier.

    >>> vote([(0, 1), (0, 2), (1, 2)], [0.5, 2.0, 0.0])
    1
    """
    wins = [0] * (pairs[-1][1] + 1)
    for (i, j), output in zip(pairs, outputs):
        wins[j if output > 0 else i] += 1
    return argmax(wins)


def expected_wins(pairs: Sequence[Pair], sizes: Vector, chances: Vector) -> list[float]:
    """Σⱼ nᵢⱼ rᵢⱼ for each class i, where a pair has `size` documents and j wins by `chance`."""
    wins = [0.0] * (pairs[-1][1] + 1)
    for (i, j), size, chance in zip(pairs, sizes, chances):
        wins[i] += size * (1 - chance)
        wins[j] += size * chance
    return wins


def couple(
    pairs: Sequence[Pair], sizes: Vector, chances: Vector, tolerance: float = 1e-3
) -> list[float]:
    """Class probabilities p for which pⱼ / (pᵢ + pⱼ) comes closest to each pair's chance of j.

    This is the iteration of Hastie and Tibshirani (1998): from a uniform p, scale each pᵢ by the
    wins observed over the wins that p predicts. It stops, as WEKA's does, when no pᵢ moves by
    more than the tolerance.

    >>> [round(p, 3) for p in couple([(0, 1), (0, 2), (1, 2)], [1, 1, 1], [0.5, 0.75, 0.75], 1e-9)]
    [0.2, 0.2, 0.6]
    """
    observed = expected_wins(pairs, sizes, chances)
    p = [1 / len(observed)] * len(observed)
    while True:
        implied = [p[j] / (p[i] + p[j]) if p[j] else 0.0 for i, j in pairs]
        predicted = expected_wins(pairs, sizes, implied)
        scaled = [p_i * o / e if e else 0.0 for p_i, o, e in zip(p, observed, predicted)]
        moved, total = max(map(abs, map(sub, scaled, p))), sum(scaled)
        p = [p_i / total for p_i in scaled]
        if moved <= tolerance or math.isnan(total):
            return p
