"""The documents in delimited text: where the table starts, and whether it has a header."""

import re
from collections import Counter
from statistics import median
from typing import NamedTuple

from .columns import TEXT_NAMES, are_labels, choose_columns, is_header, plain_name, the_choice
from .delimited import DELIMITERS, Record, previews, split
from .label_cells import as_list, is_number, names_in, plain_label
from .table import Columns, Options, Row, Table

MAX_TITLE_LINES = 10
# What R, pandas, Excel, SQL and WEKA write for a missing value. The words may also name a class.
MISSING_WORDS = frozenset({"NA", "N/A", "nan", "NULL", "null", "?"})
MISSING = MISSING_WORDS | {"<NA>", "#N/A", "\\N", "NaN"}


class Layout(NamedTuple):
    is_evident: bool  # and could not be prose that has commas in it
    share: float  # of the first rows that are as wide as the table's first
    delimiter: str
    start: int  # a line


def find_layout(lines: list[str], options: Options) -> Layout | None:
    """A header of known names settles it. Else a table starts at a row with two filled cells."""
    layouts = []
    for delimiter, preview in previews(lines).items():
        rows = [record for record in preview if len(record.cells) > 1]
        filled = [record for record in rows if sum(map(bool, record.cells)) > 1]
        is_evident = 5 * len(rows) >= 4 * len(preview) and _divides(delimiter, rows, lines, options)
        for row in rows:
            needs_label = options.labelled or not (is_evident or row is preview[0])
            if is_header(row.cells, options._replace(labelled=needs_label)):
                _check_title(row, filled)
                return Layout(True, 1, delimiter, row.line)
        share = sum(len(cells) == len(filled[0].cells) for _, cells in filled) / (len(preview) or 1)
        if filled and (is_evident or share >= 0.5):
            layouts.append(Layout(is_evident, share, delimiter, filled[0].line))
    return max(layouts, key=lambda layout: layout[:2], default=None)


def _divides(delimiter: str, rows: list[Record], lines: list[str], options: Options) -> bool:
    """Whether it stands as in no sentence or number, or sets off labels (known, in new texts)."""
    tight = re.compile(rf'[{delimiter}](?!"?\s|(?<=\d.)\d{{3}})')
    if delimiter in "\t " or 2 * sum(bool(tight.search(lines[n - 1])) for n, _ in rows) > len(rows):
        return True
    ends = ([cells[j].strip("'") for _, cells in rows] for j in (0, 1, -1))
    if options.labelled:
        return any(are_labels(cells, options) for cells in ends)
    return any(options.known_labels.issuperset(map(plain_label, cells)) for cells in ends)


def read_delimited(lines: list[str], layout: Layout, options: Options) -> Table:
    *_, delimiter, start = layout
    first, *records = split(lines, start, delimiter)
    header, is_named = first.cells, is_header(first.cells, options)
    # A row of empty cells is a document only where the rows must line up with something.
    width = len(header)
    records = [
        r for r in records if any(r.cells) or (len(r.cells) == width and not options.labelled)
    ]
    body = _without_repeats(header, records, options)
    if not body and (is_named or options.labelled):
        raise ValueError("there are no rows below the header")
    values = [Row("", ["" if x in MISSING else x for x in cells]) for _, cells in body or [first]]
    table = Table(header, [], choose_columns(header, values, options))
    titles = sum(bool(line.strip(DELIMITERS + ' "\n')) for line in lines[: start - 1])
    table.left_out["line above the table"] = titles
    if not is_named and _is_a_document(header, body, table.columns, options):
        table.header, body = [""] * width, [first, *records]
        table.remarks.append("there is no header")
    else:
        table.left_out["repeat of the header"] = len(records) - len(body)  # in joined files
        table.remarks += [] if is_named else [f"line {start} is taken as the header"]
    if table.remarks or width > 2:
        table.remarks.append(the_choice(table.header, table.columns))
    table.rows = [Row(f"line {line}", [*cells]) for line, cells in body]
    for column in table.columns.labels:
        _blank_missing(table, column, options)
    return table


def _without_repeats(header: list[str], records: list[Record], options: Options) -> list[Record]:
    """Files that were joined end to end repeat the header, which must not change its order."""

    own, longest, body = [*map(plain_name, header)], 2 * max(map(len, header)) + 2, []
    for record in records:
        theirs = [plain_name(cell).strip('"') for cell in record.cells if len(cell) <= longest]
        if theirs != own:
            body.append(record)
            if sorted(theirs) == sorted(own) and is_header(header, options):
                raise ValueError(
                    f"line {record.line} repeats the header in another order: give the rows "
                    "below it the same order of columns as those above"
                )
    return body


def _blank_missing(table: Table, column: int, options: Options) -> None:
    """A word such as NA is a class if it stands among names, and has half the rows of the median
    one or more. In a test file, it is whatever it was in training."""
    sizes = Counter(str(row.cells[column]) for row in table.rows)
    others = {name: sizes[name] for name in sizes.keys() - MISSING - {""}}
    classes = sorted(sizes.keys() & MISSING_WORDS)
    if options.known_labels:
        classes = [word for word in classes if plain_label(word) in options.known_labels]
    elif all(is_number(name) or as_list(name) != name for name in others):
        classes = []
    else:
        classes = [word for word in classes if 2 * sizes[word] >= median(others.values())]
        table.remarks += [f"{word!r} is common enough to be a label" for word in classes]
    missing = MISSING.difference(classes)
    for _, cells in table.rows:
        if cells[column] in missing:
            cells[column] = ""


def _check_title(header: Record, rows: list[Record]) -> None:
    """The rows above a header are no title if they are many, or share labels with other rows."""
    above = [cells for line, cells in rows if line < header.line]
    uses = Counter(pair for _, cells in rows for pair in enumerate(cells) if pair[1])
    alike = (cells for cells in above if len(cells) == len(header.cells))
    if len(above) > MAX_TITLE_LINES or any(uses[p] > 1 for row in alike for p in enumerate(row)):
        raise ValueError(
            f"line {header.line} looks like the header, but has documents above it: "
            "move it to the top or, if it is a document too, put a header there"
        )


def _is_a_document(
    first: list[str], below: list[Record], columns: Columns, options: Options
) -> bool:
    """Whether what would be the columns' names are a sentence, or one of the labels.

    A usual name for a text marks a header even so, as in "message,spam"; and so do pandas's
    numbers, "0,1". With no labels to go by, a header is a row of short names, each used once.
    """
    if any(plain_name(first[j]) in TEXT_NAMES for j in columns.texts):
        return False
    if [cell for cell in first if cell] == [str(j) for j in range(sum(map(bool, first)))]:
        return False
    is_prose = any(len(first[j].split()) > 3 and first[j][-1] != "?" for j in columns.texts)
    chosen = {plain_name(x) for x in (options.text, options.label) if x and not x.isdecimal()}
    if not below or (is_prose and not chosen & set(map(plain_name, first))):
        return True

    def labels(cells: set[str]) -> set[str]:
        return {
            plain_label(x) for cell in cells for x in names_in(as_list(cell), options.separator)
        }

    return any(
        labels({first[j]}) & (labels({cells[j] for _, cells in below}) | options.known_labels)
        or first[j] == "[]"
        or (not columns.labels and any(map(str.isdigit, first[j])))  # an id
        for j in columns.labels or set(range(len(first))) - set(columns.texts)
    )
