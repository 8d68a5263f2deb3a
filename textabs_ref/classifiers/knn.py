"""The weighted k-nearest-neighbour classifier of Zeng et al., section 3.2.

The literal twin is `literal.knn`. Here the search is quick, and documents may have label sets.

A document's k nearest training documents vote for their labels, each with its cosine as its weight.
`numerics.nearest` finds them, and settles ties. With single labels, the largest share of the
vote wins. With label sets, a label is given if its share reaches that label's threshold.

The paper names neither a measure of distance nor a threshold. Here each label gets the threshold
that maximises its F1 on the training set, where each document is voted on by the others.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
from operator import ge
from typing import Any, Self

from ..base.checks import positive_number, whole_number
from ..base.classifier import Classifier
from ..base.labels import Label, LabelSet, classes_of, is_multi_label, label_sets
from ..base.listing import Listing
from ..numerics.nearest import CosineSearch, Neighbours


def vote_shares(neighbours: Neighbours, y: Sequence[LabelSet]) -> dict[Label, float]:
    """share(c) = Σ cosine of the neighbours that have c / Σ cosine of all the neighbours

    Shares are rounded to 12 places, so that equal votes tie. A label with no vote is left out.

    >>> vote_shares({0: 0.9, 1: 0.3}, [{"a"}, {"a", "b"}]) == {"a": 1.0, "b": 0.25}
    True
    """
    votes = defaultdict(list)
    for i, cosine in neighbours.items():
        for label in y[i]:
            votes[label].append(cosine)
    total = math.fsum(neighbours.values())
    return {label: round(math.fsum(cosines) / total, 12) for label, cosines in votes.items()}


def best_threshold(true: Sequence[float], false: Sequence[float]) -> float:
    """The threshold with the best F1, given the shares of the documents with and without a label.

    It lies midway between the lowest share that it accepts and the next one down, or 0; it is the
    highest of those that tie. A share of 0 is never accepted. If no threshold finds a single true
    document, the data say nothing, and it is ½.

    >>> best_threshold(true=[1.0, 0.5, 0.0], false=[0.75, 0.25])  # F1 = 2 · 2 / (3 + 3)
    0.375
    """
    hits, false_alarms = Counter(true), Counter(false)
    shares = sorted({*true, *false, 0.0}, reverse=True)
    best_f1, threshold, tp, fp = 0.0, 0.5, 0, 0
    for share, next_down in pairwise(shares):
        tp, fp = tp + hits[share], fp + false_alarms[share]
        if (f1 := 2 * tp / (tp + fp + len(true))) > best_f1:
            best_f1, threshold = f1, (share + next_down) / 2
    return threshold


def leave_one_out_thresholds(search: CosineSearch, y: Sequence[LabelSet], k: int) -> list[float]:
    """The `best_threshold` of each label in order, from one search for each training document."""
    true: dict[Label, list[float]] = defaultdict(list)
    false: dict[Label, list[float]] = defaultdict(list)
    for i, labels in enumerate(y):
        shares = vote_shares(search.nearest_others(i, k), y)
        for label in labels.union(shares):
            (true if label in labels else false)[label].append(shares.get(label, 0.0))
    return [best_threshold(true[label], false[label]) for label in classes_of(y)]


@dataclass(eq=False, repr=False)
class KNN(Classifier):
    """A vote of the `k` most similar training documents, for single labels or for label sets.

    Single labels that tie, as all do for a document with no neighbour, go to the class that is
    commonest in training, and then to the first.

    >>> KNN(3).fit([[1, 0], [1, 2], [0, 1]], ["a", "b", "b"]).predict([[5, 1], [1, 1]])
    ['a', 'b']

    With label sets, `thresholds_` holds the share of the vote that each of `classes_` needs. They
    are tuned on the training set, unless `threshold` fixes one for all. Single labels need none.

    >>> model = KNN(2, threshold=0.5).fit([[1, 0], [0, 1]], [{"a"}, {"a", "b"}])
    >>> [sorted(labels) for labels in model.predict([[2, 1], [1, 2], [0, 0]])]
    [['a'], ['a', 'b'], []]
    """

    k: int = 10
    threshold: float | None = None

    def fit(self, X: Any, y: Any) -> Self:
        k = whole_number("k", self.k)
        if self.threshold is not None and positive_number("threshold", self.threshold) > 1:
            raise ValueError(f"threshold is a share of the vote, at most 1, not {self.threshold!r}")
        X, y = self._training_data(X, y)
        X, _ = self._label_set_data(X, y) if is_multi_label(y) else self._single_label_data(X, y)
        self.k_, self.search_, self.labels_ = k, X.derived(CosineSearch), y
        if is_multi_label(y):
            if self.threshold is None:
                self.thresholds_ = leave_one_out_thresholds(self.search_, y, k)
            else:
                self.thresholds_ = [float(self.threshold)] * len(self.classes_)
        return self

    def vote_shares(self, X: Any) -> list[list[float]]:
        """For each document, the share of its neighbours' vote that each of `classes_` has."""
        X, y = self._new_matrix(X), label_sets(self.labels_)
        votes = (vote_shares(self.search_.nearest(row, self.k_), y) for row in X)
        return [[shares.get(label, 0.0) for label in self.classes_] for shares in votes]

    def predict(self, X: Any) -> list[Label]:
        table = self.vote_shares(X)
        if is_multi_label(self.labels_):
            reached = (map(ge, row, self.thresholds_) for row in table)
            return [frozenset(compress(self.classes_, marks)) for marks in reached]
        sizes = Counter(self.labels_)
        ranks = ([(share, sizes[c]) for c, share in zip(self.classes_, row)] for row in table)
        return Listing(self.classes_[rank.index(max(rank))] for rank in ranks)
