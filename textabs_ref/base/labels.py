"""Labels, in the two shapes that `y` takes: one label for each document, or a set of them."""

from collections.abc import Hashable, Sequence
from numbers import Real
from operator import eq
from typing import Any

from ..numerics.matrix import Matrix, plain
from ..numerics.row import Row
from .checks import in_order, same_length

Label = Any  # anything hashable
LabelSet = frozenset[Label]

_COLLECTIONS = (set, frozenset, list, tuple)


def as_labels(y: Any, name: str = "y") -> list[Label]:
    """`y` as a list of labels, or as a list of frozensets of labels.

    A table of zeros and ones, two or more wide, marks each row's labels by column number. An
    array or data frame of one column holds a label in each row.

    >>> as_labels(["a", "b"]), as_labels([["a"], []]), as_labels([[0, 1], [1, 0]])
    (['a', 'b'], [frozenset({'a'}), frozenset()], [frozenset({1}), frozenset({0})])
    """
    return _labels(_items(y, name), name)


def _items(y: Any, name: str) -> list[Any]:
    """What y holds for each document, in Python's own types."""
    items = [plain(item) for item in in_order(name, y, "labels or of label sets")]
    shape = list(getattr(y, "shape", ()))
    if len(shape) == 2 and shape[1] == 1:
        return [plain(item) for [item] in items]
    if _is_table(items) and not is_indicator_table(items):
        for i, row in enumerate(items):  # as a set, a row of -1s and 1s would lose its order
            marks = [_checked(mark, name, i) for mark in row]
            if len(shape) == 2 or len(set(marks)) < len(row) or set(marks) == {-1, 1}:
                raise ValueError(
                    f"{name} is a table, and must hold only 0s and 1s; give a label or a set "
                    "of labels for each document, and not scores or probabilities"
                )
    return items


def _labels(items: list[Any], name: str) -> list[Label]:
    collections = sum(isinstance(item, _COLLECTIONS) for item in items)
    if not collections:
        return [_checked(label, name, i) for i, label in enumerate(items)]
    if collections < len(items):
        raise ValueError(f"{name} mixes single labels with label sets")
    if is_indicator_table(items):
        return [frozenset(j for j, mark in enumerate(row) if mark) for row in items]
    return [frozenset(_checked(x, name, i) for x in row) for i, row in enumerate(items)]


def _checked(label: Any, name: str, i: int) -> Label:
    """Every mark for a missing value, from NaN to pandas's NA, fails to equal itself."""
    label = plain(label)
    if label is None or not isinstance(label, Hashable) or (label == label) is not True:
        raise ValueError(f"{name}: item {i} is missing or is no label: {label!r:.40}")
    return label


def _is_table(rows: Sequence[Any]) -> bool:
    return bool(rows) and all(
        isinstance(row, list | tuple) and len(row) == len(rows[0]) > 1 for row in rows
    )


def is_indicator_table(rows: Sequence[Any]) -> bool:
    """Whether these are equally long rows of zeros and ones, two or more wide."""
    marks = (plain(mark) for row in rows for mark in row)
    return _is_table(rows) and all(isinstance(mark, Real) and mark in (0, 1) for mark in marks)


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


def paired_label_sets(
    truth: Any, predicted: Any
) -> tuple[list[LabelSet], list[LabelSet], list[Label]]:
    """Each document's true labels, its predicted ones, and all the labels at stake.

    A single label counts as a set of one. The labels at stake are those that occur, or all the
    columns of a table. Two sides that could be compared only by misreading one are refused.

    >>> paired_label_sets([[1, 0, 0]], [{1}])
    ([frozenset({0})], [frozenset({1})], [0, 1, 2])
    """
    sides = {"truth": _items(truth, "truth"), "predicted": _items(predicted, "predicted")}
    same_length(**sides)
    if not sides["truth"]:
        raise ValueError("truth is empty: there is nothing to score")
    true, given = (label_sets(_labels(items, name)) for name, items in sides.items())
    check_kinds(classes_of(true), classes_of(given), "predicted")
    labels = classes_of(true + given)
    tables = [name for name, items in sides.items() if is_indicator_table(items)]
    if not tables:
        return true, given, labels

    width = len(sides[tables[0]][0])
    for name, items in sides.items():
        if isinstance(items[0], list | tuple) and (name not in tables or len(items[0]) != width):
            raise ValueError(
                f"{tables[0]} is a table of 0s and 1s, {width} wide, but {name} is not: "
                "give two such tables, or give each document's labels as a set"
            )
    if strays := [label for label in labels if label not in range(width)]:
        raise ValueError(f"{tables[0]} has columns 0 to {width - 1}, and no label {strays[0]!r}")
    ours, theirs = (list(getattr(side, "columns", ())) for side in (truth, predicted))
    if ours != theirs and not any(names in ([], list(range(width))) for names in (ours, theirs)):
        raise ValueError(f"the columns differ: truth has {ours!r:.60}, predicted {theirs!r:.60}")
    return true, given, list(range(width))


def check_kinds(true: Sequence[Label], given: Sequence[Label], role: str) -> None:
    """A 1 can never match a "1", nor a probability a class: that is a slip, and no score of 0."""

    def kind(label: Label) -> str:
        if isinstance(label, Real):
            return "a fraction, as a score or probability is" if label % 1 else "a whole number"
        return "a string" if isinstance(label, str) else f"of type {type(label).__name__}"

    kinds = set(map(kind, true))
    for label in given:
        if true and kind(label) not in kinds:
            raise ValueError(
                f"the {role} label {label!r:.40} is {kind(label)}, "
                f"but the true labels are like {true[0]!r:.40}"
            )


def accuracy(truth: Any, predicted: Any) -> float:
    """The share of documents whose label, or whole set of labels, is right.

    >>> accuracy(["a", "b", "b", "a"], ["a", "b", "a", "a"])
    0.75
    """
    true, given, _ = paired_label_sets(truth, predicted)
    return sum(map(eq, true, given)) / len(true)
