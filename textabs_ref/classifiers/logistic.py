"""Multinomial logistic regression: p(c | x) = softmax(w_c·x + b_c), fitted by minimising

    Σᵢ -ln p(yᵢ | xᵢ)  +  ridge · Σ w²

The intercepts are not penalised. With the errors eᵢ = p(c | xᵢ), less 1 where yᵢ = c, the gradient
for class c is

    along w_c:  Σᵢ eᵢ xᵢ + 2 · ridge · w_c          along b_c:  Σᵢ eᵢ

The literal twin is `literal.logistic`. Here L-BFGS replaces Newton's method, and X is sparse.
`cross_entropy` gives the errors, and `SoftmaxProblem` takes these sums in rescaled coordinates.

Caragea et al. use WEKA's Logistic, which differs from the textbook in two ways: the last class's w
and b are fixed at 0, and the ridge falls on the weights of standardised attributes. Its ridge is
so small that on separable data, such as a bag of words, the minimum is nearly flat and is never
reached.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul, sub, truediv
from typing import Any, NamedTuple, Self

from ..base.checks import positive_number, warn, whole_number
from ..base.classifier import ProbabilisticClassifier
from ..base.labels import Label
from ..base.listing import Listing
from ..numerics.curvature import diagonal_inverse
from ..numerics.matrix import Matrix
from ..numerics.optimise import Inverse, Minimum, minimise
from ..numerics.products import products
from ..numerics.vectors import Vector, argmax, dot


class Settings(NamedTuple):
    ridge: float
    standardise: bool
    reference_class: bool
    tolerance: float
    max_iterations: int


WEKA = Settings(1e-8, standardise=True, reference_class=True, tolerance=3e-5, max_iterations=300)
LEAST_CURVATURE = 1e-4  # keeps the optimiser's guess sane for documents that are fitted perfectly


class SoftmaxFit(NamedTuple):
    weights: list[list[float]]  # for each class
    intercepts: list[float]
    found: Minimum


def softmax(scores: Vector) -> list[float]:
    """exp(s_c) / Σ exp(s), without overflow.

    >>> softmax([1000, 1000])
    [0.5, 0.5]
    """
    top = max(scores)
    powers = [math.exp(score - top) if score != top else 1.0 for score in scores]
    total = sum(powers)
    return [power / total for power in powers]


def cross_entropy(scores: Sequence[Vector], y: Sequence[int]) -> tuple[float, list[list[float]]]:
    """Σᵢ -ln p(yᵢ | xᵢ), and its slope along each score: p(c | xᵢ), less 1 where c = yᵢ.

    `scores[c][i]` is class c's score for document i, and the slopes are laid out likewise.
    """
    tops = list(map(max, *scores))
    powers = [list(map(math.exp, map(sub, column, tops))) for column in scores]
    totals = list(map(sum, zip(*powers)))
    slopes = [list(map(truediv, column, totals)) for column in powers]
    loss = math.fsum(map(math.log, totals))
    for i, c in enumerate(y):
        loss += tops[i] - scores[c][i]
        slopes[c][i] -= 1
    return loss, slopes


class SoftmaxProblem:
    """The objective, in coordinates that suit the optimiser.

    Z is X with each column in a `unit` of its own. A point holds (v, a) for each free class, whose
    scores are (z - mean) · v + a / √N. Every coordinate then starts with about the same curvature.
    The minimum is the same, and Z is never centred, so it stays sparse.
    """

    def __init__(self, X: Matrix, y: Sequence[int], settings: Settings) -> None:
        self.y, self.has_reference = y, settings.reference_class
        self.root_n, root_ridge = math.sqrt(len(X)), math.sqrt(settings.ridge)
        deviations = X.column_deviations()
        roots = [root_ridge * (sd if settings.standardise else 1.0) for sd in deviations]
        # A constant column has no unit, and keeps w = 0; so does one whose 1 / sd would overflow.
        self.units = [
            1 / math.hypot(self.root_n * sd, 4 * root) if sd > 1e-300 else 0.0
            for sd, root in zip(deviations, roots)
        ]
        self.ridges = [(root * unit) ** 2 for root, unit in zip(roots, self.units)]  # on each v²
        self.X, self.Z = X, X.scale_columns(self.units)
        self.means = self.Z.column_means()
        self.size = (max(y) + 1 - self.has_reference) * (X.width + 1)

    def by_class(self, point: Vector) -> list[Vector]:
        step = self.Z.width + 1
        return [point[start : start + step] for start in range(0, self.size, step)]

    def lines(self, point: Vector) -> list[tuple[list[float], float]]:
        """For each free class, the v and b of its scores z·v + b."""
        return [(v, a / self.root_n - dot(v, self.means)) for *v, a in self.by_class(point)]

    def scores(self, point: Vector) -> list[list[float]]:
        vs, bs = zip(*self.lines(point))
        columns = products(self.X, [list(map(mul, v, self.units)) for v in vs])
        free = [[s + b for s in column] for column, b in zip(columns, bs)]
        return [*free, [0.0] * len(self.Z)] if self.has_reference else free

    def __call__(self, point: Vector) -> tuple[float, list[float]]:
        """The objective and its gradient."""
        value, slopes = cross_entropy(self.scores(point), self.y)
        gradient, lines = [], self.lines(point)
        for (v, _), slope, along in zip(lines, slopes, products(self.X.T, slopes[: len(lines)])):
            pulls, total = list(map(mul, self.ridges, v)), sum(slope)
            value += dot(pulls, v)
            columns = zip(map(mul, along, self.units), self.means, pulls)
            gradient += [g - mean * total + 2 * pull for g, mean, pull in columns]
            gradient.append(total / self.root_n)
        return value, gradient

    def inverse_hessian(self, point: Vector) -> Inverse:
        """A guess for the optimiser, class by class: the loss curves by p (1 - p) along a score.

        Adding one vector to every class changes no probability. So all classes are stepped alike,
        and then shifted so that the reference class stays at 0, or else so that they sum to 0.
        """
        extra, guesses = [2 * ridge for ridge in self.ridges], []
        for column in zip(*map(softmax, zip(*self.scores(point)))):
            h = [p * (1 - p) + LEAST_CURVATURE for p in column]
            guesses.append(diagonal_inverse(self.Z, self.means, h, extra, 1 / self.root_n))

        def apply(gradient: Vector) -> list[float]:
            parts = self.by_class(gradient)
            steps = [guess(part) for guess, part in zip(guesses, parts)]
            if self.has_reference:
                shift = guesses[-1]([-sum(slopes) for slopes in zip(*parts)])
            else:
                shift = [sum(moves) / len(steps) for moves in zip(*steps)]
            return [x - common for step in steps for x, common in zip(step, shift)]

        return apply


def solve_softmax(X: Matrix, y: Sequence[int], settings: Settings) -> SoftmaxFit:
    """The w and b of each class 0, 1, ..., max(y). Without a reference class they sum to 0."""
    X, offset = X.near_origin()
    problem = SoftmaxProblem(X, y, settings)
    limits = settings.tolerance, settings.max_iterations
    found = minimise(problem, [0.0] * problem.size, *limits, problem.inverse_hessian)
    lines = problem.lines(found.point)
    weights = [list(map(mul, v, problem.units)) for v, _ in lines]
    intercepts = [b - offset.dot(w) for w, (_, b) in zip(weights, lines)]
    if settings.reference_class:
        return SoftmaxFit([*weights, [0.0] * X.width], [*intercepts, 0.0], found)
    return SoftmaxFit(weights, intercepts, found)


@dataclass(eq=False, repr=False)
class LogisticRegression(ProbabilisticClassifier):
    """The textbook softmax. scikit-learn's `alpha` is 2 · ridge, or ridge for two classes.

    After `fit`, `coef_` and `intercept_` hold w and b for each class, in the units of X.
    The search stops when `gradient_norm_`, which is in the coordinates of `SoftmaxProblem`, is at
    most `tolerance` · √max(1, `objective_`).
    `converged_` is false if the iterations ran out first, or if the minimum is too flat to locate.
    Of classes that are equally probable, the first is predicted.

    >>> model = LogisticRegression().fit([[0], [1], [3], [4]], ["a", "a", "b", "b"])
    >>> model.predict([[1.5], [2.5]]), [round(p, 6) for p in model.predict_proba([[2]])[0]]
    (['a', 'b'], [0.5, 0.5])
    """

    ridge: float = 1.0
    standardise: bool = False
    reference_class: bool = False
    tolerance: float = 1e-8
    max_iterations: int = 2000

    @classmethod
    def weka(cls) -> Self:
        """The defaults of WEKA's Logistic, but stopped after at most 300 iterations."""
        return cls(*WEKA)

    def fit(self, X: Any, y: Any) -> Self:
        settings = Settings(
            positive_number("ridge", self.ridge, or_zero=True),
            bool(self.standardise),
            bool(self.reference_class),
            positive_number("tolerance", self.tolerance),
            whole_number("max_iterations", self.max_iterations),
        )
        weights, self.intercept_, found = solve_softmax(*self._single_label_data(X, y), settings)
        self.coef_ = Listing(weights)
        _, self.objective_, self.gradient_norm_, self.n_iter_, self.converged_ = found
        if not self.converged_:
            warn(
                f"logistic regression did not converge in {self.n_iter_} iterations: "
                f"the gradient's norm is {self.gradient_norm_:.1e}; a larger ridge helps"
            )
        return self

    def predict(self, X: Any) -> list[Label]:
        return Listing(self.classes_[argmax(scores)] for scores in self._scores(X))

    def predict_proba(self, X: Any) -> list[list[float]]:
        return Listing(map(softmax, self._scores(X)))

    def decision_function(self, X: Any) -> list[float] | list[list[float]]:
        """Each class's w·x + b; for two classes, the second's less the first's."""
        scores = self._scores(X)
        return Listing((b - a for a, b in scores) if len(self.classes_) == 2 else scores)

    def _scores(self, X: Any) -> list[list[float]]:
        X = self._new_matrix(X)
        return [[row.dot(w) + b for w, b in zip(self.coef_, self.intercept_)] for row in X]
