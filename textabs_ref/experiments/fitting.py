"""One method fitted on one corpus: what `features` writes and `classify` predicts from."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

from ..base.checks import FitWarning
from ..base.estimator import clone
from ..base.labels import is_multi_label
from ..corpora import Corpus
from ..evaluation.pipeline import Pipeline
from ..numerics.matrix import Matrix
from ..text.bag_of_words import BagOfWords
from .limits import check_training, check_values
from .methods import METHODS, Settings


class Fitted(NamedTuple):
    """The pipeline from documents to features; and the training documents' counts and features."""

    pipeline: Pipeline
    counts: Matrix
    features: Matrix


def fit_features(
    training: Corpus,
    features: str,
    size: int,
    bag: BagOfWords,
    settings: Settings,
    classifiers: Sequence[str] = (),
) -> Fitted:
    """What the method, or the `classifiers` that are to follow it, cannot take is refused first."""
    check_values(training, [features])
    counts = (bag := clone(bag)).fit_transform(training.documents)
    check_training(training.name, counts, training.labels, [features], classifiers)
    settings = settings._replace(label_sets=is_multi_label(training.labels))
    pipeline = METHODS[features].pipeline(size, settings)
    with warnings.catch_warnings(action="ignore", category=FitWarning):  # the width tells
        X = pipeline.fit_transform(counts, training.labels)
    if not X.width:
        raise ValueError(f"{features} finds no feature in {training.name}: its texts are alike")
    return Fitted(Pipeline(bag, *pipeline.steps), counts, X)
