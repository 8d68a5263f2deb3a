"""f1: two numbers, each within rounding of its formula."""

from collections.abc import Callable
from functools import partial
from statistics import fmean

from ...literal.evaluation import f1, micro_and_macro_f1, outcomes
from ...literal.vectors import Table, add_scaled, transposed
from ..draws import LONGEST, Cases, Draws, Values
from ..fields import Field, demand
from ..tolerance import Tolerance

SUMMARY = "micro- and macro-averaged F1 (Zeng et al., section 3.1)"
CONTRACT = """
F1 = 2 TP / (2 TP + FP + FN), and 0 for 0 / 0. Micro sums the outcomes over the labels first.
Macro is the mean of the labels' F1, over every column.

Accepted when both are within rounding.
"""
INPUTS = {
    "truth": Field("count", ("documents", "labels"), "1 where a document has a label, else 0"),
    "predicted": Field("count", ("documents", "labels"), "likewise"),
}
OUTPUTS = {
    "micro": Field("number", (), "from 0 to 1"),
    "macro": Field("number", (), "from 0 to 1"),
}
SIZES = "140,000 documents or 70,000 labels"

Outcomes = tuple[int, int, int]  # TP, FP, FN
Macro = Callable[[list[Outcomes]], float]


def cases(draws: Draws) -> Cases:
    def case(documents: int, labels: int) -> Values:
        truth = draws.counts(documents, labels, most=1)
        predicted = [[mark ^ (draws.integer(0, 3) == 0) for mark in row] for row in truth]
        return {"truth": truth, "predicted": predicted}

    yield "label sets", {name: [[*row, 0] for row in rows] for name, rows in case(15, 4).items()}
    perfect = [[1, 0, 0], [0, 1, 0]]
    yield "a label that is never true or predicted", {"truth": perfect, "predicted": perfect}
    yield "a label that is only predicted", {"truth": perfect, "predicted": [[1, 0, 1], [0, 1, 0]]}
    yield "nothing predicted", {"truth": perfect, "predicted": [[0, 0, 0]] * 2}
    yield "no labels at all", {"truth": [[0, 0]] * 2, "predicted": [[0, 0]] * 2}
    yield from draws.tiled(case, labels=3, documents=6)
    yield "300 true positives", {"truth": [[1, 1]] * 301, "predicted": [[1, 0]] * 300 + [[0, 1]]}


def large(draws: Draws) -> Cases:
    def case(documents: int, labels: int) -> Values:
        """Labels run from common to absent, and later documents get more mistakes."""
        rates = [0.97, *draws.reals(labels - 1, -0.1, 0.6)]
        truth, predicted = [], []
        for i in range(documents):
            chances = draws.reals(labels, 0)
            truth.append([int(u < p) for u, p in zip(chances, rates)])
            blurred = add_scaled(chances, 0.1 + i / documents / 4, draws.reals(labels))
            predicted.append([int(abs(u) < p) for u, p in zip(blurred, rates)])
        return {"truth": truth, "predicted": predicted}

    yield from draws.stretched(case, documents=(8, 4_200), labels=4)
    yield from draws.crossed(case, [(3_019, 90), (299, 1_099), (2 * LONGEST, 2)])
    truth = [[1, 0, 1]] * (2**16 + 9)
    yield "each outcome over 2^16 times", {"truth": truth, "predicted": [[1, 1, 0]] * len(truth)}


def admit(truth: Table, predicted: Table) -> None:
    demand(max(map(max, [*truth, *predicted])) <= 1, "truth and predicted must hold 0s and 1s")


def _mean_f1(table: list[Outcomes]) -> float:
    return fmean(f1(*row) for row in table) if table else 0.0


def judge(tolerance: Tolerance, answer: Values, macro: Macro = _mean_f1, **marks: Table) -> None:
    table = list(map(outcomes, transposed(marks["truth"]), transposed(marks["predicted"])))
    allowance = tolerance.rounding(len(table))
    rule = "Zeng et al., section 3.1: F1 = 2 TP / (2 TP + FP + FN), "
    micro = f1(*map(sum, zip(*table)))
    tolerance.close(answer["micro"], micro, allowance, rule + "summed over the labels", "micro")
    tolerance.close(answer["macro"], macro(table), allowance, rule + "mean of all labels", "macro")


def reference(truth: Table, predicted: Table) -> Values:
    return dict(zip(OUTPUTS, micro_and_macro_f1(truth, predicted)))


def _f1_of_means(table: list[Outcomes]) -> float:
    precision = fmean(tp / (tp + fp or 1) for tp, fp, _ in table)
    recall = fmean(tp / (tp + fn or 1) for tp, _, fn in table)
    return 2 * precision * recall / (precision + recall or 1)


def _weighted_f1(table: list[Outcomes]) -> float:
    support = [tp + fn for tp, _, fn in table]
    return sum(n * f1(*row) for n, row in zip(support, table)) / (sum(support) or 1)


_OTHER_MACROS: dict[str, Macro] = {
    "F1 of the mean precision and the mean recall": _f1_of_means,
    "labels weighted by their documents": _weighted_f1,
    "labels that never occur left out of the mean": lambda table: _mean_f1([*filter(any, table)]),
    "0 / 0 counted as 1": lambda table: fmean(f1(*row) if any(row) else 1 for row in table),
}
CONVENTIONS = {name: partial(judge, macro=macro) for name, macro in _OTHER_MACROS.items()}
