"""Multi-label classification as Zeng et al. do it: one yes-or-no classifier for each label.

The literal twin is two lines of `literal.zeng.experiment`. Here it is an estimator.
"""

import math
from dataclasses import dataclass
from typing import Any, Self

from ..base.checks import is_instance_with
from ..base.classifier import Classifier, margins
from ..base.estimator import clone
from ..base.labels import LabelSet
from ..base.listing import Listing


@dataclass(eq=False, repr=False)
class PerLabel(Classifier):
    """Predicts a set of labels, which may be empty, with a copy of `classifier` for each label.

    `models_` follows `classes_`. A label that every training document has needs no model: its
    entry is None, and it is always given.

    >>> from textabs_ref import LinearSVM
    >>> model = PerLabel(LinearSVM()).fit([[0], [4], [8]], [{"a"}, {"a", "b"}, {"b"}])
    >>> [sorted(labels) for labels in model.predict([[1], [4]])]
    [['a'], ['a', 'b']]
    """

    classifier: Any

    def fit(self, X: Any, y: Any) -> Self:
        if not is_instance_with(self.classifier, "predict"):
            raise ValueError(f"classifier must be one such as LinearSVM(), not {self.classifier!r}")
        X, sets = self._label_set_data(X, y)
        self.models_: list[Any] = []
        for label in self.classes_:
            has_label = [label in labels for labels in sets]
            model = None if all(has_label) else clone(self.classifier).fit(X, has_label)
            self.models_.append(model)
        self.converged_ = all(getattr(model, "converged_", True) for model in self.models_)
        return self

    def predict(self, X: Any) -> list[LabelSet]:
        X = self._new_matrix(X)
        answers = [[True] * len(X) if model is None else model.predict(X) for model in self.models_]
        return [frozenset(c for c, yes in zip(self.classes_, row) if yes) for row in zip(*answers)]

    def decision_function(self, X: Any) -> list[list[float]]:
        """For each document, how far each label's model favours giving it."""
        X = self._new_matrix(X)
        columns = (
            [math.inf] * len(X) if m is None else margins(m, X, True, False) for m in self.models_
        )
        return Listing(map(list, zip(*columns)))
