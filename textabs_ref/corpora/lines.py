"""Formats with a document on each line: fastText's, a label and then a text, or a text alone."""

import re
from contextlib import suppress
from itertools import islice

from ..text.stop_words import STOP_WORDS
from .columns import are_labels, is_header
from .delimited import PREVIEW_ROWS, split
from .label_cells import plain_label
from .table import Options, Row, Table, without_columns

FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)")


def _numbered(lines: list[str]) -> list[tuple[str, str]]:
    return [(f"line {n}", line) for n, line in enumerate(lines, 1) if line.strip()]


def is_fasttext(lines: list[str]) -> bool:
    """Whether most of the first lines have such a label, and not as one field of a table."""
    preview = list(islice(filter(str.strip, lines), PREVIEW_ROWS))
    return 2 * sum(
        bool(re.search(r"(?<!\S)__label__[^\s,;]+\s", f"{line} ")) for line in preview
    ) > len(preview)


def read_fasttext(lines: list[str], options: Options) -> Table:
    rows = [
        Row(place, [FASTTEXT_LABEL.sub("", line), tuple(FASTTEXT_LABEL.findall(line)) or ""])
        for place, line in _numbered(lines)
    ]
    table = without_columns("a fastText file", rows, options)
    table.are_sets = True
    return table


def is_label_first(lines: list[str], options: Options) -> bool:
    """Whether the lines' first words are labels, and not just ways to start a sentence."""
    words = [line.split(maxsplit=1) for line in lines if line.strip()]
    if 2 * sum(len(parts) > 1 for parts in words) <= len(words):
        return False
    firsts = [plain_label(parts[0]) for parts in words]
    if options.known_labels:
        known = sum(word in options.known_labels for word in firsts)
        return 10 * known >= 9 * len(firsts)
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
    table.remarks.append("the first word of each line is taken as its label")
    return table


def read_texts(lines: list[str], options: Options) -> Table:
    """A text on each line, up to the last that is not blank. Under a header, quotes are CSV's."""
    end = max((n for n, line in enumerate(lines, 1) if line.strip()), default=0)
    texts = list(enumerate(lines[:end], 1))
    has_header = bool(texts) and is_header([lines[0].strip().strip('"')], options)
    if has_header:
        with suppress(ValueError):  # if they do not pair up, or a comma stands outside them
            texts = [(n, "".join(cells)) for n, cells in split(lines[:end], 1, ",")]
    rows = [Row(f"line {n}", [text, ""]) for n, text in texts[has_header:]]
    table = without_columns("a file of texts", rows, options)
    table.remarks.append("line 1 is taken as the header" if has_header else "each line is a text")
    return table
