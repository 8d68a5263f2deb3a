"""ltc: what a term weighs. The judge and the reference take `new` documents too, for ltc-new."""

import math
from collections.abc import Callable
from functools import partial

from ...literal.vectors import Table, Vector, norm, transposed, unit
from ...literal.zeng import idf, ltc
from ...numerics.matrix import Matrix
from ..draws import BLOCK_SIZES, Cases, Draws, Values
from ..fields import COUNTS, Field
from ..tolerance import Judge, Tolerance

SUMMARY = "ltc term weights (Zeng et al., section 3.1)"
CONTRACT = """
A term that occurs n > 0 times weighs (1 + ln n) · ln(N / df), where df of the N documents have
it. Then each row gets length 1; a row of zeros stays zero.

Accepted when every weight is within rounding.
"""
INPUTS = {"counts": COUNTS}
OUTPUTS = {"weights": Field("matrix", ("documents", "terms"), "a row for each document")}
SIZES = "70,000 documents or terms"

Idf = Callable[[int, int], float]  # of N and df
Weigh = Callable[[Vector, Vector], Vector]  # a document's weights, from its counts and their idfs


def cases(draws: Draws) -> Cases:
    yield "a small table", {"counts": [[2, 1, 1, 5], [0, 3, 1, 0], [0, 0, 1, 2], [1, 1, 4, 0]]}
    yield "an empty document", {"counts": [[2, 1, 0], [0, 0, 0], [0, 3, 1], [1, 1, 0]]}
    yield "a term in no document", {"counts": [[2, 0, 1], [0, 0, 3], [1, 0, 0]]}
    yield "a document whose terms are everywhere", {"counts": [[2, 1, 1], [0, 1, 1], [0, 0, 1]]}
    yield "one document", {"counts": [[3, 0, 1]]}
    yield "large counts", {"counts": [[70_000, 256, 0], [0, 255, 1], [1, 0, 2**24]]}
    for size in BLOCK_SIZES:
        yield f"{size} terms", {"counts": draws.counts(5, size)}
        yield f"{size} documents", {"counts": draws.counts(size, 5)}
    yield "a term in 256 of 257 documents", {"counts": [[0, 1], [1, 1]] + [[1, 0]] * 255}


def large(draws: Draws, with_new: bool = False) -> Cases:
    def case(documents: int, terms: int, new_documents: int = 3) -> Values:
        """The last term is in all the documents but one."""
        rows = draws.tallies([0] * documents, terms - 1)
        counts = {"counts": [[*row, i and draws.integer(1, 3)] for i, row in enumerate(rows)]}
        return counts | ({"new": draws.tallies([0] * new_documents, terms)} if with_new else {})

    new = {"new_documents": 3} if with_new else {}
    yield from draws.stretched(case, documents=7, terms=6, **new)
    yield from draws.crossed(lambda documents, terms: case(documents, terms, documents // 2))


def admit(**matrices: Matrix) -> None:
    for name, counts in matrices.items():
        for i, row in enumerate(counts):
            if (lowest := min(row.values, default=1)) < 1:
                raise ValueError(f"{name} must be 0 or at least 1, but row {i} has {lowest:g}")


def judge(
    tolerance: Tolerance, answer: Values, idf: Idf = idf, weigh: Weigh = ltc, **tables: Matrix
) -> None:
    counts = tables["counts"]
    rule = "Zeng et al., section 3.1: (1 + ln n) · ln(N / df), then unit length"
    idfs = [idf(len(counts), len(term.values)) if term.values else 0.0 for term in counts.T]
    for i, (row, got) in enumerate(zip(tables.get("new", counts), answer["weights"])):
        # ln N - ln df is off by ε ln N however small it is, and normalising magnifies that.
        tf = [1 + math.log(n) for n in row.values]
        length = norm([x * y for x, y in zip(tf, row.gather(idfs))])
        magnified = math.log(len(counts)) * norm(tf) / length if length else 0.0
        allowance = tolerance.rounding(len(tf)) + tolerance.rounding(1, magnified)
        right = dict(zip(row.columns, weigh(row.values, row.gather(idfs))))
        given = dict(got.items())
        for j in sorted(right.keys() | given.keys()):
            step = f"weights[{i}][{j}]"
            tolerance.close(given.get(j, 0.0), right.get(j, 0.0), allowance, rule, step)


def reference(counts: Table, new: Table = ()) -> Values:
    idfs = [idf(len(counts), sum(n > 0 for n in term)) for term in transposed(counts)]
    return {"weights": [ltc(row, idfs) for row in new or counts]}


def _with(tf: Callable[[float], float], scale: Callable[[Vector], Vector] = unit) -> Judge:
    return partial(judge, weigh=lambda row, idfs: scale([tf(n) * x for n, x in zip(row, idfs)]))


def _smoothed(N: int, df: int) -> float:
    return math.log((N + 1) / (df + 1)) + 1


_raw, _in_bits = _with(float), _with(lambda n: 1 + math.log2(n))


CONVENTIONS = {
    "idf + 1, as in scikit-learn": partial(judge, idf=lambda N, df: math.log(N / df) + 1),
    "smoothed idf + 1, as in scikit-learn": partial(judge, idf=_smoothed),
    "raw counts and smoothed idf + 1, as in scikit-learn's defaults": partial(_raw, idf=_smoothed),
    "raw counts for 1 + ln n, as in gensim's defaults": _raw,
    "base-2 logarithms": _in_bits,
    "base-2 logarithms and N + 1, as in gensim's ltc": partial(
        _in_bits, idf=lambda N, df: math.log((N + 1) / df)
    ),
    "base-10 logarithms": _with(lambda n: 1 + math.log10(n)),
    "ln(1 + n) for 1 + ln n": _with(math.log1p),
    "no unit length, as the paper's formula is printed": _with(lambda n: 1 + math.log(n), list),
}
