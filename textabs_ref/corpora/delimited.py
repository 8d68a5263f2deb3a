"""Delimited text as rows that are all of one width: its delimiter, and its way of quoting.

Which row is the header is left to `headers`.
"""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from .files import MAX_BYTES

DELIMITERS = "\t;,|"  # a tie goes to the first
PREVIEW_ROWS = 50
WEKA = {r"\'": "''", r"\"": '"', r"\%": "%", r"\\": "\\", r"\n": " ", r"\r": " ", r"\t": " "}


class Record(NamedTuple):
    line: int  # where the row starts, from 1
    cells: list[str]  # without the spaces round them


class StrayQuote(ValueError):
    """A quote that cannot be one that opens or closes a field."""


def previews(lines: list[str]) -> dict[str, list[Record]]:
    """The first rows under each delimiter. A space is one between quoted names, as R writes."""
    by_spaces = lines and re.fullmatch(r'"[^"]*"( "[^"]*")+\s*', lines[0])
    return {d: records(lines, 1, d, preview=True) for d in (" " if by_spaces else DELIMITERS)}


def split(lines: list[str], start: int, delimiter: str) -> list[Record]:
    """The rows from line `start` on, by the first way of quoting that makes a whole table.

    If no way does, the error is that of the likeliest. A blank line is a row with no cells.
    """
    errors = []
    for source, quote in _quotings(lines, delimiter):
        try:
            rows = records(source, start, delimiter, quote)
            _check_swallowing(rows, source, delimiter)
            return _of_one_width(rows, source, delimiter)
        except ValueError as error:
            errors.append(error)
    # Between tabs, quotes that do not pair up are letters, and the fault lies elsewhere.
    raise errors[-1] if delimiter == "\t" and isinstance(errors[0], StrayQuote) else errors[0]


def _quotings(lines: list[str], delimiter: str) -> Iterator[tuple[list[str], str | None]]:
    r"""Each way of quoting, and the lines with its escapes turned into those of `csv`.

    Single quotes are tried only if they start more fields than double ones, and first if most
    lines have them. They are WEKA's, which writes a line break as \n. R writes \" for a double
    quote. Between tabs, most programs use no quotes at all.
    """

    def lines_with(quote: str) -> int:
        opening = re.compile(f"(^|[{delimiter}]) ?{quote}")
        return sum(bool(opening.search(line)) for line in lines if quote in line)

    quotes = '"'
    if (singles := lines_with("'")) and singles > lines_with('"'):
        quotes = "'\"" if 2 * singles > sum(map(bool, map(str.strip, lines))) else "\"'"
    for quote in quotes:
        if quote == "'":
            yield [re.sub(r"\\.", lambda m: WEKA.get(m[0], m[0]), line) for line in lines], quote
        else:
            yield lines, quote
            yield [line.replace('\\"', '""') for line in lines], quote
    if delimiter == "\t":
        yield lines, None


def records(
    lines: list[str], start: int, delimiter: str, quote: str | None = '"', preview: bool = False
) -> list[Record]:
    """The rows from line `start` on. A preview has the first filled ones, and forgives quotes."""
    reader = csv.reader(
        lines[start - 1 :],
        delimiter=delimiter,
        quotechar=quote,
        skipinitialspace=delimiter != " ",
        strict=not preview,
    )
    rows, line, usual_limit = list[Record](), start, csv.field_size_limit(MAX_BYTES)
    try:
        for fields in reader:
            cells = [field.strip().lstrip("\ufeff") for field in fields]
            if any(cells) or not preview:
                rows.append(Record(line, cells))
            if preview and len(rows) == PREVIEW_ROWS:
                break
            line = start + reader.line_num
    except csv.Error:
        raise StrayQuote(
            f"line {line} has an unclosed quote: a field that starts with {quote} ends at one "
            f"just before the next field, and one inside it is written twice ({quote}{quote})"
        ) from None
    finally:
        csv.field_size_limit(usual_limit)  # which the whole program shares
    return rows


def _check_swallowing(rows: list[Record], lines: list[str], delimiter: str) -> None:
    """Two stray quotes can pair up, and make one field of all the rows between them.

    Such lines are rows as they stand: most have a label, or other short value, of some column.
    Between tabs it is enough that every line of the file has as many fields as the header.
    """
    ends = [record.line for record in rows[1:]] + [len(lines) + 1]
    spans = [(r.line, end, r.cells) for r, end in zip(rows, ends) if end - r.line > 1]
    if not spans or (width := len(rows[0].cells)) < 2:
        return
    values = [
        set(column) - {""} for column in zip(*(r.cells for r in rows if len(r.cells) == width))
    ]
    by_tabs = (line.count("\t") == width - 1 for line in lines[rows[0].line :] if line.strip())
    is_whole_unquoted = delimiter == "\t" and all(by_tabs)
    for first, end, cells in spans:
        plain = [
            line.strip(" \n").split(delimiter)
            for line in lines[first - 1 : end - 1]
            if line.strip()
        ]
        whole = [row for row in plain if len(row) >= width]
        others = [j for j in range(-width, width) if len(cells) != width or "\n" not in cells[j]]
        fitting = max((sum(row[j] in values[j] for row in whole) for j in others), default=0)
        if 2 * fitting > len(plain) or is_whole_unquoted:
            raise StrayQuote(
                f"a quote on line {first} pairs up with one on line {end - 1}, and would make one "
                "text of the rows between: put each text in double quotes, and double those inside"
            )


def _of_one_width(rows: list[Record], lines: list[str], delimiter: str) -> list[Record]:
    first, *rest = (record for record in rows if any(record.cells))
    width = len(first.cells)
    if rest and all(len(cells) == width + 1 for _, cells in rest):
        names = {c[0] for n, c in rest if c[0].isdecimal() or lines[n - 1].startswith('"')}
        if first.cells[-1] and not any(c[-1] for _, c in rest):  # a delimiter ends each row
            first.cells.append("")
        elif len(names) == len(rest):  # R gives its column of row names no name
            first.cells.insert(0, "")
    for line, cells in rest:
        if len(cells) != len(first.cells):
            raise ValueError(
                f"the header (line {first.line}) has {width} fields but line {line} has "
                f"{len(cells)}; a text that holds {delimiter!r} or a line break must be in "
                "quotes, with any such quote inside it written twice"
            )
    return rows
