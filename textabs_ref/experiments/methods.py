"""Every method and classifier, defined once. All commands and reports read these two tables.

Caragea et al. work on raw counts. Zeng et al. work on ltc weights, and give each projected
document unit length.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from ..base.classifier import Classifier
from ..classifiers.c45 import C45
from ..classifiers.knn import KNN
from ..classifiers.logistic import LogisticRegression
from ..classifiers.per_label import PerLabel
from ..classifiers.svm import LinearSVM
from ..evaluation.pipeline import Pipeline
from ..features.abstraction import Abstraction
from ..features.lda import TopicDistribution, TopicWords
from ..features.lsi import LSI
from ..features.pls import PLS
from ..features.selection import ChiSquare, MutualInformation
from ..text.weighting import Counts, Ltc, UnitLength

SWEEPS = 200  # of LDA's sampler: a fifth of MALLET's default, to keep the experiments short
LABEL_SET_WORDS = 2000  # with label sets, only this many words, the best by MI, are abstracted
OUTLINE_LEAVES = 50


class Settings(NamedTuple):
    seed: int = 0
    sweeps: int = SWEEPS
    label_sets: bool = False


def leading_words(reducer: Any) -> dict[str, Any]:
    return {"words": reducer.leading_words()} if hasattr(reducer, "leading_words") else {}


class Method(NamedTuple):
    """`pipeline(size, settings)` leads from counts to features.

    `reducer` is the position of the step that takes the size, if one does. `describe` says what
    that step's features are made of, for `results.json`, and `part` is a report's word for one.
    """

    title: str
    pipeline: Callable[[Any, Settings], Pipeline]
    uses_labels: bool
    reducer: int | None = None
    part: str = ""
    describe: Callable[[Any], dict[str, Any]] = leading_words


METHODS = {
    "words": Method("all words", lambda _, s: Pipeline(Counts()), uses_labels=False),
    "ltc": Method("all words, ltc", lambda _, s: Pipeline(Ltc()), uses_labels=False),
    "mi": Method(
        "mutual information",
        lambda m, s: Pipeline(MutualInformation(m)),
        uses_labels=True,
        reducer=-1,
    ),
    "chi2": Method(
        "chi-square", lambda m, s: Pipeline(Ltc(), ChiSquare(m)), uses_labels=True, reducer=-1
    ),
    "abstraction": Method(
        "abstraction",
        lambda m, s: Pipeline(
            MutualInformation(LABEL_SET_WORDS) if s.label_sets else Counts(), Abstraction(m)
        ),
        uses_labels=True,
        reducer=-1,
        part="abstraction",
        describe=lambda cut: (
            leading_words(cut) | {"hierarchy": cut.merges_.outline(OUTLINE_LEAVES)}
        ),
    ),
    "topic-distribution": Method(
        "topic distribution",
        lambda t, s: Pipeline(TopicDistribution(t, s.sweeps, random_state=s.seed)),
        uses_labels=False,
        reducer=-1,
        part="topic",
    ),
    "topic-words": Method(
        "topic words",
        lambda t, s: Pipeline(TopicWords(t, s.sweeps, random_state=s.seed)),
        uses_labels=False,
        reducer=-1,
        part="topic",
        describe=lambda topic_words: leading_words(topic_words.lda_),
    ),
    "lsi": Method(
        "LSI",
        lambda k, s: Pipeline(Ltc(), LSI(k, random_state=s.seed), UnitLength()),
        uses_labels=False,
        reducer=-2,
        part="LSI component",
    ),
    "pls": Method(
        "PLS",
        lambda k, s: Pipeline(Ltc(), PLS(k, random_state=s.seed), UnitLength()),
        uses_labels=True,
        reducer=-2,
        part="PLS component",
    ),
}


class Preset(NamedTuple):
    title: str
    make: Callable[[], Classifier]


CLASSIFIERS = {
    "svm": Preset("SVM (SMO)", LinearSVM.smo),
    "logistic": Preset("logistic", LogisticRegression.weka),
    "svmlight": Preset("SVMlight", LinearSVM.svmlight),
    "knn": Preset("kNN", partial(KNN, 10)),
    "c45": Preset("C4.5", C45),
}


def title(name: str) -> str:
    """Of a method or a classifier. A user's own goes by its name."""
    row = METHODS.get(name) or CLASSIFIERS.get(name)
    return row.title if row else name


def make_classifier(name: str, all_terms: bool, label_sets: bool) -> Classifier:
    """Zeng et al. take 100 neighbours on all terms, and 10 on fewer features."""
    if name == "knn" and all_terms:
        return KNN(100)
    classifier = CLASSIFIERS[name].make()
    return PerLabel(classifier) if label_sets and name != "knn" else classifier
