"""What the cells of a label column mean: a name, a list of names, or a mark for each label."""

import ast
import json
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from ..base.labels import is_indicator_table
from .table import Cell, Row

Labels = frozenset[str] | None  # None is a missing label, and not an empty set

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
MARKS = {"1": 1, "true": 1, "yes": 1, "x": 1, "0": 0, "false": 0, "no": 0}
SEPARATORS = "|;,"

# As Python, NumPy, PyTorch, JSON, PostgreSQL and R write a list.
_LIST = re.compile(
    r"\[(.*)\]|\{(.*)\}|c?\((.*)\)|(?:array|tensor|frozenset)\([\[{](.*)[\]}](?:,\s*dtype=[^,]*)?\)"
    r"|(?:frozenset|set|list|character|integer|numeric)\(()0?\)",
    re.DOTALL,
)
_BARE_MARKS = re.compile(r"[01]([ ;|]+[01])+|[01](, ?[01]){2,}|")  # "1,0" may be a decimal
_NUMPY_SCALAR = re.compile(rf"np\.\w+\(({QUOTED}|[^()]*)\)")


@lru_cache(maxsize=4096)
def plain_label(name: str) -> str:
    """What the spellings of one label have in common.

    >>> [plain_label(name) for name in ("Not  Spam.", "+1.0", "1.50", "007", "1 2")]
    ['notspam', '1', '1.50', '007', '1_2']
    """
    folded = re.sub(r"(?<=\d)\s+(?=\d)", "_", unicodedata.normalize("NFKC", name).casefold())
    plain = "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")
    whole = re.fullmatch(r"\+?(-?[0-9]+)(\.0*)?", plain)
    return whole[1] if whole else plain.rstrip(".") or plain


def mark(cell: Cell) -> int | None:
    """1 or 0, if that is what a cell says."""
    return MARKS.get(plain_label(cell)) if isinstance(cell, str) else None


def as_list(cell: Cell) -> Cell:
    """The items of a list that was written as text. Any other cell comes back as it is.

    >>> as_list("['oil' 'tin']"), as_list("{oil,crude oil}"), as_list("[1. 0.]"), as_list("oil")
    (('oil', 'tin'), ('oil', 'crude oil'), ('1.', '0.'), 'oil')
    """
    if not isinstance(cell, str) or not (match := _LIST.fullmatch(cell)):
        return cell
    inside = _NUMPY_SCALAR.sub(r"\1", match[match.lastindex or 0])
    bare = re.sub(QUOTED, "", inside)
    if re.search(r"[\[{]|\.\.\.", bare) or (bare != inside and re.search("[:(]", bare)):
        return None  # lists of lists, dictionaries, or NumPy's dots in place of items
    items = [item.strip() for item in re.findall(rf"[ub]?(?:{QUOTED})|[^,\s][^,]*", inside)]
    if len(items) == 1 and all(map(is_number, items[0].split())):
        items = items[0].split()
    return tuple(map(_unquoted, items))


def is_number(item: str) -> bool:
    return mark(item) is not None or bool(re.fullmatch(NUMBER, item))


def _unquoted(item: str) -> str:
    if re.fullmatch(f"[ub]?({QUOTED})", item):
        for parse in json.loads, ast.literal_eval:
            with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
                return str(parse(item.lstrip("ub")))
    return item


def with_lists(cells: Sequence[Cell]) -> list[Cell]:
    """A column with its lists read. Among plain names, such as "spam", "[deleted]" is a name."""
    read = {cell: as_list(cell) for cell in set(cells)}
    if all(isinstance(cell, str) and _BARE_MARKS.fullmatch(cell) for cell in read):
        read = {cell: tuple(re.findall("[01]", str(cell))) or cell for cell in read}
    elif any(isinstance(x, str) and x and not is_number(x) for x in read.values()):
        for cell in read:
            if isinstance(cell, str) and not re.search(r"""['"]|^c\(|\(0?\)$|^\[\]$""", cell):
                read[cell] = cell
    return [read[cell] for cell in cells]


def names_in(cell: Cell, separator: str | None = None) -> list[str]:
    """
    >>> names_in(("oil | gas", " tin", ""), "|")
    ['oil', 'gas', 'tin']
    """
    names = [cell] if isinstance(cell, str) else cell or ()
    parts = (part for name in names for part in (name.split(separator) if separator else [name]))
    return list(filter(None, map(str.strip, parts)))


