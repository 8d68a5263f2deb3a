"""The documents in a JSON Lines file: an object on each line, whose keys act as columns."""

import json
import re
from itertools import islice
from typing import Any

from .columns import choose_columns, the_choice
from .reading import Options, Reading, label_set

MAX_KEYS = 1000
_OPENING = re.compile(r'^\[? *\{\s*"[^"]', re.MULTILINE)


def is_json(lines: list[str]) -> bool:
    """Whether an object opens in the first lines. Other JSON than JSON Lines is then told so."""
    return bool(_OPENING.search("".join(islice(filter(None, map(str.lstrip, lines)), 3))))


def read_json_lines(lines: list[str], options: Options) -> Reading:
    records = {n: _record(n, line) for n, line in enumerate(lines, 1) if line.strip()}
    keys = list(dict.fromkeys(key for record in records.values() for key in record))
    if len(keys) > MAX_KEYS:
        raise ValueError(f"it has {len(keys):,} keys, and may have {MAX_KEYS:,}: remove the unused")
    rows = [[_cell(record.get(key)) for key in keys] for record in records.values()]
    texts, label = choose_columns(keys, rows, options)

    reading = Reading(remarks=[the_choice(keys, texts, label)] if len(keys) > 2 else [])
    for n, record in records.items():
        text = "\n".join(part for column in texts for part in _strings(n, record, keys[column]))
        labels = label_set(_strings(n, record, keys[label]), options.separator)
        is_list = isinstance(record.get(keys[label]), list)
        reading.add(f"line {n}", text, labels if labels or is_list else None)
    return reading


def _record(n: int, line: str) -> dict[str, Any]:
    """A line's object. Numbers keep their spelling, and NaN is a missing value."""
    advice = "JSON Lines has one whole object on each line"
    try:
        record = json.loads(line, parse_int=str, parse_float=str, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {n}, column {error.pos + 1}: {error.msg}; {advice}") from None
    except RecursionError:
        raise ValueError(f"line {n} is nested too deeply") from None
    if not isinstance(record, dict):
        raise ValueError(f"line {n} is not an object; {advice}")
    return record


def _cell(value: Any) -> str:
    """A value as `choose_columns` judges it: by its length, and by whether it recurs."""
    return "" if value is None or isinstance(value, dict) else str(value)


def _strings(n: int, record: dict[str, Any], key: str) -> list[str]:
    """The value of a key, or the items of its list."""
    value = record.get(key)
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        raise ValueError(
            f"line {n}: {key!r} holds nested data, and must hold a string, a number or a list of "
            "them; --text and --label choose other keys"
        )
    return [str(x).lower() if isinstance(x, bool) else x for x in items if x is not None]
