"""The SVMlight format, read and written: `labels index:value index:value … # comment`.

An index is read as the name of a term. So it means the same in every file, whether the file
counts from 0 or from 1, and its size costs nothing.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ..base.labels import Label, is_multi_label, label_sets
from ..base.matrices import LARGEST
from ..numerics.matrix import Matrix
from .reading import Reading, label_set

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
PAIR = re.compile(rf"([0-9]{{1,18}}):({NUMBER})")
QUERY = re.compile("qid:[0-9]+")


def _rows(lines: list[str]) -> Iterator[tuple[int, str, list[str]]]:
    """The number, the labels and the other fields of each line that holds more than a comment."""
    for n, line in enumerate(lines, 1):
        if fields := line.partition("#")[0].split():
            yield (n, "", fields) if ":" in fields[0] else (n, fields[0], fields[1:])


def is_svmlight(lines: list[str]) -> bool:
    """Whether most of the fields after the labels, in the first rows, are pairs."""
    fields = [field for _, _, fields in islice(_rows(lines), 50) for field in fields]
    pairs = sum(bool(PAIR.fullmatch(field) or QUERY.fullmatch(field)) for field in fields)
    return 2 * pairs > len(fields)


def read_svmlight(lines: list[str]) -> Reading:
    """Each document's text is its pairs in ascending order, which `term_counts` reads."""
    reading = Reading(counted=True)
    for n, labels, fields in _rows(lines):
        if fields and QUERY.fullmatch(fields[0]):
            fields, reading.remarks = fields[1:], ["qid is ignored"]
        text = " ".join(f"{j}:{spelled(x)}" for j, x in sorted(_entries(n, fields).items()) if x)
        reading.add(f"line {n}", text, frozenset(map(_class_name, label_set([labels], ","))))
    return reading


def _entries(n: int, fields: list[str]) -> dict[int, float]:
    entries: dict[int, float] = {}
    for field in fields:
        pair = PAIR.fullmatch(field)
        if not pair or abs(float(pair[2])) >= LARGEST:
            raise ValueError(
                f"line {n} has {field!r:.40} where SVMlight has index:value, with an index of up "
                f"to 18 digits and a value below {LARGEST:g}"
            )
        if int(pair[1]) in entries:
            raise ValueError(f"line {n} has index {pair[1]} twice")
        entries[int(pair[1])] = float(pair[2])
    return entries


def _class_name(label: str) -> str:
    """One spelling for each number.

    >>> [_class_name(label) for label in ("+1", "1.0", "-1", "spam")]
    ['1', '1', '-1', 'spam']
    """
    is_exact = re.fullmatch(NUMBER, label) and abs(float(label)) < 2**53
    return spelled(float(label) + 0.0) if is_exact else label  # adding 0 turns -0 into 0


def spelled(x: float) -> str:
    """The shortest digits that give the number back."""
    return repr(x).removesuffix(".0")


def term_counts(text: str) -> dict[str, float]:
    """
    >>> term_counts("0:1 2:5")
    {'0': 1.0, '2': 5.0}
    """
    return {index: float(value) for index, value in PAIR.findall(text)}


def class_codes(classes: Sequence[str], multi_label: bool) -> dict[str, str]:
    """The number that stands for each class. Classes that are plain numbers stand for themselves.

    Two others become -1 and 1, as SVMlight itself needs; more are counted from 1.
    """
    if all(re.fullmatch("0|-?[1-9][0-9]{0,14}", name) for name in classes):
        return {name: name for name in classes}
    codes = (-1, 1) if len(classes) == 2 and not multi_label else range(1, len(classes) + 1)
    return dict(zip(classes, map(str, codes)))


def svmlight_lines(
    X: Matrix, y: Sequence[Label], names: Sequence[str], classes: Sequence[str]
) -> Iterator[str]:
    """Comments that name the classes and the features, and then the rows, indexed from 1.

    The first row gives its last column even if that is 0, so that a reader finds the full width.
    So does an empty row, which without a label would be a blank line.

    >>> from textabs_ref import as_matrix
    >>> X = as_matrix([[2, 0], [0, 0.5]])
    >>> list(svmlight_lines(X, ["a", "b"], ["oil", "tin"], ["a", "b"]))[-3:]
    ['# feature 2: "tin"', '-1 1:2 2:0', '1 2:0.5']
    """
    codes = class_codes(classes, is_multi_label(y))
    for name, code in codes.items():
        yield f"# class {code}: {json.dumps(name, ensure_ascii=False)}"
    for j, name in enumerate(names, 1):
        yield f"# feature {j}: {json.dumps(name, ensure_ascii=False)}"
    for i, (row, labels) in enumerate(zip(X, label_sets(y))):
        entries = dict(row.items())
        if i == 0 or not entries:
            entries.setdefault(X.width - 1, 0.0)
        target = ",".join(sorted((codes[label] for label in labels), key=int))
        yield " ".join([target, *(f"{j + 1}:{spelled(x)}" for j, x in entries.items())])
