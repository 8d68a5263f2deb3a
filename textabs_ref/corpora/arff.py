"""Reading WEKA's ARFF format, dense or sparse: a table of texts, or else of numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..base.matrices import LARGEST
from .columns import (
    LABEL_NAMES,
    TEXT_NAMES,
    choose_columns,
    chosen,
    column_error,
    plain_name,
    the_choice,
)
from .label_cells import NUMBER, QUOTED
from .table import Columns, Options, Row, Table, check_width

# As WEKA has it, a comma counts as a space. The last choice is a quote that is never closed.
TOKEN = re.compile(rf"""{QUOTED}|%.*|[{{}}]|[^\s,{{}}%'"]+|['"]""")
KINDS = {"{": "nominal", "string": "string", "date": "date"}
KINDS |= dict.fromkeys(["numeric", "real", "integer"], "numeric")

Values = dict[int, str]  # of a row, by attribute; "" is missing, and one that is absent is a zero


class Attribute(NamedTuple):
    name: str
    kind: str  # "numeric", "nominal", "string" or "date"
    values: list[str]  # of a nominal attribute

    @property
    def zero(self) -> str:
        """What a sparse row means by leaving it out."""
        return "0" if self.kind == "numeric" else "".join(self.values[:1])

    @property
    def is_number(self) -> bool:
        return self.kind == "numeric" or self.values == ["0", "1"]


def is_arff(lines: list[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if line and line[0] != "%"), "")
    return bool(re.match(r"@(relation|attribute)\s", first, re.IGNORECASE))


def read_arff(lines: list[str], options: Options) -> Table:
    tokenized = _tokenized(lines)
    relation, attributes = _header(tokenized)
    rows = {place: _values(place, tokens, len(attributes)) for place, tokens in tokenized}
    if not rows:
        raise ValueError("there are no rows below @data")
    if not options.text and not _has_texts(attributes, rows):
        return _table_of_numbers(attributes, rows, _labels(relation, attributes, options))
    check_width(len(attributes), "attributes beside its text")
    header = [attribute.name for attribute in attributes]
    cells = _cells(attributes, rows, list(range(len(attributes))))
    columns = choose_columns(header, cells, options)
    return Table(header, cells, columns, [the_choice(header, columns)] if len(header) > 2 else [])


def _has_texts(attributes: list[Attribute], rows: dict[str, Values]) -> bool:
    """Beside many numbers, a string is a name for the row, unless it is called or reads as text."""
    strings = [j for j, attribute in enumerate(attributes) if attribute.kind == "string"]
    prose = sum(any(re.search("[^!-~]", row.get(j, "")) for j in strings) for row in rows.values())
    others = [plain_name(attribute.name) for attribute in attributes if not attribute.is_number]
    has_few_numbers = len(attributes) - len(others) <= len(strings)
    return has_few_numbers or 2 * prose > len(rows) or not set(others).isdisjoint(TEXT_NAMES)


def _tokenized(lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    for n, line in enumerate(lines, 1):
        tokens = [token for token in TOKEN.findall(line) if token[0] != "%"]
        if "'" in tokens or '"' in tokens:
            raise ValueError(
                f"line {n} has an unclosed quote; in ARFF, one in a text is written \\'"
            )
        if tokens:
            yield f"line {n}", tokens


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return "" if token == "?" else token
    escapes = {"n": "\n", "r": "\r", "t": "\t"}
    return re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[1]), token[1:-1]).strip()


def _header(lines: Iterator[tuple[str, list[str]]]) -> tuple[str, list[Attribute]]:
    """The relation's name and the attributes, from the lines up to @data."""
    relation, attributes = "", list[Attribute]()
    for place, (keyword, *rest) in lines:
        keyword, kind = keyword.lower(), "".join(rest[1:2]).lower()
        if keyword == "@data" and attributes:
            return relation, attributes
        if keyword == "@relation":
            relation = " ".join(rest)
        elif keyword == "@attribute" and kind in KINDS and (kind != "{" or rest[-1] == "}"):
            values = rest[2:-1] if kind == "{" else []
            attributes.append(Attribute(_unquoted(rest[0]), KINDS[kind], [*map(_unquoted, values)]))
        else:
            raise ValueError(
                f"{place} should be @data or an @attribute that is numeric, string, date or "
                "{nominal}; a relational attribute is not read"
            )
    raise ValueError("it has an ARFF header, but no @data line")


