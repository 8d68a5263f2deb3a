"""The documents in delimited text: where the table starts, and whether it has a header."""

import re
from collections import Counter

from .columns import TEXT_NAMES, are_labels, choose_columns, is_header, plain_name, the_choice
from .delimited import DELIMITERS, Record, is_filled, previews, split
from .label_cells import as_list, names_in, plain_label
from .table import Cell, Columns, Options, Row, Table

MAX_TITLE_LINES = 10
# What R, pandas, NumPy, Excel, SQL and WEKA write for a missing value.
MISSING = frozenset({"NA", "NaN", "nan", "<NA>", "N/A", "#N/A", "NULL", "null", "\\N", "?"})


def is_delimited(lines: list[str], options: Options) -> bool:
    """Whether lines are a table, and not prose that has commas in it.

    Nearly every row of a table has the delimiter. No space follows it, or it sets off labels.
    """
    for delimiter, preview in previews(lines).items():
        rows = [cells for _, cells in preview if len(cells) > 1]
        if any(is_header(cells, options._replace(labelled=True)) for cells in rows):
            return True
        if rows and rows[0] == preview[0].cells and is_header(rows[0], options):
            return True
        if 5 * len(rows) < 4 * len(preview) or not rows:
            continue
        tight = sum(bool(re.search(f"[{delimiter}](?! )", lines[n - 1])) for n, _ in preview)
        columns = ([cells[j] for cells in rows] for j in (0, 1, -1))
        if (
            delimiter == "\t"
            or 2 * tight > len(preview)
            or any(are_labels(c, options) for c in columns)
        ):
            return True
    return False


def read_delimited(lines: list[str], options: Options) -> Table:
    delimiter, start, named = _layout(lines, options)
    first, *records = split(lines, start, delimiter)
    header = named.cells if named and named.line != start else first.cells
    width = len(header)
    # An empty row is a document only where the rows must line up with something.
    records = [r for r in records if is_filled(r) or (len(r.cells) > 1 and not options.labelled)]
    body = _without_repeats(header, records, options)
    if not body and (named or options.labelled):
        raise ValueError("there are no rows below the header")
    columns = choose_columns(header, _rows(body or [first], width), options)

    table = Table(header, [], columns)
    titles = sum(bool(line.strip(DELIMITERS + ' "\n')) for line in lines[: start - 1])
    table.left_out["line above the table"] = titles
    if named and named.line != start:
        body.insert(0, first)
        table.remarks.append(
            f"line {named.line} is taken as the header, and the rows above it are kept"
        )
    elif not named and _is_a_document(first.cells, body, columns, options):
        table.header, body = [""] * width, [first, *records]
        table.remarks.append("there is no header")
    else:
        table.left_out["repeat of the header"] = len(records) - len(body)  # in joined files
        table.remarks += [] if named else [f"line {start} is taken as the header"]
    if table.remarks or width > 2:
        table.remarks.append(the_choice(table.header, columns))
    table.rows = _rows(body, width)
    return table


def _without_repeats(header: list[str], records: list[Record], options: Options) -> list[Record]:
    """Files that were joined end to end repeat the header, which must not change its order."""

    def names(cells: list[str]) -> list[str]:
        return [plain_name(cell).strip('"') for cell in cells]

    own, longest, body = names(header), 2 * max(map(len, header)) + 2, []
    for record in records:
        theirs = names(record.cells) if max(map(len, record.cells)) <= longest else []
        if theirs != own:
            body.append(record)
            if sorted(theirs) == sorted(own) and is_header(header, options):
                raise ValueError(
                    f"line {record.line} repeats the header in another order: give the rows "
                    "below it the same order of columns as those above"
                )
    return body


def _rows(records: list[Record], width: int) -> list[Row]:
    """The rows, with "" for each missing value. Among codes such as EU and AS, NA is a code."""
    missing = []
    for j in range(width):
        values = {cells[j] for _, cells in records if j < len(cells)} - MISSING - {""}
        are_codes = values and all(re.fullmatch("[A-Z]{2}", value) for value in values)
        missing.append(MISSING - {"NA"} if are_codes else MISSING)
    rows = []
    for line, cells in records:
        padded = zip(cells + [""] * (width - len(cells)), missing)
        kept: list[Cell] = ["" if cell in markers else cell for cell, markers in padded]
        rows.append(Row(f"line {line}", kept))
    return rows


def _layout(lines: list[str], options: Options) -> tuple[str, int, Record | None]:
    """The delimiter, the line on which the table starts, and the header if its names are known.

    Such a header settles the delimiter. Failing that, the table starts at the first row with two
    filled cells, under the delimiter that makes the largest share of the rows as wide as it.
    """
    guesses: list[tuple[float, str, int]] = []
    for delimiter, preview in previews(lines).items():
        for i, record in enumerate(preview):
            if len(record.cells) > 1 and is_header(record.cells, options):
                return delimiter, _start(preview[:i], record, preview[i + 1 :]), record
        filled = [record for record in preview if sum(map(bool, record.cells)) > 1]
        if filled and 2 * sum(len(cells) > 1 for _, cells in preview) >= len(preview):
            alike = sum(len(cells) == len(filled[0].cells) for _, cells in filled)
            guesses.append((alike / len(preview), delimiter, filled[0].line))
    share, delimiter, line = max(guesses, key=lambda guess: guess[0], default=(0, "", 0))
    if not share or (share < 0.5 and not is_delimited(lines, options)):
        raise ValueError(
            "no table found: it needs a column of texts and a column of labels, separated by "
            "commas, semicolons or tabs (or else JSON, ARFF, SVMlight, or a label before each text)"
        )
    return delimiter, line, None


def _start(above: list[Record], header: Record, below: list[Record]) -> int:
    """Rows above the header are a title, unless they share labels with other rows."""
    alike = [record for record in above if len(record.cells) == len(header.cells)]
    uses = Counter((j, cell) for _, cells in alike + below for j, cell in enumerate(cells) if cell)
    filled = [record for record in alike if sum(map(bool, record.cells)) > 1]
    if any(uses[pair] > 1 for _, cells in filled for pair in enumerate(cells)):
        return filled[0].line
    if sum(sum(map(bool, cells)) > 1 for _, cells in above) > MAX_TITLE_LINES:
        raise ValueError(
            f"line {header.line} looks like the header, but has {len(above)} rows above it: "
            "move it to the top, or remove them"
        )
    return header.line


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
    for j in columns.labels or set(range(len(first))) - set(columns.texts):
        cells = {cells[j] for _, cells in below if j < len(cells)}
        labels = {
            plain_label(name)
            for cell in cells
            for name in names_in(as_list(cell), options.separator)
        }
        own = set(map(plain_label, names_in(as_list(first[j]), options.separator)))
        is_numbered = not columns.labels and any(map(str.isdigit, first[j]))
        if own & (labels | options.known_labels) or first[j] == "[]" or is_numbered:
            return True
    return False
