"""Micro- and macro-averaged F1 (Zeng et al., section 3.1), for single labels or label sets.

The literal twin is `literal.evaluation`, whose `f1` is called here. It takes tables of 0 and 1.
"""

from collections import Counter
from collections.abc import Iterable, Set
from statistics import fmean
from typing import Any, NamedTuple

from ..base.labels import (
    Label,
    as_labels,
    check_kinds,
    classes_of,
    is_multi_label,
    paired_label_sets,
)
from ..literal.evaluation import f1


class Outcomes(NamedTuple):
    """One label's true positives, false positives and false negatives."""

    tp: int
    fp: int
    fn: int


def outcomes(
    truth: Any, predicted: Any, labels: Iterable[Label] | None = None
) -> dict[Label, Outcomes]:
    """The outcomes of each of `labels`; by default, of all that `paired_label_sets` finds."""
    *sides, at_stake = paired_label_sets(truth, predicted)
    pairs = list(zip(*sides))
    tp = Counter(label for true, given in pairs for label in true & given)
    fp = Counter(label for true, given in pairs for label in given - true)
    fn = Counter(label for true, given in pairs for label in true - given)
    labels = at_stake if labels is None else labels
    labels = as_labels(classes_of([*labels]) if isinstance(labels, Set) else labels, "labels")
    if is_multi_label(labels):
        raise ValueError("labels must list single labels, not sets of them")
    check_kinds(at_stake, labels, "listed")
    return {label: Outcomes(tp[label], fp[label], fn[label]) for label in labels}


def micro_f1(truth: Any, predicted: Any, labels: Iterable[Label] | None = None) -> float:
    """F1 of the outcomes summed over the labels, so the common labels decide it.

    >>> micro_f1([{"a", "b"}, {"a"}], [{"a"}, {"a"}])
    0.8
    """
    table = outcomes(truth, predicted, labels).values()
    return f1(*map(sum, zip(*table))) if table else 0.0


def macro_f1(truth: Any, predicted: Any, labels: Iterable[Label] | None = None) -> float:
    """The mean of the labels' F1, so a rare label counts as much as a common one.

    >>> macro_f1([{"a", "b"}, {"a"}], [{"a"}, {"a"}])
    0.5
    """
    table = outcomes(truth, predicted, labels).values()
    return fmean(f1(*row) for row in table) if table else 0.0
