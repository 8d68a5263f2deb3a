"""A file of delimited text, as a header and rows that are all of one width.

This module finds the delimiter and the header, and leaves what the columns mean to `tables`.
"""

import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

DELIMITERS = "\t;,"  # a tie goes to the first, which is the least likely to be part of a text
PREVIEW_ROWS = 50

HeaderTest = Callable[[list[str]], bool]


class Row(NamedTuple):
    line: int  # where the row starts, from 1
    cells: list[str]  # without the spaces round them


class Table(NamedTuple):
    header: Row
    rows: list[Row]
    title_lines: int  # how many lines above the header are not blank


def parse_table(lines: list[str], is_header: HeaderTest) -> Table:
    """The table in some lines. `is_header` recognises the header by its names, where it can."""
    with _fields_as_long_as(sum(map(len, lines))):
        delimiter, start = _layout(lines, is_header)
        if delimiter == "\t":
            header, *rows = _tab_rows(lines, start)
        else:
            header, *rows = _rows(lines, start, delimiter)
    _check_widths(header, rows, delimiter)
    title_lines = sum(bool(line.strip(DELIMITERS + ' "\n')) for line in lines[: start - 1])
    return Table(header, rows, title_lines)


def _check_widths(header: Row, rows: list[Row], delimiter: str) -> None:
    for row in rows:
        if len(row.cells) != len(header.cells):
            raise ValueError(
                f"the header (line {header.line}) has {len(header.cells)} fields but line "
                f"{row.line} has {len(row.cells)}; a text that holds {delimiter!r} or a line "
                "break must be in double quotes"
            )


@contextmanager
def _fields_as_long_as(size: int) -> Iterator[None]:
    """Lift the csv module's limit on a field for a while. The limit is global, so put it back."""
    usual = csv.field_size_limit()
    csv.field_size_limit(max(usual, size))
    try:
        yield
    finally:
        csv.field_size_limit(usual)


def _layout(lines: list[str], is_header: HeaderTest) -> tuple[str, int]:
    """The delimiter, and the line on which the header starts.

    A header with known names settles both. Failing that, the header is the first row with two
    filled cells, under the delimiter that makes the largest share of the rows as wide as it.
    """
    guesses: list[tuple[float, str, int]] = []
    for delimiter in DELIMITERS:
        preview = list(islice(_rows(lines, 1, delimiter, strict=False), PREVIEW_ROWS))
        filled = [row for row in preview if sum(map(bool, row.cells)) >= 2]
        for row in filled:
            if is_header(row.cells):
                return delimiter, row.line
        if filled:
            guesses.append((_agreement(filled) / len(preview), delimiter, filled[0].line))
    if not guesses:
        raise ValueError(
            "no table found: it needs a column of texts and a column of labels, "
            "separated by commas, semicolons or tabs (or else JSON Lines or SVMlight)"
        )
    _share, delimiter, line = max(guesses, key=lambda guess: guess[0])
    return delimiter, line


def _agreement(rows: list[Row]) -> int:
    """How many rows are as wide as the first."""
    return sum(len(row.cells) == len(rows[0].cells) for row in rows)


def _rows(
    lines: list[str], start: int, delimiter: str, strict: bool = True, quote: str | None = '"'
) -> Iterator[Row]:
    """The rows that are not blank, from line `start` on."""
    reader = csv.reader(
        lines[start - 1 :],
        delimiter=delimiter,
        quotechar=quote,
        skipinitialspace=True,
        strict=strict,
    )
    line = start
    try:
        for fields in reader:
            cells = [field.strip() for field in fields]
            if any(cells):
                yield Row(line, cells)
            line = start + reader.line_num
    except csv.Error:
        raise ValueError(
            f"line {line} has an unclosed quote: a quoted field ends at a quote just before "
            'the next field, and a quote inside it is written twice ("")'
        ) from None


def _tab_rows(lines: list[str], start: int) -> list[Row]:
    """Spreadsheets quote tab-separated fields; most programs write a quote as any other letter.

    Quotes are taken as letters if they do not pair up, or if they would join lines or fields
    that make a whole table as they stand.
    """
    plain = list(_rows(lines, start, "\t", quote=None))
    try:
        quoted = list(_rows(lines, start, "\t"))
    except ValueError:
        return plain
    quotes_swallow = _agreement(quoted) < _agreement(plain) == len(plain)
    return plain if quotes_swallow else quoted
