"""What is refused before any fitting starts. Each message names the option that helps."""

import math
from collections.abc import Sequence

from ..base.labels import Label, classes_of, is_multi_label
from ..corpora import Corpus, Unlabelled
from ..features.abstraction import MAX_WORDS
from ..numerics.matrix import Matrix
from .methods import METHODS

MAX_CLASSES = 1000
MAX_PAIR_WEIGHTS = 60_000_000  # an SVM's pairs of classes times its terms: 200 classes at 3,000


def check_values(corpus: Corpus | Unlabelled, features: Sequence[str]) -> None:
    """An SVMlight file may hold any numbers, but every representation starts from counts."""
    if corpus.counts is None or set(features) == {"words"}:
        return
    for i, counts in enumerate(corpus.counts, 1):
        for index, value in counts.items():
            if value < 0 or not value.is_integer():
                raise ValueError(
                    f"document {i:,} of {corpus.name} has {index}:{value}, which is not a count; "
                    "only --features words takes other numbers"
                )


def check_training(
    name: str,
    counts: Matrix,
    y: Sequence[Label],
    features: Sequence[str],
    classifiers: Sequence[str],
) -> None:
    terms, classes = counts.width, classes_of(y)
    if classifiers or any(METHODS[method].uses_labels for method in features):
        if len(classes) < 2:
            raise ValueError(
                f"training needs two classes or more, but a training part of {name} has {classes}"
            )
        if len(classes) > MAX_CLASSES:
            raise ValueError(
                f"{name} has {len(classes):,} classes, and the limit is {MAX_CLASSES:,}: "
                "choose another column with --label, or divide lists with --label-separator"
            )
    if is_multi_label(y):  # no pairs, and only the best words are abstracted
        return
    if "abstraction" in features and terms > MAX_WORDS:
        raise ValueError(
            f"{name} has {terms:,} terms, and a hierarchy takes at most {MAX_WORDS:,}: "
            "lower --max-terms or raise --min-df"
        )
    pairs = math.comb(len(classes), 2)
    if {"svm", "svmlight"} & set(classifiers) and pairs * terms > MAX_PAIR_WEIGHTS:
        raise ValueError(
            f"{name} has {len(classes):,} classes, too many for an SVM on each pair: "
            f"use --classifiers knn, or --max-terms {MAX_PAIR_WEIGHTS // pairs}, "
            "or choose another column with --label"
        )
