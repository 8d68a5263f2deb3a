"""A user's file or folder as a corpus, whose note accounts for whatever was left out or inferred.

The format is told from the content, never from the name. Every format gives a `Table`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import compress, islice
from os import PathLike
from pathlib import Path
from typing import Any

from . import account
from .arff import is_arff, read_arff
from .corpus import Corpus
from .files import read_lines
from .folders import read_folders
from .headers import find_layout, read_delimited
from .json_records import is_json, read_json
from .label_cells import Labels, marked_labels, named_labels, names_in, plain_label, spellings
from .lines import is_fasttext, is_label_first, read_fasttext, read_label_first, read_texts
from .svmlight import is_svmlight, read_svmlight, spelled
from .table import Options, Row, Table

MAX_CHARACTERS = 10_000_000  # in a document: three times the length of War and Peace
MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table)\b[^\t,]*$", re.IGNORECASE)
FORMATS = {
    is_arff: read_arff,
    is_json: read_json,
    is_fasttext: read_fasttext,
    is_svmlight: read_svmlight,
}

AnyPath = str | PathLike[str]


@dataclass(frozen=True)
class Unlabelled:
    """Every document of a file or folder, in order, with its place: "line 3" or a file's path.

    The other fields are those of a `Corpus`.
    """

    name: str
    texts: list[str]
    places: list[str]
    note: str = ""
    counts: list[dict[str, float]] | None = None

    @property
    def documents(self) -> list[str] | list[dict[str, float]]:
        return self.texts if self.counts is None else self.counts


def read_corpus(
    path: AnyPath,
    text: str | int | None = None,
    label: str | int | None = None,
    encoding: str = "utf-8",
    test: AnyPath | None = None,
    label_separator: str | None = None,
) -> Corpus:
    """The labelled documents in a file, or in a folder for each class.

    `text` and `label` choose columns, by name or by number from 1, and are needed only where the
    columns are not obvious. Each may be a comma list: "title,abstract" joins texts, and "oil,tin"
    gives a column of 0s and 1s for each label. With `test`, the corpus has a fixed split. It has
    label sets unless every document has exactly one label.
    """
    separator = "" if label_separator == "none" else label_separator
    options = Options(_choice(text), _choice(label), separator, encoding)
    paths, tables = [Path(path)], [_read(Path(path), options)]
    names = tuple(filter(None, (tables[0].header[j] for j in tables[0].columns.texts)))
    labels, remarks = _labels(paths, tables, separator)
    if test is not None:
        known = frozenset(plain_label(name) for own in labels[0] for name in own or ())
        paths.append(Path(test))
        tables.append(_read(paths[1], options._replace(known_texts=names, known_labels=known)))
        _check_alike(paths, *tables)
        labels, remarks = _labels(paths, tables, separator)

    groups = spellings(own for part in labels for own in part if own)
    usual = {name: group[0] for group in groups for name in group}
    parts = []
    for file, table, own in zip(paths, tables, labels):
        with _errors_naming(file):
            parts.append(_labelled(table, own, usual))
    places, texts, sets, counts = map(list, zip(*(row for part in parts for row in part)))
    size = len(parts[0])
    corpus = Corpus(
        _name(paths[0]),
        texts,
        [name for [name] in sets] if all(len(own) == 1 for own in sets) else sets,
        sets,
        train_size=None if test is None else size,
        counts=None if tables[0].counts is None else counts,
        text_columns=names,
    )
    tables[0].remarks += remarks + account.of_labels(groups, sets[:size], places)
    return replace(corpus, note=account.of_corpus(corpus, paths, tables))


def read_unlabelled(
    path: AnyPath,
    text: str | int | None = None,
    label: str | int | None = None,
    encoding: str = "utf-8",
    like: Corpus | None = None,
) -> Unlabelled:
    """The documents in a file or folder, which need no labels. None is left out, even if empty.

    Beside what `read_corpus` reads, a file may have a text on each line, and a folder may be
    flat. `label` names columns that are not text, if they are there. `like` is the training
    corpus, whose columns and labels help to tell which is which.
    """
    options = Options(_choice(text), _choice(label), None, encoding, labelled=False)
    if like:
        known = frozenset(plain_label(name) for labels in like.label_sets for name in labels)
        options = options._replace(known_texts=like.text_columns, known_labels=known)
    table = _read(path := Path(path), options)
    with _errors_naming(path):
        if not table.rows:
            raise ValueError("it has no documents")
        if like and (like.counts is None) != (table.counts is None):
            raise ValueError(f"it and {like.name} must both hold texts, or both numbers")
        texts, places = _texts(table), [row.place for row in table.rows]
    return Unlabelled(_name(path), texts, places, account.sentence(path, table), table.counts)


def _choice(column: str | int | None) -> str | None:
    return None if column is None else str(column)


def _name(path: Path) -> str:
    return Path(re.sub(r"(?<=.)\.(gz|bz2|xz)$", "", path.absolute().name)).stem


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    except OSError as error:
        raise ValueError(f"cannot read {error.filename or path}: {error.strerror}") from None


def _read(path: Path, options: Options) -> Table:
    with _errors_naming(path):
        if path.is_dir():
            return read_folders(path, options)
        lines = read_lines(path, options.encoding)
        if not any(map(str.strip, lines)):
            raise ValueError("it is empty")
        if MARKUP.match(lines[0]):
            raise ValueError("it is XML or HTML: export its documents as CSV or JSON Lines")
        for is_format, read in FORMATS.items():
            if is_format(lines):
                return read(lines, options)
        layout = find_layout(lines, options)
        if not (layout and layout.is_evident):
            if is_label_first(lines, options):
                return read_label_first(lines, options)
            if not options.labelled:
                return read_texts(lines, options)
        if layout:
            return read_delimited(lines, layout, options)
        raise ValueError(
            "no table found: it needs a column of texts and a column of labels, separated by "
            "commas, semicolons or tabs (or else JSON, ARFF, SVMlight, or a label before each text)"
        )


def _check_alike(paths: list[Path], training: Table, testing: Table) -> None:
    if (training.counts is None) != (testing.counts is None):
        raise ValueError(f"{paths[0]} and {paths[1]} must both hold texts, or both numbers")
    ours, theirs = (
        {table.header[j] for j in table.columns.labels} for table in (training, testing)
    )
    if strays := (theirs - ours - {""}) & set(training.header):
        raise ValueError(
            f"{paths[1]}: its label would be {min(strays)!r}, which is not the label of "
            f"{paths[0]}; test documents need their labels too"
        )


def _labels(
    paths: list[Path], tables: list[Table], separator: str | None
) -> tuple[list[list[Labels]], list[str]]:
    """The labels of each table's rows, and remarks. Both parts' cells are read in one way."""

    def cells(path: Path, table: Table) -> list[Row]:
        return [
            Row(f"{path}: {at}", [row[j] for j in table.columns.labels]) for at, row in table.rows
        ]

    of_names = [len(table.columns.labels) == 1 and not table.are_sets for table in tables]
    named, remarks = named_labels(
        [row for file in compress(zip(paths, tables), of_names) for row in cells(*file)], separator
    )
    labels, rest = list[list[Labels]](), iter(named)
    for path, table, is_of_names in zip(paths, tables, of_names):
        if is_of_names:
            labels.append(list(islice(rest, len(table.rows))))
        elif table.are_sets:
            sets = (own for _, (_, own) in table.rows)
            labels.append([None if x == "" else frozenset(names_in(x, separator)) for x in sets])
        else:
            names = [table.header[j] or str(j + 1) for j in table.columns.labels]
            labels.append(marked_labels(names, cells(path, table)))
    return labels, remarks


def _texts(table: Table) -> list[str]:
    if table.counts is not None:
        return [" ".join(f"{term}:{spelled(x)}" for term, x in row.items()) for row in table.counts]
    texts = []
    for place, row in table.rows:
        cells = [row[j] for j in table.columns.texts]
        if None in cells:
            raise ValueError(
                f"{place}: the text holds nested data, and must be "
                "a string or a list of strings; --text chooses another column"
            )
        texts.append("\n".join(part for cell in cells for part in names_in(cell)))
        if len(texts[-1]) > MAX_CHARACTERS:
            raise ValueError(
                f"{place} has {len(texts[-1]):,} characters, and a document may have "
                f"{MAX_CHARACTERS:,}: divide it, or choose another column with --text"
            )
    return texts


def _labelled(table: Table, labels: list[Labels], usual: dict[str, str]) -> list[tuple[Any, ...]]:
    """The place, text, labels and counts of each row that is a document. The others are counted."""
    kept, respelled = [], {own: frozenset(usual[name] for name in own or ()) for own in set(labels)}
    for i, (row, text, own) in enumerate(zip(table.rows, _texts(table), labels)):
        if own is None or not (text or table.counts):
            table.left_out[f"{table.unit} with no {'label' if own is None else 'text'}"] += 1
        else:
            kept.append((row.place, text, respelled[own], table.counts and table.counts[i]))
    if not kept:
        raise ValueError(f"no document has both a text and a label ({account.of_table(table)})")
    return kept
