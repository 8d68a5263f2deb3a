"""Exercises on two methods that Zeng et al. use and do not spell out: kNN and chi-square."""

from collections.abc import Callable, Iterable, Sequence
from math import dist
from statistics import fmean
from typing import Any

from ...literal import knn, zeng
from ...literal.vectors import Table, Vector, dot, norm
from ..marking import Exercise


def neighbours_vote(
    X: Table, labels: Sequence[str], query: Vector, k: int
) -> tuple[list[int], str]:
    near, classes = knn.neighbours(X, query, k), sorted(set(labels))
    shares = dict(zip(classes, knn.vote_shares(near, [*map(classes.index, labels)])))
    return sorted(near, key=near.__getitem__, reverse=True), max(shares, key=shares.__getitem__)


def _ranking_by(likeness: Callable[[Vector, Vector], float]) -> Callable[..., Any]:
    return lambda X, labels, query, k: (
        sorted(range(len(X)), key=lambda i: -likeness(X[i], query))[:k],
        None,
    )


def _ordering(order: Callable[[list[int]], Iterable[int]]) -> Callable[..., Any]:
    return lambda *case: ([*order(neighbours_vote(*case)[0])], None)


def _last_label(X: Table, labels: Sequence[str], query: Vector, k: int) -> tuple[list[int], str]:
    rows, _ = neighbours_vote(X, labels, query, k)
    return rows, max(labels[i] for i in rows)


def _voting_by(tally: Callable[[list[float]], float], everyone: bool = False) -> Callable[..., Any]:
    """The right rows, but a class's vote is this `tally` of its cosines."""

    def slip(X: Table, labels: Sequence[str], query: Vector, k: int) -> tuple[list[int], str]:
        near = knn.neighbours(X, query, len(X) if everyone else k)
        votes = {labels[i]: tally([near[j] for j in near if labels[j] == labels[i]]) for i in near}
        return neighbours_vote(X, labels, query, k)[0], max(votes, key=votes.__getitem__)

    return slip


def _same_vote(yours: Any, right: Any) -> bool:
    """A slip that has the wrong rows gives None for its label, and any label agrees with that."""
    rows, label = yours
    return [*rows] == right[0] and right[1] in (label, None)


NEIGHBOURS_VOTE = Exercise(
    "neighbours_vote",
    "Return the numbers of the $k$ rows that have the largest cosines with `query`, the nearest "
    "first; and the label that wins their vote, in which each has its cosine as its weight. Every "
    "cosine is above 0, and nothing ties. If there are fewer than $k$ rows, all of them vote.",
    """\
import math


def neighbours_vote(X, labels, query, k):
    # X is a list of rows, and labels has a name for each. Return (row numbers, label).
    raise NotImplementedError
""",
    neighbours_vote,
    [
        ([[3, 4], [24, 7], [4, 3], [20, 21]], ["tin", "oil", "tin", "tin"], [2, 0], 2),
        ([[5, 12], [12, 5], [7, 24]], ["tin", "oil", "tin"], [2, 0], 3),
        ([[3, 4], [12, 5], [4, 3], [7, 24]], ["tin", "oil", "tin", "oil"], [1, 0], 3),
        ([[24, 7], [4, 3], [3, 4]], ["oil", "tin", "oil"], [1, 0], 3),
        ([[24, 7], [3, 4], [5, 12]], ["oil", "tin", "tin"], [1, 0], 3),
        ([[1, 2, 2], [0, 0, 5], [6, 2, 3], [0, 4, 3]], ["a", "b", "c", "a"], [0, 3, 4], 1),
        ([[1, 0, 1], [1, 1, 9], [1, 2, 0], [0, 5, 1]], ["c", "b", "a", "a"], [1, 1, 2], 2),
        ([[1, 1], [2, 1]], ["tin", "oil"], [1, 0], 5),
    ],
    {
        "you rank by distance. Nearness here is the cosine, which ignores a row's "
        "length.": _ranking_by(lambda row, query: -dist(row, query)),
        "you rank by the dot product, which favours long rows. Divide it by both "
        "lengths.": _ranking_by(dot),
        "you divide by the squared length. A length is the square root of the sum of "
        "squares.": _ranking_by(lambda row, query: dot(row, query) / norm(row) ** 2),
        "you take the smallest cosines. The nearest rows have the largest.": _ranking_by(
            lambda row, query: -knn.cosine(row, query)
        ),
        "the rows are in order of their numbers. The nearest comes first.": _ordering(sorted),
        "the rows are in reverse. The nearest comes first.": _ordering(reversed),
        "you take the label that is last in the alphabet. `max` of a dict compares its keys, "
        "unless it is given `key=`.": _last_label,
        "each cosine replaces the one before. A label's cosines should add up.": _voting_by(min),
        "each neighbour has one vote in your code. Its vote should weigh its cosine.": _voting_by(
            len
        ),
        "the nearest row decides alone, or you average each label's cosines. Add them "
        "up.": _voting_by(max),
        "your weights are the squares of the cosines. Take the cosines themselves.": _voting_by(
            lambda cosines: dot(cosines, cosines)
        ),
        "every row votes in your code. Only the k nearest may.": _voting_by(sum, everyone=True),
        "you run off the end of a list. There may be fewer than k rows.": IndexError,
    },
    "List the cosines, sort the row numbers by them, and add up the first k for each label.",
    parts=("list of rows", "label"),
    agree=_same_vote,
)


