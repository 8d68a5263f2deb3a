"""Labels, in the two shapes that `y` takes: one label for each document, or a set of them."""

from collections.abc import Hashable, Sequence
from numbers import Real
from typing import Any

from ..numerics.matrix import Matrix, plain
from ..numerics.row import Row
from .checks import in_order, same_length

Label = Any  # anything hashable
LabelSet = frozenset[Label]

_COLLECTIONS = (set, frozenset, list, tuple)


def as_labels(y: Any, name: str = "y") -> list[Label]:
    """`y` as a list of labels, or as a list of frozensets of labels.

    A table of zeros and ones, two or more wide, marks each row's labels by column number.

    >>> as_labels(["a", "b"]), as_labels([["a"], []]), as_labels([[0, 1], [1, 0]])
    (['a', 'b'], [frozenset({'a'}), frozenset()], [frozenset({1}), frozenset({0})])
    """
    if hasattr(y, "toarray"):  # such a table as a SciPy matrix
        y = y.toarray()
    items = [plain(item) for item in in_order(name, y, "labels or of label sets")]
    collections = sum(isinstance(item, _COLLECTIONS) for item in items)
    if not collections:
        return [_checked(label, name, i) for i, label in enumerate(items)]
    if collections < len(items):
        raise ValueError(f"{name} mixes single labels with label sets")
    if _is_indicator_table(items):
        return [frozenset(j for j, mark in enumerate(row) if mark) for row in items]
    return [frozenset(_checked(x, name, i) for x in row) for i, row in enumerate(items)]


def _checked(label: Any, name: str, i: int) -> Label:
    if label is None or label != label or not isinstance(label, Hashable):
        raise ValueError(f"{name}: item {i} is missing or is no label: {label!r:.40}")
    return label


def _is_indicator_table(rows: Sequence[Any]) -> bool:
    return all(
        isinstance(row, list | tuple)
        and len(row) == len(rows[0]) > 1
        and all(mark in (0, 1) for mark in row)
        for row in rows
    )


def is_multi_label(y: Sequence[Label]) -> bool:
    """Whether a result of `as_labels` holds label sets."""
    return bool(y) and isinstance(y[0], frozenset)


def label_sets(y: Sequence[Label]) -> list[LabelSet]:
    return list(y) if is_multi_label(y) else [frozenset([label]) for label in y]


def classes_of(y: Sequence[Label]) -> list[Label]:
    """The distinct labels in ascending order, which is the order that breaks ties."""
    distinct = frozenset().union(*y) if is_multi_label(y) else frozenset(y)
    try:
        return sorted(distinct)
    except TypeError:
        return sorted(distinct, key=lambda c: (0, c) if isinstance(c, Real) else (1, repr(c)))


def class_numbers(y: Sequence[Label], classes: Sequence[Label]) -> list[int]:
    """Each label's position among `classes`."""
    position = {label: c for c, label in enumerate(classes)}
    try:
        return [position[label] for label in y]
    except KeyError as error:
        raise ValueError(f"y has a label that the training data lacks: {error}") from None


def indicators(y: Sequence[Label]) -> Matrix:
    """The matrix Y: 1 where a document (row) has a class (column, as in `classes_of`).

    >>> indicators(["b", "a", "b"]).tolist()
    [[0.0, 1.0], [1.0, 0.0], [0.0, 1.0]]
    """
    column = {label: c for c, label in enumerate(classes_of(y))}
    rows = (Row.from_dict({column[label]: 1.0 for label in labels}) for labels in label_sets(y))
    return Matrix(rows, len(column))


def paired_label_sets(truth: Any, predicted: Any) -> list[tuple[LabelSet, LabelSet]]:
    """Each document's true and predicted labels. A single label counts as a set of one."""
    truth, predicted = as_labels(truth, "truth"), as_labels(predicted, "predicted")
    same_length(truth=truth, predicted=predicted)
    if not truth:
        raise ValueError("truth is empty: there is nothing to score")
    return list(zip(label_sets(truth), label_sets(predicted)))


def accuracy(truth: Any, predicted: Any) -> float:
    """The share of documents whose label, or whole set of labels, is right.

    >>> accuracy(["a", "b", "b", "a"], ["a", "b", "a", "a"])
    0.75
    """
    pairs = paired_label_sets(truth, predicted)
    return sum(true == given for true, given in pairs) / len(pairs)
