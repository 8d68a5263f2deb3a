"""What each choice that Zeng et al. leave unstated is worth: change it alone, and measure again.

Each variant is at 100 dimensions, or 500 chi-square terms, and so has a usual row to be set beside.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any, Self

from ...base.estimator import clone, seeded
from ...base.labels import Label, indicators
from ...classifiers.knn import KNN
from ...classifiers.svm import LinearSVM
from ...corpora import Corpus
from ...evaluation.pipeline import Pipeline
from ...features.lsi import LSI
from ...features.pls import PLS, project
from ...features.selection import ChiSquare, class_against_the_rest, presence_counts
from ...literal.zeng import chi_square
from ...numerics.lanczos import top_eigenpairs
from ...numerics.matrix import Matrix
from ...numerics.row import Row
from ...numerics.vectors import Vector, dot
from ...text.bag_of_words import BagOfWords
from ...text.stop_words import STOP_WORDS
from ...text.weighting import Counts, Ltc, UnitLength
from ..runner import Job
from ..splits import Split, make_splits
from ..trials import Trial, View, job, run_trial
from .tuning import Thresholded

K = 100
SIZES = {"ltc": None, "lsi": K, "pls": K, "chi2": 500}


class Lt(Ltc):
    """ltc without its unit length."""

    def _features(self, X: Matrix) -> Matrix:
        rows = (Row(row.columns, [1 + math.log(n) for n in row.values]) for row in X)
        return Matrix(rows, X.width).scale_columns(self.idf_)


class UnitVariance(Counts):
    def fit(self, X: Any, y: Any = None) -> Self:
        deviations = self._training_matrix(X).column_deviations()
        self.factors_ = [1 / sd if sd else 0.0 for sd in deviations]
        return self

    def _features(self, X: Matrix) -> Matrix:
        return X.scale_columns(self.factors_)


class UncentredPLS(PLS):
    def _blocks(self, X: Matrix, y: Sequence[Label]) -> tuple[Matrix, Matrix]:
        """A matrix stacked on its own negative has zero means, so centring leaves it alone."""
        blocks = super()._blocks(X, y)
        X, Y = (Matrix([*A, *A.scale_columns([-1.0] * A.width)], A.width) for A in blocks)
        return X, Y


class CentredLSI(LSI):
    def fit(self, X: Any, y: Any = None) -> Self:
        X = self._training_matrix(X)

        def scatter(v: Vector) -> list[float]:
            mean = fmean(scores := X.dot(v))
            return list(X.T.dot([score - mean for score in scores]))

        pairs = top_eigenpairs(scatter, X.width, self.k, seeded(self.random_state))
        self.components_, self.mean_ = [pair.vector for pair in pairs], X.column_means()
        return self

    def _features(self, X: Matrix) -> Matrix:
        return project(X, self.components_, self.mean_)


class AveragedChiSquare(ChiSquare):
    def _scores(self, X: Matrix, y: Sequence[Label]) -> list[float]:
        """Summed over the categories, each weighted by its size."""
        Y, sums = indicators(y), []
        sizes = [len(members.columns) for members in Y.T]
        for word, present in zip(X.T, presence_counts(X, Y)):
            cells = ((n, size, len(word.columns), len(X)) for n, size in zip(present, sizes))
            sums.append(dot(sizes, [chi_square(class_against_the_rest(*c)) for c in cells]))
        return sums


def variant_jobs(corpus: Corpus, split: Split, bag: BagOfWords, seed: int) -> list[Job]:
    ltc, pls, unit = Ltc(), PLS(K, random_state=seed), UnitLength()
    svms, svmlight = LinearSVM.svmlight(), "svmlight"
    on_counts: list[tuple[str, str, str, list[Any]]] = [
        ("Y not scaled", "pls", svmlight, [ltc, PLS(K, scale_y=False, random_state=seed), unit]),
        ("X scaled too", "pls", svmlight, [ltc, UnitVariance(), pls, unit]),
        ("X and Y not centred", "pls", svmlight, [ltc, UncentredPLS(K, random_state=seed), unit]),
        ("rotations, not weights", "pls", svmlight, [ltc, PLS(K, "rotations", True, seed), unit]),
        ("ltc without its unit length", "pls", svmlight, [Lt(), pls, unit]),
        ("X centred", "lsi", svmlight, [ltc, CentredLSI(K, seed), unit]),
        ("projections not at unit length", "pls", svmlight, [ltc, pls]),
        ("projections not at unit length", "lsi", svmlight, [ltc, LSI(K, seed)]),
        ("every story gets a label", "pls", svmlight, [ltc, pls, unit, Thresholded(svms, 0, True)]),
        ("every story gets a label", "ltc", svmlight, [ltc, Thresholded(svms, 0, True)]),
        ("half of the vote needed", "pls", "knn", [ltc, pls, unit, KNN(10, threshold=0.5)]),
        ("half of the vote needed", "ltc", "knn", [ltc, KNN(100, threshold=0.5)]),
        ("averaged over categories", "chi2", "svm", [ltc, AveragedChiSquare(500)]),
        ("counts, not ltc weights", "chi2", "svm", [ChiSquare(500)]),
    ]
    jobs = [job(35, variant_trials, split, *names, Pipeline(*steps)) for *names, steps in on_counts]
    for variant, other_bag in (
        ("the built-in stop list", clone(bag).set_params(stop_words=STOP_WORDS)),
        ("Porter's 1980 rules", clone(bag).set_params(stem="1980")),
    ):
        [other] = make_splits(corpus, other_bag)
        jobs.append(
            job(30, variant_trials, other, variant, "pls", svmlight, Pipeline(ltc, pls, unit))
        )
    return jobs


def variant_trials(
    split: Split, variant: str, features: str, classifier: str, pipeline: Pipeline
) -> list[Trial]:
    """The pipeline stands in for the usual features and, if it predicts, the usual classifier."""
    steps = list(clone(pipeline).steps)
    model = steps.pop() if hasattr(pipeline, "predict") else None
    view = View(split.through(steps), features, SIZES[features], variant=variant)
    return [run_trial(view, classifier, model)]
