"""The table of documents that every format is read into, and the options that say how.

A reader's errors give the line; `own_data` adds the file.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

# A missing value is "". A tuple is a JSON list, and None is data nested more deeply than that.
Cell = str | tuple[str, ...] | None
MAX_COLUMNS = 1000


class Options(NamedTuple):
    """The user's choices and, for a test or new file, what the training file has shown."""

    text: str | None = None
    label: str | None = None
    separator: str | None = None
    encoding: str = "utf-8"
    labelled: bool = True  # whether the documents need labels
    known_texts: tuple[str, ...] = ()  # the names of the text's columns
    known_labels: frozenset[str] = frozenset()  # each as its `plain_label`


class Row(NamedTuple):
    place: str  # such as "line 3", or the path of a file in a folder
    cells: list[Cell]


class Columns(NamedTuple):
    """Positions from 0. Several label columns hold a mark, such as 0 or 1, for a label each."""

    texts: list[int]
    labels: list[int]


@dataclass
class Table:
    """A row for each document, and an account of everything else.

    `header` has "" for a column with no name. A file of numbers has `counts` for each row, and
    no column of text. Each kind in `left_out` starts with its noun, in the singular.
    """

    header: list[str]
    rows: list[Row]
    columns: Columns
    remarks: list[str] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    counts: list[dict[str, float]] | None = None
    unit: str = "row"
    are_sets: bool = False  # whether each label cell is a tuple of names, to be taken as it is


def without_columns(source: str, rows: list[Row], options: Options) -> Table:
    """The table of a format that says itself which is which. A row has a text and its labels."""
    if (options.text or options.label) and options.labelled and not options.known_labels:
        raise ValueError(f"{source} has no columns for --text or --label")
    return Table(["", ""], rows, Columns([0], [1]), are_sets=True)


def check_width(columns: int, noun: str) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(
            f"it has {columns:,} {noun}, and may have {MAX_COLUMNS:,}: remove the unused"
        )
