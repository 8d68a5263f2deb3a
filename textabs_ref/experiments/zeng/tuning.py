"""Trying to beat Zeng et al. with their own parts: the dimension, C and the rule for a label.

All are chosen by three-fold cross-validation inside the training data. The winner, the first on
ties, is fitted again on all of that data, and meets the test data once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

from ...base.labels import LabelSet
from ...classifiers.per_label import PerLabel
from ...classifiers.svm import LinearSVM
from ...evaluation.scores import micro_f1
from ...numerics.vectors import Vector, argmax
from ..methods import Settings
from ..splits import Split
from ..trials import Trial, run_trial, views


class Choice(NamedTuple):
    size: Any
    C: float
    threshold: float
    at_least_one: bool


@dataclass(eq=False, repr=False)
class Thresholded(PerLabel):
    """Gives the labels whose outputs pass a threshold; with `at_least_one`, the best one too."""

    threshold: float = 0.0
    at_least_one: bool = False

    def decide(self, outputs: Vector) -> LabelSet:
        labels = [label for label, x in zip(self.classes_, outputs) if x > self.threshold]
        return frozenset(labels + [self.classes_[argmax(outputs)]] * self.at_least_one)

    def predict(self, X: Any) -> list[LabelSet]:
        return list(map(self.decide, self.decision_function(X)))


def search(inner: Split, settings: Settings) -> dict[Choice, float]:
    """The micro-F1 of every choice on one inner fold."""
    found = {}
    for view, C in product(views(inner, "pls", (50, 100, 200), settings), (1, 3)):
        model = Thresholded(LinearSVM(C, tolerance=1e-3)).fit(view.split.train, inner.train_labels)
        outputs = model.decision_function(view.split.test)
        for threshold, at_least_one in product((0, -0.1, -0.2, -0.3, -0.4, -0.5), (False, True)):
            model.set_params(threshold=threshold, at_least_one=at_least_one)
            score = micro_f1(inner.test_labels, map(model.decide, outputs))
            found[Choice(view.size, C, threshold, at_least_one)] = score
    return found


def tuned_trials(
    split: Split, searches: Sequence[dict[Choice, float]], settings: Settings
) -> list[Trial]:
    choice = max(searches[0], key=lambda choice: sum(found[choice] for found in searches))
    [view] = views(split, "pls", [choice.size], settings)
    view = replace(view, size=None, facts={"chosen": choice._asdict()}, variant="tuned")
    model = Thresholded(LinearSVM(choice.C, tolerance=1e-3), choice.threshold, choice.at_least_one)
    return [run_trial(view, "svmlight", model)]
