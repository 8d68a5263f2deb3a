"""Stratified folds, and cross-validation over them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..base.checks import in_order, same_length, whole_number
from ..base.estimator import clone, seeded
from ..base.labels import Label, accuracy, as_labels, classes_of, is_multi_label
from ..base.matrices import as_matrix


class Fold(NamedTuple):
    """Positions of documents, in ascending order."""

    train: list[int]
    test: list[int]


def strata(y: Sequence[Label]) -> list[list[int]]:
    """The documents of each class. One with several labels goes under the rarest of them."""
    classes = classes_of(y)
    position = {label: c for c, label in enumerate(classes)}
    if is_multi_label(y):
        sizes = Counter(label for labels in y for label in labels)
        y = [min(labels, key=lambda c: (sizes[c], position[c]), default=None) for labels in y]
    groups: list[list[int]] = [[] for _ in range(len(classes) + 1)]  # the last: no label at all
    for i, label in enumerate(y):
        groups[position.get(label, -1)].append(i)
    return groups


def stratified_folds(y: Any, folds: int = 5, random_state: int = 0) -> list[Fold]:
    """Shuffle each class, and deal all the documents round the folds like cards.

    Test parts differ in size by at most one, and so do their counts of each of the `strata`. A
    class with fewer documents than there are folds is simply absent from some test parts.

    >>> [fold.test for fold in stratified_folds(["a", "a", "b", "b"], folds=2)]
    [[0, 2], [1, 3]]
    """
    y, folds = as_labels(y), whole_number("folds", folds, least=2)
    if folds > len(y):
        raise ValueError(f"folds={folds}, but there are only {len(y)} documents")
    rng, deck = seeded(random_state), []
    for stratum in strata(y):
        rng.shuffle(stratum)
        deck += stratum
    tests = [set(deck[f::folds]) for f in range(folds)]
    return [Fold([i for i in range(len(y)) if i not in test], sorted(test)) for test in tests]


def take(items: Any, positions: Sequence[int]) -> Any:
    """Some of a list's items, or some of a matrix's rows."""
    return [items[i] for i in positions] if isinstance(items, list) else items[positions]


def cross_validate(
    model: Any, X: Any, y: Any, folds: int = 5, random_state: int = 0, score: Any = None
) -> list[float]:
    """Each fold's score for a fresh copy of `model` that was fitted on the other folds.

    X holds texts or features. `score(truth, predicted)` is `accuracy` unless another is given.

    >>> from textabs_ref import LinearSVM
    >>> cross_validate(LinearSVM(), [[0], [1], [8], [9]], ["a", "a", "b", "b"], folds=2)
    [1.0, 1.0]
    """
    X = as_matrix(X) if len(getattr(X, "shape", ())) == 2 else in_order("X", X, "texts or rows")
    y = as_labels(y)
    same_length(X=X, y=y)
    scores = []
    for train, test in stratified_folds(y, folds, random_state):
        fitted = clone(model).fit(take(X, train), take(y, train))
        scores.append((score or accuracy)(take(y, test), fitted.predict(take(X, test))))
    return scores
