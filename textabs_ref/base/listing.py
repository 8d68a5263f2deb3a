"""A list with the few habits of an array that scikit-learn's scorers rely on."""

import sys
from numbers import Real
from typing import Any

from ..numerics.matrix import picked, plain


class Listing(list[Any]):
    """What classifiers return, and what `classes_` and `coef_` are. To all else it is a list.

    >>> Listing(["a", "b"]) == "b", Listing([[0.1, 0.9], [0.6, 0.4]])[:, 1]
    ([False, True], [0.9, 0.4])
    """

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self), len(self[0])) if self and isinstance(self[0], list) else (len(self),)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def tolist(self) -> list[Any]:
        return list(self)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple):
            rows, column = key
            if column is ... or isinstance(rows, int):
                return self[rows] if column is ... else self[rows][column]
            return Listing(row[column] for row in self[rows])
        if isinstance(key := plain(key), list):
            return Listing(self[i] for i in picked(key, len(self)))
        return super().__getitem__(key)

    def __getattr__(self, name: str) -> Any:
        """Whatever else an array has, such as `reshape`, where the caller has loaded NumPy."""
        numpy = sys.modules.get("numpy")
        if name.startswith("_") or not (numpy and hasattr(numpy.ndarray, name)):
            raise AttributeError(f"'list' object has no attribute {name!r}")
        return getattr(numpy.array(self), name)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, str | Real):
            return [item == other for item in self]
        return super().__eq__(other)
