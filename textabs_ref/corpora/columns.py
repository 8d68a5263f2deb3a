"""Which columns of a table hold the text, and which the label.

The user's choice comes first, then a usual name, and last, in a table of two columns, what they
hold. Anything less plain is an error that lists the columns. Columns are counted from 0 here,
and from 1 by the user.
"""

from .delimited import Table

# The first name of each list outranks the others, which rank alike.
TEXT_NAMES = (
    *("text", "texts", "abstract", "body", "content", "document"),
    *("message", "review", "sentence", "comment", "tweet", "description"),
)
LABEL_NAMES = ("label", "labels", "class", "category", "topic", "subject", "target", "sentiment")


def names_both(cells: list[str], text: str | None, label: str | None) -> bool:
    """Whether a row names a text column and a label column, and so is the header."""
    names = {plain_name(cell) for cell in cells if cell and not cell.isdecimal()}
    text_names = {*TEXT_NAMES, *map(plain_name, (text or "").split(","))}
    label_names = {*LABEL_NAMES, plain_name(label or "")}
    return len(names) > 1 and bool(names & text_names) and bool(names & label_names)


def choose_columns(table: Table, text: str | None, label: str | None) -> tuple[list[int], int]:
    """The columns of the text and the column of the label, given the user's options."""
    header = table.header
    texts = [] if text is None else _chosen_list(header, text)
    labels = [] if label is None else [_chosen(header, "--label", label)]
    if set(texts) & set(labels):
        raise _column_error(f"--text and --label both choose column {labels[0] + 1}", header)
    texts = texts or _usually_named(header, TEXT_NAMES, taken=labels)
    labels = labels or _usually_named(header, LABEL_NAMES, taken=texts)
    if texts and labels:
        return texts, labels[0]
    if len(header) == 2:
        for text_column, label_column in (0, 1), (1, 0):
            agrees = label_column not in texts and text_column not in labels
            if agrees and (text or label or _is_plainly(table, text_column, label_column)):
                return [text_column], label_column
    raise _column_error("choose the columns with --text and --label, by name or number", header)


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


def _is_plainly(table: Table, text_column: int, label_column: int) -> bool:
    """Whether some label repeats, and the texts are at least twice as long as the labels."""
    texts = [row[text_column] for row in table.rows]
    labels = [row[label_column] for row in table.rows]
    return len(set(labels)) < len(labels) and sum(map(len, texts)) >= 2 * sum(map(len, labels))


def describe(header: list[str], columns: list[int]) -> str:
    """Columns as the user would choose them.

    >>> describe(["id", "title", "what the paper is about, in a few words"], [1, 2])
    "2 'title', 3 'what the paper is about, in a …'"
    """
    names = [name if len(name) <= 30 else name[:30] + "…" for name in header]
    return ", ".join(f"{column + 1} {names[column]!r}" for column in columns)


def _column_error(problem: str, header: list[str]) -> ValueError:
    return ValueError(f"{problem}; the columns are {describe(header, list(range(len(header))))}")
