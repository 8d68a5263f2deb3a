"""Which columns of a table hold the text, and which the label.

The user's choice comes first, then a usual name, and last what the columns hold. Anything less
plain is an error that lists the columns. They are counted from 0 here, and from 1 by the user.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from .label_cells import evident_separator, mark, names_in, plain_label, with_lists
from .table import Cell, Columns, Options, Row

# The first name of each list outranks the others, which rank alike.
TEXT_NAMES = (
    *("text", "texts", "abstract", "body", "content", "document"),
    *("message", "review", "sentence", "comment", "tweet", "description"),
)
LABEL_NAMES = ("label", "labels", "class", "category", "topic", "subject", "target", "sentiment")
FEW_ROWS = 10  # in fewer, labels need not recur
_CODE = re.compile(r"https?://\S*|(?=.*\d)[-.:/\w]*|[a-f]{8,}", re.ASCII)

Cells = dict[int, tuple[Cell, ...]]  # some columns, by position


def plain_name(name: str) -> str:
    """A name without its case and spaces."""
    return "".join(name.split()).casefold()


def is_header(cells: list[str], options: Options) -> bool:
    """Whether a row names a text column and, if one is needed, a label column."""
    names = {plain_name(cell) for cell in cells if cell and not cell.isdecimal()}
    texts = [*TEXT_NAMES, *options.known_texts, *(options.text or "").split(",")]
    labels = [*LABEL_NAMES, *(options.label or "").split(",")]
    has_label = len(names) > 1 and bool(names & set(map(plain_name, labels)))
    return bool(names & set(map(plain_name, texts))) and (has_label or not options.labelled)


def choose_columns(header: list[str], rows: list[Row], options: Options) -> Columns:
    texts, labels = _given_texts(header, options), []
    if options.label is not None:  # which new documents need not have
        if_there = _named(header, options.label, *options.label.split(","))
        labels = chosen(header, "--label", options.label) if options.labelled else if_there
    if both := set(texts) & set(labels):
        raise column_error(f"--text and --label both choose column {min(both) + 1}", header)
    columns = enumerate(zip(*(row.cells for row in rows)))
    free = {j: cells for j, cells in columns if j not in texts + labels}

    def holds_words(j: int) -> bool:
        """A "review" may be a number of stars, and a "document" the name of a file."""
        return j in free and (plain_name(header[j]) == "text" or not _are_ids(free[j]))

    texts = texts or _usually_named(header, TEXT_NAMES, holds_words)
    is_used = {j: any(free[j]) or plain_name(header[j]) in LABEL_NAMES[:2] for j in free}
    free = {j: free[j] for j in free if j not in texts and is_used[j]}
    if not options.labelled:
        if texts := texts or _plainly_longest(free, _named(header, *{*LABEL_NAMES} - {"subject"})):
            return Columns(texts, [])
        raise column_error("choose the text's column with --text, by name or number", header)
    if len(free) == 1 and (options.text or options.label):  # of two, one choice settles both
        texts, labels = texts or list(free), labels or list(free)
    labels = labels or _named_label(header, free, options)
    texts = texts or _plainly_longest(free, labels)
    labels = labels or _evident_label(header, {j: free[j] for j in free if j not in texts}, options)
    if not texts or not labels:
        raise column_error("choose the columns with --text and --label, by name or number", header)
    return Columns(texts, labels)


def _given_texts(header: list[str], options: Options) -> list[int]:
    """By the training file's names first, since without its label the numbers may have moved."""
    known = [_named(header, name) for name in options.known_texts]
    if known and all(len(columns) == 1 for columns in known):
        return [column for [column] in known]
    if len(header) == 1 and not options.labelled and (options.text or "").isdecimal():
        return [0]
    return [] if options.text is None else chosen(header, "--text", options.text)


def _named(header: list[str], *names: str) -> list[int]:
    wanted = set(map(plain_name, names))
    return [column for column, name in enumerate(header) if plain_name(name) in wanted]


def chosen(header: list[str], option: str, choices: str) -> list[int]:
    """The columns in a comma list, unless the comma is part of one column's name."""
    columns = []
    for choice in [choices] if _named(header, choices) else choices.split(","):
        is_number = choice.strip().isdecimal() and 1 <= int(choice) <= len(header)
        found = [int(choice) - 1] if is_number else _named(header, choice)
        if not found:
            raise column_error(f"{option} {choice!r} is not a column", header)
        if len(found) > 1:
            raise column_error(f"{option} {choice!r} names several columns: give a number", header)
        columns += found
    return list(dict.fromkeys(columns))


