"""Reading the SVMlight format: `labels index:value index:value … # comment`.

An index is read as the name of a term. So it means the same in every file, whether the file
counts from 0 or from 1, and its size costs nothing.
"""

import re
from collections.abc import Iterator
from itertools import islice

from ..base.matrices import LARGEST
from .label_cells import NUMBER, names_in
from .table import Options, Row, Table, without_columns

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
    pairs = sum(bool(re.fullmatch(rf"\w+:{NUMBER}", field)) for field in fields)
    return 2 * pairs > len(fields)


def read_svmlight(lines: list[str], options: Options) -> Table:
    table = without_columns("an SVMlight file", [], options)
    table.counts = []
    for n, labels, fields in _rows(lines):
        if fields and QUERY.fullmatch(fields[0]):
            fields, table.remarks = fields[1:], ["qid is ignored"]
        table.counts.append({str(j): x for j, x in sorted(_entries(n, fields).items()) if x})
        table.rows.append(Row(f"line {n}", ["", tuple(map(_class_name, names_in(labels, ",")))]))
    return table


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
