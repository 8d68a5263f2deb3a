"""Exercises on measuring a classifier."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import fmean, pstdev, stdev

from ...literal import evaluation
from ...literal.vectors import Table, Vector, ratio, transposed
from ..marking import Exercise


def precision_and_recall(
    truth: Sequence[str], predicted: Sequence[str], label: str
) -> tuple[float, float]:
    tp, fp, fn = evaluation.outcomes([c == label for c in truth], [c == label for c in predicted])
    return ratio(tp, tp + fp), ratio(tp, tp + fn)


def _with_all_hits(truth: list[str], predicted: list[str], label: str) -> tuple[float, float]:
    hits = sum(a == b for a, b in zip(truth, predicted))
    return ratio(hits, predicted.count(label)), ratio(hits, truth.count(label))


PRECISION_AND_RECALL = Exercise(
    "precision_and_recall",
    "Return the precision and the recall of one class, `label`. Document `i` has the class "
    "`truth[i]`, and was given `predicted[i]`. Take 0 / 0 as 0.",
    """\
def precision_and_recall(truth, predicted, label):
    # Two lists of class names, and one name. Return (precision, recall).
    raise NotImplementedError
""",
    precision_and_recall,
    [
        (["oil", "oil", "oil", "tin", "tin"], ["oil", "oil", "tin", "tin", "tin"], "oil"),
        (["oil", "oil", "oil", "tin", "tin"], ["oil", "oil", "tin", "tin", "tin"], "tin"),
        (["a", "b", "c", "c", "b", "c"], ["c", "c", "c", "a", "a", "b"], "c"),
        (["a", "b", "c", "a", "a"], ["a", "c", "b", "b", "a"], "a"),
        (["oil", "tin"], ["oil", "oil"], "tin"),
        (["oil", "oil"], ["oil", "tin"], "tin"),
    ],
    {
        "the two are swapped. Precision divides by the documents that were given the label, and "
        "recall by those that truly have it.": lambda t, p, c: precision_and_recall(p, t, c),
        "you count every right answer. A true positive is one that is right and has this "
        "label.": _with_all_hits,
        "a label may never be given, or never be true. Then 0 / 0 is to be 0.": ZeroDivisionError,
    },
    "Both have the same numerator: the documents whose true and predicted class are both `label`.",
    parts=("precision", "recall"),
)


def micro_and_macro(truth: Table, predicted: Table) -> tuple[float, float]:
    return evaluation.micro_and_macro_f1(truth, predicted)


def _outcomes(truth: Table, predicted: Table) -> list[tuple[int, int, int]]:
    return list(map(evaluation.outcomes, transposed(truth), transposed(predicted)))


def _f1_of_means(truth: Table, predicted: Table) -> tuple[float, float]:
    p = fmean(ratio(tp, tp + fp) for tp, fp, _ in _outcomes(truth, predicted))
    r = fmean(ratio(tp, tp + fn) for tp, _, fn in _outcomes(truth, predicted))
    return micro_and_macro(truth, predicted)[0], ratio(2 * p * r, p + r)


def _without_empty_labels(truth: Table, predicted: Table) -> tuple[float, float]:
    each = [evaluation.f1(*row) for row in _outcomes(truth, predicted) if any(row)]
    return micro_and_macro(truth, predicted)[0], fmean(each)


def _without_missed_labels(truth: Table, predicted: Table) -> tuple[float, float]:
    each = [evaluation.f1(*row) for row in _outcomes(truth, predicted) if row[0]]
    return micro_and_macro(truth, predicted)[0], fmean(each)


def _with_tp_once(truth: Table, predicted: Table) -> tuple[float, float]:
    table = _outcomes(truth, predicted)
    micro, *each = (ratio(row[0], sum(row)) for row in [[*map(sum, zip(*table))], *table])
    return micro, fmean(each)


def _micro_as_accuracy(truth: Table, predicted: Table) -> tuple[float, float]:
    hits = [a == b for rows in zip(truth, predicted) for a, b in zip(*rows)]
    return fmean(hits), micro_and_macro(truth, predicted)[1]


MICRO_AND_MACRO = Exercise(
    "micro_and_macro",
    "Return micro-F1 and macro-F1. Both tables have a row for each document and a column for each "
    "label, with 1 where the document has it. Take 0 / 0 as 0.",
    """\
def micro_and_macro(truth, predicted):
    # Two tables of 0s and 1s; zip(*truth) gives the columns. Return (micro, macro).
    raise NotImplementedError
