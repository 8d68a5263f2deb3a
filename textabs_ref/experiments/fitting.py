"""One method fitted on one corpus: what `features` writes and `classify` predicts from."""

import warnings

from ..base.checks import FitWarning
from ..base.estimator import clone
from ..base.labels import is_multi_label
from ..corpora import Corpus
from ..evaluation.pipeline import Pipeline
from ..numerics.matrix import Matrix
from ..text.bag_of_words import BagOfWords
from .limits import check_training, check_values
from .methods import METHODS, Settings


def fit_features(
    training: Corpus, features: str, size: int | None, bag: BagOfWords, settings: Settings
) -> tuple[Pipeline, Matrix]:
    """The fitted pipeline from documents to features, and the features of the training corpus."""
    check_values(training, [features])
    counts = (bag := clone(bag)).fit_transform(training.documents)
    check_training(training.name, counts, training.labels, [features], [])
    settings = settings._replace(label_sets=is_multi_label(training.labels))
    pipeline = METHODS[features].pipeline(size, settings)
    with warnings.catch_warnings(action="ignore", category=FitWarning):  # the width tells
        return Pipeline(bag, *pipeline.steps), pipeline.fit_transform(counts, training.labels)
