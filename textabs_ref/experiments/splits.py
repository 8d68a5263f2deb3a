"""A corpus as matrices, divided into a training and a test part."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ..base.estimator import clone
from ..base.labels import Label, classes_of, is_multi_label
from ..base.matrices import as_matrix
from ..corpora import Corpus
from ..evaluation.folds import Fold, stratified_folds, take
from ..evaluation.pipeline import fit_transform
from ..numerics.matrix import Matrix
from ..text.bag_of_words import BagOfWords, require_terms


@dataclass(frozen=True)
class Split:
    """`fold` counts from 0, and is None for a corpus's fixed split."""

    corpus: str
    fold: int | None
    train: Matrix
    train_labels: list[Label]
    test: Matrix
    test_labels: list[Label]

    @property
    def multi_label(self) -> bool:
        return is_multi_label(self.train_labels)

    @property
    def classes(self) -> list[Label]:
        return classes_of(self.train_labels + self.test_labels)

    def through(self, steps: Iterable[Any]) -> Self:
        """Both parts after these transformers, which are fitted on the training part alone."""
        train, test = self.train, self.test
        for step in steps:
            train, test = fit_transform(step, train, self.train_labels), step.transform(test)
        return replace(self, train=as_matrix(train), test=as_matrix(test))

    def seen_by(self, fitted: Any) -> Self:
        """Both parts after a transformer that is fitted already."""
        return replace(self, train=fitted.transform(self.train), test=fitted.transform(self.test))


def partition(corpus: Corpus, folds: int = 5, seed: int = 0, groups: Any = None) -> list[Fold]:
    """The corpus's fixed split if it has one, else stratified folds."""
    if corpus.train_size is None:
        return stratified_folds(corpus.labels, folds, seed, groups)
    positions = list(range(len(corpus.texts)))
    return [Fold(positions[: corpus.train_size], positions[corpus.train_size :])]


def make_splits(
    corpus: Corpus, bag: BagOfWords, parts: Sequence[Fold] = (), one_vocabulary: bool = False
) -> list[Split]:
    """The counts of each part, by default of the `partition`. The texts are read only once.

    Each vocabulary comes from the training texts. With `one_vocabulary` it comes from all the
    texts, as in Caragea et al.; no label is involved in either case.
    """
    bags, spellings = bag.count(corpus.documents[: corpus.train_size])
    require_terms(bags, spellings)
    bags += bag.count(corpus.documents[len(bags) :])[0]  # a test part has no say in the spellings
    splits, parts = [], parts or partition(corpus)
    for fold, (train, test) in enumerate(parts):
        fitted = clone(bag).fit(bags if one_vocabulary else take(bags, train))
        X = fitted.transform(bags).named([spellings.get(term, term) for term in fitted.words_])
        y, number = corpus.labels, fold if len(parts) > 1 else None
        splits.append(Split(corpus.name, number, X[train], take(y, train), X[test], take(y, test)))
    return splits


def describe(corpus: Corpus, splits: Sequence[Split]) -> dict[str, Any]:
    """The facts of a corpus that a report prints above its figures."""
    return {
        "name": corpus.name,
        "documents": len(corpus.texts),
        "train_size": corpus.train_size,
        "classes": len(splits[0].classes),
        "multi_label": splits[0].multi_label,
        "terms": round(sum(split.train.width for split in splits) / len(splits)),
        "folds": len(splits),
        "note": corpus.note,
    }
