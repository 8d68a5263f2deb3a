"""From one binary classifier for each pair of classes to an answer over all the classes.

The literal twin is `literal.svm.vote`. Here the pairs also give scores and probabilities.

Pairs (i, j) have i < j, and come in the order of `itertools.combinations`.
"""

import math
from collections.abc import Sequence
from operator import sub, truediv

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


def standings(pairs: Sequence[Pair], outputs: Vector) -> list[float]:
    """For each class, its wins and a fraction. The largest is that of the class that `vote` picks.

    The fraction falls from class to class, which settles ties as `vote` does. Within one class's
    share of it, it rises with the sum of the outputs in that class's favour.

    >>> standings([(0, 1)], [1.0])
    [0.6875, 1.3125]
    """
    classes = pairs[-1][1] + 1
    wins, leads = [0] * classes, [0.0] * classes
    for (i, j), output in zip(pairs, outputs):
        wins[j if output > 0 else i] += 1
        leads[i] -= output
        leads[j] += output
    return [
        won + (classes - c - 0.5 + lead / (1 + abs(lead)) / 4) / classes
        for c, (won, lead) in enumerate(zip(wins, leads))
    ]


def couple(
    pairs: Sequence[Pair], sizes: Vector, chances: Vector, tolerance: float = 1e-3
) -> list[float]:
    """Class probabilities p for which pⱼ / (pᵢ + pⱼ) comes closest to each pair's chance of j.

    This is the iteration of Hastie and Tibshirani (1998). A pair has nᵢⱼ documents, and i wins it
    with chance rᵢⱼ. From a uniform p, scale each pᵢ by the wins observed over those predicted:

        pᵢ ← pᵢ · Σⱼ nᵢⱼ rᵢⱼ / Σⱼ nᵢⱼ pᵢ / (pᵢ + pⱼ)  =  Σⱼ nᵢⱼ rᵢⱼ / Σⱼ nᵢⱼ / (pᵢ + pⱼ)

    and normalise. It stops, as WEKA's does, when no pᵢ moves by more than the tolerance.

    >>> [round(p, 3) for p in couple([(0, 1), (0, 2), (1, 2)], [1, 1, 1], [0.5, 0.75, 0.75], 1e-9)]
    [0.2, 0.2, 0.6]
    """
    classes = pairs[-1][1] + 1
    wins = [0.0] * classes
    for (i, j), n, chance in zip(pairs, sizes, chances):
        wins[i] += n * (1 - chance)
        wins[j] += n * chance
    p = [1 / classes] * classes
    while True:
        divisors = [0.0] * classes
        for (i, j), n in zip(pairs, sizes):
            term = n / (p[i] + p[j])  # one of the two has won something, so the sum is not 0
            divisors[i] += term
            divisors[j] += term
        scaled = list(map(truediv, wins, divisors))
        moved, total = max(map(abs, map(sub, scaled, p))), sum(scaled)
        p = [p_i / total for p_i in scaled]
        if moved <= tolerance or math.isnan(total):
            return p
