"""Checks on arguments. Each error names the argument and the cause."""

import math
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from numbers import Integral, Real
from typing import Any

from ..numerics.matrix import Matrix, plain
from .matrices import as_matrix


class FitWarning(UserWarning):
    """A fit gave less than was asked for: fewer features, or a solver that had not converged."""


def warn(message: str) -> None:
    """A `FitWarning` that points at the line which called into this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("textabs_ref."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, FitWarning, stacklevel=level)


def whole_number(name: str, value: Any, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def positive_number(name: str, value: Any, or_zero: bool = False) -> float:
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    if not (0 < number < math.inf or (or_zero and number == 0)):
        wanted = "a finite number above 0" + (", or 0" if or_zero else "")
        raise ValueError(f"{name} must be {wanted}, not {value!r}")
    return number


def one_of(name: str, value: Any, *choices: Any) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")


def is_instance_with(value: Any, method: str) -> bool:
    """Whether value is an object with this method: `LinearSVM()`, and not the class `LinearSVM`."""
    return hasattr(value, method) and not isinstance(value, type)


def in_order(name: str, items: Any, of: str) -> list[Any]:
    """A list of the items. A set has no order, a dict would give its keys, a string its letters."""
    items = plain(items)
    if isinstance(items, str | bytes | Set | Mapping) or not isinstance(items, Iterable):
        kind = "None" if items is None else f"one {type(items).__name__}"
        raise ValueError(f"{name} must be a sequence of {of}, not {kind}")
    return list(items)


def reusable(items: Any) -> Any:
    """The items, in a list if they come from an iterator, which can be read only once."""
    return list(items) if isinstance(items, Iterator) else items


def finite_numbers(name: str, values: Any) -> list[float]:
    values = in_order(name, values, "numbers")
    try:
        numbers = [float(x) for x in values]
    except TypeError, ValueError, OverflowError:
        raise ValueError(f"{name} must be a sequence of numbers") from None
    if not all(map(math.isfinite, numbers)):
        raise ValueError(f"{name} must hold finite numbers, but has a NaN or an infinite one")
    return numbers


def same_length(**arguments: Sized) -> None:
    if len({len(value) for value in arguments.values()}) > 1:
        lengths = " and ".join(f"{name} has {len(value)}" for name, value in arguments.items())
        raise ValueError(f"lengths differ: {lengths}")


def counts(X: Any) -> Matrix:
    """X as a matrix with no negative entry."""
    matrix = as_matrix(X)
    for i, row in enumerate(matrix):
        if (lowest := min(row.values, default=0)) < 0:
            raise ValueError(
                f"Negative values in data: X must hold counts, but row {i} has {lowest:g}"
            )
    return matrix


def available(name: str, asked: int, found: int, reason: str) -> int:
    """How many features can be had; the caller is warned if that is fewer than asked."""
    if found < asked:
        warn(f"{name}={asked}, but only {found} can be had: {reason}")
    return min(asked, found)