def _values(place: str, tokens: list[str], width: int) -> Values:
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        raise ValueError(f"{place} has a weight, and weights are not read: remove them")
    if tokens[0] != "{":
        if len(tokens) != width:
            raise ValueError(
                f"{place} has {len(tokens):,} values for {width:,} attributes; in ARFF, a value "
                "that holds a space, a comma or a % must be in quotes"
            )
        return dict(enumerate(map(_unquoted, tokens)))
    indices, values = tokens[1:-1:2], tokens[2:-1:2]
    columns = {int(j) for j in indices if re.fullmatch("[0-9]{1,9}", j) and int(j) < width}
    if tokens[-1] != "}" or not len(columns) == len(indices) == len(values):
        raise ValueError(
            f"{place} is not a sparse row: {{index value, …}}, with indices below {width:,}, "
            "each at most once"
        )
    return dict(zip(map(int, indices), map(_unquoted, values)))


def _cells(attributes: list[Attribute], rows: dict[str, Values], columns: list[int]) -> list[Row]:
    return [
        Row(place, [values.get(j, attributes[j].zero) for j in columns])
        for place, values in rows.items()
    ]


def _labels(relation: str, attributes: list[Attribute], options: Options) -> list[int]:
    """Among numbers, the labels are the attributes that MEKA's -C or a name marks, or else the
    only nominal one. A word that is called "class" is numeric, and so is not taken."""
    header = [attribute.name for attribute in attributes]
    if options.label and (options.labelled or {*options.label.split(",")} <= {*header}):
        return chosen(header, "--label", options.label)
    if meka := re.search(r":.*-C (-?[0-9]{1,9})", relation):
        everything, n = list(range(len(header))), int(meka[1])
        return everything[:n] if n > 0 else everything[n:]
    nominal = [j for j, attribute in enumerate(attributes) if attribute.kind == "nominal"]
    if marked := [j for j in nominal if header[j].startswith("@@")]:
        return marked
    not_numbers = [j for j in nominal if not attributes[j].is_number]
    at_the_ends = [j for j in nominal if j in (0, len(header) - 1)]
    named = [j for j in {*not_numbers, *at_the_ends} if plain_name(header[j]) in LABEL_NAMES]
    for columns in named, not_numbers, nominal:
        if len(columns) == 1:
            return columns
    if options.labelled:
        raise column_error("choose the label's attribute, or each label's, with --label", header)
    return []


def _table_of_numbers(
    attributes: list[Attribute], rows: dict[str, Values], labels: list[int]
) -> Table:
    terms = {j: attribute for j, attribute in enumerate(attributes) if j not in labels}
    if others := [a.name for a in terms.values() if a.kind == "nominal" and not a.is_number]:
        raise ValueError(
            f"attribute {others[0]!r} is neither a number nor the label: remove it or, if it is "
            "the text, name it with --text"
        )
    names = {j: attribute.name for j, attribute in terms.items() if attribute.is_number}
    if twice := [name for name, n in Counter(names.values()).items() if n > 1]:
        raise ValueError(f"two attributes are named {twice[0]!r}")
    header = [attributes[j].name.removeprefix("@@") for j in labels]
    table = Table(header, _cells(attributes, rows, labels), Columns([], list(range(len(labels)))))
    table.left_out["attribute of strings or dates"] = len(terms) - len(names)
    table.counts = []
    for place, values in rows.items():
        counts = {names[j]: _number(place, names[j], x) for j, x in values.items() if j in names}
        table.counts.append({name: x for name, x in counts.items() if x})
    return table


def _number(place: str, name: str, value: str) -> float:
    if not re.fullmatch(NUMBER, value) or abs(float(value)) >= LARGEST:
        raise ValueError(
            f"{place} has {value or '?'!r:.40} for {name!r}, which must be a number below "
            f"{LARGEST:g}; a missing value must be filled in"
        )
    return float(value)
