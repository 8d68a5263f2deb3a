"""Products of one matrix with several vectors, which are quick if the matrix holds counts.

A column of counts has few different values. So X v needs few different terms x · vⱼ, and with those
in a table, a row's product is a plain sum. Python adds complex numbers as fast as real ones, so one
sum serves two vectors: X (a + ib) = X a + i X b.
"""

from collections.abc import Callable, Sequence
from itertools import batched, chain
from typing import Any, NamedTuple

from .matrix import Matrix
from .row import compact, gatherer
from .vectors import Vector


class Terms(NamedTuple):
    entries: list[tuple[int, float]]  # each different (column, value)
    of_rows: list[Callable[[Any], Any]]  # picks a row's own from a table in that order


def repeated_terms(X: Matrix) -> Terms | None:
    """X's different entries, unless they are too many for a table to pay."""
    values = set[float]()
    for row in X:
        values.update(row.values)
        if len(values) > 256:
            return None
    entries = sorted(set(chain.from_iterable(row.items() for row in X)))
    if 3 * len(entries) > X.filled:
        return None
    place = {entry: i for i, entry in enumerate(entries)}
    rows = (compact([place[entry] for entry in row.items()]) for row in X)
    return Terms(entries, list(map(gatherer, rows)))


def products(X: Matrix, vectors: Sequence[Vector]) -> list[list[float]]:
    """X v for each v.

    >>> from textabs_ref import as_matrix
    >>> products(as_matrix([[1, 2], [1, 2], [1, 2], [0, 2]]), [[1, 0], [0, 1]])
    [[1.0, 1.0, 1.0, 0.0], [2.0, 2.0, 2.0, 2.0]]
    """
    if len(vectors) < 2 or not (terms := X.derived(repeated_terms)):
        return [X.dot(v) for v in vectors]
    found = []
    for two in batched(vectors, 2, strict=False):
        both = list(map(complex, *two))
        table = [x * both[j] for j, x in terms.entries]
        sums = [sum(own(table), 0j) for own in terms.of_rows]
        found += [[z.real for z in sums], [z.imag for z in sums]]
    return found[: len(vectors)]