def marked_labels(names: list[str], rows: list[Row]) -> list[Labels]:
    """The labels in a column for each. A blank is 0, unless the table spells its zeros out."""
    for place, cells in rows:
        for name, cell in zip(names, cells):
            if cell != "" and mark(cell) is None:
                raise ValueError(
                    f"{place} has {cell!r:.40} under {name!r}; with a column for each label, a "
                    "cell is 1 or 0, true or false, or yes or no"
                )
    has_zeros = any(mark(cell) == 0 for row in rows for cell in row.cells)
    return [
        None
        if has_zeros and "" in cells
        else frozenset(name for name, cell in zip(names, cells) if mark(cell))
        for _, cells in rows
    ]


def named_labels(rows: list[Row], separator: str | None) -> tuple[list[Labels], list[str]]:
    """The labels in one column, and remarks on how they were read."""
    cells, remarks = with_lists([row.cells[0] for row in rows]), []
    for row, cell in zip(rows, cells):
        if cell is None:
            raise ValueError(
                f"{row.place}: the label holds nested or shortened data, and must be a name, a "
                "number or a whole list of them; --label chooses another column"
            )
    lists = {row.place: cell for row, cell in zip(rows, cells) if isinstance(cell, tuple)}
    if len(lists) == sum(cell != "" for cell in cells) and _are_marks(lists):
        remarks.append("each list of 0s and 1s marks labels by their position, from 0")
        cells = [c and tuple(str(j) for j, x in enumerate(c) if mark(x)) for c in cells]
    if separator is None and (separator := evident_separator(cells)):
        remarks.append(f"{separator!r} divides labels (--label-separator none keeps them whole)")
    sets = {cell: frozenset(names_in(cell, separator)) for cell in set(cells)}
    return [
        sets[cell] if sets[cell] or isinstance(cell, tuple) else None for cell in cells
    ], remarks


def _are_marks(lists: dict[str, tuple[str, ...]]) -> bool:
    """Whether lists are rows of an indicator table. Other rows of a table are refused."""
    distinct = set(lists.values())
    if not lists or not all(is_number(item) for items in distinct for item in items):
        return False
    rows = {items: [float(x) if mark(x) is None else mark(x) for x in items] for items in distinct}
    if is_indicator_table(list(rows.values())):
        return True
    is_table = len(set(map(len, rows))) == 1
    for place, items in lists.items():
        ids = {x for x in rows[items] if x is not None and x >= 0 and x % 1 == 0}
        if len(items) > max(len(ids), 1) and (is_table or {*rows[items]} <= {0, 1}):
            raise ValueError(
                f"{place} has the labels [{', '.join(items):.40}], which look like a value for "
                "each class: such lists must be equally long, and hold only 0 and 1"
            )
    return False


def evident_separator(cells: Iterable[Cell]) -> str | None:
    """The character, if any, that joins labels which also occur alone or in other company.

    >>> evident_separator(["oil", "oil|tin", "tin"]), evident_separator(["oil", "oil, light"])
    ('|', None)
    """
    names = {cell for cell in cells if isinstance(cell, str)}
    if all(re.fullmatch("-?[0-9]+(,[05])?|", name) for name in names):
        return None  # such as 4,5 stars
    for separator in SEPARATORS:
        parts = [frozenset(map(plain_label, names_in(name, separator))) for name in names]
        joined, alone = {p for p in parts if len(p) > 1}, {p for p in parts if len(p) == 1}
        uses = Counter(part for group in joined | alone for part in group)
        made_of_others = [group for group in joined if all(uses[part] > 1 for part in group)]
        has_one_alone = any(frozenset([part]) in alone for g in made_of_others for part in g)
        if has_one_alone and 2 * len(made_of_others) > len(joined):
            return separator
    return None


def spellings(label_sets: Iterable[frozenset[str]]) -> list[list[str]]:
    """The spellings of each label, the commonest first; of equals, the shortest."""
    uses = Counter(name for labels in label_sets for name in labels)
    groups: dict[str, list[str]] = {}
    for name in sorted(uses, key=lambda name: (-uses[name], len(name), name)):
        groups.setdefault(plain_label(name), []).append(name)
    return list(groups.values())
