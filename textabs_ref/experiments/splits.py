"""A corpus as matrices of counts, divided into a training and a test part."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from ..base.estimator import clone
from ..base.labels import Label, classes_of, is_multi_label
from ..corpora import Corpus
from ..evaluation.folds import Fold, stratified_folds, take
from ..numerics.matrix import Matrix
from ..numerics.row import Row
from ..text.bag_of_words import BagOfWords, vocabulary
from ..text.tokenizer import tokenize


@dataclass(frozen=True)
class Split:
    """`fold` counts from 0, and is None for a corpus's fixed split. `words` names the columns."""

    corpus: str
    fold: int | None
    train: Matrix
    train_labels: list[Label]
    test: Matrix
    test_labels: list[Label]
    words: list[str]

    @property
    def is_first(self) -> bool:
        return self.fold in (None, 0)

    @property
    def multi_label(self) -> bool:
        return is_multi_label(self.train_labels)

    @property
    def classes(self) -> list[Label]:
        return classes_of(self.train_labels + self.test_labels)


def readable_words(bag: BagOfWords, texts: Sequence[str]) -> list[str]:
    """For each column of a fitted bag, the commonest word that it counts: "query" for "queri"."""
    frequency = Counter(chain.from_iterable(map(tokenize, texts)))
    words = sorted(frequency, key=lambda word: (-frequency[word], word))
    return [words[column.columns[0]] for column in bag.transform(words).T]


def as_fixed_split(corpus: Corpus, fold: Fold) -> Corpus:
    """The corpus with one fold's training part first, and its test part last."""
    return corpus.take(fold.train + fold.test, len(fold.train))


def make_splits(
    corpus: Corpus, bag: BagOfWords, folds: int = 5, seed: int = 0, one_vocabulary: bool = False
) -> list[Split]:
    """The corpus's fixed split if it has one, else stratified folds.

    Each vocabulary comes from the training texts. With `one_vocabulary` it comes from all the
    texts, as in Caragea et al.; no label is involved in either case.
    """
    positions = list(range(len(corpus.texts)))
    parts: dict[int | None, Fold]
    if corpus.train_size is None:
        parts = dict(enumerate(stratified_folds(corpus.labels, folds, seed)))
    else:
        parts = {None: Fold(positions[: corpus.train_size], positions[corpus.train_size :])}
    shared = _count(corpus, bag, positions) if one_vocabulary else None
    splits = []
    for fold, (train, test) in parts.items():
        X, words = shared or _count(corpus, bag, train)
        y_train, y_test = take(corpus.labels, train), take(corpus.labels, test)
        splits.append(Split(corpus.name, fold, X[train], y_train, X[test], y_test, words))
    return splits


def _count(corpus: Corpus, bag: BagOfWords, fit_on: list[int]) -> tuple[Matrix, list[str]]:
    if corpus.counts is not None:
        return _prune(corpus.counts, bag, fit_on)
    texts = take(corpus.texts, fit_on)
    bag = clone(bag).fit(texts)
    return bag.transform(corpus.texts), readable_words(bag, texts)


def _prune(
    documents: list[dict[str, float]], bag: BagOfWords, fit_on: list[int]
) -> tuple[Matrix, list[str]]:
    """Counts, cut down as `bag` would cut down texts. Terms that are indices go by their number."""
    present = [Counter(documents[i].keys()) for i in fit_on]
    kept = vocabulary(present, bag.min_df, bag.max_terms)
    terms = sorted(kept, key=lambda term: term.zfill(18) if term.isdecimal() else term)
    column = {term: j for j, term in enumerate(terms)}
    rows = ({column[t]: x for t, x in counts.items() if t in column} for counts in documents)
    return Matrix(map(Row.from_dict, rows), len(terms)), terms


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
