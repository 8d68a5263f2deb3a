"""A few wide rows, written in a basis of the space that they span."""

import math

from .matrix import Matrix
from .row import Row
from .vectors import dot, unit

FLAT = 1e-12  # a row with less of its square outside the earlier ones adds no axis


def in_own_span(X: Matrix) -> Matrix:
    """N rows of N entries with the lengths of X's rows, and their cosines to about 10⁻⁶.

    This is Cholesky's factor of X Xᵀ. Each row's last entry is what the earlier rows leave of it.

    >>> from textabs_ref import as_matrix
    >>> in_own_span(as_matrix([[0, 2, 0], [3, 4, 0]])).tolist()[0]
    [2.0, 0.0]
    """
    units, factor = [Row(row.columns, unit(row.values)) for row in X], list[list[float]]()
    for row in units:
        dense, own = row.tolist(X.width), list[float]()
        for earlier, (*along, last) in zip(units, factor):
            own.append(last and (earlier.dot(dense) - dot(own, along)) / last)
        rest = 1 - dot(own, own)
        factor.append([*own, math.sqrt(rest) if rest > FLAT else 0.0])
    rows = ([row.length * x for x in own] for row, own in zip(X, factor))
    return Matrix(map(Row.from_dense, rows), len(X))
