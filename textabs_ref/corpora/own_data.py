"""A user's file or folder as a corpus, whose note accounts for whatever was left out or inferred.

The format is told from the content, never from the name.
"""

import re
import unicodedata
from collections import Counter
from os import PathLike
from pathlib import Path

from .columns import plain_name
from .corpus import Corpus
from .folders import read_folders
from .json_lines import is_json, read_json_lines
from .reading import Options, Reading, read_lines
from .svmlight import is_svmlight, read_svmlight, term_counts
from .tables import read_table


def read_corpus(
    path: str | PathLike[str],
    text: str | int | None = None,
    label: str | int | None = None,
    encoding: str = "utf-8",
    test: str | PathLike[str] | None = None,
    label_separator: str | None = None,
) -> Corpus:
    """The documents in a CSV, TSV, JSON Lines or SVMlight file, or in a folder for each class.

    `text` and `label` choose columns, by name or by number from 1, and are needed only where the
    columns are not obvious. `text` may be a comma list, such as "title,abstract". With `test`,
    the corpus has a fixed split. It has label sets unless every document has exactly one label.
    """
    text, label = (None if choice is None else str(choice) for choice in (text, label))
    options = Options(text, label, label_separator, encoding)
    training, note = _read(Path(path), options)
    texts, label_sets, train_size = training.texts, training.label_sets, None
    notes = [note]
    if test is not None:
        known = frozenset[str]().union(*label_sets)
        testing, note = _read(Path(test), options._replace(known_labels=known))
        if testing.counted != training.counted:
            raise ValueError(f"{path} and {test} must both hold texts, or both SVMlight counts")
        notes += [note, _overlap(training, testing, known)]
        train_size = len(texts)
        texts, label_sets = texts + testing.texts, label_sets + testing.label_sets
    single = all(len(labels) == 1 for labels in label_sets)
    labels = [name for [name] in label_sets] if single else label_sets
    name, note = Path(path).absolute().stem, " ".join(filter(None, notes))
    counts = list(map(term_counts, texts)) if training.counted else None
    return Corpus(name, texts, labels, label_sets, train_size, note, counts)


def _read(path: Path, options: Options) -> tuple[Reading, str]:
    """The documents at one path, and a sentence about them."""
    try:
        reading = _in_its_format(path, options)
        remarks = "; ".join(_remarks(reading))
        if not reading.texts:
            raise ValueError(f"no document has both a text and a label ({remarks})")
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    except OSError as error:
        raise ValueError(f"cannot read {error.filename or path}: {error.strerror}") from None
    return reading, remarks and f"In {path.absolute().name}, {remarks}."


def _in_its_format(path: Path, options: Options) -> Reading:
    if path.is_dir():
        _refuse_columns("a folder", options)
        return read_folders(path, options.encoding)
    lines = read_lines(path, options.encoding)
    if is_json(lines):
        return read_json_lines(lines, options)
    if is_svmlight(lines):
        _refuse_columns("an SVMlight file", options)
        return read_svmlight(lines)
    return read_table(lines, options)


def _refuse_columns(source: str, options: Options) -> None:
    if options.text or options.label or options.separator:
        raise ValueError(f"{source} has no columns for --text, --label or --label-separator")


def _remarks(reading: Reading) -> list[str]:
    remarks = list(reading.remarks)
    if left_out := +reading.left_out:
        remarks.append("left out " + ", ".join(_counted(n, kind) for kind, n in left_out.items()))
    if repeats := len(reading.texts) - len(set(reading.texts)):
        remarks.append(f"kept {_counted(repeats, 'duplicate of an earlier text')}")
        if disputed := len(set(zip(reading.texts, reading.label_sets))) - len(set(reading.texts)):
            remarks[-1] += f" ({disputed:,} with another label)"
    names = sorted(frozenset[str]().union(*reading.label_sets))
    if alike := _labels_alike(names):
        remarks.append(f"the labels {' and '.join(map(repr, alike))} count as different")
    if joined := _joined_labels(names):
        remarks.append(f"{joined[0]!r} counts as one label, unless --label-separator divides it")
    return remarks


def _overlap(training: Reading, testing: Reading, known: frozenset[str]) -> str:
    """What would make a score on the test part too good, or too bad."""
    seen = set(training.texts)
    counts = Counter[str]()
    for text, labels in zip(testing.texts, testing.label_sets):
        counts["text that the training part has too"] += text in seen
        counts["document with a label that the training part lacks"] += not labels <= known
    found = " and ".join(_counted(n, kind) for kind, n in counts.items() if n)
    return found and f"The test part has {found}."


def _labels_alike(names: list[str]) -> list[str]:
    """The first labels that differ only in case, spacing, Unicode form or a final "." or ".0"."""
    spellings: dict[str, list[str]] = {}
    for name in names:
        plain = plain_name(unicodedata.normalize("NFKC", name))
        spellings.setdefault(plain.removesuffix(".0").rstrip("."), []).append(name)
    return next((group for group in spellings.values() if len(group) > 1), [])


def _joined_labels(names: list[str]) -> list[str]:
    """The labels that look like lists of other labels.

    >>> _joined_labels(["crude, light", "oil", "oil|tin", "tin"])
    ['oil|tin']
    """
    known = set(names)
    lists = {name: set(map(str.strip, re.split("[,;|]", name))) - {name} for name in names}
    return [name for name, parts in lists.items() if parts & known]


def _counted(n: int, kind: str) -> str:
    """
    >>> _counted(2, "row with no label")
    '2 rows with no label'
    """
    return f"{n:,} {kind if n == 1 else kind.replace(' ', 's ', 1)}"
