"""From one binary classifier for each pair of classes to an answer over all the classes.

The literal twin is `literal.svm.vote`. Here the pairs also give scores and probabilities.

Pairs (i, j) have i < j, and come in the order of `itertools.combinations`.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from operator import sub, truediv

from ..numerics.vectors import Vector, argmax

Pair = tuple[int, int]


def vote(pairs: Sequence[Pair], outputs: Iterable[float]) -> int:
    """The class that wins most pairs. A positive output is a win for j; ties go to the earlier.

    >>> vote([(0, 1), (0, 2), (1, 2)], [0.5, 2.0, 0.0])
    1
    """
    wins = [0] * (pairs[-1][1] + 1)
    for (i, j), output in zip(pairs, outputs):
        wins[j if output > 0 else i] += 1
    return argmax(wins)


def elect(classes: int, documents: int, outputs: Callable[[Pair, list[int]], Vector]) -> list[int]:
    """Each document's `vote`, mostly from under 2K of the K (K - 1) / 2 outputs.

    A class that wins all its pairs has more wins than any other. If there is one, it survives a
    knock-out in which each class in turn meets the winner so far. So only a document whose
    survivor loses to an earlier class needs the whole vote. `outputs` gives one pair's outputs for
    some documents.

    >>> elect(3, 1, lambda pair, _: [{(0, 1): 0.5, (0, 2): 2.0, (1, 2): 0.0}[pair]])
    [1]
    """
    holder, deposed = [0] * documents, [0] * documents
    held = [list(range(documents))]  # the documents of each holder
    for j in range(1, classes):
        held.append([])
        for i in filter(held.__getitem__, range(j)):
            for d, output in zip(held[i], outputs((i, j), held[i])):
                if output > 0:
                    holder[d], deposed[d] = j, i
                    held[j].append(d)
            held[i] = [d for d in held[i] if holder[d] == i]

    pairs, beaten = list(combinations(range(classes), 2)), set[int]()
    for i, j in pairs:
        if untried := [d for d in held[j] if deposed[d] != i and d not in beaten]:
            beaten.update(d for d, out in zip(untried, outputs((i, j), untried)) if not out > 0)

    if doubtful := sorted(beaten):
        for d, row in zip(doubtful, zip(*(outputs(pair, doubtful) for pair in pairs))):
            holder[d] = vote(pairs, row)
    return holder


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
