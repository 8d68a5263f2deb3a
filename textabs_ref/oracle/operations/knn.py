"""knn: the neighbours must be nearest ones, and the class must win their vote."""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ...literal import knn
from ...literal.vectors import Table, Vector, add_scaled, argmax, unit
from ...numerics.matrix import Matrix
from ...numerics.row import Row
from ..draws import BLOCK_SIZES, Cases, Draws, Values, faint_ended, heavy_ended, scaled, single
from ..fields import LABELS, RAGGED, Field, demand
from ..tolerance import Tolerance, exact

SUMMARY = "k nearest neighbours by cosine, with weighted votes (Zeng et al., section 3.2)"
CONTRACT = """
A query's neighbours are the k rows of X with the largest cosine. Each votes for its class with
its cosine as the weight. A zero row has cosine 0, and a negative cosine counts as 0.

Accepted when the neighbours are nearest ones, and the prediction wins the vote among them. Ties
at the k-th place may be broken or all kept, rows with no vote may be left out, and a tied vote
may go any way. If nobody votes, any class will do. The classes are 0 to the largest label,
whether or not each occurs, and `shares` has a column for each.
"""
INPUTS = {
    "X": Field("matrix", ("documents", "terms"), "the training documents"),
    "labels": LABELS,
    "queries": Field("matrix", ("queries", "terms"), "the documents to classify"),
    "k": Field("size", (), "how many neighbours; it may exceed the documents"),
}
OUTPUTS = {
    "neighbours": Field("count", ("queries", RAGGED), "row numbers in X, in any order"),
    "predictions": Field("count", ("queries",), "a class for each query"),
    "shares": Field(
        "number", ("queries", "classes"), "of the vote; zeros if there is none", optional=True
    ),
}
SIZES = "70,000 documents, terms or queries, 1,100 classes, and k = 4,200"

Nearness = Callable[[Matrix, Matrix], Iterator[Vector]]  # of each query to each row of X
Vote = Callable[[float], float] | None  # a neighbour's weight, from its cosine; None is not judged


def cases(draws: Draws) -> Cases:
    def case(documents: int, terms: int, k: int, queries: int = 6) -> Values:
        labels = draws.labels(documents, 3)
        X, asked = draws.documents(labels, terms), draws.counts(queries, terms)
        return {"X": X, "labels": labels, "queries": asked, "k": k}

    def small(X: list[list[int]], labels: list[int], queries: list[list[int]], k: int) -> Values:
        return {"X": X, "labels": labels, "queries": queries, "k": k}

    yield "twenty documents", case(20, 5, 5, queries=12)
    X = [[9, 1], [1, 4], [1, 5]]
    yield "one near neighbour against two far ones", small(X, [1, 0, 0], [[1, 0]], 3)
    X = [[1, 0], [3, 1], [4, 1]]
    yield "two good neighbours against one better", small(X, [0, 1, 1], [[2, 0]], 3)
    same = case(8, 4, 1)
    yield "queries that are training rows", same | {"queries": same["X"]}
    X = [[1, 1], [2, 0], [0, 1], [3, 0], [0, 5]]
    yield "ties at the k-th place", small(X, [0, 1, 2, 1, 2], [[1, 1]], 2)
    X = [[0, 0, 0], [1, 5, 0], [0, 0, 0], [0, 1, 1]]
    yield "empty documents", small(X, [0, 1, 0, 2], [[1, 0, 0], [0, 0, 0]], 1)
    yield "negative cosines", small([[1, 1], [-4, 1], [1, 3], [-5, 0]], [0, 0, 1, 0], [[1, 0]], 4)
    yield "k above the number of documents", case(4, 3, 7)
    tiny = case(12, 4, 3)
    yield "tiny rows", tiny | {"X": scaled(tiny["X"][:6], 2.0**-30) + tiny["X"][6:]}
    for size in BLOCK_SIZES:
        edge = case(size, 6, 5)
        yield f"{size} documents", edge | {"queries": [*edge["queries"], edge["X"][-1]]}
        yield f"{size} terms", case(10, size, 3)
    yield "k = 100", case(257, 8, 100)
    yield "257 queries", case(10, 4, 3, queries=257)


