"""Feature selection: score each word against the classes, and keep the m best.

The literal twins are `literal.caragea.selected_words` and `literal.zeng.term_chi_square`. Here the
tables come from sparse columns, and Eq. 1 is summed so that small scores keep their digits.

Both scores look only at whether a document has the word, and not at how often. Of words with equal
scores, the earlier column wins. The columns kept are in order of rank, best first.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any, Self

from ..base.checks import available, counts, whole_number
from ..base.labels import Label, indicators, is_multi_label
from ..base.transformer import Reducer
from ..literal.vectors import best_columns
from ..literal.zeng import chi_square
from ..numerics.information import mutual_information
from ..numerics.matrix import Matrix

Table = Sequence[tuple[int, int]]  # for each class: (documents with the word, documents without)


def presence_counts(X: Matrix, Y: Matrix) -> Iterator[list[int]]:
    """For each word, how many documents of each class have it."""
    for word in X.T:
        found = Counter(chain.from_iterable(Y[i].columns for i in word.columns))
        yield [found[c] for c in range(Y.width)]


def mutual_information_scores(X: Matrix, y: Sequence[Label]) -> list[float]:
    """Caragea et al., Eq. 1:   I(C, W) = Σ p(C, W) ln( p(C, W) / (p(C) p(W)) )

    The sum is over the classes C, and over W = 0, 1: the word is absent or present. With label
    sets, which the paper does not have, a word scores its best against one label at a time.
    """
    if is_multi_label(y):
        return best_against_the_rest(mutual_information, X, y)
    Y = indicators(y)
    sizes = [len(members.columns) for members in Y.T]
    return [
        mutual_information([present, [size - n for n, size in zip(present, sizes)]])
        for present in presence_counts(X, Y)
    ]


def chi_square_scores(X: Matrix, y: Sequence[Label]) -> list[float]:
    """Each word's largest χ² against one class at a time."""
    return best_against_the_rest(chi_square, X, y)


def class_against_the_rest(inside: int, size: int, df: int, documents: int) -> Table:
    """The 2 by 2 table of a word that is in df documents, `inside` of them in a class of `size`.

    >>> class_against_the_rest(inside=2, size=3, df=6, documents=10)
    [(2, 1), (4, 3)]
    """
    outside = df - inside
    return [(inside, size - inside), (outside, documents - size - outside)]


def best_against_the_rest(
    score: Callable[[Table], float], X: Matrix, y: Sequence[Label]
) -> list[float]:
    """For each word, the maximum over classes of the score of "this class or not"."""
    Y = indicators(y)
    sizes = [len(members.columns) for members in Y.T]

    @cache  # most words are rare, and most of their tables are alike
    def scored(inside: int, size: int, df: int) -> float:
        return score(class_against_the_rest(inside, size, df, len(X)))

    return [
        max((scored(n, size, len(word.columns)) for n, size in zip(present, sizes)), default=0.0)
        for word, present in zip(X.T, presence_counts(X, Y))
    ]


@dataclass(eq=False, repr=False)
class Selector(Reducer):
    """Keeps the columns `selected_` as they are. `scores_` has one entry for each input column."""

    m: int

    takes = "counts"

    @abstractmethod
    def _scores(self, X: Matrix, y: Sequence[Label]) -> list[float]: ...

    def fit(self, X: Any, y: Any) -> Self:
        m = whole_number("m", self.m)
        X, y = self._training_data(counts(X), y)
        self.scores_ = self._scores(X, y)
        self.selected_ = best_columns(self.scores_, available("m", m, X.width, "X has no more"))
        return self

    def smaller(self, m: int) -> Self:
        """What a fit with a smaller m would give, without fitting again."""
        return self._shrunk("m", m, "selected_")

    def _features(self, X: Matrix) -> Matrix:
        return counts(X).keep_columns(self.selected_)

    def _leading(self, names: Sequence[str]) -> list[list[str]]:
        return [[names[j]] for j in self.selected_]


class MutualInformation(Selector):
    """The m words whose presence says most about the class (Caragea et al., Eq. 1).

    >>> selector = MutualInformation(1).fit([[1, 2], [1, 0]], ["a", "b"])
    >>> [round(score, 4) for score in selector.scores_], selector.selected_
    ([0.0, 0.6931], [1])
    """

    def _scores(self, X: Matrix, y: Sequence[Label]) -> list[float]:
        return mutual_information_scores(X, y)


class ChiSquare(Selector):
    """The m words whose presence depends most on some one class.

    >>> ChiSquare(1).fit([[1], [1], [0], [0]], ["a", "a", "b", "b"]).scores_
    [4.0]
    """

    def _scores(self, X: Matrix, y: Sequence[Label]) -> list[float]:
        return chi_square_scores(X, y)
