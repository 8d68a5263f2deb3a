"""The weighted k nearest neighbours of Zeng et al., section 3.2.

Nothing is learned. The training documents most like a new one vote on its class, and the more
alike, the louder. The paper names no measure of likeness; this is the usual one for text.
"""

from .evaluation import Hypothesis, Labels
from .vectors import Table, Vector, argmax, dot, shares, unit


def cosine(a: Vector, b: Vector) -> float:
    """cos(a, b) = a·b / (‖a‖ ‖b‖)

    >>> cosine([3, 4], [10, 0])
    0.6
    """
    return dot(unit(a), unit(b))


def neighbours(X: Table, x: Vector, k: int) -> dict[int, float]:
    """The k rows with the largest cosines, and any that tie with the k-th; but none at 0 or below.

    Each is given by its number, with its cosine:

    >>> neighbours([[3, 4], [4, 3], [0, 1], [6, 8]], [1, 0], k=2)
    {0: 0.6, 1: 0.8, 3: 0.6}
    """
    cosines = [cosine(row, x) for row in X]
    kth = min(sorted(cosines, reverse=True)[:k])
    return {i: cos for i, cos in enumerate(cosines) if cos >= kth and cos > 0}


def vote_shares(near: dict[int, float], y: Labels) -> list[float]:
    """share(c) = Σ cosines of the neighbours in class c / Σ cosines of all the neighbours

    >>> vote_shares({0: 0.75, 1: 0.125, 2: 0.125}, y=[0, 1, 1])
    [0.75, 0.25]
    """
    return shares([sum(near[i] for i in near if y[i] == c) for c in range(max(y) + 1)])


def train(X: Table, y: Labels, k: int = 10) -> Hypothesis:
    """h(x) is the class with the largest share; the first on ties.

    >>> train([[1, 0], [1, 5], [1, 6]], [0, 1, 1], k=3)([1, 0])  # 1 against 0.20 + 0.16
    0
    """
    return lambda x: argmax(vote_shares(neighbours(X, x, k), y))
