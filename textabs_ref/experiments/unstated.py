"""What each choice that Zeng et al. leave unstated is worth: change it alone, and measure again.

Each variant is at 100 dimensions, or 500 chi-square terms, and so has a usual row to be set beside.
"""

import math
from dataclasses import replace
from itertools import islice
from statistics import fmean
from typing import Any

from ..base.estimator import clone, seeded
from ..base.labels import indicators
from ..classifiers.per_label import PerLabel
from ..classifiers.svm import LinearSVM
from ..corpora import Corpus
from ..features.lsi import LSI
from ..features.nipals import sparse_nipals
from ..features.pls import PLS, project, unit_variance
from ..features.selection import chi_square_scores, class_against_the_rest, presence_counts
from ..literal.vectors import best_columns
from ..literal.zeng import chi_square
from ..numerics.lanczos import top_eigenpairs
from ..numerics.matrix import Matrix
from ..numerics.row import Row
from ..numerics.vectors import Vector, dot
from ..text.bag_of_words import BagOfWords
from ..text.stop_words import STOP_WORDS
from ..text.weighting import inverse_document_frequencies
from .representations import (
    Settings,
    View,
    leading_at_unit_length,
    ltc_weights,
    selected,
    views,
)
from .runner import Job
from .splits import Split, make_splits
from .trials import Trial, job, make_classifier, record, run_trial
from .tuning import decide, label_outputs

K = 100
Parts = tuple[Matrix, Matrix]  # training and test documents


def fitted(model: PLS | LSI, split: Split, parts: Parts) -> Parts:
    model.fit(parts[0], split.train_labels)
    return model.transform(parts[0]), model.transform(parts[1])


def y_not_scaled(split: Split, seed: int) -> Parts:
    return fitted(PLS(K, scale_y=False, random_state=seed), split, ltc_weights(split))


def with_rotations(split: Split, seed: int) -> Parts:
    return fitted(PLS(K, "rotations", random_state=seed), split, ltc_weights(split))


def x_scaled(split: Split, seed: int) -> Parts:
    train, test = ltc_weights(split)
    factors = [1 / sd if sd else 0.0 for sd in train.column_deviations()]
    scaled = train.scale_columns(factors), test.scale_columns(factors)
    return fitted(PLS(K, random_state=seed), split, scaled)


def ltc_without_c(split: Split, seed: int) -> Parts:
    idf = inverse_document_frequencies(split.train)

    def lt(X: Matrix) -> Matrix:
        rows = (Row(row.columns, [1 + math.log(n) for n in row.values]) for row in X)
        return Matrix(rows, X.width).scale_columns(idf)

    return fitted(PLS(K, random_state=seed), split, (lt(split.train), lt(split.test)))


def pls_not_centred(split: Split, seed: int) -> Parts:
    """A matrix stacked on its own negative has zero means, so centring leaves it alone."""

    def mirrored(A: Matrix) -> Matrix:
        return Matrix([*A, *A.scale_columns([-1.0] * A.width)], A.width)

    train, test = ltc_weights(split)
    Y = unit_variance(indicators(split.train_labels))
    components = sparse_nipals(mirrored(train), mirrored(Y), seeded(seed))
    weights, origin = [c.weight for c in islice(components, K)], [0.0] * train.width
    return project(train, weights, origin), project(test, weights, origin)


def lsi_centred(split: Split, seed: int) -> Parts:
    train, test = ltc_weights(split)

    def scatter(v: Vector) -> list[float]:
        mean = fmean(scores := train.dot(v))
        return train.T.dot([score - mean for score in scores])

    axes = [pair.vector for pair in top_eigenpairs(scatter, train.width, K, seeded(seed))]
    means = train.column_means()
    return project(train, axes, means), project(test, axes, means)


PROJECTIONS = {
    "Y not scaled": ("pls", y_not_scaled),
    "X scaled too": ("pls", x_scaled),
    "X and Y not centred": ("pls", pls_not_centred),
    "rotations, not weights": ("pls", with_rotations),
    "ltc without its unit length": ("pls", ltc_without_c),
    "X centred": ("lsi", lsi_centred),
}
BAGS: dict[str, dict[str, Any]] = {
    "the built-in stop list": {"stop_words": STOP_WORDS},
    "Porter's 1980 rules": {"stem": "1980"},
}


def other_projection(split: Split, variant: str, settings: Settings) -> list[Trial]:
    features, projection = PROJECTIONS[variant]
    train, test = (leading_at_unit_length(T, K) for T in projection(split, settings.seed))
    return [run_trial(split, View(features, K, train, test, variant=variant), "svmlight")]


def no_unit_length(split: Split, features: str, settings: Settings) -> list[Trial]:
    model = (PLS if features == "pls" else LSI)(K, random_state=settings.seed)
    train, test = fitted(model, split, ltc_weights(split))
    view = View(features, K, train, test, variant="projections not at unit length")
    return [run_trial(split, view, "svmlight")]


def other_terms(corpus: Corpus, bag: BagOfWords, variant: str, settings: Settings) -> list[Trial]:
    [split] = make_splits(corpus, clone(bag).set_params(**BAGS[variant]))
    [view] = views(split, ["pls"], [K], settings)
    return [run_trial(split, replace(view, variant=variant), "svmlight")]


def other_decisions(split: Split, features: str, settings: Settings) -> list[Trial]:
    [view] = views(split, [features], [K], settings)
    svms = PerLabel(LinearSVM.svmlight()).fit(view.train, split.train_labels)
    labelled = decide(svms, label_outputs(svms, view.test), threshold=0, at_least_one=True)
    knn = make_classifier("knn", split, view).set_params(threshold=0.5)
    return [
        record(
            split, replace(view, variant="every story gets a label"), "svmlight", svms, labelled
        ),
        run_trial(split, replace(view, variant="half of the vote needed"), "knn", knn),
    ]


def other_chi_squares(split: Split) -> list[Trial]:
    """Summed over the categories, each weighted by its size; and the maximum, but on counts."""
    X, Y = split.train, indicators(split.train_labels)
    sizes = [len(members.columns) for members in Y.T]
    averages = []
    for word, present in zip(X.T, presence_counts(X, Y)):
        df = len(word.columns)
        tables = (class_against_the_rest(n, size, df, len(X)) for n, size in zip(present, sizes))
        averages.append(dot(sizes, [chi_square(table) for table in tables]))
    by_average = selected("chi2", 500, split, ltc_weights(split), best_columns(averages, 500))
    by_maximum = best_columns(chi_square_scores(X, split.train_labels), 500)
    on_counts = selected("chi2", 500, split, (split.train, split.test), by_maximum)
    return [
        run_trial(split, replace(by_average, variant="averaged over categories"), "svm"),
        run_trial(split, replace(on_counts, variant="counts, not ltc weights"), "svm"),
    ]


def unstated_choice_jobs(
    corpus: Corpus, split: Split, bag: BagOfWords, settings: Settings
) -> list[Job]:
    return [
        *(job(35, other_projection, split, variant, settings) for variant in PROJECTIONS),
        *(job(40, no_unit_length, split, features, settings) for features in ("pls", "lsi")),
        *(job(30, other_terms, corpus, bag, variant, settings) for variant in BAGS),
        *(job(35, other_decisions, split, features, settings) for features in ("pls", "ltc")),
        job(20, other_chi_squares, split),
    ]
