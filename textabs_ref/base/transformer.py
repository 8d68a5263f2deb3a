"""What the estimators that make features share, and how they name those features."""

import copy
import heapq
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from ..numerics.display import Grid, Shown
from ..numerics.matrix import Matrix
from ..numerics.vectors import Vector
from .checks import reusable, whole_number
from .estimator import Estimator

LEADING_WORDS = 15
WORDS_IN_A_NAME = 5


class Transformer(Estimator):
    """An estimator that turns documents into features. The names of the columns go with them."""

    @abstractmethod
    def _features(self, X: Matrix) -> Matrix:
        """The features of the documents X, which are as wide as those in training."""

    def transform(self, X: Any) -> Matrix:
        """The features of the documents X, one row for each."""
        return self._features(self._new_matrix(X)).named(self.names_out_)

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        X = reusable(X)
        return self.fit(X, y).transform(X)

    def get_feature_names_out(self, input_features: Any = None) -> list[str]:
        """A name for each feature. Unless a subclass says otherwise, columns keep theirs."""
        return self._input_names(input_features)

    def _finish(self) -> None:
        self.names_out_ = self.get_feature_names_out()


class Reducer(Transformer, Shown):
    """A transformer whose every feature is made of words. Once fitted, it prints them."""

    part: ClassVar[str] = ""  # what a feature is called, if it is more than one word

    @abstractmethod
    def _leading(self, names: Sequence[str]) -> list[list[str]]:
        """`leading_words`, given the name of each input column."""

    def leading_words(self, input_features: Any = None) -> list[list[str]]:
        """For each feature, up to 15 of the words that make it, the most important first."""
        return self._leading(self._input_names(input_features))

    def get_feature_names_out(self, input_features: Any = None) -> list[str]:
        """Each feature's word or, where several make it, its number and the leading ones."""
        lists = enumerate(self.leading_words(input_features), 1)
        heading = f"{self.part} {{}}: " if self.part else ""
        return [heading.format(j) + " ".join(words[:WORDS_IN_A_NAME]) for j, words in lists]

    def _grid(self) -> Grid | None:
        if not self.__sklearn_is_fitted__():
            return None
        rows = [(j, " ".join(words[:10])) for j, words in enumerate(self.leading_words(), 1)]
        return Grid(repr(self), [self.part or "feature", "leading words"], rows)

    def _shrunk(self, parameter: str, size: int, *lists: str) -> Self:
        """A copy with `parameter` set to a smaller size, and these fitted lists cut to it."""
        if whole_number("size", size) > getattr(self, parameter):
            raise ValueError(f"size must be at most {getattr(self, parameter)}, not {size}")
        return self._copy(
            **{parameter: size}, **{name: getattr(self, name)[:size] for name in lists}
        )

    def _copy(self, **changes: Any) -> Self:
        other = copy.copy(self)
        vars(other).update(changes)
        other._finish()
        return other


def heaviest_words(direction: Vector, names: Sequence[str]) -> list[str]:
    """The words that weigh most in a direction; a minus marks those that count against it.

    >>> heaviest_words([0.6, 0.0, -0.8], ["oil", "tin", "wheat"])
    ['-wheat', 'oil']
    """
    heaviest = heapq.nlargest(LEADING_WORDS, range(len(names)), key=lambda j: abs(direction[j]))
    return [("-" if direction[j] < 0 else "") + names[j] for j in heaviest if direction[j]]
