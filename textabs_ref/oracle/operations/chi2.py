"""chi2: how much a term says about the class that it suits best."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from ...literal.vectors import Table, best_columns, transposed
from ...literal.zeng import chi_square, term_chi_square
from ...numerics.matrix import Matrix
from ..draws import Values
from . import mi

LIKE = mi
SUMMARY = "chi-square of a term's presence and the class (Zeng et al., section 3.2)"
CONTRACT = """
For each class, Pearson's statistic of the 2 by 2 table of documents: in the class or not, with
the term or not. It is 0 if a margin is empty. A term scores its maximum over the classes.

Accepted when every score is within rounding, and the top m differ only in ties at their edge.
"""

judge = mi.Selection(
    "Zeng et al., section 3.2: N (AD - BC)² / ((A + B)(C + D)(A + C)(B + D)), best of the classes",
    scale=float,  # N, in Σ O² / E - N
    scorer=partial(mi.best_against_the_rest, chi_square),
)


def reference(counts: Table, labels: list[int], m: int) -> Values:
    Y = transposed([[int(label == c) for label in labels] for c in set(labels)])
    scores = [term_chi_square(term, Y) for term in transposed(counts)]
    return {"scores": scores, "top": best_columns(scores, m)}


def _goodness_of_fit(weight: Callable[[float], float], X: Matrix, y: list[int]) -> list[float]:
    shares, scores = {c: size / len(y) for c, size in Counter(y).items()}, []
    for term in X.T:
        seen = dict.fromkeys(shares, 0.0)
        for i, count in term.items():
            seen[y[i]] += weight(count)
        total = sum(seen.values())
        scores.append(sum((seen[c] - total * p) ** 2 / (total * p or 1) for c, p in shares.items()))
    return scores


def _yates(table: Table) -> float:
    (a, b), (c, d) = table
    gap = abs(a * d - b * c)
    return chi_square(table) * (max(0, gap - (a + b + c + d) / 2) / (gap or 1)) ** 2


CONVENTIONS = {
    "token counts and no absent cells, as in scikit-learn": judge.by(_goodness_of_fit, float),
    "no absent cells, as in scikit-learn on presence": judge.by(_goodness_of_fit, bool),
    "Yates's correction, as in SciPy": judge.by(mi.best_against_the_rest, _yates),
}
