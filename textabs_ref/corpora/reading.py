"""What the readers of users' files share: their options, their result and their way to text.

A reader's errors give the line; `own_data` adds the file.
"""

import io
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 500_000_000  # in a file
MAX_CHARACTERS = 10_000_000  # in a document: three times the length of War and Peace


class Options(NamedTuple):
    """The user's choices. In a test file, `known_labels` are those of the training file."""

    text: str | None = None
    label: str | None = None
    separator: str | None = None
    encoding: str = "utf-8"
    known_labels: frozenset[str] = frozenset()


@dataclass
class Reading:
    """The documents found so far, and an account of everything else.

    Each kind in `left_out` starts with its noun, in the singular.
    """

    texts: list[str] = field(default_factory=list)
    label_sets: list[frozenset[str]] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)
    counted: bool = False

    def add(self, place: str, text: str, labels: frozenset[str] | None, unit: str = "row") -> None:
        """Keep a document or count it as left out. None is a missing label, not an empty set."""
        if len(text) > MAX_CHARACTERS:
            raise ValueError(
                f"{place} has {len(text):,} characters, and a document may have "
                f"{MAX_CHARACTERS:,}: divide it, or choose another column with --text"
            )
        if labels is None:
            self.left_out[f"{unit} with no label"] += 1
        elif text.strip() or self.counted:
            self.texts.append(text.strip())
            self.label_sets.append(labels)
        else:
            self.left_out[f"{unit} with no text"] += 1


def read_lines(path: Path, encoding: str) -> list[str]:
    r"""The lines of a file, without its byte order mark. Every line end becomes "\n"."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValueError(f"a file may have {MAX_BYTES:,} bytes: use a sample of its documents")
    advice = "save it as UTF-8 text, or give its --encoding (such as cp1252 or utf-16)"
    try:
        text = content.decode(encoding)
    except LookupError:
        raise ValueError(f"--encoding {encoding!r} is not a known text encoding") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        place = f"line {line}, at byte {error.start + 1:,} of the file,"
        raise ValueError(f"{place} is not {encoding}: {advice}") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"line {line} has a NUL character, so it is not {encoding} text: {advice}")
    return io.StringIO(text.removeprefix("\ufeff"), newline=None).readlines()


def label_set(names: list[str], separator: str | None) -> frozenset[str]:
    """The labels in these names.

    >>> sorted(label_set(["oil | gas", " tin", ""], "|"))
    ['gas', 'oil', 'tin']
    """
    parts = (part for name in names for part in (name.split(separator) if separator else [name]))
    return frozenset(filter(None, map(str.strip, parts)))