def large(draws: Draws) -> Cases:
    def case(documents: int, terms: int, queries: int = 8, classes: int = 3, k: int = 3) -> Values:
        """The last document is among the queries, so it is someone's nearest."""
        labels = draws.labels(max(documents, classes), classes)
        X = heavy_ended(draws.features(labels, terms, 0.75))
        asked = [*heavy_ended(draws.matrix(queries - 1, terms, 0.75)), X[-1]]
        return {"X": X, "labels": labels, "queries": asked, "k": k}

    def huddled(documents: int, terms: int) -> Values:
        """Cosines that differ by less than float32 can tell."""
        plain, centre = case(documents, terms), draws.reals(terms, 1, 2)
        for name in ("X", "queries"):
            plain[name] = [single(add_scaled(centre, 2**-12, row)) for row in plain[name]]
        return plain

    yield from draws.stretched(case, documents=7, terms=6, queries=6, classes=(3, 1_100))
    for part in ("X", "queries"):
        yield from draws.rescaled(case(20, 6), part)
    yield from draws.crossed(huddled, [(40, 6), (4_199, 9)])
    faint = {"X": faint_ended(draws.matrix(20, 3), 2**-30), "queries": [[0, 0, 1], [0, 0, -1]]}
    yield "tiny cosines", case(20, 3) | faint
    plain = case(16_999, 6, k=299)
    crowd = [single(add_scaled(plain["X"][-1], 2**-4, row)) for row in plain["X"][:299]]
    yield "all the nearest side by side", plain | {"X": plain["X"][:-299] + crowd}
    yield "90 classes and k = 100", case(1_099, 20, 299, classes=90, k=100)
    for k in (299, 1_099, 4_199):
        yield f"k = {k:,}", case(2 * k + 99, 6, k=k)
    yield "k = 4,199 of 1,099", case(1_099, 6, k=4_199)
    yield "many ties", case(4_199, 3, k=100) | {"X": draws.counts(4_199, 3, most=2)}
    yield "1,099 queries of 1,099 documents", case(1_099, 5, 1_099, k=10)
    yield from draws.crossed(partial(case, k=30))


def admit(labels: list[int], **_: Any) -> None:
    demand(max(labels) < 10_000, "labels must be class numbers below 10,000")


def products(X: Matrix, queries: Matrix) -> Iterator[Vector]:
    """Each query's dot product with each row of X, and 0 in place of a negative one."""
    for query in queries:
        [row] = (Matrix([query], X.width) @ X.T).tolist()
        yield [max(0.0, x) for x in row]


def _at_unit_length(X: Matrix) -> Matrix:
    return Matrix((Row(row.columns, unit(row.values)) for row in X), X.width)


def cosines(X: Matrix, queries: Matrix) -> Iterator[Vector]:
    return products(_at_unit_length(X), _at_unit_length(queries))


def may_be_positive(a: Row, b: Row, noise: float) -> bool:
    """Whether a cosine is above 0, or else cancels so nearly that rounding could put it there."""
    others = dict(zip(b.columns, unit(b.values)))
    terms = [x * others.get(j, 0.0) for j, x in zip(a.columns, unit(a.values))]
    return sum(terms) > -noise * sum(map(abs, terms))


def judge(
    tolerance: Tolerance, answer: Values, by: Nearness = cosines, vote: Vote = float, **inputs: Any
) -> None:
    X, labels, queries, k = (inputs[name] for name in INPUTS)
    noise, classes = tolerance.rounding(X.width), range(max(labels) + 1)
    for q, (scores, chosen) in enumerate(zip(by(X, queries), answer["neighbours"])):
        rule, step = "Zeng et al., section 3.2: the k largest cosines", f"neighbours[{q}]"
        tolerance.best_of(chosen, scores, 2 * noise, rule, step)
        ranked = [*heapq.nlargest(max(k, len(chosen)), scores), 0.0]
        found = f"there are {len(chosen)}, and k = {k}"
        if len(chosen) < k:  # what is left out must have no vote
            tolerance.require(ranked[len(chosen)], noise, rule, step, found)
        else:  # what comes after the k-th must be tied with it
            tolerance.require(ranked[k - 1] - ranked[len(chosen) - 1], 2 * noise, rule, step, found)
        if vote is None:
            continue
        rule = "Zeng et al., section 3.2: each neighbour votes with its cosine, if that is positive"
        votes = {i: vote(scores[i]) for i in chosen if vote(scores[i]) > 0}
        if not votes and any(may_be_positive(queries[q], X[i], noise) for i in chosen):
            continue  # rounding decides the whole vote
        shares = knn.vote_shares(votes, labels)
        allowance = min(1.0, 2 * noise * len(chosen) / (math.fsum(votes.values()) or 1))
        allowance += tolerance.rounding(len(chosen))
        allowance += 1e-11  # shares may be rounded to 12 places, so that equal votes tie
        if "shares" in answer:
            exact(len(answer["shares"][q]), len(classes), rule, f"the length of shares[{q}]")
            tolerance.all_close(answer["shares"][q], shares, allowance, rule, f"shares[{q}]")
        tolerance.best_of([answer["predictions"][q]], shares, allowance, rule, f"predictions[{q}]")


def reference(X: Table, labels: list[int], queries: Table, k: int) -> Values:
    neighbours = [knn.neighbours(X, query, k) for query in queries]
    shares = [knn.vote_shares(near, labels) for near in neighbours]
    predictions = list(map(argmax, shares))
    return {"neighbours": list(map(list, neighbours)), "predictions": predictions, "shares": shares}


def _euclidean(X: Matrix, queries: Matrix) -> Iterator[Vector]:
    return ([1 / (1 + query.distance(row)) for row in X] for query in queries)


CONVENTIONS = {
    "unweighted votes, as in scikit-learn": partial(judge, vote=lambda cosine: 1.0),
    "votes weighted by 1 / distance": partial(judge, vote=lambda c: 1 / max(1 - c, 1e-15)),
    "Euclidean distance, as in scikit-learn and WEKA": partial(judge, by=_euclidean, vote=None),
    "dot products, not cosines": partial(judge, by=products, vote=None),
}
