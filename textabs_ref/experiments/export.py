"""A corpus in one representation, with a name for each column, for use in other programs."""

import warnings
from dataclasses import replace

from ..base.checks import FitWarning
from ..corpora import Corpus
from ..text.bag_of_words import BagOfWords
from .limits import check_splits, check_values
from .representations import Settings, View, views
from .splits import Split, make_splits
from .words import named

WORDS_IN_A_NAME = 5
USE_LABELS = ("mi", "chi2", "abstraction", "pls")


def represent(
    corpus: Corpus, features: str, size: int, bag: BagOfWords, settings: Settings
) -> tuple[Split, View]:
    """Fit on the training part of a fixed split; without one, on every document."""
    check_values(corpus, [features])
    [split] = make_splits(replace(corpus, train_size=corpus.train_size or len(corpus.texts)), bag)
    check_splits([split], [features], [], supervised=features in USE_LABELS)
    with warnings.catch_warnings(action="ignore", category=FitWarning):  # the width tells
        [view] = views(split, [features], [size], settings)
    return split, view


def feature_names(split: Split, view: View) -> list[str]:
    """A column's word or, where several make it, its number and the leading ones."""
    if view.size is None:
        return split.words
    if view.kept:
        return named(split, view.kept)
    return [
        " ".join([f"{view.features} {j}:", *words[:WORDS_IN_A_NAME]])
        for j, words in enumerate(view.words, 1)
    ]
