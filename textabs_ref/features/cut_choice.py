"""Choosing a cut through the hierarchy: Algorithm 1 of Caragea et al., with AIC or BIC.

paper          here
log p(D|h)     the classifier's log-likelihood of the training labels, without any ridge term
M              `parameter_count`
N              the number of training documents
f(h|D)         `aic` or `bic`; higher is better
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

Criterion = Callable[[float, int, int], float]


class CutScore(NamedTuple):
    m: int
    log_likelihood: float
    score: float


def aic(log_likelihood: float, parameters: int, documents: int) -> float:
    """f(h|D) = log p(D|h) - M"""
    return log_likelihood - parameters


def bic(log_likelihood: float, parameters: int, documents: int) -> float:
    """f(h|D) = log p(D|h) - ½ M log N"""
    return log_likelihood - parameters / 2 * math.log(documents)


CRITERIA: dict[str, Criterion] = {"aic": aic, "bic": bic}


def parameter_count(m: int, classes: int) -> int:
    """M, which the paper does not define: m weights and an intercept for all classes but one.

    >>> parameter_count(20, classes=6)
    105
    """
    return (classes - 1) * (m + 1)


def search_cuts(n: int, score_cut: Callable[[int], CutScore]) -> Iterator[CutScore]:
    """Algorithm 1: score the cuts 1, 2, ..., n from the root down, and stop after the first drop.

    An equal score is no drop.
    """
    previous = -math.inf
    for m in range(1, n + 1):
        current = score_cut(m)
        yield current
        if current.score < previous:
            return
        previous = current.score


def chosen_cut(scores: list[CutScore]) -> int:
    """The size of the cut before the drop that ended a search, or of the last if none did.

    >>> f = [-9, -5, -5, -6, 0]
    >>> chosen_cut(list(search_cuts(5, lambda m: CutScore(m, 0, f[m - 1]))))
    3
    """
    dropped = len(scores) > 1 and scores[-1].score < scores[-2].score
    return scores[-2 if dropped else -1].m