""",
    micro_and_macro,
    [
        ([[1, 0], [1, 0], [1, 1]], [[1, 0], [1, 0], [1, 0]]),
        ([[1, 0], [1, 1], [1, 0], [0, 0]], [[1, 1], [0, 1], [0, 1], [0, 0]]),
        ([[1, 0], [1, 0]], [[1, 0], [0, 0]]),
        ([[0]], [[0]]),
    ],
    {
        "the two are swapped. Micro adds up the outcomes first, and macro averages the labels' "
        "F1.": lambda t, p: micro_and_macro(t, p)[::-1],
        "you average over documents, the rows. Macro-F1 averages over labels, the "
        "columns.": lambda t, p: micro_and_macro(transposed(t), transposed(p)),
        "you average precision and recall, and then take their F1. Take each label's F1 first, "
        "and average those.": _f1_of_means,
        "a label that is never true and never given still counts, with an F1 of "
        "0.": _without_empty_labels,
        "a label that is never found still counts, with an F1 of 0.": _without_missed_labels,
        "F1 counts TP twice, above and below: 2 TP / (2 TP + FP + FN).": _with_tp_once,
        "your micro-F1 is the accuracy. F1 gives no credit for a 0 that is right.": (
            _micro_as_accuracy
        ),
        "a label may be neither true nor given anywhere. Its F1 is then 0.": ZeroDivisionError,
    },
    "Count TP, FP and FN down each column. F1 is 2 TP / (2 TP + FP + FN).",
    parts=("micro-F1", "macro-F1"),
    operation="f1",
    adapter=lambda f, truth, predicted: dict(zip(["micro", "macro"], f(truth, predicted))),
)


def t_statistic(a: Vector, b: Vector) -> float:
    return evaluation.paired_t_test(a, b)[0]


def _differences(a: Vector, b: Vector) -> list[float]:
    return [x - y for x, y in zip(a, b)]


def _unpaired(a: Vector, b: Vector) -> float:
    return (fmean(a) - fmean(b)) / sqrt((stdev(a) ** 2 + stdev(b) ** 2) / len(a))


T_STATISTIC = Exercise(
    "t_statistic",
    "Return $t$ for two methods' scores on the same folds; it is positive if `a` is ahead. If the "
    "differences do not vary, $t$ is 0 when they are 0, and otherwise `math.inf` with their sign.",
    """\
import math


def t_statistic(a, b):
    # Two lists, with a score for each fold. Return a number.
    raise NotImplementedError
""",
    t_statistic,
    [
        ([7, 8, 6, 9], [5, 6, 4, 1]),
        ([9, 5, 4], [4, 6, 2]),
        ([70, 77, 65, 75, 73], [72, 81, 66, 78, 73]),
        ([0.5, 0.75, 0.625], [0.25, 0.875, 0.25]),
        ([5, 6, 7], [5, 6, 7]),
        ([5, 6, 7], [4, 5, 6]),
        ([4, 5, 6], [5, 6, 7]),
    ],
    {
        "your standard deviation divides by n. It should divide by n - 1.": lambda a, b: (
            fmean(d := _differences(a, b)) / pstdev(d) * sqrt(len(d))
        ),
        "the √n is missing. The mean of n differences scatters √n times less than one of them "
        "does.": lambda a, b: t_statistic(a, b) / sqrt(len(a)),
        "you divide by √n, where it should multiply. Put brackets round sd / √n.": lambda a, b: (
            t_statistic(a, b) / len(a)
        ),
        "you divide by the variance. The standard deviation is its square root.": lambda a, b: (
            t_statistic(a, b) / stdev(_differences(a, b))
        ),
        "the differences must keep their signs, so that a loss cancels a win.": lambda a, b: (
            t_statistic([*map(abs, _differences(a, b))], [0] * len(a))
        ),
        "a lead that never varies gives an infinite t. Only no lead at all gives 0.": lambda a, b: (
            t_statistic(a, b) if stdev(_differences(a, b)) else 0
        ),
        "you take b - a. The differences are a - b.": lambda a, b: t_statistic(b, a),
        "the sign is lost. t is negative when b is ahead.": lambda a, b: abs(t_statistic(a, b)),
        "you use the scatter of the scores. A paired test uses that of the differences, fold by "
        "fold.": _unpaired,
        "differences that are all 0 give t = 0, and not infinity.": lambda a, b: (
            t_statistic(a, b) or inf
        ),
        "the differences do not vary here, so their standard deviation is 0. The statement says "
        "what t is then.": ZeroDivisionError,
    },
    "Take the differences first; all else is done to that one list.",
)
