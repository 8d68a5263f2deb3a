"""Checks on arguments. Each error names the argument and the cause."""

import math
import warnings
from collections.abc import Sized
from numbers import Integral, Real
from typing import Any

from ..numerics.matrix import Matrix, as_matrix


class FitWarning(UserWarning):
    """A fit gave less than was asked for: fewer features, or a solver that had not converged."""


def warn(message: str) -> None:
    warnings.warn(message, FitWarning, stacklevel=3)


def whole_number(name: str, value: Any, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def positive_number(name: str, value: Any, or_zero: bool = False) -> float:
    number = float(value) if isinstance(value, Real) else math.nan
    if not (0 < number < math.inf or (or_zero and number == 0)):
        wanted = "a finite number above 0" + (", or 0" if or_zero else "")
        raise ValueError(f"{name} must be {wanted}, not {value!r}")
    return number


def one_of(name: str, value: Any, *choices: Any) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")


def same_length(**arguments: Sized) -> None:
    if len({len(value) for value in arguments.values()}) > 1:
        lengths = " and ".join(f"{name} has {len(value)}" for name, value in arguments.items())
        raise ValueError(f"lengths differ: {lengths}")


def counts(X: Any) -> Matrix:
    """X as a matrix with no negative entry."""
    matrix = as_matrix(X)
    for i, row in enumerate(matrix):
        if (lowest := min(row.values, default=0)) < 0:
            raise ValueError(f"X must hold counts, but row {i} has a negative one: {lowest:g}")
    return matrix


def available(name: str, asked: int, found: int, reason: str) -> int:
    """How many features can be had; the caller is warned if that is fewer than asked."""
    if found < asked:
        warn(f"{name}={asked}, but only {found} can be had: {reason}")
    return min(asked, found)
