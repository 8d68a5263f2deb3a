"""The documents in JSON or JSON Lines: objects, whose keys act as columns."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from .columns import choose_columns, is_header, the_choice
from .table import Cell, Options, Row, Table, check_width

MAX_DEPTH = 5  # of objects within objects, whose keys are joined with dots
FLATTEN = 'save the documents as one list of objects (in pandas, orient="records")'
_OPENING = re.compile(r"""^\[? *\{\s*("[^"]|'\w+':)|\A\[\s*(\{|\[|"[^\t]*\Z)""", re.MULTILINE)
_SPACE = re.compile(r"[\s\ufeff]*")
# Numbers keep their spelling, and NaN is a missing value.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)


def is_json(lines: list[str]) -> bool:
    """Whether an object opens in the first lines, or a list at the start."""
    return bool(_OPENING.search("".join(islice(filter(None, map(str.lstrip, lines)), 4))))


def read_json(lines: list[str], options: Options) -> Table:
    values = list(_values("".join(lines)))
    if len(values) == 1 and (items := _items(values[0][1], options)) is not None:
        values = [(f"item {i}", item) for i, item in enumerate(items, 1)]
    records = [(place, _record(place, value, options)) for place, value in values]
    if not records:
        raise ValueError("its list of documents is empty")
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    check_width(len(keys), "keys")
    rows = [Row(place, [record.get(key, "") for key in keys]) for place, record in records]
    columns = choose_columns(keys, rows, options)
    return Table(keys, rows, columns, [the_choice(keys, columns)] if len(keys) > 2 else [])


def _values(text: str) -> Iterator[tuple[str, Any]]:
    """The JSON values that follow one another in a text, each with the line where it starts."""
    line, start, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line, start = line + text.count("\n", start, space.end()), space.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            within = f", in the value that starts on line {line}" * (error.lineno != line)
            raise ValueError(
                f"line {error.lineno}, column {error.colno}: {error.msg}{within}, "
                "so it is not JSON or JSON Lines"
            ) from None
        except RecursionError:
            raise ValueError(f"line {line} is nested too deeply") from None
        yield f"line {line}", value


def _items(value: Any, options: Options) -> list[Any] | None:
    """The documents in a file's only value: a list of objects, at any depth, or an object of
    columns, as pandas writes by default. None if the value is one document itself."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else None

    def has_text(record: dict[str, Any]) -> bool:
        return is_header(list(record), options._replace(labelled=False))

    lists = {key: x for key, x in _flat(value) if isinstance(x, list) and x and type(x[0]) is dict}
    likely = [key for key in lists if has_text(lists[key][0])]
    if len(keys := likely or [key for key in lists if not has_text(value)]) > 1:
        raise ValueError(
            f"it has several lists, under {', '.join(map(repr, keys)):.200}: {FLATTEN}"
        )
    if keys:
        return lists[keys[0]]
    if not all(isinstance(x, list | dict) for x in value.values()):
        return None
    columns = [x if isinstance(x, dict) else dict(enumerate(x)) for x in value.values()]
    rows = next(iter(columns), {}).keys()
    is_frame = has_text(value) or all(str(row).isdecimal() for row in rows)
    if not is_frame or "columns" in value or any(column.keys() != rows for column in columns):
        raise ValueError(f"its object holds neither a list of objects nor equal columns: {FLATTEN}")
    return [{name: column[row] for name, column in zip(value, columns)} for row in rows]


def _record(place: str, value: Any, options: Options) -> dict[str, Cell]:
    if isinstance(value, str | None) and not options.labelled:
        return {options.text or "text": value or ""}
    if not isinstance(value, dict):
        raise ValueError(f'{place} is not an object, such as {{"text": "…", "label": "…"}}')
    return {key: _cell(x) for key, x in _flat(value)}


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """
    >>> dict(_flat({"about": {"tags": ["oil"]}, "label": None}))
    {'about.tags': ['oil'], 'label': None}
    """
    for key, value in record.items():
        if isinstance(value, dict) and prefix.count(".") < MAX_DEPTH:
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _cell(value: Any) -> Cell:
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in items):
        return None
    strings = tuple(str(x).lower() if isinstance(x, bool) else (x or "").strip() for x in items)
    return strings if items is value else strings[0]
