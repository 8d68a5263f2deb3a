"""Stratified folds, and cross-validation over them.

The literal twin is `literal.evaluation.folds`. Here are also label sets and groups.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..base.checks import in_order, is_instance_with, reusable, same_length, whole_number
from ..base.estimator import clone, parts_of, seeded
from ..base.labels import Label, accuracy, as_labels, classes_of, is_indicator_table, is_multi_label
from ..base.matrices import as_matrix
from ..numerics.matrix import Matrix
from ..text.bag_of_words import BagOfWords

FEW_ENTRIES, FEW_COLUMNS = 4, 20  # with no more of both, rows are often equal by chance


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


def stratified_folds(
    y: Any, folds: int = 5, random_state: int = 0, groups: Any = None
) -> list[Fold]:
    """Shuffle each class, and deal all the documents round the folds like cards.

    Test parts differ in size by at most one, and so do their counts of each of the `strata`. A
    class with fewer documents than there are folds is simply absent from some test parts.

    `groups` has a key for each document. Those with equal keys are dealt together, the largest
    packs first, each to the fold that has least of its first document's class.

    >>> [fold.test for fold in stratified_folds(["a", "a", "b", "b"], folds=2)]
    [[0, 2], [1, 3]]
    >>> [fold.test for fold in stratified_folds(["a", "a", "b", "b"], 2, groups=[7, 7, 8, 9])]
    [[0, 1, 3], [2]]
    """
    y, folds = as_labels(y), whole_number("folds", folds, least=2)
    packs = _packs(range(len(y)) if groups is None else in_order("groups", groups, "keys"), y)
    if folds > len(packs):
        what = "documents" if len(packs) == len(y) else "documents, if copies count as one"
        raise ValueError(f"folds={folds}, but there are only {len(packs)} {what}")
    rng, tests = seeded(random_state), [set[int]() for _ in range(folds)]
    for stratum in strata(y):
        deck, dealt = [packs[i] for i in stratum if i in packs], [0] * folds
        rng.shuffle(deck)
        for pack in sorted(deck, key=len, reverse=True):
            f = min(range(folds), key=lambda f: (dealt[f], len(tests[f])))
            tests[f].update(pack)
            dealt[f] += len(pack)
    return [Fold([i for i in range(len(y)) if i not in test], sorted(test)) for test in tests]


def _packs(keys: Sequence[Any], y: Sequence[Label]) -> dict[int, list[int]]:
    """The positions that share each key, under the first of them."""
    same_length(y=y, groups=keys)
    packs: dict[Hashable, list[int]] = {}
    for i, key in enumerate(keys):
        try:
            packs.setdefault(tuple(key) if isinstance(key, list) else key, []).append(i)
        except TypeError:
            raise ValueError(f"groups: item {i} cannot be a key: {key!r:.40}") from None
    return {pack[0]: pack for pack in packs.values()}


def copy_keys(documents: Any, bag: BagOfWords | None = None) -> list[Hashable]:
    """A key for each text, bag of terms or row of numbers, which only its copies share.

    A model that was trained on a copy of a test document has been told the answer. Texts are
    copies if `bag` finds the same terms in them as often, whatever their case, order and
    punctuation. Texts with no terms are not copies, and nor is anything of another kind.

    >>> keys = copy_keys(["Oil rose.", "ROSE, oil", "3.5%", "3.5%"])
    >>> keys[0] == keys[1], keys[2] == keys[3]
    (True, False)
    """
    items = in_order("X", documents, "texts or rows") if not isinstance(documents, Matrix) else []
    bags: Sequence[Mapping[Any, float]] = [{}] * len(documents)
    with suppress(ValueError):
        bags = (bag or BagOfWords(stop_words=None)).count(list(map(_as_text, items)))[0] or bags
    with suppress(ValueError):
        X = as_matrix(documents)
        fewest = 0 if X.width > FEW_COLUMNS else FEW_ENTRIES
        bags = [dict(row.items()) if len(row.values) > fewest else {} for row in X]
    return [frozenset(counts.items()) or i for i, counts in enumerate(bags)]


def _as_text(document: Any) -> Any:
    """A list of tokens, or a row of a table, counts as the text of its strings if they are many."""
    if not isinstance(document, list | tuple):
        return document
    text = " ".join(cell for cell in document if isinstance(cell, str))
    return text if len(text.split()) > FEW_ENTRIES else ""


def take(items: Any, positions: Sequence[int]) -> Any:
    """Some of a list's items, or some of the rows of a matrix or a data frame."""
    if isinstance(items, list):
        return [items[i] for i in positions]
    return getattr(items, "iloc", items)[positions]


def _held_out(
    model: Any, X: Any, y: Any, folds: int, random_state: int
) -> Iterator[tuple[list[int], Any, list[Label]]]:
    """Each test part, its true labels, and those from a model that saw only the rest."""
    if not is_instance_with(model, "predict"):
        raise ValueError(f"model must be one that can predict, such as LinearSVM(), not {model!r}")
    if len(getattr(X, "shape", ())) != 2:
        X = in_order("X", X, "texts or rows")
    elif not hasattr(X, "iloc"):
        X = as_matrix(X)
    labels = as_labels(y := reusable(y))
    y = table if is_indicator_table(table := in_order("y", y, "labels")) else labels
    same_length(X=X, y=y)
    bag = next((part for part in parts_of(model) if isinstance(part, BagOfWords)), None)
    for train, test in stratified_folds(labels, folds, random_state, copy_keys(X, bag)):
        fitted = clone(model).fit(take(X, train), take(y, train))
        yield test, take(y, test), as_labels(fitted.predict(take(X, test)), "the prediction")


def cross_validate(
    model: Any, X: Any, y: Any, folds: int = 5, random_state: int = 0, score: Any = None
) -> list[float]:
    """Each fold's score for a model that was fitted on the other folds. Copies share a fold.

    X holds texts or features. `score(truth, predicted)` is `accuracy` unless another is given.

    >>> from textabs_ref import LinearSVM
    >>> cross_validate(LinearSVM(), [[0], [1], [8], [9]], ["a", "a", "b", "b"], folds=2)
    [1.0, 1.0]
    """
    if not callable(score := accuracy if score is None else score):
        raise ValueError(f"score must be a function, such as macro_f1, not {score!r:.40}")
    return [score(*labels) for _, *labels in _held_out(model, X, y, folds, random_state)]


def cross_val_predict(
    model: Any, X: Any, y: Any, folds: int = 5, random_state: int = 0
) -> list[Label]:
    """Each document's label, from the model of the fold in which `cross_validate` tests it.

    >>> from textabs_ref import LinearSVM
    >>> cross_val_predict(LinearSVM(), [[0], [8], [1], [9]], ["a", "b", "a", "b"], folds=2)
    ['a', 'b', 'a', 'b']
    """
    labels: dict[int, Label] = {}
    for test, _, predicted in _held_out(model, X, y, folds, random_state):
        labels.update(zip(test, predicted))
    return [labels[i] for i in sorted(labels)]