def _usually_named(
    header: list[str], names: tuple[str, ...], fits: Callable[[int], bool]
) -> list[int]:
    """The one column that has a usual name and fits; nothing if there is none, or a choice."""
    for rank in names[:1], names:
        if len(columns := list(filter(fits, _named(header, *rank)))) == 1:
            return columns
    return []


def _plainly_longest(free: Cells, taken: list[int]) -> list[int]:
    """The column that is over twice as long as any other, if there is one. Ids do not count."""
    lengths = {
        j: sum(len(name) for cell in cells for name in names_in(cell))
        for j, cells in free.items()
        if j not in taken and not _are_ids(cells)
    }
    longest = max(lengths.values(), default=0)
    long = [j for j, length in lengths.items() if 2 * length >= longest]
    return long if len(long) == 1 else []


def _are_ids(cells: Sequence[Cell]) -> bool:
    """Whether a column has only numbers, dates, addresses or codes, such as "a7f3" and "12.txt"."""
    names = (name for cell in cells for name in names_in(cell))
    return any(cells) and all(not any(map(str.isalpha, n)) or _CODE.fullmatch(n) for n in names)


def _named_label(header: list[str], free: Cells, options: Options) -> list[int]:
    """A usual name counts only if the column holds labels.

    A "subject" is as often a title, and titles recur in replies, so its values must be few too.
    """

    def holds_labels(j: int) -> bool:
        cells = free[j]
        if plain_name(header[j]) == "subject":
            return are_labels(cells, options) or (len(free) == 1 and len(cells) < FEW_ROWS)
        if len(free) == 1 or len(cells) < FEW_ROWS:
            return True
        return _recur(_sizes(cells, options.separator or evident_separator(cells)))

    return _usually_named(header, LABEL_NAMES, lambda j: j in free and holds_labels(j))


def _evident_label(header: list[str], free: Cells, options: Options) -> list[int]:
    marked = [j for j in free if all(cell == "" or mark(cell) is not None for cell in free[j])]
    if len(marked) > 1:
        names = ",".join(
            header[j] if re.fullmatch(r"[^\W\d][-\w.]*", header[j]) else str(j + 1) for j in marked
        )
        raise column_error(
            f"choose the label with --label; if each column of 0s and 1s is a label, "
            f"give --label {names}",
            header,
        )
    columns = [j for j in free if are_labels(free[j], options)]
    rivals = [j for j in _named(header, *LABEL_NAMES) if j in free and j not in columns]
    is_rivalled = any(_recur(_sizes(free[j], options.separator)) for j in rivals)
    return columns if len(columns) == 1 and not is_rivalled else []


def _sizes(cells: Sequence[Cell], separator: str | None) -> Counter[str]:
    """How many rows have each value."""
    return Counter(name for cell in with_lists(cells) for name in names_in(cell, separator))


def _recur(sizes: Counter[str]) -> bool:
    """Whether half of the values are shared with another row."""
    return 2 * sum(n for n in sizes.values() if n > 1) >= sizes.total()


def are_labels(cells: Sequence[Cell], options: Options) -> bool:
    """Whether most rows have a value, and those n are known labels, or recur and are few: 2√n."""
    sizes = _sizes(cells, options.separator)
    if not sizes or 2 * sum(cell != "" for cell in cells) < len(cells):
        return False
    if all(plain_label(name) in options.known_labels for name in sizes):
        return True
    return _recur(sizes) and len(set(map(plain_label, sizes))) ** 2 <= 4 * sizes.total()


def the_choice(header: list[str], columns: Columns) -> str:
    """
    >>> the_choice(["", "title", "what the paper is about, in a few words"], Columns([1, 2], [0]))
    "the text is column 2 'title', 3 'what the paper is about, in a …' and the label is column 1"
    """
    roles = {"text": columns.texts, "label": columns.labels}
    return " and ".join(f"the {r} is column {_listed(header, js)}" for r, js in roles.items() if js)


def _listed(header: list[str], columns: Sequence[int]) -> str:
    names = [name if len(name) <= 30 else name[:30] + "…" for name in header]
    shown = [f"{j + 1} {names[j]!r}" if names[j] else str(j + 1) for j in columns]
    return ", ".join(shown if len(shown) <= 50 else [*shown[:25], "…", *shown[-25:]])


def column_error(problem: str, header: list[str]) -> ValueError:
    return ValueError(f"{problem}; the columns are {_listed(header, range(len(header)))}")
