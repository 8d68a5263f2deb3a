"""The shapes that `X` takes, checked and turned into a `Matrix`."""

import math
from collections.abc import Sequence
from typing import Any

from ..numerics.matrix import Matrix, plain
from ..numerics.row import Row

LARGEST = 1e154  # the square of a larger entry would overflow


def as_matrix(X: Any) -> Matrix:
    """A `Matrix` from a `Matrix`, nested lists, or a NumPy or SciPy matrix of finite numbers."""
    if isinstance(X, Matrix):
        return X
    if hasattr(X, "tocsr"):
        if len(X.shape) != 2:
            raise ValueError(f"X must be two-dimensional, but its shape is {X.shape}")
        csr = X.tocsr(copy=True)
        csr.sum_duplicates()
        columns, values, ends = csr.indices.tolist(), csr.data.tolist(), csr.indptr.tolist()
        spans = enumerate(map(slice, ends, ends[1:]))
        return Matrix((_checked_row(i, columns[s], values[s]) for i, s in spans), csr.shape[1])
    try:
        rows = [plain(row) for row in plain(X)]
        widths = [len(row) for row in rows]
    except TypeError:
        raise ValueError(
            "X must be two-dimensional: a sequence of rows. Reshape your data"
        ) from None
    for i, (row, width) in enumerate(zip(rows, widths)):
        if isinstance(row, str):
            raise ValueError("X holds texts where numbers are needed: apply BagOfWords first")
        if not isinstance(row, Sequence):
            raise ValueError(f"X: row {i} is a {type(row).__name__}, not a sequence of numbers")
        if width != widths[0]:
            raise ValueError(f"X is ragged: row 0 has {widths[0]} entries and row {i} has {width}")
    width = widths[0] if rows else X.shape[-1] if hasattr(X, "shape") else 0
    names = list(map(str, X.columns)) if hasattr(X, "columns") else None  # of a data frame
    return Matrix((_checked_row(i, range(width), r) for i, r in enumerate(rows)), width, names)


def _checked_row(i: int, columns: Sequence[int], values: Sequence[Any]) -> Row:
    for j, x in zip(columns, values):
        try:
            if math.fabs(x) < LARGEST:
                continue
            too_large = f"{float(x):g}, beyond the limit of {LARGEST:g}"
            fault = "NaN" if math.isnan(x) else "infinite" if math.isinf(x) else too_large
        except TypeError, OverflowError:
            fault = "missing or masked" if x is None else f"{x!r:.40}"
            fault += ". Complex data not supported" * isinstance(x, complex)
        raise ValueError(f"X must hold finite numbers, but row {i}, column {j} is {fault}")
    return Row(columns, list(map(float, values)))