def best_chi_square(has_word: Sequence[bool], labels: Sequence[str]) -> float:
    return zeng.term_chi_square(has_word, [[label == c for c in set(labels)] for label in labels])


def _scoring(
    statistic: Callable[[Table], float] = zeng.chi_square,
    of_classes: Callable[[list[float]], float] = max,
) -> Callable[..., float]:
    def slip(has_word: Sequence[bool], labels: Sequence[str]) -> float:
        def table(c: str) -> Table:
            cells = [(label == c, has) for label, has in zip(labels, has_word)]
            return [[cells.count((i, has)) for has in (True, False)] for i in (True, False)]

        return of_classes([statistic(table(c)) for c in sorted(set(labels))])

    return slip


def _determinant(table: Table) -> float:
    (A, B), (C, D) = table
    return A * D - B * C


BEST_CHI_SQUARE = Exercise(
    "best_chi_square",
    "Score one term for the paper's baseline. Return its largest $χ^2$, over the classes, for that "
    "class against all the others. Document `i` has the class `labels[i]`, and has the term if "
    "`has_word[i]`. Where the formula would divide by 0, $χ^2$ is 0.",
    """\
def best_chi_square(has_word, labels):
    # A list of True and False, and a list of class names. Return a number.
    raise NotImplementedError
""",
    best_chi_square,
    [
        ([True, True, True, False, False], ["oil", "oil", "tin", "tin", "tin"]),
        ([False, False, True, False, True, True], ["a", "a", "b", "b", "c", "c"]),
        ([True, False, True, True, False, False, False], ["a", "a", "b", "b", "c", "c", "c"]),
        ([True, True, True, False, False, False], ["a", "b", "b", "c", "c", "c"]),
        ([True, True, True], ["oil", "tin", "tin"]),
        ([False, False], ["oil", "tin"]),
        ([True, False], ["oil", "oil"]),
    ],
    {
        "the factor N, the number of documents, is missing.": lambda has_word, labels: (
            best_chi_square(has_word, labels) / len(labels)
        ),
        "AD - BC is not squared. In Python that is ** 2.": _scoring(
            lambda table: zeng.chi_square(table) / (_determinant(table) or 1)
        ),
        "you add up the classes' χ². Take the largest.": _scoring(of_classes=sum),
        "you average the classes' χ². Take the largest.": _scoring(of_classes=fmean),
        "you score only the first class. Is your `return` inside the loop?": _scoring(
            of_classes=lambda scores: scores[0]
        ),
        "you keep only the last class's χ². Keep the largest.": _scoring(
            of_classes=lambda scores: scores[-1]
        ),
        "two cells have changed places. A and D lie on one diagonal: in the class with the term, "
        "and outside it without.": _scoring(lambda t: zeng.chi_square([t[0], t[1][::-1]])),
        "a term may be in every document or in none, or there may be one class. Then a sum below "
        "the line is 0, and χ² is to be 0.": ZeroDivisionError,
    },
    "For each class in turn, count A, B, C and D. They add up to N.",
    operation="chi2",
    adapter=lambda f, counts, labels, m: {
        "scores": [f([n > 0 for n in term], labels) for term in zip(*counts)]
    },
)
