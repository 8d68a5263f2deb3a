"""What the classifiers share."""

import math
from abc import abstractmethod
from copy import copy
from typing import Any

from ..numerics.matrix import Matrix, plain
from .checks import same_length
from .estimator import Estimator
from .labels import (
    Label,
    LabelSet,
    accuracy,
    as_labels,
    class_numbers,
    classes_of,
    is_multi_label,
    label_sets,
)
from .listing import Listing


class Classifier(Estimator):
    """An estimator that labels documents. `classes_` lists the labels in ascending order."""

    classes_: list[Label]

    @abstractmethod
    def predict(self, X: Any) -> list[Label]:
        """A label, or a set of labels, for each of the documents X."""

    def score(self, X: Any, y: Any) -> float:
        """The share of documents that are labelled exactly right."""
        return accuracy(y, self.predict(X))

    def _single_label_data(self, X: Any, y: Any) -> tuple[Matrix, list[int]]:
        """X, and each document's class as a position in `classes_`, which this sets."""
        matrix, labels = self._training_data(X, y)
        if is_multi_label(labels):
            raise ValueError(f"y holds label sets: wrap {type(self).__name__} in PerLabel")
        self.classes_ = Listing(classes_of(labels))
        if len(self.classes_) < 2:
            raise ValueError(f"y has one class only, {labels[0]!r}: a classifier needs two or more")
        fractions = [c for c in self.classes_ if isinstance(c, float) and c % 1]
        if len(fractions) > max(10, len(labels) / 2):
            raise ValueError(f"y is continuous, with values such as {fractions[0]}, and no classes")
        return matrix, class_numbers(labels, self.classes_)

    def _label_set_data(self, X: Any, y: Any) -> tuple[Matrix, list[LabelSet]]:
        """X, and each document's labels as a set. This too sets `classes_`."""
        matrix, labels = self._training_data(X, y)
        self.classes_ = Listing(classes_of(labels))
        if not self.classes_:
            raise ValueError("y has no labels: every one of its sets is empty")
        return matrix, label_sets(labels)


class ProbabilisticClassifier(Classifier):
    """A classifier that gives probabilities, as Algorithm 1 of Caragea et al. needs."""

    @abstractmethod
    def predict_proba(self, X: Any) -> list[list[float]]:
        """For each document, the probability of each of `classes_`."""

    def log_likelihood(self, X: Any, y: Any) -> float:
        """Σ ln p(yᵢ | xᵢ). A probability that underflows counts as the smallest float."""
        probabilities, truth = self.predict_proba(X), class_numbers(as_labels(y), self.classes_)
        same_length(X=probabilities, y=truth)
        return math.fsum(math.log(max(p[c], math.ulp(0))) for p, c in zip(probabilities, truth))


def class_scores(model: Any, X: Any) -> list[list[float]]:
    """For each document, how much a classifier of any library favours each of its `classes_`."""
    if getattr(model, "decision_function_shape", None) == "ovo":  # an SVC that scores pairs
        model = copy(model).set_params(decision_function_shape="ovr")
    for method in ("decision_function", "predict_proba", "vote_shares"):
        if hasattr(model, method):
            rows = plain(getattr(model, method)(X))
            return [row if isinstance(row, list) else [0.0, row] for row in rows]
    return [[float(label == c) for c in model.classes_] for label in model.predict(X)]


def margins(model: Any, X: Any, winner: Label, rival: Label) -> list[float]:
    """For each document, by how much the classifier prefers one label to another."""
    if hasattr(model, "margins"):
        return list(model.margins(X, winner, rival))
    i, j = class_numbers([winner, rival], model.classes_)
    return [row[i] - row[j] for row in class_scores(model, X)]
