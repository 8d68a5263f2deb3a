"""A list with the few habits of an array that scikit-learn's scorers rely on."""

from numbers import Real
from typing import Any


class Listing(list[Any]):
    """What `classes_` and `predict_proba` are. To everyone else it is a plain list.

    >>> Listing(["a", "b"]) == "b", Listing([[0.1, 0.9], [0.6, 0.4]])[:, 1]
    ([False, True], [0.9, 0.4])
    """

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self), len(self[0])) if self and isinstance(self[0], list) else (len(self),)

    def tolist(self) -> list[Any]:
        return list(self)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple):
            rows, column = key
            return [row[column] for row in self[rows]]
        return super().__getitem__(key)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, str | Real):
            return [item == other for item in self]
        return super().__eq__(other)
