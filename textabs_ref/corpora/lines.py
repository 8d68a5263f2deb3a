"""Formats with a document on each line: fastText's, a label and then a text, or a text alone."""

import json
import re
from contextlib import suppress
from itertools import islice

from ..text.stop_words import STOP_WORDS
from .columns import FEW_ROWS, are_labels, is_header
from .delimited import PREVIEW_ROWS, records
from .label_cells import plain_label
from .table import Options, Row, Table, without_columns

FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)(?: ,(?= ))?")  # its own scripts add the comma
AFTER_THE_LABEL = "rest of the line"  # the name of the text, where a label comes first


def _numbered(lines: list[str]) -> list[tuple[str, str]]:
    return [(f"line {n}", line) for n, line in enumerate(lines, 1) if line.strip()]


def is_fasttext(lines: list[str]) -> bool:
    """Whether most of the first lines have such a label, and not as one field of a table."""
    preview = list(islice(filter(str.strip, lines), PREVIEW_ROWS))
    labelled = [line for line in preview if re.search(r"(?<!\S)__label__[^\s,;]+(?!\S)", line)]
    return 2 * len(labelled) > len(preview)


def read_fasttext(lines: list[str], options: Options) -> Table:
    rows = [
        Row(place, [FASTTEXT_LABEL.sub("", line), tuple(FASTTEXT_LABEL.findall(line)) or ""])
        for place, line in _numbered(lines)
    ]
    return without_columns("a fastText file", rows, options)


def is_label_first(lines: list[str], options: Options) -> bool:
    """Whether the lines' first words are labels, and not just ways to start a sentence.

    A new document may well start with a label's name, so there the training file must be alike.
    """
    if not options.labelled and options.known_texts != (AFTER_THE_LABEL,):
        return False
    words = [line.split(maxsplit=1) for line in lines if line.strip()]
    if 2 * sum(len(parts) > 1 for parts in words) <= len(words):
        return False
    firsts = [plain_label(parts[0]) for parts in words]
    if options.known_labels:
        return 10 * sum(word in options.known_labels for word in firsts) >= 9 * len(firsts)
    distinct = set(firsts)
    is_prose = len(distinct) < 2 or 2 * len(distinct & STOP_WORDS) > len(distinct)
    if is_prose or not are_labels(firsts, options):
        return False
    lasts = {line.rsplit(maxsplit=1)[-1] for line in lines[1:] if line.strip()}
    return not (1 < len(lasts) < len(distinct) and all(map(str.isalnum, lasts)))  # likelier labels


def read_label_first(lines: list[str], options: Options) -> Table:
    words = ((place, line.split(maxsplit=1)) for place, line in _numbered(lines))
    rows = [Row(place, ["".join(rest), label]) for place, (label, *rest) in words]
    has_header = is_header(lines[0].split(), options) and len(lines[0].split()) == 2
    table = without_columns("a file with a label before each text", rows[has_header:], options)
    table.header[0], table.are_sets = AFTER_THE_LABEL, False
    table.remarks.append("the first word of each line is taken as its label")
    return table


def read_texts(lines: list[str], options: Options) -> Table:
    """A text on each line up to the last that is not blank, or one column of quoted texts."""
    lines = lines[: max(n for n, line in enumerate(lines, 1) if line.strip())]
    name = lines[0].strip()
    has_header = name == "0" or is_header([name.strip('"')], options)  # pandas's name is 0
    texts = _unquoted(lines, has_header)
    if len(texts) > FEW_ROWS and name[:1].isalpha():  # a short name above many longer texts
        longer = (len(text.split()) > 3 for _, text in texts[1:] if text)
        has_header |= len(name.split()) <= 3 and all(longer)
    rows = [Row(f"line {n}", [text, ""]) for n, text in texts or enumerate(lines, 1)]
    table = without_columns("a file of texts", rows[has_header:], options)
    table.remarks.append("line 1 is taken as the header" if has_header else "each line is a text")
    return table


def _unquoted(lines: list[str], has_header: bool) -> list[tuple[int, str]]:
    """The texts and their lines, if they are quoted as in JSON or as in one column of CSV.

    Without a header, a lone pair of quotes that would join lines is more likely stray.
    """
    with suppress(ValueError):
        if all(line.startswith('"') for line in lines):
            return [(n, json.loads(line)) for n, line in enumerate(lines, 1)]
    with suppress(ValueError):
        column = records(lines, 1, ",")
        quoted = sum(lines[n - 1].startswith('"') for n, _ in column)
        needed = 1 if has_header or len(column) == len(lines) else 2
        if quoted >= needed and all(len(cells) < 2 for _, cells in column):
            return [(n, "".join(cells)) for n, cells in column]
    return []
