"""mi: how much a term says about the class. chi2 has the same cases, and a judge of this kind."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from ...base.checks import counts as non_negative
from ...literal.caragea import mutual_information, presence_table
from ...literal.vectors import Table, best_columns, transposed
from ...numerics.matrix import Matrix
from ..draws import BLOCK_SIZES, LONGEST, Cases, Draws, Values, changed
from ..fields import COUNTS, LABELS, RAGGED, Field
from ..tolerance import Judge, Tolerance, converted, exact

SUMMARY = "mutual information of a term's presence and the class (Caragea et al., Eq. 1)"
CONTRACT = """
I(C, W) in nats, from the table of documents by class and by whether they have the term. Absent
cells count, and nothing is smoothed.

Accepted when every score is within rounding, and the top m differ only in ties at their edge.
"""
INPUTS = {"counts": COUNTS, "labels": LABELS, "m": Field("size", (), "how many terms to keep")}
OUTPUTS = {
    "scores": Field("number", ("terms",), "one for each term"),
    "top": Field("count", (RAGGED,), "the m best terms (or all), in any order", optional=True),
}
SIZES = "140,000 documents, 70,000 terms, 1,100 classes, and any m"


def cases(draws: Draws) -> Cases:
    def case(documents: int, terms: int, classes: int) -> Values:
        labels = draws.labels(documents, classes)
        return {"counts": draws.documents(labels, terms), "labels": labels, "m": terms // 2}

    yield "three classes", case(20, 6, 3)
    yield "two classes", case(12, 6, 2)
    yield "one class", case(5, 4, 1)
    edges = {"counts": [[0, 1, 2, 0, 1], [0, 3, 1, 0, 0], [0, 1, 0, 4, 1], [0, 2, 0, 1, 0]]}
    yield "terms in no, all and half the documents", edges | {"labels": [0, 0, 1, 1], "m": 1}
    yield "empty documents", changed(case(10, 5, 3), counts=lambda rows: [[0] * 5] * 2 + rows[2:])
    tied = case(12, 3, 3)
    yield "ties at the edge", tied | {"counts": [row * 3 for row in tied["counts"]], "m": 4}
    yield "m above the number of terms", case(9, 3, 2) | {"m": 5}
    rare = {"counts": [[int(i > 0), int(i % 7 > 0), i % 2] for i in range(12)]}
    yield "a term that is absent from one class", rare | {"labels": [2, *[0, 1] * 5, 0], "m": 1}
    yield "33 classes", case(70, 5, 33)
    for size in BLOCK_SIZES:
        yield f"{size} terms", case(12, size, 3)
        yield f"{size} documents", case(size, 5, 4)
    yield "1,025 documents", case(1025, 3, 2)
    gapped = changed(case(12, 5, 3), labels=lambda y: [2 * c + 1 for c in y])
    yield "classes with no document", gapped


def large(draws: Draws) -> Cases:
    def case(documents: int, terms: int, classes: int = 3, m: int = 0) -> Values:
        """The last term marks the last class, and so is among the best."""
        labels = draws.shuffled(i % classes for i in range(max(documents, 2 * classes)))
        rows = zip(draws.tallies(labels, terms - 1), labels)
        counts = [[*row, int(c == classes - 1)] for row, c in rows]
        return {"counts": counts, "labels": labels, "m": m or terms // 3}

    yield from draws.stretched(case, documents=(8, 4_200), terms=7, classes=(3, 1_100))
    yield "90 classes", case(1_099, 299, 90)
    yield "nearly all of many terms", case(4, LONGEST, 2, m=2**16 + 9)
    crowded = [row + [i % 2] * 299 for i, row in enumerate(draws.counts(20, 16_700))]
    yield "all the best side by side", {"counts": crowded, "labels": [0, 1] * 10, "m": 299}
    yield "over 2^16 documents in each class", case(2 * LONGEST, 4, 2)
    yield from draws.crossed(partial(case, classes=6, m=100))


def admit(counts: Matrix, **_: Any) -> None:
    non_negative(counts)


def class_tables(X: Matrix, y: list[int]) -> Iterator[list[tuple[int, int]]]:
    """For each term, each class's documents with it and without it, from its sparse column."""
    sizes = sorted(Counter(y).items())
    for term in X.T:
        has = Counter(y[i] for i in term.columns)
        yield [(has[c], size - has[c]) for c, size in sizes]


def best_against_the_rest(score: Callable[[Table], float], X: Matrix, y: list[int]) -> list[float]:
    @cache  # most terms are rare, and most of their tables are alike
    def scored(a: int, b: int, df: int) -> float:
        return score([(a, b), (df - a, len(y) - df - b)])

    pairs = zip(X.T, class_tables(X, y))
    return [max(scored(a, b, len(term.values)) for a, b in table) for term, table in pairs]


@dataclass
class Selection:
    """The judge of a criterion for terms."""

    rule: str
    scale: Callable[[int], float]  # the size of what cancels in a score, for N documents
    scorer: Callable[[Matrix, list[int]], list[float]]

    def by(self, scorer: Callable[..., list[float]], *first: Any) -> Judge:
        """The same judge with another scorer, which may take some arguments first."""
        return Selection(self.rule, self.scale, partial(scorer, *first))

    def __call__(self, tolerance: Tolerance, answer: Values, m: int, **inputs: Any) -> None:
        counts, labels = inputs["counts"], inputs["labels"]
        scores = self.scorer(counts, labels)
        allowance = tolerance.rounding(2 * len(set(labels)), self.scale(len(counts)))
        tolerance.all_close(answer["scores"], scores, allowance, self.rule, "scores")
        if "top" in answer:
            rule = "the top m terms are those with the highest scores"
            exact(len(answer["top"]), min(m, counts.width), rule, "the length of top")
            tolerance.best_of(answer["top"], scores, 2 * allowance, rule, "top")


judge = Selection(
    "Caragea et al., Eq. 1: Σ p(C, W) ln(p(C, W) / (p(C) p(W))), W absent or present",
    scale=lambda N: 1 + math.log(N),  # entropies up to ln N
    scorer=lambda X, y: list(map(mutual_information, class_tables(X, y))),
)


def reference(counts: Table, labels: list[int], m: int) -> Values:
    scores = [mutual_information(presence_table(term, labels)) for term in transposed(counts)]
    return {"scores": scores, "top": best_columns(scores, m)}


def _mi_of_counts(X: Matrix, y: list[int]) -> list[float]:
    scores = []
    for term in X.T:
        pairs = Counter(zip(term.tolist(len(X)), y))
        table = [[pairs[n, c] for c in set(y)] for n in {0.0, *term.values}]
        scores.append(mutual_information(table))
    return scores


CONVENTIONS = {
    "base-2 logarithms, as in WEKA": converted(
        judge, scores=lambda bits: [x * math.log(2) for x in bits]
    ),
    "each count a value of its own, as in scikit-learn on counts": judge.by(_mi_of_counts),
    "the best of one class against the rest": judge.by(best_against_the_rest, mutual_information),
}
