"""Writing features as SVMlight, or as WEKA's ARFF in its sparse form."""

import json
import re
from collections.abc import Iterator, Sequence

from ..base.labels import Label, is_multi_label, label_sets
from ..base.visible import visible
from ..numerics.matrix import Matrix
from .label_cells import NUMBER
from .svmlight import spelled

ARFF_ESCAPES = {"\\": r"\\", "'": r"\'", "\n": r"\n", "\r": r"\r", "\t": r"\t"}


def class_codes(classes: Sequence[str], multi_label: bool) -> dict[str, str]:
    """The number that stands for each class.

    Two classes become -1 and 1, as SVMlight itself needs. More stand for themselves if they are
    whole numbers that LIBSVM can hold, and else are counted from 1.

    >>> class_codes(["10", "9"], False), class_codes(["a", "b", "c"], False)
    ({'9': '-1', '10': '1'}, {'a': '1', 'b': '2', 'c': '3'})
    """
    if all(re.fullmatch(NUMBER, name) for name in classes):
        classes = sorted(classes, key=float)
    if len(classes) == 2 and not multi_label:
        return dict(zip(classes, ("-1", "1")))
    if all(re.fullmatch("0|-?[1-9][0-9]{0,8}", name) for name in classes):
        return {name: name for name in classes}
    return {name: str(code) for code, name in enumerate(classes, 1)}


def svmlight_lines(X: Matrix, y: Sequence[Label], codes: dict[str, str]) -> Iterator[str]:
    """The rows, indexed from 1, and nothing else: LIBSVM and LIBLINEAR take no comments.

    The first row gives its last column even if that is 0, so that a reader finds the full width.
    So does an empty row, which without a label would be a blank line.

    >>> from textabs_ref import as_matrix
    >>> list(svmlight_lines(as_matrix([[2, 0], [0, 0.5]]), ["a", "b"], {"a": "-1", "b": "1"}))
    ['-1 1:2 2:0', '1 2:0.5']
    """
    for i, (row, labels) in enumerate(zip(X, label_sets(y))):
        entries = dict(row.items())
        if i == 0 or not entries:
            entries.setdefault(X.width - 1, 0.0)
        target = ",".join(sorted((codes[label] for label in labels), key=int))
        yield " ".join([target, *(f"{j + 1}:{spelled(x)}" for j, x in entries.items())])


def svmlight_names(names: Sequence[str], codes: dict[str, str]) -> list[str]:
    """Lines of JSON that say what the numbers of the classes and of the features stand for."""
    key = {
        "classes": {code: name for name, code in codes.items()},
        "features": dict(enumerate(names, 1)),
    }
    return [
        "".join(c if visible(c) == c else json.dumps(c)[1:-1] for c in line)
        for line in json.dumps(key, ensure_ascii=False, indent=1).split("\n")
    ]


def quoted(name: str) -> str:
    r"""A name as ARFF has it. A control character that ARFF has no escape for is spelled out.

    >>> print(quoted("it's {50%}\n\a"))
    'it\'s {50%}\n\\x07'
    """
    return "'" + "".join(ARFF_ESCAPES.get(c) or visible(c).replace("\\", r"\\") for c in name) + "'"


def arff_lines(
    X: Matrix, y: Sequence[Label], names: Sequence[str], classes: Sequence[str]
) -> Iterator[str]:
    """The features, and then the class; with label sets, an attribute of 0 or 1 for each label.

    WEKA needs the names of attributes to differ. Those of the labels start with "@@", as no word
    does.

    >>> from textabs_ref import as_matrix
    >>> print(*arff_lines(as_matrix([[0, 2]]), ["b"], ["oil", "tin"], ["a", "b"]), sep="\\n")
    @relation documents
    @attribute 'oil' numeric
    @attribute 'tin' numeric
    @attribute '@@class' {'a','b'}
    @data
    {1 2,2 'b'}
    """
    multi_label = is_multi_label(y)
    yield "@relation documents"
    yield from (f"@attribute {quoted(name)} numeric" for name in names)
    if multi_label:
        yield from (f"@attribute {quoted('@@' + name)} {{0,1}}" for name in classes)
    else:
        yield f"@attribute '@@class' {{{','.join(map(quoted, classes))}}}"
    yield "@data"
    for row, label in zip(X, y):
        cells = [f"{j} {spelled(x)}" for j, x in row.items()]
        if multi_label:
            cells += [f"{j} 1" for j, name in enumerate(classes, X.width) if name in label]
        else:
            cells.append(f"{X.width} {quoted(label)}")
        yield "{" + ",".join(cells) + "}"
