"""Which columns of a table hold the text, and which the label.

The user's choice comes first, then a usual name, and last what the columns hold. Anything less
plain is an error that lists the columns. They are counted from 0 here, and from 1 by the user.
"""

from collections import Counter

from .reading import Options

# The first name of each list outranks the others, which rank alike.
TEXT_NAMES = (
    *("text", "texts", "abstract", "body", "content", "document"),
    *("message", "review", "sentence", "comment", "tweet", "description"),
)
LABEL_NAMES = ("label", "labels", "class", "category", "topic", "subject", "target", "sentiment")


def names_both(cells: list[str], options: Options) -> bool:
    """Whether a row names a text column and a label column, and so is the header."""
    names = {plain_name(cell) for cell in cells if cell and not cell.isdecimal()}
    text_names = {*TEXT_NAMES, *map(plain_name, (options.text or "").split(","))}
    label_names = {*LABEL_NAMES, plain_name(options.label or "")}
    return len(names) > 1 and bool(names & text_names) and bool(names & label_names)


def choose_columns(
    header: list[str], rows: list[list[str]], options: Options
) -> tuple[list[int], int]:
    """The columns of the text and the column of the label."""
    texts = [] if options.text is None else _chosen_list(header, options.text)
    labels = [] if options.label is None else [_chosen(header, "--label", options.label)]
    if set(texts) & set(labels):
        raise _column_error(f"--text and --label both choose column {labels[0] + 1}", header)
    texts = texts or _usually_named(header, TEXT_NAMES, taken=labels)
    labels = labels or _usually_named(header, LABEL_NAMES, taken=texts)
    free = {
        j: cells for j, cells in enumerate(zip(*rows)) if j not in texts + labels and any(cells)
    }
    if len(free) == 1 and (options.text or options.label):
        texts, labels = texts or list(free), labels or list(free)
    texts = texts or _plainly_longest(free)
    labels = labels or [j for j in free if j not in texts and _is_like_labels(free[j])]
    if not texts or len(labels) != 1:
        raise _column_error("choose the columns with --text and --label, by name or number", header)
    return texts, labels[0]


def plain_name(name: str) -> str:
    """A name without its case and spaces."""
    return "".join(name.split()).casefold()


def _named(header: list[str], *names: str) -> list[int]:
    return [
        column for column, name in enumerate(header) if plain_name(name) in map(plain_name, names)
    ]


def _chosen_list(header: list[str], choices: str) -> list[int]:
    """The columns in a comma list, unless the comma is part of one column's name."""
    parts = [choices] if _named(header, choices) else choices.split(",")
    return [_chosen(header, "--text", part) for part in parts]


def _chosen(header: list[str], option: str, choice: str) -> int:
    if choice.strip().isdecimal() and 1 <= int(choice) <= len(header):
        return int(choice) - 1
    columns = _named(header, choice)
    if not columns:
        raise _column_error(f"{option} {choice!r} is not a column", header)
    if len(columns) > 1:
        raise _column_error(f"{option} {choice!r} names several columns: give a number", header)
    return columns[0]


def _usually_named(header: list[str], names: tuple[str, ...], taken: list[int]) -> list[int]:
    """The one free column with a usual name; nothing if there is none, or a choice."""
    for rank in names[:1], names:
        columns = [column for column in _named(header, *rank) if column not in taken]
        if len(columns) == 1:
            return columns
    return []


def _plainly_longest(columns: dict[int, tuple[str, ...]]) -> list[int]:
    """The column that is over twice as long as any other, if there is one."""
    lengths = {j: sum(map(len, cells)) for j, cells in columns.items()}
    longest = max(lengths.values(), default=0)
    long = [j for j, length in lengths.items() if 2 * length >= longest]
    return long if len(long) == 1 else []


def _is_like_labels(cells: tuple[str, ...]) -> bool:
    """Whether half of the n rows share their value with another, and values are few: 2√n."""
    sizes = Counter(filter(None, cells)).values()
    return 2 * sum(n for n in sizes if n > 1) >= len(cells) and len(sizes) ** 2 <= 4 * len(cells)


def the_choice(header: list[str], texts: list[int], label: int) -> str:
    """
    >>> the_choice(["", "title", "what the paper is about, in a few words"], [1, 2], 0)
    "the text is column 2 'title', 3 'what the paper is about, in a …' and the label is column 1"
    """
    text_names, label_name = _listed(header, texts), _listed(header, [label])
    return f"the text is column {text_names} and the label is column {label_name}"


def _listed(header: list[str], columns: list[int]) -> str:
    names = [name if len(name) <= 30 else name[:30] + "…" for name in header]
    return ", ".join(f"{j + 1} {names[j]!r}" if names[j] else str(j + 1) for j in columns)


def _column_error(problem: str, header: list[str]) -> ValueError:
    return ValueError(f"{problem}; the columns are {_listed(header, list(range(len(header))))}")
