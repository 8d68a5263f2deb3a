"""How the papers measure a classifier, on documents that it has not seen.

Caragea et al. give the accuracy on five folds, and compare two methods by a paired t test. In Zeng
et al. a document has any number of categories, and the measure is F1.
"""

from collections.abc import Callable, Sequence
from math import atan, copysign, exp, inf, lgamma, pi, sin, sqrt
from random import Random
from statistics import fmean, stdev

from .vectors import Table, Vector, ratio, transposed

Labels = Sequence[int]  # y: the class of each document
Hypothesis = Callable[[Vector], int]  # h: gives a document's class
Classifier = Callable[[Table, Labels], Hypothesis]  # learns h from X and y; any file's `train`


def folds(y: Labels, k: int, rng: Random) -> list[tuple[list[int], list[int]]]:
    """k pairs (training part, test part). Each class is shuffled, and dealt round like cards.

    >>> y = [0, 0, 1, 1]
    >>> [[y[i] for i in test] for train, test in folds(y, 2, Random(0))]
    [[0, 1], [0, 1]]
    """
    deck = sorted(range(len(y)), key=lambda i: (y[i], rng.random()))
    tests = [sorted(deck[fold::k]) for fold in range(k)]
    return [(sorted(set(deck) - set(test)), test) for test in tests]


def accuracy(truth: Labels, predicted: Labels) -> float:
    """The share of the documents that get their true class.

    >>> accuracy([0, 1, 1, 1], [0, 0, 1, 1])
    0.75
    """
    return fmean(c == guess for c, guess in zip(truth, predicted))


def outcomes(truth: Labels, predicted: Labels) -> tuple[int, int, int]:
    """One category's true positives, false positives and false negatives: TP, FP, FN.

    >>> outcomes([1, 1, 1, 0], [1, 0, 0, 0])
    (1, 0, 2)
    """
    pairs = list(zip(truth, predicted))
    return pairs.count((1, 1)), pairs.count((0, 1)), pairs.count((1, 0))


def f1(tp: int, fp: int, fn: int) -> float:
    """F1 = 2 TP / (2 TP + FP + FN), the harmonic mean of precision and recall.

    >>> f1(1, 0, 2)
    0.5
    """
    return ratio(2 * tp, 2 * tp + fp + fn)


def micro_and_macro_f1(truth: Table, predicted: Table) -> tuple[float, float]:
    """Micro: the F1 of all the categories' outcomes, added up. Macro: the mean of their F1.

    Both tables have a 1 where a document (row) is in a category (column). To miss a rare category
    altogether costs little of the first measure, and much of the second:

    >>> micro_and_macro_f1([[1, 1], [1, 0]], [[1, 0], [1, 0]])
    (0.8, 0.5)
    """
    table = list(map(outcomes, transposed(truth), transposed(predicted)))
    return f1(*map(sum, transposed(table))), fmean(f1(*row) for row in table)


def two_sided_tail(t: float, nu: int) -> float:
    """P(|T| ≥ |t|), where T has Student's distribution with ν degrees of freedom.

    This stands in for a printed table, and can be taken on trust. With tan θ = |t| / √ν, and the
    gamma function Γ, it sums these terms:

        s(m) = sin θ · cosᵐ θ · Γ((m + 1) / 2) / (√π Γ(m / 2 + 1))

        P = 1 - s(0) - s(2) - ... - s(ν - 2)              for even ν
        P = 1 - s(1) - s(3) - ... - s(ν - 2) - 2θ / π     for odd ν

    A small P would be lost in those subtractions. So from |t| = 2 it is found as the rest of the
    series, s(ν) + s(ν + 2) + ..., taken far enough for the terms to vanish, and the smallest first.

    For t = 1, P is 1 - 2 (π / 4) / π if ν = 1, and 1 - s(0) = 1 - 1 / √3 if ν = 2:

    >>> two_sided_tail(1, nu=1), round(two_sided_tail(1, nu=2), 4)
    (0.5, 0.4226)
    """
    theta, cosine = atan(abs(t) / sqrt(nu)), sqrt(nu / (nu + t * t))

    def s(m: int) -> float:
        return sin(theta) * cosine**m * exp(lgamma((m + 1) / 2) - lgamma(m / 2 + 1)) / sqrt(pi)

    if abs(t) >= 2:
        return sum(map(s, reversed(range(nu, 20 * nu + 200, 2))))
    return 1 - sum(map(s, range(nu % 2, nu, 2))) - (2 * theta / pi if nu % 2 else 0)


def paired_t_test(a: Vector, b: Vector) -> tuple[float, float]:
    """t = mean(d) / (sd(d) / √n) for the n differences d = a - b; and the chance of such a t.

    Differences that do not vary give t = 0 if they are zero, and otherwise ±∞.
    Here d is 1 and 3, so t = 2, and its chance is 1 - 2 atan(2) / π:

    >>> [round(x, 3) for x in paired_t_test([3, 7], [2, 4])]
    [2.0, 0.295]
    """
    d = [x - y for x, y in zip(a, b)]
    mean, error = fmean(d), stdev(d) / sqrt(len(d))
    t = copysign(inf, mean) if error == 0 and mean != 0 else ratio(mean, error)
    return t, two_sided_tail(t, len(d) - 1)
