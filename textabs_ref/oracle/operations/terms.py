"""ltc, mi and chi2: what a term weighs, and how much it says about the class."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from ...base.checks import counts as non_negative
from ...literal.caragea import mutual_information, presence_table
from ...literal.vectors import Table, Vector, best_columns, norm, transposed, unit
from ...literal.zeng import chi_square, idf, ltc, term_chi_square
from ...numerics.matrix import Matrix
from ..draws import BLOCK_SIZES, LONGEST, Draws, crossed, stretched
from ..fields import LABELS, NEW, RAGGED, Field, Values
from ..operation import Cases, Operation, converted
from ..tolerance import Tolerance, exact

Scorer = Callable[[Matrix, list[int]], list[float]]

COUNTS = Field("matrix", ("documents", "terms"), "how often each document has each term")


def ltc_cases(draws: Draws) -> Cases:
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


def large_ltcs(draws: Draws, with_new: bool = False) -> Cases:
    def case(documents: int, terms: int, new_documents: int = 3) -> Values:
        """The last term is in all the documents but one."""
        rows = draws.tallies([0] * documents, terms - 1)
        counts = {"counts": [[*row, i and draws.integer(1, 3)] for i, row in enumerate(rows)]}
        return counts | ({"new": draws.tallies([0] * new_documents, terms)} if with_new else {})

    most = LONGEST if with_new else 0
    yield from stretched(case, documents=(7, LONGEST), terms=(6, LONGEST), new_documents=(3, most))
    yield from crossed(lambda documents, terms: case(documents, terms, documents // 2))


def judge_ltc(
    tolerance: Tolerance,
    answer: Values,
    counts: Matrix,
    new: Matrix | None = None,
    idf: Callable[[int, int], float] = idf,
    weigh: Callable[[Vector, Vector], Vector] = ltc,
) -> None:
    rule = "Zeng et al., section 3.1: (1 + ln n) · ln(N / df), then unit length"
    idfs = [idf(len(counts), len(term.values)) if term.values else 0.0 for term in counts.T]
    for i, (row, got) in enumerate(zip(new or counts, answer["weights"])):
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


def ltc_reference(counts: Table, new: Table = ()) -> Values:
    idfs = [idf(len(counts), sum(n > 0 for n in term)) for term in transposed(counts)]
    return {"weights": [ltc(row, idfs) for row in new or counts]}


def _ltc_with(
    tf: Callable[[float], float] = lambda n: 1 + math.log(n),
    idf: Callable[[int, int], float] = idf,
    scale: Callable[[Vector], Vector] = unit,
) -> Callable[..., None]:
    def weigh(counts: Vector, idfs: Vector) -> Vector:
        return scale([tf(n) * idf_j for n, idf_j in zip(counts, idfs)])

    return partial(judge_ltc, idf=idf, weigh=weigh)


def _smoothed(N: int, df: int) -> float:
    return math.log((N + 1) / (df + 1)) + 1


def _tf_in_bits(n: float) -> float:
    return 1 + math.log2(n)


def admit_ltc(**matrices: Matrix) -> None:
    for name, counts in matrices.items():
        for i, row in enumerate(counts):
            if (lowest := min(row.values, default=1)) < 1:
                raise ValueError(f"{name} must be 0 or at least 1, but row {i} has {lowest:g}")


LTC = Operation(
    "ltc",
    "ltc term weights (Zeng et al., section 3.1)",
    """
    A term that occurs n > 0 times weighs (1 + ln n) · ln(N / df), where df of the N documents have
    it. Then each row gets length 1; a row of zeros stays zero.

    Accepted when every weight is within rounding.
    """,
    inputs={"counts": COUNTS},
    outputs={"weights": Field("matrix", ("documents", "terms"), "a row for each document")},
    sizes="70,000 documents or terms",
    cases=ltc_cases,
    large=large_ltcs,
    judge=judge_ltc,
    reference=ltc_reference,
    conventions={
        "idf + 1, as in scikit-learn": _ltc_with(idf=lambda N, df: math.log(N / df) + 1),
        "smoothed idf + 1, as in scikit-learn": _ltc_with(idf=_smoothed),
        "raw counts and smoothed idf + 1, as in scikit-learn's defaults": _ltc_with(
            float, _smoothed
        ),
        "raw counts for 1 + ln n, as in gensim's defaults": _ltc_with(float),
        "base-2 logarithms": _ltc_with(_tf_in_bits),
        "base-2 logarithms and N + 1, as in gensim's ltc": _ltc_with(
            _tf_in_bits, lambda N, df: math.log((N + 1) / df)
        ),
        "base-10 logarithms": _ltc_with(lambda n: 1 + math.log10(n)),
        "ln(1 + n) for 1 + ln n": _ltc_with(math.log1p),
        "no unit length, as the paper's formula is printed": _ltc_with(scale=list),
    },
    admit=admit_ltc,
)


def ltc_new_cases(draws: Draws) -> Cases:
    for about, case in ltc_cases(draws):
        width = len(case["counts"][0])
        yield about, case | {"new": [*draws.counts(2, width), [0] * width, case["counts"][-1]]}


LTC_NEW = replace(
    LTC,
    name="ltc-new",
    summary="ltc weights of new documents (Zeng et al., section 3.1)",
    contract="""
    A term that occurs n > 0 times in a new document weighs (1 + ln n) · ln(N / df), where df of the
    N training documents have it; and 0 if none has. The new documents change neither N nor df. Then
    each row gets length 1; a row of zeros stays zero.

    Accepted when every weight is within rounding.
    """,
    inputs={"counts": COUNTS._replace(about="of the training documents"), "new": NEW},
    outputs={"weights": NEW},
    sizes="70,000 documents, new documents or terms",
    cases=ltc_new_cases,
    large=partial(large_ltcs, with_new=True),
    conventions={
        "idf fitted anew on the new documents": lambda t, answer, counts, new: judge_ltc(
            t, answer, new
        ),
        **LTC.conventions,
    },
)


def selection_cases(draws: Draws) -> Cases:
    def case(documents: int, terms: int, classes: int) -> Values:
        labels = draws.labels(documents, classes)
        return {"counts": draws.documents(labels, terms), "labels": labels, "m": terms // 2}

    yield "three classes", case(20, 6, 3)
    yield "two classes", case(12, 6, 2)
    yield "one class", case(5, 4, 1)
    edges = {"counts": [[0, 1, 2, 0, 1], [0, 3, 1, 0, 0], [0, 1, 0, 4, 1], [0, 2, 0, 1, 0]]}
    yield "terms in no, all and half the documents", edges | {"labels": [0, 0, 1, 1], "m": 1}
    empty = case(10, 5, 3)
    yield "empty documents", empty | {"counts": [[0] * 5] * 2 + empty["counts"][2:]}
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
    gapped = case(12, 5, 3)
    yield "classes with no document", gapped | {"labels": [2 * c + 1 for c in gapped["labels"]]}


def large_selections(draws: Draws) -> Cases:
    def case(documents: int, terms: int, classes: int = 3, m: int = 0) -> Values:
        """The last term marks the last class, and so is among the best."""
        labels = draws.shuffled(i % classes for i in range(max(documents, 2 * classes)))
        rows = zip(draws.tallies(labels, terms - 1), labels)
        counts = [[*row, int(c == classes - 1)] for row, c in rows]
        return {"counts": counts, "labels": labels, "m": m or terms // 3}

    yield from stretched(case, documents=(8, 4_200), terms=(7, LONGEST), classes=(3, 1_100))
    yield "90 classes", case(1_099, 299, 90)
    yield "nearly all of many terms", case(4, LONGEST, 2, m=2**16 + 9)
    crowded = [row + [i % 2] * 299 for i, row in enumerate(draws.counts(20, 16_700))]
    yield "all the best side by side", {"counts": crowded, "labels": [0, 1] * 10, "m": 299}
    yield "over 2^16 documents in each class", case(2 * LONGEST, 4, 2)
    yield from crossed(partial(case, classes=6, m=100))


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


def mi_reference(counts: Table, labels: list[int], m: int) -> Values:
    scores = [mutual_information(presence_table(term, labels)) for term in transposed(counts)]
    return {"scores": scores, "top": best_columns(scores, m)}


def chi2_reference(counts: Table, labels: list[int], m: int) -> Values:
    Y = transposed([[int(label == c) for label in labels] for c in set(labels)])
    scores = [term_chi_square(term, Y) for term in transposed(counts)]
    return {"scores": scores, "top": best_columns(scores, m)}


def judge_selection(
    rule: str,
    scale: Callable[[int], float],
    scorer: Scorer,
    tolerance: Tolerance,
    answer: Values,
    counts: Matrix,
    labels: list[int],
    m: int,
) -> None:
    scores = scorer(counts, labels)
    allowance = tolerance.rounding(2 * len(set(labels)), scale(len(counts)))
    tolerance.all_close(answer["scores"], scores, allowance, rule, "scores")
    if "top" in answer:
        rule = "the top m terms are those with the highest scores"
        exact(len(answer["top"]), min(m, counts.width), rule, "the length of top")
        tolerance.best_of(answer["top"], scores, 2 * allowance, rule, "top")


# The scales are the sizes of the terms that cancel: entropies up to ln N, and Σ O² / E - N.
_mi = partial(
    judge_selection,
    "Caragea et al., Eq. 1: Σ p(C, W) ln(p(C, W) / (p(C) p(W))), W absent or present",
    lambda N: 1 + math.log(N),
)
judge_mi = partial(_mi, lambda X, y: list(map(mutual_information, class_tables(X, y))))
_chi2 = partial(
    judge_selection,
    "Zeng et al., section 3.2: N (AD - BC)² / ((A + B)(C + D)(A + C)(B + D)), best of the classes",
    float,
)


def _mi_of_counts(X: Matrix, y: list[int]) -> list[float]:
    scores = []
    for term in X.T:
        pairs = Counter(zip(term.tolist(len(X)), y))
        table = [[pairs[n, c] for c in set(y)] for n in {0.0, *term.values}]
        scores.append(mutual_information(table))
    return scores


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


MI = Operation(
    "mi",
    "mutual information of a term's presence and the class (Caragea et al., Eq. 1)",
    """
    I(C, W) in nats, from the table of documents by class and by whether they have the term. Absent
    cells count, and nothing is smoothed.

    Accepted when every score is within rounding, and the top m differ only in ties at their edge.
    """,
    inputs={"counts": COUNTS, "labels": LABELS, "m": Field("size", (), "how many terms to keep")},
    outputs={
        "scores": Field("number", ("terms",), "one for each term"),
        "top": Field("count", (RAGGED,), "the m best terms (or all), in any order", optional=True),
    },
    sizes="140,000 documents, 70,000 terms, 1,100 classes, and any m",
    cases=selection_cases,
    large=large_selections,
    judge=judge_mi,
    reference=mi_reference,
    conventions={
        "base-2 logarithms, as in WEKA": converted(
            judge_mi, scores=lambda bits: [x * math.log(2) for x in bits]
        ),
        "each count a value of its own, as in scikit-learn on counts": partial(_mi, _mi_of_counts),
        "the best of one class against the rest": partial(
            _mi, partial(best_against_the_rest, mutual_information)
        ),
    },
    admit=lambda counts, **_: non_negative(counts),
)

CHI2 = replace(
    MI,
    name="chi2",
    summary="chi-square of a term's presence and the class (Zeng et al., section 3.2)",
    contract="""
    For each class, Pearson's statistic of the 2 by 2 table of documents: in the class or not, with
    the term or not. It is 0 if a margin is empty. A term scores its maximum over the classes.

    Accepted when every score is within rounding, and the top m differ only in ties at their edge.
    """,
    judge=partial(_chi2, partial(best_against_the_rest, chi_square)),
    reference=chi2_reference,
    conventions={
        "token counts and no absent cells, as in scikit-learn": partial(
            _chi2, partial(_goodness_of_fit, float)
        ),
        "no absent cells, as in scikit-learn on presence": partial(
            _chi2, partial(_goodness_of_fit, bool)
        ),
        "Yates's correction, as in SciPy": partial(_chi2, partial(best_against_the_rest, _yates)),
    },
)
