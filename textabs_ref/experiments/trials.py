"""A trial trains one classifier on one view of a split, and scores it on the test part."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..base.checks import FitWarning
from ..base.labels import Label, accuracy, as_labels
from ..evaluation.scores import macro_f1, micro_f1, outcomes
from ..literal.evaluation import f1
from .methods import METHODS, Settings, make_classifier
from .runner import Job
from .splits import Split

Trial = dict[str, Any]

SLICES = 10


@dataclass(frozen=True)
class View:
    """A split whose documents are one method's features, at the `size` that was asked for.

    `variant` names a departure from the usual method; `facts` is what else a report should know.
    """

    split: Split
    features: str
    size: int | str | None
    facts: dict[str, Any] = field(default_factory=dict)
    variant: str = ""


def views(split: Split, features: str, sizes: Sequence[int], settings: Settings) -> Iterator[View]:
    """A method at each size. A reducer that can give a `smaller` copy is fitted only once."""
    method, settings = METHODS[features], settings._replace(label_sets=split.multi_label)
    if (at := method.reducer) is None:
        yield View(split.through(method.pipeline(None, settings).steps), features, None)
        return
    largest = method.pipeline(max(sizes), settings).steps
    split, nested = split.through(largest[:at]), hasattr(largest[at], "smaller")
    if nested:
        largest[at].fit(split.train, split.train_labels)
    for size in sizes:
        reducer, *after = method.pipeline(size, settings).steps[at:]
        reducer = largest[at].smaller(size) if nested else reducer
        reduced = split.seen_by(reducer) if nested else split.through([reducer])
        if not reduced.train.width:
            raise ValueError(f"{features} finds no feature in {split.corpus}: its texts are alike")
        yield View(reduced.through(after), features, size, method.describe(reducer))


def scores(split: Split, predicted: Sequence[Label]) -> dict[str, Any]:
    """Accuracy for single labels; F1 for label sets.

    A fixed split has no folds to show how a score varies. So `slices` gives its accuracy or
    micro-F1 again on every tenth document, starting from each of the first ten.
    """
    truth, classes = split.test_labels, split.classes
    name, main = ("micro_f1", micro_f1) if split.multi_label else ("accuracy", accuracy)
    found: dict[str, Any] = {name: main(truth, predicted)}
    if split.multi_label:
        found["macro_f1"] = macro_f1(truth, predicted)
    if split.fold is None:
        starts = range(min(SLICES, len(truth)))
        found["slices"] = [main(truth[i::SLICES], predicted[i::SLICES]) for i in starts]
        found["class_f1"] = [f1(*row) for row in outcomes(truth, predicted, classes).values()]
    return found


def run_trial(view: View, classifier: str, model: Any = None) -> Trial:
    """`model` stands in for the usual classifier of that name."""
    split = view.split
    if model is None:
        model = make_classifier(classifier, view.size is None, split.multi_label)
    predicted = as_labels(model.fit(split.train, split.train_labels).predict(split.test))
    trial = {
        "corpus": split.corpus,
        "features": view.features,
        "size": view.size,
        "classifier": classifier,
        "variant": view.variant,
        "columns": split.train.width,
        "converged": getattr(model, "converged_", True),
    }
    return trial | scores(split, predicted) | view.facts | {"predicted": predicted}


def run_trials(views: Iterable[View], classifiers: Sequence[str]) -> list[Trial]:
    return [run_trial(view, name) for view in views for name in classifiers]


def evaluate(
    split: Split,
    features: str,
    sizes: Sequence[int],
    classifiers: Sequence[str],
    settings: Settings,
) -> list[Trial]:
    """One method, at each of these sizes and with each of these classifiers."""
    return run_trials(views(split, features, sizes, settings), classifiers)


def job(cost: float, function: Callable[..., Any], *arguments: Any) -> Job:
    return Job(partial(_unwarned, function, *arguments), cost)


def _unwarned(function: Callable[..., Any], *arguments: Any) -> Any:
    """A trial records, as `columns` and `converged`, all that a fit would warn of."""
    with warnings.catch_warnings(action="ignore", category=FitWarning):
        return function(*arguments)
