"""A user's CSV file as a corpus.

`delimited` splits the file into rows and `columns` picks the text and the label. Here the rows
become documents, and whatever was left out or inferred goes into the corpus's note.
"""

from collections import Counter
from os import PathLike
from pathlib import Path

from .columns import choose_columns, describe, names_both, plain_name
from .corpus import Corpus
from .delimited import Table, decode, parse_table


def read_csv(
    path: str | PathLike[str],
    text: str | int | None = None,
    label: str | int | None = None,
    encoding: str = "utf-8",
) -> Corpus:
    """The labelled texts in a file with a header, separated by commas, semicolons or tabs.

    `text` and `label` choose columns, by name or by number from 1, and are needed only where
    the columns are not obvious. `text` may be a comma list, such as "title,abstract".
    """
    text_choice = None if text is None else str(text)
    label_choice = None if label is None else str(label)
    try:
        return _read(Path(path), text_choice, label_choice, encoding)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _read(path: Path, text: str | None, label: str | None, encoding: str) -> Corpus:
    content = decode(path.read_bytes(), encoding)
    table = parse_table(content, is_header=lambda cells: names_both(cells, text, label))
    if not table.rows:
        raise ValueError("there are no rows below the header")
    text_columns, label_column = choose_columns(table, text, label)

    remarks = []
    known_header = names_both(table.header, text, label)
    chosen_from_several = len(table.header) > 2 and None in (text, label)
    if not known_header and _first_row_is_a_document(table, label_column):
        table = Table([""] * len(table.header), [table.header, *table.rows], table.title_lines)
        remarks.append("there is no header, so the first row is a document")
    elif not known_header or chosen_from_several:
        remarks.append(
            f"the text is column {describe(table.header, text_columns)} "
            f"and the label is column {describe(table.header, [label_column])}"
        )

    texts, labels, left_out = _documents(table, text_columns, label_column)
    if left_out:
        remarks.append(f"left out {_listed(left_out)}")
    if not texts:
        raise ValueError(f"no row has both a text and a label ({'; '.join(remarks)})")
    if alike := _labels_alike(labels):
        remarks.append(f"the labels {' and '.join(map(repr, alike))} count as different")
    note = f"In {path.name}, {'; '.join(remarks)}." if remarks else ""
    return Corpus.single_label(path.stem, texts, labels, note)


def _first_row_is_a_document(table: Table, label_column: int) -> bool:
    """Whether what would be the name of the label column is one of the labels."""
    name = table.header[label_column]
    return bool(name) and any(
        row[label_column] == name for row in table.rows if row != table.header
    )


def _documents(
    table: Table, text_columns: list[int], label_column: int
) -> tuple[list[str], list[str], Counter[str]]:
    """The texts, their labels, and a count of everything else in the file, by kind."""
    texts, labels = [], []
    left_out = Counter(["line above the table"] * table.title_lines)
    for row in table.rows:
        text = "\n".join(row[column] for column in text_columns).strip()
        if row == table.header:  # as in files that were joined end to end
            left_out["repeat of the header"] += 1
        elif not row[label_column]:
            left_out["row with no label"] += 1
        elif not text:
            left_out["row with no text"] += 1
        else:
            texts.append(text)
            labels.append(row[label_column])
    return texts, labels, left_out


def _labels_alike(labels: list[str]) -> list[str]:
    """The first labels that differ only in case, spacing or a final full stop: a likely slip."""
    spellings: dict[str, list[str]] = {}
    for label in dict.fromkeys(labels):
        spellings.setdefault(plain_name(label).rstrip("."), []).append(label)
    return next((group for group in spellings.values() if len(group) > 1), [])


def _listed(counts: Counter[str]) -> str:
    """Counts in words. Each kind starts with its noun.

    >>> _listed(Counter({"row with no label": 2, "row with no text": 1}))
    '2 rows with no label, 1 row with no text'
    """
    return ", ".join(
        f"{count:,} {kind if count == 1 else kind.replace(' ', 's ', 1)}"
        for kind, count in counts.items()
    )
