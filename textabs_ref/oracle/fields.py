"""The shapes of inputs and answers. One declaration serves checking, shrinking and `describe`."""

import math
from collections.abc import Mapping
from difflib import get_close_matches
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple

from ..base.matrices import LARGEST, as_matrix
from ..numerics.matrix import Matrix, plain
from ..numerics.row import Row
from .draws import Draws, Values

RAGGED = "*"  # an axis whose length is free to differ from one list to the next

_INFINITIES = {"inf": math.inf, "-inf": -math.inf}  # JSON has no number for them


class Field(NamedTuple):
    """Nested lists of one `kind`, a level for each of `axes`. Axes of one name are equally long.

    The kinds are "text", "number", "integer", "count" (from 0), "size" (from 1), "extended" (a
    number that may be infinite) and "matrix" (numbers on two axes, read into a sparse `Matrix`).
    """

    kind: str
    axes: tuple[str, ...]
    about: str
    optional: bool = False
    fixed: bool = False  # shrinking leaves its numbers alone


DOCUMENTS = Field("matrix", ("documents", "terms"), "a row for each document")
COUNTS = DOCUMENTS._replace(about="how often each document has each term")
LABELS = Field("count", ("documents",), "each document's class: 0, 1, ...")
COMPONENTS = Field("size", (), "how many components")
NEW = Field("matrix", ("new documents", "terms"), "a row for each new document")

_SPARSE = {
    "shape": Field("count", ("2",), "rows and columns"),
    "indptr": Field("count", (RAGGED,), "where each row starts, and where the last ends"),
    "indices": Field("count", ("entries",), "each entry's column"),
    "data": Field("number", ("entries",), "and its value"),
}


def demand(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


def read(fields: Mapping[str, Field], values: Any, lengths: dict[str, int]) -> Values:
    """The values as plain Python, or a ValueError. `lengths` learns the axes that it lacks.

    >>> read({"x": Field("count", ("n",), "")}, {"x": (1.0, 2)}, {})
    {'x': [1, 2]}
    """
    if not isinstance(values, Mapping):
        raise ValueError(f"expected a dict with {', '.join(fields)}, not {values!r:.80}")
    found = {}
    for name, field in fields.items():
        if values.get(name) is not None:
            found[name] = _nested(values[name], field.kind, field.axes, name, lengths)
            continue
        strays = {str(key).lower(): key for key in values if key not in fields}
        if near := get_close_matches(name.lower(), strays, 1, cutoff=0.8):
            raise ValueError(f"{name!r} is missing: is {strays[near[0]]!r} meant to be {name!r}?")
        if not field.optional:
            lack = "None" if name in values else f"missing; the keys are {list(values)!r:.80}"
            raise ValueError(f"{name!r} is {lack}")
    return found


def _nested(value: Any, kind: str, axes: tuple[str, ...], at: str, lengths: dict[str, int]) -> Any:
    if kind == "matrix":
        return _matrix(value, axes, at, lengths)
    value = plain(value)
    if not axes:
        return _scalar(value, kind, at)
    if not isinstance(value, list | tuple | range):
        raise ValueError(f"{at} must be a list, not {value!r:.80}")
    _fit(len(value), axes[0], at, lengths)
    if len(axes) == 1 and _are_plain(value, kind):
        return list(map(float, value) if kind == "number" else value)
    return [_nested(x, kind, axes[1:], f"{at}[{i}]", lengths) for i, x in enumerate(value)]


def _are_plain(values: Any, kind: str) -> bool:
    """Whether a whole list is in order, which is far quicker to tell than entry by entry."""
    types = {"number": (int, float), "count": (int,)}.get(kind, ())
    if not values or not set(map(type, values)).issubset(types):
        return False
    least = 0 if kind == "count" else -LARGEST
    return least <= min(values) and max(values) <= LARGEST and not math.isnan(sum(values))


def sparse_layout(table: list[list[float]]) -> Values:
    """Compressed rows. Each is shuffled, and about a quarter of its zeros are stored."""
    draws, ends = Draws("sparse", len(table)), [0]
    columns: list[int] = []
    for row in table:
        columns += draws.shuffled(j for j, x in enumerate(row) if x or not draws.integer(0, 3))
        ends.append(len(columns))
    data = [row[j] for row, (a, b) in zip(table, pairwise(ends)) for j in columns[a:b]]
    return {"shape": [len(table), len(table[0])], "indptr": ends, "indices": columns, "data": data}


def _from_sparse(value: Any) -> Matrix:
    (height, width), ends, columns, data = read(_SPARSE, value, {}).values()
    spans = len(ends) == height + 1 and ends == sorted(ends) and ends[-1] == len(data)
    fits = spans and ends[0] == 0 and max(columns, default=-1) < width
    demand(fits, "indptr and indices do not fit the shape and the data")
    rows = [dict(zip(columns[a:b], data[a:b])) for a, b in pairwise(ends)]
    demand(sum(map(len, rows)) == len(data), "a row has an index twice")
    return Matrix(map(Row.from_dict, rows), width)


def _matrix(value: Any, axes: tuple[str, ...], at: str, lengths: dict[str, int]) -> Matrix:
    try:
        matrix = _from_sparse(value) if type(value) is dict else as_matrix(value)
    except ValueError as error:
        text = str(error)
        raise ValueError(at + (text[1:] if text.startswith("X") else f": {text}")) from None
    if matrix.norm() > LARGEST:
        raise ValueError(f"{at} is too large: its norm is above {LARGEST:g}")
    _fit(len(matrix), axes[0], at, lengths)
    _fit(matrix.width, axes[1], f"{at}[0]", lengths)
    return matrix


def _fit(length: int, axis: str, at: str, lengths: dict[str, int]) -> None:
    """An axis that is named by a number has that length."""
    wanted = int(axis) if axis.isdigit() else lengths.setdefault(axis, length)
    if axis != RAGGED and length != wanted:
        meaning = "" if axis.isdigit() else f", the number of {axis}"
        raise ValueError(f"{at} has length {length}, not {wanted}{meaning}")


def _scalar(value: Any, kind: str, at: str) -> Any:
    if kind == "text":
        if isinstance(value, str):
            return value
        raise ValueError(f"{at} must be a string, not {value!r:.80}")
    if kind == "extended" and isinstance(value, str):
        value = _INFINITIES.get(value, value)
    if kind == "extended" and isinstance(value, float):
        return value
    is_number = isinstance(value, float | int | Real)  # the first two are quicker to test
    if not is_number or not -LARGEST <= value <= LARGEST:
        raise ValueError(f"{at} must be a finite number (up to {LARGEST:g}), not {value!r:.80}")
    if kind in ("number", "extended"):
        return float(value)
    least = {"integer": -LARGEST, "count": 0, "size": 1}[kind]
    if value != (whole := math.floor(value)) or whole < least:
        wanted = "a whole number" + ("" if kind == "integer" else f" from {least}")
        raise ValueError(f"{at} must be {wanted}, not {value!r}")
    return whole
