"""Abstract features (Caragea et al.): a document's counts, summed within each node of a cut.

The literal twin is `literal.caragea`, whose `cut` and Algorithm 1 are called as they stand. Here
the tree comes from `hierarchy`, any classifier can score a cut, and documents may have label sets.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ..base.checks import available, counts, is_instance_with, one_of, whole_number
from ..base.estimator import clone
from ..base.labels import Label, classes_of, indicators, is_multi_label
from ..base.transformer import Reducer
from ..literal.caragea import (
    Cost,
    CutScore,
    aic,
    bic,
    chosen_cut,
    cut,
    parameter_count,
    search_cuts,
)
from ..numerics.matrix import Matrix
from .dendrogram import Hierarchy
from .hierarchy import agglomerate

CRITERIA = {"aic": aic, "bic": bic}
MAX_WORDS = 50_000  # the time grows with the square of the number of words


def class_counts(X: Matrix, y: Sequence[Label]) -> list[list[float]]:
    """#[w, c] of Eq. 2: each word's tokens in each class. A document counts for all its labels.

    >>> from textabs_ref import as_matrix
    >>> class_counts(as_matrix([[2, 1], [0, 3], [1, 0]]), ["a", "b", "a"])
    [[3.0, 0.0], [1.0, 3.0]]
    """
    return (indicators(y).T @ X).T.tolist()


@dataclass(eq=False, repr=False)
class Abstraction(Reducer):
    """m abstract features. With m = "aic" or "bic", Algorithm 1 picks m for the `classifier`.

    That classifier needs a `log_likelihood` method. `parameters(m, classes)` gives the M of the
    two criteria. `cost(a, b, total)`, of two rows of class counts and all the tokens, takes the
    place of Eq. 4. It is called about n² times for n words.

    After `fit`, `merges_` holds the whole hierarchy as (left, right, cost), `m_` the size of the
    cut, `groups_` the columns in each feature, and `cut_scores_` the steps of Algorithm 1.
    The whole tree is built whatever m is, so `groups` and `smaller` give any cut.
    A word that training never saw has no class context, and counts for nothing.

    >>> abstraction = Abstraction(2).fit([[4, 0, 3], [0, 4, 1]], ["a", "b"])
    >>> abstraction.groups_, abstraction.transform([[1, 2, 4]]).tolist()
    ([[0, 2], [1]], [[5.0, 2.0]])
    >>> abstraction.merges_
    <Hierarchy: 3 words, 0.4917 nats about the class>
    """

    m: int | str
    classifier: Any = None
    parameters: Callable[[int, int], int] = parameter_count
    cost: Cost | None = None

    takes, part = "counts", "abstraction"

    def fit(self, X: Any, y: Any) -> Self:
        X, y = self._training_data(counts(X), y)
        self._check(X, y)
        self.class_counts_ = class_counts(X, y)
        merges = agglomerate(self.class_counts_, self.cost)
        self.merges_ = Hierarchy(merges, self.class_counts_, self._input_names(), classes_of(y))
        self.cut_scores_: list[CutScore] = []
        if isinstance(self.m, str):
            self.cut_scores_ += search_cuts(X.width, lambda m: self._score_cut(m, X, y))
            self.m_ = chosen_cut(self.cut_scores_)
        else:
            self.m_ = available("m", int(self.m), X.width, "X has no more words")
        self.groups_ = self.groups(self.m_)
        return self

    def smaller(self, m: int) -> Self:
        """What a fit with another m would give, without fitting again."""
        size = min(whole_number("m", m), self.n_features_in_)
        return self._copy(m=m, m_=size, groups_=self.groups(size), cut_scores_=[])

    def _leading(self, names: Sequence[str]) -> list[list[str]]:
        return [[names[j] for j in self.merges_.commonest(group)] for group in self.groups_]

    def _features(self, X: Matrix) -> Matrix:
        """#a = Σ #w over the words w in a, for each abstraction a on the cut."""
        return counts(X).sum_columns(self.groups_)

    def groups(self, m: int) -> list[list[int]]:
        """The columns in each feature of any m-cut of the fitted hierarchy."""
        if (m := whole_number("m", m)) > (n := len(self.merges_) + 1):
            raise ValueError(f"m must be between 1 and the number of words, {n}, not {m}")
        nodes = cut(self.merges_, m)
        return [[word for word in node if any(self.class_counts_[word])] for node in nodes]

    def _score_cut(self, m: int, X: Matrix, y: list[Label]) -> CutScore:
        features = X.sum_columns(self.groups(m))
        log_likelihood = clone(self.classifier).fit(features, y).log_likelihood(features, y)
        parameters = self.parameters(m, len(classes_of(y)))
        score = CRITERIA[str(self.m)](log_likelihood, parameters, len(X))
        return CutScore(m, log_likelihood, score)

    def _check(self, X: Matrix, y: list[Label]) -> None:
        if X.width > MAX_WORDS:
            raise ValueError(
                f"X has {X.width:,} words, and a hierarchy takes at most {MAX_WORDS:,}: "
                "prune them with min_df or max_terms"
            )
        if not (self.cost is None or callable(self.cost)):
            raise ValueError(f"cost must be a function of (a, b, total), not {self.cost!r:.40}")
        if not isinstance(self.m, str):
            whole_number("m", self.m)
            return
        one_of("m, if it is not a number,", self.m, *CRITERIA)
        if is_multi_label(y):
            raise ValueError(f"y holds label sets, and m={self.m!r} needs one label a document")
        if not is_instance_with(self.classifier, "log_likelihood"):
            raise ValueError(
                f"m={self.m!r} needs a classifier with a log_likelihood method, such as "
                f"LogisticRegression() or LinearSVM(), not {self.classifier!r}"
            )
