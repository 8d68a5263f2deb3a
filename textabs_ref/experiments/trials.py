"""A trial trains one classifier on one view of a split, and scores it on the test part."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ..base.checks import FitWarning
from ..base.estimator import Classifier
from ..base.labels import Label, accuracy
from ..classifiers.c45 import C45
from ..classifiers.knn import KNN
from ..classifiers.logistic import LogisticRegression
from ..classifiers.per_label import PerLabel
from ..classifiers.svm import LinearSVM
from ..evaluation.scores import macro_f1, micro_f1, outcomes
from ..literal.evaluation import f1
from .representations import Settings, View, views
from .runner import Job
from .splits import Split

Trial = dict[str, Any]

CLASSIFIERS: dict[str, Callable[[], Classifier]] = {
    "svm": LinearSVM.smo,
    "logistic": LogisticRegression.weka,
    "svmlight": LinearSVM.svmlight,
    "knn": partial(KNN, 10),
    "c45": C45,
}
SLICES = 10


def make_classifier(name: str, split: Split, view: View) -> Classifier:
    """Zeng et al. take 100 neighbours on all terms, and 10 on fewer features."""
    if name == "knn" and view.size is None:
        return KNN(100)
    classifier = CLASSIFIERS[name]()
    return PerLabel(classifier) if split.multi_label and name != "knn" else classifier


def scores(split: Split, predicted: Sequence[Label]) -> dict[str, Any]:
    """Accuracy for single labels; F1 for label sets.

    A fixed split has no folds to show how a score varies. So `slices` gives its accuracy or
    micro-F1 again on every tenth document, starting from each of the first ten.
    """
    truth, classes = split.test_labels, split.classes
    name, main = ("micro_f1", micro_f1) if split.multi_label else ("accuracy", accuracy)
    found: dict[str, Any] = {name: main(truth, predicted)}
    if split.multi_label:
        found["macro_f1"] = macro_f1(truth, predicted, classes)
    if split.fold is None:
        starts = range(min(SLICES, len(truth)))
        found["slices"] = [main(truth[i::SLICES], predicted[i::SLICES]) for i in starts]
        found["class_f1"] = [f1(*row) for row in outcomes(truth, predicted, classes).values()]
    return found


def record(
    split: Split, view: View, classifier: str, model: Classifier, predicted: Sequence[Label]
) -> Trial:
    trial = {
        "corpus": split.corpus,
        "features": view.features,
        "size": view.size,
        "classifier": classifier,
        "variant": view.variant,
        "columns": view.train.width,
        "converged": getattr(model, "converged_", True),
    }
    return trial | scores(split, predicted) | view.facts | {"words": view.words}


def run_trial(split: Split, view: View, classifier: str, model: Classifier | None = None) -> Trial:
    """`model` stands in for the usual classifier of that name."""
    model = model or make_classifier(classifier, split, view)
    predicted = model.fit(view.train, split.train_labels).predict(view.test)
    return record(split, view, classifier, model, predicted)


def run_trials(split: Split, views: Iterable[View], classifiers: Sequence[str]) -> list[Trial]:
    return [run_trial(split, view, name) for view in views for name in classifiers]


def evaluate(
    split: Split,
    features: Sequence[str],
    sizes: Sequence[int],
    classifiers: Sequence[str],
    settings: Settings,
) -> list[Trial]:
    """Every pairing of these representations, sizes and classifiers."""
    return run_trials(split, views(split, features, sizes, settings), classifiers)


def job(cost: float, function: Callable[..., Any], *arguments: Any) -> Job:
    return Job(partial(_unwarned, function, *arguments), cost)


def _unwarned(function: Callable[..., Any], *arguments: Any) -> Any:
    """A trial records, as `columns` and `converged`, all that a fit would warn of."""
    with warnings.catch_warnings(action="ignore", category=FitWarning):
        return function(*arguments)
