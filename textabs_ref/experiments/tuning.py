"""Trying to beat both papers with their own parts: ltc, PLS, unit length and a linear SVM.

Every setting is chosen by three-fold cross-validation inside the training data. The winner, the
first on ties, is fitted again on all of that data, and meets the test data once.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from ..base.estimator import clone
from ..base.labels import LabelSet
from ..classifiers.per_label import PerLabel
from ..classifiers.svm import LinearSVM
from ..corpora import Corpus
from ..evaluation.folds import stratified_folds
from ..evaluation.scores import micro_f1
from ..numerics.matrix import Matrix
from ..numerics.vectors import argmax
from ..text.bag_of_words import BagOfWords
from .representations import Settings, View, pls
from .splits import Split, as_fixed_split, make_splits
from .trials import Trial, record, run_trial

INNER_FOLDS = 3


def svm(C: float) -> LinearSVM:
    return LinearSVM(C, tolerance=1e-3)


def inner_splits(training: Corpus, bag: BagOfWords, settings: Settings) -> list[Split]:
    return make_splits(training, bag, INNER_FOLDS, settings.seed)


def tuned_view(split: Split, size: int, choice: Any, settings: Settings) -> View:
    [view] = pls(split, [size], settings)
    return replace(view, size=None, variant="tuned", facts={"chosen": choice._asdict()})


class AccuracyChoice(NamedTuple):
    min_df: int
    size: Any
    C: float


def tuned_for_accuracy(
    corpus: Corpus, fold: int, bag: BagOfWords, settings: Settings
) -> list[Trial]:
    """For one fold of a single-label corpus: the vocabulary, at most 25 dimensions, and C."""
    folds = stratified_folds(corpus.labels, random_state=settings.seed)
    outer = as_fixed_split(corpus, folds[fold])
    bags = {min_df: clone(bag).set_params(min_df=min_df) for min_df in (2, bag.min_df)}

    totals: dict[AccuracyChoice, float] = defaultdict(float)
    for min_df in bags:
        for inner in inner_splits(outer.train, bags[min_df], settings):
            for view, C in product(pls(inner, (6, 12, 25), settings), (0.25, 1, 4)):
                choice = AccuracyChoice(min_df, view.size, C)
                totals[choice] += run_trial(inner, view, "svmlight", svm(C))["accuracy"]
    choice = max(totals, key=totals.__getitem__)

    split = replace(make_splits(outer, bags[choice.min_df])[0], fold=fold)
    view = tuned_view(split, choice.size, choice, settings)
    return [run_trial(split, view, "svmlight", svm(choice.C))]


class F1Choice(NamedTuple):
    size: Any
    C: float
    threshold: float
    at_least_one: bool


def label_outputs(model: PerLabel, X: Matrix) -> list[tuple[float, ...]]:
    """For each document, every label's SVM output."""
    columns = ([math.inf] * len(X) if m is None else m.decision_function(X) for m in model.models_)
    return list(zip(*columns))


def decide(
    model: PerLabel, outputs: Sequence[Sequence[float]], threshold: float, at_least_one: bool
) -> list[LabelSet]:
    """The labels above the threshold; with `at_least_one`, the best one in any case."""
    decided = []
    for row in outputs:
        labels = [label for label, output in zip(model.classes_, row) if output > threshold]
        best = [model.classes_[argmax(row)]] if at_least_one else []
        decided.append(frozenset(labels + best))
    return decided


def search_for_f1(inner: Split, settings: Settings) -> dict[F1Choice, float]:
    """The micro-F1 of every choice on one inner fold of a multi-label corpus."""
    found = {}
    for view, C in product(pls(inner, (50, 100, 200), settings), (1, 3)):
        model = PerLabel(svm(C)).fit(view.train, inner.train_labels)
        outputs = label_outputs(model, view.test)
        for rule in product((0, -0.1, -0.2, -0.3, -0.4, -0.5), (False, True)):
            score = micro_f1(inner.test_labels, decide(model, outputs, *rule))
            found[F1Choice(view.size, C, *rule)] = score
    return found


def tuned_for_f1(
    split: Split, searches: Sequence[dict[F1Choice, float]], settings: Settings
) -> list[Trial]:
    choice = max(searches[0], key=lambda choice: sum(found[choice] for found in searches))
    view = tuned_view(split, choice.size, choice, settings)
    model = PerLabel(svm(choice.C)).fit(view.train, split.train_labels)
    predicted = decide(
        model, label_outputs(model, view.test), choice.threshold, choice.at_least_one
    )
    return [record(split, view, "svmlight", model, predicted)]
